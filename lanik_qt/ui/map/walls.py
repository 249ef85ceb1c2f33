"""Paints walls of every kind, and ledges."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from lanik_qt.geometry.barriers import Piece, WallIndex
from lanik_qt.geometry.parts import rescaled
from lanik_qt.model.board import Wall
from lanik_qt.model.plane import across, ahead, bearing, between
from lanik_qt.ui.map import props
from lanik_qt.ui.map.shapes import NO_PEN, draw_lines, faded, pen, polygon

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
_CHALK = "#ffe2a8"
_TRACED = _PLAIN | {"wall": _CHALK, "hedge": "#7fc46a", "prop": _CHALK}
_LOOKS = {kind: number for number, kind in enumerate((*_PLAIN, "door", "prop"))}


class Masonry:
    def __init__(self, walls: WallIndex, grain: float = 1) -> None:
        """With a `grain` it is that many times smaller."""
        board = self.board = walls.board if grain == 1 else rescaled(walls.board, 1 / grain)
        self._walls, self._grain, self._pictured = walls, grain, board.picture is not None
        self._props = {wall.id: wall for wall in board.walls if wall.prop}

    @cached_property
    def props(self) -> shapely.STRtree:
        return shapely.STRtree(
            [shapely.MultiPoint(w.points).convex_hull for w in self._props.values()]
        )

    @cached_property
    def overhang(self) -> float:
        """How far the paint of a piece may reach beyond it."""
        trees = (wall.points for wall in self._props.values() if wall.look == "tree")
        return max(map(props.crown_of, trees), default=1.0)

    @cached_property
    def _looks(self) -> NDArray[np.int8]:
        """Of each piece."""
        looks = {wall.id: _LOOKS[self._look(wall)] for wall in self.board.walls}
        looks[0] = _LOOKS["ledge"]
        return np.array([looks[piece.wall] for piece in self._walls.pieces], np.int8)

    def _look(self, wall: Wall) -> str:
        if wall.prop and (wall.look or not self._pictured):
            return "prop"
        return "low" if wall.kind == "wall" and wall.height and wall.height < _LOW else wall.kind

    def paint(self, painter: QPainter, found: NDArray[np.intp], zoom: float, in_view: int) -> None:
        for stretch in self.board.rubble:
            props.rubble(painter, stretch, covers=self._pictured)
        looks = self._looks[found]
        kinds = {kind: found[looks == number] for kind, number in _LOOKS.items()}
        if self._pictured or in_view > _DETAILED:
            for kind in _PLAIN:
                if self._pictured and kind == "low":
                    painter.setPen(pen("#17161a", max(0.3, 3 / zoom)))
                    draw_lines(painter, self._walls.ends[kinds[kind]] / self._grain)
                painter.setPen(self._plain(kind, zoom))
                draw_lines(painter, self._walls.ends[kinds[kind]] / self._grain)
        else:
            _detailed(painter, {kind: self._pieces(kinds[kind]) for kind in _PLAIN}, zoom)
        seen = {self._walls.pieces[n].wall for n in kinds["prop"].tolist()}
        for wall in sorted(
            map(self._props.__getitem__, seen), key=lambda w: (w.look == "tree", w.id)
        ):
            props.paint(painter, wall, afar=self._grain != 1)

    def trace(self, painter: QPainter, found: NDArray[np.intp], in_view: int) -> None:
        """For editing, over a picture or the dark. Thousands of wide lines would be slow."""
        looks = self._looks[found]
        for kind, colour in _TRACED.items():
            ends = self._walls.ends[found[looks == _LOOKS[kind]]]
            coats = [(colour, 1)] if in_view > _DETAILED else [("#17161a", 4), (colour, 2)]
            for ink, width in coats:
                painter.setPen(pen(ink, width, pixels=True, cap=Qt.PenCapStyle.SquareCap))
                draw_lines(painter, ends)

    def _pieces(self, found: NDArray[np.intp]) -> list[Piece]:
        pieces = [self._walls.pieces[n] for n in found.tolist()]
        return pieces if self._grain == 1 else [_shrunk(piece, self._grain) for piece in pieces]

    def _plain(self, kind: str, zoom: float) -> QPen:
        """A picture already shows its walls, so there they are only traced. Cover must show."""
        if self._pictured and kind not in ("low", "hedge"):
            return pen(faded(_CHALK if kind == "wall" else _PLAIN[kind], 0.7), 1, pixels=True)
        return pen(_PLAIN[kind], max(0.22, 1 / zoom), cap=Qt.PenCapStyle.SquareCap)


def _shrunk(piece: Piece, grain: float) -> Piece:
    a, b = ((x / grain, y / grain) for x, y in (piece.a, piece.b))
    return replace(piece, a=a, b=b)


def _detailed(painter: QPainter, kinds: dict[str, list[Piece]], zoom: float) -> None:
    _ledges(painter, kinds["ledge"])
    props.hedges(painter, kinds["hedge"])
    for kind, coats in _COATS.items():
        path = _joined(kinds[kind] + kinds["slit"] * (kind == "wall"))
        for colour, width, shift in coats:
            painter.strokePath(path.translated(shift, shift), pen(colour, max(width, 1 / zoom)))
    for slit in kinds["slit"]:
        painter.setPen(pen("#a9dcf5", 0.12, cap=Qt.PenCapStyle.FlatCap))
        a, b = across(between(slit.a, slit.b), bearing(slit.a, slit.b), 0.17)
        painter.drawLine(QLineF(*a, *b))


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
