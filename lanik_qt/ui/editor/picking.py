"""The tool that picks parts of a map, and moves, reshapes, copies or deletes them."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt

from lanik_qt.geometry import parts
from lanik_qt.geometry.drafting import rounded
from lanik_qt.geometry.parts import Part, Thing, points_of
from lanik_qt.model.board import Floor, Wall
from lanik_qt.model.marks import Mark
from lanik_qt.model.plane import Path, Point, ahead, between
from lanik_qt.ui.editor.easel import Easel, outline_of
from lanik_qt.ui.editor.painting import EaselTool
from lanik_qt.ui.tools.tool import Pointer, box_between, snapped

# More corners than this are not shown as handles.
_MOST_HANDLES = 300


def _across(points: Path) -> float:
    return float(max(max(each) - min(each) for each in zip(*points, strict=True)))


class Picker(EaselTool):
    cursor = Qt.CursorShape.ArrowCursor
    hint = (
        "Click or box to pick · Drag to move · Drag a corner, or an edge’s middle for a new one"
        " · Delete: the corner under the pointer, or all · Q, E: turn"
    )

    def __init__(self, easel: Easel) -> None:
        super().__init__(easel)
        self._pressed: Pointer | None = None
        self._over: Point | None = None
        self._corner: Point | None = None  # the one in hand
        self._held: dict[Part, Thing] = {}  # what moves with it, or as a whole
        easel.picks_changed.connect(self.show_picks)

    def _corners(self) -> list[Point]:
        shaped = (thing for thing in self._easel.picked.values() if isinstance(thing, Wall | Floor))
        # Handles would cover a thing that is small on the screen, and it could not be moved.
        large = (thing for thing in shaped if _across(thing.points) > 5 * self._easel.pull)
        corners = list(dict.fromkeys(point for thing in large for point in thing.points))
        return corners if len(corners) <= _MOST_HANDLES else []

    def _middles(self) -> Iterator[tuple[Point, Part, int]]:
        for part, thing in self._easel.picked.items() if self._corners() else ():
            for n, (a, b) in enumerate(pairwise(outline_of(thing)), 1):
                if math.dist(a, b) > 5 * self._easel.pull:
                    yield between(a, b), part, n

    def _near(self, points: list[Point], at: Point) -> Point | None:
        nearest = min(points, key=lambda point: math.dist(point, at), default=None)
        return nearest if nearest and math.dist(nearest, at) <= self._easel.pull else None

    def _drawn(self, things: Iterator[Thing]) -> Iterator[Mark]:
        return (self._easel.traced(thing, "guard") for thing in things)

    def show_picks(self) -> None:
        size = self._easel.pull / 2
        handles = [
            Mark("sector", (at,), "plain", radius=size, spread=360) for at in self._corners()
        ]
        handles += [Mark("ring", (at,), "guard", radius=size * 0.7) for at, _, _ in self._middles()]
        self._easel.scene.picks.show([*self._drawn(iter(self._easel.picked.values())), *handles])

    def hover(self, pointer: Pointer | None) -> None:
        self._over = pointer.at if pointer else None

    def press(self, pointer: Pointer) -> None:
        easel, self._pressed, self._held = self._easel, pointer, {}
        self._corner = self._near(self._corners(), pointer.at)
        middles = {at: (part, n) for at, part, n in self._middles()}
        if self._corner:  # the walls that meet there stay joined, unless they follow a room
            floors = any(part.shelf == "floors" for part in easel.picked)
            meeting = (
                {}
                if floors
                else {p: t for p, t in parts.parts_of(easel.board) if p.shelf == "walls"}
            )
            self._held = {
                p: t for p, t in (meeting | easel.picked).items() if self._corner in points_of(t)
            }
        elif middle := self._near(list(middles), pointer.at):
            (part, n), self._corner = middles[middle], rounded([middle])[0]
            points = points_of(thing := easel.picked[part])
            self._held = {part: parts.with_points(thing, (*points[:n], middle, *points[n:]))}
        elif part_there := self._part_at(pointer.at):
            # An area lies under much else, so a drag on it is a box until it has been picked.
            if (
                part_there not in easel.picked
                and part_there.shelf != "floors"
                and not pointer.control
            ):
                easel.pick([part_there])
            self._held = easel.carried if part_there in easel.picked else {}

    def _moved(self, start: Point, pointer: Pointer) -> dict[Part, Thing]:
        if self._corner:
            to = self._easel.snap(pointer, self._corner)
            return {
                part: parts.with_points(
                    thing, (to if at == self._corner else at for at in points_of(thing))
                )
                for part, thing in self._held.items()
            }
        by = self._step(start, pointer)
        return {part: parts.shifted(thing, by) for part, thing in self._held.items()}

    def _step(self, start: Point, pointer: Pointer) -> Point:
        """In half squares, so that what stood on the grid stays on it."""
        (x, y), by = self._easel.board.grid_at, (pointer.at[0] - start[0], pointer.at[1] - start[1])
        to = snapped((x + by[0], y + by[1]), self._easel.board)
        return by if pointer.shift else (to[0] - x, to[1] - y)

    def _dragged(self, pointer: Pointer) -> Point | None:
        start = self._pressed.at if self._pressed else None
        return start if start and math.dist(start, pointer.at) > self._easel.pull / 2 else None

    def drag(self, pointer: Pointer) -> None:
        if start := self._dragged(pointer):
            moved = self._drawn(iter(self._moved(start, pointer).values()))
            self._show(
                moved if self._held else [Mark("area", box_between(start, pointer.at), "guard")]
            )

    def release(self, pointer: Pointer) -> None:
        easel, start, pressed = self._easel, self._dragged(pointer), self._pressed
        self._show()
        self._pressed = None
        if start and self._held and self._corner:
            easel.change(dict(self._moved(start, pointer)), "reshaping")
        elif start and self._held:
            easel.carry(self._moved(start, pointer), "moving")
        elif start:
            (left, right), (top, bottom) = map(sorted, zip(start, pointer.at, strict=True))
            inside = (
                part
                for part, thing in parts.parts_of(easel.board)
                if all(left <= x <= right and top <= y <= bottom for x, y in points_of(thing))
            )
            easel.pick([*(easel.picked if pointer.control else ()), *inside])
        elif pressed and not self._corner:
            clicked = set(filter(None, [self._part_at(pointer.at)]))
            easel.pick(easel.picked.keys() ^ clicked if pointer.control else clicked)

    def delete(self) -> bool:
        easel = self._easel
        corner = self._near(self._corners(), self._over) if self._over else None
        change: dict[Part, Thing | None] = dict.fromkeys(easel.picked)
        if corner:
            change = {
                p: _without(t, corner) for p, t in easel.picked.items() if corner in points_of(t)
            }
        easel.change(change, "deleting")
        return True

    def copy(self) -> bool:
        Easel.copied[:] = parts.copies(self._easel.board, self._easel.picked) or Easel.copied
        return True

    def paste(self, at: Point) -> bool:
        if Easel.copied:
            self._set_down(Easel.copied, self._step(parts.middle_of(Easel.copied), Pointer(at)))
        return True

    def duplicate(self) -> None:
        board = self._easel.board
        rooms = parts.rooms_among(things := parts.copies(board, self._easel.picked))
        self._set_down(things, parts.room_beside(board, rooms) if rooms else (board.square,) * 2)

    def _set_down(self, things: Iterable[Thing], by: Point) -> None:
        self._easel.add([parts.shifted(thing, by) for thing in things], "pasting", pick=True)

    def arrow(self, bearing: float) -> bool:
        if not self._easel.picked:
            return False
        by = ahead((0, 0), bearing, self._easel.board.square / 2)
        self._easel.carry(
            {p: parts.shifted(t, by) for p, t in self._easel.carried.items()}, "moving"
        )
        return True

    def turn(self, degrees: float) -> None:
        held = self._easel.carried
        about = parts.middle_of(held.values())
        self._easel.carry({p: parts.turned(t, about, degrees) for p, t in held.items()}, "turning")

    def leave(self) -> bool:
        picked, self._pressed = bool(self._easel.picked), None
        self._easel.pick(())
        return super().leave() or picked


def _without(thing: Thing, corner: Point) -> Thing | None:
    points = points_of(thing)
    left = [point for point in points if point != corner]
    if len(set(left)) < (3 if isinstance(thing, Floor) else 2):
        return None
    return parts.with_points(thing, left + left[: points[0] == points[-1] == corner])
