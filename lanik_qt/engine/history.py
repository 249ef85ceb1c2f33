"""A first state and a journal of acts. Undo, saving and autosave all read this."""

import zlib
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import attrgetter, itemgetter

import msgspec
from msgspec.structs import replace

from lanik_qt.model.events import Act, Event, Placed, Razed, Removed, apply
from lanik_qt.model.state import Fighter, Game

# A state is kept after so many acts and events, so an undo replays few however long the game is.
_STRIDE = 500
_EVENTS = attrgetter("events")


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
        self._kept = [(0, start)]  # by cursor
        self._since = 0  # acts and events between the last of them and the end
        self._tied = {one.id for one in start.on_all_maps.values() if one.tie}  # at any time
        self.extend(acts)
        if cursor is not None:
            self.go_to(cursor)

    def push(self, act: Act, applied: Game | None = None) -> None:
        self._follow([act], applied)

    def extend(self, acts: Iterable[Act]) -> None:
        """Far quicker than one by one, as a state is only made where it is kept."""
        run, weight = [], self._since
        for act in acts:
            run.append(act)
            if (weight := weight + 1 + len(act.events)) >= _STRIDE:
                self._follow(run)
                run, weight = [], self._since
        if run:
            self._follow(run)

    def _follow(self, acts: list[Act], applied: Game | None = None) -> None:
        self.game = applied or apply(self.game, _events(acts))
        if self.cursor < len(self.acts):
            self._end_at(self.cursor)
        self.acts += acts
        self.cursor += len(acts)
        placed = (event.fighter for event in _events(acts) if type(event) is Placed)
        self._tied.update(one.id for one in placed if one.tie)
        self._since += _weight(acts)
        if self._since >= _STRIDE:
            self._kept.append((self.cursor, self.game))
            self._since = 0

    def _end_at(self, cursor: int) -> None:
        del self.acts[cursor:], self._kept[self._kept_for(cursor) + 1 :]
        self._since = _weight(self.acts[self._kept[-1][0] :])

    def _kept_for(self, cursor: int) -> int:
        return bisect_right(self._kept, cursor, key=itemgetter(0)) - 1

    def so_far(self, *, undone: bool = False) -> "History":
        """Another history, which later acts leave alone."""
        other = History(self.start, pictures=self.pictures)
        other.cursor, other.game = self.cursor, self.game
        other.acts, other._kept, other._tied = self.acts[:], self._kept[:], set(self._tied)
        other._end_at(len(self.acts) if undone else self.cursor)
        return other

    def titled(self, title: str) -> "History":
        """The same under another name, with what was undone."""
        other = self.so_far(undone=True)
        other._kept = [(cursor, replace(game, title=title)) for cursor, game in self._kept]
        other.start, other.game = other._kept[0][1], replace(self.game, title=title)
        return other

    def game_at(self, cursor: int) -> Game:
        if cursor == self.cursor:
            return self.game
        first, game = self._kept[self._kept_for(cursor)]
        return apply(game, _events(self.acts[first:cursor]))

    @property
    def prepared(self) -> int:
        """Where the fight begins, after the GM's setting up."""
        acts = enumerate(self.acts[: self.cursor])
        return next((n for n, act in acts if any(r.kind != "gm" for r in act.reports)), self.cursor)

    def characters(self) -> dict[str, Fighter]:
        """The fighters who are characters. One who was removed is as he last was."""
        return {one.tie.character: one for one in self.last_seen(self._tied) if one.tie}

    def last_seen(self, ids: Collection[int]) -> Iterator[Fighter]:
        """All on every map: before each removal of one of these, and then as they are now."""
        losses = (
            n
            for n, act in enumerate(self.acts[: self.cursor] if ids else ())
            if any(
                isinstance(e, Razed) or (isinstance(e, Removed) and e.id in ids) for e in act.events
            )
        )
        games = (*map(self.game_at, losses), self.game)
        return (one for game in games for one in game.on_all_maps.values())

    def landmark(self, cursor: int) -> tuple[int, int]:
        """The same in every copy of a game that has come that way, even if it was undone since."""
        acts = self.acts[max(0, cursor - 8) : cursor]
        words = [(act.label, [(r.text, r.detail) for r in act.reports]) for act in acts]
        return self.nearest(cursor), zlib.crc32(msgspec.json.encode(words))

    def has_passed(self, landmark: tuple[int, int] | None) -> bool:
        return not landmark or self.landmark(landmark[0]) == landmark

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


def _events(acts: Iterable[Act]) -> Iterable[Event]:
    return chain.from_iterable(map(_EVENTS, acts))


def _weight(acts: Sequence[Act]) -> int:
    return len(acts) + sum(map(len, map(_EVENTS, acts)))


def shared_acts(first: Sequence[Act], second: Sequence[Act]) -> int:
    """How many acts two moments of one history have in common."""
    same = min(len(first), len(second))
    while same and first[same - 1] is not second[same - 1]:
        same -= 1
    return same
