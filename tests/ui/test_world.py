import pytest
import tomli_w
from PySide6.QtWidgets import QComboBox, QStyle, QStyleOptionComboBox, QWidget

from arena import area, hero, orc
from gm import CTRL, SHIFT
from lanik_qt.engine.views import Onlooker


@pytest.fixture
def gorge(gm, tmp_path):
    floors = [area(8, 0, 11, 20, "rock", height=-4), area(16, 0, 22, 8, "rock", height=3)]
    fighters = [
        hero("H", 3, 10, skills={"stealth": 9}),
        hero("I", 3, 14),
        orc("O", 26, 16, facing=0),
    ]
    (tmp_path / "g.toml").write_text(
        tomli_w.dumps({"map": {"floors": floors}, "fighters": fighters})
    )
    gm.open(tmp_path / "g.toml")
    gm.key("Y")
    return gm


def test_a_jump_is_explained_made_and_undone(gorge):
    gm = gorge
    gm.click("H")
    gm.point((13, 10))
    assert (gm.world.outlook.lines[:2], gm.tags("tool")) == (
        ("He clears it", "3 m across"),
        ["clears it", "3 m"],
    )
    gm.click((13, 10))
    assert gm["H"].at == pytest.approx((13, 10), abs=0.05)
    assert gm.world.outcome.isVisible()
    gm.key("Z", keys=CTRL)
    assert gm["H"].at == (3, 10)
    gm.key("Escape")
    assert (gm.view.tool, gm.tags("tool")) == (gm.play, [])


def test_a_fall_with_real_dice(gorge):
    gm = gorge
    gm.key("D")
    gm.press(gm.world.buttons["fall"])
    gm.click("H")
    gm.click((9.5, 10))
    gm.roll(1, 2, 3, 4)
    assert (gm["H"].wounds, gm["H"].elevation) == (10, -4)


def test_a_climb_that_is_beyond_him_takes_shift(gorge):
    gm = gorge
    gm.press(gm.world.buttons["climb"])
    gm.set(gm.world.terms.editors["holds"].widget, "smooth")
    gm.click("H")
    gm.click((9.5, 10))
    assert "beyond him" in gm.window.notice.message.text()
    gm.click((9.5, 10), keys=SHIFT)
    assert gm["H"].elevation == -4


def test_a_hero_who_sneaks_stays_on_the_table(gorge):
    gm = gorge
    gm.choose(gm.window.controls.light.widget, "dark")
    gm.press(gm.world.buttons["sneak"])
    gm.click("H")
    gm.click((6, 6))
    assert gm.state("H") == ("unnoticed",)
    assert gm["H"].id in Onlooker().view(gm.game, gm.desk.session.survey).game.fighters


def test_a_rock_is_thrown_at_the_enemy_who_is_clicked(gorge):
    gm = gorge
    gm.press(gm.world.buttons["throw"])
    gm.click("H")
    gm.point("O")
    assert gm.world.outlook.lines[0] == "Needs 8 or less"  # 12, less 4 for medium range
    gm.click("O")
    assert (gm.selected, gm.game.dropped[0].name) == (["H"], "rock")


def test_poison_and_a_dry_march_for_the_party(gorge):
    gm, world = gorge, gorge.world
    gm.press(world.buttons["poison"])
    assert not world.go.isEnabled()
    gm.click("I")
    gm.set(world.terms.editors["poison"].widget, "sleeping draught")
    assert world.outlook.title == "I: sleeping draught"
    gm.key("Escape", "Escape")
    gm.key("T", keys=SHIFT)
    gm.set(world.terms.editors["long"].widget, 30)
    gm.set(world.terms.editors["water"].widget, "none")
    gm.press(world.go)
    assert [gm[name].sheet.ills.thirst for name in "HIO"] == [3, 3, 0]
    assert [entry.report.text for entry in world.entries[1:]] == [
        "H has health 8 of 11",
        "I has health 8 of 11",
    ]


def test_every_feat_can_be_opened_whoever_is_selected(gorge):
    gm = gorge
    for names in ("", "H", "HIO"):
        gm.desk.select(gm[name].id for name in names)
        for each in (b for name, b in gm.world.buttons.items() if name != "starve"):
            gm.press(each)
            gm.point((13, 4))
            said = gm.world.outlook
            assert said.lines or said.reason or said.notes


def test_starving_is_offered_only_in_a_large_battle(gorge):
    assert not gorge.world.buttons["starve"].isVisible()
    gorge.open("22_stronghold.toml")
    gorge.key("Y")
    assert gorge.world.buttons["starve"].isVisible()


def test_the_card_follows_a_number_as_it_is_typed(gorge):
    gm = gorge
    gm.press(gm.world.buttons["time"])
    gm.world.terms.editors["long"].take_focus()
    gm.key("1", "2")
    assert gm.world.outlook.title.startswith("12 hours")
    gm.key("Period", "5")
    assert gm.world.terms.editors["long"].widget.text() == "12.5"


def test_a_fall_carries_no_one_across_the_map(gorge):
    gm = gorge
    gm.press(gm.world.buttons["fall"])
    gm.click("H")
    gm.click((9.5, 2))  # 10.3 m off and 4 m down
    assert gm["H"].at == (3, 10)
    assert "no more than 7 m (house)" in gm.window.notice.message.text()
    gm.click((9.5, 2), keys=SHIFT)
    assert gm["H"].elevation == -4


def test_no_choice_of_a_feat_is_cut_off(gorge):
    for button in filter(QWidget.isVisible, gorge.world.buttons.values()):
        gorge.press(button)
        for box in filter(QWidget.isVisible, gorge.world.findChildren(QComboBox)):
            box.initStyleOption(option := QStyleOptionComboBox())
            field = (
                QStyle.ComplexControl.CC_ComboBox,
                option,
                QStyle.SubControl.SC_ComboBoxEditField,
            )
            room = box.style().subControlRect(*field, box).width()
            widths = map(box.fontMetrics().horizontalAdvance, map(box.itemText, range(box.count())))
            assert max(widths) <= room, box.objectName()
