"""A bare picture as a map, with a grid proposed from its name or its lines."""

import math
import re
from pathlib import Path

from PIL import Image

from lanik_qt.files.importers.draft import Draft
from lanik_qt.files.importers.grid_lines import Grid, find_grid
from lanik_qt.files.importers.map_file import MapFile
from lanik_qt.files.pictures import open_picture, read_picture, upright
from lanik_qt.files.reading import read_bytes
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput

_SQUARES = re.compile(r"(?<!\d)(\d{1,3})[ _]*[x×][ _]*(\d{1,3})(?!\d|[ _-]*px)")
_PIXELS = re.compile(r"(?<!\d)(\d{2,3})[ _-]*(?:ppi|dpi|ppg|pps|px)(?![a-z])")
# Beyond these, a number in a name is the picture's resolution.
_MOST_SQUARES, _FEWEST_SQUARES, _FEWEST_PIXELS = 300, 3, 10
_ASSUMED_SQUARES = 30


def read(path: Path, square: float | None, picture: Path | None) -> MapFile:
    draft = Draft()
    draft.picture = read_bytes(path)
    progress.step("Decoding the picture", 0.1)
    image = _upright_grey(draft.picture)
    progress.step("Looking for a grid", 0.4)
    (pitch, (x, y)), how = _propose(path.stem.lower(), image)
    columns, rows = image.width / pitch, image.height / pitch
    draft.remarks.append(
        f"{how} {round(columns, 1):g} × {round(rows, 1):g} squares of {round(pitch, 1):g} pixels."
    )
    side = draft.assume_square(square)
    draft.measure(columns, rows, side)
    if picture:
        draft.picture = read_picture(picture)[1]
    draft.remarks.append("A picture brings no walls.")
    return draft.finish(grid_at=(x / pitch * side, y / pitch * side))


def _upright_grey(data: bytes) -> Image.Image:
    image = open_picture(data)
    try:
        image.draft("L", None)
        image = upright(image)
        return image if image.mode == "L" else image.convert("L")
    except (OSError, ValueError, SyntaxError):
        raise BadInput("its picture is damaged") from None


def _propose(name: str, image: Image.Image) -> tuple[Grid, str]:
    if pitch := _pitch_by_squares(name, image.size) or _pitch_by_pixels(name, image.size):
        # Whole squares start at the corner. Otherwise the lines may tell where they start.
        whole = all(abs(math.remainder(side, pitch)) <= 1 for side in image.size)
        seen = None if whole else find_grid(image)
        agreed = seen if seen and math.isclose(seen.pitch, pitch, rel_tol=0.03) else Grid(pitch)
        return agreed, "By the file's name, the grid is"
    if seen := find_grid(image):
        return seen, "By the lines in the picture, the grid is"
    guess = Grid(max(image.size) / _ASSUMED_SQUARES)
    return guess, "No grid was found in the picture or its name, so it is taken to be"


def _pitch_by_squares(name: str, size: tuple[int, int]) -> float | None:
    for found in _SQUARES.findall(name):
        # Some names give the rows first.
        fewer, more = sorted(map(int, found))
        if fewer and more <= _MOST_SQUARES:
            pitch = max(size) / more
            if pitch >= _FEWEST_PIXELS and math.isclose(min(size) / fewer, pitch, rel_tol=0.03):
                return pitch
    return None


def _pitch_by_pixels(name: str, size: tuple[int, int]) -> float | None:
    pitches = map(int, _PIXELS.findall(name))
    return next((p for p in pitches if _FEWEST_PIXELS <= p <= min(size) / _FEWEST_SQUARES), None)
