"""Labels, buttons and menus that the panels share."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QMenu,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def text(words: str = "", style: str = "", *, wrap: bool = True) -> QLabel:
    """A label that never takes a user's text for markup."""
    label = QLabel(words)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setObjectName(style)
    label.setWordWrap(wrap)
    return label


def finish_typing() -> bool:
    """What stands typed in an editor counts before the GM's next act. False if it is refused."""
    focus = QApplication.focusWidget()
    sound = not isinstance(focus, QAbstractSpinBox) or focus.hasAcceptableInput()
    if focus and focus.property("editor"):
        focus.clearFocus()
    return sound


def _after_typing(control: QAbstractButton | QAction, does: Callable[[], object]) -> None:
    if finish_typing():
        does()
    elif control.isCheckable():
        control.toggle()  # back, as nothing was done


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


class _Button(QPushButton):
    again = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.again:
            super().mouseDoubleClickEvent(event)

    def hideEvent(self, event: QEvent) -> None:
        self.setDown(False)  # a key may take away what it was for while it is held


def button(
    words: str, pressed: Callable[[], object], style: str = "", *, again: bool = False
) -> QPushButton:
    """A double click is one press, unless it is meant to be pressed `again` and again."""
    made = _Button(words)
    made.again = again
    made.setObjectName(style)
    made.setAutoDefault(False)  # in a dialog, Enter belongs to the editor
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: _after_typing(made, pressed))
    return made


def entry(menu: QMenu, label: str, does: Callable[[], object] = bool) -> QAction:
    menu.addAction(made := QAction(label, menu))  # one that the menu made would never be freed
    made.triggered.connect(lambda: _after_typing(made, does))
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
