"""Universal VTT maps, as Dungeondraft and others export them."""

import binascii
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from lanik_qt.files.importers.beside import attach_picture
from lanik_qt.files.importers.draft import Draft, check_count, decode
from lanik_qt.files.importers.map_file import MapFile
from lanik_qt.files.importers.strokes import Style
from lanik_qt.files.pictures import open_picture
from lanik_qt.files.reading import check_walls
from lanik_qt.model import progress
from lanik_qt.model.board import Coordinate, Extent
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import Point

_LONGEST_PATH = 260


class _XY(Struct, gc=False):
    x: Coordinate
    y: Coordinate


class _Size(Struct):
    x: Extent
    y: Extent


class _Resolution(Struct):
    map_size: _Size
    map_origin: _XY | None = None
    metres_per_grid: Extent | None = None  # only Lanik writes it


class _Portal(Struct):
    bounds: Annotated[list[_XY], Meta(min_length=2)]
    closed: bool = True
    open: bool = False  # only Lanik writes it


class _Light(Struct):
    position: _XY
    range: Coordinate = 0.0
    color: str | None = None


class _Document(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_XY]] | None = None
    objects_line_of_sight: list[list[_XY]] | None = None
    portals: list[_Portal] | None = None
    lights: list[_Light] | None = None
    image: str | None = None
    software: object = None


def read(text: str, path: Path, square: float | None, picture: Path | None) -> MapFile:
    document, draft = decode(text, _Document, "a Universal VTT map"), Draft()
    outlines = [*(document.line_of_sight or ()), *(document.objects_line_of_sight or ())]
    check_walls(sum(max(1, len(line) - 1) for line in outlines) + len(document.portals or ()))
    check_count(len(document.lights or ()), "lights")
    resolution = document.resolution
    scale = resolution.metres_per_grid or draft.assume_square(square)
    origin = resolution.map_origin or _XY(0, 0)
    draft.measure(resolution.map_size.x, resolution.map_size.y, scale)

    def place(point: _XY) -> Point:
        return round((point.x - origin.x) * scale, 6), round((point.y - origin.y) * scale, 6)

    _take_picture(draft, document.image or "", path, picture)
    draft.strokes += [(tuple(map(place, outline)), Style()) for outline in outlines]
    for portal in document.portals or ():
        # An unclosed portal is a window to Dungeondraft, and an open door to Arkenforge.
        door = Style("door", open=portal.open or not portal.closed)
        style = door if portal.closed or document.software else Style("window")
        draft.strokes.append(((place(portal.bounds[0]), place(portal.bounds[-1])), style))
    for light in document.lights or ():
        draft.add_lamp(place(light.position), light.range * scale, light.color or "")
    return draft.finish(grid_at=place(_XY(0, 0)))


def _take_picture(draft: Draft, image: str, path: Path, chosen: Path | None) -> None:
    # Base64 has no full stop, and a file's name has.
    if chosen or not image or (len(image) <= _LONGEST_PATH and "." in image):
        attach_picture(draft, path, image, chosen)
        return
    progress.step("Unpacking the picture", 0.2)
    try:
        data = binascii.a2b_base64(image.rpartition(",")[2])
        open_picture(data)
        draft.picture = data
    except (ValueError, BadInput) as error:
        cause = error if isinstance(error, BadInput) else "its picture is damaged"
        draft.remarks.append(f"The map is drawn plain: {cause}.")
