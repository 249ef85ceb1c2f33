"""Walls before they are cleaned and numbered."""

from typing import NamedTuple

from lanik_qt.model.board import Look, WallKind
from lanik_qt.model.plane import Path


class Style(NamedTuple):
    """Only pieces of one style are joined."""

    kind: WallKind = "wall"
    height: float | None = None
    open: bool = False
    locked: bool = False
    secret: bool = False
    look: Look | None = None
    of_rooms: bool = False


Stroke = tuple[Path, Style]
