"""The scale bar."""

import math

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter

from lanik_qt.rules.terms import Terms
from lanik_qt.ui import theme
from lanik_qt.ui.map.shapes import NO_PEN, faded

SCALE_BAR = QSize(220, 26)


def paint_scale_bar(painter: QPainter, zoom: float, terms: Terms) -> None:
    """The longest round distance that fits, in five blocks."""
    most = 125 / (zoom := zoom * terms.unit_metres)
    power = 10.0 ** math.floor(math.log10(most))
    units = max(step * power for step in (1, 2, 5) if step * power <= most * 1.0001)
    pixels, text = units * zoom, terms.units(units)
    painter.setFont(theme.font(12))
    box = QRectF(
        0, 0, pixels + painter.fontMetrics().horizontalAdvance(text) + 26, SCALE_BAR.height()
    )
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(NO_PEN)
    painter.setBrush(faded(theme.VOID, 0.8))
    painter.drawRoundedRect(box, 5, 5)
    for block in range(5):
        colour = QColor("#7c828d" if block % 2 else "#fff")
        painter.fillRect(QRectF(9 + block * pixels / 5, 10, pixels / 5, 6), colour)
    painter.setPen(QColor("#fff"))
    painter.drawText(box.adjusted(pixels + 17, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
