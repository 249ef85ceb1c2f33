import math
import random
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import pairwise

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from lanik_qt.files.importers import read_map
from lanik_qt.geometry.barriers import Barriers, WallIndex
from lanik_qt.geometry.crowd import Crowd
from lanik_qt.geometry.movement import Ground
from lanik_qt.geometry.ways import Ways
from lanik_qt.model.board import Board, Wall
from lanik_qt.model.facts import Body
from lanik_qt.model.plane import SLACK, ahead, length

SIZE = (20, 20)
ROOM = list(pairwise([(5, 5), (15, 5), (15, 15), (5, 15), (5, 5)]))
seeds = st.randoms(use_true_random=True)
radii = st.sampled_from([0.15, 0.5, 0.5, 1.0])


def walkable(path, walls, radius):
    board = Board(SIZE, tuple(Wall(n, piece) for n, piece in enumerate(walls)))
    body = Body(0, "", path[0], 0, 2 * radius, 2, 2, 0, 1, False, False, False)
    ground = Ground(body, Barriers(WallIndex(board), frozenset()), Crowd([]))
    return all(ground.clear(a, b) for a, b in pairwise(path))


def costs(legs, zones):
    """A leg along the edge of a zone goes at the faster side's speed."""
    total = shapely.length(legs)
    for faster, slower in pairwise(sorted({1, *(share for _, share in zones)}, reverse=True)):
        ground = shapely.union_all([shape.buffer(1e-5) for shape, s in zones if s <= slower])
        inside = shapely.length(shapely.intersection(legs, ground.buffer(-3e-5)))
        total += inside * (1 / slower - 1 / faster)
    return total


def cost(path, zones):
    return costs(shapely.linestrings(list(pairwise(path))), zones).sum()


def filled(rings):
    return reduce(shapely.symmetric_difference, map(shapely.Polygon, rings), shapely.Polygon())


def slowly(walls, radius, zones, start, goals):
    """The cost of each goal, by trying every leg between very many points."""
    lines = shapely.MultiLineString(walls)
    rounds = [ahead(end, 15 * n, radius * 1.009) for w in walls for end in w for n in range(24)]
    edges = [shapely.get_coordinates(shape.boundary.segmentize(0.4)) for shape, _ in zones]
    points = np.concatenate([np.reshape(rounds, (-1, 2)), *edges])
    fit = ~shapely.dwithin(lines, shapely.points(points), radius)
    points = np.array([start, *goals, *points[fit & ((points >= 0) & (points <= SIZE)).all(1)]])
    a, b = np.triu_indices(len(points), 1)
    legs = shapely.linestrings(np.stack((points[a], points[b]), axis=1))
    shapely.prepare(lines)
    clear = ~shapely.dwithin(lines, legs, radius)
    table = np.full((len(points), len(points)), math.inf)
    table[a[clear], b[clear]] = table[b[clear], a[clear]] = costs(legs[clear], zones)
    table[0, 0] = 0
    best = table[0]
    while ((better := (best[:, None] + table).min(axis=0)) < best).any():
        best = np.minimum(best, better)
    return best[1 : len(goals) + 1]


def place(dice, low=0, high=20):
    return dice.uniform(low, high), dice.uniform(low, high)


def some_walls(dice, count):
    if dice.random() < 0.4:  # on a grid, where corners line up and ways tie
        ends = [(dice.randrange(0, 21, 2), dice.randrange(0, 21, 2)) for _ in range(count)]
        return [((x, y), dice.choice([(x + 6, y), (x, y + 6), (x + 4, y + 4)])) for x, y in ends]
    ends = [place(dice) for _ in range(count)]
    return [(end, ahead(end, dice.uniform(0, 360), dice.uniform(0.1, 12))) for end in ends]


def some_zones(dice):
    pond = shapely.Point(place(dice)).buffer(dice.uniform(1, 4), quad_segs=dice.choice([1, 2, 4]))
    strip = shapely.LineString([place(dice), place(dice)]).buffer(2, cap_style="flat")
    return [(pond, dice.choice([0.2, 0.5, 0.8])), (strip - pond, dice.choice([0.25, 0.5, 0.75]))]


def free_places(dice, walls, radius, count):
    lines = shapely.MultiLineString(walls)
    places = iter(lambda: place(dice), None)
    free = (at for at in places if not shapely.dwithin(lines, shapely.Point(at), radius + 0.02))
    return [next(free) for _ in range(count)]


def test_an_open_field_is_crossed_in_a_line():
    assert Ways([], 0.5, SIZE).route((1, 1), (19, 7)) == ((1, 1), (19, 7))


def test_a_wall_end_is_rounded_by_two_tangents_and_an_arc():
    path = Ways([((10, 0), (10, 10))], 1, SIZE).route((7, 6), (13, 6))
    arc = 2 * (math.pi - math.acos(4 / 5) - math.acos(1 / 5))
    assert length(path) == pytest.approx(2 * math.sqrt(24) + arc, abs=0.03)


@pytest.mark.parametrize("degrees", [0, 7, 45, 90, 131])
@pytest.mark.parametrize("radius", [0.1, 0.5, 2])
@pytest.mark.parametrize("depth", [0, 3])
def test_a_door_or_corridor_admits_a_body_of_its_width_and_no_wider(degrees, radius, depth):
    walls = []
    for side in (degrees - 90, degrees + 90):
        post = ahead((10, 10), side, radius)
        walls += [(post, ahead(post, side, 30)), (post, ahead(post, degrees, depth))]
    start, goal = ahead((10, 10), degrees, -7), ahead((10, 10), degrees, 7)
    assert Ways(walls, radius, SIZE).route(start, goal) == (start, goal)
    assert walkable(Ways(walls, radius, SIZE).route(ahead(start, 90, 2), goal), walls, radius)
    assert Ways(walls, radius + 0.011, SIZE).route(start, goal) is None


def test_a_closed_room_cannot_be_entered_or_left():
    ways = Ways(ROOM, 0.5, SIZE)
    assert ways.route((1, 1), (10, 10)) is None
    assert ways.route((10, 10), (1, 1)) is None
    assert filled(ways.within((10, 10), [50])[0]).area == pytest.approx(81, rel=0.03)
    assert len(ways.within((1, 1), [50])[0]) == 2


@pytest.mark.parametrize(
    ("start", "goal", "end"),
    [
        ((10, 10), (5.01, 9), (5.5, 9)),
        ((1, 1), (4.99, 9), (4.5, 9)),
        ((10, 10), (5.1, 5.1), (5.5, 5.5)),
        ((1, 1), (-4, 9), (0, 9)),
    ],
)
def test_a_goal_is_moved_to_where_he_fits_on_its_own_side(start, goal, end):
    assert Ways(ROOM, 0.5, SIZE).route(start, goal)[-1] == pytest.approx(end, abs=SLACK)


@pytest.mark.parametrize("start", [(4.5, 9), (4.9, 9), (4.9, 4.9), (-3, 25), (0, 0)])
def test_a_start_may_be_in_a_wall_or_off_the_map(start):
    path = Ways(ROOM, 0.5, SIZE).route(start, (18, 10))
    assert (path[0], path[-1]) == (start, (18, 10))
    assert walkable(path, ROOM, 0.5)


def test_a_body_that_fits_nowhere_goes_nowhere():
    ways = Ways(ROOM, 30, SIZE)
    assert ways.route((1, 1), (2, 2)) is None
    assert ways.within((1, 1), [5, 9]) == [(), ()]


def test_a_huge_mesh_which_is_read_from_its_arrays_gives_the_same_way(monkeypatch):
    monkeypatch.setattr("lanik_qt.geometry.mesh._LISTED", 0)
    test_a_wall_end_is_rounded_by_two_tangents_and_an_arc()
    test_a_closed_room_cannot_be_entered_or_left()


def test_a_way_bends_by_snells_law():
    # The sines are 4/5 and 3/5, as the speeds are 1 and 3/4.
    zones = [(shapely.box(0, 10, 20, 20), 0.75)]
    path = Ways([], 0.5, SIZE, zones).route((2.2, 4), (16.2, 18))
    assert path[1] == pytest.approx((10.2, 10), abs=0.02)
    assert cost(path, zones) == pytest.approx(10 + 10 / 0.75, abs=0.01)


def test_a_road_is_followed_when_it_pays():
    zones = [(shapely.box(0, 2, 20, 20), 0.6)]
    ways = Ways([], 0.5, SIZE, zones)
    assert cost(ways.route((1, 6), (19, 6)), zones) == pytest.approx(12 + 10 / 0.6, abs=0.02)
    assert ways.route((1, 6), (9, 6)) == ((1, 6), (9, 6))


def test_a_swamp_is_walked_round():
    zones = [(shapely.box(6, 7, 14, 15), 0.25)]
    assert Ways([], 0.5, SIZE, zones).route((2, 10), (18, 10))[1:-1] == ((6, 7), (14, 7))


def test_he_gets_round_a_wall_end_that_almost_touches_a_zone():
    zone = shapely.Polygon([(14.07, 9.49), (10.37, 2.05), (6.78, 3.83), (10.49, 11.27)])
    ways = Ways([((6.34, 5.12), (0.39, 2.57))], 1, SIZE, [(zone, 0.5)])
    assert filled(ways.within((9.61, 3.87), [14])[0]).contains(shapely.Point(2, 6))


def test_in_the_open_he_reaches_a_circle():
    none, near, far = Ways([], 0.5, SIZE).within((10, 10), (0, 3, 9))
    assert none == ()
    for (ring,), budget in ((near, 3), (far, 9)):
        assert all(math.dist(at, (10, 10)) == pytest.approx(budget, abs=0.1) for at in ring)


@given(seeds, radii, st.booleans())
def test_ways_are_clear_and_as_cheap_as_brute_force_finds(dice, radius, slow):
    walls = some_walls(dice, dice.randint(1, 3 if slow else 8))
    zones = some_zones(dice) if slow else []
    start, *goals = free_places(dice, walls, radius, 13)
    ways = Ways(walls, radius, SIZE, zones)
    for goal, best in zip(goals, slowly(walls, radius, zones, start, goals), strict=True):
        if path := ways.route(start, goal):
            assert (path[0], path[-1]) == (start, goal)
            assert walkable(path, walls, radius)
            assert cost(path, zones) <= best * (1.03 if slow else 1.002) + 0.02
        else:
            assert best == math.inf


@given(seeds, radii, st.booleans())
def test_within_agrees_with_route(dice, radius, slow):
    walls, zones = some_walls(dice, 8), some_zones(dice) if slow else []
    start, *goals = free_places(dice, walls, radius, 60)
    ways, budgets = Ways(walls, radius, SIZE, zones), (4, 9, 24)
    paths = [ways.route(start, goal) for goal in goals]
    prices = np.array([cost(path, zones) if path else math.inf for path in paths])
    points = shapely.points(goals)
    for budget, rings in zip(budgets, ways.within(start, budgets), strict=True):
        shape = filled(rings)
        wrong = shapely.intersects(shape, points) != (prices <= budget)
        wrong &= abs(prices - budget) > 0.01 * budget * slow
        assert shapely.dwithin(shape.boundary, points[wrong], 0.15).all()


@given(seeds, radii, st.booleans())
def test_an_answer_does_not_depend_on_earlier_ones(dice, radius, slow):
    scene = (some_walls(dice, 10), radius, SIZE, some_zones(dice) if slow else [])
    start, *goals = [(dice.randint(0, 20), dice.randint(0, 20)) for _ in range(6)]
    ways = Ways(*scene)
    assert [ways.route(start, at) for at in goals] == [
        Ways(*scene).route(start, at) for at in goals
    ]


@given(seeds, radii)
def test_damaged_walls_and_zones_and_awkward_places_do_no_harm(dice, radius):
    walls = some_walls(dice, 12)
    walls += [walls[0], walls[1][::-1], (walls[2][0],) * 2, ((1, 1), (1, 1 + 1e-9))]
    knot = shapely.Polygon([place(dice, -5, 25) for _ in range(5)])
    ways = Ways(walls, radius, SIZE, [(knot, 0.5), (shapely.Polygon(), 0.5)])
    for start in (walls[0][0], *(place(dice, -2, 22) for _ in range(5))):
        path = ways.route(start, place(dice, -2, 22))
        assert path is None or (path[0] == start and walkable(path, walls, radius))
    ways.within(start, [5])


def test_a_forest_is_crossed_while_another_thread_measures_it():
    dice = random.Random(1)
    ends = [place(dice) for _ in range(150)]
    walls = [(end, ahead(end, dice.uniform(0, 360), 0.3)) for end in ends]
    start, *goals = free_places(dice, walls, 0.15, 30)
    ways, alone = Ways(walls, 0.15, SIZE), Ways(walls, 0.15, SIZE)
    with ThreadPoolExecutor() as pool:
        rings = pool.submit(ways.within, start, [9])
        paths = [ways.route(start, goal) for goal in goals]
    assert rings.result() == alone.within(start, [9])
    for goal, path in zip(goals, paths, strict=True):
        assert walkable(path, walls, 0.15)
        assert length(path) == pytest.approx(length(alone.route(goal, start)), abs=1e-4)


def test_ways_on_real_maps_are_clear(real_maps):
    dice = random.Random(1)
    for file in sorted(real_maps.iterdir()):
        board = read_map(file).board
        walls = [p for wall in board.walls if wall.kind != "door" for p in pairwise(wall.points)]
        ways = Ways(walls, 0.5, board.size)
        places = [tuple(dice.uniform(0, side) for side in board.size) for _ in range(30)]
        paths = [path for ends in pairwise(places) if (path := ways.route(*ends))]
        assert paths
        assert all(walkable(path, walls, 0.5) for path in paths)


def test_the_range_along_a_straight_shore_has_no_teeth():
    water = [(shapely.box(0, 10, 20, 20), 0.05)]
    (rings,) = Ways([], 0.5, SIZE, water).within((10, 5), [16])
    wet = filled(rings).boundary.intersection(shapely.box(6, 10.01, 14, 20))
    assert wet.length == pytest.approx(8, abs=0.02)
