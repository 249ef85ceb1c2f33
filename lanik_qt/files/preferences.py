"""The table screen's setup and the toolbar's switches, which belong to no game."""

from contextlib import suppress
from typing import Annotated, ClassVar, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from lanik_qt.files import folders
from lanik_qt.files.writing import write_safely

Edge = Literal["bottom", "left", "top", "right", "nowhere"]


class Setup(Struct, frozen=True):
    file: ClassVar = "screen.json"

    display: str = ""  # by its name; with none, the first that the GM's window is not on
    diagonal: Annotated[float, Meta(ge=5, le=300)] | None = None  # inches; None is as it reports
    overscan: Annotated[float, Meta(ge=0, le=0.2)] = 0.0  # the share that the set cuts off
    square: Literal["25 mm", "1 inch"] = "25 mm"
    edge: Edge = "bottom"  # where the turn order lies, facing whoever sits there
    ruler: bool = True
    reach: bool = False
    templates: bool = False
    touch: bool = False


class Switches(Struct, frozen=True):
    file: ClassVar = "switches.json"

    real_dice: bool = False
    snap: bool = False
    grid: bool = True


P = TypeVar("P", Setup, Switches)


def preferred(kind: type[P]) -> P:
    try:
        return msgspec.json.decode((folders.user_folder() / kind.file).read_bytes(), type=kind)
    except (OSError, msgspec.DecodeError):
        return kind()


def prefer(choice: Setup | Switches) -> None:
    with suppress(OSError):  # it holds for this evening all the same
        write_safely(folders.user_folder() / choice.file, msgspec.json.encode(choice))
