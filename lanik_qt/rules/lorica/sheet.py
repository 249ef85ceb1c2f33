"""A machine, and what it carries."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from lanik_qt.model.state import Item, Name
from lanik_qt.rules.rounds import fields as f
from lanik_qt.rules.rounds.records import Count, Dice, Points, Rating, Record, Sides, Turn
from lanik_qt.rules.rounds.spread import written

Hexes = Annotated[int, Meta(ge=0, le=200)]
Fire = Literal["all", "guns", "missiles"]
Tactic = Literal["range", "charge", "withdraw", "warn", "melee"]
MOUNTS = tuple(f"weapon_{n}" for n in range(1, 9))


class Weapon(Struct, Item, frozen=True, omit_defaults=True, cache_hash=True):
    name: Name = "weapon"
    dice: Dice = 1
    sides: Sides = 6
    times: Annotated[int, Meta(ge=1, le=10)] = 1
    plus: Rating = 0
    range: Hexes = 10
    missile: bool = False
    speed: Rating = 2  # the lowest fires first

    @property
    def roll(self) -> str:
        return written(self.dice, self.sides, self.plus, self.times)

    @property
    def mean(self) -> float:
        return self.dice * (self.sides + 1) / 2 * self.times + self.plus


EMPTY = Weapon("none", dice=0, range=0)


class Machine(Record, frozen=True, cache_hash=True, dict=True):
    hull: Points = 50
    armor_class: Rating = 4  # the lower the better; the bracketed one is 19 less this
    move: Hexes = 8
    gunnery: Rating = 4
    missile_defense: Count = 0
    weapon_1: Weapon = EMPTY
    weapon_2: Weapon = EMPTY
    weapon_3: Weapon = EMPTY
    weapon_4: Weapon = EMPTY
    weapon_5: Weapon = EMPTY
    weapon_6: Weapon = EMPTY
    weapon_7: Weapon = EMPTY
    weapon_8: Weapon = EMPTY

    @cached_property
    def weapons(self) -> list[Weapon]:
        mounted = (
            self.weapon_1, self.weapon_2, self.weapon_3, self.weapon_4,
            self.weapon_5, self.weapon_6, self.weapon_7, self.weapon_8,
        )  # fmt: skip
        return sorted([each for each in mounted if each.range], key=lambda each: each.speed)


class LoricaSheet(Machine, frozen=True):
    tactic: Fire = "all"


class SketchSheet(Machine, frozen=True):
    tactic: Tactic = "range"


class MachineTurn(Turn, frozen=True):
    launched: bool = False  # its missiles, in this round
    absorbed: int = 0  # by its missile defense, in this round
    acted: tuple[int, ...] = ()  # in these segments of this round
    won: Tactic | None = None  # the tactic in which it has succeeded


FIELDS = (
    f.whole("hull", "Hull points", 1, 100_000),
    f.whole("armor_class", "Armor class", -100, 100),
    f.whole("move", "Move (hexes)", 0, 200),
    f.whole("gunnery", "Gunnery", -100, 100),
    f.whole("missile_defense", "Anti-missile", 0, 100_000),
    f.flag("dark_sight", "Night sight"),
    *(f.gear(key, key.replace("_", " ").capitalize(), "weapons", "Weapons") for key in MOUNTS),
)
