"""What each fighter of a side does with his segment, most pressing first."""

import math
from collections.abc import Iterable

from lanik_qt.engine.autoplay import archery, caution, closing, formation
from lanik_qt.engine.autoplay.band import Band
from lanik_qt.engine.autoplay.handing import bear_in_mind
from lanik_qt.engine.autoplay.march import March, Order, do_chore
from lanik_qt.engine.autoplay.search import search
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import between


def lead(band: Band, ids: list[int], orders: list[Order]) -> None:
    march, free = March(band, orders), []
    for id in ids:
        if band.counsel.leeway(id) and id in band.survey.contacts and not _sent(band, id):
            caution.step_back(band, march, band.bodies[id])
    for body in _nearest_first(band, ids):
        if _is_free(band, march, body):
            free.append(body.id)
    cut_off = []
    if not band.enemies:
        for id in free:
            _look_about(band, march, band.bodies[id])
    else:
        steady = [id for id in free if not (band.counsel.shoots(id) or _has_a_mark(band, id))]
        guards = set(steady).difference(caution.hold_a_pass(band, march, steady))
        free = [id for id in free if id not in guards]
        lined = [id for id in free if _keeps_ranks(band, id)]
        companies = list(formation.companies(band, lined))
        in_ranks = {man.id for men in companies for man in men}
        eager: list[int] = []
        for men in companies:
            holds = formation.fighting_line(band, men)
            eager += (formation.hold if holds else formation.draw_up)(band, march, men)
        ranks = sorted(in_ranks.difference(eager))
        eager += (id for id in free if id not in in_ranks and not _bides(band, march, id, ranks))
        if eager:
            march.carry_out()
            for id in eager:
                if band.game.fighters[id].posture != "standing":
                    do_chore(band.play, band.counsel.chore(id, restless=True), id, orders)
            band.look()
            eager = closing.charge(band, eager, orders)
            march = March(band, orders)
            for id in [id for id in eager if band.bodies[id].aloof]:
                eager.remove(id)
                caution.wheel_away(band, march, band.bodies[id])
            cut_off = closing.close_in(band, march, eager) if band.enemies else []
    for id in cut_off:
        _cut_off(band, march, band.bodies[id])
    _remember(band, (id for id in ids if id not in cut_off))
    march.carry_out()


def _sent(band: Band, id: int) -> bool:
    return band.game.fighters[id].mind.sent is not None


def _nearest_first(band: Band, ids: list[int]) -> list[Body]:
    """So that those in front clear the way."""

    def far(body: Body) -> float:
        return min([math.dist(enemy.at, body.at) for enemy in band.enemies], default=0)

    return sorted((band.bodies[id] for id in ids), key=far)


def _remember(band: Band, ids: Iterable[int]) -> None:
    """Where each has his nearest enemy, in case they lose sight of him."""
    for id in ids if band.enemies else ():
        if id not in band.survey.contacts:
            bear_in_mind(band.play, id, lead=band.nearest(band.bodies[id], 1)[0].at)


def _is_free(band: Band, march: March, body: Body) -> bool:
    """Of the GM's orders, of fear, and of anything else that has a claim on him."""
    id, fighter = body.id, band.game.fighters[body.id]
    footloose = band.counsel.footloose(id)
    if footloose == "posted" and band.judge.besieges(id):
        _bombard(band, march, body)
    if footloose in ("busy", "posted"):
        return False
    if fighter.mind.sent:
        way = None if fighter.mind.sent == body.at else march.approach(id).to(fighter.mind.sent)
        if way:
            march.go(Order(id, "goes where he is sent"), way, "sprint")
        else:
            stays = fighter.mind.sent == body.at
            march.stay(id, "stays, as he is told" if stays else "finds no way to where he is sent")
        return False
    if band.enemies and (fighter.routed or band.beaten(id)) and caution.flee(band, march, body):
        return False
    if fighter.routed:
        march.stay(id, "has fled")
    return footloose == "free" and not fighter.routed and not _fetches(band, march, body)


def _fetches(band: Band, march: March, body: Body) -> bool:
    things = (t for t in band.counsel.wanted(body.id) if not band.survey.walled(body.at, t.at))
    for thing in sorted(things, key=lambda thing: math.dist(thing.at, body.at))[:2]:
        way = march.approach(body.id).to(thing.at)
        if way and math.dist(way.path[-1], thing.at) <= body.width < math.dist(body.at, thing.at):
            march.go(Order(body.id, f"goes for the {thing.name}"), way, "run")
            return True
    return False


def _bombard(band: Band, march: March, body: Body) -> None:
    """A machine with no one to shoot at turns on what is in the way."""
    if band.counsel.loaded(body.id) and archery.best_target(band, body.id, 1) is None:
        lead = band.play.fighters[body.id].mind.lead
        if lead and not any(math.dist(lead, friend.at) < 8 for friend in band.friends):
            archery.lay_siege(band, march, body, lead)
        elif not (lead or band.counsel.shoots(body.id) or band.patient(body.id)):
            _ram(band, march, body)


def _ram(band: Band, march: March, body: Body) -> None:
    """One that has seen no one tries the locked door that it stands at."""
    barriers = band.survey.terrain.barriers
    for piece in barriers.near(body.at, body.at, body.radius + body.reach):
        if piece.kind == "door" and barriers.index.walls[piece.wall].locked:
            archery.lay_siege(band, march, body, between(piece.a, piece.b))
            return


def _look_about(band: Band, march: March, body: Body) -> None:
    if _lurks(band, body.id):
        march.stay(body.id, "lies in wait")
    elif band.victorious:
        march.stay(body.id, "holds the field")
    elif band.patient(body.id) and not band.game.fighters[body.id].mind.lead:
        march.stay(body.id, "stands guard")
    else:
        search(band, march, body)


def _lurks(band: Band, id: int) -> bool:
    fighter = band.game.fighters[id]
    return fighter.lurks and not band.restless


def _has_a_mark(band: Band, id: int) -> bool:
    """The GM has set him against someone, or he is to spring an ambush."""
    return any(actor == id for actor, _ in band.game.pairings) or band.game.fighters[id].lurks


def _keeps_ranks(band: Band, id: int) -> bool:
    fighter = band.game.fighters[id]
    steady = fighter.temperament in ("disciplined", "cautious") and not fighter.lurks
    return band.bodies[id].forms_line and steady and not band.counsel.shoots(id)


def _bides(band: Band, march: March, id: int, ranks: list[int]) -> bool:
    """Whether he has something better to do than to go for the enemy."""
    body = band.bodies[id]
    far = math.dist(body.at, band.nearest(body, 1)[0].at)
    if band.counsel.shoots(id) and archery.skirmish(band, march, body):
        return True
    if _lurks(band, id) and far > march.budget(id, "run"):
        march.stay(id, "lies in wait")
        return True
    if _has_a_mark(band, id):
        return False
    if caution.shelter(band, march, body):
        return True
    if not band.may_wait(id):
        return False
    if ranks:
        formation.fall_in(band, march, body, ranks)
    elif band.volley_lead > 0:
        march.stay(id, "lets the enemy come")
    return bool(ranks) or band.volley_lead > 0


def _cut_off(band: Band, march: March, body: Body) -> None:
    enemy = band.nearest(body, 1)[0]
    if band.counsel.shoots(body.id) and archery.best_target(band, body.id, 1):
        march.stay(body.id, "stands to shoot")
    elif archery.lay_siege(band, march, body, enemy.at):
        return
    elif band.engaged and not band.restless:  # he would be far off when his comrades need him
        march.stay(body.id, "finds no way to the enemy")
    else:
        search(band, march, body)
