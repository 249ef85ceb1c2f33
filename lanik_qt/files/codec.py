"""Games and acts as JSON, for both saved games and the autosave."""

from collections.abc import Container, Iterable, Mapping
from functools import partial
from typing import Any

import msgspec

from lanik_qt.engine.history import History
from lanik_qt.model.errors import BadInput
from lanik_qt.model.events import Act
from lanik_qt.model.state import Game, Item, Sheet, Status
from lanik_qt.rules.protocol import Ruleset
from lanik_qt.rules.registry import ruleset_named

FORMAT = 5  # earlier formats lack some fields and events, and are read as they are


class _Heading(msgspec.Struct):
    ruleset: str


def encode(value: object) -> bytes:
    return msgspec.json.encode(value)


def check_format(version: int) -> None:
    if version > FORMAT:
        raise BadInput("it was saved by a newer version of Lanik; update to open it")


def own_record(ruleset: Ruleset, kind: type, value: Any) -> Any:
    """Reads those parts of a game whose types are the ruleset's."""
    kinds: dict[type, type] = {
        Sheet: ruleset.sheet_type,
        Status: ruleset.status_type,
        Item: ruleset.item_type,
    }
    return msgspec.convert(value, kinds[kind])


def decode(
    start: bytes, acts: Iterable[bytes], cursor: int, pictures: Mapping[str, bytes]
) -> History:
    try:
        ruleset = ruleset_named(msgspec.json.decode(start, type=_Heading).ruleset)

        own = partial(own_record, ruleset)
        game = msgspec.json.decode(start, type=Game, dec_hook=own)
        decoder = msgspec.json.Decoder(Act, dec_hook=own)
        history = History(game, map(decoder.decode, acts), cursor, pictures)
        for state in (history.start, history.game):
            for site in state.sites:
                check_game(state.turned_to(site), ruleset, pictures)
        return history
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadInput(f"it is damaged: {error}") from None
    except KeyError as error:
        raise BadInput(
            f"it is damaged: its history names a missing fighter or map, {error}"
        ) from None


def check_game(game: Game, ruleset: Ruleset, pictures: Container[str]) -> None:
    """What the types alone do not ensure."""
    if game.board.picture and game.board.picture not in pictures:
        raise BadInput("it is damaged: the map's picture is missing")
    named = {id for pair in game.pairings for id in pair}
    named |= {id for o in game.overrides for id in (o.actor, o.target) if id is not None}
    if named - game.fighters.keys() or any(id != f.id for id, f in game.fighters.items()):
        raise BadInput("it is damaged: it names a missing fighter")
    if {dent.wall for dent in game.dents} - {wall.id for wall in game.board.walls}:
        raise BadInput("it is damaged: it names a missing wall")
    for name, value in game.house.items():
        if name not in ruleset.house or not ruleset.house[name].allows(value):
            raise BadInput(f"it is damaged: the house number “{name}” cannot be {value:g}")
