"""Units and posts in a scenario."""

import pytest
from msgspec.structs import replace

from arena import SPACE, Arena, area, hero
from armies import battle, single, unit
from lanik_qt.engine.history import History
from lanik_qt.files.export import export_scenario
from lanik_qt.files.opening import open_file
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.errors import BadInput


def test_a_unit_needs_only_a_soldier_and_a_count(tmp_path):
    (path := tmp_path / "levy.toml").write_text(
        '[[units]]\nname = "Levy"\nside = "heroes"\nat = [9, 9]\nCreature = "orc"\nMen = 200\n'
    )
    (levy,) = open_file(path).history.game.fighters.values()
    assert (levy.unit.men, levy.unit.muster, levy.unit.files, levy.sheet.strength) == (
        200,
        200,
        40,
        13,
    )


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([unit("A", 9, 9, men=10**6)], "“men” of unit 1 must be from 0 to 100000"),
        ([unit("A", 9, 9, men=10, files=11)], "more files than men"),
        ([unit("A", 9, 9, formation="wedge")], "closed, open"),
        ([unit("A", 9, 9, moral=9)], "unknown key “moral” in unit 1"),
        ([unit("A", 9, 9), single("H", 1, 1, rank="leader")], "has no “unit”"),
        ([unit("Axes", 9, 9), single("H", 1, 1, unit="Axe")], "did you mean “Axes”"),
        ([unit("foes", 9, 9), single("H", 1, 1, unit="foes")], "his side has no units"),
    ],
)
def test_a_mistake_is_named(entries, message):
    with pytest.raises(BadInput, match=message):
        battle(*entries)


def test_other_games_have_no_units():
    with pytest.raises(BadInput, match="only Lanik"):
        Arena(top={"ruleset": "andras", "units": [unit("A", 9, 9)]})


def test_an_exported_battle_keeps_its_units_and_posts(tmp_path):
    arena = battle(unit("A", 100, 100), unit("b", 106, 100), single("H", 1, 1, unit="A", command=9))
    arena.submit(SPACE)
    export_scenario(arena.history, tmp_path / "battle.toml")
    again = open_file(tmp_path / "battle.toml").history.game
    assert [(f.unit, f.post) for f in again.fighters.values()] == [
        (f.unit, f.post) for f in arena.game.fighters.values()
    ]


def test_the_field_battle_has_five_thousand_a_side():
    units = open_file(MAPS / "21_field_battle.toml").history.game.fighters.values()
    for side in ("heroes", "horde"):
        assert sum(one.unit.men for one in units if one.unit and one.side == side) == 5000


def exported(game, tmp_path):
    export_scenario(History(game), tmp_path / "again.toml")
    return open_file(tmp_path / "again.toml").history.game


def test_an_export_opens_though_units_share_a_name_or_have_more_files_than_men(tmp_path):
    game = battle(unit("A", 100, 100), unit("B", 100, 200), single("H", 1, 1, unit="B")).game
    _, first, second = game.fighters.values()
    thin = replace(first, unit=replace(first.unit, men=5, muster=5, files=20))
    fighters = game.fighters | {2: thin, 3: replace(second, name="A")}
    again = exported(replace(game, fighters=fighters), tmp_path).fighters
    assert (again[2].unit.files, again[3].name, again[1].post.unit) == (5, "A 2", 3)


def test_an_export_keeps_rubble_and_a_flyer_over_a_pit(tmp_path):
    game = Arena(hero("A", 5, 5, wings="nimble"), floors=[area(0, 0, 9, 9, height=-4)]).game
    board = replace(game.board, rubble=(((1, 1), (2, 1)),))
    flyer = replace(game.fighters[1], elevation=0.0)
    again = exported(replace(game, board=board, fighters={1: flyer}), tmp_path)
    assert (again.board.rubble, round(again.fighters[1].elevation, 2)) == (board.rubble, 0)
