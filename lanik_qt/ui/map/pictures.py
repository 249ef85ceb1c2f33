"""Images at halving sizes, so that any zoom draws from one close to its own."""

import threading
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from lanik_qt.files.pictures import open_picture, upright
from lanik_qt.model.board import Board, Ground
from lanik_qt.model.bundled import RESOURCES
from lanik_qt.model.errors import BadInput

TILE_METRES = 10


class Mipmap:
    def __init__(self, image: QImage, smallest: int = 32) -> None:
        self._levels = [image]
        while image.width() > 2 * smallest:
            image = image.scaledToWidth(
                image.width() // 2, Qt.TransformationMode.SmoothTransformation
            )
            self._levels.insert(0, image)

    def at_least(self, width: float) -> QImage:
        return next((image for image in self._levels if image.width() >= width), self._levels[-1])


@cache
def tile(ground: Ground) -> Mipmap:
    """Ground for a map that has no picture."""
    return Mipmap(QImage(str(RESOURCES / "ground" / f"{ground}.jpg")))


def load_tiles_ahead(board: Board) -> None:
    """On another core, while the window is being built."""
    grounds: list[Ground] = ["rock" if board.picture else board.ground]
    grounds += (floor.ground for floor in board.floors)
    if "water" in grounds:
        grounds.append("sand")  # of its shores
    threading.Thread(target=lambda: [*map(tile, grounds)]).start()


def decode_picture(data: bytes) -> Mipmap:
    """Slow for a large map, and safe to call from another thread."""
    try:
        with open_picture(data) as opened:
            source = upright(opened)
            picture = source if source.mode in ("RGB", "RGBA") else source.convert("RGBA")
            clear = picture.mode == "RGBA"
            layout = (
                QImage.Format.Format_ARGB32_Premultiplied if clear else QImage.Format.Format_RGB32
            )
            image = QImage(picture.width, picture.height, layout)
            pixels, row = memoryview(image.bits()), 4 * picture.width
            # In strips, which spares a second copy of the whole picture.
            for top in range(0, picture.height, 256):
                strip = picture.crop((0, top, picture.width, min(top + 256, picture.height)))
                raw = strip.convert("RGBA").tobytes("raw", "BGRa")
                pixels[top * row : top * row + len(raw)] = raw
    except (OSError, ValueError, SyntaxError):
        raise BadInput("its picture is damaged") from None
    return Mipmap(image)
