"""The list of keys and mouse gestures."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QMenu, QVBoxLayout, QWidget

from lanik_qt.ui.panels.widgets import button, scrolling, text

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
        self, menus: Iterable[QMenu], parent: QWidget, mouse: Iterable[tuple[str, str]] = _MOUSE
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys and mouse")
        native, rows = QKeySequence.SequenceFormat.NativeText, [("On the map", ""), *mouse]
        for menu in menus:
            keyed = (each for each in menu.actions() if each.shortcuts())
            rows.append((menu.title().replace("&", ""), ""))
            rows += ((each.shortcut().toString(native), each.iconText()) for each in keyed)
        grid, tall = QGridLayout(page := QWidget()), (len(rows) + 2) // 3
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(3)
        for n, (key, does) in enumerate(rows):
            row, column = n % tall, n // tall * 2
            grid.addWidget(text(key, "strong" if does else "section", wrap=False), row, column)
            grid.addWidget(text(does, wrap=False), row, column + 1)
        layout = QVBoxLayout(self)
        layout.addWidget(scroll := scrolling(page))
        scroll.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        layout.addWidget(button("Close", self.close), 0, Qt.AlignmentFlag.AlignRight)
        self.resize((page.sizeHint() + QSize(40, 70)).boundedTo(parent.window().size()))
