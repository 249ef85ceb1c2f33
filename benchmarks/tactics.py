"""How often automatic play beats walking to the nearest enemy. The target is 65%."""

import math
from multiprocessing import Pool
from pathlib import Path

from benchmarks.mirror import wins
from lanik_qt.engine.autoplay.march import Pace
from lanik_qt.files.opening import open_file
from lanik_qt.model.bundled import MAPS

_REAL = Path(__file__).resolve().parents[2] / "shared" / "maps"
TUNED = ("3_shield_wall", "5_archers", "6_brawl", "9_ambush", "lich_tomb", "dreadring_maze")
OTHERS = (
    "2_niche", "4_charge", "7_pikes", "10_siege", "ballroom", "blue_tower", "objects",
    "v10_dormitory", "v12_caves4", "maze_of_the_purple_god",
)  # fmt: skip
SEED, LINE_UPS = 2027, 50  # the tactics were tuned with another seed


def on_map(path: Path, pace: Pace) -> list[bool]:
    return wins(open_file(path).history.game, SEED, LINE_UPS, pace)


if __name__ == "__main__":
    paths = {path.stem: path for path in (*MAPS.iterdir(), *_REAL.glob("*/*"))}
    with Pool() as pool:
        for title, names, pace in (
            ("Maps it was tuned on", TUNED, "walk"),
            ("Other maps", OTHERS, "walk"),
            ("Other maps, against one who runs", OTHERS, "run"),
        ):
            found = [name for name in names if name in paths]
            results = pool.starmap(on_map, [(paths[name], pace) for name in found], 1)
            fights = [won for each in results for won in each]
            share = sum(fights) / len(fights)
            margin = 1.96 * math.sqrt(share * (1 - share) / len(fights))
            print(f"{title}: {share:.1%} ± {margin:.1%} of {len(fights)} fights")
            each = (f"{n} {sum(r) / len(r):.0%}" for n, r in zip(found, results, strict=True))
            print(f"  {', '.join(each)}", flush=True)
