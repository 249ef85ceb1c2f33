"""What a GM can ask for. Commands are never stored; their outcomes are."""

from msgspec import Struct

from lanik_qt.model.plane import Path
from lanik_qt.model.reports import StrikeId
from lanik_qt.model.state import Fighter, Light, Override, Value


class Attack(Struct, frozen=True):
    actor: int
    target: int
    action: str
    forced: bool = False  # the GM allows it, whatever the rules say


class ResolveSegment(Struct, frozen=True):
    pass


class Move(Struct, frozen=True):
    paths: dict[int, Path]
    lifted: bool = False  # set down by the GM's hand: no distance, no flight


class Turn(Struct, frozen=True):
    facings: dict[int, float]


class Add(Struct, frozen=True):
    """Ids, clashing names and taken places are sorted out on arrival."""

    fighters: tuple[Fighter, ...]


class Edit(Struct, frozen=True):
    ids: tuple[int, ...]
    field: str
    value: Value


class Remove(Struct, frozen=True):
    ids: tuple[int, ...]


class SwingDoor(Struct, frozen=True):
    id: int


class SetWeather(Struct, frozen=True):
    wind: int
    light: Light


class Overrule(Struct, frozen=True):
    """A value of None goes back to the measurement."""

    override: Override


class Pair(Struct, frozen=True):
    """With no target, the actor goes back to the automatic division."""

    actor: int
    target: int | None


class SetHouse(Struct, frozen=True):
    name: str
    value: float


class Revise(Struct, frozen=True):
    """Set the damage of an attack in the latest act or, with None, roll it again."""

    strike: StrikeId
    damage: int | None


Command = (
    Attack | ResolveSegment | Move | Turn | Add | Edit | Remove
    | SwingDoor | SetWeather | Overrule | Pair | SetHouse | Revise
)  # fmt: skip
