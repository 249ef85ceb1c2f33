"""Large battles through the window."""

import re
from itertools import combinations

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from armies import NO_MORALE, battle, single, unit
from gm import CTRL, PLAIN, RIGHT, SHIFT
from lanik_qt.files.opening import open_file
from lanik_qt.model.commands import ResolveSegment
from lanik_qt.ui.report import export_report


@pytest.fixture
def field(gm):
    gm.open("21_field_battle.toml")
    return gm


def test_an_order_is_dragged_as_an_arrow_and_carried_out_by_space(field):
    start = field["Blue spears"].at
    field.hold("Blue spears", (345, 300))
    assert field.tags("tool")[0].startswith("march · 6")
    field.let_go()
    assert field["Blue spears"].at == start
    assert any(mark.shape == "arrow" for mark in field.scene.fights.marks)
    field.key("Space")
    assert field["Blue spears"].at[1] < start[1] - 20
    assert field.turn.heading.text() == "Turn 2"
    field.key("Z", "Z", keys=CTRL)
    assert (field["Blue spears"].at, field["Blue spears"].order) == (start, None)


def test_a_click_on_an_enemy_explains_and_orders_the_attack(field):
    field.click("Red spears")
    field.point("Red hands")
    assert field.card.isVisible()
    assert field.desk.aim.facts["face"] == "front"
    field.click("Red hands")
    assert field["Red spears"].order.target == field["Red hands"].id
    field.drag("Right knights", "Steppe riders")
    assert field["Right knights"].order.target == field["Steppe riders"].id


def test_the_point_wheels_it_and_shift_sets_it_down_with_its_heroes(field):
    field.click("Royal pikes")
    field.drag(field.presenter.handle(), (545, 365))
    assert field["Royal pikes"].facing == 270
    assert field["Royal pikes"].heading % 360 in (0, 1, 359)
    field.drag("Free swords", (640, 540), keys=SHIFT)
    assert field["Captain"].at[1] == pytest.approx(540, abs=6)


def test_a_battle_is_made_from_nothing_and_played_to_its_end(gm):
    gm.open("1_duel.toml")
    gm.pick("New battlefield", gm.window.controls.battle)
    for words, side, at in (("400 spearmen", "heroes", 300), ("300 orcs", "orcs", 400)):
        gm.ready.side.setEditText(side)
        gm.type(words, into=gm.ready.search)
        gm.click((at, 300))
    assert (gm["Spearmen"].unit.men, gm["Orcs"].unit.men, gm["Orcs"].facing) == (400, 300, 180)
    gm.key("Escape", "I")
    gm.set(gm.inspector.editors["unit.morale"].widget, 11)
    assert gm["Orcs"].unit.morale == 11
    gm.view.setFocus()
    gm.key("A", keys=CTRL)
    gm.key("X")
    for _ in range(30):
        if not gm.ended:
            gm.key("Space")
    assert gm.ended == "Victory for the heroes"


def test_selected_fighters_form_a_unit(gm):
    gm.open("4_charge.toml")
    gm.click("Knight 1")
    gm.click("Knight 2", keys=CTRL)
    gm.key("U", keys=CTRL)
    assert gm.selected == ["Knights"]
    assert gm.turn.heading.text() == "Turn 1"


def test_a_hero_joins_and_his_contact_is_played_man_by_man(field, tmp_path):
    field.click("The marshal")
    field.click("Red spears", button=RIGHT)
    menu = QApplication.activePopupWidget()
    field.pick("As its leader", menu.findChild(QMenu))
    menu.close()
    field.window.activateWindow()
    QApplication.processEvents()
    assert field["The marshal"].post.unit == field["Red spears"].id
    field.drag("Red spears", "Red hands")
    for _ in range(9):
        if not field.desk.session.judge.opponent(field["Red spears"].id):
            field.key("Space")
    men = field["Red hands"].unit.men
    field.click("Red spears")
    field.key("M", keys=CTRL)
    assert field.turn.heading.text() == "Segment 1"
    assert field["Red hands 16"].unit is None
    field.key(*["Space"] * 12)
    contact = field.game.site_name(field.game.site)
    field.choose(field.turn.sites, field.game.site_name(1))
    turn = field.game.segment
    for key, keys in (("Space", PLAIN), ("M", CTRL | SHIFT)):
        field.key(key, keys=keys)
        assert (field.game.segment, contact in field.window.notice.message.text()) == (turn, True)
    field.choose(field.turn.sites, contact)
    fallen = sum(
        field.desk.session.survey.bodies[id].fallen
        for id, one in field.game.fighters.items()
        if one.side == "horde"
    )
    field.key("M", keys=CTRL | SHIFT)
    assert field["Red hands"].unit.men == men - fallen < men
    field.desk.save(tmp_path / "battle.lanik")
    assert open_file(tmp_path / "battle.lanik").history.game == field.game
    export_report(field.desk.session.history, page := tmp_path / "battle.html", public=False)
    table = page.read_text(encoding="utf-8").partition("<table>")[2].partition("</table>")[0]
    assert table.count("<tr><td>") == len(field.game.fighters)


def test_a_wall_is_bombarded_by_a_click_and_a_garrison_starved_from_the_menu(gm):
    gm.open("22_stronghold.toml")
    gm.click("Trebuchets")
    gm.click((160, 160))
    assert gm["Trebuchets"].order.wall == pytest.approx((160, 160), abs=2)
    gm.pick("Starve", gm.window.controls.battle)
    gm.set(gm.world.terms.editors["days"].widget, 60)
    gm.press(gm.world.go)
    assert gm.ended == "Victory for the heroes"


def test_the_open_palette_stops_offering_units_on_a_map_for_single_men(gm):
    gm.open("1_duel.toml")
    gm.pick("New battlefield", gm.window.controls.battle)
    assert gm.ready.as_unit.isChecked()
    gm.choose(gm.turn.sites, gm.game.site_name(1))
    assert (gm.ready.isVisible(), gm.ready.as_unit.isChecked()) == (True, False)


def test_standards_keep_clear_of_each_other_in_the_thick_of_it(gm):
    gm.open("21_field_battle.toml")
    gm.key("A", keys=CTRL)
    gm.key("X", "Escape")
    for _ in range(10):
        gm.key("Space")
        shown = [
            unit for unit in gm.scene.tokens.units._items.values() if unit.standard.isVisible()
        ]
        boxes = [unit.box.adjusted(4, 4, -4, -4) for unit in shown]
        assert len(boxes) > 10
        assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


def test_an_army_is_placed_unit_by_unit_on_one_side(gm, stage):
    stage(size=[900, 600], square=25)
    for words, at in (("400 spearmen", (200, 200)), ("200 archers", (200, 400))):
        gm.key("F", keys=CTRL)
        gm.type(words)
        gm.click(at)
    assert [one.side for one in gm.game.fighters.values()] == ["heroes"] * 2


def test_a_report_counts_the_men_who_fall_apart_from_wounds(gm, tmp_path):
    foes = unit("b", 106, 100), single("c", 100, 130, health=500)
    arena = battle(unit("A", 100, 100), unit("B", 100, 180, "Archer"), *foes, house=NO_MORALE)
    for attack in (("A", "b"), ("B", "c")):
        arena.submit(arena.attack(*attack))
    for _ in range(3):
        arena.submit(ResolveSegment())
    export_report(arena.history, tmp_path / "r.html", public=False)
    page = (tmp_path / "r.html").read_text("utf-8")
    rows = dict(re.findall(r"●</b> (\w)<td>.*<td>(\d+<td>\d+)\n", page))
    fallen, wounds = 200 - arena["b"].unit.men, arena["c"].wounds
    assert min(fallen, wounds) > 0
    assert "<th>Damage in all<th>Men felled" in page
    assert (rows["A"], rows["B"]) == (f"0<td>{fallen}", f"{wounds}<td>0")


def test_no_card_speaks_for_a_way_by_waypoints(field):
    field.hold("Right knights", "Steppe riders")
    assert field.card.isVisible()
    field.carry((640, 540))
    field.key("Space")
    field.carry("Steppe riders")
    assert not field.card.isVisible()
    field.let_go()
    assert field["Right knights"].order.target == field["Steppe riders"].id


def test_a_drag_names_the_hero_whom_it_takes_out_of_his_unit(field):
    field.hold("Duellist", "Ash clan")
    assert field.tags("tool")[0].startswith("Duellist leaves Free swords · attack Ash clan")
    assert not field.card.isVisible()


def test_a_gate_is_ordered_battered_by_a_drag_or_by_a_click_on_it(gm):
    gm.open("22_stronghold.toml")
    gm.hold("Rams", (250, 170))
    assert (gm.tags("tool"), gm.card.isVisible()) == (["Rams against the door"], True)
    gm.let_go()
    gm.key(*["Space"] * 6, "H")
    assert gm["Rams"].order is None
    gm.click((250, 170))
    assert gm["Rams"].order.wall == pytest.approx((250, 170), abs=1)


def test_a_hint_drops_the_parts_that_do_not_fit(field):
    hint = field.hint
    hint.resize(hint.fontMetrics().horizontalAdvance(hint.text()), hint.height())
    assert hint.fitted() == hint.text().rpartition(" · ")[0]


def test_the_arrows_send_a_ram_at_a_manned_wall_and_not_at_its_men(gm):
    gm.open("22_stronghold.toml")
    gm.drag("Rams", (215, 190), keys=SHIFT)
    gm.key("Up", "Up", "Up", "Up")
    assert gm["Rams"].order.wall == pytest.approx((215, 170), abs=1)
