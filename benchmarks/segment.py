"""A whole segment through the window, for 200 engaged fighters and for 2,000."""

import statistics
import tempfile
from pathlib import Path

from benchmarks import scenes
from benchmarks.screen import plain_repaint, seat, timed
from lanik_qt.model.commands import ResolveSegment
from lanik_qt.ui.app import launch

_SEGMENTS = 12  # more than a minute, so that fatigue checks and bleeding are among them


def segments(path: Path) -> list[float]:
    desk = seat(window, path).desk
    return [timed(lambda: desk.submit(ResolveSegment())) for _ in range(_SEGMENTS)]


window = launch()
print("Median and slowest of 12 segments. Targets: 5 plain repaints, and 12 times that.")
with tempfile.TemporaryDirectory() as folder:
    for kind in (*scenes.KINDS, "brawl"):
        path = scenes.write(Path(folder), kind)
        plain = plain_repaint(seat(window, path), path.with_name("ground.jpg"))
        few, many = segments(path), segments(scenes.write(Path(folder), kind, 10))
        usual, large = statistics.median(few), statistics.median(many)
        print(
            f"  {kind:8} 200: {usual:3.0f} ms ({usual / plain:.1f} repaints, slowest"
            f" {max(few) / plain:.1f})   2,000: {large:3.0f} ms ({large / usual:.1f} ×, slowest"
            f" {max(many) / max(few):.1f} ×)"
        )
