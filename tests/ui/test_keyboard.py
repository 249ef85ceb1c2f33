"""An evening with no mouse."""

import math
from collections import Counter
from operator import attrgetter

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLabel

from arena import Arena, encounters, hero, orc, wall
from gm import CTRL, PLAIN, SHIFT
from lanik_qt.files.saves import save_game
from lanik_qt.model.plane import between
from lanik_qt.rules.registry import GAMES
from lanik_qt.ui.panels.keys import KeysDialog


def test_an_encounter_is_chosen_by_arrows_and_enter(gm):
    gm.key("Right", "Right", "Down", "Up", "Return")
    assert gm.game.title == "A duel at dawn"


def test_fighters_are_placed_by_arrows_and_enter_and_newcomers_are_enemies(gm):
    gm.key("N", keys=CTRL)
    for words, way in (("2 knights", "Left"), ("3 orcs", "Right")):
        gm.key("F", keys=CTRL)
        gm.type(words)
        gm.key(*[way] * 4, "Return", "Escape", "L")
    assert [one.side for one in gm.game.fighters.values()] == ["heroes"] * 2 + ["enemies"] * 3
    assert gm["Orc 1"].at[0] > gm["Knight 1"].at[0] + 5


def test_a_focused_button_keeps_space_and_answers_to_enter(gm):
    gm.open("1_duel.toml")
    pressed = []
    gm.turn.forecast.clicked.disconnect()
    gm.turn.forecast.clicked.connect(lambda: pressed.append(1))
    gm.turn.forecast.setFocus()
    gm.key("Space", "Return")
    assert (pressed, gm.game.segment) == ([1, 1], 1)
    gm.key("Escape", "Space")
    assert gm.game.segment == 2


def test_doors_the_fallen_and_the_context_menu_have_keys(gm, tmp_path):
    arena = Arena(
        hero("H", 4, 5), orc("Dead", 9, 9, wounds=99), walls=[wall((5, 4), (5, 6), kind="door")]
    )
    save_game(arena.history, tmp_path / "g.lanik")
    gm.open(tmp_path / "g.lanik")
    gm.key("N", "O", keys=SHIFT)
    assert gm.game.open_doors == {1}
    gm.key("N", "F10", keys=SHIFT)
    assert gm.selected == ["Dead"]
    menu = QApplication.activePopupWidget()
    assert "Edit Dead" in [each.text() for each in menu.actions()]
    menu.close()


def test_every_tab_is_reached_and_entered(gm):
    gm.open("1_duel.toml")
    seen = []
    for _ in range(gm.tabs.count()):
        gm.key("PageDown", keys=CTRL)
        seen.append(gm.tabs.current)
    assert sorted(seen) == sorted(map(gm.tabs.tabText, range(gm.tabs.count())))
    gm.key("N", "I")
    gm.key("I", keys=CTRL)
    assert QApplication.focusWidget() is gm.inspector.editors["name"].widget


def test_the_list_of_keys_has_every_menus(gm):
    gm.open("1_duel.toml")
    gm.key("F1")
    listed = {label.text() for label in gm.window.findChild(KeysDialog).findChildren(QLabel)}
    menus = (*gm.window.controls.menus, gm.window.file_menu)
    assert {a.iconText() for menu in menus for a in menu.actions() if a.shortcuts()} <= listed


@pytest.mark.parametrize("game", GAMES)
def test_no_key_means_two_things(gm, game):
    gm.open(encounters(game)[0])
    actions = gm.window.findChildren(QAction)
    keys = Counter(key.toString() for each in actions for key in each.shortcuts())
    assert [key for key, times in keys.items() if times > 1] == []


def test_tab_goes_through_the_gallery_in_reading_order(gm):
    tiles = gm.window.gallery.tiles
    while QApplication.focusWidget() is not tiles[0]:
        gm.key("Tab")
        assert not QApplication.focusWidget().accessibleName().startswith("Empty map for")
    gm.key("Tab")
    assert QApplication.focusWidget() is tiles[1]


def test_a_template_is_laid_from_the_selected_fighter_who_stays_put(gm, stage):
    stage(hero("H", 5, 5), orc("Near", 8, 5), orc("Aside", 5, 9))
    gm.desk.select([gm["H"].id])
    gm.key("V", keys=SHIFT)
    gm.key("Return", *["Right"] * 4, "Space", "Return")
    (cone,) = gm.game.templates
    assert (cone.start, cone.end, gm.selected) == ((5, 5), (9, 5), ["Near"])
    assert (gm["H"].at, gm.game.segment) == ((5, 5), 1)


def test_escape_drops_what_the_keys_are_dragging_out(gm, stage):
    stage(hero("H", 5, 5))
    gm.key("C", keys=SHIFT)
    gm.key("Up", "Return", "Right", "Right", "Escape", "Right", "Return", "Right", "Return")
    (circle,) = gm.game.templates
    assert math.dist(circle.start, circle.end) == 1


def test_the_ruler_measures_in_squares_and_with_shift_in_quarters(gm, stage):
    stage(hero("H", 5, 5))
    gm.desk.select([gm["H"].id])
    gm.key("R", "Return", *["Right"] * 4, "Down", "Down")
    gm.key(*["Down"] * 4, keys=SHIFT)
    gm.key("Return")
    assert gm.tags("tool") == ["5 m · range class short"]


def test_a_jump_is_aimed_by_the_arrows(gm, stage):
    stage(hero("H", 5, 5))
    gm.desk.select([gm["H"].id])
    gm.key("Y")
    gm.press(gm.world.buttons["jump"])
    gm.key("Right")
    assert (gm["H"].at, gm.desk.session.history.cursor) == ((5, 5), 0)
    gm.key("Return")
    assert (gm["H"].at, gm.desk.session.history.last.label) == ((6, 5), "jump")


def test_a_room_with_a_door_and_a_wall_are_drawn_and_picked_by_keys(gm, stage):
    stage()
    gm.brush("Room")
    gm.key("Return", "Return", *["Right"] * 4, *["Down"] * 3, "Return")
    (room,) = gm.game.board.floors
    assert sorted(room.points) == [(15, 10), (15, 13), (19, 10), (19, 13)]
    gm.brush("Door")
    gm.key("Left", "Left", "Return")
    assert between(*gm.game.board.doors[0].points) == (17, 13)
    gm.brush("Wall")
    gm.key("Down", "Return", "Down", "Return", "Right", "Return", "Return")
    assert gm.game.board.walls[-1].points == ((17, 14), (17, 15), (18, 15))
    gm.brush("Pick")
    gm.key("Left", "Return", "Down")
    assert gm.game.board.walls[-1].points[0] == (17, 14.5)


def test_the_arrows_place_no_one_off_the_map_or_out_of_view(gm, stage):
    stage()
    gm.key(*["Plus"] * 6)
    gm.key("F", keys=CTRL)
    gm.type("knight")
    gm.key(*["Down"] * 15, "Return")
    assert gm.game.board.holds(gm["Knight"].at)
    assert gm.view.viewport().rect().contains(gm.pixel("Knight"))


def test_a_deeds_button_keeps_the_keys_once_it_is_pressed(gm):
    gm.open("1_duel.toml")
    gm.key("M")
    gm.deeds.buttons["hold"].setFocus()
    gm.key("Space", "Space")
    assert (gm.game.segment, gm.desk.session.history.cursor) == (1, 2)


def test_another_tab_gives_the_keys_back_to_the_map(gm):
    gm.open("1_duel.toml")
    gm.tabs.turn_to("Table")
    gm.players.buttons["Freeze"].setFocus()
    gm.key("L", "Space")
    assert (gm.game.segment, gm.log.dice.text()) == (2, "")


def test_the_tabs_stay_put_and_passing_through_them_keeps_the_selection(gm):
    gm.open("1_duel.toml")
    selected, places = gm.selected, set()
    for _ in range(gm.tabs.count()):
        gm.key("Tab", keys=CTRL)
        QApplication.processEvents()
        places.add(gm.tabs.tabBar().mapTo(gm.window, QPoint()).y())
    assert (len(places), len(selected), gm.selected) == (1, 1, selected)


def test_the_log_is_entered_at_its_latest_line(gm):
    gm.open("1_duel.toml")
    gm.key("Space", "Space")
    gm.key("I", keys=CTRL)
    gm.key("Up")
    assert gm.log.rows.currentIndex().row() == len(gm.log.entries) - 2 > 0


def test_escape_puts_away_a_complaint_and_the_card_before_the_selection(gm):
    gm.open("1_duel.toml")
    gm.key("O", keys=SHIFT)
    gm.key("T")
    assert (gm.window.notice.isVisible(), gm.card.isVisible()) == (True, True)
    gm.key("Escape")
    assert (gm.window.notice.isVisible(), gm.card.isVisible()) == (False, True)
    gm.key("Escape")
    assert (gm.card.isVisible(), len(gm.selected)) == (False, 1)
    gm.key("Escape")
    assert not gm.selected


@pytest.mark.parametrize("enter", ["Return", "Enter"])
def test_shift_and_either_enter_makes_the_planned_moves(gm, stage, enter):
    stage(
        hero("H", 5, 5, weapon="shortbow"), orc("O", 25, 5, automatic=True, temperament="berserk")
    )
    gm.key("T")
    gm.key(enter, keys=SHIFT)
    assert gm["O"].at[0] < 25
    assert gm["H"].sheet.weapon == gm.desk.session.history.start.fighters[1].sheet.weapon


def test_the_arrows_step_the_tables_frame_while_it_is_in_hand(gm, stage):
    stage(hero("H", 5, 5))
    gm.tabs.turn_to("Table")
    for name in ("True scale", "Drag it"):
        gm.press(gm.players.buttons[name])
    gm.key("Right", "Down", "Down")
    assert (gm.players.display.centre, gm["H"].at) == (pytest.approx((6, 7)), (5, 5))


@pytest.mark.parametrize("key", [("Z", CTRL), ("Backspace", PLAIN)])
def test_taking_back_a_room_that_the_keys_began_leaves_enter_in_step(gm, stage, key):
    stage()
    gm.brush("Room")
    gm.key("Return", "Return", "Right", "Down")
    gm.key(key[0], keys=key[1])
    gm.key("Return", "Right", "Right", "Down", "Return")
    assert min(gm.game.board.floors[0].points) == (16, 11)


def test_a_click_ends_what_enter_began(gm, stage):
    stage()
    gm.brush("Room")
    gm.key("Return", "Return", "Right")
    gm.click((20, 14))
    assert sorted(gm.game.board.floors[0].points)[::3] == [(15, 10), (20, 14)]


def test_the_keys_cut_a_wall_and_the_eraser_shows_all_that_a_click_would_take(gm, stage):
    stage(walls=[wall((5, 10), (25, 10), (25, 15))])
    gm.brush("Erase")
    gm.point((15, 10))
    assert ((5, 10), (25, 10), (25, 15)) in [mark.points for mark in gm.scene.tool.marks]
    gm.key("Return", "Return", "Right", "Right", "Return")
    assert len(gm.game.board.walls) == 2


def test_backspace_in_the_map_tab_removes_no_fighter(gm, stage):
    stage(hero("H", 5, 5))
    gm.brush("Wall")
    gm.desk.select([gm["H"].id])
    gm.key("Backspace")
    assert gm.game.fighters


def test_on_hexes_the_crosshair_keeps_to_their_centres(gm):
    gm.open("15_scouts.toml")
    gm.key("N", "R", "Return")
    y = gm.view.crosshair.at[1]
    gm.key(*["Right"] * 5)
    assert (gm.view.crosshair.at[1], gm.tags("tool")) == (pytest.approx(y), ["5 hexes"])


def test_twelve_squares_of_five_feet_are_sixty(gm):
    gm.window.file_menu.empty_map("talislanta")
    gm.key("L", keys=SHIFT)
    gm.key(*["Left"] * 6, "Return", *["Right"] * 12, "Return")
    assert math.dist(*attrgetter("start", "end")(gm.game.templates[0])) == pytest.approx(
        60 * 0.3048
    )


def test_enter_reveals_nothing_at_a_crosshair_that_is_not_seen(gm, stage):
    stage(hero("H", 5, 5), orc("O", 25, 5), fog="by hand")
    gm.tabs.turn_to("Table")
    gm.press(gm.players.buttons["Reveal"])
    gm.key("N", "Return")
    assert not gm.game.patches
    gm.key("Return")
    gm.key("Return", keys=SHIFT)
    assert [patch.shown for patch in gm.game.patches] == [True, False]
