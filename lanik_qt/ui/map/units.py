"""The units on the scene: each a block of true size, with a standard behind it."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainterPath
from PySide6.QtWidgets import QGraphicsScene

from lanik_qt.model.blocks import Block
from lanik_qt.model.plane import Point
from lanik_qt.ui import theme
from lanik_qt.ui.map.pins import CELL, Cell, Rack, cells_under
from lanik_qt.ui.map.shapes import NO_PEN, faded, pen, polygon
from lanik_qt.ui.map.standards import Colours, size_of, standard

_THINNEST = 5.0  # pixels
_CROWDED = 40  # one that is narrower has no standard where there is no room for it
_FEW = 40  # among more units, names give way sooner, and standards have no poles
# Where a standard may go, best first: with its name or not, to which side, how many pixels off.
_SIDES, _SLANTS = (180, 90, 270, 0), (180, 135, 225, 90, 270, 45, 315, 0)
_NAMELESS = [(False, side, 6) for side in _SIDES]
_TIGHT = [(True, 180, 6), *_NAMELESS, _NAMELESS[0]]
_NEAR = 24  # up to so far off, a standard would be taken for that of whichever unit is nearest
_ROOMY = [*((True, side, off) for off in (6, _NEAR, 48, 80, 120) for side in _SLANTS), *_TIGHT[1:]]
# For each degree of cohesion: the share of its place that a company fills, and how far it strays.
_ORDER = ((1.0, 0.0), (0.72, 0.0), (0.66, 0.35), (0.4, 0.9))


@lru_cache(maxsize=1024)
def _companies(frontage: float, depth: float, strength: float, cohesion: int) -> QPainterPath:
    """Facing east. Losses thin it from the rear."""
    path, (filled, stray), dice = QPainterPath(), _ORDER[cohesion], Random(cohesion)
    count = max(3, min(12, round(frontage / depth * 1.5))) if cohesion else 1
    wide, deep = frontage / count, depth * max(0.25, strength)
    for n in range(count):
        back = stray * depth * dice.random() * (n % 2 + 0.4)
        left = wide * (n + (1 - filled) / 2) - frontage / 2
        path.addRect(depth / 2 - deep - back, left, deep * (1 - stray / 2), wide * filled)
    return path


class _Unit:
    def __init__(self, rack: Rack) -> None:
        scene = rack.scene
        self.ground = scene.addRect(QRectF())
        self.men, self.front = scene.addPath(QPainterPath()), scene.addPolygon(polygon(()))
        for item in (self.men, self.front):
            item.setParentItem(self.ground)
        self.standard, self.pole = rack.pin(29), scene.addLine(QLineF())
        rack.put(self.pole, 8)
        self.drawn: tuple[object, ...] = ()
        self.box = QRectF()  # of the standard, in pixels

    def show(self, block: Block, colours: Colours, zoom: float) -> None:
        self.ground.setPos(*block.at)
        self.ground.setRotation(block.facing)
        strength = round(colours.men / colours.muster, 1)
        look = colours.fallen, colours.faint, colours.bearing.cohesion
        if (drawn := (block[2:], strength, look, colours.side, zoom)) == self.drawn:
            return
        if self.drawn[3:] != (colours.side, zoom):
            self._dress(theme.side_colour(colours.side), 0.99 / zoom)
        self.drawn = drawn
        frontage, depth = (max(side, _THINNEST / zoom) for side in block[2:])
        self.ground.setRect(-depth / 2, -frontage / 2, depth, frontage)
        self.ground.setBrush(faded(theme.VOID, 0.2 if colours.fallen or look[2] == 3 else 0.45))
        self.ground.setOpacity(0.5 if colours.faint or colours.fallen else 1)
        self.ground.setZValue(4.8 if colours.fallen else 9)
        self.men.setPath(_companies(frontage, depth, strength, colours.bearing.cohesion))
        edge, half, tip = depth / 2, frontage / 2, min(frontage / 4, 5 / zoom)
        inner = edge - 1.6 / zoom
        face = (edge, -half), (edge, -tip), (edge + tip, 0), (edge, tip), (edge, half)
        self.front.setPolygon(polygon((*face, (inner, half), (inner, -half))))
        self.men.setVisible(not colours.fallen)
        self.front.setVisible(not colours.fallen and look[2] < 3)

    def _dress(self, colour: QColor, line: float) -> None:
        self.ground.setPen(pen(faded(colour.lighter(140), 0.8), line))
        self.men.setBrush(colour.lighter(115))
        self.men.setPen(pen("#15161a", line))
        self.front.setBrush(faded("#fff", 0.95))
        self.front.setPen(NO_PEN)
        self.pole.setPen(pen(colour.lighter(150), 1.6 * line))


class Units:
    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene, self._rack = scene, Rack(scene)
        self._items: dict[int, _Unit] = {}
        self._shown: Mapping[int, tuple[Block, Colours]] = {}
        self._view = (1.0, 1.0)
        self._singles: list[Point] = []
        self.taken: set[Cell] = set()

    def show(
        self,
        units: Mapping[int, tuple[Block, Colours]],
        singles: list[Point],
        zoom: float,
        ratio: float,
    ) -> bool:
        """Returns whether anything has changed."""
        if (units, singles) == (self._shown, self._singles) and (zoom, ratio) == self._view:
            return False
        self._shown, self._singles, self._view = units, singles, (zoom, ratio)
        self.taken = {
            cell for x, y in singles for cell in cells_under(x * zoom, y * zoom - 8, 56, 32)
        }
        for id in self._items.keys() - units.keys():
            gone = self._items.pop(id)
            for part in (gone.ground, gone.standard, gone.pole):
                self._scene.removeItem(part)
        for id, (block, colours) in units.items():
            if id not in self._items:
                self._items[id] = _Unit(self._rack)
            self._items[id].show(block, colours, zoom)
            self.taken.update(() if colours.fallen else _cells(block, zoom))
        for id, (block, colours) in units.items():
            self._plant(self._items[id], block, colours)
        return True

    def _plant(self, item: _Unit, block: Block, colours: Colours) -> None:
        """Near it, and without its name where there is no room for that."""
        (zoom, ratio), item.box = self._view, QRectF()
        item.standard.setVisible(not colours.fallen)
        item.pole.hide()
        if colours.fallen:
            return
        few = len(self._shown) <= _FEW
        for named, side, off in _ROOMY if few else _TIGHT:
            wide, high = size_of(colours.name * named, colours.state, counted=colours.counted)
            way = math.radians(block.facing + side)
            cos, sin = math.cos(way), math.sin(way)
            out = max(_THINNEST, (block.frontage if side % 180 == 90 else block.depth) * zoom) / 2
            out += (abs(cos) * wide + abs(sin) * high) / 2 + off
            x, y = block.at[0] * zoom + cos * out, block.at[1] * zoom + sin * out
            free = self.taken.isdisjoint(cells_under(x, y, wide - 8, high - 8))
            if free and not (few and named and off <= _NEAR and self._nearer(block, (x, y))):
                break
        else:
            if block.frontage * zoom < _CROWDED:
                item.standard.hide()
                return
        self.taken.update(cells_under(x, y, wide - 8, high - 8))
        item.box = QRectF(x - wide / 2, y - high / 2, wide, high)
        item.standard.setPixmap(standard(colours if named else colours._replace(name=""), ratio))
        item.standard.setOffset(-wide / 2, -high / 2)
        item.standard.setPos(x / zoom, y / zoom)
        item.standard.setOpacity(0.6 if colours.faint else 1)
        if few:  # it ends at the standard's edge, as that lets the ground show through
            dx, dy = block.at[0] * zoom - x, block.at[1] * zoom - y
            edge = 1 / max(2 * abs(dx) / wide, 2 * abs(dy) / high)
            item.pole.setLine(*block.at, (x + dx * edge) / zoom, (y + dy * edge) / zoom)
            item.pole.show()

    def _nearer(self, block: Block, pixel: Point) -> bool:
        """Whether another unit is nearer to that spot than this one."""
        at = pixel[0] / self._view[0], pixel[1] / self._view[0]
        standing = (other for other, colours in self._shown.values() if not colours.fallen)
        return min(standing, key=lambda other: max(other.outside(at))) is not block

    def at(self, point: Point) -> int | None:
        """A standard before a block, and a block before what is left of one."""
        zoom = self._view[0]
        hits = [
            (colours.fallen, not flag, max(block.outside(point)), id)
            for id, (block, colours) in self._shown.items()
            if (flag := self._items[id].box.contains(point[0] * zoom, point[1] * zoom))
            or block.holds(point, 3 / zoom)
        ]
        return min(hits)[-1] if hits else None


def _cells(block: Block, zoom: float) -> Iterator[Cell]:
    """Along its middle."""
    (x, y), (far_x, far_y) = (block.place(0, end * block.frontage / 2) for end in (-1, 1))
    steps, scale = max(1, min(60, round(block.frontage * zoom / 8))), zoom / CELL
    dx, dy = (far_x - x) / steps, (far_y - y) / steps
    return ((int((x + n * dx) * scale), int((y + n * dy) * scale)) for n in range(steps + 1))
