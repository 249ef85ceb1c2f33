"""The order of blows in a fight and in a charge."""

from collections.abc import Sequence

from lanik_qt.model.plane import between, metres
from lanik_qt.model.reports import Report
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.charge import Charge
from lanik_qt.rules.lanik.division import Fight
from lanik_qt.rules.lanik.effects import take_effects
from lanik_qt.rules.lanik.hand import hand_blow, hand_kind, victims
from lanik_qt.rules.lanik.harm import Timing
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.sheet import DamageKind
from lanik_qt.rules.lanik.standing import note, standing_of
from lanik_qt.rules.lanik.strike import (
    as_rolled,
    break_roll,
    face,
    in_order,
    initiative,
    land,
    missed_by,
    strike,
)
from lanik_qt.rules.lanik.turns import needs_initiative, yields
from lanik_qt.rules.play import Play


def arrive(play: Play, id: int) -> None:
    latest = max(standing_of(fighter).arrived for fighter in play.fighters.values())
    note(play, id, arrived=latest + 1)


def come_to_blows(play: Play, battle: Battle, actor: int, target: int) -> None:
    """Each takes the other for his foe, unless he is a loner with another in mind."""
    for id, foe in ((actor, target), (target, actor)):
        alone = len(battle.opponents(id)) <= 1 or battle.foe(id) == foe == _clinch(battle, id)
        if id == actor or alone:
            if standing_of(play.fighters[id]).foe != foe:
                note(play, id, foe=foe, role=None)
            if alone and not battle.standing(id).fleeing and not battle.sheet(id).machine:
                face(play, id, play.fighters[foe].at)


def _clinch(battle: Battle, id: int) -> int | None:
    return battle.division.fight_of[id].clinch


def trade_blows(
    play: Play,
    battle: Battle,
    fight: Fight | None,
    attacks: Sequence[tuple[int, int]],
    chosen: tuple[int, DamageKind] | None = None,
) -> None:
    """Makes hand attacks at once, or in a new duel those of whoever wins initiative.

    `chosen` is a fighter and the kind of damage that he is told to do.
    """
    for actor, target in attacks if fight else ():
        come_to_blows(play, battle, actor, target)
    told = dict([chosen] if chosen else [])
    blows = [hand_blow(battle, a, b, told.get(a) or hand_kind(battle, a, b)) for a, b in attacks]
    melee = fight is not None and (fight.clinch is not None or not fight.takes_turns)
    if fight and fight.takes_turns:
        blows = _take_turns(play, battle, fight, blows)
    timing: Timing = "segment" if melee else "exchange" if len(blows) > 1 else "now"
    for first in blows:
        actor, kind = first.actor, first.kind
        for victim in victims(battle, actor, first.target, kind):
            blow = first if victim == first.target else hand_blow(battle, actor, victim, kind)
            roll, stray = break_roll(play, blow), None
            around = fight and fight.around(actor) and kind in ("wound", "impact")
            margin = battle.house["clinch_stray"]
            if fight and around and 0 < missed_by(blow, roll or as_rolled(play, blow)) <= margin:
                stray = hand_blow(battle, actor, fight.pair[1], kind)
            land(play, battle, blow, roll, timing, stray)
    if fight and timing == "exchange":
        take_effects(play, battle, fight.fighters, switches=False)


def _take_turns(play: Play, battle: Battle, fight: Fight, blows: list[Blow]) -> list[Blow]:
    duelling = [blow for blow in blows if not fight.around(blow.actor)]
    if len(duelling) == 2 and needs_initiative(battle, fight):
        first = in_order(initiative(play, duelling))[0]
    elif len(duelling) == 1 and yields(battle, duelling[0].target, duelling[0].actor):
        first = [duelling[0].actor]
    else:
        return blows
    for id in fight.pair:
        note(play, id, role="attack" if id in first else "defend")
    return [blow for blow in blows if blow.actor in first or fight.around(blow.actor)]


def run_charge(play: Play, charge: Charge, kind: DamageKind | None = None) -> None:
    battle, actor, target, lane = charge.battle, charge.actor, charge.target, charge.lane
    names = f"{battle.name(actor)} charges {battle.name(target)}"
    run = charge.effort if charge.arrives else charge.left
    blow, reply = charge.blow(kind), charge.reply()
    share = 1 if charge.arrives else charge.covered / charge.length
    height = battle.fighters[actor].elevation
    way = lane.start, between(lane.start, lane.end, share)
    play.place(actor, way[-1])
    if charge.flies:
        height = round(height + (charge.height - height) * share, 6)
        play.change(actor, elevation=max(height, play.fighters[actor].ground))
    face(play, actor, battle.fighters[target].at)
    note(play, actor, moved=battle.standing(actor).moved + run, spent=True, fleeing=False)
    if not charge.arrives:
        note(play, actor, aim=target, run_up=charge.momentum(share * charge.length))
        to_go = (
            f"{metres(share * charge.length)} covered, {metres((1 - share) * charge.length)} to go."
        )
        play.tell(Report("move", names, to_go, actor=actor, target=target, way=way))
        return
    note(play, actor, aim=None, run_up=0.0)
    arrive(play, actor)
    come_to_blows(play, battle, actor, target)
    speed = f"Run-up {metres(charge.run_up or run)}" + (f": {charge.gait}." if charge.gait else ".")
    play.tell(Report("move", names, speed, actor=actor, target=target, way=way))
    blows = {actor: blow}
    order = [[actor]]
    note(play, target, spent=True, run_up=0.0)
    if reply:
        blows[target] = reply
        note(play, target, holding=False)
        longer = charge.longer_weapon()
        if longer is None:
            order = in_order(initiative(play, [blow, reply]))
        else:
            order = [[longer], [target if longer == actor else actor]]
    for together in order:
        damage = sum(strike(play, battle, blows[id], "exchange") for id in together)
        take_effects(play, battle, blows, switches=False)
        if damage:
            break
