"""How many of these give the party an 80% chance?"""

from PySide6.QtGui import QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from lanik_qt.engine.balance import MOST, Balance, kinds, making_it
from lanik_qt.model.state import among
from lanik_qt.ui import theme
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.foresight.charts import Bar, Bars
from lanik_qt.ui.foresight.labour import Labour
from lanik_qt.ui.panels.forms import Number
from lanik_qt.ui.panels.widgets import button, capital, choice_of, scrolling, text

_RUNS = 200


class BalanceDialog(QDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self._kinds = desk, dict[str, list[int]]()
        self.balance: Balance | None = None
        self.labour, self._from = Labour(self), desk.game
        self.kind, self.wanted = choice_of("Enemy", [], self._forget), Number()
        self.kind.setSizeAdjustPolicy(
            self.kind.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.wanted.setAccessibleName("The party’s chance")
        self.wanted.setDecimals(0)
        self.wanted.setRange(1, 99)
        self.wanted.setSuffix("%")
        self.wanted.setValue(80)
        self.wanted.valueChanged.connect(self._forget)
        self.wanted.entered.connect(self._stop_or_begin)
        self.go, self.apply = button("", self._stop_or_begin), button("", self._apply, "primary")
        self.harder = button("", lambda: self._apply(1))
        self.answer, self.state = text(style="heading"), text(style="muted")
        self.bars, self.progress = Bars(26), QProgressBar()
        self._lay_out()
        self.labour.progressed.connect(self._refresh)
        desk.changed.connect(self._restock)

    def _lay_out(self) -> None:
        self.setWindowTitle("Balance")
        self.resize(660, 420)
        self.progress.setTextVisible(False)
        self.progress.setFixedHeight(4)
        self.progress.setRange(0, _RUNS)
        question, tried = QHBoxLayout(), QWidget()
        words = (text(each, wrap=False) for each in ("How many", "leave the party a chance of"))
        for part in (next(words), self.kind, next(words), self.wanted, self.go):
            question.addWidget(part, part is self.kind)
        inner = QVBoxLayout(tried)
        inner.setContentsMargins(0, 0, 0, 0)
        inner.addWidget(self.bars)
        inner.addStretch()
        layout = QVBoxLayout(self)
        layout.addLayout(question)
        for each in (self.progress, self.answer, self.state):
            layout.addWidget(each)
        layout.addWidget(scrolling(tried), 1)
        layout.addLayout(offers := QHBoxLayout())
        offers.addStretch()
        offers.addWidget(self.harder)
        offers.addWidget(self.apply)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.balance = None
            self._restock()
            self.wanted.setFocus()  # where Enter begins
            for n, ids in enumerate(self._kinds.values()):
                if not set(ids).isdisjoint(self._desk.selection):
                    self.kind.setCurrentIndex(n)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.labour.stop()

    def _restock(self) -> None:
        if self.isVisible():
            was, self._kinds = self.kind.currentText(), kinds(self._desk.session)
            self.kind.clear()
            self.kind.addItems(list(self._kinds))
            self.kind.setCurrentText(was)
            if was in self._kinds:
                self._refresh()
            else:
                self._forget()

    def _forget(self) -> None:
        self.balance = None
        self.labour.stop()

    def _stop_or_begin(self) -> None:
        if self.labour.busy:
            self.labour.stop()
        elif self.go.isEnabled():
            ids = self._kinds[self.kind.currentText()]
            self._from = self._desk.game
            self.balance = Balance(self._desk.game, ids, self.wanted.value() / 100, _RUNS)
            self.labour.start(self.balance.search)

    def _refresh(self) -> None:
        balance, game, colours = self.balance, self._desk.game, theme.current()
        ready = bool(self._kinds) and any(among(side, game.player_sides) for side in game.sides)
        name = self.kind.currentText().rpartition(" (")[0]
        self.go.setText("Stop" if self.labour.busy else "Find out")
        self.go.setEnabled(ready)
        count = balance.answer if balance else None
        chances = sorted(balance.chances.items()) if balance else []
        wanted = self.bars.mark = self.wanted.value() / 100
        self.bars.show_bars(
            [
                Bar(
                    f"{n} × {name}",
                    p,
                    QColor(colours.good if p.share >= wanted else colours.bad),
                    n == count,
                )
                for n, p in chances
            ]
        )
        trying = balance.trying if balance and self.labour.busy else None
        self.progress.setValue(len(trying[1].runs) if trying else 0)
        state = f"Each number is tried in {_RUNS} runs, with all others on the map as they stand."
        if balance and count:
            answer = f"{count} × {name}: the party wins {balance.chances[count]}"
            if balance.crowded:
                why = "that is the limit" if count == MOST else "there is no room"
                state = f"More were not tried: {why}."
        elif balance and balance.deadlock and not trying:
            answer = "These fights do not end"
        elif count == 0:
            answer = "Even one is too many"
        else:
            answer = f"Trying {trying[0]}…" if trying else ""
        state = (balance and balance.deadlock) or state
        if balance and self._from is not game:
            state += " The game has changed since."
        if not ready:
            state = "Place the party and at least one enemy first."
        self.answer.setText(answer)
        self.state.setText(capital(next(iter(self.labour.faults), state)))
        placed, more = len(self._kinds.get(self.kind.currentText(), ())), (count or 0) + 1
        self.apply.setText(f"Make it {count} on the map")
        self.apply.setVisible(bool(count) and count != placed)
        self.harder.setText(f"Make it harder, with {more}")
        self.harder.setVisible(bool(count) and more in dict(chances) and more != placed)

    def _apply(self, more: int = 0) -> None:
        if self.balance and self.balance.answer:
            ids = self._kinds[self.kind.currentText()]
            self._desk.submit(making_it(self.balance.answer + more, ids, self._desk.session))
            self.close()
