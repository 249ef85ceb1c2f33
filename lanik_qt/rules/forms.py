"""What a ruleset lets a GM set. The window builds its editors from these."""

from typing import Literal

from msgspec import Struct

from lanik_qt.model.state import Value


class Field(Struct, frozen=True):
    """Something a GM can set. For a sheet, `key` is a dotted path from the fighter."""

    key: str
    label: str
    kind: Literal["text", "whole", "number", "share", "flag", "choice"]
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()
    section: str = ""
    catalogue: str = ""  # the choices are the rows of this one
    blank: str = ""  # what to call it when a number is left out, if it may be
    clears: str = ""  # the key of a count that goes back to 0 when this is set
    unit: float = 1  # what 1 stands for, where it is not shown as it is kept
    secret: bool = False  # from his player

    def allows(self, value: Value) -> bool:
        if self.kind in ("whole", "number", "share"):
            numbers = (int,) if self.kind == "whole" else (int, float)
            return isinstance(value, numbers) and self.low <= value <= self.high
        if self.kind == "choice":
            return value in self.choices
        return isinstance(value, bool if self.kind == "flag" else str)


class HouseNumber(Struct, frozen=True):
    field: Field
    value: float

    def allows(self, value: float) -> bool:
        return self.field.low <= value <= self.field.high


class FeatForm(Struct, frozen=True):
    """What the window asks for a feat."""

    label: str
    about: str
    terms: tuple[tuple[Field, Value], ...]  # each with what it starts as
    # Straight at a place, at a place or an enemy, or by the way that he would walk.
    aim: Literal["line", "target", "way"] | None = None
    verb: str = ""  # on its button, if it is not aimed
    for_units: bool = False  # it is offered only in a large battle
