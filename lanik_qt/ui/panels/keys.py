"""The list of keys and mouse gestures."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from lanik_qt.ui.panels.widgets import button, text

_MOUSE = (
    ("Click", "Select, attack, open, pick up"),
    ("Shift-click", "Attack though the rules say no"),
    ("Ctrl-click", "Add to the selection"),
    ("Drag", "Move, or box-select"),
    ("Shift-drag", "Set down anywhere"),
    ("Drag his arrow", "Turn the selected fighter"),
    ("Right-drag", "Pan"),
    ("Wheel", "Zoom"),
    ("Arrows", "Move the selection, or pan"),
    ("Enter", "Attack the target"),
)


class KeysDialog(QDialog):
    def __init__(
        self, actions: Iterable[QAction], parent: QWidget, mouse: Iterable[tuple[str, str]] = _MOUSE
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys and mouse")
        native = QKeySequence.SequenceFormat.NativeText
        keys = [(a.shortcut().toString(native), a.iconText()) for a in actions if a.shortcuts()]
        rows = [*mouse, *keys]
        grid, tall = QGridLayout(self), (len(rows) + 2) // 3
        grid.setContentsMargins(20, 16, 20, 16)
        grid.setHorizontalSpacing(18)
        for n, (key, does) in enumerate(rows):
            grid.addWidget(text(key, "strong", wrap=False), n % tall, n // tall * 2)
            grid.addWidget(text(does, wrap=False), n % tall, n // tall * 2 + 1)
        grid.addWidget(button("Close", self.close), tall, 5, Qt.AlignmentFlag.AlignRight)
