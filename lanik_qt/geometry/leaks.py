"""Gaps in walls that were not meant: an end that stops just short of another wall."""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise

from lanik_qt.geometry.barriers import Piece, WallIndex
from lanik_qt.model.board import Wall
from lanik_qt.model.plane import (
    Path,
    Point,
    Segment,
    angle_between,
    bearing,
    cut_at,
    distance_to,
    foot,
)

_JOINED = 1e-3
_ASIDE = 100  # degrees


def leaks(index: WallIndex, widest: float) -> list[Segment]:
    """Each as the piece of wall that would close it."""
    found: dict[frozenset[Point], Segment] = {}
    for wall in index.walls.values():
        if wall.points[0] != wall.points[-1] and wall.kind != "curtain":
            for way in (wall.points, wall.points[::-1]):
                if closing := _closing(index, wall, way, widest):
                    found.setdefault(frozenset(closing), closing)
    return list(found.values())


def _closing(index: WallIndex, wall: Wall, way: Path, widest: float) -> Segment | None:
    end, own = way[0], set(_first_pieces(way, 2 * widest))
    near = [
        piece
        for piece in index.near(end, end, widest)
        if piece.kind not in ("ledge", "curtain")
        and not (piece.wall == wall.id and frozenset(piece.ends) in own)
    ]
    if any(distance_to(end, piece.a, piece.b) <= _JOINED for piece in near):
        return None
    # What lies back along his own wall is no gap, such as the wall that a short stub stands on.
    onward = bearing(cut_at(way, widest)[-1], end)
    feet = ((foot(end, piece.a, piece.b), piece) for piece in near)
    joints = [
        _joint(end, p, widest)
        for at, p in feet
        if angle_between(onward, bearing(end, at)) <= _ASIDE
    ]
    return (end, min(joints, key=lambda to: math.dist(end, to))) if joints else None


def _first_pieces(way: Path, far: float) -> Iterator[frozenset[Point]]:
    starts = accumulate((math.dist(a, b) for a, b in pairwise(way)), initial=0.0)
    return (
        frozenset(piece) for piece, start in zip(pairwise(way), starts, strict=False) if start < far
    )


def _joint(end: Point, piece: Piece, widest: float) -> Point:
    """Its own end if that is near, so that two loose ends are joined by one piece."""
    corner = min(piece.a, piece.b, key=lambda point: math.dist(end, point))
    return corner if math.dist(end, corner) <= widest else foot(end, piece.a, piece.b)
