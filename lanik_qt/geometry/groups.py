"""The crowd around the target of a shot."""

import math

import numpy as np
import shapely

from lanik_qt.geometry.crowd import Crowd
from lanik_qt.model.facts import Body, Group
from lanik_qt.model.plane import SLACK


class Chains:
    """Who stands within a group's step of whom, found for everyone at once."""

    def __init__(self, crowd: Crowd, step: float) -> None:
        self._bodies = {body.id: body for body in crowd.bodies}
        self._next: dict[int, set[int]] = {id: set() for id in self._bodies}
        if not crowd.bodies:
            return
        ids = np.array(list(self._bodies))
        places = np.asarray(shapely.points([body.at for body in crowd.bodies]))
        steps = np.array([step * body.width + SLACK for body in crowd.bodies])
        for a, b in ids[shapely.STRtree(places).query(places, "dwithin", steps)].T.tolist():
            if a != b:
                self._next[a].add(b)
                self._next[b].add(a)

    def members(self, shooter: int, target: int) -> set[int]:
        found, edge = {shooter, target}, {target}
        while edge:
            edge = set().union(*(self._next.get(id, ()) for id in edge)) - found
            found |= edge
        return found - {shooter}

    def group(self, shooter: int, target: int) -> Group:
        members = sorted(self.members(shooter, target))
        if len(members) == 1:
            return Group((target,), math.inf)
        spacing = [self._spacing(self._bodies[id], shooter) for id in members]
        return Group(tuple(members), sum(spacing) / len(spacing))

    def _spacing(self, body: Body, shooter: int) -> float:
        others = (self._bodies[id].at for id in self._next[body.id] if id != shooter)
        return min(math.dist(body.at, at) for at in others) / body.width
