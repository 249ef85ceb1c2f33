"""Movement: paces, the loner's step, and flight."""

from collections.abc import Mapping

from msgspec.structs import replace

from lanik_qt.model.facts import Survey
from lanik_qt.model.plane import SLACK, Path, bearing, length, metres
from lanik_qt.model.reports import Report
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.exchanges import arrive
from lanik_qt.rules.lanik.hand import hand_blow
from lanik_qt.rules.lanik.physique import paces
from lanik_qt.rules.lanik.sheet import is_out, standing_of
from lanik_qt.rules.lanik.strike import note, strike
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Movement

# A step can be taken in parts, but a remainder shorter than this is not worth offering.
_LEAST_STEP = 0.25


def steps(battle: Battle, id: int, distance: float) -> bool:
    """Whether a move this long is the step that he earned."""
    step = battle.standing(id).step
    return step > 0 and distance <= step + SLACK and bool(battle.opponents(id))


def left_behind(battle: Battle, id: int, distance: float, after: Survey) -> list[int]:
    """The opponents whom he flees from by this move."""
    if not battle.begun(id) or steps(battle, id, distance):
        return []
    fight = battle.division.fight_of[id]
    active = battle.active(fight)
    opponents = active if id == fight.loner else (fight.loner,) * (id in active)
    return [other for other in opponents if other not in after.contacts.get(id, ())]


def movement(battle: Battle, id: int, path: Path, after: Survey) -> Movement:
    standing, far = battle.standing(id), length(path)
    facing = _facing(battle, id, path, after)
    if battle.bodies[id].fallen:
        return Movement(metres(far), "plain", battle.bodies[id].facing)
    if steps(battle, id, far):
        text = f"{metres(far)} of his {metres(standing.step)} step"
        return Movement(text, "good", facing)
    limits = paces(battle.fighters[id], battle.house)
    total = standing.moved + far
    pace = next((pace for pace, most in limits.items() if total <= most + SLACK), None)
    named = pace or list(limits)[-1]
    text = f"{metres(total)} of {metres(limits[named])} · {named}"
    if left := left_behind(battle, id, far, after):
        blows = sum(battle.may_strike(other, id) for other in left)
        drawn = f" draws {blows} attack{'s' * (blows > 1)} from behind" if blows else ""
        return Movement(f"{text} · flight{drawn}", "bad", facing)
    if len(battle.opponents(id)) > 1 and battle.begun(id):
        held = (
            f"past his {metres(standing.step)} step" if standing.step else "he has earned no step"
        )
        return Movement(f"{metres(far)} · {held}", "bad", facing)
    if pace is None:
        return Movement(f"{text} · too far", "bad", facing)
    return Movement(text, "good" if pace == next(iter(limits)) else "warn", facing)


def _facing(battle: Battle, id: int, path: Path, after: Survey) -> float:
    body, foes = battle.bodies[id], after.contacts.get(id, {})
    if body.forms_line and not left_behind(battle, id, length(path), after):
        return body.facing
    if foes:
        known = battle.foe(id)
        foe = min(foes, key=lambda other: (other != known, foes[other].gap))
        return round(bearing(path[-1], after.bodies[foe].at), 2)
    return round(bearing(path[-2], path[-1]), 2) if length(path) > SLACK else body.facing


def move(play: Play, paths: Mapping[int, Path]) -> None:
    battle = Battle.of(play)
    ends = {id: replace(battle.fighters[id], at=path[-1]) for id, path in paths.items()}
    after = play.measure(replace(battle.game, fighters=battle.fighters | ends))
    for id, path in paths.items():
        far, name, told = length(path), battle.name(id), movement(battle, id, path, after)
        stepping, left = steps(battle, id, far), left_behind(battle, id, far, after)
        verb = "flees" if left else "steps" if stepping else "moves"
        play.tell(Report("move", f"{name} {verb} {metres(far)}", told.text, actor=id))
        if left:
            _strike_his_back(play, battle, id, left)
            if is_out(play.fighters[id]):
                continue
        play.place(id, path[-1])
        play.change(id, facing=told.facing)
        standing = standing_of(play.fighters[id])
        if stepping:
            rest = standing.step - far
            note(play, id, step=rest if rest >= _LEAST_STEP else 0.0)
            _follow(play, battle, id)
        else:
            note(play, id, moved=standing.moved + far, run_up=0.0, step=0.0)
        if id in after.contacts and id not in battle.contacts:
            arrive(play, id)


def _strike_his_back(play: Play, battle: Battle, id: int, left: list[int]) -> None:
    for other in left:
        # When several run at once, he has a blow for one of them.
        fresh = standing_of(play.fighters[other]).struck == battle.standing(other).struck
        if fresh and battle.may_strike(other, id):
            strike(play, hand_blow(battle, other, id, fleeing=True))
        if battle.standing(other).foe == id:
            note(play, other, foe=None, role=None)
    note(play, id, fleeing=True, spent=True, foe=None, role=None)


def _follow(play: Play, battle: Battle, loner: int) -> None:
    at = play.fighters[loner].at
    for id, spot in battle.survey.follow(loner, at, battle.opponents(loner)).items():
        play.place(id, spot)
        play.change(id, facing=round(bearing(spot, at), 2))
    foe = battle.foe(loner)
    if foe is not None:
        play.change(loner, facing=round(bearing(at, play.fighters[foe].at), 2))
