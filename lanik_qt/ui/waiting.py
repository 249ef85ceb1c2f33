"""Slow work in another thread, with its progress shown and a way to call it off."""

import threading
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from lanik_qt.files import progress
from lanik_qt.ui.panels.widgets import text

T = TypeVar("T")
# Work that is over within this many seconds shows nothing.
_PATIENCE = 0.3


def waited_for(parent: QWidget, title: str, work: Callable[[], T]) -> T | None:
    """None if the GM cancelled it. What it raises is raised here."""
    results: list[T] = []
    errors: list[Exception] = []
    stage, cancelled = [("Reading", 0.0)], threading.Event()

    def listen(doing: str, share: float) -> None:
        if cancelled.is_set():
            raise progress.Cancelled
        stage[0] = doing, share

    def run() -> None:
        progress.listener.set(listen)
        try:
            results.append(work())
        except Exception as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(_PATIENCE)
    if thread.is_alive() and not _sit_out(parent, title, thread, stage):
        cancelled.set()
        return None
    if errors:
        raise errors[0]
    return results[0]


def _sit_out(
    parent: QWidget, title: str, thread: threading.Thread, stage: list[tuple[str, float]]
) -> bool:
    dialog, loop = QProgressDialog(parent), QEventLoop()
    label, timer = text(), QTimer(dialog)
    dialog.setLabel(label)
    dialog.setWindowTitle("Opening")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumWidth(360)

    def look() -> None:
        label.setText(f"{title}\n{stage[0][0]}…")
        dialog.setValue(min(99, round(100 * stage[0][1])))
        if dialog.wasCanceled() or not thread.is_alive():
            loop.quit()

    timer.timeout.connect(look)
    timer.start(30)
    dialog.show()
    loop.exec()
    timer.stop()
    finished = not dialog.wasCanceled()
    dialog.hide()
    dialog.deleteLater()
    return finished
