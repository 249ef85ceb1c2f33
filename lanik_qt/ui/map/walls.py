"""Paints walls of every kind, and ledges."""

from collections.abc import Sequence
from functools import cached_property

import shapely
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from lanik_qt.geometry.barriers import Piece
from lanik_qt.model.board import Board
from lanik_qt.model.plane import across, ahead, bearing, between
from lanik_qt.ui.map import props
from lanik_qt.ui.map.shapes import NO_PEN, faded, pen, polygon

# With more pieces than this in view, walls are drawn as plain lines.
_DETAILED = 1200
_LOW = 1.8
# Each coat is a colour, a width in metres, and how far the light shifts it.
_COATS = {
    "low": ((faded("#000", 0.25), 0.34, 0.05), ("#3b3833", 0.28, 0), ("#bdb4a2", 0.2, 0)),
    "wall": ((faded("#000", 0.27), 0.42, 0.07), ("#17161a", 0.26, 0), ("#756f68", 0.15, 0)),
    "window": (("#17161a", 0.18, 0), ("#a9dcf5", 0.09, 0)),
    "curtain": (("#2a1418", 0.16, 0), ("#a8455a", 0.09, 0)),
}
_PLAIN = {
    "low": "#bdb4a2",
    "hedge": "#35592a",
    "wall": "#17161a",
    "window": "#a9dcf5",
    "slit": "#a9dcf5",
    "curtain": "#a8455a",
    "ledge": "#e6dcc6",
}


class Masonry:
    def __init__(self, board: Board) -> None:
        self._pictured, self._rubble = board.picture is not None, board.rubble
        self._props = {wall.id: wall for wall in board.walls if wall.prop}
        self._low = {wall.id for wall in board.walls if wall.height and wall.height < _LOW}

    @cached_property
    def props(self) -> shapely.STRtree:
        return shapely.STRtree(
            [shapely.MultiPoint(w.points).convex_hull for w in self._props.values()]
        )

    def paint(self, painter: QPainter, pieces: Sequence[Piece], zoom: float, in_view: int) -> None:
        for stretch in self._rubble:
            props.rubble(painter, stretch, covers=self._pictured)
        plain = self._pictured or in_view > _DETAILED
        kinds: dict[str, list[Piece]] = {kind: [] for kind in (*_PLAIN, "door")}
        seen = set()
        for piece in pieces:
            if piece.wall in self._props and not self._pictured:
                seen.add(piece.wall)
            else:
                kinds[
                    "low" if piece.kind == "wall" and piece.wall in self._low else piece.kind
                ].append(piece)
        if plain:
            self._plain(painter, kinds, zoom)
        else:
            _ledges(painter, kinds["ledge"])
            props.hedges(painter, kinds["hedge"])
            for kind, coats in _COATS.items():
                path = _joined(kinds[kind] + kinds["slit"] * (kind == "wall"))
                for colour, width, shift in coats:
                    painter.strokePath(
                        path.translated(shift, shift), pen(colour, max(width, 1 / zoom))
                    )
            for slit in kinds["slit"]:
                painter.setPen(pen("#a9dcf5", 0.12, cap=Qt.PenCapStyle.FlatCap))
                a, b = across(between(slit.a, slit.b), bearing(slit.a, slit.b), 0.17)
                painter.drawLine(QLineF(*a, *b))
        for wall in sorted(
            map(self._props.__getitem__, seen), key=lambda w: (w.look == "tree", w.id)
        ):
            props.paint(painter, wall)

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


def _ledges(painter: QPainter, ledges: Sequence[Piece]) -> None:
    """A shadow on the low side, longer for a greater drop, and a light edge on the high side."""
    painter.setPen(NO_PEN)
    for share in (1, 0.6, 0.3):
        shade = QPainterPath()
        shade.setFillRule(Qt.FillRule.WindingFill)
        for ledge in ledges:
            way, far = bearing(ledge.a, ledge.b) - 90, share * min(0.7, 0.15 + ledge.drop / 6)
            shade.addPolygon(
                polygon((ledge.a, ledge.b, ahead(ledge.b, way, far), ahead(ledge.a, way, far)))
            )
        painter.fillPath(shade, faded("#000", 0.18))
    painter.strokePath(_joined(ledges), pen(faded("#1c1a17", 0.8), 0.1))
    painter.strokePath(_joined(ledges), pen(faded("#e6dcc6", 0.8), 0.04))
