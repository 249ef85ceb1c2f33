"""The sheet of a player's own fighter, which he can read but not change."""

from itertools import groupby
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import fields, replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from lanik_qt.engine.editing import editable, named, shown, value_of
from lanik_qt.model.state import Fighter
from lanik_qt.rules.forms import Field
from lanik_qt.rules.protocol import Ruleset
from lanik_qt.ui.joining.desk import GuestDesk
from lanik_qt.ui.panels.widgets import button, capital, scrolling, text

Entries = list[tuple[Field, str]]
_UNSAID = "name", "emblem", "price"


def _entries(ruleset: Ruleset, fighter: Fighter) -> Entries:
    """Under a heading, only what sets him apart: a man with no wings has a flying speed too."""
    anyone, own = replace(fighter, sheet=ruleset.sheet_type()), {f.key: f for f in ruleset.fields}
    entries, gear = Entries(), Entries()
    for field in editable(ruleset, fighter):
        value, whose = value_of(fighter, field.key), field.key.rpartition(".")[0]
        apart = field.key in own and value != value_of(anyone, field.key)
        always = whose in ("unit", "post") or (field.key in own and not own[field.key].section)
        if field.catalogue:
            gear += _numbers(ruleset, field.label, attrgetter(field.key)(fighter)) if apart else ()
        elif (apart or always) and not (value is None or field.secret or whose in own):
            entries.append((field, shown(value, field.unit)))
    return entries + gear


def _numbers(ruleset: Ruleset, slot: str, gear: Struct) -> Entries:
    unsaid = (*_UNSAID, "rate_of_fire") if not getattr(gear, "range", 0) else _UNSAID
    heading, entries = Field("", "", "text", section=f"{slot}: {named(gear)}"), Entries()
    for each in fields(gear):
        value, label = getattr(gear, each.name), each.name.replace("_", " ")
        counts = value != each.default or (value and type(value) in (int, float))
        if counts and each.name not in unsaid:
            field = replace(heading, label=label.upper() if len(label) < 3 else capital(label))
            entries.append((field, f"{shown(named(value))} {ruleset.units.get(each.name, '')}"))
    return entries or [(heading, "")]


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
        column.addLayout(foot := QHBoxLayout())
        foot.addWidget(
            text(f"Of the gear: {desk.terms.stock[0].lower()}{desk.terms.stock[1:]}", "muted"), 1
        )
        foot.addWidget(button("Close", self.close))
        self.resize(460, 580)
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
            grid.addWidget(text(value.replace("-", "−")), row, column + 1)
    for column in (1, 3):
        grid.setColumnStretch(column, 1)
    grid.setRowStretch(grid.rowCount(), 1)
    return page
