"""Exact odds for the worked duel, uncached. The target is 200 times icepool's speed."""

import functools
import gc
import statistics
import sys
import time
from pathlib import Path

from lanik_qt.engine.duel import Duel
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.model.state import Game

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from arena import A, Arena, B
from duels import WORKED, ends


def own(game: Game) -> float:
    surveyor = Surveyor(game)
    for each in gc.get_objects():
        if isinstance(each, functools._lru_cache_wrapper):
            each.cache_clear()
    began = time.perf_counter()
    Duel(game, surveyor, 1, 2).exact(10**6)
    return time.perf_counter() - began


ours = statistics.median(own(Arena(A, B).game) for _ in range(9))
began = time.perf_counter()
chance = ends(*WORKED)[0]
peer = time.perf_counter() - began
print(f"Odds {ours * 1000:.1f} ms, icepool {peer:.2f} s ({chance:.10f}): {peer / ours:.0f} ×")
for health in (100, 500):
    took = own(Arena(A | {"health": health}, B | {"health": health}).game)
    print(f"  with {health} health each: {took:.2f} s")
