"""The measurements of a large battle. Their cost follows the number of blocks, never of men."""

import copy
import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from lanik_qt.geometry.barriers import Piece, WallIndex, cast
from lanik_qt.geometry.blocks import meeting, separation, stretch
from lanik_qt.model.blocks import FACES, Block, Screen, Stop, Touch
from lanik_qt.model.facts import Body
from lanik_qt.model.keeping import kept_with_its_map
from lanik_qt.model.plane import Path, Point, across, ahead, bearing, between, foot, frame, toward

if TYPE_CHECKING:
    from lanik_qt.geometry.survey import Terrain

# In metres.
_DRESSED, _REACH, RAMPART = 1.0, 2.0, 5.0
_LOW, _HIGH, _LEAST = 1.3, 3.0, 0.3
_GATEWAY = 12.0
_MOST_RAYS = 40
_A_MAN = Body(0, "", (0, 0), 0, 2.0, 1.8, 1.8, 0, 0, False, False, False, stride=_LOW)


class MapBattlefield:
    """Implements `Battlefield`."""

    def __init__(self, bodies: Iterable[Body], terrain: "Terrain") -> None:
        self._bodies = {body.id: body for body in bodies}
        self.blocks = {id: body.as_block for id, body in self._bodies.items()}
        self._rows = {id: n for n, id in enumerate(self.blocks)}
        self._ids = np.array(list(self.blocks), int)
        self._places = np.array([complex(*block.at) for block in self.blocks.values()], complex)
        self._radii = np.array(list(map(_radius, self.blocks.values())), float)
        self._sides = np.array([body.side for body in self._bodies.values()], str)
        self._neutral = np.array([body.neutral for body in self._bodies.values()], bool)
        self._foes: dict[str, np.ndarray] = {}
        self._terrain, self._barriers, self._height = terrain, terrain.barriers, terrain.land.height
        self._touches: dict[int, dict[int, Touch]] = {}
        self._moved: set[int] = set(self.blocks)

    def fork(self) -> "MapBattlefield":
        """It starts with the contacts that this one has measured."""
        self.touches()
        fork = copy.copy(self)
        fork.blocks, fork._moved = dict(self.blocks), set()
        fork._places, fork._radii = self._places.copy(), self._radii.copy()
        return fork

    def place(self, id: int, block: Block | None) -> None:
        if block:
            self.blocks[id], row = block, self._rows[id]
            self._places[row], self._radii[row] = complex(*block.at), _radius(block)
            self._moved.add(id)
        elif self.blocks.pop(id, None):
            self._places[self._rows[id]] = math.inf
            self._moved.add(id)

    def _near(self, at: Point, within: float) -> list[int]:
        return list(self._ids[abs(self._places - complex(*at)) <= self._radii + within].tolist())

    def around(self, id: int, within: float) -> list[int]:
        far = abs(self._places - complex(*self.blocks[id].at))
        return list(self._ids[far <= within].tolist())

    def enemies(self, id: int) -> list[int]:
        if (body := self._bodies[id]).side not in self._foes:
            self._foes[body.side] = np.flatnonzero((self._sides != body.side) & ~self._neutral)
        rows = self._foes[body.side]
        far = abs(self._places[rows] - complex(*self.blocks[id].at))
        nearest = far.argsort(kind="stable")[: np.count_nonzero(far < math.inf)]
        return [] if body.neutral else list(self._ids[rows[nearest]].tolist())

    def _walls(self, a: Point, b: Point, within: float = 0.0) -> list[Piece]:
        """A tree or a boulder parts a unit's ranks, and stops nothing."""
        walls = self._barriers.index.walls
        return [p for p in self._barriers.near(a, b, within) if not (p.wall and walls[p.wall].prop)]

    def _rise(self, piece: Piece, at: Point) -> float:
        return piece.drop if piece.kind == "ledge" else piece.top - self._height(at)

    def _high(self, pieces: Iterable[Piece], at: Point) -> list[Piece]:
        return [p for p in pieces if p.kind != "hedge" and self._rise(p, at) > _LOW]

    def touches(self) -> Mapping[int, Mapping[int, Touch]]:
        if not self._moved:
            return self._touches
        moved, self._moved, was = self._moved, set(), self._touches
        parted = {other for id in moved for other in was.get(id, ())}
        found = {id: {n: t for n, t in was[id].items() if n not in moved} for id in parted - moved}
        found |= {id: {} for id in moved & was.keys()}
        for id in moved & self.blocks.keys():
            body, block = self._bodies[id], self.blocks[id]
            for other in self._near(block.at, _radius(block) + RAMPART):
                due = (other > id or other not in moved) and body.opposes(self._bodies[other])
                if due and (both := self.touch(block, self.blocks[other])):
                    for one, met, touch in zip((id, other), (other, id), both, strict=True):
                        found[one] = found.get(one, was.get(one, {})) | {met: touch}
        if found:  # never changed in place, as forks share it
            every = was | {id: dict(sorted(met.items())) for id, met in found.items()}
            self._touches = {id: every[id] for id in sorted(every) if every[id]}
        return self._touches

    def touch(self, own: Block, other: Block) -> tuple[Touch, Touch] | None:
        if (apart := separation(own, other)) > RAMPART:
            return None
        reach = max(_REACH, apart + _DRESSED)
        spans = stretch(own, other, reach), stretch(other, own, reach)
        wider = int(spans[1][2] - spans[1][1] > spans[0][2] - spans[0][1])
        (side, low, high), block = spans[wider], (own, other)[wider]
        if high - low < _LEAST:
            return None
        out, way = (block.frontage if side % 180 else block.depth) / 2, block.facing + side
        middle = ahead(block.at, way, out + max(0, apart) / 2)
        ends = ahead(middle, way + 90, low), ahead(middle, way + 90, high)
        walled = (high - low) * self._walled_share(ends, way, max(0, apart) / 2 + _REACH)
        if apart > _REACH and not walled:
            return None
        mine, theirs = (Touch(FACES[s[0]], ends, high - low - walled, walled) for s in spans)
        return mine, theirs

    def _walled_share(self, ends: tuple[Point, Point], way: float, half: float) -> float:
        if not (walls := self._high(self._walls(*ends, half), ends[0])):
            return 0.0
        rays = max(1, min(_MOST_RAYS, round(math.dist(*ends))))
        starts = (ahead(between(*ends, (n + 0.5) / rays), way, -half) for n in range(rays))
        return sum(cast(start, way, walls) <= 2 * half for start in starts) / rays

    def gap(self, a: int, b: int) -> float:
        one, other = self.blocks[a], self.blocks[b]
        return max(
            0.0, min(math.dist(one.at, other.at), meeting(one, bearing(one.at, other.at), other))
        )

    def advance(
        self,
        id: int,
        degrees: float,
        far: float,
        stops: Callable[[int], bool],
        *,
        files_by: bool = False,
    ) -> Stop:
        block, body, stop = self.blocks[id], self._bodies[id], Stop(far)
        turn = math.radians(degrees - block.facing)
        lead = (abs(math.cos(turn)) * block.depth + abs(math.sin(turn)) * block.frontage) / 2
        pieces = self._walls(block.at, ahead(block.at, degrees, far + lead + _DRESSED))
        for piece in () if files_by else self._high(pieces, block.at):
            if (free := max(0.0, cast(block.at, degrees, [piece]) - lead - _DRESSED)) < stop.far:
                stop = Stop(free, wall=self._rise(piece, block.at))
        halfway = ahead(block.at, degrees, stop.far / 2)
        for other in self._near(halfway, stop.far / 2 + _radius(block) + _DRESSED):
            if other == id or not stops(other):
                continue
            met = meeting(block, degrees, theirs := self.blocks[other])
            if not (barred := met >= 0) and body.opposes(self._bodies[other]):
                barred = frame(block.at, degrees, theirs.at)[0] > 0
            elif not barred:  # a friend whom a wheel has tangled with it stops it going deeper
                moved = block._replace(at=ahead(block.at, degrees, 1))
                barred = separation(moved, theirs) < separation(block, theirs) - 0.5
            if barred and max(0.0, met - _DRESSED) < stop.far:
                stop = Stop(max(0.0, met - _DRESSED), other)
        return stop._replace(crossed=bool(pieces) and cast(block.at, degrees, pieces) <= stop.far)

    def walls_ahead(self, at: Point, degrees: float, far: float) -> list[float]:
        pieces = self._high(self._walls(at, ahead(at, degrees, far)), at)
        found = sorted({round(cast(at, degrees, [piece]), 2) for piece in pieces})
        return [each for each in found if each <= far]

    def barred(self, a: Point, b: Point) -> bool:
        return bool(self._high(self._walls(a, b), a))

    def dressed(self, own: Block, other: Block) -> Block:
        side = other.side_toward(own.at)
        way, long = other.facing + side, other.depth if side % 180 else other.frontage
        out = (other.frontage if side % 180 else other.depth) / 2
        most = abs(long - own.frontage) / 2 + min(long, own.frontage) / 2
        aside = max(-most, min(most, frame(other.at, way, own.at)[1]))
        edge = ahead(ahead(other.at, way, out), way + 90, aside)
        walls = self._high(self._walls(*across(edge, way, own.frontage / 2), RAMPART), edge)
        found = (cast(at, way, walls) for at in (edge, *across(edge, way, own.frontage / 2)))
        gap = max(
            (far + _DRESSED / 2 for far in found if far < RAMPART - _DRESSED), default=_DRESSED
        )
        return own._replace(at=ahead(edge, way, gap + own.depth / 2), facing=(way + 180) % 360)

    def manned(self, id: int) -> float:
        if not self._barriers.index.board.walls:
            return 0.0
        block = self.blocks[id]
        most = block.depth / 2 + RAMPART - _DRESSED
        starts = (block.at, *across(block.at, block.facing, block.frontage / 3))
        walls = (p for at in starts for p in self._walls(at, ahead(at, block.facing, most)))
        high = (p for p in self._high(walls, block.at) if p.kind != "ledge")
        piece = max(high, key=lambda piece: self._rise(piece, block.at), default=None)
        if not piece or self._outside(block, piece, block.place(most + RAMPART)):
            return 0.0
        return self._rise(piece, block.at)

    def _outside(self, block: Block, piece: Piece, beyond: Point) -> bool:
        """Whether it is at the foot of that wall, with this place behind it."""
        within = partial(shapely.contains_xy, _enclosure(self._barriers.index, piece.wall))
        return bool(within(*beyond) and not within(*block.at))

    def _looks_over(self, block: Block, piece: Piece, spot: Point) -> bool:
        if not block.holds(spot, RAMPART):
            return False
        beyond = ahead(spot, bearing(block.at, spot), _DRESSED)
        return self._rise(piece, block.at) <= _HIGH or not self._outside(block, piece, beyond)

    def clear_of_the_wall(self, id: int, block: Block) -> Block:
        at, far = block.at, _radius(block)
        for piece in self._high(self._walls(at, ahead(at, block.facing, far)), at):
            spot = foot(at, piece.a, piece.b)
            over = (cast(at, bearing(at, wing), [piece]) < far for wing in block.outline[:2])
            if any(over) and spot not in (at, piece.a, piece.b):  # or it is at a corner
                room = block.depth / 2 + _DRESSED
                back = toward(spot, at, room) if math.dist(at, spot) < room else at
                there = block._replace(at=back, facing=bearing(at, spot))
                return block if self.barred(at, back) or self.crowded(there, id) else there
        return block

    def screen(self, shooter: int, target: int) -> Screen:
        a, b = self.blocks[shooter], self.blocks[target]
        way, far, solid, soft = bearing(a.at, b.at), math.dist(a.at, b.at), 0.0, 0.0
        for piece in self._barriers.in_sight(a.at, b.at):
            at, wall = cast(a.at, way, [piece]), self._barriers.index.walls.get(piece.wall)
            if not wall or wall.prop or at > far:
                continue
            spot = ahead(a.at, way, at)
            if self._looks_over(a, piece, spot):
                continue
            if (shows := self._looks_over(b, piece, spot)) and piece.solid:
                solid = max(solid, 0.75 if self._rise(piece, b.at) > _LOW else 0.5)
            elif shows:
                soft = 0.5
            elif piece.solid and self._rise(piece, a.at) > _HIGH:
                solid = 1.0
        land = self._terrain.land
        top = max(map(self._height, (a.at, b.at))) + _HIGH
        if not land.level and any(
            self._height(between(a.at, b.at, n / 6)) > top for n in range(1, 6)
        ):
            solid = 1.0
        if land.footing(b.at).terrain in ("heavy", "ultra-heavy"):
            soft = 0.5
        return Screen(solid, min(soft, 1 - solid))

    def route(self, a: Point, b: Point) -> Path:
        board = self._barriers.index.board
        if not (self.barred(a, b) and board.holds(a) and board.holds(b)):
            return (b,)
        shares = (1.0,) * len(self._terrain.land.zones)
        found = self._terrain.routes.ways(_A_MAN, shares).route(a, b)
        if not (found and found[1:] and math.dist(found[-1], b) < _REACH):
            return (b,)
        # A unit makes one turn of the arc round a corner.
        return tuple((x, y) for x, y in shapely.LineString(found).simplify(_LEAST * 2).coords[1:])

    def crowded(self, block: Block, but: int | None = None) -> bool:
        near = self._near(block.at, _radius(block))
        return any(separation(block, self.blocks[id]) < 0 for id in near if id != but)


@kept_with_its_map(1)
def _masonry(index: WallIndex) -> shapely.STRtree:
    walls = (wall.points for wall in index.board.walls if wall.kind != "hedge" and not wall.prop)
    return shapely.STRtree([shapely.LineString(line) for line in (*walls, *index.board.rubble)])


@kept_with_its_map(64)
def _enclosure(index: WallIndex, wall: int) -> BaseGeometry:
    """Walls bend round what they defend. A barn some way off is no part of them."""
    masonry, joined = _masonry(index), set[int]()
    last = np.array([shapely.LineString(index.walls[wall].points)])
    while new := set(masonry.query(last, "dwithin", _GATEWAY)[1].tolist()) - joined:
        joined, last = joined | new, masonry.geometries[sorted(new)]
    return shapely.MultiLineString(list(masonry.geometries[sorted(joined)])).convex_hull


def _radius(block: Block) -> float:
    return math.hypot(block.frontage, block.depth) / 2
