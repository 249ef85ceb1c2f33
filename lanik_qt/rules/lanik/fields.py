"""What a GM can edit on a sheet, the optional rules, and the measurements he can override."""

from typing import get_args

from msgspec.structs import replace

from lanik_qt.model.state import LIGHTS, MOST_SEGMENTS, MOST_WOUNDS
from lanik_qt.rules.forms import Field
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.gear import QUALITIES, Motion, Wings
from lanik_qt.rules.lanik.sheet import ILLS, Skills, Style, Tactic


def _whole(key: str, label: str, low: int, high: int, section: str = "", blank: str = "") -> Field:
    return Field(f"sheet.{key}", label, "whole", low, high, section=section, blank=blank)


def _number(key: str, label: str, high: float, section: str, blank: str = "") -> Field:
    return Field(f"sheet.{key}", label, "number", 0, high, section=section, blank=blank)


def _flag(key: str, label: str, section: str) -> Field:
    return Field(f"sheet.{key}", label, "flag", section=section)


def _choice(key: str, label: str, choices: tuple[str, ...], section: str = "") -> Field:
    return Field(f"sheet.{key}", label, "choice", choices=choices, section=section)


def _gear(key: str, label: str, catalogue: str, section: str) -> Field:
    return Field(f"sheet.{key}", label, "choice", section=section, catalogue=catalogue)


_STATE, _ARMS = "Condition", "Weapons (house numbers)"
_GUARD, _NATURE = "Protection and mount (house numbers)", "Senses and movement"

SHEET = (
    _whole("health", "Health", 1, 10_000),
    _whole("strength", "Strength", 1, 100),
    _whole("charisma", "Charisma", 1, 100),
    _gear("weapon", "Weapon", "weapons", ""),
    _gear("armor", "Armor", "armors", ""),
    _gear("shield", "Shield", "shields", ""),
    _choice("style", "Prefers", get_args(Style)),
    _choice("damage", "Damage", get_args(Tactic)),
    _whole("concussion", "Concussion", 0, MOST_WOUNDS, _STATE),
    _whole("fatigue", "Fatigue", 0, MOST_WOUNDS, _STATE),
    _whole("stunned", "Stunned for", 0, MOST_SEGMENTS, _STATE),
    _whole("knocked_out", "Out cold for", 0, MOST_SEGMENTS, _STATE),
    _flag("surprised", "Surprised", _STATE),
    _flag("asleep", "Asleep", _STATE),
    _flag("under_water", "Under water", _STATE),
    _flag("daunted", "Daunted", _STATE),
    _whole("busy", "Under way for", 0, MOST_SEGMENTS, _STATE),
    *(
        _whole(f"skills.{s}", s.capitalize(), 0, 20, "Skill levels", "usual" * (s == "jumping"))
        for s in Skills.__struct_fields__
    ),
    _gear("sidearm", "Sidearm", "weapons", _ARMS),
    _gear("second", "Other hand", "weapons", _ARMS),
    _whole("weapon.combat_factor", "Factor", -20, 100, _ARMS),
    *(_whole(f"weapon.{k}", k.capitalize(), -20, 100, _ARMS) for k in get_args(Tactic)[:4]),
    _number("weapon.length", "Length (m)", 30, _ARMS),
    _number("weapon.range", "Range (m)", 5000, _ARMS),
    _whole("weapon.rate_of_fire", "Rate of fire", 1, 100, _ARMS),
    _whole("weapon.ammunition", "Ammunition", 0, 10_000, _ARMS, "no end"),
    _flag("weapon.strength_bow", "Strength bow", _ARMS),
    _choice("weapon.motion", "Motion", get_args(Motion), _ARMS),
    _choice("weapon.quality", "Made", QUALITIES, _ARMS),
    _choice("armor.quality", "Armor made", QUALITIES, _GUARD),
    _whole("armor.absorption", "Absorption", -20, 100, _GUARD),
    _whole("shield.bonus", "Shield bonus", 0, 100, _GUARD),
    replace(_gear("mount", "Mount", "mounts", _GUARD), clears="sheet.mount_wounds"),
    _whole("mount.health", "Its health", 1, 10_000, _GUARD),
    _whole("mount_wounds", "Its wounds", 0, MOST_WOUNDS, _GUARD),
    _flag("deaf", "Deaf", _NATURE),
    _flag("blind", "Blind", _NATURE),
    _flag("dark_sight", "Dark sight", _NATURE),
    _number("top_speed", "Sprints (m/s)", 200, _NATURE, "as a man"),
    _number("swim_speed", "Swims (m/s)", 200, _NATURE),
    _number("fly_speed", "Flies (m/s)", 200, _NATURE),
    _flag("gills", "Needs no air", _NATURE),
    _number("pack", "Pack (kg)", 10_000, _NATURE),
    _number("weight", "Weighs (kg)", 10_000, _NATURE, "by size"),
    _choice("wings", "Wings", get_args(Wings), _NATURE),
    *(_whole(f"ills.{ill}", ill.capitalize(), 0, MOST_WOUNDS, "Other damage") for ill in ILLS),
    replace(_whole("ills.venom", "Poison to come", 0, MOST_WOUNDS, "Other damage"), secret=True),
)

UNITS = {
    **dict.fromkeys(("length", "range", "min_range", "elevation"), "m"),
    **dict.fromkeys(("walk", "run", "top_speed", "swim_speed", "fly_speed"), "m/s"),
    **dict.fromkeys(("weight", "pack"), "kg"),
    **dict.fromkeys(("incubation", "rise", "decline"), "days"),
    "rate_of_fire": "segments",
}

OPTIONS = (
    Field("exact_wounds", "Exact wounds", "flag"),
    Field("fatigue", "Fatigue", "flag"),
    Field("gear_damage", "Damage to weapons and armor", "flag"),
    Field("psychic_build", "Size and strength count in a psychic duel", "flag"),
    Field("psychic_gear", "Gear counts in a psychic duel", "flag"),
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
    Field("shooter_pace", "Shooter’s pace", "choice", choices=tuple(tables.MOVING_SHOT)),
    Field("light", "Light on him", "choice", choices=LIGHTS),
    Field("from_behind", "From behind", "flag"),
    Field("surprised", "Surprised", "flag"),
    Field("attack_modifier", "Attack modifier", "whole", -40, 40),
    Field("defense_modifier", "Defense modifier", "whole", -40, 40),
)
OF_THE_TARGET = ("shelter", "surround_limit", "phalanx", "light")
