"""Files that are dropped on the window."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint

from lanik_qt.files.importers import SUFFIXES
from lanik_qt.files.opening import is_character

if TYPE_CHECKING:
    from lanik_qt.ui.window import Window


def take(window: "Window", paths: list[Path], screen: QPoint) -> None:
    """With the Map tab open, a map joins this game."""
    table = window.table if window.table and window.table.isVisible() else None
    with window.reporting():
        if party := list(filter(is_character, paths)):
            characters = window.characters
            pointer = table.view.pointer_at(screen) if table else None
            ids, shelf = characters.post.take_in(party, window), characters.shelf
            fit = [id for id in ids if not shelf.profile(shelf.roster.characters[id]).unaccepted]
            if fit and pointer:
                characters.muster.put_on_map(fit, window, pointer.at)
            if ids and (fit != ids or not pointer):
                window.show_characters()
        elif table and table.editing and paths[0].suffix.lower() in SUFFIXES:
            table.editor.whole.add_map(paths[0])
        else:
            window.open(paths[0])
