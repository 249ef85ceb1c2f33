"""The optional rules and numbers that all the GM's characters are built by."""

from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QDialog, QGridLayout, QVBoxLayout, QWidget

from lanik_qt.model.state import Value
from lanik_qt.rules.handbook.book import campaign_rules
from lanik_qt.ui.characters.page import in_a_row
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.panels.forms import Editor
from lanik_qt.ui.panels.widgets import button, scrolling, text


class CampaignDialog(QDialog):
    def __init__(self, shelf: Shelf, parent: QWidget) -> None:
        super().__init__(parent)
        self._shelf, form = shelf, QWidget()
        self.editors: dict[str, Editor] = {}
        grid = QGridLayout(form)
        grid.setColumnStretch(0, 1)
        grid.setVerticalSpacing(3)
        for section, rules in groupby(campaign_rules().values(), lambda rule: rule.field.section):
            grid.addWidget(text(section, "section"), grid.rowCount(), 0)
            for field in (rule.field for rule in rules):
                editor = self.editors[field.key] = Editor(field, partial(self._set, field.key))
                grid.addWidget(text(field.label), row := grid.rowCount(), 0)
                grid.addWidget(editor.widget, row, 1)
                editor.show(shelf.book.rules[field.key])
        layout = QVBoxLayout(self)
        layout.addWidget(
            text("These hold for all your characters. Skills and ages are in the catalogues.")
        )
        layout.addWidget(scrolling(form))
        layout.addLayout(in_a_row(None, button("Close", self.close)))
        self.setWindowTitle("Rules of the campaign")
        self.resize(620, 640)

    def _set(self, key: str, value: Value) -> None:
        with self._shelf.reporting():
            self._shelf.campaign.rule({key: float(value or 0)})
            self._shelf.refresh()
        self.editors[key].show(self._shelf.book.rules[key])
