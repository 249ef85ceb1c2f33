import math

import pytest
import shapely
from PySide6.QtWidgets import QApplication

from arena import hero, orc, wall
from gm import CTRL, RIGHT, SHIFT
from lanik_qt.model.bundled import MAPS


def test_a_duel_from_the_gallery_to_the_end_by_clicks(gm):
    assert len(gm.window.gallery.tiles) >= 5
    gm.press(gm.window.gallery.tiles[1])
    for _ in range(200):
        if gm.ended:
            break
        due = next((intent for intent in gm.desk.agenda if intent.action), None)
        if due is None:
            gm.key("Space")
            continue
        acts = len(gm.desk.session.history.acts)
        assert gm.desk.actor == due.actor
        gm.click(gm.game.fighters[due.target].at)
        assert len(gm.desk.session.history.acts) == acts + 1
    assert gm.turn.heading.text().startswith("Victory for the")
    dealt = sum(entry.report.damage for entry in gm.log.entries)
    assert dealt == gm["Champion"].wounds + gm["Challenger"].wounds >= 13


@pytest.mark.parametrize("name", sorted(path.name for path in MAPS.glob("*.toml")))
def test_every_encounter_can_be_played_to_the_end_and_undone(gm, name):
    gm.open(name)
    assert not gm.window.notice.isVisible()
    first = gm.game
    gm.fight_to_the_end()
    for _ in gm.desk.session.history.acts:
        gm.key("Z", keys=CTRL)
    assert gm.game == first


def test_pointing_explains_and_rolls_nothing(gm):
    gm.open("1_duel.toml")
    gm.point("Challenger")
    # Attack 3 + 3 + 2 against defense 3 + 3 + 2 + 1.
    assert gm.card.isVisible()
    assert gm.card.accessibleName() == "Champion attacks Challenger: needs 9, 45%"
    assert gm.tags() == ["0.8 m"]
    gm.point((1, 1))
    assert not gm.card.isVisible()
    assert gm.desk.session.history.acts == []


def test_real_dice_are_typed_without_a_dialog(gm):
    gm.open("1_duel.toml")
    gm.key("D", "Space")
    assert gm.turn.question.text() == "Roll d6: Initiative for Champion"
    gm.type("7")
    assert "from 1 to 6" in gm.turn.summary.text()
    for roll in "6193":
        gm.type(roll)
    assert (gm["Challenger"].wounds, gm.game.segment) == (3, 2)
    gm.key("Space", "Escape")
    assert (gm.game.segment, gm.turn.resolve.isVisible()) == (2, True)


def test_a_result_is_changed_from_the_log(gm):
    gm.open("1_duel.toml")
    gm.key("D", "Space")
    for roll in ("6", "1", "20"):
        gm.type(roll)
    gm.choose_row(gm.log.rows, 1)
    assert "longsword +2 (house)" in gm.log.details.text()
    gm.type("4", into=gm.log.damage)
    assert (gm["Challenger"].wounds, gm.log.dice.hasFocus()) == (4, False)
    gm.choose_row(gm.log.rows, len(gm.log.entries) - 1)
    gm.press(gm.log.reroll)
    gm.type("1")
    gm.type("2")
    assert gm["Challenger"].wounds == 2


def test_the_loner_backs_into_the_niche(gm):
    gm.open("2_niche.toml")
    assert sorted(gm.tags("fights")) == ["+2", "+2", "waits"]
    gm.key("D", "Space")
    for roll in ("1", "1", *["20"] * 6):
        gm.type(roll)
    gm.hold("Veteran", (9, 2.7))
    assert "in a niche · room for 2" in gm.tags()
    assert gm.tags("tool")[0].endswith("of his 1.8 m step")
    gm.let_go()
    assert gm["Veteran"].at == pytest.approx((9, 2.7), abs=0.03)
    assert sum(i.target == gm["Veteran"].id for i in gm.desk.agenda) <= 2
    assert "+2" not in gm.tags("fights")


def test_a_charge_shows_its_lane_and_takes_one_click(gm):
    gm.open("4_charge.toml")
    gm.click("Knight 1")
    gm.point("Raider 2")
    assert {"trot", "canter", "run-up 25.3 m · canter"} <= set(gm.tags())
    gm.click("Raider 2")
    assert math.dist(gm["Knight 1"].at, gm["Raider 2"].at) == pytest.approx(1.25)
    assert any(entry.report.strike for entry in gm.log.entries)


def test_cover_is_shown_and_can_be_overridden(gm):
    gm.open("5_archers.toml")
    gm.click("Archer 2")
    gm.point("Bandit 1")
    assert {"100% covered", "24.9 m · short"} <= set(gm.tags())
    needed = gm.desk.aim.needed
    gm.key("O")
    gm.type("25", into=gm.overrides.editors["soft_cover"].widget)
    gm.point((1, 1))
    gm.point("Bandit 1")
    assert gm.desk.aim.needed == needed + 6
    gm.press(gm.overrides.roll)
    assert gm.log.entries[-1].report.strike


def test_a_forbidden_attack_needs_shift(gm):
    gm.open("3_shield_wall.toml")
    gm.click("Guard 4")
    gm.click("Ogre")
    assert (gm.selected, gm.log.entries) == (["Ogre"], [])
    gm.click("Guard 4", keys=SHIFT)
    assert gm.log.entries[0].report.kind == "gm"


def test_the_gm_changes_who_fights_whom_from_the_menu(gm):
    gm.open("3_shield_wall.toml")
    gm.key("Escape")
    gm.click("Guard 1")
    gm.click("Orc 2", button=RIGHT)
    menu = QApplication.activePopupWidget()
    next(a for a in menu.actions() if a.text() == "Set Guard 1 against Orc 2").trigger()
    menu.close()
    assert gm.desk.session.judge.opponent(gm["Guard 1"].id) == gm["Orc 2"].id


def test_an_attack_by_keyboard_alone(gm):
    gm.open("5_archers.toml")
    gm.key("N", "T")
    assert gm.desk.aim.title == "Archer 2 shoots at Cutthroat"
    gm.key("Return")
    assert gm.log.entries[-1].report.actor == gm["Archer 2"].id


def test_a_fight_on_a_dungeondraft_map(gm, real_maps, qtbot):
    gm.open(real_maps / "lich_tomb.dd2vtt")
    qtbot.waitUntil(lambda: gm.scene.backdrop.picture is not None, timeout=20_000)
    for side, at in (("heroes", (41, 16.5)), ("undead", (36, 16.5))):
        gm.type(side, into=gm.ready.side)
        gm.choose_row(gm.ready.list, 0)
        gm.click(at)
    gm.key("Escape")
    gm.drag("Swordsman", (37.2, 16.5))
    assert gm["Swordsman"].at[0] == pytest.approx(39.5, abs=0.01)  # the door is at 26 squares
    for _ in range(6):
        gm.key("Equal")
    gm.view.reveal((39, 16.5))
    gm.click((39, 17.1))
    assert len(gm.game.open_doors) == 1
    gm.fight_to_the_end()


def test_typed_dice_show_at_once_and_can_be_taken_back(gm):
    gm.open("2_niche.toml")
    gm.key("D", "Space")
    gm.type("1")
    gm.type("2")
    assert [entry.report.damage for entry in gm.log.entries] == [2]
    gm.click((3, 8))
    gm.key("Z", keys=CTRL)
    assert (gm.log.entries, gm.desk.throw.purpose) == ([], "damage")
    gm.type("5")
    assert [entry.report.damage for entry in gm.log.entries] == [5]
    gm.key("Escape")
    assert (gm.log.entries, gm.desk.session.history.acts) == ([], [])


def test_a_drag_goes_round_a_knot_of_friends(gm, stage):
    stage(hero("Rear", 5, 5), hero("Left", 5.87, 4.5), hero("Right", 5.87, 5.5))
    gm.drag("Rear", (9, 5))
    assert gm["Rear"].at == pytest.approx((9, 5), abs=0.05)
    way = shapely.LineString(gm.desk.session.history.last.reports[0].way)
    assert way.distance(shapely.MultiPoint([gm["Left"].at, gm["Right"].at])) > 0.99
    assert way.length < 6


def test_a_drag_that_others_block_says_so(gm, stage):
    stage(hero("Rear", 5, 5), orc("Left", 5.87, 4.5), orc("Right", 5.87, 5.5))
    gm.hold("Rear", (9, 5))
    assert gm.tags("tool")[0].startswith("blocked: steer him round")


def test_an_arrow_key_stops_at_a_wall(gm, stage):
    stage(hero("H", 5, 5), walls=[wall((5.6, 2), (5.6, 8))])
    gm.click("H")
    gm.key("Right", "Right", "Right")
    assert gm["H"].at == pytest.approx((5.1, 5), abs=0.01)


def test_a_drag_whose_way_round_a_wall_is_barred_says_so(gm, stage):
    walls = [wall((0, 10), (14, 10)), wall((15.2, 10), (40, 10))]
    stage(hero("H", 5, 5), orc("Guard", 14.6, 10), walls=walls)
    gm.hold("H", (5, 14))
    assert gm.tags("tool")[0].startswith("blocked: steer him round")
    assert math.dist(gm.scene.game.fighters[1].at, (14.6, 10)) == pytest.approx(1, abs=0.05)


def test_a_drag_says_that_a_friend_in_a_doorway_blocks_it_but_not_an_enemy(gm, stage):
    walls = [wall((0, 10), (14, 10)), wall((15.2, 10), (40, 10))]
    for guard in (hero, orc):
        stage(hero("H", 14.6, 5), guard("Guard", 14.6, 10), walls=walls)
        gm.hold("H", (14.6, 14))
        assert gm.tags("tool")[0].startswith("blocked") == (guard is hero)
        gm.key("Escape")


def test_the_name_and_state_of_the_fallen_make_way_for_one_who_stands_on_him(gm, stage):
    stage(hero("H", 5, 5), orc("Down", 9, 5, health=10, wounds=10), orc("Far", 30, 15))
    down = gm.scene.tokens.by_id[2]
    for at, shown in (((9, 5), False), ((5, 5), True)):
        gm.drag("H", at)
        gm.point((2, 2))
        assert (down.label.isVisible(), down.state.isVisible()) == (shown, shown)
