"""A character, as his file holds him. All else about him is derived."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from lanik_qt.model.state import Name, Portrait, Segments, Tie, Wounds
from lanik_qt.rules.lanik.gear import (
    NO_ARMOR,
    ON_FOOT,
    UNARMED,
    Armor,
    Mount,
    Price,
    Quality,
    Shield,
    Weapon,
    Weight,
)
from lanik_qt.rules.lanik.gear import QUALITIES as QUALITIES
from lanik_qt.rules.lanik.lore import ABILITIES as ABILITIES
from lanik_qt.rules.lanik.lore import TALENTS as TALENTS
from lanik_qt.rules.lanik.lore import Shift
from lanik_qt.rules.lanik.sheet import Days, Ills, Level
from lanik_qt.rules.lanik.sheet import Style as Style
from lanik_qt.rules.lanik.standing import Clocks

YEAR = 365  # days
MOST_POINTS = 1_000_000
LONGEST_STORY = 50_000
MOST_IN_A_LIST = 500

Gender = Literal["man", "woman", "other"]
Voice = Literal["bass", "baritone", "tenor", "contralto", "mezzo-soprano", "soprano"]
Method = Literal["rolled", "adjustable", "rotating", "fixed total"]
METHODS: tuple[Method, ...] = get_args(Method)

Rating = Annotated[int, Meta(ge=-4, le=4)]
Points = Annotated[float, Meta(ge=0, le=MOST_POINTS)]
Words = Annotated[str, Meta(max_length=200)]
Story = Annotated[str, Meta(max_length=LONGEST_STORY)]
_Basic = Annotated[int, Meta(ge=1, le=20)]
_LISTED = Meta(max_length=MOST_IN_A_LIST)


class Abilities(Struct, frozen=True):
    comeliness: _Basic
    strength: _Basic
    health: _Basic
    dexterity: _Basic
    perception: _Basic
    charisma: _Basic
    intelligence: _Basic
    willpower: _Basic


class Youth(Struct, frozen=True, omit_defaults=True):
    """How far each ability was developed, or left to wither."""

    comeliness: Shift = 0
    strength: Shift = 0
    health: Shift = 0
    dexterity: Shift = 0
    perception: Shift = 0
    charisma: Shift = 0
    intelligence: Shift = 0
    willpower: Shift = 0


class Talents(Struct, frozen=True, omit_defaults=True):
    body: Level = 0
    wilderness: Level = 0
    martial: Level = 0
    craft: Level = 0
    art: Level = 0
    science: Level = 0
    social: Level = 0
    magic: Level = 0


class Study(Struct, frozen=True, omit_defaults=True):
    """The skill points that have gone into one skill."""

    skill: Name
    youth: Points = 0  # before play began
    training: Points = 0
    experience: Points = 0
    granted: Points = 0  # by a neighbour in its container
    forgotten: Points = 0
    practised: Points = 0  # in this month
    taught: Annotated[int, Meta(ge=0, le=6)] = 0  # the expertise that a teacher has given him
    best: Level = 0  # the highest level that he had when he began to forget


class Pool(Struct, frozen=True):
    """Points that he has yet to assign to the skills under one branch."""

    branch: Name
    points: Points
    experience: bool = False


class Kit(Struct, frozen=True, omit_defaults=True):
    weapon: Weapon = UNARMED
    sidearm: Weapon = UNARMED
    second: Weapon = UNARMED
    armor: Armor = NO_ARMOR
    shield: Shield = Shield("none")
    mount: Mount = ON_FOOT


class Packed(Struct, frozen=True, omit_defaults=True):
    name: Name
    count: Annotated[int, Meta(ge=1, le=10_000)] = 1
    weight: Weight = 0.0  # of one
    price: Price = 0.0
    quality: Quality = "normal"


class SocialStanding(Struct, frozen=True, omit_defaults=True):
    scale: Name
    outer: Rating = 0
    inner: Rating | None = None  # None is the same


class Harm(Struct, frozen=True, omit_defaults=True):
    """What he takes from one encounter to the next. All but two are fields of a fighter's sheet."""

    wounds: Wounds = 0
    clocks: Clocks = Clocks()
    concussion: Wounds = 0
    fatigue: Wounds = 0
    mount_wounds: Wounds = 0
    knocked_out: Segments = 0
    stunned: Segments = 0
    tended: bool = False
    ills: Ills = Ills()
    days: Days = 0.0


class Character(Struct, frozen=True, omit_defaults=True):
    name: Name
    abilities: Abilities  # the basic scores
    id: Words = ""
    player: Words = ""
    party: Words = ""
    gender: Gender = "man"
    age: Annotated[int, Meta(ge=0, le=10_000)] = 20
    handed: Literal["right", "left"] = "right"
    height: Annotated[int, Meta(ge=10, le=2000)] = 180  # cm
    weight: Annotated[int, Meta(ge=1, le=10_000)] = 73  # kg
    voice: Voice = "baritone"
    method: Method = "rolled"
    rolled: Abilities | None = None  # None is as they stand
    youth: Youth = Youth()
    talents: Talents = Talents()
    skills: Annotated[tuple[Study, ...], _LISTED] = ()
    pools: Annotated[tuple[Pool, ...], _LISTED] = ()
    style: Style = "duel"
    kit: Kit = Kit()
    pack: Annotated[tuple[Packed, ...], _LISTED] = ()
    silver: Price = 0.0
    standings: Annotated[tuple[SocialStanding, ...], _LISTED] = ()
    appearance: Story = ""
    personality: Story = ""
    background: Story = ""
    harm: Harm = Harm()
    accepted: Annotated[tuple[Story, ...], _LISTED] = ()  # the faults that the GM has let pass
    tie: Tie | None = None  # to the game that he last set out for
    returned: tuple[int, int] | None = None  # the landmark of that game at which he last came back
    portrait: Portrait = b""

    @property
    def untied(self) -> "Character":
        """From any game."""
        return replace(self, tie=None, returned=None)

    @property
    def first_age(self) -> int:
        """At which he came into play."""
        return max(0, self.age - int(self.harm.days // YEAR))

    def study(self, skill: str) -> Study:
        return next((study for study in self.skills if study.skill == skill), Study(skill))
