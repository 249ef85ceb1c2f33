"""Small conversions to Qt's shapes and pens."""

from collections.abc import Iterable
from itertools import starmap
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF
from shapely.geometry.base import BaseGeometry
from shiboken6 import wrapInstance

from lanik_qt.model.plane import Point

NO_PEN = Qt.PenStyle.NoPen
_STEP = np.dtype([("draws", ">i4"), ("to", ">f8", 2)])


def polygon(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF(list(starmap(QPointF, points)))


def polyline(points: Iterable[Point]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(polygon(points))
    return path


def outline(shape: BaseGeometry) -> QPainterPath:
    """By way of Qt's stream format, as a QPointF for each corner costs ten times as much."""
    lines = shape.boundary
    parts = lines if isinstance(lines, shapely.LineString) else shapely.get_parts(lines)
    corners, rings = shapely.get_coordinates(parts, return_index=True)
    steps = np.empty(len(rings), _STEP)
    steps["draws"][1:], steps["draws"][:1], steps["to"] = rings[1:] == rings[:-1], 0, corners
    path, packed = QPainterPath(), QByteArray(len(steps).to_bytes(4) + steps.tobytes() + bytes(8))
    QDataStream(packed) >> path
    return path


def draw_lines(painter: QPainter, ends: NDArray[np.float64]) -> None:
    """Qt reads them from the array, as a QLineF for each costs ten times as much."""
    # One number in, where PySide cannot remember an earlier object at the same address.
    numbers = np.concatenate(((0.0,), ends.ravel()))[1:]
    if len(ends):
        painter.drawLines(cast(QLineF, wrapInstance(numbers.ctypes.data, QLineF)), len(ends))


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
