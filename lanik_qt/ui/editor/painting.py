"""The tools that add to a map, and the eraser."""

import math

from msgspec.structs import replace
from PySide6.QtCore import Qt

from lanik_qt.geometry import drafting, openings, parts
from lanik_qt.model.board import Floor, Note, Wall
from lanik_qt.model.commands import Redraw
from lanik_qt.model.facts import WallSpot
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Path, Point, Segment, ahead, between, metres
from lanik_qt.ui.editor.brushes import Brush
from lanik_qt.ui.editor.easel import Easel
from lanik_qt.ui.tools.tool import Pointer, Tool, box_between, snapped


def circle(centre: Point, radius: float) -> Path:
    sides = 4 * max(3, min(16, round(3 * math.sqrt(radius) + 1)))
    points = drafting.rounded(ahead(centre, 360 * n / sides, radius) for n in range(sides))
    return (*points, points[0])


class EaselTool(Tool):
    cursor, aimed = Qt.CursorShape.CrossCursor, True

    def __init__(self, easel: Easel, brush: str = "") -> None:
        self._easel, self._name, self._show = easel, brush, easel.scene.tool.show
        self._points: list[Point] = []

    @property
    def _brush(self) -> Brush:
        return self._easel.brushes[self._name]

    @property
    def _width(self) -> float:
        board = self._easel.board
        return self._brush.width * (board.square if board.hexes else 1)

    def _part_at(self, at: Point) -> parts.Part | None:
        return parts.part_at(self._easel.desk.session.survey.walls, at, self._easel.pull)

    def _dot(self, at: Point) -> Mark:
        return Mark("ring", (at,), "guard", radius=self._easel.pull / 2)

    def leave(self) -> bool:
        under_way, self._points = bool(self._points), []
        self._show()
        return under_way


class Sketch(EaselTool):
    """Walls, rooms and areas, by line, rectangle, circle or freehand."""

    hint = (
        "Drag, or for a line click each corner and end with a double click, Enter or a right click"
        " · Backspace: a corner back · Shift: no snapping"
    )

    @property
    def dragged_out(self) -> bool:
        return self._brush.figure != "line"

    def _at(self, pointer: Pointer) -> Point:
        loose = self._brush.figure == "freehand"
        first = self._points[0] if len(self._points) > 2 else None
        if first and math.dist(first, pointer.at) <= self._easel.pull and not loose:
            return first
        return self._easel.snap(pointer._replace(shift=pointer.shift or loose))

    def _path(self, to: Point) -> Path:
        start, figure = self._points[0], self._brush.figure
        if figure == "rectangle":
            return *box_between(start, to), start
        if figure == "circle":
            return circle(start, math.dist(start, to))
        return (*self._points, to) if to != self._points[-1] else tuple(self._points)

    def hover(self, pointer: Pointer | None) -> None:
        if pointer is None:
            return
        at, brush = self._at(pointer), self._brush
        marks = [self._dot(at)]
        if self._points and len(set(path := self._path(at))) > 1:
            if brush.use == "band":
                marks += [Mark("area", outline, "guard") for outline in self._bands(path)]
            else:
                marks.append(
                    Mark("area" if isinstance(brush.thing, Floor) else "bar", path, "guard")
                )
            (x0, y0), last = self._points[0], self._points[-1]
            far = self._easel.desk.terms.far
            size = far(math.dist(last, at))
            if brush.figure == "rectangle":
                size = f"{far(abs(at[0] - x0)).partition(' ')[0]} × {far(abs(at[1] - y0))}"
            marks += [Mark("tag", (at,), text=size, row=0.5)] * (brush.figure != "freehand")
        self._show(marks)

    def press(self, pointer: Pointer) -> None:
        at = self._at(pointer)
        if not self._points or self._brush.figure != "line":
            self._points = [at]
        elif math.dist(at, self._points[-1]) <= 1e-9:
            self.confirm()
        else:
            self._corner(at)

    def _corner(self, at: Point) -> None:
        self._points.append(at)
        if at == self._points[0]:
            self.confirm()

    def drag(self, pointer: Pointer) -> None:
        if self._points and self._brush.figure == "freehand":
            self._points.append(self._at(pointer))
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        at, figure = self._at(pointer), self._brush.figure
        if not self._points:
            return
        if figure == "line":
            if len(self._points) == 1 and at != self._points[0]:  # one piece, dragged out
                self._finish((self._points[0], at))
        elif figure == "freehand" and len(set(self._points)) > 1:
            stroke, pull = self._points, self._easel.pull
            closes = len(stroke) > 8 and math.dist(stroke[0], stroke[-1]) <= 2 * pull
            self._finish(drafting.smoothed((*stroke, *stroke[:closes]), pull / 5))
        else:
            self._finish(self._path(at))

    def confirm(self) -> bool:
        under_way = bool(self._points)
        if under_way and self._brush.figure == "line":
            self._finish(tuple(self._points))
        return under_way

    def put_down(self) -> None:
        self.confirm()  # a line under way is kept
        self.leave()

    def back(self) -> bool:
        if not self._points:
            return False
        self._points.pop()
        self._show([Mark("bar", tuple(self._points), "guard")] * (len(self._points) > 1))
        return True

    delete = back

    def _bands(self, path: Path) -> list[Path]:
        thing = self._brush.thing
        return drafting.band(path, self._width, square=isinstance(thing, Floor) and thing.room)

    def _finish(self, path: Path) -> None:
        brush = self._brush
        self.leave()
        if len(set(path)) < 2:
            return
        outlines = [path]
        if brush.use == "band":
            outlines = self._bands(path)
        elif isinstance(brush.thing, Floor):
            outlines = [path[:-1] if path[0] == path[-1] else path] * drafting.encloses(path)
            if not outlines:
                self._easel.desk.warned.emit("That encloses no ground. Draw around the area.")
                return
        self._easel.add(
            [parts.with_points(brush.thing, each) for each in outlines], brush.name.lower()
        )


class Opening(EaselTool):
    once = True
    hint = (
        "Click a wall, the mouth of a corridor, or an opening to replace · Drag to give it any span"
    )

    def _place(self, pointer: Pointer) -> WallSpot | Segment | None:
        easel = self._easel
        if self._points and math.dist(self._points[0], pointer.at) > 2 * easel.pull:
            span = easel.snap(pointer._replace(at=self._points[0])), easel.snap(pointer)
            if span[0] != span[1]:
                return span
        walls, within = easel.desk.session.survey.walls, max(0.4, 2 * easel.pull)
        if part := parts.part_at(walls, pointer.at, within, only_walls=True):
            at = pointer.at if pointer.shift else snapped(pointer.at, easel.board)
            return WallSpot(walls.walls[part.key], at)
        return openings.mouth_at(walls, pointer.at, within)

    def hover(self, pointer: Pointer | None) -> None:
        span: WallSpot | Path | None = pointer and self._place(pointer)
        if isinstance(span, WallSpot):
            span = openings.span_for_opening(span.wall, span.at, self._width)
        self._show([Mark("bar", span, "warn")] if span else ())

    drag = hover

    def press(self, pointer: Pointer) -> None:
        self._points = [pointer.at]

    def release(self, pointer: Pointer) -> None:
        brush, desk, board = self._brush, self._easel.desk, self._easel.board
        place = self._place(pointer)
        self.leave()
        assert isinstance(brush.thing, Wall)
        if isinstance(place, WallSpot):
            board = openings.with_opening(board, place.wall, place.at, self._width, brush.thing)
        elif place:
            board = parts.added(board, [parts.with_points(brush.thing, place)])
        else:
            desk.warned.emit("Click a wall or a gap in one, or drag from one side to the other.")
            return
        opened = frozenset({board.walls[-1].id} if brush.open else ())
        desk.submit(Redraw(board, brush.name.lower(), opened))


class Stamp(EaselTool):
    once = True
    hint = "Click to set one down · Shift: no snapping · Esc: back to play"

    def hover(self, pointer: Pointer | None) -> None:
        radius = self._width / 2 or self._easel.pull
        self._show(
            [Mark("sector", (self._easel.snap(pointer),), "guard", radius=radius, spread=360)]
            if pointer
            else ()
        )

    def release(self, pointer: Pointer) -> None:
        brush, at = self._brush, self._easel.snap(pointer)
        thing = parts.with_points(
            brush.thing, circle(at, self._width / 2) if brush.width else (at,)
        )
        if isinstance(thing, Note) and not thing.text.strip():
            self._easel.add([replace(thing, text=brush.name)], "note", pick=True)
            if self._easel.picked:  # or it was refused
                self._easel.wants_text.emit()
        else:
            self._easel.add([thing], brush.name.lower())


class Eraser(EaselTool):
    once = dragged_out = True
    hint = (
        "Drag over walls to cut them away · Click anything to remove it whole · Esc: back to play"
    )

    def hover(self, pointer: Pointer | None) -> None:
        easel, marks = self._easel, list[Mark]()
        if pointer:
            marks.append(Mark("ring", (pointer.at,), "bad", radius=1.5 * easel.pull))
        if len(self._points) > 1:
            marks.append(Mark("bar", tuple(self._points), "bad"))
        elif pointer and (part := self._part_at(pointer.at)):  # all that a click would remove
            walls = easel.desk.session.survey.walls.walls
            shelf = walls if part.shelf == "walls" else getattr(easel.board, part.shelf)
            marks.append(easel.traced(shelf[part.key], "bad"))
        self._show(marks)

    def press(self, pointer: Pointer) -> None:
        self._points = [pointer.at]

    def drag(self, pointer: Pointer) -> None:
        if self._points:
            self._points.append(pointer.at)
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        easel, stroke = self._easel, tuple(self._points)
        self.leave()
        if any(math.dist(stroke[0], point) > easel.pull / 2 for point in stroke):
            radius = 1.5 * easel.pull
            easel.redraw(lambda board: drafting.rubbed_out(board, stroke, radius), "erasing")
        elif stroke and (part := self._part_at(stroke[0])):
            easel.change({part: None}, "erasing")


class Scale(EaselTool):
    hint = "Drag across a length that you know, from a corner of the picture’s grid if it has one"
    bold_grid = dragged_out = True

    def press(self, pointer: Pointer) -> None:
        self._points = [pointer.at]

    def drag(self, pointer: Pointer) -> None:
        if self._points:
            ends = (self._points[0], pointer.at)
            size = Mark("tag", (between(*ends),), text=f"now {metres(math.dist(*ends))}")
            self._show([Mark("line", ends, "guard"), size, *map(self._dot, ends)])

    def release(self, pointer: Pointer) -> None:
        if self._points and math.dist(self._points[0], pointer.at) > self._easel.pull:
            self._easel.span = (self._points[0], pointer.at)
            self._easel.measured.emit()
        self._points = []
