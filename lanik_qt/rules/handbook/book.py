"""The tables and optional rules that characters are built by."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from lanik_qt.model.bundled import RESOURCES
from lanik_qt.model.state import House
from lanik_qt.rules.forms import Field, HouseNumber
from lanik_qt.rules.house import read_numbers
from lanik_qt.rules.lanik.lore import Age, Skill

_ALLOWED, _OPTIONAL = "Ways to get abilities, besides rolling", "Optional rules"
_OPTIONS = (
    ("adjustable", "Adjustable scores", _ALLOWED),
    ("rotating", "Rotating scores", _ALLOWED),
    ("fixed total", "Fixed score total", _ALLOWED),
    ("talent caps", "Talent limits expertise", _OPTIONAL),
    ("container points", "Skill points for a whole branch", _OPTIONAL),
    ("experience", "Training and experience count apart", _OPTIONAL),
    ("maintenance", "Skills must be maintained", _OPTIONAL),
    ("fitness", "Fitness affects speed", _OPTIONAL),
    ("standing", "Social standing", _OPTIONAL),
    ("inner standing", "Inner and outer standing", _OPTIONAL),
)


@cache
def campaign_rules() -> dict[str, HouseNumber]:
    """What a GM can set for all his characters. An option is 0 or 1."""
    options = {
        key: HouseNumber(Field(key, label, "flag", 0, 1, section=section), section == _ALLOWED)
        for key, label, section in _OPTIONS
    }
    return options | read_numbers(RESOURCES / "lanik" / "campaign.toml", "whole")


class Handbook(Struct, frozen=True):
    skills: Mapping[str, Skill]
    ages: Mapping[str, Age]
    rules: House  # of the campaign
    house: House  # of the map

    def age_of(self, years: int) -> Age:
        reached = (age for age in self.ages.values() if age.from_years <= years)
        return max(reached, key=lambda age: age.from_years, default=Age("ageless"))
