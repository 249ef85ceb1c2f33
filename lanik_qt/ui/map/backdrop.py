"""Paints all that stays still: ground or picture, grid and walls."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from lanik_qt.geometry.barriers import WallIndex
from lanik_qt.geometry.vision import Area
from lanik_qt.model.board import Note
from lanik_qt.model.hexes import Hexes
from lanik_qt.model.plane import Segment
from lanik_qt.model.state import Light
from lanik_qt.ui import theme
from lanik_qt.ui.map.floors import ground_brush, paint_floors
from lanik_qt.ui.map.night import paint_night, relit
from lanik_qt.ui.map.notes import paint_labels
from lanik_qt.ui.map.pictures import Mipmap
from lanik_qt.ui.map.shapes import faded, pen
from lanik_qt.ui.map.walls import Masonry

# A colour, its opacity and a width in pixels.
FAINT_GRID, BOLD_GRID, PRINTED_GRID = ("#fff", 0.11, 1), ("#ff2ea6", 0.85, 1), ("#000", 0.7, 2)


def _corners(box: QRectF, room: float) -> Segment:
    return (box.left() - room, box.top() - room), (box.right() + room, box.bottom() + room)


class Backdrop:
    def __init__(self, walls: WallIndex) -> None:
        self._adopt(walls)
        self.picture: Mipmap | None = None
        self.grid, self.grid_ink = True, FAINT_GRID
        self.light: Light = "day"
        self.traced = False  # its walls, while they are edited
        self.unlit = 0.0  # how far lamplight keeps from a wall
        self.known: QPainterPath | None = None  # on a player's own map, all else is black
        self.labels: Sequence[Note] | None = None  # if not all of the map's
        self._pools: Sequence[Area] = ()

    def _adopt(self, walls: WallIndex) -> None:
        self.walls, self.board = walls, walls.board
        self.area, self.masonry = QRectF(0, 0, *self.board.size), Masonry(walls)
        # A map of miles is drawn as a model of itself, or its woods would be hairlines.
        self._model = Masonry(walls, grain) if (grain := self.board.grain) != 1 else self.masonry

    def take(self, walls: WallIndex, light: Light, pools: Sequence[Area]) -> QRectF | None:
        """Returns where that changes the picture. None is everywhere."""
        was, self._pools = self._pools, pools
        if walls is self.walls and light == self.light:
            return relit(was, pools)
        if walls is not self.walls:
            self._adopt(walls)
        self.light = light
        return None

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        zoom = painter.worldTransform().m11()
        sharp = zoom * painter.device().devicePixelRatioF()
        whole = painter.worldTransform().inverted()[0].mapRect(QRectF(painter.viewport()))
        if painter.hasClipping():
            exposed = exposed.intersected(painter.clipBoundingRect())
        painter.save()
        painter.fillRect(exposed, QColor(theme.VOID))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        shown = exposed.adjusted(-1, -1, 1, 1).intersected(self.area)
        if self.picture:
            painter.drawImage(self.area, self.picture.at_least(self.area.width() * sharp))
        with self._in_miniature(painter) as grain:
            part = QTransform.fromScale(1 / grain, 1 / grain).mapRect(shown)
            if not self.picture:
                ground = "rock" if self.board.picture else self.board.ground
                painter.fillRect(part, ground_brush(ground, sharp * grain))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_floors(painter, self._model.board, part, sharp * grain)
        if self.grid:
            self._grid(painter, shown, zoom)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        room = self._model.overhang * self.board.grain
        found, in_view = (self.walls.inside(*_corners(box, room)) for box in (exposed, whole))
        with self._in_miniature(painter) as grain:
            self._model.paint(painter, found, zoom * grain, len(in_view))
        if self.light != "day":
            lamps = zip(self.board.lamps, self._pools, strict=False)
            paint_night(painter, shown.intersected(exposed), self.light, lamps, self.unlit)
        if self.traced and (self.board.picture or self.light != "day"):
            self.masonry.trace(painter, found, len(in_view))
        if self.known is not None:
            fog = QPainterPath(self.known)
            fog.addRect(whole.united(self.known.controlPointRect()).adjusted(-1, -1, 1, 1))
            painter.setClipRect(exposed, Qt.ClipOperation.IntersectClip)
            painter.fillPath(fog, QColor("#000"))
        painter.restore()
        labels = self.board.notes if self.labels is None else self.labels
        paint_labels(painter, labels, self.board.square, exposed, zoom)

    @contextmanager
    def _in_miniature(self, painter: QPainter) -> Iterator[float]:
        grain, life = self.board.grain, painter.worldTransform()
        painter.scale(grain, grain)
        yield grain
        painter.setWorldTransform(life)

    def _hexes(self, painter: QPainter, shown: QRectF, hexes: Hexes) -> None:
        """Each draws three of its sides."""
        sides = [QLineF(*a, *b) for a, b in pairwise(hexes.corners((0, 0))[:4])]
        centres = hexes.over(shown.left(), shown.top(), shown.right(), shown.bottom())
        painter.save()
        painter.setClipRect(self.area, Qt.ClipOperation.IntersectClip)
        self._rule(painter, [side.translated(*at) for at in centres for side in sides], 1.7)
        painter.restore()

    def _rule(self, painter: QPainter, lines: list[QLineF], strength: float) -> None:
        """A faint line has a dark one beside it, so that it shows on sand as on rock."""
        (colour, opacity, width), life = self.grid_ink, painter.worldTransform()
        for ink, shift in (("#000", 1), (colour, 0))[self.grid_ink != FAINT_GRID :]:
            painter.setWorldTransform(life * QTransform.fromTranslate(shift, shift))
            painter.setPen(pen(faded(ink, min(1, strength * opacity)), width, pixels=True))
            painter.drawLines(lines)

    def _grid(self, painter: QPainter, shown: QRectF, zoom: float) -> None:
        step = self.board.square
        if self.board.lattice:
            if step * zoom >= 12:
                self._hexes(painter, shown, self.board.lattice)
            return
        while step * zoom < 12:
            step *= 5
        left, top, right, bottom = shown.left(), shown.top(), shown.right(), shown.bottom()
        x, y = self.board.grid_at
        columns = range(math.ceil((left - x) / step), math.floor((right - x) / step) + 1)
        rows = range(math.ceil((top - y) / step), math.floor((bottom - y) / step) + 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        lines = [QLineF(x + n * step, top, x + n * step, bottom) for n in columns]
        lines += [QLineF(left, y + n * step, right, y + n * step) for n in rows]
        self._rule(painter, lines, 1)
