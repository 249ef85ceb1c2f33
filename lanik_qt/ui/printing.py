"""A map on paper: a PDF in tiles, at the scale of miniatures."""

import math
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from lanik_qt.model import progress
from lanik_qt.model.errors import BadInput
from lanik_qt.ui import theme
from lanik_qt.ui.map.backdrop import PRINTED_GRID
from lanik_qt.ui.map.scene import MapScene
from lanik_qt.ui.map.shapes import pen
from lanik_qt.ui.render import draw

MOST_PAGES = 400
_DOTS = 6  # to the millimetre, in the pictures
_MARGIN, _CAPTION = 8.0, 8.0  # millimetres


class Paper(NamedTuple):
    size: QPageSize.PageSizeId
    square: float  # millimetres


PAPERS = {
    "a4": Paper(QPageSize.PageSizeId.A4, 25.0),
    "letter": Paper(QPageSize.PageSizeId.Letter, 25.4),
}


class Pdf:
    def __init__(self, title: str, paper: Paper, *, upright: bool = True) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self.writer, ways = QPdfWriter(self._buffer), QPageLayout.Orientation
        self.writer.setTitle(title)
        self.writer.setCreator("Lanik")
        way = ways.Portrait if upright else ways.Landscape
        self.writer.setPageLayout(QPageLayout(QPageSize(paper.size), way, QMarginsF()))

    def finished(self) -> bytes:
        # Qt 6.8.0 leaves the first dictionary unclosed. The mend keeps every offset.
        if (at := self._buffer.data().indexOf(b"/False\n2\nendobj")) >= 0:
            self._buffer.seek(at)
            self._buffer.write(b"/False>>")
        return bytes(self._buffer.data().data())


def tiled_pdf(scene: MapScene, title: str, paper: Paper) -> tuple[bytes, int]:
    """Each sheet holds whole squares, so that the cuts run along the grid. Gives the count too."""
    board, page = scene.game.board, QPageSize(paper.size).size(QPageSize.Unit.Millimeter)
    left, top = (
        at % board.square - board.square if round(at % board.square, 3) else 0.0
        for at in board.grid_at
    )
    area = QRectF(QPointF(left, top), QPointF(*board.size))

    def layout(sheet: QSizeF) -> tuple[QSizeF, int, int]:
        room = (sheet.width() - 2 * _MARGIN, sheet.height() - 2 * _MARGIN - _CAPTION)
        tile = QSizeF(*(side // paper.square * board.square for side in room))
        return (
            tile,
            math.ceil(area.width() / tile.width() - 1e-6),
            math.ceil(area.height() / tile.height() - 1e-6),
        )

    sheet = min(page, page.transposed(), key=lambda each: math.prod(layout(each)[1:]))
    tile, columns, rows = layout(sheet)
    if columns * rows > MOST_PAGES:
        raise BadInput(f"it would take {columns * rows:,} sheets, and the limit is {MOST_PAGES}")
    tiles = {
        (row + 1, column + 1): QRectF(
            area.topLeft() + QPointF(column * tile.width(), row * tile.height()), tile
        ).intersected(area)
        for row, column in product(range(rows), range(columns))
    }
    pdf = Pdf(title, paper, upright=sheet == page)
    writer, scene.backdrop.grid_ink = pdf.writer, PRINTED_GRID
    with QPainter(writer) as painter:
        painter.scale(*[writer.resolution() / 25.4] * 2)
        painter.translate(_MARGIN, _MARGIN + _CAPTION)
        painter.setFont(theme.font(3))
        _key_sheet(painter, scene, area, tiles, sheet)
        _caption(
            painter,
            f"{title} · print at 100%: a square of {board.square:g} m must be {paper.square:g} mm",
        )
        for done, ((row, column), part) in enumerate(tiles.items()):
            progress.step(f"Drawing sheet {done + 1} of {len(tiles)}", done / len(tiles))
            writer.newPage()
            _sheet(painter, scene, part, paper.square / board.square)
            _caption(painter, f"Row {row}, column {column}")  # the title may tell too much
        progress.step("Packing the sheets", 0)
    return pdf.finished(), len(tiles)


def _place(painter: QPainter, scene: MapScene, part: QRectF, scale: float) -> QRectF:
    box = QRectF(QPointF(), part.size() * scale)
    painter.drawImage(box, draw(scene, part, (box.size() * _DOTS).toSize().expandedTo(QSize(1, 1))))
    return box


def _key_sheet(
    painter: QPainter,
    scene: MapScene,
    area: QRectF,
    tiles: dict[tuple[int, int], QRectF],
    sheet: QSizeF,
) -> None:
    room = sheet - QSizeF(2 * _MARGIN, 2 * _MARGIN + _CAPTION)
    scale = min(room.width() / area.width(), room.height() / area.height())
    _place(painter, scene, area, scale)
    painter.setPen(pen("#fff", 0.4))
    for (row, column), part in tiles.items():
        box = QRectF((part.topLeft() - area.topLeft()) * scale, part.size() * scale)
        plate = QRectF(box.topLeft(), QSizeF(9, 4.5))
        painter.drawRect(box)
        painter.fillRect(plate, Qt.GlobalColor.black)
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, f"{row}, {column}")


def _sheet(painter: QPainter, scene: MapScene, part: QRectF, scale: float) -> None:
    box = _place(painter, scene, part, scale)
    painter.setPen(pen("#000", 0.15))
    for (x, dx), (y, dy) in product(((0.0, -1), (box.width(), 1)), ((0.0, -1), (box.height(), 1))):
        painter.drawLines([QLineF(x + dx, y, x + 4 * dx, y), QLineF(x, y + dy, x, y + 4 * dy)])


def _caption(painter: QPainter, words: str) -> None:
    painter.setPen(pen("#000", 0.15))
    painter.drawText(QRectF(3, -_CAPTION, 180, _CAPTION - 2), Qt.AlignmentFlag.AlignVCenter, words)
