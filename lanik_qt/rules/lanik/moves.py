"""Movement: paces, the loner's step, retreat and flight."""

from collections.abc import Container, Mapping
from typing import Literal

from msgspec.structs import replace

from lanik_qt.model.facts import Survey
from lanik_qt.model.plane import SLACK, Path, angle_between, bearing, length, metres
from lanik_qt.model.reports import Report
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.exchanges import arrive
from lanik_qt.rules.lanik.hand import hand_blow
from lanik_qt.rules.lanik.health import helpless, injury, is_out
from lanik_qt.rules.lanik.loading import cannot_shoot, on_the_move
from lanik_qt.rules.lanik.sheet import DamageKind
from lanik_qt.rules.lanik.standing import lose_grips, note, standing_of
from lanik_qt.rules.lanik.strike import strike
from lanik_qt.rules.play import Play
from lanik_qt.rules.protocol import Movement

# A step can be taken in parts, but a remainder shorter than this is not worth offering.
_LEAST_STEP = 0.25


def way_back(battle: Battle, id: int) -> tuple[float, float] | None:
    """The bearing of a corridor that he can retreat down, and how far he still may."""
    body, standing, fight = battle.bodies[id], battle.standing(id), battle.division.fight_of.get(id)
    left = body.height * battle.house["retreat"] - standing.retreated
    if not fight or left < _LEAST_STEP or standing.grips or not battle.begun(id):
        return None
    if id != fight.loner and len(fight.opponents) > 1:
        return None
    axis = battle.survey.shelter(id).axis
    if axis is None or battle.ring(id).shelter not in ("corridor", "narrow"):
        return None
    near = battle.survey.near(body.at, battle.house["clear_behind"] * body.width)
    enemies = [
        bearing(body.at, battle.bodies[other].at)
        for other in {*near, *battle.contacts[id]}
        if body.opposes(battle.bodies[other])
        and (other in battle.contacts[id] or _stands_in_his_way(battle, id, other))
    ]
    ways = (way for way in (axis, axis + 180) if all(angle_between(way, e) > 90 for e in enemies))
    return next(((way % 360, left) for way in ways), None)


def _stands_in_his_way(battle: Battle, id: int, other: int) -> bool:
    level = battle.bodies[id].level_with(battle.bodies[other])
    return level and not helpless(battle.fighters[other]) and battle.survey.in_view(id, other)


def leeway(battle: Battle, id: int, path: Path) -> Literal["step", "retreat"] | None:
    """Whether this is a move that his opponents follow."""
    step, far = battle.standing(id).step, length(path)
    if step > 0 and far <= step + SLACK and battle.opponents(id):
        return "step"
    back = way_back(battle, id)
    if back and far <= back[1] + SLACK and angle_between(back[0], bearing(path[0], path[-1])) <= 45:
        return "retreat"
    return None


def followers(battle: Battle, id: int) -> list[int]:
    """Those who give way to his step or retreat. One whom he alone holds is dragged along."""

    def follows(other: int) -> bool:
        holders = {by for by, _ in battle.standing(other).grips}
        return holders == {id} or not (holders or helpless(battle.fighters[other]))

    return list(filter(follows, battle.opponents(id)))


def left_behind(battle: Battle, id: int, path: Path, after: Survey) -> list[int]:
    """The opponents whom he flees from by this move."""
    return [] if not battle.begun(id) or leeway(battle, id, path) else _left(battle, id, after)


def _left(battle: Battle, id: int, after: Survey) -> list[int]:
    fight = battle.division.fight_of[id]
    active = battle.active(fight)
    opponents = active if id == fight.loner else (fight.loner,) * (id in active)
    if fight.around(id):  # the loner has his hands full
        return []
    awake = (other for other in opponents if not helpless(battle.fighters[other]))
    return [other for other in awake if other not in after.contacts.get(id, ())]


def stuck(battle: Battle, id: int) -> str | None:
    """Why he cannot move at all, as it reads after his name."""
    return helpless(battle.fighters[id]) or ("is held" if battle.standing(id).grips else None)


def movement(
    battle: Battle, id: int, path: Path, after: Survey, spent: Container[int] = ()
) -> Movement:
    """Those who are `spent` have had their blow at another who runs with him."""
    standing, far = battle.standing(id), length(path)
    facing = _facing(battle, id, path, after)
    fighter = battle.fighters[id]
    if battle.bodies[id].fallen and injury(fighter, battle.house) not in ("crippled", "down"):
        return Movement(metres(far), "plain", fighter.facing, "forbidden")
    if held := stuck(battle, id):
        return Movement(f"{metres(far)} · he {held}", "bad", facing, "forbidden")
    if way := leeway(battle, id, path):
        most = standing.step if way == "step" else (way_back(battle, id) or (0, 0))[1]
        return Movement(f"{metres(far)} of his {metres(most)} {way}", "good", facing)
    limits = battle.paces(id)
    effort = battle.effort(id, path)
    total = standing.moved + effort
    pace = next((pace for pace, most in limits.items() if total <= most + SLACK), None)
    named = pace or list(limits)[-1]
    text = f"{metres(total)} of {metres(limits[named])} · {named}"
    if effort > far + SLACK:
        text = f"{metres(far)} of hard going · {text}"
    fault: Literal["too far"] | None = None if pace else "too far"
    if left := left_behind(battle, id, path, after):
        blows = sum(battle.may_strike(other, id) for other in left if other not in spent)
        drawn = f" draws {blows} attack{'s' * (blows > 1)} from behind" if blows else ""
        return Movement(f"{text} · flight{drawn}", "bad", facing, fault and "forbidden")
    if _forces_a_gap(battle, id, after):
        return Movement(f"{text} · wedging in takes a switching attack", "bad", facing, "forbidden")
    if len(battle.opponents(id)) > 1 and battle.begun(id):
        held = (
            f"past his {metres(standing.step)} step" if standing.step else "he has earned no step"
        )
        return Movement(f"{metres(far)} · {held}", "bad", facing, "forbidden")
    if pace and _leaves_its_crew(battle, id, after):
        return Movement(f"{text} · leaves its crew behind", "bad", facing)
    if _delays_his_shot(battle, id, effort):
        return Movement(f"{text} · delays his next shot", "bad", facing, fault)
    if pace is None:
        return Movement(f"{text} · too far", "bad", facing, fault)
    if _costs_his_shot(battle, id, effort):
        return Movement(f"{text} · no shot", "warn", facing)
    return Movement(text, "good" if pace == next(iter(limits)) else "warn", facing)


def _leaves_its_crew(battle: Battle, id: int, after: Survey) -> bool:
    crew = battle.crews.get(id, ()) if battle.sheet(id).machine else ()
    return bool(crew) and len(Battle(battle.game, after, battle.house).crews[id]) < len(crew)


def _costs_his_shot(battle: Battle, id: int, effort: float) -> bool:
    ready = battle.sheet(id).shoots and not (cannot_shoot(battle, id) or battle.standing(id).acted)
    return ready and on_the_move(battle, id, effort)


def _delays_his_shot(battle: Battle, id: int, effort: float) -> bool:
    """Or a rider could spare himself the penalty by always shooting before he sets off."""
    standing = battle.standing(id)
    if not standing.shot or standing.moved + effort <= battle.bodies[id].height + SLACK:
        return False
    return not battle.carried(id) or battle.riding_pace(id, effort) != battle.riding_pace(id)


def _forces_a_gap(battle: Battle, id: int, after: Survey) -> bool:
    links = (link for line in after.lines for link in line.gaps if id in link.wedged)
    guarded = any(battle.begun(man) for link in links for man in (link.left, link.right))
    return guarded and id not in battle.division.wedged


def _met(battle: Battle, id: int, survey: Survey) -> list[int]:
    """Those in reach whom he knows of. Turning to a hidden one would give that one away."""
    return [other for other in survey.contacts.get(id, ()) if not battle.fighters[other].lurks]


def _facing(battle: Battle, id: int, path: Path, after: Survey) -> float:
    body, foes = battle.bodies[id], _met(battle, id, after)
    if body.forms_line and not left_behind(battle, id, path, after):
        return body.facing
    if leeway(battle, id, path) == "retreat":
        return body.facing
    if foes:
        known = battle.foe(id)
        foe = min(foes, key=lambda other: (other != known, after.contacts[id][other].gap))
        return round(bearing(path[-1], after.bodies[foe].at), 2)
    return round(bearing(path[-2], path[-1]), 2) if length(path) > SLACK else body.facing


def move(play: Play, paths: Mapping[int, Path], words: tuple[str, str] | None = None) -> None:
    """`words` tell of a feat, and give its detail."""
    battle = Battle.of(play)
    ends = {
        id: battle.fighters[id].moved_to(path[-1], play.height(path[-1]))
        for id, path in paths.items()
    }
    after = play.measure(replace(battle.game, fighters=battle.fighters | ends))
    for id, path in paths.items():
        spent = [other for other in battle.opponents(id) if _has_struck(play, battle, other)]
        far, name, told = length(path), battle.name(id), movement(battle, id, path, after, spent)
        way, left = leeway(battle, id, path), left_behind(battle, id, path, after)
        verb = "flees" if not all(map(battle.lurks, left)) else f"{way or 'move'}s"
        text, detail = words or (f"{verb} {metres(far)}", told.text)
        play.tell(Report("move", f"{name} {text}", detail, actor=id, way=path))
        if left:
            _strike_his_back(play, battle, id, left)
            if is_out(play.fighters[id], play.house):
                continue
        play.place(id, path[-1])
        play.change(id, facing=told.facing, unnoticed=False)
        standing = standing_of(play.fighters[id])
        if way == "retreat":
            note(play, id, retreated=standing.retreated + far)
            _follow(play, battle, id)
        elif way == "step":
            rest = standing.step - far
            note(play, id, step=rest if rest >= _LEAST_STEP else 0.0)
            _follow(play, battle, id)
        else:
            effort = battle.effort(id, path)
            busy = standing.spent or _delays_his_shot(battle, id, effort)
            note(play, id, moved=standing.moved + effort, spent=busy, run_up=0.0, step=0.0)
            parted = battle.contacts.get(id, {}).keys() - after.contacts.get(id, {})
            lose_grips(play, id, on=parted)
        if _met(battle, id, after) and not _met(battle, id, battle.survey):
            arrive(play, id)
            note(play, id, fleeing=False)


def take_off(play: Play, id: int) -> None:
    """Out of a fight, that is flight."""
    battle, fighter = Battle.of(play), play.fighters[id]
    up = replace(fighter, elevation=min(1000, fighter.ground + play.house["flying_height"]))
    after = play.measure(replace(battle.game, fighters=battle.fighters | {id: up}))
    if left := _left(battle, id, after) if battle.begun(id) else []:
        _strike_his_back(play, battle, id, left)
    if not is_out(play.fighters[id], play.house):
        play.change(id, elevation=up.elevation)
        play.forget_overrides(id)


def _has_struck(play: Play, battle: Battle, id: int) -> bool:
    """When several run at once, he has a blow for one of them."""
    return standing_of(play.fighters[id]).struck != battle.standing(id).struck


def _strike_his_back(play: Play, battle: Battle, id: int, left: list[int]) -> None:
    for other in left:
        spared = battle.pinned(id) or _has_struck(play, battle, other)
        if battle.may_strike(other, id) and not spared:
            kind: DamageKind = "impact" if battle.sheet(other).damage == "impact" else "wound"
            strike(play, battle, hand_blow(battle, other, id, kind, fleeing=True))
        note(play, other, quarry=id)
        if battle.standing(other).foe == id:
            note(play, other, foe=None, role=None)
    note(play, id, fleeing=True, spent=True, foe=None, role=None)


def _follow(play: Play, battle: Battle, loner: int) -> None:
    at = play.fighters[loner].at
    for id, spot in battle.survey.follow(loner, at, followers(battle, loner)).items():
        play.place(id, spot)
        play.change(id, facing=round(bearing(spot, at), 2))
    foe = battle.foe(loner)
    if foe is not None:
        play.change(loner, facing=round(bearing(at, play.fighters[foe].at), 2))
