"""Describing ready fighters, and finding one by what a GM types."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from operator import attrgetter

from lanik_qt.model.state import Fighter, Sheet
from lanik_qt.rules.protocol import Condition, Ruleset
from lanik_qt.rules.registry import ruleset_named

MOST_AT_ONCE = 500
_PLURALS = (("ves", "f"), ("men", "man"), ("ies", "y"), ("es", ""), ("s", ""))


@cache
def _slots(game: str) -> list[tuple[Callable[[Sheet], str], str]]:
    """What names each piece of his gear, and its name if he has none."""
    ruleset = ruleset_named(game)
    keys = (field.key.removeprefix("sheet.") for field in ruleset.fields if field.catalogue)
    return [(of, of(ruleset.sheet_type())) for of in (attrgetter(f"{key}.name") for key in keys)]


def describe(fighter: Fighter, ruleset: Ruleset, condition: Condition) -> str:
    carried = (name for of, none in _slots(ruleset.name) if (name := of(fighter.sheet)) != none)
    return " · ".join((fighter.size, f"health {condition.full_health}", *carried))


def search(
    typed: str, listed: Sequence[tuple[Fighter, str]]
) -> tuple[int, list[tuple[Fighter, str]]]:
    """How many are wanted, and those that match, best first."""
    counted = re.fullmatch(
        r"\s*(?:(\d{1,9})\s*(?:[x×*]\s+|[×*])?)?(.*)", typed.casefold(), re.DOTALL
    )
    assert counted
    words = [_forms(word) for word in counted[2].split()]

    def rank(row: tuple[Fighter, str]) -> tuple[bool, ...]:
        name = row[0].name.casefold()
        whole = len(name.split()) == len(words) and all(map(set.__contains__, words, name.split()))
        return not whole, not _has(name, words)

    found = (row for row in listed if _has(f"{row[0].name} {row[1]}".casefold(), words))
    return max(1, int(counted[1] or 1)), sorted(found, key=rank) if words else list(listed)


def _forms(word: str) -> set[str]:
    stems = (word[: -len(many)] + one for many, one in _PLURALS if word.endswith(many))
    return {word, *(stem for stem in stems if len(stem) > 2)}


def _has(text: str, words: Sequence[set[str]]) -> bool:
    return all(any(form in text for form in forms) for forms in words)
