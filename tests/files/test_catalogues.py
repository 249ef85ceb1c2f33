import os

import pytest

from arena import Arena, hero, orc
from lanik_qt.engine.bestiary import search
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.export import export_scenario
from lanik_qt.files.opening import blank_game, open_file
from lanik_qt.files.saves import save_game
from lanik_qt.files.spreadsheet import export_rows, import_rows
from lanik_qt.files.writing import earlier_copies
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import SIZES
from lanik_qt.rules.lanik.sheet import LanikSheet
from lanik_qt.rules.registry import ruleset_named


def armoury():
    return Armoury(ruleset_named("lanik"))


@pytest.fixture
def read(tmp_path):
    def imported(text, name="weapons"):
        (tmp_path / "in.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        import_rows(armoury(), name, tmp_path / "in.csv")
        return armoury()

    return imported


def test_our_catalogues_are_as_full_as_promised_and_keep_the_books_fixed_points():
    ours = armoury()
    weapons = [weapon for weapon in ours.gear("weapons").values() if not weapon.natural]
    groups = [
        [w for w in weapons if not w.range], [w for w in weapons if w.thrown],
        [w for w in weapons if w.range and not (w.thrown or w.crew)],
        [w for w in weapons if w.range and w.grapple], [w for w in weapons if w.crew],
    ]  # fmt: skip
    assert len(weapons) >= 40 and min(map(len, groups)) >= 3
    assert len(ours.gear("armors")) >= 10 and len(ours.gear("mounts")) > 3
    assert len(ours.creatures()) >= 30 and {one.size for one in ours.creatures()} == set(SIZES)
    assert ours.gear("weapons")["longbow"].rate_of_fire == 2
    assert ours.gear("armors")["boiled leather"].absorption == 2
    assert Arena({"name": "H", "side": "h", "at": [0, 0]})["H"].sheet == LanikSheet()


@pytest.mark.parametrize("name", ["weapons", "armors", "shields", "mounts", "creatures"])
def test_an_export_comes_back_as_it_was(name, tmp_path):
    export_rows(armoury(), name, tmp_path / "out.csv")
    assert "0 new, 0 changed" in import_rows(armoury(), name, tmp_path / "out.csv")
    assert armoury().path.read_text() == ""


@pytest.mark.parametrize(
    "text",
    [
        "name,wound,length,thrown\nKriß,5,0.45,yes\n",
        "\ufeffName;Wound;Length (m);Thrown\r\nKriß;5;0,45;x\r\n;;;\r\n",
        "Knives, 2nd ed.;\n\nname;wound;length;thrown;notes\nKriß;+5;0,45;TRUE;\nTotal;5",
        'name, wound, length, thrown\n"Kriß", 5.0, "0,45", 1,\n',
        "sep=|\nthrown|length|wound|name\nyes|.45|5| Kriß \n",
        "\tname\twound\tlength\tthrown\r\tKriß\t5\t0,450\tYes\r",
        "name wound length thrown\nKriß 5 0.45 y",
    ],
)
def test_a_csv_as_people_save_it(read, text):
    kris = read(text).gear("weapons")["Kriß"]
    assert (kris.wound, kris.length, kris.thrown, kris.motion) == (5, 0.45, True, "mixed")


@pytest.mark.parametrize(
    ("cells", "price"),
    [
        ("1.200;0,5", 1200),
        ("1,200;0,5", 1.2),
        ("1 200;1", 1200),
        ("1.200,5;1", 1200.5),
        ("1,200.5;1", 1200.5),
    ],
)
def test_thousands_are_told_from_decimals_where_the_file_shows_which(read, cells, price):
    assert read(f"name;price;length\nkris;{cells}").gear("weapons")["kris"].price == price


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Title\nname,wound\nkris,5\n\nkukri,five",
            r"row 5, column B \(wound\) must be a whole number",
        ),
        ("name,wound\nkris,5\nkukri,500", r"row 3, column B \(wound\) must be from -20 to 100"),
        ("name,motion\nkris,thurst", "row 2, column B .* did you mean “thrust”"),
        ("name,wuond\nkris,5", "row 1, column B: unknown heading “wuond”; did you mean “wound”"),
        ("name,length (ft)\nkris,5", "unknown heading"),
        ("name,wound,Wound\nkris,5,6", "given twice"),
        ("name,wound\nkris,5\nKris,6", "row 3, .* also in row 2"),
        ("name,wound\nkris,5\n,6", r"row 3, column A \(name\) is empty"),
        ("name,wound\nKnives,\nkris,5", "row 2, .* a name and nothing else"),
        (
            "name,length,weight\nkris,0,45,\nkukri,1,1",
            "row 2, column D has no heading; a decimal comma",
        ),
        ("name;price\nkris;1.200", "may be 1.2 or 1200"),
        ("name,thrown\nkris,maybe", "yes or no"),
        ("name,length\nkris,nan", "must be a number"),
        ("name,wound\n", "no rows"),
        ("name,bonus\npavise,4", "those of shields"),
        ("", "heading “name”"),
        ("name,wound\nKriß,5".encode("cp1252"), "line 2 is not UTF-8"),
        pytest.param("name,wound\n" + "a,1\n" * 5001, "limit of 5,000 rows", id="long"),
    ],
)
def test_a_bad_file_is_refused_by_row_and_column_and_nothing_is_imported(read, text, message):
    with pytest.raises(BadInput, match=rf"in\.csv: .*{message}"):
        read(text)
    assert not armoury().path.exists()


def test_a_column_that_is_left_out_keeps_its_value_and_our_row_can_come_back(read):
    mine = read("name,wound\nDAGGER,9")
    assert (mine.gear("weapons")["dagger"].wound, mine.gear("weapons")["dagger"].length) == (9, 0.3)
    mine.forget("weapons", "dagger")
    assert armoury().gear("weapons")["dagger"].wound == 3


def test_a_name_is_never_exported_as_a_formula(read, tmp_path):
    export_rows(read("name,wound\n=1+1,-2"), "weapons", tmp_path / "out.csv")
    text = (tmp_path / "out.csv").read_text("utf-8-sig")
    assert "\n'=1+1,0,-2," in text
    assert list(read(text).gear("weapons"))[-1] == "=1+1"


def test_a_creature_follows_the_gear_that_it_names_and_holds_on_to_it(read):
    read("name,wound\nkris,7")
    mine = read("name;size;duel;skills.melee;weapon;armour\nNaga;Large;9;6;Kris;scale", "creatures")
    naga = mine.creatures()[-1]
    assert (naga.size, naga.sheet.skills.duel, naga.sheet.weapon.wound) == ("large", 9, 7)
    with pytest.raises(BadInput, match="Naga"):
        mine.forget("weapons", "kris")
    assert "kris" in mine.gear("weapons")


@pytest.mark.parametrize("write", [save_game, export_scenario])
def test_a_saved_or_exported_game_carries_what_it_uses(read, write, home, tmp_path):
    read("name,wound,impact\nkris,7,0\nlongsword,9,0\nunarmed,0,3").keep_house({"wall_gap": 1.0})
    arena = Arena(hero("H", 0, 0, weapon="kris"), orc("O", 1, 0, weapon="longsword"))
    path = tmp_path / ("game.lanik" if write is save_game else "game.toml")
    write(arena.history, path)
    armoury().path.unlink()
    game = open_file(path).history.game
    assert [fighter.sheet.weapon.wound for fighter in game.fighters.values()] == [7, 9]
    assert (game.house, game.fighters[1].sheet.sidearm.impact) == ({"wall_gap": 1.0}, 3)


@pytest.mark.parametrize(
    "text",
    [
        "[[weapons]\n",
        "weapons = [{ name = 'x', wound = 'y' }]",
        "weapons = [{}]",
        "creatures = [1]",
    ],
)
def test_a_damaged_file_of_the_gms_own_is_reported_and_left_alone(text):
    armoury().path.write_text(text)
    assert "lanik.toml" in blank_game().notes[0]
    with pytest.raises(BadInput, match="not in use"):
        armoury().put("shields", [{"name": "door", "bonus": 4}])
    assert armoury().path.read_text() == text


@pytest.mark.parametrize(
    ("typed", "count", "first"),
    [
        ("8 orcs", 8, "Orc"),
        ("3x wolves", 3, "Wolf"),
        ("12 Spearmen", 12, "Spearman"),
        ("goblins", 1, "Goblin"),
        ("2 giant rats", 2, "Giant rat"),
        ("5 zombies", 5, "Zombie"),
        ("gargantuan", 1, "Dragon"),
        ("2 archers", 2, "Archer"),
    ],
)
def test_searching_the_bestiary(typed, count, first):
    wanted, found = search(typed, [(one, one.size) for one in armoury().creatures()])
    assert (wanted, found[0][0].name) == (count, first)


TROLL = """# From the fen
[[creatures]]
name = "Bog troll"
Temperament = "berserk"
Health = 20
Skills = { Duel = 4, melee = 6 }
weapon = { name = "club", wound = 9 }
"""


@pytest.mark.parametrize("weapon", ["club", "bog oak"])
def test_a_change_to_a_creature_keeps_what_has_no_column(tmp_path, weapon):
    armoury().path.write_text(TROLL.replace("club", weapon))
    export_rows(armoury(), "creatures", tmp_path / "out.csv")
    import_rows(armoury(), "creatures", tmp_path / "out.csv")
    armoury().put("creatures", [{"name": "bog troll", "health": 15, "skills.duel": 0}])
    armoury().put("creatures", [{"name": "Twin"}], like="Bog troll")
    for troll in armoury().creatures()[-2:]:
        sheet = troll.sheet
        assert (troll.temperament, sheet.weapon.wound) == ("berserk", 9)
        assert (sheet.health, sheet.skills.duel, sheet.skills.melee) == (15, 0, 6)


def test_a_catalogue_with_comments_is_kept_before_it_is_rewritten():
    armoury().path.write_text(TROLL)
    armoury().keep_house({"outcry": 3})
    assert [path.read_text() for path in earlier_copies(armoury().path)] == [TROLL]


def test_a_fighter_keeps_the_skills_of_his_creature_that_he_does_not_name():
    armoury().path.write_text(TROLL)
    one = Arena(hero("H", 0, 0, creature="Bog troll", skills={"duel": 12}))["H"]
    assert (one.sheet.skills.duel, one.sheet.skills.melee, one.sheet.weapon.wound) == (12, 6, 0)


@pytest.mark.parametrize("notes", [('"6 inch', "x", "y"), ('"', '"', "y")])
def test_a_stray_quote_swallows_no_rows(read, notes):
    rows = "".join(f"{name},1,2,{note}\n" for name, note in zip("abc", notes, strict=True))
    with pytest.raises(BadInput, match="row 2, column D opens a quote"):
        read(f"name,weight,price,notes\n{rows}", "equipment")


@pytest.mark.parametrize(
    "text", ['name,wound\n"a,3\nb,4\nc",5\n', 'name,wound,length,notes\na,3,1,"old\nb,4,1\n']
)
def test_nor_does_it_swallow_short_ones(read, text):
    with pytest.raises(BadInput, match="opens a quote"):
        read(text, "weapons")


def test_a_note_may_have_lines_with_commas(read):
    read('name,wound,notes\nZax,3,"A fine blade.\nLong, heavy, sharp"\n', "weapons")
    assert armoury().gear("weapons")["Zax"].wound == 3


@pytest.mark.parametrize("total", ["Total weight", "Total (2 items)", "Average", "Summe"])
def test_a_total_is_left_out_by_name(total, tmp_path):
    text = f'name,weight,price,notes\nTotem,1,2,"old,\nand odd"\n{total},1,2,\n'
    (tmp_path / "in.csv").write_text(text)
    assert import_rows(armoury(), "equipment", tmp_path / "in.csv") == (
        f"in.csv: 1 new, 0 changed, 0 the same. Left out as a total: “{total}” in row 3."
    )


def test_ticks_are_read_as_a_spreadsheet_of_another_language_writes_them(tmp_path):
    (tmp_path / "in.csv").write_text("name;thrown\nBeil;WAHR\nHache;FAUX\n")
    import_rows(stock := armoury(), "weapons", tmp_path / "in.csv")
    assert [stock.rows("weapons")[name].get("thrown", False) for name in ("beil", "hache")] == [
        True,
        False,
    ]


def test_an_exported_scenario_keeps_the_stock_numbers_that_it_was_played_by(tmp_path):
    arena = Arena(hero("H", 0, 0))
    armoury().keep_house({"outcry": 3})
    export_scenario(arena.history, tmp_path / "out.toml")
    again = open_file(tmp_path / "out.toml").session()
    assert again.survey.terrain.house == arena.survey.terrain.house


@pytest.mark.parametrize("row", ["ring,0.1,1,200", "ring,1,5,30"])
def test_a_comma_cannot_push_a_number_into_the_notes(read, row):
    with pytest.raises(BadInput, match="bare number"):
        read(f"name,weight,price,notes\n{row}", "equipment")
    assert read(f"name,weight,price,source\n{row}", "equipment").is_own("equipment", "ring")


def test_a_branch_of_skills_is_one_in_any_letter_case(read):
    ours = armoury().gear("skills")["duel"]
    own = read(f"name,talent,parent\nsabre,{ours.talent},{ours.parent.upper()}", "skills")
    assert own.gear("skills")["sabre"].parent == ours.parent


def test_two_windows_keep_each_others_rows_though_the_file_keeps_its_date():
    first, second = armoury(), armoury()
    first.put("weapons", [{"name": "Pike A"}], like="longsword")
    second.refresh()
    date = first.path.stat().st_mtime_ns
    first.put("creatures", [{"name": "Wight", "skills.duel": 9}])
    os.utime(first.path, ns=(date, date))
    second.refresh()
    assert second.is_own("creatures", "wight")
    second.put("weapons", [{"name": "Pike B"}], like="longsword")
    first.put("creatures", [{"name": "Ghoul", "skills.duel": 3}])
    again = armoury()
    assert {"Pike A", "Pike B"} <= again.gear("weapons").keys()
    assert [(one.name, one.sheet.skills.duel) for one in again.creatures()[-2:]] == [
        ("Wight", 9),
        ("Ghoul", 3),
    ]


def test_a_change_that_cannot_be_written_is_not_in_use(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (own := armoury()).put("weapons", [{"name": "Pike A"}], like="longsword")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space left"):
        own.rename("weapons", "Pike A", "Pike B")
    assert [each.is_own("weapons", "Pike A") for each in (own, armoury())] == [True, True]
    assert "Pike B" not in own.gear("weapons")


def test_a_file_that_was_mended_is_taken_up_again():
    (own := armoury()).path.write_text("[[weapons]\n")
    with pytest.raises(BadInput, match="not in use until this is mended"):
        own.put("weapons", [{"name": "Pike A"}])
    own.path.write_text('[[weapons]]\nname = "Pike B"\n')
    own.put("weapons", [{"name": "Pike A"}])
    assert (own.fault, list(armoury().gear("weapons"))[-2:]) == ("", ["Pike B", "Pike A"])
