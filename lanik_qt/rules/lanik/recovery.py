"""What segments and minutes do: waking, concussion, bleeding, poison and want of air."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from lanik_qt.model.plane import SLACK
from lanik_qt.model.reports import Report
from lanik_qt.model.state import Fighter, House
from lanik_qt.rules.dice import Throw
from lanik_qt.rules.lanik import fatigue, tables
from lanik_qt.rules.lanik.battle import Battle
from lanik_qt.rules.lanik.health import bleeds, damage_taken, injury, is_dead, is_out
from lanik_qt.rules.lanik.life import Course, Life, Lot
from lanik_qt.rules.lanik.physique import goes_under
from lanik_qt.rules.lanik.sheet import sheet_of, write
from lanik_qt.rules.lanik.standing import Clocks, note, standing_of
from lanik_qt.rules.play import Play

_STOPPED = Clocks()


def wake(play: Play, id: int) -> None:
    name = play.fighters[id].name
    segments = play.dice.roll(Throw((id, -3), "wake", 3, f"Segments that {name} takes to wake"))
    write(play, id, asleep=False, stunned=segments)
    detail = f"He is stunned for {segments} segment{'s' * (segments > 1)}."
    play.tell(Report("order", f"{name} wakes", detail, target=id))


def pass_segment(play: Play, fought: Battle, id: int) -> None:
    fighter = play.fighters[id]
    sheet, clocks = sheet_of(fighter), standing_of(fighter).clocks
    tiring, airless = "fatigue" in fought.game.options, fought.airless(id)
    ailing = sheet.stunned or sheet.knocked_out or sheet.busy or sheet.strain or sheet.ills.venom
    if not (tiring or airless or ailing or fighter.wounds >= sheet.health or clocks != _STOPPED):
        return
    if sheet.machine or fighter.enters or is_dead(fighter, play.house):
        if clocks != _STOPPED and not fighter.enters:
            note(play, id, clocks=_STOPPED)
        return
    exerted = _exerted(fought, id)
    lot = Lot(
        "fighting" if exerted else "rest", tiring, exerted and fought.under_water(id), airless
    )
    Life(play, id).live(1, lot, courses, fatigue.courses)


def _exerted(battle: Battle, id: int) -> bool:
    standing = battle.standing(id)
    if id in battle.division.fight_of:
        return not battle.sheet(id).asleep
    if not standing.moved or battle.sheet(id).mounted:
        return False
    return battle.under_water(id) or standing.moved > min(battle.paces(id).values()) + SLACK


def breath(fighter: Fighter, house: House) -> int:
    """The segments for which he can hold it."""
    return max(1, tables.rounded_down(sheet_of(fighter).health * house["breath"]))


def courses(life: Life) -> Iterator[Course]:
    fighter, sheet = life.fighter, life.sheet
    if sheet.concussion:
        yield Course("concussion", tables.MINUTE, _clear_head)
    # The starving linger until their last body point.
    fed = (
        replace(fighter, wounds=fighter.wounds - sheet.ills.hunger)
        if sheet.ills.hunger
        else fighter
    )
    if injury(fed, life.house) == "dying":
        yield Course("bleeding", tables.MINUTE * (life.dies_in or 1), _fade)
    else:
        bleeding = bleeds(fighter, life.house)
        if life.dies_in:
            life.tell("is no longer dying")
        if life.dies_in or not bleeding:
            life.clocks["bleeding"], life.dies_in = 0, None
        if bleeding:
            yield Course("bleeding", tables.MINUTE, _bleed)
    if sheet.ills.venom:
        yield Course("venom", life.house["poison_interval"], _poison)
    airless = life.lot.airless or (life.lot.deep and goes_under(fighter, life.house))
    if airless and sheet.ills.choking:
        yield Course("breath", 1, _choke)
    elif airless:
        held = breath(fighter, life.house)
        yield Course("breath", held + 1, _choke)
    else:
        life.clocks.pop("breath", None)
        if sheet.ills.choking:
            yield Course("air", 1, _breathe)


def _clear_head(life: Life) -> None:
    life.tell("recovers a point of concussion", f"{life.add('concussion', -1)} left.")


def _bleed(life: Life) -> None:
    life.add("wounds", 1)
    life.tell("bleeds, and loses a body point")


def _fade(life: Life) -> None:
    if life.dies_in is None:  # rolled only now, as most fights are over within his first minute
        prompt = f"Minutes until {life.name} dies"
        life.dies_in = sum(life.roll(f"dying {n}", 100, f"{prompt}, die {n} of 2") for n in (1, 2))
        life.dies_in -= 1
        life.tell(f"has {life.dies_in} minutes left", "2d100, less one.")
        return
    health = life.sheet.health
    fatal = health + math.ceil(health * life.house["body_dead"] / 100)
    life.faded = fatal - damage_taken(life.fighter)
    life.add("wounds", life.faded)


def _poison(life: Life) -> None:
    life.add("poison", 1)
    life.tell("takes a point of poison", f"{life.add('venom', -1)} still to come.", "hit")


def _choke(life: Life) -> None:
    conscious = not (life.sheet.ills.choking or is_out(life.fighter, life.house))
    total = life.add("choking", tables.SUFFOCATION)
    life.write(knocked_out=max(1, life.sheet.knocked_out))
    if conscious:
        text = f"{life.name} runs out of breath, and passes out"
        life.play.tell(Report("fall", text, target=life.id))
    life.tell(f"takes {tables.SUFFOCATION} for want of air", f"{total} in all.", "hit")


def _breathe(life: Life) -> None:
    life.tell("gets back a point of breath", f"{life.add('choking', -1)} left.")
