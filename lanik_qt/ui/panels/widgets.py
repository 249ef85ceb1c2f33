"""Labels, buttons and editors that the panels share."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from lanik_qt.model.state import Value
from lanik_qt.rules.protocol import Field

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def text(words: str = "", style: str = "", *, wrap: bool = True) -> QLabel:
    """A label that never takes a user's text for markup."""
    label = QLabel(words)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setObjectName(style)
    label.setWordWrap(wrap)
    return label


def finish_typing() -> None:
    """What stands typed in an editor counts before whatever the GM does next."""
    focus = QApplication.focusWidget()
    if focus and focus.property("editor"):
        focus.clearFocus()


class _Keys(QObject):
    """A button that has the focus keeps Space from the game, and answers to Enter too."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and isinstance(watched, QAbstractButton):
            if event.type() == QEvent.Type.ShortcutOverride and event.key() == Qt.Key.Key_Space:
                event.accept()
            elif event.type() == QEvent.Type.KeyPress and event.key() in ENTER:
                watched.click()
                return True
        return False


def keep_keys_for_buttons(app: QApplication) -> None:
    """Only the focused one is watched, so that no other event passes through Python."""
    keys = _Keys(app)

    def follow(old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(old, QAbstractButton):
            old.removeEventFilter(keys)
        if isinstance(new, QAbstractButton) and not QApplication.mouseButtons():
            new.installEventFilter(keys)

    app.focusChanged.connect(follow)


def focus_first(panel: QWidget) -> None:
    inside: list[QWidget] = list(panel.findChildren(QWidget))
    takes = (w for w in inside if w.focusPolicy() & Qt.FocusPolicy.TabFocus)
    shown = [widget for widget in takes if widget.isVisible() and widget.isEnabled()]
    if shown:
        min(shown, key=lambda w: ((at := w.mapTo(panel, QPoint())).y(), at.x())).setFocus(
            Qt.FocusReason.TabFocusReason
        )


class _Once(QPushButton):
    def mouseDoubleClickEvent(self, event: QEvent) -> None:
        event.accept()


def button(
    words: str, pressed: Callable[[], object], style: str = "", *, once: bool = False
) -> QPushButton:
    """With `once`, a double click is one press."""
    made = _Once(words) if once else QPushButton(words)
    made.setObjectName(style)
    made.setAutoDefault(False)  # in a dialog, Enter belongs to the editor
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(finish_typing)
    made.clicked.connect(lambda: pressed())
    return made


def entry(menu: QMenu, label: str, does: Callable[[], object] = bool) -> QAction:
    menu.addAction(made := QAction(label, menu))  # one that the menu made would never be freed
    made.triggered.connect(finish_typing)
    made.triggered.connect(lambda: does())
    return made


def action(
    menu: QMenu, label: str, keys: str, does: Callable[[], object], picture: str = ""
) -> QAction:
    """`keys` are separated by spaces. The picture is drawn later, in the theme's colour."""
    made = entry(menu, label, does)
    made.setIconText(label.replace("&", "").rstrip("…"))
    made.setShortcuts([QKeySequence(key) for key in keys.split()])
    native = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made.setToolTip(f"{made.iconText()} ({native})")
    made.setData(picture)
    made.setIconVisibleInMenu(False)
    return made


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def literal(words: str) -> str:
    """For menus, where an ampersand would mark a shortcut."""
    return words.replace("&", "&&")


def plain_tip(words: str) -> str:
    """For tooltips, which would take a user's text for markup."""
    return f"<p style='white-space: pre-wrap'>{escape(words)}</p>"


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


def fill_tab(panel: QWidget, heading: QLabel, scroll: QScrollArea) -> None:
    layout = QVBoxLayout(panel)
    layout.setContentsMargins(12, 8, 4, 4)
    layout.addWidget(heading)
    layout.addWidget(scroll, 1)
    layout.addStretch()


class Choice(QComboBox):
    """Scrolling a panel must not change whatever passes under the pointer."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def choice_of(name: str, choices: Sequence[str], chosen: Callable[[], object]) -> Choice:
    made = Choice()
    made.setAccessibleName(name)
    made.addItems(choices)
    made.activated.connect(lambda: chosen())
    return made


class Number(QDoubleSpinBox):
    entered = Signal()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.clearFocus()  # which enters the number, and makes Space a command again
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}"

    def validate(self, text: str, position: int) -> Any:
        return super().validate(text.replace(",", "."), position)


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
