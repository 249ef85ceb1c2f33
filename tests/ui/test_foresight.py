"""Automatic play, the odds, the forecast, the balance and the replay, as a GM reaches them."""

import multiprocessing
import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from arena import A_FIRST, A, B, duel, hero, orc, wall
from gm import CTRL, LEFT, PLAIN, RIGHT, SHIFT
from lanik_qt.cli import main
from lanik_qt.engine.session import outcome
from lanik_qt.files import autosave
from lanik_qt.files.saves import save_game
from lanik_qt.files.writing import earlier_copies
from lanik_qt.model.board import Board
from lanik_qt.model.commands import Add, Edit, Feat, Found, HandOver, Remove, Revise, Roll, SetHouse
from lanik_qt.model.state import Site
from lanik_qt.ui import dialogs, report
from lanik_qt.ui.foresight.replay import ReplayDialog
from lanik_qt.ui.report import export_report

DUEL = A | {"at": [9, 9]}, B | {"at": [10.2, 9]}


def plan(gm):
    gm.wait_while(lambda: gm.planner.errand.busy)
    return [gm.turn.rows.model().index(n, 0).data() for n in range(len(gm.planner.agenda))]


def replay(gm):
    gm.wait_while(lambda: not any(d.isVisible() for d in gm.window.findChildren(ReplayDialog)))
    return gm.window.findChildren(ReplayDialog)[-1]


def test_the_card_gives_the_exact_odds_or_says_that_it_simulates(gm, stage):
    stage(*DUEL)
    gm.click("A")
    gm.point("B")
    assert gm.card.duel == (
        "78.6% that A wins a duel",
        "Exact, if left to themselves · about 12 segments",
    )
    gm.key("2")
    gm.wait_while(lambda: gm.card.oracle.errand.busy)
    assert re.fullmatch(r"\d+% ± \d+% that A wins a duel", gm.card.duel[0])
    assert gm.card.duel[1].startswith("Simulated in")
    assert gm.card.geometry().top() >= 0


def test_the_enemy_is_handed_over_and_space_follows_the_arrows(gm, stage):
    stage(hero("H", 5, 10), orc("O", 20, 10))
    gm.key("J")
    assert "O charges H" in plan(gm)
    assert {mark.shape for mark in gm.scene.plan.marks} == {"arrow", "ghost"}
    gm.key("Space")
    assert (gm["O"].at, gm.game.segment) == (pytest.approx((6, 10)), 2)
    gm.key("Z", keys=CTRL)
    gm.key("J")
    assert ("O is free to move" in plan(gm), gm.scene.plan.marks) == (True, [])


def test_the_plan_is_changed_by_dragging_its_end_or_from_the_menu(gm, stage):
    stage(hero("H", 2, 10), orc("O", 20, 10), walls=[wall((8, 6), (8, 14), height=1)])
    gm.click("O")
    gm.key("Z", "Escape")
    plan(gm)
    gm.drag(gm.planner.orders[0].path[-1], (15, 3))
    assert "O goes where he is sent" in plan(gm)
    gm.click("O", button=RIGHT)
    gm.pick("Leave his move")
    gm.click("O", button=RIGHT)
    gm.pick("Let him stay put")
    assert "O stays, as he is told" in plan(gm)
    gm.click((25, 4), button=RIGHT)
    gm.pick("Send him here")
    gm.key("Return", keys=SHIFT)
    assert (gm["O"].at, gm.game.segment) == (pytest.approx((25, 4), abs=0.1), 1)
    gm.key("Space")
    assert not gm["O"].automatic


def test_a_side_and_a_temperament_are_chosen_in_the_menu(gm, stage):
    stage(hero("H", 2, 10), orc("O", 20, 10))
    gm.click("O")
    menu = gm.window.controls.auto
    for submenu, entry in ((menu.sides, "The orcs"), (menu.tempers, "Berserk")):
        menu.aboutToShow.emit()
        gm.pick(entry, submenu)
    assert (gm["O"].automatic, gm["O"].temperament, gm["H"].automatic) == (True, "berserk", False)


def test_the_app_plays_on_to_the_end_and_esc_stops_it(gm, stage, monkeypatch):
    monkeypatch.setattr("lanik_qt.ui.planner._SEGMENT_MS", 1)
    stage(hero("H", 2, 10), orc("O", 20, 10))
    gm.key("K", "Escape")
    reached = gm.game.segment
    QTest.qWait(30)
    assert gm.game.segment == reached > 1
    gm.key("K")
    gm.wait_while(lambda: gm.planner.playing)
    assert (bool(gm.ended), gm["H"].automatic, gm["O"].automatic) == (True, False, False)


def test_a_forecast_runs_while_play_goes_on_and_a_run_is_watched_and_taken_over(gm, stage):
    stage(*DUEL)
    gm.press(gm.turn.forecast)
    dialog = gm.foresight.forecasting
    gm.wait_while(lambda: len(dialog.listed) < 30)
    gm.press(gm.turn.resolve)
    assert "The game has changed since" in dialog.state.text()
    gm.press(dialog.go)
    gm.wait_while(multiprocessing.active_children)
    heroes, orcs = dialog.wins.bars[:2]
    assert (heroes.name, orcs.name) == ("Heroes", "Orcs")
    assert heroes.chance.share == pytest.approx(0.786, abs=2 * heroes.chance.margin)
    assert [bar.name for bar in dialog.falls.bars] == ["A"]
    assert set(dialog.map.places) == {(9, 9), (10.2, 9)} and sum(dialog.lengths.columns) >= 30
    assert not dialog.grab().isNull()
    gm.choose(dialog.which, "Won by the orcs")
    gm.press(dialog.watch)
    watched = replay(gm)
    QTest.keyClick(watched.timeline, Qt.Key.Key_End)
    assert watched.heading.text() == "Victory for the orcs"
    QTest.keyClick(watched.timeline, Qt.Key.Key_Left)
    wounds = watched.session.game.fighters[1].wounds
    gm.press(watched.branch)
    assert (gm.game.title, gm["A"].wounds, gm["A"].automatic) == ("T (branch)", wounds, False)


def test_closing_the_forecast_ends_its_work_and_a_lone_side_has_none(gm, stage):
    stage(*DUEL)
    gm.key("F6")
    gm.wait_while(lambda: not gm.foresight.forecasting.listed)
    gm.foresight.forecasting.close()
    gm.wait_while(multiprocessing.active_children)
    stage(DUEL[0])
    gm.press(gm.turn.forecast)
    assert not gm.foresight.forecasting.isVisible() and gm.window.notice.isVisible()


def test_the_balance_is_found_and_put_on_the_map(gm, stage):
    stage(DUEL[0], *(DUEL[1] | {"name": f"Orc {n}", "at": [10.2, 7.8 + 1.2 * n]} for n in (1, 2)))
    gm.key("F7")
    dialog = gm.foresight.balancing
    dialog.wanted.setValue(60)
    gm.press(dialog.go)
    gm.wait_while(lambda: dialog.labour.busy)
    assert dialog.answer.text().startswith("1 × Orc: the party wins")
    gm.press(dialog.apply)
    assert [one.name for one in gm.game.fighters.values()] == ["A", "Orc 1"]


def test_the_timeline_scrubs_without_touching_the_game_and_a_branch_keeps_it(gm, stage):
    stage(*(one | {"health": 99} for one in DUEL))
    gm.key(*["Space"] * 6)
    game, third = gm.game, gm.desk.session.history.game_at(3)
    gm.key("T", keys=CTRL)
    dialog = replay(gm)
    QTest.mouseClick(dialog.timeline, LEFT, PLAIN, QPoint(round(dialog.timeline.x_of(3)), 20))
    assert (dialog.scene.game, gm.game is game, dialog.heading.text()) == (third, True, "Segment 3")
    gm.press(dialog.branch)
    assert (gm.game.fighters, gm.game.segment) == (third.fighters, 4)
    assert [(each.title, each.segment) for each in autosave.unfinished()] == [("T", 7)]


def test_a_report_is_one_file_and_the_players_copy_keeps_the_secrets(
    gm, stage, tmp_path, monkeypatch
):
    unseen = orc("Lurker", 25, 3), orc("Prey", 26.2, 3) | {"side": "wolves"}
    stage(DUEL[0] | {"name": "<b>A</b>"}, DUEL[1], *unseen, walls=[wall((20, 0), (20, 20))])
    gm.key(*["Space"] * 8)
    monkeypatch.setattr(dialogs, "file_to_write", lambda *_: tmp_path / "players.html")
    gm.press(gm.turn.replay)
    gm.pick("For the players", replay(gm).report.menu())
    QApplication.processEvents()
    save_game(gm.desk.session.history, tmp_path / "g.lanik")
    assert main(["render", str(tmp_path / "g.lanik"), "-o", str(tmp_path / "gm.html")]) == 0
    pages = [(tmp_path / f"{name}.html").read_text("utf-8") for name in ("players", "gm")]
    for page in pages:
        assert "&lt;b&gt;A&lt;/b&gt; wounds B" in page and "<b>A</b>" not in page
        sources = re.findall(r'(?:src|href)="(.{10})', page)
        assert len(sources) > 2 and set(sources) == {"data:image"}
    words = [re.sub(r'src="[^"]*"', "", page) for page in pages]
    assert [[secret in page for page in words] for secret in ("Lurker", "Needed")] == [
        [False, True]
    ] * 2


def test_a_newcomer_to_the_apps_side_is_played_by_it(gm, stage):
    stage(*DUEL)
    gm.key("J")
    gm.desk.submit(Add(tuple(replace(gm[name], automatic=False, at=(5, 5)) for name in "AB")))
    assert [one.automatic for one in gm.game.fighters.values()] == [False, True] * 2


def test_the_balance_also_offers_the_first_number_that_is_too_hard(gm, stage):
    stage(*DUEL)
    gm.key("F7")
    dialog = gm.foresight.balancing
    dialog.wanted.setValue(60)
    gm.press(dialog.go)
    gm.wait_while(lambda: dialog.labour.busy)
    gm.press(dialog.harder)
    assert (dialog.isVisible(), len(gm.game.fighters)) == (False, 3)


def test_a_report_opens_on_the_fighters_as_they_were_set_up(gm, stage, tmp_path, monkeypatch):
    stage(DUEL[0])
    gm.desk.submit(Add((replace(gm["A"], side="orcs"),)))
    gm.key("Space")
    pictured = []
    monkeypatch.setattr(report._Illustrator, "figure", lambda _, g, *__: pictured.append(g) or "")
    report.export_report(gm.desk.session.history, tmp_path / "r.html", public=False)
    assert (len(pictured[0].fighters), pictured[0].segment) == (2, 1)


def test_a_fall_that_was_overruled_is_struck_out_and_has_no_dot(gm, stage):
    stage(*DUEL)
    gm.key("D", "Space")
    gm.roll(6, 1, 20)
    gm.key("D")
    for damage in (40, 1):
        blows = (n for n, entry in enumerate(gm.log.entries) if entry.report.strike)
        gm.choose_row(gm.log.rows, max(blows))
        gm.type(str(damage), into=gm.log.damage)
    fall = next(n for n, entry in enumerate(gm.log.entries) if entry.report.kind == "fall")
    gm.log.rows.scrollTo(index := gm.log.rows.model().index(fall, 0))
    box = gm.log.rows.visualRect(index)
    box.translate(gm.log.rows.viewport().mapTo(gm.window, QPoint()))
    row = gm.window.grab().copy(box).toImage()
    ground = row.pixelColor(25, 30).lightness()
    assert any(
        all(abs(row.pixelColor(x, y).lightness() - ground) > 40 for x in range(32, 70))
        for y in range(3, 20)
    )
    gm.key("T", keys=CTRL)
    assert replay(gm).timeline._falls == set()


def test_a_report_keeps_the_fight_after_the_gm_has_cleared_up_and_moved_on(gm, stage, tmp_path):
    stage(*DUEL)
    while not outcome(gm.desk.session.survey):
        gm.key("Space")
    ending = outcome(gm.desk.session.survey)
    gm.desk.submit(Remove((gm["B"].id,)))
    gm.desk.submit(Found(Site(Board((10, 10)))))
    export_report(gm.desk.session.history, tmp_path / "r.html", public=False)
    page = (tmp_path / "r.html").read_text("utf-8")
    assert f"<p class=lead>{ending}" in page
    assert sorted(re.findall(r"●</b> (\w+)", page)) == ["A", "B"]


def test_the_players_report_has_an_enemy_as_they_saw_him_fall(gm, stage, tmp_path):
    stage(DUEL[0] | {"health": 900}, DUEL[1])
    while not outcome(gm.desk.session.survey):
        gm.key("Space")
    gm.key("Space")
    gm.desk.submit(Edit((gm["B"].id,), "name", "The duke"))
    gm.desk.submit(Remove((gm["The duke"].id,)))
    export_report(gm.desk.session.history, tmp_path / "r.html", public=True)
    assert re.findall(r"●</b> ([^<]+)", (tmp_path / "r.html").read_text("utf-8")) == ["A", "B"]


def test_the_players_report_has_a_row_for_an_enemy_who_is_out_of_sight(gm, stage, tmp_path):
    stage(hero("H", 5, 5, health=99), orc("O", 6.2, 5, health=99), walls=[wall((9, 0), (9, 20))])
    gm.key("Space", "Space")
    gm.drag("O", (15, 5), keys=SHIFT)
    gm.desk.submit(Edit((2,), "wounds", 200))
    export_report(gm.desk.session.history, tmp_path / "r.html", public=True)
    assert "</b> O<td>Standing" in (tmp_path / "r.html").read_text("utf-8")


def test_a_disarming_blow_is_no_damage_in_the_report(qapp, tmp_path):
    arena = duel()
    arena.roll(arena.attack("A", "B", damage="disarm"), *A_FIRST, 20)
    arena.submit(Revise((1, 0), 3))
    export_report(arena.history, tmp_path / "r.html", public=False)
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "weapon for 3" in page
    assert re.search(r"</b> A<td>[^<]*<td>1<td>0<td>0", page)


def test_a_game_from_an_empty_map_lends_the_name_of_its_file_to_its_copies(gm, tmp_path):
    gm.key("N", keys=CTRL)
    gm.desk.submit(Roll("d6"))
    gm.desk.save(tmp_path / "Barrow.lanik")
    gm.key("T", keys=CTRL)
    gm.press(replay(gm).branch)
    assert gm.game.title == "Barrow (branch)"
    gm.window.file_menu._open_copy(earlier_copies(tmp_path / "Barrow.lanik")[0])
    assert gm.game.title == "Barrow"


def test_the_replay_opens_with_its_log_at_the_timeline(gm, stage):
    stage(hero("H", 5, 5), orc("O", 6.2, 5))
    for _ in range(40):
        gm.desk.submit(Edit((1,), "hidden", not gm["H"].hidden))
    gm.key("T", keys=CTRL)
    rows = replay(gm).rows
    QApplication.processEvents()
    assert rows.rowAt(0) > 20


def test_the_players_report_tells_of_time_that_passes_but_does_not_draw_it(
    gm, stage, tmp_path, monkeypatch
):
    stage(*DUEL)
    gm.key("Space")
    gm.desk.submit(Add((replace(gm["B"], name="Assassin", at=(9, 9)),)))
    gm.desk.submit(Feat((), "time", {"long": 3, "unit": "days"}, forced=True))
    gm.desk.submit(Found(Site(Board((10, 10)))))
    gm.desk.submit(Feat((), "time", {"long": 5, "unit": "days"}))
    pictured = []
    monkeypatch.setattr(report._Illustrator, "figure", lambda _, g, *__: pictured.append(g) or "")
    export_report(gm.desk.session.history, tmp_path / "r.html", public=True)
    assert re.findall(r"Time passes: (\d)", (tmp_path / "r.html").read_text("utf-8")) == ["3"]
    assert {(game.site, len(game.fighters)) for game in pictured} == {(1, 2)}


def test_fights_that_do_not_end_say_who_is_left_standing(gm, stage):
    cell = wall((20, 5), (24, 5), (24, 9), (20, 9), (20, 5))
    stage(DUEL[0], orc("Ogre", 22, 7), walls=[cell])
    gm.desk.submit(SetHouse({"stalemate": 10}))
    gm.key("F7")
    gm.press((dialog := gm.foresight.balancing).go)
    gm.wait_while(lambda: dialog.labour.busy)
    assert dialog.answer.text() == "These fights do not end"
    assert "100% of the runs come to a standstill, with Ogre against A" in dialog.state.text()


def test_the_replay_opens_on_the_fighters_and_offers_each_report_its_own_name(
    gm, stage, tmp_path, monkeypatch
):
    offered = []

    def choose(_parent, _caption, start, _kinds):
        offered.append(Path(start))
        return str(tmp_path / "reports" / Path(start).name), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", choose)
    (tmp_path / "reports").mkdir()
    stage(*DUEL, size=[200, 100])
    gm.key("T", keys=CTRL)
    dialog = replay(gm)
    assert (dialog.view.shows(gm["A"].at), dialog.view.shows((100, 50))) == (True, False)
    for public in (False, True):
        dialog.export(public=public)
    assert offered[0].name == "T for the GM.html"
    assert offered[1] == tmp_path / "reports" / "Report for the players.html"


def test_the_turn_order_has_the_attacks_that_the_plan_brings_about(gm, stage):
    busy = hero("H", 5, 5, health=99), orc("O", 6.2, 5, health=99)
    stage(*busy, orc("Late", 5, 7.8))
    gm.key("Space")
    gm.desk.submit(HandOver((3,), "fight"))
    late = next(line for line in plan(gm) if line.startswith("Late"))
    gm.key("Space")
    struck = any(r.attack and r.actor == 3 for r in gm.desk.session.history.last.reports)
    assert (late, struck) == ("Late surrounds H, then attacks H · melee", True)


def test_one_whom_the_plan_charges_meets_the_charge_in_the_turn_order(gm):
    gm.open("0_first_fight.toml")
    bandits = tuple(one.id for one in gm.game.fighters.values() if one.side != "heroes")
    gm.desk.submit(HandOver(bandits, "fight"))
    assert {"Bandit charges Archer", "Archer meets Bandit’s charge"} <= set(plan(gm))
