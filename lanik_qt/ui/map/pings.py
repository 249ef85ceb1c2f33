"""Places that someone points at, for a moment."""

from PySide6.QtCore import QObject, QTimer, Signal

from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Point

_PING_MS = 2500


class Pings(QObject):
    changed = Signal(list)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._marks: dict[str, list[Mark]] = {}

    def add(self, at: Point, square: float, by: str = "") -> None:
        """It takes the place of his last."""
        marks = [Mark("arc", (at,), "warn", radius=n * square, spread=360) for n in (0.25, 0.6, 1)]
        marks += [Mark("tag", ((at[0], at[1] - square),), "warn", by)] * bool(by)
        self._show(by, marks)
        QTimer.singleShot(_PING_MS, self, lambda: self._fade(by, marks))

    def _fade(self, by: str, marks: list[Mark]) -> None:
        if self._marks[by] is marks:
            self._show(by, [])

    def _show(self, by: str, marks: list[Mark]) -> None:
        self._marks[by] = marks
        self.changed.emit([mark for each in self._marks.values() for mark in each])
