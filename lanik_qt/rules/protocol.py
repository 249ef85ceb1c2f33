"""What the engine and the window know of a ruleset."""

from collections.abc import Collection, Container, Mapping, Sequence, Set
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from lanik_qt.model.commands import Attack, Batter, Feat, Perform
from lanik_qt.model.facts import Body, Footing, Survey
from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import Path
from lanik_qt.model.reports import Score
from lanik_qt.model.state import Fighter, Game, House, Item, Modifier, Sheet, Status
from lanik_qt.rules.cards import Assessment, Odds, Outlook
from lanik_qt.rules.counsel import Counsel
from lanik_qt.rules.forms import FeatForm, Field, HouseNumber
from lanik_qt.rules.play import Play
from lanik_qt.rules.terms import Terms


class Beat(NamedTuple):
    acts: bool
    now: bool


class Intent(Struct, frozen=True, gc=False):
    """A line of the turn order. With an action, it is what resolving the segment will do."""

    actor: int
    text: str
    target: int | None = None
    action: str | None = None
    declared: bool = False  # so there is no need to select him
    timeline: tuple[Beat, ...] = ()  # the segments of this round
    shared: bool = False  # it names his target too, as one who acts: "and Orc roll initiative"


class Bearing(NamedTuple):
    """Of a unit."""

    nerve: float  # its morale, as a share of the boldest
    steady: bool  # it is in no danger of breaking
    cohesion: int  # from 0, closed, to 3, dispersed


class Condition(Struct, frozen=True):
    """What a token shows."""

    health: int
    full_health: int
    emblem: str
    states: tuple[str, ...] = ()  # in a word or two each, the gravest first
    gone: bool = False  # nothing more will happen to him
    bearing: Bearing | None = None  # with it, health is a count of the measure
    measure: str = "Health"  # the game’s own word

    @property
    def summary(self) -> str:
        left = f"{self.health:,} of {self.full_health:,}"
        return " · ".join(
            (f"{left} {self.measure}" if self.bearing else f"{self.measure} {left}", *self.states)
        )


class Deed(Struct, frozen=True):
    """Something other than an attack, as it is open to one fighter now."""

    name: str
    label: str
    reason: str | None = None  # why he cannot
    leave: bool = False  # it is not for a player to decide alone


Company = tuple[tuple[int, Path], ...]  # the ways of those who are dragged with him


class Movement(Struct, frozen=True):
    """A move under way, set against what the rules allow."""

    text: str
    tone: Tone
    facing: float
    fault: Literal["too far", "forbidden"] | None = None
    target: int | None = None  # whom it is an order to attack


class Judge(Protocol):
    """A ruleset's reading of one position."""

    def actions(self, actor: int, target: int) -> Sequence[str]:
        """Those that his gear allows, the most natural first."""

    def assess(self, attack: Attack | Batter) -> Assessment: ...

    def foresee(self, feat: Feat) -> Outlook: ...

    def duel(self, a: int, b: int, most_states: int) -> Odds | str:
        """Exact odds for the only two fighters, who are in reach; or else why there are none."""

    def besieges(self, id: int) -> bool:
        """Whether walls are what he is for, so that a click on one attacks it."""

    def deeds(self, id: int) -> Sequence[Deed]: ...

    def standing(self, id: int) -> Sequence[Score]:
        """Scores that belong to no attack, such as a unit's morale."""

    def agenda(self, of: Set[int] | None = None) -> Sequence[Intent]:
        """If it is to be `of` some and their opponents, it may leave the rest out."""

    def opponent(self, id: int) -> int | None:
        """The one he is fighting hand to hand."""

    def overview(self) -> Sequence[Mark]:
        """Who fights whom, and the formations."""

    def situation(self, id: int) -> Sequence[Mark]:
        """His reach and shelter."""

    def ranges(self, id: int) -> Sequence[Mark]: ...

    def lobs(self, id: int) -> bool:
        """Whether his shots pass over cover."""

    def speed_share(self, id: int, footing: Footing) -> float: ...

    def paces(self, id: int) -> Mapping[str, float]:
        """How far he can still get in this segment at each, on firm ground."""

    def can_act(self, id: int) -> bool:
        """Whether his player has a choice in this segment. It must tell of no one unseen."""

    def charges(self, id: int) -> Sequence[Mark]: ...

    def pushes(self, id: int, path: Path) -> Sequence[int]:
        """Those who give way and follow when he makes this move."""

    def landing(self, id: int, path: Path) -> Path:
        """His way to where that move would leave him, in a game of hexes."""

    def movement(self, id: int, path: Path, after: Survey, company: Company = ()) -> Movement: ...


Manner = Literal["move", "charge", "flight", "shot"]


class Warfare(Protocol):
    """A ruleset's large battles. Its judge, moves and attacks serve them too."""

    def average(self, men: Sequence[Fighter]) -> Fighter: ...

    def commanding(self, fighter: Fighter) -> int | None:
        """His level in commanding troops, if his sheet has one."""

    def one_of(self, unit: Fighter, house: House) -> Fighter:
        """One of its men, with no id yet."""

    def space(self, fighter: Fighter) -> tuple[float, float]:
        """What one man of it takes up, across and along."""

    def wheel(self, play: Play, facings: Mapping[int, float]) -> None: ...

    def marshal(self, play: Play) -> None:
        """Gives orders to those whom the app plays."""

    def plans(self, play: Play) -> Sequence[tuple[int, str, Path, Manner]]:
        """Of each of those: his order in words, its way, and its kind."""

    def regroup(self, play: Play) -> None:
        """Sets each hero by his unit."""

    def footholds(self, play: Play, a: int, b: int) -> Mapping[int, Modifier]:
        """For two who fight over a wall, what that means to each of their men."""

    def rejoin(self, play: Play, men: Mapping[int, Sequence[Fighter]]) -> None:
        """Takes back into each unit those who have fought for it man by man."""


class Ruleset(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def terms(self) -> Terms: ...

    @property
    def sheet_type(self) -> type[Sheet]: ...

    @property
    def status_type(self) -> type[Status]:
        """Called with no arguments, it gives the status of a newcomer."""

    @property
    def item_type(self) -> type[Item]:
        """Called with no arguments, it gives a thing of which nothing is known."""

    @property
    def actions(self) -> Mapping[str, str]:
        """Each action's name, and its label."""

    @property
    def damage_kinds(self) -> Sequence[str]: ...

    @property
    def deeds(self) -> Mapping[str, tuple[str, str]]:
        """Those with a key of their own: each one's name, label and key."""

    @property
    def feats(self) -> Mapping[str, FeatForm]: ...

    @property
    def picking_up(self) -> str:
        """The deed that a click on a dropped thing means."""

    @property
    def options(self) -> Sequence[Field]: ...

    @property
    def fields(self) -> Sequence[Field]: ...

    @property
    def overridable(self) -> Sequence[Field]:
        """The measurements that a GM can set."""

    @property
    def gear(self) -> Mapping[str, type]:
        """Each catalogue's name, and the type of its rows."""

    @property
    def tables(self) -> Mapping[str, type]:
        """The same for those that no sheet names, which are read only when they are wanted."""

    @property
    def units(self) -> Mapping[str, str]:
        """Of those columns of the catalogues that have one."""

    @property
    def passing(self) -> Collection[str]:
        """The keys of sheets and gear that change in play, and so belong in no catalogue."""

    @property
    def house(self) -> Mapping[str, HouseNumber]: ...

    @property
    def warfare(self) -> Warfare:
        """Bad input, unless its terms say that it has battles."""

    def distance(self, far: float) -> str:
        """As the ruler gives it."""

    def body(self, fighter: Fighter, house: House) -> Body: ...

    def condition(self, fighter: Fighter, house: House) -> Condition: ...

    def healed(self, fighter: Fighter) -> Fighter:
        """For a copy of him."""

    def off_the_field(self, fighter: Fighter) -> Fighter:
        """As he goes to another map: with all that ails him, and out of his fight."""

    def leave(self, play: Play, ids: Collection[int]) -> None:
        """Before they are sent to another map, ends what belongs to this one."""

    def set_right(self, play: Play, before: Game) -> None:
        """Ends what cannot go on once the GM has moved, changed or removed someone."""

    def unbidden(self, fighter: Fighter) -> Fighter:
        """No longer waiting for the GM's word."""

    def outward(self, fighter: Fighter, house: House) -> Fighter:
        """With a sheet, status and wounds that hold only what anyone can see of him."""

    def among(self, fighter: Fighter, known: Container[int]) -> Fighter:
        """With no trace of any fighter but these."""

    def judge(self, game: Game, survey: Survey, house: House, before: Judge | None) -> Judge:
        """It may take over from `before`, an earlier one, whatever has not changed."""

    def counsel(self, play: Play) -> Counsel: ...

    def attack(self, play: Play, attack: Attack) -> None: ...

    def declare(self, play: Play, attack: Attack) -> None: ...

    def aim(self, play: Play, id: int, target: int | None) -> None:
        """Whom one who is played by the app shoots at when the segment is resolved."""

    def call_for(self, play: Play, id: int, damage: str) -> None: ...

    def batter(self, play: Play, batter: Batter) -> None: ...

    def perform(self, play: Play, order: Perform) -> None: ...

    def attempt(self, play: Play, feat: Feat) -> None: ...

    def move(self, play: Play, paths: Mapping[int, Path]) -> None: ...

    def resolve_segment(self, play: Play) -> None:
        """It may skip segments in which nothing can happen."""
