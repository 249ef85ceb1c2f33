"""The odds of a duel, and what each kind of damage would do."""

import random

import pytest

from arena import A_FIRST, SPACE, A, Arena, B, duel, hero, orc, wall
from duels import Duellist, ends
from lanik_qt.engine.duel import Duel, estimate
from lanik_qt.engine.forecast import share_of


def pair(arena, a="A", b="B"):
    return Duel(arena.game, arena.surveyor, arena.id(a), arena.id(b))


def exact(arena, a="A", b="B"):
    return pair(arena, a, b).exact(10_000)


def test_the_worked_duel():
    odds = exact(Arena(A, B))
    assert odds.a_wins == pytest.approx(0.7860512833, abs=1e-10)
    assert (odds.a_wins + odds.b_wins + odds.both_fall, odds.runs) == (pytest.approx(1), 0)
    assert exact(Arena(A, B), "B", "A").b_wins == pytest.approx(0.7860512833, abs=1e-10)


@pytest.mark.parametrize("seed", range(6))
def test_odds_agree_with_icepool(seed):
    dice, fighters, numbers = random.Random(seed), [], []
    for make, name, x in ((hero, "A", 0), (orc, "B", 1.2)):
        health, skill, wound, armor, shield = (
            dice.randint(*r) for r in ((2, 7), (0, 3), (0, 6), (0, 3), (0, 1))
        )
        gear = {
            "weapon": {"wound": wound},
            "armor": {"absorption": armor},
            "shield": {"bonus": shield},
        }
        fighters.append(make(name, x, 0, health=health, skills={"duel": 3 * skill}, **gear))
        numbers.append(
            Duellist(health, 3 + skill, 3 + skill + shield, 3 + skill + wound, 3 + skill + armor)
        )
    assert _ends(exact(Arena(*fighters))) == pytest.approx(ends(*numbers), abs=1e-9)


def _ends(odds):
    return [odds.a_wins, odds.b_wins, odds.both_fall]


def test_the_length_of_a_duel_of_one_blow():
    """Each hits half the time and any hit fells. A tie for initiative, 1 in 6, is two blows."""
    odds = exact(duel({"health": 1}, {"health": 1, "weapon": {"wound": 10}}))
    # From a roll: L = 5/6 × 2 + 1/6 × (1 + L / 4), and both fall by F = 1/6 × (1/4 + F / 4).
    assert (odds.segments, odds.both_fall) == pytest.approx((44 / 23, 1 / 23))


def test_a_duel_under_way_counts_wounds_and_who_has_the_attack():
    arena = duel({"health": 1}, {"health": 3, "weapon": {"wound": 10}})
    arena.roll(SPACE, *A_FIRST, 1, 2)
    # A has the attack, both hit on 10, and the next hit decides it: 1/2 + 1/8 + ...
    assert exact(arena).a_wins == pytest.approx(2 / 3)
    arena.roll(arena.attack("A", "B"), 20)
    assert exact(arena).a_wins == pytest.approx(1 / 3)


def test_two_who_are_apart_or_in_a_crowd_are_taken_as_a_pair():
    apart = Arena(A, B | {"at": [20, 0]}, walls=[wall((9, -9), (9, 9))])
    crowd = Arena(A, B, orc("C", -1.2, 0))
    allies = Arena(A, B | {"side": "heroes"})
    assert [exact(each).a_wins for each in (apart, crowd, allies)] == pytest.approx(
        [0.7860512833] * 3
    )


def test_height_and_light_count_as_they_do_in_the_roll():
    ledge = {"points": [[-3, -3], [0.6, -3], [0.6, 3], [-3, 3]], "ground": "earth", "height": 0.6}
    above = Arena(A | {"health": 4}, B | {"health": 4}, floors=[ledge])
    high, low = Duellist(4, 9, 8, 13, 7), Duellist(4, 6, 9, 9, 7)
    assert exact(above).a_wins == pytest.approx(ends(high, low)[0])
    lit = Arena(A, B, hero("Lantern", 0, 4, torch=9), light="dark")
    assert exact(lit).a_wins == pytest.approx(0.7860512833)
    blind = Arena(A | {"health": 4, "dark_sight": True}, B | {"health": 4}, light="dark")
    seeing, groping = Duellist(4, 8, 8, 13, 7), Duellist(4, 1, 3, 9, 7)
    assert exact(blind).a_wins == pytest.approx(ends(seeing, groping)[0])


def test_the_fallen_have_lost():
    assert _ends(exact(Arena(A, B | {"wounds": 11}))) == [1, 0, 0]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"damage": "impact"}, "impact"),
        ({"stunned": 2}, "state"),
        ({"posture": "lying"}, "first gets up"),
        ({"health": 9000}, "health"),
    ],
)
def test_what_cannot_be_exact_says_why(keys, why):
    assert why in exact(Arena(A | keys, B))


def test_played_duels_agree_with_the_exact_odds():
    duellists = pair(Arena(A, B))
    played, odds = estimate([duellists.run(n) for n in range(1200)], ""), duellists.exact(10_000)
    assert played.a_wins == pytest.approx(0.7860512833, abs=share_of(943, 1200).margin)
    assert played.segments == pytest.approx(odds.segments, rel=0.04)


def test_the_margin_is_wilsons():
    """His interval for 0 of 10 is published as 0 to 0.2775, and for 50 of 100 as ± 0.0962."""
    assert (share_of(0, 10).margin, share_of(50, 100).margin) == pytest.approx(
        (0.2775, 0.0962), abs=1e-4
    )


def test_each_choice_says_what_this_attack_would_do():
    """He hits on 10 and rolls d10, or d8 to disarm. B has 4 health."""
    arena = duel(b={"health": 4})
    found = {choice.kind: choice for choice in arena.explain("A", "B").choices}
    assert list(found) == ["wound", "impact", "grapple", "disarm", "switch"]
    assert (found["wound"].chance, found["wound"].effect) == (
        0.5,
        "to hurt · 2.8 on average · 35% to fell",
    )
    # 1, 2 and 3 points knock him out 1, 2 and 3 times in 8.
    assert found["impact"].effect == "to hurt · 2.8 on average · 39% to fell"
    assert (found["grapple"].chance, found["grapple"].effect) == (
        None,
        "Grappling needs close combat.",
    )
    assert found["disarm"].effect == "to shake his grip · 38% to disarm"
    assert found["switch"].effect == "to close in on him"
