"""Starts the app."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from lanik_qt.files import mishaps
from lanik_qt.files.reading import Opened
from lanik_qt.model.errors import BadInput
from lanik_qt.ui import sweeper, theme
from lanik_qt.ui.guard import Guard
from lanik_qt.ui.icons import icon
from lanik_qt.ui.panels.widgets import keep_keys_for_buttons
from lanik_qt.ui.window import Window

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


class App(QApplication):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            # It also takes each word of the command line for a file.
            words = (Path(word).absolute() for word in sys.orig_argv)
            if (path := Path(event.file()).absolute()) not in words:
                self.file_opened.emit(path)
        return super().event(event)


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, _DISPLAYS))


def launch(file: Path | None = None, opened: Opened | None = None) -> Window:
    if not has_display():
        raise BadInput("there is no display to open a window on; `lanik render` needs none")
    app = App(["lanik", "-style", "Fusion"])
    app.setDesktopFileName("lanik")
    app.setApplicationName("Lanik")
    app.setWindowIcon(icon("lanik", side=128))

    def follow_system() -> None:
        theme.apply(app, dark=app.styleHints().colorScheme() == Qt.ColorScheme.Dark)

    follow_system()
    keep_keys_for_buttons(app)
    app.styleHints().colorSchemeChanged.connect(follow_system)
    # Every act is already in the autosave, so Ctrl+C in the terminal may simply stop the app.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window()
    Guard(window)
    app.file_opened.connect(window.open, Qt.ConnectionType.QueuedConnection)
    app.styleHints().colorSchemeChanged.connect(window.restyle)
    window.resize(QSize(1500, 920).boundedTo(app.primaryScreen().availableSize() - QSize(0, 30)))
    window.start(file, opened)
    window.show()
    sweeper.take_over()
    return window


def run(
    files: Sequence[Path], opened: Opened | None, then: Callable[[Window], object] = bool
) -> int:
    """`opened` is the first of the files, if that has been read. The window reads any others."""
    mishaps.watch_for_crashes()
    try:
        window = launch(files[0] if files else None, opened)
    except Exception as error:
        if isinstance(error, BadInput) or not QApplication.instance():
            raise
        from lanik_qt.ui.mishap import MishapDialog

        dialog = MishapDialog(None)
        dialog.tell(
            mishaps.record(error), "It could not start. Your games and characters are as they were."
        )
        dialog.exec()
        return 1
    for file in files[1:]:
        QTimer.singleShot(0, window, partial(window.open, file))
    then(window)
    status = QApplication.exec()
    window.deleteLater()
    return status
