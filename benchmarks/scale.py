"""Ten times the usual size, and a very long history. The target is twice the usual cost."""

import statistics
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from benchmarks import scenes
from benchmarks.screen import drag_steps, seat, timed
from lanik_qt.files.opening import open_file
from lanik_qt.files.saves import save_game
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.commands import Move, ResolveSegment
from lanik_qt.model.events import Act, Moved
from lanik_qt.model.reports import Report
from lanik_qt.ui.app import launch


def with_history(path: Path, acts: int) -> Path:
    history = open_file(path).history
    for n in range(acts):
        told = Report("move", "Knight 0 moves", "1.0 m", actor=1)
        history.push(Act("move", 1, (Moved(1, (2.0 - n % 2, 0.8), 0.0),), (told,)))
    save_game(history, saved := path.with_suffix(".lanik"))
    return saved


def longest_stall(step: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds for it all, and the longest in which the window answered to nothing."""
    beats, pulse = [time.perf_counter()], QTimer()
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start(5)
    whole = timed(step)
    beats.append(time.perf_counter())
    return whole, max(b - a for a, b in pairwise(beats)) * 1000


def measure(path: Path) -> dict[str, float]:
    seat(window, MAPS / "1_duel.toml")
    opening, stall = longest_stall(lambda: window.open(path))
    table = seat(window, path)
    desk, view = table.desk, table.view
    view.zoom_by(20 / table.scene.zoom, view.pixel((0, 0)).toPointF())
    desk.select([1])
    times = {"file (kB)": path.stat().st_size / 1000, "open": opening, "  longest stall": stall}
    times["drag step"] = statistics.median(drag_steps(table, 100))
    moves = [Move({1: ((1, 0.8), (2 + n / 5, 0.8))}, lifted=True) for n in range(20)]
    acts = [timed(lambda move=move: desk.submit(move)) for move in moves]
    times |= {"first act": acts[0], "an act, autosaved": statistics.median(acts)}
    times["undo"] = statistics.median(timed(lambda: desk.go_by(-1)) for _ in moves)
    for name, step in (
        ("segment", lambda: desk.submit(ResolveSegment())),
        ("automatic segment", lambda: desk.submit(ResolveSegment(everyone=True))),
        ("save", lambda: desk.save(path.with_name("again.lanik"))),
        ("replay", table.foresight.replay),
    ):
        times[name], times[f"  its longest stall{' ' * len(times)}"] = longest_stall(step)
    for each in QApplication.topLevelWidgets():
        each.setVisible(each is window)
    return times


window = launch()
with tempfile.TemporaryDirectory() as folder:
    for kind in ("cave", "battle"):
        usual, large = (
            measure(with_history(scenes.write(Path(folder), kind, scale), acts))
            for scale, acts in ((1, 10_000), (10, 100_000))
        )
        print(f"{kind}: 200 fighters, 4,000 walls and 10,000 acts; ten times each")
        for name in usual:
            small, big = usual[name], large[name]
            print(f"  {name.rstrip():20}{small:7.1f}{big:8.1f}{big / small:6.1f} ×")
