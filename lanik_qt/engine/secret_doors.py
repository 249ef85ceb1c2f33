"""A map with nothing on it that players may not know."""

from collections import defaultdict
from collections.abc import Iterable

import shapely
from msgspec.structs import replace

from lanik_qt.model.board import Board, Wall, WallKind
from lanik_qt.model.plane import SLACK, Point, angle_between, bearing

_IN_LINE = 45  # degrees


def public_board(board: Board, open_doors: frozenset[int]) -> Board:
    """Until it is open, a secret door is part of what it is set in. No lock shows."""
    walls = {
        wall.id: Wall(
            wall.id, wall.points, wall.kind, wall.height, look=wall.look, of_rooms=wall.of_rooms
        )
        for wall in board.walls
    }
    unfound = [walls[w.id] for w in board.walls if w.secret and w.id not in open_doors]
    ending = defaultdict[Point, list[Wall]](list)
    for wall in walls.values() if unfound else ():
        for end in {wall.points[0], wall.points[-1]}:
            ending[end].append(wall)
    for door in unfound:
        jambs = {*ending[door.points[0]], *ending[door.points[-1]]} - {door}
        walls[door.id] = replace(door, kind=_kind_in_line(door, jambs))
        rest = [wall for wall in jambs if door.look and wall.kind == "wall" and not wall.prop]
        lines = [wall.points for wall in (door, *rest)]
        if rest and (ring := shapely.line_merge(shapely.MultiLineString(lines))).is_ring:
            outline = shapely.Polygon(ring.coords).simplify(SLACK).boundary
            walls[door.id] = replace(door, kind="wall", points=tuple(outline.coords))
            for wall in rest:
                walls.pop(wall.id, None)
    labels = (note for note in board.notes if not note.secret)
    return replace(board, walls=tuple(walls.values()), notes=tuple(labels), name="")


def _kind_in_line(door: Wall, jambs: Iterable[Wall]) -> WallKind:
    ends, way = {door.points[0], door.points[-1]}, bearing(door.points[0], door.points[-1])
    in_line = {
        wall.kind
        for wall in jambs
        for end, next_to_it in (wall.points[:2], wall.points[:-3:-1])
        if end in ends and abs(angle_between(way, bearing(end, next_to_it)) - 90) > _IN_LINE
    }
    kinds: tuple[WallKind, ...] = "wall", "hedge", "curtain"
    return next((kind for kind in kinds if kind in in_line), "wall")
