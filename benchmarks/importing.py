"""Reading a map, against parsing its JSON and decoding its picture."""

import io
import json
import tempfile
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from lanik_qt.files.importers import read_map
from lanik_qt.files.importers.map_file import PICTURE_SUFFIXES

_REAL = Path(__file__).resolve().parents[2] / "shared" / "maps"


def best(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, "gc.enable()", number=1, repeat=5)) * 1000


def made_up(folder: Path) -> Iterator[Path]:
    """10,000 cells of four walls, each with a door and two cracks, and two large pictures."""
    cell = [(0, 0, 200, 0), (200, 0, 200, 200), (198, 200, 0, 200), (0, 195, 0, 0)]
    corners = [(300 * x, 300 * y) for x in range(100) for y in range(100)]
    walls = [
        {"c": [x + a, y + b, x + c, y + d], "move": 20, "sight": 20, "door": int(n == 3)}
        for x, y in corners
        for n, (a, b, c, d) in enumerate(cell)
    ]
    scene = {"grid": {"size": 100}, "width": 30_000, "height": 30_000, "padding": 0, "walls": walls}
    (folder / "tiled.json").write_text(json.dumps(scene))
    yield folder / "tiled.json"
    for side in (3000, 12_000):
        pixels = np.random.default_rng(1).integers(110, 140, (side * 2 // 3, side), np.uint8)
        lines = np.arange(20, side, 93.7).astype(int)
        pixels[:, lines] = pixels[lines[lines < len(pixels)]] = 90
        Image.fromarray(pixels).convert("RGB").save(path := folder / f"grid of {side}.jpg")
        yield path


def measure(path: Path) -> None:
    found = read_map(path)
    plain = sum(
        best(lambda data=data: Image.open(io.BytesIO(data)).load())
        for data in found.pictures.values()
    )
    walls = sum(len(wall.points) - 1 for wall in found.board.walls)
    if path.suffix not in PICTURE_SUFFIXES:
        plain += best(lambda: json.loads(path.read_bytes()))
        walls = max(walls, len(json.loads(path.read_bytes()).get("walls", ())))
    taken, allowed = best(lambda: read_map(path)), 2 * plain + walls / 20
    print(f"  {path.name[:36]:36} {walls:6,} walls {taken:7.1f} ms  {taken / allowed:.2f}")


Image.MAX_IMAGE_PIXELS = None
print("Best of 5, and its share of 2 × (JSON + picture) + 50 ms for 1,000 walls. Target: 1.")
with tempfile.TemporaryDirectory() as scratch:
    for each in (*sorted(_REAL.glob("*/*")), *made_up(Path(scratch))):
        measure(each)
