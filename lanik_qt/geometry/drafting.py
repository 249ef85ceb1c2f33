"""Changes to a map's walls and rooms. Each gives a new board."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from lanik_qt.geometry.land import shape_of
from lanik_qt.model.board import OPENINGS, Board, Floor, Wall
from lanik_qt.model.events import Rebuilt, rebuilt
from lanik_qt.model.plane import Path, Point

# Edges this near to each other, in metres, are the same edge.
SAME = 1e-4


def rounded(points: Iterable[Sequence[float]]) -> Path:
    return tuple((round(point[0], 6) + 0.0, round(point[1], 6) + 0.0) for point in points)


def stretches(lines: BaseGeometry) -> Iterator[Path]:
    for part in shapely.get_parts(shapely.line_merge(lines)):
        if part.length > 20 * SAME:
            yield rounded(part.coords)


def with_walls(board: Board, new: Iterable[Wall], gone: Iterable[int] = ()) -> Board:
    """The new ones are numbered here."""
    ids = count(max((wall.id for wall in board.walls), default=0) + 1)
    built = tuple(replace(wall, id=next(ids)) for wall in new)
    return rebuilt(board, Rebuilt(frozenset(gone), built, board.rubble))


def cut(board: Board, walls: Sequence[Wall], hole: BaseGeometry) -> tuple[Board, list[Path]]:
    """Takes the hole out of these walls, and says what went. A door goes whole."""
    gone, kept, fallen = [], [], []
    lines = [shapely.LineString(wall.points) for wall in walls]
    shapely.prepare(hole)
    for n in sorted(shapely.STRtree(lines).query(hole, "intersects").tolist()):
        wall, line, whole = walls[n], lines[n], hole.covers(lines[n])
        if (inside := list(stretches(line if whole else line.intersection(hole)))) or whole:
            gone.append(wall.id)
            fallen += inside
            left = () if whole or wall.kind == "door" else stretches(line - hole)
            kept += [replace(wall, points=points, look=None) for points in left]
    return with_walls(board, kept, gone), fallen


def rubbed_out(board: Board, stroke: Path, radius: float) -> Board:
    trace = shapely.LineString(stroke) if len(set(stroke)) > 1 else shapely.Point(stroke[0])
    whole = [
        w.id for w in board.walls if w.look and trace.dwithin(shapely.LineString(w.points), radius)
    ]
    board = with_walls(board, (), whole)
    rubble = (r for r in board.rubble if not trace.dwithin(shapely.LineString(r), radius))
    return cut(replace(board, rubble=tuple(rubble)), board.walls, trace.buffer(radius))[0]


def rim(floors: Iterable[Floor]) -> BaseGeometry:
    """Swelling and shrinking closes the hairline between rooms that abut along a slant."""
    swollen = (shape_of(f).buffer(SAME, join_style="mitre") for f in floors if f.room)
    rooms = shapely.union_all(list(swollen)).buffer(-SAME, join_style="mitre")
    return shapely.LineString() if rooms.is_empty else rooms.boundary


def rooms_about(floors: Sequence[Floor], rooms: Iterable[Floor]) -> list[Floor]:
    """Only those can share a wall with these, and to go by all of a large dungeon would be slow."""
    floors = [floor for floor in floors if floor.room]
    near = shapely.STRtree(_boxes(floors)).query(_boxes(rooms), "dwithin", 1)
    return [floors[n] for n in sorted(set(near[1].tolist()))]


def _boxes(floors: Iterable[Floor]) -> NDArray[Any]:
    axes = (zip(*floor.points, strict=True) for floor in floors)
    bounds = np.array([(min(x), min(y), max(x), max(y)) for x, y in axes]).reshape(-1, 4)
    return np.asarray(shapely.box(*bounds.T))


def with_floors(board: Board, floors: Sequence[Floor]) -> Board:
    """Rooms that touch become one. Doors and gaps in what remains of their walls stay."""
    before, after = board.floors, replace(board, floors=tuple(floors))
    was, now = ({f.points: f for f in each if f.room} for each in (before, floors))
    if not (changed := [(was.get(at) or now[at]) for at in was.keys() ^ now.keys()]):
        return after
    old, new = (rim(rooms_about(each, changed)) for each in (before, floors))
    lost = (old - new.buffer(SAME)).buffer(3 * SAME, cap_style="flat")
    walls = [wall for wall in board.walls if wall.of_rooms]
    spans = [shapely.LineString(wall.points) for wall in board.walls if wall.kind in OPENINGS]
    near = sorted(shapely.STRtree(spans).query(new, "dwithin", 1).tolist())
    openings = shapely.MultiLineString([spans[n] for n in near])
    edges = _beyond(new, old, openings)
    fresh = (Wall(0, points, of_rooms=True) for points in stretches(edges))
    return with_walls(cut(after, walls, lost)[0], fresh)


def _beyond(new: BaseGeometry, old: BaseGeometry, openings: BaseGeometry) -> BaseGeometry:
    """Taking those off with a margin shortens the rest, so its ends are put back."""
    corners = shapely.get_coordinates([new, openings])
    tree = shapely.STRtree(np.asarray(shapely.points(corners)))

    def put_back(end: Point) -> Point:
        near = tree.query_nearest(shapely.Point(end), 50 * SAME)
        return tuple(corners[near[0]]) if len(near) else end

    left = stretches(new - old.buffer(SAME) - openings.buffer(SAME))
    return shapely.MultiLineString([(put_back(a), *way, put_back(b)) for a, *way, b in left])


def band(way: Path, width: float, *, square: bool) -> list[Path]:
    """The outlines of a corridor or road. A floor has no holes, so a loop comes in pieces."""
    line, half = shapely.LineString(way), width / 2
    whole = (
        line.buffer(half, cap_style="square", join_style="mitre", mitre_limit=2)
        if square
        else line.buffer(half, 4)
    )
    pieces = shapely.get_parts(whole)
    if any(piece.interiors for piece in pieces) and len(way) > 2:
        middle = len(way) // 2
        return [
            *band(way[: middle + 1], width, square=square),
            *band(way[middle:], width, square=square),
        ]
    return [rounded(piece.exterior.coords[:-1]) for piece in pieces]


def smoothed(stroke: Path, tolerance: float) -> Path:
    return rounded(shapely.LineString(stroke).simplify(tolerance).coords)


def encloses(path: Path) -> bool:
    return len(set(path)) > 2 and shape_of(Floor(path, "stone")).area > 1e-3
