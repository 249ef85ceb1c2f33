"""Pixmaps that stand on the map, and the cells by which they keep clear of each other."""

from collections.abc import Iterator
from itertools import product

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem, QGraphicsScene

CELL = 6  # pixels; labels keep out of each other's cells
Cell = tuple[int, int]


def pinned(scene: QGraphicsScene, z: float) -> QGraphicsPixmapItem:
    """A pixmap that has a place on the map but does not zoom with it."""
    # Items that the scene makes are plain C++; ours would ask Python at every repaint.
    item = scene.addPixmap(QPixmap())
    item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
    item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
    item.setZValue(z)
    return item


def centre(item: QGraphicsPixmapItem, pixmap: QPixmap, down: float = 0.0) -> None:
    size = pixmap.deviceIndependentSize()
    item.setPixmap(pixmap)
    item.setOffset(-size.width() / 2, down - size.height() / 2)


def cells_under(x: float, y: float, width: float, height: float) -> Iterator[Cell]:
    rows = range(int((y - height / 2) // CELL), int((y + height / 2) // CELL) + 1)
    columns = range(int((x - width / 2) // CELL), int((x + width / 2) // CELL) + 1)
    return product(columns, rows)
