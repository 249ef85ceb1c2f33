"""The players' panel: how to join, who knocks, what waits for the GM, the seats and the chat."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from lanik_qt.engine.fog import party
from lanik_qt.files.characters import name_in
from lanik_qt.model.state import Value, among
from lanik_qt.net.addresses import EVERYWHERE
from lanik_qt.net.host import Host
from lanik_qt.net.messages import LONGEST_NAME, Ask, Bring, plain
from lanik_qt.net.register import Leash, Seat
from lanik_qt.rules.forms import Field
from lanik_qt.ui.panels.chat import Chat
from lanik_qt.ui.panels.forms import Form
from lanik_qt.ui.panels.widgets import button, entry, literal, plain_tip, scrolling, text

if TYPE_CHECKING:
    from lanik_qt.ui.hosting.hosting import Hosting

_LEASH = Field("leash", "Players", "choice", choices=get_args(Leash))
_EXACT = Field("exact", "Foes’ numbers", "choice", choices=("hidden", "open"))
Answers = dict[str, Callable[[], object]]
_Card = tuple[str, str, Answers]  # what is asked, and a remark


class PlayersPanel(QDockWidget):
    def __init__(self, hosting: "Hosting") -> None:
        super().__init__("Players")
        self._hosting = hosting
        self.setTitleBarWidget(QWidget())
        self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.code, self.address = text(style="code", wrap=False), text(style="muted")
        for label in (self.code, self.address):
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.pause, self.stop = (
            button("Pause", self._pause, "brush"),
            button("Stop", hosting.stop, "brush"),
        )
        self.pause.setCheckable(True)
        self.pause.setToolTip("The players keep their last view, and cannot act")
        self.stop.setToolTip("Stop hosting. The seats are kept for next time")
        self.first = QAction("Allow the first request", self)
        self.first.setShortcut("Ctrl+Return")
        self.first.setAutoRepeat(False)
        self.first.triggered.connect(lambda: self.requests[0][0].click() if self.requests else None)
        self.form, self.chat, self._list = Form(), Chat(), scrolling(QWidget())
        self.requests: list[list[QPushButton]] = []
        self.seats: dict[str, QPushButton] = {}
        self._listed: object = None
        self._queue: list[object] = []
        self.chat.said.connect(hosting.say)
        self.chat.rolled.connect(hosting.roll)
        self.chat.refused.connect(lambda why: hosting.table.desk.warned.emit(why))
        page, top = QWidget(), QHBoxLayout()
        page.setFixedWidth(272)
        top.addWidget(self.code, 1)
        for each in (self.pause, self.stop):
            each.setFixedWidth(54)
            top.addWidget(each)
        column = QVBoxLayout(page)
        column.setContentsMargins(12, 10, 8, 10)
        column.addLayout(top)
        column.addWidget(self.address)
        column.addWidget(self.form)
        column.addWidget(self._list, 5)
        column.addWidget(self.chat, 3)
        self.setWidget(page)

    def _pause(self) -> None:
        if host := self._hosting.host:
            self._hosting.table.desk.warned.emit("")  # it may be asking for this
            with host.changing():
                host.register.paused = not host.register.paused

    def _set(self, key: str, value: Value) -> None:
        if host := self._hosting.host:
            with host.changing():
                setattr(host.register, key, value == "open" if key == "exact" else value)
            self._hosting.table.view.setFocus()

    def put_away(self) -> None:
        """Its buttons would keep the last host, and all of his game."""
        self.hide()
        self._listed, self._queue, self.requests, self.seats = None, [], [], {}
        self._list.setWidget(QWidget())

    def refresh(self, host: Host) -> None:
        register = host.register
        self.code.setText(register.code)
        self.address.setText(_directions(host))
        self.pause.setChecked(register.paused)
        self.pause.setText("Resume" if register.paused else "Pause")
        numbers = _EXACT.choices[register.exact]
        self.form.show_fields({_LEASH: register.leash, _EXACT: numbers}, self._set)
        self.chat.show_remarks(register.chat)
        # In the order in which they came, or one could take another's place under the GM's finger.
        cards = dict(self._cards(host))
        self._queue = [key for key in dict.fromkeys((*self._queue, *cards)) if key in cards]
        seats = [(s.key, host.plays(s), *_described(host, s)) for s in register.seats.values()]
        asked = [(key, cards[key][:2]) for key in self._queue]
        # Only when it differs, for the same reason.
        if (listed := (host, asked, seats, host.clerk.held)) != self._listed:
            self._listed = listed
            self._fill(host, [cards[key] for key in self._queue])

    def _cards(self, host: Host) -> Iterator[tuple[object, _Card]]:
        for link in host.knocks:
            words = (
                f"{_name(link.hello.name)} wants to {'watch' if link.hello.spectator else 'play'}"
            )
            answers: Answers = {
                "Let in": partial(host.admit, link),
                "Turn away": partial(host.turn_away, link),
            }
            yield link, (words, f"From {link.sender}", answers)
        for each in host.waiting:
            answer, name = partial(self._hosting.answer, each), each.seat.name
            answers = {"Allow": partial(answer, allow=True), "Refuse": partial(answer, allow=False)}
            said = (
                (f"{name}: {each.petition.words}", each.petition.objection)
                if each.petition
                else (f"{name} brings a character", _brought(each.ask))
            )
            yield (each.seat.key, each.ask.serial), (*said, answers)

    def _fill(self, host: Host, cards: Sequence[_Card]) -> None:
        page, self.requests, self.seats = QWidget(), [], {}
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 4, 2, 0)
        if host.clerk.held:
            why = "Paused." if host.register.paused else "None of the party is on this map."
            column.addWidget(text(f"{why} The players keep their last view.", "fault"))
        for card in cards:
            column.addWidget(self._request(*card))
        seats = sorted(host.register.seats.values(), key=lambda seat: seat.key not in host.links)
        playing = list(filter(host.plays, seats))
        ready = sum(map(host.is_ready, playing))
        column.addWidget(
            text("Seats" + f" · {ready} of {len(playing)} ready" * bool(playing), "section")
        )
        if not seats:
            column.addWidget(text("No one has joined yet.", "muted"))
        for seat in seats:
            column.addLayout(self._seat(host, seat))
        column.addStretch()
        self._list.takeWidget().deleteLater()  # one of its buttons may be the caller
        self._list.setWidget(page)

    def _request(self, words: str, remark: str, answers: Answers) -> QFrame:
        frame, row = QFrame(), QHBoxLayout()
        frame.setObjectName("request")
        column = QVBoxLayout(frame)
        column.setContentsMargins(8, 6, 8, 6)
        column.setSpacing(3)
        column.addWidget(_narrow(text(words, "strong")))
        if remark:
            column.addWidget(_narrow(text(remark, "muted")))
        buttons = [button(name, does, "small") for name, does in answers.items()]
        if not self.requests:
            buttons[0].setToolTip("Ctrl+Enter")
        for each in buttons:
            row.addWidget(each)
        column.addLayout(row)
        self.requests.append(buttons)
        return frame

    def _seat(self, host: Host, seat: Seat) -> QHBoxLayout:
        row, words, (name, about) = QHBoxLayout(), QVBoxLayout(), _described(host, seat)
        more = self.seats[seat.name] = button(
            "Seat" if seat.spectator else "Fighters", bool, "small"
        )
        more.setFixedWidth(78)
        more.setAccessibleName(f"{seat.name}’s seat")
        more.setMenu(menu := QMenu(more))
        menu.aboutToShow.connect(partial(self._fill_menu, menu, host, seat))
        words.setSpacing(0)
        words.addWidget(_narrow(text(name, "strong" if seat.key in host.links else "", wrap=False)))
        words.addWidget(_narrow(text(about, "muted")))
        row.addLayout(words, 1)
        row.addWidget(more)
        return row

    def _fill_menu(self, menu: QMenu, host: Host, seat: Seat) -> None:
        game = self._hosting.session.game
        menu.clear()
        here = [game.fighters[id].name for id in party(game) if not seat.spectator]
        for name in here + [name for name in seat.fighters if not among(name, here)]:
            his = (player := host.register.player_of(name)) is seat
            words = literal(f"{name} ({player.name} has him)" if player and not his else name)
            offered = entry(menu, words, partial(host.give, None if his else seat, name))
            offered.setCheckable(True)
            offered.setChecked(his)
        if menu.isEmpty() and not seat.spectator:
            entry(
                menu, literal(f"None of the {' or '.join(game.player_sides)} is here")
            ).setEnabled(False)
        menu.addSeparator()
        entry(menu, "Take back the seat", partial(host.revoke, seat))


def _directions(host: Host) -> str:
    where = " or ".join(map(str, host.addresses[:3]))
    if host.addresses[0].loopback and host.register.bind == EVERYWHERE:
        return f"This computer is on no network, so only it can join, at {where}."
    return f"Players choose Join, then this table or {where}, and type the code."


def _name(typed: str) -> str:
    return plain(typed)[:LONGEST_NAME] or "A guest"


def _brought(ask: Ask) -> str:
    return plain(name_in(ask.request.character)[:60]) if isinstance(ask.request, Bring) else ""


def _narrow(label: QLabel) -> QLabel:
    """A long name must not push the buttons out of the panel."""
    label.setMinimumWidth(1)
    label.setToolTip(plain_tip(label.text()))
    return label


def _described(host: Host, seat: Seat) -> tuple[str, str]:
    state = "away" if seat.key not in host.links else "ready" * host.is_ready(seat)
    fighters = host.clerk.stage.session.game.fighters
    ids = host.clerk.fighters_of(seat)
    his = ", ".join(fighters[id].name for id in ids[:6]) + f" and {len(ids) - 6} more" * bool(
        ids[6:]
    )
    if seat.spectator:
        his = (
            "is blacked out" if host.framing.blackout else "is frozen" if host.frozen else "watches"
        )
    elif not his:
        his = f"{seat.fighters[-1]} is not in play here" if seat.fighters else "has no fighter yet"
    return " · ".join(filter(None, (seat.name, state))), his
