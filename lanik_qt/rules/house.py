"""House numbers: the ones we invented, kept as data so that a GM can change them."""

import msgspec

from lanik_qt.model.bundled import RESOURCES
from lanik_qt.rules.protocol import Field, HouseNumber


def read_house(ruleset: str) -> dict[str, HouseNumber]:
    """Its own, and those that hold in every game."""
    sections: dict[str, dict[str, tuple[float, float, float, str]]] = {}
    for folder in (RESOURCES / ruleset, RESOURCES):
        sections |= msgspec.toml.decode(
            (folder / "house.toml").read_bytes(),
            type=dict[str, dict[str, tuple[float, float, float, str]]],
        )
    return {
        name: HouseNumber(Field(name, meaning, "number", low, high, section=section), value)
        for section, numbers in sections.items()
        for name, (value, low, high, meaning) in numbers.items()
    }
