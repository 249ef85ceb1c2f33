"""One polygon of sight, against npm's visibility-polygon if Node is installed."""

import json
import math
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from lanik_qt.files.importers import read_map
from lanik_qt.geometry.barriers import WallIndex
from lanik_qt.geometry.sight import Sight
from lanik_qt.model.board import Board, Wall
from lanik_qt.model.plane import Point

_REAL = Path(__file__).resolve().parents[2] / "shared" / "maps"
EYE = 1.7
# The peer gets its walls cut at their crossings beforehand, and a first round to warm up.
PEER = """
const { breakIntersections, compute } = require("visibility-polygon");
const { walls, places } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const pieces = breakIntersections(walls);
const round = () => places.map((at) => {
  const began = performance.now();
  compute(at, pieces);
  return performance.now() - began;
});
round();
console.log(JSON.stringify(round()));
"""


def tiled(board: Board, pieces: int) -> Board:
    """The map side by side with itself, until it has about this many pieces."""
    copies = round(pieces / len(WallIndex(board).pieces))
    columns, (width, height) = math.ceil(math.sqrt(copies)), board.size
    walls: list[Wall] = []
    for row, column in (divmod(n, columns) for n in range(copies)):
        for wall in board.walls:
            points = tuple((x + column * width, y + row * height) for x, y in wall.points)
            walls.append(Wall(len(walls) + 1, points, wall.kind, wall.height))
    return Board((columns * width, math.ceil(copies / columns) * height), tuple(walls))


def maps() -> Iterator[tuple[str, Board]]:
    real = {path.stem: read_map(path).board for path in sorted(_REAL.glob("*/*"))}
    yield from ((name, board) for name, board in real.items() if board.walls)
    for name in ("lich_tomb", "v12_caves4", "v12_irovettis_palace"):
        if name in real:
            yield f"{name}, tiled", tiled(real[name], 4000)
    room = (
        Wall(1, ((4, 0), (0, 0), (0, 4))),
        Wall(2, ((6, 0), (10, 0))),
        Wall(3, ((0, 6), (0, 10))),
    )
    yield "plain rooms, tiled", tiled(Board((10, 10), room), 4000)


def timed(step: Callable[[], object]) -> float:
    began = time.perf_counter()
    step()
    return (time.perf_counter() - began) * 1000


def install_peer(folder: str) -> bool:
    npm = shutil.which("npm")
    if not (npm and shutil.which("node")):
        return False
    words = [npm, "install", "--silent", "--ignore-scripts", "--no-audit", "--prefix", folder]
    return subprocess.run([*words, "visibility-polygon@1.1.0"], check=False).returncode == 0


def peer(folder: str, index: WallIndex, places: list[Point]) -> float:
    walls = [(p.a, p.b) for p in index.pieces if p.top > EYE and p.kind != "window"]
    given = json.dumps({"walls": walls, "places": places}).encode()
    told = subprocess.check_output(["node", "-e", PEER], input=given, cwd=folder)
    return float(statistics.median(json.loads(told)))


print("Median of 200 viewpoints. Targets: 3 × the peer on real maps, and 20 × at 4,000 walls.")
with tempfile.TemporaryDirectory() as scratch:
    compared = install_peer(scratch)
    for title, each in maps():
        index, dice = WallIndex(each), random.Random(1)
        built, sight = min(timed(partial(Sight, index)) for _ in range(3)), Sight(index)
        places = [(dice.random() * each.size[0], dice.random() * each.size[1]) for _ in range(200)]
        for _ in range(2):
            times = [timed(partial(sight.seen_from, at, EYE, frozenset())) for at in places]
        own = statistics.median(times)
        line = f"  {title[:28]:28}{len(index.pieces):6,} walls, build {built:3.0f} ms, {own:.3f} ms"
        if compared:
            other = peer(scratch, index, places)
            line += f", peer {other:.3f} ms, {other / own:4.1f} ×"
        print(line)
