"""The window of one who has joined a table."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QVBoxLayout, QWidget

from lanik_qt.files.characters import encode, read_character
from lanik_qt.files.opening import CHARACTER
from lanik_qt.files.roster import Roster
from lanik_qt.model.errors import BadInput
from lanik_qt.net.messages import LARGEST_REQUEST, Bring, plain
from lanik_qt.rules.handbook.character import Character
from lanik_qt.ui import dialogs
from lanik_qt.ui.joining.keys import MOUSE, menus_for
from lanik_qt.ui.joining.screen import SetUpDialog, SpectatorScreen
from lanik_qt.ui.joining.table import GuestTable
from lanik_qt.ui.joining.visit import Visit
from lanik_qt.ui.panels.keys import KeysDialog
from lanik_qt.ui.panels.notice import Notice
from lanik_qt.ui.panels.widgets import action, entry, literal, text

if TYPE_CHECKING:
    from lanik_qt.ui.window import Window

_LISTED = 30


class SeatWindow(QMainWindow):
    def __init__(self, visit: Visit, home: "Window") -> None:
        super().__init__()
        self.visit, self._home = visit, home
        self.page: GuestTable | SpectatorScreen | None = None
        self._menus: list[QMenu] = []
        self._word: int | None = None
        visit.setParent(self)
        self.banner, middle = text(style="banner"), QWidget()
        self.banner.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._column = QVBoxLayout(middle)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.banner)
        self._void = QWidget()  # until there is a map
        self._void.setStyleSheet("background: #000")
        self._column.addWidget(self._void, 1)
        self.setCentralWidget(middle)
        self.notice = Notice(self)
        self.setMinimumSize(900, 600)
        self.resize(home.size())
        self.setAcceptDrops(True)
        self._table_menu, self._bring = (
            self.menuBar().addMenu("&Table"),
            QMenu("Bring a character", self),
        )
        self._bring.aboutToShow.connect(self._list_characters)
        self._table_menu.addMenu(self._bring)
        action(self._table_menu, "Characters", "Ctrl+K", home.show_characters)
        action(self._table_menu, "Full screen", "F11", self._fill_screen)
        action(self._table_menu, "Keys and mouse", "F1", self._keys)
        self._table_menu.addSeparator()
        action(self._table_menu, "Leave the table", "Ctrl+W", self._leave)
        action(self._table_menu, "Quit", "Ctrl+Q", self.close)
        self.addActions(self._table_menu.actions())  # they work with the menus hidden too
        visit.told.connect(self._follow)
        visit.stated.connect(self._follow_state)

    def _follow_state(self) -> None:
        state, status = self.visit.state, self.visit.news.status
        words = plain(status.held)[:200] if status else ""
        if state and state.kind == "lost":
            words = (
                "The table does not answer, or has closed. You keep your seat for when it is back."
            )
        elif state and state.kind == "refused":
            words = f"{state.reason[:300]} Ctrl+W leaves."
        self.banner.setText(words or "Waiting for the map.")
        # On the table screen a pause looks like any other still moment.
        quiet = isinstance(self.page, SpectatorScreen) and self.visit.seated
        self.banner.setVisible(self.page is None or bool(words and not quiet))

    def _follow(self) -> None:
        status, glimpse = self.visit.news[:2]
        assert status
        self.setWindowTitle(
            f"{status.name} at {status.table[:1].lower()}{status.table[1:80]} – Lanik"
        )
        if glimpse and not (self.page and self._ruleset() == glimpse.game.ruleset):
            self._lay_out(spectator=status.spectator)
        if self.page:
            self.page.follow()
        number, words = status.word
        if self._word not in (None, number):
            self.notice.say(words[:500])
        self._word = number
        self._follow_state()

    def _ruleset(self) -> str:
        assert self.page
        return (
            self.page.desk if isinstance(self.page, GuestTable) else self.page.session
        ).game.ruleset

    def _lay_out(self, *, spectator: bool) -> None:
        first = self.page is None
        self._void.hide()
        if self.page:
            self.page.hide()
            self.page.deleteLater()
        page = self.page = SpectatorScreen(self.visit) if spectator else GuestTable(self.visit)
        self._column.addWidget(page, 1)
        page.show()
        self._bring.menuAction().setVisible(
            isinstance(page, GuestTable) and page.desk.terms.characters
        )
        if isinstance(page, GuestTable):
            self._menus = menus_for(page)
            page.side.bring.setMenu(self._bring)
            page.desk.warned.connect(
                lambda words: self.notice.say(words) if words else self.notice.hide()
            )
            page.desk.informed.connect(self.notice.say)
            page.view.setFocus()
        else:
            self._menus = [menu := QMenu("&Screen", page)]
            action(menu, "Set up this screen…", "S", lambda: SetUpDialog(page.display, page).show())
            action(
                menu,
                "Leave full screen",
                "Esc",
                lambda: self._fill_screen() if self.isFullScreen() else None,
            )
            page.addActions(menu.actions())
            if first:
                self._fill_screen()
                self.notice.say("S sets up this screen. Esc leaves full screen.")
        for menu in self._menus:
            self.menuBar().addMenu(menu)

    def _fill_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        self.menuBar().setVisible(
            not (self.isFullScreen() and isinstance(self.page, SpectatorScreen))
        )

    def _keys(self) -> None:
        menus = *self._menus, self._table_menu
        dialog = KeysDialog(menus, self, MOUSE if isinstance(self.page, GuestTable) else ())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()

    def _list_characters(self) -> None:
        self._bring.clear()
        for him in sorted(Roster().characters.values(), key=lambda him: him.name)[:_LISTED]:
            entry(self._bring, literal(him.name), partial(self._send, him))
        self._bring.addSeparator()
        entry(self._bring, "From a file…", self._browse)
        entry(self._bring, "Build one…", self._home.show_characters)

    def _browse(self) -> None:
        if path := dialogs.file_to_open(self, "Characters", (CHARACTER,)):
            self._send(path)

    def _send(self, who: Character | Path) -> None:
        try:
            file = encode(read_character(who) if isinstance(who, Path) else who.untied)
            if len(file) > LARGEST_REQUEST - 1000:
                raise BadInput(
                    f"A character that is brought is at most {LARGEST_REQUEST // 10**6} MB."
                )
        except BadInput as error:
            self.notice.say(str(error), bad=True)
        else:
            if isinstance(self.page, GuestTable):
                self.page.desk.ask(Bring(file))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self._send(next(Path(u.toLocalFile()) for u in event.mimeData().urls() if u.isLocalFile()))

    def _leave(self) -> None:
        self._home.show()
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.visit.guest.close()
        if self._home.isHidden():
            self._home.close()
