"""What a table needs in any game: modifiers, templates, dice, sides and reinforcements."""

import pytest

from arena import A_FIRST, SPACE, Arena, duel, hero, orc, parts, totals, wall
from lanik_qt.engine.session import outcome
from lanik_qt.engine.views import Onlooker
from lanik_qt.model import commands as c
from lanik_qt.model.board import Template
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Modifier


def test_a_named_modifier_is_itemised_and_wears_off():
    arena = duel({"modifiers": [{"name": "Curse", "defence": -2}]})
    arena.submit(c.Modify((1,), Modifier("Blessing", 1, 0, 3, segments=2)))
    for dice in ((*A_FIRST, 20), (20,)):
        assert parts(arena.explain("A", "B").scores["attack"])["Blessing"] == 1
        assert totals(arena.explain("A", "B"))[2] == 13 + 3
        arena.roll(SPACE, *dice)
    assert (totals(arena.explain("A", "B"))[0], totals(arena.explain("B", "A"))[1]) == (3, 1)
    assert not Onlooker().view(arena.game, arena.survey).game.fighters[1].modifiers
    arena.submit(c.Modify((1, 2), Modifier("curse"), lift=True))
    assert arena["A"].modifiers == ()


@pytest.mark.parametrize(
    ("shape", "inside"),
    [("circle", "caster edge aside behind"), ("cone", "edge aside"), ("line", "edge")],
)
def test_templates_list_whoever_they_touch(shape, inside):
    spots = {"edge": (6.5, 0), "beyond": (6.2, 2.2), "aside": (4, 2), "behind": (-2, 0)}
    arena = Arena(hero("caster", 0, 0), *(orc(name, *at) for name, at in spots.items()))
    found = arena.survey.inside(Template(shape, (0, 0), (6, 0)))
    assert " ".join(map(arena.name, found.caught)) == inside


def test_a_high_wall_shields_from_a_template_and_a_low_one_does_not():
    walls = [wall((1, -1), (1, 1)), wall((-1, -1), (-1, 1), height=1)]
    arena = Arena(orc("east", 2, 0), orc("west", -2, 0), walls=walls)
    arena.submit(c.Lay(Template("circle", (0, 0), (3, 0))))
    assert arena.history.last.reports[0].detail == "west. Behind a wall: east."


def rolled(arena, dice):
    arena.submit(c.Roll(dice), ask=True)
    return int(arena.said()[0].rpartition(" ")[2].replace("−", "-"))


def test_free_dice_cover_their_range_and_repeat_after_an_undo():
    arena = Arena()
    totals = [rolled(arena, " 2D4 − d2+10") for _ in range(300)]
    assert set(totals) == set(range(2 - 2 + 10, 8 - 1 + 10 + 1))
    arena.undo()
    assert rolled(arena, "2d4-d2+10") == totals[-1]


@pytest.mark.parametrize(
    "dice",
    ["", "d", "2d", "d0", "0d6", "2d6+", "d6*2", "101d6", "1 2", "d6d6", "d6 d8", "d6 plus 2"],
)
def test_bad_dice_are_refused(dice):
    with pytest.raises(BadInput):
        Arena().submit(c.Roll(dice))


def test_one_who_holds_is_passed_over_until_he_is_told():
    arena = Arena(hero("H", 0, 0, weapon="shortbow"), orc("O", 20, 0))
    arena.do("H", "hold")
    for _ in range(2):
        arena.roll(SPACE)
    arena.roll(arena.attack("H", "O", "shoot"), 20)
    assert arena.states("H") == ()


def test_a_duellist_who_holds_loses_the_attack_once_his_foe_takes_it():
    arena = duel()
    arena.roll(SPACE, *A_FIRST, 1, 1)
    arena.do("A", "hold")
    arena.roll(arena.attack("B", "A"), 20)
    assert arena.explain("A", "B").advice == "B has the attack in this segment."


def test_surrender_ends_his_fight_and_lays_down_his_weapon():
    arena = duel({}, {"weapon": "mace"})
    arena.do("B", "surrender")
    assert arena.said()[-1] == "Victory for the heroes"
    assert (arena.due(), arena.game.dropped[0].name) == ({}, "mace")
    assert arena.explain("A", "B").reason == "B has surrendered."


def test_reinforcements_are_not_in_play_until_they_come_and_find_room():
    arena = Arena(hero("H", 0, 0), orc("O", 0, 0, enters=3), orc("fallen", 5, 5, wounds=11))
    assert (
        outcome(arena.survey),
        list(Onlooker().view(arena.game, arena.survey).game.fighters),
    ) == (None, [1, 3])
    arena.submit(c.Wait(10))
    assert (arena.game.segment, arena.opponent("H")) == (3, "O")
    assert arena.survey.distance(1, 2) >= 0.99


def three_sides(**top):
    return Arena(
        hero("H", 0, 0), hero("W", 1.2, 0, side="watch"), orc("O", 20, 0, wounds=11), top=top
    )


def test_allies_do_not_fight_and_win_together():
    assert three_sides().opponent("H") == "W"
    arena = three_sides(allies=[["Heroes", "watch"]])
    assert (arena.due(), outcome(arena.survey)) == ({}, "Victory for the heroes and watch")
    arena.submit(c.SetStance("watch"))
    assert arena.opponent("H") == "W"


def test_allies_form_one_line():
    men = [
        hero(f"h{x}", x, 0, style="phalanx", facing=90, side=side) for x, side in enumerate("aba")
    ]
    arena = Arena(*men, orc("O", 1, 1.4))
    arena.submit(c.SetStance("b", "a"))
    assert arena.explain("O", "h1").facts["phalanx"]


def test_neutrals_are_left_alone_and_not_shot_into():
    archer = hero("H", 0, 0, weapon="shortbow")
    arena = Arena(
        archer, orc("O", 20, 0), hero("N", 21, 0, side="guests"), top={"neutral": ["guests"]}
    )
    assert (arena.due(), arena.explain("O", "N").reason) == ({}, "N is neutral.")


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ({"neutral": ["wach"]}, "did you mean “watch”"),
        ({"neutral": ["watch"], "allies": [["watch", "orcs"]]}, "more than once"),
        ({"options": ["fatige"]}, "did you mean “fatigue”"),
    ],
)
def test_a_scenario_that_misnames_a_side_or_an_option_is_refused(top, words):
    with pytest.raises(BadInput, match=words):
        three_sides(**top)
