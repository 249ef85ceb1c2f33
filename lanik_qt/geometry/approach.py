"""How one body gets somewhere: round walls and others, and as far as the next shut door."""

import math
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from functools import lru_cache
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from lanik_qt.geometry.barriers import Barriers, WallIndex, cast
from lanik_qt.geometry.crowd import NO_ONE
from lanik_qt.geometry.movement import Ground, blocks
from lanik_qt.geometry.reach import contact
from lanik_qt.geometry.routes import Routes, Shares, build_of
from lanik_qt.geometry.survey import MapSurvey, Terrain
from lanik_qt.model.board import Wall
from lanik_qt.model.facts import Body
from lanik_qt.model.keeping import kept_with_its_map
from lanik_qt.model.plane import (
    SLACK,
    Path,
    Point,
    ahead,
    bearing,
    cut_at,
    distance_to,
    length,
    toward,
)

_AROUND = (0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180)
_MOST_TRIES = 4
# How far back along a leg, as a share of it, and how many widths to its right.
_BOWS = ((0.5, 2.0), (0.5, -2.0), (0.0, 1.3), (0.0, -1.3), (1.0, 1.3), (1.0, -1.3))
_FAR = 90.0  # metres; no one gets farther in a segment


class Way(NamedTuple):
    path: Path
    arrives: bool
    door: Wall | None = None  # that he then stands at


@kept_with_its_map(8)
def _router(
    index: WallIndex, passed: frozenset[int]
) -> Callable[[Body, Shares, Point, Point], Path | None]:
    routes = Routes(Barriers(index, passed))
    return lru_cache(maxsize=4096)(
        lambda body, shares, *ends: routes.ways(body, shares).route(*ends)
    )


@kept_with_its_map(2)
def _doors(index: WallIndex, locked: bool) -> frozenset[int]:
    return frozenset(d.id for d in index.board.doors if not d.secret and (locked or not d.locked))


@kept_with_its_map(1024)
def _kept(terrain: Terrain, *question: Hashable) -> list[Way | None]:
    return []


class Approach:
    """`moved` have been given new places in this segment, and `leaving` are about to be.

    He may pass those who `give way`, but not stay where they stand.
    """

    def __init__(
        self,
        survey: MapSurvey,
        body: Body,
        shares: Shares,
        moved: Mapping[int, Body],
        leaving: Collection[int] = (),
        give_way: frozenset[int] = frozenset(),
    ) -> None:
        self._survey, self._body, self._shares = survey, body, shares
        self._barriers, self.ground = survey.terrain.barriers, survey.ground(body, leaving, moved)
        self._give_way, self._walking = give_way, survey.ground(body, {*leaving, *give_way}, moved)
        self._holds = self._barriers.index.board.holds

    def _clear(self, start: Point, end: Point) -> bool:
        return (self._holds(end) or not self._holds(start)) and self._walking.clear(start, end)

    def route(self, goal: Point) -> Path | None:
        """As if no one were in the way. A locked door is the last resort."""
        body, barriers = self._body, self._barriers
        index, start = barriers.index, body.at
        walled = any(blocks(p, body) for p in barriers.near(start, goal, body.radius - 2 * SLACK))
        if not (walled or min(self._shares, default=1) < 1):
            return start, goal
        doors = (_doors(index, locked) | barriers.open_doors for locked in (False, True))
        for passed in dict.fromkeys(doors):
            if route := _router(index, passed)(build_of(body), self._shares, start, goal):
                return route
        return None

    def to(self, goal: Point) -> Way | None:
        return None if (route := self.route(goal)) is None else self._along(route, goal)

    def _along(self, route: Path, goal: Point) -> Way:
        bends, door = self._short_of_a_door(route)
        path: Path = route[:1]
        for n, bend in enumerate(bends, 1):
            # Someone may stand on a corner of the route.
            if n == len(bends) or self._walking.fits(bend):
                path += self._leg(path[-1], bend) or self._slide(path[-1], bend)
                if math.dist(path[-1], bend) > 2 * self._body.width:
                    break
        if door:
            near = min(distance_to(path[-1], *leg) for leg in pairwise(door.points))
            return Way(path, False, door if near <= self._body.width * 1.2 else None)
        return Way(path, math.dist(path[-1], goal) <= 2 * SLACK)

    def _slide(self, start: Point, end: Point) -> Path:
        path = self._walking.walk((start,), end)[1:]
        return tuple(takewhile(self._holds, path)) if self._holds(start) else path

    def _leg(self, start: Point, end: Point) -> Path:
        """Straight, or in a bow round whoever is in the way."""
        clear, fits = self._clear, self._walking.fits
        if clear(start, end):
            return (end,)
        way, far, width = bearing(start, end), math.dist(start, end), self._body.width
        for back, aside in _BOWS if fits(end) else ():
            bow = ahead(ahead(end, way, -back * far), way + 90, aside * width)
            if clear(start, bow) and clear(bow, end):
                return bow, end
        return ()

    def _round(self, start: Point, end: Point, centre: Point) -> Path:
        """In a wide circle about a fight, and then straight in."""
        clear, last = self._clear, bearing(centre, end)
        first = bearing(centre, start)
        turn = (last - first + 180) % 360 - 180
        steps = max(1, math.ceil(abs(turn) / 50))
        for out in (1.6, 3.4):
            radius = math.dist(centre, end) + out * self._body.width
            path = [ahead(centre, first + turn * n / steps, radius) for n in range(1, steps + 1)]
            if not clear(path[-1], end):
                break
            if all(clear(a, b) for a, b in pairwise((start, *path))):
                return *path, end
        return ()

    def _short_of_a_door(self, route: Path) -> tuple[Path, Wall | None]:
        index = self._barriers.index
        for n, (a, b) in enumerate(pairwise(route) if _doors(index, True) else (), 1):
            doors = [p for p in self._barriers.near(a, b) if p.kind == "door"]
            if doors := [piece for piece in doors if blocks(piece, self._body)]:
                far, id = min((cast(a, bearing(a, b), [door]), door.wall) for door in doors)
                stop = toward(a, b, max(0.0, min(far, math.dist(a, b)) - self._body.radius))
                return (*route[1:n], stop), index.walls[id]
        return route[1:], None

    def at(self, enemy: Body, first: float | None = None) -> Way | None:
        """To where he can strike him, or as near as others let him. None if the map forbids it."""
        moved = tuple((id, body.at) for id, body in self.ground.moved.items())
        key = (self._survey.layout, moved, self._body.unturned, enemy.id, first, self._give_way)
        # One who is stuck behind his friends would work it out again in every segment.
        kept = _kept(self._survey.terrain, self._shares, *key)
        if not kept:
            kept.append(self._at(enemy, first))
        return kept[0]

    def _at(self, enemy: Body, first: float | None) -> Way | None:
        body, terrain, route = self._body, self._survey.terrain, self.route(enemy.at)
        if first is None:
            first = bearing(enemy.at, route[-2] if route and len(route) > 1 else body.at)
        if route and len(route) > 1 and _strikes_from(terrain, body, route[-1], enemy):
            far = _FAR * terrain.barriers.index.board.grain
            if self._short_of_a_door(route)[1] or length(route) > far:
                return self._along(cut_at(route, far), enemy.at)
            trunk = self._along(route[:-1], route[-2]).path
            for n, spot in enumerate(islice(_spots_at(terrain, self.ground, enemy, first), 8)):
                leg = self._leg(trunk[-1], spot) if n < 2 else ()
                if leg := leg or self._round(trunk[-1], spot, enemy.at):
                    return Way(trunk + leg, True)
            path = trunk + self._slide(trunk[-1], route[-1])
            return Way(path, _strikes_from(terrain, body, path[-1], enemy))
        # He stands on a height or behind a barrier.
        places = _places_at(terrain, replace(body.unturned, id=0, at=(0, 0)), enemy.unturned)
        places = sorted(places, key=lambda at: (not self.ground.fits(at), math.dist(at, body.at)))
        for spot in places[:_MOST_TRIES]:
            route = self.route(spot)
            if route and math.dist(route[-1], spot) <= 2 * SLACK:
                return self._along(route, spot)
        return None


def _strikes_from(terrain: Terrain, body: Body, at: Point, enemy: Body) -> bool:
    height = body.elevation if body.aloft else terrain.land.height(at)
    how = contact(replace(body, at=at, elevation=height), enemy, terrain.barriers, terrain.house)[0]
    return how.may_strike or (how.engaged and how.level)


def _spots_at(terrain: Terrain, ground: Ground, enemy: Body, first: float) -> Iterator[Point]:
    """Places from which he could strike him, those near this bearing from him first."""
    body, holds = ground.body, terrain.barriers.index.board.holds
    for gap in (min(0.6 * body.reach, 1.5), 0.05):
        for turn in _AROUND:
            at = ahead(enemy.at, first + turn, enemy.radius + body.radius + gap)
            if holds(at) and ground.fits(at) and _strikes_from(terrain, body, at, enemy):
                yield at


@kept_with_its_map(256)
def _places_at(terrain: Terrain, body: Body, enemy: Body) -> list[Point]:
    return list(_spots_at(terrain, Ground(body, terrain.barriers, NO_ONE), enemy, 0))
