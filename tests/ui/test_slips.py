"""Double clicks, numbers that do not fit, and keys at the wrong moment."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from arena import hero, orc
from gm import CTRL, GM, LEFT, PLAIN, SHIFT
from lanik_qt.model.commands import Edit, SetWeather
from lanik_qt.model.plane import between, length
from lanik_qt.ui.panels.house import HouseDialog


@pytest.fixture
def gm(gm):
    gm.open("5_archers.toml")
    return gm


def override(gm):
    gm.click("Archer 2")
    gm.point("Bandit 1")
    gm.key("O")
    QApplication.processEvents()
    return gm.overrides


def test_the_overrides_follow_the_light_and_the_place(gm):
    panel = override(gm)
    gm.desk.submit(SetWeather(0, "dark"))
    gm.set(panel.editors["light"].widget, "moonlight")
    assert gm.log.entries[-1].report.text == "The GM sets light on him to moonlight"
    gm.desk.submit(SetWeather(0, "day"))
    assert panel.editors["light"].widget.currentText() == "moonlight"
    gm.set(panel.editors["soft_cover"].widget, 25)
    assert gm.log.entries[-1].report.text == "The GM sets soft cover to 25%"


def test_the_overrides_outlast_a_change_of_weapon_or_posture(gm):
    gm.open("3_shield_wall.toml")
    a, b = next((i.actor, i.target) for i in gm.desk.agenda if i.action)
    gm.desk.select([a])
    gm.point(gm.game.fighters[b].at)
    gm.key("O")
    for edit in (
        ("sheet.weapon", gm.desk.armoury.gear("weapons")["longbow"]),
        ("posture", "lying"),
    ):
        gm.desk.submit(Edit((a,), *edit))
        facts = gm.desk.session.judge.assess(gm.overrides._attack).measurements
        assert list(gm.overrides.editors) == [fact.field.key for fact in facts]


def test_the_overrides_come_back_when_a_battle_is_undone(gm):
    panel = override(gm)
    gm.click((20, 2))  # or the next click would be a shot
    gm.click("Bandit 2")
    gm.click("Bandit 3", keys=CTRL)
    gm.key("U", keys=CTRL)
    assert (gm.game.embattled, panel.roll.isVisible(), panel.editors) == (True, True, {})
    gm.key("Z", keys=CTRL)
    assert panel.editors["soft_cover"].widget.isEnabled()


def test_a_double_click_rolls_one_attack(gm):
    roll = override(gm).roll
    gm.click_twice(roll.rect().center(), roll)
    assert gm.desk.session.history.cursor == 1


def test_undo_during_a_drag_calls_off_the_drag_alone(gm):
    gm.key("Space")
    gm.key("C", keys=SHIFT)
    gm.hold((5, 5), (8, 5))
    gm.key("Z", keys=CTRL)
    gm.carry((9, 5))
    gm.let_go()
    assert (gm.game.segment, gm.game.templates) == (2, ())
    gm.drag((5, 5), (8, 5))
    assert len(gm.game.templates) == 1


def test_a_double_click_sets_down_one_note_and_leaves_it_the_keys(gm):
    gm.brush("GM’s note")
    gm.click_twice((5, 5))
    gm.type("pit trap")
    assert ([note.text for note in gm.game.board.notes], gm.game.segment) == (["pit trap"], 1)


def test_a_pillar_that_is_small_on_the_screen_is_handled_whole(gm):
    before = len(gm.game.board.walls)
    gm.brush("Pillar")
    gm.click_twice((5, 5))
    (pillar,) = gm.game.board.walls[before:]
    gm.brush("Pick")
    gm.click(edge := pillar.points[0])
    gm.drag(edge, (edge[0] + 3, edge[1]))
    moved = gm.game.board.walls[-1].points
    assert [b[0] - a[0] for a, b in zip(pillar.points, moved, strict=True)] == pytest.approx(
        [3] * len(moved), abs=0.01
    )
    gm.key("Delete")
    assert len(gm.game.board.walls) == before


@pytest.mark.parametrize("typed", ["4000000", "1.5", "-3", "2d6", "1/2", "1.000", "+99999"])
def test_a_number_that_does_not_fit_is_refused_whole(gm, typed):
    gm.click("Archer 2")
    gm.key("I")
    health = gm["Archer 2"].sheet.health
    gm.set(field := gm.inspector.editors["sheet.health"].widget, typed)
    complaint = gm.window.findChild(QLabel, "complaint")
    assert f"“{typed}” was not taken. It must be a whole number from 1" in complaint.text()
    gm.key("Backspace", "Tab")
    assert (gm["Archer 2"].sheet.health, field.value()) == (health, health)


@pytest.mark.parametrize(
    ("typed", "taken"), [("1,5", 1.5), (",5", 0.5), ("+2.", 2), ("1.500", 1.5), ("1,500", 0)]
)
def test_decimals_are_taken_unless_they_may_be_thousands(gm, typed, taken):
    gm.click("Archer 2")
    gm.key("I")
    gm.set(gm.inspector.editors["torch"].widget, typed)
    assert gm["Archer 2"].torch == taken


@pytest.mark.parametrize(("typed", "height"), [("Full", None), ("0", None), (" ", None), ("-1", 2)])
def test_a_blank_is_typed_as_its_word_or_nothing(gm, typed, height):
    gm.brush("Wall", height=2)
    gm.set(gm.editor.form.editors["height"].widget, typed)
    assert gm.editor.easel.brushes["Wall"].thing.height == height


def test_a_button_does_not_act_on_a_refused_number(gm):
    panel = override(gm)
    panel.editors["attack_modifier"].take_focus()
    gm.key("5", "0", "0")
    gm.press(panel.roll)
    assert gm.desk.session.history.cursor == 0
    gm.press(panel.roll)
    assert gm.desk.session.history.cursor == 1


def test_the_value_of_the_first_goes_to_all_who_are_selected(gm):
    gm.desk.submit(Edit((gm["Archer 1"].id,), "wounds", 3))
    gm.click("Archer 1")
    gm.click("Archer 2", keys=CTRL)
    gm.key("I")
    gm.inspector.editors["name"].take_focus()
    gm.key("Return")
    gm.set(gm.inspector.editors["wounds"].widget, 3)
    assert (gm["Archer 2"].wounds, gm.desk.session.history.cursor) == (3, 2)


def test_while_a_die_is_awaited_nothing_else_is_taken_or_hides_it(gm):
    gm.open("1_duel.toml")
    gm.key("D", "Space")
    gm.tabs.turn_to("Fighter")
    gm.set(wounds := gm.inspector.editors["wounds"].widget, 4)
    assert (wounds.value(), gm.turn.die.hasFocus()) == (0, True)
    gm.tabs.turn_to("Map")
    gm.brush("GM’s note")
    gm.click((3, 3))
    assert (gm.game.board.notes, gm.turn.die.isVisible()) == ((), True)
    gm.key("Escape")
    assert not gm.turn.isVisible()


@pytest.mark.parametrize("die", "16")
def test_rolling_the_rest_keeps_the_die_that_is_typed(gm, die):
    gm.open("1_duel.toml")
    gm.key("D", "Space", die)
    gm.press(next(b for b in gm.turn.findChildren(QPushButton) if b.text() == "Roll the rest"))
    (initiative, *_) = gm.log.entries[0].report.scores
    assert [part.value for part in initiative.parts if part.name == "d6"] == [int(die)]


def test_a_double_click_adds_one_band_and_swings_a_door_once(gm):
    before = len(gm.game.fighters)
    gm.key("F", keys=CTRL)
    gm.type("8 orcs")
    gm.click_twice((20, 10))
    assert len(gm.game.fighters) == before + 8
    gm.open("6_brawl.toml")
    door, opened = gm.game.board.doors[0], gm.game.open_doors
    gm.click_twice(between(*door.points))
    assert gm.game.open_doors == opened ^ {door.id}


@pytest.mark.parametrize(("key", "keys"), [("Z", CTRL), ("Escape", PLAIN)])
def test_a_drag_out_of_the_palette_can_be_called_off(gm, key, keys):
    gm.key("Space", "P")
    QApplication.processEvents()
    game, port = gm.game, gm.ready.list.viewport()
    QTest.mousePress(port, LEFT, PLAIN, QPoint(60, 20))
    gm.key(key, keys=keys)
    there = port.mapFromGlobal(gm.view.viewport().mapToGlobal(gm.pixel((20, 10))))
    QTest.mouseRelease(port, LEFT, PLAIN, there)
    assert gm.game is game


def test_undo_in_the_house_numbers_takes_back_only_those(gm):
    gm.key("Space")
    gm.key("H", keys=CTRL | SHIFT)
    (house := gm.window.findChild(HouseDialog)).activateWindow()
    QApplication.processEvents()
    GM(house).type("2", into=house.editors["second_weapon"].widget)
    assert gm.game.house == {"second_weapon": 2}
    GM(house).key("Z", "Z", keys=CTRL)
    assert (gm.game.house, gm.game.segment) == ({}, 2)


def test_walls_show_in_the_dark_while_they_are_edited(gm):
    gm.desk.submit(SetWeather(0, "dark"))
    gm.brush("Wall")
    gm.drag((3, 3), (9, 3))
    gm.point((20, 10))

    def lightest():
        picture, at = gm.view.viewport().grab().toImage(), gm.pixel((6, 3))
        return max(picture.pixelColor(at.x(), at.y() + n).lightness() for n in (-1, 0, 1))

    assert lightest() > 180
    gm.key("Escape", "Escape")
    assert (gm.editing, lightest() < 100) == (False, True)


def test_a_button_that_goes_while_it_is_held_does_nothing(gm):
    roll = override(gm).roll
    QTest.mousePress(roll, LEFT)
    gm.tabs.turn_to("Log")
    QTest.mouseRelease(roll, LEFT)
    assert gm.desk.session.history.cursor == 0


def test_a_switch_stays_as_it_was_if_a_number_is_refused(gm):
    controls = gm.window.controls
    (dice,) = (a for menu in controls.menus for a in menu.actions() if a.iconText() == "Real dice")
    controls.wind.take_focus()
    gm.key("9", "9")
    dice.trigger()
    assert (dice.isChecked(), gm.desk.real_dice) == (False, False)


def test_space_and_delete_do_nothing_while_a_template_is_dragged_out(gm):
    gm.open("1_duel.toml")
    gm.key("C", keys=SHIFT)
    gm.hold((5, 5), (8, 5))
    gm.key("Space", "Delete")
    assert gm.desk.selection and gm.desk.session.history.cursor == 0


def test_a_double_click_on_an_enemy_is_one_attack(gm):
    gm.open("3_shield_wall.toml")
    gm.key("Space")
    target = next(each.target for each in gm.desk.agenda if each.action)
    gm.point(at := gm.game.fighters[target].at)
    gm.click_twice(at)
    assert (gm.desk.session.history.cursor, gm.desk.actor == target) == (2, False)


@pytest.mark.parametrize("away", ["tab", "map"])
def test_an_unfinished_wall_stays_on_its_map(gm, away):
    gm.window.file_menu.empty_map()
    gm.brush("Wall")
    for corner in ((2, 2), (6, 2), (6, 6)):
        gm.click(corner)
    if away == "tab":
        gm.key("P")
    else:
        gm.press(gm.editor.whole.blank)
    assert [wall.points for wall in gm.game.sites[1].board.walls] == [((2, 2), (6, 2), (6, 6))]


def test_a_map_that_is_made_smaller_says_what_is_left_outside(gm):
    gm.window.file_menu.empty_map("andras")
    gm.brush("Room")
    gm.hold((3.05, 3.05), (9.1, 6.1))
    assert gm.tags("tool") == ["20 × 10 ft"]
    gm.let_go()
    gm.set(gm.editor.whole.form.editors["wide"].widget, 5)
    assert gm.window.notice.message.text() == "Beyond the map’s edge now: 2 parts."


def test_a_room_that_is_arrowed_through_another_arrives_with_its_door(gm):
    gm.window.file_menu.empty_map()
    gm.brush("Room")
    gm.drag((2, 2), (6, 6))
    gm.drag((7, 2), (10, 9))
    gm.brush("Door")
    gm.click((4, 2))
    gm.brush("Pick")
    gm.click((4, 4))
    gm.key(*["Right"] * 20)
    gm.key("D", keys=CTRL)
    board = gm.game.board
    assert [between(*door.points) for door in board.doors] == [(14, 2), (19, 2)]
    assert sum(length(wall.points) for wall in board.walls) == pytest.approx(52, abs=0.01)


def test_a_band_that_is_typed_after_the_first_hero_is_offered_as_enemies(gm):
    gm.key("N", keys=CTRL)
    for words, at in (("swordsman", (5, 5)), ("8 orcs", (20, 10))):
        gm.key("F", keys=CTRL)
        gm.type(words)
        gm.click(at)
        gm.key("Escape")
    assert [one.side for one in gm.game.fighters.values()] == ["heroes", *["enemies"] * 8]


def test_the_card_hides_no_fighter(gm):
    gm.open("15_scouts.toml")
    gm.click("STADES")
    gm.point("Onager")
    box = gm.card.geometry().translated(-gm.view.pos())
    assert gm.card.isVisible()
    assert not any(box.contains(gm.view.pixel(one.at)) for one in gm.game.fighters.values())


def test_no_name_lies_on_one_who_is_dying(gm, stage):
    stage(hero("Casmund", 10, 10), hero("Perodra", 10, 10.9, wounds=19), orc("O", 25, 10))
    gm.view.zoom_by(35 / gm.scene.zoom)
    gm.scene.place_labels()
    casmund, perodra = (gm.scene.tokens.by_id[gm[name].id] for name in ("Casmund", "Perodra"))
    assert perodra.tag and casmund.label.isVisible() and casmund.label.offset().y() < 0


def test_a_button_for_several_names_no_one_weapon(gm, stage):
    stage(hero("A", 5, 5, weapon="longsword"), hero("B", 8, 5, weapon="maul"))
    gm.key("A", keys=CTRL)
    gm.tabs.turn_to("Act")
    assert gm.deeds.buttons["drop"].text() == "Drop"


def test_the_fallen_gets_his_name_back_when_the_crowd_round_him_leaves(gm, stage):
    places = {"A": (10, 8.9), "B": (10, 11.1), "C": (8.9, 10), "D": (11.1, 10)}
    ring = (hero(name, *at) for name, at in places.items())
    stage(hero("Perodra", 10, 10, wounds=19), *ring, orc("O", 25, 10))
    gm.view.zoom_by(35 / gm.scene.zoom)
    gm.scene.place_labels()
    label = gm.scene.tokens.by_id[gm["Perodra"].id].label
    assert not label.isVisible()
    gm.drag("B", (10, 15), keys=SHIFT)
    assert label.isVisible()


def test_real_dice_are_still_on_at_the_next_start(start):
    (gm := start()).open("1_duel.toml")
    gm.key("D", "G")
    gm.window.close()
    (gm := start()).open("1_duel.toml")
    gm.key("Space")
    assert (gm.desk.throw is not None, gm.scene.backdrop.grid) == (True, False)


@pytest.mark.parametrize("spare", ["4", "12"])
def test_a_die_too_many_changes_nothing(gm, spare):
    gm.open("1_duel.toml")
    gm.key("D", "Space")
    for roll in "6193":
        gm.type(roll)
    before = gm.game
    gm.type(spare)
    assert gm.game is before
    assert gm.window.notice.message.text().startswith("No more dice")
    gm.key("Escape", "4")
    assert gm.game.fighters[gm.desk.actor].sheet.damage == "disarm"


def test_a_digit_that_no_die_asked_for_says_what_it_did(start):
    (gm := start()).open("1_duel.toml")
    gm.desk.select([1])
    gm.key("4")
    assert gm.window.notice.message.text().endswith("now attacks by “disarm”.")
