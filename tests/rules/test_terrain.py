"""Areas, ledges, slits and curtains, and the way that a drag finds."""

import math

import pytest
import shapely

from arena import SPACE, Arena, area, hero, orc, parts, totals, wall
from lanik_qt.engine.drag import Drag
from lanik_qt.engine.tactics import overlays
from lanik_qt.model.board import Board
from lanik_qt.model.commands import Found, Visit, Wait
from lanik_qt.model.plane import length
from lanik_qt.model.state import Site


def field(*floors, h=(), others=(), **keys):
    return Arena(hero("H", 2, 10) | dict(h), *others, floors=list(floors), size=[60, 20], **keys)


def strip(x0=4, x1=8, **keys):
    return area(x0, 0, x1, 20, **keys)


ROAD = area(0, 9, 60, 11, road=True)


@pytest.mark.parametrize(
    ("floors", "effort"),
    [
        ([strip(terrain="medium")], 4 / 0.75),
        ([strip(terrain="heavy")], 8),
        ([strip(terrain="ultra-heavy")], 16),
        ([strip(terrain="heavy"), ROAD], 4 / 0.75),
        ([strip(terrain="medium"), ROAD], 4),
        ([strip(ground="water", depth=0.5)], 8),
        ([strip(ground="water"), ROAD], 4),
        ([strip(terrain="heavy"), strip()], 4),
    ],
)
def test_the_handbooks_terrain_classes_and_roads(floors, effort):
    arena = field(*floors)
    arena.move("H", (10, 10))
    assert arena["H"].status.moved == pytest.approx(4 + effort, rel=0.01)


def test_terrain_and_encumbrance_multiply():
    arena = field(strip(0, 60, terrain="heavy"), h={"armor": {"weight": 20}})
    assert arena.drag("H", (5, 10)).movement.text == "3 m of hard going · 6 m of 6.75 m · walk"


def test_a_flyer_pays_nothing_for_the_ground():
    arena = field(strip(terrain="heavy"), h={"wings": "nimble", "elevation": 3})
    arena.move("H", (10, 10))
    assert arena["H"].status.moved == 8


@pytest.mark.parametrize(
    ("floors", "gait"),
    [
        ([], "fast run"),
        ([strip(0, 60, terrain="medium")], "fast run"),
        ([strip(0, 60, terrain="heavy")], "lumbering run"),
        ([strip(0, 60, terrain="ultra-heavy")], None),
        ([strip(0, 9, terrain="ultra-heavy")], "fast run"),
        ([strip(27, 60, terrain="heavy")], "lumbering run"),
    ],
)
def test_a_charge_is_no_faster_than_the_ground_allows(floors, gait):
    found = field(*floors, others=[orc("O", 30, 10)]).explain("H", "O", "charge")
    assert (found.facts["gait"], found.reason is None) == (gait, gait is not None)


def test_a_fighter_stands_on_the_land_and_follows_it():
    arena = field(strip(0, 2.6, height=0.8), others=[orc("O", 3.2, 10)])
    assert (
        arena["H"].elevation,
        parts(arena.explain("H", "O").scores["attack"])["from above"],
    ) == (0.8, 1)
    arena.move("H", (3.2, 13))
    assert arena["H"].elevation == 0


def test_a_high_ledge_is_climbed_by_its_stairs():
    hill = strip(10, 60, height=3)
    assert field(hill).drag("H", (15, 10)).movement.text == "no way leads there"
    arena = field(hill, area(8, 2, 10, 4, height=1.5, stairs=True))
    arena.move("H", (15, 10))
    assert (arena["H"].at, arena["H"].elevation) == ((15, 10), 3)
    assert arena["H"].status.moved > math.dist((2, 10), (10, 3.5)) + math.dist((10, 3.5), (15, 10))


def test_a_pit_is_walked_round_blocks_a_charge_and_hides_a_man():
    pit = area(10, 8, 14, 12, height=-2)
    arena = field(pit, others=[orc("O", 20, 10), orc("P", 11, 10)], h={"weapon": "longbow"})
    assert "blocks the lane" in arena.explain("H", "O", "charge").reason
    assert (arena["P"].elevation, arena.explain("H", "P", "shoot").facts["solid_cover"]) == (-2, 1)
    assert length(arena.drag("H", (17, 10)).paths[1]) > 15.5


def test_the_edge_of_raised_ground_covers_the_legs():
    arena = field(strip(12, 60, height=3), others=[orc("O", 22, 10)], h={"weapon": "longbow"})
    # From 1.5 m up, over an edge 3 m high at half the distance, sight is 4.5 m high at the target.
    assert arena.explain("H", "O", "shoot").facts["solid_cover"] == pytest.approx(1.5 / 1.8)


def test_a_low_wall_on_a_hill_is_as_much_higher():
    keys = {
        "others": [orc("O", 22, 10)],
        "h": {"weapon": "longbow"},
        "walls": [wall((21, 0), (21, 20), height=1)],
    }
    flat, high = (
        field(*floors, **keys).explain("H", "O", "shoot")
        for floors in ([], [strip(0, 60, height=5)])
    )
    assert (
        high.facts["solid_cover"]
        == pytest.approx(flat.facts["solid_cover"])
        == pytest.approx(0.541, abs=1e-3)
    )


def test_an_arrow_slit_shields_the_archer_behind_it_and_not_his_target():
    walls = [
        wall((3, 0), (3, 9.7)),
        wall((3, 9.7), (3, 10.3), kind="slit"),
        wall((3, 10.3), (3, 20)),
    ]
    arena = field(
        h={"weapon": "longbow", "at": [2.4, 10]},
        others=[orc("O", 33, 10, weapon="longbow")],
        walls=walls,
    )
    assert arena.explain("H", "O", "shoot").facts["solid_cover"] == 0
    assert arena.explain("O", "H", "shoot").facts["solid_cover"] == pytest.approx(
        1 - 0.15 * 30.6 / 30
    )
    assert arena.drag("H", (6, 10)).cut_off


def test_a_curtain_hides_but_stops_nothing():
    arena = field(
        h={"weapon": "longbow"},
        others=[orc("O", 9, 10)],
        walls=[wall((5, 0), (5, 20), kind="curtain")],
    )
    assert totals(arena.explain("H", "O", "shoot"))[1] == 8
    assert arena.drag("H", (7, 10)).paths[1] == ((2, 10), (7, 10))


DOORWAY = [wall((6, 0), (6, 2)), wall((6, 3.2), (6, 20))]


def test_a_drag_finds_the_way_round_for_his_size():
    far = length(field(walls=DOORWAY).drag("H", (10, 10)).paths[1])
    assert 2 * math.dist((2, 10), (6, 2.7)) < far < 2 * math.dist((2, 10), (6, 2.7)) + 0.9
    assert field(walls=DOORWAY, h={"size": "large"}).drag("H", (10, 10)).cut_off


def test_waypoints_are_kept():
    drag = field().drag("H", (2, 4))
    drag.pin()
    drag.to((10, 4))
    assert (drag.paths[1], drag.movement.text) == (((2, 10), (2, 4), (10, 4)), "14 m of 24 m · run")


def test_a_group_follows_its_leader_through_the_doorway():
    arena = field(others=[hero("G", 2, 12)], walls=DOORWAY)
    drag = Drag(arena, 1, [1, 2])
    drag.to((12, 10))
    assert [drag.paths[id][-1] for id in (1, 2)] == [(12, 10), (12, 12)]


def shown(arena, overlay, archer=None):
    return [mark for job in overlays(arena, 1, {overlay}, archer) for mark in job()]


def test_the_reach_overlay_follows_what_is_left_of_his_paces():
    arena = field()
    arena.move("H", (5, 10))
    edges = [mark.rings for mark in shown(arena, "reach") if mark.shape == "contour"]
    for rings, left in zip(edges, (6, 21, 42), strict=True):
        assert [math.dist((5, 10), at) for ring in rings for at in ring] == pytest.approx(
            [left] * sum(map(len, rings)), abs=0.2
        )
    arena.roll(SPACE)
    assert "walk 9 m" in [mark.text for mark in shown(arena, "reach")]


def test_the_shelter_overlay_agrees_with_standing_there():
    walls = [wall((4, 4), (10, 4), (10, 16)), wall((14, 0), (14, 20))]
    arena = field(others=[orc("O", 50, 10)], walls=walls)
    marks = shown(arena, "shelter")
    assert {mark.text for mark in marks if mark.text} >= {"wall", "niche"}
    assert all(mark.points[0][0] < 14 for mark in marks)
    for tag in (mark for mark in marks if mark.text):
        there = field(h={"at": list(tag.points[0])}, others=[orc("O", 50, 10)], walls=walls)
        assert there.explain("O", "H").facts["shelter"] == tag.text


def test_the_cover_overlay_agrees_with_being_shot_at():
    walls = [wall((10, 2), (10, 6)), wall((10, 13), (10, 18), height=1.1)]
    archer = orc("O", 25, 10, weapon="longbow")
    tags = {
        m.text: m.points[0] for m in shown(field(others=[archer], walls=walls), "cover") if m.text
    }
    for words, least, most in (("full cover", 0.75, 1), ("half or soft cover", 0.4, 0.75)):
        there = field(h={"at": list(tags[words])}, others=[archer], walls=walls)
        assert least <= there.explain("O", "H", "shoot").facts["solid_cover"] <= most


def test_the_charge_overlay_names_only_open_lanes():
    enemies = [orc("near", 4, 12), orc("far", 20, 10), orc("walled", 9, 2), orc("distant", 58, 19)]
    marks = shown(field(others=enemies, walls=[wall((4, 2), (8, 7))]), "charges")
    assert [mark.text for mark in marks if mark.text] == ["fast run", "fast run in 2 segments"]


@pytest.mark.parametrize("height", [10, -10])
def test_no_charge_lands_across_a_cliff(height):
    arena = field(strip(15, 60, height=height), others=[orc("O", 15.5, 10)])
    assert arena.explain("H", "O", "charge").reason


def test_a_body_on_a_hill_is_in_the_way_of_one_who_climbs_it():
    arena = field(
        strip(10, 60, height=2),
        area(8, 9, 10, 11, height=1, stairs=True),
        others=[orc("O", 14, 10)],
    )
    arena.move("H", (14, 10))
    assert arena["H"].at == pytest.approx((13, 10))


def test_no_one_fights_through_a_ridge():
    assert field(strip(2.5, 3, height=10), others=[orc("O", 3.5, 10)]).due() == {}


@pytest.mark.parametrize("points", [((21, 0), (21, 20)), ((21, 0), (21, 12), (21, 20))])
def test_a_wall_over_a_hill_is_as_high_on_the_flat_however_it_is_cut(points):
    archer = {"weapon": "longbow", "at": [2, 16]}
    arena = field(
        area(19, 8, 23, 12, height=3),
        h=archer,
        others=[orc("O", 22, 16)],
        walls=[wall(*points, height=1)],
    )
    assert arena.explain("H", "O", "shoot").facts["solid_cover"] == pytest.approx(0.541, abs=1e-3)


def test_a_road_bridges_a_pit_in_a_plateau():
    arena = field(strip(0, 60, height=5), strip(height=-3), ROAD)
    arena.move("H", (6, 10))
    assert arena["H"].elevation == 5


@pytest.mark.parametrize(
    ("floor", "hidden"), [(strip(10, 60, height=3), False), (area(10, 5, 14, 15, height=-3), True)]
)
def test_the_cover_overlay_knows_the_height_of_each_place(floor, hidden):
    arena = field(floor, h={"at": [8, 10]}, others=[orc("O", 2, 10, weapon="longbow")])
    whole = [ring for m in shown(arena, "cover") if m.tone == "guard" for ring in m.rings]
    assert any(shapely.contains_xy(shapely.Polygon(ring), 11, 10) for ring in whole) == hidden


def test_another_map_keeps_its_own_time_and_a_dying_man_his():
    arena = field(h={"wounds": 17}, others=[orc("O", 9, 9, enters=15)])
    arena.roll(Wait(10), 20, 20)
    arena.submit(Found(Site(Board((20, 20)))))
    arena.submit(Wait(10))
    arena.submit(Visit(1))
    assert (arena.game.segment, arena["O"].enters) == (11, 15)
    arena.submit(Visit(2, (1,)))
    assert arena["H"].status.clocks.dies_in == 39


def test_a_group_that_goes_down_the_stairs_does_not_end_in_one_place():
    floors = area(0, 0, 6, 20, height=2), area(6, 8, 9, 12, height=1, stairs=True)
    arena = field(*floors, others=[hero("F", 4, 10)], walls=[wall((15, 0), (15, 20))])
    drag = Drag(arena, arena.id("H"), [arena.id("H"), arena.id("F")])
    drag.to((14.5, 10))
    arena.submit(drag.command())
    assert (arena["H"].elevation, arena["F"].elevation) == (0, 0)
    assert math.dist(arena["H"].at, arena["F"].at) >= 0.99


def test_a_giant_who_is_as_near_as_he_can_get_is_not_said_to_be_blocked():
    arena = field(h={"size": "giant"}, walls=[wall((12, 0), (12, 20))])
    assert "blocked" not in arena.drag("H", (11.9, 10)).movement.text
