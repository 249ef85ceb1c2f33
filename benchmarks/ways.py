"""Path finding, in milliseconds of processor time. Name Universal VTT maps to add them."""

import math
import random
import statistics
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import shapely

from benchmarks import scenes
from lanik_qt.files.importers import read_map
from lanik_qt.geometry.space import Zone
from lanik_qt.geometry.ways import Ways
from lanik_qt.model.plane import Point, Segment, between

Map = tuple[str, list[Segment], Point, Sequence[Zone]]
STEP = 0.2


def maps() -> Iterator[Map]:
    fences = [((10.0 + 15 * n, 10.0), (15.0 + 15 * n, 30.0)) for n in range(5)]
    road = shapely.LineString([(0, 40), (40, 35), (90, 45)]).buffer(1.5)
    swamp = shapely.Point(45, 18).buffer(12)
    zones = [(swamp, 0.3), (shapely.box(0, 0, 90, 50) - road - swamp, 0.7)]
    yield "field", fences, (90, 50), ()
    yield "field with zones", fences, (90, 50), zones
    for kind, scale in (("dungeon", 1), ("cave", 1), ("dungeon", 10), ("cave", 10)):
        with tempfile.TemporaryDirectory() as folder:
            board = tomllib.loads(scenes.write(Path(folder), kind, scale).read_text())["map"]
        walls = [piece for wall in board["walls"] for piece in pairwise(map(tuple, wall["points"]))]
        yield f"{kind} ×{scale}", walls, board["size"], ()
        if scale == 1:
            yield f"{kind} with zones", walls, board["size"], zones
    for path in map(Path, sys.argv[1:]):
        real = read_map(path).board
        walls = [p for wall in real.walls if wall.kind != "door" for p in pairwise(wall.points)]
        yield path.stem, walls, real.size, ()


def timed(step: Callable[[], object]) -> float:
    began = time.process_time()
    step()
    return (time.process_time() - began) * 1000


def measure(walls: list[Segment], size: Point, zones: Sequence[Zone]) -> list[float]:
    build = partial(Ways, walls, 0.5, size, zones)
    built, ways, dice = statistics.median(timed(build) for _ in range(3)), build(), random.Random(1)
    places = [(dice.uniform(0, size[0]), dice.uniform(0, size[1])) for _ in range(8)]
    far = [((2, 2), (size[0] - 2, size[1] - 2)), *pairwise(places)]
    jumps = [timed(partial(ways.route, *ends)) for ends in far]
    drag = []
    for start, goal in pairwise(places):
        count = math.ceil(math.dist(start, goal) / STEP)
        goals = (between(start, goal, n / count) for n in range(count))
        drag += [timed(partial(ways.route, start, at)) for at in goals]
    within = statistics.median(timed(partial(ways.within, at, (9, 24, 45))) for at in places)
    p95 = statistics.quantiles(drag, n=20)[-1]
    return [built, statistics.median(jumps), max(jumps), p95, max(drag), within]


titles = ("build", "jump", "worst jump", "drag (p95)", "worst step", "within")
print(" " * 20 + "".join(f"{title:>12}" for title in titles))
for name, *scene in maps():
    print(f"{name:20}" + "".join(f"{value:12.1f}" for value in measure(*scene)), flush=True)
