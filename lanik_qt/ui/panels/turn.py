"""Who acts, what Space will do, and the die that the rules are waiting for."""

from PySide6.QtCore import QEvent, QModelIndex, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from lanik_qt.engine.session import outcome
from lanik_qt.model.state import Fighter
from lanik_qt.rules.protocol import Intent
from lanik_qt.ui import theme
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.map.shapes import NO_PEN, faded, pen, polygon
from lanik_qt.ui.panels.rows import Rows, write
from lanik_qt.ui.panels.sites import SiteChooser
from lanik_qt.ui.panels.widgets import button, text
from lanik_qt.ui.planner import Planner

ROW, _BEAT = 23, 9
_PLAYED = ((-4, -5), (5.5, 0), (-4, 5))


class _DieEntry(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """It keeps digits for itself, and leaves undo to the game."""
        asks = event.type() == QEvent.Type.ShortcutOverride
        if asks and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo):
            return False
        return super().event(event)


class TurnPanel(QWidget):
    rolled = Signal()  # the last die of an act has been typed

    def __init__(self, desk: Desk, planner: Planner) -> None:
        super().__init__()
        self._desk, self._planner, self._shown = desk, planner, planner.agenda
        self.auto, self.forecast, self.replay = (
            button(n, bool, "small") for n in ("Let the app play", "Forecast", "Replay")
        )
        self.forecast.setToolTip("Plays the encounter many times from here (F6)")
        self.replay.setToolTip("The fight so far on a timeline, and its report (Ctrl+T)")
        self.heading, self.summary = text(style="heading"), text(style="muted")
        self.rows = Rows(ROW, self._paint_row, self._spoken)
        self.rows.setAccessibleName("Turn order")
        self.rows.setMaximumHeight(6 * ROW + 3)
        self.rows.setMinimumHeight(2 * ROW + 3)
        self.rows.clicked.connect(self._choose)
        self.rows.activated.connect(self._choose)
        self.resolve = button("", planner.resolve, "primary", again=True)
        self.summary.setFixedHeight(32)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)

        self.question, self.die = text(style="strong"), _DieEntry()
        self.die.setAccessibleName("The roll")
        self.die.returnPressed.connect(self._answer)
        self._asking = QWidget()
        entry = QHBoxLayout()
        entry.addWidget(self.die, 1)
        entry.addWidget(button("Roll the rest", lambda: self._answer(rest=True)))
        asking = QVBoxLayout(self._asking)
        asking.setContentsMargins(0, 0, 0, 0)
        asking.addWidget(self.question)
        asking.addLayout(entry)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 10, 12, 0)
        top, self.sites = QHBoxLayout(), SiteChooser(desk)
        top.addWidget(self.heading, 1)
        top.addWidget(self.sites)
        layout.addLayout(top)
        for widget in (self.rows, self.resolve, self._asking, self.summary):
            layout.addWidget(widget)
        ahead = QHBoxLayout()
        for widget in (self.auto, self.forecast, self.replay):
            ahead.addWidget(widget, 3 if widget is self.auto else 2)
        layout.addLayout(ahead)
        planner.changed.connect(self._refresh)
        desk.changed.connect(self._refresh)
        desk.selected.connect(self._highlight)
        desk.asked.connect(self._ask)
        self._asking.hide()
        self._refresh()

    def _refresh(self) -> None:
        desk = self._desk
        ending = outcome(desk.session.survey)
        self._shown = self._planner.agenda
        self.rows.show_rows(self._shown)
        self.heading.setText(ending or desk.moment.capitalize())
        due = sum(intent.action is not None for intent in desk.agenda)
        played = 0 if ending else len(self._planner.played)
        segment = desk.terms.segment
        doing = (
            f"Resolve the {segment}" if due or played or desk.game.embattled else f"Next {segment}"
        )
        self.resolve.setText(f"{'Stop' if self._planner.playing else doing}  ·  Space")
        if desk.throw:
            return
        if self._planner.playing:
            summary = "The app plays everyone until the fight is over."
        elif desk.game.embattled and not ending:
            summary = "Give orders, which stand until they are carried out."
            summary += f" The app commands {played}." if played else " Space plays the turn."
        elif played:
            summary = (
                f"The app plays {played}. Space follows its arrows, then rolls all attacks."
                " Drag an arrow’s end to change it."
            )
        elif due:
            attacks = "the attack" if due == 1 else f"the {due} attacks"
            summary = f"Space rolls {attacks} above and ends the {segment}. Move fighters first."
        elif not desk.game.fighters:
            summary = "No one is here yet. Place fighters from Add, or draw under Map."
        elif ending:
            summary = f"The fight is over. It is {desk.moment}."
        else:
            summary = f"No attack is due. Move those who can; Space ends the {segment}."
        self.summary.setText(summary)
        self._highlight()

    def _spoken(self, intent: Intent) -> str:
        return f"{self._desk.game.fighters[intent.actor].name} {intent.text}"

    def _paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        intent, game = self._shown[row], self._desk.game
        fighter = game.fighters[intent.actor]
        paint_intent(painter, box, fighter, game.side_number(fighter.side), intent)

    def _choose(self, index: QModelIndex) -> None:
        intent = self._shown[index.row()]
        self._desk.select([intent.actor])
        # An attack that only the plan brings about cannot be explained from where they stand.
        aim = intent.actor, intent.target
        if now := next((i for i in self._desk.agenda if (i.actor, i.target) == aim), None):
            self._desk.point_at(now.target, now.action)

    def _highlight(self) -> None:
        self.rows.clearSelection()
        for row, intent in enumerate(self._shown):
            if intent.actor == self._desk.actor:
                self.rows.selectRow(row)
                break

    def _ask(self) -> None:
        throw = self._desk.throw
        self.resolve.setVisible(throw is None)
        self._asking.setVisible(throw is not None)
        if throw is None:
            self._refresh()
            return
        self.question.setText(f"Roll d{throw.sides}: {throw.prompt}")
        self.summary.setText(
            "Enter alone lets the app roll. Ctrl+Z takes a die back; Esc, them all."
        )
        self.die.clear()
        self.die.setPlaceholderText(f"1 to {throw.sides}, then Enter")
        self.die.setFocus()

    def _answer(self, *, rest: bool = False) -> None:
        typed, throw = self.die.text().strip(), self._desk.throw
        if not typed:
            self._desk.answer(None, rest=rest)
        elif throw and typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= throw.sides:
            self._desk.answer(int(typed), rest=rest)
        elif throw:
            self.summary.setText(f"A d{throw.sides} shows a whole number from 1 to {throw.sides}.")
            self.die.selectAll()
        if not self._desk.throw:
            self.rolled.emit()


def paint_intent(
    painter: QPainter, box: QRect, fighter: Fighter, side: int, intent: Intent
) -> None:
    colours, colour, due = theme.current(), theme.side_colour(side), intent.action is not None
    painter.setPen(NO_PEN if due else pen(colour, 1.5))
    painter.setBrush(colour if due else Qt.BrushStyle.NoBrush)
    middle = QPointF(box.left() + 12, box.center().y() + 1)
    if fighter.automatic:
        painter.drawPolygon(polygon(_PLAYED).translated(middle))
    else:
        painter.drawEllipse(middle, 4.5, 4.5)
    ink, box = colours.text if due else colours.muted, box.adjusted(24, 0, -4, 0)
    box.setRight(box.right() - _BEAT * len(intent.timeline))
    painter.setPen(NO_PEN)
    for n, beat in enumerate(intent.timeline):
        cell = QRect(box.right() + 3 + n * _BEAT, box.top(), _BEAT - 1, box.height())
        if beat.now:
            painter.fillRect(cell.adjusted(-1, 0, 1, 0), faded(colours.accent, 0.3))
        inset = 5 if beat.acts else 10
        painter.fillRect(
            cell.adjusted(1, inset, -1, -inset), colour if beat.acts else QColor(colours.line)
        )
    named = box.adjusted(0, 0, -110 if intent.timeline else -140, 0)
    used = write(
        painter, named, fighter.name + ":" * bool(fighter.unit), theme.font(12, bold=due), ink
    )
    write(painter, box.adjusted(used + 4, 0, 0, 0), intent.text, theme.font(12), ink)
