import gc
import weakref
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from arena import SPACE, A, Arena, B, hero, orc, parts, ring, wall
from lanik_qt.engine.drag import Drag
from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.files.armoury import Armoury
from lanik_qt.files.opening import open_file
from lanik_qt.geometry.approach import Approach
from lanik_qt.model import commands as c
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.errors import BadInput
from lanik_qt.model.events import Act, Moved
from lanik_qt.model.state import Override, Site
from lanik_qt.rules.dice import RollNeeded, SeededDice, Throw


def test_undoing_and_repeating_an_attack_gives_the_same_roll_by_click_or_by_key():
    for seed in range(10):
        arena = Arena(A, B, seed=seed)
        arena.submit(arena.attack("A", "B"))
        first = arena.history.last.reports
        arena.undo()
        arena.submit(SPACE)
        assert arena.history.last.reports == first


def test_seeded_dice_are_fair():
    game = Arena(seed=7).game
    rolls = [
        SeededDice(replace(game, segment=n), {}).roll(Throw((1, 0), "break", 20, ""))
        for n in range(4000)
    ]
    chi_squared = sum((rolls.count(face) - 200) ** 2 / 200 for face in range(1, 21))
    assert chi_squared < 43.8  # 19 degrees of freedom, one time in a thousand


def test_nothing_changes_while_a_die_is_awaited():
    arena = Arena(A, B)
    with pytest.raises(RollNeeded, match="Initiative for A"):
        arena.submit(SPACE, ask=True)
    assert (arena.history.acts, arena.game.segment) == ([], 1)


def test_a_reroll_is_its_own_act_and_leaves_the_other_dice_alone():
    arena = Arena(A, B)
    arena.roll(SPACE, 6, 1, 20)
    assert arena.roll(c.Revise((1, 0), None), 1, 4) == [20, 6]
    assert (arena["B"].wounds, arena.game.segment, arena.due()) == (4, 2, {"A": "B"})
    assert [act.replaces for act in arena.history.acts] == [False, True]
    arena.undo()
    assert (arena["B"].wounds, arena.due()) == (0, {"B": "A"})


def test_the_gm_can_set_a_result_and_the_turn_order_follows_it():
    arena = Arena(A, B)
    arena.roll(SPACE, 6, 1, 1, 6)
    arena.roll(c.Revise((1, 0), 0))
    assert (arena["B"].wounds, arena.due()) == (0, {"B": "A"})
    arena.roll(c.Revise((1, 0), 11))
    assert arena.history.last.reports[-1].text == "Victory for the heroes"


def test_an_override_holds_until_someone_moves():
    arena = Arena(hero("S", 0, 0, weapon="shortbow"), orc("T", 20, 0))
    arena.submit(c.Overrule(Override(1, 2, "solid_cover", 0.75)))
    assert arena.explain("S", "T", "shoot").scores["defense"].total == 12
    assert arena.history.last.reports[0].kind == "gm"
    arena.move("T", (21, 0))
    assert arena.explain("S", "T", "shoot").scores["defense"].total == 0


def test_overrides_reach_the_division_and_the_ring():
    arena = Arena(hero("H", 0, 0), *ring(3), orc("far", 9, 0))
    arena.submit(c.Overrule(Override(None, 1, "shelter", "niche")))
    assert set(arena.due()) == {"H", "o1", "o2"}
    arena.submit(c.Overrule(Override(None, 1, "shelter", None)))
    arena.submit(c.Overrule(Override(5, 1, "in_reach", True)))
    assert set(arena.due()) == {"H", "o1", "o2", "o3", "far"}


def test_the_gm_can_force_what_the_rules_forbid():
    arena = Arena(A, {**B, "at": [9, 0]})
    with pytest.raises(BadInput, match="Out of reach"):
        arena.submit(arena.attack("A", "B"))
    arena.roll(arena.attack("A", "B", forced=True), 1, 3)
    assert (arena["B"].wounds, arena.history.last.reports[0].kind) == (3, "gm")


def test_a_house_number_changes_the_measurement():
    arena = Arena(hero("H", 0, 0), orc("O", 1.2, 0), walls=[wall((-9, -1.4), (9, -1.4))])
    arena.submit(c.SetHouse({"wall_gap": 1.0}))
    assert arena.explain("O", "H").facts["shelter"] == "wall"


def test_edits_are_checked_and_gear_comes_from_the_catalogue():
    arena = Arena(A, B)
    arena.submit(
        c.Edit((2,), "sheet.shield", Armoury(arena.ruleset).gear("shields")["tower shield"])
    )
    assert parts(arena.explain("A", "B").scores["defense"])["tower shield"] == 3
    for field, value in (("name", "  "), ("sheet.skills.duel", 99)):
        with pytest.raises(BadInput):
            arena.submit(c.Edit((1,), field, value))
    assert len(arena.history.acts) == 1


def test_a_copy_gets_its_own_name_and_place():
    arena = Arena(A, B)
    arena.submit(c.Add((arena["B"], arena["B"])))
    assert [f.name for f in arena.game.fighters.values()] == ["A", "B", "B 2", "B 3"]
    assert all(arena.survey.ground(body).fits(body.at) for body in arena.survey.bodies.values())


@given(pick=st.randoms(use_true_random=True))
def test_a_preview_draws_what_a_fresh_measurement_would(pick):
    arena = Session(open_file(MAPS / pick.choice(["2_niche.toml", "3_shield_wall.toml"])).history)
    arena.judge.overview()
    leader = pick.choice(list(arena.game.fighters))
    drag = Drag(arena, leader, [leader])
    for _ in range(12):
        drag.to((pick.uniform(7, 13), pick.uniform(3, 9)), lifted=True)
        assert drag.judge.overview() == Session(History(drag.game)).judge.overview()


@given(st.lists(st.integers(-9, 9), max_size=30))
def test_each_moment_of_a_history_is_found_again_wherever_states_are_kept(steps):
    """A step adds so many acts, or takes them back."""
    with patch("lanik_qt.engine.history._STRIDE", 7):
        history, places = History(Arena(A).game), [tuple(A["at"])]
        for turn, step in enumerate(steps):
            if step < 0:
                history.go_to(max(0, history.cursor + step))
            elif step:
                places[history.cursor + 1 :] = new = [(turn, n) for n in range(step)]
                history.extend(Act("move", 1, (Moved(1, at, 0.0),), ()) for at in new)
            for each in (history, history.so_far(undone=True)):
                assert [each.game_at(n).fighters[1].at for n in range(len(places))] == places


def test_a_map_on_which_a_way_was_found_is_freed_without_the_collector():
    game = Arena(hero("A", 2, 5), walls=[wall((4, 3), (4, 7))]).game
    survey = Surveyor(game).measure(game)
    gc.disable()
    try:
        assert len(Approach(survey, survey.bodies[1], (), {}).route((6, 5))) > 2
        survey.terrain.vision.field(survey.bodies[1])
        walls = weakref.ref(survey.walls)
        del survey
        assert walls() is None
    finally:
        gc.enable()


def test_one_who_has_fallen_arrives_beside_his_comrade_and_not_under_him():
    arena = Arena(hero("Down", 2, 2, wounds=12), hero("Up", 4, 2))
    arena.submit(c.Found(Site(arena.game.board)))
    arena.submit(c.Visit(2, (1, 2), origin=1, at=(8, 8)))
    assert (arena["Down"].at, arena.survey.distance(1, 2) >= 0.99) == ((8, 8), True)
    assert arena.game.other_sites[1].fighters == {}
    arena.undo()
    assert (arena.game.fighters, list(arena.game.other_sites[1].fighters)) == ({}, [1, 2])


def test_a_look_at_another_map_leaves_redo_as_it_was():
    arena = Arena(hero("A", 2, 2))
    for command in (c.Found(Site(arena.game.board)), c.Visit(1), c.Turn({1: 45})):
        arena.submit(command)
    arena.undo()
    arena.submit(c.Visit(2))
    assert arena.history.undone is None
    arena.submit(c.Visit(1))
    assert arena["A"].facing != 45
    arena.go_to(arena.history.cursor + 1)
    assert arena["A"].facing == 45


def test_a_reinforcement_waits_as_long_on_the_map_that_he_is_sent_to():
    arena = Arena(hero("A", 2, 2), hero("Late", 8, 2, enters=7))
    for command in (*[SPACE] * 4, c.Found(Site(arena.game.board))):
        arena.submit(command)
    arena.submit(c.Visit(2, (2,), origin=1, at=(8, 8)))
    assert (arena.game.segment, arena["Late"].enters) == (1, 3)


def test_a_band_that_is_set_down_right_on_a_wall_stands_on_one_side_of_it():
    arena = Arena(hero("H", 2, 2), walls=[wall((10, 0), (10, 20))], size=[20, 20])
    arena.submit(c.Add((replace(arena["H"], at=(10, 10)),) * 5, (10, 10)))
    sides = [one.at[0] > 10 for id, one in arena.game.fighters.items() if id > 1]
    assert (len(sides), len(set(sides))) == (5, 1)


def test_one_who_is_set_down_on_the_outer_wall_stays_on_the_map():
    arena = Arena(hero("H", 2, 2), walls=[wall((20, 0), (20, 20))], size=[20, 20])
    arena.submit(c.Add((replace(arena["H"], at=(20, 10)),)))
    assert arena["H 2"].at[0] < 20
