"""The bodies that are still standing, indexed by place."""

from bisect import bisect, insort
from collections.abc import Iterable
from functools import cached_property
from math import hypot

import numpy as np

from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point


class Crowd:
    def __init__(self, bodies: Iterable[Body]) -> None:
        self.bodies = [body for body in bodies if not body.fallen]
        # From west to east, so that a question looks at one strip of the map.
        self._places = sorted((*b.at, b.width / 2, n) for n, b in enumerate(self.bodies))
        self.widest = max([body.width for body in self.bodies], default=0.0)
        self.longest_reach = max([body.reach for body in self.bodies], default=0.0)

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {body.id: n for n, body in enumerate(self.bodies)}

    def after(self, moves: Iterable[tuple[Body, Body]]) -> "Crowd | None":
        """With each of these as he is now, unless one has fallen, risen or changed his size."""
        crowd = Crowd(())
        crowd.bodies, crowd._places, crowd._numbers = self.bodies[:], self._places[:], self._numbers
        crowd.widest, crowd.longest_reach = self.widest, self.longest_reach
        for was, now in moves:
            if (was.fallen, was.width, was.reach) != (now.fallen, now.width, now.reach):
                return None
            if not now.fallen:
                crowd.bodies[n := self._numbers[now.id]] = now
                del crowd._places[bisect(crowd._places, (*was.at, was.radius, n)) - 1]
                insort(crowd._places, (*now.at, now.radius, n))
        return crowd

    def near(self, a: Point, b: Point, within: float) -> list[Body]:
        """Those whose edge comes this close to the segment from `a` to `b`."""
        (ax, ay), (bx, by), places, found = a, b, self._places, []
        dx, dy, margin = bx - ax, by - ay, within + self.widest / 2 + 1e-9
        west, east = (ax, bx) if dx > 0 else (bx, ax)
        north, south = (ay - margin, by + margin) if dy > 0 else (by - margin, ay + margin)
        strip = places[bisect(places, (west - margin,)) : bisect(places, (east + margin,))]
        span = dx * dx + dy * dy or 1.0
        for x, y, radius, n in strip:
            if north <= y <= south:
                share = ((x - ax) * dx + (y - ay) * dy) / span
                share = 0.0 if share < 0 else 1.0 if share > 1 else share
                if hypot(x - ax - share * dx, y - ay - share * dy) - radius <= within:
                    found.append(n)
        found.sort()
        return [self.bodies[n] for n in found]

    @cached_property
    def _roll(self) -> list[np.ndarray]:
        columns = zip(*((b.id, b.side, b.neutral, *b.at) for b in self.bodies), strict=True)
        return [np.array(column) for column in columns]

    def enemies(self, side: str, point: Point) -> list[int]:
        """Those of other sides, nearest to the point first."""
        if not self.bodies:
            return []
        ids, sides, neutral, xs, ys = self._roll
        hostile = (sides != side) & ~neutral
        # Rounded, so that equal distances keep their order however the position is turned.
        far = np.hypot(xs[hostile] - point[0], ys[hostile] - point[1]).round(3)
        return list(ids[hostile][far.argsort(kind="stable")].tolist())


NO_ONE = Crowd(())
