"""Describing ready fighters, and finding one by what a GM types."""

import re
from collections.abc import Sequence
from operator import attrgetter

from lanik_qt.model.state import Fighter
from lanik_qt.rules.protocol import Condition, Ruleset

MOST_AT_ONCE = 500
_PLURALS = (("ves", "f"), ("men", "man"), ("ies", "y"), ("es", ""), ("s", ""))


def describe(fighter: Fighter, ruleset: Ruleset, condition: Condition) -> str:
    bare = ruleset.sheet_type()
    keys = [field.key.removeprefix("sheet.") for field in ruleset.fields if field.catalogue]
    gear = [attrgetter(key)(fighter.sheet).name for key in keys]
    carried = [
        name for key, name in zip(keys, gear, strict=True) if name != attrgetter(key)(bare).name
    ]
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

    found = [row for row in listed if _has(f"{row[0].name} {row[1]}".casefold(), words)]
    return max(1, int(counted[1] or 1)), sorted(found, key=rank)


def _forms(word: str) -> set[str]:
    stems = (word[: -len(many)] + one for many, one in _PLURALS if word.endswith(many))
    return {word, *(stem for stem in stems if len(stem) > 2)}


def _has(text: str, words: Sequence[set[str]]) -> bool:
    return all(any(form in text for form in forms) for forms in words)
