"""The steps of `stalls` that are taken in the other windows."""

import csv
import gc
import io
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog

from benchmarks.people import stock
from lanik_qt.files import spreadsheet
from lanik_qt.ui import dialogs
from lanik_qt.ui.characters.downtime import AwardDialog, DowntimeDialog
from lanik_qt.ui.panels.catalogues import CatalogueDialog
from lanik_qt.ui.window import Window

Step = tuple[str, Callable[[], object]]


def choose(owner: QObject, entry: str) -> None:
    next(each for each in owner.findChildren(QAction) if entry in each.text()).trigger()


def put_away(window: Window) -> None:
    for dialog in window.findChildren(QDialog):
        dialog.close()


def opening(window: Window) -> Iterator[Step]:
    for entry in ("Sides", "House numbers", "Forecast", "Balance", "Keys and mouse", "Catalogues"):
        yield f"open: {entry}", partial(choose, window, entry)
        put_away(window)


def catalogue(window: Window, rows: int, path: Path) -> Iterator[Step]:
    armoury = window.table.desk.armoury
    spreadsheet.export_rows(armoury, "creatures", path)
    headings, *ours = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
    own = ([f"{row[0]} of {n}", *row[1:]] for n, row in zip(range(rows), cycle(ours)))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([headings, *own])
    dialogs.file_to_open = lambda *_: path
    choose(window, "Catalogues")
    dialog = window.table.findChild(CatalogueDialog)
    tab, model = armoury.names.index("creatures"), dialog.model
    yield "catalogue: a tab", partial(dialog.tabs.setCurrentIndex, tab)
    yield "catalogue: import", dialog.read.click
    yield "catalogue: search", partial(dialog.search.setText, "o")
    cell = model.index(model.rowCount() - 1, model.keys.index("health"))
    yield "catalogue: edit", partial(model.setData, cell, "33")
    yield "catalogue: add a row", dialog.add.click
    yield "catalogue: export", dialog.write.click
    dialog.close()
    armoury.path.unlink()
    armoury.refresh()


def roster(window: Window, count: int) -> Iterator[Step]:
    stock(count)
    if "characters" in vars(window):  # so that it is opened afresh
        del window.characters
        gc.collect()
    yield "roster: open", window.show_characters
    characters = window.characters
    commands = characters.commands
    for page in (1, 2, 3):
        yield f"roster: page {page + 1}", partial(characters.pages.setCurrentIndex, page)
    yield "roster: choose all", characters.listing.rows.selectAll
    commands["Award skill points"].trigger()
    yield "roster: points for all", characters.findChild(AwardDialog).give.click
    yield "roster: undo that", commands["Undo"].trigger
    yield "roster: foretell an hour", commands["Time and checks"].trigger
    yield "roster: let it pass", characters.findChild(DowntimeDialog).pane.go.click
    characters.findChild(DowntimeDialog).close()
    yield "roster: print all", commands["Sheet as PDF"].trigger
    yield "roster: remove all", commands["Remove"].trigger
    characters.close()
