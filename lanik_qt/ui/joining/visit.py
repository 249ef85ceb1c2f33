"""Brings what a guest is told into the window's thread."""

from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from lanik_qt.net.addresses import Address
from lanik_qt.net.guest import Guest, State, Tidings
from lanik_qt.net.messages import Hello, Ping, Tile
from lanik_qt.net.replica import Told
from lanik_qt.ui.courier import post_to


class Visit(QObject):
    stated, told, tiled, pinged = Signal(), Signal(), Signal(object), Signal(object)

    def __init__(self, addresses: Sequence[Address], hello: Hello, parent: QObject) -> None:
        super().__init__(parent)
        self.state: State | None = None
        self.news = Told()
        self._tidings: deque[Tidings] = deque()
        self._post = post_to(self)
        self.guest = Guest(addresses, hello, self._hear)

    @property
    def seated(self) -> bool:
        return self.state is not None and self.state.kind == "seated"

    def _hear(self, tidings: Tidings) -> None:
        self._tidings.append(tidings)
        self._post(self._pass_on)

    def _pass_on(self) -> None:
        """One at a time, so that an act is painted before the ground that it uncovers."""
        match self._tidings.popleft() if self._tidings else None:
            case State() as state:
                self.state = state
                self.stated.emit()
            case Tile() as tile:
                self.tiled.emit(tile)
            case Ping() as ping:
                self.pinged.emit(ping)
            case Told() as news:
                outdated = len(self._tidings) > 2 and isinstance(self._tidings[0], Told)
                if not (outdated and news.atlas and news.atlas.charted):
                    self.news = news if news.glimpse else self._as_he_last_saw_it(news)
                    self.told.emit()

    def _as_he_last_saw_it(self, news: Told) -> Told:
        """For one who comes back while the game is held."""
        assert news.status
        own = self.news.status.own if self.news.status else ()
        return self.news._replace(status=replace(news.status, own=own), chat=news.chat)
