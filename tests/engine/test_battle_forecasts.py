"""What the guide says of large battles, checked over many runs."""

from statistics import fmean

import pytest

from arena import area
from armies import battle, ends, twenty_a_side, unit, wins
from lanik_qt.engine.session import Session
from lanik_qt.files.opening import open_file
from lanik_qt.model.bundled import MAPS


@pytest.mark.parametrize("kinds", [("Swordsman", "Swordsman"), ("Pikeman", "Spearman")])
def test_twenty_a_side_lose_as_many_as_units_as_man_by_man(kinds):
    as_units, as_men = twenty_a_side(*kinds, turns=4, runs=12)
    assert sum(as_units) == pytest.approx(sum(as_men), rel=0.15)
    assert as_units == pytest.approx(as_men, abs=0.15 * 20)


def test_most_losses_fall_in_the_rout():
    field = Session(open_file(MAPS / "21_field_battle.toml").history)
    units = [one.unit for game, _ in ends(field, 5) for one in game.fighters.values() if one.unit]
    assert sum(u.cut_down for u in units) > sum(u.muster - u.men for u in units) / 2


def test_units_break_well_before_their_reserves_are_gone():
    arena = battle(unit("A", 460, 300, men=400), unit("b", 500, 300, men=400))
    broken = [f.unit for game, _ in ends(arena, 30) for f in game.fighters.values() if f.routed]
    assert len(broken) >= 25
    assert min(u.men + u.cut_down for u in broken) > 5 * 40  # of ten ranks


def test_the_rear_beats_the_flank_which_beats_the_front():
    def chance(facing):
        few = unit("A", 450, 300, "Spearman", 60, files=20, automatic=True)
        return wins(battle(few, unit("b", 500, 300, men=300, facing=facing)), played=False)

    front, flank, rear = map(chance, (180, 90, 0))
    assert front + 0.2 < flank < rear - 0.2


def test_heavy_cavalry_wins_on_the_flat_and_loses_on_a_steep_hill_or_in_forest():
    def chance(*floors):
        knights = unit("A", 400, 300, "Knight", 150, files=25, temperament="berserk")
        foot = unit("b", 500, 300, "Spearman", 300, temperament="cautious")
        return wins(battle(knights, foot, floors=list(floors)), 20)

    assert chance() > 0.7
    assert chance(area(480, 0, 1000, 600, height=6, stairs=True)) < 0.3
    assert chance(area(470, 0, 1000, 600, terrain="heavy")) < 0.3


def test_like_units_win_equally_often():
    arena = battle(unit("A", 460, 300), unit("b", 500, 300))
    assert wins(arena, 100) == pytest.approx(0.5, abs=0.15)
    assert 4 < fmean(game.segment for game, _ in ends(arena, 20)) < 20
