"""A turn of a large battle through the window, and how it grows with units and with men."""

import statistics
import tempfile
from pathlib import Path

import tomli_w
from PySide6.QtCore import QEvent

from benchmarks import scenes
from benchmarks.screen import mouse, p95, plain_repaint, seat, timed
from lanik_qt.model.commands import ResolveSegment
from lanik_qt.ui.app import launch

_KINDS = "Spearman", "Swordsman", "Halberdier", "Pikeman", "Knight"


def armies(folder: Path, units: int, men: int) -> Path:
    """Pairs of lines that close in the first turn. Every fifth unit shoots, from behind."""
    rows = []
    for n in range(units):
        pair, side = divmod(n, 2)
        row, column = divmod(pair, 10)
        bows, deep = column % 5 == 4, 40 + men / 25
        y = 100 + (row * 3 + 1) * deep + (2 * side - 1) * (deep / 2 + 20 * bows - 10)
        rows.append(
            {
                "name": f"Unit {n}",
                "side": ("heroes", "foes")[side],
                "creature": "Longbowman" if bows else _KINDS[(pair + side) % (4 + (men < 500))],
                "men": men,
                "files": 50,
                "at": [100 + 130 * column, y],
                "facing": 90 + 180 * side,
            }
        )
    board = {"size": [1400, y + 300], "square": 25, "ground": "grass", "fog": "off"}
    (path := folder / f"{units}x{men}.toml").write_text(
        tomli_w.dumps({"seed": 1, "map": board, "units": rows})
    )
    return path


window = launch()
print("Median and slowest of 6 turns, all played by the app. The target is 5 plain repaints.")
with tempfile.TemporaryDirectory() as folder:
    path = scenes.write(Path(folder), "dungeon")
    plain = plain_repaint(seat(window, path), path.with_name("ground.jpg"))
    for units, men in ((100, 100), (100, 400), (100, 10_000), (1000, 400)):
        table = seat(window, armies(Path(folder), units, men))
        start = table.view.pixel(table.desk.game.fighters[1].at)
        mouse(table, QEvent.Type.MouseButtonPress, start)
        way = (table.view.pixel((100 + 4 * n, 150 + n)) for n in range(100))
        drag = p95(timed(lambda t=table, at=at: mouse(t, QEvent.Type.MouseMove, at)) for at in way)
        table.play.leave()
        turns = [timed(lambda t=table: t.desk.submit(ResolveSegment(True))) for _ in range(6)]
        usual = statistics.median(turns)
        print(
            f"  {units:4} units of {men:5}: {usual:4.0f} ms ({usual / plain:.1f}, slowest"
            f" {max(turns) / plain:.1f}), dragging an order {drag / plain:.2f}"
        )
