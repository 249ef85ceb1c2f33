"""The lie of the land: its height, its going, and the ledges between its levels."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar, get_args

import shapely
from shapely.geometry.base import BaseGeometry

from lanik_qt.model.board import Board, Floor, TerrainClass
from lanik_qt.model.facts import Footing, Surface, Tread
from lanik_qt.model.plane import Path, Point, Segment, across, bearing, between

_CLASSES: tuple[TerrainClass, ...] = get_args(TerrainClass)
FIRM = Footing()
K = TypeVar("K")


class Ledge(NamedTuple):
    """The high side lies to the right of the way from `a` to `b`."""

    a: Point
    b: Point
    top: float
    drop: float


def shape_of(floor: Floor) -> BaseGeometry:
    """An outline that crosses itself is all that it encloses."""
    return shapely.make_valid(
        shapely.Polygon(floor.points), method="structure", keep_collapsed=False
    )


def indoors(board: Board, wish: Point) -> Point:
    """In a dungeon, the nearest place that is not solid rock."""
    rooms = [shape_of(floor) for floor in board.floors if floor.room and board.ground == "rock"]
    if not rooms or shapely.intersects_xy(list(map(shape_of, board.floors)), *wish).any():
        return wish
    inner = shapely.GeometryCollection(shapely.buffer(rooms, -0.6).tolist())
    if inner.is_empty:
        return wish
    x, y = shapely.shortest_line(inner, shapely.Point(wish)).coords[0]
    return x, y


def _beside(a: Point, b: Point) -> Segment:
    return across(between(a, b), bearing(a, b), 1e-3)


class Land:
    def __init__(self, board: Board) -> None:
        self._board, floors = board, board.floors
        self.level = not any(floor.height for floor in floors)
        self.floors_at = lru_cache(maxsize=2048)(self._floors_at)
        self.firm = board.ground != "water" and not any(
            floor.ground == "water" or floor.terrain != "light" for floor in floors
        )

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree([shape_of(floor) for floor in self._board.floors])

    def _floors_at(self, point: Point) -> list[int]:
        """By their places in the board's list, the topmost first."""
        return sorted(self._tree.query(shapely.Point(point), "intersects").tolist(), reverse=True)

    def _layers(self, point: Point) -> Iterator[Floor]:
        return (self._board.floors[n] for n in self.floors_at(point))

    def height(self, point: Point) -> float:
        """A road climbs a hill, and bridges a pit."""
        road = False
        for floor in () if self.level else self._layers(point):
            if floor.height > 0 or (floor.height and not road):
                return floor.height
            road = road or floor.road
        return 0.0

    def footing(self, point: Point) -> Footing:
        """A road eases the terrain beneath it by a class, and bridges water."""
        if self.firm:
            return FIRM
        road = False
        for floor in self._layers(point):
            if floor.road:
                road = True
            elif floor.ground == "water":
                return FIRM if road else Footing(floor.terrain, floor.depth or math.inf)
            else:
                return Footing(_CLASSES[max(0, _CLASSES.index(floor.terrain) - road)])
        return Footing(depth=math.inf) if self._board.ground == "water" and not road else FIRM

    def surface(self, point: Point) -> Surface:
        top = next(self._layers(point), None)
        return Surface(top.ground, top.road) if top else Surface(self._board.ground)

    def profile(self, a: Point, b: Point) -> list[Tread]:
        parts = ((a, b),) if a == b or (self.firm and self.level) else self._split(a, b)
        return [
            Tread(math.dist(a, start), math.dist(a, end), self.height(at), self.footing(at))
            for start, end in parts
            for at in (between(start, end),)
        ]

    @cached_property
    def _edges(self) -> BaseGeometry:
        return shapely.union_all(shapely.boundary(self._tree.geometries))

    def _split(self, a: Point, b: Point) -> Iterator[Segment]:
        """At the edges of the areas."""
        line = shapely.LineString((a, b))
        near = shapely.boundary(self._tree.geometries.take(self._tree.query(line)))
        crossings = shapely.get_coordinates(shapely.intersection(near, line)).tolist()
        shares = {round(math.dist(a, point) / line.length, 9) for point in crossings}
        return pairwise(
            (a, *(between(a, b, share) for share in sorted(shares) if 0 < share < 1), b)
        )

    def stretches(self, path: Path) -> list[tuple[float, Footing]]:
        legs = (leg for leg in pairwise(path) if leg[0] != leg[1])
        parts = legs if self.firm else (part for leg in legs for part in self._split(*leg))
        return [(math.dist(*part), self.footing(between(*part))) for part in parts]

    def foundations(self, a: Point, b: Point) -> Iterable[tuple[Point, Point, float]]:
        """A wall in lengths that each stand at one height. On an edge, that of the higher side."""
        if self.level:
            return ((a, b, 0.0),)
        return ((*part, max(map(self.height, _beside(*part)))) for part in self._split(a, b))

    def _sorted_by(self, key: Callable[[Point], K]) -> dict[K, BaseGeometry]:
        edges = shapely.union(self._edges, shapely.box(0, 0, *self._board.size).boundary)
        cells: dict[K, list[BaseGeometry]] = {}
        for cell in shapely.get_parts(shapely.polygonize([edges])):
            cells.setdefault(key(cell.representative_point().coords[0]), []).append(cell)
        return {kind: shapely.union_all(parts) for kind, parts in cells.items()}

    @cached_property
    def zones(self) -> dict[Footing, BaseGeometry]:
        """Wherever the going is not firm."""
        found = {} if self.firm else self._sorted_by(self.footing)
        return {going: area for going, area in found.items() if going != FIRM}

    @cached_property
    def levels(self) -> dict[float, BaseGeometry]:
        return (
            {0.0: shapely.box(0, 0, *self._board.size)}
            if self.level
            else self._sorted_by(self.height)
        )

    def ledges(self) -> Iterator[Ledge]:
        for line in () if self.level else shapely.get_parts(self._edges):
            for a, b in pairwise(line.coords):
                sides = _beside(a, b)
                left, right = map(self.height, sides)
                stairs = (floor.stairs for side in sides for floor in self._layers(side))
                if left != right and not any(stairs):
                    ends = (a, b) if right > left else (b, a)
                    yield Ledge(*ends, max(left, right), abs(left - right))
