"""The games that can be played."""

from lanik_qt.model.errors import BadInput
from lanik_qt.rules.lanik.ruleset import Lanik
from lanik_qt.rules.protocol import Ruleset

RULESETS: dict[str, Ruleset] = {"lanik": Lanik()}


def ruleset_named(name: str) -> Ruleset:
    if ruleset := RULESETS.get(name.strip().casefold()):
        return ruleset
    raise BadInput(f"this version has no ruleset “{name}”; it plays: {', '.join(RULESETS)}")
