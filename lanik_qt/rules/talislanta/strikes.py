"""What an attack does, by its result on the Action Table."""

import math
from collections.abc import Callable
from functools import lru_cache

from lanik_qt.model.plane import bearing
from lanik_qt.model.reports import Part, Report, score
from lanik_qt.rules.cards import Insight
from lanik_qt.rules.dice import or_more
from lanik_qt.rules.rounds import spread
from lanik_qt.rules.rounds.arms import used
from lanik_qt.rules.rounds.blows import Blow, Chances
from lanik_qt.rules.rounds.bout import Strike
from lanik_qt.rules.talislanta import defense, scores, table
from lanik_qt.rules.talislanta.defense import Left
from lanik_qt.rules.talislanta.sheet import At, Playing, Wound
from lanik_qt.rules.talislanta.table import Result

_WOUNDS: dict[Result, Wound] = {
    "mishap": "maimed", "failure": "incapacitated", "partial success": "impaired",
}  # fmt: skip
_EFFECTS = {"grapple": "holds him", "disarm": "he drops his weapon", "stun": "knocks him out"}


def _needs_all(blow: Blow) -> bool:
    """A partial success is no better than a failure."""
    return blow.aim.kind in scores.AIMED or scores.grapples(blow.aim) or blow.aim.action == "escape"


def _outcome(result: Result, left: Left, *, needs_all: bool) -> Result:
    if left == "sure" and result not in table.SUCCESSES:
        return "full success"
    return "failure" if left == "nothing" or (needs_all and result == "partial success") else result


def _dealt(result: Result, left: Left, rating: int, protection: int) -> int | None:
    if result in ("mishap", "failure"):
        return None
    halvings = (result == "partial success") + (left == "half")
    return max(0, math.ceil(rating / 2**halvings) - protection)


def _ratings(at: At, blow: Blow) -> tuple[int, int]:
    weapon, armor = used(at.sheet(blow.aim.actor), blow.aim.action), at.sheet(blow.aim.target).armor
    harmless = scores.proof(weapon, armor) and not scores.grapples(blow.aim)
    return 0 if harmless else blow.damage_attack.total, max(0, blow.damage_defense.total)


def _unrolled(at: At, blow: Blow) -> bool:
    return blow.aim.action in scores.HOLDS and scores.captive(at, blow.aim.actor) == blow.aim.target


@lru_cache(maxsize=4096)
def _reckoned(
    modifier: int,
    lefts: tuple[tuple[Left, float], ...],
    ratings: tuple[int, int],
    *,
    needs_all: bool,
) -> tuple[float, spread.Spread]:
    cases = [
        (_dealt(_outcome(result, left, needs_all=needs_all), left, *ratings), p * q)
        for left, p in lefts
        for result, q in table.odds(modifier).items()
    ]
    chance = sum(p for damage, p in cases if damage is not None)
    return chance, spread.gathered((damage or 0, p) for damage, p in cases)


def chances(at: At, blow: Blow) -> Chances:
    aim, (rating, protection), needs_all = blow.aim, _ratings(at, blow), _needs_all(blow)
    if _unrolled(at, blow):
        damage = max(0, rating - protection) * (at.turn(aim.target).grip == "firm")
        return Chances(1, "He holds him, so there is no roll", 1.0, str(damage), {damage: 1.0})
    notes: list[str] = []
    lefts: tuple[tuple[Left, float], ...] = (("all", 1.0),)
    if answer := defense.reaction(at, blow):
        odds = table.odds(answer.modifier)
        lefts = tuple((answer.leaves(result), chance) for result, chance in odds.items())
        if known := defense.known(at, blow, answer):
            lefts = ((known, 1.0),)
        stops = sum(chance for left, chance in lefts if left == "nothing")
        how = f"free parry with his {answer.means}" if answer.free else answer.verb
        notes.append(Insight(f"His {how} comes first, and stops {stops:.0%}."))
    if blow.damage_attack.total and not rating:
        notes.append(Insight("His armor is impervious to it."))
    notes += ["A mishap may hit a friend beside him."] * blow.risky
    chance, spread_ = _reckoned(blow.edge, lefts, (rating, protection), needs_all=needs_all)
    full, half = (_dealt(n, "all", rating, protection) for n in ("full success", "partial success"))
    return Chances(
        (table.FULL if needs_all else table.PARTIAL) - blow.edge,
        table.test(blow.edge),
        chance,
        str(full) if needs_all or half == full else f"{half} or {full}",
        spread_,
        _EFFECTS.get(aim.kind, "") if aim.action in ("attack", "shoot") else "",
        tuple(notes),
    )


def strike(bout: Playing, blow: Blow, disarm: Callable[[Playing, int], None]) -> None:
    actor, target, action, kind = blow.aim
    rolled, victim, ratings = Strike(bout, actor), bout.name(target), _ratings(bout, blow)
    if _unrolled(bout, blow):
        if rolled.ruled == 0:
            rolled.land(blow, None, None, "")
        else:
            _use_the_hold(bout, rolled, blow, "He needs no roll.", None)
        return
    roll, shown, detail = None, table.result(0), ""
    if (left := defense.defend(bout, rolled, blow)) != "nothing":
        needed = (table.FULL if _needs_all(blow) else table.PARTIAL) - blow.edge
        prompt = f"{bout.name(actor)} against {victim}, needs {or_more(needed)}"
        roll = rolled.die("attack", 20, prompt)
        shown, detail = table.result(roll + blow.edge), table.told(roll, blow.edge)
        if shown == "partial success" and _needs_all(blow) and action != "escape":
            aim = "grapple" if scores.grapples(blow.aim) else kind
            detail = f"{detail[:-1]}; a {aim} needs full."
    elif not rolled.ruled:
        rolled.report(target, f"is kept off by {victim}", "He needs no roll.", (), None)
        return
    result = _outcome(shown, left, needs_all=_needs_all(blow))
    damage = _dealt(result, left, *ratings)
    if left == "sure" and shown != result:
        detail = f"His defense was a mishap, so it hits. {detail}"
    if rolled.ruled:  # it is a success, and all else stays as it was rolled
        shown = result = result if result in table.SUCCESSES else table.result(table.FULL)
        roll, damage = None, rolled.ruled
    elif rolled.ruled == 0:
        shown, result, roll, damage = "failure", "failure", None, None
    if action == "escape":
        _escape(bout, rolled, blow, shown, detail, roll)
    elif damage is None:
        rolled.land(blow, roll, None, detail)
        if (result, action) == ("mishap", "shoot"):
            _stray(bout, rolled, blow)
    elif scores.grapples(blow.aim):
        bout.note(actor, holds=target)
        bout.note(target, held_by=actor, grip="firm" if action in scores.HOLDS else "fresh")
        if action in scores.HOLDS:
            _use_the_hold(bout, rolled, blow, detail, roll, half=left == "half")
        else:
            rolled.report(target, f"grabs {victim}", detail, blow.scores[:2], roll, 0, "held")
    elif kind == "disarm":
        rolled.report(target, f"disarms {victim}", detail, blow.scores[:2], roll, 0, "disarmed")
        disarm(bout, target)
    elif kind == "stun":
        rolled.report(target, f"stuns {victim}", detail, blow.scores[:2], roll, 0, "stunned")
        was_up = bout.up(target)
        bout.write(
            target, unconscious=max(bout.sheet(target).unconscious, int(bout.house["stun"]) + 1)
        )
        bout.tell_of_a_fall(target, was_up=was_up)
    else:
        rolled.land(blow, roll, damage, detail)
        _injure(bout, rolled, blow, damage)
        if result == "critical success" and kind != "subdue" and ratings[0] > 0 and bout.up(target):
            _critical_wound(bout, rolled, target, ratings[0])


def _injure(bout: Playing, rolled: Strike, blow: Blow, damage: int) -> None:
    target, gently = blow.aim.target, blow.aim.action == "choke" or blow.aim.kind == "subdue"
    if not (gently and damage):
        bout.hurt(target, damage)
        return
    was_up, left = bout.up(target), bout.rules.health(bout.fighters[target])[0]
    bout.write(target, subdued=bout.sheet(target).subdued + min(damage, max(0, left)))
    if was_up and damage >= left:
        knock_out(bout, rolled, target, 1)
        bout.tell_of_a_fall(target)


def knock_out(bout: Playing, rolled: Strike, id: int, this_round: int) -> None:
    rounds = rolled.die("sleep", 20, f"Rounds that {bout.name(id)} is unconscious")
    bout.write(id, unconscious=rounds + this_round)


def _critical_wound(bout: Playing, rolled: Strike, id: int, rating: int) -> None:
    sheet, name = bout.sheet(id), bout.name(id)
    if sheet.minor:
        bout.write(id, critical="incapacitated")
        bout.tell_of_a_fall(id)
    else:
        parts = Part("CON", sheet.constitution, "book"), Part("DR of the attack", -rating, "book")
        modifier = (resists := score("critical wound", *parts, scores.impairment(bout, id))).total
        roll = rolled.die("critical", 20, f"{name}’s CON roll against a critical wound")
        wound = _WOUNDS.get(table.result(roll + modifier), sheet.critical)
        words = "is no worse for" if wound == sheet.critical else f"is {wound} by"
        detail = table.told(roll, modifier)
        bout.write(id, critical=wound)
        text = f"{name} {words} a critical wound"
        bout.play.tell(Report("order" if bout.up(id) else "fall", text, detail, (resists,), id))


def _stray(bout: Playing, rolled: Strike, blow: Blow) -> None:
    actor, target = blow.aim[:2]
    beside = bout.within(target, scores.BESIDE)
    if near := [id for id in beside if id != actor and bout.survey.in_view(actor, id)]:
        other = near[rolled.die("stray", len(near), "Who is hit, counting from the nearest") - 1]
        stray = bout.blow(blow.aim._replace(target=other, kind="wound"))
        damage = _dealt("partial success", "all", *_ratings(bout, stray)) or 0
        words = f"{bout.name(actor)}’s shot strays, and hits {bout.name(other)} for {damage}"
        bout.play.tell(
            Report("hit", words, "As a partial success (house).", (), actor, other, damage)
        )
        bout.hurt(other, damage)


def _escape(
    bout: Playing, rolled: Strike, blow: Blow, result: Result, detail: str, roll: int | None
) -> None:
    id, holder = blow.aim[:2]
    if result in table.SUCCESSES:
        bout.note(id, held_by=None, grip="fresh")
        words, effect = "breaks free of {}", "free"
    else:
        bout.note(id, grip="loose" if result == "partial success" else "firm")
        words = "loosens {}’s hold" if result == "partial success" else "fails to escape from {}"
        effect = "looser" * (result == "partial success")
    rolled.report(holder, words.format(bout.name(holder)), detail, blow.scores[:2], roll, 0, effect)


def _use_the_hold(
    bout: Playing, rolled: Strike, blow: Blow, detail: str, roll: int | None, *, half: bool = False
) -> None:
    (actor, target, action, _), victim = blow.aim, bout.name(blow.aim.target)
    if bout.turn(target).grip != "firm" and not rolled.ruled:
        why = "He does harm only once an attempt to escape has failed."
        rolled.report(target, f"keeps hold of {victim}", why, (), roll)
        return
    dealt = _dealt("full success", "half" if half else "all", *_ratings(bout, blow))
    damage = rolled.ruled or dealt or 0
    verb = "chokes" if action == "choke" else "throws"
    rolled.report(target, f"{verb} {victim} for {damage}", detail, blow.scores, roll, damage)
    if action == "choke":  # it goes on until he has half escaped
        bout.note(target, grip="firm", held_by=actor)
    else:
        bout.note(target, grip="fresh", held_by=None)
    _injure(bout, rolled, blow, damage)
    if action == "throw":
        far = max(0, 5 + bout.sheet(actor).strength) * bout.terms.unit_metres
        start, way = (
            bout.fighters[target].at,
            bearing(bout.fighters[actor].at, bout.fighters[target].at),
        )
        bout.play.place(
            target, bout.survey.flung(start, way, bout.survey.free_run([target], way, far))
        )
        bout.play.change(target, posture="lying")
        bout.measure_again()
