"""What a GM has done to a room's walls goes along when the room is moved, reshaped or copied."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from lanik_qt.geometry.drafting import SAME, cut, rim, rounded, stretches, with_walls
from lanik_qt.model.board import OPENINGS, Board, Floor, Wall
from lanik_qt.model.plane import Path, Point, Segment, between

_PLAIN = Wall(0, (), of_rooms=True)
_ON = 10 * SAME
# The stretches of each make of wall but the plain one. None is for archways and breaches.
Fittings = Mapping[Wall | None, list[Path]]


def _along(paths: Sequence[Path]) -> BaseGeometry:
    return shapely.MultiLineString(paths).buffer(3 * SAME, cap_style="flat", join_style="mitre")


def _ring(room: Floor) -> Path:
    return *room.points, room.points[0]


def openings_of(board: Board, rooms: Sequence[Floor]) -> list[Wall]:
    """Those that stand between two places on their walls, as a door in a round room does."""
    edge = shapely.MultiLineString(list(map(_ring, rooms)))
    shapely.prepare(edge)
    openings = (wall for wall in board.walls if wall.kind in OPENINGS)
    return [w for w in openings if shapely.dwithin(edge, shapely.points(w.points), _ON).all()]


def fittings_of(board: Board, rooms: Sequence[Floor]) -> Fittings:
    edge, makes = _along(list(map(_ring, rooms))), defaultdict[Wall, list[Path]](list)
    for wall in board.walls:
        if wall.of_rooms or wall.kind in OPENINGS:
            make = replace(wall, id=0, points=()) if wall.of_rooms else _PLAIN
            makes[make].append(wall.points)
    built = _along([path for paths in makes.values() for path in paths])
    found: dict[Wall | None, BaseGeometry] = {None: rim(board.floors) - built}
    found |= {m: shapely.MultiLineString(paths) for m, paths in makes.items() if m != _PLAIN}
    return {make: list(stretches(lines & edge)) for make, lines in found.items()}


def fitted(board: Board, fittings: Fittings) -> Board:
    """Only where a room now has a wall."""
    for make, paths in fittings.items():
        board, fallen = cut(board, [w for w in board.walls if w.of_rooms], _along(paths))
        board = with_walls(board, (replace(make, points=path) for path in fallen) if make else ())
    return board


class Shift:
    """Takes places on rooms' walls to where those walls have gone, corner for corner."""

    def __init__(self, rooms: Mapping[Floor, Floor]) -> None:
        self._sides = [
            (old, new) if old[1] != new[1] else (old[::-1], new[::-1])  # from a corner that stays
            for was, now in rooms.items()
            for old, new in zip(pairwise(_ring(was)), pairwise(_ring(now)), strict=True)
        ]
        self._lines = shapely.STRtree([shapely.LineString(old) for old, _ in self._sides])

    def _side(self, at: Point) -> tuple[Segment, Segment]:
        return self._sides[self._lines.nearest(shapely.Point(at))]

    def _place(self, at: Point) -> Point:
        old, new = self._side(at)
        return new[1] if math.dist(at, old[1]) <= _ON else _out(new, math.dist(old[0], at))

    def fittings(self, fittings: Fittings) -> Fittings:
        return {
            make: [rounded(map(self._place, path)) for path in paths]
            for make, paths in fittings.items()
        }

    def opening(self, wall: Wall) -> Wall:
        """It keeps its width, and slides along a wall that has become too short."""
        old, new = self._side(between(wall.points[0], wall.points[-1]))
        if not shapely.dwithin(shapely.LineString(old), shapely.points(wall.points), _ON).all():
            return replace(wall, points=rounded(map(self._place, wall.points)))
        fars = [math.dist(old[0], at) for at in wall.points]
        over = max(0.0, max(fars) - math.dist(*new))
        moved = rounded(_out(new, far - over) for far in fars)
        return wall if old == new or moved[0] == moved[-1] else replace(wall, points=moved)


def _out(side: Segment, far: float) -> Point:
    return between(*side, min(1.0, max(0.0, far) / (math.dist(*side) or 1)))
