"""A Talislantan, his gear, and where he is in the round."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lanik_qt.model.state import Name
from lanik_qt.rules.forms import Field
from lanik_qt.rules.rounds import fields as f
from lanik_qt.rules.rounds.arms import Arm, Armed
from lanik_qt.rules.rounds.bout import Bout
from lanik_qt.rules.rounds.position import Position
from lanik_qt.rules.rounds.records import Count, Points, Rating, Turn

Tactic = Literal["wound", "subdue", "grapple", "seam", "disarm", "stun"]
Defense = Literal["free parry", "dodge", "parry", "passively"]
Wound = Literal["none", "impaired", "incapacitated", "maimed"]
Plus = Annotated[int, Meta(ge=0, le=20)]
Strikes = Annotated[int, Meta(ge=1, le=5)]
Word = Annotated[str, Meta(max_length=40)]


class Weapon(Arm, frozen=True):
    dr: Rating = 4
    blunt: bool = False
    thrown: bool = False  # its range goes by his Strength
    rate_of_fire: Strikes = 1
    enchantment: Plus = 0
    power: Word = ""  # such as fire. With one, an enchantment does not count

    @property
    def missile(self) -> bool:
        return self.range > 0 or self.thrown


class Armor(Struct, frozen=True, omit_defaults=True):
    name: Name = "armor"
    pr: Rating = 0
    enchantment: Plus = 0
    impervious: Word = ""  # to such a power. With one, an enchantment does not count


class Shield(Struct, frozen=True, omit_defaults=True):
    name: Name = "shield"
    kind: Literal["none", "shield", "parrying"] = "shield"  # the last is a buckler or the like
    parry: Rating = 3


UNARMED = Weapon("unarmed", length=0, emblem="fist", dr=2, blunt=True)


class TalislantaSheet(Armed, frozen=True):
    tactic: Tactic = "wound"
    weapon: Weapon = UNARMED
    sidearm: Weapon = UNARMED
    hit_points: Points = 20
    strength: Rating = 0
    dexterity: Rating = 0
    constitution: Rating = 0
    speed: Rating = 0
    combat: Rating = 0
    # Skill Ratings. One that he lacks is his Combat Rating.
    skill: Rating | None = None
    sidearm_skill: Rating | None = None
    brawling: Rating | None = None
    evade: Rating | None = None
    armor: Armor = Armor("none")
    shield: Shield = Shield("none", "none", 0)
    defends: Defense = "free parry"
    strikes: Strikes = 1  # in a turn, as rapid fire
    minor: bool = False  # a critical hit puts him out
    subdued: Count = 0  # Hit Points lost so
    unconscious: Count = 0  # rounds
    dazed: Count = 0  # rounds until those come back
    critical: Wound = "none"

    def rating(self, skill: int | None) -> int:
        return self.combat if skill is None else skill

    def rating_with(self, weapon: Weapon) -> int:
        if weapon.emblem == "fist":
            return self.rating(self.brawling)
        return self.rating(self.skill if weapon is self.weapon else self.sidearm_skill)


class TalislantaTurn(Turn, frozen=True):
    actions: int = 0  # in this round, defenses included
    parried: bool = False  # for free
    charging: bool = False
    fleeing: bool = False
    left: tuple[int, ...] = ()  # those whom he has retreated from in this round
    dodged: int | None = None  # the last attacker whom he dodged in this round
    dodge: int = 0  # the total of that roll
    clear: Literal["", "dodged", "may flee"] = ""
    quarry: int | None = None  # who has fled from him
    held_by: int | None = None
    holds: int | None = None
    grip: Literal["fresh", "firm", "loose"] = "fresh"  # on him, since he last tried to escape


At = Position[TalislantaSheet, TalislantaTurn]
Playing = Bout[TalislantaSheet, TalislantaTurn]
_SKILLS, _ARMS, _GUARD, _STATE = "Skill Ratings", "Weapons", "Protection", "Condition"
_ATTRIBUTES = {
    "strength": "STR",
    "dexterity": "DEX",
    "constitution": "CON",
    "speed": "SPD",
    "combat": "CR",
}
_RATED = {"skill": "Weapon", "sidearm_skill": "Sidearm", "brawling": "Brawling", "evade": "Evade"}
FIELDS = (
    f.whole("hit_points", "Hit Points", 1, 100_000),
    *(f.whole(key, label, -100, 100) for key, label in _ATTRIBUTES.items()),
    f.flag("minor", "Minor"),
    f.flag("dark_sight", "Night vision"),
    f.choice("defends", "Defends by", Defense),
    *(f.whole(key, label, -100, 100, _SKILLS, "his CR") for key, label in _RATED.items()),
    f.gear("weapon", "Weapon", "weapons", _ARMS),
    f.gear("sidearm", "Sidearm", "weapons", _ARMS),
    f.whole("weapon.dr", "DR", -100, 100, _ARMS),
    f.whole("weapon.enchantment", "Enchantment", 0, 20, _ARMS),
    Field("sheet.weapon.power", "Or a power", "text", high=40, section=_ARMS, blank="such as fire"),
    f.whole("strikes", "Strikes a turn", 1, 5, _ARMS),
    f.whole("weapon.ammunition", "Ammunition", 0, 100_000, _ARMS, "no end"),
    f.gear("armor", "Armor", "armors", _GUARD),
    f.gear("shield", "Shield", "shields", _GUARD),
    f.whole("armor.pr", "PR", -100, 100, _GUARD),
    f.whole("armor.enchantment", "Enchantment", 0, 20, _GUARD),
    Field("sheet.armor.impervious", "Or proof to", "text", high=40, section=_GUARD),
    f.whole("subdued", "Subdued", 0, 100_000, _STATE),
    f.whole("unconscious", "Out cold for", 0, 100_000, _STATE),
    f.choice("critical", "Critical wound", Wound, _STATE),
)
