"""Weapons that lie on the map."""

import math
from collections.abc import Iterable

from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from lanik_qt.model.plane import Point
from lanik_qt.model.state import Dropped
from lanik_qt.ui.map import sprites
from lanik_qt.ui.map.pins import Rack, centre


class Litter:
    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene, self._rack = scene, Rack(scene)
        self._items: dict[Dropped, QGraphicsPixmapItem] = {}
        self._radius = self._zoom = self._ratio = 1.0

    def show(self, dropped: Iterable[Dropped], zoom: float, ratio: float) -> None:
        rescaled, wanted = (zoom, ratio) != (self._zoom, self._ratio), dict.fromkeys(dropped)
        self._zoom, self._ratio, self._radius = zoom, ratio, max(6.0, 0.26 * zoom)
        for thing in [thing for thing in self._items if rescaled or thing not in wanted]:
            self._scene.removeItem(self._items.pop(thing))
        for thing in wanted:
            if thing not in self._items:
                item = self._items[thing] = self._rack.pin(31)
                centre(item, sprites.dropped(thing.emblem, self._radius, ratio))
                item.setPos(*thing.at)

    def at(self, point: Point) -> Dropped | None:
        nearest = min(self._items, key=lambda thing: math.dist(thing.at, point), default=None)
        return (
            nearest
            if nearest and math.dist(nearest.at, point) * self._zoom <= self._radius + 2
            else None
        )
