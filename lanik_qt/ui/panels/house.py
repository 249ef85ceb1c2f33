"""The house numbers of the open game."""

from functools import partial
from itertools import groupby

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from lanik_qt.model.commands import SetHouse
from lanik_qt.model.errors import BadInput
from lanik_qt.model.events import Housed
from lanik_qt.model.state import Value
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.forms import Editor
from lanik_qt.ui.panels.widgets import button, scrolling, text


class HouseDialog(QDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self.editors: dict[str, Editor] = {}
        self.setWindowTitle("House numbers")
        form = QWidget()
        grid = QGridLayout(form)
        grid.setColumnStretch(0, 1)
        for section, numbers in groupby(
            desk.session.ruleset.house.values(), lambda n: n.field.section
        ):
            grid.addWidget(text(section, "section"), grid.rowCount(), 0)
            for number in numbers:
                key, row = number.field.key, grid.rowCount()
                self.editors[key] = Editor(number.field, partial(self._set, key))
                grid.addWidget(text(number.field.label), row, 0)
                grid.addWidget(self.editors[key].widget, row, 1)
                grid.addWidget(text(f"ours: {number.value:.3g}", "muted", wrap=False), row, 2)
        layout = QVBoxLayout(self)
        about = "These are not in the rulebook. A change holds for this game, and can be undone."
        layout.addWidget(text(about))
        layout.addWidget(scrolling(form))
        self.status, buttons = text(style="muted"), QHBoxLayout()
        self.keep = button("Use these in every new game", self._keep)
        self.reset = button("Back to ours", self._reset)
        for widget in (self.keep, self.reset, self.status, button("Close", self.close)):
            buttons.addWidget(widget, widget is self.status)
        layout.addLayout(buttons)
        self.resize(680, 560)
        desk.changed.connect(self._refresh)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._undo)
        self._refresh()

    def _set(self, key: str, value: Value) -> None:
        self._desk.submit(SetHouse({key: float(value or 0)}))

    def _undo(self) -> None:
        """Only of these, as he cannot see what else would be taken back."""
        last = self._desk.session.history.last
        if last and Housed in map(type, last.events):
            self._desk.go_by(-1)

    def _keep(self) -> None:
        try:
            self._desk.armoury.keep_house(self._desk.game.house)
        except BadInput as error:
            self.status.setText(str(error))
        else:
            self._refresh()

    def _reset(self) -> None:
        ours = self._desk.session.ruleset.house
        self._desk.submit(SetHouse({name: ours[name].value for name in self._desk.game.house}))

    def _refresh(self) -> None:
        kept = self._desk.armoury.house == self._desk.game.house
        self.status.setText("New games start with these." if kept else "")
        for key, editor in self.editors.items():
            editor.show(self._desk.session.survey.terrain.house[key])
