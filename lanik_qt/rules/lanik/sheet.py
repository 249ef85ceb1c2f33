"""What a Lanik fighter is, what he carries, and where he stands in the turn order."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lanik_qt.model.state import Fighter, Name, Sheet, Size, Status

Style = Literal["close", "duel", "melee", "phalanx", "charge", "missile", "artillery"]
Motion = Literal["thrust", "swing", "mixed"]

Level = Annotated[int, Meta(ge=0, le=20)]
Factor = Annotated[int, Meta(ge=-20, le=100)]
Weight = Annotated[float, Meta(ge=0, le=10_000)]
Speed = Annotated[float, Meta(ge=0, le=200)]


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: Name = "weapon"
    combat_factor: Factor = 0
    wound: Factor = 0
    impact: Factor = 0
    grapple: Factor = 0
    disarm: Factor = 0
    length: Annotated[float, Meta(ge=0, le=30)] = 1.0
    motion: Motion = "mixed"
    range: Annotated[float, Meta(ge=0, le=5000)] = 0.0
    rate_of_fire: Annotated[int, Meta(ge=1, le=100)] = 2
    thrown: bool = False
    weight: Weight = 0.0
    emblem: Literal["sword", "dagger", "axe", "club", "spear", "bow", "claw", "fist"] | None = None


class Armor(Struct, frozen=True, omit_defaults=True):
    name: Name = "armor"
    absorption: Factor = 0
    weight: Weight = 0.0


class Shield(Struct, frozen=True, omit_defaults=True):
    name: Name = "shield"
    bonus: Annotated[int, Meta(ge=0, le=100)] = 0
    weight: Weight = 0.0


class Mount(Struct, frozen=True, omit_defaults=True):
    name: Name = "mount"
    size: Size = "large"
    walk: Speed = 1.7
    run: Speed = 6.0
    top_speed: Speed = 13.5


UNARMED = Weapon("unarmed", impact=1, grapple=2, length=0.0, motion="swing", emblem="fist")
ON_FOOT = Mount("none", top_speed=0.0)


class Skills(Struct, frozen=True, omit_defaults=True):
    close: Level = 0
    duel: Level = 0
    melee: Level = 0
    phalanx: Level = 0
    charge: Level = 0
    missile: Level = 0
    artillery: Level = 0


class LanikSheet(Struct, Sheet, frozen=True, omit_defaults=True):
    strength: Annotated[int, Meta(ge=1, le=100)] = 11
    health: Annotated[int, Meta(ge=1, le=10_000)] = 11
    style: Style = "duel"
    skills: Skills = Skills()
    weapon: Weapon = UNARMED
    sidearm: Weapon = UNARMED
    loaded: bool = True
    armor: Armor = Armor("none")
    shield: Shield = Shield("none")
    mount: Mount = ON_FOOT

    @property
    def mounted(self) -> bool:
        return self.mount.top_speed > 0

    @property
    def shoots(self) -> bool:
        return self.weapon.range > 0

    @property
    def hand_weapon(self) -> Weapon:
        return self.sidearm if self.shoots and not self.weapon.thrown else self.weapon


class Standing(Struct, Status, frozen=True, omit_defaults=True):
    foe: int | None = None  # whom he has come to blows with
    role: Literal["attack", "defend"] | None = None  # in a duel with that foe
    arrived: int = 0  # later arrivals have higher numbers
    aim: int | None = None  # whom he last shot at, or is charging
    run_up: float = 0.0  # of a charge that is still under way
    loading: int | None = None  # segments until he can shoot; None before his first shot
    risen: int = 0  # segments until he ducks again
    reeling: bool = False  # he took damage in the previous segment
    step: float = 0.0  # what is left of the step that he earned as a loner

    # The rest lasts one segment.
    moved: float = 0.0
    struck: tuple[int, ...] = ()
    wounded: tuple[int, ...] = ()
    spent: bool = False  # he used the segment for something other than a blow
    shot: bool = False
    hurt: bool = False
    staggered: bool = False  # hurt by a blow that took effect at once
    pending: int = 0  # damage that takes effect when the segment ends
    fleeing: bool = False

    @property
    def acted(self) -> bool:
        return self.spent or bool(self.struck)


def sheet_of(fighter: Fighter) -> LanikSheet:
    assert isinstance(fighter.sheet, LanikSheet)
    return fighter.sheet


def standing_of(fighter: Fighter) -> Standing:
    assert isinstance(fighter.status, Standing)
    return fighter.status


def wounds_in_effect(fighter: Fighter) -> int:
    return max(0, fighter.wounds - standing_of(fighter).pending)


def is_out(fighter: Fighter) -> bool:
    return wounds_in_effect(fighter) >= sheet_of(fighter).health


def segments_to_load(fighter: Fighter) -> int:
    sheet, loading = sheet_of(fighter), standing_of(fighter).loading
    if loading is None:
        return 0 if sheet.loaded else sheet.weapon.rate_of_fire - 1
    return loading
