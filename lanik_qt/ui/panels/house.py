"""The house numbers of the open game."""

from functools import partial
from itertools import groupby

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget
from shiboken6 import delete

from lanik_qt.files.tables import plain
from lanik_qt.model import progress
from lanik_qt.model.commands import SetHouse
from lanik_qt.model.errors import BadInput
from lanik_qt.model.events import Housed
from lanik_qt.model.state import Value
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.forms import Editor
from lanik_qt.ui.panels.widgets import button, scrolling, text
from lanik_qt.ui.waiting import step_by_step

_LISTING = "Listing them"


def show_house_numbers(desk: Desk, parent: QWidget) -> None:
    dialog = (built := parent.findChild(HouseDialog)) or HouseDialog(desk, parent)
    if built or step_by_step(parent, "House numbers", dialog.filled, _LISTING):
        dialog.show()
    else:
        delete(dialog)


class HouseDialog(QDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self.editors: dict[str, Editor] = {}
        self._rows: dict[QWidget, list[tuple[str, tuple[QWidget, ...]]]] = {}  # by heading
        self.search, self._nothing = QLineEdit(), text("No house number has those words.", "muted")
        self.search.setPlaceholderText("Search")
        self.search.setAccessibleName("Search")
        self.search.textChanged.connect(self._narrow)
        self._nothing.hide()
        self.setWindowTitle("House numbers")
        layout = QVBoxLayout(self)
        about = "These are not in the rulebook. A change holds for this game, and can be undone."
        layout.addWidget(text(about))
        layout.addWidget(self.search)
        layout.addWidget(scrolling(form := QWidget()))
        self._grid = QGridLayout(form)
        self.status, buttons = text(style="muted"), QHBoxLayout()
        self.keep = button("Use these in every new game", self._keep)
        self.reset = button("Back to ours", self._reset)
        for widget in (self.keep, self.reset, self.status, button("Close", self.close)):
            buttons.addWidget(widget, widget is self.status)
        layout.addLayout(buttons)
        self.resize(680, 560)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._undo)

    def filled(self) -> "HouseDialog":
        """After its frame is laid out, since Qt restyles all that is in a widget that is moved."""
        grid, house = self._grid, self._desk.session.ruleset.house
        grid.setColumnStretch(0, 1)
        for section, numbers in groupby(house.values(), lambda n: n.field.section):
            grid.addWidget(heading := text(section, "section"), grid.rowCount(), 0)
            rows = self._rows[heading] = []
            for number in numbers:
                progress.step(_LISTING, len(self.editors) / len(house))
                key, row = number.field.key, grid.rowCount()
                self.editors[key] = Editor(number.field, partial(self._set, key))
                ours = text(f"ours: {number.value:.3g}", "muted", wrap=False)
                widgets = text(number.field.label), self.editors[key].widget, ours
                for column, widget in enumerate(widgets):
                    grid.addWidget(widget, row, column)
                rows.append((plain(f"{section} {number.field.label} {key}"), widgets))
        grid.addWidget(self._nothing, grid.rowCount(), 0)
        grid.setRowStretch(grid.rowCount(), 1)
        self._desk.changed.connect(self._refresh)
        self._refresh()
        self.search.setFocus()
        progress.step(_LISTING, 1)
        return self

    def _narrow(self, wanted: str) -> None:
        words = list(map(plain, wanted.split()))
        self._grid.setEnabled(False)  # or it would be laid out anew for each that is shown
        for heading, rows in self._rows.items():
            found = [all(word in about for word in words) for about, _ in rows]
            heading.setVisible(any(found))
            for (_, widgets), shown in zip(rows, found, strict=True):
                for widget in widgets:
                    widget.setVisible(shown)
        self._nothing.setVisible(all(heading.isHidden() for heading in self._rows))
        self._grid.setEnabled(True)
        self._grid.update()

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
