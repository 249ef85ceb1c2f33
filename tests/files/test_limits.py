"""A received file stays within itself, and within our limits."""

import io
import json
import struct
import tracemalloc
import zipfile
from pathlib import Path

import pytest
import tomli_w
from PIL import Image

from arena import A, Arena, B, wall
from lanik_qt.files import codec
from lanik_qt.files.export import export_scenario
from lanik_qt.files.opening import open_file
from lanik_qt.model.errors import BadInput


def png(size=(40, 20)):
    Image.new("1", size).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.fixture
def scenario(tmp_path):
    def opened(table):
        (path := tmp_path / "fights" / "s.toml").parent.mkdir(exist_ok=True)
        path.write_text(table if isinstance(table, str) else tomli_w.dumps(table), "utf-8")
        return open_file(path).history

    return opened


@pytest.fixture
def save(tmp_path):
    start = json.loads(codec.encode(Arena(A, B, walls=[wall((0, 5), (5, 5))]).game))

    def written(*events, more=(), method=zipfile.ZIP_DEFLATED, **keys):
        acts = ({"label": "x", "segment": 1, "events": [each], "reports": []} for each in events)
        with zipfile.ZipFile(tmp_path / "g.lanik", "w", method) as archive:
            archive.writestr("manifest.json", '{"format":5}')
            archive.writestr("start.json", json.dumps(start | keys))
            archive.writestr("acts.jsonl", "\n".join(map(json.dumps, acts)))
            for member in more:
                archive.writestr(*member)
        return tmp_path / "g.lanik"

    written.start = start
    return written


def naming(key, name):
    return {"fighters": [A | {key: name}]} if key == "portrait" else {"map": {key: name}}


@pytest.mark.parametrize("key", ["file", "picture", "portrait"])
@pytest.mark.parametrize(
    "name",
    [
        r"\\localhost\share\a.png",
        "//localhost/share/a.png",
        r"\\?\UNC\localhost\share\a.png",
        r"\??\UNC\localhost\share\a.png",
        "http://localhost/a.png",
        "file:///a.png",
        r"/\localhost\share\a.png",
        "/./??/UNC/localhost/share/a.png",
    ],
)
def test_a_network_path_is_never_looked_at(scenario, monkeypatch, key, name):
    stat = Path.stat

    def watched(path, **keys):
        assert path.name != "a.png"
        return stat(path, **keys)

    monkeypatch.setattr(Path, "stat", watched)
    with pytest.raises(BadInput, match="is a network address"):
        scenario(naming(key, name))


@pytest.mark.parametrize("key", ["file", "picture", "portrait"])
@pytest.mark.parametrize("name", ["../art/é 1.png", r"..\art\é 1.png"])
def test_a_relative_path_may_have_either_slash(scenario, tmp_path, key, name):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "é 1.png").write_bytes(png())
    history = scenario(naming(key, name))
    assert history.pictures or history.game.fighters[1].portrait


def test_a_pictures_key_is_no_path(save, tmp_path):
    board = {"size": [30, 20], "picture": "/../../x"}
    with pytest.raises(BadInput, match="picture is missing"):
        open_file(save(board=board))
    history = open_file(save(board=board, more=[("pictures//../../x", png())])).history
    export_scenario(history, tmp_path / "s.toml")
    assert list(open_file(tmp_path / "s.toml").history.pictures.values()) == [png()]


def test_an_emblem_is_no_path(save):
    thing = {"id": 1, "at": [1, 1], "name": "x", "item": {}}
    open_file(save(dropped=[thing | {"emblem": "axe"}]))
    with pytest.raises(BadInput, match="damaged"):
        open_file(save(dropped=[thing | {"emblem": "/../../x"}]))


def test_an_accent_matches_however_it_is_encoded(scenario, home):
    (home / "catalogues").mkdir(parents=True)
    (home / "catalogues" / "lanik.toml").write_text('[[weapons]]\nname = "épée"', "utf-8")
    game = scenario({"fighters": [A | {"weapon": "E\u0301pe\u0301e"}]}).game
    assert game.fighters[1].sheet.weapon.name == "épée"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param("a." * 100_000 + "a = 1", "nested too deeply", id="dotted"),
        pytest.param("'a' . \"b\"." * 50_000 + "a = 1", "nested too deeply", id="quoted"),
        pytest.param("a = " + "[" * 100_000, "nested too deeply", id="lists"),
        pytest.param("seed = 0x" + "f" * 5000, "1,000 digits", id="long"),
        ('ruleset = "lorica"\noptions = ["fatigue"]', "its ruleset has none"),
        ("[map]\nsize = [nan, 1e-9]", "must be from 0.001"),
    ],
)
def test_an_outlandish_scenario_is_refused(scenario, text, message):
    with pytest.raises(BadInput, match=message):
        scenario(text)


def test_damaged_json_is_named_by_its_line(tmp_path):
    (tmp_path / "m.json").write_text('{\n"rects": [],\n"title": oops\n}')
    with pytest.raises(BadInput, match="line 3"):
        open_file(tmp_path / "m.json")


def test_a_picture_of_endless_length_is_refused(tmp_path):
    (tmp_path / "m.png").write_bytes(png((1, 70_000)))
    with pytest.raises(BadInput, match="65,535 pixels"):
        open_file(tmp_path / "m.png")


@pytest.mark.parametrize("honest", [True, False])
def test_an_archive_that_swells_is_refused_before_it_is_unpacked(save, honest):
    path, size = save(more=[("pictures/a", bytes(30_000_000))]), struct.pack("<I", 30_000_000)
    if not honest:
        path.write_bytes(path.read_bytes().replace(size, struct.pack("<I", 10)))
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="300 times its size" if honest else "damaged"):
            open_file(path)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_another_way_of_packing_is_refused(save):
    with pytest.raises(BadInput, match="Deflate"):
        open_file(save(method=zipfile.ZIP_BZIP2))


@pytest.mark.parametrize(("count", "message"), [(501, "500 fighters stand"), (5001, "5,000")])
def test_a_save_is_held_to_the_limits_of_a_crowd(save, count, message):
    fighters = {id: save.start["fighters"]["1"] | {"id": id} for id in range(1, count + 1)}
    with pytest.raises(BadInput, match=message):
        open_file(save(fighters=fighters))


SHELTER = {"actor": None, "target": 1, "fact": "shelter", "value": "x"}


@pytest.mark.parametrize(
    ("kind", "key", "bad", "good"),
    [
        ("swung", "open_doors", [9], []),
        ("overridden", "overrides", [SHELTER], []),
        ("housed", "house", {"crack": -1}, {}),
        ("began", "segment", 10**30, 2),
        ("redrawn", "board", {"size": [9, 9], "hexes": True}, {"size": [9, 9]}),
        ("redrawn", "board", {"size": [9, 9], "picture": "gone"}, {"size": [9, 9]}),
    ],
)
def test_damage_that_only_undo_would_reach_is_refused(save, kind, key, bad, good):
    open_file(save({"type": kind, key: good}))
    with pytest.raises(BadInput, match="damaged"):
        open_file(save({"type": kind, key: bad}, {"type": kind, key: good}))


def test_only_a_game_with_battles_has_units(save):
    one = {"id": 1, "name": "A", "side": "a", "at": [1, 1], "sheet": {}, "status": {}}
    mustered = {"type": "mustered", "id": 1, "unit": {"men": 9, "muster": 9, "files": 3}}
    with pytest.raises(BadInput, match="its ruleset has none"):
        open_file(save(mustered, ruleset="andras", fighters={1: one}))
