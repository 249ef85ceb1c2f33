"""What light falls on, and what a fighter sees."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from lanik_qt.geometry.barriers import Barriers, Piece, WallIndex, cast
from lanik_qt.geometry.cover import looks_through
from lanik_qt.geometry.sight import Sight
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import SLACK, Point, bearing

# Light passes over anything lower, in metres.
_FLAME = 1.8
# One whose head is this far above the viewer's eye may show over what hides the ground.
_TOWERING = 0.4
_sight_of = lru_cache(maxsize=2)(Sight)


@lru_cache(maxsize=2)
def _pools_of(index: WallIndex) -> Callable[[Point, float, float, frozenset[int]], BaseGeometry]:
    """Kept from one door to the next, as most doors are far from most lights."""

    @lru_cache(maxsize=512)
    def pool(at: Point, flame: float, radius: float, clear: frozenset[int]) -> BaseGeometry:
        seen = _sight_of(index).seen_from(at, flame, clear, radius)
        return seen & shapely.Point(at).buffer(radius, 12)

    return pool


def lit_part(field: BaseGeometry, pools: Iterable[BaseGeometry]) -> list[BaseGeometry]:
    shapely.prepare(field)
    return [field & pool for pool in pools if field.intersects(pool)]


class Vision:
    def __init__(self, barriers: Barriers, eye_share: float) -> None:
        self._barriers, self._index, self._eye_share = barriers, barriers.index, eye_share
        self.field = lru_cache(maxsize=512)(self._field)
        self.lamplit = lru_cache(maxsize=512)(self._lamplit)
        self.pool = lru_cache(maxsize=512)(self._pool)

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

    def _pool(self, at: Point, radius: float) -> BaseGeometry:
        near = {piece.wall for piece in self._index.near(at, at, radius)}
        flame, clear = self._flame(at) - SLACK, self._clear_to_light & near
        return _pools_of(self._index)(at, flame, radius, clear)

    @cached_property
    def lamplight(self) -> BaseGeometry:
        return shapely.union_all(self._pools)

    @cached_property
    def _pools(self) -> list[BaseGeometry]:
        return [self.pool(lamp.at, lamp.radius) for lamp in self._index.board.lamps]

    def _lamplit(self, body: Body) -> BaseGeometry:
        """What he sees in the dark without a torch: what lamps light, and what he can touch."""
        near = shapely.Point(body.at).buffer(max(body.reach, body.width), 6)
        pools = [near] if body.blind else [near, *self._pools]
        return shapely.union_all(lit_part(self.field(body), pools))

    @cached_property
    def _slits(self) -> list[Piece]:
        return [piece for piece in self._index.pieces if piece.kind == "slit"]

    def eye(self, body: Body) -> float:
        return body.elevation + body.posture_height * self._eye_share

    def _field(self, body: Body) -> BaseGeometry:
        """All that he would see by day."""
        slits = {piece.wall for piece in self._slits if looks_through(body, piece)}
        clear = self._barriers.open_doors | slits
        return _sight_of(self._index).seen_from(body.at, self.eye(body), clear)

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


@lru_cache(maxsize=1)
def _rooms(index: WallIndex) -> Iterable[shapely.Polygon]:
    walls = [p[:2] for p in index.pieces if p.kind != "ledge" and not p.top < _FLAME]
    frame = shapely.box(0, 0, *index.board.size).boundary
    lines = shapely.union_all([frame, shapely.MultiLineString(walls)], grid_size=0.01)
    return list(shapely.get_parts(shapely.polygonize(shapely.get_parts(lines))))


def room_at(index: WallIndex, point: Point) -> shapely.Polygon | None:
    """What walls and doors enclose around a point, open doors too."""
    return next((room for room in _rooms(index) if shapely.intersects_xy(room, *point)), None)
