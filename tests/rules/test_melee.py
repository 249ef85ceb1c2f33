import math

import pytest

from arena import SPACE, Arena, hero, orc, parts, ring, wall
from lanik_qt.model.commands import Pair
from lanik_qt.model.state import SIZES
from lanik_qt.rules.lanik.tables import sweep_limit

# A row for each size of opponent, a column for each size of loner.
SURROUND = [
    [6, 8, 10, 12, 16, 20, 24],
    [4, 6, 8, 10, 12, 16, 20],
    [2, 4, 6, 8, 10, 12, 16],
    [1, 2, 4, 6, 8, 10, 12],
    [1, 1, 2, 4, 6, 8, 10],
    [1, 1, 1, 2, 4, 6, 8],
    [1, 1, 1, 1, 2, 4, 6],
]
SWEEP = [
    [1, 1, 2, 4, 6, 8, 10],
    [1, 1, 1, 2, 4, 6, 8],
    [1, 1, 1, 1, 2, 4, 6],
    [1, 1, 1, 1, 1, 2, 4],
    [1, 1, 1, 1, 1, 1, 2],
    [1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1],
]
SHARP = {"wound": 6}  # d6 against an unarmoured man
NORTH_WALL = wall((-9, -0.5), (9, -0.5))


def test_the_surround_table():
    def limit(loner, opponent):
        arena = Arena(hero("H", 0, 0, size=loner), orc("O", 8, 0, size=opponent))
        return arena.explain("O", "H").facts["surround_limit"]

    assert [[limit(loner, opponent) for loner in SIZES] for opponent in SIZES] == SURROUND


def test_the_sweep_table():
    assert [[sweep_limit(loner, opponent) for loner in SIZES] for opponent in SIZES] == SWEEP


def behind(arena):
    return {o for o in arena.due() if o != "H" and arena.explain(o, "H").facts["from_behind"]}


def test_a_full_ring_has_its_two_rearmost_behind_and_a_tie_goes_to_the_later():
    arena = Arena(hero("H", 0, 0, facing=0), *ring(6))
    assert behind(arena) == {"o4", "o5"}
    assert parts(arena.explain("o4", "H").scores["attack"])["from behind"] == 2
    assert behind(Arena(hero("H", 0, 0, facing=0), *ring(5))) == set()


def test_a_full_ring_of_two_has_no_one_behind():
    assert behind(Arena(hero("H", 0, 0, facing=0), *ring(2, 1.6, size="huge"))) == set()


def test_the_seventh_waits_until_one_falls():
    arena = Arena(hero("H", 0, 0, facing=0, weapon=SHARP), *ring(7, 1.3, health=1))
    assert "must wait" in arena.explain("o7", "H").reason
    arena.roll(SPACE, 1, 1, *[20] * 6)
    assert arena.explain("o7", "H").allowed


def test_the_later_arrival_waits():
    corner = wall((9, -0.5), (-0.5, -0.5), (-0.5, 9))
    arena = Arena(
        hero("H", 0, 0), orc("o1", 6, 6), orc("o2", 1.6, 0), orc("o3", 0, 1.6), walls=[corner]
    )
    arena.move("o1", (1.1, 1.1))
    assert set(arena.due()) == {"H", "o2", "o3"}


def test_a_wall_leaves_room_for_four_and_no_one_behind():
    orcs = [orc(f"o{n}", 1.6 * math.cos(n / 1.3), 1.6 * math.sin(n / 1.3) + 0.1) for n in range(5)]
    arena = Arena(hero("H", 0, 0, facing=270), *orcs, walls=[NORTH_WALL])
    assert (len(arena.due()), behind(arena)) == (1 + 4, set())


def test_mixed_sizes_share_the_ring_largest_first():
    # Two large take a quarter each, which leaves room for three medium.
    orcs = ring(6, 1.9)
    orcs[4]["size"] = orcs[5]["size"] = "large"
    assert set(Arena(hero("H", 0, 0), *orcs).due()) == {"H", "o1", "o2", "o3", "o5", "o6"}


def test_no_one_takes_more_than_half_a_mixed_ring():
    small = [orc(f"o{n}", -1.2, n - 2) for n in (1, 2, 3)]
    arena = Arena(hero("H", 0, 0), orc("giant", 2.6, 0, size="giant"), *small)
    assert set(arena.due()) == {"H", "giant", "o1", "o2", "o3"}


def test_melee_attacks_are_simultaneous():
    arena = Arena(hero("H", 0, 0, weapon=SHARP, facing=0), *ring(2, weapon=SHARP, health=4))
    arena.roll(arena.attack("H", "o1"), 1, 6)
    reply = arena.explain("o1", "H")
    assert (reply.style, reply.allowed, reply.needed) == ("melee", True, 10)
    arena.roll(SPACE, 1, 2, 20)
    assert arena["H"].wounds == 2
    assert arena.explain("o1", "H").reason == "o1 is out of the fight."


def test_whoever_took_damage_does_not_attack_in_the_next_segment():
    arena = Arena(hero("H", 0, 0, weapon=SHARP, facing=0), *ring(3, weapon=SHARP))
    arena.roll(SPACE, 1, 1, 20, 1, 1, 20)
    assert set(arena.due()) == {"o2", "o3"}
    arena.roll(SPACE, 20, 20)
    assert set(arena.due()) == {"H", "o1", "o2", "o3"}


def test_a_giant_sweeps_four_men_with_a_roll_for_each():
    arena = Arena(hero("H", 0, 0, size="giant", weapon=SHARP), *ring(6, 2.6))
    arena.roll(arena.attack("H", "o6"), 1, 2, 20, 1, 3, 20)
    assert [arena[f"o{n}"].wounds for n in range(1, 7)] == [0, 3, 0, 0, 0, 2]


def test_a_man_never_sweeps_two_of_different_sizes():
    arena = Arena(
        hero("H", 0, 0), orc("o1", 1.2, 0, size="small"), orc("o2", -1.4, 0, size="large")
    )
    assert arena.roll(arena.attack("H", "o1"), 20) == [20]


def test_the_loner_earns_a_step_and_his_opponents_follow_for_free():
    arena = Arena(
        hero("H", 0, 1.8, weapon=SHARP, facing=0),
        orc("o1", 1.2, 1.8), orc("o2", 0, 0.6), orc("o3", 0, 3),
        walls=[NORTH_WALL],
    )  # fmt: skip
    arena.roll(SPACE, 1, 1, 20, 20, 20)
    assert arena.drag("H", (0, 0)).movement.text == "1.8 m of his 1.8 m step"
    arena.move("H", (0, 0))
    assert arena["H"].at == (0, 0)
    for name in ("o1", "o2", "o3"):
        assert arena.explain(name, "H").facts["shelter"] == "wall"
        assert arena.opponent(name) == "H"
        assert arena[name].at[1] >= -0.01
        assert math.dist(arena[name].at, (0, 0)) >= 0.99


def test_a_loner_who_is_hurt_earns_no_step():
    arena = Arena(hero("H", 0, 0, weapon=SHARP, facing=0), *ring(2, weapon=SHARP))
    arena.roll(SPACE, 1, 1, 20, 1, 1)
    assert "earned no step" in arena.drag("H", (0, 1)).movement.text


def test_flight_draws_attacks_from_behind():
    arena = Arena(hero("H", 0, 0, facing=0), *ring(2, weapon=SHARP))
    arena.roll(SPACE, 20, 20, 20)
    assert "flight draws 2 attacks" in arena.drag("H", (0, 8)).movement.text
    arena.move("H", (0, 8), dice=(12, 3, 13))
    assert (arena["H"].wounds, arena["H"].at) == (3, (0, 8))


def test_a_brawl_is_divided_so_that_one_side_is_always_alone():
    arena = Arena(
        hero("H1", 0, 0), hero("H2", 0, 2.2),
        orc("o1", 1.2, 0), orc("o2", 1.2, 2.2), orc("o3", -1.2, 0.5),
    )  # fmt: skip
    assert [arena.opponent(o) for o in ("o1", "o2", "o3")] == ["H1", "H2", "H1"]
    assert (arena.explain("o1", "H1").style, arena.explain("o2", "H2").style) == ("melee", "duel")
    arena.submit(Pair(arena.id("o3"), arena.id("H2")))
    assert [arena.opponent(o) for o in ("o1", "o2", "o3")] == ["H1", "H2", "H2"]
    arena.submit(Pair(arena.id("o3"), None))
    assert arena.opponent("o3") == "H1"


def test_a_newcomer_draws_one_off_a_melee():
    arena = Arena(hero("H1", 0, 0, facing=0), hero("H2", -9, 0), *ring(2))
    arena.roll(SPACE, 20, 20, 20)
    arena.move("H2", (-2.4, 0))
    assert (arena.opponent("o1"), arena.opponent("o2")) == ("H1", "H2")


@pytest.mark.parametrize(
    ("far", "pace"), [(9, "walk"), (24, "run"), (45, "sprint"), (46, "too far")]
)
def test_a_drag_is_set_against_a_segments_paces(far, pace):
    assert Arena(hero("H", 0, 0)).drag("H", (far, 0)).movement.text.endswith(pace)


def test_moves_in_one_segment_add_up():
    arena = Arena(hero("H", 0, 0))
    arena.move("H", (8, 0))
    assert arena.drag("H", (10, 0)).movement.text == "10 m of 24 m · run"
    arena.roll(SPACE)
    assert arena.drag("H", (10, 0)).movement.text == "2 m of 9 m · walk"


def test_flight_draws_a_blow_from_whomever_he_leaves_even_one_who_has_acted():
    arena = Arena(hero("H", 0, 0, facing=0), *ring(2, weapon=SHARP))
    arena.roll(arena.attack("o2", "H"), 20)
    arena.move("H", (0.5, 1.5), (2.2, 1.5), dice=(12, 3))
    assert (arena["H"].wounds, arena.name(arena.history.last.reports[1].actor)) == (3, "o2")


def test_one_who_cannot_reach_takes_no_place_in_the_ring():
    arena = Arena(
        hero("H", 0, 0, weapon={"length": 3}),
        orc("o1", 3.5, 0, elevation=0.5), orc("o2", 3.5, 1.2, elevation=0.5), orc("o3", 0, 1.1),
        walls=[wall((-0.6, 9), (-0.6, -0.6), (9, -0.6))],
    )  # fmt: skip
    assert set(arena.due()) == {"H", "o3"}
