"""Many runs, in worker processes."""

import multiprocessing

import pytest

from arena import A, Arena, B, hero, orc, wall
from lanik_qt.engine.balance import Balance, kinds, making_it
from lanik_qt.engine.forecast import Forecast
from lanik_qt.engine.runs import play_out, recorded
from lanik_qt.engine.session import Session, standing_sides
from lanik_qt.files.opening import open_file
from lanik_qt.model.bundled import MAPS
from lanik_qt.model.errors import BadInput


def forecast(session, seed=1):
    return Forecast(session.game, session.surveyor, seed)


def by_number(found):
    return sorted(found.runs, key=lambda run: run.number)


def test_a_seed_gives_the_same_runs_on_any_number_of_cores_and_each_can_be_watched():
    session = Session(open_file(MAPS / "5_archers.toml").history)
    one, three, other = forecast(session), forecast(session), forecast(session, 2)
    one.play(9, workers=1)
    three.play(9, workers=3)
    other.play(3, workers=1)
    assert by_number(one) == by_number(three)
    assert by_number(other) != by_number(one)[:3]
    for run in by_number(one)[6:]:
        watched = Session(recorded(one.start, 1, run, {}))
        fallen = {id: body.at for id, body in watched.survey.bodies.items() if body.fallen}
        assert (standing_sides(watched.survey), fallen) == (set(run.standing), run.fallen)


def test_stopping_ends_the_processes_and_keeps_what_was_found():
    found = forecast(Arena(A, B))
    found.play(1_000_000, workers=2, stopped=lambda: len(found.runs) >= 5)
    summary = found.summary()
    assert (5 <= summary.runs < 100, multiprocessing.active_children()) == (True, [])
    assert summary.wins["heroes"].share + summary.wins["orcs"].share == pytest.approx(1)
    assert summary.falls[1].share == summary.wins["orcs"].share


def test_two_who_cannot_meet_leave_it_undecided():
    walls = [wall((10, -1), (10, 21))]
    arena = Arena(
        hero("H", 2, 2),
        orc("O", 18, 2),
        walls=walls,
        size=[20, 20],
        top={"house": {"stalemate": 12}},
    )
    run = play_out(forecast(arena).start, arena.surveyor, 1, 0)
    assert (run.winner, run.segments, run.fallen) == (None, 12, {})


def test_it_waits_for_reinforcements_and_for_no_one_who_holds():
    arena = Arena(hero("H", 2, 2, strength=60), orc("O", 3.2, 2, enters=20))
    arena.do("H", "hold")
    run = play_out(forecast(arena).start, arena.surveyor, 1, 0)
    assert (run.segments >= 20, run.winner) == (True, "heroes")


def test_a_fight_that_is_over_has_no_forecast():
    with pytest.raises(BadInput, match="two sides"):
        forecast(Arena(A, B | {"wounds": 20}))


def test_balance_finds_the_most_that_leave_the_chance():
    """One such enemy beats him 21% of the time, so 60% allows one and 95% none."""
    arena = Arena(A | {"at": [9, 9]}, B | {"at": [10.2, 9], "name": "Orc 1"})
    assert kinds(arena) == {"Orc (orcs)": [2]}
    for wanted, answer in ((0.6, 1), (0.95, 0)):
        balance = Balance(arena.game, [2], wanted, 60)
        balance.search()
        assert balance.answer == answer
    arena.submit(making_it(3, [2], arena))
    assert kinds(arena) == {"Orc (orcs)": [2, 3, 4]}
    arena.submit(making_it(2, [2, 3, 4], arena))
    assert list(arena.game.fighters) == [1, 2, 3]


def test_one_who_is_shut_in_is_named_and_is_not_taken_for_a_defeat():
    cell = wall((20, 5), (24, 5), (24, 9), (20, 9), (20, 5))
    foes = B | {"at": [10.2, 9], "name": "Orc 1"}, orc("Ogre", 22, 7)
    arena = Arena(A | {"at": [9, 9]}, *foes, walls=[cell], top={"house": {"stalemate": 20}})
    (balance := Balance(arena.game, [2], 0.6, 200)).search()
    assert (balance.answer, balance.chances) == (None, {})
    assert "come to a standstill, with Ogre against A left standing" in balance.deadlock


def test_a_hero_who_is_shut_in_does_not_keep_the_balance_from_its_answer():
    cell = wall((20, 5), (24, 5), (24, 9), (20, 9), (20, 5))
    men = A | {"at": [9, 9]}, B | {"at": [10.2, 9], "name": "Orc 1"}, hero("Captive", 22, 7)
    arena = Arena(*men, walls=[cell], top={"house": {"stalemate": 20}})
    (balance := Balance(arena.game, [2], 0.6, 40)).search()
    assert (balance.answer, balance.deadlock) == (1, "")


def test_a_hero_who_breaks_a_door_has_not_fallen():
    cell = wall((20, 5), (24, 5), (24, 9), (20, 9), (20, 5))
    yard = wall((17, 6), (17, 2), (27, 2), (27, 12), (17, 12), (17, 8))
    door = wall((17, 6), (17, 8), kind="door", locked=True, structure=1)
    men = A | {"at": [9, 9], "health": 900, "strength": 30}, B | {"at": [10.2, 9], "name": "Orc 1"}
    top = {"house": {"stalemate": 20}}
    arena = Arena(*men, orc("Ogre", 22, 7), walls=[cell, yard, door], top=top)
    (balance := Balance(arena.game, [2], 0.6, 20)).search()
    assert (balance.answer, "with Ogre against A" in balance.deadlock) == (None, True)


def test_a_hero_who_falls_on_the_way_does_not_make_a_standstill_a_defeat():
    cell = wall((20, 5), (24, 5), (24, 9), (20, 9), (20, 5))
    party = A | {"at": [2, 2], "health": 90}, hero("Squire", 9, 9, health=1)
    orcs = B | {"at": [10.2, 9], "name": "Orc 1"}, orc("Orc 2", 22, 7)
    arena = Arena(*party, *orcs, walls=[cell], top={"house": {"stalemate": 20}})
    (balance := Balance(arena.game, [3, 4], 0.6, 40)).search()
    assert (balance.answer, "with Orc 2 against A" in balance.deadlock) == (None, True)
