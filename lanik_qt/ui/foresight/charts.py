"""Bars for chances, and columns for the length of a fight."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lanik_qt.engine.forecast import Share
from lanik_qt.ui import theme
from lanik_qt.ui.map.shapes import NO_PEN, pen
from lanik_qt.ui.panels.rows import write

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_COLUMNS = 30


class Bar(NamedTuple):
    name: str
    chance: Share
    colour: QColor
    bold: bool = False


class Bars(QWidget):
    """The whisker on each is its margin."""

    def __init__(self, row: int = 24) -> None:
        super().__init__()
        self._row = row
        self.bars: Sequence[Bar] = ()
        self.mark: float | None = None

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        self.setFixedHeight(self._row * len(bars))
        self.setAccessibleDescription(", ".join(f"{bar.name} {bar.chance}" for bar in bars))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, metrics, figured = theme.current(), QFontMetrics(theme.font(13, bold=True)), 92
        longest = max((metrics.horizontalAdvance(bar.name) + 10 for bar in self.bars), default=0)
        named = round(min(max(longest, self.width() * 0.3), self.width() * 0.48))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for n, (name, chance, colour, bold) in enumerate(self.bars):
                box = QRect(0, n * self._row, self.width(), self._row)
                font = theme.font(13, bold=bold)
                write(painter, QRect(0, box.top(), named - 6, self._row), name, font, colours.text)
                painter.drawText(box.adjusted(0, 0, -2, 0), _RIGHT, str(chance))
                track = QRectF(box).adjusted(named, 6, -figured, -6)
                painter.setPen(NO_PEN)
                for share, ink in ((1, QColor(colours.raised)), (chance.share, colour)):
                    painter.setBrush(ink)
                    painter.drawRoundedRect(
                        track.adjusted(0, 0, (share - 1) * track.width(), 0), 3, 3
                    )
                low, high, mark = (
                    track.left() + track.width() * share
                    for share in (chance.low, chance.high, self.mark or 0)
                )
                painter.setPen(pen(colours.text, 1.2))
                painter.drawLine(QLineF(low, track.center().y(), high, track.center().y()))
                if self.mark is not None:
                    painter.setPen(pen(colours.muted, 1))
                    painter.drawLine(QLineF(mark, box.top(), mark, box.bottom() + 1))


class Lengths(QWidget):
    """The longest fights in a hundred share the last column."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(140)
        self.columns: list[int] = []
        self._step = 1

    def show_lengths(self, lengths: Counter[int]) -> None:
        ordered = sorted(lengths.elements())
        longest = ordered[len(ordered) * 99 // 100] if ordered else 0
        self._step = step = next(n for n in (1, 2, 5, 10, 20, 50, 100) if longest <= n * _COLUMNS)
        self.columns = [0] * max(10, math.ceil(longest / step))
        for segments, count in lengths.items():
            self.columns[min(len(self.columns) - 1, max(0, segments - 1) // step)] += count
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, floor = theme.current(), self.height() - 18
        wide, most = (self.width() - 12) / max(1, len(self.columns)), max([1, *self.columns])
        with QPainter(self) as painter:
            painter.setFont(theme.font(11))
            painter.setPen(QColor(colours.muted))
            for n, count in enumerate(self.columns, 1):
                high = (floor - 2) * count / most
                painter.fillRect(
                    QRectF((n - 1) * wide, floor - high, wide - 1.5, high), QColor(colours.accent)
                )
                if n % 5 == 0:
                    box = QRectF((n - 0.5) * wide - 20, floor + 2, 40, 16)
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(n * self._step))
            painter.fillRect(0, floor, self.width(), 1, QColor(colours.line))
