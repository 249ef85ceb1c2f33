"""Ability scores, from the basic ones to those that count."""

from lanik_qt.model.reports import Part, Score, score
from lanik_qt.rules.handbook.book import Handbook
from lanik_qt.rules.handbook.character import Character
from lanik_qt.rules.lanik.lore import ABILITIES, AbilityName

LEAST_BASIC, MOST_BASIC, MOST = 6, 15, 18


def most_basic(character: Character, book: Handbook) -> int:
    """The book's total for demigods does not fit under 15."""
    grand = character.method == "fixed total" and book.rules["ability_total"] > 8 * MOST_BASIC
    return MOST if grand else MOST_BASIC


def ability_scores(character: Character, book: Handbook) -> dict[AbilityName, Score]:
    age, found = book.age_of(character.age), {}
    for name in ABILITIES:
        basic = getattr(character.abilities, name)
        parts = (
            Part("basic", basic, "book"),
            Part("youth", getattr(character.youth, name), "house"),
            Part(age.name, getattr(age, name), "house"),
        )
        total = sum(part.value for part in parts)
        # One whom the GM has accepted with more keeps it.
        held = min(max(MOST, basic), max(age.least_score, total))
        found[name] = score(
            name, *parts, Part("limit", held - total, "book" if held < total else "house")
        )
    return found
