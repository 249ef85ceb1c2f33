"""A board as a Universal VTT map, for other tabletop programs."""

import base64
import math
from itertools import pairwise
from typing import Any

import msgspec

from lanik_qt.model.board import Board, Wall
from lanik_qt.model.plane import Point, Segment, between

_EYE_LEVEL = 1.5  # metres; the format has no heights, so a wall is either seen over or not


def uvtt_bytes(
    board: Board, open_doors: frozenset[int], image: bytes, pixels_per_square: int
) -> bytes:
    """`image` is a PNG, JPEG or WebP of the whole board."""
    # The format's grid lies on whole numbers, so a shifted grid shifts the origin.
    left, top = (-at / board.square % 1 for at in board.grid_at)

    def cell(point: Point) -> dict[str, float]:
        return {"x": point[0] / board.square + left, "y": point[1] / board.square + top}

    def portal(wall: Wall, piece: Segment) -> dict[str, Any]:
        (x0, y0), (x1, y1) = piece
        return {
            "position": cell(between(*piece)),
            "bounds": [cell(end) for end in piece],
            "rotation": math.atan2(y1 - y0, x1 - x0),
            # Readers take an unclosed portal for a window, so an open door needs a key of its own.
            "closed": wall.kind == "door",
            "open": wall.id in open_doors,
            "freestanding": False,
        }

    walls: list[object] = []
    objects: list[object] = []
    portals: list[object] = []
    for wall in board.walls:
        if wall.kind == "curtain":
            continue
        if wall.kind in ("door", "window", "slit") or (wall.height or math.inf) < _EYE_LEVEL:
            portals += [portal(wall, piece) for piece in pairwise(wall.points)]
        else:
            outlines = objects if wall.look or wall.kind == "hedge" else walls
            outlines.append([cell(point) for point in wall.points])
    lights = [
        {
            "position": cell(lamp.at),
            "range": lamp.radius / board.square,
            "intensity": 1,
            "color": f"ff{lamp.colour.removeprefix('#')}",
            "shadows": True,
        }
        for lamp in board.lamps
    ]
    columns, rows = (round(side / board.square, 9) for side in board.size)
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": left, "y": top},
            "map_size": {"x": _whole_if_so(columns), "y": _whole_if_so(rows)},
            "pixels_per_grid": pixels_per_square,
            "metres_per_grid": board.square,
        },
        "line_of_sight": walls,
        "objects_line_of_sight": objects,
        "portals": portals,
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": lights,
        "image": base64.b64encode(image).decode(),
    }
    return msgspec.json.encode(document)


def _whole_if_so(number: float) -> float:
    """Dungeondraft writes sizes as integers, and a strict reader may expect them."""
    return int(number) if number.is_integer() else number
