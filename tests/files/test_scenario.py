import json

import pytest
from msgspec.structs import replace

from arena import SPACE, Arena, area, hero, orc
from lanik_qt.engine.session import Session
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.export import export_scenario
from lanik_qt.files.opening import open_file
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.commands import Add
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.registry import ruleset_named

CLEAN = """seed = 1
[map]
light = "moonlight"
[[map.walls]]
points = [[0, 5], [12, 5]]
kind = "hedge"
[[fighters]]
name = "Zoë"
side = "heroes"
at = [6, 5.6]
size = "large"
weapon = "hand axe"
armor = { absorption = 2 }
[[fighters]]
name = "B"
side = "heroes"
at = [9, 9]
"""


@pytest.fixture
def read(tmp_path):
    def opened(text, name="fight.toml"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return open_file(tmp_path / name)

    return opened


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("armor", "Armour").replace("[[fighters]]", "[[Fighters]]"),
        CLEAN.replace("hand axe", "Hand-Axe").replace("large", " LARGE").replace("hedge", "Hedge"),
        CLEAN.replace('"B"\nside = "heroes"', '"B "\nside = "Heroes"').replace("= 2 ", "= 2.0 "),
    ],
)
def test_files_as_people_save_and_type_them(read, text):
    assert read(text).history.game == read(CLEAN).history.game


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("size =", "sise =", "unknown key “sise” in fighter 1 (Zoë); did you mean “size”?"),
        (
            "absorption",
            "absorb",
            "“absorb” in “armor” of fighter 1 (Zoë); did you mean “absorption”",
        ),
        ("kind =", "knid =", "unknown key “knid” in item 1 in “walls”"),
        ("hand axe", "handax", "did you mean “hand axe”?"),
        ("at = [9, 9]", "", "fighter 2 (B) has no “at”"),
        ("5.6", "5,6", "write decimals with a point"),
        ("5.6", "nan", "must be from -100000 to 100000, not nan"),
        ("5.6", "1e300", "must be from -100000 to 100000"),
        ("= 2 ", "= 2.5 ", "must be a whole number"),
        ("= 2 ", "= inf ", "must be a whole number"),
        ('name = "B"', "name = B", "line 15"),
        ('size = "large"', "armour = {}", "“armor” is given twice"),
        ('kind = "hedge"', "open = true", "its kind is not “door”"),
        ("seed = 1", "ruleset = 'chess'", "no ruleset “chess”"),
        ("seed = 1", "house = { crack = 9 }", "“crack” of “house” must be from 0 to 1"),
        ("seed = 1", "seed = " + "[" * 5000, "nested too deeply"),
        ("[map]", "[map]\nfile = 'gone.dd2vtt'", "gone.dd2vtt: No such file"),
        ("[map]", '[map]\nfile = "a\\u0000.dd2vtt"', "null"),
    ],
)
def test_bad_input_names_the_file_and_the_cause(read, old, new, message):
    with pytest.raises(BadInput) as error:
        read(CLEAN.replace(old, new))
    assert "fight.toml: " in str(error.value)
    assert message in str(error.value)


def test_another_encoding_is_named_not_guessed(read):
    with pytest.raises(BadInput, match="line 8 is not UTF-8"):
        read(CLEAN.encode("cp1252"))


def test_a_fighter_faces_the_nearest_enemy_he_can_see(read):
    def facing(walls):
        text = f"""map.walls = {walls}
            fighters = [{{ name = "H", side = "a", at = [5, 5] }},
                {{ name = "near", side = "b", at = [5, 8] }},
                {{ name = "far", side = "b", at = [0, 5] }}]"""
        return read(text).history.game.fighters[1].facing

    assert (facing("[]"), facing("[{ points = [[3, 6], [9, 6]] }]")) == (90, 180)


def test_a_fighter_in_a_wall_is_noted(read):
    assert read(CLEAN).notes == ("Zoë overlaps a wall or another fighter.",)


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.toml")), ids=lambda path: path.stem)
def test_an_exported_scenario_opens_as_the_same_position(path, tmp_path):
    history = open_file(path).history
    export_scenario(history, tmp_path / "out.toml")
    again = open_file(tmp_path / "out.toml").history.game
    assert replace(again, seed=0) == replace(history.game, seed=0)


def test_no_one_turns_toward_a_hidden_enemy(read):
    text = """fighters = [{ name = "H", side = "a", at = [5, 5] },
        { name = "spy", side = "b", at = [5, 8], hidden = true }]"""
    assert read(text).history.game.fighters[1].facing == 0


@pytest.mark.parametrize("segments", range(1, 6))
def test_an_export_keeps_what_is_left_of_a_reload(segments, tmp_path):
    bow = {"name": "crossbow", "range": 100, "rate_of_fire": 5}
    arena = Arena(hero("H", 0, 0, weapon=bow), orc("O", 20, 0, health=500))
    for _ in range(segments):
        arena.submit(SPACE)
    export_scenario(arena.history, tmp_path / "out.toml")
    again, waited = Session(open_file(tmp_path / "out.toml").history), 0
    while again.judge.assess(arena.attack("H", "O", "shoot")).reason:
        again.submit(SPACE)
        waited += 1
    assert waited == 5 - segments


@pytest.mark.parametrize(
    ("ruleset", "loading", "fault"), [("lanik", -1, "must be from 0"), ("andras", 1, "unknown key")]
)
def test_a_reload_that_cannot_be_is_refused(read, ruleset, loading, fault):
    man = f'{{ name = "H", side = "a", at = [5, 5], loading = {loading} }}'
    with pytest.raises(BadInput, match=fault):
        read(f'ruleset = "{ruleset}"\nfighters = [{man}]')


def test_gear_that_is_like_a_row_starts_from_it():
    stock = Arena(hero("A", 0, 0, weapon="longsword"))["A"].sheet.weapon
    fine = Arena(hero("A", 0, 0, weapon={"Like": "Longsword", "quality": "superb"}))
    assert (fine["A"].sheet.weapon, bool(stock.wound)) == (replace(stock, quality="superb"), True)


def test_a_table_with_a_number_of_its_own_is_as_written_and_says_what_it_lacks(read):
    opened = read(CLEAN.replace('"hand axe"', '{\n name = "longsword",\n wound = 7,\n}'))
    weapon = opened.history.game.fighters[1].sheet.weapon
    assert (weapon.wound, weapon.weight) == (7, 0)
    assert any("without the catalogue’s combat_factor" in note for note in opened.notes)


@pytest.mark.parametrize("ground", [0, 6, -3])
def test_an_eagle_starts_as_high_above_a_hill_or_a_pit_as_above_the_plain(ground):
    eagle = {"name": "E", "side": "birds", "creature": "Eagle"}
    floors = [area(0, 0, 10, 10, height=ground)]
    arena = Arena(eagle | {"at": [5, 5]}, eagle | {"name": "F", "at": [20, 5]}, floors=floors)
    arena.submit(Add((replace(arena["F"], name="G", at=(2, 2)),)))
    assert [arena[name].elevation - ground for name in "EG"] == [arena["F"].elevation] * 2
    assert arena["F"].elevation > 0


def test_a_map_that_states_its_scale_gets_a_hex_for_each_square(tmp_path):
    size = {"map_size": {"x": 12, "y": 7}, "metres_per_grid": 1.5}
    (path := tmp_path / "a.dd2vtt").write_text(json.dumps({"resolution": size}))
    board = open_file(path, ruleset="lorica").history.game.board
    assert [side / (150 * 0.9144) for side in board.size] == pytest.approx([12, 7])
    assert "A square is not 2 m" in " ".join(open_file(path, square=2).notes)


def test_a_fighting_skill_among_the_knacks_gets_a_note(read):
    assert "“duel” as a knack" in " ".join(read(CLEAN + 'knacks = [["duel", 15]]').notes)


def test_changed_gear_under_a_catalogues_name_is_exported_as_it_is(tmp_path):
    sword = {"name": "long sword", "dice": 1, "sides": 6}
    arena = Arena(hero("A", 5, 5, weapon=sword), top={"ruleset": "andras"})
    export_scenario(arena.history, tmp_path / "out.toml")
    again = open_file(tmp_path / "out.toml")
    assert (again.history.game.fighters[1].sheet.weapon.sides, again.notes) == (6, ())


def test_a_disease_is_named_as_gear_is(read):
    def ill(disease):
        opened = read(CLEAN.replace('"hand axe"', f'"hand axe"\nills = {{ disease = {disease} }}'))
        notes = (note for note in opened.notes if "flu" in note)
        return opened.history.game.fighters[1].sheet.ills.disease, " ".join(notes)

    flu = Armoury(ruleset_named("lanik")).gear("diseases")["flu"]
    assert ill('"Flu"') == (flu, "")
    assert ill('{ like = "flu", rise = 9 }') == (replace(flu, rise=9), "")
    assert "without the catalogue’s damage" in ill('{ name = "flu" }')[1]


def test_a_changed_disease_is_exported_whole(read, tmp_path):
    ills = 'ills = { disease = { like = "flu", damage = 1 } }'
    first = read(CLEAN.replace('"hand axe"', f'"hand axe"\n{ills}'))
    export_scenario(first.history, tmp_path / "out.toml")
    again = read((tmp_path / "out.toml").read_text("utf-8"))
    assert again.history.game.fighters[1].sheet.ills == first.history.game.fighters[1].sheet.ills
    assert not any("catalogue" in note for note in again.notes)
