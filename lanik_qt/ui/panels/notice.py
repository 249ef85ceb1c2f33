"""A message over the window that interrupts nothing."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow, QWidget

from lanik_qt.ui import theme
from lanik_qt.ui.panels.widgets import button, text

TOP = 76  # clear of the toolbar
_FOOT = 76  # and of the buttons under a page


class Notice(QFrame):
    def __init__(self, window: QWidget, *, low: bool = False) -> None:
        super().__init__(window)
        self._window, self._low = window, low
        self.top: Callable[[], int] = lambda: TOP
        self.setObjectName("notice")
        self.message = text()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QHBoxLayout(self)
        layout.addWidget(self.message, 1)
        layout.addWidget(button("OK", self.hide))
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, words: str, *, bad: bool = False) -> None:
        """Bad news stays until it is dismissed or the game moves on."""
        self.message.setText(words)
        edge = theme.current().bad if bad else theme.current().accent
        self.setStyleSheet(f"#notice {{ border: 2px solid {edge}; }}")
        width = min(640, self.message.fontMetrics().horizontalAdvance(words) + 110)
        middle = self._window.centralWidget() if isinstance(self._window, QMainWindow) else None
        if layout := self._window.layout():
            layout.activate()
        left = middle.x() if middle else 0  # clear of the players’ panel
        right = 0 if self._low else 380  # and of the one beside a map
        self.setGeometry(
            left + max(10, (self._window.width() - left - right - width) // 2),
            self._window.height() - self.heightForWidth(width) - _FOOT if self._low else self.top(),
            width,
            self.heightForWidth(width),
        )
        self.show()
        self.raise_()
        self._timer.stop()
        if not bad:
            self._timer.start(3000 + 50 * len(words))
