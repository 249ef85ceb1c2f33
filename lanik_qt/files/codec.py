"""Games and acts as JSON, for both saved games and the autosave."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import Any

import msgspec

from lanik_qt.engine.history import History
from lanik_qt.engine.mapping import MOST_SITES
from lanik_qt.files.reading import check_crowd, check_walls
from lanik_qt.model import events as e
from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Counted, Game, Item, Sheet, Status
from lanik_qt.rules.protocol import Ruleset
from lanik_qt.rules.registry import ruleset_named

FORMAT = 9  # earlier formats lack some fields and events, and are read as they are
_MOST_IN_A_PILE = 500  # more than in a scenario, since the fallen heap up
# The events after which a game could name what is not there.
_REFERRING = (e.Removed, e.Swung, e.Overridden, e.Paired, e.Housed, e.Dented, e.Rebuilt, e.Redrawn)
# Those after which there is nothing to check.
_SLIGHT = {e.Moved, e.Wounded, e.Marked, e.Minded, e.Explored, e.Littered}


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
        decoder = msgspec.json.Decoder(e.Act, dec_hook=own)
        history = History(game, pictures=pictures)
        _check_whole(game, ruleset, pictures)
        for slight, run in groupby(_read(map(decoder.decode, acts)), _slight):
            if slight:
                history.extend(run)
            else:
                for act in run:
                    history.push(act)
                    _check_act(act, history.game, ruleset, pictures)
        msgspec.convert({act.segment for act in history.acts}, set[Counted])
        _check_whole(history.game, ruleset, pictures)
        if cursor != history.cursor:
            history.go_to(cursor)
            _check_whole(history.game, ruleset, pictures)
        return history
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadInput(f"it is damaged: {error}") from None
    except KeyError as error:
        raise BadInput(
            f"it is damaged: its history names a missing fighter or map, {error}"
        ) from None


def _read(acts: Iterable[e.Act]) -> Iterator[e.Act]:
    for n, act in enumerate(acts, 1):
        if not n % 1000:
            progress.step(f"Reading act {n:,}", 0)
        yield act


def _slight(act: e.Act) -> bool:
    return _SLIGHT.issuperset(map(type, act.events))


def _check_act(act: e.Act, after: Game, ruleset: Ruleset, pictures: Container[str]) -> None:
    """Undo can stop at any act."""
    msgspec.convert((after.segment, after.free_rolls), tuple[Counted, ...])
    if not (kinds := set(map(type, act.events))).isdisjoint((e.Founded, e.Visited)):
        _check_whole(after, ruleset, pictures)
    elif not kinds.isdisjoint(_REFERRING) or (not ruleset.terms.battles and after.embattled):
        check_game(after, ruleset, pictures)


def _check_whole(game: Game, ruleset: Ruleset, pictures: Container[str]) -> None:
    if len(sites := game.sites) > MOST_SITES:
        raise BadInput(f"it has more than the limit of {MOST_SITES} maps")
    for number, site in sites.items():
        check_walls(sum(len(wall.points) - 1 for wall in site.board.walls))
        check_game(game.turned_to(number), ruleset, pictures)
        check_crowd(site.fighters.values(), _MOST_IN_A_PILE)


def check_game(game: Game, ruleset: Ruleset, pictures: Container[str]) -> None:
    """What the types alone do not ensure."""
    board, terms = game.board, ruleset.terms
    if board.picture and board.picture not in pictures:
        raise BadInput("it is damaged: the map's picture is missing")
    if board.hexes and (not terms.hexes or board.square != terms.square):
        raise BadInput("it is damaged: its hexes are not those of its ruleset")
    if not terms.battles and game.embattled:
        raise BadInput("it is damaged: it has units, and its ruleset has none")
    named = {id for pair in game.pairings for id in pair}
    named |= {id for o in game.overrides for id in (o.actor, o.target) if id is not None}
    if named - game.fighters.keys() or any(id != f.id for id, f in game.fighters.items()):
        raise BadInput("it is damaged: it names a missing fighter")
    walls = game.open_doors | {dent.wall for dent in game.dents}
    if walls and walls - {wall.id for wall in board.walls}:
        raise BadInput("it is damaged: it names a missing wall")
    for name, value in game.house.items():
        if name not in ruleset.house or not ruleset.house[name].allows(value):
            raise BadInput(f"it is damaged: the house number “{name}” cannot be {value:g}")
    facts = {field.key: field for field in ruleset.overridable} if game.overrides else {}
    for override in game.overrides:  # one of another name is never read
        if override.fact in facts and not facts[override.fact].allows(override.value):
            raise BadInput(f"it is damaged: an override of “{override.fact}” is out of range")
