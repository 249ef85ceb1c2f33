"""The other games, through the window."""

import pytest
from PySide6.QtWidgets import QDialog, QPushButton

from gm import CTRL, SHIFT

HEX = 150 * 0.9144


def test_a_click_declares_a_shift_click_rolls_and_the_card_speaks_of_feet(gm):
    gm.open("13_warehouse.toml")
    gm.key("Escape")
    gm.click("Reporter")
    gm.point("Gangster 4")
    assert (gm.turn.heading.text(), "60 ft" in gm.tags()) == ("Turn 1", True)  # 18.25 m
    gm.click("Gangster 4")
    assert gm.log.entries[-1].report.text == "Reporter declares an attack on Gangster 4"
    assert gm.selected != ["Reporter"]
    gm.key("Escape")
    gm.click("Reporter")
    gm.click("Gangster 4", SHIFT)
    assert any(entry.report.roll for entry in gm.log.entries)


def test_a_grapple_and_a_parry_by_keys_with_real_dice(gm):
    gm.open("11_death_pit.toml")
    gm.key("D", "Escape")
    gm.click("Sauran")
    gm.key("I", keys=SHIFT)
    gm.roll(20, 3, 2, 1)
    gm.key("D", keys=SHIFT)
    gm.key("Escape")
    gm.click("Thrall")
    gm.key("3")
    gm.click("Sauran")
    gm.roll(1, 13)
    assert gm.state("Sauran") == ("held", "dodging")


def test_a_machine_is_dragged_from_hex_to_hex_on_its_segment(gm):
    gm.open("15_scouts.toml")
    gm.key("D", "Space")
    gm.roll(4, 6, 7, 9)
    assert (gm.turn.heading.text(), gm.desk.agenda[0].timeline[3]) == (
        "Round 1, segment 4",
        (True, True),
    )
    x, y = gm["STADES"].at
    gm.drag("STADES", (x + 4.3 * HEX, y + 20))
    assert (round((gm["STADES"].at[0] - x) / HEX, 3), gm["STADES"].at[1]) == (4, y)


def test_a_cone_selects_those_whom_a_blast_then_hits(gm):
    gm.open("20_drake.toml")
    gm.key("V", keys=SHIFT)
    gm.drag((15, 8.3), (8, 8.3))
    gm.key("Y")
    gm.press(gm.world.go)
    assert all(gm[name].wounds for name in ("Knight", "Man-at-arms 1"))
    assert not gm["Archer"].wounds


def test_a_new_game_from_the_gallery_and_on_the_same_map(gm):
    (new,) = (
        b
        for b in gm.window.gallery.findChildren(QPushButton)
        if b.accessibleName() == "Empty map for Lorica"
    )
    gm.press(new)
    gm.type("2 onagers", into=gm.ready.search)
    gm.click((5 * HEX, 5 * HEX))
    assert [one.sheet.hull for one in gm.game.fighters.values()] == [90, 90]
    gm.key("Escape")
    gm.key("A", "C", keys=CTRL)
    gm.pick("Andras", gm.window.file_menu.other_games)
    assert (gm.game.ruleset, gm.game.board.hexes, gm.game.fighters) == ("andras", False, {})
    gm.view.setFocus()
    gm.key("V", keys=CTRL)
    assert "another game" in gm.window.notice.message.text()


def test_every_tab_and_dialog_opens_in_every_game(gm):
    for name in ("12_caravan", "14_temple", "16_river_line", "18_mard_duel", "19_bridge"):
        gm.open(f"{name}.toml")
        gm.desk.select([1])
        for tab in ("Act", "World", "Fighter", "Add", "Table", "Override", "Map", "Log"):
            gm.tabs.turn_to(tab)
        gm.desk.select([1])
        gm.key("F3", "F4", "F5")
        assert gm.overlay()
        gm.key("F3", "F4", "F5")
        for opens in (gm.window.controls._catalogues, gm.window.controls._house_numbers):
            opens()
        for dialog in gm.window.findChildren(QDialog):
            dialog.close()
        gm.window.activateWindow()
        gm.wait_while(lambda: not gm.window.isActiveWindow())
        assert gm.ready.found


def test_a_brush_on_hexes_is_as_wide_in_hexes(gm):
    gm.open("15_scouts.toml")
    gm.brush("Pillar", width=2)
    gm.click((8 * HEX, 6 * HEX))
    xs = [x for x, _ in gm.game.board.walls[-1].points]
    assert round((max(xs) - min(xs)) / HEX, 1) == 2


def test_a_game_in_feet_is_named_in_the_title_and_takes_heights_in_feet(gm):
    gm.open("20_drake.toml")
    assert gm.window.windowTitle() == "The drake’s lair – Andras – Lanik"
    gm.desk.select([gm["Drake"].id])
    gm.key("I")
    gm.set(gm.inspector.editors["elevation"].widget, 10)
    assert gm["Drake"].elevation == pytest.approx(3.048)
    assert gm.log.entries[-1].report.text == "Drake: elevation (ft) set to 10"
