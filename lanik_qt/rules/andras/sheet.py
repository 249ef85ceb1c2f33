"""A fighter of Andras, and his gear."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lanik_qt.model.state import Name
from lanik_qt.rules.rounds import fields as f
from lanik_qt.rules.rounds.arms import Arm, Armed
from lanik_qt.rules.rounds.records import Count, Dice, Length, Points, Rating, Sides, Turn

ShieldKind = Literal["none", "buckler", "small", "medium", "tower"]
Splinters = Literal["to stay up", "always", "when told"]
Plus = Annotated[int, Meta(ge=0, le=10)]


class Weapon(Arm, frozen=True):
    dice: Dice = 1
    sides: Sides = 6
    plus: Plus = 0
    magic: bool = False  # as is any with a plus


class Armor(Struct, frozen=True, omit_defaults=True):
    name: Name = "armor"
    armor_class: Rating = 10
    with_shield: Rating = 7


class Shield(Struct, frozen=True, omit_defaults=True):
    name: Name = "shield"
    kind: ShieldKind = "medium"
    plus: Plus = 0


UNARMED = Weapon("unarmed", length=0, emblem="fist", sides=2)


class AndrasSheet(Armed, frozen=True):
    tactic: Literal["wound"] = "wound"
    weapon: Weapon = UNARMED
    sidearm: Weapon = UNARMED
    hit_points: Points = 8
    attack: Rating = 0
    damage: Rating = 0
    save: Rating = 6  # a d20 at or under it succeeds
    move: Length = 40.0
    armor: Armor = Armor("none")
    shield: Shield = Shield("none", "none")
    splinters: Splinters = "to stay up"
    splintered: Count = 0  # benefits that his shield has given


class AndrasTurn(Turn, frozen=True):
    absorbable: int = 0  # the damage of the blow that he has just taken


_ARMS, _GUARD = "Weapons (house numbers)", "Armor and shield"
FIELDS = (
    f.whole("hit_points", "Hit points", 1, 100_000),
    f.whole("attack", "Attack", -100, 100),
    f.whole("damage", "Damage", -100, 100),
    f.whole("save", "Save", -100, 100),
    f.number("move", "Move (ft)"),
    f.flag("dark_sight", "Dark sight"),
    f.gear("weapon", "Weapon", "weapons", _ARMS),
    f.gear("sidearm", "Sidearm", "weapons", _ARMS),
    f.whole("weapon.plus", "Its plus", 0, 10, _ARMS),
    f.whole("weapon.ammunition", "Ammunition", 0, 100_000, _ARMS, "no end"),
    f.gear("armor", "Armor", "armors", _GUARD),
    f.gear("shield", "Shield", "shields", _GUARD),
    f.whole("shield.plus", "Its plus", 0, 10, _GUARD),
    f.whole("splintered", "Benefits used", 0, 100, _GUARD),
    f.choice("splinters", "Splinters it", Splinters, _GUARD),
)
