"""Short ways to list what a GM can edit."""

from typing import get_args

from lanik_qt.model.state import LIGHTS
from lanik_qt.rules.forms import Field
from lanik_qt.rules.terms import Terms


def whole(key: str, label: str, low: int, high: int, section: str = "", blank: str = "") -> Field:
    return Field(f"sheet.{key}", label, "whole", low, high, section=section, blank=blank)


def number(key: str, label: str, section: str = "") -> Field:
    return Field(f"sheet.{key}", label, "number", 0, 100_000, section=section)


def flag(key: str, label: str, section: str = "") -> Field:
    return Field(f"sheet.{key}", label, "flag", section=section)


def choice(key: str, label: str, literal: object, section: str = "") -> Field:
    return Field(f"sheet.{key}", label, "choice", choices=get_args(literal), section=section)


def gear(key: str, label: str, catalogue: str, section: str) -> Field:
    return Field(f"sheet.{key}", label, "choice", section=section, catalogue=catalogue)


def overridable(terms: Terms) -> tuple[Field, ...]:
    return (
        Field("in_reach", "In reach", "flag"),
        Field("distance", f"Distance ({terms.unit[1]})", "number", 0, 100_000),
        Field("solid_cover", "Solid cover", "share", 0, 1),
        Field("soft_cover", "Soft cover", "share", 0, 1),
        Field("light", "Light on him", "choice", choices=LIGHTS),
        Field("surprised", "Surprised", "flag"),
        Field("attack_modifier", "Attack modifier", "whole", -40, 40),
        Field("defense_modifier", "Defense modifier", "whole", -40, 40),
    )
