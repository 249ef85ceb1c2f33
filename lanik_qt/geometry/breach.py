"""Finding the place on a wall that is struck, and cutting a hole there."""

import math
from collections.abc import Iterator
from itertools import count

import shapely
from msgspec.structs import replace

from lanik_qt.geometry.barriers import Barriers
from lanik_qt.model.board import Board, Wall
from lanik_qt.model.events import Rebuilt, rebuilt
from lanik_qt.model.facts import WallSpot
from lanik_qt.model.plane import Path, Point, distance_to, foot


def wall_at(point: Point, within: float, barriers: Barriers) -> WallSpot | None:
    """An open doorway is none, even with its jamb nearby."""
    pieces = barriers.index.near(point, point, within)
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
    ids = count(max(wall.id for wall in board.walls) + 1)
    gone, rubble = set(), list(board.rubble)
    built: list[Wall] = []
    for wall in alike:
        line = shapely.LineString(wall.points)
        if fallen := list(_stretches(line.intersection(hole))):
            gone.add(wall.id)
            rubble += fallen
            built += [replace(wall, id=next(ids), points=p) for p in _stretches(line - hole)]
    return rebuilt(board, Rebuilt(frozenset(gone), tuple(built), tuple(rubble)))


def _stretches(lines: shapely.Geometry) -> Iterator[Path]:
    for part in shapely.get_parts(shapely.line_merge(lines)):
        if not math.isclose(part.length, 0, abs_tol=1e-3):
            yield tuple((round(x, 6), round(y, 6)) for x, y in part.coords)
