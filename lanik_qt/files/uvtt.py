"""Universal VTT maps, as Dungeondraft and others export them."""

import binascii
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import shapely
from msgspec import Meta, Struct

from lanik_qt.files.pictures import open_picture, picture_key
from lanik_qt.files.reading import check_walls, read_text
from lanik_qt.model.board import FARTHEST, Board, Coordinate, Extent, Lamp, Wall, WallKind
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import Path as Points
from lanik_qt.model.plane import Point

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
DEFAULT_SQUARE = 1.5
# Exporters leave cracks of up to this many squares beside a door.
_DOOR_CRACK = 0.1001


class MapFile(Struct, frozen=True):
    board: Board
    open_doors: frozenset[int] = frozenset()
    pictures: dict[str, bytes] = {}
    notes: tuple[str, ...] = ()


class _XY(Struct):
    x: Coordinate
    y: Coordinate


class _Size(Struct):
    x: Extent
    y: Extent


class _Resolution(Struct):
    map_size: _Size
    map_origin: _XY | None = None


class _Portal(Struct):
    bounds: Annotated[list[_XY], Meta(min_length=2)]
    closed: bool = True


class _Light(Struct):
    position: _XY
    range: Coordinate = 0.0
    color: str = "ffffffff"


class _Document(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_XY]] | None = None
    objects_line_of_sight: list[list[_XY]] | None = None
    portals: list[_Portal] | None = None
    lights: list[_Light] | None = None
    image: str | None = None
    software: object = None


def read_map(path: Path, square: float | None = None) -> MapFile:
    if path.suffix.lower() not in SUFFIXES:
        raise BadInput(f"this version reads only Universal VTT maps ({', '.join(SUFFIXES)})")
    try:
        document = msgspec.json.decode(read_text(path), type=_Document, strict=False)
    except msgspec.DecodeError as error:
        raise BadInput(f"it is not a Universal VTT map: {error}") from None
    notes = [] if square else [f"The map states no scale, so a square is {DEFAULT_SQUARE} m."]
    scale, origin = square or DEFAULT_SQUARE, document.resolution.map_origin or _XY(0, 0)

    def place(point: _XY) -> Point:
        return round((point.x - origin.x) * scale, 6), round((point.y - origin.y) * scale, 6)

    size = (document.resolution.map_size.x * scale, document.resolution.map_size.y * scale)
    if max(size) > FARTHEST:
        raise BadInput(f"it is more than {FARTHEST // 1000} km across")
    outlines = [*(document.line_of_sight or ()), *(document.objects_line_of_sight or ())]
    check_walls(sum(len(outline) - 1 for outline in outlines) + len(document.portals or ()))
    frame = shapely.box(0, 0, *size)
    drawn = [tuple(map(place, outline)) for outline in outlines]
    lines = [part for line in drawn for part in _inside(line, frame)]
    walls = [Wall(id, line) for id, line in enumerate(lines, 1)]
    tree = shapely.STRtree([shapely.LineString(line) for line in lines])
    open_doors = set()
    for portal in document.portals or ():
        # An unclosed portal is a window to Dungeondraft, and an open door to Arkenforge.
        kind: WallKind = "door" if portal.closed or document.software else "window"
        ends = (place(portal.bounds[0]), place(portal.bounds[-1]))
        for part in _inside(tuple(_sealed(end, tree, _DOOR_CRACK * scale) for end in ends), frame):
            walls.append(Wall(len(walls) + 1, part, kind))
            if kind == "door" and not portal.closed:
                open_doors.add(len(walls))
    if any(not frame.covers(shapely.multipoints(line)) for line in drawn if line):
        notes.append("Walls outside the picture were left out.")
    lamps = tuple(
        Lamp(place(light.position), light.range * scale, f"#{light.color[-6:]}")
        for light in document.lights or ()
        if max(map(abs, place(light.position))) <= FARTHEST
    )
    pictures = {}
    try:
        data = binascii.a2b_base64((document.image or "").rpartition(",")[2])
        open_picture(data)
        pictures[picture_key(data)] = data
    except (ValueError, BadInput) as error:
        stated = len(document.image or "") > 260  # anything shorter is a path at most
        cause = error if isinstance(error, BadInput) else "its picture is damaged"
        notes.append(f"The map is drawn plain: {cause if stated else 'it has no picture'}.")
    board = Board(size, tuple(walls), lamps=lamps, square=scale, picture=next(iter(pictures), None))
    return MapFile(board, frozenset(open_doors), pictures, tuple(notes))


def _inside(line: Points, frame: shapely.Polygon) -> Iterator[Points]:
    """The parts of a polyline that lie on the map."""
    if len(set(line)) < 2:
        return
    shape = shapely.remove_repeated_points(shapely.LineString(line))
    for part in [shape] if frame.covers(shape) else shapely.get_parts(shape.intersection(frame)):
        if part.length > 1e-6:
            yield tuple(map(tuple, shapely.get_coordinates(part).tolist()))


def _sealed(end: Point, walls: shapely.STRtree, crack: float) -> Point:
    point = shapely.Point(end)
    for wall in walls.geometries.take(walls.query_nearest(point, crack, all_matches=False)):
        x, y = shapely.shortest_line(point, wall).coords[1]
        return x, y
    return end
