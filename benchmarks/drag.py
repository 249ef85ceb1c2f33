"""One step of a token drag, against a plain repaint. The target is 1.0 at the 95th percentile."""

import resource
import statistics
import sys
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from benchmarks import scenes
from benchmarks.screen import drag_steps, p95, plain_repaint, seat, timed
from lanik_qt.ui.app import launch

window = launch()
print(f"Drag step, 200 fighters and 4,000 walls ({QApplication.platformName()})")
with tempfile.TemporaryDirectory() as folder:
    for kind in scenes.KINDS:
        table = seat(window, scenes.write(Path(folder), kind))
        plain = plain_repaint(table, Path(folder, "ground.jpg"))
        for sight, zoom in (("whole map", 1), ("zoomed in", 3)):
            timed(
                lambda zoom=zoom, view=table.view: view.zoom_by(zoom, view.pixel((0, 0)).toPointF())
            )
            times = drag_steps(table)
            spread = f"median {statistics.median(times):4.1f} ms, p95 {p95(times):4.1f} ms"
            print(
                f"  {kind:8}{sight}: {spread}, plain {plain:.1f} ms, ratio {p95(times) / plain:.2f}"
            )
        del table  # or two games would be open at once
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
    1e6 if sys.platform == "darwin" else 1e3
)
print(f"  peak memory {peak:.0f} MB with the plain view (target 400)")
