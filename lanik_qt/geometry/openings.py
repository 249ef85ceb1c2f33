"""Doors, windows and slits: setting them into walls and gaps, and taking them out again."""

import math
from collections.abc import Iterable
from itertools import combinations, pairwise

import shapely
from msgspec.structs import replace
from shapely.ops import substring

from lanik_qt.geometry.barriers import WallIndex
from lanik_qt.geometry.drafting import SAME, cut, rim, rounded, stretches, with_walls
from lanik_qt.model.board import OPENINGS, Board, Wall
from lanik_qt.model.plane import Path, Point, Segment, distance_to, length

_WIDEST_MOUTH = 4.0  # metres
_MOST_CORNERS = 24


def _place_for_opening(wall: Wall, at: Point, width: float) -> tuple[float, float]:
    """How far along the wall it starts and ends. It keeps off a corner if there is room."""
    line = shapely.LineString(wall.points)
    low, high, start = 0.0, line.length, 0.0
    nearest = min(pairwise(wall.points), key=lambda piece: distance_to(at, *piece))
    for piece in pairwise(wall.points):
        if piece == nearest and math.dist(*piece) >= width:
            low, high = start, start + math.dist(*piece)
            break
        start += math.dist(*piece)
    begin = max(low, min(high - width, line.project(shapely.Point(at)) - width / 2))
    return begin, min(high, begin + width)


def _span_of(wall: Wall, begin: float, end: float) -> Path:
    return rounded(substring(shapely.LineString(wall.points), begin, end).coords)


def span_for_opening(wall: Wall, at: Point, width: float) -> Path:
    """One that replaces another opening takes its place exactly."""
    if wall.kind in OPENINGS:
        return wall.points
    span = _span_of(wall, *_place_for_opening(wall, at, width))
    return span[0], span[-1]


def with_opening(board: Board, wall: Wall, at: Point, width: float, opening: Wall) -> Board:
    """Sets a door, window or slit into a wall, or in the place of another. It is the last wall."""
    made = replace(
        opening, points=span_for_opening(wall, at, width), height=opening.height or wall.height
    )
    made = replace(made, look=wall.look)  # what the players see while it is secret
    begin, end = _place_for_opening(wall, at, width)
    sides = () if wall.kind in OPENINGS else ((0, begin), (end, length(wall.points)))
    rest = [
        replace(wall, points=_span_of(wall, a, b), look=None) for a, b in sides if b - a > 10 * SAME
    ]
    return with_walls(board, [*rest, made], [wall.id])


def mouth_at(index: WallIndex, at: Point, within: float) -> Segment | None:
    """The narrowest clear span between two corners that passes here, as where a corridor ends."""
    pieces = index.near(at, at, _WIDEST_MOUTH)
    corners = {end for p in pieces if p.kind != "ledge" for end in p.ends}
    nearest = sorted(corners, key=lambda end: (math.dist(end, at), end))[:_MOST_CORNERS]
    walls = shapely.MultiLineString([p.ends for p in pieces])
    spans = (
        span
        for span in combinations(nearest, 2)
        if math.dist(*span) <= _WIDEST_MOUTH
        and distance_to(at, *span) <= within
        and shapely.LineString(span).touches(walls)
    )
    return min(spans, key=length, default=None)


def cleared_for(board: Board, things: Iterable[Wall]) -> Board:
    """Takes away the wall that lies where an opening has been put."""
    spans = shapely.MultiLineString([w.points for w in things if w.kind in OPENINGS])
    if spans.is_empty:
        return board
    walls = [wall for wall in board.walls if wall.kind not in OPENINGS]
    return cut(board, walls, spans.buffer(2 * SAME, cap_style="flat"))[0]


def walled_up(board: Board, opening: Wall) -> Board:
    """Joins the walls that stood on both sides of it. The mouth of a corridor stays open."""
    span = shapely.LineString(opening.points)
    plain = [wall for wall in board.walls if wall.kind in ("wall", "hedge")]
    jambs = [
        next((w for w in plain if min(math.dist(end, w.points[n]) for n in (0, -1)) <= SAME), None)
        for end in (opening.points[0], opening.points[-1])
    ]
    first, second = jambs
    if not (first and second) or (
        first.of_rooms and not rim(board.floors).buffer(10 * SAME).covers(span)
    ):
        return board
    alike = {w for w in (first, second) if replace(w, id=first.id, points=first.points) == first}
    whole = stretches(shapely.MultiLineString([opening.points, *(w.points for w in alike)]))
    joined = (rounded(shapely.LineString(way).simplify(SAME).coords) for way in whole)
    return with_walls(board, (replace(first, points=way) for way in joined), (w.id for w in alike))
