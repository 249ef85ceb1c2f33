"""Start to first painted map, against a bare window that imports shapely. The target is 2.5."""

import compileall
import platform
import statistics
import subprocess
import sys
import time
from pathlib import Path

import lanik_qt
from lanik_qt.model.bundled import MAPS

BARE = """
import os, shapely
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
class Bare(QWidget):
    def paintEvent(self, event):
        QTimer.singleShot(0, lambda: os._exit(0))
app, window = QApplication([]), Bare()
window.show()
app.exec()
"""
# The real entry point. It stops once the first paint of the map, or of the gallery, is done.
LANIK = """
import os, sys
from lanik_qt import cli
whole, open_app = sys.argv.pop(1) == "with picture", cli._open_app
def stop_after(kind, method):
    from PySide6.QtCore import QTimer
    paint = getattr(kind, method)
    def painted(self, *arguments):
        paint(self, *arguments)
        if not whole or self.picture:
            QTimer.singleShot(0, lambda: os._exit(0))
    setattr(kind, method, painted)
def watched(words):
    from lanik_qt.ui.gallery import Tile
    from lanik_qt.ui.map.backdrop import Backdrop
    stop_after(Backdrop, "paint")
    stop_after(Tile, "paintEvent")
    return open_app(words)
cli._open_app = watched
cli.main()
"""


def seconds(*words: str, program: tuple[object, ...] = (sys.executable,)) -> float:
    start = time.perf_counter()
    subprocess.run([*program, "-c", *words], check=True)
    return time.perf_counter() - start


runs = {"gallery": (LANIK, "")} | {
    path.name: (LANIK, "", str(path)) for path in sorted(MAPS.glob("*"))
}
real = Path(__file__).resolve().parents[2] / "shared/maps/uvtt/lich_tomb.dd2vtt"
if real.exists():
    runs |= {f"{real.name} {wait}": (LANIK, wait, str(real)) for wait in ("", "with picture")}
compileall.compile_dir(Path(lanik_qt.__file__).parent, quiet=1)  # as installing does
print("Start to first painted map")
for name, words in runs.items():
    bare, own = map(
        statistics.median, zip(*((seconds(BARE), seconds(*words)) for _ in range(7)), strict=True)
    )
    print(f"  {name:32}{own:.2f} s, bare {bare:.2f} s, ratio {own / bare:.2f}")

# The launcher takes Python's own arguments after these flags, as it must for its workers.
for packaged in MAPS.parent.glob(f"build/linux-{platform.machine()}/Lanik/lanik"):
    print("The packaged app against this virtual environment. The target is 1.3")
    for name in ("gallery", "1_duel.toml", "10_siege.toml"):
        words, program = runs[name], (packaged, "-B", "-I")
        pairs = ((seconds(*words), seconds(*words, program=program)) for _ in range(7))
        here, there = map(statistics.median, zip(*pairs, strict=True))
        print(f"  {name:32}{there:.2f} s, here {here:.2f} s, ratio {there / here:.2f}")
