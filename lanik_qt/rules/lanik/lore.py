"""The rows of the Players Handbook's lost tables."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from lanik_qt.model.state import Name
from lanik_qt.rules.lanik.gear import Price, Weight

AbilityName = Literal[
    "comeliness", "strength", "health", "dexterity",
    "perception", "charisma", "intelligence", "willpower",
]  # fmt: skip
Talent = Literal["body", "wilderness", "martial", "craft", "art", "science", "social", "magic"]
ABILITIES: tuple[AbilityName, ...] = get_args(AbilityName)
TALENTS: tuple[Talent, ...] = get_args(Talent)

Shift = Annotated[int, Meta(ge=-20, le=20)]
Days = Annotated[float, Meta(ge=0, le=1000)]


class Skill(Struct, frozen=True, omit_defaults=True):
    name: Name
    talent: Talent = "craft"
    parent: Name | None = None  # the skill between it and its talent
    contained: bool = False  # its parent is a container skill
    difficulty: Annotated[int, Meta(ge=1, le=4)] = 1
    physical: bool = True
    base: Shift = 0
    ability: AbilityName | None = None
    second_ability: AbilityName | None = None
    share: Annotated[float, Meta(ge=0, le=2)] = 0.0  # of the mean of those abilities

    def from_abilities(self, scores: Mapping[AbilityName, int]) -> int:
        used = [scores[name] for name in (self.ability, self.second_ability) if name]
        return int(self.share * sum(used) / len(used) + 1e-6) if used else 0


class Age(Struct, frozen=True, omit_defaults=True):
    name: Name
    from_years: Annotated[int, Meta(ge=0, le=10_000)] = 0
    comeliness: Shift = 0
    strength: Shift = 0
    health: Shift = 0
    dexterity: Shift = 0
    perception: Shift = 0
    charisma: Shift = 0
    intelligence: Shift = 0
    willpower: Shift = 0
    least_score: Annotated[int, Meta(ge=1, le=18)] = 1
    skill_points: Annotated[int, Meta(ge=0, le=100_000)] = 0  # that a new character has
    stature: Annotated[float, Meta(ge=0.1, le=2)] = 1.0  # as a share of a grown man's height


class Equipment(Struct, frozen=True, omit_defaults=True):
    name: Name
    weight: Weight = 0.0
    price: Price = 0.0


class Poison(Struct, frozen=True, omit_defaults=True):
    name: Name
    damage: Annotated[int, Meta(ge=0, le=100)] = 1  # for each category of strength
    effect: Literal["none", "paralysis", "sleep"] = "none"
    effect_from: Annotated[int, Meta(ge=1, le=5)] = 3  # this category
    minutes: Annotated[int, Meta(ge=0, le=10_000)] = 0  # of the effect, for each category


class Disease(Struct, frozen=True, omit_defaults=True):
    name: Name
    damage: Annotated[int, Meta(ge=1, le=1000)] = 1  # at its height
    incubation: Days = 2.0
    rise: Days = 2.0
    decline: Days = 5.0
