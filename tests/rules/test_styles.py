"""Switching attacks, close melee, retreat, flight and pursuit."""

import math

import pytest

from arena import A_FIRST, KEEN, SPACE, Arena, duel, hero, orc, parts, ring, totals, wall


def switch(arena, actor, target, *dice):
    arena.roll(arena.attack(actor, target, damage="switch"), *dice)


def test_a_switch_does_no_damage_and_close_combat_has_no_shield():
    arena = duel({"skills": {"close": 9}}, {"shield": "round shield"})
    assert totals(arena.explain("A", "B"))[:2] == (3, 5)
    switch(arena, "A", "B", *A_FIRST, 1, 7)
    assert arena.explain("A", "B").style == "duel"
    arena.roll(SPACE)
    found = arena.explain("A", "B")
    assert (found.style, totals(found)[:2], arena["B"].wounds) == ("close", (6, 3), 0)
    assert math.dist(arena["A"].at, arena["B"].at) == pytest.approx(1)
    assert arena.due() == {"B": "A"}


def test_a_switch_needs_damage_above_zero():
    arena = duel({"weapon": {}})
    switch(arena, "A", "B", *A_FIRST, 1, 2)
    arena.roll(SPACE)
    assert arena.explain("A", "B").style == "duel"


def test_switching_out_holds_against_a_longer_weapon_that_wants_close():
    arena = duel({}, {"style": "close", "weapon": {"length": 2}})
    assert arena.explain("A", "B").style == "close"
    switch(arena, "A", "B", *A_FIRST, 1, 1)
    for dice in ((), (20,), (20,)):
        arena.roll(SPACE, *dice)
        assert arena.explain("A", "B").style == "duel"


def test_no_one_closes_in_across_a_height():
    assert "no other style" in duel({"elevation": 1}).explain("A", "B", damage="switch").reason


def test_a_would_be_grappler_closes_in_first():
    assert duel({"damage": "grapple"}).explain("A", "B").kind == "switch"


def melee(count=3, **keys):
    loner = hero(
        "H", 0, 0, weapon=KEEN, health=40, shield="buckler", skills={"close": 3, "melee": 9}
    )
    return Arena(loner, *ring(count, weapon=KEEN, **keys))


def clinched(count=3, **keys):
    arena = melee(count, **keys)
    switch(arena, "o1", "H", 1, 1)
    arena.roll(SPACE, *[20] * count)
    return arena


def test_closing_in_a_melee_fails_if_the_loner_hurts_him():
    arena = melee()
    switch(arena, "o1", "H", 1, 1)
    arena.roll(arena.attack("H", "o1"), 1, 1)
    arena.roll(SPACE, 20, 20)
    assert arena.explain("o1", "H").style == "melee"


def test_the_locked_pair_roll_initiative_and_take_turns():
    arena = clinched()
    assert arena.doing("H") == "and o1 roll initiative"
    arena.roll(SPACE, *A_FIRST, 20)
    assert arena.due() == {"o1": "H"}
    assert "locked in close combat" in arena.explain("H", "o2").reason


def test_only_half_the_ring_can_get_at_a_close_melee():
    arena = clinched(6)
    free = [n for n in range(2, 7) if arena.explain(f"o{n}", "H").reason is None]
    assert len(free) == 6 // 2


@pytest.mark.parametrize(("roll", "hurt"), [(9, "H"), (10, "o1"), (11, "o1"), (12, None)])
def test_striking_into_it_hits_the_friend_on_a_miss_by_one_or_two(roll, hurt):
    arena = clinched()
    assert arena.explain("o2", "H").needed == 10 + 3 - (3 + 1)
    arena.roll(arena.attack("o2", "H"), roll, *[2] * bool(hurt))
    assert [name for name in ("H", "o1") if arena[name].wounds] == [hurt] * bool(hurt)


def test_those_around_can_join_the_grapple_or_part_the_two():
    arena = clinched(skills={"close": 6})
    found = arena.explain("o2", "H", damage="grapple")
    assert parts(found.scores["attack"])["close skill"] == 2
    arena.roll(found.attack, 1, 4)
    assert arena.states("H") == ()  # until the segment ends
    arena.roll(SPACE, *A_FIRST, 20)
    assert arena.states("H") == ("held 4",)
    arena = clinched()
    switch(arena, "o3", "H", 1, 1)
    arena.roll(SPACE, *A_FIRST, 20)
    assert arena.explain("o1", "H").style == "melee"


def test_parting_the_two_leaves_the_grip_of_a_third():
    arena = clinched(skills={"close": 6})
    arena.roll(arena.explain("o2", "H", damage="grapple").attack, 1, 4)
    switch(arena, "o3", "H", 1, 1)
    arena.roll(SPACE, *A_FIRST, 20)
    assert (arena.explain("o2", "H").style, arena.states("H")) == ("close", ("held 4",))


def test_it_is_a_melee_again_when_one_of_the_two_falls():
    arena = clinched(health=2)
    arena.roll(SPACE, *A_FIRST, 1, 5)
    assert arena.explain("o2", "H").style == "melee"


CORRIDOR = [wall((-20, 1), (20, 1)), wall((-20, -1), (20, -1))]


def begun(*others, **keys):
    arena = duel({}, {}, *others, **keys)
    arena.roll(SPACE, *A_FIRST, 20)
    return arena


def test_he_retreats_down_a_corridor_and_is_followed():
    arena = begun(walls=CORRIDOR)
    assert arena.drag("A", (-1.8, 0)).movement.text == "1.8 m of his 1.8 m retreat"
    arena.move("A", (-1.8, 0))
    assert (arena["B"].at, arena["A"].facing) == (pytest.approx((-0.6, 0), abs=1e-6), 0)
    assert "flight" in arena.drag("A", (-3.6, 0)).movement.text
    arena.roll(SPACE, 20)
    assert "retreat" in arena.drag("A", (-3.6, 0)).movement.text


@pytest.mark.parametrize(
    ("walls", "others"),
    [([], []), (CORRIDOR, [orc("C", -5, 0)]), ([*CORRIDOR, wall((-2.5, -1), (-2.5, 1))], [])],
)
def test_not_in_the_open_or_with_an_enemy_behind_or_from_a_niche(walls, others):
    assert "flight" in begun(*others, walls=walls).drag("A", (-1.8, 0)).movement.text


def test_a_pursuer_who_is_faster_catches_up_and_strikes_his_back_again():
    arena = duel({"top_speed": 5})
    arena.roll(SPACE, *A_FIRST, 20)
    arena.move("A", (-30, 0), dice=[20])
    arena.do("B", "pursue")
    assert arena.opponent("B") == "A"
    arena.roll(SPACE)
    assert arena.explain("B", "A").facts["from_behind"]
    arena.move("A", (-60, 0), dice=[20])
    assert parts(arena.history.last.reports[1].scores[0])["from behind"] == 2


def test_a_rider_breaks_off_outruns_his_pursuer_and_charges_again():
    arena = duel({"mount": "horse", "at": [-0.3, 0]})
    arena.roll(SPACE, *A_FIRST, 20)
    assert "run-up" in arena.explain("A", "B", "charge").reason
    arena.move("A", (-75.3, 0), dice=[20])
    arena.do("B", "pursue")
    assert arena["B"].at == pytest.approx((1.2 - 45, 0))
    assert "as far as he can" in arena.deeds("B")["pursue"]
    arena.roll(SPACE)
    found = arena.explain("A", "B", "charge")
    assert (found.allowed, found.facts["gait"]) == (True, "canter")
    arena.roll(found.attack, *A_FIRST, 1, 1)
    assert arena.states("A") == ()


def test_he_stops_fleeing_when_he_stands_for_a_segment():
    arena = begun()
    arena.move("A", (-9, 0), dice=[20])
    arena.roll(SPACE)
    assert arena.states("A") == ("fleeing",)
    arena.roll(SPACE)
    assert (arena.states("A"), "pursue" in arena.deeds("B")) == ((), False)


def test_a_switch_lapses_if_his_foe_has_fled():
    arena = duel()
    switch(arena, "A", "B", *A_FIRST, 1, 1)
    arena.move("B", (20, 0), dice=[20])
    arena.roll(SPACE)
    assert arena["A"].at == (0, 0)


def test_one_who_is_charged_from_behind_does_not_strike_back_in_that_segment():
    arena = begun()
    arena.move("B", (20, 0), dice=[20])
    arena.roll(SPACE)
    arena.roll(arena.attack("A", "B", "charge"), 20)
    assert arena.due() == {}


def test_holding_after_his_blow_gives_nothing_away():
    arena = duel()
    arena.roll(arena.attack("A", "B"), *A_FIRST, 1, 1)
    arena.do("A", "hold")
    assert arena.due() == {}
