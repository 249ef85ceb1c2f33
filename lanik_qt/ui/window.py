"""The main window: the gallery, one open game, and the files that they come from."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QStackedWidget

from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.files import autosave, recents
from lanik_qt.files.importers.map_file import PICTURE_SUFFIXES
from lanik_qt.files.opening import is_character
from lanik_qt.files.reading import Opened
from lanik_qt.model import progress
from lanik_qt.model.bundled import FIRST_FIGHT
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.registry import GAMES
from lanik_qt.ui import dialogs, drops, storing, sweeper, waiting
from lanik_qt.ui.characters.behind import check_the_party
from lanik_qt.ui.controls import Controls
from lanik_qt.ui.file_menu import FileMenu
from lanik_qt.ui.gallery import Gallery
from lanik_qt.ui.idle import when_idle
from lanik_qt.ui.panels.notice import TOP, Notice
from lanik_qt.ui.panels.widgets import action, finish_typing
from lanik_qt.ui.render import encoded, preview
from lanik_qt.ui.table import Table
from lanik_qt.ui.waiting import step_by_step, waited_for

if TYPE_CHECKING:
    from lanik_qt.ui.characters.window import CharactersWindow
    from lanik_qt.ui.hosting.hosting import Hosting
    from lanik_qt.ui.joining.dialog import JoinDialog
    from lanik_qt.ui.screen.display import Display

_SOON = 40  # milliseconds


def _load_the_network() -> list[object]:
    return [import_module(name) for name in ("lanik_qt.net.host", "cryptography.x509")]


class Window(QMainWindow):
    seated, closed = Signal(), Signal()  # the first at another game

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.controls: Controls | None = None
        self._source: Path | None = None
        self._display: Display | None = None
        self.gallery, self._pages = Gallery(), QStackedWidget()
        self._pages.addWidget(self.gallery)
        self.setCentralWidget(self._pages)
        self.notice = Notice(self)
        self.notice.top = self._top_of_the_map
        self.setAcceptDrops(True)
        self.setMinimumSize(940, 500)
        self.file_menu = FileMenu(self)
        self.gallery.file_chosen.connect(self.open)
        self.gallery.journal_chosen.connect(self.resume)
        self.gallery.browse.connect(self.file_menu.browse)
        self.gallery.blank.connect(self.file_menu.empty_map)
        self.gallery.characters.connect(self.show_characters)
        self.gallery.join.connect(self.join)
        self.gallery.back.connect(self._show_table)

        self.menuBar().addMenu(self.file_menu)
        self._help = self.menuBar().addMenu("&Help")
        action(self._help, "A guided first fight", "", self.first_fight)
        action(self._help, "Keys and mouse", "F1", self._keys)
        action(self._help, "About", "", lambda: dialogs.about(self))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            with suppress(progress.Cancelled):
                yield
        except BadInput as error:
            self.notice.say(str(error), bad=True)

    def start(self, file: Path | None = None, opened: Opened | None = None) -> None:
        """Opens the file if there is one, or else the game that a crash interrupted."""
        interrupted = [game for game in autosave.unfinished() if game.interrupted]
        for game in interrupted:
            autosave.acknowledge(game.journal)
        if file and opened:
            self._take(file, opened, storing.journal_for(opened, file))
        elif not (interrupted and self.resume(interrupted[0].journal)):
            self.show_gallery()
        elif (
            self.table
            and self.table.desk.journal.receipt is not None
            and autosave.same_evening(interrupted[0].changed)
        ):
            self.host(again=True)
        if file and not opened:
            QTimer.singleShot(0, self, lambda: self.open(file))
        elif interrupted and self.table:
            self.table.desk.interrupted = not file
            where = "is in the gallery" if file else "is back as you left it"
            self.notice.say(f"Lanik stopped during “{interrupted[0].title}”. That game {where}.")

    @cached_property
    def characters(self) -> "CharactersWindow":
        """Raises if the GM calls off its opening."""
        from lanik_qt.ui.characters.window import CharactersWindow

        build = partial(CharactersWindow, lambda: self.table, self._show_table)
        if not (built := step_by_step(self, "Characters", build, "Opening")):
            raise progress.Cancelled
        return built

    @cached_property
    def hosting(self) -> "Hosting":
        from lanik_qt.ui.hosting.hosting import Hosting

        return Hosting(self)

    def host(self, *, again: bool = False) -> None:
        with self.reporting():
            if waited_for(self, "Host", _load_the_network, "Starting"):
                self.hosting.start_or_show(again=again)

    def join(
        self, address: str = "", code: str = "", name: str = "", spectator: bool = False
    ) -> "JoinDialog":
        from lanik_qt.ui.joining.dialog import JoinDialog

        dialog = self.findChild(JoinDialog) or JoinDialog(self)
        dialog.offer(address, code, name, spectator=spectator)
        return dialog

    def show_characters(self) -> None:
        with self.reporting():
            self.characters.show()
            self.characters.raise_()
            self.characters.activateWindow()

    def open(self, path: Path) -> None:
        if waiting.under_way:  # the system may send a file at any time
            QTimer.singleShot(_SOON, self, partial(self.open, path))
            return
        with self.reporting():
            if is_character(path):
                if self.characters.post.take_in([path], self):
                    self.show_characters()
            elif opened := waited_for(self, path.name, lambda: storing.opened(path)):
                self._take(path, *opened)

    def resume(self, journal: Path) -> bool:
        with self.reporting():
            work = partial(storing.resumed, journal)
            if resumed := waited_for(self, "Your unsaved game", work, writes=True):
                if not self._seat(*resumed, saved=False):
                    return False
                with suppress(BadInput):  # the next act tells of it
                    resumed[0].record()
                if (undone := len((history := resumed[0].history).acts) - history.cursor) > 1:
                    self.notice.say(f"You had undone {undone:,} acts. Ctrl+Y brings each back.")
                return True
        return False

    def begin(self, history: History, *, saved: bool, notice: str = "") -> None:
        """A game that has no file."""
        begun = waited_for(self, history.game.title, partial(storing.begun, history, saved=saved))
        if begun and self._seat(*begun, saved=saved):
            if not saved:
                begun[0].record()
            if notice:
                self.notice.say(notice)

    def _branch(self, history: History) -> None:
        notice = "This branch is a new game. The one that it came from is in the gallery."
        with self.reporting():
            self.begin(history, saved=False, notice=notice)

    def _take(
        self, path: Path, opened: Opened, journal: autosave.Journal, session: Session | None = None
    ) -> None:
        if not self._seat(journal, session or opened.session(), saved=True):
            return
        self._source = path
        recents.remember(path)
        assert self.table
        self.table.desk.notes[opened.history.game.site] = opened.notes
        notes = [*opened.notes[:4], *["The Map tab lists more."] * (len(opened.notes) > 4)]
        if path.suffix.lower() in PICTURE_SUFFIXES:
            self.table.ask_scale()
        if path == FIRST_FIGHT:
            self.table.guide_through()
        if journal.file and any(game.file == journal.file for game in autosave.unfinished()):
            notes.insert(0, "This is the game as it was saved. Its later play is in the gallery.")
        if notes:
            self.notice.say("\n".join(notes))

    def _seat(self, journal: autosave.Journal, session: Session, *, saved: bool) -> bool:
        """The open game goes on until the next is built. False if the GM called that off."""
        made: list[Table] = []

        def build() -> tuple[Table, Controls]:
            last_look = self._last_look()
            progress.step("Drawing the map", 0)
            made.append(table := Table(journal, session, self.display, saved=saved))
            progress.step("Drawing the map", 0)
            controls = Controls(self, table, self.file_menu.on_toolbar)
            progress.step("Drawing the map", 0)
            if self.isVisible():
                shown = self.controls is not None and self.controls.toolbar.isVisible()
                bar = QSize(0, 0 if shown else controls.toolbar.sizeHint().height())
                table.rehearse(self._pages.size() - bar)
            self._put_away(last_look)
            return table, controls

        built = None
        try:
            built = step_by_step(self, session.game.title, build, "Drawing the map")
        finally:
            if not built:
                journal.release()
                for table in made:
                    table.deleteLater()
        if built:
            self._change_to(*built)
        return bool(built)

    def _change_to(self, table: Table, controls: Controls) -> None:
        old, earlier = self.table, self.controls
        self.table, self.controls, self._source = table, controls, table.desk.journal.file
        if old:
            old.view.tool.leave()
            old.desk.retire()
            old.scout.errand.call_off()
            old.scene.backdrop.picture = None  # before the next is decoded
        table.load_picture()
        if self._display:
            when_idle(table, lambda: table.players.feed.refresh())
        self._pages.addWidget(table)
        controls.install(self._help.menuAction())
        if old and earlier:
            controls.take_over(earlier)
            earlier.remove()
        controls.set_shown(True)  # first, or the map would be drawn for two sizes
        if old:
            self._pages.removeWidget(old)
            windows: Iterable[QDialog] = old.findChildren(QDialog)
            for dialog in windows:
                sweeper.discard(dialog)
            sweeper.clear_away(old, old.holders_of_maps)
        table.branched.connect(self._branch)
        table.desk.warned.connect(self._warn)
        table.desk.informed.connect(self.notice.say)
        table.desk.changed.connect(self._retitle)
        table.desk.acted.connect(self._announce)
        self.notice.hide()
        self._show_table()
        self.seated.emit()
        when_idle(table, partial(check_the_party, table, self.notice))

    def display(self) -> "Display":
        from lanik_qt.ui.screen.display import Display

        self._display = self._display or Display(self)
        return self._display

    def _last_look(self) -> bytes:
        """For the gallery."""
        finish_typing()
        if (table := self.table) and (table.desk.unsaved or self._source):
            image = preview(table.desk.session, table.scene.backdrop.picture)
            progress.step("Drawing the map", 0)
            return encoded(image, "png")
        return b""

    def _put_away(self, last_look: bytes) -> None:
        """Closes the open game. If its play cannot be kept, this raises and it stays open."""
        if table := self.table:
            table.planner.stop()
            if table.desk.session.history.characters():
                self.characters.muster.before_leaving(self)
            journal = table.desk.journal
            kept = journal.path.with_suffix(".png") if journal.path and table.desk.unsaved else None
            try:
                table.desk.close()
            except BadInput as error:
                raise BadInput(
                    f"The open game could not be autosaved. To keep it, use Save as. {error}"
                ) from None
            with suppress(OSError):
                recent = self._source and recents.preview_of(self._source)
                for picture in (kept, None if kept else recent):  # the file lacks unsaved play
                    if picture and last_look:
                        picture.write_bytes(last_look)

    def _top_of_the_map(self) -> int:
        """Below the guide, if that is shown."""
        guide = self.table and vars(self.table).get("guide")
        return TOP + (guide.height() if guide and guide.isVisible() else 0)

    def _warn(self, words: str) -> None:
        if words:
            self.notice.say(words, bad=True)
        else:
            self.notice.hide()

    def _announce(self) -> None:
        if self.table and not self.notice.isVisible() and (words := self.table.news()):
            self.notice.say(words)

    def _retitle(self) -> None:
        desk = self.table.desk if self.table and self._pages.currentWidget() is self.table else None
        for each in self.file_menu.for_a_game:
            each.setEnabled(desk is not None)
        if self.controls:
            self.controls.set_shown(desk is not None)
        names = [desk.title + " *" * desk.modified] if desk else []
        names += [GAMES[desk.game.ruleset][0]] if desk and desk.game.ruleset != "lanik" else []
        self.setWindowTitle(" – ".join([*names, "Lanik"]))

    def show_gallery(self) -> None:
        if self.table:
            self.table.planner.stop()
            self.notice.hide()
        file = self.table.desk.journal.file if self.table and self.table.desk.modified else None
        self.gallery.fill(playing=self.table is not None, outplayed=file)
        self._pages.setCurrentWidget(self.gallery)
        self.gallery.setFocus()
        self._retitle()

    def _show_table(self) -> None:
        if self.table:
            self._pages.setCurrentWidget(self.table)
            self.table.view.setFocus()
            self._retitle()

    def save(self, *, ask: bool = False) -> None:
        assert self.table
        with self.reporting():
            if path := storing.save(self, self.table.desk, ask=ask):
                self._source = path
                self.notice.say(f"Saved as {path.name}.")

    def first_fight(self) -> None:
        self.open(FIRST_FIGHT)

    def _keys(self) -> None:
        from lanik_qt.ui.panels.keys import KeysDialog

        menus = [*(self.controls.menus if self.controls else ()), self.file_menu]
        dialog = KeysDialog(menus, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()

    def restyle(self) -> None:
        if self.controls:
            self.controls.restyle()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        screen = self.mapToGlobal(event.position().toPoint())
        # Not within the drop itself, which holds up the program that it came from.
        QTimer.singleShot(0, self, lambda: drops.take(self, paths, screen))

    def closeEvent(self, event: QCloseEvent) -> None:
        try:
            self._put_away(self._last_look())
        except progress.Cancelled:
            event.ignore()
        except BadInput as error:
            answers = "Go back to the game", "Quit and lose the latest play"
            answer = dialogs.ask(self, "Quit", str(error), *answers, escape=0)
            event.setAccepted(answer == answers[1])
        if event.isAccepted():
            self.closed.emit()
            if self._display:
                self._display.close()
            self.table = None
            if "characters" in vars(self):
                self.characters.close()
            self._retitle()
