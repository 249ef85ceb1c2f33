"""The forecast: how the encounter tends to end, filled in while the runs come."""

from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QPainter
from PySide6.QtWidgets import QDialog, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from lanik_qt.engine.forecast import Forecast, Summary
from lanik_qt.engine.runs import Run
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.terms import Terms
from lanik_qt.ui import theme
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.foresight.charts import Bar, Bars, Lengths
from lanik_qt.ui.foresight.fall_map import FallMap
from lanik_qt.ui.foresight.labour import Labour
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.panels.rows import Rows, write
from lanik_qt.ui.panels.widgets import Choice, button, capital, choice_of, scrolling, text

_COUNTS = (200, 1000, 5000)
_MOST_HEROES = 60


class ForecastDialog(QDialog):
    watched = Signal(object, object)  # the forecast, and one of its runs

    def __init__(self, desk: Desk, scene: MapScene, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self._scene, self._from, self._wanted = desk, scene, desk.game, 0
        self.forecast: Forecast | None = None
        self.listed: list[Run] = []
        self.labour = Labour(self)
        self.count = choice_of("Runs", [f"{count:,} runs" for count in _COUNTS], self.begin)
        self.count.setCurrentIndex(1)
        self.go, self.state = button("", self._stop_or_begin), text(style="muted")
        self.progress = QProgressBar()
        self.wins, self.falls, self.lengths, self.map = Bars(30), Bars(), Lengths(), FallMap()
        self.lasts, self.deadlock = text(style="section"), text(style="fault")
        self.whose = choice_of(
            "Whose falls",
            ["Where anyone falls", "Where the party falls", "Where the others fall"],
            self._refresh,
        )
        self.which: Choice = choice_of("Which runs", [], self._list_runs)
        self.rows = Rows(24, self._paint_run, self._told)
        self.rows.setAccessibleName("Runs")
        self.rows.setFixedHeight(5 * 24 + 3)
        self.rows.activated.connect(self._watch)
        self.watch = button("Watch it", self._watch)
        self._lay_out()
        self.labour.progressed.connect(self._refresh)
        desk.changed.connect(self._refresh)

    def _lay_out(self) -> None:
        self.setWindowTitle("Forecast")
        self.resize(1020, 620)
        self.progress.setTextVisible(False)
        self.progress.setFixedHeight(4)
        top, runs, figures = QHBoxLayout(), QHBoxLayout(), QWidget()
        for layout, parts in (
            (top, (self.state, self.count, self.go)),
            (runs, (self.which, self.watch)),
        ):
            for part in parts:
                layout.addWidget(part, part is parts[0])
        left, right, both = QVBoxLayout(figures), QVBoxLayout(), QHBoxLayout()
        left.setContentsMargins(0, 0, 10, 0)
        for figure in (
            *(text("Who wins", "section"), self.wins, self.deadlock, self.lasts, self.lengths),
            *(text("Each hero’s chance of falling", "section"), self.falls),
        ):
            left.addWidget(figure)
        left.addStretch()
        right.addWidget(self.whose)
        right.addWidget(self.map, 1)
        right.addLayout(runs)
        right.addWidget(self.rows)
        both.addWidget(scrolling(figures), 4)
        both.addLayout(right, 5)
        whole = QVBoxLayout(self)
        whole.addLayout(top)
        whole.addWidget(self.progress)
        whole.addLayout(both, 1)

    @property
    def outdated(self) -> bool:
        return self._from is not self._desk.game

    def begin(self) -> None:
        session = self._desk.session
        try:
            forecast = Forecast(session.game, session.surveyor)
        except BadInput as error:
            self._desk.warned.emit(f"{capital(str(error))}.")
            return
        self.forecast, self._from = forecast, session.game
        self._wanted = _COUNTS[self.count.currentIndex()]
        self.map.show_game(session, self._scene.backdrop.picture)
        self.which.clear()
        self.which.addItems(
            ["All runs", *(f"Won by the {side}" for side in forecast.sides), "Undecided"]
        )
        self.labour.start(partial(forecast.play, self._wanted, None, gently=True))
        self.show()

    def _stop_or_begin(self) -> None:
        if self.labour.busy:
            self.labour.stop()
        else:
            self.begin()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.labour.stop()

    def _refresh(self) -> None:
        if (forecast := self.forecast) is None:
            return
        found, start = forecast.summary(), forecast.start
        self.go.setText("Stop" if self.labour.busy else "Run again")
        self.progress.setRange(0, self._wanted)
        self.progress.setValue(found.runs)
        done = f"{found.runs:,}" + f" of {self._wanted:,}" * (found.runs < self._wanted)
        moment = self._terms.moment(start.segment)
        state = f"{done} runs from {moment}, with everyone played by the app."
        late = "The game has changed since." if self.outdated else "Margins are 95% sure."
        self.state.setText(f"{state} {capital(next(iter(self.labour.faults), late))}")
        self._show_figures(forecast, found)
        party, heroes = self.whose.currentIndex(), set(forecast.heroes)
        falls = (each for run in forecast.runs[:] for each in run.fallen.items())
        self.map.show_falls([at for id, at in falls if party in (0, 1 if id in heroes else 2)])
        self._list_runs()

    def _show_figures(self, forecast: Forecast, found: Summary) -> None:
        start, colours = forecast.start, theme.current()
        wins = [
            Bar(
                capital(side),
                share,
                theme.side_colour(start.side_number(forecast.leaders[side])),
                True,
            )
            for side, share in found.wins.items()
        ]
        undecided = Bar("Undecided", found.undecided, QColor(colours.muted))
        self.wins.show_bars(wins + [undecided] * bool(found.undecided.share))
        self.deadlock.setText(words := forecast.deadlock())
        self.deadlock.setVisible(bool(words))
        heroes = forecast.heroes[:_MOST_HEROES]
        self.falls.show_bars(
            [Bar(start.fighters[id].name, found.falls[id], QColor(colours.bad)) for id in heroes]
        )
        mean = f": {found.mean_length:.0f} on average" * bool(found.runs)
        self.lasts.setText(f"Length in {self._terms.segments}{mean}")
        self.lengths.show_lengths(found.lengths)

    def _list_runs(self) -> None:
        assert self.forecast
        which, chosen = self.which.currentIndex(), self._chosen()
        ends = [*self.forecast.sides, None]
        runs = [run for run in self.forecast.runs[:] if which < 1 or run.winner == ends[which - 1]]
        if (runs := sorted(runs, key=lambda run: run.number)) != self.listed:
            scrolled, self.listed = self.rows.verticalScrollBar().value(), runs
            self.rows.show_rows(runs)
            if runs:
                self.rows.selectRow(runs.index(chosen) if chosen in runs else 0)
            self.rows.verticalScrollBar().setValue(scrolled)
        self.watch.setEnabled(bool(runs))

    def _chosen(self) -> Run | None:
        chosen = self.rows.selectionModel().selectedIndexes()
        return self.listed[chosen[0].row()] if chosen else None

    def _watch(self) -> None:
        if run := self._chosen():
            self.watched.emit(self.forecast, run)

    @property
    def _terms(self) -> Terms:
        """Of the position that was forecast, which may since have become a battle."""
        assert self.forecast
        return self._desk.session.ruleset.terms.of(self.forecast.start)

    def _told(self, run: Run) -> str:
        assert self.forecast
        fighters = self.forecast.start.fighters
        lost = [fighters[id].name for id in self.forecast.heroes if id in run.fallen]
        end = f"The {run.winner} win" if run.winner else "Undecided" if run.standing else "All fall"
        return (
            f"{end} in {self._terms.lasting(run.segments)}"
            + f" · fallen: {', '.join(lost)}" * bool(lost)
        )

    def _paint_run(self, painter: QPainter, box: QRect, row: int) -> None:
        run, colours = self.listed[row], theme.current()
        painter.setFont(theme.font(12))
        painter.setPen(QColor(colours.muted))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(QRect(0, box.top(), 40, box.height()), right, str(run.number + 1))
        write(painter, box.adjusted(52, 0, -4, 0), self._told(run), theme.font(12), colours.text)
