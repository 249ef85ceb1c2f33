"""Lords of Creation."""

import pytest

from arena import SPACE, field, parts
from lanik_qt.model import commands as c
from lanik_qt.rules.lords.sheet import LordsSheet, attacks_of

SWORD = {"weapon": {"name": "blade", "dice": 1, "sides": 10, "levels": 4}}
TOUGH = {"life_points": 99}


def fight(a=(), b=(), *others, far=4, **keys):
    return field(
        "lords-of-creation", ("A", 50, 50, dict(a)), ("b", 50 + far, 50, dict(b)), *others, **keys
    )


def roll(arena, *dice, action="attack", damage=None):
    """At once, as a Shift-click does."""
    arena.roll(arena.attack("A", "b", action, forced=True, damage=damage), *dice)
    return [report.damage for report in arena.history.last.reports if report.attack]


def scoring(physical):
    return dict.fromkeys(("muscle", "speed", "stamina"), physical)


def test_what_follows_from_the_abilities_is_rounded_up():
    one = LordsSheet(muscle=11, speed=21, stamina=12, mental=10, luck=7)
    derived = one.physical_score, one.damage_bonus, one.initiative_bonus, one.luck_roll
    assert (*derived, one.personal_force) == (15, 2, 3, 6, 7)


@pytest.mark.parametrize(
    ("physical", "row"),
    [(20, (1, 20)), (21, (2, 11)), (23, (2, 11)), (39, (2, 17)), (41, (2, 17)), (901, (13, 20))],
)
def test_the_books_rows_of_attacks(physical, row):
    assert attacks_of(LordsSheet(**scoring(physical)), fight().survey.terrain.house)[:2] == row


def test_a_higher_score_never_hits_less_often():
    house = fight().survey.terrain.house
    rows = [attacks_of(LordsSheet(**scoring(n)), house) for n in range(1, 1000)]
    hits = [count * chance for count, chance, _ in rows]
    assert (hits == sorted(hits), {row[2] for row in rows[41:900]}) == (True, {"house"})


@pytest.mark.parametrize(("attacks", "base"), [(9, 27), (2, 17)], ids=["Zeus", "Sinbad"])
def test_stated_attacks(attacks, base):
    arena = fight({"attacks": attacks, "base_roll": base}, TOUGH)
    assert (arena.explain("A", "b").needed, roll(arena, *[17] * attacks)) == (base, [1] * attacks)


@pytest.mark.parametrize(
    ("armor", "rating"),
    [("leather", 2), ("bronze cuirass", 2), ("plastic plate", 7), ("energy shield", 7)],
)
def test_skill_is_added_and_armor_subtracted(armor, rating):
    found = fight(SWORD | {"skill": 3}, {"armor": armor}).explain("A", "b")
    assert (found.needed, found.scores["defense"].parts[0].origin) == (10 + 3 - rating, "book")


@pytest.mark.parametrize(
    ("make", "stopped"),
    [
        ("regular", ["sword"]),
        ("ballistic", ["sword", "pistol"]),
        ("energy", ["sword", "pistol", "blaster"]),
        (
            "magic",
            ["sword", "pistol", "blaster", "x-ray laser", "neutron beamer", "enchanted sword"],
        ),
    ],
)
def test_what_each_armor_stops(make, stopped):
    def needed(weapon):
        arena = fight({"weapon": weapon}, {"armor": {"rating": 4, "make": make}})
        return arena.explain("A", "b", "attack" if "sword" in weapon else "shoot").needed

    weapons = ["sword", "pistol", "blaster", "x-ray laser", "neutron beamer", "enchanted sword"]
    assert [weapon for weapon in weapons if needed(weapon) == 6] == stopped


def test_unarmed_damage_is_his_bonus_and_skill_and_levels_are_capped():
    assert roll(fight({"muscle": 19, "unarmed_skill": 6}), 5) == [2 + 6]
    found = fight({"weapon": "rapier", "skill": 6}).explain("A", "b")
    assert parts(found.scores["attack"])["skill"] == 5


def test_a_20_misses_and_a_1_hits_and_disarms_or_doubles():
    assert roll(fight({"base_roll": 30}), 20) == [0]
    arena = fight(SWORD, SWORD | {"armor": {"rating": 30}})
    assert (roll(arena, 1, 4), arena.game.dropped[0].name) == ([5], "blade")
    assert roll(fight(SWORD, {"weapon": "claws"}), 1, 4) == [10]


def test_he_must_win_initiative_and_spend_the_turn_to_recover_his_weapon():
    arena = fight({}, SWORD)
    roll(arena, 1)
    for rolls, allowed in (((9, 2), False), ((2, 9), True)):
        arena.in_order(*rolls)
        assert (arena.deeds("b")["pick_up"] is None) == allowed
        arena.undo()
    arena.in_order(2, 9).do("b", "pick_up")
    assert (arena["b"].sheet.weapon.name, "b" in arena.due()) == ("blade", False)


def test_ties_for_initiative_are_rolled_again():
    arena = fight({"speed": 11}, {}, ("c", 46, 50, {})).in_order(4, 5, 1, 3, 4, 2, 9)
    assert list(arena.due()) == ["b", "A", "c"]


def test_by_side_the_best_rolls_and_attacks_are_wasted():
    arena = fight(
        SWORD, {"life_points": 3}, ("B", 58, 50, {"speed": 30}), options=["side_initiative"]
    )
    arena.in_order(5, 6)  # B's 8 beats b's 7
    arena.roll(SPACE, 2, 9)
    assert arena.said()[:3] == ["A hits b for 10", "b is bleeding", "B wastes an attack on b"]


def test_a_click_declares_and_only_extra_attacks_switch_and_only_within_10_feet():
    gunman = {"weapon": "pistol", **scoring(21)}
    weak = {"life_points": 1, "move": 0}
    for far, last in ((10, "A shoots c for 2"), (10.1, "b is bleeding")):
        arena = fight(gunman, weak, ("c", 90, 50 + far, TOUGH), far=40)
        arena.roll(arena.attack("A", "b", "shoot"))
        arena.roll(SPACE, 9, 1, 2, *[5, 1, 1] * (1 + (far == 10)), 9, 1)
        assert arena.said()[-2] == last


def test_damage_divided_among_three_of_whom_two_are_missed_is_a_third():
    plated = {"armor": {"rating": 7}}
    others = ("c", 50, 54, plated), ("d", 50, 46, plated), ("far", 45.5, 55.5, {})
    arena = fight(SWORD, {}, *others)
    assert roll(arena, 6, 8, damage="divided") == [(8 + 1) // 3, 0, 0]


def test_a_luck_roll_lets_him_off_a_tangler():
    for luck, states in ((6, ()), (7, ("held",))):
        arena = fight({"weapon": "tangler"}, far=30)
        roll(arena, 5, luck, action="shoot")
        assert arena.states("b") == states


def test_at_zero_he_passes_out_and_below_it_bleeds_to_death_unless_tended():
    assert fight({"wounds": 15}).states("A") == ("passed out",)
    arena = fight({"wounds": 16}, {}, ("B", 46, 50, {}), far=200)
    arena.submit(c.Wait(9))  # Personal Force 5, so he survives to −10
    assert (arena["A"].wounds, arena.states("A")) == (25, ("bleeding",))
    arena.submit(SPACE)
    assert arena.states("A") == ("dead",)
    arena.undo()
    arena.do("B", "tend")
    arena.submit(c.Wait(9))
    assert arena.states("A") == ("passed out",)


def test_one_whom_a_click_fells_begins_to_bleed_in_the_next_turn():
    arena = fight(SWORD, {"wounds": 6})
    roll(arena, 1, 5)
    felled = arena["b"].wounds
    arena.submit(SPACE)
    assert (arena.states("b"), arena["b"].wounds) == (("bleeding",), felled)
    arena.submit(SPACE)
    assert arena["b"].wounds == felled + 1


@pytest.mark.parametrize(
    ("weapon", "bonus"), [("polearm", 4), ("whip", 4), ("sling", 1), ("shotgun", 1)]
)
def test_optional_weapon_initiative(weapon, bonus):
    for options, total in (((), 6), (["weapon_initiative"], 6 + bonus)):
        arena = fight({"weapon": weapon}, far=40, options=options).in_order(5, 1)
        assert arena["A"].status.initiative == total


def test_optional_armor_slows_him():
    arena = fight({"armor": "plate"}, options=["armor_penalties"]).in_order(5, 1)
    assert (arena["A"].status.initiative, arena.judge.paces(1)["move"]) == (
        3,
        pytest.approx(40 * 0.3048),
    )


def test_optional_trades_are_of_up_to_five_and_leave_one_point():
    assert fight({"for_attack": 5}).explain("A", "b").needed == 10
    arena = fight(SWORD, {"for_defense": 2}, options=["trading"])
    for _ in range(5):
        arena.do("A", "for_attack")
    assert (arena.explain("A", "b").needed, roll(arena, 13, 2)) == (10 + 5 - 2, [1])


def test_a_ruling_on_divided_damage_is_for_that_one_alone():
    arena = fight(SWORD, {}, ("c", 50, 54, {}))
    roll(arena, 6, 7, damage="divided")
    arena.submit(c.Revise(arena.history.last.reports[1].strike, 9))
    assert (arena["b"].wounds, arena["c"].wounds) == (4, 9)


def test_any_share_of_divided_damage_rolls_the_one_attack_again():
    arena = fight(SWORD, {}, ("c", 50, 54, {}))
    roll(arena, 6, 7, damage="divided")
    arena.roll(c.Revise(arena.history.last.reports[1].strike, None), 20)
    assert (arena["b"].wounds, arena["c"].wounds) == (0, 0)
