"""The GM's word on a result, and what reach, walls and hiding do to a free blow."""

from arena import SPACE, field, wall
from lanik_qt.model.commands import Feat, Move, ResolveSegment, Revise

SWORD = {"weapon": {"name": "sword", "dr": 8}}


def set_damage(arena, damage, strike=0):
    strikes = [report.strike for report in arena.history.last.reports if report.strike]
    arena.submit(Revise(strikes[strike], damage))


def test_a_throw_whose_damage_is_set_is_still_a_throw():
    arena = field("talislanta", ("A", 0, 0, {}), ("b", 3.5, 0, {}))
    arena.roll(arena.attack("A", "b", "throw", forced=True), 18)
    landed = arena["b"].at
    set_damage(arena, 2)
    assert (arena["b"].wounds, arena["b"].posture, arena["b"].at) == (2, "lying", landed)


def test_a_critical_wound_stays_when_its_damage_is_raised():
    arena = field("talislanta", ("A", 0, 0, SWORD), ("b", 4, 0, {"hit_points": 40}))
    arena.roll(arena.attack("A", "b", forced=True), 20, 10)
    set_damage(arena, 12)
    assert (arena["b"].wounds, arena.states("b")) == (12, ("incapacitated",))


def test_a_weapon_that_holds_still_does_when_its_damage_is_set():
    whip = {"weapon": {"name": "whip", "range": 100, "holds": 2}}
    arena = field("lords-of-creation", ("A", 0, 0, whip), ("b", 30, 0, {"life_points": 100}))
    arena.roll(arena.attack("A", "b", "shoot", forced=True), 3, 3)
    set_damage(arena, 5)
    assert (arena["b"].wounds, arena.states("b")) == (5, ("held",))


def test_damage_that_was_set_for_one_man_does_not_pass_to_another():
    gunman = {"weapon": {"name": "gun", "range": 100, "dice": 1}, "base_roll": 19, "attacks": 2}
    foes = ("b", 30, 0, {"life_points": 30}), ("c", 30, 5, {"life_points": 100})
    arena = field("lords-of-creation", ("A", 0, 0, gunman), *foes)
    arena.submit(arena.attack("A", "b", "shoot", forced=True))
    set_damage(arena, 25, strike=1)
    set_damage(arena, 50)
    assert "A switches to c" in arena.said()
    assert arena["c"].wounds <= 12


def test_the_free_blow_at_one_who_flees_is_lost_by_going_elsewhere():
    for moves, dice in ((False, (15,)), (True, ())):
        arena = field("talislanta", ("A", 50, 30, SWORD), ("b", 54, 30, SWORD), size=[60, 20])
        arena.go("A", 27, 30)
        if moves:
            arena.go("b", 110, 30)
        arena.go("A", 5, 30, *dice)
        assert arena["A"].wounds == (0 if moves else 8)


def test_no_one_strikes_at_a_hidden_man_who_runs_off():
    arena = field("talislanta", ("A", 0, 0, {"hidden": True}), ("b", 4, 0, SWORD))
    arena.go("A", -50, 0)
    assert arena["A"].wounds == 0


def test_a_stray_shot_passes_no_wall():
    bow = {"weapon": {"name": "bow", "dr": 6, "range": 200}, "skill": -5}
    men = ("A", 10, 30, bow), ("b", 50, 30, {}), ("c", 50, 34.5, {})
    room = wall((13, 9.85), (18, 9.85), (18, 13), (13, 13), (13, 9.85))
    arena = field("talislanta", *men, walls=[room], size=[60, 20])
    arena.roll(arena.attack("A", "b", "shoot", forced=True), 1)
    assert arena.said() == ["A misses b"]


def test_he_can_splinter_his_shield_in_the_round_after_a_blow_that_was_clicked():
    bearer = {"hit_points": 20, "shield": "medium shield", "splinters": "when told"}
    arena = field("andras", ("A", 0, 0, bearer), ("b", 4, 0, {"weapon": {"sides": 6}}))
    arena.roll(arena.attack("b", "A", forced=True), 2, 5)
    arena.do("A", "hold")
    arena.submit(SPACE)
    arena.do("A", "splinter")
    assert arena["A"].wounds == 0


def test_rest_warns_of_one_who_will_bleed_to_death():
    arena = field("lords-of-creation", ("A", 0, 0, {"life_points": 10, "wounds": 12}))
    (note,) = arena.judge.foresee(Feat((), "time", {"days": 1})).notes
    assert note.startswith("A will bleed to death")


def test_typed_dice_lie_when_a_ruling_turns_their_attack_on_another():
    gunman = {"weapon": {"name": "gun", "range": 100, "dice": 1}, "base_roll": 19, "attacks": 2}
    foes = ("b", 30, 0, {"life_points": 30}), ("c", 30, 5, {"life_points": 100})
    arena = field("lords-of-creation", ("A", 0, 0, gunman), *foes)
    arena.roll(arena.attack("A", "b", "shoot", forced=True), 3, 2, 7, 5)
    assert arena.roll(Revise((1, 0), 99)) == []
    second = arena.history.last.reports[-1]
    assert (second.target, second.roll, arena["c"].wounds) == (arena.id("c"), 7, 5)


def test_a_blow_that_is_ruled_a_miss_has_still_been_dodged():
    arena = field("talislanta", ("A", 0, 0, SWORD), ("b", 4, 0, {"defends": "dodge"}))
    arena.roll(arena.attack("A", "b", forced=True), 3, 15)
    set_damage(arena, 0)
    assert (arena["b"].wounds, arena["b"].status.actions) == (0, 1)


def test_an_engaged_gunman_loses_the_gun_that_he_would_fire():
    gunman = {"creature": "Adventurer", "life_points": 99}
    arena = field("lords-of-creation", ("A", 0, 0, {"weapon": "sword"}), ("b", 4, 0, gunman))
    assert arena.doing("b").startswith("shoots")
    arena.roll(arena.attack("A", "b", forced=True), 1, 2)
    assert [thing.name for thing in arena.game.dropped] == ["pistol"]


def test_he_tends_a_friend_before_an_enemy_and_no_one_through_a_wall():
    down, between = {"wounds": 17}, wall((-0.55, -5), (-0.55, 5))
    for walls, tended in (([], "B"), ([between], "b")):
        three = ("A", 0, 0, {}), ("b", 3.5, 0, down), ("B", -3.7, 0, down)
        (arena := field("lords-of-creation", *three, walls=walls)).do("A", "tend")
        assert [one.name for one in arena.game.fighters.values() if one.sheet.tended] == [tended]


def test_a_shield_cannot_take_back_a_blow_of_rounds_ago():
    bearer = {"hit_points": 20, "shield": "medium shield", "splinters": "when told"}
    arena = field("andras", ("A", 0, 0, bearer), ("b", 4, 0, {"weapon": {"sides": 6}}))
    arena.do("A", "hold")
    for dice in ((2, 5), (20,)):
        arena.roll(arena.attack("b", "A", forced=True), *dice)
        arena.submit(SPACE)
    assert arena.deeds("A")["splinter"].startswith("No blow")


def test_two_who_are_unarmed_do_not_reach_for_the_same_weapon():
    three = ("A", 0, 0, SWORD), ("B", 0, 3.5, {}), ("b", 4, 0, {"brawling": 60})
    arena = field("talislanta", *three)
    arena.roll(arena.attack("b", "A", damage="disarm", forced=True), 15)
    (thing,) = arena.game.dropped
    x, y = thing.at
    for id, at in ((1, (x - 0.55, y)), (2, (x + 0.55, y)), (3, (20, 15))):
        arena.submit(Move({id: (arena.game.fighters[id].at, at)}, lifted=True))
    arena.submit(ResolveSegment(everyone=True))
    assert not arena.game.dropped
