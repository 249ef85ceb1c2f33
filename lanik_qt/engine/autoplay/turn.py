"""A segment of automatic play."""

from lanik_qt.engine.autoplay import archery, captain
from lanik_qt.engine.autoplay.band import Band, losses_of, restless
from lanik_qt.engine.autoplay.handing import bear_in_mind, raise_alarm
from lanik_qt.engine.autoplay.march import Order, do_chore
from lanik_qt.engine.clock import draws_blood
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.errors import BadInput
from lanik_qt.model.reports import Report
from lanik_qt.model.state import MOST_SEGMENTS, Mind
from lanik_qt.rules.play import Play


def _played(play: Play, surveyor: Surveyor) -> dict[str, list[int]]:
    """By side. The sides take turns to move first."""
    sides: dict[str, list[int]] = {}
    for body in surveyor.measure(play.game).crowd.bodies:
        if play.fighters[body.id].automatic and not body.neutral:
            sides.setdefault(body.side, []).append(body.id)
    order = list(sides)
    first = (play.scene.seed + play.scene.segment) % max(1, len(order))
    return {side: sides[side] for side in order[first:] + order[:first]}


def _manoeuvre(play: Play, surveyor: Surveyor, orders: list[Order]) -> None:
    if play.embattled:
        surveyor.ruleset.warfare.marshal(play)
        return
    for side, ids in _played(play, surveyor).items():
        survey = surveyor.measure(play.game)
        ids = [id for id in ids if not (survey.bodies[id].fallen or play.fighters[id].mind.played)]
        _chores(play, surveyor, [id for id in ids if id not in survey.contacts], orders)
        if _undecided(play, surveyor, side, ids):
            captain.lead(Band(play, surveyor, side), ids, orders)


def _undecided(play: Play, surveyor: Surveyor, side: str, ids: list[int]) -> bool:
    """Most of a fight is blows, for which no one need look about him."""
    counsel, survey = surveyor.ruleset.counsel(play), surveyor.measure(play.game)
    for id in ids:
        fighter = play.fighters[id]
        if counsel.footloose(id) in ("free", "posted") or counsel.leeway(id):
            return True
        if fighter.routed or fighter.mind.sent or fighter.temperament == "cautious":
            return True
    nerves = (play.house.get(f"losses_{play.fighters[id].temperament}", 2) for id in ids)
    return losses_of(survey, side) >= min(nerves, default=2)


def _chores(play: Play, surveyor: Surveyor, ids: list[int], orders: list[Order]) -> None:
    if not ids:
        return
    counsel, weary = surveyor.ruleset.counsel(play), restless(play)
    for id in ids:
        if not play.fighters[id].routed:
            lying = play.scene.dropped
            do_chore(play, counsel.chore(id, restless=weary), id, orders)
            if play.scene.dropped is not lying:  # or the next would reach for the same weapon
                counsel = surveyor.ruleset.counsel(play)


def _take_aim(play: Play, surveyor: Surveyor, orders: list[Order]) -> None:
    """Once everyone has moved."""
    if play.embattled:
        return
    ruleset, sides = surveyor.ruleset, _played(play, surveyor)
    counsel, contacts = ruleset.counsel(play), surveyor.measure(play.game).contacts
    for side, ids in sides.items():
        shooters = (id for id in ids if id not in contacts and counsel.shoots(id))
        if ready := list(filter(counsel.loaded, shooters)):
            band = Band(play, surveyor, side)
            truth = None if band.sees_all else counsel
            for id in ready:
                routed = play.fighters[id].routed
                target = None if routed else archery.best_target(band, id, truth=truth)
                ruleset.aim(play, id, target)
                if target is not None:
                    text = f"shoots at {play.fighters[target].name}"
                    path = band.bodies[id].at, band.bodies[target].at
                    orders.append(Order(id, text, path, target, "shot"))
    _chores(play, surveyor, [id for ids in sides.values() for id in ids if id in contacts], orders)


def manoeuvre(play: Play, surveyor: Surveyor) -> None:
    """Their moves and charges, ahead of the rest of the segment."""
    if not _played(play, surveyor):
        raise BadInput("The app plays no one yet. Hand it fighters in the Auto menu.")
    _manoeuvre(play, surveyor, [])
    for id, fighter in list(play.fighters.items()):
        if fighter.automatic:
            bear_in_mind(play, id, played=True, sent=None)
    _break_cover(play)


def give_orders(play: Play, surveyor: Surveyor) -> list[Order]:
    orders: list[Order] = []
    _manoeuvre(play, surveyor, orders)
    _take_aim(play, surveyor, orders)
    return orders


def play_segment(play: Play, surveyor: Surveyor) -> None:
    told = len(play.reports)
    give_orders(play, surveyor)
    surveyor.ruleset.resolve_segment(play)
    hurt = draws_blood(play, play.reports[told:])
    play.set(lull=0 if hurt else min(MOST_SEGMENTS, play.scene.lull + 1))
    _break_cover(play)
    for id, fighter in list(play.fighters.items()):
        if (mind := fighter.mind).lent or mind.sent or mind.played or mind.stung:
            play.change(id, automatic=fighter.automatic and not mind.lent, mind=Mind(mind.lead))
    raise_alarm(play, play.reports[told:])


def _break_cover(play: Play) -> None:
    for report in play.reports[:]:
        if report.strike and (one := play.fighters[report.strike[0]]).hidden and one.automatic:
            play.change(one.id, hidden=False)
            play.tell(Report("move", f"{one.name} breaks cover", actor=one.id))
