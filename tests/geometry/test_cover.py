import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena import Arena, hero, orc, parts, wall

BOW = {"range": 120}


def shot(walls=(), *others, shooter=None, **target):
    arena = Arena(
        hero("S", 0, 0, weapon=BOW, **(shooter or {})),
        orc("T", 20, 0, **target),
        *others,
        walls=walls,
    )
    return arena.explain("S", "T", "shoot")


def across(x, **keys):
    return wall((x, -9), (x, 9), **keys)


HALF = wall((19, 0), (19, 5))


@pytest.mark.parametrize(
    ("walls", "solid", "soft", "bonus"),
    [
        ([HALF], 0.5, 0, 8),
        ([across(19, height=1)], 0.541, 0, 8),
        ([across(1, height=1)], 0, 0, 0),
        ([across(21)], 0, 0, 0),
        ([across(19, height=2, kind="hedge")], 0, 1, 8),
        ([HALF, across(18, height=2, kind="hedge")], 0.5, 0.5, 12),
        ([HALF, wall((10, 0), (10, 5))], 0.5, 0, 8),
        ([across(19, kind="door", open=True)], 0, 0, 0),
        ([across(19, kind="window")], 0, 0, 0),
    ],
)
def test_cover(walls, solid, soft, bonus):
    found = shot(walls)
    assert found.facts["solid_cover"] == pytest.approx(solid, abs=5e-4)
    assert found.facts["soft_cover"] == pytest.approx(soft, abs=5e-4)
    assert found.scores["defense"].total == bonus


def test_wholly_solid_cover_means_no_shot():
    assert "wholly behind solid cover" in shot([across(19)]).reason
    assert "wholly" in shot([across(19, height=1)], posture="crouching").reason


def test_a_crouching_shooter_looks_from_lower_down():
    # From 0.75 m, a 1 m wall half way hides the target up to 1.25 m.
    found = shot([across(10, height=1)], shooter={"posture": "crouching"})
    assert found.facts["solid_cover"] == pytest.approx(1.25 / 1.8)


def test_a_shooter_on_high_looks_over_the_wall():
    # From 11.5 m, the top of a 2 m wall at x = 19 falls on the target at 1.5 m.
    found = shot([across(19, height=2)], shooter={"elevation": 10})
    assert found.facts["solid_cover"] == pytest.approx(1.5 / 1.8)
    assert parts(found.scores["attack"])["from above"] == 1


def test_bodies_in_the_way_are_soft_cover():
    assert shot([], orc("X", 10, 0)).facts["soft_cover"] == 1
    assert shot([], orc("X", 10, 0.5)).facts["soft_cover"] == pytest.approx(0.5)
    assert shot([], orc("fallen", 10, 0, wounds=11)).facts["soft_cover"] == 0


def test_the_targets_group_and_allies_touching_the_shooter_are_no_cover():
    assert shot([], orc("X", 17, 0)).facts["soft_cover"] == 0
    assert shot([], hero("X", 1, 0)).facts["soft_cover"] == 0
    assert shot([], hero("X", 1.5, 0)).facts["soft_cover"] == 1


BARRIERS = st.lists(
    st.tuples(
        st.floats(1, 21), st.floats(-1, 1), st.floats(1, 21), st.floats(-1, 1),
        st.floats(0.3, 2.5), st.sampled_from(["wall", "hedge"]),
    ),
    max_size=4,
)  # fmt: skip


def by_rays(barriers, count=300):
    """The slow, obvious way: a ray to each cell of a grid on the outline."""
    cells = (np.arange(count) + 0.5) / count
    y, z = np.meshgrid(cells - 0.5, cells * 1.8)
    hidden = {kind: np.zeros_like(y, dtype=bool) for kind in ("wall", "hedge")}
    for x0, y0, x1, y1, height, kind in barriers:
        with np.errstate(all="ignore"):
            cross = 20 * (y1 - y0) - y * (x1 - x0)
            t, u = (x0 * (y1 - y0) - y0 * (x1 - x0)) / cross, (x0 * y - y0 * 20) / cross
            hidden[kind] |= (t > 0) & (t < 1) & (u >= 0) & (u <= 1) & (1.5 + (z - 1.5) * t < height)
    return hidden["wall"].mean(), (hidden["hedge"] & ~hidden["wall"]).mean()


@given(BARRIERS, st.floats(0, math.tau), st.sampled_from([1, -1]), st.floats(-300, 300))
def test_cover_agrees_with_ray_casting_however_it_is_turned(barriers, angle, mirror, shift):
    def at(x, y):
        cos, sin = math.cos(angle), math.sin(angle)
        return shift + x * cos - mirror * y * sin, x * sin + mirror * y * cos - shift

    walls = [wall(at(a, b), at(c, d), height=h, kind=kind) for a, b, c, d, h, kind in barriers]
    cover = Arena(hero("S", *at(0, 0)), orc("T", *at(20, 0)), walls=walls).survey.cover(1, 2)
    assert (cover.solid, cover.soft) == pytest.approx(by_rays(barriers), abs=0.01)
