"""Slow work, with its progress shown and a way to call it off."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QWidget

from lanik_qt.model import progress
from lanik_qt.ui.courier import begun, post_to
from lanik_qt.ui.panels.widgets import text

T = TypeVar("T")
# After so many seconds the window paints again, shows a bar, and says what it is waiting for.
_STILL, _BAR, _PATIENCE = 0.025, 0.07, 0.4
under_way: list["_Wait"] = []


class _Wait:
    def __init__(self, parent: QWidget, title: str, doing: str) -> None:
        self._parent, self._title, self.stage = parent, title, (doing, 0.0)
        self._bar: QProgressBar | None = None
        self._dialog: QProgressDialog | None = None
        self._start = self._breathed = time.monotonic()
        self.loop, self.cancelled = QEventLoop(QCoreApplication.instance()), False

    def __enter__(self) -> "_Wait":
        under_way.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        under_way.remove(self)
        self.loop.deleteLater()
        for widget in filter(None, (self._bar, self._dialog)):
            widget.hide()
            widget.deleteLater()

    def note(self, doing: str, share: float) -> None:
        if self.cancelled:
            raise progress.Cancelled
        self.stage = doing, share

    def step(self, doing: str, share: float) -> None:
        """Of work in the window's own thread."""
        if time.monotonic() > self._breathed + _STILL / 2 and self._parent.isVisible():
            with progress.told_to(None):  # what the window does meanwhile is not this work
                self.breathe(0)
        self.note(doing, share)

    def breathe(self, milliseconds: int) -> None:
        """Until the dialog shields the window, the GM's input is held back."""
        if not self._bar and time.monotonic() > self._start + _BAR:
            self._bar = _bar_across(self._parent.window())
        if not self._dialog and time.monotonic() > self._start + _PATIENCE:
            self._dialog = self._opened()
        if self._dialog and not self.cancelled:
            doing, share = self.stage
            self._dialog.setLabelText(f"{self._title}\n{doing}…")
            self._dialog.setMaximum(100 if share else 0)
            self._dialog.setValue(min(99, round(100 * share)))
        loop, flags = self.loop, QEventLoop.ProcessEventsFlag
        QTimer.singleShot(milliseconds, loop, loop.quit)
        shielded = self._dialog and self._dialog.isVisible()
        loop.exec(flags.AllEvents if shielded else flags.ExcludeUserInputEvents)
        self.cancelled |= bool(self._dialog and self._dialog.wasCanceled())
        self._breathed = time.monotonic()

    def _opened(self) -> QProgressDialog:
        dialog, bar = QProgressDialog(self._parent), QProgressBar()
        bar.setTextVisible(False)
        bar.setFixedHeight(8)
        dialog.setBar(bar)
        dialog.setLabel(text(wrap=False))
        dialog.setWindowTitle("Lanik")
        dialog.setWindowModality(Qt.WindowModality.ApplicationModal)  # the roster too
        dialog.setFixedSize(420, 130)  # or Cancel would move as the words change
        dialog.show()
        return dialog


def _bar_across(window: QWidget) -> QProgressBar:
    bar = QProgressBar(window)
    bar.setTextVisible(False)
    bar.setMaximum(0)
    bar.setGeometry(0, 0, window.width(), 4)
    bar.show()
    return bar


def _begin(work: Callable[[], T], listener: progress.Listener | None) -> Future[T]:
    def heard() -> T:
        with progress.told_to(listener):
            return work()

    return begun(heard, daemon=True)


def waited_for(
    parent: QWidget,
    title: str,
    work: Callable[[], T],
    doing: str = "Reading",
    *,
    writes: bool = False,
) -> T | None:
    """In another thread. None if the GM cancelled it; what it raises is raised here.

    Work that `writes` is never left running, so it may turn out to be done though he cancelled.
    """
    with _Wait(parent, title, doing) as waiting, suppress(progress.Cancelled):
        if wait([future := _begin(work, waiting.note)], _STILL).not_done:
            post, wake = post_to(waiting.loop), waiting.loop.quit
            future.add_done_callback(lambda _: post(wake))
        while not future.done() and (writes or not waiting.cancelled):
            waiting.breathe(20)
        if writes or not waiting.cancelled:
            return future.result()
    return None


def step_by_step(parent: QWidget, title: str, work: Callable[[], T], doing: str) -> T | None:
    """For drawing, which only this thread may do. The window answers at each `progress.step`."""
    with (
        _Wait(parent, title, doing) as waiting,
        progress.told_to(waiting.step),
        suppress(progress.Cancelled),
    ):
        return work()
    return None


def aside(work: Callable[[], T], doing: str) -> T:
    """One long step of such work, which another thread can do."""
    future = _begin(work, None)
    while wait([future], 0.01).not_done:
        progress.step(doing, 0)
    return future.result()
