"""A first state and a journal of acts. Undo, saving and autosave all read this."""

import zlib
from collections.abc import Iterable, Mapping, Sequence

import msgspec

from lanik_qt.model.events import Act, Placed, Razed, Removed, apply
from lanik_qt.model.state import Fighter, Game

# One state in this many is kept, so that an undo replays few acts however long the game is.
_STRIDE = 64


class History:
    def __init__(
        self,
        start: Game,
        acts: Iterable[Act] = (),
        cursor: int | None = None,
        pictures: Mapping[str, bytes] | None = None,
    ) -> None:
        self.start, self.pictures = start, dict(pictures or {})
        self.acts: list[Act] = []
        self.cursor = 0  # the acts from here on are undone
        self.game = start
        self._kept = [start]
        for act in acts:
            self.push(act)
        if cursor is not None:
            self.go_to(cursor)

    def push(self, act: Act, applied: Game | None = None) -> None:
        self.game = applied or apply(self.game, act.events)
        del self.acts[self.cursor :]
        del self._kept[self.cursor // _STRIDE + 1 :]
        self.acts.append(act)
        self.cursor += 1
        if self.cursor % _STRIDE == 0:
            self._kept.append(self.game)

    def so_far(self, *, undone: bool = False) -> "History":
        """Another history, which later acts leave alone."""
        other = History(self.start, pictures=self.pictures)
        other.cursor, other.game = self.cursor, self.game
        end = len(self.acts) if undone else self.cursor
        other.acts, other._kept = self.acts[:end], self._kept[: end // _STRIDE + 1]
        return other

    def game_at(self, cursor: int) -> Game:
        if cursor == self.cursor:
            return self.game
        first = cursor - cursor % _STRIDE
        events = (event for act in self.acts[first:cursor] for event in act.events)
        return apply(self._kept[first // _STRIDE], events)

    @property
    def prepared(self) -> int:
        """Where the fight begins, after the GM's setting up."""
        acts = enumerate(self.acts[: self.cursor])
        return next((n for n, act in acts if any(r.kind != "gm" for r in act.reports)), self.cursor)

    def characters(self) -> dict[str, Fighter]:
        """The fighters who are characters. One who was removed is as he last was."""
        acts = self.acts[: self.cursor]
        placed = (e.fighter for act in acts for e in act.events if isinstance(e, Placed))
        ids = {one.id for one in (*_on_all_maps(self.start), *placed) if one.tie}
        losses = (
            n
            for n, act in enumerate(acts if ids else ())
            if any(
                isinstance(e, Razed) or (isinstance(e, Removed) and e.id in ids) for e in act.events
            )
        )
        games = (*map(self.game_at, losses), self.game)
        return {one.tie.character: one for game in games for one in _on_all_maps(game) if one.tie}

    def landmark(self, cursor: int) -> tuple[int, int]:
        """The same in every copy of a game that has come that way, even if it was undone since."""
        acts = self.acts[max(0, cursor - 8) : cursor]
        words = [(act.label, [(r.text, r.detail) for r in act.reports]) for act in acts]
        return self.nearest(cursor), zlib.crc32(msgspec.json.encode(words))

    def nearest(self, cursor: int) -> int:
        return max(0, min(cursor, len(self.acts)))

    def go_to(self, cursor: int, recalled: Game | None = None) -> None:
        cursor = self.nearest(cursor)
        self.game, self.cursor = recalled or self.game_at(cursor), cursor

    @property
    def last(self) -> Act | None:
        return self.acts[self.cursor - 1] if self.cursor else None

    @property
    def undone(self) -> Act | None:
        return self.acts[self.cursor] if self.cursor < len(self.acts) else None


def shared_acts(first: Sequence[Act], second: Sequence[Act]) -> int:
    """How many acts two moments of one history have in common."""
    same = min(len(first), len(second))
    while same and first[same - 1] is not second[same - 1]:
        same -= 1
    return same


def _on_all_maps(game: Game) -> list[Fighter]:
    return [one for site in game.sites.values() for one in site.fighters.values()]
