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


Job = Callable[[], Iterable[Mark]]


class Errand(QObject):
    """Finds marks once the GM pauses. Only the latest request is answered."""

    done = Signal(list)
    _found = Signal(int, object)

    def __init__(self, jobs: Callable[[], Iterable[Job]], parent: QObject) -> None:
        super().__init__(parent)
        self._jobs, self._asked, self.busy = jobs, 0, False
        self._calm = QTimer(self)
        self._calm.setSingleShot(True)
        self._calm.timeout.connect(self._start)
        self._found.connect(self._answer)

    def call_off(self) -> None:
        self._asked, self.busy = self._asked + 1, False
        self._calm.stop()

    def ask(self) -> None:
        self._asked, self.busy = self._asked + 1, True
        self._calm.start(_CALM_MS)

    def _start(self) -> None:
        threading.Thread(target=self._work, args=(self._asked, self._jobs())).start()

    def _work(self, asked: int, jobs: Iterable[Job]) -> None:
        marks = [mark for job in jobs if asked == self._asked for mark in job()]
        with suppress(RuntimeError):  # the game was closed in the meantime
            self._found.emit(asked, marks)

    def _answer(self, asked: int, marks: list[Mark]) -> None:
        if asked == self._asked:
            self.busy = False
            self.done.emit(marks)


class Scout(QObject):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._desk, self._layer = presenter.desk, presenter.scene.tactics
        self.shown = {"reach"}
        self._archer: int | None = None
        self.errand = Errand(self._jobs, self)
        self.errand.done.connect(self._layer.show)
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
        self.errand.call_off()
        self._layer.show()

    def refresh(self) -> None:
        self._clear()
        if self.shown and self._desk.actor is not None:
            self.errand.ask()

    def _jobs(self) -> Iterable[Job]:
        from lanik_qt.engine.tactics import overlays

        actor = self._desk.actor
        return (
            () if actor is None else overlays(self._desk.session, actor, self.shown, self._archer)
        )
