"""Keeping out of trouble: shelter for the outnumbered, and flight for the beaten."""

import math

from lanik_qt.engine.autoplay.band import Band
from lanik_qt.engine.autoplay.march import March, Order
from lanik_qt.geometry.approach import Way
from lanik_qt.geometry.haunts import lookouts, narrows, shelters
from lanik_qt.model.facts import Body, ShelterKind
from lanik_qt.model.plane import Point, ahead, bearing, cut_at, length, toward
from lanik_qt.model.reports import Report

_TRIED = 4
_CLEAR = 3.0  # metres; with less room than this to run to, he is cornered


def _better_places(band: Band, body: Body, foes: list[Body], within: float) -> list[Point]:
    """Where fewer of them could get at him, best first."""

    def beset(kind: ShelterKind) -> int:
        return min(len(foes), band.counsel.places(body.id, foes[0].id, kind))

    now, found = (
        beset(band.survey.shelter(body.id).kind),
        shelters(band.survey.terrain, body, within),
    )
    limits = {kind: beset(kind) for _, kind in found}
    better = [(limits[kind], n, at) for n, (at, kind) in enumerate(found) if limits[kind] < now]
    return [at for *_, at in sorted(better)]


def shelter(band: Band, march: March, body: Body) -> bool:
    """Returns whether he is in shelter or makes for it."""
    fighter, id = band.game.fighters[body.id], body.id
    odds = band.number("outnumbered", fighter, math.inf)
    if len(band.enemies) < odds * len(band.friends) or not band.may_wait(id):
        return False
    approach = march.approach(id)
    places = _better_places(band, body, band.enemies, band.house["refuge_within"])
    for _, spot in zip(range(_TRIED), filter(approach.ground.fits, places), strict=False):
        way = approach.to(spot)
        if way and way.arrives and length(way.path) <= march.budget(id, "run"):
            facing = bearing(spot, band.nearest(body, 1)[0].at)
            march.go(Order(id, "backs into shelter"), way, "run", facing)
            return True
    if sheltered := band.survey.shelter(id).kind != "open":
        march.stay(id, "keeps to his shelter")
    return sheltered


def hold_a_pass(band: Band, march: March, ids: list[int]) -> list[int]:
    """Round the mouth of a doorway or corridor, where several meet each who comes through.

    Returns those who have no part in it.
    """
    men = [band.bodies[id] for id in ids if band.may_wait(id)]
    if len(men) < 2 or len(band.survey.walls.pieces) < 2:
        return ids
    enemy = band.nearest(men[0], 1)[0]
    last = max(men, key=lambda man: math.dist(man.at, enemy.at))
    route = march.approach(last.id).route(enemy.at)
    if not route or math.dist(route[-1], enemy.at) > enemy.width:
        return ids
    near = cut_at(route, min(length(route) - enemy.width, 2 * band.house["refuge_within"]))
    if not (found := narrows(band.survey.terrain, last, near)):
        return ids
    mouth, back = found
    for man in sorted(men, key=lambda man: math.dist(man.at, mouth)):
        approach = march.approach(man.id, ids)
        posts = (
            ahead(mouth, back + turn, man.radius + enemy.radius + out)
            for out in (0.9, 2.0, 3.2)
            for turn in (32, -32, 0, 70, -70)
        )
        posts = (
            at for at in posts if approach.ground.fits(at) and not band.survey.walled(mouth, at)
        )
        if (post := next(posts, None)) and (way := approach.to(post)) and way.arrives:
            march.go(Order(man.id, "guards the way in"), way, "sprint", bearing(post, mouth))
            ids = [id for id in ids if id != man.id]
    return ids


def step_back(band: Band, march: March, body: Body) -> None:
    """With a step that the rules give him in a fight against several."""
    id, step = body.id, band.counsel.leeway(body.id)
    foes = [band.bodies[other] for other in band.survey.contacts[id]]
    if len(foes) < 2 or band.game.fighters[id].temperament == "berserk":
        return
    for spot in _better_places(band, body, foes, 2 * step)[:_TRIED]:
        path = body.at, toward(body.at, spot, min(step, math.dist(body.at, spot)))
        pushed = band.judge.pushes(id, path)
        if pushed and march.approach(id, pushed).ground.clear(*path):
            march.orders.append(Order(id, "steps into shelter, and fights on", path))
            band.surveyor.ruleset.move(band.play, {id: path})
            band.look()
            return


def flee(band: Band, march: March, body: Body) -> bool:
    """Returns whether he has anywhere to run."""
    if not (way := _escape(band, march, body)):
        return False
    if not (fighter := band.game.fighters[body.id]).routed:
        band.play.change(body.id, routed=True)
        band.play.tell(Report("fall", f"{fighter.name} is routed", actor=body.id))
    march.go(Order(body.id, "flees", manner="flight"), way, "sprint")
    return True


def _escape(band: Band, march: March, body: Body) -> Way | None:
    approach, chasers = march.approach(body.id), band.nearest(body, 8)
    ground, sprint = approach.ground, march.budget(body.id, "sprint")

    def safety(at: Point) -> float:
        return min(math.dist(at, enemy.at) - enemy.radius - enemy.reach for enemy in chasers)

    exits = [turn for turn in range(0, 360, 30) if ground.free_run(turn, body.width) == body.width]
    ends = (ahead(body.at, turn, ground.free_run(turn, sprint)) for turn in exits)
    goals = [at for at in ends if band.game.board.holds(at)]
    goals += (at for at in lookouts(band.survey.walls) if exits and math.dist(at, body.at) < sprint)
    enough = max(_CLEAR + body.radius, safety(body.at) + 1)
    far = sorted(((safety(at), at) for at in goals), reverse=True)
    straight = (at for safe, at in far if safe >= enough and ground.clear(body.at, at))
    if goal := next(straight, None):
        return Way((body.at, goal), True)
    for route in filter(None, (approach.route(at) for safe, at in far[:3] if safe >= enough)):
        if len(route) > 2 and ground.clear(*route[:2]) and (way := approach.to(route[-1])):
            return way if safety(cut_at(way.path, sprint)[-1]) >= enough else None
    return None


def wheel_away(band: Band, march: March, body: Body) -> None:
    """A flyer who cannot hover makes room for his next swoop."""
    ground = march.approach(body.id).ground
    for turn in (0, 45, -45, 90, -90, 135, -135, 180):
        goal = ahead(body.at, body.facing + turn, 8 + 2 * body.width)
        if band.game.board.holds(goal) and ground.clear(body.at, goal):
            march.go(Order(body.id, "wheels round"), Way((body.at, goal), True), "run")
            return
