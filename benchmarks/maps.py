"""Routed drags, edits and panning in the window, against a plain repaint. The target is 1.0."""

import math
import statistics
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEvent, QPoint

from benchmarks import scenes
from benchmarks.screen import mouse, p95, plain_repaint, seat, timed
from lanik_qt.geometry import parts
from lanik_qt.model.board import Floor
from lanik_qt.model.commands import Redraw
from lanik_qt.ui.app import launch
from lanik_qt.ui.table import Table


def routed_drag(table: Table) -> list[float]:
    """Fighter 1 is taken on a winding tour through the rooms, right across the map."""
    view, start = table.view, table.desk.game.fighters[1].at
    mouse(table, QEvent.Type.MouseButtonPress, view.pixel(start))
    way = [(1 + n * 0.28, 1 + n * 0.12 + 6 * math.sin(n / 25) ** 2) for n in range(300)]
    times = [timed(lambda at=at: mouse(table, QEvent.Type.MouseMove, view.pixel(at))) for at in way]
    table.play.leave()
    return times


def paint_a_room(table: Table, n: int) -> None:
    room = Floor(((2 + n, 3), (4 + n, 3), (4 + n, 6), (2 + n, 6)), "stone", room=True)
    table.desk.submit(Redraw(parts.added(table.desk.game.board, [room]), "room"))


def panning(folder: Path, pixels: int) -> str:
    Image.effect_noise((pixels, pixels * 2 // 3), 30).convert("RGB").save(folder / "30x20.jpg")
    view, told = seat(window, folder / "30x20.jpg").view, []
    for zoom in (1.2, 3):
        timed(lambda zoom=zoom: view.zoom_by(zoom))
        steps = [QPoint(*(round(9 * f(n / 8)) for f in (math.sin, math.cos))) for n in range(100)]
        told.append(f"{p95(timed(lambda by=by: view.pan_by(by)) for by in steps):.1f} ms")
    return ", zoomed in ".join(told)


window = launch()
with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    for kind in ("dungeon", "cave"):
        table = seat(window, scenes.write(folder, kind))
        plain, times = plain_repaint(table, folder / "ground.jpg"), routed_drag(table)
        edit = statistics.median(timed(lambda n=n, t=table: paint_a_room(t, n)) for n in range(5))
        print(
            f"{kind:8}routed drag p95 {p95(times):.1f} ms, ratio {p95(times) / plain:.2f},"
            f" slowest {max(times):.0f} ms; one edit {edit:.0f} ms"
        )
    for pixels in (2000, 12_000):
        print(f"Panning a picture of {pixels:,} pixels, p95: {panning(folder, pixels)}")
