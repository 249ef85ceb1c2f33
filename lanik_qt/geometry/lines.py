"""Lines of allies who stand shoulder to shoulder."""

import math
from collections.abc import Iterable, Mapping
from itertools import filterfalse, pairwise

from msgspec.structs import replace

from lanik_qt.geometry.barriers import Barriers
from lanik_qt.geometry.crowd import Crowd
from lanik_qt.geometry.hands import Hands, tight
from lanik_qt.model.facts import Body, Line, Link
from lanik_qt.model.plane import (
    SLACK,
    ahead,
    angle_between,
    between,
    distance_to,
    frame,
    toward,
)
from lanik_qt.model.state import House


class Ranks:
    """The lines formed by those who choose to, before any enemy is considered."""

    def __init__(
        self,
        bodies: Mapping[int, Body],
        crowd: Crowd,
        barriers: Barriers,
        house: House,
        after: "tuple[Ranks, list[Body]] | None" = None,
    ) -> None:
        """`after` is an earlier one, and those who have changed since as they were and are."""
        self._bodies, self._crowd, self._barriers, self._house = bodies, crowd, barriers, house
        was, men = after or (None, [body for body in bodies.values() if body.forms_line])
        self._hands: Hands = Hands(bodies, crowd, barriers, house, was._hands if was else None)
        # Of those whose row is a line.
        self._row_of: dict[int, tuple[int, ...]] = dict(was._row_of if was else {})
        self._right_of: dict[int, int] = dict(was._right_of if was else {})
        self._rear: set[int] = set(was._rear if was else ())
        self._led_by: dict[int, Line] = dict(was._led_by if was else {})

        touched = self._hands.join({man.id for man in men})
        touched |= self._around(men) if was else set()
        unsure = drawn_up = self._draw_up(touched)
        if was:
            turned = {id for id in drawn_up if self._right_of.get(id) != was._right_of.get(id)}
            unsure = {id for id in drawn_up if self._row_of.get(id) != was._row_of.get(id)}
            moved = (bodies[id] for id in turned if id in bodies)
            unsure |= touched | self._around(moved)
        rear = set(filter(self._behind_a_line, filter(self._hands.willing, unsure)))
        stale = drawn_up | (rear ^ (self._rear & unsure))
        self._rear = (self._rear - unsure) | rear
        self._write_out(stale)
        order = sorted(self._led_by.items(), key=lambda led: (_kind(led[1]), led[0]))
        self.lines = tuple(line for _, line in order)

    def _around(self, men: Iterable[Body]) -> set[int]:
        """All who could stand behind one of these, or behind the gap beside him."""
        far = (self._house["rank_depth"] + 2 * self._house["line_gap"]) * self._crowd.widest
        return {b.id for man in men for b in self._crowd.near(man.at, man.at, far) if b.forms_line}

    def _draw_up(self, touched: set[int]) -> set[int]:
        """Their rows. Returns all who are in those."""
        found: set[int] = set()
        fallen = [body for body in self._bodies.values() if body.fallen and body.forms_line]
        for row in map(self._hands.row, filterfalse(found.__contains__, touched)):
            found.update(row)
            men = [self._bodies[id] for id in row] if len(row) > 1 else []
            if men and _formed(men, fallen, self._barriers, self._house):
                self._row_of |= dict.fromkeys(row, row)
                self._right_of.update(zip(row, (*row[1:], row[-1]), strict=True))
            else:
                for id in self._row_of.keys() & row:
                    del self._row_of[id], self._right_of[id]
        return found

    def _write_out(self, ids: set[int]) -> None:
        for id in ids:
            self._led_by.pop(id, None)
        for first in {self._row_of[id][0] for id in ids if id in self._row_of}:
            row = [self._bodies[id] for id in self._row_of[first]]
            links = [Link(a.id, b.id, not tight(a, b, self._house), ()) for a, b in pairwise(row)]
            self._led_by[first] = Line(
                self._row_of[first],
                tuple(links),
                tuple(link for link in links if link.gap),
                frozenset(self._rear.intersection(self._row_of[first])),
                tuple(end for end in (0, -1) if not _walled(row, end, self._barriers)),
            )
        # Too few to form a line of their own are still a rear rank to the one in front.
        for id in (ids & self._rear).difference(self._row_of):
            self._led_by[id] = Line((id,), (), (), frozenset({id}), ())

    def _behind_a_line(self, id: int) -> bool:
        man, own, house = self._bodies[id], self._row_of.get(id), self._house
        depth = house["rank_depth"] * man.width
        front = ahead(man.at, man.facing, depth)
        for other in self._crowd.near(man.at, front, house["line_gap"] * man.width):
            if other.side != man.side or self._row_of.get(other.id, own) is own:
                continue
            if angle_between(man.facing, other.facing) > 90 or not man.level_with(other):
                continue
            near_a, side_a = frame(man.at, man.facing, other.at)
            near_b, side_b = frame(man.at, man.facing, self._bodies[self._right_of[other.id]].at)
            edge = other.radius + SLACK
            if (
                min(side_a, side_b) - edge <= 0 <= max(side_a, side_b) + edge
                and man.radius < (near_a + near_b) / 2 <= depth + SLACK
            ):
                return True
        return False


def _kind(line: Line) -> int:
    """Rows come first, then rings, then single men."""
    return 2 if not line.links else line.members[0] == line.members[-1]


def with_wedges(line: Line, bodies: dict[int, Body], crowd: Crowd) -> Line:
    """The line with each enemy noted who stands in one of its gaps."""

    def wedged(link: Link) -> Link:
        a, b = bodies[link.left], bodies[link.right]
        middle, half = between(a.at, b.at), math.dist(a.at, b.at) / 2
        enemies = tuple(
            body.id
            for body in crowd.near(middle, middle, half)
            if body.opposes(a)
            and body.level_with(a)
            and math.dist(body.at, middle) < half
            and distance_to(body.at, a.at, b.at) <= body.radius + SLACK
        )
        return replace(link, wedged=enemies)

    if (gaps := tuple(map(wedged, line.gaps))) == line.gaps:
        return line
    noted = dict(zip(line.gaps, gaps, strict=True))
    return replace(line, links=tuple(noted.get(link, link) for link in line.links), gaps=gaps)


def _formed(row: list[Body], fallen: list[Body], barriers: Barriers, house: House) -> bool:
    # A gap where a comrade fell was a closed link when the line formed.
    closed = sum(
        tight(a, b, house)
        or any(
            man.side == a.side and distance_to(man.at, a.at, b.at) <= man.radius for man in fallen
        )
        for a, b in pairwise(row)
    )
    return closed >= 2 or (
        closed == len(row) - 1 and all(_walled(row, end, barriers) for end in (0, -1))
    )


def _walled(row: list[Body], end: int, barriers: Barriers) -> bool:
    """Whether a wall leaves no room for a man of his own size beside this end."""
    man, neighbour = (row[0], row[1]) if end == 0 else (row[-1], row[-2])
    beyond = toward(man.at, neighbour.at, -(man.radius + man.width - SLACK))
    return bool(barriers.near(man.at, beyond))
