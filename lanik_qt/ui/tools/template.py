"""Lays a circle, a cone or a line, and selects whoever is inside."""

from typing import get_args

from PySide6.QtCore import Qt

from lanik_qt.model.board import Shape, Template
from lanik_qt.model.commands import Lay, TakeUp
from lanik_qt.model.plane import Point, toward
from lanik_qt.ui.map.templates import template_marks
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.tools.tool import Pointer, Tool

SHAPES: tuple[Shape, ...] = get_args(Shape)
_STEP = 0.5  # metres; other games go by whole feet or hexes


class TemplateTool(Tool):
    cursor = Qt.CursorShape.CrossCursor
    hint = (
        "Drag from where it starts. Those inside are listed in the log and selected"
        " · Click a template’s start to remove it · Esc: back to play"
    )
    aimed = dragged_out = from_the_selected = True

    def __init__(self, presenter: Presenter, shape: Shape) -> None:
        self._desk, self._scene, self._shape = presenter.desk, presenter.scene, shape
        self._presenter, self._dragged = presenter, False
        self._start: Point | None = None

    def _template(self, pointer: Pointer) -> Template | None:
        step = _STEP if (unit := self._desk.terms.unit_metres) == 1 else unit
        far = (
            round(self._desk.game.board.span(self._start, pointer.at) / step) * step
            if self._start
            else 0
        )
        if not (self._start and far):
            return None
        hexes = self._desk.game.board.lattice
        start = hexes.centre(self._start) if hexes else self._start
        return Template(self._shape, start, toward(start, pointer.at, far))

    def press(self, pointer: Pointer) -> None:
        self._start, self._dragged = self._presenter.anchored(pointer.at), False

    def drag(self, pointer: Pointer) -> None:
        template, self._dragged = self._template(pointer), True
        desk = self._desk
        self._scene.tool.show(
            template_marks(template, desk.game, desk.session.survey, desk.terms) if template else ()
        )

    def release(self, pointer: Pointer) -> None:
        desk, start = self._desk, self._start
        template = self._template(pointer) if self._dragged else None
        self.leave()
        if template:
            desk.submit(Lay(template))
            desk.select(desk.session.survey.inside(template).caught)
        elif start:
            near, span = max(0.3, 10 / self._scene.zoom), desk.game.board.span
            desk.submit(
                TakeUp(tuple(t for t in desk.game.templates if span(t.start, start) <= near))
            )

    def leave(self) -> bool:
        self._start, self._dragged = None, False
        self._scene.tool.show()
        return False
