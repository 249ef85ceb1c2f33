"""Starts the app."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication

from lanik_qt.files.reading import Opened
from lanik_qt.model.errors import BadInput
from lanik_qt.ui import theme
from lanik_qt.ui.icons import icon
from lanik_qt.ui.window import Window

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def launch(file: Path | None = None, opened: Opened | None = None) -> Window:
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):
        raise BadInput("there is no display to open a window on; `lanik render` needs none")
    app = QApplication(["lanik", "-style", "Fusion"])
    app.setApplicationName("Lanik")
    app.setWindowIcon(icon("lanik", side=128))

    def follow_system() -> None:
        theme.apply(app, dark=app.styleHints().colorScheme() == Qt.ColorScheme.Dark)

    follow_system()
    app.styleHints().colorSchemeChanged.connect(follow_system)
    # Every act is already in the autosave, so Ctrl+C in the terminal may simply stop the app.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window()
    app.styleHints().colorSchemeChanged.connect(window.restyle)
    window.resize(QSize(1500, 920).boundedTo(app.primaryScreen().availableSize() - QSize(0, 30)))
    window.start(file, opened)
    window.show()
    gc.freeze()
    gc.set_threshold(20_000)  # a drag step makes thousands of objects that need no collector
    gc.enable()
    return window


def run(file: Path | None, opened: Opened | None) -> int:
    window = launch(file, opened)
    status = QApplication.exec()
    window.deleteLater()
    return status
