"""A round body moving among walls and other bodies."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from lanik_qt.geometry.barriers import Barriers, Piece
from lanik_qt.geometry.crowd import Crowd
from lanik_qt.model.facts import Body, Lane
from lanik_qt.model.plane import SLACK, Path, Point, ahead, between, distance_to, foot, toward

_SLIDES = 10
# Brushing past by less than this is not a collision, so that a body can slide along a wall.
_BRUSH = 1e-4


class _Obstacle(NamedTuple):
    """Everything within `keep_off` of a segment. For a body the segment is one point."""

    a: Point
    b: Point
    keep_off: float
    body: int | None


def blocks(piece: Piece, body: Body) -> bool:
    if body.aloft:
        return piece.top > body.elevation
    return piece.kind != "ledge" or piece.drop > body.stride + SLACK


class Ground:
    """What stands in one body's way. `moved` bodies have left the crowd's places."""

    def __init__(
        self,
        body: Body,
        barriers: Barriers,
        crowd: Crowd,
        passable: Collection[int] = (),
        moved: Mapping[int, Body] | None = None,
    ) -> None:
        self.body, self.barriers, self.crowd = body, barriers, crowd
        self.passable, self.moved = passable, moved or {}

    def _obstacles(self, start: Point, end: Point) -> Iterator[_Obstacle]:
        body = self.body
        for piece in self.barriers.near(start, end, body.radius):
            if blocks(piece, body):
                yield _Obstacle(piece.a, piece.b, body.radius, None)
        still = [b for b in self.crowd.near(start, end, body.radius) if b.id not in self.moved]
        way = math.dist(start, end) + body.radius
        moved = [b for b in self.moved.values() if math.dist(start, b.at) <= way + b.width]
        for other in (*still, *moved):
            if (
                other.id != body.id
                and other.id not in self.passable
                and not other.fallen
                and -other.height < other.elevation - self._elevation_at(other.at) < body.height
            ):
                yield _Obstacle(other.at, other.at, body.radius + other.radius, other.id)

    def _elevation_at(self, point: Point) -> float:
        body, land = self.body, self.barriers.index.land
        return body.elevation if land.level or body.aloft else land.height(point)

    def _first_hit(self, start: Point, end: Point, spare: float) -> tuple[float, _Obstacle | None]:
        """The share of the way that is free, and what ends it."""
        free, first = 1.0, None
        for obstacle in self._obstacles(start, end):
            # One who already overlaps something may leave it, but not go deeper.
            keep_off = min(obstacle.keep_off, distance_to(self.body.at, obstacle.a, obstacle.b))
            now = distance_to(start, obstacle.a, obstacle.b)
            if _entry(start, end, obstacle, min(keep_off - spare, now - 1e-7)) < 1:
                share = _entry(start, end, obstacle, min(keep_off, now))
                if share < free:
                    free, first = share, obstacle
        return free, first

    def clear(self, start: Point, end: Point) -> bool:
        return self._first_hit(start, end, SLACK)[1] is None

    def free_run(self, degrees: float, most: float) -> float:
        start = self.body.at
        return most * self._first_hit(start, ahead(start, degrees, most), SLACK)[0]

    def lane(self, target: Body) -> Lane:
        start = self.body.at
        run_up = max(0.0, math.dist(start, target.at) - self.body.radius - target.radius)
        end = toward(start, target.at, run_up)
        free, hit = self._first_hit(start, end, SLACK)
        if hit:
            return Lane(start, end, run_up, between(start, end, free), hit.body)
        return Lane(
            start, end, run_up, end if self.barriers.walls_between(end, target.at) else None, None
        )

    def walk(self, trail: Path, goal: Point) -> Path:
        """The trail, carried on toward the goal as far as he gets and pulled taut."""
        if self.clear(trail[0], goal):
            return (trail[0], goal)
        path = list(trail)
        for point in self._slide(trail[-1], goal):
            while len(path) > 1 and self.clear(path[-2], point):
                path.pop()
            path.append(point)
        if len(path) > 2:
            path[-2] = self._drawn_in(path[-2], path[-3], path[-1])
            path[-2] = self._drawn_in(path[-2], path[-1], path[-3])
        return tuple(path)

    def _drawn_in(self, bend: Point, along: Point, other: Point) -> Point:
        """The bend, slid along one of its legs for as long as the other leg stays clear."""
        for _ in range(5):
            trial = between(bend, along)
            bend, along = (trial, along) if self.clear(trial, other) else (bend, trial)
        return bend

    def _slide(self, here: Point, goal: Point) -> Iterator[Point]:
        aim = goal
        for _ in range(_SLIDES):
            free, hit = self._first_hit(here, aim, _BRUSH)
            there = between(here, aim, free)
            if math.dist(here, there) > 1e-3:
                yield there
            elif aim != goal:
                return
            here = there
            if aim != goal:
                aim = goal
            elif hit is None:
                return
            else:
                touched = foot(here, hit.a, hit.b)
                along = (here[0] - here[1] + touched[1], here[1] + here[0] - touched[0])
                aim = _projected(goal, here, along)

    def fits(self, at: Point) -> bool:
        return all(
            distance_to(at, obstacle.a, obstacle.b) >= obstacle.keep_off - SLACK
            for obstacle in self._obstacles(at, at)
        )

    def free_spot(self, wish: Point, seen_from: Point) -> Point | None:
        """The nearest place to `wish` where he fits, on the same side of the walls."""
        for spot in _spiral(wish, self.body.width / 4):
            if self.fits(spot) and (spot == seen_from or not self.barriers.near(seen_from, spot)):
                return spot
        return None


def _spiral(centre: Point, step: float) -> Iterable[Point]:
    yield centre
    for ring in (*range(1, 9), *range(10, 49, 2)):
        count = min(6 * ring, 60)
        yield from (ahead(centre, 360 * turn / count, ring * step) for turn in range(count))


def _projected(point: Point, a: Point, b: Point) -> Point:
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    return between(a, b, share)


def _entry(start: Point, end: Point, obstacle: _Obstacle, keep_off: float) -> float:
    """The share of the way at which a point first comes within `keep_off` of the segment."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    span = dx * dx + dy * dy
    first = math.inf
    if not span or keep_off <= 0:
        return first
    for x, y in {obstacle.a, obstacle.b}:
        ox, oy = start[0] - x, start[1] - y
        closing = ox * dx + oy * dy
        room = closing * closing - span * (ox * ox + oy * oy - keep_off * keep_off)
        if closing < 0 <= room:
            first = min(first, max(0.0, (-closing - math.sqrt(room)) / span))
    (ax, ay), (bx, by) = obstacle.a, obstacle.b
    if side := math.hypot(bx - ax, by - ay):
        ux, uy = (bx - ax) / side, (by - ay) / side
        off, speed = (start[1] - ay) * ux - (start[0] - ax) * uy, dy * ux - dx * uy
        if off * speed < 0 and abs(off) >= keep_off - 1e-9:
            share = max(0.0, (abs(off) - keep_off) / abs(speed))
            if 0 <= (start[0] + dx * share - ax) * ux + (start[1] + dy * share - ay) * uy <= side:
                first = min(first, share)
    return first
