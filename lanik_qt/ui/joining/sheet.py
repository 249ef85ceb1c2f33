"""The sheet of a player's own fighter, which he can read but not change."""

from itertools import chain, groupby

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QVBoxLayout, QWidget

from lanik_qt.engine.editing import editable, shown, value_of
from lanik_qt.model.state import Fighter
from lanik_qt.rules.protocol import Field, Ruleset
from lanik_qt.ui.joining.desk import GuestDesk
from lanik_qt.ui.panels.widgets import button, scrolling, text

Entries = list[tuple[Field, str]]


def _entries(ruleset: Ruleset, fighter: Fighter) -> Entries:
    """Under a heading, only what sets him apart: a man with no wings has a flying speed too."""
    anyone, keys = replace(fighter, sheet=ruleset.sheet_type()), {f.key for f in ruleset.fields}
    first = {field.key for field in ruleset.fields if not field.section}
    sections: dict[str, Entries] = {}
    for field in editable(ruleset, fighter):
        value, gear = value_of(fighter, field.key), field.key.rpartition(".")[0]
        if field.key in first or gear in ("unit", "post"):
            matters = True
        elif gear in keys:
            name = value_of(fighter, gear)
            field = replace(field, section=f"{field.section}: {name}")
            counted = bool(value) or (value == 0 and bool(field.blank))  # as an empty quiver is
            matters = counted and name != value_of(anyone, gear)
        else:
            matters = field.key in keys and value != value_of(anyone, field.key)
        if matters and not field.secret:
            words = (value is None and field.blank) or shown(value, field.unit).replace("-", "−")
            sections.setdefault(field.section, []).append((field, words))
    return list(chain(*sections.values()))


class SheetDialog(QDialog):
    def __init__(self, desk: GuestDesk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self.entries: Entries = []
        self.setWindowTitle("Sheet")
        self.name, self.summary = text(style="heading"), text(style="muted")
        self._scroll, column = scrolling(QWidget()), QVBoxLayout(self)
        for widget in (self.name, self.summary, self._scroll):
            column.addWidget(widget)
        column.addWidget(button("Close", self.close), 0, Qt.AlignmentFlag.AlignRight)
        self.resize(460, 480)
        desk.changed.connect(self._refresh)
        desk.selected.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        session = self._desk.session
        him = session.game.fighters.get(self._desk.actor or 0)
        self.name.setText(him.name if him else "You have no fighter here.")
        self.summary.setText(session.condition(him).summary if him else "")
        if (entries := _entries(session.ruleset, him) if him else []) != self.entries:
            self.entries, place = entries, self._scroll.verticalScrollBar().value()
            self._scroll.setWidget(_page(entries))
            self._scroll.verticalScrollBar().setValue(place)


def _page(entries: Entries) -> QWidget:
    grid = QGridLayout(page := QWidget())
    grid.setContentsMargins(0, 0, 8, 0)
    grid.setVerticalSpacing(3)
    for section, together in groupby(entries, lambda entry: entry[0].section):
        if section:
            grid.addWidget(heading := text(section, "section"), grid.rowCount(), 0, 1, 4)
            heading.setIndent(0)
        first = grid.rowCount()
        for n, (field, value) in enumerate(together):
            row, column = first + n // 2, n % 2 * 2
            grid.addWidget(text(field.label, "muted", wrap=False), row, column)
            grid.addWidget(text(value), row, column + 1)
    for column in (1, 3):
        grid.setColumnStretch(column, 1)
    grid.setRowStretch(grid.rowCount(), 1)
    return page
