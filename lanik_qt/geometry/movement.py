"""A round body moving among walls and other bodies."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from operator import itemgetter

from lanik_qt.geometry.barriers import Barriers, Piece
from lanik_qt.geometry.crowd import Crowd
from lanik_qt.geometry.land import indoors
from lanik_qt.model.facts import Body, Lane
from lanik_qt.model.plane import SLACK, Path, Point, ahead, between, distance_to, foot, toward

_SLIDES = 10
# Brushing past by less than this is not a collision, so that a body can slide along a wall.
_BRUSH = 1e-4


# Everything within so far of a segment, and whose body that is. For a body the segment is a point.
_Obstacle = tuple[Point, Point, float, int | None]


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
        """Bodies come first, as they are the cheaper to find."""
        body, moved, radius = self.body, self.moved, self.body.radius
        others = self.crowd.near(start, end, radius)
        if moved:
            others = [other for other in others if other.id not in moved]
            others += [
                b for b in moved.values() if distance_to(b.at, start, end) <= radius + b.width / 2
            ]
        for other in others:
            if (
                other.id != body.id
                and other.id not in self.passable
                and not other.fallen
                and (not (body.aloft or other.aloft) or self._on_a_level(other))
            ):
                yield other.at, other.at, radius + other.width / 2, other.id
        for piece in self.barriers.near(start, end, radius):
            if blocks(piece, body):
                yield piece.a, piece.b, radius, None

    def _on_a_level(self, other: Body) -> bool:
        """Where the other is. One who has moved on foot has yet to take the land's height."""
        body, land = self.body, self.barriers.index.land.height(other.at)
        own, his = (each.elevation if each.aloft else land for each in (body, other))
        return -other.height < his - own < body.height

    def _hits(self, start: Point, end: Point, spare: float) -> Iterator[tuple[float, _Obstacle]]:
        """What he would run into, each with the share of the way that is free before it."""
        origin = self.body.at
        for obstacle in self._obstacles(start, end):
            a, b, keep_off, _ = obstacle
            # One who already overlaps something may leave it, but not go deeper.
            now = distance_to(start, a, b)
            keep_off = min(keep_off, now if start is origin else distance_to(origin, a, b))
            if _entry(start, end, a, b, min(keep_off - spare, now - 1e-7)) < 1:
                yield _entry(start, end, a, b, min(keep_off, now)), obstacle

    def _first_hit(self, start: Point, end: Point, spare: float) -> tuple[float, _Obstacle | None]:
        hits = (hit for hit in self._hits(start, end, spare) if hit[0] < 1)
        return min(hits, key=itemgetter(0), default=(1.0, None))

    def clear(self, start: Point, end: Point) -> bool:
        return all(free >= 1 for free, _ in self._hits(start, end, SLACK))

    def free_share(self, start: Point, end: Point) -> float:
        return self._first_hit(start, end, SLACK)[0]

    def blocker(self, start: Point, end: Point) -> int | None:
        """Whom he would run into first, unless that is a wall."""
        hit = self._first_hit(start, end, SLACK)[1]
        return hit and hit[3]

    def free_run(self, degrees: float, most: float) -> float:
        start = self.body.at
        return most * self.free_share(start, ahead(start, degrees, most))

    def lane(self, target: Body) -> Lane:
        start = self.body.at
        run_up = max(0.0, math.dist(start, target.at) - self.body.radius - target.radius)
        end = toward(start, target.at, run_up)
        free, hit = self._first_hit(start, end, SLACK)
        if hit:
            return Lane(start, end, run_up, between(start, end, free), hit[3])
        walls = self.barriers.walls_between(end, target.at)
        if self.body.aloft and target.aloft:
            walls = [p for p in walls if p.top > min(self.body.elevation, target.elevation)]
        return Lane(start, end, run_up, end if walls else None, None)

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
                touched = foot(here, hit[0], hit[1])
                along = (here[0] - here[1] + touched[1], here[1] + here[0] - touched[0])
                aim = _projected(goal, here, along)

    def fits(self, at: Point) -> bool:
        near = self._obstacles(at, at)
        return all(distance_to(at, a, b) >= keep_off - SLACK for a, b, keep_off, _ in near)

    def free_spot(self, wish: Point, seen_from: Point) -> Point | None:
        """The nearest place to `wish` where he fits, on the same side of the walls."""
        return next(iter(self.free_spots(wish, seen_from)), None)

    def free_spots(self, wish: Point, seen_from: Point) -> Iterable[Point]:
        seen_from = self._off_the_wall(seen_from)
        for spot in _spiral(wish, self.body.width / 4):
            if self.fits(spot) and (spot == seen_from or not self.barriers.near(seen_from, spot)):
                yield spot

    def _off_the_wall(self, point: Point) -> Point:
        """From a point on one, as a snapped click often is, every side is the other side."""
        if not self.barriers.near(point, point):
            return point
        board = self.barriers.index.board
        beside = (at for at in islice(_spiral(point, 0.01), 20) if not self.barriers.near(at, at))
        return next((at for at in beside if board.holds(at) and indoors(board, at) == at), point)


def _spiral(centre: Point, step: float) -> Iterable[Point]:
    yield centre
    for ring in (*range(1, 9), *range(10, 49, 2)):
        count = min(6 * ring, 60)
        yield from (ahead(centre, 360 * turn / count, ring * step) for turn in range(count))


def _projected(point: Point, a: Point, b: Point) -> Point:
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    return between(a, b, share)


def _entry(start: Point, end: Point, a: Point, b: Point, keep_off: float) -> float:
    """The share of the way at which a point first comes within `keep_off` of the segment."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    span = dx * dx + dy * dy
    first = math.inf
    if not span or keep_off <= 0:
        return first
    for x, y in (a,) if a is b else (a, b):
        ox, oy = start[0] - x, start[1] - y
        closing = ox * dx + oy * dy
        room = closing * closing - span * (ox * ox + oy * oy - keep_off * keep_off)
        if closing < 0 <= room:
            first = min(first, max(0.0, (-closing - math.sqrt(room)) / span))
    if a != b:
        (ax, ay), (bx, by), side = a, b, math.dist(a, b)
        ux, uy = (bx - ax) / side, (by - ay) / side
        off, speed = (start[1] - ay) * ux - (start[0] - ax) * uy, dy * ux - dx * uy
        if off * speed < 0 and abs(off) >= keep_off - 1e-9:
            share = max(0.0, (abs(off) - keep_off) / abs(speed))
            if 0 <= (start[0] + dx * share - ax) * ux + (start[1] + dy * share - ay) * uy <= side:
                first = min(first, share)
    return first
