import os
import secrets
from itertools import count

import pytest
import tomli_w
from PySide6.QtWidgets import QApplication

from gm import GM
from lanik_qt.ui import theme, waiting
from lanik_qt.ui.panels.widgets import keep_keys_for_buttons
from lanik_qt.ui.window import Window


@pytest.fixture(scope="session")
def app(qapp):
    # Qt falls back to another platform when a library is missing.
    assert qapp.platformName() == os.environ["QT_QPA_PLATFORM"]
    theme.apply(qapp, dark=False)
    keep_keys_for_buttons(qapp)
    return qapp


@pytest.fixture
def start(app, qtbot, monkeypatch):
    """Starts the app as `lanik` does, with dice that are the same in every run."""
    monkeypatch.setattr(secrets, "randbits", lambda bits: 5)
    # On a busy machine a progress dialog would take the keys, and never give them back.
    monkeypatch.setattr(waiting, "_PATIENCE", 60)

    def started():
        window = Window()
        qtbot.addWidget(window)
        window.resize(1366, 740)
        window.start()
        window.show()
        window.activateWindow()
        qtbot.waitUntil(lambda: QApplication.activeWindow() is window)
        return GM(window)

    yield started
    for each in QApplication.topLevelWidgets():
        if each.isModal():  # left open, it would take the next test's keys
            each.close()


@pytest.fixture
def gm(start):
    return start()


@pytest.fixture
def stage(gm, tmp_path):
    def opened(*fighters, **keys):
        table = {"title": "T", "map": {"size": [30, 20], **keys}, "fighters": list(fighters)}
        (tmp_path / "s.toml").write_text(tomli_w.dumps(table))
        gm.open(tmp_path / "s.toml")

    return opened


@pytest.fixture
def cancel_at(monkeypatch):
    """The GM presses Cancel once, at that step of that work."""

    def arrange(wanted, step):
        steps, note = count(1), waiting._Wait.note

        def noted(wait, doing, share):
            wait.cancelled |= doing == wanted and next(steps) == step
            note(wait, doing, share)

        monkeypatch.setattr(waiting._Wait, "note", noted)

    return arrange
