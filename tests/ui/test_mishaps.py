import sys
import threading

import pytest
from PySide6.QtWidgets import QApplication

from gm import CTRL
from lanik_qt.files import autosave, mishaps
from lanik_qt.ui.guard import Guard


@pytest.fixture
def guard(gm, monkeypatch):
    for module in (sys, threading):  # so that they are put back
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    gm.open("3_shield_wall.toml")
    return Guard(gm.window)


def broken(*_):
    raise ZeroDivisionError("<b>a fault of ours</b>")


@pytest.mark.qt_no_exception_capture
def test_an_error_is_logged_shown_and_copied_and_the_game_goes_on(gm, guard, monkeypatch):
    gm.key("Space")
    with monkeypatch.context() as patch:
        patch.setattr(gm.desk.session.ruleset, "resolve_segment", broken)
        gm.key("Space", "Space")
    gm.wait_while(lambda: not guard.dialog.isVisible())
    gm.press(guard.dialog.copy)
    copied = QApplication.clipboard().text()
    assert copied.count("ZeroDivisionError: <b>a fault of ours</b>") == 1
    assert copied.strip() == mishaps.log_path().read_text("utf-8").strip()
    gm.press(guard.dialog.close_it)
    gm.window.activateWindow()
    QApplication.processEvents()
    gm.key("Space")
    assert gm.game.segment == 3
    gm.key("Z", keys=CTRL)
    assert gm.game.segment == 2


@pytest.mark.qt_no_exception_capture
def test_an_act_that_the_error_kept_from_the_autosave_gets_there(gm, guard, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(gm.desk, "_settle", lambda record: broken())
        gm.key("Space")
    gm.wait_while(lambda: not guard.dialog.isVisible())
    gm.desk.journal._connection.close()  # as if the app had died
    assert [game.segment for game in autosave.unfinished()] == [2]
    gm.desk.journal._connection = None


@pytest.mark.qt_no_exception_capture
def test_an_error_in_another_thread_is_shown_too(gm, guard):
    (thread := threading.Thread(target=broken)).start()
    thread.join()
    gm.wait_while(lambda: not guard.dialog.isVisible())
    assert "a fault of ours" in guard.dialog.report.toPlainText()
