"""Work for another thread that is only worth having while the GM's question stands."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from lanik_qt.model import progress
from lanik_qt.ui.courier import post_to

# While the GM is still pressing keys, the work would only slow him.
_CALM_MS = 150
Job = Callable[[], Iterable[object]]


class Errand(QObject):
    """It begins once the GM pauses, and gives all that its jobs find. A new request ends it."""

    done = Signal(object)

    def __init__(self, jobs: Callable[[], Iterable[Job]], parent: QObject) -> None:
        super().__init__(parent)
        self._jobs, self._asked, self.busy = jobs, 0, False
        self._working: threading.Thread | None = None
        self._calm = QTimer(self)
        self._calm.setSingleShot(True)
        self._calm.timeout.connect(self._start)
        self._post = post_to(self)

    def call_off(self) -> None:
        self._asked, self.busy = self._asked + 1, False
        self._calm.stop()

    def ask(self) -> None:
        self._asked, self.busy = self._asked + 1, True
        self._calm.start(_CALM_MS)

    def _start(self) -> None:
        """One at a time, or work that is no longer wanted would pile up and slow the window."""
        if self._working and self._working.is_alive():
            self._calm.start(_CALM_MS)
        else:
            self._working = threading.Thread(target=self._work, args=(self._asked, self._jobs()))
            self._working.start()

    def _work(self, asked: int, jobs: Iterable[Job]) -> None:
        def listen(_doing: str, _share: float) -> None:
            if asked != self._asked:
                raise progress.Cancelled

        with progress.told_to(listen), suppress(progress.Cancelled):
            found = [each for job in jobs if asked == self._asked for each in job()]
            self._post(lambda: self._answer(asked, found))

    def _answer(self, asked: int, found: list[object]) -> None:
        if asked == self._asked:
            self.busy = False
            self.done.emit(found)
