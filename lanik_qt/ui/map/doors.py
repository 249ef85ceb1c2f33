"""Doors: shut across their doorway, or swung open."""

import math
from itertools import pairwise

from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsScene

from lanik_qt.model.board import Board, Wall
from lanik_qt.model.plane import Point, ahead, bearing, distance_to, toward
from lanik_qt.ui.map.shapes import faded, pen, polyline


class Doors:
    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene = scene
        self._board: Board | None = None
        self._doors: list[Wall] = []
        self._items: dict[int, tuple[bool, list[QGraphicsPathItem]]] = {}

    def show(self, board: Board, open_doors: frozenset[int]) -> None:
        if board is not self._board:
            self._board, self._doors = board, board.doors
            for id in self._items.keys() - {door.id for door in self._doors}:
                for item in self._items.pop(id)[1]:
                    self._scene.removeItem(item)
        for door in self._doors:
            is_open = door.id in open_doors
            was_open, items = self._items.get(door.id, (None, []))
            if was_open != is_open:
                for item in items:
                    self._scene.removeItem(item)
                self._items[door.id] = (is_open, self._draw(door, is_open))

    def _draw(self, door: Wall, is_open: bool) -> list[QGraphicsPathItem]:
        hinge, latch = door.points[0], door.points[-1]
        leaf, items = [toward(hinge, latch, 0.1), *door.points[1:-1], toward(latch, hinge, 0.1)], []
        if is_open:
            # A pale threshold hides the shut door that a picture may have painted in.
            items.append(self._scene.addPath(polyline(leaf), pen(faded("#a9a294", 0.9), 0.26)))
            leaf = [
                hinge,
                ahead(hinge, bearing(hinge, latch) + 75, min(1.2, math.dist(hinge, latch))),
            ]
        thickness = 0.16 if is_open else 0.28
        for colour, width in (("#1c130b", thickness), ("#d39443", thickness - 0.09)):
            items.append(self._scene.addPath(polyline(leaf), pen(colour, width)))
        for item in items:
            item.setZValue(4.5)  # over the measurements, under the tokens
        return items

    def at(self, point: Point, within: float) -> int | None:
        near = [
            (far, door.id)
            for door in self._doors
            for a, b in pairwise(door.points)
            if (far := distance_to(point, a, b)) <= within
        ]
        return min(near)[1] if near else None
