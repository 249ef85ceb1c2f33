"""Maps made with other programs. A format's module is loaded only when a file needs it."""

from pathlib import Path

import msgspec

from lanik_qt.files.importers.map_file import PICTURE_SUFFIXES, MapFile
from lanik_qt.files.reading import by_line, read_text
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput

__all__ = ["SUFFIXES", "MapFile", "read_map"]

_UVTT_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
SUFFIXES = (*_UVTT_SUFFIXES, ".json", *PICTURE_SUFFIXES)
_FOUNDRY_KEYS = {"walls", "img", "background", "gridDistance", "padding"}
_UVTT_KEYS = {"format", "line_of_sight", "objects_line_of_sight", "portals", "image"}


def read_map(path: Path, square: float | None = None, picture: Path | None = None) -> MapFile:
    """`square` is in metres, for a file that states no scale. `picture` replaces the map's own."""
    suffix = Path(path.name.lower().removesuffix(".txt")).suffix
    if suffix not in SUFFIXES:
        raise BadInput(f"a map's name must end in {', '.join(SUFFIXES)}")
    progress.step("Reading the file", 0.0)
    if suffix in PICTURE_SUFFIXES:
        from lanik_qt.files.importers import picture_map

        return picture_map.read(path, square, picture)
    text = read_text(path)
    keys = _keys(text)
    if "rects" in keys:
        from lanik_qt.files.importers import watabou

        return watabou.read(text, square, picture)
    if "grid" in keys and keys & _FOUNDRY_KEYS:
        from lanik_qt.files.importers import foundry

        return foundry.read(text, path, square, picture)
    if suffix in _UVTT_SUFFIXES or ("resolution" in keys and keys & _UVTT_KEYS):
        from lanik_qt.files.importers import uvtt

        return uvtt.read(text, path, square, picture)
    raise BadInput("it is not a Universal VTT map, a Foundry scene or a Watabou dungeon")


def _keys(text: str) -> set[str]:
    try:
        return set(msgspec.json.decode(text, type=dict[str, msgspec.Raw]))
    except msgspec.ValidationError:
        return set()
    except msgspec.DecodeError as error:
        raise BadInput(f"it is damaged or is not a map: {by_line(error, text.encode())}") from None
    except RecursionError:
        raise BadInput("it is nested too deeply") from None
