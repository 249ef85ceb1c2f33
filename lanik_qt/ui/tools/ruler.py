"""The ruler."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Point, between
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.tools.tool import Pointer, Tool


class Ruler(Tool):
    cursor = Qt.CursorShape.CrossCursor
    hint = "Drag to measure. The ends jump to a fighter’s centre · Esc: back to play"
    aimed = dragged_out = from_the_selected = True

    def __init__(self, presenter: Presenter) -> None:
        self._presenter, self._scene = presenter, presenter.scene
        self._start: Point | None = None
        self._marks: Sequence[Mark] = ()
        self._wiped: Sequence[Mark] = ()
        presenter.desk.changed.connect(self._wipe)
        presenter.desk.overtaken.connect(self._bring_back)

    def _wipe(self) -> None:
        """From the table too, where it might come to point at one who has slipped away."""
        if marks := self._marks:
            self._show()
        self._wiped = marks

    def _bring_back(self) -> None:
        """The act was a player's."""
        if self._wiped:
            self._show(self._wiped)

    def _show(self, marks: Sequence[Mark] = ()) -> None:
        self._marks = marks
        self._scene.tool.show(marks)
        self._presenter.measured.emit(list(marks))

    def press(self, pointer: Pointer) -> None:
        self._show()
        self._start = self._presenter.anchored(pointer.at)

    def drag(self, pointer: Pointer) -> None:
        if self._start:
            ends = (self._start, self._presenter.anchored(pointer.at))
            desk = self._presenter.desk
            dots = (Mark("ring", (end,), radius=4 / self._scene.zoom) for end in ends)
            far = desk.session.ruleset.distance(desk.game.board.span(*ends))
            text = Mark("tag", (between(*ends),), text=far)
            self._show([Mark("line", ends), text, *dots])

    def leave(self) -> bool:
        self._start = None
        self._show()
        return False
