"""A die that is typed after the act's last one must not be taken for a key."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.widgets import ENTER


class SpareDice(QObject):
    """It swallows digits on the map until the GM selects, points or presses something else."""

    def __init__(self, desk: Desk, view: QWidget) -> None:
        super().__init__(view)
        self._desk, self._view, self._typing = desk, view, False
        for signal in (desk.selected, desk.aimed, desk.changed):
            signal.connect(self._stand_down)

    def expect(self) -> None:
        self._typing = False
        self._view.installEventFilter(self)

    def _stand_down(self) -> None:
        self._view.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.text().isdecimal() or (self._typing and event.key() in ENTER):
            self._typing = True
            event.accept()  # so that it is no shortcut
            self._desk.informed.emit("No more dice are needed. Esc frees the number keys.")
            return True
        if event.text() and event.key() not in ENTER:  # Shift has no text, and some digits need it
            self._stand_down()
        return False
