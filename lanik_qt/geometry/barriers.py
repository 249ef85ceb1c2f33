"""A map's walls as straight pieces, indexed for quick questions."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain, pairwise
from struct import pack
from typing import Literal

import numpy as np
import shapely
from msgspec import Struct
from numpy.typing import NDArray

from lanik_qt.geometry.land import Land
from lanik_qt.model.board import Board, WallKind
from lanik_qt.model.plane import SLACK, Point, Segment

TOUCH = 1e-7
_MANY = 1000  # pieces


class Piece(Struct, frozen=True, gc=False):
    a: Point
    b: Point
    top: float  # infinite at full height
    kind: WallKind | Literal["ledge"]
    wall: int  # 0 for a ledge
    drop: float = 0.0  # of a ledge

    @property
    def ends(self) -> Segment:
        return self.a, self.b

    @property
    def solid(self) -> bool:
        return self.kind in ("wall", "door", "slit", "ledge")


class WallIndex:
    """Built once for a board. Doors open and shut without touching it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.walls = {wall.id: wall for wall in board.walls}
        land = self.land = Land(board)
        self.pieces = [
            Piece(start, end, ground + (wall.height or math.inf), wall.kind, wall.id)
            for wall in board.walls
            for a, b in pairwise(wall.points)
            if a != b
            for start, end, ground in (land.foundations(a, b) if wall.height else ((a, b, 0.0),))
        ]
        self.pieces += [Piece(a, b, top, "ledge", 0, drop) for a, b, top, drop in land.ledges()]
        self.many = len(self.pieces) > _MANY  # so that a mesh of them takes a noticeable time
        numbers = np.fromiter(chain.from_iterable([p.a + p.b for p in self.pieces]), float)
        ends = numbers.reshape(-1, 2, 2)
        self.ends, self._tree = ends, shapely.STRtree(np.asarray(shapely.linestrings(ends)))
        # Not a method, whose cycle would keep each earlier map until the collector came by.
        self.near = lru_cache(maxsize=4096)(partial(_near, self.pieces, self._tree))

    def inside(self, low: Point, high: Point) -> NDArray[np.intp]:
        """The pieces' numbers, in order."""
        return np.sort(self._tree.query(shapely.box(*low, *high)))


def _near(
    pieces: list[Piece], tree: shapely.STRtree, a: Point, b: Point, within: float
) -> Sequence[Piece]:
    """The pieces that come this close to the segment from `a` to `b`."""
    if not pieces:
        return []
    # Bytes are the quickest way into shapely.
    packed = pack("<BI2d", 1, 1, *a) if a == b else pack("<BII4d", 1, 2, 2, *a, *b)
    found = tree.query(shapely.from_wkb([packed]), "dwithin", [within + TOUCH])[1].tolist()
    return [pieces[index] for index in sorted(found)]


def standing(pieces: Iterable[Piece], open_doors: frozenset[int]) -> list[Piece]:
    return [p for p in pieces if p.wall not in open_doors and p.kind != "curtain"]


class Barriers:
    """The pieces that stand in the way now: everything but open doors."""

    def __init__(self, index: WallIndex, open_doors: frozenset[int]) -> None:
        self.index = index
        self.open_doors = open_doors

    def in_sight(self, a: Point, b: Point, within: float = 0.0) -> list[Piece]:
        return [p for p in self.index.near(a, b, within) if p.wall not in self.open_doors]

    def near(self, a: Point, b: Point, within: float = 0.0) -> list[Piece]:
        """Those that do more than hide."""
        return standing(self.index.near(a, b, within), self.open_doors)

    def walls_between(self, a: Point, b: Point, level: float = math.inf) -> list[Piece]:
        """A ledge is a wall only if it rises above the level of the higher of the two."""
        return [p for p in self.near(a, b) if p.kind != "ledge" or p.top > level + SLACK]

    def screen(self, a: Point, b: Point, height: float) -> bool:
        """Whether something solid of at least this height stands between the two."""
        return any(p.top >= height and p.solid and p.kind != "slit" for p in self.near(a, b))


def cast(start: Point, degrees: float, pieces: Iterable[Piece], margin: float = TOUCH) -> float:
    """How far a ray goes before it meets a piece, each taken as `margin` longer at both ends."""
    dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    nearest = math.inf
    for piece in pieces:
        (ax, ay), (bx, by) = piece.a, piece.b
        ex, ey = bx - ax, by - ay
        across = dx * ey - dy * ex
        if abs(across) < 1e-9:
            continue
        ox, oy = ax - start[0], ay - start[1]
        far = (ox * ey - oy * ex) / across
        if 0 <= far < nearest:
            share, spare = (ox * dy - oy * dx) / across, margin / math.hypot(ex, ey)
            if -spare <= share <= 1 + spare:
                nearest = far
    return nearest
