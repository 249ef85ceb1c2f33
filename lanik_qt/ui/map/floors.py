"""Paints the areas of a map: rooms, soil, water, pits, raised ground and stairs."""

import math
import random
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPolygonF, QTransform

from lanik_qt.model.board import Board, Floor, Ground
from lanik_qt.model.plane import Path, across, ahead, bearing, between, length
from lanik_qt.ui.map.pictures import TILE_METRES, tile
from lanik_qt.ui.map.shapes import NO_PEN, faded, pen, polygon

_SOIL = ("earth", "sand", "grass", "water", "scrub", "marsh", "scree")
_WINDING = Qt.FillRule.WindingFill
_TREAD = 0.3  # metres


def ground_brush(ground: Ground, sharp: float) -> QBrush:
    image = tile(ground).at_least(TILE_METRES * sharp)
    brush, scale = QBrush(image), TILE_METRES / image.width()
    brush.setTransform(QTransform.fromScale(scale, scale))
    return brush


def paint_floors(painter: QPainter, board: Board, shown: QRectF, sharp: float) -> None:
    """On a picture an area only tints what is there."""
    painter.save()
    painter.setClipRect(QRectF(0, 0, *board.size), Qt.ClipOperation.IntersectClip)
    for floor in board.floors:
        wild = floor.ground in _SOIL and board.ground in _SOIL and not (floor.room or floor.height)
        shape, fringe = _shapes(floor.points, wild=wild)
        if not shape.boundingRect().adjusted(-1, -1, 1, 1).intersects(shown):
            continue
        opacity = 0.4 if board.picture else 1.0
        painter.setPen(NO_PEN)
        if fringe:
            painter.setOpacity(0.4 * opacity)
            painter.setBrush(
                ground_brush("sand" if floor.ground == "water" else floor.ground, sharp)
            )
            painter.drawPolygon(fringe, _WINDING)
        painter.setOpacity(opacity)
        painter.setBrush(ground_brush(floor.ground, sharp))
        painter.drawPolygon(shape, _WINDING)
        _relief(painter, floor, shape)
    painter.restore()


def _relief(painter: QPainter, floor: Floor, shape: QPolygonF) -> None:
    """Higher is lighter, and deeper is darker."""
    if floor.ground == "water" and (floor.depth or math.inf) < 1:
        painter.setBrush(faded("#cfe6dc", 0.3))
        painter.drawPolygon(shape, _WINDING)
    if floor.height:
        strength = min(0.6, 0.2 + abs(floor.height) / 8)
        painter.setBrush(
            faded("#fff8e8", strength / 3) if floor.height > 0 else faded("#000", strength)
        )
        painter.drawPolygon(shape, _WINDING)
    if floor.stairs and floor.ground not in _SOIL:  # that is a slope
        a, b = max(pairwise((*floor.points, floor.points[0])), key=lambda edge: math.dist(*edge))
        steps, outline = min(400, math.ceil(math.dist(a, b) / _TREAD)), QPainterPath()
        outline.addPolygon(shape)
        treads = (
            across(between(a, b, n / steps), bearing(a, b), math.dist(a, b))
            for n in range(steps + 1)
        )
        painter.save()
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        painter.setPen(pen(faded("#000", 0.45), 0.05))
        painter.drawLines([QLineF(*left, *right) for left, right in treads])
        painter.restore()


@lru_cache(maxsize=4096)
def _shapes(outline: Path, *, wild: bool) -> tuple[QPolygonF, QPolygonF | None]:
    """Its shape and, for soil in the open, a wider fringe where it thins out."""
    return (_ragged(outline, 0.07), _ragged(outline, 0.2)) if wild else (polygon(outline), None)


def _ragged(outline: Path, amount: float) -> QPolygonF:
    """The outline with its edge pushed out unevenly, by up to about this much."""
    jitter = random.Random(amount).random
    edges = list(pairwise((*outline, outline[0])))
    outward = -90 if sum(a[0] * b[1] - a[1] * b[0] for a, b in edges) > 0 else 90
    step, push, points = max(0.12, length(outline) / 300), 0.0, []
    for a, b in edges:
        count, (x, y) = math.ceil(math.dist(a, b) / step), a
        (dx, dy), (ox, oy) = (b[0] - x, b[1] - y), ahead((0, 0), bearing(a, b) + outward, 1)
        for n in range(count):
            push, share = 0.55 * push + jitter() * amount, n / count
            points.append((x + dx * share + ox * push, y + dy * share + oy * push))
    return polygon(points)
