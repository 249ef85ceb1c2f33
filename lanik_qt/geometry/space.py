"""Where the centre of a disc may be among walls, cut into triangles of one pace each."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from lanik_qt.model.plane import SLACK, Point, Segment, between

Zone = tuple[shapely.Geometry, float]
Array = NDArray[Any]

# A way may cross the edge of a zone at a gate, and these are at most this far apart.
_GATE_SPACING = 0.5
_MOST_GATES = 4000
_LARGEST_CREATURE = 4.0  # its radius
# The margin round a wall stays between the radius and SLACK less, so an exact gap is open.
_WALL_DETAIL, _PLAY, _SAG = 0.001, 0.0015, 0.007
# Triangulating takes more than linear time, so a large map is first cut into tiles.
_CORNERS_PER_TILE = 600
_HAIR = 1e-6


class Spot(NamedTuple):
    at: Point
    inside: Point  # the same, but strictly within the triangle
    triangle: int


class Space:
    """Never changed once built, so that threads may share it."""

    def __init__(
        self, walls: Sequence[Segment], radius: float, size: Point, zones: Sequence[Zone]
    ) -> None:
        self.radius, self.size = radius, size
        ends = np.array([(*a, *b) for a, b in walls if a != b], dtype=float).reshape(-1, 2, 2)
        pieces = np.asarray(shapely.linestrings(ends))
        self._walls = shapely.STRtree(pieces)
        # Given a list, shapely lets go of Python's lock meanwhile.
        self.free = shapely.difference([shapely.box(0, 0, *size)], _margins(pieces, radius))[0]
        slow = [(_mended(shape), 1 / share) for shape, share in zones if share < 1]
        self._cores = shapely.STRtree([shapely.buffer(shape, -10 * _HAIR) for shape, _ in slow])
        self._core_paces = np.array([pace for _, pace in slow])
        edges = [edge for shape, _ in slow if (edge := shapely.boundary(shape))]
        self.spacing = max(
            _GATE_SPACING * _coarseness(radius), sum(edge.length for edge in edges) / _MOST_GATES
        )
        faces, rooms, paces = self._faces(edges, slow)
        self.corners, face = _triangulated(faces)
        self._tiles = shapely.STRtree(faces)
        self._firsts: list[int] = np.searchsorted(face, np.arange(len(faces) + 1)).tolist()
        # Rows of least x and y, and of the negatives of the greatest.
        self._bounds = np.vstack((self.corners.min(axis=1).T, -self.corners.max(axis=1).T))
        self.room: Array = rooms[face]  # no way leads from one room to another
        self.pace: Array = paces[face]  # the cost of a metre

    def _faces(
        self, edges: list[shapely.Geometry], slow: list[tuple[shapely.Geometry, float]]
    ) -> tuple[Array, Array, Array]:
        """Polygons that meet corner to corner, with the room and the pace of each."""
        rooms = shapely.get_parts(self.free)
        rooms = rooms[~shapely.is_empty(rooms)]
        cuts = _tile_lines(self.free, self.size)
        strips = [-math.inf, *(shapely.bounds(line)[0] for line in cuts[::2]), math.inf]
        if edges:
            # Snapped, or a sliver between two slow zones would be a fast lane.
            cuts.append(shapely.union_all(edges, grid_size=_HAIR).segmentize(self.spacing))
        faces = rooms
        if cuts and len(rooms):
            faces = _polygonized(shapely.union_all([self.free.boundary, *cuts]), strips)
        samples = shapely.STRtree(shapely.point_on_surface(faces))
        paces = np.ones(len(faces))
        for shape, pace in slow:
            paces[samples.query(shape, "intersects")] = pace
        room, kept = samples.query(rooms, "intersects")
        return faces[kept], room, paces[kept]

    def entry(self, start: Point) -> Spot | None:
        """The nearest free spot that he can step to without going deeper into a wall."""
        return self._nearest(start, self.radius)

    def landing(self, goal: Point) -> Spot | None:
        """The nearest free spot on the same side of the walls."""
        return self._nearest(self._boxed(goal), 0.0)

    def clear(self, a: Point, b: Point, pace: float) -> bool:
        """Whether a leg keeps off the walls, and off all ground that is slower than this."""
        leg = shapely.linestrings((a, b))
        if (self._core_paces[self._cores.query(leg, "intersects")] > pace).any():
            return False
        return not len(self._walls.query(leg, "dwithin", self.radius - SLACK + _HAIR))

    def _boxed(self, point: Point) -> Point:
        return min(max(point[0], 0.0), self.size[0]), min(max(point[1], 0.0), self.size[1])

    def _nearest(self, point: Point, keep_off: float) -> Spot | None:
        here = shapely.Point(point)
        near, triangles = self._around(point, 0)
        if len(found := near[shapely.intersects(here, triangles)]):
            return self._spot(point, int(found[0]))
        outside = math.dist(point, self._boxed(point))
        for radii in (1.05, 2, 4, 12):
            near, triangles = self._around(point, within := outside + radii * self.radius)
            close = shapely.dwithin(here, triangles, within)
            near, steps = near[close], shapely.shortest_line(here, triangles[close])
            order = np.argsort(shapely.length(steps), kind="stable")
            for step, triangle in zip(steps[order], near[order].tolist(), strict=True):
                x, y = shapely.get_coordinates(step)[1].tolist()
                if self._may_step(point, (x, y), keep_off):
                    return self._spot((x, y), triangle)
        return None

    def _around(self, point: Point, far: float) -> tuple[Array, Array]:
        """The triangles whose boxes are that near, in order. To keep all as shapes costs more."""
        (x, y), firsts = point, self._firsts
        box = shapely.linestrings(((x - far, y - far), (x + far, y + far)))
        limits, near = np.array([[x + far], [y + far], [far - x], [far - y]]), [np.empty(0, int)]
        for face in sorted(self._tiles.query(box).tolist()):
            bounds = self._bounds[:, firsts[face] : firsts[face + 1]]
            near.append(np.flatnonzero((bounds <= limits).all(axis=0)) + firsts[face])
        return (found := np.concatenate(near)), np.asarray(shapely.polygons(self.corners[found]))

    def _may_step(self, start: Point, end: Point, keep_off: float) -> bool:
        # It begins a hair late, so that a point on the very line of a wall can leave it.
        step = shapely.linestrings((between(start, end, _HAIR), end))
        walls = self._walls.geometries[self._walls.query(step, "dwithin", keep_off + _HAIR)]
        allowed = np.minimum(shapely.distance(shapely.Point(start), walls), keep_off) - SLACK
        return bool((shapely.distance(step, walls) > np.maximum(allowed + _HAIR, 1e-12)).all())

    def _spot(self, at: Point, triangle: int) -> Spot:
        x, y = (self.corners[triangle].sum(axis=0) / 3).tolist()
        return Spot(at, between(at, (x, y), _HAIR / (_HAIR + math.dist(at, (x, y)))), triangle)


def _coarseness(radius: float) -> float:
    """What fills a hex needs no finer ways, for its size, than a man does."""
    return 2 * radius if radius > _LARGEST_CREATURE else 1.0


def _margins(pieces: Array, radius: float) -> shapely.Geometry:
    lines = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(pieces)))
    lines = shapely.simplify(lines, _WALL_DETAIL)
    sag = _SAG * _coarseness(radius)
    width = max(radius - _PLAY, _PLAY) + sag - _SAG
    # GEOS rounds the number of chords in an arc, so one may be half as long again as asked.
    chord = 2 * math.acos(max(0.0, 1 - sag / width)) / 1.5
    return shapely.union_all(shapely.buffer(lines, width, quad_segs=math.ceil(math.pi / 2 / chord)))


def _mended(shape: shapely.Geometry) -> shapely.Geometry:
    return shapely.make_valid(shape, method="structure", keep_collapsed=False)


def _tile_lines(free: shapely.Geometry, size: Point) -> list[shapely.Geometry]:
    corners = shapely.get_coordinates(free)
    across = round(math.sqrt(len(corners) / _CORNERS_PER_TILE))
    if across < 2:
        return []
    # The odd offset keeps the lines off the corners, where they would leave slivers.
    cuts = np.quantile(corners, np.arange(1, across) / across, axis=0) + 0.01237
    return [
        shapely.LineString(ends)
        for x, y in cuts.tolist()
        for ends in (((x, -1), (x, size[1] + 1)), ((-1, y), (size[0] + 1, y)))
    ]


def _polygonized(noded: shapely.Geometry, strips: list[float]) -> Array:
    """Strip by strip, as Python's lock is held for each."""
    lines = shapely.get_parts(noded)
    west, _, east, _ = shapely.bounds(lines).T
    within = (lines[(west >= a - _HAIR) & (east <= b + _HAIR)] for a, b in pairwise(strips))
    return np.asarray(shapely.get_parts([shapely.polygonize(each) for each in within]))


def _triangulated(faces: Array) -> tuple[Array, Array]:
    """Each triangle's corners, in the order of rising angle, and the number of its face."""
    cut = shapely.constrained_delaunay_triangles
    # Face by face, as Python's lock is held while shapes are read and freed.
    rings = [shapely.get_coordinates(cut(face)).reshape(-1, 4, 2)[:, :3] for face in faces]
    corners = np.concatenate([np.empty((0, 3, 2)), *rings])
    face = np.repeat(np.arange(len(faces)), [len(each) for each in rings])
    (ax, ay), (bx, by) = (corners[:, 1] - corners[:, 0]).T, (corners[:, 2] - corners[:, 0]).T
    # All turn the same way, and the sum is not misled by a flat one.
    return corners if (ax * by - ay * bx).sum() > 0 else corners[:, ::-1], face
