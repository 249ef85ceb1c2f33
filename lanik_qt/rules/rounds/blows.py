"""An attack before its dice: what the map makes of it, its scores, and its chances."""

from typing import NamedTuple

from msgspec import Struct

from lanik_qt.model.facts import Cover
from lanik_qt.model.reports import Part, Score
from lanik_qt.model.state import Value
from lanik_qt.rules.rounds.spread import Spread


class Aim(NamedTuple):
    actor: int
    target: int
    action: str
    kind: str


class Setting(Struct, frozen=True):
    """With no arguments, it is that of a fair fight."""

    distance: float = 0.0  # in the game’s unit
    reason: str | None = None
    unaware: bool = False
    attack: tuple[Part, ...] = ()
    defense: tuple[Part, ...] = ()
    cover: Cover | None = None
    facts: dict[str, Value] = {}


class Blow(Struct, frozen=True):
    aim: Aim
    setting: Setting
    attack: Score
    defense: Score
    damage_attack: Score
    damage_defense: Score
    reason: str | None = None
    risky: bool = False  # to a friend, so that no one makes it unbidden

    @property
    def scores(self) -> tuple[Score, ...]:
        return self.attack, self.defense, self.damage_attack, self.damage_defense

    @property
    def edge(self) -> int:
        return self.attack.total - self.defense.total

    @property
    def extra(self) -> int:
        return self.damage_attack.total - self.damage_defense.total


class Chances(Struct, frozen=True):
    needed: int
    test: str
    chance: float
    damage_roll: str
    damage: Spread  # of one attack, misses included
    effect: str = ""  # of this kind, if it is more than damage
    notes: tuple[str, ...] = ()
    attacks: int = 1

    @property
    def mean(self) -> float:
        return self.attacks * sum([amount * chance for amount, chance in self.damage.items()])
