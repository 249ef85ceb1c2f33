"""The Characters window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QHideEvent
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QMainWindow,
    QMenu,
    QStackedWidget,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from lanik_qt.files.importers.map_file import PICTURE_SUFFIXES
from lanik_qt.files.opening import CHARACTER
from lanik_qt.model import progress
from lanik_qt.rules.handbook import rolling
from lanik_qt.rules.handbook.character import Character, Harm
from lanik_qt.ui import dialogs
from lanik_qt.ui.characters.campaign import CampaignDialog
from lanik_qt.ui.characters.downtime import AwardDialog, DowntimeDialog
from lanik_qt.ui.characters.gear import GearPage
from lanik_qt.ui.characters.listing import Listing
from lanik_qt.ui.characters.muster import Muster
from lanik_qt.ui.characters.page import in_a_row
from lanik_qt.ui.characters.person import PersonPage
from lanik_qt.ui.characters.post import Post
from lanik_qt.ui.characters.shelf import Shelf
from lanik_qt.ui.characters.skills import SkillsPage
from lanik_qt.ui.characters.story import StoryPage
from lanik_qt.ui.characters.summary import Summary
from lanik_qt.ui.characters.typing import Typing
from lanik_qt.ui.panels.catalogues import CatalogueDialog
from lanik_qt.ui.panels.notice import Notice
from lanik_qt.ui.panels.widgets import action, button, finish_typing, scrolling, text
from lanik_qt.ui.table import Table

_BUILDING = "Opening"
_WELCOME = (
    "Press New to build a character, or Random to have one made.\n"
    "A .character file that you were sent can be dropped here.\n\nEvery change is saved at once."
)


class CharactersWindow(QMainWindow):
    def __init__(self, table: Callable[[], Table | None], show_table: Callable[[], None]) -> None:
        super().__init__()
        self._table, self._show_table = table, show_table
        shelf = self.shelf = Shelf(self)
        shelf.leaving.connect(finish_typing)
        self.post, self.muster = Post(shelf), Muster(shelf, table)
        self.listing, self.summary = Listing(shelf), Summary(shelf)
        self.pages = QTabWidget()
        progress.step(_BUILDING, 0)
        self.person, self.skills = PersonPage(shelf), SkillsPage(shelf)
        self.gear, self.story = GearPage(shelf), StoryPage(shelf)
        self.new, self.random = (
            button("New", self._new, "primary"),
            button("Random", self._random, again=True),
        )
        self.commands: dict[str, QAction] = {}
        self._for_the_chosen: list[QAction] = []
        progress.step(_BUILDING, 0)
        self._lay_out()
        progress.step(_BUILDING, 0)
        self._menus()
        self.notice = Notice(self, low=True)
        self.setWindowTitle("Characters – Lanik")
        self.setAcceptDrops(True)
        self.setMinimumSize(1200, 600)
        self.resize(QSize(1280, 720).boundedTo(self.screen().availableSize() - QSize(0, 40)))
        shelf.told.connect(lambda words, bad: self.notice.say(words, bad=bad))
        shelf.changed.connect(self._refresh)
        Typing(self)
        for page in (self.person, self.gear, self.story):
            page.follows = self.pages.tabBar()
        shelf.select(())
        shelf.select(him.id for him in self.listing.shown[:1])
        faults = (shelf.campaign.fault, shelf.campaign.armoury.fault, *shelf.roster.faults[:4])
        if any(faults):
            self.notice.say("\n".join(filter(None, faults)), bad=True)
        progress.step(_BUILDING, 0)

    def hideEvent(self, event: QHideEvent) -> None:
        self.notice.hide()

    def _lay_out(self) -> None:
        """From the outside in, since Qt restyles all that is in a widget when it is moved."""
        self.setCentralWidget(whole := QWidget())
        left, builder, welcome, self._stack = QWidget(), QWidget(), text(_WELCOME), QStackedWidget()
        whole.setLayout(outer := in_a_row(left, self._stack))
        for each in (welcome, builder):
            self._stack.addWidget(each)
        welcome.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column, row = QVBoxLayout(left), QHBoxLayout(builder)
        column.addLayout(in_a_row(self.new, self.random))
        column.addWidget(self.listing)
        self.random.setMinimumHeight(self.new.sizeHint().height())
        self.pages.setObjectName("pages")
        row.addWidget(self.pages, 1)
        row.addWidget(side := scrolling(self.summary))
        left.setFixedWidth(236)
        side.setFixedWidth(330)
        pages = {
            "Person": self.person,
            "Skills": self.skills,
            "Gear": self.gear,
            "Story": self.story,
        }
        for name, page in pages.items():
            self.pages.addTab(page if page is self.skills else scrolling(page), name)
        for layout in (row, outer):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)

    def _command(
        self,
        menu: QMenu,
        label: str,
        keys: str,
        does: Callable[[], object],
        *,
        chosen: bool = False,
    ) -> None:
        def reported() -> None:
            self.notice.hide()  # it may be the advice to do this
            self.shelf.leaving.emit()
            with self.shelf.reporting():
                does()

        made = self.commands[label.rstrip("…")] = action(menu, label, keys, reported)
        self._for_the_chosen += [made] * chosen

    def _menus(self) -> None:
        shelf, post, add = self.shelf, self.post, self._command
        file, edit, play = (self.menuBar().addMenu(name) for name in ("&File", "&Edit", "&Play"))
        add(file, "New", "Ctrl+N", self._new)
        add(file, "Random", "Ctrl+R", self._random)
        add(file, "Import…", "Ctrl+O", self._import)
        add(file, "Export…", "Ctrl+E Ctrl+S", partial(post.export, self), chosen=True)
        add(file, "Sheet as PDF…", "Ctrl+P", partial(post.print, self, "a4"), chosen=True)
        add(file, "Sheet as PDF, on Letter…", "", partial(post.print, self, "letter"), chosen=True)
        add(file, "Close", "Ctrl+W", self.close)
        add(edit, "Undo", "Ctrl+Z", shelf.go_back)
        add(edit, "Redo", "Ctrl+Y Ctrl+Shift+Z", partial(shelf.go_back, redo=True))
        add(edit, "Find", "Ctrl+F", self.listing.search.setFocus)
        add(edit, "Duplicate", "Ctrl+D", self._duplicate, chosen=True)
        add(edit, "Remove", "Ctrl+Del", self._remove, chosen=True)
        edit.addSeparator()
        add(edit, "Rules of the campaign…", "", lambda: self._open(CampaignDialog(shelf, self)))
        add(edit, "Catalogues…", "Ctrl+Shift+C", self._catalogues)
        add(play, "Put on the map", "Ctrl+M", self._put_on_map, chosen=True)
        add(
            play,
            "Bring back",
            "Ctrl+B",
            lambda: shelf.told.emit(self.muster.bring_back(self), False),
        )
        add(
            play,
            "Award skill points…",
            "Ctrl+L",
            lambda: self._open(AwardDialog(shelf, self.skills.skill, self)),
            chosen=True,
        )
        add(
            play,
            "Time and checks…",
            "Ctrl+T",
            self._downtime,
            chosen=True,
        )
        add(play, "Heal fully", "", self._heal, chosen=True)
        bar = self.addToolBar("Commands")
        bar.setMovable(False)
        bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        for group in (
            ("Undo", "Redo"),
            ("Import", "Export", "Sheet as PDF"),
            ("Put on the map", "Bring back"),
            ("Award skill points", "Time and checks"),
            ("Rules of the campaign",),
        ):
            bar.addActions([self.commands[name] for name in group])
            bar.addSeparator()
        bar.setStyleSheet("QToolButton { padding: 5px 8px; }")

    def _open(self, dialog: QDialog) -> None:
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _downtime(self) -> None:
        self.shelf.catch_up(self.shelf.selection)
        self._open(DowntimeDialog(self.shelf, self))

    def _catalogues(self) -> None:
        def stocked() -> None:
            self.shelf.refresh()
            self.shelf.changed.emit()
            if table := self._table():
                table.desk.armoury.refresh()
                table.desk.stocked.emit()

        self._open(CatalogueDialog(self.shelf.campaign.armoury, stocked, self))

    def _join(self, label: str, *new: Character) -> None:
        self.listing.search.clear()
        self.shelf.put(label, *new)
        self.shelf.select(him.id for him in new)

    def _new(self) -> None:
        self._join("new character", rolling.newcomer(self.shelf.book, self.shelf.rng))
        self.pages.setCurrentIndex(0)
        if name := self.person.looks.editors.get("name"):
            name.take_focus()

    def _random(self) -> None:
        shelf = self.shelf
        self._join(
            "new character",
            rolling.random_character(shelf.book, shelf.campaign.armoury.gear, shelf.rng),
        )

    def _duplicate(self) -> None:
        shelf = self.shelf
        self._join(
            "copy",
            *(
                replace(him.untied, id=rolling.new_id(shelf.rng), name=f"{him.name[:190]} 2")
                for him in shelf.chosen
            ),
        )

    def _remove(self) -> None:
        self.shelf.catch_up(self.shelf.selection)
        self.shelf.change("removal", dict.fromkeys(self.shelf.selection))
        self.notice.say("Removed. Ctrl+Z brings them back.")

    def _heal(self) -> None:
        self.shelf.catch_up(self.shelf.selection)
        self.shelf.put(
            "healing", *(replace(him, harm=Harm(days=him.harm.days)) for him in self.shelf.chosen)
        )
        self.muster.say_if_behind(self.shelf.chosen)

    def _import(self) -> None:
        if path := dialogs.file_to_open(self, "Characters", (CHARACTER,)):
            self.listing.search.clear()
            self.post.take_in([path], self)

    def _put_on_map(self) -> None:
        if self.muster.put_on_map(self.shelf.selection, self) and (table := self._table()):
            self._show_table()
            table.window().raise_()
            table.window().activateWindow()

    def _refresh(self) -> None:
        shelf = self.shelf
        self._stack.setCurrentIndex(bool(shelf.selection))
        for each in self._for_the_chosen:
            each.setEnabled(bool(shelf.selection))
        self.commands["Export"].setEnabled(len(shelf.selection) == 1)
        self.commands["Bring back"].setEnabled(bool(self.muster.fielded()))
        for name, steps in (("Undo", shelf.done), ("Redo", shelf.undone)):
            self.commands[name].setEnabled(bool(steps))
            self.commands[name].setText(
                f"{name} {steps[-1].label}".replace("&", "&&") if steps else name
            )

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.shelf.refresh()
            self._refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        QTimer.singleShot(0, self, lambda: self._take_drop(paths))

    def _take_drop(self, paths: list[Path]) -> None:
        with self.shelf.reporting():
            if paths[0].suffix.lower() in PICTURE_SUFFIXES:
                self.summary.take_portrait(paths[0])
            else:
                self.listing.search.clear()
                self.post.take_in(paths, self)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.shelf.leaving.emit()
