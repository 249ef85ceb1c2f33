"""Paints all that stays still: ground or picture, grid and walls."""

import math
import random
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QPainter,
    QPainterPath,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from lanik_qt.geometry.barriers import WallIndex
from lanik_qt.model.board import Floor, Ground
from lanik_qt.model.plane import Path, ahead, bearing, between, length
from lanik_qt.model.state import Light
from lanik_qt.ui import theme
from lanik_qt.ui.map.pictures import TILE_METRES, Mipmap, tile
from lanik_qt.ui.map.shapes import NO_PEN, faded, pen, polygon
from lanik_qt.ui.map.walls import Masonry

_SOIL = ("earth", "sand", "grass", "water")
_NIGHT: dict[Light, float] = {"day": 0, "moonlight": 0.28, "starlight": 0.42, "dark": 0.55}


class Backdrop:
    def __init__(self, walls: WallIndex) -> None:
        self.walls, self.board = walls, walls.board
        self.area = QRectF(0, 0, *self.board.size)
        self.picture: Mipmap | None = None
        self._masonry = Masonry(self.board)
        self._patches = [(floor.ground, *self._outline(floor)) for floor in self.board.floors]
        self.grid = True
        self.light: Light = "day"
        self._lamplight: tuple[Path, ...] = ()

    def take(self, walls: WallIndex, light: Light, lamplight: tuple[Path, ...]) -> bool:
        """Returns whether that changes the picture."""
        if walls is self.walls and light == self.light and lamplight is self._lamplight:
            return False
        if walls is not self.walls:
            self.walls, self.board, self._masonry = walls, walls.board, Masonry(walls.board)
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
                shown, _brush("rock" if self.board.picture else self.board.ground, sharp)
            )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._floors(painter, sharp)
        if self.grid:
            self._grid(painter, shown, zoom)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        around = exposed.adjusted(-1, -1, 1, 1)
        pieces = self.walls.inside((around.left(), around.top()), (around.right(), around.bottom()))
        self._masonry.paint(painter, pieces, zoom)
        if _NIGHT[self.light]:
            self._night(painter, shown)
        painter.restore()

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

    def _outline(self, floor: Floor) -> tuple[QPolygonF, QPolygonF | None]:
        """Its shape and, for soil in the open, a wider fringe where it thins out."""
        if floor.ground not in _SOIL or self.board.ground not in _SOIL:
            return polygon(floor.points), None
        return _ragged(floor.points, 0.07), _ragged(floor.points, 0.2)

    def _floors(self, painter: QPainter, sharp: float) -> None:
        painter.save()
        painter.setClipRect(self.area, Qt.ClipOperation.IntersectClip)
        painter.setPen(NO_PEN)
        for ground, shape, fringe in self._patches:
            painter.setBrush(_brush(ground, sharp))
            for part, opacity in ((fringe, 0.4), (shape, 1.0)):
                if part:
                    painter.setOpacity(opacity)
                    painter.drawPolygon(part, Qt.FillRule.WindingFill)
        painter.restore()

    def _grid(self, painter: QPainter, shown: QRectF, zoom: float) -> None:
        step = self.board.square
        while step * zoom < 12:
            step *= 5
        left, top, right, bottom = shown.left(), shown.top(), shown.right(), shown.bottom()
        columns = range(math.ceil(left / step), math.floor(right / step) + 1)
        rows = range(math.ceil(top / step), math.floor(bottom / step) + 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(pen(faded("#fff", 0.11), 1, pixels=True))
        painter.drawLines(
            [QLineF(n * step, top, n * step, bottom) for n in columns]
            + [QLineF(left, n * step, right, n * step) for n in rows]
        )


def _brush(ground: Ground, sharp: float) -> QBrush:
    image = tile(ground).at_least(TILE_METRES * sharp)
    brush, scale = QBrush(image), TILE_METRES / image.width()
    brush.setTransform(QTransform.fromScale(scale, scale))
    return brush


def _ragged(outline: Path, amount: float) -> QPolygonF:
    """The outline with its edge pushed out unevenly, by up to about this much."""
    jitter = random.Random(amount).uniform
    edges = list(pairwise((*outline, outline[0])))
    outward = -90 if sum(a[0] * b[1] - a[1] * b[0] for a, b in edges) > 0 else 90
    step, push, points = max(0.12, length(outline) / 300), 0.0, []
    for a, b in edges:
        count = math.ceil(math.dist(a, b) / step)
        for n in range(count):
            push = 0.55 * push + jitter(0, amount)
            points.append(ahead(between(a, b, n / count), bearing(a, b) + outward, push))
    return polygon(points)
