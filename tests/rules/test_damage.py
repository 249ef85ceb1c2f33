"""Impact, grapple and disarm, and the weapons in a fighter's hands."""

import math

import pytest

from arena import A_FIRST, B_FIRST, KEEN, SPACE, Arena, duel, hero, orc, parts, ring, totals, wall
from lanik_qt.engine.session import outcome
from lanik_qt.model.commands import Perform, Wait
from lanik_qt.model.errors import BadInput

CLOSE = {"style": "close"}


def harm(arena, name):
    return arena[name].wounds, arena[name].sheet.concussion


@pytest.mark.parametrize(
    ("dice", "split"), [((6, 11), (3, 3)), ((5, 1, 11), (3, 2)), ((5, 2, 11), (2, 3))]
)
def test_impact_is_half_concussion_and_the_odd_point_is_tossed_for(dice, split):
    arena = duel({"damage": "impact"})
    arena.roll(SPACE, *A_FIRST, 10, *dice)
    assert harm(arena, "B") == split
    assert totals(arena.explain("B", "A"))[0] == 3 - sum(split) // 3


@pytest.mark.parametrize(("roll", "out"), [(3, True), (4, False)])
def test_only_this_blow_counts_toward_a_knock_out_and_against_full_health(roll, out):
    arena = duel({"damage": "impact"}, {"health": 30, "wounds": 1, "concussion": 1})
    assert arena.roll(SPACE, *A_FIRST, 1, 6, roll)[-1] == 30
    assert arena.survey.bodies[2].fallen == out


def test_concussion_heals_a_point_a_minute_and_he_comes_round():
    arena = duel({"damage": "impact"})
    arena.roll(SPACE, *A_FIRST, 1, 4, 1)
    assert (outcome(arena.survey), arena["B"].posture) == ("Victory for the heroes", "lying")
    arena.submit(Wait(8))
    assert harm(arena, "B") == (2, 2)
    arena.submit(Wait(1))
    assert harm(arena, "B") == (2, 1)
    arena.submit(Wait(100))  # it stops when the fight is on again
    assert (arena.game.segment, harm(arena, "B"), outcome(arena.survey)) == (21, (2, 0), None)


def test_in_a_melee_a_knocked_out_man_still_makes_his_blow():
    arena = Arena(hero("H", 0, 0, weapon=KEEN, damage="impact"), *ring(2))
    arena.roll(arena.attack("H", "o1"), 1, 4, 1)
    assert set(arena.due()) == {"o1", "o2"}
    arena.roll(SPACE, 20, 20)
    assert arena.states("o1") == ("knocked out",)


def test_he_keeps_to_the_kind_that_he_last_used():
    arena = duel()
    arena.roll(arena.attack("A", "B", damage="impact"), *A_FIRST, 1, 2, 11)
    arena.roll(SPACE)
    assert "impact" in arena.doing("A")


def gripped(points, a=(), b=()):
    """A holds B by this much, and has just missed."""
    arena = duel(CLOSE | {"damage": "grapple"} | dict(a), CLOSE | dict(b))
    arena.roll(SPACE, *A_FIRST, 1, points)
    if points < 16:
        arena.roll(SPACE, 20)
    return arena


def test_two_points_of_grip_are_one_off_every_score():
    arena = gripped(5)
    assert arena.explain("B", "A").scores["attack"].total == 3 - 2
    assert totals(arena.explain("A", "B", damage="wound"))[1::2] == (3 - 2, 3 - 2)
    assert (arena["B"].wounds, arena.states("B")) == (0, ("held 5",))


def test_sixteen_points_immobilise():
    assert gripped(15).due() == {"B": "A"}
    arena = gripped(16)
    assert (arena.due(), outcome(arena.survey)) == ({}, "Victory for the heroes")
    assert arena.explain("B", "A").reason == "B is immobilised."
    arena.do("A", "let_go")
    assert outcome(arena.survey) is None


@pytest.mark.parametrize(("damage", "grip", "wounds"), [(3, 1, 0), (4, 0, 0), (7, 0, 3)])
def test_a_counter_attack_loosens_the_grip_and_the_rest_is_real(damage, grip, wounds):
    arena = gripped(4, b={"weapon": KEEN})
    arena.roll(SPACE, 1, damage)
    assert (arena["B"].status.grip, arena["A"].wounds) == (grip, wounds)
    assert arena.due() == {"B": "A"}


def test_a_grappler_can_absorb_a_wound_but_not_a_grapple():
    arena = gripped(4, b={"weapon": KEEN})
    arena.do("A", "absorb")
    arena.roll(SPACE, 1, 3)
    assert (arena["B"].status.grip, arena["A"].wounds) == (4, 3)
    arena.roll(arena.attack("B", "A", damage="grapple"), 1, 6)
    assert (arena["B"].status.grip, arena["A"].status.grip) == (0, 2)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({}, "close combat"),
        (CLOSE | {"shield": "buckler"}, "shield"),
        (CLOSE | {"second": "dagger"}, "two"),
    ],
)
def test_grappling_takes_close_combat_and_a_free_hand(keys, why):
    assert why in duel(keys, CLOSE).explain("A", "B", damage="grapple").reason


def test_a_grip_ends_with_the_grappler():
    arena = gripped(4, {"absorbs": True, "health": 3}, {"weapon": KEEN})
    arena.roll(SPACE, 1, 3)
    assert arena["B"].status.grips == ()


def disarmed(*dice, b=(), **keys):
    arena = duel({"damage": "disarm"}, {"weapon": "longsword"} | dict(b), **keys)
    arena.roll(SPACE, *A_FIRST, 1, *dice)
    return arena


def test_a_slight_disarm_costs_one_on_his_next_attack_only():
    arena = disarmed(2)
    arena.roll(SPACE, 20)
    assert parts(arena.explain("B", "A").scores["attack"])["unsteady grip"] == -1
    arena.roll(SPACE, 20)
    assert arena.explain("B", "A").scores["attack"].total == 5


@pytest.mark.parametrize("points", [3, 4])
def test_a_disarm_drops_the_weapon_at_his_feet(points):
    arena = disarmed(points)
    (sword,) = arena.game.dropped
    assert (sword.name, arena["B"].sheet.weapon.name) == ("longsword", "unarmed")
    assert math.dist(sword.at, (1.2, 0)) < 0.7
    assert "holds no weapon" in arena.explain("A", "B", damage="disarm").reason
    assert (arena.due(), arena.explain("A", "B").kind) == ({"A": "B"}, "wound")


def test_a_strong_disarm_flings_it_d4_metres_but_not_through_a_wall():
    assert disarmed(5, 3, 3).game.dropped[0].at == pytest.approx((1.2, 3))
    assert disarmed(5, 4, 3, walls=[wall((-9, 2), (9, 2))]).game.dropped[0].at[1] < 2
    with pytest.raises(BadInput, match=r"lies 2\.5 m off"):
        disarmed(5, 3, 3).do("B", "pick_up")


@pytest.mark.parametrize(("dice", "held"), [((20,), "longsword"), ((1, 1), "unarmed")])
def test_picking_up_takes_a_segment_and_a_hit_prevents_it(dice, held):
    arena = disarmed(3)
    arena.do("B", "pick_up")
    assert arena["B"].sheet.weapon.name == "unarmed"
    arena.roll(SPACE, *dice)
    assert (arena["B"].sheet.weapon.name, len(arena.game.dropped)) == (held, held == "unarmed")


def test_stooping_on_his_own_turn_gives_the_attack_away():
    arena = disarmed(3)
    arena.roll(SPACE, 20)
    assert arena.due() == {"B": "A"}
    arena.do("B", "pick_up")
    assert arena.due() == {"A": "B"}
    arena.roll(SPACE, 20)
    assert arena.due() == {"B": "A"}


def test_anyone_can_pick_it_up_but_only_one_of_two():
    arena = Arena(hero("H", 0, 0, weapon="spear"), hero("G", -1.5, 0.6), hero("F", -0.5, 1.3))
    arena.do("H", "drop")
    arena.roll(Perform((2, 3), "pick_up"))
    arena.roll(SPACE)
    assert (arena["G"].sheet.weapon.name, arena["G"].sheet.sidearm.length) == ("spear", 1)
    assert (arena["F"].sheet.weapon.name, arena.game.dropped) == ("weapon", ())


def test_a_second_weapon_adds_one_to_attack_and_replaces_a_lost_first():
    assert totals(duel({"second": "dagger"}).explain("A", "B"))[0] == 3 + 1
    assert totals(duel({"second": "dagger", "shield": "buckler"}).explain("A", "B"))[0] == 3
    sheet = disarmed(3, b={"second": "dagger"})["B"].sheet
    assert (sheet.weapon.name, sheet.second.name) == ("dagger", "unarmed")


def test_changing_weapons_takes_the_segment():
    arena = duel({"sidearm": "dagger"})
    arena.do("A", "change")
    assert (arena["A"].sheet.weapon.name, arena.due()) == ("dagger", {"B": "A"})
    assert "already acted" in arena.deeds("A")["change"]


def test_the_kind_is_only_rolled_by_the_one_who_chose_it():
    arena = duel()
    assert arena.roll(arena.attack("A", "B", damage="disarm"), *B_FIRST, 1, 1) == [6, 6, 20, 2]
    assert arena["A"].wounds == 1


def test_a_disarmed_archer_loses_the_weapon_that_he_is_using():
    arena = disarmed(3, b={"weapon": "shortbow", "sidearm": "club"})
    assert (arena.game.dropped[0].name, arena["B"].sheet.weapon.name) == ("club", "shortbow")
    arena = Arena(hero("H", 0, 0, weapon="bolas"), orc("O", 5, 0, weapon="club"))
    assert arena.explain("H", "O", "shoot", "disarm").reason is None


@pytest.mark.parametrize("order", [1, -1])
def test_on_a_tie_a_grip_and_a_wound_both_land(order):
    pair = [hero("A", 0, 0, damage="grapple"), orc("B", 1.2, 0)]
    arena = Arena(*(man | CLOSE | {"weapon": KEEN} for man in pair[::order]))
    arena.roll(SPACE, 3, 3, 1, 4, 1, 4)
    assert (arena["A"].wounds, arena["B"].status.grip) == (4, 4)


def test_a_loner_turns_from_an_immobilised_opponent_to_the_next():
    netter = hero("N", 0, 6, weapon={"grapple": 30, "range": 100, "ammunition": 1})
    arena = Arena(hero("H", 0, 0, facing=0), *ring(2), netter)
    arena.roll(arena.attack("N", "o1", "shoot"), 1, 16)
    arena.roll(SPACE, 20, 20, 20)
    assert arena.due() == {"H": "o2", "o2": "H"}


def test_a_friend_strikes_at_one_who_has_immobilised_a_comrade():
    arena = duel(CLOSE | {"damage": "grapple"}, CLOSE, orc("F", -9, 0))
    arena.roll(SPACE, *A_FIRST, 1, 16)
    arena.move("F", (-1.2, 0))
    assert arena.due() == {"F": "A"}


def test_one_who_stoops_and_runs_off_leaves_the_weapon():
    arena = Arena(hero("H", 0, 0, weapon="spear"))
    for deed in ("drop", "pick_up"):
        arena.do("H", deed)
    arena.move("H", (9, 0))
    arena.roll(SPACE)
    assert len(arena.game.dropped) == 1
