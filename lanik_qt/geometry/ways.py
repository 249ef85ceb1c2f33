"""The cheapest ways of a disc among walls and over slow ground, at any angle."""

import math
import threading
from collections.abc import Sequence
from itertools import pairwise

from lanik_qt.geometry.extent import Extent
from lanik_qt.geometry.mesh import Mesh
from lanik_qt.geometry.search import Search
from lanik_qt.geometry.space import Space, Spot, Zone
from lanik_qt.model import progress
from lanik_qt.model.plane import Path, Point, Segment, between, distance_to

_HAIR = 1e-6


class Ways:
    """A disc's centre stays between (0, 0) and `size`.

    Each zone has a share of normal speed, and a metre there costs one over that share.
    """

    def __init__(
        self, walls: Sequence[Segment], radius: float, size: Point, zones: Sequence[Zone] = ()
    ) -> None:
        self._space = Space(walls, radius, size, zones)
        self._mesh = Mesh(self._space.corners, self._space.pace)
        self._start: Point | None = None
        self._search: Search | None = None
        self._routing = threading.Lock()

    def route(self, start: Point, goal: Point) -> Path | None:
        """The cheapest way to the goal, or to the nearest free point on its side of a wall."""
        space, mesh = self._space, self._mesh
        with self._routing:
            if start != self._start:
                entry = space.entry(start)
                self._start, self._search = start, Search(mesh, entry) if entry else None
            search, end = self._search, space.landing(goal)
            if not (search and end):
                return None
            if space.room[search.start.triangle] != space.room[end.triangle]:
                return None
            nodes = search.bends(end)
        if nodes is None:
            nodes = Search(mesh, search.start, thorough=True).bends(end)
        if nodes is None:
            return None
        path = self._smoothed(search.start, nodes, end)
        return path if path[0] == start else (start, *path)

    def within(self, start: Point, budgets: Sequence[float]) -> list[tuple[Path, ...]]:
        """For each budget, the rings round all that he can reach, to be filled even-odd."""
        entry = self._space.entry(start)
        if not (entry and budgets):
            return [() for _ in budgets]
        spent = math.dist(start, entry.at) * self._mesh.pace[3 * entry.triangle]
        most = max(budgets) - spent
        # A search of its own, so that `route` has nothing to wait for.
        extent = Extent(self._space, self._mesh, Search(self._mesh, entry).lights(most), most)
        rings = []
        for budget in budgets:
            progress.step("Finding where he can get", 0)
            rings.append(extent.rings(budget - spent))
        return rings

    def _smoothed(self, start: Spot, nodes: list[int], end: Spot) -> Path:
        """The way with no idle points, and with each crossing moved from its gate to its best."""
        mesh = self._mesh
        points = [start.at, *map(mesh.at, nodes), end.at]
        # Each bend is kept as the node by which the way leaves it.
        bends, path, paces = [], [start.at], [mesh.pace[3 * start.triangle]]
        for node, (here, then) in zip(nodes, pairwise(points[1:]), strict=True):
            pace = mesh.pace[node]
            if here != then and (pace != paces[-1] or distance_to(here, path[-1], then) > _HAIR):
                bends.append(node)
                path.append(here)
                paces.append(pace)
        path.append(end.at)
        crossings = [(n, node) for n, node in enumerate(bends, 1) if paces[n - 1] != paces[n]]
        for n, node in (*crossings, *crossings[-2::-1]):
            path[n] = self._crossing(node, path[n - 1 : n + 2], paces[n - 1], paces[n])
        return tuple(path)

    def _crossing(self, node: int, legs: list[Point], first: float, second: float) -> Point:
        """The cheapest place near a gate to go from the first pace to the second."""
        mesh, clear, (before, now, after) = self._mesh, self._space.clear, legs
        beside = [mesh.at(n) for n in mesh.neighbours(node) if n in mesh.gates]
        places = [now, *(_snell(before, after, first / second, mesh.at(node), b) for b in beside)]
        places.sort(key=lambda at: first * math.dist(before, at) + second * math.dist(at, after))
        return next(
            at
            for at in places
            if at == now or (clear(before, at, first) and clear(at, after, second))
        )


def _snell(before: Point, after: Point, ratio: float, a: Point, b: Point) -> Point:
    """The cheapest point to pass between `a` and `b`, found by halving."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    for _ in range(8):
        x, y = middle = between(a, b)
        slope = sum(
            weight * ((x - end[0]) * dx + (y - end[1]) * dy) / (math.dist(middle, end) or 1)
            for end, weight in ((before, ratio), (after, 1.0))
        )
        a, b = (a, middle) if slope > 0 else (middle, b)
    return a
