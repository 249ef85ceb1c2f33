"""The editors of fields, and forms of them."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QWidget,
)
from shiboken6 import delete

from lanik_qt.model.state import Value
from lanik_qt.rules.protocol import Field
from lanik_qt.ui.panels.widgets import ENTER, Choice, text


def _complain(field: QWidget, words: str) -> None:
    """Under the field, for a while. A tooltip would go with the very next key."""
    label, window = text(words, "complaint", wrap=False), field.window()
    if earlier := window.findChild(QLabel, "complaint"):
        delete(earlier)
    label.setParent(window)
    label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    label.adjustSize()
    at = field.mapTo(window, field.rect().bottomLeft())
    right, bottom = window.width() - label.width() - 4, window.height() - label.height()
    label.move(max(0, min(int(at.x()), right)), min(int(at.y()) + 3, bottom))
    label.show()
    QTimer.singleShot(5000, label, label.deleteLater)


class Number(QDoubleSpinBox):
    entered = Signal()
    _was = 0.0  # before he began to type

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            sound = self.hasAcceptableInput()
            self.clearFocus()  # which enters the number, and makes Space a command again
            if sound:
                self.entered.emit()
        else:
            super().keyPressEvent(event)

    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}"

    def validate(self, text: str, position: int) -> Any:
        """Qt would drop the key that does not fit, and make 40 of 400, or 15 of 1.5."""
        found: Any = super().validate(text := text.replace(",", "."), position)
        typed = re.fullmatch(r"-?\d{0,15}(\.\d*)?", text.removesuffix(self.suffix()))
        too_fine = typed and self.decimals() and len(typed[1] or "") > self.decimals() + 1
        if found[0] == QValidator.State.Invalid and typed and not too_fine:
            return QValidator.State.Intermediate, text, position
        return found

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._was = self.value()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if not self.hasAcceptableInput() and (typed := self.cleanText()):
            low, whole = self.minimum() + bool(self.specialValueText()), not self.decimals()
            kind = f"a {'whole ' * whole}number from {low:.10g} to {self.maximum():.10g}"
            _complain(self, f"{typed} was not taken. It must be {kind}.")
            self.setValue(self._was)
        super().focusOutEvent(event)


class Editor:
    """The widget for a field. It reports only what the user changes."""

    def __init__(self, field: Field, edited: Callable[[Value], object]) -> None:
        self.field, self._edited = field, edited
        self._scale = 100 if field.kind == "share" else 1
        self._shown: Value = None
        self.widget = self._make(field)
        self.widget.setProperty("editor", True)
        self.widget.setObjectName(field.key)
        self.widget.setAccessibleName(field.label or field.key)
        self.widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.widget.setMinimumWidth(56)

    def _make(self, field: Field) -> QWidget:
        if field.kind == "text":
            line = QLineEdit()
            line.setPlaceholderText(field.blank)
            line.setMaxLength(int(field.high) or 200)
            line.editingFinished.connect(lambda: self._report(line.text()))
            line.returnPressed.connect(line.clearFocus)  # Space is a command again
            return line
        if field.kind == "flag":
            box = QCheckBox()
            box.clicked.connect(lambda: self._report(box.isChecked()))
            return box
        if field.kind == "choice":
            choice = Choice()
            choice.addItems(field.choices)
            choice.setMaxVisibleItems(20)
            choice.textActivated.connect(self._report)
            return choice
        number = Number()
        number.setLocale(number.locale().c())
        number.setDecimals({"whole": 0, "share": 1}.get(field.kind, 3))
        number.setRange(field.low * self._scale - bool(field.blank), field.high * self._scale)
        number.setSpecialValueText(field.blank)
        number.setSuffix("%" if field.kind == "share" else "")
        number.setKeyboardTracking(False)
        number.valueChanged.connect(self._report_number)
        return number

    def _report_number(self, number: float) -> None:
        if self.field.blank and number < self.field.low:
            self._report(None)
        else:
            self._report(int(number) if self.field.kind == "whole" else number / self._scale)

    def take_focus(self) -> None:
        self.widget.setFocus()
        if isinstance(self.widget, QLineEdit | QDoubleSpinBox):
            self.widget.selectAll()

    def _report(self, value: Value) -> None:
        # Choosing the same gear again gives him a fresh one.
        if value != self._shown or self.field.catalogue:
            self._shown = value
            self._edited(value)

    def show(self, value: Value) -> None:
        if value == self._shown and self.widget.hasFocus() and self.field.kind != "choice":
            return  # a player's act must not wipe out what the GM is typing
        widget, self._shown = self.widget, value
        with QSignalBlocker(widget):
            if isinstance(widget, QLineEdit):
                widget.setText(str(value))
                widget.setCursorPosition(0)
            elif isinstance(widget, QCheckBox):
                widget.setChecked(bool(value))
            elif isinstance(widget, QComboBox):
                widget.setPlaceholderText("none" if value is None else str(value))
                widget.setCurrentIndex(widget.findText(str(value)))
            elif isinstance(widget, QDoubleSpinBox):
                blank = value is None and self.field.blank
                widget.setValue(widget.minimum() if blank else float(value or 0) * self._scale)


class Form(QWidget):
    """Editors in two columns. They are made anew only when the fields change."""

    def __init__(self, *, tight: bool = False) -> None:
        """In a tight form a short choice shares its row."""
        super().__init__()
        self._tight = tight
        self.editors: dict[str, Editor] = {}
        self._fields: list[Field] = []
        self._edited: Callable[[str, Value], object] = lambda *_: None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        for column in (1, 3):
            self._grid.setColumnStretch(column, 1)

    def show_fields(
        self, values: Mapping[Field, Value], edited: Callable[[str, Value], object]
    ) -> None:
        if list(values) != self._fields:
            self._fields = list(values)
            self._grid.setEnabled(False)  # or it would be laid out for each editor that is shown
            self._build()
            self._grid.setEnabled(True)
        self._edited = edited
        for field, value in values.items():
            self.editors[field.key].show(value)

    def _build(self) -> None:
        self._edited, self.editors = lambda *_: None, {}
        while (item := self._grid.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()  # one of them may be the caller
        row = column = 0
        for n, field in enumerate(self._fields):
            wide = bool(field.catalogue) if self._tight else field.kind in ("text", "choice")
            fresh = field.section and (not n or field.section != self._fields[n - 1].section)
            if (wide or fresh) and column:
                row, column = row + 1, 0
            if fresh:
                self._grid.addWidget(text(field.section, "section"), row, 0, 1, 4)
                row += 1
            editor = self.editors[field.key] = Editor(field, partial(self._report, field.key))
            self._grid.addWidget(text(field.label, "muted", wrap=False), row, column)
            self._grid.addWidget(editor.widget, row, column + 1, 1, 3 if wide else 1)
            editor.widget.setVisible(True)
            row, column = (row + 1, 0) if wide or column else (row, 2)

    def _report(self, key: str, value: Value) -> None:
        self._edited(key, value)
