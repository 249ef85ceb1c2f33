"""Large scenarios, written as a GM's files would be."""

import math
import random
from itertools import pairwise
from pathlib import Path
from typing import Any

import tomli_w
from PIL import Image

Table = dict[str, Any]
KINDS = ("dungeon", "cave", "battle")
_ROOM = 10


def _fighter(number: int, side: str, x: float, y: float, **keys: Any) -> Table:
    name = f"{side[:-1].capitalize()} {number}"
    gear = {"weapon": "longsword", "armor": "padded", "skills": {"duel": 6, "melee": 6}}
    return {"name": name, "side": side, "at": [x, y], "health": 40, **gear, **keys}


def _rooms(columns: int, rows: int, walls: int, rough: float) -> list[Table]:
    """Each room's north and west wall, with a doorway in each, cut into `walls` pieces in all."""
    jitter, stretches = random.Random(1).uniform, []
    for x in range(0, columns * _ROOM, _ROOM):
        for y in range(0, rows * _ROOM, _ROOM):
            stretches += [(x, y, 1, 0), (x + 6, y, 1, 0), (x, y, 0, 1), (x, y + 6, 0, 1)]
    bounds = [walls * n // len(stretches) for n in range(len(stretches) + 1)]
    return [
        {
            "points": [
                [
                    start + step * 4 * n / (last - first) + jitter(-rough, rough)
                    for start, step in ((x, dx), (y, dy))
                ]
                for n in range(last - first + 1)
            ]
        }
        for (x, y, dx, dy), (first, last) in zip(stretches, pairwise(bounds), strict=True)
    ]


def write(folder: Path, kind: str, scale: int = 1) -> Path:
    """200 fighters, 4,000 walls and a picture, or `scale` times the fighters and walls.

    Fighter 1 stands in the first room beside enemies, ready to be dragged along its north wall.
    """
    columns, rows = round(9 * math.sqrt(scale)), round(5 * math.sqrt(scale))
    fighters = [_fighter(0, "knights", 1, 0.8)]
    fighters += [_fighter(n, "orcs", 1.5 + 2 * n, 2.2) for n in range(4)]
    for n in range(5, 200 * scale):
        if kind == "battle":  # lines of seven, face to face, all engaged
            room, place = divmod(n + 9, 14)
            x, y = 2 + place // 2, 4 + 1.5 * (place % 2)
            keys = {"style": "phalanx", "facing": 90 + 180 * (place % 2), "weapon": "spear"}
        else:  # a loner and four around him, in a corner of each room
            room, place = divmod(n, 5)
            x, y = (
                (0.8, 0.8)
                if place == 0
                else (
                    0.8 + 1.9 * math.cos(place / 1.9 - 0.55),
                    0.8 + 1.9 * math.sin(place / 1.9 - 0.55),
                )
            )
            keys, place = {}, min(place, 1)
        x, y = x + room % columns * _ROOM, y + room // columns * _ROOM
        fighters.append(_fighter(n, ("knights", "orcs")[place % 2], x, y, **keys))
    Image.effect_noise((3600, 2000), 30).convert("RGB").save(folder / "ground.jpg")
    walls = _rooms(columns, rows, 4000 * scale, 0.1 if kind == "cave" else 0)
    board = {"size": [columns * _ROOM, rows * _ROOM], "picture": "ground.jpg", "walls": walls}
    path = folder / f"{kind}{scale}.toml"
    path.write_text(tomli_w.dumps({"seed": 1, "map": board, "fighters": fighters}))
    return path
