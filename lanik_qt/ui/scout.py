"""The tactical overlays of the selected fighter. They are worked out in another thread."""

from collections.abc import Iterable

from PySide6.QtCore import QObject

from lanik_qt.ui.errand import Errand, Job
from lanik_qt.ui.presenter import Presenter

OVERLAYS = {
    "reach": "Where he can get",
    "shelter": "Where he could shelter",
    "cover": "Where he has cover from an archer",
    "charges": "Whom he can charge",
}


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
