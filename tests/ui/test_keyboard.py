"""An evening with no mouse."""

from collections import Counter

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLabel

from arena import Arena, encounters, hero, orc, wall
from gm import CTRL, SHIFT
from lanik_qt.files.saves import save_game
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
