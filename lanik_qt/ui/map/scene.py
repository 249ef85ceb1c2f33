"""The scene: a view of one game, in metres. Its items hold no state of the game."""

import math
import time
import weakref
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsScene
from shiboken6 import delete, isValid

from lanik_qt.engine.fog import glows, lamplight
from lanik_qt.engine.session import Session
from lanik_qt.geometry.survey import MapSurvey
from lanik_qt.model.differences import replaced
from lanik_qt.model.facts import WallSpot
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Point
from lanik_qt.model.state import Fighter, Game
from lanik_qt.ui.map.backdrop import BOLD_GRID, FAINT_GRID, Backdrop
from lanik_qt.ui.map.doors import Doors
from lanik_qt.ui.map.litter import Litter
from lanik_qt.ui.map.notes import lamp_marks, note_mark
from lanik_qt.ui.map.overlay import Layer
from lanik_qt.ui.map.templates import template_marks
from lanik_qt.ui.map.tokens import Tokens

_AT_ONCE, _SLICE = 130, 0.015  # tokens and marks, and seconds in which to draw more
_FEW = 20


class MapScene(QGraphicsScene):
    shown = Signal()  # anew, by an act or a drag, or with its picture
    relit = Signal(QRectF)

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.game: Game = session.game
        self.survey, self.terms = session.survey, session.ruleset.terms
        self.zoom = self.ratio = 1.0
        self._scaled = False  # tokens are drawn for a zoom, so not before there is one
        self.backdrop = Backdrop(session.survey.walls)
        # One with no owner ends once it is dropped. An owned one must outlive its owner's end.
        me: Any = self if parent else weakref.proxy(self)
        self.doors = Doors(me)
        self.litter = Litter(me)
        self.tokens = Tokens(me, session)
        self._noted: tuple[object, ...] = ()
        self.tactics, self.notes = (
            Layer(me, 0.3, self.tokens),
            Layer(me, 0.4, self.tokens, low=True),
        )
        self.picks, self.faults = Layer(me, 3), Layer(me, 3, loud=True)
        self.torches, self.frame = Layer(me, 0.1), Layer(me, 4.6)
        self.pings, self.requests = Layer(me, 20), Layer(me, 2.6, self.tokens)
        self.areas = Layer(me, 0.5)
        self.trails, self.plan = Layer(me, 0.8), Layer(me, 2.5)
        self.fights = Layer(me, 1)
        self.measurements = Layer(me, 2, self.tokens, self.fights, self.tactics)
        self.tactics.keep_clear_of(self.measurements)
        self.selection = Layer(me, 3, loud=True)
        self.tool = Layer(me, 4, self.measurements)
        self.results = Layer(me, 5, loud=True)
        self._labelled: Collection[int] = ()
        self._stale: Iterator[None] = iter(())
        self.behind = QTimer(self)
        self.behind.setSingleShot(True)
        self.behind.timeout.connect(self._go_on)

    def __del__(self) -> None:
        """Left to the collector, an item may go to Python, and be deleted again after the scene."""
        if isValid(self):
            delete(self)

    def set_adrift(self) -> "MapScene":
        """To outlive its owner, and be deleted apart."""
        self.behind.stop()
        self.setParent(None)
        return self

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self.backdrop.paint(painter, QRectF(rect))

    def repaint_backdrop(self) -> None:
        for view in self.views():
            view.resetCachedContent()
        self.update()
        self.shown.emit()

    def show(self, game: Game, survey: MapSurvey, overview: Iterable[Mark]) -> None:
        if (changed := replaced(self.game.fighters, game.fighters)) is None or len(changed) > _FEW:
            self.update()  # Qt is far slower to repaint many small patches
        self.game, self.survey = game, survey
        self.show_map()
        self.areas.show(
            mark
            for each in game.templates
            for mark in template_marks(each, game, survey, self.terms)
        )
        if self._scaled:
            self.litter.show(game.dropped, self.zoom, self.ratio)
            showing = self.tokens.showing(game, survey, self.zoom, self.ratio)
            self._stale = chain(showing, self._stale)
            self._catch_up(_AT_ONCE, wholly=not self.views())
        self.fights.show(overview)
        self.shown.emit()

    def show_map(self) -> None:
        self.show_ground(self.game, self.survey)
        self.torches.show(glows(self.game, self.survey))
        self._show_notes()

    def show_ground(self, game: Game, survey: MapSurvey) -> None:
        pools = lamplight(game, survey)
        if (changed := self.backdrop.take(survey.walls, game.light, pools)) is None:
            self.repaint_backdrop()
        elif not changed.isNull():
            self.invalidate(changed, QGraphicsScene.SceneLayer.BackgroundLayer)
            self.relit.emit(changed)
        self.doors.show(survey.walls.board, game.open_doors)

    def embolden_grid(self, bold: bool) -> None:
        if (ink := BOLD_GRID if bold else FAINT_GRID) != self.backdrop.grid_ink:
            self.backdrop.grid_ink = ink
            self.repaint_backdrop()

    @property
    def editing(self) -> bool:
        return self.backdrop.traced

    def set_editing(self, editing: bool) -> None:
        if editing != self.editing:
            self.backdrop.traced = editing
            self.repaint_backdrop()
        self._show_notes()

    def _show_notes(self) -> None:
        board = self.game.board
        if (noted := (board.notes, board.lamps if self.editing else ())) != self._noted:
            self._noted = noted
            notes = (note_mark(note) for note in board.notes if note.secret)
            self.notes.show([*notes, *(mark for lamp in noted[1] for mark in lamp_marks(lamp))])

    def note_at(self, point: Point) -> str:
        near = (
            note.text
            for note in self.game.board.notes
            if math.dist(note.at, point) * self.zoom < 30
        )
        return "\n\n".join(near)

    def wall_at(self, point: Point) -> WallSpot | None:
        return self.survey.wall_at(point, max(0.3, 8 / self.zoom))

    def place_labels(self, always: Collection[int] = ()) -> None:
        self._labelled = always
        self.tokens.place_labels(always)

    def rescale(self, zoom: float, ratio: float, middle: Point | None = None) -> None:
        """A view gives its `middle`. Then a crowd is redrawn in parts, from there outward."""
        if not (middle and self._scaled and (zoom, ratio) == (self.zoom, self.ratio)):
            self.zoom, self.ratio, self._scaled = zoom, ratio, True
            self._stale = self._redrawing(middle)
        self.update()
        self._catch_up(_AT_ONCE, wholly=not middle)

    def _redrawing(self, middle: Point | None) -> Iterator[None]:
        zoom, ratio = self.zoom, self.ratio
        layers = [
            each.rescaling(zoom, ratio) for each in vars(self).values() if type(each) is Layer
        ]
        self.litter.show(self.game.dropped, zoom, ratio)
        yield from self.tokens.showing(self.game, self.survey, zoom, ratio, middle)
        self.tokens.place_labels(self._labelled)
        yield from chain(*layers)

    def _catch_up(self, at_least: int, *, wholly: bool = False) -> None:
        end = math.inf if wholly else time.monotonic() + _SLICE
        for n, _ in enumerate(self._stale, 1):
            if n >= at_least and time.monotonic() > end:
                self.behind.start(0)
                return
        self._stale = iter(())

    def _go_on(self) -> None:
        self.update()
        self._catch_up(1)
        if not self.behind.isActive():
            self.tokens.place_labels(self._labelled)

    def extent(self) -> QRectF:
        """The map, and whoever stands outside it."""
        area = self.backdrop.area
        return area.united(self.action(1.5)) if self.game.fighters else area

    def action(self, margin: float, of: Mapping[int, Fighter] | None = None) -> QRectF:
        """Where the fighters are."""
        xs, ys = zip(*(one.at for one in (of or self.game.fighters).values()), strict=True)
        box = QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys)))
        margin *= self.game.board.grain
        return box.adjusted(-margin, -margin, margin, margin)
