import math
from itertools import pairwise

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from arena import Arena, hero, orc, parts, wall
from lanik_qt.engine.drag import Drag
from lanik_qt.model.commands import SwingDoor
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import length

DAGGER, SPEAR = {"length": 0.3}, {"length": 2}


@pytest.mark.parametrize(("x", "legal"), [(2.5, True), (2.505, True), (2.52, False)])
def test_reach_is_the_weapon_and_half_a_width(x, legal):
    assert (Arena(hero("H", 0, 0), orc("O", x, 0)).explain("H", "O").reason is None) == legal


def test_the_shorter_weapon_darts_in():
    arena = Arena(hero("H", 0, 0, weapon=DAGGER), orc("O", 3.5, 0, weapon=SPEAR))
    assert arena.explain("H", "O").reason is None


@pytest.mark.parametrize(
    ("keys", "walls"),
    [({"elevation": 1}, []), ({"mount": "horse"}, []), ({}, [wall((1, -5), (1, 5), height=1)])],
)
def test_across_height_a_mount_or_a_barrier_each_weapon_must_reach(keys, walls):
    arena = Arena(hero("H", 0, 0, weapon=DAGGER), orc("O", 3, 0, weapon=SPEAR, **keys), walls=walls)
    assert "Out of reach" in arena.explain("H", "O", damage="wound").reason
    assert arena.explain("O", "H").reason is None


def test_no_one_fights_through_a_high_wall():
    arena = Arena(hero("H", 0, 0), orc("O", 1.2, 0), walls=[wall((0.6, -5), (0.6, 5))])
    assert arena.explain("H", "O").reason == "A wall stands between them."
    assert arena.due() == {}


def test_height_and_mounts_modify_the_attack_once():
    arena = Arena(hero("H", 0, 0), orc("O", 1.5, 0, elevation=1))
    assert parts(arena.explain("H", "O").scores["attack"])["from below"] == -1
    assert parts(arena.explain("O", "H").scores["attack"])["from above"] == 1
    arena = Arena(hero("H", 0, 0), orc("O", 1.5, 0, elevation=1, mount="horse"))
    assert parts(arena.explain("O", "H").scores["attack"]) == {"body size": 3, "mounted": 1}


def test_a_wall_stops_a_drag_and_he_slides_along_it():
    arena = Arena(hero("H", 0, 0), walls=[wall((2, -9), (2, 29))], size=[30, 20])
    assert arena.drag("H", (5, 3)).paths[1][-1] == pytest.approx((1.5, 3), abs=0.01)


def test_a_body_stops_a_drag_but_a_fallen_one_does_not():
    assert Arena(hero("H", 0, 0), orc("O", 3, 0)).drag("H", (3, 0)).paths[1][-1] == (2, 0)
    fallen = Arena(hero("H", 0, 0), orc("O", 3, 0, wounds=11))
    assert fallen.drag("H", (3, 0)).paths[1][-1] == (3, 0)


def test_the_distance_is_that_of_the_way_round():
    arena = Arena(hero("H", 0, 0), walls=[wall((2, -9), (2, 3))])
    way = [(0, n / 4) for n in range(20)] + [(n / 4, 5) for n in range(17)]
    path = arena.drag("H", *way, *[(4, 5 - n / 4) for n in range(21)]).paths[1]
    # Two tangents to a circle of half a metre round the wall's end, and the arc between them.
    tangent, arc = math.sqrt(13 - 0.25), math.atan2(3, 2) + math.asin(0.5 / math.sqrt(13))
    assert path[-1] == (4, 0)
    assert 2 * tangent + arc - 0.05 < length(path) < 1.08 * (2 * tangent + arc)


def test_a_door_lets_him_through_only_when_open_and_cannot_close_on_him():
    walls = [wall((2, -9), (2, -1)), wall((2, -1), (2, 1), kind="door"), wall((2, 1), (2, 29))]
    arena = Arena(hero("H", 0, 0), walls=walls, size=[30, 20])
    assert arena.drag("H", (4, 0)).paths[1][-1] == (1.5, 0)
    arena.submit(SwingDoor(2))
    arena.move("H", (2, 0))
    with pytest.raises(BadInput, match="H stands in the doorway"):
        arena.submit(SwingDoor(2))


def test_a_lifted_fighter_passes_walls_and_lands_beside_a_body():
    arena = Arena(hero("H", 0, 0), orc("O", 5, 0), walls=[wall((2, -9), (2, 9))])
    assert 0.99 <= math.dist(arena.drag("H", (5, 0), lifted=True).paths[1][-1], (5, 0)) < 1.1


def test_a_group_keeps_its_shape():
    arena = Arena(*(hero(f"H{n}", n, 0) for n in range(4)))
    drag = Drag(arena, 1, [1, 2, 3, 4])
    for goal in ((1, 0), (2, 2), (-3, 1)):
        drag.to(goal)
    assert [path[-1] for path in drag.paths.values()] == [(n - 3, 1) for n in range(4)]


METRES = st.integers(-600, 600).map(lambda centimetres: centimetres / 100)
POINTS = st.tuples(METRES, METRES)


@given(st.lists(st.tuples(POINTS, POINTS), max_size=6), st.lists(POINTS, min_size=1, max_size=8))
def test_no_drag_brings_a_body_into_a_wall(pieces, goals):
    lines = [shapely.LineString(piece) for piece in pieces if piece[0] != piece[1]]
    lines = [line for line in lines if line.distance(shapely.Point(0, 0)) > 0.5]
    arena = Arena(hero("H", 0, 0), walls=[wall(*line.coords) for line in lines])
    for leg in pairwise(arena.drag("H", *goals).paths[1]):
        assert all(shapely.LineString(leg).distance(line) > 0.489 for line in lines)
