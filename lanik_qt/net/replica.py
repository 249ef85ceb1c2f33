"""A guest's copy of what he has been told."""

from functools import partial
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from lanik_qt.engine.atlas import Atlas, atlas_of
from lanik_qt.engine.chart import Cell
from lanik_qt.engine.glimpse import Eyeful, Glimpse
from lanik_qt.engine.leaves import Leaf
from lanik_qt.files import codec
from lanik_qt.model.errors import BadInput
from lanik_qt.model.events import Event, apply
from lanik_qt.model.state import Game
from lanik_qt.net.messages import MOST_LINES, Ground, Line, News, Remark, Status
from lanik_qt.rules.registry import ruleset_named

Numbered = TypeVar("Numbered", bound=Line | Remark)


class Told(NamedTuple):
    status: Status | None = None
    glimpse: Glimpse | None = None
    atlas: Atlas | None = None
    lines: tuple[Line, ...] = ()
    chat: tuple[Remark, ...] = ()


class Replica:
    """For one connection."""

    def __init__(self) -> None:
        self.told = Told()
        self._leaves: dict[Cell, Leaf] = {}

    def take(self, message: News | Ground) -> Told:
        try:
            self.told = self._news(message) if isinstance(message, News) else self._ground(message)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise BadInput(str(error)) from None
        except KeyError as error:
            raise BadInput(f"it names a missing fighter or map, {error}") from None
        return self.told

    def _news(self, news: News) -> Told:
        status, glimpse, atlas, lines, chat = self.told
        game, eyeful = (glimpse.game, glimpse.eyeful) if glimpse else (None, Eyeful())
        if news.game and (name := news.ruleset or (game and game.ruleset)):
            own = partial(codec.own_record, ruleset := ruleset_named(name))
            if game and not news.ruleset:
                game = apply(game, msgspec.json.decode(news.game, type=list[Event], dec_hook=own))
            else:
                game = msgspec.json.decode(news.game, type=Game, dec_hook=own)
            game = replace(game, fighters=dict(sorted(game.fighters.items())))
            codec.check_game(game, ruleset, [game.board.picture or ""])
        if news.new_map:
            self._leaves, atlas = {}, None
        if game and (news.ruleset or not atlas):
            charted = atlas and atlas.charted
            atlas = (
                atlas_of(game.board, self._leaves.values(), atlas) if charted else Atlas(game.board)
            )
        if game and (news.game or news.eyeful):
            glimpse = Glimpse(game, news.eyeful or eyeful)
        lines, chat = _continued(lines, news.lines), _continued(chat, news.chat)
        return Told(news.status or status, glimpse, atlas, lines, chat)

    def _ground(self, ground: Ground) -> Told:
        leaves = sorted((self._leaves | dict(ground.leaves)).items())
        self._leaves = {cell: leaf for cell, leaf in leaves if leaf}
        if not (glimpse := self.told.glimpse):
            return self.told
        atlas = atlas_of(glimpse.game.board, self._leaves.values(), self.told.atlas)
        return self.told._replace(atlas=atlas)


def _continued(
    old: tuple[Numbered, ...], sequel: tuple[int, tuple[Numbered, ...]] | None
) -> tuple[Numbered, ...]:
    if sequel is None:
        return old
    return (*(line for line in old if line.number <= sequel[0]), *sequel[1])[-MOST_LINES:]
