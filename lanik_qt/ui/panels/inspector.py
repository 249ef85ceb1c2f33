"""The sheet of the selected fighters. A change goes to all of them."""

from functools import partial
from itertools import groupby

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from lanik_qt.engine.editing import editable, value_of
from lanik_qt.model.commands import Edit
from lanik_qt.model.state import Value
from lanik_qt.rules.protocol import Field
from lanik_qt.ui.desk import Desk
from lanik_qt.ui.panels.widgets import Editor, finish_typing, scrolling, text


class Inspector(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._ids: tuple[int, ...] = ()
        self.editors: dict[str, Editor] = {}
        self._heading, self._form = text(style="muted"), QWidget()
        self._scroll = scrolling(self._form)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 8, 4, 4)
        layout.addWidget(self._heading)
        layout.addWidget(self._scroll, 1)
        layout.addStretch()
        desk.changed.connect(self._refresh)
        desk.selected.connect(self._refresh)

    def _build(self) -> None:
        grid, row = QGridLayout(self._form), 0
        grid.setContentsMargins(0, 0, 8, 0)
        grid.setVerticalSpacing(4)
        for section, fields in groupby(editable(self._desk.session.ruleset), lambda f: f.section):
            if section:
                grid.addWidget(text(section, "section"), row, 0, 1, 4)
                row += 1
            column = 0
            for field in fields:
                wide = field.kind in ("text", "choice")
                if wide and column:
                    row, column = row + 1, 0
                editor = self.editors[field.key] = Editor(field, partial(self._edit, field))
                grid.addWidget(text(field.label, "muted", wrap=False), row, column)
                grid.addWidget(editor.widget, row, column + 1, 1, 3 if wide else 1)
                row, column = (row + 1, 0) if wide or column else (row, 2)
            row += bool(column)
        grid.setRowStretch(row, 1)
        for column in (1, 3):
            grid.setColumnStretch(column, 1)
        self._desk.stocked.connect(self._restock)
        self._restock()

    def _restock(self) -> None:
        for editor in self.editors.values():
            if editor.field.catalogue:
                editor.offer(
                    sorted(self._desk.armoury.gear(editor.field.catalogue), key=str.casefold)
                )
        self._refresh()

    def _edit(self, field: Field, value: Value) -> None:
        new = self._desk.armoury.gear(field.catalogue)[str(value)] if field.catalogue else value
        self._desk.submit(Edit(self._ids, field.key, new))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if not self.editors:
            self._build()
        if self._ids != self._desk.selection:
            finish_typing()  # it belongs to the fighter it was typed for
        self._ids = ids = self._desk.selection
        self._scroll.setVisible(bool(ids))
        if not ids:
            self._heading.setText("Select a fighter to see and change his sheet.")
            return
        fighter = self._desk.game.fighters[ids[0]]
        self._heading.setText(
            self._desk.session.condition(fighter).summary
            if len(ids) == 1
            else f"{len(ids)} fighters. A change goes to all of them."
        )
        for key, editor in self.editors.items():
            editor.show(value_of(fighter, key))
