"""Each feature through the window and the command line, at the usual size and at ten times it."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint

from benchmarks import scenes
from benchmarks.screen import drag_steps, mouse, p95, plain_repaint, seat, timed
from lanik_qt.model.board import Template
from lanik_qt.model.commands import Batter, Feat, Lay, Modify, ResolveSegment, Revise, Turn
from lanik_qt.model.plane import Point
from lanik_qt.model.state import Modifier
from lanik_qt.ui.app import launch
from lanik_qt.ui.desk import Desk

WEEK = Feat((), "time", {"unit": "weeks", "food": "none"}, forced=True)


def typical(step: Callable[[int], object]) -> float:
    return statistics.median(timed(lambda n=n: step(n)) for n in range(5))


def command(*words: object) -> float:
    run = [sys.executable, "-m", "lanik_qt", *map(str, words)]
    return timed(lambda: subprocess.run(run, check=True, stdout=subprocess.DEVNULL))


def breach(desk: Desk, at: Point) -> float:
    desk.submit(Batter(1, at, forced=True))
    strike = next(report.strike for report in desk.session.history.last.reports if report.strike)
    return timed(lambda: desk.submit(Revise(strike, 999)))


def foreseen(desk: Desk, name: str) -> float:
    x, y = start = desk.game.fighters[1].at
    feats = [Feat((1,), name, way=(start, (x + 1 + n, y + 1))) for n in range(5)]
    return typical(lambda n: desk.session.judge.foresee(feats[n]))


def measure(path: Path) -> dict[str, float]:
    times = {"open": timed(lambda: window.open(path))}
    table = seat(window, path)
    desk, view = table.desk, table.view
    if not plain:
        plain.append(plain_repaint(table, path.with_name("ground.jpg")))
    view.zoom_by(20 / table.scene.zoom, view.pixel((0, 0)).toPointF())
    desk.select([1])
    everyone = tuple(desk.game.fighters)
    targets = [view.pixel(desk.game.fighters[id].at) for id in range(2, 7)]
    return times | {
        "point at a target": typical(
            lambda n: mouse(table, QEvent.Type.MouseMove, targets[n], held=False)
        ),
        "drag step (p95)": p95(drag_steps(table, 100)),
        "one act, autosaved": typical(lambda n: desk.submit(Turn({1: 20 * n}))),
        "resolve a segment": typical(lambda _: desk.submit(ResolveSegment())),
        "undo a segment": typical(lambda _: desk.go_by(-1)),
        "a modifier for all": typical(lambda n: desk.submit(Modify(everyone, Modifier("luck", n)))),
        "lay a template": typical(lambda n: desk.submit(Lay(Template("cone", (5, 5), (20, n))))),
        "breach a wall": statistics.median(breach(desk, (12 + 10 * n, 0)) for n in range(5)),
        "explain a sneak": foreseen(desk, "sneak"),
        "explain a jump": foreseen(desk, "jump"),
        "let a week pass": timed(lambda: (desk.submit(WEEK), desk.go_by(-1))),
        "pan": typical(lambda _: view.pan_by(QPoint(-15, -10))),
        "zoom": typical(lambda _: view.zoom_by(1.2)),
        "save": typical(lambda _: desk.save(path.with_suffix(".lanik"))),
        "automatic segment": typical(lambda _: desk.submit(ResolveSegment(everyone=True))),
        "open the replay": timed(table.foresight.replay),
        "lanik odds": command("odds", path, "Knight 0", "Orc 0"),
        "lanik report": command(
            "render", path.with_suffix(".lanik"), "-o", path.with_suffix(".html")
        ),
        "lanik info": command("info", path),
        "lanik explain": command("explain", path, "Knight 0", "Orc 0"),
        "lanik render": command("render", path, "-o", path.with_suffix(".png")),
    }


window, plain = launch(), []
with tempfile.TemporaryDirectory() as folder:
    columns = {
        f"{kind} ×{scale}": measure(scenes.write(Path(folder), kind, scale))
        for scale in (1, 10)
        for kind in ("cave", "battle")
    }
print(f"Milliseconds (and plain repaints of {plain[0]:.1f} ms)")
print(" " * 22 + "".join(f"{name:>16}" for name in columns))
for feature in next(iter(columns.values())):
    cells = (
        f"{times[feature]:.0f} ({times[feature] / plain[0]:.1f})" for times in columns.values()
    )
    print(f"  {feature:20}" + "".join(f"{cell:>16}" for cell in cells))
