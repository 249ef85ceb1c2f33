"""Slow work in another thread, with its progress shown and a way to call it off."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from lanik_qt.model import progress
from lanik_qt.ui.panels.widgets import text

T = TypeVar("T")
# After so many seconds the window paints again, and then says what it is waiting for.
_STILL, _PATIENCE = 0.08, 0.4


def waited_for(
    parent: QWidget, title: str, work: Callable[[], T], doing: str = "Reading"
) -> T | None:
    """None if the GM cancelled it. What it raises is raised here."""
    results: list[T] = []
    errors: list[Exception] = []
    stage, cancelled = [(doing, 0.0)], threading.Event()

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

    thread, start = threading.Thread(target=run, daemon=True), time.monotonic()
    thread.start()
    thread.join(_STILL)
    if thread.is_alive():
        held_back = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents
        _until(lambda: not thread.is_alive() or time.monotonic() > start + _PATIENCE, held_back)
    if thread.is_alive() and not _sit_out(parent, title, thread, stage):
        cancelled.set()
        return None
    if errors:
        raise errors.pop()
    return results[0]


def _until(over: Callable[[], bool], events: QEventLoop.ProcessEventsFlag) -> None:
    loop, timer = QEventLoop(), QTimer()
    timer.timeout.connect(lambda: loop.quit() if over() else None)
    timer.start(10)
    loop.exec(events)
    timer.stop()


def _sit_out(
    parent: QWidget, title: str, thread: threading.Thread, stage: list[tuple[str, float]]
) -> bool:
    dialog, label = QProgressDialog(parent), text()
    dialog.setLabel(label)
    dialog.setWindowTitle("Lanik")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumWidth(360)

    def look() -> bool:
        doing, share = stage[0]
        label.setText(f"{title}\n{doing}…")
        dialog.setMaximum(100 if share else 0)
        dialog.setValue(min(99, round(100 * share)))
        return dialog.wasCanceled() or not thread.is_alive()

    dialog.show()
    _until(look, QEventLoop.ProcessEventsFlag.AllEvents)
    finished = not dialog.wasCanceled()
    dialog.hide()
    dialog.deleteLater()
    return finished
