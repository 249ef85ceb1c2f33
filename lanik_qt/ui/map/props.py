"""Paints stones, pillars, furniture, trees, hedges and rubble."""

import math
import random
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from lanik_qt.geometry.barriers import Piece
from lanik_qt.model.board import Wall
from lanik_qt.model.plane import Path, ahead, between
from lanik_qt.ui.map.shapes import NO_PEN, faded, pen, polygon, polyline

_LEAVES = (("#1f3319", 1.0, 0.0), ("#35592a", 0.82, -0.02), ("#4f7c39", 0.5, -0.07))
_CROWNS, _SHARPEST = 3, 700  # different ones, and pixels across
_SPREAD = 1.25


def paint(painter: QPainter, prop: Wall, *, afar: bool) -> None:
    """From afar a tree stands for a copse, which has no one trunk."""
    painters = {"furniture": _table, "tree": _leaves if afar else _tree}
    painters.get(prop.look or "", _stone)(painter, prop.points)


def _stone(painter: QPainter, outline: Path) -> None:
    shape = polygon(outline)
    middle = shape.boundingRect().center()
    lit = (middle.x() - 0.12, middle.y() - 0.15)
    painter.setPen(NO_PEN)
    painter.setBrush(faded("#000", 0.3))
    painter.drawPolygon(shape.translated(0.1, 0.12))
    painter.setPen(pen("#26242a", 0.05))
    painter.setBrush(QColor("#66625f"))
    painter.drawPolygon(shape)
    painter.setPen(NO_PEN)
    for colour, share in (("#837e78", 0.22), ("#9b968e", 0.55)):
        painter.setBrush(QColor(colour))
        painter.drawPolygon(polygon(between(point, lit, share) for point in outline))


def _table(painter: QPainter, outline: Path) -> None:
    shape = polygon(outline)
    painter.setPen(NO_PEN)
    painter.setBrush(faded("#000", 0.3))
    painter.drawPolygon(shape.translated(0.08, 0.1))
    painter.setPen(pen("#2e1f12", 0.05))
    painter.setBrush(QColor("#b98a55"))
    painter.drawPolygon(shape)
    if len(outline) != 5:
        return
    a, b, c, d, _ = outline
    painter.setPen(pen("#7d5730", 0.025))
    if math.dist(a, b) < math.dist(b, c):
        a, b, c, d = b, c, d, a
    painter.drawLines([QLineF(*between(a, d, n / 4), *between(b, c, n / 4)) for n in (1, 2, 3)])


def rubble(painter: QPainter, stretch: Path, *, covers: bool) -> None:
    """`covers` blots out the wall that a picture still shows there."""
    painter.strokePath(polyline(stretch), pen(faded("#6d655a", 0.95 if covers else 0.35), 0.8))
    jitter = random.Random(hash(stretch)).uniform
    for a, b in pairwise(stretch):
        for _ in range(min(200, math.ceil(math.dist(a, b) * 9))):
            x, y = between(a, b, jitter(0, 1))
            at, size = (x + jitter(-0.5, 0.5), y + jitter(-0.5, 0.5)), jitter(0.07, 0.2)
            painter.setPen(pen("#2c2a2c", 0.025))
            painter.setBrush(QColor("#8a847b").lighter(round(jitter(75, 125))))
            painter.drawPolygon(
                polygon(ahead(at, 72 * n + jitter(-25, 25), size) for n in range(5))
            )


def hedges(painter: QPainter, pieces: Sequence[Piece]) -> None:
    bushes = []
    for piece in pieces:
        jitter = random.Random(hash((piece.a, piece.b))).uniform
        count = min(400, math.ceil(math.dist(piece.a, piece.b) / 0.24))
        for n in range(count + 1):
            x, y = between(piece.a, piece.b, n / count)
            bushes.append((x + jitter(-0.15, 0.15), y + jitter(-0.15, 0.15), jitter(0.17, 0.33)))
    _foliage(painter, bushes)


def _foliage(painter: QPainter, bushes: Sequence[tuple[float, float, float]]) -> None:
    painter.setPen(NO_PEN)
    for colour, share, shift in _LEAVES:
        painter.setBrush(QColor(colour))
        for x, y, radius in bushes:
            painter.drawEllipse(QPointF(x + shift, y + shift), radius * share, radius * share)


@cache
def _crown(number: int, side: int) -> QImage:
    """A hundred clumps, which would be slow to paint for each tree of a wood."""
    image, radius = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied), 1.6
    image.fill(Qt.GlobalColor.transparent)
    jitter = random.Random(number).uniform
    turned = ((137.5 * n + 60 * number, 0.8 * math.sqrt(1 - n / 34)) for n in range(30))
    clumps = [(*ahead((0, 0), way, radius * out), radius * jitter(0.2, 0.3)) for way, out in turned]
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(*[side / (2 * radius * _SPREAD)] * 2)
        painter.setPen(NO_PEN)
        painter.setBrush(faded("#000", 0.22))
        painter.drawEllipse(QPointF(0.3, 0.35), radius, radius)
        for layer in (clumps[:16], clumps[16:]):
            _foliage(painter, layer)
    return image


def crown_of(trunk: Path) -> float:
    """Its radius, shadow and all."""
    return (1 + max(x for x, _ in trunk) - min(x for x, _ in trunk)) * _SPREAD


def _leaves(painter: QPainter, outline: Path) -> None:
    box = polygon(outline).boundingRect()
    half = crown_of(outline)
    pixels = 2 * half * math.hypot((place := painter.deviceTransform()).m11(), place.m12())
    side = min(_SHARPEST, round(1.5 ** math.ceil(math.log(max(24, pixels), 1.5))))
    painter.drawImage(
        QRectF(-half, -half, 2 * half, 2 * half).translated(box.center()),
        _crown(hash(outline) % _CROWNS, side),
    )


def _tree(painter: QPainter, outline: Path) -> None:
    """Its crown is thin enough to show the trunk, which alone is in the way."""
    _leaves(painter, outline)
    painter.setPen(pen("#24180d", 0.05))
    painter.setBrush(QColor("#6b4a2b"))
    painter.drawPolygon(polygon(outline))
