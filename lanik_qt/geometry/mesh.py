"""What can be seen across triangles of one pace. Left is the side of rising angle."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lanik_qt.geometry.cells import twins_of
from lanik_qt.geometry.space import Array, Spot
from lanik_qt.model.plane import Point

# An edge, and the directions of the right and the left side of a beam that falls on it.
Beam = tuple[int, float, float, float, float]
_LISTED = 30_000  # edges


class View(NamedTuple):
    nodes: list[int]
    ends: list[Beam]  # where sight ends, from right to left


class Mesh:
    """Edges 3t to 3t + 2 run round triangle t, which lies on their left.

    A rim is an edge with a wall or another pace behind it. A node is the angle between two rims,
    numbered as the rim that leaves it. Nodes that share a point are each other's gates.
    """

    def __init__(self, corners: Array, paces: Array) -> None:
        self.points = points = corners.reshape(-1, 2)
        edges, pace = np.arange(len(points)), np.repeat(paces, 3)
        self.following = following = edges - edges % 3 + (edges + 1) % 3
        before = following[following]
        vertex = np.unique(points[:, 0] + 1j * points[:, 1], return_inverse=True)[1]
        twin = twins_of(vertex, vertex[following])
        twin[pace[twin] != pace] = -1
        rims = np.flatnonzero(twin < 0)
        node, last = _fans(rims, twin[before])
        out = points[following] - points
        heading = np.arctan2(out[:, 1], out[:, 0])
        span = np.zeros(len(edges))
        span[rims] = (heading[before[last[rims]]] + math.pi - heading[rims]) % math.tau

        self.x: Sequence[float] = _plain(points[:, 0])
        self.y: Sequence[float] = _plain(points[:, 1])
        self.pace: Sequence[float] = _plain(pace)
        self.heading: Sequence[float] = _plain(heading)
        self.span: Sequence[float] = _plain(span)
        self.least_pace = float(paces.min(initial=math.inf))
        self.gates = _gates(rims, vertex[rims])
        self._node: Sequence[int] = _plain(node)
        self._next: Sequence[int] = _plain(following)
        self._twin: Sequence[int] = _plain(twin)
        self._apex: Sequence[int] = _plain(np.where(twin < 0, -1, node[before[twin]]))
        self._right: Sequence[int] = _plain(following[twin])
        self._left: Sequence[int] = _plain(before[twin])
        self._last: Sequence[int] = _plain(node[before[last]])

    def at(self, node: int) -> Point:
        return self.x[node], self.y[node]

    def neighbours(self, node: int) -> tuple[int, int]:
        """The nodes at the far ends of its right and its left rim."""
        return self._node[self._next[node]], self._last[node]

    def all_round(self, spot: Spot) -> View:
        x, y = spot.inside
        beams = self._beams(spot)
        return self._sweep(x, y, beams, [self._node[beam[0]] for beam in beams])

    def sees(self, spot: Spot, other: Spot) -> bool:
        if spot.triangle == other.triangle:
            return True
        (x, y), target = spot.inside, other.inside
        dx, dy = target[0] - x, target[1] - y
        ray = [
            (edge, dx, dy, dx, dy)
            for edge, rx, ry, lx, ly in self._beams(spot)
            if rx * dy >= ry * dx and lx * dy <= ly * dx
        ]
        return any(self._inside(end[0], target) for end in self._sweep(x, y, ray, []).ends)

    def wedge(self, node: int, low: float, high: float) -> View:
        """The view from a node between two angles, measured from its right rim."""
        xs, ys, following, heading = self.x, self.y, self._next, self.heading
        x, y, base = xs[node], ys[node], heading[node]
        beams: list[Beam] = []
        nodes: list[int] = []
        edge, right = node, 0.0
        while edge >= 0 and right <= high:
            far = following[edge]
            back = following[far]
            edge = self._twin[back]
            left = self.span[node] if edge < 0 else (heading[edge] - base) % math.tau
            if left >= low:
                if right >= low:
                    nodes.append(self._node[far])
                    rx, ry = xs[far] - x, ys[far] - y
                else:
                    rx, ry = math.cos(base + low), math.sin(base + low)
                if left <= high:
                    nodes.append(self._node[back])
                    lx, ly = xs[back] - x, ys[back] - y
                else:
                    lx, ly = math.cos(base + high), math.sin(base + high)
                beams.append((far, rx, ry, lx, ly))
            right = left
        return self._sweep(x, y, beams, nodes)

    def _beams(self, spot: Spot) -> list[Beam]:
        (x, y), xs, ys = spot.inside, self.x, self.y
        return [
            (edge, xs[edge] - x, ys[edge] - y, xs[self._next[edge]] - x, ys[self._next[edge]] - y)
            for edge in range(3 * spot.triangle, 3 * spot.triangle + 3)
        ]

    def _inside(self, edge: int, point: Point) -> bool:
        (ax, ay), (bx, by) = self.at(edge), self.at(self._next[edge])
        return (bx - ax) * (point[1] - ay) >= (by - ay) * (point[0] - ax)

    def _sweep(self, x: float, y: float, beams: list[Beam], nodes: list[int]) -> View:
        """Follows each beam from triangle to triangle, and splits it at every corner it meets."""
        xs, ys, apex, right, left = self.x, self.y, self._apex, self._right, self._left
        ends: list[Beam] = []
        beams.reverse()
        while beams:
            edge, rx, ry, lx, ly = beams.pop()
            while (node := apex[edge]) >= 0:
                dx = xs[node] - x
                dy = ys[node] - y
                if rx * dy < ry * dx:
                    edge = left[edge]
                elif lx * dy > ly * dx:
                    edge = right[edge]
                else:
                    nodes.append(node)
                    beams.append((left[edge], dx, dy, lx, ly))
                    edge, lx, ly = right[edge], dx, dy
            ends.append((edge, rx, ry, lx, ly))
        return View(nodes, ends)


def _plain(numbers: Array) -> Any:
    """Single numbers are read fastest from a list, but a huge one is slow to make and to free."""
    return numbers.tolist() if len(numbers) < _LISTED else numbers.data


def _fans(rims: Array, turned: Array) -> tuple[Array, Array]:
    """The node that each edge leaves, and the last edge to leave each node."""
    node, last = np.arange(len(turned)), np.arange(len(turned))
    edges = rims
    while len(edges):
        node[edges], last[rims] = rims, edges
        edges = turned[edges]
        rims, edges = rims[edges >= 0], edges[edges >= 0]
    return node, last


def _gates(nodes: Array, vertices: Array) -> dict[int, list[int]]:
    shared = np.bincount(vertices)[vertices] > 1
    groups: dict[int, list[int]] = {}
    for node, vertex in zip(nodes[shared].tolist(), vertices[shared].tolist(), strict=True):
        groups.setdefault(vertex, []).append(node)
    return {n: [other for other in group if other != n] for group in groups.values() for n in group}
