"""Opens any file that holds a game: a save, a scenario or a bare map."""

from pathlib import Path

from lanik_qt.files import importers, saves
from lanik_qt.files.reading import Opened, naming
from lanik_qt.files.scenario import Scenario, build, read_scenario
from lanik_qt.model.errors import BadInput

CHARACTER = ".character"
SUFFIXES = (saves.SUFFIX, ".toml", *importers.SUFFIXES)


def _suffix(path: Path) -> str:
    """Notepad adds ".txt" to a name unasked."""
    return Path(path.name.lower().removesuffix(".txt")).suffix


def is_character(path: Path) -> bool:
    return _suffix(path) == CHARACTER


def open_file(path: Path, square: float | None = None, picture: Path | None = None) -> Opened:
    """`square` and `picture` are for a bare map."""
    with naming(path):
        path.stat()
        if (suffix := _suffix(path)) == CHARACTER:
            raise BadInput("it is a character, and this takes a game or a map")
        if suffix == saves.SUFFIX:
            return saves.read_game(path)
        if suffix == ".toml":
            return read_scenario(path)
        if suffix in importers.SUFFIXES:
            return build(Scenario(), path, importers.read_map(path, square, picture))
        raise BadInput(f"Lanik opens files that end in {', '.join((*SUFFIXES, CHARACTER))}")


def blank_game() -> Opened:
    return build(Scenario(title="New fight"), Path())
