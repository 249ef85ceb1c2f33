"""The games that can be played. Each is imported when it is first wanted."""

from functools import cache
from pkgutil import resolve_name

from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Game
from lanik_qt.rules.protocol import Ruleset

# Each one's title, and its class within this package.
GAMES = {
    "lanik": ("LANIK 2.0", "lanik.ruleset:Lanik"),
    "talislanta": ("Talislanta", "talislanta.ruleset:Talislanta"),
    "lords-of-creation": ("Lords of Creation", "lords.ruleset:LordsOfCreation"),
    "lorica": ("Lorica", "lorica.segments:Lorica"),
    "lorica-sketch": ("Lorica, the sketch", "lorica.sketch:LoricaSketch"),
    "andras": ("Andras", "andras.ruleset:Andras"),
}


@cache
def _loaded(name: str) -> Ruleset:
    ruleset: Ruleset = resolve_name(f"{__package__}.{GAMES[name][1]}")()
    return ruleset


def ruleset_named(name: str) -> Ruleset:
    if (key := "-".join(name.replace("_", " ").casefold().split())) in GAMES:
        return _loaded(key)
    raise BadInput(f"this version has no ruleset “{name}”; it plays: {', '.join(GAMES)}")


def moment_of(game: Game) -> str:
    """In its own game's words."""
    return ruleset_named(game.ruleset).terms.of(game).moment(game.segment)
