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
from lanik_qt.rules.forms import Field
from lanik_qt.ui.panels.widgets import ENTER, Choice, text

_NUMBER = re.compile(r"[-−+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)")
_GROUPED = r"[-−+]?[1-9][0-9]{{0,2}}[{}][0-9]{{3}}"  # perhaps in thousands, by one of these marks
_SHORT = 10  # letters of a choice that fit in half a row


def _withdraw(field: QWidget) -> None:
    if complaint := field.window().findChild(QLabel, "complaint"):
        delete(complaint)


def _complain(field: QWidget, words: str) -> None:
    """Under the field, for a while. A tooltip would go with the very next key."""
    label, window = text(words, "complaint", wrap=False), field.window()
    _withdraw(field)
    label.setParent(window)
    label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    label.adjustSize()
    at = field.mapTo(window, field.rect().bottomLeft())
    right, bottom = window.width() - label.width() - 4, window.height() - label.height()
    label.move(max(0, min(int(at.x()), right)), min(int(at.y()) + 3, bottom))
    label.show()
    QTimer.singleShot(5000, label, label.deleteLater)


class Number(QDoubleSpinBox):
    """It takes every key and then judges the whole. Qt would make 40 of 400, and 26 of 2d6."""

    entered = Signal()
    retyped = Signal(float)  # the value that it had

    def __init__(self) -> None:
        super().__init__()
        self._was = 0.0  # before he began to type
        self.setProperty("editor", True)

    @property
    def _least(self) -> float:
        """One below it stands for the blank, if there is one."""
        return round(self.minimum() + bool(self.specialValueText()), self.decimals())

    def _read(self, text: str) -> float | None:
        words, blank = text.removesuffix(self.suffix()).strip(), self.specialValueText()
        if blank and (words.lower() in ("", blank.lower()) or (words == "0" and self._least > 0)):
            return self.minimum()
        grouped = re.fullmatch(_GROUPED.format("," if self.decimals() else ".,"), words)
        if grouped or not _NUMBER.fullmatch(words):
            return None
        number = float(words.replace(",", ".").replace("−", "-"))
        fits = self._least <= number <= self.maximum() and (self.decimals() or not number % 1)
        return round(number, self.decimals()) if fits else None

    def validate(self, text: str, position: int) -> Any:
        states = QValidator.State
        return states.Intermediate if self._read(text) is None else states.Acceptable

    def valueFromText(self, text: str) -> float:
        return self.value() if (number := self._read(text)) is None else number

    def textFromValue(self, value: float) -> str:
        return (value < self._least and self.specialValueText()) or f"{value:.10g}"

    def _refuse(self) -> None:
        typed = self.cleanText()[:20]
        kind = f"a {'whole ' * (not self.decimals())}number"
        why = f"It must be {kind} from {self._least:.10g} to {self.maximum():.10g}."
        if re.fullmatch(_GROUPED.format(","), typed):
            why = "Write thousands with no mark, and three decimals with a point."
        _complain(self, f"“{typed}” was not taken. {why}" if typed else why)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        _withdraw(self)
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif self.hasAcceptableInput():
            self.clearFocus()  # which enters the number, and makes Space a command again
            self.entered.emit()
        else:  # he will type on, and Backspace must not reach the map
            self._refuse()
            self.selectAll()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._was = self.value()
        super().focusInEvent(event)
        if self._was < self._least and event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # the click sets a cursor in the word

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if not self.hasAcceptableInput():
            self._refuse()
            self.setValue(self._was)
        elif self.lineEdit().isModified() and self._read(self.text()) == self.value():
            self.lineEdit().setModified(False)
            self.retyped.emit(self.value())
        super().focusOutEvent(event)


class Editor:
    """The widget for a field. It reports only what the user changes."""

    def __init__(self, field: Field, edited: Callable[[Value], object]) -> None:
        self.field, self._edited = field, edited
        self._scale = 100 if field.kind == "share" else 1 / field.unit
        self._shown: Value = None
        self.several = False  # it shows the first of many, so even the same value is a change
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
            line.editingFinished.connect(lambda: self._report(line.text(), typed=line.isModified()))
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
        number.setDecimals({"whole": 0, "share": 1}.get(field.kind, 3))
        number.setRange(field.low * self._scale - bool(field.blank), field.high * self._scale)
        number.setSpecialValueText(field.blank)
        number.setSuffix("%" if field.kind == "share" else "")
        number.setKeyboardTracking(False)
        number.valueChanged.connect(self._report_number)
        number.retyped.connect(self._report_number)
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

    def _report(self, value: Value, *, typed: bool = True) -> None:
        # Choosing the same gear again gives him a fresh one.
        if value != self._shown or self.field.catalogue or (typed and self.several):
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

    def __init__(self, *, tight: bool = False, live: bool = False) -> None:
        """In a tight form a short choice shares its row. A live one reports each digit."""
        super().__init__()
        self._tight, self._live = tight, live
        self.editors: dict[str, Editor] = {}
        self._fields: list[Field] = []
        self._edited: Callable[[str, Value], object] = lambda *_: None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        for column in (1, 3):
            self._grid.setColumnStretch(column, 1)

    def show_fields(
        self,
        values: Mapping[Field, Value],
        edited: Callable[[str, Value], object],
        *,
        several: bool = False,
    ) -> None:
        if list(values) != self._fields:
            self._fields = list(values)
            if shown := self.isVisible():
                self.hide()  # or it would be laid out for each editor that is added
            self._build()
            if shown:
                self.show()
        self._edited = edited
        for field, value in values.items():
            self.editors[field.key].several = several
            self.editors[field.key].show(value)

    def _build(self) -> None:
        self._edited, self.editors = lambda *_: None, {}
        while (item := self._grid.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()  # one of them may be the caller
        row = column = 0
        for n, field in enumerate(self._fields):
            long = bool(field.catalogue) or any(len(each) > _SHORT for each in field.choices)
            wide = long if self._tight else field.kind in ("text", "choice")
            fresh = field.section and (not n or field.section != self._fields[n - 1].section)
            if (wide or fresh) and column:
                row, column = row + 1, 0
            if fresh:
                self._grid.addWidget(text(field.section, "section"), row, 0, 1, 4)
                row += 1
            editor = self.editors[field.key] = Editor(field, partial(self._report, field.key))
            if isinstance(editor.widget, Number):
                editor.widget.setKeyboardTracking(self._live)
            self._grid.addWidget(text(field.label, "muted", wrap=False), row, column)
            self._grid.addWidget(editor.widget, row, column + 1, 1, 3 if wide else 1)
            row, column = (row + 1, 0) if wide or column else (row, 2)

    def _report(self, key: str, value: Value) -> None:
        self._edited(key, value)
