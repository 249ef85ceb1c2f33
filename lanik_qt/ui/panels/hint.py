"""The line under the map that says what the tool in hand does."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy


class Hint(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName("muted")
        self.setContentsMargins(10, 4, 10, 4)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def fitted(self) -> str:
        """Less the last of its parts, where there is no room for them."""
        words, metrics, room = self.text(), self.fontMetrics(), self.contentsRect().width()
        while " · " in words and metrics.horizontalAdvance(words) > room:
            words = words.rpartition(" · ")[0]
        return metrics.elidedText(words, Qt.TextElideMode.ElideRight, room)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), Qt.AlignmentFlag.AlignVCenter, self.fitted())
