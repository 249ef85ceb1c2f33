"""1,000 runs of 4 against 8. The targets are 100 bare attacks for one, and 1.7 for two cores."""

import random
import time

from msgspec.structs import replace

from lanik_qt.engine.forecast import Forecast
from lanik_qt.engine.history import History
from lanik_qt.engine.runs import recorded
from lanik_qt.engine.session import Session
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.opening import open_file
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.commands import Add

RUNS, FIRST = 1000, 30


def bare_attack() -> float:
    """Seconds for one attack of the worked duel, wound penalties included."""
    roll, attacks, began = random.Random(1).randint, 0, time.perf_counter()
    fighters = ((14, 8, 8, 13, 7), (11, 7, 9, 9, 7))
    for _ in range(30_000):
        wounds, turn = [0, 0], 0
        while wounds[0] < 14 and wounds[1] < 11:
            own, other = fighters[turn], fighters[1 - turn]
            edge, attacks = wounds[1 - turn] // 3 - wounds[turn] // 3, attacks + 1
            die, lead, damage = roll(1, 20), own[3] - other[4] + edge, 0
            if die == 1 or (die < 20 and die <= 10 + own[1] - other[2] + edge):
                damage = roll(1, lead) if lead > 0 else max(0, 2 - roll(1, 2 - lead))
            wounds[1 - turn] += damage
            turn = turn if damage else 1 - turn
    return (time.perf_counter() - began) / attacks


def four_against_eight() -> Session:
    game = open_file(MAPS / "5_archers.toml").history.game
    session = Session(History(replace(game, fighters={})))
    ready = {one.name: one for one in Armoury(session.ruleset).creatures()}
    heroes = ("Champion", "Swordsman", "Swordsman", "Archer")
    for side, at, names in (("heroes", (11, 12), heroes), ("orcs", (26, 11), ["Orc"] * 8)):
        session.submit(Add(tuple(replace(ready[n], side=side, at=at) for n in names), at))
    return session


def timed(session: Session, runs: int, workers: int) -> tuple[float, float, Forecast]:
    forecast, began, first = Forecast(session.game, session.surveyor, 1), time.perf_counter(), []

    def look() -> bool:
        if len(forecast.runs) >= FIRST and not first:
            first.append(time.perf_counter() - began)
        return False

    forecast.play(runs, workers, look)
    return time.perf_counter() - began, first[0], forecast


if __name__ == "__main__":
    session, bare = four_against_eight(), bare_attack()
    (one, _, _), (two, first, found) = (timed(session, RUNS, workers) for workers in (1, 2))
    watched = [recorded(found.start, 1, run, {}) for run in found.runs[:100]]
    attacks = sum(bool(r.strike) for h in watched for act in h.acts for r in act.reports) / 100
    each = one / RUNS / attacks
    print(f"One core {one:.1f} s, two {two:.1f} s ({one / two:.2f} ×); {FIRST} in {first:.2f} s")
    print(f"{attacks:.0f} attacks a run, each {each / bare:.0f} × a bare {bare * 1e6:.2f} µs")
    for path in sorted(MAPS.glob("*.toml")):
        took, _, found = timed(Session(open_file(path).history), 60, 2)
        undecided = found.summary().undecided.share
        print(f"  {path.stem:14} {took / 60 * 1000:4.0f} s for 1,000, undecided {undecided:.0%}")
