"""Carrying out the attack that the GM has chosen."""

from typing import get_args

from lanik_qt.model.commands import Attack, Batter
from lanik_qt.rules.lanik import volleys
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.charge import Charge
from lanik_qt.rules.lanik.exchanges import run_charge, trade_blows
from lanik_qt.rules.lanik.explain import siege_at
from lanik_qt.rules.lanik.kinds import told_kind
from lanik_qt.rules.lanik.missile import Shot, planned_shot
from lanik_qt.rules.lanik.psychic import stare_down
from lanik_qt.rules.lanik.sheet import Tactic, sheet_of, write
from lanik_qt.rules.lanik.standing import note, standing_of
from lanik_qt.rules.lanik.turns import due
from lanik_qt.rules.play import Play


def attack(play: Play, order: Attack) -> None:
    actor, target, kind = order.actor, order.target, told_kind(order)
    _stop_waiting(play, actor)
    if standing_of(play.fighters[actor]).declared:
        note(play, actor, declared=None)
    if order.action == "psychic":
        stare_down(play, Battle.of(play), actor, target)
        return
    if sheet_of(play.fighters[actor]).batters:
        write(play, actor, batters=None)
    if kind:
        call_for(play, actor, kind)
    if standing_of(play.fighters[actor]).stare:
        note(play, actor, stare=None)
    battle = Battle.of(play)
    if order.action == "charge":
        run_charge(play, Charge(battle, actor, target), kind)
    elif order.action == "attack":
        battle = battle.choosing(actor, target)
        fight, attacks = battle.division.together(actor, target), [(actor, target)]
        # Duellists who tie, or have yet to roll initiative, settle it together.
        if fight and fight.takes_turns and not fight.around(actor) and not order.forced:
            attacks += [(target, actor)] * ((target, actor) in due(battle, fight))
            attacks.sort(key=lambda pair: pair[0] != fight.loner)
        trade_blows(play, battle, fight, attacks, (actor, kind) if kind else None)
    else:
        answer = None if order.forced else planned_shot(battle, target)
        shot = Shot(battle, actor, target, order.action, kind)
        volleys.loose_shots(play, [shot, *filter(None, [answer])])


def declare(play: Play, order: Attack) -> None:
    _stop_waiting(play, order.actor)
    if kind := told_kind(order):
        call_for(play, order.actor, kind)
    note(play, order.actor, declared=order.target, stare=None)


def aim(play: Play, id: int, target: int | None) -> None:
    standing = standing_of(play.fighters[id])
    if standing.aim != target and not standing.run_up:
        note(play, id, aim=target)


def call_for(play: Play, id: int, damage: str) -> None:
    """A switch or an assassination is for his next attack only."""
    lasting = damage in get_args(Tactic)
    note(play, id, tries=None if lasting else damage)
    if lasting:
        write(play, id, damage=damage)


def batter(play: Play, order: Batter) -> None:
    _stop_waiting(play, order.actor)
    volleys.batter(play, siege_at(Battle.of(play), order))


def _stop_waiting(play: Play, id: int) -> None:
    if standing_of(play.fighters[id]).holding:
        note(play, id, holding=False)
