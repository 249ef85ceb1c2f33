"""Doors: shut across their doorway, or swung open."""

import math
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGraphicsPathItem, QGraphicsScene

from lanik_qt.model.board import Board, Wall
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point, ahead, bearing, between, distance_to, toward
from lanik_qt.ui.map.shapes import faded, pen, polyline

_AT_HAND = 1.0  # metres


class Doors:
    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene = scene
        self._board: Board | None = None
        self._doors: list[Wall] = []
        self._items: dict[tuple[Wall, bool, float], list[QGraphicsPathItem]] = {}
        self._open: frozenset[int] = frozenset()

    def show(self, board: Board, open_doors: frozenset[int]) -> None:
        if board is self._board and open_doors == self._open:
            return
        self._board, self._doors, self._open = board, board.doors, open_doors
        wanted = {(door, door.id in open_doors, board.grain) for door in self._doors}
        for gone in self._items.keys() - wanted:
            for item in self._items.pop(gone):
                self._scene.removeItem(item)
        self._items |= {
            new: self._draw(*new)
            for new in sorted(wanted - self._items.keys(), key=lambda d: d[0].id)
        }

    def _draw(self, door: Wall, is_open: bool, grain: float) -> list[QGraphicsPathItem]:
        hinge, latch = door.points[0], door.points[-1]
        leaf, items = [toward(hinge, latch, 0.1), *door.points[1:-1], toward(latch, hinge, 0.1)], []
        if is_open:
            # A pale threshold hides the shut door that a picture may have painted in.
            items.append(self._scene.addPath(polyline(leaf), pen(faded("#a9a294", 0.9), 0.26)))
            leaf = [
                hinge,
                ahead(hinge, bearing(hinge, latch) + 75, min(1.2 * grain, math.dist(hinge, latch))),
            ]
        cap = Qt.PenCapStyle.RoundCap if grain == 1 else Qt.PenCapStyle.FlatCap
        thickness = 0.16 if is_open else 0.28
        among_armies = grain != 1 and not (self._board and self._board.hexes)
        bold = grain * (3 if among_armies else 1)
        for colour, width in (
            ("#1c130b", thickness),
            ("#a77bd6" if door.secret else "#d39443", thickness - 0.09),
        ):
            items.append(self._scene.addPath(polyline(leaf), pen(colour, width * bold, cap=cap)))
        middle = between(hinge, latch)
        if door.locked:
            for colour, width in (("#1c130b", 0.4), ("#e4e0d6", 0.28), ("#1c130b", 0.1)):
                items.append(
                    self._scene.addPath(
                        polyline([middle, toward(middle, latch, 0.01)]), pen(colour, width)
                    )
                )
        if door.secret and not is_open:  # hatched, for those who cannot tell the colours apart
            hatch = pen("#1c130b", 0.19, cap=Qt.PenCapStyle.FlatCap)
            hatch.setDashPattern([0.5, 0.9])
            items.append(self._scene.addPath(polyline(leaf), hatch))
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

    def beside(self, body: Body | None) -> int | None:
        return self.at(body.at, body.radius + _AT_HAND) if body else None
