"""Ways for each size and pace of body over one terrain, each worked out once."""

import threading
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from lanik_qt.geometry.barriers import Barriers, standing
from lanik_qt.geometry.movement import blocks
from lanik_qt.model import progress
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Path, Segment, between

if TYPE_CHECKING:
    from lanik_qt.geometry.ways import Ways

Shares = tuple[float, ...]  # of his speed, for each of the land's zones in turn
SHUNNED = 0.002  # the share for a zone that he goes a long way round
_KEPT = 8


def build_of(body: Body) -> Body:
    """Only what decides which pieces stop him, so that like bodies share their ways."""
    height = body.elevation * body.aloft
    return Body(
        0,
        "",
        (0, 0),
        0,
        body.width,
        0,
        0,
        height,
        0,
        False,
        False,
        False,
        aloft=body.aloft,
        stride=body.stride,
    )


class Routes:
    def __init__(self, barriers: Barriers) -> None:
        index = barriers.index  # which may keep these, and so is not kept here
        self._pieces, self._land, self._many = index.pieces, index.land, index.many
        self._size, self._open_doors = index.board.size, barriers.open_doors
        self._building = threading.Lock()
        self._built: dict[tuple[Body, Shares], Ways] = {}

    def ready(self, body: Body, shares: Shares) -> bool:
        """Whether `ways` would answer at once."""
        return not self._many or (build_of(body), shares) in self._built

    def ways(self, body: Body, shares: Shares) -> "Ways":
        if found := self._built.get(key := (build_of(body), shares)):
            return found
        with self._building:
            if key not in self._built:
                latest = list(self._built.items())[-_KEPT:]
                self._built = dict([*latest, (key, self._build(*key))])
            return self._built[key]

    def _build(self, body: Body, shares: Shares) -> "Ways":
        from lanik_qt.geometry.ways import Ways

        walls = [p.ends for p in standing(self._pieces, self._open_doors) if blocks(p, body)]
        zones = zip(self._land.zones.values(), shares, strict=True)
        # A way runs along the very edge of a zone, and that is in it.
        slow = [(z.buffer(0.1, 1) if share == SHUNNED else z, share) for z, share in zones]
        return Ways(walls, body.radius, self._size, [zone for zone in slow if zone[1] < 1])


def frontier(rings: tuple[Path, ...], body: Body, barriers: Barriers) -> list[Path]:
    """The stretches of a region's edge where he runs out of time, and not into something."""
    wide, high = barriers.index.board.size

    def open_edge(edge: Segment) -> bool:
        x, y = middle = between(*edge)
        near = barriers.near(middle, middle, body.radius * 1.25 + 0.1)
        return min(x, y, wide - x, high - y) > 0.05 and not any(blocks(p, body) for p in near)

    def runs(ring: Path) -> Iterator[Path]:
        progress.step("Finding how far he gets", 0)
        for is_open, edges in groupby(pairwise((*ring, ring[0])), open_edge):
            if is_open:
                starts, ends = zip(*edges, strict=True)
                yield (*starts, ends[-1])

    return [run for ring in rings for run in runs(ring)]
