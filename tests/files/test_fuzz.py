"""A changed file opens and can be played, or is refused by name."""

import base64
import csv
import io
import json
import re
import tomllib
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
import tomli_w
from PIL import Image

import fuzz
from lanik_qt.cli import main
from lanik_qt.engine.session import Session
from lanik_qt.files import characters, codec
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.fighters import FighterEntry
from lanik_qt.files.importers import foundry_scene, uvtt, watabou
from lanik_qt.files.opening import open_file
from lanik_qt.files.scenario import Scenario
from lanik_qt.files.spreadsheet import export_rows, import_rows
from lanik_qt.files.units import PostEntry
from lanik_qt.model.board import FARTHEST
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.commands import ResolveSegment
from lanik_qt.model.errors import BadInput
from lanik_qt.model.events import Act
from lanik_qt.model.state import Game
from lanik_qt.model.units import Unit
from lanik_qt.rules.handbook.character import Character
from lanik_qt.rules.registry import GAMES, ruleset_named

HERE = Path(__file__).parent
records = cache(fuzz.records)


def as_toml(value):
    def without_none(value):
        if isinstance(value, dict):
            return {key: without_none(v) for key, v in value.items() if v is not None}
        return [without_none(v) for v in value if v is not None] if type(value) is list else value

    return tomli_w.dumps(without_none(value if isinstance(value, dict) else {"x": value})).encode()


def as_json(value):
    return json.dumps(value).encode()


def play(path):
    history = open_file(path).history
    session, cursor = Session(history), history.cursor
    for place in (len(history.acts), len(history.acts) // 2, 0, cursor):
        session.go_to(place)
        fuzz.look_over(session)
    with suppress(BadInput):
        session.submit(ResolveSegment())
    fuzz.look_over(session)
    try:
        acts = map(codec.encode, history.acts)
        codec.decode(codec.encode(history.start), acts, history.cursor, history.pictures)
    except BadInput as error:
        # Play can step over the very edge of the world, or of counting, if it starts there.
        assert re.search(rf"= -?({FARTHEST}\.0|{2**53})", str(error)), "its save does not open"


@cache
def scenario(path):
    """With few fighters, for speed."""
    table = tomllib.loads(path.read_text("utf-8"))
    table |= {
        key: table[key][:2] + table[key][2:][-2:] for key in ("fighters", "units") if key in table
    }
    hosts = [None, *(unit["name"] for unit in table.get("units", ()))]
    return table | {"fighters": [f for f in table.get("fighters", ()) if f.get("unit") in hosts]}


def test_scenarios(tmp_path):
    def case(rng):
        table = scenario(rng.choice(sorted(MAPS.glob("*.toml"))))
        ruleset = ruleset_named(table.get("ruleset", "lanik"))
        kinds = records(Scenario, FighterEntry, Unit, PostEntry, ruleset.sheet_type)
        if rng.random() < 0.3:
            name, number = rng.choice(list(ruleset.house.items()))
            table = table | {"house": {name: rng.choice([number.field.low, number.field.high])}}
        data = as_toml(fuzz.mutated(table, rng, kinds))
        (path := tmp_path / "f.toml").write_bytes(fuzz.scrambled(data, rng))
        play(path)

    fuzz.run("scenarios", case, 3)


def test_saved_games(tmp_path):
    def case(rng):
        with zipfile.ZipFile(rng.choice(sorted(HERE.glob("*.lanik")))) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        kinds = records(Game, Act, *fuzz.own_kinds(json.loads(members["start.json"])["ruleset"]))
        name = rng.choice(["start.json", "acts.jsonl"] * 10 + ["manifest.json"])
        lines = members[name].splitlines() or [b"{}"]
        n = rng.randrange(len(lines))
        lines[n] = as_json(fuzz.mutated(json.loads(lines[n]), rng, kinds))
        members[name] = fuzz.scrambled(b"\n".join(lines), rng)
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for name, member in members.items():
                archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
        (path := tmp_path / "f.lanik").write_bytes(fuzz.scrambled(data.getvalue(), rng))
        play(path)

    fuzz.run("saves", case, 4)


def test_characters(tmp_path):
    sample = json.loads((HERE / "format_1.character").read_text("utf-8"))

    def case(rng):
        data = as_json(fuzz.mutated(sample, rng, records(Character)))
        (path := tmp_path / "f.character").write_bytes(fuzz.scrambled(data, rng))
        characters.encode(characters.read_character(path))
        assert main(["info", str(path)]) in (0, 2)

    fuzz.run("characters", case, 2)


def test_catalogues(tmp_path):
    def case(rng):
        ruleset = ruleset_named(rng.choice(["lanik", *GAMES]))
        (own := Armoury(ruleset).path).unlink(missing_ok=True)
        armoury, path = Armoury(ruleset), tmp_path / "f.csv"
        name = rng.choice(armoury.names)
        if rng.random() < 0.5:
            export_rows(armoury, name, path)
            rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))[:4]
            rows = fuzz.mutated(rows, rng)
            writer = csv.writer(text := io.StringIO(), delimiter=rng.choice(",;\t"))
            rows = rows if isinstance(rows, list) else [rows]
            writer.writerows(row if isinstance(row, list) else [row] for row in rows)
            path.write_bytes(fuzz.scrambled(text.getvalue().encode(), rng))
            import_rows(armoury, name, path)
        else:
            table = {name: list(armoury.rows(name).values())[:3], "house": {}}
            kinds = records(ruleset.sheet_type, *ruleset.tables.values())
            own.parent.mkdir(parents=True, exist_ok=True)
            own.write_bytes(fuzz.scrambled(as_toml(fuzz.mutated(table, rng, kinds)), rng))
        export_rows(armoury := Armoury(ruleset), name, path)
        armoury.creatures()

    fuzz.run("catalogues", case)


def xy(*points):
    return [{"x": x, "y": y} for x, y in points]


def picture():
    Image.new("RGB", (40, 20)).save(data := io.BytesIO(), "PNG")
    return base64.b64encode(data.getvalue()).decode()


UVTT = {
    "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 4}},
    "line_of_sight": [xy((1, 1), (4, 1), (4, 2)), xy((4, 3), (1, 3), (1, 1))],
    "objects_line_of_sight": [xy((6, 1), (7, 1), (7, 2), (6, 1))],
    "portals": [{"bounds": xy((4, 2), (4, 3)), "closed": True}],
    "lights": [{"position": {"x": 2, "y": 2}, "range": 3, "color": "ffeecc88"}],
    "image": picture(),
}
FOUNDRY = {
    "name": "Crypt",
    "width": 1000,
    "height": 500,
    "padding": 0.25,
    "grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"},
    "background": {"src": "maps/crypt.png", "offsetX": 10},
    "walls": [
        {"c": [400, 300, 600, 300], "flags": {"wall-height": {"top": 5, "bottom": 0}}},
        {"c": [600, 300, 600, 400], "door": 1, "ds": 2},
    ],
    "lights": [{"x": 500, "y": 400, "config": {"dim": 20, "bright": 10, "color": "#ff8800"}}],
    "notes": [{"x": 500, "y": 350, "text": "A trap"}],
    "drawings": [{"x": 400, "y": 400, "shape": {"width": 50, "height": 20}, "text": "Hall"}],
}
DUNGEON = {
    "title": "Tomb",
    "story": "Long shut.",
    "rects": [
        {"x": 0, "y": 0, "w": 5, "h": 5, "rotunda": True},
        {"x": 5, "y": 2, "w": 1, "h": 1},
        {"x": 6, "y": 1, "w": 3, "h": 3},
    ],
    "doors": [{"x": 5, "y": 2, "dir": {"x": 1, "y": 0}, "type": 1}],
    "notes": [{"pos": {"x": 2, "y": 2}, "text": "A chest", "ref": "1"}],
    "columns": xy((7, 2)),
    "water": xy((1, 1), (2, 1)),
}


@pytest.mark.parametrize(
    ("name", "sample", "kinds"),
    [
        ("f.dd2vtt", UVTT, [uvtt._Document]),
        ("scene.json", FOUNDRY, [foundry_scene.Scene, *foundry_scene.Placed.__subclasses__()]),
        ("dungeon.json", DUNGEON, [watabou._Dungeon]),
    ],
)
def test_maps(tmp_path, name, sample, kinds):
    def case(rng):
        data = as_json(fuzz.mutated(sample, rng, records(*kinds)))
        (tmp_path / name).write_bytes(fuzz.scrambled(data, rng))
        play(tmp_path / name)

    fuzz.run(name, case, 2)
