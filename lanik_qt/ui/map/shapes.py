"""Small conversions to Qt's shapes and pens."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen, QPolygonF

from lanik_qt.model.plane import Point

NO_PEN = Qt.PenStyle.NoPen


def polygon(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def polyline(points: Iterable[Point]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(polygon(points))
    return path


def faded(colour: str | QColor, alpha: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(alpha)
    return made


def pen(
    colour: str | QColor,
    width: float,
    *,
    pixels: bool = False,
    cap: Qt.PenCapStyle = Qt.PenCapStyle.RoundCap,
) -> QPen:
    """The width is in metres, or in `pixels` that do not zoom."""
    made = QPen(QColor(colour), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    made.setCosmetic(pixels)
    return made
