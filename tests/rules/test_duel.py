from functools import cache

import pytest

from arena import SPACE, A, Arena, B, hero, orc, parts, totals
from lanik_qt.model.errors import BadInput
from lanik_qt.rules.lanik.rolls import DamageRoll, break_chance


def test_the_worked_duel():
    arena = Arena(A, B)
    a, b = arena.explain("A", "B"), arena.explain("B", "A")
    assert (totals(a), a.needed, a.damage_roll, a.style) == ((8, 9, 13, 7), 9, "d6", "duel")
    assert (totals(b)[:2], b.needed, b.damage_roll) == ((7, 8), 9, "d2")
    assert a.damage == pytest.approx({0: 0.55} | dict.fromkeys(range(1, 7), 0.075))


def test_the_card_says_when_a_natural_roll_decides():
    arena = Arena({**A, "weapon": {"combat_factor": 40, "length": 1}}, B)
    sure, hopeless = arena.explain("A", "B"), arena.explain("B", "A")
    assert (sure.chance, sure.test.endswith("but no 20")) == (0.95, True)
    assert (hopeless.chance, hopeless.test.endswith("or a 1")) == (0.05, True)


def test_the_worked_duel_to_the_end_has_the_published_odds():
    """A chain over the product's own scores, with the order of attacks written out again here."""

    @cache
    def blows(a, b):
        arena = Arena({**A, "wounds": a}, {**B, "wounds": b})
        return arena.explain("A", "B"), arena.explain("B", "A")

    def ended(a, b):
        return 0.0 if a >= 14 else 1.0 if b >= 11 else None

    @cache
    def attacking(a, b):
        """A's chance to win when he has the attack, and when B has."""
        if (end := ended(a, b)) is not None:
            return end, end
        by_a, by_b = (blow.damage for blow in blows(a, b))
        hit = sum(p * attacking(a, b + n)[0] for n, p in by_a.items() if n)
        was_hit = sum(p * attacking(a + n, b)[1] for n, p in by_b.items() if n)
        mine = (hit + by_a[0] * was_hit) / (1 - by_a[0] * by_b[0])
        return mine, was_hit + by_b[0] * mine

    @cache
    def fresh(a, b):
        if (end := ended(a, b)) is not None:
            return end
        by_a, by_b = blows(a, b)
        lead = by_a.scores["attack"].total - by_b.scores["attack"].total
        rolls = [lead + x - y for x in range(6) for y in range(6)]
        chance = sum(attacking(a, b)[roll < 0] for roll in rolls if roll) / 36
        tie = rolls.count(0) / 36
        for n, p in by_a.damage.items():
            for m, q in by_b.damage.items():
                if n or m:
                    after = fresh(a + m, b + n) if n and m else attacking(a + m, b + n)[m > 0]
                    chance += tie * p * q * after
        return chance / (1 - tie * by_a.damage[0] * by_b.damage[0])

    assert fresh(0, 0) == pytest.approx(0.7860512833, abs=1e-9)


def test_the_engine_plays_that_duel_to_about_those_odds():
    wins = 0
    for seed in range(300):
        arena = Arena(A, B, seed=seed)
        while arena.due():
            arena.submit(SPACE)
        wins += arena["A"].wounds < 14
    assert wins / 300 == pytest.approx(0.786, abs=0.07)  # three standard errors


def test_initiative_is_d6_plus_size_plus_attack_score():
    arena = Arena(A, B)
    assert arena.roll(SPACE, 3, 5, 20) == [6, 6, 20]
    initiative, attack = arena.history.last.reports
    assert [score.total for score in initiative.scores] == [3 + 3 + 8, 5 + 3 + 7]
    assert arena.name(attack.actor) == "B"


def test_the_attacker_keeps_his_role_while_he_does_damage():
    arena = Arena(A, B)
    arena.roll(SPACE, 6, 1, 9, 2)
    assert (arena["B"].wounds, arena.due()) == (2, {"A": "B"})
    arena.roll(SPACE, 10)
    assert arena.due() == {"B": "A"}
    arena.roll(SPACE, 10)
    assert arena.due() == {"A": "B"}


def test_breaking_defense_without_damage_passes_the_attack():
    arena = Arena(hero("A", 0, 0), orc("B", 1.2, 0))
    assert arena.roll(SPACE, 6, 1, 1, 2) == [6, 6, 20, 2]
    assert (arena["B"].wounds, arena.due()) == (0, {"B": "A"})


def test_on_a_tie_both_strike_and_may_kill_each_other():
    arena = Arena({**A, "wounds": 12, "health": 13}, {**B, "wounds": 12, "health": 13})
    arena.roll(SPACE, 3, 4, 1, 1, 1, 1)
    assert (arena["A"].wounds, arena["B"].wounds) == (13, 13)
    assert arena.history.last.reports[-1].text == "No one is left standing"


def test_after_a_tie_the_one_who_did_damage_attacks_or_initiative_is_rolled_again():
    arena = Arena(A, B)
    arena.roll(SPACE, 3, 4, 20, 20)
    arena.roll(SPACE, 3, 4, 20, 1, 1)
    assert arena.due() == {"B": "A"}


def test_a_click_resolves_one_attack_and_the_defender_must_wait():
    arena = Arena(A, B)
    arena.roll(arena.attack("A", "B"), 6, 1, 20)
    with pytest.raises(BadInput, match="A has the attack"):
        arena.submit(arena.attack("B", "A"))
    with pytest.raises(BadInput, match="already acted"):
        arena.submit(arena.attack("A", "B"))
    arena.roll(SPACE)
    assert arena.due() == {"B": "A"}


@pytest.mark.parametrize(("needed", "chance"), [(-5, 0.05), (0, 0.05), (9, 0.45), (25, 0.95)])
def test_a_1_always_breaks_defense_and_a_20_never(needed, chance):
    assert break_chance(needed) == chance


def test_naturals_hold_in_play():
    arena = Arena(hero("A", 0, 0, weapon={"combat_factor": 30, "wound": 1}), orc("B", 1.2, 0))
    arena.roll(SPACE, 1, 1, 20)
    arena.roll(SPACE, 1, 1)
    assert (arena["A"].wounds, arena["B"].wounds) == (1, 0)


@pytest.mark.parametrize(
    ("lead", "expected"),
    [(2, {0: 0, 1: 0.5, 2: 0.5}), (0, {0: 0.5, 1: 0.5}), (-3, {0: 0.8, 1: 0.2})],
)
def test_both_damage_rolls(lead, expected):
    assert DamageRoll(lead).distribution(1) == pytest.approx(expected)


@pytest.mark.parametrize(("wounds", "penalty"), [(2, 0), (3, 1), (8, 2)])
def test_wounds_lower_all_four_scores(wounds, penalty):
    arena = Arena({**A, "wounds": wounds}, {**B, "wounds": wounds})
    assert totals(arena.explain("A", "B")) == tuple(n - penalty for n in (8, 9, 13, 7))


@pytest.mark.parametrize(("level", "points"), [(10, 3), (9, 3), (8, 2), (2, 0), (20, 6)])
def test_skill_counts_by_expertise(level, points):
    arena = Arena(hero("A", 0, 0, skills={"duel": level}), orc("B", 1.2, 0))
    assert arena.explain("A", "B").scores["attack"].total == 3 + points


@pytest.mark.parametrize(
    ("first", "second", "style"),
    [
        (("close", 1), ("duel", 0.3), "close"),
        (("close", 0.3), ("duel", 1), "duel"),
        (("close", 1), ("duel", 1), "duel"),
        (("close", 1), ("close", 1), "close"),
    ],
)
def test_the_longer_weapon_chooses_the_style(first, second, style):
    arena = Arena(
        hero("A", 0, 0, style=first[0], weapon={"length": first[1]}),
        orc("B", 1.2, 0, style=second[0], weapon={"length": second[1]}, shield={"bonus": 2}),
    )
    found = arena.explain("A", "B")
    assert (found.style, found.scores["defense"].total) == (style, 3 if style == "close" else 5)


def test_the_scores_of_the_other_kinds_of_damage():
    weapon = {"impact": 2, "grapple": 1, "disarm": 3}
    arena = Arena(
        hero("A", 0, 0, strength=15, style="close", skills={"close": 9}, weapon=weapon),
        orc("B", 1.2, 0, strength=12, style="close", skills={"close": 6}),
    )
    damage = {
        k: totals(arena.explain("A", "B", damage=k))[2:] for k in ("impact", "grapple", "disarm")
    }
    assert damage == {"impact": (5 + 3 + 2, 6 + 2), "grapple": (5 + 3 + 1, 9), "disarm": (9, 6)}
    assert "close combat" in Arena(A, B).explain("A", "B", damage="grapple").reason


@pytest.mark.parametrize(("kg", "penalty"), [(12, 0), (24, 1), (48, 2), (49, 3)])
def test_encumbrance_at_strength_11(kg, penalty):
    arena = Arena(hero("A", 0, 0, armor={"weight": kg}), orc("B", 1.2, 0))
    assert arena.explain("A", "B").scores["attack"].total == 3 - penalty


def test_darkness_and_lying():
    found = Arena(A, {**B, "posture": "lying"}, light="starlight").explain("A", "B")
    assert totals(found)[:2] == (8 - 4, 9 - 4 - 4)
    assert parts(found.scores["defense"])["lying"] == -4
