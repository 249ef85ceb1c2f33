"""Kills a playing app at a random moment, and looks at what the next start has of its game."""

import hashlib
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from lanik_qt.files import autosave, codec
from lanik_qt.files.opening import open_file
from lanik_qt.model.bundled import MAPS


def _mark(history):
    """A 0 that is read back as 0.0 is the same."""
    state = json.loads(codec.encode((history.cursor, history.game.fighters)), parse_int=float)
    return hashlib.sha1(json.dumps(state).encode()).hexdigest()


def play(seed, file):
    """Says what it is about to do and then what it shows, for ever."""
    from PySide6.QtWidgets import QApplication

    from lanik_qt.model.commands import ResolveSegment, Turn
    from lanik_qt.ui.window import Window

    app, window, pick = QApplication([]), Window(), random.Random(seed)
    window.open(MAPS / pick.choice(["3_shield_wall.toml", "6_brawl.toml", "21_field_battle.toml"]))
    window.show()
    desk = window.table.desk
    desk.recorded.connect(lambda: os.write(1, f"shown {_mark(desk.session.history)}\n".encode()))
    steps = {
        "act": lambda: desk.submit(ResolveSegment(everyone=True)),
        "turn": lambda: desk.submit(Turn({1: pick.uniform(0, 360)}, lifted=True)),
        "undo": lambda: desk.go_by(-1),
        "save": lambda: desk.save(file),
    }
    for name in ("act", "act"):
        steps[name]()
    while name := pick.choice(list(steps)):
        os.write(1, f"{name} -\n".encode())
        steps[name]()
        app.processEvents()


def survives(seed, home):
    """Returns what it was doing. One act more than was shown may be there, but never less."""
    file = home / "night.lanik"
    home.mkdir(parents=True, exist_ok=True)
    paths = os.pathsep.join(str(folder) for folder in Path(__file__).parents[:2])
    more = {"LANIK_HOME": str(home), "QT_QPA_PLATFORM": "offscreen", "PYTHONPATH": paths}
    run = [sys.executable, __file__, str(seed), str(file)]
    with subprocess.Popen(run, stdout=subprocess.PIPE, text=True, env=os.environ | more) as app:
        lines = [app.stdout.readline() for _ in range(3)]
        time.sleep(random.Random(seed).uniform(0, 0.4))
        app.kill()
        lines += app.stdout
    doing = next(line.split()[0] for line in reversed(lines) if not line.startswith("shown"))
    shown = next(line.split()[1] for line in reversed(lines) if line.startswith("shown"))
    os.environ["LANIK_HOME"] = str(home)
    history = open_file(file).history if file.exists() else None
    if unfinished := autosave.unfinished():
        journal = autosave.Journal.resume(unfinished[0].journal)
        journal.close(keep=False)
        history = journal.history
    marks = {_mark(history)}
    if not lines[-1].startswith("shown") and doing != "save":
        history.go_to(history.cursor + (1 if doing == "undo" else -1))
        marks.add(_mark(history))
    assert shown in marks, f"seed {seed}, killed during {doing}"
    return doing


if __name__ == "__main__":
    play(int(sys.argv[1]), Path(sys.argv[2]))
