"""Opens any file that holds a game: a save, a scenario or a bare map."""

from pathlib import Path

from msgspec.structs import replace

from lanik_qt.engine.history import History
from lanik_qt.files import importers, saves
from lanik_qt.files.importers import MapFile
from lanik_qt.files.map_entry import MapEntry, map_for, regridded
from lanik_qt.files.reading import Opened, naming
from lanik_qt.files.scenario import Scenario, build, read_scenario
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.registry import ruleset_named

CHARACTER = ".character"
SUFFIXES = (saves.SUFFIX, ".toml", *importers.SUFFIXES)
_UNTITLED = "New fight"


def _suffix(path: Path) -> str:
    """Notepad adds ".txt" to a name unasked."""
    return Path(path.name.lower().removesuffix(".txt")).suffix


def is_character(path: Path) -> bool:
    return _suffix(path) == CHARACTER


def is_map(path: Path) -> bool:
    return _suffix(path) in importers.SUFFIXES


def open_file(
    path: Path, square: float | None = None, picture: Path | None = None, ruleset: str = "lanik"
) -> Opened:
    """The last three are for a bare map."""
    with naming(path):
        path.stat()
        if (suffix := _suffix(path)) == CHARACTER:
            raise BadInput("it is a character, and this takes a game or a map")
        if suffix == saves.SUFFIX:
            return saves.read_game(path)
        if suffix == ".toml":
            return read_scenario(path)
        if is_map(path):
            found = map_for(ruleset_named(ruleset).terms, path, square, picture)
            found = replace(found, board=found.named_board(path))
            return build(Scenario(ruleset=ruleset), path, found)
        raise BadInput(f"Lanik opens files that end in {', '.join((*SUFFIXES, CHARACTER))}")


def known_as(title: str, file: Path | None) -> str:
    """A game that was begun on an empty map goes by the name under which it is saved."""
    return file.stem if file and title == _UNTITLED else title


def blank_game(ruleset: str = "lanik") -> Opened:
    entry = MapEntry(ground="grass" if ruleset_named(ruleset).terms.hexes else None)
    return build(Scenario(title=_UNTITLED, ruleset=ruleset, map=entry), Path())


def same_map(history: History, ruleset: str) -> Opened:
    """A new game with no one on it."""
    game = history.game
    board = regridded(game.board, ruleset_named(ruleset).terms)
    pictures = {key: data for key, data in history.pictures.items() if key == board.picture}
    entry = MapEntry(light=game.light, fog=game.fog)
    source = MapFile(board, open_doors=game.open_doors, pictures=pictures)
    return build(Scenario(game.title, ruleset=ruleset, map=entry), Path(), source)
