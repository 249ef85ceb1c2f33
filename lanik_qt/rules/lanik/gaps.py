"""The gaps in a phalanx: who can wedge himself in, and who steps up to close them."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lanik_qt.model.facts import Link
from lanik_qt.model.plane import (
    SLACK,
    Point,
    ahead,
    angle_between,
    as_far_as,
    bearing,
    between,
    distance_to,
    frame,
)
from lanik_qt.rules.lanik.health import helpless
from lanik_qt.rules.lanik.position import Position

# A line halts this far short of whatever it would run into, in metres.
_HALT = 0.4


class Gap:
    def __init__(self, position: Position, link: Link) -> None:
        self._position, self.link = position, link
        self._left, self._right = position.bodies[link.left], position.bodies[link.right]
        self.span = math.dist(self._left.at, self._right.at)
        self._width = (self._left.width + self._right.width) / 2
        self._front = bearing(self._left.at, self._right.at) - 90
        self._depth = position.house["rank_depth"] * self._width

    @property
    def roomy(self) -> bool:
        return self.span >= 2 * self._width - SLACK

    def place_for(self, id: int) -> Point:
        """Straight ahead of him, but clear of the men on either side."""
        aside = frame(self._left.at, self._front, self._position.bodies[id].at)[1]
        aside = max(self._width, min(self.span - self._width, aside))
        return between(self._left.at, self._right.at, aside / self.span)

    def outside(self, id: int) -> Point:
        """Where one who is thrown back comes to stand."""
        return ahead(
            self.place_for(id), self._front, self._position.house["line_spacing"] * self._width
        )

    def _standing_at(self, way: int) -> Iterator[int]:
        """Those right before the gap (1) or behind it (−1), nearest first."""
        middle = between(self._left.at, self._right.at)
        for id in self._position.survey.near(middle, self._depth + self.span / 2):
            along, aside = frame(middle, self._front, (body := self._position.bodies[id]).at)
            level = abs(aside) < (self.span - self._width) / 2 + SLACK
            level = level and body.level_with(self._left)
            if level and self._width / 2 < way * along <= self._depth + SLACK:
                yield id

    @cached_property
    def facing(self) -> list[int]:
        """The enemies who have a clear way into it."""
        bodies, survey = self._position.bodies, self._position.survey
        return [
            id
            for id in self._standing_at(1)
            if bodies[id].opposes(self._left) and survey.way_clear(id, self.place_for(id))
        ]

    @cached_property
    def reserve(self) -> int | None:
        """The man whose part it is to close it."""
        position = self._position
        behind = (id for id in self._standing_at(-1) if position.in_rear_rank(id))
        behind = (id for id in behind if _free(position, id))
        return next((id for id in behind if position.bodies[id].side == self._left.side), None)

    @property
    def guards(self) -> tuple[int, ...]:
        return *filter(None, [self.reserve]), self.link.left, self.link.right

    @cached_property
    def contested(self) -> bool:
        """An enemy fell in it and another stands before it, so it has to be won back."""
        return bool(self.facing) and any(
            body.opposes(self._left)
            and distance_to(body.at, self._left.at, self._right.at) <= body.radius + SLACK
            for body in self._position.fallen
        )


def gaps_of(position: Position) -> list[Gap]:
    links = (link for line in position.survey.lines for link in line.gaps)
    return [gap for link in links if (gap := Gap(position, link)).roomy]


def file_of(position: Position, first: int) -> list[int]:
    """A man and those who stand in line behind him."""
    file = [first]
    while True:
        last = position.bodies[file[-1]]
        depth = position.house["rank_depth"] * last.width
        for id in position.survey.near(last.at, depth):
            body = position.bodies[id]
            along, aside = frame(last.at, last.facing, body.at)
            behind = -depth - SLACK <= along < -last.radius and abs(aside) <= last.radius + SLACK
            ready = behind and body.forms_line and _free(position, id)
            if ready and id not in file and body.side == last.side and body.level_with(last):
                file.append(id)
                break
        else:
            return file


class Advance(NamedTuple):
    men: list[int]
    way: float
    far: float


def advance_of(position: Position, member: int) -> Advance:
    """A whole formation goes toward its mean front, at the walk of its slowest man."""
    able = (man for man in _formation(position, member) if _free(position, man))
    men = list(able) or [member]
    steps = [ahead((0, 0), position.bodies[man].facing, 1) for man in men]
    way = bearing((0, 0), (sum(x for x, _ in steps), sum(y for _, y in steps)))
    most = min(_walk(position, man, way) for man in men)
    far = position.survey.free_run(set(men), way, most + _HALT) - _HALT if most > 0 else 0.0
    return Advance(men, way, far)


def _walk(position: Position, id: int, way: float) -> float:
    """How far he can still walk that way, over the ground that there is."""
    left = min(position.paces(id).values()) - position.standing(id).moved
    if left <= 0 or not _free(position, id):
        return 0.0
    at = position.bodies[id].at
    return as_far_as(position.going(id, (at, ahead(at, way, left))), left)


def _free(position: Position, id: int) -> bool:
    return not (position.standing(id).grips or helpless(position.fighters[id]))


def _formation(position: Position, member: int) -> list[int]:
    """His line, with the ranks before and behind it."""
    bodies, line_of = position.bodies, position.line_of
    found = list(line_of[member].members)
    known = set(found)
    for body in map(bodies.__getitem__, found):
        for other in position.survey.near(body.at, position.house["rank_depth"] * body.width):
            if other in known or other not in line_of or bodies[other].side != body.side:
                continue
            askew = angle_between(body.facing, bodies[other].facing)
            if askew <= position.house["line_facing"] and body.level_with(bodies[other]):
                found += line_of[other].members
                known.update(line_of[other].members)
    return found
