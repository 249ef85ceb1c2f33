"""Keys in the builder's fields: Enter goes on to the next, and the window keeps its shortcuts."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPushButton, QWidget

from lanik_qt.ui.panels.widgets import ENTER


class Typing(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window, app = window, QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and new.window() is self._window:
            new.installEventFilter(self)

    def eventFilter(self, widget: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and isinstance(widget, QWidget)):
            return False
        field = bool(widget.property("editor")) and isinstance(widget, QLineEdit | QAbstractSpinBox)
        if event.type() == QEvent.Type.ShortcutOverride:
            ours = (Qt.Key.Key_E, *(Qt.Key.Key_Z, Qt.Key.Key_Y) * field)
            return event.key() in ours and Qt.KeyboardModifier.ControlModifier in event.modifiers()
        entered = event.type() == QEvent.Type.KeyPress and event.key() in ENTER
        if isinstance(widget, QAbstractSpinBox) and not widget.hasAcceptableInput():
            return False
        if not (field and entered and self._window.focusNextChild()):
            return False
        if isinstance(self._window.focusWidget(), QPushButton):  # a second Enter would press it
            widget.setFocus(Qt.FocusReason.TabFocusReason)
        return True
