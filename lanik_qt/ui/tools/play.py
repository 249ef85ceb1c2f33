"""The usual tool: select, move, point, attack and open doors."""

import math

from msgspec.structs import replace
from PySide6.QtCore import Qt

from lanik_qt.model.commands import Batter, Perform, SwingDoor
from lanik_qt.ui.planner import Planner
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.tools.gestures import Boxing, Moving, Sending, Turning
from lanik_qt.ui.tools.tool import Pointer, Tool

_DRAG_PIXELS = 5
IN_BATTLE = (
    "F1: all keys · Drag a unit to march, or click an enemy to attack"
    " · Drag its point to wheel · Shift-drag sets it down"
)


class PlayTool(Tool):
    hint = (
        "F1: all keys · Click a fighter, then an enemy to attack"
        " · Drag to move (Space: waypoint; Shift: set down anywhere)"
        " · Right-drag pans"
    )

    def __init__(self, presenter: Presenter, planner: Planner) -> None:
        self._planner = planner
        self._presenter, self._desk, self._scene = presenter, presenter.desk, presenter.scene
        self._pressed: Pointer | None = None
        self._gesture: Tool | None = None
        self._over: int | None = None
        self._pointer: Pointer | None = None
        self._desk.changed.connect(self._game_changed)
        self._desk.overtaken.connect(lambda: self.hover(self._pointer))
        self._desk.selected.connect(self._look_again)

    def _game_changed(self) -> None:
        self._drop()

    def _drop(self) -> None:
        if self._gesture:
            self._gesture.leave()
        self._gesture = self._pressed = self._over = None
        self._desk.dragging = False
        self._scene.tool.show()

    @property
    def pointing(self) -> bool:
        """Whether the card is there for the mouse, and not for a key."""
        return self._over is not None or self._gesture is not None

    def _look_again(self) -> None:
        self._over = None

    def _on_handle(self, pointer: Pointer) -> bool:
        handle = self._presenter.handle()
        if handle is None or self._desk.actor is None:
            return False
        # On a small token the handle must leave most of him to drag.
        token = self._scene.tokens.by_id.get(self._desk.actor)
        within = min(9, token.radius * 0.4) if token else 6
        return math.dist(handle, pointer.at) * self._scene.zoom <= within

    def _door(self, pointer: Pointer) -> int | None:
        return self._scene.doors.at(pointer.at, max(0.3, 8 / self._scene.zoom))

    def hover(self, pointer: Pointer | None) -> None:
        if self._gesture:
            return
        self._pointer = pointer
        over = self._scene.tokens.at(pointer.at) if pointer else None
        if over != self._over:
            self._over = over
            self._desk.point_at(over)
            self._presenter.name(over)
        if over in (None, self._desk.actor):
            self._point_at_walls(pointer)
        aim, door = self._desk.aim, self._door(pointer) if pointer and over is None else None
        if door is not None:
            self._presenter.at_a_door.emit(door)
        if aim and aim.allowed and (over is not None or isinstance(aim.attack, Batter)):
            self.cursor = Qt.CursorShape.CrossCursor
        elif pointer and (
            over is not None
            or self._on_handle(pointer)
            or door is not None
            or self._planner.bound_for(pointer.at)
            or self._scene.litter.at(pointer.at)
        ):
            self.cursor = Qt.CursorShape.PointingHandCursor
        else:
            self.cursor = Qt.CursorShape.ArrowCursor

    def _point_at_walls(self, pointer: Pointer | None) -> None:
        desk = self._desk
        if desk.actor is not None and desk.session.judge.besieges(desk.actor):
            spot = pointer and self._scene.wall_at(pointer.at)
            # A ram stands right at its gate.
            if spot and (self._over is None or spot.wall.kind == "door"):
                desk.point_at_wall(spot.at)
            elif desk.aim and not desk.aimed_attack:
                desk.show(None)

    def press(self, pointer: Pointer) -> None:
        self.hover(pointer)
        aim = self._desk.aim
        self._pressed = pointer
        self.once = self._door(pointer) is not None or bool(aim and (aim.allowed or pointer.shift))

    def drag(self, pointer: Pointer) -> None:
        start = self._pressed
        if start and not self._gesture:
            if math.dist(start.at, pointer.at) * self._scene.zoom < _DRAG_PIXELS:
                return
            self._gesture = self._begin(start)
            self._desk.dragging = True
        if self._gesture:
            self._gesture.drag(pointer)

    def _begin(self, start: Pointer) -> Tool:
        desk, id = self._desk, self._scene.tokens.at(start.at)
        if desk.actor is not None and self._on_handle(start):
            return Turning(self._presenter, desk.actor)
        if id is None and (sent := self._planner.bound_for(start.at)) is not None:
            return Sending(self._presenter, sent)
        if id is None:
            return Boxing(self._presenter, start.at)
        if id not in desk.selection:
            desk.select([id])
        return Moving(self._presenter, id, start.at)

    def release(self, pointer: Pointer) -> None:
        gesture, pressed = self._gesture, self._pressed
        if gesture:
            self.leave()
            gesture.release(pointer)
        elif pressed:
            self._pressed = None
            self._click(pressed)

    def _click(self, pointer: Pointer) -> None:
        desk, id = self._desk, self._scene.tokens.at(pointer.at)
        aimed = desk.aimed_attack.target if desk.aimed_attack else None
        if desk.aim and aimed is None and id == desk.actor:
            id = None  # it is the wall before him that he points at
        aim = desk.aim if aimed == id else None
        clear = id is None or desk.session.survey.bodies[id].fallen
        door, thing = self._door(pointer), self._scene.litter.at(pointer.at)
        if aim and id is None and (aim.allowed or pointer.shift or door is None):
            desk.submit(replace(aim.attack, forced=pointer.shift))
        elif thing and clear and desk.actor is not None:
            desk.submit(Perform((desk.actor,), desk.session.ruleset.picking_up, thing.id))
        elif door is not None and clear:
            desk.submit(SwingDoor(door))
        elif id is None:
            if not self._on_handle(pointer):
                desk.select([])
        elif pointer.control:
            desk.select(sorted({*desk.selection} ^ {id}))
        elif aim and (aim.allowed or pointer.shift):
            desk.submit(replace(aim.attack, forced=pointer.shift))
        else:
            desk.select([id])

    def confirm(self) -> bool:
        return self._gesture is not None and self._gesture.confirm()

    def leave(self) -> bool:
        gesture, self._pointer = self._gesture, None
        self._drop()
        if gesture:
            self._presenter.refresh()
        return gesture is not None
