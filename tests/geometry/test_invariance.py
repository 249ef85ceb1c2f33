import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena import Arena, hero, orc, totals, wall


def brawl(seed, angle=0.0, mirror=1, shift=0.0):
    pick = random.Random(seed)

    def at(x, y):
        cos, sin = math.cos(angle), math.sin(angle)
        return shift + x * cos - mirror * y * sin, x * sin + mirror * y * cos - shift

    def point():
        return at(pick.uniform(-5, 5), pick.uniform(-5, 5))

    def facing(degrees):
        return mirror * degrees + math.degrees(angle)

    fighters = [
        hero(f"p{n}", *at(1.1 * n - 2, 0), style="phalanx", facing=facing(90)) for n in range(4)
    ]
    for n in range(7):
        keys = {
            "size": pick.choice(["small", "medium", "large"]),
            "facing": facing(pick.uniform(0, 360)),
            "weapon": {"length": pick.choice([0.3, 1, 2]), "range": pick.choice([0, 0, 20])},
        }
        fighters.append(pick.choice([hero, orc, orc])(f"f{n}", *point(), **keys))
    walls = [wall(point(), point(), height=pick.choice([1, 3])) for _ in range(3)]
    return Arena(*fighters, walls=walls)


@given(st.integers(0, 999), st.floats(0, math.tau), st.sampled_from([1, -1]), st.floats(-99, 99))
def test_every_measurement_survives_moving_turning_and_mirroring(seed, angle, mirror, shift):
    first, second = brawl(seed), brawl(seed, angle, mirror, shift)
    assert first.due() == second.due()
    for actor in ("p0", "f0", "f1"):
        for target in ("p1", "p3", "f2", "f3"):
            for action in ("attack", "charge", "shoot"):
                one, other = (arena.explain(actor, target, action) for arena in (first, second))
                assert (one.style, totals(one)) == (other.style, totals(other))
                assert (one.reason is None) == (other.reason is None)
                assert one.facts == pytest.approx(other.facts, abs=1e-5)
