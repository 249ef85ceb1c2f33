"""What the engine and the window know of a ruleset."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol

from msgspec import Struct

from lanik_qt.model.commands import Attack
from lanik_qt.model.facts import Body, Cover, Survey
from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import Path
from lanik_qt.model.reports import Score
from lanik_qt.model.state import Fighter, Game, House, Sheet, Status, Value
from lanik_qt.rules.play import Play


class Field(Struct, frozen=True):
    """Something a GM can set. For a sheet, `key` is a dotted path from the fighter."""

    key: str
    label: str
    kind: Literal["text", "whole", "number", "share", "flag", "choice"]
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()
    section: str = ""


class HouseNumber(Struct, frozen=True):
    field: Field
    value: float

    def allows(self, value: float) -> bool:
        return self.field.low <= value <= self.field.high


class Measurement(Struct, frozen=True):
    """A fact that the GM can override."""

    field: Field
    value: Value
    overridden: bool
    of_target: bool  # it describes the target alone, whoever attacks him


class Assessment(Struct, frozen=True):
    """An attack, explained before any die is rolled."""

    attack: Attack
    title: str
    style: str
    reason: str | None  # why the rules forbid it
    advice: str | None  # why it is not his turn
    facts: dict[str, Value]
    scores: dict[str, Score]  # in opposed pairs
    needed: int
    test: str  # the roll in words
    chance: float
    damage_roll: str
    damage: dict[int, float]  # the whole distribution, misses included
    notes: tuple[str, ...]
    measurements: tuple[Measurement, ...]
    marks: tuple[Mark, ...]
    cover: Cover | None = None

    @property
    def allowed(self) -> bool:
        return self.reason is None and self.advice is None


class Intent(Struct, frozen=True):
    """A line of the turn order. With an action, it is what resolving the segment will do."""

    actor: int
    text: str
    target: int | None = None
    action: str | None = None


class Condition(Struct, frozen=True):
    """What a token shows."""

    health: int
    full_health: int
    emblem: str


class Movement(Struct, frozen=True):
    """A move under way, set against what the rules allow."""

    text: str
    tone: Tone
    facing: float


class Judge(Protocol):
    """A ruleset's reading of one position."""

    def actions(self, actor: int, target: int) -> Sequence[str]:
        """Those that his gear allows, the most natural first."""

    def assess(self, attack: Attack, damage: str | None = None) -> Assessment: ...

    def agenda(self) -> Sequence[Intent]: ...

    def opponent(self, id: int) -> int | None:
        """The one he is fighting hand to hand."""

    def overview(self, before: "Judge | None" = None) -> Sequence[Mark]:
        """Who fights whom, and the formations. `before` judged the game before a previewed move."""

    def situation(self, id: int) -> Sequence[Mark]:
        """His reach and shelter."""

    def ranges(self, id: int) -> Sequence[Mark]: ...

    def pushes(self, id: int, distance: float) -> Sequence[int]:
        """Those who give way when he moves this far."""

    def movement(self, id: int, path: Path, after: Survey) -> Movement: ...


class Ruleset(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def sheet_type(self) -> type[Sheet]: ...

    @property
    def status_type(self) -> type[Status]:
        """Called with no arguments, it gives the status of a newcomer."""

    @property
    def actions(self) -> Mapping[str, str]:
        """Each action's name, and its label."""

    @property
    def damage_kinds(self) -> Sequence[str]: ...

    @property
    def fields(self) -> Sequence[Field]: ...

    @property
    def catalogues(self) -> Mapping[type, Mapping[str, Any]]:
        """For each type of gear in a sheet, the ready-made ones by name."""

    @property
    def house(self) -> Mapping[str, HouseNumber]: ...

    def body(self, fighter: Fighter, house: House) -> Body: ...

    def condition(self, fighter: Fighter) -> Condition: ...

    def judge(self, game: Game, survey: Survey, house: House) -> Judge: ...

    def attack(self, play: Play, attack: Attack) -> None: ...

    def move(self, play: Play, paths: Mapping[int, Path]) -> None: ...

    def resolve_segment(self, play: Play) -> None: ...
