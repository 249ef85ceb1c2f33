"""What makes one game of rounds differ from another. Lengths are in the game’s own unit."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Generic

from lanik_qt.model.facts import Survey
from lanik_qt.model.reports import Origin, Score
from lanik_qt.model.state import Emblem, Fighter, House, Item
from lanik_qt.rules import protocol as p
from lanik_qt.rules.counsel import Chore
from lanik_qt.rules.forms import Field
from lanik_qt.rules.rounds import deeds, plans
from lanik_qt.rules.rounds.blows import Aim, Blow, Chances, Setting
from lanik_qt.rules.rounds.bout import Bout
from lanik_qt.rules.rounds.deeds import Offer
from lanik_qt.rules.rounds.initiative import roll_initiative
from lanik_qt.rules.rounds.position import Parts, Position, S, T
from lanik_qt.rules.rounds.trials import REST, Trial
from lanik_qt.rules.terms import Terms


class Rules(ABC, Generic[S, T]):
    name: str
    terms: Terms
    sheet_type: type[S]
    status_type: type[T]
    item_type: type[Item]
    fields: Sequence[Field]
    gear: Mapping[str, type]
    damage_kinds: Sequence[str]
    options: Sequence[Field] = ()
    units: Mapping[str, str] = MappingProxyType({})
    passing: Collection[str] = ("surrendered",)
    actions: Mapping[str, str] = MappingProxyType({"attack": "Attack", "shoot": "Shoot"})
    verbs: Mapping[str, str] = MappingProxyType({"attack": "attacks", "shoot": "shoots at"})
    deeds: Mapping[str, tuple[str, str]] = MappingProxyType(deeds.KEYS)
    trials: Mapping[str, Trial] = MappingProxyType({"time": REST})
    score_names: Sequence[str] = ("attack", "defense", "damage", "protection")
    upward = False  # a high roll is a good one
    initiative_die = 12
    initiative_origin: Origin = "book"
    lowest_first = False
    rerolls_ties = False
    declared_first = False  # all attacks are, before any is rolled
    rolls_ahead = True  # the next round’s initiative, at the end of this one
    naming: Collection[str] = ("target", "foe")  # the fields of a turn that hold a fighter
    in_view: Collection[str] = ("order", "initiative", "foe", "attacks", "spent")

    @abstractmethod
    def health(self, fighter: Fighter) -> tuple[int, int]:
        """What is left, which may be less than nothing, and the whole."""

    @abstractmethod
    def blow(self, at: Position[S, T], aim: Aim, setting: Setting) -> Blow: ...

    @abstractmethod
    def chances(self, at: Position[S, T], blow: Blow) -> Chances: ...

    @abstractmethod
    def strike(self, bout: Bout[S, T], blow: Blow) -> None: ...

    @abstractmethod
    def paces(self, at: Position[S, T], id: int) -> Mapping[str, float]:
        """How far he gets in a round, slowest first."""

    @abstractmethod
    def mending(self, at: Position[S, T], id: int) -> Score:
        """What a day of rest gives back."""

    @abstractmethod
    def looks(self, sheet: S) -> S:
        """A sheet with a health of 3, and only what anyone can see."""

    @abstractmethod
    def emblem(self, sheet: S) -> Emblem: ...

    def verb(self, at: Position[S, T], aim: Aim) -> str:
        return self.verbs[aim.action]

    @abstractmethod
    def means(self, at: Position[S, T], aim: Aim) -> str:
        """What he attacks with."""

    @abstractmethod
    def bands(self, fighter: Fighter) -> Mapping[str, float]:
        """His ranges by name, shortest first. There are none if he cannot shoot."""

    def weapon_length(self, sheet: S) -> float:
        return 0.0

    def is_out(self, fighter: Fighter, house: House) -> bool:
        return self.health(fighter)[0] <= 0

    def states(self, fighter: Fighter, house: House) -> Iterator[str]:
        """The gravest first. One who is out must have one, and “dead” is the end of him."""
        if self.is_out(fighter, house):
            yield "down"

    def initiative(self, at: Position[S, T], id: int) -> Parts:
        """Besides the die."""
        return ()

    def rolling_together(self, at: Position[S, T]) -> list[list[int]]:
        """The first of each rolls initiative for it."""
        return [[id] for id in at.fighters if at.up(id)]

    def has_turn(self, at: Position[S, T], id: int) -> bool:
        return True

    def out_of_turn(self, at: Position[S, T], aim: Aim) -> str | None:
        turn = at.turn(aim.actor)
        used = f"{at.name(aim.actor)} has had his {self.terms.segment}."
        return used if turn.attacks or turn.spent else None

    def open_to(self, at: Position[S, T], actor: int, target: int) -> list[str]:
        """His actions, the most natural first."""
        if not self.bands(at.fighters[actor]):
            return ["attack"]
        return ["attack", "shoot"] if at.reaches(actor, target) else ["shoot", "attack"]

    def unbidden_blow(self, at: Position[S, T], id: int) -> Blow | None:
        return plans.natural(at, id)

    def deliberate(self, at: Position[S, T], aim: Aim) -> bool:
        """Never what a plain click means."""
        return False

    def also_struck(self, at: Position[S, T], blow: Blow) -> Sequence[int]:
        return ()

    def place_in_order(self, at: Position[S, T], id: int) -> str:
        return f" · {at.turn(id).initiative}".replace("-", "−") * bool(at.turn(id).order)

    def timeline(self, at: Position[S, T], id: int) -> tuple[p.Beat, ...]:
        return ()

    def stuck(self, at: Position[S, T], id: int) -> str | None:
        """Why he may not move."""
        return None

    def price_of(self, at: Position[S, T], id: int, pace: str, after: Survey) -> str:
        """Of a move at this pace, in a few words."""
        return "" if pace in (next(iter(self.paces(at, id))), "crawl") else f"{pace}, and no attack"

    def set_off(self, bout: Bout[S, T], id: int, pace: str, after: Survey) -> None:
        """Pays that price."""
        if self.price_of(bout, id, pace, after):
            bout.note(id, spent=True)

    def offers(self, at: Position[S, T], id: int, item: int | None) -> Iterator[Offer]:
        return deeds.common(at, id)

    def rest(self, bout: Bout[S, T], id: int, points: int) -> None:
        bout.play.change(id, wounds=max(0, bout.fighters[id].wounds - points))

    def open_round(self, bout: Bout[S, T]) -> None:
        roll_initiative(bout)

    def take_turn(self, bout: Bout[S, T], blow: Blow) -> None:
        bout.attack(blow)

    def close_turn(self, bout: Bout[S, T], id: int) -> None:
        """At the end of the round, for all on the map."""
        turn = bout.turn(id)
        if (fresh := self.status_type(foe=turn.foe, holding=turn.holding)) != turn:
            bout.play.change(id, status=fresh)

    def engaged(self, at: Position[S, T], id: int) -> bool:
        """Whether the app leaves him where he is."""
        return plans.opponent(at, id) is not None

    def good_range(self, fighter: Fighter) -> float:
        return next(iter(self.bands(fighter).values()), 0)

    def unarmed(self, fighter: Fighter) -> bool:
        """So that he would pick up a weapon."""
        return False

    def chore(self, at: Position[S, T], id: int) -> Chore | None:
        return None
