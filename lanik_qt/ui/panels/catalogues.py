"""The GM's own catalogues: editing, adding, importing and exporting rows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from itertools import count

from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QTabBar,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from lanik_qt.files import spreadsheet, tables
from lanik_qt.files.armoury import Armoury, Cells
from lanik_qt.files.roster import rename_skill
from lanik_qt.model.errors import BadInput
from lanik_qt.ui import dialogs, theme
from lanik_qt.ui.panels.catalogue_table import CatalogueModel, CellDelegate
from lanik_qt.ui.panels.widgets import button, finish_typing, text
from lanik_qt.ui.waiting import waited_for

_PADDING = 16  # pixels
_ABOUT = (
    "Type over a cell to change it. Your own rows are named in colour,"
    " and kept in your Lanik folder.\n"
    "Characters, and fighters on a map, keep their gear as it was until you choose it again."
)


class CatalogueDialog(QDialog):
    def __init__(self, armoury: Armoury, stocked: Callable[[], object], parent: QWidget) -> None:
        super().__init__(parent)
        self._armoury, self._stocked = armoury, stocked
        self._named: str | None = None
        self.setWindowTitle("Catalogues")
        self.tabs, self.search, self.view = QTabBar(), QLineEdit(), QTableView()
        self.model, self.status = CatalogueModel(self._armoury, self), text()
        for name in self._armoury.names:
            self.tabs.addTab(name.capitalize())
        self.tabs.setDrawBase(False)
        self.search.setPlaceholderText("Search")
        self.search.setAccessibleName("Search")
        self.view.setModel(self.model)
        self.view.setItemDelegate(cells := CellDelegate(self))
        cells.entered.connect(self._next_row)
        self.view.setTabKeyNavigation(False)
        self.view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.view.verticalHeader().setMaximumWidth(220)
        self.view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.name = QLineEdit()
        self.name.setAccessibleName("Name of the row")
        self.name.setMaxLength(200)
        self.name.setPlaceholderText("Choose a row, or add one")
        self.name.setProperty("editor", True)
        self.name.editingFinished.connect(self._rename)
        self.view.verticalHeader().setDefaultSectionSize(24)
        self.add, self.drop = button("Add a copy", self._add), button("Remove", self._drop)
        self.read, self.write = (
            button("Import CSV…", self._import),
            button("Export CSV…", self._export),
        )
        self._lay_out()
        self.tabs.tabBarClicked.connect(finish_typing)
        self.tabs.currentChanged.connect(self._turn)
        self.search.textChanged.connect(self._load)
        self.model.edited.connect(lambda row: self._done(f"“{row}” is saved."))
        self.model.refused.connect(self._complain)
        self.view.selectionModel().currentChanged.connect(self._follow)
        self._load()
        self._complain(self._armoury.fault)

    def _lay_out(self) -> None:
        top, bottom, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(self.tabs)
        top.addStretch()
        top.addWidget(self.search)
        for widget in (
            text("Name", "muted", wrap=False),
            self.name,
            self.add,
            self.drop,
            self.read,
            self.write,
        ):
            bottom.addWidget(widget)
        bottom.addStretch()
        bottom.addWidget(button("Close", self.close))
        layout.addWidget(text(f"{self._armoury.ruleset.terms.stock} {_ABOUT}", "muted"))
        layout.addLayout(top)
        layout.addWidget(self.view, 1)
        layout.addWidget(self.status)
        layout.addLayout(bottom)
        self.resize(1080, 580)

    def _turn(self) -> None:
        self._complain(self._armoury.fault)
        self._load()
        self.view.scrollToTop()

    def _load(self) -> None:
        if editor := self.view.indexWidget(self.view.currentIndex()):
            self.view.commitData(editor)  # a tab takes no focus, so nothing else would
        self.model.load(self._armoury.names[self.tabs.currentIndex()], self.search.text())
        self._fit_columns()
        self.view.horizontalScrollBar().setValue(0)
        self._follow()

    def _fit_columns(self) -> None:
        """Qt's own way asks for each cell many times over."""
        header, metrics = self.view.horizontalHeader(), self.view.fontMetrics()
        for n in range(self.model.columnCount()):
            wide = metrics.horizontalAdvance(self.model.longest(n)) + _PADDING
            header.resizeSection(n, max(wide, header.sectionSizeHint(n)))

    def _next_row(self) -> None:
        index = self.view.currentIndex()
        if (below := index.siblingAtRow(index.row() + 1)).isValid():
            self.view.setCurrentIndex(below)

    def _show(self, row: str) -> None:
        self.search.clear()
        self._load()
        names = list(map(self.model.row_name, range(self.model.rowCount())))
        self.view.setCurrentIndex(self.model.index(names.index(row), 0))
        self.view.scrollTo(self.view.currentIndex(), QTableView.ScrollHint.PositionAtCenter)

    def _rename(self) -> None:
        old, new = self._named, self.name.text().strip()
        if old and new and new != old:
            with self._reporting():
                self._armoury.rename(self.model.name, old, new)
                if self.model.name == "skills":
                    rename_skill(old, new)
                self._show(new)
                self._done(f"“{new}” is saved.")
                self.view.setFocus()

    def _chosen(self) -> str | None:
        index = self.view.currentIndex()
        return self.model.row_name(index.row()) if index.isValid() else None

    def _follow(self) -> None:
        name, row = self.model.name, self._chosen()
        self._named = row
        self.name.setText(row or "")
        # Scenarios and creatures know our rows by their names.
        self.name.setEnabled(row is not None and not self._armoury.is_ours(name, row))
        self.drop.setEnabled(row is not None and self._armoury.is_own(name, row))
        self.drop.setText("Back to ours" if row and self._armoury.is_ours(name, row) else "Remove")
        self.add.setText("Add a copy" if row else "Add a row")

    def _complain(self, words: str) -> None:
        self.status.setStyleSheet(f"color: {theme.current().bad}")
        self.status.setText(words)

    def _done(self, words: str) -> None:
        self.status.setStyleSheet("")
        self.status.setText(words)
        self._follow()
        self._stocked()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self._complain(str(error))

    def _add(self) -> None:
        name, index = self.model.name, self.view.currentIndex()
        cells: Cells = self.model.cells(index.row()) if index.isValid() else {"name": "new"}
        names = (f"{str(cells['name'])[:190]} {n}" for n in count(1 + index.isValid()))
        new = next(each for each in names if tables.plain(each) not in self._armoury.rows(name))
        with self._reporting():
            self._armoury.put(name, [{"name": new}], like=str(cells["name"]))
            self._show(new)
            self._done(f"“{new}” is added. Type its name.")
            self.name.setFocus()
            self.name.selectAll()

    def _drop(self) -> None:
        name, row = self.model.name, self._chosen()
        if row and dialogs.may_discard(self, f"Discard your own “{row}”? This cannot be undone."):
            with self._reporting():
                self._armoury.forget(name, row)
                self._load()
                self._done(f"Your “{row}” is removed.")

    def _import(self) -> None:
        with self._reporting():
            if path := dialogs.file_to_open(self, "Spreadsheets", spreadsheet.SUFFIXES):
                # With an armoury of its own, as the window goes on painting from this one.
                other = copy(self._armoury)
                work = partial(spreadsheet.import_rows, other, self.model.name, path)
                if summary := waited_for(self, path.name, work, writes=True):
                    self._armoury.take_over(other)
                self._load()
                self._done(summary or "Nothing was imported.")

    def _export(self) -> None:
        with self._reporting():
            if path := dialogs.file_to_write(self, self.model.name, "Spreadsheet", ".csv"):
                work = partial(spreadsheet.export_rows, self._armoury, self.model.name, path)
                waited_for(self, path.name, work, "Writing", writes=True)
                self._done(f"Wrote {path.name}.")
