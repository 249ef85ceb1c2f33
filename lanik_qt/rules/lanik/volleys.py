"""The order of shots, and where a miss ends up."""

import math
from collections.abc import Sequence

from lanik_qt.model.plane import Point, ahead, metres
from lanik_qt.model.reports import Report, StrikeId
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik import arms
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.harm import COMPASS, Timing, direction
from lanik_qt.rules.lanik.health import flight
from lanik_qt.rules.lanik.missile import Shot
from lanik_qt.rules.lanik.rolls import breaks_defense
from lanik_qt.rules.lanik.scores import Blow
from lanik_qt.rules.lanik.sheet import write
from lanik_qt.rules.lanik.siege import Siege
from lanik_qt.rules.lanik.standing import note
from lanik_qt.rules.lanik.strike import (
    as_rolled,
    break_roll,
    face,
    in_order,
    initiative,
    land,
    missed_by,
    next_strike,
)
from lanik_qt.rules.play import Play


def loose_shots(play: Play, shots: Sequence[Shot]) -> None:
    """Shooters who are shot at roll initiative, and one who is hurt first does not shoot.

    A surprise comes before all that.
    """
    planned = {shot.actor: shot for shot in shots}
    ambush = {s.actor for s in shots if s.battle.surprises(s.actor, s.target)}
    open_shots = [
        s for s in shots if s.target in planned and ambush.isdisjoint((s.actor, s.target))
    ]
    rivals = {id for s in open_shots for id in (s.actor, s.target)}
    order = [[id for id in planned if id not in rivals and id not in ambush]]
    if rivals:
        blows = [shot.blow() for shot in shots if shot.actor in rivals]
        order = in_order(initiative(play, blows)) + order
    for turn, together in enumerate(filter(None, [sorted(ambush), *order])):
        battle = Battle.of(play) if turn else shots[0].battle
        for id in together:
            shot = planned[id]
            if not turn:
                _loose(play, shot)
            elif battle.standing(id).staggered:
                if not battle.bodies[id].fallen:
                    play.tell(Report("order", f"{battle.name(id)}’s shot is delayed", actor=id))
            elif not (battle.bodies[shot.target].fallen or battle.bodies[id].fallen):
                _loose(play, shot.turned_on(battle, shot.target))


def _loose(play: Play, shot: Shot) -> None:
    battle, actor, aimed = shot.battle, shot.actor, shot.target
    if shot.action == "group":
        shot = _at_random(play, shot, shot.group.members, "Who is in the way")
    blow = shot.blow()
    roll, stray = break_roll(play, blow), None
    if shot.hidden and shot.target != aimed and roll is not None:
        _strike_cover(play, shot)
    elif shot.sheet.weapon.lobbed:
        _lob(play, battle, blow, roll, battle.bodies[shot.target].at)
    else:
        margin = shot.action != "group" and shot.stray_margin
        if (
            margin
            and 0 < missed_by(blow, roll or as_rolled(play, blow)) <= margin
            and shot.may_stray
        ):
            others = [id for id in shot.group.members if id != shot.target]
            other = _at_random(play, shot, others, "Whom the stray shot hits")
            safe = other.hidden or shot.on_his_side_of_the_wall(other.target)
            stray = None if safe else other.blow()
        land(play, battle, blow, roll, _timing(battle, stray or blow), stray)
    face(play, actor, battle.bodies[aimed].at)
    rose = shot.action == "rise" or battle.standing(actor).risen > 0
    note(play, actor, aim=aimed, risen=2 if rose else 0)
    _discharge(play, battle, actor)
    if rose:
        play.change(actor, posture="standing")
    target = battle.bodies[shot.target]
    arms.spend_missile(play, actor, arms.at_his_feet(play, target.id, target.radius))


def batter(play: Play, siege: Siege) -> None:
    battle, actor, at, blow = siege.battle, siege.actor, siege.spot.at, siege.blow()
    face(play, actor, at)
    write(play, actor, batters=at)
    roll = break_roll(play, blow)
    if blow.shot and siege.sheet.weapon.lobbed:
        _lob(play, battle, blow, roll, at)
    else:
        land(play, battle, blow, roll, "now")
    if blow.shot or siege.sheet.machine:
        _discharge(play, battle, actor)
    if blow.shot:
        arms.spend_missile(play, actor, at)


def _discharge(play: Play, battle: Battle, actor: int) -> None:
    note(play, actor, shot=True)
    for man in battle.crews[actor] if battle.sheet(actor).machine else ():
        note(play, man, spent=True)


def _lob(play: Play, battle: Battle, blow: Blow, roll: int | None, at: Point) -> None:
    """A lobbed shot that misses comes down somewhere else, on whoever or whatever is there."""
    if breaks_defense(roll or as_rolled(play, blow), blow.needed):
        land(play, battle, blow, roll, _timing(battle, blow))
        return
    actor, survey, splash = blow.actor, battle.survey, battle.house["splash"]
    spot, words = _scatter(play, next_strike(play, actor), battle.bodies[actor].at, at)
    stray = None
    near = (id for id in survey.near(spot, splash) if id != actor)
    if under := [id for id in near if flight(battle.fighters[id]) == "none"]:
        stray = Shot(battle, actor, under[0]).blow()
    elif wall := survey.wall_at(spot, splash):
        siege = Siege(battle, actor, wall)
        stray = siege.blow() if siege.heavy else None
    if stray or roll:  # or the GM has made it a hit
        text = f"{battle.name(actor)}’s shot scatters {words}"
        play.tell(Report("order", text, actor=actor, at=spot))
    land(play, battle, blow, roll, _timing(battle, stray or blow), stray)


def _scatter(play: Play, strike: StrikeId, start: Point, aim: Point) -> tuple[Point, str]:
    way = direction(play, strike, "the shot")
    pips = play.dice.roll(Throw(strike, "scatter", 6, "How far the shot scatters"))
    far = pips * max(play.house["least_scatter"], play.house["scatter"] * math.dist(start, aim))
    return ahead(aim, 45 * way, far), f"{metres(far)} to the {COMPASS[way]}"


def _timing(battle: Battle, blow: Blow) -> Timing:
    fight = battle.division.fight_of.get(blow.target)
    return "segment" if fight and not fight.takes_turns else "now"


def _at_random(play: Play, shot: Shot, among: Sequence[int], question: str) -> Shot:
    battle = shot.battle
    listed = ", ".join(f"{n} {battle.name(id)}" for n, id in enumerate(among[:20], 1))
    throw = Throw(next_strike(play, shot.actor), "who", len(among), f"{question}: {listed}")
    return shot.turned_on(battle, among[play.dice.roll(throw) - 1])


def _strike_cover(play: Play, shot: Shot) -> None:
    name, strike_id = shot.battle.name, next_strike(play, shot.actor)
    text = f"{name(shot.actor)}’s shot strikes the cover of {name(shot.target)}"
    play.tell(Report("miss", text, actor=shot.actor, target=shot.target, strike=strike_id))
    note(play, shot.actor, struck=(*shot.battle.standing(shot.actor).struck, shot.target))
