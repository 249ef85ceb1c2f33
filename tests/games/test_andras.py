"""Andras."""

import pytest

from arena import SPACE, field
from lanik_qt.engine.chronicle import chronicle

TABLE = {
    10: ["none"],
    9: ["leather", "padded"],
    8: ["studded leather", "ring mail"],
    7: ["brigandine", "scale mail", "hide", "none+"],
    6: ["leather+", "padded+", "ring mail+"],
    5: ["studded leather+", "hide+", "brigandine+", "scale mail+", "chain mail"],
    4: ["banded mail", "splint mail"],
    3: ["splint mail+", "banded mail+", "chain mail+", "plate mail"],
    2: ["plate mail+", "field plate"],
    1: ["field plate+", "full plate"],
    0: ["full plate+"],
}


def against(a=(), **keys):
    pair = ("A", 10, 10, {"weapon": "long sword"} | dict(a)), ("b", 14, 10, keys)
    return field("andras", *pair)


def strike(arena, *dice):
    arena.roll(arena.attack("A", "b", forced=True), *dice)


@pytest.mark.parametrize(
    ("rating", "worn"), [(n, each) for n, row in TABLE.items() for each in row]
)
def test_the_armor_table(rating, worn):
    shield = "small shield" if worn.endswith("+") else "none"
    found = against(armor=worn.rstrip("+"), shield=shield).explain("A", "b")
    assert (found.needed, {part.origin for part in found.scores["defense"].parts} - {"book"}) == (
        rating,
        set(),
    )


def test_a_roll_at_or_under_armor_class_and_modifiers_hits():
    arena = against({"attack": 2}, armor="chain mail")
    strike(arena, 8)
    strike(arena, 7, 5)
    assert arena["b"].wounds == 5


def test_the_lowest_d12_goes_first():
    assert list(against().in_order(7, 6).due()) == ["b", "A"]


@pytest.mark.parametrize(
    ("shield", "rating", "benefits"),
    [
        ("buckler", 8, 0),
        ({"kind": "buckler", "plus": 2}, 8, 0),
        ("small shield", 6, 1),
        ("medium shield", 6, 2),
        ("tower shield", 6, 4),
        ("medium shield +2", 4, 4),
    ],
)
def test_a_shield_absorbs_so_many_blows_and_then_its_bonus_is_lost(shield, rating, benefits):
    arena = against(armor="leather", shield=shield, splinters="always")
    for _ in range(benefits):
        assert arena.explain("A", "b").needed == rating
        strike(arena, 1, 3)
        assert not any(report.damage for report in arena.history.last.reports)
    assert (arena["b"].wounds, arena.explain("A", "b").needed) == (0, 9 if benefits else rating)
    strike(arena, 1, 3)
    assert arena["b"].wounds == 3


def test_it_absorbs_no_magic():
    arena = against({"weapon": "long sword +1"}, shield="tower shield", splinters="always")
    strike(arena, 1, 3)
    assert (arena["b"].wounds, bool(arena.deeds("b")["splinter"])) == (4, True)


def test_unbidden_he_splinters_it_only_to_stay_up():
    arena = against(shield="medium shield")
    for damage in (7, 1):
        strike(arena, 1, damage)
    assert (arena["b"].wounds, arena["b"].sheet.splintered) == (7, 1)


def test_he_can_splinter_once_he_has_seen_the_damage_even_if_it_felled_him():
    arena = against(shield="small shield", splinters="when told").in_order(1, 2)
    arena.roll(SPACE, 1, 8)
    assert arena.states("b") == ("down",)
    arena.do("b", "splinter")
    assert (arena["b"].wounds, "splinter" in arena.deeds("b")) == (0, False)
    for public in (False, True):
        told = [
            each for one in chronicle(arena.history, public=public).chapters for each in one.reports
        ]
        assert [report.damage for report in told if report.blow] == [0]


def test_a_medium_shield_grants_one_save_and_absorbs_one_blow():
    arena = against(shield="medium shield", splinters="always", hit_points=30)
    arena.roll(arena.feat("blast", "b", dice=2, save=False), 6, 4, 6)
    strike(arena, 1, 3)
    arena.roll(arena.feat("blast", "b", dice=1, save=False), 4)
    assert arena["b"].wounds == 10 // 2 + 4


def test_the_app_weighs_each_of_a_band_by_his_own_wounds_and_armor():
    keys = {"hit_points": 10, "armor": "chain mail"}
    band = (
        ("b", 14, 10, keys),
        ("c", 14, 20, keys | {"wounds": 5}),
        ("d", 14, 30, {"hit_points": 10}),
    )
    arena = field("andras", ("A", 10, 10, {"weapon": "long sword"}), *band, ("e", 14, 40, keys))
    counsel = arena.ruleset.counsel(arena.surveyor.begin(arena.game, None, {}))
    # A d8 does 4.5, on 5 or less against chain mail and on 10 or less against none.
    assert [counsel.harm(1, id) for id in (2, 3, 4, 5)] == pytest.approx(
        [0.25 * 4.5 / 10, 0.25 * 4.5 / 5, 0.5 * 4.5 / 10, 0.25 * 4.5 / 10]
    )
