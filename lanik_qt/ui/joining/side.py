"""Beside a player's map: whose turn it is, what he waits for, the log and the chat."""

from functools import partial

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHBoxLayout, QMenu, QVBoxLayout, QWidget

from lanik_qt.engine.logbook import ELSEWHERE, Entry, in_runs
from lanik_qt.engine.views import table_colour
from lanik_qt.model.commands import Perform
from lanik_qt.model.reports import itemised
from lanik_qt.net.messages import Line, Ready, Say, Status, Throw, Withdraw
from lanik_qt.rules.protocol import Intent
from lanik_qt.ui.joining.desk import SLOW, GuestDesk
from lanik_qt.ui.panels.chat import Chat
from lanik_qt.ui.panels.log import Lines, paint_entry, spoken
from lanik_qt.ui.panels.rows import Rows
from lanik_qt.ui.panels.turn import ROW, paint_intent
from lanik_qt.ui.panels.widgets import button, entry, literal, text


class Side(QWidget):
    def __init__(self, desk: GuestDesk) -> None:
        super().__init__()
        self._desk, self._lines = desk, tuple[Line, ...]()
        self.entries: list[Entry] = []
        self.heading, self.fighter = text(style="heading"), text(style="strong")
        self.summary, self.details, self.chat = text(style="muted"), text(style="muted"), Chat()
        self.turns = Rows(ROW, self._paint_turn, self._spoken)
        self.log = Lines(38, self._paint_line, spoken)
        self.ready = button("", self.toggle_ready, "primary")
        self.act, self.bring = button("Act", bool), button("Bring a character", bool)
        self.sheet = button("Sheet", bool, "small")
        self.withdraw = button("Take it back", partial(desk.ask, Withdraw()))
        self.act.setMenu(QMenu(self))
        self.act.menu().aboutToShow.connect(self._list_deeds)
        self.turns.setAccessibleName("Turn order")
        self.turns.setFixedHeight(4 * ROW + 3)
        self.log.setAccessibleName("Log")
        self._following = True
        self.log.verticalScrollBar().actionTriggered.connect(self._scrolled)
        self.log.selectionModel().selectionChanged.connect(self._itemise)
        self.summary.setFixedHeight(32)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.chat.said.connect(lambda words: desk.ask(Say(words)))
        self.chat.rolled.connect(lambda dice: desk.ask(Throw(dice)))
        self.chat.refused.connect(desk.warned)
        self.setFixedWidth(380)
        column, his, row = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        column.setContentsMargins(12, 10, 12, 10)
        column.addWidget(self.heading)
        column.addWidget(self.turns)
        his.addWidget(self.fighter, 1)
        his.addWidget(self.sheet)
        column.addLayout(his)
        row.addWidget(self.ready, 1)
        for each in (self.act, self.bring, self.withdraw):
            each.setMinimumSize(72, self.ready.sizeHint().height())
            row.addWidget(each)
        column.addLayout(row)
        column.addWidget(self.summary)
        column.addWidget(self.log, 3)
        column.addWidget(self.details)
        column.addWidget(self.chat, 2)
        desk.selected.connect(self.refresh)
        desk.visit.stated.connect(self.refresh)
        desk.asked.connect(lambda: QTimer.singleShot(round(1500 * SLOW), self, self.refresh))

    def _is_ready(self) -> bool:
        status = self._desk.visit.news.status
        return bool(status and any(f.ready for f in status.company if f.name == status.name))

    def toggle_ready(self) -> None:
        self._desk.ask(Ready(not self._is_ready()))

    def refresh(self) -> None:
        desk, news = self._desk, self._desk.visit.news
        assert news.status
        self.heading.setText(desk.moment.capitalize())
        self.turns.show_rows(desk.agenda)
        him = desk.game.fighters.get(desk.actor or 0)
        if rows := [n for n, intent in enumerate(desk.agenda) if intent.actor == desk.actor]:
            self.turns.scrollTo(self.turns.model().index(rows[0], 0))
        self.fighter.setText(
            f"{him.name} · {desk.session.condition(him).summary}"
            + f" · {him.posture} (C)" * (him.posture != "standing")
            if him
            else "Your fighter is not in play here."
            if news.status.given
            else "You have no fighter yet."
        )
        self.ready.setText("Not ready after all" if self._is_ready() else "Ready  ·  Space")
        for widget in (self.ready, self.act, self.sheet):
            widget.setVisible(him is not None)
        self.bring.setVisible(desk.terms.characters and not (him or news.status.waiting))
        self.withdraw.setVisible(bool(news.status.waiting))
        self.summary.setText(self._summary(news.status))
        self.chat.show_remarks(news.chat)
        if news.lines != self._lines:
            terms = desk.terms
            dated = (
                (terms.numeral(line.segment), report)
                for line in news.lines
                for report in (*[ELSEWHERE] * line.elsewhere, line.report)
            )
            self._lines, self.entries = news.lines, in_runs(dated, terms)
            self.log.show_rows(self.entries)
            self._itemise()
            if self._following and not self.log.hasFocus():
                self.log.scrollToBottom()

    def _scrolled(self) -> None:
        """By his own hand. The list's end also moves when the details take room from it."""
        bar = self.log.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum()

    def _summary(self, status: Status) -> str:
        if status.waiting:
            what = "character" if status.waiting[-1] is None else "request"
            return f"Your {what} is waiting for the GM."
        if self._desk.unanswered and not self._desk.visit.seated:
            return "Your request waits until the table is back."
        if self._desk.kept_waiting:
            return "Your request is on its way. The GM or the network is busy."
        if status.held or not self._desk.visit.seated:
            return ""  # the banner says why
        if not self._desk.own and status.given:
            return "Meanwhile you see what the party sees."
        if self._desk.own and not any(
            {intent.actor, intent.action and intent.target} & {*self._desk.own}
            for intent in self._desk.agenda
        ):
            return "He has nothing to do for now."
        if not self._desk.own:
            own = "Bring your own, or the" if self._desk.terms.characters else "The"
            return f"{own} GM gives you one. Until then you see what the party sees."
        if not self._is_ready():
            segment = self._desk.terms.segment
            return f"When you have done all that you want, say so. The GM ends the {segment}."
        others = [fellow.name for fellow in status.company if fellow.plays and not fellow.ready]
        return f"Waiting for {', '.join(others) or 'the GM'}."

    def _list_deeds(self) -> None:
        desk, menu = self._desk, self.act.menu()
        menu.clear()
        for deed in desk.session.judge.deeds(desk.actor) if desk.actor is not None else ():
            key = desk.session.ruleset.deeds.get(deed.name, ("", ""))[1]
            does = partial(desk.submit, Perform(desk.selection, deed.name))
            entry(menu, f"{literal(deed.label)}\t{key}", does).setEnabled(not deed.reason)

    def _itemise(self) -> None:
        chosen = self.log.selectionModel().selectedIndexes()
        report = self.entries[chosen[0].row()].report if chosen else None
        self.details.setText("\n".join(map(itemised, report.scores)) if report else "")
        self.details.setVisible(bool(self.details.text()))

    def _spoken(self, intent: Intent) -> str:
        return f"{self._desk.game.fighters[intent.actor].name} {intent.text}"

    def _paint_line(self, painter: QPainter, box: QRect, row: int) -> None:
        paint_entry(painter, box, self.entries, row, ())

    def _paint_turn(self, painter: QPainter, box: QRect, row: int) -> None:
        intent, game = self._desk.agenda[row], self._desk.game
        fighter = game.fighters[intent.actor]
        paint_intent(painter, box, fighter, table_colour(game, fighter.side), intent)
