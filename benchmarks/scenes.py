"""Large scenarios, written as a GM's files would be."""

import math
import random
from itertools import pairwise
from pathlib import Path
from typing import Any

import tomli_w
from PIL import Image

from lanik_qt.files.opening import open_file
from lanik_qt.files.saves import save_game
from lanik_qt.model.events import Act, Moved
from lanik_qt.model.plane import ahead
from lanik_qt.model.reports import Report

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
        if kind == "battle":  # two phalanxes, two ranks deep and all in reach, across the whole map
            band, place = divmod(n - 5, 4 * (columns * _ROOM - 30))
            rank = place % 4
            x, y = 10.5 + place // 4, band * _ROOM + (2.2, 3.3, 4.8, 5.9)[rank]
            keys = {"style": "phalanx", "facing": 90 if rank < 2 else 270, "weapon": "spear"}
            fighters.append(_fighter(n, "knights" if rank < 2 else "orcs", x, y, **keys))
        elif kind == "brawl":  # pairs who use every kind of damage, with every option on
            pair, second = divmod(n - 5, 2)
            room, place = divmod(pair, 3)
            x, y = (room + 1) % columns * _ROOM + 3, (room + 1) // columns * _ROOM + 2 + 3 * place
            damage = ("impact", "grapple", "disarm", "wound")[pair % 4]
            keys = {
                "damage": damage,
                "strength": 18,
                "modifiers": [{"name": "luck", "segments": 20}],
            }
            fighters.append(
                _fighter(n, "orcs" if second else "knights", x + 1.3 * second, y, **keys)
            )
        else:  # a loner and four around him, in a corner of each room
            room, place = divmod(n, 5)
            corner = (room % columns * _ROOM + 0.8, room // columns * _ROOM + 0.8)
            at = ahead(corner, 30 * (place - 1), 1.95 if place else 0)
            fighters.append(_fighter(n, "orcs" if place else "knights", *at))
    Image.effect_noise((3600, 2000), 30).convert("RGB").save(folder / "ground.jpg")
    walls = _rooms(columns, rows, 4000 * scale, 0.1 if kind == "cave" else 0)
    board = {"size": [columns * _ROOM, rows * _ROOM], "picture": "ground.jpg", "walls": walls}
    path = folder / f"{kind}{scale}.toml"
    options = ["exact_wounds", "fatigue", "gear_damage"] * (kind == "brawl")
    path.write_text(
        tomli_w.dumps({"seed": 1, "options": options, "map": board, "fighters": fighters})
    )
    return path


def with_history(path: Path, acts: int) -> Path:
    history = open_file(path).history
    for n in range(acts):
        told = Report("move", "Knight 0 moves", "1.0 m", actor=1)
        history.push(Act("move", 1, (Moved(1, (2.0 - n % 2, 0.8), 0.0),), (told,)))
    save_game(history, saved := path.with_suffix(".lanik"))
    return saved
