"""The orders of an army that the app plays."""

import math
from collections import Counter
from functools import partial
from heapq import nsmallest
from itertools import islice

from lanik_qt.model.plane import Point, ahead, bearing, between
from lanik_qt.model.units import Order
from lanik_qt.rules.lanik.missile import longest_shot
from lanik_qt.rules.lanik.war import march, volleys
from lanik_qt.rules.lanik.war.field import HOLD, Fray, War
from lanik_qt.rules.lanik.war.looks import pace
from lanik_qt.rules.play import Play

_CONSIDERED, _BEHIND, _CLEAR = 6, 60.0, 12.0
_SIEGE_RANGE = 0.6  # of a machine's longest shot


def marshal(play: Play) -> None:
    fray, claimed = Fray(play), Counter[int]()
    for id in list(fray.blocks):
        one = fray.fighters[id]
        if not one.automatic or one.routed or one.mind.played:
            continue
        if one.mind.sent:
            order = Order(fray.field.route(one.at, one.mind.sent))
        elif fray.pinning(id):
            order = HOLD
        elif one.post:
            order = _oversee(fray, id)
        else:
            order = _choose(fray, id, claimed)
        claimed[order.target or 0] += 1
        if order != fray.order(id):
            fray.give(id, order)


def _oversee(war: War, id: int) -> Order:
    """A commander keeps behind his nearest units."""
    body, foes = war.bodies[id], [war.blocks[n].at for n in war.enemies(id)]
    units = (n for n in war.blocks if war.fighters[n].unit and not war.sheet(n).machine)
    own = [war.blocks[n].at for n in units if war.bodies[n].side == body.side]
    if not (own and foes):
        return HOLD

    def place_from(at: Point) -> Point:
        near = nsmallest(4, own, key=partial(math.dist, at))
        x, y = (sum(each[axis] for each in near) / len(near) for axis in (0, 1))
        return ahead((x, y), bearing(min(foes, key=partial(math.dist, at)), (x, y)), _BEHIND)

    goal = place_from(body.at)
    # Between two enemies he would pace to and fro.
    stays = any(math.dist(at, body.at) <= _BEHIND / 2 for at in (goal, place_from(goal)))
    barred = not war.game.board.holds(goal) or war.survey.walled(body.at, goal)
    return HOLD if stays or barred else Order((goal,))


def _choose(war: War, id: int, claimed: Counter[int]) -> Order:
    one, sheet = war.fighters[id], war.sheet(id)
    foes = list(islice((n for n in war.enemies(id) if not war.fighters[n].post), _CONSIDERED))
    if not foes:
        return HOLD
    restless = war.game.lull >= war.house["restless"] / 3
    if sheet.machine:
        return _lay_siege(war, id, foes[0])
    patient = war.game.lull < war.house["stalemate"] / 2 and not war.order(id).target
    if patient and _before_its_wall(war, id, foes[0]):
        return HOLD
    if volleys.can_shoot(war, id):
        return (
            HOLD
            if volleys.planned(war, id) or (one.temperament == "cautious" and not restless)
            else Order(target=foes[0], shoots=True)
        )
    target = min(foes, key=lambda n: _cost(war, id, n, claimed))
    gap, reach = war.field.gap(id, target), pace(one, war.house, hurry=False) + march.dash(war, id)
    above = one.ground - war.fighters[target].ground >= war.house["high_ground"]
    cautious = one.temperament == "cautious"
    walled = patient and war.survey.walled(one.at, war.fighters[target].at)
    if walled and (cautious or _awaits_a_breach(war, id, target)):
        return HOLD
    waits = above or sheet.shoots or ((cautious or one.lurks) and gap > reach)
    if waits and one.temperament != "berserk" and not restless:
        return HOLD
    if _shut_out(war, id, target) and (gate := _nearest_gate(war, id)):
        return Order(wall=gate)
    if spot := _round_its_flank(war, id, target):
        return Order((spot,))
    return Order(target=target, hurry=war.fighters[target].routed or one.temperament == "berserk")


def _before_its_wall(war: War, id: int, foe: int) -> bool:
    return war.garrisons(id) and war.survey.walled(war.blocks[id].at, war.blocks[foe].at)


def _awaits_a_breach(war: War, id: int, foe: int) -> bool:
    body, own = war.bodies[id], (n for n in war.blocks if war.sheet(n).machine)
    working = any(war.bodies[n].side == body.side and not war.fighters[n].routed for n in own)
    weary = war.game.lull >= war.house["stalemate"] / 3
    if weary or not working or war.fighters[id].temperament == "berserk":
        return False
    return len(war.field.route(body.at, war.blocks[foe].at)) == 1


def _cost(war: War, id: int, foe: int, claimed: Counter[int]) -> float:
    """In metres that it would go out of its way."""
    block, other, one = war.blocks[id], war.blocks[foe], war.fighters[foe]
    rides, facing = war.sheet(id).mounted, other.side_toward(block.at) == 0
    cost = math.dist(block.at, other.at) + 50 * claimed[foe]
    cost += (-40 if rides else 150) * one.routed + 60 * (facing and bool(war.touching(foe)))
    if rides:
        cost += 120 * (
            facing
            and war.sheet(foe).style == "phalanx"
            and war.unit(foe).degree == "closed"
            and not war.touching(foe)
        )
        cost += (
            120 * (war.going(id, war.survey.footing(other.at)) < 0.5) - 40 * war.sheet(foe).shoots
        )
    return cost


def _round_its_flank(war: War, id: int, foe: int) -> Point | None:
    """A friend holds its front already."""
    block, other = war.blocks[id], war.blocks[foe]
    held = sum(t.open + t.walled for t in war.touching(foe).values() if t.face == "front")
    if (
        other.side_toward(block.at)
        or held < other.frontage * 0.7
        or any(t.walled for t in war.touching(foe).values())
    ):
        return None
    out = (other.frontage + max(block.frontage, block.depth)) / 2 + _CLEAR
    spots = sorted(
        (other.place(0, side * out) for side in (1, -1)), key=lambda at: math.dist(at, block.at)
    )
    free = (
        at
        for at in spots
        if war.game.board.holds(at)
        and not war.field.crowded(block._replace(at=at, frontage=block.depth))
    )
    return next(free, None)


def _lay_siege(war: War, id: int, foe: int) -> Order:
    """At the gate or wall before the enemy, until there is a way in."""
    block, sheet, goal = war.blocks[id], war.sheet(id), war.blocks[foe].at
    if (order := war.order(id)).wall:
        return order
    hurdles = [far for far, top in war.survey.hurdles(block.at, goal) if top > 2]
    shut = (
        hurdles
        and len(war.field.route(block.at, goal)) == 1
        and hurdles[0] > math.dist(block.at, goal) / 2
    )
    if not shut:
        idle = (
            not sheet.shoots
            or volleys.planned(war, id)
            or war.field.gap(id, foe) < longest_shot(sheet)
        )
        return HOLD if idle or hurdles else Order(target=foe, shoots=True)
    if not sheet.shoots and (gate := _nearest_gate(war, id)):
        return Order(wall=gate)
    way = bearing(block.at, goal)
    nearer = hurdles[0] - block.depth / 2 - _SIEGE_RANGE * longest_shot(sheet)
    battery = (ahead(block.at, way, nearer),) if sheet.shoots and nearer > 1 else ()
    return Order(battery, wall=ahead(block.at, way, hurdles[0]))


def _nearest_gate(war: War, id: int) -> Point | None:
    shut = (door for door in war.game.board.doors if door.id not in war.game.open_doors)
    gates = (between(door.points[0], door.points[1]) for door in shut if not door.secret)
    return min(gates, key=lambda gate: math.dist(gate, war.blocks[id].at), default=None)


def _shut_out(war: War, id: int, foe: int) -> bool:
    """By a wall that it can neither get up nor go round."""
    own, goal = war.fighters[id], war.blocks[foe].at
    heights = (top - own.ground for _, top in war.survey.hurdles(own.at, goal))
    if all(war.scales(id, high) for high in heights):
        return False
    return war.field.barred(own.at, goal) and len(war.field.route(own.at, goal)) == 1
