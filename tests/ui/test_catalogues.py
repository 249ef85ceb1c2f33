import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from gm import CTRL, LEFT, NO_BUTTON, PLAIN, SHIFT
from lanik_qt.ui import dialogs
from lanik_qt.ui.panels.catalogues import CatalogueDialog
from lanik_qt.ui.panels.house import HouseDialog


def test_eight_orcs_at_once(gm):
    gm.key("N", "F", keys=CTRL)
    gm.type("8 orcs")
    gm.click((10, 10))
    assert gm.selected == [f"Orc {n}" for n in range(1, 9)]
    survey = gm.desk.session.survey
    assert all(survey.ground(body).fits(body.at) for body in survey.bodies.values())
    gm.key("Z", keys=CTRL)
    assert not gm.game.fighters


def test_a_band_keeps_to_the_side_of_the_wall_that_was_clicked(gm):
    gm.open("6_brawl.toml")
    gm.key("F", keys=CTRL)
    gm.type("6 bandits")
    gm.click((1.7, 6.8))
    assert len(gm.selected) == 6
    assert all(gm[name].at[0] > 1 for name in gm.selected)


def test_dragging_one_out_of_the_palette(gm):
    gm.key("N", keys=CTRL)
    QApplication.processEvents()
    port = gm.ready.list.viewport()
    start = gm.ready.list.visualRect(gm.ready.list.model().index(2, 0)).center()
    screen = gm.view.viewport().mapToGlobal(gm.pixel((6, 7)))
    QTest.mousePress(port, LEFT, PLAIN, start)
    there = QPointF(port.mapFromGlobal(screen))
    QApplication.sendEvent(
        port, QMouseEvent(QEvent.Type.MouseMove, there, QPointF(screen), NO_BUTTON, LEFT, PLAIN)
    )
    assert gm.tags("tool") == ["Archer (heroes)"]
    QTest.mouseRelease(port, LEFT, PLAIN, there.toPoint())
    assert gm["Archer"].at == pytest.approx((6, 7), abs=0.05)
    assert gm.view.tool is gm.play


@pytest.fixture
def dialog(gm):
    gm.open("1_duel.toml")
    gm.key("C", keys=CTRL | SHIFT)
    found = gm.window.findChild(CatalogueDialog)
    found.activateWindow()
    QApplication.processEvents()
    return found


def enter(dialog, words, row=None, key=None):
    if row:
        rows = list(map(dialog.model.row_name, range(dialog.model.rowCount())))
        index = dialog.model.index(rows.index(row), dialog.model.keys.index(key))
        dialog.view.scrollTo(index)
        QTest.mouseClick(
            dialog.view.viewport(), LEFT, PLAIN, dialog.view.visualRect(index).center()
        )
    for letter in words:
        QTest.keyClick(dialog.windowHandle(), letter)
    QTest.keyClick(dialog.windowHandle(), Qt.Key.Key_Return)
    QApplication.processEvents()


def test_a_row_is_edited_copied_renamed_and_then_given_to_a_fighter(gm, dialog):
    enter(dialog, "0,9", "mace", "length")
    assert dialog.name.text() == "flail"  # Enter moves down
    enter(dialog, "many", "mace", "wound")
    enter(dialog, "", "mace", "wound")
    assert "“wound” of mace must be a whole number" in dialog.status.text()
    gm.press(dialog.add)
    enter(dialog, "morning star")
    dialog.close()
    gm.window.activateWindow()
    gm.tabs.turn_to("Fighter")
    gm.choose(gm.inspector.editors["sheet.weapon"].widget, "morning star")
    weapon = gm["Champion"].sheet.weapon
    assert (weapon.name, weapon.length, weapon.impact) == ("morning star", 0.9, 5)


def test_exporting_importing_and_going_back_to_ours(gm, dialog, tmp_path, monkeypatch):
    path = tmp_path / "table.csv"
    for chooser in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, chooser, lambda *_: (str(path), ""))
    monkeypatch.setattr(dialogs, "may_discard", lambda *_: True)
    gm.press(dialog.write)
    path.write_bytes(path.read_bytes().replace(b"\nmace,1,4", b"\nmace,1,x"))
    gm.press(dialog.read)
    assert "column C (wound)" in dialog.status.text()
    path.write_bytes(path.read_bytes().replace(b"\nmace,1,x", b"\nmace,1,6"))
    gm.press(dialog.read)
    assert gm.desk.armoury.gear("weapons")["mace"].wound == 6
    enter(dialog, "", "mace", "wound")
    gm.press(dialog.drop)
    assert gm.desk.armoury.gear("weapons")["mace"].wound == 4


def test_house_numbers_can_be_kept_for_new_games(gm):
    gm.open("1_duel.toml")
    gm.key("H", keys=CTRL | SHIFT)
    house = gm.window.findChild(HouseDialog)
    house.editors["second_weapon"].widget.setValue(2)
    gm.press(house.keep)
    gm.press(house.reset)
    assert gm.game.house == {}
    gm.open("2_niche.toml")
    assert gm.game.house == {"second_weapon": 2}


def test_a_cell_is_saved_when_he_turns_to_another_tab(gm, dialog):
    enter(dialog, "", "mace", "wound")
    QTest.keyClick(dialog.windowHandle(), "9")
    QTest.mouseClick(dialog.tabs, LEFT, PLAIN, dialog.tabs.tabRect(1).center())
    assert gm.desk.armoury.gear("weapons")["mace"].wound == 9
