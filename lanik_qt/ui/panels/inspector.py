"""The sheet of the selected fighters. A change goes to all of them."""

from functools import partial
from itertools import groupby

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from lanik_qt.engine.editing import editable, value_of
from lanik_qt.model.commands import Edit
from lanik_qt.model.state import Value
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
                editor = self.editors[field.key] = Editor(field, partial(self._edit, field.key))
                grid.addWidget(text(field.label, "muted", wrap=False), row, column)
                grid.addWidget(editor.widget, row, column + 1, 1, 3 if wide else 1)
                row, column = (row + 1, 0) if wide or column else (row, 2)
            row += bool(column)
        grid.setRowStretch(row, 1)
        for column in (1, 3):
            grid.setColumnStretch(column, 1)

    def _edit(self, key: str, value: Value) -> None:
        self._desk.submit(Edit(self._ids, key, value))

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
        condition = self._desk.session.ruleset.condition(fighter)
        self._heading.setText(
            f"Health {condition.health} of {condition.full_health}"
            if len(ids) == 1
            else f"{len(ids)} fighters. A change goes to all of them."
        )
        for key, editor in self.editors.items():
            editor.show(value_of(fighter, key))
