"""The File menu."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from lanik_qt.files.opening import blank_game, known_as, open_file, same_map
from lanik_qt.files.writing import copied_from
from lanik_qt.rules.registry import GAMES
from lanik_qt.ui import dialogs, storing
from lanik_qt.ui.panels.widgets import action
from lanik_qt.ui.waiting import waited_for

if TYPE_CHECKING:
    from lanik_qt.ui.window import Window

# Each has its keys, the kind of file, its suffix, and the paper.
_EXPORTS = {
    "Export as a scenario…": ("Ctrl+E", "Scenario", ".toml", ""),
    "Export as Universal VTT…": ("", "Universal VTT", ".dd2vtt", ""),
    "Export as a picture…": ("", "Picture", ".png", ""),
    "Export for printing on A4…": ("Ctrl+P", "PDF", ".pdf", "a4"),
    "Export for printing on Letter…": ("", "PDF", ".pdf", "letter"),
}


class FileMenu(QMenu):
    def __init__(self, window: "Window") -> None:
        super().__init__("&File", window)
        self._window = window
        gallery = action(self, "Gallery", "Ctrl+G", window.show_gallery, "gallery")
        action(self, "Empty map", "Ctrl+N", self.empty_map)
        self.other_games = self.addMenu("A new game on this map")
        for name, (title, _) in GAMES.items():
            action(self.other_games, title, "", partial(self._same_map, name))
        browse = action(self, "Open or import…", "Ctrl+O", self.browse, "open")
        action(self, "Earlier versions…", "", self._restore)
        characters = action(self, "Characters", "Ctrl+K", window.show_characters, "characters")
        self.addSeparator()
        host = action(self, "Host", "F12", window.host, "host")
        action(self, "Join a table…", "Ctrl+J", window.join)
        self.addSeparator()
        save = action(self, "Save", "Ctrl+S", window.save, "save")
        self.for_a_game = [save, host, self.other_games.menuAction()]
        self.for_a_game.append(
            action(self, "Save as…", "Ctrl+Shift+S", partial(window.save, ask=True))
        )
        for label, (keys, *file) in _EXPORTS.items():
            self.for_a_game.append(action(self, label, keys, partial(self._export, *file)))
        self.on_toolbar = [gallery, browse, save, characters, host]
        self.addSeparator()
        action(self, "Quit", "Ctrl+Q", window.close)

    def browse(self) -> None:
        if path := dialogs.file_to_open(self._window):
            self._window.open(path)

    def empty_map(self, ruleset: str = "") -> None:
        table = self._window.table
        with self._window.reporting():
            ruleset = ruleset or (table.desk.game.ruleset if table else "lanik")
            self._window.begin(blank_game(ruleset).history, saved=True)

    def _same_map(self, ruleset: str) -> None:
        table = self._window.table
        assert table
        with self._window.reporting():
            self._window.begin(same_map(table.desk.session.history, ruleset).history, saved=True)

    def _restore(self) -> None:
        from lanik_qt.ui.earlier import EarlierDialog

        dialog = EarlierDialog(self._window)
        dialog.chosen.connect(self._open_copy)
        dialog.show()

    def _open_copy(self, path: Path) -> None:
        window = self._window
        with window.reporting():
            if opened := waited_for(window, path.name, lambda: open_file(path)):
                notice = "This is a copy. The game’s own file is as it was until you save."
                title = known_as(opened.history.game.title, copied_from(path))
                window.begin(opened.history.titled(title), saved=False, notice=notice)

    def _export(self, kind: str, suffix: str, paper: str) -> None:
        window = self._window
        assert window.table
        with window.reporting():
            if done := storing.export(window, window.table.desk.record(), kind, suffix, paper):
                window.notice.say(done)
