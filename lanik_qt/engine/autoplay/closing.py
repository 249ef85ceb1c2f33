"""Going for the enemy: whom, and whether at a charge."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from lanik_qt.engine.autoplay.band import Band
from lanik_qt.engine.autoplay.march import March, Order
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import SLACK, bearing, length

_CONSIDERED, _TRIED = 8, 3


def _marks(band: Band, body: Body, claimed: Counter[int]) -> list[Body]:
    """Best first: whoever is soonest put down for the harm that he does, and is near."""
    enemies, counsel = band.nearest(body, _CONSIDERED), band.counsel
    if len(enemies) < 2 or band.game.fighters[body.id].temperament == "berserk":
        return enemies

    def worth(enemy: Body) -> float:
        beset = len(band.survey.contacts.get(enemy.id, ())) + claimed[enemy.id]
        gain = counsel.harm(body.id, enemy.id) * math.sqrt(counsel.harm(enemy.id, body.id))
        return gain * (4 if beset else 1) / (30 + math.dist(body.at, enemy.at))

    return sorted(enemies, key=worth, reverse=True)


def charge(band: Band, ids: Iterable[int], orders: list[Order]) -> list[int]:
    """Returns those who have no charge worth making."""
    left = []
    for id in ids:
        if not _charges(band, band.bodies[id], orders):
            left.append(id)
    return left


def _charges(band: Band, body: Body, orders: list[Order]) -> bool:
    ruleset = band.surveyor.ruleset
    sprint = max(band.judge.paces(body.id).values(), default=0)
    for enemy in _marks(band, body, Counter())[:_TRIED]:
        if math.dist(body.at, enemy.at) > sprint and not body.aloof:
            continue
        found = band.counsel.charge(body.id, enemy.id)
        # One who cannot hover has no other way to fight.
        if not found or not (body.aloof or _pays(band, body, enemy, *found[1:])):
            continue
        if band.sees_all or ruleset.counsel(band.play).charge(body.id, enemy.id):
            ruleset.attack(band.play, found[0])
            path = body.at, band.play.fighters[body.id].at
            text = f"charges {band.game.fighters[enemy.id].name}"
            orders.append(Order(body.id, text, path, enemy.id, "charge"))
            band.look()
            return True
    return False


def _pays(band: Band, body: Body, enemy: Body, harm: float, reply: float) -> bool:
    """Set against how he would fare if he walked up."""
    edge, plain = band.number("charge", band.game.fighters[body.id], 0), band.counsel.harm
    return harm * plain(enemy.id, body.id) >= edge * reply * plain(body.id, enemy.id)


def close_in(band: Band, march: March, ids: Iterable[int]) -> list[int]:
    """Returns those who find no way to anyone."""
    claimed: Counter[int] = Counter()
    return [id for id in ids if not _closes(band, march, band.bodies[id], claimed)]


def _closes(band: Band, march: March, body: Body, claimed: Counter[int]) -> bool:
    approach, best = march.approach(body.id), None
    marks = _marks(band, body, claimed)
    roomy = (enemy for enemy in marks if _has_room(band, body, enemy, claimed))
    ways = ((approach.at(enemy, _weak_side(band, body, enemy)), enemy) for enemy in roomy)
    for way, enemy in islice(((way, enemy) for way, enemy in ways if way), _TRIED):
        if way.arrives or not best:
            best = way, enemy
        if way.arrives or length(way.path) > march.budget(body.id, "run"):
            break
    if not (best and best[0].arrives) and body.id in band.survey.contacts and not band.restless:
        march.stay(body.id, "waits for room")
        return True
    best = best or next(((near, e) for e in marks if (near := approach.at(e))), None)
    if not best:
        return False
    way, enemy = best
    beset = claimed[enemy.id] or band.survey.contacts.get(enemy.id, {}).keys() - {body.id}
    claimed[enemy.id] += way.arrives
    verb = "surrounds" if beset and way.arrives else "closes in on"
    if length(way.path) <= (SLACK if way.arrives else 0.3) and not way.door:
        march.stay(body.id, "waits for room")
    else:
        mad = band.game.fighters[body.id].temperament == "berserk"
        sprints = way.arrives and length(way.path) <= march.budget(body.id, "sprint")
        order = Order(body.id, f"{verb} {band.game.fighters[enemy.id].name}", target=enemy.id)
        march.go(order, way, "sprint" if mad or sprints else "run")
    return True


def _has_room(band: Band, body: Body, enemy: Body, claimed: Counter[int]) -> bool:
    there = band.survey.contacts.get(enemy.id, {}).keys() - {body.id}
    if not (beset := len(there) + claimed[enemy.id]):
        return True
    return beset < band.counsel.places(enemy.id, body.id, band.survey.shelter(enemy.id).kind)


def _weak_side(band: Band, body: Body, enemy: Body) -> float | None:
    """The flank of a line, where its bonus is lost."""
    if not (enemy.forms_line and any(enemy.id in line.members for line in band.survey.lines)):
        return None
    left = (bearing(enemy.at, body.at) - enemy.facing) % 360 > 180
    return enemy.facing + (-100 if left else 100)
