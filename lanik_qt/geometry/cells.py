"""A frame cut into triangles, so that every wall runs along their edges.

The work is done in whole steps of a tenth of a micrometre, which makes every turn test exact.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Whole = NDArray[np.int64]

_STEPS = 1e7  # to a metre
_CLOSE = 2.5  # steps; rounding moves things by less, so a gap this narrow is no gap


class Cells(NamedTuple):
    """Triangle n has the edges 3n to 3n + 2, and lies to the left of each."""

    ends: Floats  # by edge, end and axis
    twins: Whole  # the same edge in the next triangle; -1 on the frame
    along: Whole  # pairs of an edge and a wall that it lies on


def cut(walls: Floats, low: Floats, high: Floats) -> Cells:
    """`walls` is by wall, end and axis. All lie strictly between `low` and `high`."""
    walls = walls * _STEPS
    lines = np.asarray(shapely.linestrings(walls))
    noded = shapely.get_parts(shapely.union_all(lines, grid_size=1))
    places, line = shapely.get_coordinates(noded, return_index=True)
    frame = np.round(np.array([low, (high[0], low[1]), high, (low[0], high[1])]) * _STEPS)
    corners, numbers = np.unique(_packed(np.concatenate((places, frame))), return_inverse=True)
    joined = np.flatnonzero(line[1:] == line[:-1])
    points = np.column_stack((corners.real, corners.imag))

    loose = shapely.get_parts(shapely.delaunay_triangles(shapely.linestrings(points)))
    found = np.searchsorted(corners, _packed(shapely.get_coordinates(loose))).reshape(-1, 4)[:, :3]
    found = np.where(
        shapely.is_ccw(shapely.get_exterior_ring(loose))[:, None], found, found[:, ::-1]
    )
    mesh = _Mesh(points, found)
    for a, b in zip(numbers[joined].tolist(), numbers[joined + 1].tolist(), strict=True):
        mesh.join(a, b)

    triangles, count = mesh.triangles(), len(points)
    start, end = triangles.ravel(), np.roll(triangles, -1, axis=1).ravel()
    keys, twins = start * count + end, twins_of(start, end)

    ends = np.stack((points[start], points[end]), axis=1)
    wanted = np.sort((numbers[joined], numbers[joined + 1]), axis=0)
    tiny = np.abs(ends[:, 0] - ends[:, 1]).max(axis=1) <= _CLOSE
    edges = np.flatnonzero(np.isin(keys, wanted[0] * count + wanted[1]) | (tiny & (start < end)))
    edge, wall = _lying_on(ends[edges], walls, lines)
    along = np.column_stack((np.concatenate((edges[edge], twins[edges[edge]])), np.tile(wall, 2)))
    return Cells(ends / _STEPS, twins, along)


def twins_of(starts: Whole, ends: Whole) -> Whole:
    """For each edge the one that runs the other way, or -1."""
    keys = np.minimum(starts, ends).astype(np.int64) * len(starts) + np.maximum(starts, ends)
    order = np.argsort(keys)
    pairs = np.flatnonzero(np.diff(keys[order]) == 0)
    twin = np.full(len(keys), -1)
    twin[order[pairs]], twin[order[pairs + 1]] = order[pairs + 1], order[pairs]
    return twin


def _packed(points: Floats) -> NDArray[np.complex128]:
    """As complex numbers, points can be sorted and searched."""
    return np.ascontiguousarray(points).view(np.complex128).ravel()


def _lying_on(edges: Floats, walls: Floats, lines: NDArray[np.object_]) -> tuple[Whole, Whole]:
    middles = edges.mean(axis=1)
    around = shapely.linestrings(np.stack((middles - _CLOSE, middles + _CLOSE), axis=1))
    edge, wall = shapely.STRtree(lines).query(np.asarray(around))
    run = walls[wall, 1:] - walls[wall, :1]
    offset = edges[edge] - walls[wall, :1]
    share = (offset * run).sum(axis=2) / np.maximum((run * run).sum(axis=2), 1e-9)
    apart = offset - share.clip(0, 1)[..., None] * run
    close = ((apart * apart).sum(axis=2) <= _CLOSE**2).all(axis=1)
    return edge[close], wall[close]


class _Mesh:
    """Triangles that can be made to hold a given edge."""

    def __init__(self, points: Floats, triangles: Whole) -> None:
        self.xs: list[int] = points[:, 0].astype(np.int64).tolist()
        self.ys: list[int] = points[:, 1].astype(np.int64).tolist()
        count = self.count = len(points)
        a, b, c = (np.roll(triangles, -n, axis=1).ravel() for n in range(3))
        # The corner to the left of the edge from a to b, and one neighbour of each corner.
        self.apex: dict[int, int] = dict(zip((a * count + b).tolist(), c.tolist(), strict=True))
        neighbour = np.zeros(count, dtype=np.int64)
        neighbour[a] = b
        self.neighbour: list[int] = neighbour.tolist()

    def triangles(self) -> Whole:
        a, b = np.divmod(np.fromiter(self.apex, np.int64), self.count)
        c = np.fromiter(self.apex.values(), np.int64)
        return np.column_stack((a, b, c))[(a < b) & (a < c)]

    def turn(self, a: int, b: int, c: int) -> int:
        xs, ys = self.xs, self.ys
        return (xs[b] - xs[a]) * (ys[c] - ys[a]) - (ys[b] - ys[a]) * (xs[c] - xs[a])

    def join(self, a: int, b: int) -> None:
        """Takes out the triangles in the way from `a` to `b`, and fills the hole on each side."""
        apex, count, turn = self.apex, self.count, self.turn
        if a * count + b in apex:
            return
        right = self.neighbour[a]
        for _ in range(count):
            left = apex[a * count + right]
            if turn(a, b, right) < 0 < turn(a, b, left):
                break
            right = left
        else:
            raise ValueError("a wall runs through a corner that was not noded")
        self.remove(a, right, left)
        rights, lefts = [a, right], [a, left]
        while True:
            corner = apex[left * count + right]
            self.remove(left, right, corner)
            if corner == b:
                break
            if turn(a, b, corner) > 0:
                lefts.append(left := corner)
            else:
                rights.append(right := corner)
        self.fill([*rights, b])
        self.fill([b, *reversed(lefts)])

    def remove(self, a: int, b: int, c: int) -> None:
        apex, count = self.apex, self.count
        del apex[a * count + b], apex[b * count + c], apex[c * count + a]

    def fill(self, rim: Iterable[int]) -> None:
        """All of the rim can be seen from the new edge, so any corner that sticks out is an ear."""
        apex, count, neighbour = self.apex, self.count, self.neighbour
        kept: list[int] = []
        for c in rim:
            while len(kept) > 1 and self.turn(kept[-2], kept[-1], c) > 0:
                b, a = kept.pop(), kept[-1]
                apex[a * count + b], apex[b * count + c], apex[c * count + a] = c, a, b
                neighbour[a], neighbour[b], neighbour[c] = b, c, a
            kept.append(c)
