"""A character of Lords of Creation, his gear, and what follows from his five abilities."""

import math
from typing import Annotated, Literal

from msgspec import Meta, Struct

from lanik_qt.model.reports import Origin
from lanik_qt.model.state import House, Name
from lanik_qt.rules.rounds import fields as f
from lanik_qt.rules.rounds.arms import Arm, Armed
from lanik_qt.rules.rounds.records import Count, Dice, Length, Points, Rating, Sides

Tactic = Literal["single", "divided"]
Force = Literal["muscle", "firearm", "energy", "piercing", "magic"]
Make = Literal["regular", "ballistic", "energy", "magic"]
Level = Annotated[int, Meta(ge=0, le=6)]
Trade = Annotated[int, Meta(ge=0, le=5)]
Ability = Annotated[int, Meta(ge=1, le=10_000)]
MOST_ATTACKS, _LAST_ROW = 13, 900
STOPS: dict[Make, tuple[Force, ...]] = {
    "regular": ("muscle",),
    "ballistic": ("muscle", "firearm"),
    "energy": ("muscle", "firearm", "energy"),
    "magic": ("muscle", "firearm", "energy", "piercing", "magic"),
}


class Weapon(Arm, frozen=True):
    dice: Dice = 1
    sides: Sides = 6
    force: Force = "muscle"
    levels: Level = 3  # the most that count with it
    initiative: Rating = 0
    luck_roll: bool = False  # lets the target off
    holds: Count = 0  # him, for so many turns


class Armor(Struct, frozen=True, omit_defaults=True):
    name: Name = "armor"
    rating: Rating = 0
    make: Make = "regular"
    initiative: Rating = 0  # that it costs, by the optional rule
    movement: Length = 0.0


UNARMED = Weapon("unarmed", length=0, emblem="fist", dice=0, levels=6)


class LordsSheet(Armed, frozen=True):
    tactic: Tactic = "single"
    weapon: Weapon = UNARMED
    sidearm: Weapon = UNARMED
    muscle: Ability = 10
    speed: Ability = 10
    stamina: Ability = 10
    mental: Ability = 10
    luck: Ability = 10
    life_points: Points | None = None
    skill: Level = 0
    sidearm_skill: Level = 0
    unarmed_skill: Level = 0
    attacks: Annotated[int, Meta(ge=1, le=MOST_ATTACKS)] | None = None  # where a foe’s are stated
    base_roll: Annotated[int, Meta(ge=1, le=100)] | None = None
    move: Length = 60.0
    armor: Armor = Armor("none")
    for_attack: Trade = 0  # damage that he gives up
    for_defense: Trade = 0
    held: Count = 0  # turns
    tended: bool = False

    @property
    def full_life(self) -> int:
        """Where it is not given, his one d10 is taken to have shown 5."""
        return self.life_points or self.stamina + 5

    @property
    def physical_score(self) -> int:
        return math.ceil((self.muscle + self.speed + self.stamina) / 3)

    @property
    def damage_bonus(self) -> int:
        return math.ceil(self.muscle / 10)

    @property
    def initiative_bonus(self) -> int:
        return math.ceil(self.speed / 10)

    @property
    def luck_roll(self) -> int:
        return 5 + math.ceil(self.luck / 10)

    @property
    def personal_force(self) -> int:
        return math.ceil((self.muscle + self.speed + self.stamina + self.mental + self.luck) / 10)

    def level_with(self, weapon: Weapon) -> int:
        own = self.skill if weapon is self.weapon else self.sidearm_skill
        return min(weapon.levels, self.unarmed_skill if weapon.emblem == "fist" else own)


def attacks_of(sheet: LordsSheet, house: House) -> tuple[int, int, Origin]:
    """How many he has, and their base chance."""
    physical = sheet.physical_score
    row: tuple[int, int, Origin]
    if physical <= 20:
        row = 1, physical, "book"
    elif physical <= 41:
        row = 2, 11 + (physical - 21) // 3, "book" if physical < 24 or physical > 38 else "derived"
    elif physical > _LAST_ROW:
        row = MOST_ATTACKS, 20, "book"
    else:
        count = 3 + sum(physical >= house[f"attacks_{n}"] for n in range(4, MOST_ATTACKS))
        row = count, int(house["third_attack"] + (count - 3) * house["chance_step"] + 1e-6), "house"
    return (
        sheet.attacks or row[0],
        sheet.base_roll or row[1],
        "house" if sheet.base_roll else row[2],
    )


_ARMS, _ARMOR, _STATE = "Weapons", "Armor", "Condition"
FIELDS = (
    *(
        f.whole(a, a.capitalize(), 1, 10_000)
        for a in ("muscle", "speed", "stamina", "mental", "luck")
    ),
    f.whole("life_points", "Life Points", 1, 100_000, blank="usual"),
    f.whole("attacks", "Attacks", 1, MOST_ATTACKS, blank="by score"),
    f.whole("base_roll", "Base roll", 1, 100, blank="by score"),
    f.number("move", "Move (ft)"),
    f.flag("dark_sight", "Dark sight"),
    f.gear("weapon", "Weapon", "weapons", _ARMS),
    f.gear("sidearm", "Sidearm", "weapons", _ARMS),
    f.whole("skill", "Weapon skill", 0, 6, _ARMS),
    f.whole("sidearm_skill", "Sidearm skill", 0, 6, _ARMS),
    f.whole("unarmed_skill", "Unarmed skill", 0, 6, _ARMS),
    f.whole("weapon.ammunition", "Ammunition", 0, 100_000, _ARMS, "no end"),
    f.whole("for_attack", "Trades to hit", 0, 5, _ARMS),
    f.whole("for_defense", "For defense", 0, 5, _ARMS),
    f.gear("armor", "Armor", "armors", _ARMOR),
    f.choice("armor.make", "Make", Make, _ARMOR),
    f.whole("armor.rating", "Rating", -100, 100, _ARMOR),
    f.whole("held", "Held for", 0, 100_000, _STATE),
    f.flag("tended", "Tended", _STATE),
)
