"""The few questions that must be answered before going on.

Qt's classes are named through their modules, since PySide builds each when it is first named.
"""

from pathlib import Path

from PySide6 import QtCore, QtWidgets

from lanik_qt import __version__
from lanik_qt.files import recents
from lanik_qt.files.opening import CHARACTER, SUFFIXES
from lanik_qt.files.saves import SUFFIX
from lanik_qt.model.errors import BadInput

_ABOUT = f"""Lanik: the tactical table, version {__version__}

LANIK 2.0, Talislanta, Lords of Creation (Tom Moldvay), Lorica and Andras (John Payne) are the \
work of their own authors; this app is not theirs and is not endorsed by them. \
Numbers marked “house” are ours.

Built with Qt for Python (LGPL) and Shapely."""
_written_to: dict[str, Path] = {}  # the folder of each kind of export


def about(parent: QtWidgets.QWidget) -> None:
    QtWidgets.QMessageBox.about(parent, "About Lanik", _ABOUT)


def may_discard(parent: QtWidgets.QWidget, question: str) -> bool:
    box = QtWidgets.QMessageBox(parent)
    buttons = box.StandardButton
    box.setWindowTitle("Discard")
    box.setIcon(box.Icon.Warning)
    box.setTextFormat(QtCore.Qt.TextFormat.PlainText)
    box.setText(question)
    box.setStandardButtons(buttons.Discard | buttons.Cancel)
    box.setDefaultButton(buttons.Cancel)
    return box.exec() == buttons.Discard


def ask(
    parent: QtWidgets.QWidget, title: str, question: str, *answers: str, escape: int = -1
) -> str:
    """Enter gives the first answer, and closing it the one at `escape`."""
    box = QtWidgets.QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(QtCore.Qt.TextFormat.PlainText)
    box.setText(question)
    buttons = [box.addButton(answer, box.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[escape])
    box.exec()
    clicked = box.clickedButton()
    return clicked.text() if clicked else answers[escape]


def _folder() -> Path:
    paths = QtCore.QStandardPaths
    documents = Path(paths.writableLocation(paths.StandardLocation.DocumentsLocation))
    usual = documents if documents.is_dir() else Path.home()
    return next((path.parent for path in recents.recent_files()), usual)


def file_to_open(
    parent: QtWidgets.QWidget,
    kind: str = "Games, maps and characters",
    suffixes: tuple[str, ...] = (*SUFFIXES, CHARACTER),
) -> Path | None:
    kinds = f"{kind} ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"
    name = QtWidgets.QFileDialog.getOpenFileName(parent, "Open", str(_folder()), kinds)[0]
    return Path(name) if name else None


def file_to_write(parent: QtWidgets.QWidget, title: str, kind: str, suffix: str) -> Path | None:
    stem = "".join(c for c in title if c.isalnum() or c in " -_") or "game"
    start = str((_written_to.get(kind) or _folder()) / f"{stem}{suffix}")
    name = QtWidgets.QFileDialog.getSaveFileName(parent, "Save as", start, f"{kind} (*{suffix})")[0]
    if name and suffix != SUFFIX:  # a game goes beside the last that was open
        _written_to[kind] = Path(name).parent
    if not name or name.lower().endswith(suffix):
        return Path(name) if name else None
    path = Path(name + suffix)
    if path.exists():  # the dialog asked about the name as it was typed, not about this one
        raise BadInput(f"{path} exists. To replace it, choose it by its full name.")
    return path
