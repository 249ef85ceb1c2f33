"""House numbers: the ones we invented, kept as data so that a GM can change them."""

from pathlib import Path
from typing import Literal

import msgspec

from lanik_qt.model.bundled import RESOURCES
from lanik_qt.rules.protocol import Field, HouseNumber


def read_house(ruleset: str) -> dict[str, HouseNumber]:
    """Its own, and those that hold in every game."""
    return read_numbers(RESOURCES / ruleset / "house.toml") | read_numbers(RESOURCES / "house.toml")


def read_numbers(path: Path, kind: Literal["number", "whole"] = "number") -> dict[str, HouseNumber]:
    sections = msgspec.toml.decode(
        path.read_bytes(), type=dict[str, dict[str, tuple[float, float, float, str]]]
    )
    return {
        name: HouseNumber(Field(name, meaning, kind, low, high, section=section), value)
        for section, numbers in sections.items()
        for name, (value, low, high, meaning) in numbers.items()
    }
