"""What a Lanik fighter is, what he carries, and what ails him."""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from lanik_qt.model.board import Place
from lanik_qt.model.state import Emblem, Fighter, Name, Segments, Sheet, Wounds
from lanik_qt.rules.lanik.gear import (
    NO_ARMOR,
    ON_FOOT,
    UNARMED,
    Armor,
    Health,
    Mount,
    Shield,
    Speed,
    Weapon,
    Weight,
    Wings,
)
from lanik_qt.rules.lanik.lore import Disease
from lanik_qt.rules.play import Play

Style = Literal["close", "duel", "melee", "phalanx", "charge", "missile", "artillery"]
# The kinds of damage that he can keep going for, and those that are tried once.
Tactic = Literal["wound", "impact", "grapple", "disarm", "mount"]
DamageKind = Literal["wound", "impact", "grapple", "disarm", "switch", "mount", "assassinate"]

Level = Annotated[int, Meta(ge=0, le=20)]
Days = Annotated[float, Meta(ge=0, le=1e7)]
Ability = Annotated[int, Meta(ge=1, le=100)]


class Skills(Struct, frozen=True, omit_defaults=True):
    close: Level = 0
    duel: Level = 0
    melee: Level = 0
    phalanx: Level = 0
    charge: Level = 0
    missile: Level = 0
    artillery: Level = 0
    armored: Level = 0
    jumping: Level | None = None  # None goes by his strength
    climbing: Level = 0
    ropes: Level = 0
    stealth: Level = 0
    healing: Level = 0


# The skills that the map asks for, by their names in the skill tree.
ON_THE_SHEET = {
    "close combat": "close", "duel": "duel", "melee": "melee", "phalanx": "phalanx",
    "charge": "charge", "missile weapons": "missile", "artillery": "artillery",
    "armored fighting": "armored", "jumping": "jumping", "free climbing": "climbing",
    "rope climbing": "ropes", "stealth": "stealth", "healing": "healing",
}  # fmt: skip


class Ills(Struct, frozen=True, omit_defaults=True):
    """Damage from the world, by its cause."""

    poison: Wounds = 0
    choking: Wounds = 0
    frostbite: Wounds = 0
    thirst: Wounds = 0
    hunger: Wounds = 0
    sickness: Wounds = 0
    winded: Wounds = 0  # fatigue from running,
    footsore: Wounds = 0  # from a forced march
    weary: Wounds = 0  # and from labour
    venom: Wounds = 0  # poison that has yet to tell
    disease: Disease | None = None
    mending: bool = False  # it is past its height


ILLS = Ills.__struct_fields__[: Ills.__struct_fields__.index("venom")]
_ILLS = attrgetter(*ILLS)


class LanikSheet(Struct, Sheet, frozen=True, omit_defaults=True, cache_hash=True, dict=True):
    strength: Ability = 11
    health: Health = 11
    charisma: Ability = 11
    style: Style = "duel"
    damage: Tactic = "wound"
    skills: Skills = Skills()
    weapon: Weapon = UNARMED
    sidearm: Weapon = UNARMED
    second: Weapon = UNARMED  # in his other hand
    bare: Weapon = UNARMED  # what he has when he is disarmed
    armor: Armor = NO_ARMOR
    shield: Shield = Shield("none")
    mount: Mount = ON_FOOT
    top_speed: Speed | None = None
    swim_speed: Speed = 0.25
    wings: Wings = "none"
    fly_speed: Speed = 15.0
    dark_sight: bool = False
    deaf: bool = False
    blind: bool = False
    bloodless: bool = False
    absorbs: bool = False  # he keeps his grip and takes the damage
    emblem: Emblem | None = None
    gills: bool = False  # or any other way to do without air
    pack: Weight = 0.0  # all that he carries besides his arms
    weight: Weight | None = None  # of his body; None goes by his size

    # The rest changes in play.
    loaded: bool = True
    concussion: Wounds = 0
    fatigue: Wounds = 0
    mount_wounds: Wounds = 0
    knocked_out: Segments = 0
    stunned: Segments = 0
    asleep: bool = False
    surprised: bool = False
    under_water: bool = False
    daunted: bool = False  # he lost a psychic duel
    surrendered: bool = False
    fights_on: bool = False  # though crippled
    tended: bool = False
    batters: Place | None = None  # the place on a wall that he keeps attacking
    busy: Segments = 0  # with a climb or a swim
    ills: Ills = Ills()
    days: Days = 0.0  # that a character has lived through in play
    knacks: tuple[tuple[Name, Level], ...] = ()  # a character's other abilities and skills

    @cached_property
    def knack(self) -> dict[str, int]:
        """Each level, by its name in lower case."""
        return {name.casefold(): level for name, level in self.knacks}

    @cached_property
    def strain(self) -> int:
        """All his damage but wounds."""
        return self.concussion + self.fatigue + sum(_ILLS(self.ills))

    @cached_property
    def mounted(self) -> bool:
        return self.mount.top_speed > 0

    @cached_property
    def shoots(self) -> bool:
        return self.weapon.range > 0

    @cached_property
    def machine(self) -> bool:
        return self.weapon.crew > 0

    @cached_property
    def hand_slot(self) -> str:
        return "sidearm" if self.weapon.range and not self.weapon.thrown else "weapon"

    @cached_property
    def hand_weapon(self) -> Weapon:
        return self.sidearm if self.hand_slot == "sidearm" else self.weapon

    @cached_property
    def load(self) -> float:
        gear = self.weapon, self.sidearm, self.second, self.armor, self.shield
        return self.pack + sum(thing.weight for thing in gear)


_FIELDS = LanikSheet.__struct_fields__
PASSING = (*_FIELDS[_FIELDS.index("loaded") :], "notches", "improvised")


sheet_of: Callable[[Fighter], LanikSheet] = attrgetter("sheet")


def write(play: Play, id: int, **fields: Any) -> None:
    """Changes a fighter's sheet."""
    play.change(id, sheet=replace(sheet_of(play.fighters[id]), **fields))
