import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import tomli_w
from PIL import Image

from arena import A, B, hero, orc, wall
from lanik_qt.cli import main


@pytest.fixture
def scenario(tmp_path):
    def written(*fighters, name="fight.toml", **map_keys):
        (tmp_path / name).write_text(tomli_w.dumps({"map": map_keys, "fighters": fighters}))
        return str(tmp_path / name)

    return written


@pytest.fixture
def answer(capsys):
    def run(*words):
        assert main([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def lanik(*words, **keys):
    return subprocess.run(
        [sys.executable, *words], capture_output=True, text=True, check=False, **keys
    )


def test_explain(scenario, answer):
    data = answer("explain", scenario(A, B, walls=[wall((1.8, -5), (1.8, 5))]), "a", "B")
    assert (data["legal"], data["reason"], data["style"]) == (True, None, "duel")
    assert data["facts"] == {
        "distance": 1.2, "shelter": "wall", "surround_limit": 4, "from_behind": False,
        "phalanx": False, "run_up": None, "gait": None,
        "range_band": None, "solid_cover": None, "soft_cover": None,
    }  # fmt: skip
    for key, total in {"attack": 8, "defense": 9, "damage_attack": 13, "damage_defense": 7}.items():
        assert data[key]["total"] == sum(part["value"] for part in data[key]["parts"]) == total
    assert data["attack"]["parts"][0] == {"name": "body size", "value": 3, "origin": "book"}
    assert (data["needed"], data["break_chance"]) == (9, 0.45)
    assert data["damage"] == {"0": 0.55} | dict.fromkeys("123456", 0.075)


def test_explain_in_words(scenario, capsys):
    assert main(["explain", scenario(A, B), "A", "B"]) == 0
    assert "Needs 9 (d20 ≤ 10 + 8 − 9): 45% to break defense." in capsys.readouterr().out


def test_a_forbidden_attack_is_an_answer(scenario, answer):
    file = scenario(hero("H", 0, 0), orc("O", 13, 0))
    assert answer("explain", file, "H", "O")["legal"] is False
    assert "no missile weapon" in answer("explain", file, "H", "O", "--action", "shoot")["reason"]
    assert answer("explain", file, "H", "O", "--action", "Charge")["facts"]["gait"] == "fast run"


def test_info(scenario, answer):
    walls = [wall((0, 5), (4, 5), (4, 9)), wall((4, 9), (4, 10), kind="door")]
    data = answer("info", scenario(A, B, size=[12, 11], walls=walls))
    wanted = {
        "ruleset": "lanik",
        "size": [12, 11],
        "walls": 2,
        "doors": 1,
        "lights": 0,
        "fighters": 2,
    }
    assert data | wanted | {"notes": []} == data


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            ["explain", "FILE", "A", "Bee"],
            "fight.toml: no fighter is named “Bee”; did you mean “B”?",
        ),
        (["explain", "FILE", "A", "A"], "the same fighter"),
        (["explain", "FILE", "A", "B", "--damage", "fire"], "it can be: wound, impact"),
        (["info", "gone.toml"], "gone.toml: No such file"),
        (["gone.lanik"], "gone.lanik: No such file"),
        (["info", __file__], "Lanik opens files that end in"),
        (["explian", "FILE"], "did you mean “explain”?"),
        (["render", "FILE", "-o", "x.gif"], "x.gif: the output's name must end in .png"),
    ],
)
def test_bad_input_exits_2(scenario, capsys, words, message):
    assert main([scenario(A, B) if word == "FILE" else word for word in words]) == 2
    assert message in capsys.readouterr().err


def test_only_commands_that_draw_import_qt(scenario):
    imports = lanik(
        "-X", "importtime", "-m", "lanik_qt", "explain", scenario(A, B), "A", "B"
    ).stderr
    assert "shapely" in imports
    assert "PySide6" not in imports


def test_render_needs_no_display_and_the_table_never_shows_the_hidden(scenario, tmp_path):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "QT_QPA_PLATFORM")}

    def drawn(view, *fighters):
        file, out = scenario(*fighters, size=[20, 10]), tmp_path / "out.png"
        assert (
            lanik("-m", "lanik_qt", "render", file, "-o", out, "--view", view, env=bare).stderr
            == ""
        )
        with Image.open(out) as image:
            return image.convert("RGB")

    seen = hero("H", 5, 5, facing=0), orc("O", 15, 5, facing=180)
    spy = {**orc("Spy", 6.2, 5, hidden=True), "side": "spies"}
    table = drawn("table", *seen)
    assert table.size == (1920, 960)
    red, _, blue = table.getpixel((5 * 96 - 20, 5 * 96 - 15))
    assert blue > red + 80
    assert drawn("table", spy, *seen).tobytes() == table.tobytes()
    assert drawn("gm", spy, *seen).tobytes() != table.tobytes()


def test_a_wheel_carries_its_resources_and_maps(tmp_path):
    root = Path(__file__).resolve().parents[2]
    assert (
        lanik("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=root).returncode == 0
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    script = (
        "from lanik_qt.cli import main; from lanik_qt.model.bundled import MAPS; print(MAPS);"
        "raise SystemExit(main(['render', str(MAPS / '1_duel.toml'), '-o', 'duel.png']))"
    )
    run = lanik("-c", script, cwd=tmp_path / "site")
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.startswith(str(tmp_path / "site"))


def test_render_draws_names(scenario, tmp_path):
    pictures = []
    for name in ("Ann", "Bartholomew"):
        command = ["render", scenario(hero(name, 9, 9)), "-o", str(tmp_path / "out.png")]
        subprocess.run([sys.executable, "-m", "lanik_qt", *command], check=True)
        pictures.append((tmp_path / "out.png").read_bytes())
    assert pictures[0] != pictures[1]


def test_catalogue_imports_lists_and_refuses(answer, tmp_path, capsys):
    path = tmp_path / "shields.csv"
    path.write_text("name;bonus;weight\npavise;4;8,5\n")
    rows = answer("catalogue", "Shields", "--import", str(path))["rows"]
    assert rows[-1] == {"name": "pavise", "bonus": 4, "weight": 8.5}
    assert main(["catalogue", "weapons", "--import", str(path)]) == 2
    assert "those of shields" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["out.toml", "out.lanik", "out.dd2vtt"])
def test_import_converts_a_dungeon(answer, tmp_path, name):
    rooms = [{"x": -3, "y": 0, "w": 3, "h": 3}, {"x": 0, "y": 1, "w": 1, "h": 1}]
    door = {"x": 0, "y": 1, "dir": {"x": 1, "y": 0}, "type": 1}
    (tmp_path / "crypt.json").write_text(json.dumps({"rects": rooms, "doors": [door]}))
    command = ["import", str(tmp_path / "crypt.json"), "-o", str(tmp_path / name), "--square", "2"]
    subprocess.run([sys.executable, "-m", "lanik_qt", *command], check=True)
    before, after = (answer("info", str(tmp_path / each)) for each in ("crypt.json", name))
    assert (after["doors"], after["size"]) == (
        1,
        pytest.approx([n * 2 / 1.5 for n in before["size"]]),
    )


def test_rolling_characters(answer, tmp_path, capsys):
    party = answer("character", "roll", "--count", "20", "--seed", "0", "-o", str(tmp_path / "p"))
    assert party == answer("character", "roll", "--count", "20", "--seed", "0")
    assert party != answer("character", "roll", "--count", "20", "--seed", "1")
    assert all(len(him["abilities"]) == 8 for him in party)
    assert {n for him in party for n in him["abilities"].values()} <= set(range(6, 16))
    file = next((tmp_path / "p").glob(f"{party[0]['name']}-*"))
    assert answer("info", str(file)) == party[0] | {"faults": [], "notes": []}
    assert main(["character", "roll", "--count", "0"]) == main(["odds", str(file), "a", "b"]) == 2
    assert "it is a character" in capsys.readouterr().err


def test_a_sheet_prints_with_no_display(tmp_path):
    file, keys = Path(__file__).parents[1] / "files" / "format_1.character", dict(os.environ)
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        keys.pop(name, None)
    done = lanik("-m", "lanik_qt", "render", str(file), "-o", str(tmp_path / "s.pdf"), env=keys)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "s.pdf").read_bytes().count(b"/Type /Page\n") == 1


def test_the_table_view_of_a_map_with_no_party_is_the_bare_map(scenario, tmp_path):
    def drawn(*fighters, fog):
        file, out = scenario(*fighters, size=[20, 10], fog=fog), tmp_path / "out.png"
        lanik("-m", "lanik_qt", "render", file, "-o", out, "--view", "table")
        return out.read_bytes()

    assert drawn(orc("O", 15, 5), fog="by hand") == drawn(fog="off")
