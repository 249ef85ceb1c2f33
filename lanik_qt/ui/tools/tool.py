"""What the view expects of a tool."""

from typing import NamedTuple

from PySide6.QtCore import Qt

from lanik_qt.model.board import Board
from lanik_qt.model.plane import Path, Point


class Pointer(NamedTuple):
    at: Point
    shift: bool = False
    control: bool = False


class Tool:
    cursor = Qt.CursorShape.ArrowCursor
    hint = ""
    bold_grid = False
    once = False  # a double click is one click
    aimed = False  # the arrows and Enter work it as the mouse does
    from_the_selected = False  # they start at him

    @property
    def dragged_out(self) -> bool:
        """Whether it is chiefly dragged, not clicked."""
        return False

    def press(self, pointer: Pointer) -> None:
        """The left button goes down."""

    def drag(self, pointer: Pointer) -> None:
        """The mouse moves with it held."""

    def release(self, pointer: Pointer) -> None:
        """It comes up."""

    def hover(self, pointer: Pointer | None) -> None:
        """The mouse moves freely, or leaves the map."""

    # Each of these says whether the tool has dealt with it.
    def confirm(self) -> bool:
        """Enter, Space or a right click."""
        return False

    def arrow(self, bearing: float) -> bool:
        return False

    def back(self) -> bool:
        """Undo, of a step in what is under way."""
        return False

    def delete(self) -> bool:
        return False

    def copy(self) -> bool:
        return False

    def paste(self, at: Point) -> bool:
        return False

    def leave(self) -> bool:
        """Drops whatever is under way, and says whether anything was."""
        return False

    def put_down(self) -> None:
        """For another tool, or another map."""
        self.leave()


def snapped(point: Point, board: Board) -> Point:
    """The nearest centre, corner or edge of a grid square."""
    if board.lattice:
        return board.lattice.centre(point)
    step = board.square / 2
    x, y = (
        round(round((n - at) / step) * step + at, 6)
        for n, at in zip(point, board.grid_at, strict=True)
    )
    return x, y


def box_between(a: Point, b: Point) -> Path:
    return a, (b[0], a[1]), b, (a[0], b[1])
