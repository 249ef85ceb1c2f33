"""The rest of the combat guide, through the window."""

import pytest

from gm import CTRL, RIGHT, SHIFT
from lanik_qt.ui.panels.sides import SidesDialog


def select(gm, name):
    gm.key("Escape")
    gm.click(name)
    assert gm.selected == [name]


def test_disarming_by_a_number_key_and_picking_the_weapon_up_with_a_click(gm):
    gm.open("1_duel.toml")
    gm.key("D")
    gm.point("Challenger")
    gm.key("4")
    assert (gm.desk.aim.kind, gm.card.isVisible()) == ("disarm", True)
    gm.click("Challenger")
    gm.roll(6, 1, 1)
    gm.type("")
    gm.key("D")
    gm.choose_row(gm.log.rows, 1)
    gm.type("3", into=gm.log.damage)
    (weapon,) = gm.game.dropped
    select(gm, "Challenger")
    gm.click(weapon.at)
    assert gm["Challenger"].status.stooping == weapon.id


def test_a_number_key_with_no_card_sets_what_the_selection_goes_for(gm):
    gm.open("2_niche.toml")
    gm.key("A", keys=CTRL)
    gm.key("2")
    assert {fighter.sheet.damage for fighter in gm.game.fighters.values()} == {"impact"}
    assert all("impact" in intent.text for intent in gm.desk.agenda if intent.action)


def test_space_uses_the_kind_on_the_card_and_an_assassination_is_tried_once(gm):
    gm.open("9_ambush.toml")
    gm.point("Sentry")
    gm.key("7", "Space")
    assert "doubled" in gm.log.entries[0].report.detail
    assert gm["Cutthroat"].status.tries is None


def test_the_right_click_menu_offers_each_kind_and_each_deed(gm):
    gm.open("9_ambush.toml")
    select(gm, "Cutthroat")
    gm.click("Sentry", button=RIGHT)
    gm.pick("Attack: assassinate")
    assert gm.log.entries[0].report.text.startswith("Cutthroat takes Sentry unawares")
    select(gm, "Scout")
    gm.click("Scout", button=RIGHT)
    gm.pick("Wake him")
    assert gm.state("Scout") == ("stunned",)


def test_the_act_tab_does_deeds_and_says_why_not(gm):
    gm.open("6_brawl.toml")
    select(gm, "Boatswain")
    gm.key("M")
    gm.press(gm.deeds.buttons["change"])
    assert gm["Boatswain"].sheet.weapon.name == "knife"
    gm.press(gm.deeds.buttons["change"])
    assert "already acted" in gm.window.notice.message.text()
    gm.key("H")
    gm.key("S", keys=SHIFT)
    assert gm.state("Boatswain") == ("surrendered", "waiting")
    assert gm.scene.tokens.by_id[gm["Boatswain"].id].state.isVisible()


def test_a_line_advances_by_its_key(gm):
    gm.open("7_pikes.toml")
    select(gm, "Pike 8")
    gm.key("A", keys=SHIFT)
    assert [gm[f"Pike {n}"].at[0] for n in (1, 6, 12)] == pytest.approx([22, 22, 23.2])


def test_a_machine_batters_the_wall_that_is_clicked_until_the_map_changes(gm):
    gm.open("10_siege.toml")
    select(gm, "Onager")
    gm.point((38, 23.5))
    assert gm.desk.aim.title == "Onager batters the wall"
    gm.key("D")
    gm.click((38, 23.5))
    gm.roll(1, 13)
    gm.key("D")
    assert "47 of 60" in gm.tags("fights")
    gm.choose_row(gm.log.rows, 0)
    before = gm.view.grab().toImage().pixelColor(gm.pixel((38, 24.5)))
    gm.log.damage.setValue(60)
    gm.press(gm.log.rule)
    assert gm.view.grab().toImage().pixelColor(gm.pixel((38, 24.5))) != before
    gm.drag("Orc 6", (36, 23.5), keys=SHIFT)
    gm.drag("Orc 6", (44, 23.5))
    assert gm["Orc 6"].at[0] > 43


def test_the_card_says_where_a_breach_would_open_no_way(gm):
    gm.open("10_siege.toml")
    select(gm, "Onager")
    for y, backed in ((7, True), (23.5, False)):
        gm.point((38, y))
        assert any("ground behind is 4 m higher" in note for note in gm.desk.aim.notes) == backed


def test_a_bowman_is_led_to_the_other_rampart_by_the_stairs(gm):
    gm.open("10_siege.toml")
    gm.hold("Longbow", (40, 9))
    assert "blocked" not in gm.tags("tool")[0]
    assert gm.scene.game.fighters[gm["Longbow"].id].at == pytest.approx((40, 9), abs=0.1)


def test_anyone_can_attack_a_door_from_the_menu(gm):
    gm.open("10_siege.toml")
    gm.drag("Castellan", (39, 13), keys=SHIFT)
    gm.click((38, 13.8), button=RIGHT)
    gm.pick("Attack the door")
    assert "the door" in gm.log.entries[1].report.text


def test_a_template_lists_and_selects_those_inside_for_a_named_modifier(gm):
    gm.open("6_brawl.toml")
    gm.key("C", keys=SHIFT)
    gm.drag("Carter", (7.6, 8.2))
    assert gm.tags("areas") == ["2 m · Carter, Sailor 2, Sailor 3"]
    gm.key("M")
    gm.type("-2", into=gm.deeds.editors["attack"].widget)
    gm.type("Smoke", into=gm.deeds.name)
    assert [(m.name, m.attack) for m in gm["Sailor 3"].modifiers] == [("Smoke", -2)]
    gm.press(gm.deeds.buttons["lift Smoke"])
    gm.click("Carter")
    assert (gm.game.templates, gm["Carter"].modifiers) == ((), ())


def test_free_dice_and_letting_time_pass(gm):
    gm.open("4_charge.toml")
    gm.key("R", keys=CTRL)
    gm.type("3d1 + 2")
    gm.type("2d1")
    assert [entry.report.text for entry in gm.log.entries] == ["3d1+2 gives 5", "2d1 gives 2"]
    gm.key("Escape")
    gm.key("Space", keys=SHIFT)
    assert gm.game.segment == 11


def test_options_sides_and_reinforcements(gm):
    gm.open("6_brawl.toml")
    gm.pick("Fatigue", gm.window.controls.optional_rules)
    assert gm.game.options == {"fatigue"}
    gm.key("Z", keys=CTRL)
    assert not gm.window.controls.options["fatigue"].isChecked()
    select(gm, "Watchman 1")
    gm.key("I")
    gm.type("1", into=gm.inspector.editors["enters"].widget)
    assert gm.log.entries[-1].report.text == "Watchman 1 arrives"
    gm.key("A", keys=CTRL | SHIFT)
    gm.choose(gm.window.findChild(SidesDialog).choices["guests"], "allied with the sailors")
    assert (gm.game.allies("guests"), gm.game.neutral) == (("sailors", "guests"), ())
