"""The exact share of a target's outline that a shooter cannot see.

A straight barrier throws a shadow with a straight top on the plane of that outline, so each one
is a quadrilateral and their union is measured, not sampled.
"""

import math
from collections.abc import Callable, Container
from functools import partial

import shapely

from lanik_qt.geometry.barriers import Barriers, Piece
from lanik_qt.geometry.crowd import Crowd
from lanik_qt.geometry.reach import gap
from lanik_qt.model.facts import Body, Cover
from lanik_qt.model.keeping import kept_with_its_map
from lanik_qt.model.plane import (
    SLACK,
    Path,
    Point,
    Segment,
    across,
    ahead,
    bearing,
    between,
    distance_to,
    frame,
    toward,
)

_SLIT = 0.15  # metres
_OUTLINE = shapely.box(0, 0, 1, 1)


def cover(
    shooter: Body,
    eye: float,
    target: Body,
    group: Callable[[], Container[int]],
    barriers: Barriers,
    crowd: Crowd,
) -> Cover:
    """`eye` is the height that he shoots from, above his own feet. The `group` gives no cover."""
    others = [
        body.unturned
        for body in crowd.near(shooter.at, target.at, target.radius)
        if body.id not in (shooter.id, target.id)
        and (body.side != shooter.side or gap(body, shooter) > SLACK)
    ]
    if others and (members := group()):
        others = [body for body in others if body.id not in members]
    return _cover(barriers, shooter.unturned, eye, target.unturned, *others)


@kept_with_its_map(4096)
def _cover(barriers: Barriers, shooter: Body, eye: float, target: Body, *others: Body) -> Cover:
    sight = _Sight(shooter.at, shooter.elevation + eye, target)
    solid: list[Path] = []
    soft: list[Path] = []
    hiding: list[Segment] = []

    def hide(shadows: list[Path], a: Point, b: Point, base: float, top: float) -> None:
        if (part := sight.clip(a, b)) and (shadow := sight.shadow(part, base, top)):
            shadows.append(shadow)
            hiding.append((sight.on_map(part[0]), sight.on_map(part[1])))

    for piece in barriers.in_sight(shooter.at, target.at, target.radius):
        if piece.kind != "window" and not looks_through(shooter, piece):
            for a, b in _jambs(piece):
                hide(solid if piece.solid else soft, a, b, -math.inf, piece.top)
    for body in others:
        hide(soft, *sight.edges(body), body.elevation, body.elevation + body.posture_height)

    hard = _share(solid)
    return Cover(
        solid=hard,
        soft=round(_share(solid + soft) - hard, 9) if soft else 0.0,
        cone=(shooter.at, *sight.edges(target)),
        barriers=tuple(hiding),
        solid_shadows=tuple(solid),
        soft_shadows=tuple(soft),
        aspect=target.width / target.posture_height,
    )


def looks_through(shooter: Body, piece: Piece) -> bool:
    """An arrow slit hides nothing from one who stands at it."""
    return (
        piece.kind == "slit" and distance_to(shooter.at, piece.a, piece.b) <= shooter.width + SLACK
    )


def _jambs(piece: Piece) -> list[Segment]:
    """What is solid of it: all, or all but the opening of a slit."""
    if piece.kind != "slit":
        return [(piece.a, piece.b)]
    jamb = max(0.0, math.dist(piece.a, piece.b) - _SLIT) / 2
    return [(end, toward(end, other, jamb)) for end, other in (piece.ends, piece.ends[::-1])]


def _share(shadows: list[Path]) -> float:
    if not shadows:
        return 0.0
    return round(float(shapely.union_all([shapely.Polygon(s) for s in shadows]).area), 9)


class _Sight:
    """The shooter's view: x runs to the target and y to the right."""

    def __init__(self, start: Point, eye: float, target: Body) -> None:
        self.start, self.eye, self.target = start, eye, target
        self.way = bearing(start, target.at)
        self.far = math.dist(start, target.at)
        self.in_view = partial(frame, start, self.way)

    def edges(self, body: Body) -> Segment:
        return across(body.at, self.way, body.radius)

    def on_map(self, point: Point) -> Point:
        return ahead(ahead(self.start, self.way, point[0]), self.way + 90, point[1])

    def clip(self, a: Point, b: Point) -> Segment | None:
        """The part of a segment inside the triangle between shooter and outline."""
        (ax, ay), (bx, by) = self.in_view(a), self.in_view(b)
        far, radius = self.far, self.target.radius
        low, high = 0.0, 1.0
        for first, second in (
            (ax - 1e-6, bx - 1e-6),
            (far - 1e-6 - ax, far - 1e-6 - bx),
            (ax * radius - ay * far, bx * radius - by * far),
            (ax * radius + ay * far, bx * radius + by * far),
        ):
            if first < 0 and second < 0:
                return None
            if first < 0:
                low = max(low, first / (first - second))
            elif second < 0:
                high = min(high, first / (first - second))
        if low >= high:
            return None
        return between((ax, ay), (bx, by), low), between((ax, ay), (bx, by), high)

    def shadow(self, part: Segment, base: float, top: float) -> Path | None:
        """What a clipped barrier hides, in the unit square of the outline."""
        target = self.target

        def project(point: Point, height: float) -> Point:
            scale = self.far / point[0]
            aside = point[1] * scale / target.width + 0.5
            if math.isinf(height):
                return aside, math.copysign(1e3, height)
            up = (self.eye + (height - self.eye) * scale - target.elevation) / target.posture_height
            return aside, up

        a, b = part
        tops = [project(a, top), project(b, top)]
        if abs(tops[0][0] - tops[1][0]) < 1e-9:
            return None
        floor = min(-1.0, tops[0][1], tops[1][1]) - 1
        bases = [
            (x, floor if math.isinf(base) else y) for x, y in (project(b, base), project(a, base))
        ]
        hidden = shapely.Polygon(tops + bases).intersection(_OUTLINE)
        if hidden.area < 1e-12:
            return None
        return tuple(map(tuple, shapely.get_coordinates(hidden).tolist()))
