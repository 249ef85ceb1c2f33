"""Draws marks: measurements on the map where they apply."""

import math
import weakref
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import filterfalse
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import ahead, bearing
from lanik_qt.ui import theme
from lanik_qt.ui.map import sprites
from lanik_qt.ui.map.night import glow_brush
from lanik_qt.ui.map.pins import Cell, Rack, cells_under, centre
from lanik_qt.ui.map.shapes import NO_PEN, faded, pen, polygon, polyline
from lanik_qt.ui.map.tokens import Tokens

if TYPE_CHECKING:
    from lanik_qt.ui.map.scene import MapScene

# The width in pixels, and the opacity of the stroke and of the fill. Qt has a fast way to draw
# strokes of under a pixel, so the large shapes use those.
_STYLES = {
    "line": (2.5, 0.95, 0),
    "arrow": (2.5, 0.95, 0),
    "dashes": (1.8, 0.9, 0),
    "bar": (4.5, 0.9, 0),
    "arc": (3.5, 0.95, 0),
    "ring": (0.99, 0.9, 0),
    "area": (0.99, 0.7, 0.2),
    "sector": (0.99, 0.9, 0.28),
    "dot": (0.99, 0.9, 0.8),
    "ghost": (1.6, 0.9, 0.25),
    "region": (0.99, 0, 0.1),
    "shade": (0.99, 0.7, 0.3),
    "veil": (0.99, 0, 0.55),
    "contour": (1.6, 0.75, 0),
}
_FEW = 20


class Layer:
    """A set of marks that is replaced as a whole. Only those that differ are redrawn."""

    def __init__(
        self,
        scene: "MapScene",
        z: float,
        *avoid: "Tokens | Layer",
        loud: bool = False,
        low: bool = False,
    ) -> None:
        """Tags move up until they are clear of whatever is to `avoid`, and of each other.

        The `low` lie under the tokens.
        """
        self._scene, self._z, self._loud, self._avoid = scene, z, loud, list(avoid)
        self._rack, self._tag_z = Rack(scene), z + (0 if low else 40)
        self._tagged: dict[Mark, set[Cell]] = {}
        self.taken: set[Cell] = set()
        self._items: dict[Mark, QGraphicsItem | None] = {}
        self._zoom = self._ratio = 0.0  # nothing is drawn before there is a zoom

    @property
    def marks(self) -> list[Mark]:
        return list(self._items)

    def keep_clear_of(self, other: "Layer") -> None:
        self._avoid.append(weakref.proxy(other))  # it may keep clear of this one

    def rescaling(self, zoom: float, ratio: float) -> Iterator[None]:
        """Pens are set in metres, as Qt would pad a cosmetic pen's bounds by metres for pixels."""
        self._zoom, self._ratio = zoom, ratio
        self._tagged, self.taken = {}, set()
        return map(self._draw, filter(self._items.__contains__, self.marks))

    def show(self, marks: Iterable[Mark] = ()) -> None:
        wanted = dict.fromkeys(marks)
        for mark in list(filterfalse(wanted.__contains__, self._items)):
            if item := self._items.pop(mark):
                self._scene.removeItem(item)
            self.taken -= self._tagged.pop(mark, set())
        for mark in filterfalse(self._items.__contains__, wanted):
            self._items[mark] = None
            if self._zoom:
                self._draw(mark)

    def _draw(self, mark: Mark) -> None:
        if item := self._items[mark]:
            if mark.shape not in ("tag", "arrow", "glow"):
                cast(QGraphicsPathItem, item).setPen(self._pen(mark))
                return
            self._scene.removeItem(item)
            self.taken -= self._tagged.pop(mark, set())
        self._items[mark] = self._tag(mark) if mark.shape == "tag" else self._shape(mark)

    def _tag(self, mark: Mark) -> QGraphicsItem:
        item, size = self._rack.pin(self._tag_z), 16 if self._loud else 12
        pixmap = sprites.label(
            mark.text, theme.TONES[mark.tone], self._ratio, size, bold=self._loud
        )
        down = -size / 2 - 3 - mark.row * (size + 8)
        (x, y), extent = mark.points[0], pixmap.deviceIndependentSize()
        wide, half = self._scene.backdrop.area.width(), extent.width() / 2 / self._zoom
        if 0 <= x <= wide and 2 * half < wide:  # the map's edge is often the window's
            x = min(max(x, half), wide - half)
        taken = [each.taken for each in (*self._avoid, self)] if self._avoid or self._loud else []
        # The loud stay close to whom they tell of, and in a crowd in their places.
        most = 130 if not self._loud else 30 * (len(self._tagged) < _FEW)
        for raised in range(0, most, 10):
            middle = (x * self._zoom, y * self._zoom + down - raised)
            cells = set(cells_under(*middle, extent.width(), extent.height() - 4))
            if all(map(cells.isdisjoint, taken)):
                down, self._tagged[mark] = down - raised, cells
                self.taken |= cells
                break
        centre(item, pixmap, down)
        item.setPos(x, y)
        return item

    def _shape(self, mark: Mark) -> QGraphicsItem:
        if mark.shape == "glow":
            item = self._scene.addPath(
                _path(mark, self._zoom), NO_PEN, glow_brush(mark.points[0], mark.radius)
            )
            self._rack.put(item, self._z)
            return item
        item = self._scene.addPath(_path(mark, self._zoom), self._pen(mark))
        if fill := _STYLES[mark.shape][2]:
            item.setBrush(faded(theme.TONES[mark.tone], fill))
        self._rack.put(item, self._z + (12 if mark.shape in ("arrow", "line") else 0))
        return item

    def _pen(self, mark: Mark) -> QPen:
        return _pen(mark.shape, mark.tone, self._loud, self._zoom)


@lru_cache(maxsize=256)
def _pen(shape: str, tone: Tone, loud: bool, zoom: float) -> QPen:
    width, opacity, fill = _STYLES[shape]
    stroke = pen(
        faded(theme.TONES[tone], opacity), width * (2.6 if loud and not fill else 1) / zoom
    )
    stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
    stroke.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
    if shape == "dashes":
        stroke.setDashPattern([3, 2.5])
    return stroke


def _path(mark: Mark, zoom: float) -> QPainterPath:
    if mark.rings or not mark.points:
        path = QPainterPath()
        for ring in mark.rings:
            path.addPolygon(polygon(ring))
        return path
    if mark.shape in ("ring", "dot", "ghost", "arc", "sector"):
        (x, y), radius = mark.points[0], mark.radius
        box, path = QRectF(x - radius, y - radius, 2 * radius, 2 * radius), QPainterPath()
        start = -mark.bearing - mark.spread / 2
        if mark.shape in ("ring", "dot", "ghost") or mark.spread == 360:
            path.addEllipse(box)
        elif mark.shape == "arc":
            path.arcMoveTo(box, start)
            path.arcTo(box, start, mark.spread)
        else:
            path.moveTo(x, y)
            path.arcTo(box, start, mark.spread)
            path.closeSubpath()
        return path
    path = polyline(mark.points)
    if mark.shape == "area":
        path.closeSubpath()
    elif mark.shape == "arrow":
        before, tip = mark.points[-2:]
        back, head = bearing(tip, before), min(0.3, 0.14 + math.dist(before, tip) / 20)
        head = head if zoom > 15 else max(head, 10 / zoom)
        path.addPolygon(polygon([ahead(tip, back - 32, head), tip, ahead(tip, back + 32, head)]))
    return path
