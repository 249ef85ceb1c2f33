"""What a GM can edit on a sheet, and the measurements he can override."""

from collections.abc import Mapping
from typing import Any, get_args

from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.sheet import Armor, Motion, Mount, Shield, Style, Weapon
from lanik_qt.rules.protocol import Field


def sheet_fields(catalogues: Mapping[type, Mapping[str, Any]]) -> tuple[Field, ...]:
    def whole(key: str, label: str, low: int, high: int, section: str = "") -> Field:
        return Field(f"sheet.{key}", label, "whole", low, high, section=section)

    def gear(key: str, kind: type, section: str) -> Field:
        choices = tuple(catalogues[kind])
        return Field(f"sheet.{key}", key.capitalize(), "choice", choices=choices, section=section)

    styles = get_args(Style)
    arms, guard = "Weapon (house numbers)", "Protection and mount (house numbers)"
    return (
        whole("health", "Health", 1, 10_000),
        whole("strength", "Strength", 1, 100),
        Field("sheet.style", "Prefers", "choice", choices=styles),
        *(whole(f"skills.{s}", s.capitalize(), 0, 20, "Skill levels") for s in styles),
        gear("weapon", Weapon, arms),
        gear("sidearm", Weapon, arms),
        whole("weapon.combat_factor", "Factor", -20, 100, arms),
        whole("weapon.wound", "Wound", -20, 100, arms),
        Field("sheet.weapon.length", "Length (m)", "number", 0, 30, section=arms),
        Field("sheet.weapon.motion", "Motion", "choice", choices=get_args(Motion), section=arms),
        Field("sheet.weapon.range", "Range (m)", "number", 0, 5000, section=arms),
        whole("weapon.rate_of_fire", "Rate of fire", 1, 100, arms),
        gear("armor", Armor, guard),
        whole("armor.absorption", "Absorption", -20, 100, guard),
        gear("shield", Shield, guard),
        whole("shield.bonus", "Shield bonus", 0, 100, guard),
        gear("mount", Mount, guard),
    )


OVERRIDABLE = (
    Field("in_reach", "In reach", "flag"),
    Field("style", "Style", "choice", choices=("close", "duel", "melee", "phalanx")),
    Field("shelter", "Shelter", "choice", choices=tuple(tables.SHELTER_STEPS)),
    Field("surround_limit", "Surround limit", "whole", 1, 100),
    Field("phalanx", "In phalanx", "flag"),
    Field("run_up", "Run-up (m)", "number", 0, 10_000),
    Field("gait", "Gait", "choice", choices=tuple(tables.GAITS)),
    Field("distance", "Distance (m)", "number", 0, 100_000),
    Field("range_band", "Range band", "choice", choices=tuple(tables.RANGE_BANDS)),
    Field("solid_cover", "Solid cover", "share", 0, 1),
    Field("soft_cover", "Soft cover", "share", 0, 1),
    Field("density", "Group density", "choice", choices=tuple(tables.DENSITY)),
    Field("from_behind", "From behind", "flag"),
    Field("attack_modifier", "Attack modifier", "whole", -40, 40),
    Field("defense_modifier", "Defense modifier", "whole", -40, 40),
)
OF_THE_TARGET = ("shelter", "surround_limit", "phalanx")
