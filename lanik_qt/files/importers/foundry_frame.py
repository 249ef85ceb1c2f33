"""Where a Foundry scene's picture lies among its padded pixels, and how large a pixel is."""

import math
import re
from typing import NamedTuple

from lanik_qt.files.importers.draft import Draft
from lanik_qt.files.importers.foundry_scene import Grid, Scene, Texture, flag
from lanik_qt.files.pictures import open_picture
from lanik_qt.model.plane import Point

_GRIDLESS, _HEX_ROWS, _HEX_COLUMNS = 0, (2, 3), (4, 5)
_HEX_WIDTH = math.sqrt(3) / 2  # between flat sides, as a share of the way between corners
# What Foundry gives a scene that does not say.
_PADDING, _PIXELS, _DISTANCE = 0.25, (4000, 3000), 5
_UNITS = {
    r"ft|feet|foot|f|['’′]|fuss|pieds?|pies?|p[ée]s|piedi|st[oó]p[ay]?|фт|фут\w*|英尺|尺": 0.3048,
    r"m|mts?|met(er|re|ro)s?|mètres?|metr[iy]?|м|метр\w*|米": 1.0,
    r"yds?|yards?": 0.9144,
    r"km|kilomet(er|re)s?|км": 1000.0,
    r"mi|miles?": 1609.344,
}


class Frame(NamedTuple):
    corner: Point  # of the picture, in the scene's pixels
    pixel: float  # in metres
    unit: float  # of heights and light radii, in metres

    def place(self, x: float, y: float) -> Point:
        (left, top), pixel = self.corner, self.pixel
        return round((x - left) * pixel, 6), round((y - top) * pixel, 6)


def lay_out(scene: Scene, square: float | None, draft: Draft) -> Frame:
    """Also gives the draft its size."""
    if isinstance(scene.grid, Grid):
        grid, old = scene.grid, False
    else:
        grid, old = Grid(scene.grid, scene.grid_type, scene.grid_distance, scene.grid_units), True
    width, height = _pixels(scene, draft)
    padding = _PADDING if scene.padding is None else scene.padding
    margins, pitch = (padding * width, padding * height), grid.size
    if grid.type not in (*_HEX_ROWS, *_HEX_COLUMNS):
        left, top = (_cells(margin, pitch) * pitch for margin in margins)
        if grid.type == _GRIDLESS:
            draft.remarks.append("The scene has no grid, so the squares show only its scale.")
    else:
        draft.remarks.append("The scene's hexagons became squares of the same width.")
        if old or flag(scene.flags, "core", "legacyHex"):
            # Before v10 a hexagon was measured between corners, and padded like a square.
            long = pitch if old else round(pitch / _HEX_WIDTH)
            left, top = (_cells(margin, long) * long for margin in margins)
            pitch = pitch * _HEX_WIDTH if old else pitch
        elif grid.type in _HEX_COLUMNS:
            top, left = _hex_padding(margins[1], margins[0], pitch)
        else:
            left, top = _hex_padding(*margins, pitch)
    side = _square(grid, square, draft)
    draft.measure(width / pitch, height / pitch, side)
    background = scene.background or Texture()
    left -= scene.shift_x or background.offset_x or 0
    top -= scene.shift_y or background.offset_y or 0
    return Frame((left, top), side / pitch, side / (grid.distance or _DISTANCE))


def _pixels(scene: Scene, draft: Draft) -> Point:
    if scene.width and scene.height:
        return scene.width, scene.height
    width, height = open_picture(draft.picture).size if draft.picture else _PIXELS
    draft.remarks.append(f"The scene states no size, so it is {width} × {height} pixels.")
    return width, height


def _cells(margin: float, pitch: float) -> int:
    # Dividing rounds differently, and can come out a whole cell away from Foundry.
    return math.ceil(margin * (1 / pitch))


def _hex_padding(along: float, across: float, pitch: float) -> Point:
    """Along a row and across the rows. Rows interlock, and every other one is half a cell in."""
    spacing = 0.75 * (2 * pitch / math.sqrt(3))
    rows = _cells(across, spacing)
    return (_cells(along, pitch) + rows % 2 / 2) * pitch, rows * spacing


def _square(grid: Grid, chosen: float | None, draft: Draft) -> float:
    units = (grid.units or "").strip()[:40]
    if not (grid.distance and units):
        return draft.assume_square(chosen)
    word = units.casefold().strip("0123456789.() ")
    for spellings, metres in _UNITS.items():
        if re.fullmatch(spellings, word):
            return round(grid.distance * metres, 6)
    return draft.assume_square(chosen, f"The unit “{units}” is not known")
