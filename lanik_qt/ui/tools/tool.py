"""What the view expects of a tool."""

from typing import NamedTuple

from PySide6.QtCore import Qt

from lanik_qt.model.plane import Point


class Pointer(NamedTuple):
    at: Point
    shift: bool = False
    control: bool = False


class Tool:
    cursor = Qt.CursorShape.ArrowCursor
    hint = ""

    def press(self, pointer: Pointer) -> None:
        """The left button goes down."""

    def drag(self, pointer: Pointer) -> None:
        """The mouse moves with it held."""

    def release(self, pointer: Pointer) -> None:
        """It comes up."""

    def hover(self, pointer: Pointer | None) -> None:
        """The mouse moves freely, or leaves the map."""

    def leave(self) -> bool:
        """Drops whatever is under way, and says whether anything was."""
        return False


def snapped(point: Point, square: float) -> Point:
    """The nearest centre, corner or edge of a grid square."""
    step = square / 2
    return round(round(point[0] / step) * step, 6), round(round(point[1] / step) * step, 6)
