"""What a GM has done to a room's walls goes along when the room is moved, reshaped or copied."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from lanik_qt.geometry.drafting import SAME, cut, rim, rooms_about, rounded, stretches, with_walls
from lanik_qt.model.board import OPENINGS, Board, Floor, Wall
from lanik_qt.model.plane import Path, Point, Segment, between, distance_to, foot, length

_PLAIN = Wall(0, (), of_rooms=True)
_ON = 10 * SAME
# The stretches of each make of wall but the plain one. None is for archways and breaches.
Fittings = Mapping[Wall | None, list[Path]]


def _along(paths: Sequence[Path]) -> BaseGeometry:
    return shapely.MultiLineString(paths).buffer(3 * SAME, cap_style="flat", join_style="mitre")


def _ring(room: Floor) -> Path:
    return *room.points, room.points[0]


def _of_the_others(board: Board, rooms: Sequence[Floor]) -> BaseGeometry:
    """A wall that these share with another room is that one's."""
    own = set(rooms)
    others = rim(room for room in rooms_about(board.floors, rooms) if room not in own)
    return others.buffer(_ON / 2, join_style="mitre")


def openings_of(board: Board, rooms: Sequence[Floor]) -> list[Wall]:
    """Those that stand between two places on their walls, as a door in a round room does."""
    edge = shapely.MultiLineString(list(map(_ring, rooms)))
    shapely.prepare(edge)
    openings = (wall for wall in board.walls if wall.kind in OPENINGS)
    own = [w for w in openings if shapely.dwithin(edge, shapely.points(w.points), _ON).all()]
    shared = in_other_rooms(board, rooms, own)
    return [wall for wall in own if wall not in shared]


def in_other_rooms(board: Board, rooms: Sequence[Floor], openings: Sequence[Wall]) -> set[Wall]:
    theirs = _of_the_others(board, rooms) if rooms and openings else shapely.Polygon()
    return {wall for wall in openings if theirs.covers(shapely.LineString(wall.points))}


def rubble_of(board: Board, rooms: Sequence[Floor]) -> list[Path]:
    edge = shapely.MultiLineString(list(map(_ring, rooms))).buffer(_ON)
    return [path for path in board.rubble if edge.covers(shapely.LineString(path))]


def fittings_of(board: Board, rooms: Sequence[Floor]) -> Fittings:
    edge = _along(list(map(_ring, rooms))) - _of_the_others(board, rooms)
    makes = defaultdict[Wall, list[Path]](list)
    for wall in (wall for wall in board.walls if wall.of_rooms):
        makes[replace(wall, id=0, points=())].append(wall.points)
    outline = rim(rooms_about(board.floors, rooms))
    # Where a wall has been pulled off its floor, the room is not open.
    astray = shapely.MultiLineString(list(chain(*makes.values()))) - outline.buffer(_ON)
    near = [
        wall.points
        for wall in board.walls
        if shapely.dwithin(edge, shapely.LineString(wall.points), _ON)
    ]
    gaps = stretches((outline - _along(near)) & edge)
    found: dict[Wall | None, list[Path]] = {
        None: [gap for gap in gaps if not astray.dwithin(shapely.LineString(gap), 5 * _ON)]
    }
    made = (make for make in makes if make != _PLAIN)
    return found | {m: list(stretches(shapely.MultiLineString(makes[m]) & edge)) for m in made}


def fitted(board: Board, rooms: Sequence[Floor], fittings: Fittings) -> Board:
    """Only where those rooms now have a wall of their own."""
    for make, paths in ((make, paths) for make, paths in fittings.items() if paths):
        hole = _along(paths) - _of_the_others(board, rooms)
        board, fallen = cut(board, [w for w in board.walls if w.of_rooms], hole)
        board = with_walls(board, (replace(make, points=path) for path in fallen) if make else ())
    return board


def reseated(opening: Wall, room: Floor) -> Wall:
    """In the nearest side of a room that has gained or lost a corner."""
    middle, width = between(opening.points[0], opening.points[-1]), length(opening.points)
    side = min(pairwise(_ring(room)), key=lambda side: distance_to(middle, *side))
    if shapely.LineString(_ring(room)).buffer(_ON).covers(shapely.LineString(opening.points)):
        return opening
    return _set_in(opening, side, math.dist(side[0], foot(middle, *side)), width)


def _set_in(opening: Wall, side: Segment, far: float, width: float) -> Wall:
    far = max(width / 2, min(far, math.dist(*side) - width / 2))
    ends = rounded(_out(side, far + way * width / 2) for way in (-1, 1))
    return opening if ends[0] == ends[1] else replace(opening, points=ends)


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

    def path(self, path: Path) -> Path:
        return rounded(map(self._place, path))

    def fittings(self, fittings: Fittings) -> Fittings:
        return {make: list(map(self.path, paths)) for make, paths in fittings.items()}

    def opening(self, wall: Wall) -> Wall:
        """It keeps its width, and its share of the way along a wall that has become too short."""
        old, new = self._side(between(wall.points[0], wall.points[-1]))
        if any(distance_to(at, *old) > _ON for at in wall.points):
            return replace(wall, points=self.path(wall.points))
        fars = [math.dist(old[0], at) for at in wall.points]
        if max(fars) > math.dist(*new) + _ON:
            far = (fars[0] + fars[-1]) / 2 * math.dist(*new) / math.dist(*old)
            return _set_in(wall, new, far, length(wall.points))
        return wall if old == new else replace(wall, points=rounded(_out(new, far) for far in fars))


def _out(side: Segment, far: float) -> Point:
    return between(*side, min(1.0, max(0.0, far) / (math.dist(*side) or 1)))
