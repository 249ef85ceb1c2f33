"""The list of keys and mouse gestures."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QMenu, QVBoxLayout, QWidget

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
    ("Arrows, Enter", "With any other tool: aim, click"),
)


class KeysDialog(QDialog):
    def __init__(
        self, menus: Iterable[QMenu], parent: QWidget, mouse: Iterable[tuple[str, str]] = _MOUSE
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys and mouse")
        native, sections = QKeySequence.SequenceFormat.NativeText, {"On the map": list(mouse)}
        for menu in menus:
            keyed = (each for each in menu.actions() if each.shortcuts())
            sections[menu.title().replace("&", "")] = [
                (each.shortcut().toString(native), each.iconText()) for each in keyed
            ]
        row = QHBoxLayout(page := QWidget())
        page.setStyleSheet("QLabel { font-size: 12px; } QLabel#section { margin: 0; }")
        row.setSpacing(24)
        for titles in _columns({title: len(keys) + 1 for title, keys in sections.items()}):
            row.addLayout(form := QFormLayout())
            form.setVerticalSpacing(1)
            for title in titles:
                form.addRow(heading := text(title, "section"))
                heading.setContentsMargins(0, 8 * (title != titles[0]), 0, 0)
                heading.setIndent(0)
                for key, does in sections[title]:
                    form.addRow(text(key, "strong", wrap=False), text(does, wrap=False))
        layout = QVBoxLayout(self)
        layout.addWidget(scroll := scrolling(page))
        scroll.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        layout.addWidget(button("Close", self.close), 0, Qt.AlignmentFlag.AlignRight)
        self.resize((page.sizeHint() + QSize(40, 70)).boundedTo(parent.window().size()))


def _columns(lengths: Mapping[str, int]) -> list[list[str]]:
    """Three of about one length, with no section split."""
    columns: list[list[str]] = [[], [], []]
    for title in sorted(lengths, key=lengths.__getitem__, reverse=True):
        min(columns, key=lambda column: sum(map(lengths.__getitem__, column))).append(title)
    place = list(lengths).index
    return sorted((sorted(each, key=place) for each in columns if each), key=lambda c: place(c[0]))
