"""Body points, bleeding, and the optional rules."""

import pytest

from arena import A_FIRST, KEEN, SPACE, Arena, duel, hero, orc, parts, totals
from lanik_qt.model.commands import Wait


def alone(**keys):
    return Arena(hero("H", 0, 0, **keys))


def option(*names):
    return {"options": list(names)}


@pytest.mark.parametrize(
    ("health", "lost", "state"),
    [
        (7, 3, "down"),
        (100, 0, "crippled"),
        (100, 24, "crippled"),
        (100, 25, "down"),
        (100, 49, "down"),
        (100, 50, "dying"),
        (100, 99, "dying"),
        (100, 100, "dead"),
        (100, 199, "dead"),
        (100, 200, "destroyed"),
    ],
)
def test_body_points(health, lost, state):
    assert alone(health=health, wounds=health + lost).states("H")[0] == state


def test_he_bleeds_a_point_a_minute_until_he_is_tended():
    arena = alone(health=12, wounds=13)
    arena.submit(Wait(9))
    assert arena["H"].wounds == 13
    arena.submit(Wait(11))
    assert (arena["H"].wounds, arena.states("H")) == (15, ("down", "bleeding"))
    assert arena.drag("H", (2, 0)).movement.text == "2 m of 3 m · crawl"
    arena.do("H", "tend")
    arena.submit(Wait(30))
    assert arena["H"].wounds == 15


def test_a_dying_man_lives_for_2d100_minutes():
    arena = alone(health=10, wounds=15)
    assert arena.roll(Wait(29), 1, 2) == [100, 100]
    assert arena.states("H") == ("dying",)
    arena.roll(SPACE)
    assert arena.states("H") == ("dead",)


def test_one_who_is_beaten_senseless_does_not_bleed_and_gets_up_again():
    arena = alone(health=10, wounds=5, concussion=6)
    assert arena.states("H") == ("crippled",)
    arena.submit(Wait(20))
    assert (arena.states("H"), arena["H"].wounds) == ((), 5)


def test_the_gm_may_keep_a_crippled_fighter_acting():
    arena = duel({"health": 12, "wounds": 12})
    arena.do("A", "fight_on")
    assert totals(arena.explain("A", "B"))[0] == 3 - 4 - 2
    assert "of 4.5 m · walk" in arena.drag("A", (0, 0.5)).movement.text
    assert "fight_on" not in duel({"health": 12, "wounds": 15}).deeds("A")


@pytest.mark.parametrize(("wounds", "exact", "rough"), [(1, 3, 3), (2, 2, 3), (3, 2, 2), (5, 1, 2)])
def test_the_guides_example_of_exact_wounds(wounds, exact, rough):
    keys = {"skills": {"duel": 10}, "wounds": wounds}
    for top, skill in ((option("exact_wounds"), exact), ({}, rough)):
        arena = duel(keys, top=top)
        assert totals(arena.explain("A", "B"))[::2] == (3 + skill, 3 + skill + 10)
        assert totals(arena.explain("B", "A"))[1::2] == (3 + skill, 3 + skill)


def test_an_exact_wound_counts_as_often_as_the_skill_does():
    arena = duel({}, {"skills": {"duel": 10}, "wounds": 2}, top=option("exact_wounds"))
    assert totals(arena.explain("A", "B", damage="disarm"))[3] == 3 * 2


def fight_a_minute(arena, *checks):
    for segment in range(10):
        first = A_FIRST * (arena.game.segment == 1)
        arena.roll(SPACE, *first, 20, *checks * (segment == 9))


def test_the_handbooks_example_of_fatigue_and_its_recovery():
    arena = duel({"health": 12}, {"health": 99}, top=option("fatigue"))
    fight_a_minute(arena, 8, 1)
    assert arena["A"].sheet.fatigue == 0
    fight_a_minute(arena, 9, 1)  # now against 12 − 4
    assert arena.condition(arena["A"]).health == 11
    fight_a_minute(arena, 11, 1)  # the penalty is reset
    assert arena["A"].sheet.fatigue == 1
    arena.do("B", "surrender")
    arena.roll(Wait(10))
    assert arena["A"].sheet.fatigue == 0


def test_fatigue_is_off_by_default():
    fight_a_minute(arena := duel())
    assert arena.game.segment == 11


@pytest.mark.parametrize(("dice", "points"), [((6,), 0), ((7, 12), 1), ((7, 13), 2)])
def test_fatigue_under_water(dice, points):
    arena = duel({"health": 12}, {"health": 99}, top=option("fatigue"), ground="water")
    fight_a_minute(arena, *dice, 1)
    assert arena["A"].sheet.fatigue == points


WORN = KEEN | {"material": "wood", "price": 30}  # normal 2 + wood 3


@pytest.mark.parametrize(
    ("roll", "name", "wound"),
    [(4, "unarmed", 0), (5, "blade", 9), (10, "blade", 9), (11, "blade", 10)],
)
def test_a_natural_twenty_may_break_or_notch_the_weapon(roll, name, wound):
    arena = duel({"weapon": WORN, "skills": {"duel": 3}}, top=option("gear_damage"))
    arena.roll(SPACE, *A_FIRST, 20, roll)
    assert (arena["A"].sheet.weapon.name, totals(arena.explain("A", "B"))[2]) == (
        name,
        3 + 1 + wound,
    )


def test_a_shaky_weapon_that_is_notched_breaks_and_fists_never_do():
    arena = duel(
        {"weapon": WORN | {"quality": "shaky"}}, {"weapon": "unarmed"}, top=option("gear_damage")
    )
    arena.roll(SPACE, *A_FIRST, 20, 7 + 3 + 6)
    assert arena["A"].sheet.weapon.name == "unarmed"
    assert arena.roll(SPACE, 20) == [20]


def test_a_natural_one_may_damage_armor_and_repair_costs_a_third():
    leather = {"absorption": 2, "material": "leather", "quality": "good", "price": 24}
    arena = duel({}, {"armor": leather, "skills": {"armored": 6}}, top=option("gear_damage"))
    assert totals(arena.explain("A", "B"))[3] == 3 + 3  # the handbook's good boiled leather
    arena.roll(SPACE, *A_FIRST, 1, 1, 3)  # break score 1 + 3 − 2
    assert totals(arena.explain("A", "B"))[3] == 3 + 2
    assert arena.deeds("B")["repair"] == "He is in a fight."
    arena.do("A", "surrender")
    arena.do("B", "repair")
    assert (arena.history.last.reports[0].detail[-4:], arena["B"].sheet.armor.notches) == (
        ": 8.",
        0,
    )


def rivals(**keys):
    return Arena(
        hero("A", 0, 0, charisma=14, skills={"duel": 6}, size="large"),
        orc("B", 5, 0, shield="buckler"),
        **keys,
    )


def test_a_psychic_duel_sets_skill_and_charisma_against_each_other():
    assert rivals().explain("A", "B", "psychic").needed == 10 + (2 + 14) - 11
    assert rivals(top=option("psychic_build")).explain("A", "B", "psychic").needed == 16
    assert rivals(top=option("psychic_gear")).explain("A", "B", "psychic").needed == 14


def test_the_loser_of_a_psychic_duel_fights_at_minus_one():
    arena = rivals()
    arena.roll(arena.attack("A", "B", "psychic"), 15, 6)
    arena.roll(SPACE)
    for dice in ((15, 5), (15, 6), (15, 6)):
        arena.roll(SPACE, *dice)
    assert (arena.states("B"), arena["B"].wounds, arena.due()) == (("daunted",), 0, {})
    assert parts(arena.explain("B", "A").scores["attack"])["daunted"] == -1
    assert parts(arena.explain("A", "B").scores["defense"])["daunted"] == -1
    arena.do("A", "surrender")
    arena.roll(SPACE)
    assert arena.states("B") == ()


def test_a_psychic_duel_can_end_in_a_stalemate():
    arena = rivals()
    arena.roll(arena.attack("A", "B", "psychic"), 20, 20)
    arena.roll(SPACE)
    for _ in range(9):
        arena.roll(SPACE, 1, 1)
    assert ("stalemate" in arena.said()[-1], arena.states("B"), arena.due()) == (True, (), {})


def test_there_is_no_psychic_duel_after_blows():
    arena = duel()
    arena.roll(SPACE, *A_FIRST, 20)
    assert "come to blows" in arena.explain("B", "A", "psychic").reason
