"""What every reader shares: limits, and errors that name the file."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

import tomli
from msgspec import DecodeError, Struct

from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.board import MOST_WALLS
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import MOST_FIGHTERS, Fighter

MEGABYTE = 1_000_000
LARGEST_FILE = 500 * MEGABYTE
LARGEST_SCENARIO = 20 * MEGABYTE
# tomli needs memory by the square of a dotted key's length, and takes numbers too long to print.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")
_LONG_NUMBER = re.compile(r"0[xob][0-9a-fA-F_]{1000}")


class Opened(Struct, frozen=True):
    history: History
    notes: tuple[str, ...] = ()  # what was assumed, left out or looks wrong
    surveyor: Surveyor | None = None  # if reading it has measured the map

    def session(self) -> Session:
        return Session(self.history, self.surveyor)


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


def named_in(folder: Path, name: str) -> Path:
    """A file that a scenario names. On Windows, a mere look at a network path logs in there."""
    name = name.replace("\\", "/")
    # \??\ is the way into Windows's own names for devices and shares.
    if re.match(r"//|\w[\w+.-]+://", name) or "??" in PureWindowsPath(name).parts:
        raise BadInput(f"“{name[:200]}” is a network address; copy the file beside the scenario")
    return folder / name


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
    if _DEEP_KEY.search(text):
        raise BadInput("it is nested too deeply")
    if _LONG_NUMBER.search(text):
        raise BadInput("it has a number of more than 1,000 digits")
    try:
        return tomli.loads(text)
    except ValueError as error:
        raise BadInput(f"it is not valid TOML: {error}") from None


def by_line(error: DecodeError, data: bytes) -> str:
    """An editor shows lines, where the decoder counts bytes."""
    return re.sub(
        r"byte (\d+)", lambda at: f"line {len(data[: int(at[1]) + 1].splitlines())}", str(error)
    )


def check_walls(count: int) -> None:
    if count > MOST_WALLS:
        raise BadInput(f"it has {count:,} walls, and the limit is {MOST_WALLS:,}")


def check_crowd(fighters: Collection[Fighter], most_in_a_pile: int) -> None:
    """Measuring a pile takes time by the square of its size."""
    if len(fighters) > MOST_FIGHTERS:
        raise BadInput(f"it has more than the limit of {MOST_FIGHTERS:,} fighters")
    piles = Counter((math.floor(one.at[0]), math.floor(one.at[1])) for one in fighters)
    for spot, count in piles.most_common(1):
        if count > most_in_a_pile:
            raise BadInput(f"more than {most_in_a_pile} fighters stand at {list(spot)}")
