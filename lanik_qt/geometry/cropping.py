"""A part of a map, as a map of its own."""

import shapely
from msgspec.structs import replace

from lanik_qt.geometry.drafting import rounded
from lanik_qt.geometry.land import shape_of
from lanik_qt.model.board import Board, Wall
from lanik_qt.model.plane import Path


def cropped(board: Board, window: shapely.Polygon) -> Board:
    """Doors and things stay whole. It has no picture, and no notes."""
    x, y, right, bottom = window.bounds
    around = window.buffer(2, join_style="mitre")  # so that no cut edge shows as a ledge

    def moved(points: Path) -> Path:
        return rounded((a - x, b - y) for a, b in points)

    walls: list[Wall] = []
    for wall in board.walls:
        if window.intersects(line := shapely.LineString(wall.points)):
            parts = [line] if wall.prop or wall.kind == "door" else shapely.get_parts(line & window)
            for part in (part for part in parts if part.length > 0.01):
                points = moved(tuple((a, b) for a, b in part.coords))
                walls.append(replace(wall, id=len(walls) + 1, points=points, of_rooms=False))
    floors = (
        replace(floor, points=moved(part.exterior.coords[:-1]), room=False)
        for floor in board.floors
        for part in shapely.get_parts(shape_of(floor) & around)
        if part.area > 0.01
    )
    lamps = (lamp for lamp in board.lamps if window.dwithin(shapely.Point(lamp.at), lamp.radius))
    return Board(
        (right - x, bottom - y),
        tuple(walls),
        tuple(floors),
        tuple(replace(lamp, at=moved((lamp.at,))[0]) for lamp in lamps),
        ground=board.ground,
    )
