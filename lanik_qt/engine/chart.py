"""The ground that the party knows, cut into leaves, so that only what changes is sent again."""

import copy
import math
from collections.abc import Sequence
from itertools import pairwise, product, takewhile
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from lanik_qt.engine.fog import HAIRLINE
from lanik_qt.engine.leaves import OVERSHOOT, Cutter, Leaf
from lanik_qt.geometry.vision import Area
from lanik_qt.model import progress
from lanik_qt.model.board import FARTHEST, Board
from lanik_qt.model.state import Patch

Cell = tuple[int, int]
SIDE, _MOST_ACROSS = 8.0, 48
_ASKEW = 0.37  # so that no wall of a map on a grid runs along the edge of a leaf


class Knowledge(NamedTuple):
    board: Board  # the public one
    seen: Sequence[Area] | None  # None where there is no fog
    remembered: Area
    patches: tuple[Patch, ...]  # that `remembered` is made of
    pools: Sequence[Area]  # of the lamps, unless it is day


class Grid:
    def __init__(self, size: tuple[float, float]) -> None:
        side = SIDE * 2 ** max(0, math.ceil(math.log2(max(size) / SIDE / _MOST_ACROSS)))
        # The outermost leaves take in whatever lies off the map.
        xs, ys = ([-FARTHEST, *np.arange(side + _ASKEW, n, side).tolist(), FARTHEST] for n in size)
        self.boxes = {
            (i, j): shapely.box(x[0], y[0], x[1], y[1])
            for (i, x), (j, y) in product(enumerate(pairwise(xs)), enumerate(pairwise(ys)))
        }
        self.map = shapely.box(0, 0, *size)
        self.wide = {cell: box.buffer(1, join_style="mitre") for cell, box in self.boxes.items()}
        self._cells, self._tree = list(self.wide), shapely.STRtree(list(self.wide.values()))

    def touched(self, shape: BaseGeometry) -> set[Cell]:
        return {self._cells[n] for n in self._tree.query(shape, "intersects")}


class Chart:
    """For one size of map. It may work in another thread, as it takes copies of the shapes."""

    def __init__(self, size: tuple[float, float]) -> None:
        self.grid = Grid(size)
        self.leaves: dict[Cell, Leaf] = {}
        self._known: dict[Cell, BaseGeometry] = {}
        self._parts: dict[Area, tuple[BaseGeometry, set[Cell]]] = {}
        self._last: Knowledge | None = None

    def update(self, now: Knowledge) -> None:
        last, earlier, self._last = self._last, self._parts, now
        areas = (*(now.seen or ()), now.remembered, *now.pools)
        self._parts = {area: earlier.get(area) or self._copied(area) for area in areas}
        parts, kept = earlier | self._parts, earlier.keys() & self._parts.keys()
        if not last or last.board is not now.board or (last.seen is None) != (now.seen is None):
            self._cutter = Cutter(now.board)
            stale = looked = set(self.grid.boxes)
        else:
            stale = {c for a in (*last.pools, *now.pools) if a not in kept for c in parts[a][1]}
            eyes = (*(last.seen or ()), *(now.seen or ()))
            looked = {cell for area in eyes if area not in kept for cell in parts[area][1]}
            looked |= (
                self._repatched(last.patches, now.patches)
                if last.remembered is not now.remembered
                else set()
            )
        leaves = dict(self.leaves)
        for cell in stale | looked:
            progress.step("Charting", 0)
            known, was = self._known_in(cell, now), self._known.get(cell)
            if known.is_empty:
                self._known.pop(cell, None)
                leaves.pop(cell, None)
            elif (grown := was is None or not _alike(known, was)) or cell in stale:
                known = self._known[cell] = known if grown or was is None else was
                lit = zip(now.board.lamps, now.pools, strict=False)
                pools = [(lamp, parts[a][0]) for lamp, a in lit if cell in parts[a][1]]
                leaf = self._cutter.leaf(known, self.grid.boxes[cell], pools)
                leaves[cell] = leaves[cell] if leaves.get(cell) == leaf else leaf
        self.leaves = leaves

    def _copied(self, area: Area) -> tuple[BaseGeometry, set[Cell]]:
        shape = copy.copy(area.shape)
        return shape, self.grid.touched(shape)

    def _repatched(self, old: Sequence[Patch], new: Sequence[Patch]) -> set[Cell]:
        same = len(list(takewhile(lambda two: two[0] is two[1], zip(old, new, strict=False))))
        changed = (*old[same:], *new[same:])
        boxes = (shapely.MultiPoint(patch.rings[0]).envelope for patch in changed)
        return set().union(*map(self.grid.touched, boxes)) if changed else set(self.grid.boxes)

    def _known_in(self, cell: Cell, now: Knowledge) -> BaseGeometry:
        wide = self.grid.wide[cell]
        if now.seen is None:
            return wide
        parts = map(self._parts.__getitem__, (*now.seen, now.remembered))
        within = shapely.get_parts(
            [shape & wide for shape, cells in parts if cell in cells] or [wide.exterior]
        )
        # Only what will be remembered, or it would come and go with each step.
        known = shapely.union_all(within[shapely.area(within) > 0]) & self.grid.map
        solid = known.buffer(-HAIRLINE).buffer(HAIRLINE, join_style="mitre", mitre_limit=1.5)
        return solid.simplify(0.005).normalize()


def _alike(a: BaseGeometry, b: BaseGeometry) -> bool:
    return a == b or all(x.buffer(OVERSHOOT, 1).covers(y) for x, y in ((a, b), (b, a)))
