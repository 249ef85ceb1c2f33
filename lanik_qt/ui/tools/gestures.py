"""What holding the button down can do: move fighters, turn one, change a plan, or box some in."""

import math
from concurrent.futures import Future

from lanik_qt.engine.drag import Drag
from lanik_qt.model.commands import Send, Turn
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Point, ahead, bearing
from lanik_qt.ui.courier import meanwhile
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.tools.tool import Pointer, Tool, box_between, snapped


class Moving(Tool):
    def __init__(self, presenter: Presenter, leader: int, grabbed: Point) -> None:
        self._presenter, self._desk = presenter, presenter.desk
        self._drag = Drag(self._desk.session, leader, self._desk.selection)
        x, y = self._desk.game.fighters[leader].at
        self._offset = (x - grabbed[0], y - grabbed[1])
        self._pointer, self._held, self._finding = Pointer(grabbed), False, False

    def _goal(self, pointer: Pointer) -> Point:
        goal = (
            round(pointer.at[0] + self._offset[0], 3),
            round(pointer.at[1] + self._offset[1], 3),
        )
        return snapped(goal, self._desk.game.board) if self._desk.snap else goal

    def drag(self, pointer: Pointer) -> None:
        self._pointer, self._held = pointer, True
        self._drag.to(self._goal(pointer), lifted=pointer.shift, hurried=True)
        self._presenter.preview(self._drag)
        if self._drag.unready and not self._finding:
            self._finding = True
            meanwhile(self._presenter, self._drag.unready, self._found)

    def _found(self, ways: Future[object]) -> None:
        self._finding = False
        ways.result()
        if self._held and self._drag.unready:
            self.drag(self._pointer)

    def confirm(self) -> bool:
        self._drag.pin()
        return True

    def leave(self) -> bool:
        self._held = False
        return True

    def release(self, pointer: Pointer) -> None:
        if work := self._drag.unready:
            if not self._desk.wait_for("Move", work, "Finding the way"):
                return
            self._drag.to(self._goal(self._pointer))
        if command := self._drag.command():
            self._desk.submit(command)


class Turning(Tool):
    def __init__(self, presenter: Presenter, id: int) -> None:
        self._presenter, self._id = presenter, id
        self._body = presenter.desk.session.survey.bodies[id]

    def _facing(self, pointer: Pointer) -> float:
        step = 15 if self._presenter.desk.snap else 1
        return round(bearing(self._body.at, pointer.at) / step) * step % 360

    def drag(self, pointer: Pointer) -> None:
        facing, body, scene = self._facing(pointer), self._body, self._presenter.scene
        tip = pointer.at if body.block else ahead(body.at, facing, body.width * 1.5)
        self._point(facing)
        ghost = body.as_block._replace(facing=facing).ghost("plain") if body.block else ()
        tag = Mark("tag", (tip,), text=f"{facing}°")
        scene.tool.show([Mark("arrow", (body.at, tip)), tag, *ghost])

    def _point(self, facing: float) -> None:
        if token := self._presenter.scene.tokens.by_id.get(self._id):
            token.pointer.setRotation(facing)

    def release(self, pointer: Pointer) -> None:
        self._presenter.desk.submit(Turn({self._id: self._facing(pointer)}, pointer.shift))

    def leave(self) -> bool:
        self._point(self._presenter.scene.survey.bodies.get(self._id, self._body).facing)
        return True


class Sending(Tool):
    """Moves the end of a planned move. Back on the fighter himself, it tells him to stay."""

    def __init__(self, presenter: Presenter, id: int) -> None:
        self._presenter, self._body = presenter, presenter.desk.session.survey.bodies[id]

    def _goal(self, pointer: Pointer) -> Point:
        at = round(pointer.at[0], 3), round(pointer.at[1], 3)
        return self._body.at if math.dist(at, self._body.at) <= self._body.radius else at

    def drag(self, pointer: Pointer) -> None:
        body, goal = self._body, self._goal(pointer)
        words, top = "stay" if goal == body.at else "go here", (goal[0], goal[1] - body.radius)
        self._presenter.scene.tool.show(
            [
                Mark("dashes", (body.at, goal)),
                Mark("ghost", (goal,), radius=body.radius),
                Mark("tag", (top,), text=words),
            ]
        )

    def release(self, pointer: Pointer) -> None:
        self._presenter.desk.submit(Send(self._body.id, self._goal(pointer)))


class Boxing(Tool):
    def __init__(self, presenter: Presenter, start: Point) -> None:
        self._presenter, self._start = presenter, start

    def drag(self, pointer: Pointer) -> None:
        self._presenter.scene.tool.show(
            [Mark("area", box_between(self._start, pointer.at), "guard")]
        )

    def release(self, pointer: Pointer) -> None:
        desk = self._presenter.desk
        (left, right), (top, bottom) = map(sorted, zip(self._start, pointer.at, strict=True))
        inside = [
            body
            for body in desk.session.survey.bodies.values()
            if left <= body.at[0] <= right and top <= body.at[1] <= bottom
        ]
        ids = [body.id for body in inside if not body.fallen] or [body.id for body in inside]
        desk.select(dict.fromkeys([*(desk.selection if pointer.control else ()), *ids]))
