"""Fatigue: a check for each interval of exertion, and a point back for each of rest."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from lanik_qt.model.reports import Part, Report
from lanik_qt.model.state import House
from lanik_qt.rules.lanik import tables
from lanik_qt.rules.lanik.checks import health_check
from lanik_qt.rules.lanik.health import is_out
from lanik_qt.rules.lanik.life import Course, Exertion, Life


class _Level(NamedTuple):
    points: str
    toiled: str  # the names of its clocks
    rested: str
    passed: str


# From the shortest interval to the longest.
LEVELS: dict[Exertion, _Level] = {
    "fighting": _Level("fatigue", "exertion", "rest", "checks"),
    "running": _Level("winded", "ran", "rest from running", "running checks"),
    "forced march": _Level("footsore", "marched", "rest from marching", "marching checks"),
    "labour": _Level("weary", "laboured", "rest from labour", "labour checks"),
}
_POINTS = attrgetter("fatigue", *(f"ills.{level.points}" for level in list(LEVELS.values())[1:]))
_TOIL = [clock for level in LEVELS.values() for clock in (level.toiled, level.passed)]


def interval(exertion: Exertion, house: House) -> int:
    if exertion in ("running", "labour"):
        return round(house[f"{exertion}_interval"] * tables.MINUTE)
    return tables.MINUTE if exertion == "fighting" else tables.HOUR


def courses(life: Life) -> Iterator[Course]:
    if life.lot.exertion != "rest" and is_out(life.fighter, life.house):
        life.lot = replace(life.lot, exertion="rest")  # for what is left of this stretch
    if (exertion := life.lot.exertion) != "rest":
        if life.lot.tires:
            level = LEVELS[exertion]
            yield Course(level.toiled, interval(exertion, life.house), partial(_tire, level))
        return
    if not (any(_POINTS(life.sheet)) or any(map(life.clocks.get, _TOIL))):
        return
    for exertion, level in LEVELS.items():
        points = life.points(level.points)
        if points or life.clocks[level.toiled] or life.clocks[level.passed]:
            yield Course(level.rested, interval(exertion, life.house), partial(_rest, level))
        if points:  # short-term fatigue goes first
            return


def _rest(level: _Level, life: Life) -> None:
    life.clocks[level.toiled] = life.clocks[level.passed] = 0
    if life.points(level.points):
        life.tell("rests off a point of fatigue", f"{life.add(level.points, -1)} left.")


def _tire(level: _Level, life: Life) -> None:
    wet, passed = life.lot.wet, round(life.clocks[level.passed])
    if _endures(life, passed, wet=wet):
        life.clocks[level.passed] += 1
        return
    points = 2 if wet and not _endures(life, passed, wet=False) else 1
    life.clocks[level.passed] = 0
    life.tell(f"takes {points} fatigue", f"{life.add(level.points, points)} in all.", "hit")


def _endures(life: Life, passed: int, *, wet: bool) -> bool:
    check = health_check(
        life.fighter,
        Part("checks passed", tables.FATIGUE_STEP * passed, "book"),
        Part("under water", tables.FATIGUE_UNDER_WATER * wet, "book"),
    )
    prompt = f"Fatigue check for {life.name}, needs {check.total} or less"
    roll = life.roll(f"fatigue {wet}", 20, prompt)
    text = f"{life.name} {'passes' if roll <= check.total else 'fails'} a fatigue check"
    detail = f"Needed {check.total} or less, rolled {roll}."
    life.play.tell(Report("order", text, detail, (check,), target=life.id, private=True))
    return roll <= check.total
