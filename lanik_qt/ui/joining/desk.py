"""A player's side of the game: what he would do is asked of the GM's app."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtWidgets import QWidget

from lanik_qt.engine.atlas import GuestSession
from lanik_qt.engine.fog import party
from lanik_qt.engine.wishes import Walk, Wish, wish_for
from lanik_qt.files.autosave import Journal
from lanik_qt.model.commands import Command
from lanik_qt.model.plane import Point
from lanik_qt.model.reports import Report
from lanik_qt.net.messages import Request, Say, Throw, Withdraw
from lanik_qt.rules.protocol import Intent
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.joining.visit import Visit

SLOW = 0.3  # seconds, for an answer
_UNSIGHTED = "will attack one whom he cannot see yet"


class GuestDesk(Desk):
    session: GuestSession

    def __init__(self, visit: Visit, session: GuestSession, parent: QWidget) -> None:
        # Nothing is ever recorded in this journal.
        super().__init__(Journal(session.history), session, saved=True, parent=parent)
        self.visit = visit
        self._serial = self._wished = 0  # of his latest request, and of the latest wish
        self._since = 0.0
        self._keys: deque[Callable[[], object]] = deque(maxlen=20)
        self._follow()

    @property
    def own(self) -> list[int]:
        status = self.visit.news.status
        return [id for id in (status.own if status else ()) if id in self.game.fighters]

    @property
    def turn_order(self) -> list[int]:
        return self.own

    @property
    def exact(self) -> bool:
        return bool(self.visit.news.status and self.visit.news.status.exact)

    @property
    def _answered(self) -> int:
        return status.serial if (status := self.visit.news.status) else 0

    @property
    def unanswered(self) -> bool:
        return self._wished > self._answered

    @property
    def kept_waiting(self) -> bool:
        return self.unanswered and time.monotonic() - self._since > SLOW

    def bound_for(self, id: int) -> Point:
        status = self.visit.news.status
        asked = (w for w in (status.waiting if status else ()) if isinstance(w, Walk))
        return next((walk.path[-1] for walk in asked if walk.id == id), super().bound_for(id))

    def stay(self, id: int) -> None:
        if self.bound_for(id) != self.game.fighters[id].at:
            self.ask(Withdraw(id))

    def in_turn(self, order: Callable[[], object]) -> None:
        """For a key that builds on what the last has done."""
        self._keys.append(order)
        self.go_on()

    def go_on(self) -> None:
        while self._keys and not self.unanswered:
            self._keys.popleft()()

    def select(self, ids: Iterable[int]) -> None:
        """One of his own is always selected."""
        if his := [id for id in ids if id in self.own and id != self.actor]:
            super().select(his[:1])

    def submit(self, command: Command, *, by_the_app: bool = False) -> None:
        if self.actor is None:
            self.warned.emit("You have no fighter yet.")
        elif self.kept_waiting:
            self.warned.emit("Your last request has yet to be answered.")
        elif not self.dragging and (wish := wish_for(command, self.game, self.actor)):
            self.ask(wish)

    def ask(self, request: Request) -> None:
        lost = self.visit.state is not None and self.visit.state.kind == "lost"
        if self.visit.seated or (lost and isinstance(request, Say | Throw)):
            self.warned.emit("That will be sent when the table is back." * lost)
            self.visit.guest.ask(request, self.game.segment)
            self._serial = max(self._serial, self._answered) + 1
            if isinstance(request, Wish | Withdraw):
                self._wished, self._since = self._serial, time.monotonic()
            self.asked.emit()
        else:
            self.warned.emit("You are not connected to the table.")

    def take(self, reports: Sequence[Report]) -> None:
        """Shows what he has been told, and leaves his card as it was."""
        news, attack = self.visit.news, self.aimed_attack
        assert news.glimpse and news.atlas
        self.session.take(news.glimpse, news.atlas, reports)
        self.aim = self.aim if attack is None else None
        self._follow()
        self.show(None)
        self.aimed.emit()
        self.changed.emit()
        if reports:
            self.acted.emit()
        if (
            attack
            and attack.actor == self.actor
            and attack.target in self.game.fighters
            and not self.dragging
        ):
            self.point_at(attack.target, damage=attack.damage)
        self.overtaken.emit()

    def _follow(self) -> None:
        """What an enemy means to do is only known once he stands face to face."""
        ours, judge = set(party(self.game)), self.session.judge
        glimpse = self.visit.news.glimpse
        unsighted = glimpse.eyeful.unsighted if glimpse else ()
        self.agenda = [
            Intent(intent.actor, _UNSIGHTED) if intent.actor in unsighted else intent
            for intent in judge.agenda(ours)
            if intent.actor in ours or (intent.action and judge.opponent(intent.actor) in ours)
        ]
        standing = [id for id in self.own if not self.session.survey.bodies[id].fallen]
        if self.actor not in (choice := standing or self.own):
            self.selection = tuple(choice[:1])
