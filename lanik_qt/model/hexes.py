"""Hexes that stand on a corner. `across` is from one centre to the next, and one is at `origin`."""

import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from lanik_qt.model.plane import Path, Point, ahead, between

_ROW = math.sqrt(3) / 2


class Hexes(NamedTuple):
    across: float
    origin: Point = (0.0, 0.0)

    def _cell(self, point: Point) -> tuple[int, int]:
        row = (point[1] - self.origin[1]) / (self.across * _ROW)
        column = (point[0] - self.origin[0]) / self.across - row / 2
        q, r = round(column), round(row)
        dq, dr = column - q, row - r
        if abs(dq) >= abs(dr):
            return q + round(dq + dr / 2), r
        return q, r + round(dr + dq / 2)

    def centre(self, point: Point) -> Point:
        q, r = self._cell(point)
        x, y = self.across * (q + r / 2), self.across * _ROW * r
        return round(self.origin[0] + x, 3), round(self.origin[1] + y, 3)

    def steps(self, a: Point, b: Point) -> int:
        (q, r), (s, t) = self._cell(a), self._cell(b)
        return max(abs(q - s), abs(r - t), abs(q + r - s - t))

    def rim(self, point: Point, steps: float) -> Path:
        """The closed line through the hexes that are so far off."""
        return tuple(ahead(self.centre(point), 60 * n, steps * self.across) for n in range(7))

    def outward(self, point: Point) -> Iterator[Point]:
        """Its own hex, and then ring after ring."""
        yield self.centre(point)
        for steps in count(1):
            rim = self.rim(point, steps)
            ring = (between(rim[n], rim[n + 1], k / steps) for n in range(6) for k in range(steps))
            yield from sorted(map(self.centre, ring), key=lambda at: math.dist(at, point))

    def corners(self, point: Point) -> Path:
        return tuple(ahead(point, 60 * n - 90, self.across / (2 * _ROW)) for n in range(7))

    def over(self, west: float, north: float, east: float, south: float) -> Iterator[Point]:
        """The centres of those that touch this box, and of a few more."""
        (x, y), down = self.centre((west - self.across, north - self.across)), self.across * _ROW
        for row in range(math.ceil((south - y) / down) + 2):
            for column in range(math.ceil((east - x) / self.across) + 2):
                yield x + (column - row % 2 / 2) * self.across, y + row * down
