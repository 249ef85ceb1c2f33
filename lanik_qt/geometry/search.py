"""The cheapest ways from one start, found only as far as they are asked for."""

import math
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from math import atan2, hypot, inf, pi, tau
from typing import NamedTuple

from lanik_qt.geometry.mesh import Mesh, View
from lanik_qt.geometry.space import Spot
from lanik_qt.model import progress
from lanik_qt.model.plane import Point

START = -1
# A guess that is always too low, and a price on every step, make the order of search irrelevant.
_MODESTY, _TOLL = 0.9999, 1e-9
# Radians by which a shadow overlaps the light. Light from a gate has a less certain direction.
_OVERLAP, _GATE_OVERLAP = 1e-3, 0.25
# How far a way may stray from Snell's law, as a sine, and the sharpest bend where that is tried.
_STRAY, _GENTLE = 0.15, 0.45


class Light(NamedTuple):
    """A place where ways bend, and what they reach from there in a straight line."""

    node: int
    at: Point
    cost: float
    pace: float
    view: View


class Search:
    """A* over the nodes. From a corner it looks only into the shadow that the corner casts.

    From a gate it looks only near the refracted ray, unless it is to be `thorough`.
    """

    def __init__(self, mesh: Mesh, start: Spot, thorough: bool = False) -> None:
        self.mesh, self.start, self._thorough = mesh, start, thorough
        self._cost: dict[int, float] = {}
        self._parent: dict[int, int] = {}
        self._open: set[int] = set()
        pace = mesh.pace[3 * start.triangle]
        self._first = Light(START, start.inside, 0.0, pace, mesh.all_round(start))
        self._reach(self._first)

    def bends(self, goal: Spot) -> list[int] | None:
        """The nodes along the cheapest way."""
        mesh, cost, xs, ys = self.mesh, self._cost, self.mesh.x, self.mesh.y
        (x, y), pace = goal.inside, mesh.pace[3 * goal.triangle]
        best = (inf, START)
        if mesh.sees(self.start, goal):
            if pace == mesh.least_pace:
                return []
            best = (pace * math.dist(self.start.inside, goal.inside), START)
        rest = {n: pace * hypot(xs[n] - x, ys[n] - y) + _TOLL for n in mesh.all_round(goal).nodes}
        best = min([best, *((cost[n] + more, n) for n, more in rest.items() if n in cost)])
        guess = mesh.least_pace * _MODESTY
        queue = [(cost[n] + guess * hypot(xs[n] - x, ys[n] - y), n) for n in self._open]
        heapify(queue)
        while queue and queue[0][0] <= best[0]:
            node = heappop(queue)[1]
            if node in self._open:
                for n in self._reach(self._light(node)):
                    if n in rest:
                        best = min(best, (cost[n] + rest[n], n))
                    if n in self._open:
                        heappush(queue, (cost[n] + guess * hypot(xs[n] - x, ys[n] - y), n))
        return None if best[0] == inf else self._trail(best[1])

    def lights(self, budget: float) -> Iterator[Light]:
        """All that cost less than the budget. For a search that has been asked nothing yet."""
        yield self._first
        queue = sorted((self._cost[n], n) for n in self._open)
        while queue and queue[0][0] < budget:
            node = heappop(queue)[1]
            if node in self._open:
                progress.step("Finding where he can get", 0)
                yield (light := self._light(node))
                for n in self._reach(light):
                    if n in self._open:
                        heappush(queue, (self._cost[n], n))

    def _trail(self, node: int) -> list[int]:
        trail = []
        while node != START:
            trail.append(node)
            node = self._parent[node]
        return trail[::-1]

    def _reach(self, light: Light) -> list[int]:
        """Records the nodes that are cheapest by this light, and gives them."""
        source, (x, y), spent, pace, (nodes, _) = light
        mesh, cost, parent, gates = self.mesh, self._cost, self._parent, self.mesh.gates
        xs, ys, spans = mesh.x, mesh.y, mesh.span
        # A gate lights only a wedge, so the corners that it lights must pass the way on.
        partial = source in gates
        if partial or parent.get(source) in gates:
            nodes = [*nodes, *gates.get(source, ()), *mesh.neighbours(source)]
        spent += _TOLL
        improved = []
        for node in nodes:
            new = spent + pace * hypot(xs[node] - x, ys[node] - y)
            old = cost.get(node, inf)
            if new < old or (new == old and source < parent[node]):
                cost[node], parent[node] = new, source
                improved.append(node)
                corner = spans[node] > pi - _OVERLAP
                if node in gates or (corner and (partial or self._shadow(node))):
                    self._open.add(node)
                else:
                    self._open.discard(node)
        return improved

    def _light(self, node: int) -> Light:
        mesh = self.mesh
        self._open.remove(node)
        if node not in mesh.gates:
            angles = self._shadow(node)
        elif self._parent[node] in mesh.gates[node]:
            angles = self._refracted(node)
        else:
            angles = self._shadow(node) if mesh.span[node] > pi + 1e-6 else None
        view = mesh.wedge(node, *angles) if angles else View([], [])
        return Light(node, mesh.at(node), self._cost[node], mesh.pace[node], view)

    def _source(self, node: int) -> Point:
        parent = self._parent[node]
        return self.start.inside if parent == START else (self.mesh.x[parent], self.mesh.y[parent])

    def _shadow(self, node: int) -> tuple[float, float] | None:
        """The angles into which a way that reaches the node can bend and still be taut."""
        mesh, (x, y) = self.mesh, self._source(node)
        half = mesh.span[node] / 2
        # Measured from the middle of the angle, so that rounding cannot wrap it at a rim.
        back = (
            atan2(y - mesh.y[node], x - mesh.x[node]) - mesh.heading[node] - half + pi
        ) % tau - pi
        overlap = _GATE_OVERLAP if self._parent[node] in mesh.gates else _OVERLAP
        if abs(back) + half + overlap < pi:
            return None
        if back < 0:
            return half + back + pi - overlap, 2 * half
        return 0.0, half + back - pi + overlap

    def _refracted(self, node: int) -> tuple[float, float]:
        """The angles that the gates on either side do not serve better."""
        mesh, span = self.mesh, self.mesh.span[node]
        beside = mesh.neighbours(node)
        plain = all(len(mesh.gates.get(n, ())) == 1 for n in (node, *beside))
        if self._thorough or not plain or abs(span - pi) > _GENTLE:
            return 0.0, span
        behind = self._parent[node]
        here, source = mesh.at(node), self._source(behind)
        ratio = mesh.pace[behind] / mesh.pace[node]
        right, left = (
            ratio * (math.dist(source, at) - math.dist(source, here)) / math.dist(here, at)
            for at in map(mesh.at, beside)
        )
        low, high = (math.acos(max(-1, min(1, lag + _STRAY))) for lag in (right, left))
        low, high = sorted((min(low, span), max(0.0, span - high)))
        return low, high
