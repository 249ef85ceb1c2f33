"""The chance of each amount of damage."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from lanik_qt.model.reports import signed

Spread = Mapping[int, float]
NOTHING: Spread = {0: 1.0}


def gathered(outcomes: Iterable[tuple[int, float]]) -> dict[int, float]:
    spread = defaultdict[int, float](float)
    for amount, chance in outcomes:
        if chance > 0:
            spread[amount] += chance
    return dict(sorted(spread.items()))


def added(a: Spread, b: Spread) -> Spread:
    return gathered((m + n, p * q) for m, p in a.items() for n, q in b.items())


def mapped(spread: Spread, change: Callable[[int], int]) -> Spread:
    return gathered((change(amount), chance) for amount, chance in spread.items())


def mixed(*cases: tuple[float, Spread]) -> Spread:
    """Whatever chance is left over is of nothing."""
    rest = round(1 - sum(chance for chance, _ in cases), 12)
    return gathered(
        (n, p * q) for p, spread in (*cases, (rest, NOTHING)) for n, q in spread.items()
    )


@lru_cache(maxsize=512)
def sum_of(dice: int, sides: int) -> Spread:
    die = dict.fromkeys(range(1, sides + 1), 1 / sides)
    return added(sum_of(dice - 1, sides), die) if dice else NOTHING


def at_most(needed: int) -> float:
    """On a d20."""
    return min(20, max(0, needed)) / 20


def written(dice: int, sides: int, plus: int = 0, times: int = 1) -> str:
    roll = f"{dice}d{sides}" + f"×{times}" * (times > 1)
    return roll + signed(plus) * bool(plus) if dice else str(max(0, plus))
