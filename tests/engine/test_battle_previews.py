"""What is said of a unit's order is what the turns then bring."""

import pytest

from arena import SPACE, area, wall
from armies import battle, unit
from lanik_qt.engine.autoplay.turn import plan
from lanik_qt.model import commands as c
from lanik_qt.model.board import Template
from lanik_qt.model.plane import ahead

STEADY = {"discipline": 40}  # it passes every check


@pytest.mark.parametrize(
    ("goal", "others", "floors"),
    [
        ((250, 100), [unit("b", 250, 100)], []),
        ((185, 100), [unit("B", 140, 100)], []),
        ((300, 100), [], [area(0, 0, 400, 200, terrain="heavy")]),
    ],
    ids=["a charge", "past a friend", "tiring ground"],
)
def test_a_march_takes_the_turns_of_its_label(goal, others, floors):
    arena = battle(unit("A", 100, 100, **STEADY), *others, unit("z", 900, 500), floors=floors)
    arena.submit((drag := arena.drag("A", goal)).command())
    turns = 0
    while arena["A"].order and not arena.judge.opponent(1):
        arena.submit(SPACE)
        turns += 1
    assert drag.movement.text.endswith(f" · {turns} turns")


def test_a_long_march_is_reckoned_from_its_first_turns():
    arena = battle(unit("A", 100, 100), unit("b", 900, 500))
    assert arena.drag("A", (775, 100)).movement.text.endswith("about 15 turns")  # of 45 m


def test_a_label_names_the_enemy_who_is_in_the_way():
    arena = battle(unit("A", 100, 100), unit("b", 130, 100))
    assert arena.drag("A", (300, 100)).movement.text.endswith("runs into b in 1 turn")


def test_the_card_says_what_keeps_a_unit_from_its_target():
    arena = battle(unit("A", 100, 100), unit("b", 130, 100), unit("c", 300, 100))
    assert arena.explain("A", "c").notes[0] == "It will run into b first."
    arena.submit(arena.attack("A", "b"))
    arena.submit(SPACE)
    assert arena.explain("A", "c").notes[0].startswith("It is held in its fight")


def test_no_one_waits_behind_friends_who_stand_and_shoot():
    turns = []
    for shoots in (False, True):
        bows = unit("B", 140, 100, "Longbowman")
        arena = battle(unit("A", 100, 100, **STEADY), bows, unit("b", 260, 100, men=2000))
        if shoots:
            arena.submit(arena.attack("B", "b", "shoot"))
        arena.move("A", (185, 100))
        while arena["A"].order:
            arena.submit(SPACE)
        turns.append(arena.game.segment)
    assert turns[0] == turns[1]


@pytest.mark.parametrize("degrees", range(0, 181, 15))
def test_the_card_names_the_side_that_a_charge_strikes(degrees):
    x, y = ahead((400, 300), 180 + degrees, 70)
    arena = battle(unit("A", x, y, facing=degrees, **STEADY), unit("b", 400, 300))
    found = arena.explain("A", "b")
    arena.submit(found.attack)
    for _ in range(3):
        arena.submit(SPACE)
        if blows := [each for each in arena.history.last.reports if each.blow]:
            break
    assert f"of its {found.facts['face']}" in blows[0].detail


def test_the_card_promises_riders_no_clash_on_a_cliff():
    cliff = area(180, 0, 300, 600, height=4)
    arena = battle(unit("A", 100, 100, "Knight"), unit("b", 200, 100), floors=[cliff])
    assert arena.explain("A", "b").notes[0].endswith("will halt it on the way.")


def test_archers_who_are_sent_in_are_not_listed_as_shooting():
    arena = battle(unit("A", 100, 100, "Longbowman"), unit("b", 200, 100))
    assert arena.doing("A") == "shoots at b"
    arena.submit(arena.attack("A", "b", "attack"))
    assert arena.doing("A") == "attacks b"


def test_the_plan_draws_a_shot_as_one():
    arena = battle(unit("A", 100, 100, "Longbowman"), unit("B", 100, 200), unit("b", 700, 100))
    arena.submit(c.HandOver((1, 2), "fight"))
    assert [each.manner for each in plan(arena.game, arena.surveyor.fork())] == ["shot", "charge"]


def test_a_template_catches_a_unit_by_its_wing():
    arena = battle(unit("A", 100, 100, men=1000, files=200), unit("b", 700, 100))
    circles = (Template("circle", at, ahead(at, 0, 10)) for at in ((100, 170), (130, 170)))
    assert [arena.survey.inside(each).caught for each in circles] == [(1,), ()]


def test_men_stop_battering_in_the_turn_in_which_the_gate_falls():
    gate = wall((110, 96), (110, 104), kind="door", structure=1)
    arena = battle(unit("A", 100, 100, **STEADY), unit("b", 700, 100), walls=[gate])
    arena.submit(c.Batter(1, (110, 100)))
    for _ in range(5):
        if arena.game.board.doors:
            arena.submit(SPACE)
    assert (arena.game.board.doors, arena.doing("A")) == ([], "holds")
