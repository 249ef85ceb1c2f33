"""What time does: waking, healing, bleeding and fatigue."""

import math

from msgspec.structs import replace

from lanik_qt.model.plane import SLACK
from lanik_qt.model.reports import Part, Report, score
from lanik_qt.model.state import MOST_WOUNDS
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.effects import tell_injury
from lanik_qt.rules.lanik.health import bleeds, damage_taken, injury, is_out
from lanik_qt.rules.lanik.sheet import sheet_of, write
from lanik_qt.rules.lanik.standing import Clocks, note, standing_of
from lanik_qt.rules.play import Play

_STOPPED = Clocks()


def _roll(play: Play, id: int, purpose: str, sides: int, prompt: str) -> int:
    return play.dice.roll(Throw((id, -3), purpose, sides, prompt))


def wake(play: Play, id: int) -> None:
    name = play.fighters[id].name
    segments = _roll(play, id, "wake", 3, f"Segments that {name} takes to wake")
    write(play, id, asleep=False, stunned=segments)
    detail = f"He is stunned for {segments} segment{'s' * (segments > 1)}."
    play.tell(Report("order", f"{name} wakes", detail, target=id))


def pass_segment(play: Play, fought: Battle, id: int) -> None:
    before = play.fighters[id]
    sheet, clocks = sheet_of(before), standing_of(before).clocks
    tiring = "fatigue" in fought.game.options
    ailing = sheet.stunned or sheet.knocked_out or sheet.concussion or sheet.fatigue
    if not (tiring or ailing or before.wounds >= sheet.health or clocks != _STOPPED):
        return
    if sheet.machine or before.enters or injury(before, play.house) in ("dead", "destroyed"):
        if clocks != _STOPPED:
            note(play, id, clocks=_STOPPED)
        return
    if sheet.stunned or sheet.knocked_out:
        write(
            play, id, stunned=max(0, sheet.stunned - 1), knocked_out=max(0, sheet.knocked_out - 1)
        )
    clocks = _bleed(play, id, _heal(play, id, clocks))
    if _exerted(fought, id) and not is_out(before, play.house):
        clocks = _tire(play, fought, id, clocks) if tiring else clocks
    else:
        clocks = _rest(play, id, clocks)
    note(play, id, clocks=clocks)
    if play.fighters[id].sheet is sheet and play.fighters[id].wounds == before.wounds:
        return
    if damage_taken(play.fighters[id]) > damage_taken(before):
        tell_injury(play, before)
    elif is_out(before, play.house) and not is_out(play.fighters[id], play.house):
        play.change(id, posture="lying")
        play.tell(Report("order", f"{before.name} comes round", target=id))


def _tick(count: int) -> int:
    """Back at 0, a minute is over."""
    return (count + 1) % tables.MINUTE


def _heal(play: Play, id: int, clocks: Clocks) -> Clocks:
    concussion = sheet_of(play.fighters[id]).concussion
    count = _tick(clocks.concussion) if concussion else 0
    if concussion and not count:
        write(play, id, concussion=concussion - 1)
        text = f"{play.fighters[id].name} recovers a point of concussion"
        play.tell(Report("order", text, f"{concussion - 1} left.", target=id))
    return replace(clocks, concussion=count)


def _bleed(play: Play, id: int, clocks: Clocks) -> Clocks:
    fighter, house = play.fighters[id], play.house
    dying = injury(fighter, house) == "dying"
    if not (dying or bleeds(fighter, house)):
        return replace(clocks, bleeding=0, dies_in=None)
    if count := _tick(clocks.bleeding):
        return replace(clocks, bleeding=count)
    if not dying:
        play.change(id, wounds=min(MOST_WOUNDS, fighter.wounds + 1))
        play.tell(Report("order", f"{fighter.name} bleeds, and loses a body point", target=id))
        return replace(clocks, bleeding=0)
    minutes = clocks.dies_in
    if minutes is None:  # rolled only now, as most fights are over within his first minute
        prompt = f"Minutes until {fighter.name} dies"
        minutes = sum(_roll(play, id, f"dying {n}", 100, f"{prompt}, die {n} of 2") for n in (1, 2))
        play.tell(
            Report(
                "order",
                f"{fighter.name} has {minutes - 1} minutes left",
                "2d100, less one.",
                target=id,
            )
        )
    if minutes == 1:
        health = sheet_of(fighter).health
        fatal = health + math.ceil(health * house["body_dead"] / 100)
        play.change(id, wounds=min(MOST_WOUNDS, fighter.wounds + fatal - damage_taken(fighter)))
    return replace(clocks, bleeding=0, dies_in=minutes - 1)


def _exerted(battle: Battle, id: int) -> bool:
    standing = battle.standing(id)
    if id in battle.division.fight_of:
        return not battle.sheet(id).asleep
    if not standing.moved or battle.sheet(id).mounted:
        return False
    return battle.under_water(id) or standing.moved > min(battle.paces(id).values()) + SLACK


def _rest(play: Play, id: int, clocks: Clocks) -> Clocks:
    fatigue = sheet_of(play.fighters[id]).fatigue
    if not (fatigue or clocks.exertion or clocks.checks):
        return replace(clocks, rest=0)
    if count := _tick(clocks.rest):
        return replace(clocks, rest=count)
    if fatigue:
        write(play, id, fatigue=fatigue - 1)
        text = f"{play.fighters[id].name} rests off a point of fatigue"
        play.tell(Report("order", text, f"{fatigue - 1} left.", target=id))
    return replace(clocks, rest=0, exertion=0, checks=0)


def _tire(play: Play, battle: Battle, id: int, clocks: Clocks) -> Clocks:
    if count := _tick(clocks.exertion):
        return replace(clocks, exertion=count)
    wet = battle.under_water(id)
    points = 0
    if not _endures(play, id, clocks.checks, wet=wet):
        points = 2 if wet and not _endures(play, id, clocks.checks, wet=False) else 1
        fatigue = min(MOST_WOUNDS, sheet_of(play.fighters[id]).fatigue + points)
        write(play, id, fatigue=fatigue)
        text = f"{battle.name(id)} takes {points} fatigue"
        play.tell(Report("hit", text, f"{fatigue} in all.", target=id))
    return replace(clocks, exertion=0, checks=0 if points else clocks.checks + 1)


def _endures(play: Play, id: int, passed: int, *, wet: bool) -> bool:
    fighter = play.fighters[id]
    check = score(
        "health check",
        Part("health left", sheet_of(fighter).health - damage_taken(fighter), "book"),
        Part("checks passed", tables.FATIGUE_STEP * passed, "book"),
        Part("under water", tables.FATIGUE_UNDER_WATER * wet, "book"),
    )
    prompt = f"Fatigue check for {fighter.name}, needs {check.total} or less"
    roll = _roll(play, id, f"fatigue {wet}", 20, prompt)
    text = f"{fighter.name} {'passes' if roll <= check.total else 'fails'} a fatigue check"
    play.tell(Report("order", text, f"Needed {check.total}, rolled {roll}.", (check,), target=id))
    return roll <= check.total
