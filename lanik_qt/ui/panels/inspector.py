"""The sheet of the selected fighters. A change goes to all of them."""

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lanik_qt.engine.editing import editable, value_of
from lanik_qt.model.commands import Edit
from lanik_qt.model.state import Value
from lanik_qt.rules.forms import Field
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.forms import Editor, Form
from lanik_qt.ui.panels.widgets import fill_tab, finish_typing, scrolling, text


class Inspector(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._ids: tuple[int, ...] = ()
        self._fields: dict[str, Field] = {}
        self._heading, self._form = text(style="muted"), Form()
        self._form.setContentsMargins(0, 0, 8, 0)
        self._scroll = scrolling(self._form)
        fill_tab(self, self._heading, self._scroll)
        desk.changed.connect(self._refresh)
        desk.selected.connect(self._refresh)
        desk.stocked.connect(self._restock)
        self._restock()

    @property
    def editors(self) -> dict[str, Editor]:
        return self._form.editors

    def _restock(self) -> None:
        self._stock: dict[str, tuple[str, ...]] = {}
        self._refresh()

    def _stocked(self, field: Field) -> Field:
        if not (name := field.catalogue):
            return field
        if name not in self._stock:
            self._stock[name] = tuple(sorted(self._desk.armoury.gear(name), key=str.casefold))
        return replace(field, choices=self._stock[name])

    def _edit(self, key: str, value: Value) -> None:
        catalogue = self._fields[key].catalogue
        new = self._desk.armoury.gear(catalogue)[str(value)] if catalogue else value
        self._desk.submit(Edit(self._ids, key, new))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if self._ids != self._desk.selection:
            finish_typing()  # it belongs to the fighter it was typed for
        self._ids = ids = self._desk.selection
        self._scroll.setVisible(bool(ids))
        if not ids:
            self._heading.setText("Select a fighter to see and change his sheet.")
            return
        fighter = self._desk.game.fighters[ids[0]]
        self._heading.setText(
            f"{fighter.name} · {self._desk.session.condition(fighter).summary}"
            if len(ids) == 1
            else f"{len(ids)} fighters. A change goes to all of them."
        )
        fields = editable(self._desk.session.ruleset, fighter)
        self._fields = {field.key: self._stocked(field) for field in fields}
        values = {field: value_of(fighter, key) for key, field in self._fields.items()}
        self._form.show_fields(values, self._edit, several=len(ids) > 1)
