"""What is said of a unit's order is what the turns then bring."""

import pytest

from arena import SPACE, area, wall
from armies import battle, unit
from lanik_qt.engine.autoplay.plan import plan
from lanik_qt.engine.drag import Drag
from lanik_qt.model import commands as c
from lanik_qt.model.board import Template
from lanik_qt.model.plane import ahead
from lanik_qt.rules.lanik.missile import longest_shot

STEADY = {"discipline": 40}  # it passes every check


def marched(arena, drag):
    """Its place after each turn, until it halts or fights."""
    arena.submit(drag.command())
    places = []
    while arena["A"].order and not arena.judge.opponent(1) and len(places) < 20:
        arena.submit(SPACE)
        places.append(arena["A"].at)
    return places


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
    turns = len(marched(arena, drag := arena.drag("A", goal)))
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
    assert [each.manner for each in plan(arena.game, arena.surveyor.fork()).orders] == [
        "shot",
        "charge",
    ]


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


def test_horse_behind_marching_foot_are_told_their_pace():
    foot = unit("B", 140, 100, **STEADY)
    arena = battle(unit("A", 100, 100, "Knight", **STEADY), foot, unit("z", 900, 500))
    arena.move("B", (800, 100))
    assert arena.drag("A", (500, 100)).movement.text.endswith("about 9 turns")  # of 45 m


def test_those_who_are_dragged_with_it_do_not_stand_in_its_way():
    column = unit("A", 100, 100, **STEADY), unit("B", 85, 100, **STEADY)
    (drag := Drag(battle(*column, unit("z", 900, 500)), 2, [1, 2])).to((125, 100))
    assert drag.movement.text == "march · 40 m · about 1 turn"


def test_foot_follow_straight_behind_archers_who_are_moving_up():
    bows = unit("B", 112, 300, "Longbowman", **STEADY)
    far = longest_shot(battle(bows, unit("b", 900, 300))["B"].sheet)
    arena = battle(unit("A", 92, 300, **STEADY), bows, unit("b", 112 + 1.25 * far, 300, men=2000))
    arena.submit(arena.attack("B", "b", "shoot"))
    places = marched(arena, arena.drag("A", (125, 300)))
    assert (places[-1], {y for _, y in places}) == ((125, 300), {300})


def test_a_unit_that_is_sent_into_a_friend_halts_at_him():
    arena = battle(
        unit("A", 100, 100, men=5, **STEADY), unit("B", 140, 100, facing=90), unit("z", 900, 500)
    )
    drag = arena.drag("A", (150, 100))
    assert len(marched(arena, drag)) == 1
    assert "A: halts, as B is where it was sent" in arena.said()
    assert drag.movement.text.endswith(f"is stopped {150 - arena['A'].at[0]:.0f} m short")


def test_a_unit_that_a_wall_keeps_from_contact_does_not_charge_for_ever():
    own, foe = unit("A", 257, 204, facing=96, **STEADY), unit("b", 135, 235, facing=4, **STEADY)
    arena = battle(own, foe, walls=[wall((143, 212), (60, 106), height=20)])
    drag = arena.drag("A", (135, 235))
    assert drag.movement.text.endswith("is stopped on the way")
    marched(arena, drag)
    assert "A: cannot get at b from there, and halts" in arena.said()


@pytest.mark.parametrize(
    ("ends", "caught"), [(((104, 150), (104, 200)), ()), (((103.5, 120), (103.5, 150)), (1,))]
)
def test_a_wall_shields_the_wing_that_is_in_a_template(ends, caught):
    wide = unit("A", 100, 100, men=1000, files=200)
    arena = battle(wide, unit("b", 700, 100), walls=[wall(*ends, height=20)])
    assert arena.survey.inside(Template("circle", (110, 175), (125, 175))).caught == caught


def test_shooters_who_are_in_range_shoot_from_where_they_stand():
    far = longest_shot(battle(unit("A", 9, 9, "Longbowman"))["A"].sheet)
    arena = battle(unit("A", 100, 300, "Longbowman", **STEADY), unit("b", 100 + 0.9 * far, 300))
    assert arena.explain("A", "b", "shoot").notes[0].endswith("from here.")
    arena.submit(arena.attack("A", "b", "shoot"))
    arena.submit(SPACE)
    assert (arena["A"].at, arena["A"].unit.shots > 0) == ((100, 300), True)


@pytest.mark.parametrize("before", [[], [unit("B", 130, 300, men=600, files=150)]])
def test_the_card_of_shooters_out_of_range_is_for_where_they_will_stand(before):
    arena = battle(unit("A", 100, 300, "Archer", **STEADY), *before, unit("b", 450, 300))
    card = arena.explain("A", "b", "shoot")
    arena.submit(card.attack)
    turns = 0
    while not arena.doing("A").startswith("shoots") and turns < 20:
        arena.submit(SPACE)
        turns += 1
    assert card.notes[0].endswith(f"It moves up for {turns} turns.")
    assert card.notes[1].endswith("from there.")
    assert card.facts == arena.explain("A", "b", "shoot").facts


CASTLE = wall((200, 100), (400, 100), (400, 500), (200, 500), (200, 100), height=6)


def test_a_high_wall_parts_those_at_its_foot_from_those_in_the_yard():
    bows = [unit("A", 196, 300, "Archer"), unit("b", 245, 300, "Archer"), unit("c", 204, 380)]
    arena = battle(*bows, unit("D", 150, 380, "Archer"), walls=[CASTLE])
    hidden = [arena.explain(*pair, "shoot").reason for pair in ("Ab", "bA")]
    assert hidden == ["Nothing of it can be seen."] * 2
    assert arena.explain("D", "c", "shoot").facts["solid_cover"] == 0.75


@pytest.mark.parametrize("goal", [(199, 300), (201.5, 300), (300, 100)])
def test_a_ram_that_is_dragged_at_a_wall_batters_it(goal):
    ram = unit("A", 170, 300, "Battering ram", men=1, **STEADY)
    arena = battle(ram, unit("b", 204, 300), walls=[CASTLE])
    drag = arena.drag("A", goal)
    assert drag.movement.text == "A against the wall"
    arena.submit(drag.command())
    for _ in range(4 if goal[1] == 300 else 30):  # round the corner
        arena.submit(SPACE)
    assert any(line.startswith("A against the wall") for line in arena.said())


def test_a_unit_that_comes_up_to_a_wall_at_a_slant_ends_with_both_wings_before_it():
    arena = battle(unit("A", 150, 200, **STEADY), unit("b", 900, 500), walls=[CASTLE])
    marched(arena, arena.drag("A", (197, 260)))
    corners = [x for x, _ in arena.survey.bodies[1].as_block.outline]
    assert 196 < max(corners) < 200


def test_a_wide_unit_squares_up_to_a_wall_where_it_was_sent():
    wide = unit("A", 100, 180, men=400, files=100, **STEADY)
    arena = battle(wide, unit("b", 900, 500), walls=[CASTLE])
    drag = arena.drag("A", (175, 255))
    assert drag.movement.facing == pytest.approx(0)
    marched(arena, drag)
    assert (arena["A"].at, arena["A"].facing) == (pytest.approx((175, 255), abs=0.1), 0)


def test_a_machine_that_is_dragged_near_a_wall_marches_there():
    arena = battle(unit("A", 300, 300, "Onager", men=1), unit("b", 900, 500), walls=[CASTLE])
    assert arena.drag("A", (203, 300)).movement.text.startswith("march")


def test_a_barn_before_a_straight_wall_does_not_put_its_garrison_outside():
    walls = [wall((200, 0), (200, 600), height=6), wall((40, 20), (50, 20), (50, 30), height=4)]
    walls.append(wall((440, 20), (450, 20), (450, 30), height=4))
    for barn in walls[1:]:
        arena = battle(unit("A", 130, 300, "Archer"), unit("b", 204, 300), walls=[walls[0], barn])
        assert arena.explain("A", "b", "shoot").facts["solid_cover"] == 0.75


def test_the_turn_order_says_why_an_order_to_shoot_is_not_carried_out():
    arena = battle(unit("A", 150, 300, "Archer"), unit("b", 245, 300), walls=[CASTLE])
    arena.submit(arena.attack("A", "b", "shoot", forced=True))
    assert arena.doing("A") == "is to shoot at b, and cannot. Nothing of it can be seen."


def test_the_log_calls_a_secret_door_a_wall():
    door = wall((110, 96), (110, 104), kind="door", secret=True, structure=60)
    ram = unit("A", 105, 100, "Battering ram", men=2)
    arena = battle(ram, unit("b", 700, 100), walls=[door])
    said = []
    for command in (c.Batter(1, (110, 100)), *[SPACE] * 8):
        arena.submit(command)
        said += arena.said()
    assert any("structure points" in line for line in said)
    assert "The wall is breached" in said
    assert "door" not in " ".join(said)


def test_the_log_says_that_a_wheel_ends_an_attack():
    arena = battle(unit("A", 100, 100), unit("b", 300, 100))
    arena.submit(arena.attack("A", "b"))
    arena.submit(c.Turn({1: 15}))
    assert arena.said() == ["A: gives up its attack, and is to wheel to 15°"]


def test_the_men_of_a_routing_unit_run_when_it_is_played_man_by_man():
    arena = battle(unit("A", 100, 100), unit("b", 105.5, 100))
    arena.submit(c.Edit((2,), "routed", True))
    arena.submit(c.OpenContact(1, 2))
    start = arena["b 9"].at
    for _ in range(3):
        arena.submit(SPACE)
    assert arena["b 9"].at[0] > start[0] + 3
