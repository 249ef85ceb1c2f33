"""What the players' report tells of a fight."""

import pytest

from arena import A_FIRST, SPACE, Arena, hero, orc, wall
from armies import NO_MORALE, battle, unit
from lanik_qt.engine.bulletin import latest_rolls
from lanik_qt.engine.chronicle import beginning, chronicle
from lanik_qt.engine.views import Onlooker
from lanik_qt.model import commands as c
from lanik_qt.model.board import Board
from lanik_qt.model.state import Site


def told(arena):
    return [
        report for each in chronicle(arena.history, public=True).chapters for report in each.reports
    ]


def test_it_begins_after_the_ambush_was_laid():
    arena = Arena(hero("H", 2, 5), orc("O", 3.2, 5), orc("Lurker", 9, 5))
    arena.submit(c.Move({3: ((9, 5), (9, 8))}))
    arena.submit(c.Edit((3,), "hidden", True))
    arena.submit(SPACE)
    began = beginning(arena.history, public=True)
    assert (began.fighters[3].hidden, began.segment) == (True, 1)


def test_with_no_blow_it_begins_as_the_first_segment_ends():
    arena = Arena(hero("H", 2, 5), orc("Lurker", 19, 5))
    arena.submit(c.Edit((2,), "hidden", True))
    for x in (2, 3, 4):
        arena.submit(c.Move({1: ((x, 5), (x + 1, 5))}))
        arena.submit(SPACE)
    began = beginning(arena.history, public=True)
    assert (began.fighters[1].at, began.fighters[2].hidden, began.segment) == ((3, 5), True, 1)


@pytest.mark.parametrize(
    "setting_up",
    [
        c.Edit((2,), "hidden", True),
        c.Move({2: ((19, 5), (19, 8))}, lifted=True),
        c.Move({2: ((19, 5), (19, 8))}),
        c.SwingDoor(1),
        c.SetFog("off"),
    ],
)
def test_with_no_blow_it_shows_nothing_that_the_gm_changed_later(setting_up):
    door = wall((10, 4), (10, 6), kind="door", open=True)
    arena = Arena(hero("H", 2, 5), orc("Lurker", 19, 5), walls=[door])
    arena.submit(SPACE)
    arena.submit(setting_up)
    assert beginning(arena.history, public=True) == (laid := arena.game)
    arena.submit(SPACE)
    arena.submit(SPACE)
    assert beginning(arena.history, public=True) == laid


def test_a_hit_whose_damage_was_set_is_told():
    arena = Arena(hero("H", 2, 5), orc("O", 3.2, 5, health=50))
    arena.roll(arena.attack("H", "O"), *A_FIRST, 20)
    arena.submit(c.Revise((1, 0), 2))
    assert "H wounds O for 2" in [report.text for report in told(arena)]


def test_a_parting_blow_at_one_who_flees_into_the_dark_is_told():
    arena = Arena(hero("H", 2, 5), orc("O", 3.2, 5, health=50), light="dark")
    arena.roll(arena.attack("H", "O"), *A_FIRST, 20)
    arena.roll(SPACE)
    before = set(arena.game.fighters)
    arena.move("O", (15, 5), dice=(20,))
    view = Onlooker().view(arena.game, arena.survey).game
    assert list(view.fighters) == [1]
    assert [report.text for report in told(arena)] == ["H misses O"] * 2
    assert [roll.text for roll in latest_rolls(arena.history, view, (), before)] == ["H misses O"]


def test_the_gms_report_leaves_out_the_setting_up_of_other_maps():
    arena = Arena(hero("H", 2, 5), orc("O", 3.2, 5))
    for command in (c.Found(Site(Board((9, 9)))), c.Visit(1), SPACE):
        arena.submit(command)
    assert [each.after.site for each in chronicle(arena.history, public=False).chapters] == [1]


def test_the_clashes_of_a_battle_are_told():
    arena = battle(unit("A", 100, 100), unit("b", 106, 100), house=NO_MORALE)
    before = arena["b"].unit.men
    for _ in range(3):
        arena.submit(SPACE)
    felled = sum(r.damage for r in told(arena) if r.blow and r.actor == arena.id("A"))
    assert felled == before - arena["b"].unit.men > 0


def test_a_check_of_morale_that_an_enemy_passes_is_not():
    arena = battle(unit("A", 100, 100, men=400), unit("b", 106, 100, men=60))
    for _ in range(8):
        arena.submit(SPACE)
    reports = (report for act in arena.history.acts for report in act.reports)
    assert (secret := {r.text for r in reports if r.kind == "gm" and r.check})
    assert secret.isdisjoint(report.text for report in told(arena))


def test_the_players_know_a_fighter_as_they_last_saw_him():
    arena = Arena(hero("H", 2, 5), orc("O", 3.2, 5, health=50))
    arena.roll(arena.attack("H", "O"), *A_FIRST, 20)
    changes = ("wounds", 9), ("hidden", True), ("side", "heroes"), ("name", "Spy"), ("wounds", 99)
    for change in changes:
        arena.submit(c.Edit((2,), *change))
    seen = chronicle(arena.history, public=True).met[2]
    assert (seen.name, seen.side, seen.wounds) == ("O", "orcs", 9)
