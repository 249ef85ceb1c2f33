"""Hosting and joining by mouse and keys, with both windows in this process."""

import weakref
from pathlib import Path
from types import SimpleNamespace

import pytest
import tomli_w
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from arena import hero, orc, wall
from armies import unit
from gm import CTRL, GM, RIGHT, SHIFT
from lanik_qt.files.characters import read_character
from lanik_qt.model.board import Board
from lanik_qt.model.commands import Add, Edit, Found, OpenContact, Remove, Revise, Visit
from lanik_qt.model.state import Site
from lanik_qt.net.addresses import LOOPBACK
from lanik_qt.net.beacon import Beacon
from lanik_qt.net.register import Register, Ticket, Wallet, keep, read
from lanik_qt.ui import dialogs, sweeper
from lanik_qt.ui.joining.dialog import JoinDialog
from seats import until

CHARACTER = Path(__file__).parents[1] / "files" / "format_1.character"


def wait(holds):
    return until(holds, QApplication.processEvents)


def front(gm):
    gm.window.activateWindow()
    wait(lambda: QApplication.activeWindow() is gm.window)
    return gm


class Seated(GM):
    def __getattr__(self, name):
        return getattr(self.window.page, name)

    @property
    def names(self):
        return [fighter.name for fighter in self.game.fighters.values()]


@pytest.fixture
def table(start, tmp_path, qtbot):
    picture = Image.new("RGB", (640, 320), "lime")
    picture.paste("red", (330, 0, 640, 320))
    picture.save(tmp_path / "map.png")
    walls = [wall((10, 0), (10, 4)), wall((10, 4), (10, 6), kind="door"), wall((10, 6), (10, 10))]
    fighters = [hero("H", 7, 5), orc("Guard", 2, 8), orc("Lurker", 17, 5)]
    board = {"size": [20, 10], "walls": walls, "picture": "map.png"}
    (tmp_path / "t.toml").write_text(tomli_w.dumps({"map": board, "fighters": fighters}))
    keep("table", Register(bind="127.0.0.1", port=0))
    gm, seats = start(), []
    gm.open(tmp_path / "t.toml")
    assert "hosting" not in vars(gm.window)  # nothing listens yet
    gm.key("F12")
    panel = gm.window.hosting.panel

    def knock(name, code=None, spectator=False):
        home = start()
        home.key("J", keys=CTRL)
        dialog = home.window.findChild(JoinDialog)
        dialog.address.selectAll()
        QTest.keyClicks(dialog.address, str(gm.window.hosting.host.addresses[0]))
        QTest.keyClicks(dialog.code, code or panel.code.text().lower())
        dialog.name.selectAll()
        QTest.keyClicks(dialog.name, name)
        dialog.spectator.setChecked(spectator)
        home.press(dialog.go)
        return dialog

    def join(name="Ann", fighter="H", **keys):
        dialog = knock(name, **keys)
        gm.press(
            wait(lambda: panel.requests and panel.requests[0][0].isVisible() and panel.requests)[0][
                0
            ]
        )
        seats.append(seat := wait(lambda: dialog.seat))
        wait(lambda: seat.page and seat.visit.news.atlas.charted)
        if fighter:
            (menu := panel.seats[name].menu()).aboutToShow.emit()
            gm.pick(fighter, menu)
            wait(lambda: seat.page.desk.own)
        return front(Seated(seat))

    yield SimpleNamespace(gm=gm, panel=panel, knock=knock, join=join)
    for seat in seats:
        seat.close()


def test_he_walks_to_a_door_opens_it_and_the_gm_undoes_it(table):
    gm, ann = table.gm, table.join()
    assert ann.names == ["H", "Guard"]
    ann.drag("H", (9.2, 5))
    wait(lambda: ann["H"].at == gm["H"].at != (7, 5))
    ann.click((10, 5.3))
    wait(lambda: "Lurker" in ann.names)
    front(gm).key("Z", keys=CTRL)
    wait(lambda: "Lurker" not in ann.names)
    assert gm.game.open_doors == frozenset()


def test_he_cannot_drag_an_enemy(table):
    ann = table.join()
    ann.drag("Guard", (4, 8))
    ann.key("Q")
    wait(lambda: table.gm.desk.session.history.acts)
    assert (table.gm["Guard"].at, len(table.gm.desk.session.history.acts)) == ((2, 8), 1)


def test_his_card_guesses_until_the_gm_opens_the_numbers(table):
    gm, ann = table.gm, table.join()
    gm.drag("Guard", (5.7, 5))
    wait(lambda: ann["Guard"].at == gm["Guard"].at)
    ann.point("Guard")
    assert ann.card.accessibleName().endswith("?")
    gm.set(table.panel.form.editors["exact"].widget, "open")
    chance = gm.desk.session.judge.assess(ann.desk.aim.attack).chance
    wait(lambda: ann.desk.exact)
    assert ann.card.accessibleName().endswith(f" {chance:.0%}")


def test_a_move_waits_for_the_gms_word(table):
    gm, ann = table.gm, table.join()
    gm.set(table.panel.form.editors["leash"].widget, "wait for me")
    front(ann).drag("H", (7, 2))
    wait(lambda: table.panel.requests and "waits for the GM" in ann.tags("requests"))
    assert gm["H"].at == (7, 5)
    front(gm).key("Return", keys=CTRL)
    wait(lambda: ann["H"].at[1] < 2.1 and not ann.tags("requests"))


def test_space_warns_the_gm_once_before_a_request_lapses(table):
    gm, ann = table.gm, table.join()
    gm.set(table.panel.form.editors["leash"].widget, "wait for me")
    front(ann).drag("H", (7, 2))
    wait(lambda: table.panel.requests)
    front(gm).key("Space")
    assert (gm.game.segment, "Ann is waiting" in gm.window.notice.message.text()) == (1, True)
    gm.key("Space")
    assert gm.game.segment == 2


def test_quick_keys_all_count_and_both_hear_of_an_undo(table):
    gm, ann = table.gm, table.join()
    facing = gm["H"].facing
    ann.key(*["Up"] * 6)
    wait(lambda: gm["H"].at == (7, 2))
    ann.key(*["E"] * 3)
    wait(lambda: gm["H"].facing == 270 + 45 != facing)
    front(gm).key("Z", keys=CTRL)
    assert gm.window.notice.message.text().startswith("That undid Ann’s turn")
    wait(lambda: ann.window.notice.message.text() == "The GM has taken back your turn.")


def test_unexplored_ground_is_black_by_night_too(table):
    gm, ann = table.gm, table.join()
    gm.set(gm.window.controls.light.widget, "moonlight")
    wait(lambda: ann.game.light == "moonlight")
    ann.view.zoom_by(0.5)
    assert ann.view.viewport().grab().toImage().pixelColor(ann.pixel((15, 5))).name() == "#000000"


def test_a_glimpsed_piece_of_wall_runs_into_the_fog_and_a_true_end_does_not(table, tmp_path):
    gm, ann = table.gm, table.join()
    walls = [wall((4, 0), (4, 4.7)), wall((4, 5.3), (4, 10)), wall((1, 0), (1, 10))]
    scenario = {"map": {"size": [20, 10], "walls": walls}, "fighters": [hero("G", 7, 5)]}
    (tmp_path / "gap.toml").write_text(tomli_w.dumps(scenario))
    gm.open(tmp_path / "gap.toml")
    gm.press(table.panel.pause)
    wait(lambda: ann.names == ["G"] and ann.game.board.walls)
    tips = [tip for piece in ann.scene.backdrop.walls.pieces for tip in (piece.a, piece.b)]
    glimpsed = [ann.scene.backdrop.known.contains(QPointF(*tip)) for tip in tips if tip[0] == 1]
    assert glimpsed == [False, False]
    assert {(4, 4.7), (4, 5.3)} <= set(tips)


def test_chat_dice_and_pings_reach_the_gm_as_plain_text(table):
    gm, ann = table.gm, table.join("<b>Ann</b>")
    ann.type("<i>hello</i>", into=ann.side.chat.line)
    ann.type("/r 3d1")
    ann.click((5, 5), button=RIGHT)
    ann.view.menu_wanted.emit(ann.pixel((5, 5)))
    wait(lambda: "<b>Ann</b>" in ann.tags("pings") and len(ann.window.visit.news.chat) == 2)
    said = "<b>Ann</b>: <i>hello</i>\n<b>Ann</b> rolls: 3d1 gives 3 · [1, 1, 1]"
    assert (table.panel.chat.page.toPlainText(), gm.desk.session.history.last) == (said, None)
    named = [label for label in table.panel.findChildren(QLabel) if "Ann" in label.text()]
    assert {label.textFormat() for label in named} == {Qt.TextFormat.PlainText}


def test_he_brings_his_own_character(table, monkeypatch):
    gm, ann = table.gm, table.join(fighter=None)
    bring(table, ann, monkeypatch)
    (id,) = wait(lambda: ann.desk.own)
    assert gm.game.fighters[id].tie
    assert ann.game.fighters[id].sheet == gm.game.fighters[id].sheet


def test_he_cannot_bring_another_players_character(table, monkeypatch):
    monkeypatch.setattr(dialogs, "ask", lambda *words, **keys: "Accept")
    monkeypatch.setattr(dialogs, "file_to_open", lambda *words: CHARACTER)
    name, seats = read_character(CHARACTER).name, []
    for player in ("Ann", "Bob"):
        seats.append(seat := table.join(player, fighter=None))
        (menu := seat.side.bring.menu()).aboutToShow.emit()
        seat.pick("From a file", menu)
        allow = wait(lambda: table.panel.requests)[0][0]
        assert name in [label.text() for label in allow.parent().findChildren(QLabel)]
        allow.click()
    wait(lambda: seats[1].window.notice.message.text() == f"{name} is Ann’s already.")
    assert [len(seat.desk.own) for seat in seats] == [1, 0]


def test_a_spectator_goes_by_the_selected_ones_sight_when_the_table_does(table):
    gm, screen = table.gm, table.join("TV", fighter=None, spectator=True).window.page

    def names():
        return {one.name for one in screen.session.game.fighters.values()}

    gm.desk.submit(Add((replace(gm["H"], name="Scout", at=(14, 5)),)))
    wait(lambda: "Lurker" in names())
    front(gm).window.table.tabs.turn_to("Table")
    gm.set(gm.players.fog.editors["eyes"].widget, True)
    gm.click("H")
    wait(lambda: names() == {"H", "Guard", "Scout"})
    gm.click("Scout")
    wait(lambda: names() == {"H", "Lurker", "Scout"})


def test_a_frozen_spectator_keeps_his_frame(table):
    gm, screen = table.gm, table.join("TV", fighter=None, spectator=True).window.page
    front(gm).key("F10")
    gm.players.display.adjust("turns", 1)
    gm.key("F9")
    wait(lambda: screen.display.blackout)
    assert screen.display.turns == 0
    gm.key("F10")
    wait(lambda: screen.display.turns == 1)


def test_a_blackout_outlasts_quitting(table, start):
    front(table.gm).key("F9")
    table.gm.window.close()
    gm = start()
    gm.open("1_duel.toml")
    gm.key("F12")
    assert gm.window.hosting.host.framing.blackout


def test_a_wrong_code_is_named(table):
    dialog = table.knock("Ann", code="AAAAAA")
    wait(lambda: dialog.status.text() == "That is the wrong code.")
    assert not table.panel.requests


def test_a_spectator_shows_the_known_picture_and_follows_the_blackout(table):
    screen = table.join("TV", fighter=None, spectator=True).window.page

    def colours():
        shot = screen.display.grab().toImage().scaled(40, 20)
        dots = [shot.pixelColor(x, y) for x in range(40) for y in range(20)]
        return tuple(
            sum(dot.getRgb()[n] > 150 and dot.getRgb()[1 - n] < 60 for dot in dots) > 50
            for n in (0, 1)
        )

    wait(lambda: colours() == (False, True))
    front(table.gm).key("F9")
    wait(lambda: colours() == (False, False))


def test_another_game_is_held_back_until_the_gm_shows_it(table):
    gm, ann = table.gm, table.join()
    gm.open("1_duel.toml")
    wait(ann.window.banner.isVisible)
    assert ann.names == ["H", "Guard"]
    gm.press(table.panel.pause)
    wait(lambda: ann.names == [fighter.name for fighter in gm.game.fighters.values()])


def test_he_keeps_his_seat_when_hosting_stops_and_starts_again(table):
    gm, ann = table.gm, table.join()
    gm.press(table.panel.stop)
    wait(lambda: "does not answer" in ann.window.banner.text())
    front(gm).key("F12")
    wait(lambda: not ann.window.banner.isVisible())
    assert ann.desk.own == [1]


def test_hosting_again_lifts_no_pause_and_keeps_what_was_said_meanwhile(table):
    gm, ann = table.gm, table.join()
    ann.type("before", into=ann.side.chat.line)
    wait(table.panel.chat.page.toPlainText)
    gm.open("1_duel.toml")
    gm.press(table.panel.stop)
    wait(lambda: "does not answer" in ann.window.banner.text())
    front(ann).type("meanwhile", into=ann.side.chat.line)
    front(gm).key("F12")
    wait(lambda: ann.side.chat.page.toPlainText() == "Ann: before\nAnn: meanwhile")
    assert (ann.window.banner.text(), ann.names) == ("The GM has paused the game.", ["H", "Guard"])
    assert ann.desk.own == [1]


def test_a_request_still_waits_when_hosting_stops_and_starts_again(table):
    gm, ann = table.gm, table.join()
    gm.set(table.panel.form.editors["leash"].widget, "wait for me")
    front(ann).drag("H", (7, 2))
    wait(lambda: table.panel.requests)
    gm.press(table.panel.stop)
    front(gm).key("F12")
    wait(lambda: gm.window.hosting.host.waiting)
    gm.key("Return", keys=CTRL)
    assert gm["H"].at[1] < 2.1


def test_join_offers_the_table_at_which_he_has_a_seat(start):
    keep("wallet", Wallet("Ann", [Ticket("b" * 64, "Ann", False, "key", "B", "127.0.0.1:2")]))
    dialog = start().window.join()
    tables = [
        Beacon(name, lambda: [LOOPBACK], port, name * 64) for port, name in enumerate("abc", 1)
    ]
    wait(lambda: dialog.tables.count() >= 3)
    for table in tables:
        table.close()
    assert dialog.tables.currentItem().text().split() == ["b", "·", dialog.address.text()]
    dialog.reject()


def test_the_gm_takes_back_a_seat(table):
    ann, code = table.join(), table.panel.code.text()
    (menu := table.panel.seats["Ann"].menu()).aboutToShow.emit()
    table.gm.pick("Take back", menu)
    wait(lambda: "taken back your seat" in ann.window.banner.text())
    assert table.panel.code.text() != code


def test_when_one_of_his_two_falls_the_other_is_selected(table):
    gm, ann = table.gm, table.join()
    gm.desk.submit(Add((replace(gm["H"], name="Squire"),)))
    (menu := table.panel.seats["Ann"].menu()).aboutToShow.emit()
    gm.pick("Squire", menu)
    wait(lambda: len(ann.desk.own) == 2)
    assert ann.selected == ["H"]
    gm.desk.submit(Edit((gm["H"].id,), "wounds", 99))
    assert wait(lambda: ann.selected == ["Squire"])


def test_a_freeze_that_ended_between_two_hostings_is_forgotten(table):
    hosting = table.gm.window.hosting
    front(table.gm).key("F10")
    hosting.stop()
    front(table.gm).key("F10")
    hosting.start_or_show()
    assert not hosting.host.register.veiled


def test_a_game_that_was_hosted_leaves_no_map_behind(table, qtbot, monkeypatch):
    monkeypatch.setattr(sweeper, "after_a_game", bool)  # nor for the collector
    gm, _ = table.gm, table.join()
    walls = weakref.ref(gm.desk.session.survey.walls)
    front(gm).press(table.panel.stop)
    gm.open("1_duel.toml")
    qtbot.waitUntil(lambda: walls() is None)


@pytest.mark.parametrize("typed", ["/w GM I steal the ring", "/r d20 plus 3"])
def test_a_whisper_or_a_bad_roll_is_not_sent_and_stays_typed(table, typed):
    ann = table.join()
    ann.type(typed, into=ann.side.chat.line)
    assert (ann.side.chat.line.text(), ann.window.notice.isVisible()) == (typed, True)
    ann.type("hello", into=ann.side.chat.line)
    assert wait(table.panel.chat.page.toPlainText) == "Ann: hello"


def test_the_gm_keeps_his_ruler_and_hears_the_chat_with_his_panel_shut(table):
    gm, ann = table.gm, table.join()
    front(gm).key("F12", "R")
    gm.drag((2, 2), (5, 2))
    measured = gm.tags("tool")
    front(ann).key("E")
    ann.type("hello", into=ann.side.chat.line)
    wait(lambda: gm.window.notice.message.text() == "Ann: hello")
    assert (gm.desk.session.history.cursor, gm.tags("tool")) == (1, measured)
    assert measured


def test_a_double_click_on_host_leaves_the_panel_open(table):
    gm = table.gm
    gm.key("F12")
    host = gm.window.controls.toolbar.widgetForAction(gm.window.file_menu.on_toolbar[-1])
    gm.click_twice(host.rect().center(), host)
    assert table.panel.isVisible()


def test_a_seat_that_was_taken_back_is_forgotten(table):
    ann, host = table.join(), table.gm.window.hosting.host
    assert read("wallet", Wallet).seats
    host.revoke(*host.register.seats.values())
    wait(lambda: not ann.window.visit.seated)
    assert not read("wallet", Wallet).seats


def test_an_archer_in_cover_is_told_that_he_will_shoot(table):
    gm = table.gm
    gm.open("5_archers.toml")
    gm.press(table.panel.pause)
    ann = table.join(fighter="Archer 1")
    own = next(each.text for each in ann.desk.agenda if each.actor == gm["Archer 1"].id)
    assert (own, "Cutthroat" in ann.names) == ("will attack one whom he cannot see yet", False)


def his_log(player):
    return [line.report.text for line in player.window.visit.news.lines]


def test_his_log_has_an_act_again_once_a_ruling_on_it_is_undone(table):
    gm, ann = table.gm, table.join()
    front(gm).drag("Guard", (5.9, 5))
    gm.key("Space")
    strike = next(report for report in gm.desk.session.history.last.reports if report.strike)
    before = wait(lambda: strike.text in his_log(ann) and his_log(ann))
    gm.desk.submit(Revise(strike.strike, strike.damage + 1))
    wait(lambda: strike.text not in his_log(ann))
    gm.key("Z", keys=CTRL)
    wait(lambda: strike.text in his_log(ann))
    assert his_log(ann) == before


def test_he_keeps_his_own_fighter_among_namesakes(table):
    gm, ann = table.gm, table.join()
    him, home = gm["H"], gm.game.site
    gm.desk.submit(Add((replace(him, name="B", at=(5, 2)),)))
    gm.desk.submit(Edit((gm["B"].id,), "name", "h"))
    assert gm["h 2"]
    gm.desk.submit(Found(Site(Board((20, 10)))))
    gm.desk.submit(Add((replace(him, at=(5, 2)),)))
    gm.desk.submit(Visit(gm.game.site, (him.id,), home, (9, 5)))
    wait(lambda: "H 2" in ann.names)
    assert list(ann.desk.own) == [him.id]


def test_in_a_crowd_he_is_told_once_the_gms_window_is_idle(table, monkeypatch):
    gm, ann = table.gm, table.join()
    monkeypatch.setattr("lanik_qt.ui.hosting.hosting.CROWD", 0)
    front(gm).drag("Guard", (4, 8))
    wait(lambda: ann["Guard"].at == gm["Guard"].at != (2, 8))
    assert his_log(ann) == [gm.desk.session.history.last.reports[0].text]


def test_his_steps_are_one_line_and_his_log_follows_after_he_has_itemised_a_roll(table):
    gm, ann = table.gm, table.join()
    ann.key(*["Up"] * 4)
    wait(lambda: [entry.report.text for entry in ann.side.entries] == ["H moves 2 m"])
    gm.desk.submit(Edit((gm["H"].id, gm["Guard"].id), "sheet.health", 5000))
    front(gm).drag("Guard", (5.8, 3), keys=SHIFT)
    bar = ann.side.log.verticalScrollBar()
    for _ in range(2):
        gm.key(*["Space"] * 8)
        wait(lambda: ann.game.segment == gm.game.segment)
        assert bar.value() == bar.maximum() > 0
        rolls = [n for n, entry in enumerate(ann.side.entries) if entry.report.scores]
        ann.choose_row(ann.side.log, rolls[-1])
        QApplication.processEvents()


def test_under_wait_for_me_his_steps_add_up_to_one_request(table):
    gm, ann = table.gm, table.join()
    gm.set(table.panel.form.editors["leash"].widget, "wait for me")
    front(ann).key("Down", *["Up"] * 5)
    wait(lambda: any(mark.points[-1] == (7, 3) for mark in ann.scene.requests.marks))
    front(gm).key("Return", keys=CTRL)
    assert gm["H"].at == (7, 3)


def test_he_is_told_whom_he_plays_and_that_a_move_fell_short(table):
    gm, ann = table.gm, table.join()
    assert ann.window.notice.message.text() == "You now play H."
    gm.desk.submit(Add((replace(gm["Guard"], name="Spy", at=(7, 2.5), hidden=True),)))
    front(ann).drag("H", (7, 1))
    wait(lambda: ann.window.notice.message.text() == "Something is in his way.")
    assert 2.5 < gm["H"].at[1] < 5


def bring(table, ann, monkeypatch):
    monkeypatch.setattr(dialogs, "ask", lambda *words, **keys: "Accept")
    monkeypatch.setattr(dialogs, "file_to_open", lambda *words: CHARACTER)
    (menu := ann.side.bring.menu()).aboutToShow.emit()
    ann.pick("From a file", menu)
    wait(lambda: table.panel.requests)[0][0].click()
    return next(one for one in table.gm.game.fighters.values() if one.tie)


def test_a_brought_character_is_set_down_clear_of_a_lurker(table, monkeypatch):
    gm, ann = table.gm, table.join(fighter=None)
    gm.desk.submit(Edit((gm["H"].id,), "facing", 0))
    gm.desk.submit(Add((replace(gm["Guard"], name="Spy", at=(5, 5), hidden=True),)))
    assert bring(table, ann, monkeypatch).id not in gm.desk.session.survey.contacts


def test_the_first_of_the_party_is_not_shown_where_he_lands(table, monkeypatch):
    gm, ann = table.gm, table.join(fighter=None)
    gm.desk.submit(Remove((gm["H"].id,)))
    wait(lambda: not ann.names)
    gm.window.display().show()
    him = bring(table, ann, monkeypatch)
    wait(lambda: ann.window.banner.isVisible())
    assert (ann.names, gm.window.display().frozen) == ([], True)
    front(gm).drag(him.name, (3, 2), keys=SHIFT)
    gm.press(table.panel.pause)
    wait(lambda: ann.desk.own)
    assert (ann.names, ann.view.shows((3, 2))) == (["Guard", him.name], True)


def test_he_asks_again_by_a_click_once_enter_has_put_his_card_away(table):
    gm, ann = table.gm, table.join()
    gm.set(table.panel.form.editors["leash"].widget, "wait for me")
    front(ann).point("Guard")
    ann.key("Return")
    assert not ann.card.isVisible()
    wait(lambda: table.panel.requests)[0][1].click()
    wait(lambda: "refused" in ann.window.notice.message.text())
    ann.click("Guard")
    assert wait(lambda: table.panel.requests)


def test_he_sees_a_battles_losses_on_his_map(table, tmp_path):
    gm, ann = table.gm, table.join()
    units = [unit("H", 100, 100, "Halberdier"), unit("foe", 106, 100, "Goblin")]
    (path := tmp_path / "b.toml").write_text(
        tomli_w.dumps({"map": {"size": [300, 200]}, "units": units})
    )
    front(gm).open(path)
    gm.press(table.panel.pause)
    wait(lambda: "foe" in ann.names and ann.window.visit.news.atlas.charted)
    gm.key("Space")
    assert f"−{200 - gm['foe'].unit.men}" in wait(lambda: ann.tags("results"))


def test_he_reads_his_sheet_as_it_changes_but_not_the_poison_to_come(table):
    gm, ann = table.gm, table.join()
    ann.key("I")

    def sheet():
        return {field.label: value for field, value in ann.sheet.entries}

    assert (ann.sheet.name.text(), sheet()["Health"]) == ("H", str(gm["H"].sheet.health))
    assert "Fatigue" not in sheet()
    gm.desk.submit(Edit((gm["H"].id,), "sheet.ills.venom", 4))
    gm.desk.submit(Edit((gm["H"].id,), "sheet.fatigue", 2))
    wait(lambda: sheet().get("Fatigue") == "2")
    assert "Poison to come" not in sheet()


def test_requests_keep_their_order_and_outlast_a_pause(table):
    gm, panel = table.gm, table.panel
    gm.desk.submit(Add((replace(gm["H"], name="G", at=(7, 8)),)))
    ann, bob = table.join(), table.join("Bob", "G")
    gm.choose(panel.form.editors["leash"].widget, "wait for me")
    front(bob).drag("G", (6, 8))
    wait(lambda: panel.requests)
    front(ann).drag("H", (6, 5))
    wait(lambda: len(panel.requests) == 2)
    table.knock("Stranger")
    wait(lambda: len(panel.requests) == 3)
    front(gm).press(panel.pause)
    gm.key("Space")
    assert (gm.game.segment, len(panel.requests)) == (1, 3)
    gm.key("Return", keys=CTRL)
    gm.desk.submit(Remove((gm["H"].id,)))
    gm.key("Z", keys=CTRL)
    assert (gm["G"].at, len(panel.requests)) == ((7, 8), 3)
    gm.press(panel.pause)
    gm.key("Return", keys=CTRL)
    assert (gm["G"].at, gm["H"].at) == (pytest.approx((6, 8), abs=0.05), (7, 5))


def test_he_hears_of_each_undo_and_redo_of_his_act_and_is_no_longer_ready(table):
    gm, ann = table.gm, table.join()
    ann.key("Q", "Space")
    wait(lambda: ann.side.ready.text().startswith("Not ready"))
    for key, word in (("Z", "taken"), ("Y", "brought"), ("Z", "taken")):
        front(gm).key(key, keys=CTRL)
        wait(lambda word=word: f"has {word} back" in ann.window.visit.news.status.word[1])
    assert ann.side.ready.text().startswith("Ready")


def test_ctrl_enter_allows_and_a_ping_stays_at_the_mouse_with_the_ruler_in_hand(table):
    gm, ann, pings = table.gm, table.join(), []
    ann.window.visit.pinged.connect(lambda ping: pings.append(ping.at))
    gm.set(table.panel.form.editors["leash"].widget, "wait for me")
    front(ann).drag("H", (7, 2))
    wait(lambda: table.panel.requests)
    front(gm).click("Lurker")
    gm.point((3, 3))
    gm.key("R", "F8")
    gm.key("Return", keys=CTRL)
    assert gm["H"].at == pytest.approx((7, 2), abs=0.05)
    assert wait(lambda: pings) == [pytest.approx((3, 3), abs=0.05)]


def test_a_step_back_withdraws_only_that_move(table):
    gm, ann = table.gm, table.join()
    gm.set(table.panel.form.editors["leash"].widget, "wait for me")
    front(ann).key("C", "Up")
    wait(lambda: len(table.panel.requests) == 2)
    ann.key("Down")
    wait(lambda: len(table.panel.requests) == 1)
    assert "crouching" in gm.window.hosting.host.waiting[0].petition.words


def test_his_view_takes_in_the_room_that_a_door_opens_on(table):
    ann = table.join()
    ann.window.resize(900, 700)
    wait(lambda: not ann.view.shows((19, 5)))
    front(table.gm).click((10, 5.3))
    wait(lambda: ann.view.shows((19, 5)))
    assert ann.view.shows((1, 1))


def test_his_click_puts_his_card_away_from_the_log(table):
    gm, ann = table.gm, table.join()
    front(gm).drag("Guard", (5.7, 5))
    wait(lambda: ann["Guard"].at == gm["Guard"].at)
    front(ann).click("Guard")
    wait(lambda: not ann.desk.unanswered)
    assert (len(gm.desk.session.history.acts), ann.card.isVisible()) == (2, False)


def test_he_reads_his_units_morale_and_plays_its_men_in_a_contact(table, tmp_path):
    gm, ann = table.gm, table.join()
    units = [unit("H", 100, 100, morale=17), unit("foe", 105.1, 100)]
    (tmp_path / "b.toml").write_text(tomli_w.dumps({"map": {"size": [300, 200]}, "units": units}))
    front(gm).open(tmp_path / "b.toml")
    gm.press(table.panel.pause)
    wait(lambda: ann.game.embattled and ann.desk.own)
    front(ann).key("I")
    assert {field.label: value for field, value in ann.sheet.entries}["Morale"] == "17"
    gm.desk.submit(OpenContact(gm["H"].id, gm["foe"].id))
    wait(lambda: not ann.game.embattled and ann.desk.own)
    assert {ann.game.fighters[id].name for id in ann.desk.own} == {
        one.name for one in gm.game.fighters.values() if one.side == "heroes"
    }
    bob = table.join("Bob", "H 1")
    wait(lambda: bob.desk.own[0] not in ann.desk.own)
