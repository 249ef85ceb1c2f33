"""Pixmaps that stand on the map, and the cells by which they keep clear of each other."""

from collections.abc import Iterator
from itertools import product

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem, QGraphicsScene

CELL = 6  # pixels; labels keep out of each other's cells
Cell = tuple[int, int]


def centre(item: QGraphicsPixmapItem, pixmap: QPixmap, down: float = 0.0) -> None:
    size = pixmap.deviceIndependentSize()
    item.setPixmap(pixmap)
    item.setOffset(-size.width() / 2, down - size.height() / 2)


def cells_under(x: float, y: float, width: float, height: float) -> Iterator[Cell]:
    rows = range(int((y - height / 2) // CELL), int((y + height / 2) // CELL) + 1)
    columns = range(int((x - width / 2) // CELL), int((x + width / 2) // CELL) + 1)
    return product(columns, rows)


class Rack:
    """Keeps one owner's items apart, since Qt sorts all siblings when one comes or goes."""

    def __init__(self, scene: QGraphicsScene) -> None:
        self.scene = scene
        self._shelves: dict[float, QGraphicsItem] = {}

    def put(self, item: QGraphicsItem, z: float) -> None:
        if z not in self._shelves:
            shelf = self._shelves[z] = self.scene.addRect(QRectF())
            shelf.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
            shelf.setZValue(z)
        item.setParentItem(self._shelves[z])

    def pin(self, z: float) -> QGraphicsPixmapItem:
        """A pixmap that has a place on the map but does not zoom with it."""
        # Items that the scene makes are plain C++; ours would ask Python at every repaint.
        item = self.scene.addPixmap(QPixmap())
        item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self.put(item, z)
        return item
