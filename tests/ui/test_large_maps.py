"""A large map is measured in another thread, and ends as a small one would."""

import threading

import pytest
from PySide6.QtCore import QSize

from arena import hero, orc, wall
from gm import CTRL
from lanik_qt.engine.views import Onlooker
from lanik_qt.geometry import barriers
from lanik_qt.geometry.routes import Routes
from lanik_qt.model.commands import SetFog
from lanik_qt.ui import render
from lanik_qt.ui.foresight import replay
from lanik_qt.ui.foresight.replay import ReplayDialog
from lanik_qt.ui.screen import feed
from lanik_qt.ui.screen.projector import Projector
from screens import focus, picture, scenario, shows, unlike


@pytest.fixture
def ways(monkeypatch):
    """Set while they may be built."""
    allowed, build = threading.Event(), Routes._build
    monkeypatch.setattr(Routes, "_build", lambda *all: allowed.wait() and build(*all))
    allowed.set()
    yield allowed
    allowed.set()


@pytest.fixture
def seated(gm, tmp_path, monkeypatch):
    def seat(*, large=True):
        monkeypatch.setattr(barriers, "_MANY", 0 if large else 1000)
        fighters = hero("H", 3, 5, health=99), orc("O", 15, 5, health=99), orc("P", 8, 8)
        gm.open(scenario(tmp_path / "s.toml", *fighters, walls=[wall((4, 3), (4, 7))]))

    return seat


def test_a_drag_does_not_wait_for_the_ways_and_takes_them_when_they_come(gm, seated, ways):
    ways.clear()
    seated()
    gm.hold("H", (5, 5))
    assert any("finding the way" in tag for tag in gm.tags("tool"))
    assert gm.scene.game.fighters[gm["H"].id].at[0] < 4
    ways.set()
    gm.wait_while(lambda: gm.scene.game.fighters[gm["H"].id].at[0] < 4)
    gm.let_go()
    assert gm["H"].at == pytest.approx((5, 5), abs=0.05)


def test_one_who_is_let_go_before_the_ways_are_ready_still_walks_round(gm, seated, ways):
    ways.clear()
    seated()
    gm.hold("H", (5, 5))
    threading.Timer(0.1, ways.set).start()
    gm.let_go()
    assert gm["H"].at == pytest.approx((5, 5), abs=0.05)


def test_a_drag_that_is_given_up_stays_so_when_the_ways_come(gm, seated, ways):
    ways.clear()
    seated()
    gm.hold("H", (5, 5))
    gm.key("Escape")
    ways.set()
    gm.overlay()
    assert gm.scene.game is gm.game
    assert gm["H"].at == (3, 5)


def test_the_players_see_the_same_of_a_large_map_and_no_more_meanwhile(gm, seated):
    pictures = []
    for large in (True, False):
        seated(large=large)
        if large:
            gm.key("F11")
            gm.players.display.resize(640, 360)
        assert not shows(gm, (15, 5))
        gm.wait_while(lambda: gm.players.feed.surveying)
        assert (shows(gm, (2, 2)), shows(gm, (15, 5))) == (True, False)
        pictures.append(picture(gm))
    assert unlike(*pictures) == 0


def test_what_was_drawn_behind_a_blackout_is_not_shown_while_the_map_is_measured(
    gm, seated, monkeypatch
):
    seated()
    gm.key("F11")
    gm.players.display.resize(640, 360)
    focus(gm)
    gm.key("F9")
    gm.desk.submit(SetFog("off"))
    gm.wait_while(lambda: not (drawn := gm.players.feed.projector) or drawn.view.seen is not None)
    done, survey = threading.Event(), feed.surveyed
    monkeypatch.setattr(feed, "surveyed", lambda view: done.wait() and survey(view))
    gm.key("Z", keys=CTRL)
    gm.wait_while(lambda: not gm.players.feed.surveying)
    gm.key("F9")
    shown = shows(gm, (15, 5))
    done.set()
    assert not (gm.players.display.blackout or shown)


def test_a_replay_ends_where_the_timeline_was_left(gm, seated):
    seated()
    gm.key(*["Space"] * 5)
    gm.key("T", keys=CTRL)
    dialog = gm.window.findChild(ReplayDialog)
    for cursor in (5, 1, 3):
        dialog.timeline.setValue(cursor)
    gm.wait_while(lambda: dialog.measuring)
    assert dialog.scene.game == gm.desk.session.history.game_at(3)


def test_the_players_picture_is_the_same_when_it_is_made_in_bands(gm, seated, monkeypatch):
    seated(large=False)
    view = Onlooker().view(gm.game, gm.desk.session.survey)
    area, size = gm.scene.extent(), QSize(800, 400)
    whole = Projector(view).draw(area, size)
    monkeypatch.setattr(render, "_BAND", 800 * 70)
    assert unlike(whole, Projector(view).still(area, size)) < 100


def fails_once(monkeypatch, module, name):
    work = getattr(module, name)

    def fail(*_):
        monkeypatch.setattr(module, name, work)
        raise MemoryError

    monkeypatch.setattr(module, name, fail)


def test_the_table_screen_goes_on_after_its_measuring_has_failed(gm, seated, monkeypatch, qtbot):
    seated()
    fails_once(monkeypatch, feed, "surveyed")
    with qtbot.captureExceptions() as errors:
        gm.key("F11")
        gm.wait_while(lambda: not errors)
    gm.players.display.resize(640, 360)
    gm.desk.submit(SetFog("off"))
    gm.wait_while(lambda: not gm.players.feed.projector)
    assert (errors[0][0], shows(gm, (15, 5))) == (MemoryError, True)


def test_a_replay_goes_on_after_its_measuring_has_failed(gm, seated, monkeypatch, qtbot):
    seated()
    gm.key(*["Space"] * 3)
    gm.key("T", keys=CTRL)
    dialog = gm.window.findChild(ReplayDialog)
    gm.wait_while(lambda: dialog.measuring)
    fails_once(monkeypatch, replay, "prepared")
    with qtbot.captureExceptions() as errors:
        dialog.timeline.setValue(1)
        gm.wait_while(lambda: not errors)
    dialog.timeline.setValue(2)
    gm.wait_while(lambda: dialog.measuring)
    assert dialog.scene.game == gm.desk.session.history.game_at(2)
