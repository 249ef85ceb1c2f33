"""What every reader shares: limits, and errors that name the file."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct

from lanik_qt.engine.history import History
from lanik_qt.model.board import MOST_WALLS
from lanik_qt.model.errors import BadInput

MEGABYTE = 1_000_000
LARGEST_FILE = 500 * MEGABYTE
LARGEST_SCENARIO = 20 * MEGABYTE


class Opened(Struct, frozen=True):
    history: History
    notes: tuple[str, ...] = ()  # what was assumed, left out or looks wrong


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong with a file into a message that starts with its name."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None
    except RecursionError:
        raise BadInput(f"{path}: it is nested too deeply") from None


def check_size(size: int, largest: int = LARGEST_FILE) -> None:
    if size > largest:
        raise BadInput(f"it is larger than the limit of {largest // MEGABYTE} MB")


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    if "\0" in str(path):
        raise BadInput("a file's name cannot hold a null character")
    if path.exists() and not path.is_file():
        raise BadInput("it is not a file")
    check_size(path.stat().st_size, largest)
    return path.read_bytes()


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    try:
        return read_bytes(path, largest).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        hint = ", which a spreadsheet calls “CSV UTF-8”" * (path.suffix.lower() == ".csv")
        raise BadInput(f"line {line} is not UTF-8 text; save the file as UTF-8{hint}") from None


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, LARGEST_SCENARIO)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise BadInput(f"it is not valid TOML: {error}") from None


def check_walls(count: int) -> None:
    if count > MOST_WALLS:
        raise BadInput(f"it has {count:,} walls, and the limit is {MOST_WALLS:,}")
