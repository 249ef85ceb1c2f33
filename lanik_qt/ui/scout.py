"""The tactical overlays of the selected fighter. They are worked out in another thread."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from lanik_qt.model.marks import Mark
from lanik_qt.ui.presenter import Presenter

OVERLAYS = {
    "reach": "Where he can get",
    "shelter": "Where he could shelter",
    "cover": "Where he has cover from an archer",
    "charges": "Whom he can charge",
}
# While the GM is still pressing keys, the work would only slow him.
_CALM_MS = 150


class Scout(QObject):
    _found = Signal(int, object)

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._desk, self._layer = presenter.desk, presenter.scene.tactics
        self._drawn = presenter.scene.shown
        self.shown = {"reach"}
        self._archer: int | None = None
        self._asked, self.busy = 0, False
        self._calm = QTimer(self)
        self._calm.setSingleShot(True)
        self._calm.timeout.connect(self._start)
        self._found.connect(self._show)
        self._desk.changed.connect(self.refresh)
        self._desk.selected.connect(self.refresh)
        presenter.drag_began.connect(self._clear)
        presenter.drag_ended.connect(self.refresh)

    def toggle(self, overlay: str) -> None:
        """The archer is the enemy on the card, or else the nearest who can shoot."""
        self.shown ^= {overlay}
        if overlay == "cover":
            self._archer = self._desk.aimed_attack.target if self._desk.aimed_attack else None
        self.refresh()

    def cover_from(self, archer: int) -> None:
        self.shown, self._archer = self.shown | {"cover"}, archer
        self.refresh()

    def _clear(self) -> None:
        self._asked, self.busy = self._asked + 1, False
        self._calm.stop()
        if self._layer.marks:
            self._layer.show()
            self._drawn.emit()

    def refresh(self) -> None:
        self._clear()
        if self.shown and self._desk.actor is not None:
            self.busy = True
            self._calm.start(_CALM_MS)

    def _start(self) -> None:
        from lanik_qt.engine.tactics import overlays

        if self._desk.actor is not None:
            jobs = overlays(self._desk.session, self._desk.actor, self.shown, self._archer)
            threading.Thread(target=self._work, args=(self._asked, jobs)).start()

    def _work(self, asked: int, jobs: Iterable[Callable[[], Iterable[Mark]]]) -> None:
        marks = [mark for job in jobs if asked == self._asked for mark in job()]
        with suppress(RuntimeError):  # the game was closed in the meantime
            self._found.emit(asked, marks)

    def _show(self, asked: int, marks: list[Mark]) -> None:
        if asked == self._asked:
            self.busy = False
            self._layer.show(marks)
            self._drawn.emit()
