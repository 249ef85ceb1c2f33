"""The crowd around the target of a shot."""

import math
from functools import cache, cached_property

from lanik_qt.geometry.crowd import Crowd
from lanik_qt.model.facts import Body, Group
from lanik_qt.model.plane import SLACK


class Chains:
    """Who stands within a group's step of whom."""

    def __init__(self, crowd: Crowd, step: float) -> None:
        self._crowd, self._step = crowd, step
        self._next = cache(self._neighbours)

    @cached_property
    def _bodies(self) -> dict[int, Body]:
        return {body.id: body for body in self._crowd.bodies}

    def _neighbours(self, id: int) -> set[int]:
        if (body := self._bodies.get(id)) is None:
            return set()
        return {
            other.id
            for other in self._crowd.near(body.at, body.at, self._step * self._crowd.widest)
            if _apart(body, other) <= self._step * max(body.width, other.width) + SLACK
        } - {id}

    def members(self, shooter: int, target: int) -> set[int]:
        found, edge = {shooter, target}, {target}
        while edge:
            edge = set().union(*map(self._next, edge)) - found
            found |= edge
        return found - {shooter}

    def group(self, shooter: int, target: int) -> Group:
        members = sorted(self.members(shooter, target))
        if len(members) == 1:
            return Group((target,), math.inf)
        spacing = [self._spacing(self._bodies[id], shooter) for id in members]
        return Group(tuple(members), sum(spacing) / len(spacing))

    def _spacing(self, body: Body, shooter: int) -> float:
        others = (self._bodies[id] for id in self._next(body.id) if id != shooter)
        return min(_apart(body, other) for other in others) / body.width


def _apart(a: Body, b: Body) -> float:
    return math.dist((*a.at, a.elevation), (*b.at, b.elevation))
