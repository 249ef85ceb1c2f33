"""What a GM can ask for. Commands are never stored; their outcomes are."""

from typing import Literal

from msgspec import Struct

from lanik_qt.model.board import Board, Template
from lanik_qt.model.plane import Path, Point
from lanik_qt.model.reports import StrikeId
from lanik_qt.model.state import Fighter, Fog, Light, Modifier, Override, Patch, Site, Value
from lanik_qt.model.units import Rank


class Attack(Struct, frozen=True):
    actor: int
    target: int
    action: str
    forced: bool = False  # the GM allows it, whatever the rules say
    damage: str | None = None  # None is the kind that he would choose himself


class Declare(Struct, frozen=True):
    """An attack that is rolled with all the others when the segment is resolved."""

    attack: Attack


class Batter(Struct, frozen=True):
    """An attack on the wall or door at a place."""

    actor: int
    at: Point
    forced: bool = False


class CallFor(Struct, frozen=True):
    """The kind of damage that these go for from now on."""

    ids: tuple[int, ...]
    damage: str


class Perform(Struct, frozen=True):
    """A deed other than an attack, by each of these who can do it."""

    ids: tuple[int, ...]
    deed: str
    item: int | None = None  # the dropped thing that it concerns


class Feat(Struct, frozen=True):
    """A trial of the physical world, which the ruleset names and sets the terms of."""

    ids: tuple[int, ...]
    name: str
    terms: dict[str, Value | Struct] = {}  # a row of a catalogue comes whole
    way: Path = ()  # from him to where the GM points
    target: int | None = None  # who is there
    forced: bool = False


class ResolveSegment(Struct, frozen=True):
    everyone: bool = False  # is played by the app for it


class HandOver(Struct, frozen=True):
    """Lets the app play these fighters, or takes them back."""

    ids: tuple[int, ...]
    lasting: Literal["segment", "fight"] | None


class Send(Struct, frozen=True):
    """Where one whom the app plays goes in this segment. None leaves it to the app again."""

    id: int
    to: Point | None


class FollowPlan(Struct, frozen=True):
    """Those whom the app plays move and charge now, and the segment goes on."""


class Wait(Struct, frozen=True):
    """Lets time pass, until that long is over or an attack is due."""

    segments: int


class Move(Struct, frozen=True):
    paths: dict[int, Path]
    lifted: bool = False  # set down by the GM's hand: no distance, no flight


class Turn(Struct, frozen=True):
    facings: dict[int, float]
    lifted: bool = False  # by the GM's hand, where a unit would have to wheel


class FormUnit(Struct, frozen=True):
    """Characters among them stay themselves, and join it."""

    ids: tuple[int, ...]


class Enlist(Struct, frozen=True):
    """With no rank, they give up their posts."""

    ids: tuple[int, ...]
    rank: Rank | None
    unit: int | None = None


class OpenContact(Struct, frozen=True):
    """Where these two meet, on a map of its own and man by man."""

    a: int
    b: int


class FoldBack(Struct, frozen=True):
    """Ends the contact that is in play, and tells its battle what came of it."""


class Add(Struct, frozen=True):
    """Ids, clashing names and taken places are sorted out on arrival."""

    fighters: tuple[Fighter, ...]
    seen_from: Point | None = None  # they all keep to this side of the walls


class Edit(Struct, frozen=True):
    ids: tuple[int, ...]
    field: str
    value: Value | Struct  # gear comes whole, as it stands in a catalogue


class Modify(Struct, frozen=True):
    """It takes the place of any modifier with the same name."""

    ids: tuple[int, ...]
    modifier: Modifier
    lift: bool = False


class Remove(Struct, frozen=True):
    ids: tuple[int, ...]


class SwingDoor(Struct, frozen=True):
    id: int
    by: int | None = None


class Redraw(Struct, frozen=True):
    """The map as the editor has changed it."""

    board: Board
    label: str
    opened: frozenset[int] = frozenset()  # new doors that stand open
    scale: float = 1.0  # by which all that is on it moves along


class Found(Struct, frozen=True):
    site: Site


class Visit(Struct, frozen=True):
    """Turns to another map, and takes these fighters there."""

    site: int
    ids: tuple[int, ...] = ()
    origin: int | None = None  # their map, unless it is the one in play
    at: Point | None = None  # or else its middle


class Raze(Struct, frozen=True):
    """Removes the map in play, with all that is on it."""


class SetFog(Struct, frozen=True):
    fog: Fog


class Reveal(Struct, frozen=True):
    """With no patches, all that was explored or revealed is covered again."""

    patches: tuple[Patch, ...] = ()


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
    numbers: dict[str, float]


class SetOption(Struct, frozen=True):
    name: str
    on: bool


class SetStance(Struct, frozen=True):
    """With no ally, a side that is not neutral fights everyone."""

    side: str
    ally: str | None = None
    neutral: bool = False


class Lay(Struct, frozen=True):
    template: Template


class TakeUp(Struct, frozen=True):
    templates: tuple[Template, ...]


class Roll(Struct, frozen=True):
    dice: str


class Revise(Struct, frozen=True):
    """Set the damage of an attack in the latest act or, with None, roll it again."""

    strike: StrikeId
    damage: int | None


Command = (
    Attack | Declare | Batter | CallFor | Perform | Feat | ResolveSegment | Wait
    | HandOver | Send | FollowPlan | FormUnit | Enlist | OpenContact | FoldBack
    | Move | Turn | Add | Edit | Modify | Remove
    | SwingDoor | SetWeather | Overrule | Pair | SetHouse | SetOption | SetStance
    | Lay | TakeUp | Roll | Redraw | Found | Visit | Raze | Revise | SetFog | Reveal
)  # fmt: skip
