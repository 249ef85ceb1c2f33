import math
import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena import Arena, hero, orc, wall


def long_wall(y, **keys):
    return wall((-9, y), (9, y), **keys)


def recess(width, depth, back=0.55):
    """Open to +y, with its back wall this far behind the origin."""
    half, mouth = width / 2, depth - back
    return [
        wall((-9, mouth), (-half, mouth), (-half, -back), (half, -back), (half, mouth), (9, mouth))
    ]


def rounded(width):
    """A recess with a half circle for its end, which lies 0.55 m behind the origin."""
    r = width / 2
    arc = [
        (r * math.cos(n * math.pi / 16), r - 0.55 - r * math.sin(n * math.pi / 16))
        for n in range(17)
    ]
    return [wall((r, 3), *arc, (-r, 3))]


def corridor(width, off=0):
    return [long_wall(off - width / 2), long_wall(off + width / 2)]


def doorway(width, y=0):
    return [wall((-9, y), (-width / 2, y)), wall((width / 2, y), (9, y))]


def box(x0, y0, x1, y1):
    return wall((x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0))


# A medium loner at the origin.
CASES = {
    "open ground": ([], "open"),
    "a wall 3 m off": ([long_wall(-3)], "open"),
    "a post": ([box(-0.15, -0.85, 0.15, -0.55)], "open"),
    "between two posts": ([box(-0.15, -0.9, 0.15, -0.6), box(-0.15, 0.6, 0.15, 0.9)], "open"),
    "a 1.5 m pillar": ([box(-0.75, -2.1, 0.75, -0.6)], "open"),
    "mid-way in a 6 m hall": (corridor(6), "open"),
    "touching a wall": ([long_wall(-0.5)], "wall"),
    "half a width off": ([long_wall(-1)], "wall"),
    "just over half a width off": ([long_wall(-1.02)], "open"),
    "a wall two widths long": ([wall((-1, -0.6), (1, -0.6))], "wall"),
    "a shorter wall": ([wall((-0.95, -0.6), (0.95, -0.6))], "open"),
    "a wall half his height": ([long_wall(-0.6, height=0.9)], "wall"),
    "a lower wall": ([long_wall(-0.6, height=0.85)], "open"),
    "a hedge": ([long_wall(-0.6, kind="hedge", height=2)], "wall"),
    "a closed door": (
        [*doorway(1.5, -0.6), wall((-0.75, -0.6), (0.75, -0.6), kind="door")],
        "wall",
    ),
    "a lone open door": ([long_wall(-0.6, kind="door", open=True)], "open"),
    "an outside corner": ([wall((-9, -0.5), (-0.5, -0.5), (-0.5, -9))], "wall"),
    "a wall hidden behind another": ([long_wall(-0.6), wall((-0.7, -0.6), (-0.7, -9))], "wall"),
    "a corner": ([wall((9, -0.6), (-0.6, -0.6), (-0.6, 9))], "niche"),
    "a corner at the limit": ([wall((9, -1), (-1, -1), (-1, 9))], "niche"),
    "near one wall of a corner": ([wall((9, -0.6), (-1.3, -0.6), (-1.3, 9))], "wall"),
    "near neither wall of a corner": ([wall((9, -1.1), (-1.1, -1.1), (-1.1, 9))], "open"),
    "a slight bend": ([wall((-9, 1), (0, -0.6), (9, 1))], "wall"),
    "a wide recess": (recess(3.2, 1.5), "niche"),
    "a recess one width deep": (recess(2.5, 1), "niche"),
    "in the mouth of a deep recess": (recess(2.5, 3, back=2.5), "niche"),
    "too wide a recess": (recess(3.3, 1.5), "wall"),
    "too shallow a recess": (recess(2.5, 0.7), "wall"),
    "too shallow a narrow recess": (recess(1.4, 0.6), "wall"),
    "a narrow recess": (recess(1.6, 1.2), "narrow"),
    "a just wider recess": (recess(1.65, 1.2), "niche"),
    "a narrow rounded recess": (rounded(1.5), "narrow"),
    "a wide rounded recess": (rounded(3), "niche"),
    "a chamfered recess": (
        [wall((-1.5, 4), (-1.5, 0.5), (-0.6, -0.5), (0.6, -0.5), (1.5, 0.5), (1.5, 4))],
        "niche",
    ),
    "a rounded hall": (rounded(6), "wall"),
    "off-centre in a blunt corner": ([wall((8, -0.5), (-0.85, -0.5), (-5.35, 7.294))], "niche"),
    "between two pillars": ([box(-0.4, -1.8, 0.4, -1), box(-0.4, 1, 0.4, 1.8)], "open"),
    "a closet": ([box(-1.4, -1.4, 1.4, 1.4)], "niche"),
    "a 3.2 m corridor": (corridor(3.2), "corridor"),
    "at its side": (corridor(3, off=0.9), "corridor"),
    "a 3.3 m corridor": (corridor(3.3), "open"),
    "at the side of that": (corridor(3.3, off=1), "wall"),
    "a 1.6 m corridor": (corridor(1.6), "narrow"),
    "a 1.65 m corridor": (corridor(1.65), "corridor"),
    "a narrow doorway": (doorway(1.1), "corridor"),
    "a wide doorway": (doorway(3), "corridor"),
    "just inside a doorway": (doorway(1.4, 0.3), "corridor"),
    "a doorway in a 0.4 m wall": ([box(-9, -0.2, -0.6, 0.2), box(0.6, -0.2, 9, 0.2)], "corridor"),
    "well before a doorway": (doorway(1.4, 2), "open"),
}


def shelter(walls, at=(0, 0), **keys):
    arena = Arena(hero("loner", *at, **keys), walls=walls)
    return arena.survey.shelter(1).kind


@pytest.mark.parametrize("case", CASES)
def test_shelter(case):
    walls, expected = CASES[case]
    assert shelter(walls) == expected


def cut(walls, pieces):
    return [
        {
            **each,
            "points": [[a[k] + (b[k] - a[k]) * t / pieces for k in (0, 1)] for t in (n, n + 1)],
        }
        for each in walls
        for a, b in pairwise(each["points"])
        for n in range(pieces)
    ]


@pytest.mark.parametrize("case", CASES)
@given(
    angle=st.floats(0, math.tau),
    shift=st.tuples(st.floats(-500, 500), st.floats(-500, 500)),
    mirror=st.sampled_from([1, -1]),
    pieces=st.integers(1, 9),
)
def test_moving_turning_mirroring_and_cutting_change_nothing(case, angle, shift, mirror, pieces):
    def moved(x, y):
        cos, sin = math.cos(angle), math.sin(angle)
        return [shift[0] + x * mirror * cos - y * sin, shift[1] + x * mirror * sin + y * cos]

    walls, expected = CASES[case]
    walls = [{**w, "points": [moved(*p) for p in w["points"]]} for w in cut(walls, pieces)]
    assert shelter(walls, shift) == expected


def roughened(walls, seed, amount=0.12, step=0.35):
    jitter = random.Random(seed).uniform
    return [
        wall(
            *(
                [a[k] + (b[k] - a[k]) * n / count + jitter(-amount, amount) for k in (0, 1)]
                for a, b in pairwise(each["points"])
                for count in [max(1, round(math.dist(a, b) / step))]
                for n in range(count)
            )
        )
        for each in walls
    ]


@pytest.mark.parametrize(
    ("walls", "expected"),
    [
        ([long_wall(-0.7)], "wall"),
        ([long_wall(-1.5)], "open"),
        ([wall((9, -0.7), (-0.7, -0.7), (-0.7, 9))], "niche"),
        ([wall((9, -0.7), (-2.2, -0.7), (-2.2, 9))], "wall"),
        (recess(2.5, 2, back=0.7), "niche"),
        (recess(1.3, 2, back=0.7), "narrow"),
        (corridor(2.6), "corridor"),
        (corridor(2.6, off=0.6), "corridor"),
        (corridor(1.3), "narrow"),
        (corridor(5), "open"),
    ],
)
def test_rough_cave_walls_count_like_straight_ones(walls, expected):
    assert {shelter(roughened(walls, seed)) for seed in range(40)} == {expected}


def test_widths_are_the_loners_own():
    assert shelter(corridor(3), size="huge") == "narrow"
    assert shelter(corridor(3), size="tiny") == "open"


def test_a_narrow_corridor_with_enemies_at_both_ends_is_a_plain_one():
    one_end = [hero("H", 0, 0, facing=0), orc("east", 1.2, 0)]
    facts = Arena(*one_end, walls=corridor(1.4)).explain("east", "H").facts
    assert (facts["shelter"], facts["surround_limit"]) == ("narrow", 1)
    both = Arena(*one_end, orc("west", -1.2, 0), walls=corridor(1.4))
    front, back = both.explain("east", "H").facts, both.explain("west", "H").facts
    assert (front["shelter"], front["surround_limit"]) == ("corridor", 2)
    assert (front["from_behind"], back["from_behind"]) == (False, True)
