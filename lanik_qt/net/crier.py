"""What each seat is told of the game: his glimpse, his log, and the ground."""

from collections.abc import Callable, Collection, Sequence
from itertools import count

from lanik_qt.engine.chart import Knowledge
from lanik_qt.engine.fog import lamplight
from lanik_qt.engine.glimpse import Glimpse, Lookout
from lanik_qt.engine.hearsay import Hearsay
from lanik_qt.engine.history import shared_acts
from lanik_qt.engine.session import Session
from lanik_qt.model.events import Act
from lanik_qt.net.mapmaker import Mapmaker
from lanik_qt.net.messages import MOST_LINES, Line
from lanik_qt.net.stream import Offer, Sheaf

_RECALLED = 60  # acts that one who comes late is told of


class _Listener:
    def __init__(self) -> None:
        self.offer, self.heard = Offer(), 0  # so many acts
        self.acts: list[int] = []  # of each line
        self.numbers = count()


class Crier:
    def __init__(self, charted: Callable[[Sheaf], object]) -> None:
        self.lookout, self.mapmaker = Lookout(), Mapmaker(charted)
        self._listeners: dict[str, _Listener] = {}
        self._acts: list[Act] = []
        self._map: tuple[object, ...] = ()
        self._maps = 0
        self._read: tuple[object, ...] = ()
        self._hearsay: dict[int, Hearsay] = {}
        self._to_chart: Callable[[], None] | None = None

    def last(self, key: str) -> Offer:
        return self._listeners[key].offer if key in self._listeners else Offer()

    def read(self, session: Session, *, exact: bool) -> None:
        history, game, board = session.history, session.game, session.game.board
        if self._read == (history, id(game), history.cursor, exact):
            return
        self._read, self._session, self._game, self._exact = (
            (history, id(game), history.cursor, exact),
            session,
            game,
            exact,
        )
        self.lookout.read(session, exact=exact)
        if (map := (history, game.site, board.size, board.picture)) != self._map:
            self._map, self._maps = map, self._maps + 1
        same = min(shared_acts(self._acts, history.acts), history.cursor)
        self._acts[same:], self._hearsay = history.acts[same : history.cursor], {}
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

    def tell(self, key: str, eyes: Collection[int]) -> Offer:
        listener = self._listeners.setdefault(key, _Listener())
        glimpse = self.lookout.glimpse(eyes)
        lines = self._lines(listener, glimpse)
        listener.offer = Offer(None, glimpse, lines, (), self._maps)
        return listener.offer

    def forget(self, key: str) -> None:
        self._listeners.pop(key, None)

    def _lines(self, listener: _Listener, glimpse: Glimpse) -> tuple[Line, ...]:
        acts, old, first = self._acts, listener.offer, listener.heard
        if first == len(acts) and (not listener.acts or listener.acts[-1] < first):
            return old.lines
        watched = old.glimpse and old.map == self._maps and first == len(acts) - 1
        before = old.glimpse.game.fighters if old.glimpse and watched else None
        told = [
            (n, line)
            for n, line in zip(listener.acts, old.lines, strict=True)
            if n < first and not _replaced(acts, n)
        ]
        for n in range(max(first, len(acts) - _RECALLED), len(acts)):
            reports = () if _replaced(acts, n) else self._of(n).heard(glimpse.game.fighters, before)
            told += ((n, Line(next(listener.numbers), acts[n].segment, one)) for one in reports)
        listener.heard, listener.acts = len(acts), [n for n, _ in told[-MOST_LINES:]]
        return tuple(line for _, line in told[-MOST_LINES:])

    def _of(self, n: int) -> Hearsay:
        if n not in self._hearsay:
            reports, party = self._acts[n].reports, set(self.lookout.party)
            self._hearsay[n] = Hearsay(reports, self._game, party, exact=self._exact)
        return self._hearsay[n]


def _replaced(acts: Sequence[Act], n: int) -> bool:
    return n + 1 < len(acts) and acts[n + 1].replaces
