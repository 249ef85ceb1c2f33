from itertools import permutations

import pytest

from arena import SPACE, Arena, area, hero, orc, parts, wall


def diagram(weapon=1.0, **changed):
    """The guide's formation. Attackers are a1..a7; defenders d, e and f by rank."""
    keys = {"style": "phalanx", "weapon": {"length": weapon}}
    men = [hero(f"a{x}", x, 0, facing=90, **keys) for x in range(1, 8)]
    for rank, y in zip("def", (1.5, 2.5, 3.5), strict=True):
        men += [orc(f"{rank}{x}", x, y, facing=270, **keys) for x in range(1, 8)]
    return Arena(*(man | changed.get(man["name"], {}) for man in men))


def fought(arena, actor):
    found = arena.explain(actor, arena.opponent(actor))
    return arena.opponent(actor), found.style, found.facts["phalanx"]


DOWN = {"wounds": 11}
WEAPONS = pytest.mark.parametrize("weapon", [0.3, 1.0, 2.5])


@WEAPONS
def test_diagram_1_all_front_men_fight_as_phalanx(weapon):
    arena = diagram(weapon)
    assert len(arena.due()) == 14
    for x in range(1, 8):
        assert fought(arena, f"a{x}") == (f"d{x}", "phalanx", True)
        assert fought(arena, f"d{x}") == (f"a{x}", "phalanx", True)
    assert parts(arena.explain("a1", "d1").scores["defense"])["phalanx"] == 2


@WEAPONS
def test_diagram_2_the_line_carries_on_across_a_gap(weapon):
    arena = diagram(weapon, d5=DOWN)
    assert arena.opponent("a5") is None
    for x in (1, 2, 3, 4, 6, 7):
        assert fought(arena, f"a{x}") == (f"d{x}", "phalanx", True)


@WEAPONS
def test_diagram_3_a_wedge_breaks_the_line_beside_him(weapon):
    arena = diagram(weapon, d5=DOWN, a5={"at": [5, 1.5]})
    assert fought(arena, "a5") == ("e5", "duel", False)
    for x in (4, 6):
        assert fought(arena, f"a{x}") == (f"d{x}", "duel", False)
    for x in (1, 2, 3, 7):
        assert fought(arena, f"a{x}") == (f"d{x}", "phalanx", True)
        assert fought(arena, f"d{x}") == (f"a{x}", "phalanx", True)


@WEAPONS
def test_diagram_4_the_file_steps_up(weapon):
    arena = diagram(weapon, d5=DOWN, e5={"at": [5, 1.5]}, f5={"at": [5, 2.5]})
    assert len(arena.due()) == 14
    assert fought(arena, "a5") == ("e5", "phalanx", True)


def test_all_front_men_strike_at_once_and_rear_ranks_do_not():
    arena = diagram(2.5)
    assert "rear rank" in arena.explain("e1", "a1").reason
    assert arena.roll(SPACE, *[20] * 14) == [20] * 14


def line(*xs, walls=(), facing=90, style="phalanx", enemy=(0, 1.4)):
    men = [
        hero(f"h{n}", x, 0, style=style, facing=facing, skills={"phalanx": 6, "melee": 3})
        for n, x in enumerate(xs)
    ]
    return Arena(*men, orc("O", *enemy, skills={"melee": 9, "phalanx": 18}), walls=walls)


def holds(arena):
    return arena.explain("O", "h0").facts["phalanx"]


def test_it_takes_three_close_together_who_choose_it_and_face_front():
    assert holds(line(0, 1.5, 3))
    assert holds(line(0, 1, 2, facing=135))
    assert not holds(line(0, 1))
    assert not holds(line(0, 1.55, 3.1))
    assert not holds(line(0, 1, 2, facing=137))
    assert not holds(line(0, 1, 2, style="duel"))
    assert not holds(line(0, 1.2, 2.4, walls=[wall((1.8, -2), (1.8, 2))]))


def test_a_gap_may_be_three_widths():
    assert holds(line(0, 3, 4, 5))
    assert not holds(line(0, 3.05, 4.05, 5.05))


def test_two_are_enough_when_they_span_a_corridor():
    def sides(right):
        return [wall((x, -9), (x, 9)) for x in (-0.8, right)]

    assert holds(line(0, 1.2, walls=sides(2)))
    assert not holds(line(0, 1.2, walls=sides(4)))


def test_an_outsider_fights_a_phalanx_with_melee_skill():
    found = line(0, 1, 2).explain("O", "h0")
    assert parts(found.scores["attack"]) == {"body size": 3, "melee skill": 3}
    assert parts(found.scores["defense"]) == {"body size": 3, "phalanx skill": 2, "phalanx": 2}


def test_an_enemy_on_the_flank_costs_that_man_his_bonus():
    arena = line(0, 1, 2, enemy=(-1.2, 0))
    assert (holds(arena), arena.explain("O", "h0").facts["from_behind"]) == (False, False)
    assert arena.judge.opponent(arena.id("h1")) is None


def test_a_man_in_a_line_cannot_turn_to_his_rear():
    facts = line(0, 1, 2, enemy=(1, -1.2)).explain("O", "h1").facts
    assert (facts["phalanx"], facts["from_behind"]) == (False, True)


def test_only_a_flank_with_room_beside_it_is_exposed():
    (found,) = line(0, 1, 2, walls=[wall((-0.8, -9), (-0.8, 9))]).survey.lines
    assert [found.members[end] for end in found.exposed] == [3]


def test_a_lone_man_behind_the_line_is_a_rear_rank_until_he_steps_up():
    keys = {"style": "phalanx", "facing": 90, "weapon": {"length": 3}}
    front = [hero(f"h{x}", x, 0, **keys) for x in range(3)]
    arena = Arena(*front, hero("reserve", 1, -1, **keys), orc("O", 1, 1.5))
    assert "reserve" not in arena.due()
    arena.move("reserve", (3.2, -1), (3.2, 0))
    assert arena.survey.lines[0].members[0] == arena.id("reserve")


def men(*places, side=hero, facing=90):
    name = side.__name__[0]
    return [side(f"{name}{n}", *at, style="phalanx", facing=facing) for n, at in enumerate(places)]


def test_a_line_may_be_ragged():
    (found,) = Arena(*men((1, 0), (2, 0), (3, 0.75), (4, 0), (5, 0))).survey.lines
    assert (len(found.members), any(link.gap for link in found.links)) == (5, False)


def test_a_flanker_who_is_busy_elsewhere_still_costs_the_bonus():
    others = orc("O", 1, 1.5), orc("F", -0.2, 0), hero("friend", -1.3, 0)
    arena = Arena(*men((1, 0), (2, 0), (3, 0)), *others)
    assert (arena.opponent("F"), arena.explain("O", "h0").facts["phalanx"]) == ("friend", False)


def test_a_wedge_does_not_fight_through_a_body():
    front = men(*((x, 0) for x in (1, 2, 3, 5, 6, 7)))
    arena = Arena(*front, orc("W", 4, 0), orc("a", 3, 1.5), orc("b", 5, 1.5))
    assert arena.opponent("W") in ("h2", "h3")


@pytest.mark.parametrize("xs", list(permutations((1, 2, 3))))
def test_lines_half_a_place_apart_pair_everyone(xs):
    orcs = men(*((x + 0.5, 1.5) for x in (2, 3, 1)), side=orc, facing=270)
    assert len(Arena(*men(*((x, 0) for x in xs)), *orcs).due()) == 6


def space(arena):
    """Everyone misses."""
    arena.roll(SPACE, *[20] * len(arena.due()))


def switch(arena, actor, target, *dice):
    arena.roll(arena.attack(actor, target, damage="switch"), *dice)


def places(arena, *names):
    return [tuple(round(n, 2) for n in arena[name].at) for name in names]


@WEAPONS
def test_the_four_diagrams_in_play(weapon):
    arena = diagram(weapon, d5={"health": 1})
    arena.roll(arena.attack("a5", "d5"), 1, 1)
    space(arena)
    assert arena.doing("a5") == "may wedge in past e5"
    switch(arena, "a5", "e5", 1, 1)
    space(arena)
    assert places(arena, "a5", "e5") == [(5, 1.5), (5, 2.5)]
    assert fought(arena, "a5") == ("e5", "duel", False)
    assert [fought(arena, f"a{x}")[1] for x in (3, 4, 6, 7)] == [
        "phalanx",
        "duel",
        "duel",
        "phalanx",
    ]
    switch(arena, "e5", "a5", 1, 6, 1, 1)
    arena.submit(SPACE)
    assert places(arena, "a5", "e5", "f5") == [(5, 0), (5, 1.5), (5, 2.5)]
    assert fought(arena, "a5") == ("e5", "phalanx", True)


def test_if_the_wedge_fails_the_file_steps_up():
    arena = diagram(d5=DOWN)
    assert "steps up" in arena.doing("e5")
    switch(arena, "a5", "d4", 20)
    space(arena)
    assert places(arena, "a5", "e5", "f5") == [(5, 0), (5, 1.5), (5, 2.5)]
    assert len(arena.due()) == 14


def test_a_rear_man_who_holds_leaves_the_gap_open():
    arena = diagram(d5=DOWN)
    arena.do("e5", "hold")
    space(arena)
    assert places(arena, "e5") == [(5, 2.5)]


def test_a_gap_where_the_wedger_fell_has_to_be_won_back():
    arena = diagram(d5=DOWN, f1={"side": "heroes", "at": [5, 1.5]} | DOWN)
    space(arena)
    assert (places(arena, "e5"), arena.doing("e5")) == ([(5, 2.5)], "may win the gap from a5")
    arena.roll(arena.attack("e5", "a5"), 1, 1)
    space(arena)
    assert places(arena, "e5", "f5") == [(5, 1.5), (5, 2.5)]


def test_dragging_into_a_guarded_gap_is_warned_of():
    arena = diagram(d5=DOWN)
    arena.do("e5", "hold")
    space(arena)
    assert "switching attack" in arena.drag("a5", (5, 1.5)).movement.text


def test_a_switch_forces_a_man_out_of_the_style_and_he_can_switch_back():
    arena = diagram()
    switch(arena, "a3", "d3", 1, 1)
    space(arena)
    assert fought(arena, "a3") == ("d3", "duel", False)
    assert fought(arena, "a4") == ("d4", "phalanx", True)
    switch(arena, "d3", "a3", 1, 6, 1, 1)
    space(arena)
    assert fought(arena, "a3") == ("d3", "phalanx", True)


def test_a_line_advances_with_its_rear_ranks_at_a_walk_and_halts_at_the_enemy():
    arena = diagram(**{f"a{x}": {"at": [x, -12]} for x in range(1, 8)})
    arena.do("f2", "advance")
    assert places(arena, "d1", "e4", "f7") == [(1, -7.5), (4, -6.5), (7, -5.5)]
    assert "as far as a walk" in arena.deeds("d1")["advance"]
    arena.submit(SPACE)
    arena.do("d1", "advance")
    assert places(arena, "d1") == [(1, -10.6)]
    assert len(arena.due()) == 14


ALOFT = {"wings": "nimble", "elevation": 30}
IN_LINE = {"style": "phalanx", "facing": 90}


def test_a_flyer_overhead_neither_wedges_in_nor_steps_up_nor_makes_a_line():
    assert fought(diagram(a5=ALOFT | {"at": [5, 1.5]}, d5=DOWN), "a4") == ("d4", "phalanx", True)
    space(arena := diagram(e5=ALOFT, d5=DOWN))
    assert arena["e5"].at == (5, 2.5)
    men = (
        hero("a", 0, 0, **IN_LINE),
        hero("b", 1, 0, **IN_LINE, **ALOFT),
        hero("c", 2, 0, **IN_LINE),
    )
    assert not Arena(*men).survey.lines


def test_an_advance_goes_by_the_ground_and_leaves_the_stunned_behind():
    men = [hero(f"h{x}", x, 1, **IN_LINE, stunned=3 * (x == 3)) for x in range(4)]
    arena = Arena(*men, orc("O", 0, 50), floors=[area(-9, 0, 9, 30, terrain="ultra-heavy")])
    assert arena.deeds("h3")["advance"] == "h3 is stunned."
    arena.do("h0", "advance")
    assert [arena[name].at[1] for name in ("h0", "h3")] == pytest.approx([1 + 9 / 4, 1])
