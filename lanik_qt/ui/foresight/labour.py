"""A long job in another thread, which a dialog looks in on until it ends or is stopped."""

import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from lanik_qt.model.errors import BadInput

_LOOK_MS = 200
Work = Callable[[Callable[[], bool]], None]


class Labour(QObject):
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.faults: list[str] = []
        self._stop, self._thread = threading.Event(), threading.Thread()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(self, work: Work) -> None:
        """The work is handed a way to ask whether it should stop."""
        self._stop.set()
        stop, faults = self._stop, self.faults = threading.Event(), list[str]()
        self.destroyed.connect(lambda: stop.set())

        def run() -> None:
            try:
                work(stop.is_set)
            except (BadInput, OSError) as error:
                faults.append(str(error))

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
        self._timer.start(_LOOK_MS)
        self.progressed.emit()

    def stop(self) -> None:
        self._stop.set()
        self._timer.stop()
        self.progressed.emit()

    def _look(self) -> None:
        if not self._thread.is_alive():
            self._timer.stop()
        self.progressed.emit()
