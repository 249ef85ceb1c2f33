"""What lies in an area: water, lamplight, and the templates that a GM lays down."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import shapely

from lanik_qt.geometry.barriers import Barriers
from lanik_qt.model.board import Board, Template
from lanik_qt.model.facts import Body, Inside
from lanik_qt.model.plane import SLACK, Path, Point, across, ahead, bearing, foot, toward
from lanik_qt.model.state import House

# Lamplight passes over anything lower, in metres.
_LAMP_HEIGHT = 1.8
_ARC_STEP = 1.0  # degrees; at 100 m the chords stray by 4 mm


class Waters:
    def __init__(self, board: Board) -> None:
        self._beneath = math.inf if board.ground == "water" else 0.0
        wet = self._beneath or any(floor.ground == "water" for floor in board.floors)
        # A later floor lies on an earlier one, so a bridge is dry.
        self._floors = [
            (shapely.Polygon(f.points), (f.depth or math.inf) if f.ground == "water" else 0.0)
            for f in reversed(board.floors if wet else ())
        ]

    def depth(self, point: Point) -> float:
        for outline, depth in self._floors:
            if shapely.intersects_xy(outline, *point):
                return depth
        return self._beneath


def lit(point: Point, barriers: Barriers) -> bool:
    return any(
        math.dist(lamp.at, point) <= lamp.radius + SLACK
        and not barriers.screen(lamp.at, point, _LAMP_HEIGHT)
        for lamp in barriers.index.board.lamps
    )


def lamplight(barriers: Barriers) -> tuple[Path, ...]:
    """The edges of all that is lit, for drawing."""
    pools = []
    for lamp in barriers.index.board.lamps:
        at, beyond = lamp.at, 4 * lamp.radius
        shadows = [
            shapely.MultiPoint(
                [
                    p.a,
                    p.b,
                    *(
                        toward(at, on, beyond + math.dist(at, on))
                        for on in (p.a, foot(at, p.a, p.b), p.b)
                    ),
                ]
            ).convex_hull
            for p in barriers.near(at, at, lamp.radius)
            if p.solid and p.top >= _LAMP_HEIGHT
        ]
        pools.append(shapely.Point(at).buffer(lamp.radius) - shapely.union_all(shadows))
    rings = shapely.get_rings(shapely.get_parts(shapely.union_all(pools)))
    return tuple(tuple(ring.coords) for ring in rings)


def inside(template: Template, bodies: Iterable[Body], barriers: Barriers, house: House) -> Inside:
    """Any part of a body counts. Whoever a cone or a line starts from is not in it."""
    outline, area = _area(template, house["cone_angle"], house["line_width"])
    start, far = template.start, math.dist(template.start, template.end) + house["line_width"]
    present = [
        body
        for body in bodies
        if not body.awaited
        and math.dist(body.at, start) <= far + body.width
        and (template.shape == "circle" or math.dist(body.at, start) > SLACK)
    ]
    if not present:
        return Inside(outline, (), ())
    places = shapely.points([body.at for body in present])
    gaps = np.asarray(shapely.distance(area, places)).tolist()
    under = [body for body, gap in zip(present, gaps, strict=True) if gap <= body.radius + SLACK]
    shielded = [b.id for b in under if barriers.screen(start, b.at, b.elevation + b.posture_height)]
    return Inside(outline, tuple(b.id for b in under if b.id not in shielded), tuple(shielded))


@lru_cache(maxsize=64)
def _area(template: Template, cone_angle: float, line_width: float) -> tuple[Path, shapely.Polygon]:
    outline = _outline(template, cone_angle, line_width)
    return outline, shapely.Polygon(outline)


def _outline(template: Template, cone_angle: float, line_width: float) -> Path:
    start, end = template.start, template.end
    way, far = bearing(start, end), math.dist(start, end)
    if template.shape == "line":
        half = line_width / 2
        return (*across(start, way, half), *across(end, way, half)[::-1])
    spread = 360 if template.shape == "circle" else cone_angle
    steps = math.ceil(spread / _ARC_STEP)
    arc = [ahead(start, way + spread * (n / steps - 0.5), far) for n in range(steps + 1)]
    return tuple(arc[:-1]) if template.shape == "circle" else (start, *arc)
