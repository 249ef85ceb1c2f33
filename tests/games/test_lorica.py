"""Both versions of Lorica, and their hexes."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena import SPACE, field, parts
from lanik_qt.engine.autoplay.plan import plan
from lanik_qt.engine.drag import Drag
from lanik_qt.engine.session import Session
from lanik_qt.engine.tactics import overlays
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.opening import open_file
from lanik_qt.model import commands as c
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.hexes import Hexes
from lanik_qt.rules.registry import ruleset_named

HEX = 150 * 0.9144
ROW = math.sqrt(3) * 2  # four rows down, in hexes


def two(a, b, far=5, game="lorica", **keys):
    machines = (
        (name, x, ROW, {"creature": each} if isinstance(each, str) else each)
        for name, x, each in (("A", 14, a), ("b", 14 + far, b))
    )
    return field(game, *machines, size=[60 * HEX, 10 * HEX], **keys)


def apart(arena):
    return round(math.dist(arena["A"].at, arena["b"].at) / HEX, 3)


@pytest.mark.parametrize(
    ("name", "hull", "bracketed", "move", "defense", "weapons"),
    [
        ("STADES", 50, 15, 12, 14, "1d12 1d6×4 1d8×6"),
        ("STADES Mk. II", 50, 15, 12, 14, "1d6×4 1d8×6 2d6"),
        ("Loanza", 60, 16, 8, 24, "1d12×6 2d8 4d10"),
        ("Centus", 90, 18, 6, 84, "1d12×6 2d8×4 2d8×4 4d6 4d8"),
        ("Onager", 90, 19, 4, 60, "1d10×4 1d10×4 1d20×6 1d20×6 2d10 9d12"),
    ],
)
def test_the_five_machines(name, hull, bracketed, move, defense, weapons):
    arena = two("STADES", name)
    sheet, found = arena["b"].sheet, arena.explain("A", "b", "shoot")
    assert (sheet.hull, found.scores["defense"].total, sheet.move, sheet.missile_defense) == (
        hull,
        bracketed,
        move,
        defense,
    )
    assert " ".join(sorted(weapon.roll for weapon in sheet.weapons)) == weapons


@pytest.mark.parametrize(
    ("move", "wounds", "interval"),
    [
        (10, 0, 4),
        (12, 0, 2),
        (12, 24, 2),
        (12, 25, 3),
        (12, 50, 5),
        (12, 75, 7),
        (4, 0, 10),
        (20, 0, 1),
    ],
)
def test_the_interval(move, wounds, interval):
    arena = two({"move": move, "hull": 100, "wounds": wounds}, "Onager")
    assert arena.doing("A").endswith(f"every {interval}")


def test_the_d10_is_its_first_segment_and_space_goes_from_one_action_to_the_next():
    arena, segments = two("STADES", "Onager", far=30), []
    arena.roll(SPACE, 3, 10)
    beats = {
        arena.name(i.actor): [n for n, b in enumerate(i.timeline, 1) if b.acts]
        for i in arena.judge.agenda()
    }
    assert beats == {"A": [3, 5, 7, 9], "b": [10]}
    for _ in range(7):
        segments.append(arena.game.segment)
        arena.roll(SPACE)
    assert (segments, arena.ruleset.terms.moment(13)) == (
        [3, 5, 7, 9, 10, 11, 13],
        "round 2, segment 3",
    )


def test_a_hit_from_a_railgun_slows_a_scout_from_2_to_5():
    arena = two({"weapon_1": "125 mm railgun", "gunnery": 0}, "STADES").in_order(1, 9)
    arena.roll(arena.attack("A", "b", "shoot"), 14)
    assert arena["b"].wounds == 0
    arena.undo()
    arena.roll(arena.attack("A", "b", "shoot"), 15, 6, 6, 6, 7)
    assert arena.doing("b").endswith("every 5")


def test_missiles_fire_once_a_round_and_missile_defense_lasts_the_round():
    arena = two("STADES", "Loanza").in_order(7, 10)
    arena.do("b", "hold")
    arena.roll(SPACE)
    # The laser misses. 18 and then 16 come against a defense of 24.
    arena.roll(SPACE, 1, 20, 3, 20, 4)
    assert (arena["b"].wounds, arena.roll(SPACE, 1)) == (10, [20])
    arena.roll(SPACE)
    assert arena.said() == ["Round 2: the anti-missile systems fire"]
    arena.roll(SPACE, 1, 20, 4, 1)
    assert arena["b"].wounds == 10


def test_only_weapons_in_range_fire():
    found = [two("STADES", "Onager", far).explain("A", "b", "shoot") for far in (6, 7, 11)]
    assert [max(each.damage) for each in found] == [12 + 48 + 24 - 60, 12, 12]
    assert "LR missiles" in found[1].notes[0] and "missiles" not in found[2].notes[0]
    assert two("STADES", "Onager", 21).explain("A", "b", "shoot").reason.endswith("20 hexes.")


def test_it_moves_by_whole_hexes_in_place_of_firing_and_its_move_is_for_the_round():
    arena = two("STADES", "Onager", far=20).in_order(1, 10)
    arena.go("A", 22.3, ROW + 0.2)
    assert (apart(arena), arena.said(), arena.due()) == (12, ["A moves 8 hexes"], {})
    assert arena.drag("b", (30 * HEX, ROW * HEX)).movement.text == "4 hexes · not its segment"
    arena.roll(SPACE)
    assert arena.drag("A", (27 * HEX, ROW * HEX)).movement.text == "13 hexes of 12 hexes · too far"


def test_machines_that_are_added_take_a_hex_each():
    arena = two("STADES", "Onager")
    arena.submit(c.Add((arena["A"],) * 6))
    far = sorted(
        round(math.dist(one.at, arena["A"].at) / HEX, 3) for one in arena.game.fighters.values()
    )
    assert far == [0, 1, 1, 1, 1, 1, 1, 5]


places = st.tuples(st.floats(-50, 50), st.floats(-50, 50))


@given(places, places)
def test_hexes_against_plain_search(a, b):
    hexes = Hexes(2.0, (0.3, 0.7))
    centres = [
        (0.3 + 2 * q + r, 0.7 + math.sqrt(3) * r) for q in range(-45, 46) for r in range(-31, 32)
    ]
    assert math.dist(hexes.centre(a), a) == pytest.approx(
        min(math.dist(a, each) for each in centres), abs=2e-3
    )
    at, goal, steps = hexes.centre(a), hexes.centre(b), 0
    while math.dist(at, goal) > 0.1:
        around = [
            (at[0] + 2 * math.cos(n * math.pi / 3), at[1] + 2 * math.sin(n * math.pi / 3))
            for n in range(6)
        ]
        at, steps = min(around, key=lambda each: math.dist(each, goal)), steps + 1
    assert hexes.steps(a, b) == steps


def sketch(a, b, far=20):
    return two(
        {"creature": "STADES", "tactic": a}, {"creature": "Mard", "tactic": b}, far, "lorica-sketch"
    )


def test_the_sketchs_two_machines():
    found = [
        (
            s.hull,
            s.armor_class,
            s.move,
            s.missile_defense,
            [f"{w.roll}/{w.range}" for w in s.weapons],
        )
        for s in (one.sheet for one in Armoury(ruleset_named("lorica-sketch")).creatures())
    ]
    assert found == [
        (600, 4, 12, 14, ["1d8+4/20", "1d8×6/6", "1d6×4/10"]),
        (1080, 1, 6, 84, [*["1d8+12/20"] * 2, "1d8+24/20", *["1d12×6/6"] * 2, *["1d10×4/10"] * 2]),
    ]


def test_two_who_charge_close_by_both_their_moves_with_no_roll():
    assert apart(sketch("charge", "charge").in_order(1, 2)) == 20 - 12 - 6


@pytest.mark.parametrize(
    ("rolls", "tactic", "distance"),
    [
        ((3, 9), "range", 10),
        ((9, 3), "range", 14),
        ((5, 5, 2, 8), "withdraw", 32),
        ((3, 9), "warn", 20),
    ],
)
def test_the_lowest_roll_wins_and_its_tactic_sets_the_distance(rolls, tactic, distance):
    assert apart(sketch(tactic, "charge").in_order(1, 2, dice=rolls)) == distance


def test_only_the_winner_has_his_bonus_and_the_lowest_d12_fires_first():
    arena = sketch("range", "charge")
    assert arena.do("A", "initiative", 3, 9, 7, 6) == [20, 20, 12, 12]
    found, reply = arena.explain("A", "b", "shoot"), arena.explain("b", "A", "shoot")
    assert (list(arena.due()), parts(found.scores["attack"])) == (
        ["b", "A"],
        {"gunnery": 4, "range": 1},
    )
    assert (found.needed, reply.needed) == (1 + 5, 4 + 4)


def test_at_20_only_lasers_reach_and_weapons_fire_in_speed_order():
    assert sketch("warn", "warn").explain("b", "A", "shoot").damage_roll == "up to 72"
    arena = sketch("warn", "warn", far=6).in_order(1, 12, dice=(9, 3))
    arena.roll(arena.attack("A", "b", "shoot"), 4, 8, 20, 20)
    assert arena.said() == ["A hits b for 12 (Form II)", "A misses b (SR(8))", "A misses b (LR(6))"]


def test_the_bonus_is_that_of_the_tactic_that_won_and_range_holds_before_the_roll():
    arena = sketch("warn", "warn").in_order(1, 2, dice=(3, 9))
    arena.submit(c.CallFor((1,), "charge"))
    assert parts(arena.explain("A", "b", "shoot").scores["attack"]) == {"gunnery": 4, "warn": -1}
    arena = sketch("warn", "warn", far=30)
    assert arena.roll(arena.attack("A", "b", "shoot", forced=True)) == []


def test_a_missile_whose_damage_is_set_has_still_spent_the_missile_defense():
    arena = two("STADES", "Loanza").in_order(7, 10)
    arena.do("b", "hold")
    arena.roll(SPACE)
    arena.roll(SPACE, 1, 20, 3, 20, 4)  # 18 and then 16, against a defense of 24
    first = [report.strike for report in arena.history.last.reports if report.strike][1]
    arena.roll(c.Revise(first, 1))
    assert arena["b"].wounds == 1 + 10


def test_a_rest_ends_the_round():
    arena = two({}, {})
    arena.submit(arena.feat("time", "A"))
    assert arena.game.segment == 11


@pytest.mark.parametrize(("goal", "hexes"), [(19, 4), (-3, 14)])
def test_a_drag_onto_a_machine_or_off_the_map_shows_where_it_ends(goal, hexes):
    arena = two("STADES", "STADES")
    drag = Drag(arena, 1, [1])
    drag.to((goal * HEX, arena["A"].at[1]))
    start = arena["A"].at
    arena.submit(drag.command())
    assert drag.game.fighters[1].at == arena["A"].at
    assert round(math.dist(start, arena["A"].at) / HEX) == hexes
    assert drag.movement.text.startswith(f"{hexes} hexes")


def test_the_plan_ends_on_the_hexes_that_they_reach():
    session, seen = Session(open_file(MAPS / "16_river_line.toml").history), 0
    session.submit(c.HandOver(tuple(session.game.fighters), "fight"))
    for _ in range(12):
        moves = [
            o for o in plan(session.game, session.surveyor.fork()).orders if o.manner == "move"
        ]
        session.submit(c.FollowPlan())
        for order in (order for order in moves if order.path):
            assert order.path[-1] == session.game.fighters[order.actor].at
            seen += 1
        session.submit(SPACE)
    assert seen


def test_no_shelter_is_drawn_where_it_counts_for_nothing():
    (job,) = overlays(two("STADES", "STADES"), 1, {"shelter"}, None)
    assert [mark.text for mark in job()] == ["this game has no rule for shelter"]


def test_a_players_card_does_not_pass_off_a_stand_in_as_the_armor_class():
    found = two("STADES", "Onager").explain("A", "b", "shoot")
    assert found.guess.scores[1].name == "defense by looks"
