"""Paints walls, hedges, windows and lone stones."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from lanik_qt.geometry.barriers import Piece
from lanik_qt.model.board import Board
from lanik_qt.model.plane import Path, ahead, between, length
from lanik_qt.ui.map.shapes import NO_PEN, faded, pen, polygon, polyline

# With more pieces than this in view, walls are drawn as plain lines.
_DETAILED = 500
# A closed wall shorter than this, in metres, is no room but a boulder or a pillar.
_STONE = 6.0
# With four sides and no higher than this, it is a table.
_TABLE = 0.9
# Each coat is a colour, a width in metres, and how far the light shifts it.
_COATS = {
    "low": ((faded("#000", 0.25), 0.34, 0.05), ("#3b3833", 0.28, 0), ("#bdb4a2", 0.2, 0)),
    "wall": ((faded("#000", 0.27), 0.42, 0.07), ("#17161a", 0.26, 0), ("#756f68", 0.15, 0)),
    "window": (("#17161a", 0.18, 0), ("#a9dcf5", 0.09, 0)),
}
_PLAIN = {"low": "#bdb4a2", "hedge": "#35592a", "wall": "#17161a", "window": "#a9dcf5"}
_LEAVES = (("#1f3319", 1.0, 0.0), ("#35592a", 0.82, -0.02), ("#4f7c39", 0.5, -0.07))


class Masonry:
    def __init__(self, board: Board) -> None:
        self._pictured, self._rubble = board.picture is not None, board.rubble
        self._stones = {
            wall.id: wall
            for wall in board.walls
            if wall.kind == "wall"
            and wall.points[0] == wall.points[-1]
            and length(wall.points) < _STONE
        }

    def paint(self, painter: QPainter, pieces: Sequence[Piece], zoom: float) -> None:
        for stretch in self._rubble:
            _rubble(painter, stretch, covers=self._pictured)
        plain = self._pictured or len(pieces) > _DETAILED
        kinds: dict[str, list[Piece]] = {kind: [] for kind in (*_PLAIN, "door")}
        stones = set()
        for piece in pieces:
            if piece.wall in self._stones and not plain:
                stones.add(piece.wall)
            else:
                kinds["low" if piece.kind == "wall" and piece.top < 1.8 else piece.kind].append(
                    piece
                )
        if plain:
            self._plain(painter, kinds, zoom)
            return
        for id in sorted(stones):
            lone = self._stones[id]
            four_square = len(lone.points) == 5 and (lone.height or math.inf) <= _TABLE
            (_table if four_square else _stone)(painter, lone.points)
        _hedges(painter, kinds["hedge"])
        for kind, coats in _COATS.items():
            path = _joined(kinds[kind])
            for colour, width, shift in coats:
                painter.strokePath(path.translated(shift, shift), pen(colour, max(width, 1 / zoom)))

    def _plain(self, painter: QPainter, kinds: dict[str, list[Piece]], zoom: float) -> None:
        """A picture already shows its walls, so there they are only traced."""
        for kind, colour in _PLAIN.items():
            if self._pictured:
                painter.setPen(
                    pen(faded("#ffe2a8" if kind == "wall" else colour, 0.7), 1, pixels=True)
                )
            else:
                painter.setPen(pen(colour, max(0.22, 1 / zoom), cap=Qt.PenCapStyle.SquareCap))
            if kinds[kind]:
                painter.drawLines([QLineF(*piece.a, *piece.b) for piece in kinds[kind]])


def _joined(pieces: Sequence[Piece]) -> QPainterPath:
    path, end = QPainterPath(), None
    for piece in pieces:
        if piece.a != end:
            path.moveTo(*piece.a)
        end = piece.b
        path.lineTo(*end)
    return path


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
    shape, (a, b, c, d, _) = polygon(outline), outline
    painter.setPen(NO_PEN)
    painter.setBrush(faded("#000", 0.3))
    painter.drawPolygon(shape.translated(0.08, 0.1))
    painter.setPen(pen("#2e1f12", 0.05))
    painter.setBrush(QColor("#b98a55"))
    painter.drawPolygon(shape)
    painter.setPen(pen("#7d5730", 0.025))
    if math.dist(a, b) < math.dist(b, c):
        a, b, c, d = b, c, d, a
    painter.drawLines([QLineF(*between(a, d, n / 4), *between(b, c, n / 4)) for n in (1, 2, 3)])


def _rubble(painter: QPainter, stretch: Path, *, covers: bool) -> None:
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


def _hedges(painter: QPainter, pieces: Sequence[Piece]) -> None:
    bushes = []
    for piece in pieces:
        jitter = random.Random(hash((piece.a, piece.b))).uniform
        count = min(400, math.ceil(math.dist(piece.a, piece.b) / 0.24))
        for n in range(count + 1):
            x, y = between(piece.a, piece.b, n / count)
            bushes.append((x + jitter(-0.15, 0.15), y + jitter(-0.15, 0.15), jitter(0.17, 0.33)))
    painter.setPen(NO_PEN)
    for colour, share, shift in _LEAVES:
        painter.setBrush(QColor(colour))
        for x, y, radius in bushes:
            painter.drawEllipse(QPointF(x + shift, y + shift), radius * share, radius * share)
