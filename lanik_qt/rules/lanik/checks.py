"""Skill checks, health checks and the quality of what is made."""

from lanik_qt.model.reports import Origin, Part, Score, score
from lanik_qt.model.state import Fighter, House
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.gear import QUALITIES, Quality
from lanik_qt.rules.lanik.health import damage_taken, injury
from lanik_qt.rules.lanik.sheet import sheet_of

EXPERTISE = ("unskilled", "novice", "skilled", "expert", "master", "grandmaster", "guru")
PRICES: dict[Quality, float] = dict(zip(QUALITIES, (0.2, 0.5, 1, 2, 5), strict=True))


def skill_score(
    fighter: Fighter, house: House, skill: Part, *more: Part | None, physical: bool = True
) -> Score:
    """Damage counts half against a mental skill."""
    hurt, damage = injury(fighter, house), damage_taken(fighter)
    parts = score(
        skill.name,
        Part("damage taken", -(damage // (3 if physical else 6)), "book"),
        Part("crippled", tables.CRIPPLED_LEVELS * (hurt == "crippled" and physical), "book"),
        Part("down", tables.DOWN_LEVELS * (hurt == "down"), "book"),
        *more,
    ).parts
    return Score(skill.name, (Part("level", skill.value, skill.origin), *parts))


def jumping(fighter: Fighter, house: House) -> Part:
    sheet = sheet_of(fighter)
    level = sheet.skills.jumping
    origin: Origin = "house" if level is None else "derived"
    usual = tables.rounded_down(sheet.strength * house["jumping"])
    return Part("jumping", usual if level is None else level, origin)


def health_check(fighter: Fighter, *more: Part | None) -> Score:
    left = sheet_of(fighter).health - damage_taken(fighter)
    return score("health check", Part("health left", left, "book"), *more)


def chance(needed: int) -> float:
    return min(20, max(0, needed)) / 20


def product_quality(expertise: int, required: int) -> Quality | None:
    """None is a failure. One who falls short must pass a check to get even this."""
    lead = expertise - required
    return QUALITIES[min(2, lead) + 2] if lead >= -2 else None
