"""Lines of allies who stand shoulder to shoulder."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from lanik_qt.geometry.barriers import Barriers
from lanik_qt.geometry.crowd import Crowd
from lanik_qt.model.facts import Body, Line, Link
from lanik_qt.model.plane import (
    SLACK,
    SLACK_DEGREES,
    ahead,
    angle_between,
    bearing,
    between,
    distance_to,
    frame,
    toward,
)
from lanik_qt.model.state import House


def lines(bodies: Iterable[Body], barriers: Barriers, house: House) -> tuple[Line, ...]:
    """The lines formed by those who choose to, before any enemy is considered."""
    willing = sorted((body for body in bodies if body.forms_line), key=lambda body: body.id)
    if not willing:
        return ()
    men = Crowd(willing)
    fallen = [body for body in willing if body.fallen]
    rows = [row for row in _rows(men, barriers, house) if _formed(row, fallen, barriers, house)]
    right_of = {a.id: b for row in rows for a, b in zip(row, [*row[1:], row[-1]], strict=True)}
    found = []
    for row in rows:
        own = {man.id for man in row}
        links = tuple(Link(a.id, b.id, not _tight(a, b, house), ()) for a, b in pairwise(row))
        rear = (man.id for man in row if _behind_a_line(man, own, men, right_of, house))
        exposed = (end for end in (0, -1) if not _walled(row, end, barriers))
        ids, gaps = tuple(man.id for man in row), tuple(link for link in links if link.gap)
        found.append(Line(ids, links, gaps, frozenset(rear), tuple(exposed)))
    # Too few to form a line of their own are still a rear rank to the one in front.
    found += [
        Line((man.id,), (), (), frozenset({man.id}), ())
        for man in men.bodies
        if man.id not in right_of and _behind_a_line(man, {man.id}, men, right_of, house)
    ]
    return tuple(found)


def with_wedges(line: Line, bodies: dict[int, Body], crowd: Crowd) -> Line:
    """The line with each enemy noted who stands in one of its gaps."""

    def wedged(link: Link) -> Link:
        a, b = bodies[link.left], bodies[link.right]
        middle, half = between(a.at, b.at), math.dist(a.at, b.at) / 2
        enemies = tuple(
            body.id
            for body in crowd.near(middle, middle, half)
            if body.opposes(a)
            and math.dist(body.at, middle) < half
            and distance_to(body.at, a.at, b.at) <= body.radius + SLACK
        )
        return replace(link, wedged=enemies)

    if (gaps := tuple(map(wedged, line.gaps))) == line.gaps:
        return line
    noted = dict(zip(line.gaps, gaps, strict=True))
    return replace(line, links=tuple(noted.get(link, link) for link in line.links), gaps=gaps)


def _rows(men: Crowd, barriers: Barriers, house: House) -> Iterator[list[Body]]:
    """Each man takes one neighbour on either hand, nearest first, which keeps ranks apart."""
    turn = house["line_facing"] + SLACK_DEGREES
    candidates = []
    for a in men.bodies:
        for b in men.near(a.at, a.at, house["line_gap"] * men.widest):
            far = math.dist(a.at, b.at)
            if b is a or b.side != a.side or far > house["line_gap"] * _width(a, b) + SLACK:
                continue
            front = bearing(a.at, b.at) - 90
            askew = max(angle_between(front, a.facing), angle_between(front, b.facing))
            if askew <= turn:
                # Squarely beside him goes before a man of the next rank, who is nearer than a gap.
                cost = far * (1 + askew / 45) / _width(a, b)
                level = abs(frame(a.at, a.facing, b.at)[0]) < 0.9 * _width(a, b)
                rank = (not (level and _tight(a, b, house)), round(cost, 3))
                candidates.append((rank, sorted((a.id, b.id)), a, b))
    right: dict[int, Body] = {}
    has_left: set[int] = set()
    for _, _, a, b in sorted(candidates, key=lambda candidate: candidate[:2]):
        if a.id not in right and b.id not in has_left and not barriers.near(a.at, b.at):
            right[a.id] = b
            has_left.add(b.id)
    # Those with nobody on their left come first; whoever remains after them stands in a ring.
    for first in sorted(men.bodies, key=lambda man: man.id in has_left):
        row = [first]
        while row[-1].id in right:
            row.append(right.pop(row[-1].id))
        if len(row) > 1:
            yield row


def _width(a: Body, b: Body) -> float:
    return (a.width + b.width) / 2


def _tight(a: Body, b: Body, house: House) -> bool:
    return math.dist(a.at, b.at) <= house["line_spacing"] * _width(a, b) + SLACK


def _formed(row: list[Body], fallen: list[Body], barriers: Barriers, house: House) -> bool:
    # A gap where a comrade fell was a closed link when the line formed.
    closed = sum(
        _tight(a, b, house)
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


def _behind_a_line(
    man: Body, own: set[int], men: Crowd, right_of: dict[int, Body], house: House
) -> bool:
    depth = house["rank_depth"] * man.width
    front = ahead(man.at, man.facing, depth)
    for other in men.near(man.at, front, house["line_gap"] * man.width):
        if other.id in own or other.id not in right_of or other.side != man.side:
            continue
        if angle_between(man.facing, other.facing) > 90:
            continue
        (near_a, side_a), (near_b, side_b) = (
            frame(man.at, man.facing, body.at) for body in (other, right_of[other.id])
        )
        edge = other.radius + SLACK
        if (
            min(side_a, side_b) - edge <= 0 <= max(side_a, side_b) + edge
            and man.radius < (near_a + near_b) / 2 <= depth + SLACK
        ):
            return True
    return False
