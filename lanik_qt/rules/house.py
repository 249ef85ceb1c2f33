"""House numbers: the ones we invented, kept as data so that a GM can change them."""

from pathlib import Path
from typing import Literal

import msgspec
import tomli

from lanik_qt.model.bundled import RESOURCES
from lanik_qt.rules.forms import Field, HouseNumber


def read_house(*folders: str) -> dict[str, HouseNumber]:
    """Those of these folders, and those that hold in every game. Sections of one name join up."""
    files = (RESOURCES / folder / "house.toml" for folder in (*folders, ""))
    numbers = [number for file in files for number in read_numbers(file).values()]
    sections = list(dict.fromkeys(number.field.section for number in numbers))
    numbers.sort(key=lambda number: sections.index(number.field.section))
    return {number.field.key: number for number in numbers}


def read_numbers(path: Path, kind: Literal["number", "whole"] = "number") -> dict[str, HouseNumber]:
    sections = msgspec.convert(
        tomli.loads(path.read_text("utf-8")), dict[str, dict[str, tuple[float, float, float, str]]]
    )
    return {
        name: HouseNumber(Field(name, meaning, kind, low, high, section=section), value)
        for section, numbers in sections.items()
        for name, (value, low, high, meaning) in numbers.items()
    }
