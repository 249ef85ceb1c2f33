"""Double clicks, numbers that do not fit, and keys at the wrong moment."""

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from gm import CTRL, GM, SHIFT
from lanik_qt.model.commands import Edit, SetWeather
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


def test_the_overrides_follow_the_kind_of_fight(gm):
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


@pytest.mark.parametrize("typed", ["4000000", "1.5", "-3"])
def test_a_number_that_does_not_fit_is_refused_whole(gm, typed):
    gm.click("Archer 2")
    gm.key("I")
    health = gm["Archer 2"].sheet.health
    gm.set(field := gm.inspector.editors["sheet.health"].widget, typed)
    assert (gm["Archer 2"].sheet.health, field.value()) == (health, health)
    complaint = gm.window.findChild(QLabel, "complaint")
    assert f"{typed} was not taken. It must be a whole number from 1" in complaint.text()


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
