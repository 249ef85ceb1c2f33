"""Where one rule meets another: heights, light, wings, grips, and the GM's word."""

import pytest

from arena import A_FIRST, SPACE, Arena, area, duel, hero, orc, parts, wall
from lanik_qt.model import commands as c

BOW = {"name": "bow", "range": 100, "wound": 8}


def charge(a=(), **keys):
    """What A needs, and what B does in reply. Between equals both need 10."""
    arena = Arena(hero("A", 2, 5) | dict(a), orc("B", 22, 5, facing=180), **keys)
    found = arena.explain("A", "B", "charge")
    return found.needed, int(found.notes[-1].split()[2])


@pytest.mark.parametrize(
    "keys",
    [
        {"light": "dark", "lights": [{"at": [22, 6], "radius": 6}]},
        {"light": "dark", "a": {"torch": 6}},
        {"floors": [area(8, 0, 30, 10, height=0.8)]},
        {"floors": [area(0, 0, 5, 10, height=0.8)]},
    ],
    ids=["into firelight", "with a torch", "up a step", "off a knoll"],
)
def test_a_charge_is_scored_where_the_blows_fall(keys):
    assert charge(**keys) == (10, 10)


def test_a_swoop_comes_from_above():
    arena = Arena(hero("A", 2, 5, wings="swooping", elevation=9), orc("B", 22, 5))
    assert parts(arena.explain("A", "B", "charge").scores["attack"])["from above"] == 1


def test_a_pit_in_the_lane_is_no_wall():
    arena = Arena(hero("A", 2, 5), orc("B", 22, 5), floors=[area(8, 0, 12, 10, height=-3)])
    assert arena.explain("A", "B", "charge").reason == "A ledge blocks the lane."


def bowman(*others, **keys):
    return Arena(hero("A", 2, 5, weapon=BOW), orc("B", 12, 5), *others, **keys)


def test_the_gm_sets_the_damage_of_a_stray_shot_on_the_man_whom_it_hit():
    arena = bowman(hero("F", 12, 7))
    arena.roll(arena.attack("A", "B", "shoot"), arena.explain("A", "B", "shoot").needed + 1, 6)
    assert (arena["B"].wounds, arena["F"].wounds) == (0, 6)
    arena.submit(c.Revise((1, 0), 2))
    assert (arena["B"].wounds, arena["F"].wounds) == (0, 2)


def test_the_gm_can_still_turn_a_plain_miss_into_a_hit():
    arena = bowman(hero("F", 12, 7))
    arena.roll(arena.attack("A", "B", "shoot"), 20)
    arena.submit(c.Revise((1, 0), 2))
    assert (arena["B"].wounds, arena["F"].wounds) == (2, 0)


@pytest.mark.parametrize(
    ("friend", "walls", "at_risk"),
    [
        (hero("F", 14, 7), [], True),
        (hero("F", 14, 7), [wall((13, 0), (13, 10))], False),
        (hero("F", 12, 7, elevation=60, wings="nimble"), [], False),
    ],
    ids=["beside him", "behind a wall", "high above"],
)
def test_only_a_friend_whom_a_stray_shot_could_hit_stays_his_hand(friend, walls, at_risk):
    arena = bowman(friend, walls=walls)
    warned = any("who is a friend" in note for note in arena.explain("A", "B", "shoot").notes)
    assert (warned, "A" in arena.due()) == (at_risk, not at_risk)


def test_a_man_of_a_line_turns_on_a_flanker_who_is_busy_elsewhere():
    men = [hero(f"h{x}", x, 0, style="phalanx", facing=90) for x in (1, 2, 3)]
    arena = Arena(*men, orc("F", -0.2, 0), hero("friend", -1.3, 0))
    assert (arena.opponent("h1"), arena.opponent("h2")) == ("F", None)


def gripped(*others):
    arena = duel({"style": "close"}, {"wings": "nimble", "style": "close"}, *others)
    arena.roll(arena.attack("A", "B", damage="grapple"), *A_FIRST, 2, 10)
    return arena


def test_one_who_is_held_cannot_take_off():
    assert gripped().deeds("B")["fly"] == "B is held."


def test_a_grip_ends_as_its_holder_falls():
    arena = gripped(orc("Archer", 0, 12, weapon=BOW))
    arena.roll(arena.attack("Archer", "A", "shoot", forced=True), 20)
    arena.submit(c.Revise((3, 0), 12))
    assert (arena.deeds("B")["fly"], arena["B"].status.grips) == (None, ())


def test_to_take_off_out_of_a_fight_is_flight():
    arena = duel((), {"wings": "nimble"})
    arena.roll(SPACE, *A_FIRST, 20)
    arena.do("B", "fly", 12, 3)  # a hit only with the +2 from behind
    assert (arena["B"].wounds, arena["B"].elevation) == (3, 4)


def test_he_comes_down_no_faster_than_he_dives():
    arena = Arena(hero("A", 0, 0, wings="nimble", elevation=200, fly_speed=10))
    arena.do("A", "fly")
    assert arena["A"].elevation == 200 - 10 * 6
    assert "as far as he can" in arena.deeds("A")["fly"]


def test_a_flyer_reaches_neither_a_weapon_on_the_ground_nor_a_door():
    door = wall((1, -1), (1, 1), kind="door", height=2)
    arena = Arena(hero("A", 0, 0, wings="nimble", elevation=30), walls=[door])
    assert "Out of reach" in arena.judge.assess(c.Batter(1, (1, 0))).reason
    arena.do("A", "drop")
    assert "lies 30 m off" in arena.deeds("A")["pick_up"]


def test_to_throw_a_stone_does_not_unload_a_crossbow():
    arena = Arena(hero("A", 2, 5, weapon="crossbow"), orc("B", 8, 5, health=99))
    arena.submit(arena.feat("throw", "A", "B"))
    arena.submit(SPACE)
    assert arena.explain("A", "B", "shoot").reason is None


def test_one_who_comes_round_does_so_beside_the_man_who_stands_over_him():
    arena = Arena(hero("A", 5, 5, knocked_out=1), hero("F", 5, 5))
    arena.submit(SPACE)
    assert arena.survey.distance(1, 2) == pytest.approx(1, abs=0.3)


def test_the_dead_are_not_knocked_out():
    arena = duel((), {"health": 3})
    arena.roll(arena.attack("A", "B", damage="impact"), *A_FIRST, 2, 10, 1)
    assert arena.said()[-2:] == ["B is out of the fight", "Victory for the heroes"]


def test_a_blow_struck_at_the_moment_of_falling_is_told_so():
    arena = duel((), {"health": 3})
    arena.roll(SPACE, 3, 3, 2, 10, 20)
    assert "B, as he falls, misses A" in arena.said()


def test_two_who_run_from_one_draw_one_blow_between_them():
    arena = Arena(hero("A", 0, 0), orc("B", 1.2, 0), orc("C", -1.2, 0))
    arena.roll(SPACE, 20, 20, 20)
    arena.roll(c.Move({2: ((1.2, 0), (9, 0)), 3: ((-1.2, 0), (-9, 0))}), 20)
    told = [report.detail for report in arena.history.last.reports if report.way]
    assert ["draws 1 attack" in detail for detail in told] == [True, False]


def test_to_declare_an_attack_wards_off_no_ambush():
    ghost = orc("Ghost", -2.4, 0, hidden=True)
    arena = Arena(orc("O", 0, 0), hero("A", -1.2, 0), hero("B", 1.2, 0), ghost)
    arena.submit(c.Declare(arena.attack("A", "O")))
    assert arena.due()["Ghost"] == "A"


@pytest.mark.parametrize(
    ("feat", "ground"),
    [
        ("jump", area(10, 0, 11, 20, height=-3)),
        ("climb", area(10, 0, 300, 20, height=2)),
        ("swim", area(10, 0, 12, 20, "water", depth=3)),
    ],
)
def test_a_feat_is_no_short_cut_across_the_map(feat, ground):
    arena = Arena(hero("A", 5, 5), floors=[ground], size=[300, 20])
    near, far = (arena.foresee(feat, "A", (x, 5)).advice for x in (14, 290))
    assert (near, "more than a segment’s sprint" in far) == (None, True)


def test_a_body_is_not_dragged_from_the_foot_of_a_cliff_nor_a_stone_thrown_onto_it():
    cliff = [area(0, 0, 6, 20, height=10)]
    arena = Arena(hero("A", 5.5, 5), hero("B", 6.6, 5, wounds=12), hero("C", 12, 9), floors=cliff)
    assert arena.foresee("drag", "A", (2, 5)).reason.startswith("No one lies next to him")
    arena.submit(arena.feat("throw", "C", (3, 9)))
    assert arena.game.dropped[0].at[0] > 6


def test_a_sleeper_lifts_nothing():
    arena = Arena(hero("A", 5, 5), hero("B", 7, 5, asleep=True))
    assert arena.foresee("lift", "A B").figure == "192 kg"  # 3.2 × 60


@pytest.mark.parametrize("chink", [(6.6, 6.75), (6.9, 7.1)])
def test_an_archer_spares_a_friend_who_shows_through_a_chink(chink):
    walls = [wall((13, 0), (13, chink[0])), wall((13, chink[1]), (13, 10))]
    arena = Arena(hero("A", 2, 5, weapon=BOW), orc("B", 12, 5), hero("F", 14, 7), walls=walls)
    assert "who is a friend" in arena.explain("A", "B", "shoot").notes[0]
    assert not arena.due()


def test_no_die_is_asked_for_a_stray_that_can_hit_no_one():
    others = orc("B", 12, 5), hero("F", 14, 7), hero("G", 14, 3)
    arena = Arena(hero("A", 2, 5, weapon=BOW), *others, walls=[wall((13, 0), (13, 10))])
    near_miss = arena.explain("A", "B", "shoot").needed + 1
    assert arena.roll(arena.attack("A", "B", "shoot"), near_miss) == [20]


def test_a_stray_that_is_set_to_nothing_has_missed_its_own_target():
    arena = Arena(hero("A", 2, 5, weapon=BOW), orc("B", 12, 5), hero("F", 12, 7))
    arena.roll(arena.attack("A", "B", "shoot"), arena.explain("A", "B", "shoot").needed + 1, 6)
    arena.submit(c.Revise((1, 0), 0))
    assert (arena.said()[-1], arena.history.last.reports[-1].target) == ("A misses B", 2)


def test_a_ruling_asks_for_no_die_that_the_app_has_rolled():
    arena = Arena(hero("A", 2, 5, weapon=BOW), orc("B", 12, 5), hero("F", 12, 7))
    arena.submit(arena.attack("A", "B", "shoot"))
    assert arena.roll(c.Revise((1, 0), 0)) == []


@pytest.mark.parametrize(("damage", "absorption"), [(3, 0), (0, 1)])
def test_armor_stays_broken_while_the_blow_stays_a_hit(damage, absorption):
    arena = duel((), {"armor": {"absorption": 1}, "health": 50}, top={"options": ["gear_damage"]})
    arena.roll(arena.attack("A", "B"), *A_FIRST, 1, 5, 1)
    arena.submit(c.Revise((1, 0), damage))
    assert arena["B"].sheet.armor.absorption == absorption


@pytest.mark.parametrize("beside", [{"ground": "water", "depth": 3}, {"height": -10}])
def test_one_who_comes_round_under_a_friend_stays_on_the_bank(beside):
    floors = [area(6, 0, 16, 20, **beside)]
    arena = Arena(hero("A", 5.5, 5, knocked_out=1), hero("F", 5.3, 5), floors=floors)
    arena.submit(SPACE)
    assert arena["A"].at != (5.5, 5)
    assert arena["A"].at[0] < 6


def test_a_flyer_with_no_speed_can_land():
    arena = Arena(hero("A", 0, 5, wings="nimble", elevation=4, fly_speed=0.0))
    arena.do("A", "fly")
    assert arena["A"].elevation == 0


@pytest.mark.parametrize("command", [c.Perform((1,), "surrender"), c.Remove((1,))])
def test_a_grip_ends_as_its_holder_gives_up_or_is_removed(command):
    arena = duel({"style": "close"}, {"style": "close"})
    arena.roll(arena.attack("A", "B", damage="grapple"), *A_FIRST, 2, 10)
    assert arena["B"].status.grips
    arena.submit(command)
    assert not arena["B"].status.grips
