"""What the builder's pages share."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLayout, QWidget

from lanik_qt.model.state import Value
from lanik_qt.rules.forms import Field
from lanik_qt.rules.handbook.character import Character
from lanik_qt.rules.handbook.profile import Profile
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.panels.forms import Editor


class Page(QWidget):
    """It shows the first who is chosen, and only while it can be seen."""

    def __init__(self, shelf: Shelf) -> None:
        super().__init__()
        self.shelf = shelf
        self.editors: dict[str, Editor] = {}
        self.follows: QWidget | None = None  # in the order of the Tab key
        self._order: list[QWidget] = []
        shelf.changed.connect(self._refresh)

    @property
    def him(self) -> Character:
        return self.shelf.chosen[0]

    def editor(self, field: Field, edited: Callable[[Any], object]) -> QWidget:
        def report(value: Value) -> None:
            if self.shelf.selection:
                edited(value)

        self.editors[field.key] = Editor(field, report)
        return self.editors[field.key].widget

    def set_in(self, record: str, key: str, value: object) -> None:
        self.shelf.edit(key, **{record: replace(getattr(self.him, record), **{key: value})})

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and (profile := self.shelf.current):
            self.fill(profile)
            if self.follows and (order := list(_focusable(self.layout()))) != self._order:
                self._order = order
                for first, second in pairwise((self.follows, *order)):
                    QWidget.setTabOrder(first, second)

    def fill(self, profile: Profile) -> None:
        raise NotImplementedError


def _focusable(layout: QLayout | None) -> Iterator[QWidget]:
    for item in (layout.itemAt(n) for n in range(layout.count())) if layout else ():
        widget = item.widget() if item else None
        if widget and widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
            yield widget
        elif item:
            yield from _focusable(widget.layout() if widget else item.layout())


def in_a_row(*parts: QWidget | QLayout | None) -> QHBoxLayout:
    """None is where the spare room goes."""
    row = QHBoxLayout()
    for part in parts:
        if part is None:
            row.addStretch()
        elif isinstance(part, QLayout):
            row.addLayout(part)
        else:
            row.addWidget(part)
    return row


def empty(grid: QGridLayout) -> None:
    while (item := grid.takeAt(0)) and (old := item.widget()):
        old.blockSignals(True)
        old.hide()
        old.deleteLater()  # one of them may be the caller


def with_item(items: tuple[Any, ...], n: int, **fields: Any) -> tuple[Any, ...]:
    """With no fields, without it."""
    return *items[:n], *([replace(items[n], **fields)] if fields else []), *items[n + 1 :]
