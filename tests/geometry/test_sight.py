import math
import random
from itertools import pairwise

import numpy as np
import pytest
import shapely

from lanik_qt.files.importers import read_map
from lanik_qt.geometry.barriers import Barriers, WallIndex
from lanik_qt.geometry.sight import Sight
from lanik_qt.geometry.vision import Vision
from lanik_qt.model.board import FIRELIGHT, Board, Floor, Lamp, Wall

NONE = frozenset()
ROOM = ((2, 2), (8, 2), (8, 8), (2, 8), (2, 2))
ACROSS = ((5, 2), (5, 8))


def sight(*walls, **keys):
    return Sight(WallIndex(Board((10, 10), walls, **keys)))


def blocking(index, eye, clear):
    ends = [(0, 0), index.board.size, *(end for p in index.pieces for end in (p.a, p.b))]
    frame = shapely.box(*np.min(ends, axis=0) - 1, *np.max(ends, axis=0) + 1)
    walls = [
        (p.a, p.b)
        for p in index.pieces
        if p.top > eye and p.kind != "window" and p.wall not in clear
    ]
    return np.array([*walls, *pairwise(frame.exterior.coords)])


def reach(at, rays, walls):
    """How far each ray goes, by trying it against every wall."""
    (ox, oy), (ex, ey) = (walls[:, 0] - at).T, (walls[:, 1] - walls[:, 0]).T
    dx, dy = rays[:, :1], rays[:, 1:]
    with np.errstate(all="ignore"):
        far, share = np.array([ox * ey - oy * ex + 0 * dx, ox * dy - oy * dx]) / (dx * ey - dy * ex)
    return np.where((far > 0) & (share >= 0) & (share <= 1), far, math.inf).min(axis=1)


def agrees(seen, at, walls, dice, within=math.inf):
    angles = (np.arange(90) + dice.random()) * math.tau / 90
    rays = np.column_stack((np.cos(angles), np.sin(angles)))
    # Three rays close together, since one that grazes a corner can go either way.
    fan = [reach(at, rays + turn * rays[:, ::-1] * (1, -1), walls) for turn in (-1e-3, 0, 1e-3)]
    near, far = np.minimum(np.min(fan, axis=0), within) - 1e-3, np.max(fan, axis=0) + 1e-3
    lit = shapely.contains_xy(seen, *(at + rays * near[:, None]).T)
    dark = ~shapely.contains_xy(seen, *(at + rays * far[:, None]).T)
    return lit[near > 0.05].all() and dark[far > 0.05].all()


def check(index, dice, viewers):
    eyes = Sight(index)
    for n in range(viewers):
        eye, within = dice.choice([0.5, 1.7, 3]), dice.choice([math.inf, math.inf, 3])
        clear = frozenset(door.id for door in index.board.doors if dice.random() < 0.5)
        walls = blocking(index, eye, clear)
        at = tuple(dice.uniform(0, side) for side in index.board.size)
        if n % 4 == 1:
            at = (round(at[0] * 2) / 2, round(at[1] * 2) / 2)
        elif n % 4 > 1 and index.pieces:
            piece, share = dice.choice(index.pieces), dice.choice([0, 1, 0.5, dice.random()])
            at = tuple(a + (b - a) * share for a, b in zip(piece.a, piece.b, strict=True))
        seen = eyes.seen_from(at, eye, clear, within)
        assert seen.geom_type == "Polygon"
        assert seen.is_valid
        assert seen.distance(shapely.Point(at)) < 1e-4
        # No wall reaches into what is seen, unless it is seen end on and so has no shadow.
        (ax, ay), (bx, by) = (walls - at).transpose(1, 2, 0)
        end_on = (abs(ax * by - ay * bx) < 1e-3) & (ax * bx + ay * by > 0)
        assert not seen.buffer(-1e-5).intersects(shapely.multilinestrings(walls[~end_on]))
        # From a wall, it must be the view from one place right beside it.
        turns = [n * math.tau / 64 + 0.01 for n in range(64)]
        places = [at, *((at[0] + 3e-6 * math.cos(t), at[1] + 3e-6 * math.sin(t)) for t in turns)]
        assert any(agrees(seen, place, walls, dice, within) for place in places), at


def some_walls(dice):
    step, tilt = dice.choice([0, 1, 1, 0.7]), dice.choice([0, 0, dice.random()])
    walls = []
    for n in range(1, dice.choice([3, 12, 40])):
        if step:  # on a grid, perhaps a tilted one, where walls overlap and corners line up
            a = complex(dice.randrange(-1, 11), dice.randrange(-1, 11))
            b = a + dice.choice([1, 1j, 1 + 1j, 1 - 1j, 2 + 1j]) * dice.randrange(1, 6)
            a, b = (end * step * complex(math.cos(tilt), math.sin(tilt)) for end in (a, b))
        else:
            a, b = (complex(dice.uniform(-2, 12), dice.uniform(-2, 12)) for _ in range(2))
        points = ((a.real, a.imag), (b.real, b.imag))
        if walls and dice.random() < 0.1:
            points = dice.choice(walls).points[::-1]
        kind = dice.choice(["wall", "wall", "wall", "door", "window", "curtain"])
        walls.append(Wall(n, points, kind, dice.choice([None, None, 1, 2])))
    return tuple(walls)


@pytest.mark.parametrize("seed", range(40))
def test_random_walls_agree_with_rays(seed, monkeypatch):
    if seed % 4 == 0:  # as on a huge map
        monkeypatch.setattr("lanik_qt.geometry.sight._LISTED", 0)
    dice = random.Random(seed)
    check(WallIndex(Board((10, 10), some_walls(dice))), dice, 8)


def test_real_maps_agree_with_rays(real_maps):
    for path in sorted(real_maps.parent.glob("*/*")):
        check(WallIndex(read_map(path).board), random.Random(1), 6)


def test_an_empty_map_is_seen_up_to_the_frame():
    for at in ((5, 5), (0, 0), (-1, 3), (-1, -1), (11, 11), (11, -1), (-1, 11)):
        assert sight().seen_from(at, 1.7, NONE).equals(shapely.box(-1, -1, 11, 11))
    assert sight().seen_from((11.1, 5), 1.7, NONE).is_empty


def test_the_frame_takes_in_walls_outside_the_board():
    eyes = sight(Wall(1, ((20, 0), (20, 5)), "window"))
    assert eyes.seen_from((15, 5), 1.7, NONE).area == pytest.approx(22 * 12)


@pytest.mark.parametrize(
    ("across", "eye", "clear", "area"),
    [
        ([("wall", None)], 1.7, (), 18),
        ([("curtain", None)], 1.7, (), 18),
        ([("window", None)], 1.7, (), 36),
        ([("door", None)], 1.7, (), 18),
        ([("door", None)], 1.7, (2,), 36),
        ([("slit", None)], 1.7, (2,), 36),
        ([("wall", 1)], 0.9, (), 18),
        ([("wall", 1)], 1.0, (), 36),
        ([("door", None), ("door", None)], 1.7, (2,), 18),
        ([("door", None), ("door", None)], 1.7, (2, 3), 36),
        ([("door", None), ("wall", 1)], 0.5, (2,), 18),
        ([("door", None), ("wall", 1)], 1.7, (2,), 36),
    ],
)
def test_what_divides_a_room(across, eye, clear, area):
    eyes = sight(Wall(1, ROOM), *(Wall(n, ACROSS, *keys) for n, keys in enumerate(across, 2)))
    assert eyes.seen_from((3, 4), eye, frozenset(clear)).area == pytest.approx(area)


def test_a_ledge_hides_the_world_from_a_pit():
    eyes = sight(floors=(Floor(ROOM[:4], "earth", height=-3),))
    assert eyes.seen_from((3, 4), -1.3, NONE).area == pytest.approx(36)
    assert eyes.seen_from((1, 4), 1.7, NONE).area == pytest.approx(144)


def test_a_loose_wall_casts_a_shadow():
    seen = sight(Wall(1, ROOM), Wall(2, ((5, 4.5), (5, 5.5)))).seen_from((3.5, 5), 1.7, NONE)
    assert seen.area == pytest.approx(36 - 3 * (1 + 3) / 2)


def test_an_outline_that_begins_in_the_middle_of_a_wall_does_not_double_back():
    eyes = sight(Wall(1, ROOM), Wall(2, ((4, 4), (6, 4), (5, 6), (4, 4)), "low", 0.5))
    dice = random.Random(1)
    for _ in range(300):
        seen = eyes.seen_from((dice.uniform(3, 7), dice.uniform(3, 7)), 1.7, NONE)
        assert seen.is_valid
        assert seen.area == pytest.approx(36)


def test_from_a_wall_only_one_side_is_seen():
    eyes = sight(Wall(1, ROOM), Wall(2, ACROSS), Wall(3, ((2, 5), (8, 5))))
    for at in ((5, 5), (5, 3), (4, 5), (2, 2)):
        assert eyes.seen_from(at, 1.7, NONE).area == pytest.approx(9)


@pytest.mark.parametrize("gap", [0, 1e-12, 1e-7])
def test_nothing_is_seen_through_the_point_where_walls_meet(gap):
    eyes = sight(Wall(1, ROOM), Wall(2, ((2, 8), (5, 5))), Wall(3, ((5 + gap, 5 - gap), (8, 2))))
    for at in ((3, 3), (5, 3), (3.1, 4.3)):
        assert shapely.get_coordinates(eyes.seen_from(at, 1.7, NONE)).sum(axis=1).max() < 10.001


def test_a_light_stops_early_but_is_exact_in_its_circle():
    posts = [(x, y) for x in range(10) for y in range(10)]
    eyes = sight(*(Wall(n, ((x, y), (x + 0.1, y))) for n, (x, y) in enumerate(posts, 1)))
    whole, near = (eyes.seen_from((4.4, 4.7), 1.7, NONE, far) for far in (math.inf, 2))
    assert near.area < whole.area / 2
    assert (near - whole).area < 1e-9
    assert ((whole - near) & shapely.Point(4.4, 4.7).buffer(2)).area < 1e-9


def test_a_lamps_pool_is_not_worked_out_again_after_a_long_drag():
    index = WallIndex(Board((10, 10), (Wall(1, ROOM),), lamps=(Lamp((3, 3), 4, FIRELIGHT),)))
    (pool,) = (vision := Vision(Barriers(index, NONE), 0.9)).lamplight
    for n in range(600):
        vision.pool((4 + n / 200, 5), 1)
    assert Vision(Barriers(index, NONE), 0.9).lamplight[0] is pool


def test_a_door_that_is_shut_again_gives_back_the_light_that_there_was():
    walls = Wall(1, ROOM), Wall(2, ACROSS, "door"), Wall(3, ((2, 6), (5, 6)), "door")
    index = WallIndex(Board((10, 10), walls, lamps=(Lamp((3, 3), 20, FIRELIGHT),)))
    opened = [(), (2,), (), (2, 3), (2,), (3,), ()]
    pools = [Vision(Barriers(index, frozenset(ids)), 0.9).lamplight[0] for ids in opened]
    # Behind the second door lie 3 × 2 m, and its shadow runs from (5, 6) to (6⅓, 8).
    areas = [12, 30 - 4 / 3, 12, 36, 30 - 4 / 3, 18, 12]
    assert [pool.shape.area for pool in pools] == pytest.approx(areas)
    assert pools[2] is pools[0]
