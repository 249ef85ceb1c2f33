"""Weapons, armor, shields and mounts."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from lanik_qt.model.state import Emblem, Item, Name, Size

Motion = Literal["thrust", "swing", "mixed"]
Quality = Literal["shaky", "poor", "normal", "good", "superb"]
Material = Literal["steel", "iron", "bronze", "wood", "leather", "cloth", "stone"]
Wings = Literal["none", "unstable", "swooping", "nimble"]
QUALITIES: tuple[Quality, ...] = get_args(Quality)

Factor = Annotated[int, Meta(ge=-20, le=100)]
Health = Annotated[int, Meta(ge=1, le=10_000)]
Weight = Annotated[float, Meta(ge=0, le=10_000)]
Price = Annotated[float, Meta(ge=0, le=1_000_000)]
Range = Annotated[float, Meta(ge=0, le=5000)]
Speed = Annotated[float, Meta(ge=0, le=200)]
Notches = Annotated[int, Meta(ge=0, le=4)]


class Weapon(Struct, Item, frozen=True, omit_defaults=True):
    name: Name = "weapon"
    combat_factor: Factor = 0
    wound: Factor = 0
    impact: Factor = 0
    grapple: Factor = 0
    disarm: Factor = 0
    length: Annotated[float, Meta(ge=0, le=30)] = 1.0
    motion: Motion = "mixed"
    range: Range = 0.0
    rate_of_fire: Annotated[int, Meta(ge=1, le=100)] = 2
    thrown: bool = False
    ammunition: Annotated[int, Meta(ge=0, le=10_000)] | None = None  # None never runs out
    strength_bow: bool = False
    crew: Annotated[int, Meta(ge=0, le=100)] = 0
    lobbed: bool = False
    min_range: Range = 0.0
    weight: Weight = 0.0
    price: Price = 0.0
    material: Material = "steel"
    quality: Quality = "normal"
    notches: Notches = 0  # grades of quality lost in play
    emblem: Emblem | None = None
    improvised: bool = False

    @property
    def natural(self) -> bool:
        """Fists, claws and fangs can be neither dropped nor broken."""
        return self.emblem in ("fist", "claw")


class Armor(Struct, frozen=True, omit_defaults=True):
    name: Name = "armor"
    absorption: Factor = 0
    weight: Weight = 0.0
    price: Price = 0.0
    material: Material = "steel"
    quality: Quality = "normal"
    notches: Notches = 0
    natural: bool = False  # a hide cannot be broken


class Shield(Struct, frozen=True, omit_defaults=True):
    name: Name = "shield"
    bonus: Annotated[int, Meta(ge=0, le=100)] = 0
    weight: Weight = 0.0


class Mount(Struct, frozen=True, omit_defaults=True):
    name: Name = "mount"
    size: Size = "large"
    health: Health = 16
    absorption: Factor = 0
    walk: Speed = 1.7
    run: Speed = 6.0
    top_speed: Speed = 13.5
    wings: Wings = "none"


UNARMED = Weapon("unarmed", impact=1, grapple=2, length=0.0, motion="swing", emblem="fist")
NO_ARMOR = Armor("none")
ON_FOOT = Mount("none", top_speed=0.0)


def grade(gear: Weapon | Armor) -> int:
    """Its quality now: −2 is shaky and +2 superb."""
    return max(0, QUALITIES.index(gear.quality) - gear.notches) - 2


def quality(gear: Weapon | Armor) -> Quality:
    return QUALITIES[grade(gear) + 2]
