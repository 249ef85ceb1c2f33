"""A slow act leaves the window alive, and can be called off."""

import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressDialog

from lanik_qt.engine import clock
from lanik_qt.model.commands import Turn


@pytest.fixture
def slow(gm, monkeypatch):
    """A segment takes until the GM has done something about its dialog."""
    gm.open("1_duel.toml")
    released, end_segment, watch = threading.Event(), clock.end_segment, QTimer(gm.window)
    monkeypatch.setattr(clock, "end_segment", lambda *all: (released.wait(20), end_segment(*all)))

    def when_it_shows(do):
        def look():
            if dialog := gm.window.findChild(QProgressDialog):
                watch.stop()
                do(dialog)
                released.set()

        watch.timeout.connect(look)
        watch.start(20)
        gm.key("Space")

    return when_it_shows


def test_cancelling_leaves_the_game_as_it_was(gm, slow):
    slow(QProgressDialog.cancel)
    assert (gm.game.segment, gm.desk.session.history.acts, gm.desk.busy) == (1, [], False)


def test_what_happens_meanwhile_is_not_lost(gm, slow):
    slow(lambda _: gm.desk.perform(Turn({1: 45})))
    assert [act.label for act in gm.desk.session.history.acts] == ["turn", "segment 1"]
