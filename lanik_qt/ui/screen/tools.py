"""The GM's tools for the table screen: its frame, and the fog."""

import math

import shapely
from PySide6.QtCore import Qt

from lanik_qt.engine.fog import patches_of
from lanik_qt.geometry.vision import room_at
from lanik_qt.model.commands import Reveal
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Point, ahead
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.screen.display import Display
from lanik_qt.ui.tools.tool import Pointer, Tool

_BRUSH = 22  # pixels


class Framing(Tool):
    cursor = Qt.CursorShape.SizeAllCursor
    hint = "Drag the table’s frame, or step it with the arrows · Shift: freely · Esc: back to play"

    def __init__(self, presenter: Presenter, display: Display) -> None:
        self._desk, self._display = presenter.desk, display
        self._from: tuple[Point, Point] | None = None

    def _centre(self) -> Point:
        centre = self._display.frame(self._desk.game.board).center()
        return centre.x(), centre.y()

    def _move(self, start: Point, by: Point) -> None:
        if self._display.locked or not self._display.true_scale:
            self._desk.warned.emit("The frame moves only at true scale, and while it is unlocked.")
        else:
            self._display.centre = (start[0] + by[0], start[1] + by[1])
            self._display.changed.emit()

    def step(self, across: int, down: int) -> None:
        square = self._desk.game.board.square
        self._move(self._centre(), (across * square, down * square))

    def arrow(self, bearing: float) -> bool:
        self.step(*map(round, ahead((0, 0), bearing, 1)))
        return True

    def press(self, pointer: Pointer) -> None:
        self._from = pointer.at, self._centre()

    def drag(self, pointer: Pointer) -> None:
        if self._from:
            (grabbed, start), step = (
                self._from,
                0.001 if pointer.shift else self._desk.game.board.square,
            )
            x, y = (round((b - a) / step) * step for a, b in zip(grabbed, pointer.at, strict=True))
            self._move(start, (x, y))


class Revealing(Tool):
    once = aimed = True
    cursor = Qt.CursorShape.CrossCursor
    hint = "Click a room to reveal it, or drag to brush · Shift: cover it again · Esc: back to play"

    def __init__(self, presenter: Presenter) -> None:
        self._desk, self._scene = presenter.desk, presenter.scene
        self._stroke: list[Point] = []

    def hover(self, pointer: Pointer | None) -> None:
        radius = _BRUSH / self._scene.zoom
        marks = [Mark("ring", (pointer.at,), "guard", radius=radius)] if pointer else []
        self._scene.tool.show(
            marks + [Mark("bar", tuple(self._stroke), "guard")] * bool(self._stroke)
        )

    def press(self, pointer: Pointer) -> None:
        self._stroke = [pointer.at]

    def drag(self, pointer: Pointer) -> None:
        self._stroke += [pointer.at] * bool(self._stroke)
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        stroke, radius = self._stroke, _BRUSH / self._scene.zoom
        if not self.leave():
            return
        if any(math.dist(stroke[0], point) > radius / 4 for point in stroke):
            area = shapely.LineString(stroke).buffer(radius, 4).simplify(radius / 30)
        else:
            area = room_at(self._desk.session.survey.walls, stroke[0]) or shapely.Polygon()
        if patches := patches_of(area, shown=not pointer.shift):
            self._desk.submit(Reveal(patches))

    def leave(self) -> bool:
        under_way, self._stroke = bool(self._stroke), []
        self._scene.tool.show()
        return under_way
