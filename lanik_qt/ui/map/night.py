"""Paints darkness, and the light of lamps in it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath, QRadialGradient, QTransform

from lanik_qt.geometry.vision import Area, changed
from lanik_qt.model.board import Lamp
from lanik_qt.model.keeping import kept_with_its_map
from lanik_qt.model.plane import Point
from lanik_qt.model.state import Light
from lanik_qt.ui.map.shapes import faded, outline, polygon

_DARKNESS: dict[Light, float] = {"moonlight": 0.28, "starlight": 0.42, "dark": 0.55}
_LAYER = QImage.Format.Format_ARGB32_Premultiplied
_GLOW = 256  # pixels across
# From the middle of a light outward: a share of its radius, a colour and an opacity.
_Shades = tuple[tuple[float, str, float], ...]
_FALLING_OFF: _Shades = ((0.4, "#000", 1), (0.95, "#000", 0.55), (1, "#000", 0.3))
_TORCH: _Shades = ((0, "#ffd9a0", 0.42), (0.95, "#ffc27a", 0.16), (1, "#ffc27a", 0.08))


def relit(before: Sequence[Area], after: Sequence[Area]) -> QRectF:
    """A box around all that differs between two states of the same lamps."""
    changes = [changed(a, b) for a, b in zip(before, after, strict=False) if a is not b]
    box = polygon(shapely.get_coordinates(changes).tolist()).boundingRect()
    return box if box.isNull() else box.adjusted(-0.5, -0.5, 0.5, 0.5)


@kept_with_its_map(2)
def lit_outline(pool: Area, inset: float) -> QPainterPath:
    return outline(pool.shape.buffer(-inset, 2) if inset else pool.shape)


@lru_cache(maxsize=64)
def _glow(shades: _Shades) -> QImage:
    """Qt fills with a picture much faster than with a gradient."""
    glow = QRadialGradient(QPointF(_GLOW / 2, _GLOW / 2), _GLOW / 2 - 1)
    glow.setStops([(at, faded(colour, opacity)) for at, colour, opacity in shades])
    image = QImage(_GLOW, _GLOW, _LAYER)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), glow)
    return image


def glow_brush(at: Point, radius: float, shades: _Shades = _TORCH) -> QBrush:
    brush, scale = QBrush(_glow(shades)), 2 * radius / _GLOW
    brush.setTransform(QTransform(scale, 0, 0, scale, at[0] - radius, at[1] - radius))
    return brush


def _flame(lamp: Lamp) -> _Shades:
    core, colour = min(0.5, 0.35 / lamp.radius), lamp.colour
    return (0, "#fff3c4", 1), (core, "#ff9a3c", 0.55), (core * 1.9, colour, 0.22), (1, colour, 0)


def paint_night(
    painter: QPainter, shown: QRectF, light: Light, lamps: Iterable[tuple[Lamp, Area]], inset: float
) -> None:
    """Each pool is cut out of a dark layer, which costs far less than uniting them."""
    ratio = painter.device().devicePixelRatioF()
    place = painter.worldTransform() * QTransform.fromScale(ratio, ratio)
    device = QRectF(0, 0, painter.viewport().width() * ratio, painter.viewport().height() * ratio)
    box = place.mapRect(shown).intersected(device).toAlignedRect()
    if box.isEmpty():
        return
    layer = QImage(box.size(), _LAYER)
    layer.fill(faded("#060b26", _DARKNESS[light]))
    pools = [(lamp, lit_outline(pool, inset)) for lamp, pool in lamps]
    pools = [(lamp, path) for lamp, path in pools if path.controlPointRect().intersects(shown)]
    with QPainter(layer) as lighting:
        lighting.setTransform(place * QTransform.fromTranslate(-box.left(), -box.top()))
        lighting.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        for lamp, path in pools:
            lighting.fillPath(path, glow_brush(lamp.at, lamp.radius, _FALLING_OFF))
        lighting.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        for lamp, path in pools:
            lighting.fillPath(path, glow_brush(lamp.at, lamp.radius, _flame(lamp)))
    painter.save()
    painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    painter.drawImage(box.topLeft(), layer)
    painter.restore()
