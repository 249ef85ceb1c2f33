"""Shooters: finding a target that no friend is near, and cover to shoot from."""

import math
from contextlib import suppress

from lanik_qt.engine.autoplay.band import Band
from lanik_qt.engine.autoplay.march import March, Order
from lanik_qt.geometry.approach import Way
from lanik_qt.geometry.barriers import cast
from lanik_qt.geometry.haunts import hidden_share, loophole
from lanik_qt.model.commands import Batter
from lanik_qt.model.errors import BadInput
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import Point, ahead, bearing, cut_at, length
from lanik_qt.rules.counsel import Counsel

_CONSIDERED, _COMPARED = 8, 3
_WELL_COVERED = 0.3


def best_target(
    band: Band, id: int, compared: int = _COMPARED, truth: Counsel | None = None
) -> int | None:
    """The `truth` counts those whom he does not see, as the rules do when they hold his fire."""
    shots: list[tuple[float, int, int]] = []
    for enemy in band.nearest(band.bodies[id], _CONSIDERED):
        if (harm := band.counsel.shot(id, enemy.id)) and (not truth or truth.shot(id, enemy.id)):
            shots.append((harm, -len(shots), enemy.id))
            if len(shots) == compared:
                break
    return max(shots)[2] if shots else None


def skirmish(band: Band, march: March, body: Body) -> bool:
    """Returns whether he keeps to his missiles."""
    id, fighter = body.id, band.game.fighters[body.id]
    if fighter.temperament == "berserk" or not band.loose or band.restless:
        return False
    enemy = min(band.loose, key=lambda other: math.dist(other.at, body.at))
    far, reach = math.dist(enemy.at, body.at), band.counsel.range(id)
    if fighter.temperament == "skirmisher" and _falls_back(band, march, body, enemy):
        return True
    if far <= reach and best_target(band, id, 1) is not None:
        if not _takes_cover(band, march, body):
            march.stay(id, "stands to shoot")
        return True
    if far > reach and band.may_wait(id) and best_target(band, id, 1) is not None:
        march.stay(id, "stands to shoot")
        return True
    way = None if band.engaged and far <= reach else march.approach(id).at(enemy)
    if not way or (far <= reach and length(way.path) < 2 * march.budget(id, "walk") / 3):
        return False
    ahead_by = max(far - 0.9 * reach, length(way.path) / 3)
    way = way if way.door else Way(cut_at(way.path, ahead_by), False)
    march.go(Order(id, "moves up for a shot"), way, "run")
    return True


def _falls_back(band: Band, march: March, body: Body, enemy: Body) -> bool:
    """Before one who is about to reach him."""
    walk = march.budget(body.id, "walk")
    if band.counsel.shoots(enemy.id) or not band.patient(body.id):
        return False
    if math.dist(body.at, enemy.at) > walk:
        return False
    away, approach = bearing(enemy.at, body.at), march.approach(body.id)
    for turn in (0, 45, -45):
        goal = ahead(body.at, away + turn, walk)
        if band.game.board.holds(goal) and approach.ground.clear(body.at, goal):
            march.go(Order(body.id, "falls back"), Way((body.at, goal), True), "run")
            return True
    return False


def _takes_cover(band: Band, march: March, body: Body) -> bool:
    shooters = [enemy for enemy in band.loose if band.counsel.has_shot(enemy.id)]
    if not shooters or not band.patient(body.id):
        return False
    enemy, terrain = min(shooters, key=lambda e: math.dist(e.at, body.at)), band.survey.terrain
    if hidden_share(terrain, enemy, body) >= _WELL_COVERED:
        return False
    spot = loophole(terrain, body, enemy, band.house["refuge_within"])
    approach = march.approach(body.id)
    way = approach.to(spot) if spot and approach.ground.fits(spot) else None
    if not (way and way.arrives and length(way.path) <= march.budget(body.id, "run")):
        return False
    march.go(Order(body.id, "takes cover"), way, "run", bearing(way.path[-1], enemy.at))
    return True


def lay_siege(band: Band, march: March, body: Body, toward: Point) -> bool:
    """At the first wall or door between him and there."""
    way, barriers = bearing(body.at, toward), band.survey.terrain.barriers
    pieces = (piece for piece in barriers.near(body.at, toward) if piece.wall)
    far, id = min(((cast(body.at, way, [p]), p.wall) for p in pieces), default=(math.inf, 0))
    if id and barriers.index.walls[id].secret:
        return False
    with suppress(BadInput):
        if far < math.inf and march.batter(Batter(body.id, at := ahead(body.at, way, far))):
            march.orders.append(Order(body.id, "batters the wall", (body.at, at), manner="shot"))
            return True
    return False
