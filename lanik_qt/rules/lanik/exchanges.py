"""The order of blows in a fight, a charge and an exchange of shots."""

from collections.abc import Sequence

from lanik_qt.model.plane import metres, toward
from lanik_qt.model.reports import Report
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.charge import Charge
from lanik_qt.rules.lanik.division import Fight
from lanik_qt.rules.lanik.hand import hand_blow, needs_initiative, victims
from lanik_qt.rules.lanik.missile import Shot
from lanik_qt.rules.lanik.rolls import breaks_defense
from lanik_qt.rules.lanik.sheet import standing_of
from lanik_qt.rules.lanik.strike import (
    break_roll,
    face,
    in_order,
    initiative,
    land,
    next_strike,
    note,
    strike,
)
from lanik_qt.rules.play import Play


def arrive(play: Play, id: int) -> None:
    latest = max(standing_of(fighter).arrived for fighter in play.fighters.values())
    note(play, id, arrived=latest + 1)


def come_to_blows(play: Play, battle: Battle, actor: int, target: int) -> None:
    """Each takes the other for his foe, unless he is a loner with another in mind."""
    for id, foe in ((actor, target), (target, actor)):
        alone = len(battle.opponents(id)) <= 1
        if id == actor or alone:
            if standing_of(play.fighters[id]).foe != foe:
                note(play, id, foe=foe, role=None)
            if alone and not battle.standing(id).fleeing:
                face(play, id, foe)


def trade_blows(
    play: Play, battle: Battle, fight: Fight | None, attacks: Sequence[tuple[int, int]]
) -> None:
    """Makes hand attacks at once, or in a new duel those of whoever wins initiative."""
    for actor, target in attacks:
        come_to_blows(play, battle, actor, target)
    if fight and len(attacks) == 2 and needs_initiative(battle, fight):
        first = in_order(initiative(play, [hand_blow(battle, *attack) for attack in attacks]))[0]
        for id in fight.fighters:
            note(play, id, role="attack" if id in first else "defend")
        attacks = [attack for attack in attacks if attack[0] in first]
    for actor, target in attacks:
        for victim in victims(battle, actor, target):
            blow = hand_blow(battle, actor, victim)
            strike(play, blow, pending=fight is not None and not fight.takes_turns)


def in_melee(battle: Battle, id: int) -> bool:
    """Whether damage to him waits for the end of the segment."""
    fight = battle.division.fight_of.get(id)
    return fight is not None and not fight.takes_turns


def run_charge(play: Play, charge: Charge) -> None:
    battle, actor, target, lane = charge.battle, charge.actor, charge.target, charge.lane
    names = f"{battle.name(actor)} charges {battle.name(target)}"
    run = lane.run_up if charge.arrives else charge.left
    blow, reply = charge.blow(), charge.reply()
    play.place(actor, toward(lane.start, lane.end, run))
    face(play, actor, target)
    note(play, actor, moved=battle.standing(actor).moved + run, spent=True)
    if not charge.arrives:
        note(play, actor, aim=target, run_up=charge.carried + run)
        to_go = f"{metres(run)} covered, {metres(lane.run_up - run)} to go."
        play.tell(Report("move", names, to_go, actor=actor, target=target))
        return
    note(play, actor, aim=None, run_up=0.0)
    arrive(play, actor)
    come_to_blows(play, battle, actor, target)
    speed = f"Run-up {metres(charge.run_up or run)}" + (f": {charge.gait}." if charge.gait else ".")
    play.tell(Report("move", names, speed, actor=actor, target=target))
    blows = {actor: blow}
    order = [[actor]]
    if reply:
        blows[target] = reply
        note(play, target, spent=True, run_up=0.0)
        longer = charge.longer_weapon()
        if longer is None:
            order = in_order(initiative(play, [blow, reply]))
        else:
            order = [[longer], [target if longer == actor else actor]]
    for together in order:
        if sum(strike(play, blows[id]) for id in together):
            break


def loose_shots(play: Play, shots: Sequence[Shot]) -> None:
    """Shooters who are shot at roll initiative, and one who is hurt first does not shoot."""
    planned = {shot.actor: shot for shot in shots}
    rivals = {id for s in shots if s.target in planned for id in (s.actor, s.target)}
    order = [[id for id in planned if id not in rivals]]
    if rivals:
        blows = [shot.blow() for shot in shots if shot.actor in rivals]
        order = in_order(initiative(play, blows)) + order
    for turn, together in enumerate(filter(None, order)):
        battle = Battle.of(play) if turn else shots[0].battle
        for id in together:
            shot = planned[id]
            if not turn:
                _loose(play, shot)
            elif battle.standing(id).staggered:
                if not battle.bodies[id].fallen:
                    play.tell(Report("order", f"{battle.name(id)}’s shot is delayed", actor=id))
            elif not battle.bodies[shot.target].fallen:
                _loose(play, Shot(battle, id, shot.target, shot.action))


def _loose(play: Play, shot: Shot) -> None:
    battle, actor, aimed = shot.battle, shot.actor, shot.target
    if shot.action == "group":
        shot = _at_random(play, shot, shot.group.members, "Who is in the way")
    blow = shot.blow()
    roll, stray = break_roll(play, blow), None
    if shot.hidden and shot.target != aimed and roll is not None:
        _strike_cover(play, shot)
    else:
        missed = roll is not None and not breaks_defense(roll, blow.needed)
        if missed and shot.action != "group" and 0 < (roll or 0) - blow.needed <= shot.stray_margin:
            others = [id for id in shot.group.members if id != shot.target]
            other = _at_random(play, shot, others, "Whom the stray shot hits")
            stray = None if other.hidden else other.blow()
        land(play, blow, roll, stray=stray, pending=in_melee(battle, (stray or blow).target))
    face(play, actor, aimed)
    rose = shot.action == "rise" or battle.standing(actor).risen > 0
    note(play, actor, shot=True, aim=aimed, risen=2 if rose else 0)
    if rose:
        play.change(actor, posture="standing")


def _at_random(play: Play, shot: Shot, among: Sequence[int], question: str) -> Shot:
    battle = shot.battle
    listed = ", ".join(f"{n} {battle.name(id)}" for n, id in enumerate(among[:20], 1))
    throw = Throw(next_strike(play, shot.actor), "who", len(among), f"{question}: {listed}")
    return Shot(battle, shot.actor, among[play.dice.roll(throw) - 1], shot.action)


def _strike_cover(play: Play, shot: Shot) -> None:
    name, strike_id = shot.battle.name, next_strike(play, shot.actor)
    text = f"{name(shot.actor)}’s shot strikes the cover of {name(shot.target)}"
    play.tell(Report("miss", text, actor=shot.actor, target=shot.target, strike=strike_id))
    note(play, shot.actor, struck=(*shot.battle.standing(shot.actor).struck, shot.target))
