"""What the editor's tools and panel share: the brush in hand, and the parts that are picked."""

import math
from collections.abc import Callable, Iterable
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QObject, Signal

from lanik_qt.geometry import parts
from lanik_qt.geometry.parts import Part, Thing
from lanik_qt.model.board import Board, Floor, Wall
from lanik_qt.model.commands import Redraw
from lanik_qt.model.marks import Mark, Tone
from lanik_qt.model.plane import Path, Point
from lanik_qt.ui.editor.brushes import BRUSHES
from lanik_qt.ui.presenter import Presenter
from lanik_qt.ui.tools.tool import Pointer, snapped

_PULL = 9  # pixels


def outline_of(thing: Thing) -> Path:
    points = parts.points_of(thing)
    return (*points, points[0]) if isinstance(thing, Floor) else points


class _Journey(NamedTuple):
    """Of what is picked, so that it leaves no mark on what it passes through."""

    start: Board
    now: Board
    picked: frozenset[Part]
    carried: dict[Part, Thing]


class Easel(QObject):
    picks_changed = Signal()
    measured = Signal()
    wants_text = Signal()
    copied: ClassVar[list[Thing]] = []  # it outlives a game, so parts can go to another

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self.desk, self.scene = presenter.desk, presenter.scene
        self.brushes = {brush.name: brush for group in BRUSHES.values() for brush in group}
        self.picked: dict[Part, Thing] = {}
        self.span: tuple[Point, Point] | None = None  # dragged across a known length
        self._journey: _Journey | None = None
        self.desk.changed.connect(self._keep_picks)

    @property
    def board(self) -> Board:
        return self.desk.game.board

    @property
    def pull(self) -> float:
        """How near the pointer must come to something, in metres."""
        return _PULL / self.scene.zoom

    def snap(self, pointer: Pointer, ignoring: Point | None = None) -> Point:
        """To a wall's corner if one is near, or else to the grid. Shift leaves it free."""
        at = pointer.at
        if pointer.shift:
            return round(at[0], 3), round(at[1], 3)
        near = self.desk.session.survey.walls.near(at, at, self.pull)
        corners = [
            end
            for p in near
            for end in p.ends
            if end != ignoring and math.dist(end, at) <= self.pull
        ]
        return (
            min(corners, key=lambda end: math.dist(end, at)) if corners else snapped(at, self.board)
        )

    def traced(self, thing: Thing, tone: Tone) -> Mark:
        if isinstance(thing, Wall | Floor):
            return Mark("line", outline_of(thing), tone)
        return Mark("ring", (thing.at,), tone, radius=2 * self.pull)

    def pick(self, picked: Iterable[Part]) -> None:
        wanted = list(picked)
        things = dict(parts.parts_of(self.board)) if wanted else {}
        self.picked = {part: things[part] for part in wanted if part in things}
        self.picks_changed.emit()

    def _keep_picks(self) -> None:
        """After an undo, a place in a list may be another part's."""
        if self.picked:
            things = dict(parts.parts_of(self.board))
            self.pick(part for part, thing in self.picked.items() if things.get(part) == thing)

    def redraw(self, drawn: Callable[[Board], Board], label: str) -> None:
        """In another thread. A player may break a wall meanwhile, and that must stand."""
        board = self.board
        if (new := self.desk.wait_for("The map", lambda: drawn(board), "Drawing")) is None:
            return
        if self.board is board:
            self.desk.submit(Redraw(new, label))
        else:
            self.desk.warned.emit("The map changed meanwhile. Do that again.")

    def add(self, things: list[Thing], label: str, *, pick: bool = False) -> None:
        things = [thing for thing in things if thing not in self.board.lamps]  # it would be unseen
        before = {thing for _, thing in parts.parts_of(self.board)} if pick else set()
        self.redraw(lambda board: parts.added(board, things), label)
        if pick:
            new = (
                (part, thing) for part, thing in parts.parts_of(self.board) if thing not in before
            )
            self.pick(
                part for part, thing in new if not (isinstance(thing, Wall) and thing.of_rooms)
            )

    def _under_way(self) -> _Journey:
        last, board, picked = self._journey, self.board, frozenset(self.picked)
        if last and last.now is board and last.picked == picked:
            return last
        return _Journey(board, board, picked, parts.with_their_openings(board, self.picked))

    @property
    def carried(self) -> dict[Part, Thing]:
        """What moves with the picked."""
        return self._under_way().carried

    def carry(self, moved: dict[Part, Thing], label: str) -> None:
        journey = self._under_way()
        self.change(dict(moved), label, journey.start)
        if self.board is not journey.now:
            self._journey = _Journey(journey.start, self.board, frozenset(self.picked), moved)

    def change(self, change: dict[Part, Thing | None], label: str, of: Board | None = None) -> None:
        picked = [part for part in self.picked if change.get(part, part) is not None]
        self.redraw(lambda board: parts.changed(of or board, change), label)
        self.pick(picked)
