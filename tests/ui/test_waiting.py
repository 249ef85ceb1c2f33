"""Slow work leaves the window alive, and can be called off."""

import gc
import threading
import time
import weakref

import pytest
from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QProgressBar, QProgressDialog
from shiboken6 import isValid

from gm import CTRL, LEFT
from lanik_qt.engine import clock
from lanik_qt.files import autosave, codec, saves
from lanik_qt.files.opening import open_file
from lanik_qt.model import progress
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.commands import Move, Remove, Turn
from lanik_qt.rules.lanik import judge
from lanik_qt.ui import exports, printing, render, storing, sweeper, waiting
from lanik_qt.ui.idle import when_idle
from lanik_qt.ui.map import scene
from lanik_qt.ui.table import Table


@pytest.fixture
def slow(gm, monkeypatch, tmp_path):
    """Makes a function take until the GM has done something about its dialog."""
    gm.open("1_duel.toml")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    released, watch = threading.Event(), QTimer(gm.window)

    def until(module, name, do):
        function = getattr(module, name)

        def held(*all):
            while not released.is_set():
                progress.step("Dawdling", 0)
                time.sleep(0.005)
            return function(*all)

        def look():
            if dialog := gm.window.findChild(QProgressDialog):
                watch.stop()
                do(dialog)
                QTimer.singleShot(100, released.set)

        monkeypatch.setattr(module, name, held)
        monkeypatch.setattr(waiting, "_PATIENCE", 0.4)
        watch.timeout.connect(look)
        watch.start(20)

    yield until
    released.set()


def labels(history):
    return [act.label for act in history.acts]


def test_cancelling_leaves_the_game_as_it_was(gm, slow):
    slow(clock, "end_segment", QProgressDialog.cancel)
    gm.key("Space")
    assert (gm.game.segment, gm.desk.session.history.acts, gm.desk.busy) == (1, [], False)


def test_what_happens_meanwhile_is_not_lost(gm, slow):
    slow(clock, "end_segment", lambda _: gm.desk.perform(Turn({1: 45})))
    gm.key("Space")
    assert labels(gm.desk.session.history) == ["turn", "segment 1"]


def test_a_file_that_arrives_meanwhile_is_opened_afterwards(gm, slow):
    slow(clock, "end_segment", lambda _: gm.window.open(MAPS / "2_niche.toml"))
    desk = gm.desk
    gm.key("Space")
    gm.wait_while(lambda: gm.desk is desk)
    assert [each.segment for each in autosave.unfinished()] == [2]
    assert gm.game.title == open_file(MAPS / "2_niche.toml").history.game.title


def test_a_bar_shows_while_the_window_waits(gm, slow):
    def bars():
        return [b for b in gm.window.children() if isinstance(b, QProgressBar) and b.isVisible()]

    shown = []
    slow(clock, "end_segment", lambda _: shown.extend(bars()))
    gm.key("Space")
    assert (len(shown), bars()) == (1, [])


def test_a_cancelled_save_writes_nothing_and_keeps_the_autosave(gm, slow, tmp_path):
    gm.key("Space")
    slow(saves, "keep_earlier", QProgressDialog.cancel)
    gm.key("S", keys=CTRL)
    assert (list(tmp_path.glob("*out*")), gm.desk.modified) == ([], True)
    assert gm.desk.journal.holds_play


def test_a_players_act_during_a_save_stays_in_the_autosave(gm, slow, tmp_path):
    gm.key("Space")
    slow(saves, "keep_earlier", lambda _: gm.desk.perform(Turn({1: 45})))
    gm.key("S", keys=CTRL)
    assert labels(open_file(tmp_path / "out.lanik").history) == ["segment 1"]
    gm.open("2_niche.toml")
    gm.window.resume(autosave.unfinished()[0].journal)
    assert labels(gm.desk.session.history) == ["segment 1", "turn"]
    assert not gm.desk.journal.overtaken


def test_a_game_whose_resuming_is_cancelled_stays_in_the_gallery(gm, slow):
    gm.key("Space")
    gm.open("2_niche.toml")
    slow(codec, "decode", QProgressDialog.cancel)
    (game,) = autosave.unfinished()
    assert not gm.window.resume(game.journal)
    assert autosave.unfinished() == [game]


def test_a_game_without_a_file_can_be_cancelled_while_it_is_measured(gm, slow):
    game = gm.game
    slow(storing, "prepare", QProgressDialog.cancel)
    gm.pick("Andras", gm.window.file_menu.other_games)
    assert gm.game is game


@pytest.mark.parametrize(
    ("entry", "module", "name"),
    [
        ("Export as a picture", exports, "_players_view"),
        ("Export for printing", printing, "_sheet"),
    ],
)
def test_a_cancelled_export_writes_nothing(gm, slow, tmp_path, entry, module, name):
    slow(module, name, QProgressDialog.cancel)
    gm.pick(entry, gm.window.file_menu)
    assert (list(tmp_path.glob("*out*")), gm.window.notice.isVisible()) == ([], False)


def test_a_crowd_that_is_redrawn_in_parts_ends_as_if_drawn_at_once(gm, monkeypatch):
    pictures = []
    for at_once in (10_000, 3):
        monkeypatch.setattr(scene, "_AT_ONCE", at_once)
        monkeypatch.setattr(scene, "_SLICE", -1)
        gm.open("3_shield_wall.toml")
        gm.desk.select([])
        gm.view.zoom_by(1.3)
        assert gm.scene.behind.isActive() == (at_once == 3)
        first, *_, last = gm.game.fighters
        gm.desk.perform(Move({first: ((1, 1), (2, 2))}, lifted=True))
        gm.view.zoom_by(1.1)
        gm.desk.perform(Remove((last,)))
        gm.wait_while(gm.scene.behind.isActive)
        pictures.append(gm.view.viewport().grab().toImage())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("name", ["3_shield_wall.toml", "22_stronghold.toml"])
def test_a_picture_that_is_painted_in_steps_has_no_seams(gm, monkeypatch, name):
    gm.open(name)
    drawn = render.scene_of(gm.desk.session)
    whole = render.draw(drawn, drawn.extent(), size := QSize(900, 600))
    monkeypatch.setattr(render, "_BAND", 900 * 70)
    parts = render.draw(drawn, drawn.extent(), size)
    apart = (abs(a - b) for a, b in zip(bytes(whole.bits()), bytes(parts.bits()), strict=True))
    assert sum(each > 24 for each in apart) < 200


def test_a_drag_that_outlasts_its_game_plays_nothing(gm):
    gm.open("1_duel.toml")
    old, (x, y) = gm.window.table, (one := gm.game.fighters[1]).at
    gm.hold(one.name, (x - 1, y - 1))
    gm.open("2_niche.toml")
    QTest.mouseRelease(old.view.viewport(), LEFT)
    old.desk.submit(Turn({1: 45}))
    assert (old.desk.session.history.acts, autosave.unfinished()) == ([], [])


def test_a_scene_that_is_collected_deletes_its_items_before_python_can(gm):
    gm.open("3_shield_wall.toml")
    drawn = render.scene_of(gm.desk.session)
    render.draw(drawn, drawn.extent(), QSize(300, 200))
    token = drawn.tokens.by_id[1].sprite
    drawn.__del__()
    assert (isValid(drawn), isValid(token)) == (False, False)


def test_a_closed_game_leaves_no_map_for_the_collector(gm, qtbot, monkeypatch):
    left = []
    monkeypatch.setattr(gc, "collect", lambda *_: 0)
    gm.open("2_niche.toml")
    gm.key("Space", "F11")
    qtbot.waitUntil(lambda: gm.players.feed.projector is not None)
    walls = weakref.ref(gm.desk.session.survey.walls)
    monkeypatch.setattr(sweeper, "after_a_game", lambda: left.append(walls()))
    gm.open("1_duel.toml")
    qtbot.waitUntil(lambda: None in left)


def test_a_closed_game_leaves_no_menu_entries_behind(gm, qtbot):
    entries = []
    for _ in range(3):
        gm.open("1_duel.toml")
        qtbot.waitUntil(lambda: len(gm.window.findChildren(Table)) == 1)
        sweeper.after_a_game()
        entries.append(sum(type(each) is QAction for each in gc.get_objects()))
    assert entries[2] <= entries[1]


def test_what_can_wait_lets_something_slow_and_its_repaint_go_first(gm, qtbot):
    done = []

    def slow():
        time.sleep(0.04)
        done.append("slow")
        QTimer.singleShot(0, lambda: done.append("repaint"))

    when_idle(gm.window, lambda: done.append("idle"))
    QTimer.singleShot(10, slow)
    qtbot.waitUntil(lambda: len(done) == 3)
    assert done == ["slow", "repaint", "idle"]


def test_what_everyone_will_do_is_worked_out_before_a_game_reaches_the_window(gm, monkeypatch):
    threads, real = [], judge.agenda

    def watched(*all):
        threads.append(threading.current_thread())
        return real(*all)

    monkeypatch.setattr(judge, "agenda", watched)
    gm.open("3_shield_wall.toml")
    assert threads
    assert threading.main_thread() not in threads
