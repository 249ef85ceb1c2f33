"""The log of the fight. Choosing a line itemises it, and lets the GM change a fresh result."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QColor, QFocusEvent, QFont, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from lanik_qt.engine.logbook import Entry, Logbook
from lanik_qt.model.commands import Revise, Roll
from lanik_qt.model.events import Act
from lanik_qt.model.reports import itemised
from lanik_qt.ui import theme
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.forms import Number
from lanik_qt.ui.panels.rows import Rows, in_two_lines, write
from lanik_qt.ui.panels.widgets import button, capital, text

_ASIDE = re.compile(r" \((?:[^()]|\([^()]*\))*\)$")


class Lines(Rows):
    """The keyboard starts at the latest, and it stays in view when the list loses room."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_the_end = bar.value() == bar.maximum()
        super().resizeEvent(event)
        if at_the_end:
            self.scrollToBottom()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.selectionModel().hasSelection():
            self.selectRow(self.model().rowCount() - 1)
        super().focusInEvent(event)


class LogPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._book = desk, Logbook(desk.terms)
        self.entries = self._book.entries
        self.rows = Lines(38, self._paint_row, spoken)
        self.rows.setAccessibleName("Log")
        self.rows.selectionModel().selectionChanged.connect(self._itemise)
        self.details = text(style="muted")
        self.damage = Number()
        self.damage.setDecimals(0)
        self.damage.setRange(0, 999)
        self.damage.setAccessibleName("Damage")
        self.reroll = button("Roll again", lambda: self._revise(None))
        self.rule = button("Set damage to", self._set_damage)
        self.damage.entered.connect(self._set_damage)
        self._revising = QWidget()
        revising = QHBoxLayout(self._revising)
        revising.setContentsMargins(0, 0, 0, 0)
        for widget in (self.reroll, self.rule, self.damage):
            revising.addWidget(widget)
        self.dice = QLineEdit()
        self.dice.setAccessibleName("Dice to roll")
        self.dice.setPlaceholderText("Roll any dice, such as 2d6 + 1  ·  Ctrl+R")
        self.dice.setToolTip("Enter rolls them. Esc goes back to the map.")
        self.dice.returnPressed.connect(self._roll)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 8, 12, 10)
        layout.addWidget(self.rows, 1)
        layout.addWidget(self.details)
        layout.addWidget(self._revising)
        layout.addWidget(self.dice)
        desk.changed.connect(self._refresh)
        desk.asked.connect(self._refresh)
        self._refresh()

    def _roll(self) -> None:
        self._desk.submit(Roll(self.dice.text() or "d20"))
        self.dice.selectAll()

    def _refresh(self) -> None:
        self._book.follow(self._desk.session.history, self._desk.told)
        self.rows.show_rows(self.entries)
        self._itemise()
        self.rows.scrollToBottom()

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self.rows, self.rows.scrollToBottom)  # once it has its height

    def _chosen(self) -> Entry | None:
        chosen = self.rows.selectionModel().selectedIndexes()
        return self.entries[chosen[0].row()] if chosen else None

    def _itemise(self) -> None:
        entry, session = self._chosen(), self._desk.session
        fresh = entry is not None and entry.act == session.history.cursor - 1 and session.revisable
        self._revising.setVisible(bool(fresh and entry and entry.report.strike))
        if entry is None:
            hint = "Click a line to itemise it, or to change its result."
            self.details.setText(hint if self.entries else "Nothing has happened yet.")
            return
        report = entry.report
        self.damage.setValue(report.damage)
        for widget in (self.rule, self.damage):
            widget.setVisible(not report.check)
        lines = (
            map(capital, map(itemised, report.scores[:4]))
            if report.scores
            else (report.text, report.detail)
        )
        late = "It can no longer be rolled again, but Ctrl+Z takes it back." * bool(
            report.strike and not fresh and entry.act == session.history.cursor - 1
        )
        self.details.setText("\n".join(filter(None, (*lines, late))))
        QTimer.singleShot(0, self.rows, lambda: self.rows.scrollTo(self.rows.currentIndex()))

    def _set_damage(self) -> None:
        self._revise(int(self.damage.value()))

    def _revise(self, damage: int | None) -> None:
        for widget in (self.reroll, self.rule, self.damage):
            widget.clearFocus()  # or hiding it would hand the keys to the box for dice
        if (entry := self._chosen()) and entry.report.strike:
            self._desk.submit(Revise(entry.report.strike, damage))

    def _paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        paint_entry(painter, box, self.entries, row, self._book.acts)


def spoken(entry: Entry) -> str:
    return f"{entry.report.text}\n{entry.report.detail}".strip()


def paint_entry(
    painter: QPainter, box: QRect, entries: Sequence[Entry], row: int, acts: Sequence[Act]
) -> None:
    entry, colours = entries[row], theme.current()
    segment, report = entry.segment, entry.report
    if row == 0 or entry.heading or entries[row - 1].segment != segment:
        painter.fillRect(box.left(), box.top(), box.width(), bool(row), QColor(colours.line))
        painter.setFont(theme.font(12 if len(segment) < 4 else 10, bold=True))
        painter.setPen(QColor(colours.accent))
        painter.drawText(
            QRect(box.left(), box.top() + 3, 28, 18), Qt.AlignmentFlag.AlignCenter, segment
        )
    inks = {"hit": colours.bad, "end": colours.good, "gm": colours.house}
    font = QFont(theme.font(13, bold=entry.heading or report.kind in ("fall", "end")))
    small, struck = QFont(theme.font(11)), entry.replaced_in(acts)
    font.setStrikeOut(struck)
    small.setStrikeOut(struck)
    first, rest = in_two_lines(report.text, font, box.width() - 34)
    if rest and report.detail:  # an aside goes, sooner than the victim or the damage
        first, rest = _ASIDE.sub("", report.text), ""
    line = box.adjusted(30, 2, -4, -17 if report.detail or rest else -2)
    ink = colours.accent if entry.heading else inks.get(report.kind, colours.text)
    ink = colours.muted if struck else ink
    keep_end = report.blow or bool(report.damage)
    write(painter, line, first, font, ink, keep_end=keep_end)
    second = (rest, font, ink) if rest else (report.detail, small, colours.muted)
    write(painter, box.adjusted(30, 19, -4, -2), *second, keep_end=keep_end and bool(rest))
