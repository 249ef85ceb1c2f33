"""Places on a map that are worth going to: to shelter, to hide, or to look for someone."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np
from msgspec.structs import replace

from lanik_qt.geometry.barriers import WallIndex
from lanik_qt.geometry.cover import cover
from lanik_qt.geometry.crowd import NO_ONE
from lanik_qt.geometry.movement import Ground
from lanik_qt.geometry.refuge import along_walls
from lanik_qt.geometry.survey import Terrain
from lanik_qt.geometry.vision import rooms
from lanik_qt.model.facts import Body, ShelterKind
from lanik_qt.model.keeping import kept_with_its_map
from lanik_qt.model.plane import Path, Point, angle_between, bearing, cut_at, length, toward

_MOST_SPOTS = 60
_LOOKOUTS_ACROSS, _LEAST_APART = 12, 8.0


def _by_walls(terrain: Terrain, body: Body, within: float) -> Iterator[Body]:
    fits = Ground(body, terrain.barriers, NO_ONE).fits
    for at in along_walls(body, within, terrain.barriers):
        if terrain.barriers.index.board.holds(at) and fits(at):
            yield replace(body, at=at, facing=0.0, elevation=terrain.land.height(at))


@kept_with_its_map(512)
def shelters(terrain: Terrain, body: Body, within: float) -> list[tuple[Point, ShelterKind]]:
    """Nearest first."""
    places = islice(_by_walls(terrain, body, within), _MOST_SPOTS)
    return [(there.at, kind) for there in places if (kind := terrain.shelter(there).kind) != "open"]


@kept_with_its_map(256)
def narrows(terrain: Terrain, body: Body, route: Path) -> tuple[Point, float] | None:
    """Where a route that begins in the open enters a passage, and the bearing back out of it."""
    last = None
    for step in range(int(length(route) / (0.6 * body.width)) + 1):
        at = cut_at(route, step * 0.6 * body.width)[-1]
        there = replace(body, at=at, facing=0.0, elevation=terrain.land.height(at))
        if (axis := terrain.shelter(there).axis) is None:
            last = at
        elif last:
            return at, axis + 180 * (angle_between(axis, bearing(at, last)) > 90)
    return None


@kept_with_its_map(4096)
def hidden_share(terrain: Terrain, shooter: Body, target: Body) -> float:
    """By the map alone, with soft cover at half."""
    eye = shooter.height * terrain.house["eye_height"]
    found = cover(shooter, eye, target, set, terrain.barriers, NO_ONE)
    return found.solid + found.soft / 2


@kept_with_its_map(512)
def loophole(terrain: Terrain, body: Body, enemy: Body, within: float) -> Point | None:
    """The nearest place where he is well covered from the enemy, and can still shoot him."""
    covered = (
        there
        for there in _by_walls(terrain, body, within)
        if terrain.barriers.in_sight(there.at, toward(there.at, enemy.at, 2), body.radius / 2)
    )
    for there in islice(covered, _MOST_SPOTS // 3):
        if hidden_share(terrain, enemy, there) - hidden_share(terrain, there, enemy) >= 0.3:
            return there.at
    return None


@kept_with_its_map(2)
def lookouts(index: WallIndex) -> list[Point]:
    """A round of the map that passes through every room."""
    wide, high = index.board.size
    counts = [max(1, min(_LOOKOUTS_ACROSS, round(side / _LEAST_APART))) for side in (wide, high)]
    places = [
        ((x + 0.5) * wide / counts[0], (y + 0.5) * high / counts[1])
        for x in range(counts[0])
        for y in range(counts[1])
    ]
    roomy = sorted((room for room in rooms(index) if room.area > 3), key=lambda room: -room.area)
    places += ((at.x, at.y) for at in (room.representative_point() for room in roomy[:500]))
    left, order = np.array(places), [0]
    for _ in places[1:]:
        left[order[-1]] = math.inf
        order.append(int(np.hypot(*(left - places[order[-1]]).T).argmin()))
    return list(dict.fromkeys(places[n] for n in order))
