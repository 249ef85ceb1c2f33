"""Foundry's walls, sorted by what they stop."""

import math

from lanik_qt.files.importers.draft import Draft
from lanik_qt.files.importers.foundry_frame import Frame
from lanik_qt.files.importers.foundry_scene import SceneWall, flag
from lanik_qt.files.importers.strokes import Style
from lanik_qt.model.board import WallKind

# The small numbers are from before v9. Proximity lets those nearby see through, like a window.
_CLEAR, _LIMITED = (0, 30, 40), (2, 10)
_SECRET = 2
_OPEN, _LOCKED = 1, 2
_TALLEST = 1000


def add_walls(walls: list[SceneWall], frame: Frame, ground: float, draft: Draft) -> None:
    """`ground` is the elevation of the floor that is imported, in the scene's units."""
    spans = [(_bound(wall, "bottom", -math.inf), _bound(wall, "top", math.inf)) for wall in walls]
    if (lowest := min((bottom for bottom, _ in spans), default=ground)) > ground:
        draft.remarks.append(f"No wall starts below elevation {lowest:g}, so that is the ground.")
        ground = lowest
    for wall, (bottom, top) in zip(walls, spans, strict=True):
        sight = wall.sense if wall.sight is None else wall.sight
        kind = _kind(wall.move != 0, sight)
        height = round((top - ground) * frame.unit, 3)
        if bottom > ground:
            draft.counts["Walls that start above the ground, left out"] += 1
        elif not height > 0:
            draft.counts["Walls below the ground, left out"] += 1
        elif kind is None:
            draft.counts["Walls that stop neither movement nor sight, left out"] += 1
        else:
            style = Style(kind, height if height <= _TALLEST else None)
            if wall.door:
                draft.counts["Doors that now stop both movement and sight"] += kind != "wall"
                is_open, locked = wall.ds == _OPEN, wall.ds == _LOCKED
                style = Style("door", style.height, is_open, locked, wall.door == _SECRET)
            if wall.dir:
                draft.counts["One-way walls that now work both ways"] += 1
            draft.strokes.append(((frame.place(*wall.c[:2]), frame.place(*wall.c[2:])), style))


def _kind(stops_movement: bool, sight: int | None) -> WallKind | None:
    if sight in _CLEAR:
        return "window" if stops_movement else None
    if not stops_movement:
        return "curtain"
    return "hedge" if sight in _LIMITED else "wall"


def _bound(wall: SceneWall, end: str, otherwise: float) -> float:
    if not wall.flags:
        return otherwise
    value = flag(wall.flags, "wall-height", end)
    if value is None:
        value = flag(wall.flags, "wallHeight", f"wallHeight{end.title()}")
    try:
        number = float(str(value))
    except ValueError:
        return otherwise
    return number if math.isfinite(number) else otherwise
