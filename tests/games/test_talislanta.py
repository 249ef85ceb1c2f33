"""Talislanta. The book's examples come first."""

import pytest
from msgspec.structs import replace

from arena import SPACE, field, parts, wall
from lanik_qt.engine.session import best_attack
from lanik_qt.model import commands as c
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.talislanta.table import result

FOOT = 0.3048
FIRST, SECOND = (20, 1), (1, 20)  # initiative


def two(a=(), b=(), *others, far=4, order=FIRST, **keys):
    arena = field(
        "talislanta", ("A", 50, 50, dict(a)), ("b", 50 + far, 50, dict(b)), *others, **keys
    )
    return arena.in_order(*order, *range(2, 2 + len(others))) if order else arena


def modifier(found):
    return found.scores["attack"].total - found.scores["defense"].total


def hit(arena, *dice, action="attack", damage=None, by="A", on="b"):
    arena.roll(arena.attack(by, on, action, damage=damage), *dice)
    return arena.history.last.reports


SWORD = {"weapon": "longsword"}
ABDUL = {"weapon": "knife", "skill": 17}


def test_abdul_stabs_the_slaver():
    arena = two(ABDUL, {"brawling": 9})
    assert modifier(arena.explain("A", "b")) == 8
    assert hit(arena, 10)[0].detail == "Rolled 10 +8 = 18: full success."
    assert arena["b"].wounds == 4


def test_flynn_shoots_the_charging_beastman():
    """The book adds 14 − 4 − 6 up to +2. It is +4, and the result is the same."""
    arena = two({"weapon": "shortbow", "skill": 14}, {"combat": 4, "speed": 1}, far=115)
    arena.go("b", 125, 50)
    found = arena.explain("A", "b", "shoot")
    assert (parts(found.scores["defense"]), modifier(found)) == (
        {"his CR": 4, "he is moving": 6},
        4,
    )
    assert hit(arena, 5, action="shoot")[0].detail.endswith("partial success.")
    assert arena["b"].wounds == 6 // 2


def test_beyond_half_range_and_moving_at_spd_1_is_minus_11():
    arena = two({"weapon": "shortbow"}, {"speed": 1}, far=111)
    arena.go("b", 151, 50)
    assert modifier(arena.explain("A", "b", "shoot")) == -11
    assert modifier(two({"weapon": "shortbow"}, far=100).explain("A", "b", "shoot")) == 0


def test_crush_headlocks_the_sauran_who_loosens_the_hold():
    arena = two({"brawling": 19}, {"brawling": 18, "strength": 5})
    assert modifier(arena.explain("A", "b", damage="grapple")) == 1
    hit(arena, 13, damage="grapple")
    assert parts(arena.explain("b", "A", "escape").scores["attack"]) == {"Brawling": 18}
    arena.roll(SPACE, 9, *FIRST)  # 9 + 18 − 19 is a partial success
    hit(arena, action="choke")
    assert (arena.states("b"), arena.condition(arena["b"]).health) == (("held",), 20)


def test_flynn_half_dodges_the_beastman():
    flynn = {"evade": 10, "defends": "dodge"}
    arena = two(flynn, {"brawling": 9, "weapon": {"dr": 6, "emblem": "fist"}}, order=SECOND)
    dodge, _ = hit(arena, 7, 5, by="b", on="A")
    assert (dodge.detail, arena["A"].wounds) == ("Rolled 7 +1 = 8: partial success.", 3)


def test_abdul_parries_after_he_has_attacked():
    arena = two(ABDUL | {"defends": "parry"}, {"brawling": 10})
    hit(arena, 1)
    parry, _ = hit(arena, 9, by="b", on="A")
    assert (parry.detail, arena["A"].wounds) == ("Rolled 9 +2 = 11: full success.", 0)


def test_kudan_fails_to_parry_a_needle_with_his_shield():
    kudan = {"combat": 4, "weapon": "falchion", "skill": 12, "shield": "shield", "defends": "parry"}
    arena = two(kudan, {"weapon": "blowgun", "skill": 6}, far=20, order=SECOND)
    parry, shot = hit(arena, 5, 10, action="shoot", by="b", on="A")
    assert (parry.detail.split(": ")[0], parry.text, shot.roll) == (
        "Rolled 5 +1 = 6",
        "A fails to parry",
        10,
    )
    assert parts(arena.explain("A", "b").scores["attack"])["multiple actions"] == -5


@pytest.mark.parametrize(
    ("a", "b", "damage"),
    [
        (SWORD, {}, 8),
        (SWORD | {"strength": 2}, {}, 10),
        ({"weapon": "longsword +1"}, {}, 9),
        (SWORD, {"armor": {"pr": 3}}, 5),
        (SWORD, {"armor": "chain mail +1"}, 2),
        ({"weapon": {"dr": 8, "enchantment": 3, "power": "fire"}}, {}, 8),
        ({"weapon": "flaming sword"}, {"armor": "fireproof mail"}, 0),
    ],
)
def test_damage_and_protection_ratings(a, b, damage):
    assert hit(two(a, b), 11)[0].damage == damage


def test_a_seam_in_kang_battle_armor_is_minus_7_and_needs_a_full_success():
    for roll, damage in ((18, 8), (17, 0)):
        arena = two(SWORD, {"armor": "Kang battle armor"})
        assert modifier(arena.explain("A", "b", damage="seam")) == -7
        blow = hit(arena, roll, damage="seam")[0]
        assert (blow.damage, blow.detail.endswith("a seam needs full.")) == (damage, not damage)


@pytest.mark.parametrize(("by", "difficulty", "needs"), [("weapon skill", 10, 4), ("DEX", 15, 23)])
def test_the_two_stunts(by, difficulty, needs):
    arena = two(ABDUL | {"dexterity": 3})
    assert (
        arena.foresee("stunt", "A", by=by, difficulty=difficulty).lines[0]
        == f"Needs {needs} or more"
    )
    arena.roll(arena.feat("stunt", "A", fluid=True), 10)
    assert modifier(arena.explain("A", "b")) == 17
    arena.roll(arena.feat("stunt", "A"), 10)
    assert modifier(arena.explain("A", "b")) == 12


def test_the_action_table():
    assert [result(n).split()[0] for n in (-3, 0, 1, 5, 6, 10, 11, 19, 20, 35)] == [
        word for word in ("mishap", "failure", "partial", "full", "critical") for _ in range(2)
    ]


def test_strength_counts_for_a_javelin_and_its_range_but_not_for_a_bow():
    thrower = {"weapon": "javelin", "strength": 2}
    assert hit(two(thrower, far=30), 11, action="shoot")[0].damage == 8
    assert hit(two(thrower | {"weapon": "shortbow"}, far=30), 11, action="shoot")[0].damage == 6
    assert [two(thrower, far=far).explain("A", "b", "shoot").reason for far in (70, 71)] == [
        None,
        "That is beyond the range of 70 ft.",
    ]


def test_cover_comes_from_the_map():
    half = wall((95 * FOOT, 50 * FOOT), (95 * FOOT, 70 * FOOT))
    found = two({"weapon": "shortbow"}, far=50, walls=[half]).explain("A", "b", "shoot")
    assert (found.facts["solid_cover"], parts(found.scores["defense"])) == (0.5, {"cover": 4})


@pytest.mark.parametrize(("options", "asked"), [((), [20] * 4), (["initiative_once"], [20] * 2)])
def test_initiative_is_by_spd_each_round_or_once(options, asked):
    arena = two({}, {"speed": 3}, order=(10, 8), options=options)
    assert list(arena.due()) == ["b", "A"]
    assert arena.roll(SPACE, *[2] * len(asked)) == asked


def test_before_his_turn_a_click_states_his_intent():
    arena = two({}, {}, ("c", 46, 50, {}), order=SECOND)
    arena.roll(arena.attack("A", "c"))
    assert (arena.said(), arena.due()["A"]) == (["A declares an attack on c"], "c")


def test_each_further_action_is_5_worse_until_the_next_has_acted():
    arena, seen = two(), []
    for _ in range(3):
        seen.append(modifier(arena.explain("A", "b")))
        hit(arena, 1)
    hit(arena, 1, by="b", on="A")
    assert (seen, arena.explain("A", "b").advice) == ([0, -5, -10], "A’s turn is over.")


def test_rapid_fire_is_dodged_as_one_attack():
    arena = two({"strikes": 3}, {"defends": "dodge"})
    arena.do("b", "hold")
    arena.roll(SPACE, 11, *FIRST)
    assert arena["b"].wounds == 0


def test_a_shield_hinders_and_parries_once_for_free():
    arena = two(SWORD, {"shield": "shield", "combat": 2})
    assert parts(arena.explain("A", "b").scores["defense"]) == {"Brawling": 2, "shield": 2}
    assert hit(arena, 6)[0].detail == "Rolled 6 +5 = 11: full success. It was free."
    assert [report.actor for report in hit(arena, 1)] == [1]
    assert "multiple actions" not in parts(arena.explain("b", "A").scores["attack"])


@pytest.mark.parametrize(("shield", "penalty"), [("none", -10), ("buckler", -5), ("shield", None)])
def test_parrying_a_missile(shield, penalty):
    arena = two({"weapon": "sling"}, {"shield": shield, "defends": "parry"}, far=30)
    parry = hit(arena, 10, *[2] * (shield != "shield"), action="shoot")[0]
    assert parts(parry.scores[0]).get("a missile") == penalty


def test_a_botched_parry_is_a_hit_and_a_giant_cannot_be_parried():
    arena = two(SWORD | {"skill": 1}, {"defends": "parry"})
    assert hit(arena, 1, 2)[1].damage == 8
    assert len(hit(two({"size": "huge"}, {"defends": "parry"}, far=6), 2)) == 1


def test_one_who_is_held_is_choked_or_thrown_once_he_has_failed_to_escape():
    arena = two({"strength": 2}, {}, ("c", 46, 50, {}))
    hit(arena, 11, damage="grapple")
    assert arena.explain("b", "A").reason == "b is held, and must first escape."
    assert parts(arena.explain("c", "A").scores["attack"]) == {"he is grappling": 5}
    arena.roll(SPACE, 1, 3, 20, 1, 2)  # c misses, and b fails
    assert hit(arena, action="choke")[0].damage == 4
    arena.undo()
    assert hit(arena, action="throw")[0].damage == 3 + 2
    assert (arena["b"].at[0] / FOOT, arena["b"].posture) == (pytest.approx(54 + 7), "lying")


def test_grabbing_and_choking_at_once_is_minus_5():
    arena = two()
    assert modifier(arena.explain("A", "b", "choke")) == -5
    assert hit(arena, 16, action="choke")[0].damage == 4


def test_subdual_takes_a_blunt_weapon_and_wears_off():
    assert two(SWORD).explain("A", "b", damage="subdue").reason == "That takes a blunt weapon."
    arena = two({"weapon": "club"}, {"hit_points": 5})
    hit(arena, 11, 2, damage="subdue")
    arena.do("A", "hold")
    assert (arena.states("b"), arena["b"].wounds) == (("unconscious",), 0)
    for dice in ((), (), (1,)):
        arena.roll(SPACE, *dice)
    arena.do("b", "hold")
    health = [arena.condition(arena["b"]).health]
    arena.submit(c.Wait(10))
    assert [*health, arena.condition(arena["b"]).health] == [1, 5]


@pytest.mark.parametrize(
    ("roll", "states"), [(17, ()), (12, ("impaired",)), (7, ("incapacitated",)), (6, ("maimed",))]
)
def test_a_critical_wound_is_con_less_the_dr(roll, states):
    arena = two(SWORD, {"constitution": 2})
    hit(arena, 20, roll)
    assert (arena["b"].wounds, arena.states("b")) == (8, states)


def test_a_critical_hit_puts_a_minor_one_out_with_no_roll():
    assert hit(two(SWORD, {"minor": True}), 20)[1].text == "b is incapacitated"


@pytest.mark.parametrize(("constitution", "daily"), [(0, 5), (2, 7), (-2, 3), (-9, 1)])
def test_healing(constitution, daily):
    arena = two({"constitution": constitution, "wounds": 19}, order=None)
    arena.submit(arena.feat("time", "", days=2))
    assert arena["A"].wounds == 19 - 2 * daily


def test_an_advance_is_free_and_a_charge_is_minus_3_with_spd_and_no_defense():
    for far, expected in ((44, (0, 8, 6)), (45, (-3, 10, 0))):  # SPD 2 has 80 ft
        arena = two(SWORD | {"speed": 2, "skill": 6}, {"brawling": 6}, far=far)
        arena.go("A", 50 + far - 4, 50)
        found, reply = arena.explain("A", "b"), arena.explain("b", "A")
        assert (
            modifier(found),
            found.scores["damage_attack"].total,
            reply.scores["defense"].total,
        ) == expected


def test_a_retreat_is_free_and_a_flight_draws_an_unopposed_attack():
    arena = two({"brawling": 9}, SWORD)
    arena.go("A", 21, 50)
    arena.undo()
    arena.go("A", 10, 50, 11)
    assert (arena["A"].wounds, arena.explain("A", "b").advice) == (8, "A is fleeing.")


def test_after_a_dodge_he_may_flee_in_the_next_round():
    arena = two({"defends": "dodge"}, order=SECOND)
    arena.roll(SPACE, 11, 1, *SECOND)
    arena.go("A", 10, 50)
    assert arena.states("A")[0] == "fleeing"


@pytest.mark.parametrize(
    ("rolls", "end"), [((11, 6), "catches"), ((7, 6), "keeps after"), ((2, 11), "loses")]
)
def test_pursuit_compares_two_spd_rolls(rolls, end):
    arena = two()
    with pytest.raises(BadInput):
        arena.do("b", "pursue")
    arena.go("A", 5, 50, 1)
    arena.do("b", "pursue", *rolls)
    assert arena.said()[-1] == f"b {end} A"


def test_an_aimed_shot_disarms_and_the_weapon_can_be_picked_up():
    arena = two({"brawling": 10}, SWORD)
    hit(arena, 11, damage="disarm")
    assert [thing.name for thing in arena.game.dropped] == ["longsword"]
    arena.do("b", "pick_up")
    assert (arena["b"].sheet.weapon.name, arena.due()) == ("longsword", {})


def test_a_mishap_into_a_melee_hits_a_friend_so_no_one_shoots_unbidden():
    arena = two({"weapon": "shortbow"}, {"combat": 5}, ("Friend", 94, 50, {}), far=40)
    assert "A" not in arena.due()
    hit(arena, 1, action="shoot")
    assert arena["Friend"].wounds == 3


def test_a_retreat_that_goes_on_is_a_flight_and_none_follows_an_attack():
    arena = two({}, SWORD)
    arena.go("A", 25, 50)
    arena.go("A", 5, 50, 11)
    assert (arena["A"].wounds, arena.deeds("b")["pursue"]) == (8, None)
    hit(arena := two(), 1)
    assert arena.drag("A", (10 * FOOT, 50 * FOOT)).movement.fault == "too far"


def test_a_click_never_chokes_in_place_of_a_tactic_that_is_not_open():
    assert best_attack(two(SWORD).judge, 1, 2, "subdue").attack.action == "attack"


def test_one_who_is_cut_down_after_being_subdued_wakes_too():
    arena = two(SWORD, {"subdued": 14})
    hit(arena, 11)
    arena.do("A", "hold")
    arena.submit(c.Wait(22))
    assert arena.condition(arena["b"]).health > 0


def test_a_hold_ends_when_he_walks_off_and_takes_arms_length():
    assert two({}, {"weapon": "spear"}, far=9).explain("A", "b", damage="grapple").reason
    hit(arena := two(), 1, damage="grapple")
    arena.submit(c.Revise((1, 0), 1))
    assert (arena.states("b"), arena["b"].wounds) == (("held",), 0)
    arena.go("A", 35, 50)
    assert arena.states("b") == ()


def test_a_choke_goes_on_each_round_whoever_is_first_but_only_once():
    arena = two({}, {"hit_points": 40})
    hit(arena, 15, damage="grapple")
    for order in (FIRST, SECOND, FIRST, SECOND):
        arena.roll(SPACE, 2, *order)  # he fails to escape
    assert arena["b"].sheet.subdued == 3 * 4
    hit(arena, 2, action="escape", by="b", on="A")
    hit(arena, action="choke")
    assert "takes the whole round" in arena.explain("A", "b", "choke").advice


def test_a_hold_does_not_reach_as_far_as_a_spear():
    arena = two({"weapon": "spear"})
    hit(arena, 15, damage="grapple")
    arena.submit(arena.drag("A", (43.5 * FOOT, 50 * FOOT)).command())
    assert arena.states("b") == ()


def test_the_blow_at_one_who_flees_can_subdue():
    arena = two({"weapon": "club", "tactic": "subdue"})
    arena.roll(arena.drag("b", (100 * FOOT, 50 * FOOT)).command(), 15)
    assert (arena["b"].wounds, arena["b"].sheet.subdued > 0) == (0, True)


def test_one_who_has_attacked_may_pursue_but_not_attack_again():
    arena = two({"critical": "impaired"}, {"hit_points": 60})
    assert arena["A"].status.initiative == 20 - 5
    hit(arena, 1)
    arena.roll(arena.drag("b", (100 * FOOT, 50 * FOOT)).command(), 1)
    arena.roll(c.Perform((1,), "pursue"), 16, 2)
    assert arena.history.last.reports[0].detail == "Rolled 16 −5 = 11: full success."
    assert arena.explain("A", "b").advice == "A has had his round."


def test_a_roll_that_cannot_fall_short_is_not_given_a_number_below_1():
    found = best_attack(two().judge, 1, 2)
    sure = replace(found, needed=-2)
    assert (sure.outlook.lines[0], sure.guess.lines[0]) == (
        "Needs any roll",
        "Needs his skill and gear, less 2",
    )
    assert replace(found, needed=2).outlook.lines[0] == "Needs 2 or more"


def test_the_turn_order_promises_a_choke_only_while_the_hold_is_firm():
    arena = two({}, {"hit_points": 40})
    hit(arena, 15, damage="grapple")
    arena.roll(SPACE, 8, *FIRST)  # he loosens the hold
    assert arena.doing("A").startswith("tries to choke b")
    arena.roll(SPACE, 2, *FIRST)  # he fails to escape
    assert arena.doing("A").startswith("chokes b")
