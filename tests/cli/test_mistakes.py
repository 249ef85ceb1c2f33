"""Slips of the hand and odd files, which must cost nothing and mislead no one."""

import base64
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tomli_w
from PIL import Image

from arena import SPACE, A, Arena, B, hero
from lanik_qt.cli import main
from lanik_qt.files import autosave
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.opening import open_file
from lanik_qt.files.pictures import read_portrait
from lanik_qt.files.roster import Roster
from lanik_qt.files.writing import earlier_copies
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.registry import ruleset_named


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (300, 200), "teal").save("Inn 15x10.png")
    write("fight.toml", fighters=[A, B])


def write(name, **table):
    Path(name).write_text(tomli_w.dumps(table), encoding="utf-8")
    return Path(name)


@pytest.mark.parametrize(
    "words",
    [
        ["render", "Inn 15x10.png", "-o", "Inn 15x10.png"],
        ["render", "inn.toml", "-o", "Inn 15x10.png"],
        ["catalogue", "weapons", "--import", "mine.csv", "--export", "mine.csv"],
        ["catalogue", "weapons", "--export", "fight.toml"],
    ],
)
def test_no_command_replaces_its_input_or_a_file_of_another_kind(words, capsys):
    write("inn.toml", map={"file": "Inn 15x10.png"})
    Path("mine.csv").write_text("name,wound,notes\nstick,1,mine\n")
    before = Path(words[-1]).read_bytes()
    assert main(words) == 2
    assert "replace" in capsys.readouterr().err
    assert Path(words[-1]).read_bytes() == before


def test_a_map_that_an_export_replaces_is_kept():
    (path := Path("old.dd2vtt")).write_text("mine")
    assert main(["import", "fight.toml", "-o", path.name]) == 0
    assert [each.read_text() for each in earlier_copies(path)] == ["mine"]


@pytest.mark.parametrize("command", ["explain", "odds"])
def test_numbers_come_with_word_that_his_catalogue_is_not_in_use(command, capsys):
    Armoury(ruleset_named("lanik")).path.write_text("length = 1,2")
    assert main([command, "fight.toml", "A", "B"]) == 0
    assert "Your own catalogues are not in use" in capsys.readouterr().err


def test_sixteen_bit_grey_stays_grey():
    Image.fromarray(np.full((200, 300), 0x4000, np.uint16)).save("grey.png")
    assert main(["render", "grey.png", "-o", "out.png"]) == 0
    for data in (Path("out.png").read_bytes(), read_portrait(Path("grey.png"))):
        assert np.median(Image.open(io.BytesIO(data)).convert("L")) == pytest.approx(0x40, abs=2)


def test_another_picture_takes_the_place_of_a_maps_own_and_not_its_grid():
    Image.new("RGB", (600, 400)).save("night.png")
    history = open_file(Path("Inn 15x10.png"), picture=Path("night.png")).history
    assert history.game.board.size == (22.5, 15)
    assert list(history.pictures.values()) == [Path("night.png").read_bytes()]


def test_options_for_a_bare_map_are_not_dropped_in_silence(capsys):
    assert main(["import", "fight.toml", "--square", "3", "-o", "out.toml"]) == 0
    assert "were not used" in capsys.readouterr().out


def test_an_exported_map_has_its_picture_upright_and_its_colours_in_hex():
    (exif := Image.Exif())[0x0112] = 6
    Image.new("RGB", (200, 300)).save("photo.jpg", exif=exif)
    lights = [{"at": [1, 1], "radius": 2, "color": "red"}]
    write("s.toml", map={"picture": "photo.jpg", "size": [3, 2], "lights": lights})
    assert main(["import", "s.toml", "-o", "out.uvtt"]) == 0
    out = json.loads(Path("out.uvtt").read_text())
    pixels = out["resolution"]["pixels_per_grid"]
    assert Image.open(io.BytesIO(base64.b64decode(out["image"]))).size == (3 * pixels, 2 * pixels)
    assert out["lights"][0]["color"] == "ffff0000"


def test_sides_that_look_alike_are_one_and_an_empty_side_of_players_is_named():
    sides = "Räuber bande", "ra\u0308uber  Bande"
    fighters = [hero(f"H{n}", 2 + 3 * n, 2, side=side) for n, side in enumerate(sides)]
    opened = open_file(write("s.toml", player_sides=["Rauber bande"], fighters=fighters))
    assert list(opened.history.game.sides) == [sides[0]]
    assert opened.notes == (
        "No one is on the players’ side “Rauber bande”; did you mean “Räuber bande”?",
    )


def test_a_knack_counts_in_any_letter_case():
    arena = Arena(hero("H", 2, 10, knacks=[["Perception", 18]]))
    assert arena.foresee("check", "H").scores[0].total == 18


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_file_name_that_is_not_unicode_loses_no_play():
    name = os.fsdecode(b"caf\xe9")
    session = open_file(write(f"{name}.toml", fighters=[A, B])).session()
    session.submit(SPACE)
    autosave.Journal(session.history, file := Path(f"{name}.lanik")).close(keep=True)
    assert [(game.title, game.file) for game in autosave.unfinished()] == [("Caf?", file)]


def test_a_damaged_autosave_is_listed_and_says_so():
    (journal := autosave.Journal(Arena(A, B).history)).close(keep=True)
    (path,) = (game.journal for game in autosave.unfinished())
    path.write_bytes(path.read_bytes()[:-4096])
    assert [game.title for game in autosave.unfinished()] == ["A damaged autosave"]
    with pytest.raises(BadInput, match="malformed"):
        journal.resume(path)


def test_a_copied_character_file_is_named():
    data = (Path(__file__).parents[1] / "files" / "format_2.character").read_bytes()
    for name in ("X", "X - Copy"):
        (Roster().folder / f"{name}.character").write_bytes(data)
    (fault,) = Roster().faults
    assert "X - Copy.character: it has the “id” of X.character" in fault


@pytest.mark.parametrize("last", ["--help", "B"])
def test_output_is_utf_8_whatever_the_locale(last):
    words = [sys.executable, "-m", "lanik_qt", "explain", "fight.toml", "A", last]
    env = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": str(Path(__file__).parents[2])}
    assert {"’", "≤"} & set(subprocess.check_output(words, env=env).decode())


def test_an_autosave_with_a_damaged_title_is_listed_too():
    autosave.Journal(Arena(A, B, top={"title": "Zzzz"}).history).close(keep=True)
    (path,) = (game.journal for game in autosave.unfinished())
    path.write_bytes(path.read_bytes().replace(b"titleZzzz", b"titleZ\xffzz"))
    assert [game.title for game in autosave.unfinished()] == ["A damaged autosave"]


def test_a_misspelt_knack_or_colour_is_named():
    knacks = [["Perception", 13], ["sprintng", 15], ["troop commanding", 9]]
    colours = "Dark Orange", "#f80", "ff8800", "#80ff8800", "ornage"
    lights = [{"at": [2, 2], "radius": 3, "color": colour} for colour in colours]
    path = write("s.toml", map={"lights": lights}, fighters=[hero("H", 2, 2, knacks=knacks)])
    opened = open_file(path)
    lamps = [lamp.colour for lamp in opened.history.game.board.lamps]
    assert lamps == ["#ff8c00", *["#ff8800"] * 3, "#ffb35c"]
    knack, colour = opened.notes
    assert knack == "H has the knack “sprintng”; did you mean “sprinting”?"
    assert colour.startswith("“ornage” is no colour")


def test_a_picture_that_is_cut_short_is_not_imported(capsys):
    Image.effect_noise((300, 200), 50).save("half.png")
    Path("half.png").write_bytes(Path("half.png").read_bytes()[:9000])
    assert main(["import", "Inn 15x10.png", "--picture", "half.png", "-o", "out.lanik"]) == 2
    assert "half.png: its picture is damaged" in capsys.readouterr().err
    assert not Path("out.lanik").exists()
