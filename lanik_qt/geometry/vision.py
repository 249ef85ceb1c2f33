"""What light falls on, and what a fighter sees."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from lanik_qt.geometry.barriers import Barriers, Piece, WallIndex, cast
from lanik_qt.geometry.battlefield import RAMPART
from lanik_qt.geometry.cover import looks_through
from lanik_qt.geometry.sight import Sight
from lanik_qt.model.blocks import Block
from lanik_qt.model.facts import Body
from lanik_qt.model.keeping import kept_for_the_game, kept_with_its_map
from lanik_qt.model.plane import SLACK, Point, bearing

# Light passes over anything lower, in metres.
_FLAME = 1.8
# One whose head is this far above the viewer's eye may show over what hides the ground.
_TOWERING = 0.4


class Area:
    """A shape that is the same object while it does not change, so work on it can be kept."""

    def __init__(self, shape: BaseGeometry, earlier: "Area | None" = None) -> None:
        self.shape = shape
        self.earlier: Area | None = None  # as it was before a door swung
        self.change: BaseGeometry = changed(earlier, self) if earlier else shape
        shapely.prepare(shape)
        if earlier:
            self.earlier, earlier.earlier = earlier, None


def changed(before: Area, after: Area) -> BaseGeometry:
    """A convex shape around all in which the two differ."""
    for one, other in ((before, after), (after, before)):
        if one.earlier is other:
            return one.change

    def edges(area: Area) -> set[tuple[complex, complex]]:
        return set(pairwise(shapely.get_coordinates(area.shape).view(complex).ravel().tolist()))

    ends = np.array(list(edges(before) ^ edges(after)), complex).view(float).reshape(-1, 2)
    return shapely.LineString(ends).convex_hull


def united(areas: Iterable[Area]) -> BaseGeometry:
    shapes = [area.shape for area in areas]
    return shapes[0] if len(shapes) == 1 else shapely.union_all(shapes)


@kept_for_the_game(1024)
def _overlap(field: Area, pool: Area) -> Area | None:
    if not field.shape.intersects(pool.shape):
        return None
    if field.earlier and not pool.shape.intersects(field.change):
        return _overlap(field.earlier, pool)
    if pool.earlier and not field.shape.intersects(pool.change):
        return _overlap(field, pool.earlier)
    both = field.shape & pool.shape
    if both.area >= pool.shape.area * (1 - 1e-9):
        return pool
    if not isinstance(both, shapely.Polygon | shapely.MultiPolygon):  # they also touch somewhere
        both = shapely.MultiPolygon([part for part in shapely.get_parts(both) if part.area])
    return Area(both)


def lit_parts(fields: Iterable[Area], pool: Area) -> list[Area]:
    """What they see of it. Once one sees all of it, the rest need not look."""
    parts = []
    for field in fields:
        if (part := _overlap(field, pool)) is pool:
            return [pool]
        if part:
            parts.append(part)
    return parts


@lru_cache(maxsize=64)
def _disc(at: Point, radius: float) -> Area:
    return Area(shapely.Point(at).buffer(radius, 12))


@lru_cache(maxsize=256)
def _around(block: Block) -> Area:
    """As far as it can be in touch with another."""
    return Area(shapely.Polygon(block.outline).buffer(RAMPART, 3))


_Last = list[tuple[frozenset[int], Area]]  # with what was clear then


class _Outlooks:
    """What was last seen from each place on a map. A door changes only those that touch it."""

    def __init__(self, index: WallIndex) -> None:
        walls, self._sight = index.walls, Sight(index)
        self._line = lru_cache(maxsize=64)(lambda id: shapely.LineString(walls[id].points))
        self._last = lru_cache(maxsize=512)(lambda *place: _Last())
        # Apart, or each drag would crowd them out.
        self._lamps = {lamp.at: defaultdict[object, _Last](list) for lamp in index.board.lamps}

    def seen(self, at: Point, eye: float, clear: frozenset[int], within: float) -> Area:
        last = self._lamps[at][eye, within] if at in self._lamps else self._last(at, eye, within)
        for was_clear, area in last:
            if not any(area.shape.dwithin(self._line(id), SLACK) for id in was_clear ^ clear):
                break
        else:
            seen = self._sight.seen_from(at, eye, clear, within)
            shape = seen if within == math.inf else seen & _disc(at, within).shape
            area = Area(shape, last[0][1] if last else None)
        # The one before is kept, as a door that is opened is often shut again.
        last[:] = [(clear, area), *(each for each in last if each[1] is not area)][:2]
        return area


@kept_with_its_map(1)
def _outlooks_of(index: WallIndex) -> _Outlooks:
    return _Outlooks(index)


class Vision:
    def __init__(self, barriers: Barriers, eye_share: float) -> None:
        self._barriers, self._index, self._eye_share = barriers, barriers.index, eye_share

    def _flame(self, at: Point) -> float:
        return self._index.land.height(at) + _FLAME

    def lights(self, source: Point, radius: float, point: Point) -> bool:
        return math.dist(source, point) <= radius + SLACK and not self._barriers.screen(
            source, point, self._flame(source)
        )

    @cached_property
    def _clear_to_light(self) -> frozenset[int]:
        walls = self._index.board.walls
        return self._barriers.open_doors | {w.id for w in walls if w.kind not in ("wall", "door")}

    def pool(self, at: Point, radius: float) -> Area:
        flame = self._flame(at) - SLACK
        return _outlooks_of(self._index).seen(at, flame, self._clear_to_light, radius)

    @cached_property
    def lamplight(self) -> tuple[Area, ...]:
        """One pool for each lamp."""
        return tuple(self.pool(lamp.at, lamp.radius) for lamp in self._index.board.lamps)

    def felt(self, body: Body) -> list[Area]:
        """What he knows of without seeing it."""
        near = _around(body.as_block) if body.block else _disc(body.at, max(body.reach, body.width))
        return lit_parts([self.field(body)], near)

    @cached_property
    def _slits(self) -> list[Piece]:
        return [piece for piece in self._index.pieces if piece.kind == "slit"]

    def eye(self, body: Body) -> float:
        return body.elevation + body.posture_height * self._eye_share

    def field(self, body: Body) -> Area:
        """All that he would see by day."""
        slits = {piece.wall for piece in self._slits if looks_through(body, piece)}
        clear = self._barriers.open_doors | slits
        return _outlooks_of(self._index).seen(body.at, self.eye(body), clear, math.inf)

    def may_show(self, body: Body, eye: float) -> bool:
        towers = body.elevation + body.posture_height >= eye + _TOWERING
        return towers or any(looks_through(body, piece) for piece in self._slits)

    def shows_above(self, viewer: Body, other: Body) -> bool:
        """Whether his head shows though his ground is hidden: on a height, or at an arrow slit."""
        eye, head = self.eye(viewer), other.elevation + other.posture_height
        way, far = bearing(viewer.at, other.at), math.dist(viewer.at, other.at)
        return all(
            piece.kind == "window"
            or looks_through(other, piece)
            or looks_through(viewer, piece)
            or piece.top < eye + (head - eye) * min(1, cast(viewer.at, way, [piece]) / (far or 1))
            for piece in self._barriers.in_sight(viewer.at, other.at)
        )


@kept_with_its_map(1)
def rooms(index: WallIndex) -> Iterable[shapely.Polygon]:
    walls = [p.ends for p in index.pieces if p.kind != "ledge" and not p.top < _FLAME]
    frame = shapely.box(0, 0, *index.board.size).boundary
    lines = shapely.union_all([frame, shapely.MultiLineString(walls)], grid_size=0.01)
    return list(shapely.get_parts(shapely.polygonize(shapely.get_parts(lines))))


def room_at(index: WallIndex, point: Point) -> shapely.Polygon | None:
    """What walls and doors enclose around a point, open doors too."""
    return next((room for room in rooms(index) if shapely.intersects_xy(room, *point)), None)
