"""Ties a hosted table to the window. It outlives a game, so that the players stay seated."""

import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, QSizeF, Qt, QTimer
from PySide6.QtWidgets import QApplication

from lanik_qt.engine.fog import party
from lanik_qt.engine.session import Session
from lanik_qt.files.opening import CHARACTER
from lanik_qt.model import progress
from lanik_qt.model.commands import Command, FoldBack, OpenContact, ResolveSegment, Wait
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import Point
from lanik_qt.net.clerk import Waiting
from lanik_qt.net.host import Host
from lanik_qt.net.messages import Ask, Bring, Framing, Ping, Remark
from lanik_qt.net.register import Register, read
from lanik_qt.ui.courier import post_to
from lanik_qt.ui.desk import CROWD
from lanik_qt.ui.hosting.panel import PlayersPanel
from lanik_qt.ui.idle import when_idle
from lanik_qt.ui.map.results import request_marks
from lanik_qt.ui.panels.chat import speaker
from lanik_qt.ui.table import Table

if TYPE_CHECKING:
    from lanik_qt.ui.window import Window

KEPT_AS = "table"
_RETRY_MS, _KEEP_MS = 30, 1000
_ENDS = ResolveSegment, Wait, OpenContact, FoldBack


class Hosting(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.host: Host | None = None
        self._tied: Table | None = None
        self._first_time = True
        self._noticed: set[object] = set()
        self._warned_of: list[Ask] = []
        self._heard: tuple[Remark, ...] = ()  # the last in the chat
        self.panel, self._retry = PlayersPanel(self), QTimer(self)
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self.panel)
        window.addAction(self.panel.first)
        self.panel.hide()
        self._retry.setSingleShot(True)
        self._retry.timeout.connect(lambda: self._call(self.host.work if self.host else bool))
        self._logs = QTimer(self)  # they are kept a moment later, so that no act waits for it
        self._logs.setSingleShot(True)
        self._logs.timeout.connect(lambda: self.host.keep() if self.host else None)
        self._posted = post_to(self)
        window.seated.connect(self._change_game)
        window.closed.connect(self._close)
        window.display().changed.connect(self._follow_screen)

    @property
    def table(self) -> Table:
        assert self._tied
        return self._tied

    @property
    def session(self) -> Session:
        return self.table.desk.session

    @property
    def busy(self) -> bool:
        desk, pressed = self.table.desk, QApplication.mouseButtons() != Qt.MouseButton.NoButton
        return bool(
            desk.dragging or desk.throw or desk.busy or pressed or QApplication.activeModalWidget()
        )

    def perform(self, command: Command, receipt: str) -> None:
        journal, earlier = self.table.desk.journal, self.table.desk.journal.receipt
        journal.receipt = receipt
        try:
            self.table.desk.perform(command)
        except BadInput:
            journal.receipt = earlier
            raise

    def _post(self, call: Callable[[], object]) -> None:
        self._posted(lambda: self._call(call))

    def _call(self, call: Callable[[], object]) -> None:
        if self.host:
            call()
        if self.host and self.host.backlog:
            self._retry.start(_RETRY_MS)

    def start_or_show(self, *, again: bool = False) -> None:
        """`again` takes it up as a crash left it."""
        if self.host:
            self.panel.setVisible(not self.panel.isVisible())
            return
        register = read(KEPT_AS, Register)
        register.name = f"The table on {socket.gethostname().partition('.')[0][:40]}"
        if not (again and register.code):
            register.begin()
        # After a restart a frozen picture is gone, and the live one may be a secret.
        if register.veiled and self._first_time:
            self._window.display().adjust("blackout", True)
        self._first_time = False
        self._tie(register, same_game=again or self._window.table is self._tied)
        host = Host(register, KEPT_AS, self, self._post)
        host.changed, host.pinged = self._refresh, self._pinged
        host.warned = self.table.desk.warned.emit
        host.open()
        self.host, self._heard = host, register.chat[-1:]
        self._keep_journal()
        self._follow_screen()
        self._refresh()
        self.panel.show()

    def _tie(self, register: Register, *, same_game: bool) -> None:
        table = self._window.table
        assert table
        if table.desk.journal.receipt:
            register.settle(table.desk.journal.receipt)
        for seat in () if same_game else register.seats.values():
            kept = [ask for ask in seat.waiting if isinstance(ask.request, Bring)]
            if kept != seat.waiting:
                seat.tell("Your request has lapsed, as the GM has opened a game.")
            seat.ready, seat.waiting = 0, kept
        if table is not self._tied:
            self._tied = table
            table.desk.recorded.connect(self._publish_first)
            table.desk.changed.connect(self._publish)
            table.desk.objection = self._objection
            table.players.feed.pinged.connect(self._ping)
            table.players.feed.looked.connect(self._follow_screen)

    def _change_game(self) -> None:
        """The next may not be ready for their eyes."""
        if host := self.host:
            host.register.paused = True
            self._tie(host.register, same_game=False)
            host.warned = self.table.desk.warned.emit
            host.save()
            self._follow_screen()
            self._keep_journal()
            words, screen = (
                "The laptops are paused. Press Resume to show them this game.",
                self._window.display(),
            )
            live = screen.isVisible() and not (screen.frozen or screen.blackout)
            self._window.notice.say(words + " Your table screen shows it already." * live)
        else:
            self._tied = None  # or all of that game would stay in memory

    def _keep_journal(self) -> None:
        """Even before any act, or a crash would leave nothing to host again."""
        journal = self.table.desk.journal
        if (journal.receipt is None) == bool(self.host) or (self.host and not journal.holds_play):
            journal.receipt = (journal.receipt or "") if self.host else None
            with suppress(BadInput):  # the next act tells of it
                journal.record()

    def _publish_first(self) -> None:
        if self.host:
            if not self._crowded:
                self.host.publish(at_once=True)
            self._logs.start(_KEEP_MS)

    def _publish(self) -> None:
        if self.host:
            self._keep_journal()
            if words := self.host.clerk.taken_back():
                self._window.notice.say(words)
            if self._crowded:
                when_idle(self, partial(self._call, self.host.publish))
            else:
                self.host.publish()

    @property
    def _crowded(self) -> bool:
        """Then the players' news and the GM's repaint would together stall his window."""
        return len(self.session.game.fighters) > CROWD

    def _objection(self, command: Command) -> str:
        """Once, to an act that a request would lapse with."""
        waiting = [each for each in (self.host.waiting if self.host else ()) if each.petition]
        asks, ends = [each.ask for each in waiting], isinstance(command, _ENDS)
        if not (asks and ends) or asks == self._warned_of:
            return ""
        self._warned_of = asks
        self.panel.show()
        names = dict.fromkeys(each.seat.name for each in waiting)
        who = f"{' and '.join(names)} {'are' if len(names) > 1 else 'is'}"
        return f"{who} waiting for your answer. Press again to go on without."

    def _follow_screen(self) -> None:
        display = self._window.display()
        centre = (
            (display.locked.center().x(), display.locked.center().y())
            if display.locked
            else display.centre
        )
        framing = Framing(
            display.blackout, display.true_scale, bool(display.locked), centre, display.turns
        )
        if not (host := self.host):
            return
        framing = replace(host.framing, blackout=display.blackout) if display.frozen else framing
        screen = framing, display.frozen, self.table.players.feed.eyes
        veiled, host.register.veiled = host.register.veiled, display.blackout or display.frozen
        if screen != (host.framing, host.frozen, host.eyes) or veiled != host.register.veiled:
            host.framing, host.frozen, host.eyes = screen
            (host.publish if veiled == host.register.veiled else host.save)()

    def _ping(self, at: Point) -> None:
        if self.host:
            self.host.ping(at)

    def _pinged(self, ping: Ping) -> None:
        self.table.players.feed.pings.add(ping.at, self.session.game.board.square, ping.by)

    def _refresh(self) -> None:
        host, display = self.host, self._window.display()
        waiting = host.waiting if host else []
        glass = (
            next((link.glass for link in host.links.values() if link.glass), None) if host else None
        )
        if (remote := QSizeF(glass.across, glass.down) if glass else None) != display.remote:
            display.remote = remote
            display.changed.emit()
        ways = ((each.petition.way, each.seat.name) for each in waiting if each.petition)
        self.table.scene.requests.show(mark for way, by in ways for mark in request_marks(way, by))
        if host:
            self.panel.refresh(host)
            heard, self._heard = self._heard, host.register.chat[-1:]
            if heard != self._heard and not self.panel.isVisible():
                self._window.notice.say("".join(speaker(new) + new.text for new in self._heard))
            noticed, self._noticed = (
                self._noticed,
                {*host.knocks, *((w.seat.key, w.ask.serial) for w in waiting)},
            )
            if self._noticed - noticed and not self.panel.isVisible():
                self._window.notice.say("A player is waiting for you. F12 shows who.")

    def say(self, words: str) -> None:
        if self.host:
            with self.host.changing():
                self.host.clerk.say("", words)

    def roll(self, dice: str) -> None:
        if self.host:
            with self.host.changing():
                self.host.clerk.roll("", dice)

    def answer(self, waiting: Waiting, *, allow: bool) -> None:
        seat, ask, _ = waiting
        if not (host := self.host):
            return
        if allow and (self.table.desk.throw or self.table.desk.dragging):
            self.table.desk.warned.emit("Finish your own act first.")
            return
        if allow and waiting.petition and host.register.paused:
            self.table.desk.warned.emit("End the pause first.")
            return
        with host.changing():
            if not allow:
                host.clerk.strike_off(seat, ask, "The GM has refused that.")
            elif isinstance(ask.request, Bring):
                name = self._seat_character(host, ask.request.character, seat.name)
                why = "" if name else "The GM has not taken your character."
                if (player := host.register.player_of(name)) and player is not seat:
                    self._window.notice.say(why := f"{name} is {player.name}’s already.")
                host.clerk.strike_off(seat, ask, why)
                if not why:
                    host.give(seat, name)
            else:
                host.clerk.allow(seat, ask)

    def _seat_character(self, host: Host, file: bytes, player: str) -> str:
        """The first of the party lands in the middle of the GM's view, which may be a secret."""
        game, register, screen = self.session.game, host.register, self._window.display()
        if game.fog != "sight" or party(game):
            return self._take_in(file, player)
        paused, live = register.paused, screen.isVisible() and not screen.frozen
        register.paused = True
        screen.adjust("frozen", screen.frozen or live)
        if name := self._take_in(file, player):
            held = "The laptops are paused" + " and the table screen is frozen" * live
            go_on = "Resume" + " and F10" * live
            self._window.notice.say(f"{held}. Shift-drag {name} to his place, then press {go_on}.")
        else:
            register.paused = paused
            screen.adjust("frozen", screen.frozen and not live)
        return name

    def _take_in(self, file: bytes, player: str) -> str:
        """As if his file had been dropped on the map. Returns his name there."""
        window = self._window
        try:
            characters = window.characters
            with TemporaryDirectory() as folder:
                (path := Path(folder, f"brought{CHARACTER}")).write_bytes(file)
                ids = characters.post.take_in([path], window)
            if ids and characters.muster.put_on_map(ids, window):
                fighters = self.session.game.fighters.values()
                return next((f.name for f in fighters if f.tie and f.tie.character in ids), "")
        except (BadInput, OSError) as error:
            cause = str(error).rpartition(f"{CHARACTER}: ")[2]
            window.notice.say(f"{player}’s character cannot be taken: {cause}", bad=True)
        except progress.Cancelled:
            pass
        return ""

    def stop(self) -> None:
        self._close()
        self._keep_journal()
        self._refresh()
        self.panel.put_away()

    def _close(self) -> None:
        host, self.host = self.host, None
        if host:
            host.close()
