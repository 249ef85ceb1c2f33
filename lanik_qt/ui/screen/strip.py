"""The turn order and the latest rolls, along one edge of the table screen."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from lanik_qt.engine.bulletin import Bulletin
from lanik_qt.ui import theme
from lanik_qt.ui.map.shapes import NO_PEN, faded, pen

_LINES = 4.9  # its height, in lines of the largest letters


def strip(news: Bulletin, width: int, letter: int) -> QImage:
    """`letter` is the size of the lettering in pixels."""
    high = round(letter * (_LINES if news.rolls else 2.0))
    image = QImage(QSize(width, high), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(faded(theme.VOID, 0.88))
    right = width - letter
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        def write(x: float, y: float, words: str, colour: str, size: float, bold: bool) -> float:
            painter.setFont(theme.font(round(letter * size), bold=bold))
            metrics = painter.fontMetrics()
            words = metrics.elidedText(words, Qt.TextElideMode.ElideRight, int(right - x))
            painter.setPen(QColor(colour))
            box = QRectF(x, (y - 1) * letter, width, 2 * letter)
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, words)
            return x + metrics.horizontalAdvance(words)

        x = write(letter, 1, news.heading, theme.TONES["warn"], 1, True)
        for n, turn in enumerate(news.turns):
            if x > right - 19 * letter and n + 1 < len(news.turns):
                write(x + letter, 1, f"and {len(news.turns) - n} more", "#aab0ba", 0.9, False)
                break
            colour = theme.side_colour(turn.side).lighter(130)
            painter.setPen(NO_PEN if turn.due else pen(colour, letter / 9))
            painter.setBrush(colour if turn.due else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(x + 1.3 * letter, letter), letter * 0.3, letter * 0.3)
            ink = "#fff" if turn.due else "#aab0ba"
            name = turn.name if len(turn.name) <= 20 else f"{turn.name[:19].rstrip()}…"
            x = write(x + 1.9 * letter, 1, name, ink, 0.9, turn.due)
        write(letter, 2.6, "   ·   ".join(news.rolls), "#fff", 1, False)
        write(letter, 3.9, news.explanation, theme.TONES["faint"], 0.75, False)
    return image
