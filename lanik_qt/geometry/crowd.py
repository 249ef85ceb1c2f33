"""The bodies that are still standing, indexed by place."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point


class Crowd:
    def __init__(self, bodies: Iterable[Body]) -> None:
        self.bodies = [body for body in bodies if not body.fallen]
        self._x = np.array([body.at[0] for body in self.bodies], dtype=float)
        self._y = np.array([body.at[1] for body in self.bodies], dtype=float)
        self._radius = np.array([body.width for body in self.bodies], dtype=float) / 2
        self.widest = float(self._radius.max(initial=0)) * 2
        self.longest_reach = max((body.reach for body in self.bodies), default=0.0)

    def near(self, a: Point, b: Point, within: float) -> list[Body]:
        """Those whose edge comes this close to the segment from `a` to `b`."""
        x, y = self._x - a[0], self._y - a[1]
        dx, dy = b[0] - a[0], b[1] - a[1]
        if span := dx * dx + dy * dy:
            share = ((x * dx + y * dy) / span).clip(0, 1)
            x, y = x - share * dx, y - share * dy
        close = (np.hypot(x, y) - self._radius <= within).nonzero()[0]
        return [self.bodies[index] for index in close.tolist()]

    @cached_property
    def _roll(self) -> list[np.ndarray]:
        columns = zip(*((body.id, body.side, body.neutral) for body in self.bodies), strict=True)
        return [np.array(column) for column in columns]

    def enemies(self, side: str, point: Point) -> list[int]:
        """Those of other sides, nearest to the point first."""
        if not self.bodies:
            return []
        ids, sides, neutral = self._roll
        hostile = (sides != side) & ~neutral
        # Rounded, so that equal distances keep their order however the position is turned.
        far = np.hypot(self._x[hostile] - point[0], self._y[hostile] - point[1]).round(3)
        return list(ids[hostile][far.argsort(kind="stable")].tolist())
