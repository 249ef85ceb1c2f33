"""Paints all that stays still: ground or picture, grid and walls."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPainterPath,
    QRadialGradient,
)

from lanik_qt.geometry.barriers import WallIndex
from lanik_qt.model.plane import Path
from lanik_qt.model.state import Light
from lanik_qt.ui import theme
from lanik_qt.ui.map.floors import ground_brush, paint_floors
from lanik_qt.ui.map.notes import paint_labels
from lanik_qt.ui.map.pictures import Mipmap
from lanik_qt.ui.map.shapes import NO_PEN, faded, pen, polygon
from lanik_qt.ui.map.walls import Masonry

# A colour, its opacity and a width in pixels.
FAINT_GRID, BOLD_GRID, PRINTED_GRID = ("#fff", 0.11, 1), ("#ff2ea6", 0.85, 1), ("#000", 0.7, 2)
_NIGHT: dict[Light, float] = {"day": 0, "moonlight": 0.28, "starlight": 0.42, "dark": 0.55}


class Backdrop:
    def __init__(self, walls: WallIndex) -> None:
        self._adopt(walls)
        self.picture: Mipmap | None = None
        self.grid, self.grid_ink = True, FAINT_GRID
        self.light: Light = "day"
        self._lamplight: tuple[Path, ...] = ()

    def _adopt(self, walls: WallIndex) -> None:
        self.walls, self.board = walls, walls.board
        self.area, self.masonry = QRectF(0, 0, *self.board.size), Masonry(self.board)

    def take(self, walls: WallIndex, light: Light, lamplight: tuple[Path, ...]) -> bool:
        """Returns whether that changes the picture."""
        if walls is self.walls and light == self.light and lamplight is self._lamplight:
            return False
        if walls is not self.walls:
            self._adopt(walls)
        self.light, self._lamplight = light, lamplight
        return True

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        zoom = painter.worldTransform().m11()
        sharp = zoom * painter.device().devicePixelRatioF()
        painter.save()
        painter.fillRect(exposed, QColor(theme.VOID))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        shown = exposed.adjusted(-1, -1, 1, 1).intersected(self.area)
        if self.picture:
            painter.drawImage(self.area, self.picture.at_least(self.area.width() * sharp))
        else:
            painter.fillRect(
                shown, ground_brush("rock" if self.board.picture else self.board.ground, sharp)
            )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_floors(painter, self.board, shown, sharp)
        if self.grid:
            self._grid(painter, shown, zoom)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        around = exposed.adjusted(-1, -1, 1, 1)
        pieces = self.walls.inside((around.left(), around.top()), (around.right(), around.bottom()))
        self.masonry.paint(painter, pieces, zoom)
        if _NIGHT[self.light]:
            self._night(painter, shown)
        painter.restore()
        paint_labels(painter, self.board, exposed, zoom)

    def _night(self, painter: QPainter, shown: QRectF) -> None:
        lit, dark = QPainterPath(), QPainterPath()
        for ring in self._lamplight:
            lit.addPolygon(polygon(ring))
        dark.addRect(shown)
        dark.addPath(lit)
        painter.setClipRect(shown, Qt.ClipOperation.IntersectClip)
        painter.fillPath(dark, faded("#060b26", _NIGHT[self.light]))
        painter.setClipPath(lit, Qt.ClipOperation.IntersectClip)
        painter.setPen(NO_PEN)
        for lamp in self.board.lamps if self._lamplight else ():
            glow = QRadialGradient(QPointF(*lamp.at), lamp.radius)
            flame = min(0.5, 0.35 / max(lamp.radius, 0.01))
            shades = (
                (0.0, "#fff3c4", 1),
                (flame, "#ff9a3c", 0.55),
                (flame * 1.9, lamp.colour, 0.26),
            )
            glow.setStops(
                [*((at, faded(c, a)) for at, c, a in shades), (1.0, faded("#2a1c20", 0.2))]
            )
            painter.setBrush(glow)
            painter.drawEllipse(glow.center(), lamp.radius, lamp.radius)

    def _grid(self, painter: QPainter, shown: QRectF, zoom: float) -> None:
        step = self.board.square
        while step * zoom < 12:
            step *= 5
        left, top, right, bottom = shown.left(), shown.top(), shown.right(), shown.bottom()
        x, y = self.board.grid_at
        columns = range(math.ceil((left - x) / step), math.floor((right - x) / step) + 1)
        rows = range(math.ceil((top - y) / step), math.floor((bottom - y) / step) + 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        colour, opacity, width = self.grid_ink
        painter.setPen(pen(faded(colour, opacity), width, pixels=True))
        painter.drawLines(
            [QLineF(x + n * step, top, x + n * step, bottom) for n in columns]
            + [QLineF(left, y + n * step, right, y + n * step) for n in rows]
        )
