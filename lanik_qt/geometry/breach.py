"""Finding the place on a wall that is struck, and cutting a hole there."""

import shapely
from msgspec.structs import replace

from lanik_qt.geometry.barriers import Barriers
from lanik_qt.geometry.drafting import cut
from lanik_qt.model.board import Board
from lanik_qt.model.events import Rebuilt, rebuilt
from lanik_qt.model.facts import WallSpot
from lanik_qt.model.plane import Point, distance_to, foot


def wall_at(point: Point, within: float, barriers: Barriers) -> WallSpot | None:
    """An open doorway is none, even with its jamb nearby."""
    pieces = [p for p in barriers.index.near(point, point, within) if p.kind != "ledge"]
    if not pieces:
        return None
    piece = min(pieces, key=lambda p: (round(distance_to(point, p.a, p.b), 3), p.kind != "door"))
    if piece.wall in barriers.open_doors:
        return None
    return WallSpot(barriers.index.walls[piece.wall], foot(point, piece.a, piece.b))


def breached(board: Board, spot: WallSpot, width: float) -> Board:
    """A hole goes through all walls of that kind and strength, however they were cut up."""
    struck = spot.wall
    if struck.kind == "door":
        return rebuilt(board, Rebuilt(frozenset({struck.id}), (), (*board.rubble, struck.points)))
    hole = shapely.Point(spot.at).buffer(width / 2, quad_segs=64)
    alike = [w for w in board.walls if (w.kind, w.structure) == (struck.kind, struck.structure)]
    board, fallen = cut(board, alike, hole)
    return replace(board, rubble=(*board.rubble, *fallen))
