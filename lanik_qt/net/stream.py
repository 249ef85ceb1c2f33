"""The difference between what a guest should have and what he has been sent.

Nothing is queued. One who is slow skips to the latest state, and one who comes back starts empty.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from lanik_qt.engine.chart import SIDE, Cell
from lanik_qt.engine.glimpse import Glimpse
from lanik_qt.engine.leaves import Leaf
from lanik_qt.files import codec
from lanik_qt.model.events import changes
from lanik_qt.model.state import Game
from lanik_qt.net.messages import Ground, Line, News, Remark, Status, Tile

Numbered = TypeVar("Numbered", Line, Remark)


class Offer(NamedTuple):
    status: Status | None = None
    glimpse: Glimpse | None = None
    lines: tuple[Line, ...] = ()
    chat: tuple[Remark, ...] = ()
    map: int = 0


class Sheaf(NamedTuple):
    """The known ground of the map with that number."""

    map: int = 0
    leaves: Mapping[Cell, Leaf] = {}
    tiles: Mapping[Cell, Tile] = {}


class Differences:
    """The last is kept, as guests who see the same are told one after another."""

    def __init__(self) -> None:
        self._last: tuple[Game | None, Game | None, bytes] = None, None, b""

    def between(self, was: Game, now: Game) -> bytes:
        if self._last[0] is not was or self._last[1] is not now:
            events = changes(was, now)
            self._last = was, now, codec.encode(events) if events else b""
        return self._last[2]


class Stream:
    def __init__(self, differences: Differences | None = None) -> None:
        self._sent, self._differences = Offer(), differences or Differences()
        self._leaves: Mapping[Cell, Leaf] | None = None
        self._tiles: dict[Cell, Tile] = {}

    def next(self, offer: Offer, sheaf: Sheaf) -> News | Ground | None:
        """The most urgent message, which then counts as sent."""
        if offer is not self._sent and (news := self._news(offer)) != News():
            return news
        if sheaf.map != offer.map or not offer.glimpse:
            return None
        old, self._leaves = self._leaves, sheaf.leaves
        if old is None:
            return Ground(tuple(sorted(sheaf.leaves.items())))
        cells = sorted(old.keys() | sheaf.leaves.keys()) if old is not sheaf.leaves else ()
        if changed := [cell for cell in cells if old.get(cell) is not sheaf.leaves.get(cell)]:
            return Ground(tuple((cell, sheaf.leaves.get(cell)) for cell in changed))
        return None

    def next_tile(self, offer: Offer, sheaf: Sheaf) -> Tile | None:
        """Once there is nothing else. The picture spreads outward from his fighter."""
        due = [cell for cell, tile in sheaf.tiles.items() if self._tiles.get(cell) is not tile]
        if not (due and offer.glimpse and sheaf.map == offer.map and sheaf.leaves is self._leaves):
            return None
        game, own = offer.glimpse.game, offer.status.own if offer.status else ()
        at = next((game.fighters[id].at for id in own if id in game.fighters), (0.0, 0.0))
        across = sheaf.tiles[due[0]].size[0] / game.board.size[0]
        pixel = [(n - SIDE / 2) * across for n in at]  # a tile is placed by its corner
        cell = min(due, key=lambda cell: math.dist(sheaf.tiles[cell].at, pixel))
        self._tiles[cell] = sheaf.tiles[cell]
        return sheaf.tiles[cell]

    def _news(self, offer: Offer) -> News:
        old, self._sent = self._sent, offer
        news = News(
            offer.status if offer.status != old.status else None,
            lines=_sequel(old.lines, offer.lines),
            chat=_sequel(old.chat, offer.chat),
        )
        was, now = old.glimpse, offer.glimpse
        if now is None or (now is was and offer.map == old.map):
            return news
        if was is None or offer.map != old.map:
            self._leaves, self._tiles = None, {}
            news = replace(news, new_map=True)
        if not was or news.new_map or _setting(was.game) != _setting(now.game):
            whole = codec.encode(now.game)
            return replace(news, ruleset=now.game.ruleset, game=whole, eyeful=now.eyeful)
        eyeful = now.eyeful if now.eyeful != was.eyeful else None
        return replace(news, game=self._differences.between(was.game, now.game), eyeful=eyeful)


def _setting(game: Game) -> tuple[object, ...]:
    """What no event changes."""
    return game.ruleset, game.player_sides, game.board


def _sequel(
    old: tuple[Numbered, ...], new: tuple[Numbered, ...]
) -> tuple[int, tuple[Numbered, ...]] | None:
    if old is new or old == new:
        return None
    had = {line.number for line in old}
    last = next((line.number for line in reversed(new) if line.number in had), -1)
    return last, tuple(line for line in new if line.number > last)
