"""How the table screen is set up. It belongs to the GM's computer, and to no game."""

from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from lanik_qt.files import folders
from lanik_qt.files.writing import write_safely

Edge = Literal["bottom", "left", "top", "right", "nowhere"]


class Setup(Struct, frozen=True):
    display: str = ""  # by its name; with none, the first that the GM's window is not on
    diagonal: Annotated[float, Meta(ge=5, le=300)] | None = None  # inches; None is as it reports
    overscan: Annotated[float, Meta(ge=0, le=0.2)] = 0.0  # the share that the set cuts off
    square: Literal["25 mm", "1 inch"] = "25 mm"
    edge: Edge = "bottom"  # where the turn order lies, facing whoever sits there
    ruler: bool = True
    reach: bool = False
    templates: bool = False
    touch: bool = False


def read_setup() -> Setup:
    try:
        return msgspec.json.decode((folders.user_folder() / "screen.json").read_bytes(), type=Setup)
    except (OSError, msgspec.DecodeError):
        return Setup()


def keep_setup(setup: Setup) -> None:
    with suppress(OSError):  # it holds for this evening all the same
        write_safely(folders.user_folder() / "screen.json", msgspec.json.encode(setup))
