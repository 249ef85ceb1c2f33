"""What a surrender, a fall or the GM's hand must put an end to, in the games of rounds."""

import pytest

from arena import SPACE, area, field, parts, wall
from lanik_qt.model import commands as c
from lanik_qt.rules.andras.sheet import Shield
from lanik_qt.rules.terms import FOOT

SWORD = {"weapon": "longsword", "skill": 10}
D6 = {"weapon": {"sides": 6}}
GUN = {"weapon_1": {"range": 20, "dice": 1, "sides": 2}, "hull": 500}


def two(game, a=(), b=(), *others, **keys):
    return field(game, ("A", 50, 50, dict(a)), ("b", 54, 50, dict(b)), *others, **keys)


def edit(arena, name, key, value):
    arena.submit(c.Edit((arena.id(name),), key, value))


def walk(arena, name, x, y, **keys):
    arena.submit(c.Move({arena.id(name): (arena[name].at, (x * FOOT, y * FOOT))}, **keys))


def give_up(arena, how):
    if how == "surrenders":
        arena.do("b", "surrender")
    elif how == "changes sides":
        edit(arena, "b", "side", "heroes")
    elif how == "is shut out":
        arena.submit(c.SwingDoor(arena.game.board.walls[0].id))


@pytest.mark.parametrize("how", ["stays", "surrenders", "changes sides", "is shut out"])
def test_only_an_enemy_who_can_has_a_free_blow_at_one_who_flees(how):
    door = wall((44 * FOOT, 30 * FOOT), (44 * FOOT, 70 * FOOT), kind="door", open=True)
    arena = two("talislanta", {}, SWORD, walls=[door]).in_order(20, 1)
    walk(arena, "A", 30, 50)
    give_up(arena, how)
    walk(arena, "A", 10, 50)
    assert any(report.attack for report in arena.history.last.reports) == (how == "stays")


def test_a_pursuer_is_slowed_by_water():
    lake = area(17, 0, 40, 40, "water")
    arena = two("talislanta", SWORD, {"hit_points": 90, "elevation": 1}, floors=[lake])
    walk(arena.in_order(20, 1), "b", 110, 50)
    far, land = arena.survey.contact(1, 2).gap * 0.75, 17 - 50 * FOOT
    arena.do("A", "pursue", 15, 15)
    assert arena["A"].at[0] == pytest.approx(17 + (far - land) / 5)


@pytest.mark.parametrize(
    "change",
    [
        lambda arena: walk(arena, "b", 58, 50, lifted=True),
        lambda arena: (edit(arena, "A", "wounds", 20), edit(arena, "A", "wounds", 0)),
        lambda arena: arena.submit(c.Remove((arena.id("A"),))),
    ],
)
def test_a_hold_that_the_gm_breaks_stays_broken(change):
    arena = two("talislanta", {"weapon": "spear"}).in_order(20, 1)
    arena.roll(arena.attack("A", "b", damage="grapple"), 15)
    assert arena.states("b") == ("held",)
    change(arena)
    assert arena.states("b") == ()


def test_a_critical_wound_goes_with_the_last_wound():
    arena = two("talislanta", {"weapon": "longsword"}).in_order(20, 1)
    arena.roll(arena.attack("A", "b"), 20, 11)
    edit(arena, "b", "wounds", 0)
    assert arena.states("b") == ()


def test_one_who_hides_again_surprises_again():
    arena = two("andras", {"hit_points": 90}, {"hit_points": 90}, ("c", 150, 50, {}))
    arena.submit(SPACE)
    walk(arena, "A", 146, 50, lifted=True)
    edit(arena, "A", "hidden", True)
    assert arena.explain("A", "c").facts["surprised"]


def test_one_who_has_just_fallen_gives_no_cover():
    arena = field(
        "andras",
        ("A", 80, 54, D6 | {"attack": 20}),
        ("B", 20, 50, {"weapon": {"range": 300, "emblem": "bow"}}),
        ("x", 80, 50, {"hit_points": 1, "size": "large"}),
        ("y", 120, 50, {"hit_points": 50}),
    ).in_order(1, 2, 11, 12)
    arena.submit(arena.attack("B", "y", "shoot"))
    arena.submit(SPACE)
    shot = next(r for r in arena.history.last.reports if r.attack and r.actor == arena.id("B"))
    assert (arena.states("x"), parts(shot.scores[1])) == (("down",), {})


def test_a_new_shield_is_whole_and_a_healed_blow_cannot_be_splintered():
    arena = two("andras", D6, {"shield": {"kind": "small"}, "splinters": "always"}).in_order(1, 12)
    arena.roll(arena.attack("A", "b"), 1, 4)
    edit(arena, "b", "sheet.shield", Shield("another", "small"))
    assert arena.explain("A", "b").needed == 7
    arena = two("andras", D6, {"hit_points": 20, "shield": {"kind": "medium"}}).in_order(1, 12)
    arena.roll(arena.attack("A", "b"), 1, 6)
    edit(arena, "b", "wounds", 0)
    assert arena.deeds("b")["splinter"]


@pytest.mark.parametrize("how", ["surrenders", "changes sides"])
def test_one_who_has_given_up_keeps_no_one_from_his_weapon(how):
    arena = two("lords-of-creation", D6 | {"life_points": 90}, D6).in_order(1, 10)
    arena.roll(arena.attack("b", "A", forced=True), 1, 3)
    give_up(arena, how)
    assert arena.deeds("A")["pick_up"] is None
    edit(arena, "A", "elevation", 30.0)
    assert arena.deeds("A")["pick_up"] == "He must stand by it."


def test_a_machine_turns_from_one_that_surrenders():
    arena = field("lorica-sketch", ("A", 10, 10, GUN), ("b", 20, 10, GUN), ("c", 2, 22, GUN))
    arena.submit(SPACE)
    give_up(arena, "surrenders")
    assert arena.doing("A") == "fires at c if tactics allow"


def test_the_melee_bonus_is_against_the_machine_in_the_next_hex_alone():
    brawler, hidden = GUN | {"tactic": "melee", "move": 0}, GUN | {"hidden": True}
    far = ("b", 20, 10, GUN | {"tactic": "warn"})
    arena = field("lorica-sketch", ("A", 10, 10, brawler), far, ("c", 11, 10, hidden))
    arena.do("A", "initiative", 1, 20, 1, 2, 3)
    assert "melee" not in parts(arena.explain("A", "b", "shoot").scores["attack"])


def test_a_wreck_that_is_restored_in_a_later_round_has_its_missiles():
    rack = {"weapon_1": {"range": 20, "plus": 40, "missile": True}, "gunnery": 30}
    machines = ("A", 10, 10, rack | {"hull": 5000}), ("b", 15, 10, rack | {"hull": 10})
    arena = field("lorica", *machines, ("c", 16, 14, {"hull": 5000})).in_order(2, 1, 3)
    while arena.game.segment < 21:
        arena.submit(SPACE)
    edit(arena, "b", "sheet.hull", 900)
    assert arena.explain("b", "A", "shoot").reason is None
