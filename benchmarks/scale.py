"""Ten times the usual size, and a very long history. The target is twice the usual cost."""

import statistics
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent

from benchmarks import scenes
from benchmarks.screen import drag_steps, mouse, seat, timed
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.commands import Move
from lanik_qt.ui.app import launch

_RANKER = 22


def measure(path: Path) -> dict[str, float]:
    seat(window, MAPS / "1_duel.toml")
    opening = timed(lambda: window.open(path))
    table = seat(window, path)
    desk, view = table.desk, table.view
    view.zoom_by(20 / table.scene.zoom, view.pixel((0, 0)).toPointF())
    desk.select([1])
    size, pictures = path.stat().st_size, sum(map(len, desk.session.history.pictures.values()))
    times = {"file (kB)": size / 1000, "less its picture": (size - pictures) / 1000}
    times["open"] = opening
    times["drag step"] = statistics.median(drag_steps(table, 100))
    moves = [Move({1: ((1, 0.8), (2 + n / 5, 0.8))}, lifted=True) for n in range(20)]
    acts = (timed(lambda move=move: desk.submit(move)) for move in moves)
    times["an act, autosaved"] = statistics.median(acts)
    times["undo"] = statistics.median(timed(lambda: desk.go_by(-1)) for _ in moves)
    if desk.session.survey.lines:
        x, y = desk.game.fighters[_RANKER].at
        mouse(table, QEvent.Type.MouseButtonPress, view.pixel((x, y)))
        way = (view.pixel((x + n / 20, y - 0.4 - n / 30)) for n in range(30))
        steps = (timed(partial(mouse, table, QEvent.Type.MouseMove, pixel)) for pixel in way)
        times["out of his line"] = statistics.median(steps)
        table.play.leave()
    return times


window = launch()
with tempfile.TemporaryDirectory() as folder:
    for kind in ("cave", "battle"):
        usual, large = (
            measure(scenes.with_history(scenes.write(Path(folder), kind, scale), acts))
            for scale, acts in ((1, 10_000), (10, 100_000))
        )
        print(f"{kind}: 200 fighters, 4,000 walls and 10,000 acts; ten times each")
        for name in usual:
            small, big = usual[name], large[name]
            print(f"  {name:20}{small:7.1f}{big:8.1f}{big / small:6.1f} ×")
