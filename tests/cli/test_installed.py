"""What a package relies on: the self-check, double clicks, and pins that fit the project."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import for_linux
import target
from lanik_qt import __version__
from lanik_qt.cli import main
from lanik_qt.files import mishaps, opening, saves
from lanik_qt.model.bundled import MAPS

CHARACTER = Path(__file__).parents[1] / "files" / "format_1.character"
# The real entry point, which says what is on show once `then` has been done.
APP = """
import os, sys
from functools import partial
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from lanik_qt.cli import main
from lanik_qt.ui import app, dialogs, waiting
dialogs.ask = lambda *words, **keys: "Accept"
launch = app.launch
def look(window, calm=False):
    if waiting.under_way or not calm:
        return QTimer.singleShot(100, partial(look, window, not waiting.under_way))
    shown = [w.windowTitle() for w in app.App.topLevelWidgets() if w.isVisible()]
    print(sorted(shown), window.notice.message.text(), flush=True)
    os._exit(0)
def launched(*words):
    window = launch(*words)
    for name in os.environ.get("SENT", "").split():
        app.App.sendEvent(app.App.instance(), QFileOpenEvent(name))
    QTimer.singleShot(0, lambda: QTimer.singleShot(100, lambda: look(window)))
    return window
app.launch = launched
main(sys.argv[1:])
"""


def python(*words, **variables):
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "PYTHONUTF8": "1"} | variables
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=100)


def test_the_self_check_passes_and_leaves_the_users_data_alone(home):
    done = python("-m", "lanik_qt", "self-check", "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["passed"], home.exists()) == (0, True, False)
    assert list(found["steps"]) == [
        "encounters",
        "webp",
        "segment",
        "save",
        "forecast",
        "network",
        "character",
    ]


def test_the_self_check_fails_on_a_copy_with_no_webp():
    crippled = "import sys; sys.modules['PIL._webp'] = None; from lanik_qt.cli import main"
    done = python("-c", f"{crippled}; sys.exit(main(['self-check']))")
    assert (done.returncode, re.findall(r"(\w+) +FAILED", done.stdout)) == (1, ["webp"])


def test_a_double_click_opens_a_game_or_a_character_or_says_why_not(tmp_path):
    saves.save_game(opening.open_file(MAPS / "1_duel.toml").history, game := tmp_path / "g.lanik")
    title = opening.open_file(game).history.game.title
    both = python("-c", APP, "open", game, CHARACTER).stdout
    assert (f"{title} – Lanik" in both, "Characters – Lanik" in both) == (True, True)
    assert title in python("-c", APP, SENT=str(game)).stdout  # as on macOS
    game.write_text("torn")
    assert "g.lanik: " in python("-c", APP, "open", game).stdout


def test_an_error_of_our_own_in_a_command_is_logged(monkeypatch, capsys):
    monkeypatch.setattr("lanik_qt.cli.commands.open_file", lambda path: 1 / 0)
    assert main(["info", "x.toml"]) == 70
    assert str(mishaps.log_path()) in capsys.readouterr().err
    assert "ZeroDivisionError" in mishaps.log_path().read_text("utf-8")


@pytest.mark.parametrize("name", target.TARGETS)
def test_every_dependency_is_pinned_within_what_the_project_allows(name):
    def split(requirement):
        name, version = re.split("[>=]=", requirement)
        return name.casefold(), tuple(map(int, version.split(".")))

    pinned = dict(map(split, (*target.PINS["wheels"], *target.TARGETS[name].wheels)))
    project = tomllib.loads((target.ROOT / "pyproject.toml").read_text())["project"]
    assert all(pinned[name] >= least for name, least in map(split, project["dependencies"]))


def test_the_packages_take_the_apps_version_and_suffixes():
    assert __version__ == target.VERSION
    assert {f".{suffix}" for suffix in target.FILE_TYPES} == {saves.SUFFIX, opening.CHARACTER}


def test_the_deb_names_a_package_for_each_library_or_is_not_built():
    needs = {"libc.so.6", "libxcb-cursor.so.0", "libxcb.so.1", "libEGL.so.1"}
    assert for_linux.depends_on(needs, "2.28")[:4] == [
        "libc6 (>= 2.28)",
        "libegl1",
        "libxcb-cursor0",
        "libxcb1",
    ]
    with pytest.raises(SystemExit, match="libodd"):
        for_linux.depends_on({"libodd.so.3"}, "2.28")
