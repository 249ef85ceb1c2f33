"""All measurements of one position, each taken once and only when asked for."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lanik_qt.geometry import breach, reach
from lanik_qt.geometry.areas import inside
from lanik_qt.geometry.barriers import Barriers, Piece, cast
from lanik_qt.geometry.cover import cover
from lanik_qt.geometry.crowd import Crowd
from lanik_qt.geometry.groups import Chains
from lanik_qt.geometry.lines import Ranks, with_wedges
from lanik_qt.geometry.movement import Ground, blocks
from lanik_qt.geometry.routes import Routes
from lanik_qt.geometry.shelter import horizon, shelter, walls_around
from lanik_qt.geometry.vision import Area, Vision
from lanik_qt.model.blocks import Battlefield
from lanik_qt.model.board import Board, Dent, Template
from lanik_qt.model.differences import replaced
from lanik_qt.model.facts import (
    Body,
    Contact,
    Cover,
    Footing,
    Group,
    Inside,
    Lane,
    Line,
    Shelter,
    Surface,
    Tread,
    WallSpot,
)
from lanik_qt.model.plane import SLACK, Path, Point, Segment, across, ahead, bearing, cut_at, toward
from lanik_qt.model.state import House

if TYPE_CHECKING:
    from lanik_qt.geometry.battlefield import MapBattlefield

# When more bodies than this have changed, measuring afresh beats working out what still holds.
_FEW = 12
_CLEAR_OF_A_WALL = 0.3


@lru_cache(maxsize=2)
def _shelters(house: tuple[tuple[str, float], ...]) -> Callable[[Body, tuple[Piece, ...]], Shelter]:
    """By the walls near him, which a far door or the players' copy of the map leaves the same."""
    return lru_cache(maxsize=1024)(partial(shelter, house=dict(house)))


class Terrain:
    """What stays the same while fighters move: barriers, shelter, land and lamplight."""

    def __init__(self, barriers: Barriers, house: House) -> None:
        self.barriers, self.house = barriers, house
        among = _shelters(tuple(house.items()))
        self.shelter = lru_cache(maxsize=4096)(
            lambda body: among(body, walls_around(body, barriers, house))
        )
        self.land, self.routes = barriers.index.land, Routes(barriers)
        self.vision = vision = Vision(barriers, house["eye_height"])
        lamps = barriers.index.board.lamps
        self.lit = lru_cache(maxsize=4096)(
            lambda point: any(vision.lights(lamp.at, lamp.radius, point) for lamp in lamps)
        )

    def swung_since(self, earlier: "Terrain") -> list[Segment] | None:
        """The doors that differ, or None if more than doors do."""
        index, was = self.barriers.index, earlier.barriers
        if index is not was.index or self.house != earlier.house:
            return None
        doors = self.barriers.open_doors ^ was.open_doors
        return [leg for id in doors for leg in pairwise(index.walls[id].points)]


class MapSurvey:
    """Implements `Survey`. It takes over from an earlier one whatever has not changed."""

    def __init__(
        self, bodies: dict[int, Body], terrain: Terrain, earlier: "MapSurvey | None" = None
    ) -> None:
        self.bodies, self.terrain = bodies, terrain
        self._barriers, self._house = terrain.barriers, terrain.house
        self.walls = terrain.barriers.index
        swung = (
            terrain.swung_since(earlier.terrain)
            if earlier and earlier.terrain is not terrain
            else []
        )
        if swung is None:
            earlier = None
        before = earlier.bodies if earlier else {}
        crowd = None
        if (ids := replaced(before, bodies)) is None:
            differing = {id for id, body in bodies.items() if before.get(id) != body}
            differing |= before.keys() - bodies.keys()
        else:
            differing = set(ids)
            if earlier and len(ids) <= _FEW < len(bodies):
                crowd = earlier.crowd.after((before[id], bodies[id]) for id in ids)
        self.crowd: Crowd = crowd or Crowd(bodies.values())
        both = [id for id in differing if id in before and id in bodies]
        changed = differing - {id for id in both if before[id].unturned == bodies[id].unturned}
        for door in swung or ():
            within = self.crowd.longest_reach + self.crowd.widest
            changed |= {body.id for body in self.crowd.near(*door, within)}
        self._fields: dict[tuple[int, ...], MapBattlefield] = {}
        self._screened: dict[int, dict[int, bool]] = {}
        if earlier and earlier._screened and len(changed) <= _FEW:
            stirred = self.around(
                some[id] for id in changed for some in (before, bodies) if id in some
            )
            self._screened = dict(earlier._screened)
            for id in stirred:
                self._screened.pop(id, None)
        known = earlier.contacts if earlier else {}
        self.contacts: reach.Contacts = reach.contacts(
            self.crowd, self._barriers, self._house, known, changed, bodies
        )
        men = [
            some[id]
            for id in differing
            for some in (before, bodies)
            if id in some and some[id].forms_line
        ]
        if earlier and not (swung or men):
            self._ranks: Ranks = earlier._ranks
        else:
            after = (earlier._ranks, men) if earlier and not swung and len(men) <= _FEW else None
            self._ranks = Ranks(bodies, self.crowd, self._barriers, self._house, after)

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(
            with_wedges(line, self.bodies, self.crowd) if line.gaps else line
            for line in self._ranks.lines
        )

    @cached_property
    def layout(self) -> frozenset[Body]:
        """Who stands where, whichever way he faces."""
        return frozenset(body.unturned for body in self.crowd.bodies)

    @cached_property
    def _chains(self) -> Chains:
        return Chains(self.crowd, self._house["group_step"])

    def battlefield(self, ids: Iterable[int]) -> Battlefield:
        from lanik_qt.geometry.battlefield import MapBattlefield

        if (on_it := tuple(ids)) not in self._fields:
            self._fields[on_it] = MapBattlefield(map(self.bodies.__getitem__, on_it), self.terrain)
        return self._fields[on_it].fork()

    def contact(self, actor: int, target: int) -> Contact:
        if known := self.contacts.get(actor, {}).get(target):
            return known
        return reach.contact(self.bodies[actor], self.bodies[target], self._barriers, self._house)[
            0
        ]

    def distance(self, actor: int, target: int) -> float:
        a, b = self.bodies[actor], self.bodies[target]
        return math.dist((*a.at, a.elevation), (*b.at, b.elevation))

    def enemies(self, actor: int) -> list[int]:
        body = self.bodies[actor]
        return [] if body.neutral else self.crowd.enemies(body.side, body.at)

    def around(self, bodies: Iterable[Body]) -> set[int]:
        found, within = set(), self.crowd.longest_reach + self.crowd.widest / 2 + SLACK
        for body in bodies:
            near = self.crowd.near(body.at, body.at, body.radius + within)
            found |= {body.id, *(other.id for other in near)}
        return found

    def by_doors(self, doors: Iterable[int]) -> set[int]:
        crowd, legs = self.crowd, (pairwise(self.walls.walls[id].points) for id in doors)
        within = max(crowd.longest_reach + crowd.widest, horizon(crowd.widest, self._house))
        return {body.id for door in legs for leg in door for body in crowd.near(*leg, within)}

    def screened(self, actor: int, target: int) -> bool:
        known = self._screened.get(actor, {})
        found = known.get(target)
        if found is None:
            a, b = self.bodies[actor], self.bodies[target]
            others = self.crowd.near(a.at, b.at, -SLACK)
            found = any(
                other.id not in (actor, target) and (other.level_with(a) or other.level_with(b))
                for other in others
            )
            if reach.gap(a, b) <= self.crowd.longest_reach:
                self._screened[actor] = known | {target: found}
        return found

    def shelter(self, id: int) -> Shelter:
        # He is taken to put his back to it, so turning him needs no new measurement.
        return self.terrain.shelter(self.bodies[id].unturned)

    def ground(
        self, body: Body, passable: Collection[int] = (), moved: Mapping[int, Body] | None = None
    ) -> Ground:
        return Ground(body, self._barriers, self.crowd, passable, moved)

    def lane(self, actor: int, target: int) -> Lane:
        return self.ground(self.bodies[actor], (target,)).lane(self.bodies[target])

    def in_view(self, actor: int, target: int) -> bool:
        return self._in_view(self.bodies[actor], self.bodies[target])

    def _in_view(self, a: Body, b: Body) -> bool:
        highest = max(a.elevation + a.height, b.elevation + b.height)
        return not all(
            self._barriers.screen(a.at, point, highest)
            for point in (b.at, *across(b.at, bearing(a.at, b.at), b.radius))
        )

    def sees(self, viewer: Body, other: Body) -> bool:
        if viewer.blind:
            return False
        shows = self.terrain.vision.shows_above
        return shows(viewer, other) or any(
            shows(viewer, replace(other, at=edge)) and not self.walled(other.at, edge)
            for edge in across(other.at, bearing(viewer.at, other.at), other.radius * 0.7)
        )

    def cover(self, shooter: int, target: int, *, risen: bool = False) -> Cover:
        body = self.bodies[shooter]
        eye = (body.height if risen else body.posture_height) * self._house["eye_height"]
        group = partial(self._chains.members, shooter, target)
        return cover(body, eye, self.bodies[target], group, self._barriers, self.crowd)

    def group(self, shooter: int, target: int) -> Group:
        return self._chains.group(shooter, target)

    def follow(self, leader: int, to: Point, followers: Collection[int]) -> dict[int, Point]:
        start = self.bodies[leader].at
        moved = {leader: replace(self.bodies[leader], at=to)}
        waiting = set(followers)
        for id in sorted(followers, key=lambda id: math.dist(self.bodies[id].at, to)):
            body = self.bodies[id]
            waiting.remove(id)
            wish = toward(to, body.at, math.dist(start, body.at))
            spot = self.ground(body, waiting, moved).free_spot(wish, to)
            barred = not spot or any(blocks(p, body) for p in self._barriers.near(body.at, spot))
            moved[id] = body if barred else replace(body, at=spot)
        return {id: moved[id].at for id in followers}

    def near(self, point: Point, within: float) -> list[int]:
        bodies = self.crowd.near(point, point, within + SLACK)
        return [b.id for b in sorted(bodies, key=lambda b: round(math.dist(b.at, point), 3))]

    def room(self, id: int, wish: Point, passable: Collection[int] = ()) -> Point | None:
        return self.ground(replace(self.bodies[id], at=wish), passable).free_spot(wish, wish)

    def room_beside(self, id: int) -> Point | None:
        body = self.bodies[id]
        height, depth = self.height(body.at), self.footing(body.at).depth
        spots = self.ground(body).free_spots(body.at, body.at)
        level = (at for at in spots if abs(self.height(at) - height) < body.radius)
        return next((at for at in level if self.footing(at).depth <= depth), None)

    def way_clear(self, id: int, to: Point) -> bool:
        body = self.bodies[id]
        return self.ground(replace(body, width=body.width / 2)).clear(body.at, to)

    def walled(self, a: Point, b: Point) -> bool:
        return bool(self._barriers.walls_between(a, b))

    def chase(self, id: int, quarry: int, most: float) -> Path:
        body, other = self.bodies[id], self.bodies[quarry]
        goal = toward(other.at, body.at, body.radius + other.radius + body.radius / 2)
        return cut_at(self.ground(body).walk((body.at,), goal), most)

    def free_run(self, ids: Collection[int], degrees: float, most: float) -> float:
        return min(self.ground(self.bodies[id], ids).free_run(degrees, most) for id in ids)

    def flung(self, start: Point, degrees: float, far: float) -> Point:
        walls = self._barriers.near(start, ahead(start, degrees, far + _CLEAR_OF_A_WALL))
        free = cast(start, degrees, walls) - _CLEAR_OF_A_WALL
        return ahead(start, degrees, max(0.0, min(far, free)))

    def height(self, point: Point) -> float:
        return self.terrain.land.height(point)

    def footing(self, point: Point) -> Footing:
        return self.terrain.land.footing(point)

    def stretches(self, path: Path) -> list[tuple[float, Footing]]:
        return self.terrain.land.stretches(path)

    def surface(self, point: Point) -> Surface:
        return self.terrain.land.surface(point)

    def profile(self, a: Point, b: Point) -> list[Tread]:
        return self.terrain.land.profile(a, b)

    def hurdles(self, a: Point, b: Point) -> list[tuple[float, float]]:
        walls = (piece for piece in self._barriers.near(a, b) if piece.kind != "ledge")
        met = ((cast(a, bearing(a, b), [piece]), piece.top) for piece in walls)
        return sorted(hurdle for hurdle in met if math.isfinite(hurdle[0]))

    def cover_at(self, watcher: int, id: int, place: Point) -> float | None:
        one, other = self.bodies[watcher], self.bodies[id]
        other = replace(other, at=place, elevation=self.height(place))
        if not self._in_view(one, other):
            return None
        eye = one.posture_height * self._house["eye_height"]
        found = cover(one, eye, other, set, self._barriers, self.crowd)
        return None if found.solid >= 1 - 1e-6 else found.solid + found.soft

    def lit(self, point: Point, moved: Body | None = None, above: float = 0.0) -> bool:
        def reaches(at: Point, radius: float, high: float) -> bool:
            level = radius**2 - (high - above) ** 2
            return level >= 0 and self.terrain.vision.lights(at, math.sqrt(level), point)

        bearers = (moved if moved and moved.id == body.id else body for body in self._bearers)
        lamps = (reaches(lamp.at, lamp.radius, 0) for lamp in self.walls.board.lamps)
        return (any(lamps) if above else self.terrain.lit(point)) or any(
            reaches(b.at, b.torch, b.aloft and b.elevation - self.height(b.at)) for b in bearers
        )

    @cached_property
    def _bearers(self) -> list[Body]:
        return [body for body in self.bodies.values() if body.torch]

    @property
    def torchlight(self) -> dict[Body, Area]:
        return {body: self.terrain.vision.pool(body.at, body.torch) for body in self._bearers}

    def wall_at(self, point: Point, within: float) -> WallSpot | None:
        return breach.wall_at(point, within, self._barriers)

    def shuts_off(self, actor: int, spot: WallSpot) -> bool:
        body = self.bodies[actor]
        eye = body.elevation + body.posture_height * self._house["eye_height"]
        return self._barriers.screen(body.at, toward(spot.at, body.at, _CLEAR_OF_A_WALL), eye)

    def breached(self, board: Board, spot: WallSpot, width: float) -> Board:
        return breach.breached(board, spot, width)

    def still_there(self, dents: Iterable[Dent]) -> tuple[Dent, ...]:
        kept = []
        for dent in dents:
            if ids := [p.wall for p in self.walls.near(dent.at, dent.at, SLACK) if p.wall]:
                kept.append(dent if dent.wall in ids else replace(dent, wall=ids[0]))
        return tuple(kept)

    def inside(self, template: Template) -> Inside:
        return inside(template, self.bodies.values(), self._barriers, self._house)
