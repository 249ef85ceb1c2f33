"""Walls, corners, corridors and niches.

Everything rests on the *feet*: the points where the walls come locally nearest to the fighter.
They stay the same when a wall is cut into pieces, and a rough wall merely has more of them.
"""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace

from lanik_qt.geometry.barriers import Barriers, Piece, cast
from lanik_qt.geometry.movement import blocks
from lanik_qt.model.facts import Body, Shelter
from lanik_qt.model.plane import (
    SLACK,
    Path,
    Point,
    Segment,
    ahead,
    angle_between,
    bearing,
    between,
    distance_to,
    foot,
    frame,
)
from lanik_qt.model.state import House

OPEN = Shelter("open")
# Feet at least this far apart, as he sees them, lie on opposite walls; closer, in a corner.
_OPPOSITE = 134.0
# Feet belong to two walls when this far apart, or when one lies well out of the other's plane.
# A bend of 135 degrees is then too blunt to be a corner.
_CORNER, _OUT_OF_PLANE = 59.0, 0.7
_MOST_PASSAGES = 12


class _Foot(NamedTuple):
    far: float
    bearing: float
    at: Point


def horizon(width: float, house: House) -> float:
    return (house["corridor_width"] + 1) * width


def walls_around(body: Body, barriers: Barriers, house: House) -> tuple[Piece, ...]:
    """Those that are near and high enough to shelter him."""
    least = body.elevation + body.height * house["shelter_height"] - SLACK
    near = barriers.near(body.at, body.at, horizon(body.width, house))
    return tuple(piece for piece in near if piece.top >= least and blocks(piece, body))


def shelter(body: Body, pieces: tuple[Piece, ...], house: House) -> Shelter:
    if not pieces:
        return OPEN
    around = _Surroundings(body, list(pieces), horizon(body.width, house), house)
    passage = around.passage() or around.hollow()
    if passage and passage.kind in ("narrow", "niche"):
        return passage
    return around.corner() or passage or around.wall() or OPEN


class _Surroundings:
    def __init__(self, body: Body, pieces: list[Piece], horizon: float, house: House) -> None:
        self.at, self.width, self.horizon, self.house = body.at, body.width, horizon, house
        self.near = body.radius + house["wall_gap"] * body.width + SLACK
        self.depth = house["recess_depth"] * body.width - SLACK
        self.long = house["wall_length"] * body.width - SLACK
        self.widest = house["corridor_width"] * body.width + SLACK
        self.rough = house["roughness"] * body.width
        clipped = [_within(piece, body.at, horizon) for piece in pieces]
        # Posts are too slight to be the side of anything.
        runs = [(_across(run), run) for run in _runs(clipped, house["crack"])]
        self.runs = [run for across, run in runs if across >= self.depth]
        self.pillars = [p for across, run in runs if across < self.long for p in run]
        self.pieces = [piece for run in self.runs for piece in run]
        self.feet = sorted(self._feet(body.at))

    def _feet(self, at: Point) -> Iterator[_Foot]:
        nearest = [foot(at, piece.a, piece.b) for piece in self.pieces]
        # A vertex is no foot if one of its pieces leads on to somewhere nearer.
        passed = [
            end
            for piece, point in zip(self.pieces, nearest, strict=True)
            for end in (piece.a, piece.b)
            if math.dist(end, point) > 1e-4
        ]
        for point in set(nearest).difference(passed):
            far, way = math.dist(at, point), bearing(at, point)
            if (
                far < self.horizon - self.width
                and all(math.dist(point, end) > 1e-6 for end in passed)
                and cast(at, way, self.pieces) >= far - 1e-5
            ):
                yield _Foot(far, way, point)

    def wall(self) -> Shelter | None:
        for run in self.runs:
            for piece in run:
                if distance_to(self.at, piece.a, piece.b) > self.near:
                    continue
                way = bearing(piece.a, piece.b)
                along = [frame(self.at, way, end)[0] for p in run for end in (p.a, p.b)]
                if max(along) - min(along) >= self.long:
                    feet = (foot(self.at, p.a, p.b) for p in run)
                    point = min(feet, key=lambda point: math.dist(self.at, point))
                    return Shelter("wall", self._around(point), ((self.at, point),))
        return None

    def corner(self) -> Shelter | None:
        for first, second in combinations([f for f in self.feet if f.far <= self.near], 2):
            apart = angle_between(first.bearing, second.bearing)
            if (
                apart < _OPPOSITE
                and (
                    apart >= _CORNER
                    or second.far * math.cos(math.radians(apart)) <= _OUT_OF_PLANE * first.far
                )
                and self._runs_on(first, second, apart)
                and self._runs_on(second, first, apart)
            ):
                spans = ((self.at, first.at), (self.at, second.at))
                return Shelter("niche", self._around(first.at, second.at), spans)
        return None

    def _runs_on(self, wall: _Foot, other: _Foot, apart: float) -> bool:
        """A corner's wall goes on past his shoulder; a bump in a rough wall does not."""
        outward = 1 if (wall.bearing - other.bearing) % 360 < 180 else -1
        beside = cast(self.at, wall.bearing + outward * (90 - apart / 2), self.pieces, SLACK)
        return beside <= 1.9 * wall.far + self.rough

    def _spans(self, at: Point, feet: list[_Foot]) -> list[tuple[float, _Foot, _Foot]]:
        """Lines from wall to wall through a body that stands here, shortest first."""
        return sorted(
            (across, left, right)
            for left, right in combinations(feet, 2)
            if (across := math.dist(left.at, right.at)) <= self.widest
            and distance_to(at, left.at, right.at) < self.width / 2 - SLACK
            and angle_between(left.bearing, right.bearing) > 60
        )[:_MOST_PASSAGES]

    def passage(self) -> Shelter | None:
        doorway = None
        for _, left, right in self._spans(self.at, self.feet):
            middle, axis = between(left.at, right.at), bearing(left.at, right.at) + 90
            back, front = cast(middle, axis + 180, self.pieces), cast(middle, axis, self.pieces)
            span = (left.at, right.at)
            if angle_between(left.bearing, right.bearing) >= _OPPOSITE:
                sides = [self._side(end, axis) for end in span]
                low = max(-back, *(side[0] for side in sides))
                high = min(front, *(side[1] for side in sides))
                inside = low - SLACK <= frame(middle, axis, self.at)[0] <= high + SLACK
                if inside and high - low >= self.depth:
                    return self._between(span, None if self._dead_end(span, axis) else axis)
            if doorway is None and min(back, front) >= self.width and self._doorway(span):
                doorway = Shelter("corridor", self._around(*span), (span,), axis)
        return doorway

    def hollow(self) -> Shelter | None:
        """At the back of a rounded recess its sides have no feet, so look from farther out."""
        if not self.feet:
            return None
        out = self.feet[0].bearing + 180
        room = cast(self.at, out, self.pieces)
        for steps in (0.5, 1.0, 1.5, 2.0):
            probe = ahead(self.at, out, steps * self.width)
            if room < (steps + 0.2) * self.width:
                break
            if not any(self._walled_across(probe, out + turn) for turn in (90, 50, 130)):
                continue
            for _, left, right in self._spans(probe, sorted(self._feet(probe)))[:4]:
                span, inward = (left.at, right.at), bearing(left.at, right.at) + 90
                inward += 180 * (frame(left.at, inward, self.at)[0] < 0)
                if (
                    angle_between(left.bearing, right.bearing) >= _OPPOSITE
                    and self.depth <= cast(between(*span), inward, self.pieces) < self.horizon
                    and any(shapely.contains_xy(p, *self.at) for p in self._pockets(span))
                ):
                    return self._between(span, None)
        return None

    def _walled_across(self, at: Point, way: float) -> bool:
        left = self.widest - cast(at, way, self.pieces)
        return left > 0 and cast(at, way + 180, self.pieces) <= left

    def _doorway(self, span: Segment) -> bool:
        """Long walls fall away from a doorway's span, but close in on a line across a corner."""
        if any(distance_to(end, p.a, p.b) < 1e-6 for end in span for p in self.pillars):
            return False
        room = min(distance_to(between(*span), piece.a, piece.b) for piece in self.pieces)
        return room >= 0.85 * math.dist(*span) / 2

    def _between(self, span: Segment, axis: float | None) -> Shelter:
        """A dead end has no axis."""
        walls = self._around(*span, radius=1.8)
        if math.dist(*span) <= self.house["narrow_width"] * self.width + SLACK:
            return Shelter("narrow", walls, (span,), axis)
        return Shelter("niche" if axis is None else "corridor", walls, (span,), axis)

    def _side(self, start: Point, axis: float) -> tuple[float, float]:
        """How far, back and forth, the wall through `start` keeps to the passage's direction."""
        stretches = []
        for piece in self.pieces:
            (x0, y0), (x1, y1) = frame(start, axis, piece.a), frame(start, axis, piece.b)
            if min(y0, y1) <= self.rough and max(y0, y1) >= -self.rough:
                slope = (x1 - x0) / (y1 - y0) if y0 != y1 else 0.0
                ends = [
                    x + slope * (max(-self.rough, min(self.rough, y)) - y)
                    for x, y in ((x0, y0), (x1, y1))
                ]
                stretches.append((min(ends), max(ends)))
        low = high = 0.0
        for first, last in sorted(stretches):
            if first <= high + self.house["crack"]:
                high = max(high, last)
        for first, last in sorted(stretches, key=lambda stretch: -stretch[1]):
            if last >= low - self.house["crack"]:
                low = min(low, first)
        return low, high

    def _pockets(self, span: Segment) -> list[shapely.Polygon]:
        """The patches of ground that the walls and the span shut in."""
        lines = shapely.linestrings([span, *((piece.a, piece.b) for piece in self.pieces)])
        solid = shapely.union_all(shapely.buffer(lines, self.width / 8, quad_segs=2))
        return [shapely.Polygon(ring) for p in shapely.get_parts(solid) for ring in p.interiors]

    def _dead_end(self, span: Segment, axis: float) -> bool:
        middle, pockets = between(*span), self._pockets(span)
        return any(
            cast(middle, way, self.pieces) < 0.4 * self.width
            or any(shapely.contains_xy(p, *ahead(middle, way, 0.2 * self.width)) for p in pockets)
            for way in (axis, axis + 180)
        )

    def _around(self, *points: Point, radius: float = 1.1) -> tuple[Path, ...]:
        """The stretches of wall to show as evidence."""
        shown: list[Path] = []
        for point in points:
            reach = radius * self.width
            near = [p for p in self.pieces if distance_to(point, p.a, p.b) < reach]
            for piece in (_within(piece, point, reach) for piece in near):
                middle = between(piece.a, piece.b)
                clear = cast(self.at, bearing(self.at, middle), near)
                if clear >= math.dist(self.at, middle) - self.rough:
                    if shown and shown[-1][-1] == piece.a:
                        shown[-1] += (piece.b,)
                    else:
                        shown.append((piece.a, piece.b))
        return tuple(shown)


def _within(piece: Piece, centre: Point, radius: float) -> Piece:
    """The part of the piece inside a circle that it touches."""
    if max(math.dist(centre, piece.a), math.dist(centre, piece.b)) <= radius:
        return piece
    way = bearing(piece.a, piece.b)
    along, aside = frame(piece.a, way, centre)
    half = math.sqrt(max(1e-12, radius**2 - aside**2))
    a = piece.a if along - half <= 0 else ahead(piece.a, way, along - half)
    b = (
        piece.b
        if along + half >= math.dist(piece.a, piece.b)
        else ahead(piece.a, way, along + half)
    )
    return replace(piece, a=a, b=b)


def _runs(pieces: list[Piece], crack: float) -> list[list[Piece]]:
    """The pieces in connected stretches of wall."""
    lines = np.asarray(shapely.linestrings([(piece.a, piece.b) for piece in pieces]))
    touching: list[list[int]] = [[] for _ in pieces]
    for first, second in shapely.STRtree(lines).query(lines, "dwithin", crack + 1e-6).T.tolist():
        touching[first].append(second)
    runs, left = [], set(range(len(pieces)))
    while left:
        run = [left.pop()]
        for index in run:
            joined = left.intersection(touching[index])
            left -= joined
            run += joined
        runs.append([pieces[index] for index in run])
    return runs


def _across(run: list[Piece]) -> float:
    """The distance between its two farthest points."""
    outline = shapely.linestrings([end for piece in run for end in (piece.a, piece.b)])
    x, y = shapely.get_coordinates(shapely.convex_hull(outline)).T
    return float(np.hypot(x - x[:, None], y - y[:, None]).max())
