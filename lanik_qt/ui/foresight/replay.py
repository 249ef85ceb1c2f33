"""A fight on a timeline. Nothing here changes the game that it came from."""

from bisect import bisect_right
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShortcut,
    QShowEvent,
)
from PySide6.QtWidgets import QDialog, QHBoxLayout, QMenu, QSlider, QVBoxLayout, QWidget

from lanik_qt.engine.history import History
from lanik_qt.engine.logbook import Entry, Logbook
from lanik_qt.engine.session import Moment, Session, outcome
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.errors import BadInput
from lanik_qt.ui import dialogs, sweeper, theme
from lanik_qt.ui.courier import meanwhile
from lanik_qt.ui.desk import prepare, prepared
from lanik_qt.ui.map.results import result_marks, trail_marks
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.map.shapes import NO_PEN, pen
from lanik_qt.ui.map.view import MapView
from lanik_qt.ui.panels.log import paint_entry, spoken
from lanik_qt.ui.panels.rows import Rows
from lanik_qt.ui.panels.widgets import button, entry, text
from lanik_qt.ui.picture_loader import PictureLoader
from lanik_qt.ui.waiting import step_by_step, waited_for

_ACT_MS = 1000
_INSET = 10
_CROWD = 100
_MARGIN = 8  # metres


class Timeline(QSlider):
    """A dot marks each act in which someone falls."""

    def __init__(self, acts: int, falls: set[int]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._falls = falls
        self.setRange(0, acts)
        self.setFixedHeight(34)
        self.setAccessibleName("Timeline")

    def x_of(self, value: int) -> float:
        return _INSET + (self.width() - 2 * _INSET) * value / max(1, self.maximum())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - _INSET) / (self.width() - 2 * _INSET)
        self.setValue(round(share * self.maximum()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, here = theme.current(), QPointF(self.x_of(self.value()), 21)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for ink, end in ((colours.line, self.x_of(self.maximum())), (colours.accent, here.x())):
                painter.setPen(pen(ink, 5))
                painter.drawLine(QPointF(_INSET, 21), QPointF(end, 21))
            painter.setPen(NO_PEN)
            painter.setBrush(QColor(colours.bad))
            for act in self._falls:
                painter.drawEllipse(QPointF(self.x_of(act), 6), 3, 3)
            painter.setPen(pen(colours.text if self.hasFocus() else colours.panel, 2))
            painter.setBrush(QColor(colours.accent))
            painter.drawEllipse(here, 8, 8)


class Rewound(NamedTuple):
    whole: History
    session: Session  # where the fight begins
    entries: list[Entry]


def rewound(whole: History, surveyor: Surveyor | None = None) -> Rewound:
    """The slow part of opening a replay, which any thread may do."""
    (history := whole.so_far()).go_to(whole.prepared)
    session = Session(history, surveyor)
    prepare(session.game, session.survey, session.judge)
    (book := Logbook(session.ruleset.terms, runs=False)).follow(whole)
    return Rewound(whole, session, book.entries)


class ReplayDialog(QDialog):
    branched = Signal(object)  # a history that ends where the timeline stands

    def __init__(self, fight: Rewound, title: str, like: MapScene, parent: QWidget) -> None:
        super().__init__(parent)
        whole, session, self.entries = fight
        self._whole, self.session, acts = whole, session, whole.acts
        self.scene = MapScene(self.session, self)
        PictureLoader(whole.pictures, self.scene, like)
        self.view, self.heading = MapView(self.scene), text(style="heading")
        falls = {
            e.act + 1 for e in self.entries if e.report.kind == "fall" and not e.replaced_in(acts)
        }
        self.timeline = Timeline(len(acts), falls)
        self.rows = Rows(38, self._paint_row, spoken)
        self.rows.setAccessibleName("Log")
        self.play, self.notice = button("Play", self._play_or_pause), text(style="muted")
        self.branch = button("Branch from here", self._branch)
        self.branch.setToolTip("Goes on from this point as a new game. The open one is kept.")
        self.report, menu = button("Export a report", bool), QMenu(self)
        entry(menu, "For the players: only what they saw…", lambda: self.export(public=True))
        entry(menu, "For the GM: everything…", lambda: self.export(public=False))
        self.report.setMenu(menu)
        self._clock, self._site, self.measuring = QTimer(self), session.game.site, False
        self.setWindowTitle(title)
        self._lay_out()
        self.rows.show_rows(self.entries)
        self.timeline.setValue(session.history.cursor)
        self._connect()
        self._show()
        self._frame_the_fight()

    def _frame_the_fight(self) -> None:
        """From where they begin to where they end."""
        if self.scene.game.fighters:
            last, area = self._whole.game.sites.get(self._site), self.scene.action(_MARGIN)
            ends = self.scene.action(_MARGIN, last.fighters) if last and last.fighters else area
            self.view.frame(area.united(ends).intersected(self.scene.extent()))

    def done(self, result: int) -> None:
        self._clock.stop()
        super().done(result)
        sweeper.discard(self)

    def _lay_out(self) -> None:
        self.resize(1120, 660)
        self.play.setFixedWidth(76)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        side, top, bottom = QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        for part in (self.heading, self.rows, self.notice):
            part.setFixedWidth(340)
            side.addWidget(part, part is self.rows)
        top.addWidget(self.view, 1)
        top.addLayout(side)
        for control in (self.play, self.timeline, self.branch, self.report):
            bottom.addWidget(control, control is self.timeline)
        whole = QVBoxLayout(self)
        whole.addLayout(top, 1)
        whole.addLayout(bottom)
        self.notice.setText("Space plays · arrows step · F shows all · dots mark falls")
        self.timeline.setFocus()

    def _connect(self) -> None:
        self.timeline.valueChanged.connect(self._go_to)
        self.rows.clicked.connect(self._turn_to)
        self._clock.timeout.connect(self._step)
        QShortcut(QKeySequence("Space"), self).activated.connect(self._play_or_pause)
        QShortcut(QKeySequence("F"), self).activated.connect(self.view.fit)

    def _go_to(self, cursor: int) -> None:
        """A large map is measured in another thread, and the timeline does not wait for it."""
        if self.measuring:
            return
        work = self.session.recall(cursor)
        self.measuring = self.session.survey.walls.many or len(self.session.game.fighters) > _CROWD
        if self.measuring:
            meanwhile(self, partial(prepared, work), self._measured)
        else:
            self._arrive(work())

    def _measured(self, moment: Future[Moment]) -> None:
        self.measuring = False
        self._arrive(moment.result())

    def _arrive(self, moment: Moment) -> None:
        self.session.arrive(moment)
        self._show()
        if moment.cursor != self.timeline.value():
            self._go_to(self.timeline.value())

    def _show(self) -> None:
        session, scene = self.session, self.scene
        act = session.history.last
        scene.show(session.game, session.survey, session.judge.overview())
        scene.place_labels()
        scene.results.show(result_marks(act.reports if act else (), session.survey.bodies))
        scene.trails.show(trail_marks(act.reports if act else ()))
        if session.game.site != self._site:
            self._site = session.game.site
            self.view.fit()
        segment = (
            session.ruleset.terms.of(session.game).moment(act.segment).capitalize()
            if act
            else "The start"
        )
        self.heading.setText(outcome(session.survey) or segment)
        self._scroll()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(0, self, self._scroll)  # once the log has its height

    def _scroll(self) -> None:
        shown = bisect_right(
            self.entries, self.session.history.cursor - 1, key=lambda entry: entry.act
        )
        self.rows.scrollTo(
            self.rows.model().index(max(0, shown - 1), 0), Rows.ScrollHint.PositionAtBottom
        )
        self.rows.viewport().update()

    def _turn_to(self, index: QModelIndex) -> None:
        self.timeline.setValue(self.entries[index.row()].act + 1)

    def _paint_row(self, painter: QPainter, box: QRect, row: int) -> None:
        painter.setOpacity(1 if self.entries[row].act < self.timeline.value() else 0.55)
        paint_entry(painter, box, self.entries, row, self._whole.acts)

    def _play_or_pause(self) -> None:
        if self._clock.isActive():
            self._clock.stop()
        elif self.timeline.maximum():
            self.timeline.setValue(self.timeline.value() % self.timeline.maximum())
            self._clock.start(_ACT_MS)
        self.play.setText("Pause" if self._clock.isActive() else "Play")

    def _step(self) -> None:
        self.timeline.setValue(self.timeline.value() + 1)
        if self.timeline.value() == self.timeline.maximum():
            self._play_or_pause()

    def _branch(self) -> None:
        whole = self._whole
        title = f"{whole.start.title.removesuffix(' (branch)')[:190]} (branch)"
        start, acts = replace(whole.start, title=title), whole.acts[: self.timeline.value()]
        if branch := waited_for(self, title, partial(History, start, acts, None, whole.pictures)):
            self.branched.emit(branch)

    def export(self, *, public: bool) -> None:
        from lanik_qt.files.reading import naming
        from lanik_qt.ui.report import export_report

        name = "Report for the players" if public else f"{self._whole.start.title} for the GM"
        try:
            if path := dialogs.file_to_write(self, name, "Report", ".html"):

                def write() -> str:
                    with naming(path):
                        export_report(self._whole, path, public=public)
                    return f"Exported as {path.name}."

                self.notice.setText(step_by_step(self, path.name, write, "Drawing") or "")
        except BadInput as error:
            self.notice.setText(str(error))
