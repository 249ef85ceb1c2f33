"""What each seat is told of the game: his glimpse, his log, and the ground."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import count, islice, takewhile
from zlib import crc32

from lanik_qt.engine.chart import Knowledge
from lanik_qt.engine.fog import lamplight
from lanik_qt.engine.glimpse import Glimpse, Lookout
from lanik_qt.engine.hearsay import Hearsay, Names
from lanik_qt.engine.history import History, shared_acts
from lanik_qt.engine.session import Session
from lanik_qt.model.events import Act, Placed, Visited
from lanik_qt.model.progress import Relay
from lanik_qt.model.state import Fighter
from lanik_qt.net.mapmaker import Mapmaker
from lanik_qt.net.messages import MOST_LINES, Line
from lanik_qt.net.register import Seat, Witnessed
from lanik_qt.net.stream import Offer, Sheaf

_RECALLED = 60  # acts that one who comes late is told of
_OTHER_GAMES = 4  # whose logs a seat keeps


class _Listener:
    def __init__(self) -> None:
        self.offer, self.heard = Offer(), 0  # so many acts
        self.log: tuple[Witnessed, ...] = ()  # for each line
        self.overruled: list[Witnessed] = []  # they come back if the ruling is undone
        self.numbers, self.away = count(), False
        self.history = -1  # the number of the one that his log is of


class Crier:
    def __init__(self, charted: Callable[[Sheaf], object], post: Relay) -> None:
        self.lookout, self.mapmaker = Lookout(), Mapmaker(charted, post)
        self._listeners: dict[str, _Listener] = {}
        self._acts: list[Act] = []
        self._map: tuple[object, ...] = ()
        self._history = self._maps = self._origin = 0  # the first two count up
        self._read: tuple[object, ...] = ()
        self._hearsay: dict[int, Hearsay] = {}
        self._names: dict[bool, Names] = {}  # for the last act, and for older ones
        # With the glimpse whose id is in the key, so that no other can take that id.
        self._heard: dict[tuple[int, int, int], tuple[Glimpse | None, list[Witnessed]]] = {}
        self._to_chart: Callable[[], None] | None = None

    def close(self) -> None:
        """A closed host waits for the collector, and must keep no map meanwhile."""
        self.mapmaker.close()
        self.lookout, self._acts, self._read, self._map = Lookout(), [], (), ()

    def last(self, key: str) -> Offer:
        return self._listeners[key].offer if key in self._listeners else Offer()

    def read(self, session: Session, *, exact: bool) -> None:
        history, game, board = session.history, session.game, session.game.board
        if self._read == (history, id(game), history.cursor, exact):
            return
        self._read = history, id(game), history.cursor, exact
        self._game, self._exact = game, exact
        self.lookout.read(session, exact=exact)
        if self._map and self._map[0] is not history:
            self._history += 1
        if (map := (history, game.site, board.size, board.picture)) != self._map:
            self._map, self._maps = map, self._maps + 1
            cast = [(one.name, one.concealed) for one in history.start.fighters.values()]
            self._origin = crc32(repr((history.start.seed, cast)).encode())
        same = min(shared_acts(self._acts, history.acts), history.cursor)
        self._acts[same:], self._hearsay = history.acts[same : history.cursor], {}
        self._names, self._heard = {}, {}
        for listener in self._listeners.values():
            listener.heard = min(listener.heard, same)
        view, number = self.lookout.view, self._maps
        pools = lamplight(game, session.survey)
        known = Knowledge(view.game.board, view.seen, view.remembered, game.patches, pools)
        picture = history.pictures[board.picture] if board.picture else None
        self._to_chart = lambda: self.mapmaker.draw(number, known, picture)

    def chart(self) -> None:
        """Once the news is out, as it would take the interpreter from that."""
        if self._to_chart:
            self._to_chart()
        self._to_chart = None

    def knows(self, key: str) -> bool:
        return key in self._listeners

    def tell(self, seat: Seat, eyes: Collection[int]) -> None:
        listener = self._listeners.setdefault(seat.key, _Listener())
        if listener.history != self._history:
            self._recall(listener, seat)
        glimpse = self.lookout.glimpse(eyes)
        lines = self._lines(listener, glimpse, eyes)
        listener.offer, seat.log = Offer(None, glimpse, lines, (), self._maps), listener.log
        listener.away = False

    def pass_over(self, key: str) -> None:
        """What happens until he is told again, he does not witness."""
        if key in self._listeners:
            self._listeners[key].away = True

    def forget(self, key: str) -> None:
        self._listeners.pop(key, None)

    def _recall(self, listener: _Listener, seat: Seat) -> None:
        """What he witnessed when this game was last hosted, or last open."""
        listener.history = self._history
        logs = [log for log in (seat.log, *seat.other_logs) if log]
        still = max((tuple(takewhile(self._stands, log)) for log in logs), key=len, default=())
        # Two saves of one game begin alike.
        others = {log[0]: log for log in reversed(logs) if log != still}
        seat.other_logs = [log for log in logs if others.get(log[0]) is log][:_OTHER_GAMES]
        listener.offer = Offer(lines=self._written(listener, [], still))
        listener.heard = listener.log[-1].act + 1 if listener.log else 0

    def _stands(self, line: Witnessed) -> bool:
        return line.mark == self._mark(line.act, line.report)

    def _mark(self, act: int, report: int) -> int | None:
        reports = self._acts[act].reports if act < len(self._acts) else ()
        return crc32(reports[report].text.encode(), self._origin) if report < len(reports) else None

    def _lines(
        self, listener: _Listener, glimpse: Glimpse, eyes: Collection[int]
    ) -> tuple[Line, ...]:
        acts, old, first = self._acts, listener.offer, listener.heard
        back = self._no_longer_overruled(listener)
        if first == len(acts) and not back and (not listener.log or listener.log[-1].act < first):
            return old.lines
        gone = {act for act in {each.act for each in listener.log} if _replaced(acts, act)}
        listener.overruled += (each for each in listener.log if each.act in gone) if gone else ()
        watched = not listener.away and old.map == self._maps and first == len(acts) - 1
        kept = [
            (each, line)
            for each, line in zip(listener.log, old.lines, strict=True)
            if each.act < first and each.act not in gone
        ]
        listener.heard = len(acts)
        latest = [
            each
            for each in self._witnessed(first, glimpse, old.glimpse if watched else None)
            if each.manner != "lost" or acts[each.act].reports[each.report].actor in eyes
        ]
        return self._written(listener, kept, back + latest)

    def _witnessed(self, first: int, now: Glimpse, then: Glimpse | None) -> list[Witnessed]:
        """Of the acts from that one on. Those who see the same hear the same."""
        if (key := (first, id(now), id(then))) not in self._heard:
            acts, before = self._acts, then.game.fighters if then else None
            latest = (
                Witnessed(act, report, manner, self._mark(act, report) or 0)
                for act in reversed(range(max(first, len(acts) - _RECALLED), len(acts)))
                if not _replaced(acts, act)
                for report, manner in self._of(act).heard(now.game.fighters, before)
            )
            self._heard[key] = then, list(islice(latest, MOST_LINES))[::-1]
        return self._heard[key][1]

    def _no_longer_overruled(self, listener: _Listener) -> list[Witnessed]:
        still = (each for each in listener.overruled[-MOST_LINES:] if each.act < listener.heard)
        back, listener.overruled = list[Witnessed](), []
        for each in filter(self._stands, still):
            (listener.overruled if _replaced(self._acts, each.act) else back).append(each)
        return back

    def _written(
        self, listener: _Listener, kept: list[tuple[Witnessed, Line]], new: Iterable[Witnessed]
    ) -> tuple[Line, ...]:
        for each in new:
            report = self._of(each.act).told(each.report, each.manner)
            elsewhere = bool(kept) and self._moved_on(kept[-1][0].act, each.act)
            line = Line(next(listener.numbers), self._acts[each.act].segment, report, elsewhere)
            kept.append((each, line))
        listener.log = tuple(each for each, _ in kept[-MOST_LINES:])
        return tuple(line for _, line in kept[-MOST_LINES:])

    def _moved_on(self, earlier: int, later: int) -> bool:
        """Whether these two acts ended on different maps."""
        between = (event for act in self._acts[earlier + 1 : later + 1] for event in act.events)
        if Visited not in map(type, between):
            return False
        return self._played.game_at(earlier + 1).site != self._played.game_at(later + 1).site

    @property
    def _played(self) -> History:
        assert isinstance(self._read[0], History)
        return self._read[0]

    def _lately(self) -> Iterator[Fighter]:
        """All whom the acts that one who comes late is told of could name."""
        first = max(0, len(self._acts) - _RECALLED)
        yield from self._played.game_at(first).on_all_maps.values()
        events = (event for act in self._acts[first:] for event in act.events)
        yield from (event.fighter for event in events if isinstance(event, Placed))

    def _of(self, n: int) -> Hearsay:
        if n not in self._hearsay:
            reports, party = self._acts[n].reports, set(self.lookout.party)
            old = n < len(self._acts) - 1
            if old not in self._names:
                self._names[old] = Names(self._game, self._lately() if old else ())
            self._hearsay[n] = Hearsay(reports, self._names[old], party, exact=self._exact)
        return self._hearsay[n]


def _replaced(acts: Sequence[Act], n: int) -> bool:
    return n + 1 < len(acts) and acts[n + 1].replaces
