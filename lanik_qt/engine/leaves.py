"""Cuts one leaf of known ground out of a board."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
import shapely
from msgspec import Struct
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from lanik_qt.engine.fog import WALL_FACE, patches_of
from lanik_qt.geometry.land import shape_of
from lanik_qt.model.board import Board, Floor, Lamp, Note, Polyline, Wall, WallKind
from lanik_qt.model.plane import Path
from lanik_qt.model.state import Patch

# Known ground overshoots a wall by less than this, and a shorter stump is of a wall behind it.
OVERSHOOT, _STUMP = 0.06, 0.1


class Leaf(Struct, frozen=True, omit_defaults=True):
    ground: tuple[Patch, ...]
    walls: tuple[Wall, ...] = ()  # with no ids
    floors: tuple[tuple[int, Floor], ...] = ()  # each with its layer
    lamps: tuple[Lamp, ...] = ()
    rubble: tuple[Polyline, ...] = ()
    labels: tuple[Note, ...] = ()


class Cutter:
    """Neither a joint nor a stump may tell of a secret door."""

    def __init__(self, board: Board) -> None:
        self._board, self._whole = board, [w for w in board.walls if w.prop or w.kind == "door"]
        cut = [wall for wall in board.walls if not (wall.prop or wall.kind == "door")]
        pieces = [(wall, leg) for wall in cut for leg in pairwise(wall.points)]
        self._makes = [(wall.kind, wall.height) for wall, _ in pieces]
        ends = np.array([leg for _, leg in pieces], dtype=float).reshape(-1, 2, 2)
        self._legs = shapely.STRtree(np.asarray(shapely.linestrings(ends)))
        self._things = shapely.STRtree([shapely.LineString(wall.points) for wall in self._whole])
        self._floors = shapely.STRtree(list(map(shape_of, board.floors)))

    def leaf(
        self, known: BaseGeometry, box: BaseGeometry, pools: Iterable[tuple[Lamp, BaseGeometry]]
    ) -> Leaf:
        board, near = self._board, known.buffer(0.02, join_style="mitre", mitre_limit=1.5)
        shapely.prepare(near)
        touched = self._things.query(near, "intersects").tolist()
        things = [replace(self._whole[n], id=0) for n in touched]
        # A rock or a pillar shows whole once one side of it does.
        props = [self._things.geometries[n].convex_hull for n in touched if self._whole[n].prop]
        doors = [self._things.geometries[n] for n in touched if not self._whole[n].prop]
        shown = shapely.union_all([known, *props]).buffer(WALL_FACE, 1) & box
        runs, inner = self._runs(near), known.buffer(-OVERSHOOT, 1)
        walls = [
            Wall(0, points, kind, height, of_rooms=True)
            for (kind, height), lines in runs.items()
            for points in _lines(lines & box)
        ]
        lamps = {lamp for lamp in board.lamps if shapely.intersects_xy(near, *lamp.at)}
        lamps |= {lamp for lamp, pool in pools if pool.intersects(inner)}
        return Leaf(
            patches_of(shown.normalize()),
            tuple(sorted((*walls, *things), key=lambda wall: wall.points)),
            tuple(self._floors_in(known, inner, box, (*runs.values(), *doors))),
            tuple(sorted(lamps, key=lambda lamp: lamp.at)),
            tuple(line for line in board.rubble if near.intersects(shapely.LineString(line))),
            tuple(note for note in board.notes if shapely.intersects_xy(near, *note.at)),
        )

    def _runs(self, near: BaseGeometry) -> dict[tuple[WallKind, float | None], BaseGeometry]:
        found = np.sort(self._legs.query(near, "intersects"))
        legs = self._legs.geometries.take(found)
        whole, by_make = shapely.covers(near, legs), defaultdict(list)
        legs[~whole] = shapely.intersection(legs[~whole], near)
        parts, owners = shapely.get_parts(legs, return_index=True)
        kept = shapely.length(parts) > np.where(whole[owners], 0, _STUMP)
        for part, n in zip(parts[kept], found[owners[kept]].tolist(), strict=True):
            by_make[self._makes[n]].append(part)
        return {
            make: shapely.line_merge(shapely.multilinestrings(lines))
            .simplify(0.002, preserve_topology=False)
            .normalize()
            for make, lines in by_make.items()
        }

    def _floors_in(
        self,
        known: BaseGeometry,
        inner: BaseGeometry,
        box: BaseGeometry,
        walls: Iterable[BaseGeometry],
    ) -> Iterator[tuple[int, Floor]]:
        if not len(layers := np.sort(self._floors.query(known, "intersects"))):
            return
        # Short of each wall, but on into the fog, where its cut edge does not show.
        beyond = known.buffer(0.17, 1) - shapely.GeometryCollection(list(walls)).buffer(0.24, 2)
        laid = (inner | beyond) & box
        for layer in layers.tolist():
            for patch in patches_of((self._floors.geometries[layer] & laid).normalize()):
                yield layer, replace(self._board.floors[layer], points=patch.rings[0])


def _lines(shape: BaseGeometry) -> Iterator[Path]:
    for line in shapely.get_parts(shape):
        if line.length > 1e-5:
            yield tuple(map(tuple, shapely.get_coordinates(line).round(6).tolist()))
