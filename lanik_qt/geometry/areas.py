"""Who is in the templates that a GM lays down."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import shapely

from lanik_qt.geometry.barriers import Barriers
from lanik_qt.model.board import Template
from lanik_qt.model.facts import Body, Inside
from lanik_qt.model.plane import SLACK, Path, Point, across, ahead, bearing
from lanik_qt.model.state import House

_ARC_STEP = 1.0  # degrees; at 100 m the chords stray by 4 mm


def inside(template: Template, bodies: Iterable[Body], barriers: Barriers, house: House) -> Inside:
    """Any part of a body counts. Whoever a cone or a line starts from is not in it."""
    outline, area = _area(
        template, house["cone_angle"], house["line_width"], barriers.index.board.hexes
    )
    start, far = template.start, math.dist(template.start, template.end) + house["line_width"]
    present = [
        body
        for body in bodies
        if not body.awaited
        and math.dist(body.at, start) <= far + sum(body.block or (body.width,))
        and (template.shape == "circle" or math.dist(body.at, start) > SLACK)
    ]
    if not present:
        return Inside(outline, (), ())
    places = shapely.points([body.at for body in present])
    gaps = np.asarray(shapely.distance(area, places)).tolist()
    under = [
        body
        for body, gap in zip(present, gaps, strict=True)
        if gap <= body.radius + SLACK
        or (body.block and area.intersects(shapely.Polygon(body.as_block.outline)))
    ]
    source = barriers.index.land.height(start) + SLACK
    shielded = [
        b.id
        for b in under
        if all(
            barriers.screen(start, at, max(source, b.elevation + b.posture_height))
            for at in _exposed(b, area)
        )
    ]
    return Inside(outline, tuple(b.id for b in under if b.id not in shielded), tuple(shielded))


def _exposed(body: Body, area: shapely.Polygon) -> list[Point]:
    """A man's middle, or places all round the part of a unit that is in it."""
    part = body.block and area & shapely.Polygon(body.as_block.outline)
    if not part:
        return [body.at]
    rim = part.simplify(0.5).segmentize(max(1, part.length / 12))
    return list(map(tuple, shapely.get_coordinates(rim).tolist()))


@lru_cache(maxsize=64)
def _area(
    template: Template, cone_angle: float, line_width: float, hexes: bool
) -> tuple[Path, shapely.Polygon]:
    outline = _outline(template, cone_angle, line_width, hexes)
    return outline, shapely.Polygon(outline)


def _outline(template: Template, cone_angle: float, line_width: float, hexes: bool) -> Path:
    start = template.start
    way, far = bearing(start, template.end), math.dist(start, template.end)

    def rim(degrees: float) -> Point:
        """So many hexes lie nearer between two rows than along one."""
        share = math.cos(math.pi / 6) / math.cos(math.radians(degrees % 60 - 30)) if hexes else 1
        return ahead(start, degrees, far * share)

    if template.shape == "line":
        half = line_width / 2
        return (*across(start, way, half), *across(rim(way), way, half)[::-1])
    spread = 360 if template.shape == "circle" else cone_angle
    steps = math.ceil(spread / _ARC_STEP)
    arc = [rim(way + spread * (n / steps - 0.5)) for n in range(steps + 1)]
    return tuple(arc[:-1]) if template.shape == "circle" else (start, *arc)
