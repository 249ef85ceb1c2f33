"""Points and bearings: metres, x right, y down, degrees clockwise from +x."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

Point = tuple[float, float]
Path = tuple[Point, ...]
Segment = tuple[Point, Point]

# Limits are inclusive to the centimetre: anything less than 1 cm over is forgiven.
SLACK = 0.0099
# The same for angles, so that a bearing typed to two decimals still counts as exact.
SLACK_DEGREES = 0.25


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) % 360


def angle_between(first: float, second: float) -> float:
    """0 to 180 degrees."""
    return abs((first - second + 180) % 360 - 180)


def ahead(start: Point, degrees: float, metres: float) -> Point:
    angle = math.radians(degrees)
    return start[0] + metres * math.cos(angle), start[1] + metres * math.sin(angle)


def across(centre: Point, degrees: float, half: float) -> Segment:
    """From left to right through the centre, square to the bearing."""
    return ahead(centre, degrees - 90, half), ahead(centre, degrees + 90, half)


def toward(start: Point, end: Point, metres: float) -> Point:
    return ahead(start, bearing(start, end), metres)


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def frame(origin: Point, degrees: float, point: Point) -> Point:
    """The point as so far along the bearing, and so far to its right."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = point[0] - origin[0], point[1] - origin[1]
    return x * cos + y * sin, y * cos - x * sin


def length(path: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(path))


def cut_at(path: Path, most: float) -> Path:
    """The first part of a path, at most this long."""
    for n, (a, b) in enumerate(pairwise(path), 1):
        if math.dist(a, b) > most:
            return (*path[:n], toward(a, b, most))
        most -= math.dist(a, b)
    return path


def foot(point: Point, a: Point, b: Point) -> Point:
    """The point of the segment from `a` to `b` that is nearest to `point`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    span = dx * dx + dy * dy
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / span if span else 0.0
    if share <= 0:
        return a
    return b if share >= 1 else (a[0] + dx * share, a[1] + dy * share)


def distance_to(point: Point, a: Point, b: Point) -> float:
    return math.dist(point, a if a is b else foot(point, a, b))


def metres(value: float) -> str:
    return f"{round(value, 2 if value < 10 else 1) + 0:g} m"


def as_far_as(going: Iterable[tuple[float, float]], effort: float) -> float:
    """How far that much takes one over these lengths, each with its share of his speed."""
    far = 0.0
    for stretch, share in going:
        far += (taken := max(0.0, min(stretch, effort * share)))
        effort -= taken / share
    return far
