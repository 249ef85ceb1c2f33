"""The Action Table."""

from functools import lru_cache
from typing import Literal

from lanik_qt.model.reports import signed

Result = Literal["mishap", "failure", "partial success", "full success", "critical success"]
PARTIAL, FULL, CRITICAL = 6, 11, 20
EXTRA_ACTION = -5  # for each that he has taken in the round
SUCCESSES = ("full success", "critical success")


def result(total: int) -> Result:
    if total < PARTIAL:
        return "failure" if total > 0 else "mishap"
    if total < FULL:
        return "partial success"
    return "full success" if total < CRITICAL else "critical success"


@lru_cache(maxsize=256)
def odds(modifier: int) -> dict[Result, float]:
    results = [result(roll + modifier) for roll in range(1, 21)]
    return {each: results.count(each) / 20 for each in dict.fromkeys(results)}


def succeeds(modifier: int) -> float:
    return sum(chance for each, chance in odds(modifier).items() if each in SUCCESSES)


def test(modifier: int) -> str:
    return f"d20 {signed(modifier)}: {PARTIAL} partial, {FULL} full (d)"


def told(roll: int, modifier: int) -> str:
    total = str(roll + modifier).replace("-", "−")
    return f"Rolled {roll} {signed(modifier)} = {total}: {result(roll + modifier)}."
