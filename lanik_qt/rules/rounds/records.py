"""What every such game stores of a fighter. Each adds its own fields."""

from typing import Annotated

from msgspec import Meta, Struct

from lanik_qt.model.state import Emblem, Sheet, Status

Points = Annotated[int, Meta(ge=1, le=100_000)]
Rating = Annotated[int, Meta(ge=-100, le=100)]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Length = Annotated[float, Meta(ge=0, le=100_000)]  # in the game’s own unit
Dice = Annotated[int, Meta(ge=0, le=20)]
Sides = Annotated[int, Meta(ge=1, le=20)]


class Record(Struct, Sheet, frozen=True, omit_defaults=True):
    tactic: str = ""  # one of the game’s kinds of damage
    emblem: Emblem | None = None
    dark_sight: bool = False
    surrendered: bool = False


class Turn(Struct, Status, frozen=True, omit_defaults=True):
    order: tuple[int, ...] = ()  # the lowest goes first; empty until it is rolled
    initiative: int = 0  # as it was rolled
    target: int | None = None  # of the attack that he has declared
    action: str = ""
    foe: int | None = None  # whom he attacked last
    moved: float = 0.0  # in metres of firm ground
    attacks: int = 0
    rolls: int = 0  # so that each has dice of its own
    spent: bool = False  # on something other than an attack
    holding: bool = False
