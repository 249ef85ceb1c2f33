"""Resolving what is left of a segment, and carrying the turn order into the next."""

from typing import Literal

from msgspec.structs import replace

from lanik_qt.model.reports import Report
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.charge import still_charging
from lanik_qt.rules.lanik.exchanges import loose_shots, run_charge, trade_blows
from lanik_qt.rules.lanik.hand import due
from lanik_qt.rules.lanik.missile import on_the_move, planned_shot
from lanik_qt.rules.lanik.sheet import Standing, is_out, segments_to_load, standing_of
from lanik_qt.rules.lanik.strike import note, tell_fall
from lanik_qt.rules.play import Play


def resolve_segment(play: Play) -> None:
    """Shots fly before a charge lands, and hand blows come last."""
    battle = Battle.of(play)
    if shots := [shot for id in battle.fighters if (shot := planned_shot(battle, id))]:
        loose_shots(play, shots)
        battle = Battle.of(play)
    for id in battle.fighters:
        if charge := still_charging(battle, id):
            run_charge(play, charge)
            battle = Battle.of(play)
    for fight in battle.division.fights:
        trade_blows(play, battle, fight, due(battle, fight))
    _close(play, battle)


def _close(play: Play, fought: Battle) -> None:
    for id, fighter in list(play.fighters.items()):
        if standing_of(fighter).pending:
            note(play, id, pending=0)
            if is_out(play.fighters[id]) and not is_out(fighter):
                tell_fall(play, id)
    battle = Battle.of(play)
    for id, fighter in battle.fighters.items():
        old, foe = battle.standing(id), battle.foe(id)
        new = Standing()
        if not battle.bodies[id].fallen:
            new = Standing(
                foe=foe,
                role=_next_role(battle, id, foe),
                arrived=old.arrived if foe is not None else 0,
                aim=old.aim,
                run_up=old.run_up if old.spent else 0.0,
                loading=_loading(battle, id),
                risen=max(0, old.risen - 1),
                reeling=old.hurt,
            )
        if len(fought.opponents(id)) > 1 and old.wounded and not old.hurt and foe is not None:
            new = replace(new, step=battle.bodies[id].height)
            play.tell(Report("order", f"{fighter.name} has earned a step", actor=id))
        play.change(id, status=new)
        if old.risen == 1 and fighter.posture == "standing" and foe is None:
            play.change(id, posture="crouching")
    play.set(segment=battle.game.segment + 1)


def _next_role(battle: Battle, id: int, foe: int | None) -> Literal["attack", "defend"] | None:
    """Whoever alone did damage attacks next; after a lone miss they swap; else initiative."""
    if foe is None or not battle.division.fight_of[id].takes_turns:
        return None
    own, other = battle.standing(id), battle.standing(foe)
    hit, was_hit = foe in own.wounded, id in other.wounded
    if hit != was_hit:
        return "attack" if hit else "defend"
    if hit or (own.foe, other.foe) != (foe, id) or own.role == other.role:
        return None
    if foe in own.struck or id in other.struck:
        return "defend" if own.role == "attack" else "attack"
    return own.role


def _loading(battle: Battle, id: int) -> int | None:
    standing, sheet = battle.standing(id), battle.sheet(id)
    if standing.shot:
        return sheet.weapon.rate_of_fire - 1 + standing.hurt
    if not sheet.shoots or (standing.loading is None and sheet.loaded):
        return None
    interrupted = standing.hurt or id in battle.contacts or on_the_move(battle, id)
    return max(0, segments_to_load(battle.fighters[id]) - (not interrupted))
