"""What lasts from one blow or segment to the next, by Space and by clicks."""

import math

import pytest

from arena import KEEN, SPACE, Arena, field, hero, orc, wall
from lanik_qt.model.commands import Edit, Perform
from lanik_qt.rules.dice import RollNeeded
from lanik_qt.rules.lanik.gear import Mount

HANDS = {
    "weapon": {"name": "hands", "grapple": 23, "length": 0.3, "wound": 10},
    "damage": "grapple",
}
BOW = {"name": "bow", "range": 100, "wound": 4, "length": 0}
HORSE = {"name": "horse"}


def play(arena, command=SPACE, first="", **damage):
    """Those who are named hit for that much, and all others miss."""
    typed = {}
    while True:
        try:
            arena.submit(command, typed, ask=True)
            return arena.said()
        except RollNeeded as needed:
            throw, name = needed.throw, arena.name(needed.throw.strike[0])
            dice = {"break": 1 if name in damage else 19, "damage": damage.get(name, 1)}
            other = throw.sides if name == first else 1
            typed[throw] = min(throw.sides, dice.get(throw.purpose, other))


def test_the_longer_lance_strikes_first_though_the_other_rider_arrives():
    def rider(length):
        return {"weapon": {"length": length, "motion": "thrust", "wound": 6}, "mount": HORSE}

    arena = Arena(hero("A", 5, 5, **rider(4)), orc("B", 125, 5, **rider(2)), size=[300, 20])
    play(arena, arena.attack("A", "B", "charge"))
    play(arena, arena.attack("B", "A", "charge"), A=3, B=3)
    assert (arena["A"].wounds, arena["B"].wounds) == (0, 3)


@pytest.mark.parametrize(("far", "action"), [(1.2, "attack"), (15, "shoot")])
def test_the_victim_of_a_clicked_ambush_does_nothing_in_that_segment(far, action):
    arms = {"weapon": BOW if action == "shoot" else KEEN}
    two = orc("O", far, 0, unnoticed=True, **arms), orc("P", -far, 0, unnoticed=True, **arms)
    arena = Arena(hero("V", 0, 0, **arms), *two)
    for name in "OP":
        play(arena, arena.attack(name, "V", action))
    play(arena, V=2)
    assert (arena["O"].unnoticed, arena["O"].wounds + arena["P"].wounds) == (False, 0)
    play(arena, first="V", V=2)
    assert arena["O"].wounds + arena["P"].wounds == 2


def clinch():
    arena = Arena(
        hero("A", 1.1, 0, **HANDS),
        orc("B", 0, 0, weapon={"wound": 15}),
        hero("C", -1.1, 0, **HANDS),
    )
    play(arena, A=3)  # he closes in
    return arena


@pytest.mark.parametrize("clicked", [False, True])
def test_all_in_a_close_melee_strike_at_once(clicked):
    play(arena := clinch(), first="A")
    if clicked:
        play(arena, arena.attack("C", "B"), C=16)
    play(arena, B=5, C=16)
    assert (arena["A"].wounds, arena["B"].status.grip) == (5, 16)


def test_a_second_grappler_keeps_the_fight_close_when_the_first_leaves():
    play(arena := clinch(), first="A", A=2, C=8)
    play(arena, arena.drag("A", (8, 0)).command())
    assert arena["B"].status.grips == ((3, 8),)
    play(arena)
    assert arena.explain("C", "B").style == "close"


def test_one_who_is_immobilised_lets_go():
    close = {"style": "close", **HANDS}
    arena = Arena(hero("A", 0, 0, **close), orc("B", 1.1, 0, **close), orc("C", -9, 0, **HANDS))
    play(arena, first="A", A=16)
    play(arena, arena.drag("C", (-1.1, 0)).command())
    for _ in range(4):
        play(arena, C=16)
    assert (arena["A"].status.grip >= 15, arena["B"].status.grips) == (True, ())


def test_one_who_was_hurt_in_a_melee_does_not_attack_when_it_shrinks_to_a_duel():
    two = orc("o1", 1.2, 0, weapon=KEEN), orc("o2", -1.2, 0)
    arena = Arena(hero("L", 0, 0, weapon=KEEN), *two, hero("F", -10, 0))
    play(arena, L=2)
    play(arena, arena.drag("F", (-2.4, 0)).command())
    play(arena, first="o1", o1=3, L=1)
    assert (arena["L"].wounds, arena["o1"].wounds) == (0, 3)


def test_a_sleeper_does_not_follow_a_retreat():
    walls = [wall((5, 19), (40, 19)), wall((5, 21), (40, 21))]
    arena = Arena(hero("L", 20, 20), orc("O", 21.2, 20, asleep=True), walls=walls, size=[50, 50])
    arena.do("L", "hold")
    play(arena)
    play(arena, arena.drag("L", (18.3, 20)).command())
    assert arena["O"].at == (21.2, 20)


def test_a_rider_comes_round_in_the_saddle_and_a_new_mount_is_unhurt():
    arena = Arena(orc("B", 0, 0, mount=HORSE, mount_wounds=9, knocked_out=1, posture="lying"))
    play(arena)
    arena.submit(Edit((1,), "sheet.mount", Mount("pony", health=8)))
    assert (arena["B"].posture, arena["B"].sheet.mount_wounds) == ("standing", 0)


def test_the_slower_of_two_who_stoop_does_not_get_what_the_other_lays_down():
    armed = hero("A", 0, 0, weapon={"name": "sword"}, sidearm={"name": "knife"})
    arena = Arena(armed, hero("B", 1.1, 0.5, weapon={"name": "axe"}))
    for name, deed in (("B", "drop"), ("A", "pick_up"), ("B", "pick_up")):
        arena.do(name, deed)
    assert "B fails to pick up the weapon" in play(arena)


def test_a_machine_that_holds_after_firing_still_waits_its_interval():
    row, side = 2 * math.sqrt(3), 150 * 0.9144
    two = ("A", 14, row, {"creature": "Onager"}), ("b", 29, row, {"creature": "Centus"})
    play(arena := field("lorica", *two, size=[60 * side, 10 * side]), first="b")
    play(arena, arena.attack("A", "b", "shoot"))
    arena.submit(Perform((1,), "hold"))
    play(arena)
    assert arena["A"].status.order[0] == 1 + 6 + 8 - arena["A"].sheet.move


def test_two_who_pin_each_other_at_once_both_stay_pinned():
    close = {"style": "close", **HANDS}
    play(arena := Arena(hero("A", 0, 0, **close), orc("B", 1.1, 0, **close)), A=16, B=16)
    assert (arena["A"].status.grip, arena["B"].status.grip) == (16, 16)


def test_the_roles_of_a_melee_are_forgotten_after_a_segment():
    arena = Arena(hero("L", 0, 0, weapon=KEEN), orc("o1", 1.2, 0), orc("o2", -1.2, 0, health=2))
    play(arena, L=2)
    play(arena, arena.attack("L", "o2"), L=2)
    play(arena)
    assert any("roll initiative" in intent.text for intent in arena.judge.agenda())


def test_a_charger_who_has_done_something_else_does_not_reply():
    lance = {"weapon": {"length": 4, "motion": "thrust"}, "sidearm": KEEN, "mount": HORSE}
    arena = Arena(hero("A", 5, 5, **lance), orc("B", 125, 5, mount=HORSE), size=[300, 20])
    play(arena, arena.attack("A", "B", "charge"))
    play(arena)
    arena.do("A", "change")
    play(arena, arena.attack("B", "A", "charge"), A=3)
    assert arena["B"].wounds == 0


@pytest.mark.parametrize(("before", "after", "ready"), [(0, 70, False), (65, 5, True)])
def test_a_rider_who_goes_on_faster_than_he_shot_at_is_slow_with_the_next(before, after, ready):
    rider = hero("A", 5, 5, weapon=BOW | {"rate_of_fire": 1}, mount=HORSE)
    arena = Arena(rider, orc("B", 40, 45), size=[100, 50])
    if before:
        arena.move("A", (5 + before, 5))
    play(arena, arena.attack("A", "B", "shoot"))
    arena.move("A", (5 + before + after, 5))
    play(arena)
    assert arena.explain("A", "B", "shoot").allowed == ready


def test_a_flyer_lands_beside_whoever_is_under_him():
    arena = Arena(hero("F", 0, 0, wings="nimble", elevation=4), orc("O", 5, 0))
    arena.move("F", (5, 0))
    arena.do("F", "fly")
    assert math.dist(arena["F"].at, arena["O"].at) >= 0.99
