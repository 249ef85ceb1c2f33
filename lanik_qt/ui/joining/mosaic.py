"""A map's picture, as far as its tiles have come."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from lanik_qt.net.messages import MOST_PIXELS, Tile
from lanik_qt.ui.map.pictures import Mipmap

_HALVINGS = 4


class Mosaic(Mipmap):
    def __init__(self, size: QSize) -> None:
        self.size, self._levels = size, []
        for n in range(_HALVINGS, -1, -1):
            self._levels.append(QImage(size / 2**n, QImage.Format.Format_RGB32))
            self._levels[-1].fill(Qt.GlobalColor.black)

    def lay(self, tile: Tile) -> QRectF:
        """Returns where, in shares of the whole."""
        image, step = QImage.fromData(tile.jpeg), 2**_HALVINGS
        with QPainter(self._levels[-1]) as painter:
            painter.drawImage(*tile.at, image)
        left, top = (n // step * step for n in tile.at)
        box = QRect(
            left,
            top,
            image.width() // step * step + 2 * step,
            image.height() // step * step + 2 * step,
        )
        box &= self._levels[-1].rect()
        image = self._levels[-1].copy(box)
        for n, level in enumerate(reversed(self._levels[:-1]), 1):
            image = image.scaled(box.size() / 2**n, mode=Qt.TransformationMode.SmoothTransformation)
            with QPainter(level) as painter:
                painter.drawImage(box.topLeft() / 2**n, image)
        wide, high = self.size.width(), self.size.height()
        return QRectF(box.x() / wide, box.y() / high, box.width() / wide, box.height() / high)


def laid(tile: Tile, on: Mipmap | None, area: QRectF) -> tuple[Mipmap | None, QRectF]:
    """The picture with that tile, and what that changes of the map's area."""
    size = QSize(*tile.size)
    if min(tile.size) < 2**_HALVINGS or size.width() * size.height() > MOST_PIXELS:
        return on, QRectF()
    mosaic = on if isinstance(on, Mosaic) and on.size == size else Mosaic(size)
    box, (wide, high) = mosaic.lay(tile), (area.width(), area.height())
    changed = QRectF(box.x() * wide, box.y() * high, box.width() * wide, box.height() * high)
    return mosaic, changed if mosaic is on else area
