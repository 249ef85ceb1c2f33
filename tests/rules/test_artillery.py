from itertools import pairwise

import pytest

from arena import SPACE, Arena, hero, orc, parts, totals, wall
from lanik_qt.model.commands import Batter, Revise, SwingDoor

BOLTS = {"name": "engine", "wound": 10, "impact": 20, "range": 500, "rate_of_fire": 3, "crew": 4}
STONES = BOLTS | {"lobbed": True, "min_range": 20}


def battery(*others, weapon=BOLTS, levels=(9, 9, 9, 9), **keys):
    spots = ((-1.5, 0), (0, 1.5), (0, -1.5), (-1.5, 1.2), (-1.5, -1.2))
    crew = [
        hero(f"c{n}", *spot, style="artillery", skills={"artillery": level})
        for n, (spot, level) in enumerate(zip(spots, levels, strict=False))
    ]
    return Arena(hero("M", 0, 0, weapon=weapon), *crew, *others, **keys)


def target(x=50, y=0, name="O"):
    return orc(name, x, y, health=500)


def test_a_machine_shoots_with_its_crews_average_skill():
    found = battery(target(), levels=(12, 12, 6, 4)).explain("M", "O", "shoot")
    assert (found.style, found.needed, totals(found)[2]) == ("artillery", 12 + 2, 3 + 2 + 10)


@pytest.mark.parametrize(
    ("men", "shots"), [(5, [1, 4, 7, 10]), (4, [1, 4, 7, 10]), (3, [1, 5, 9]), (2, [1, 7]), (0, [])]
)
def test_a_short_crew_slows_it_in_proportion(men, shots):
    arena, fired = battery(target(), levels=[9] * men), []
    for segment in range(1, 11):
        fired += [segment] * len(arena.due())
        arena.roll(SPACE, *[20] * len(arena.due()))
    assert fired == shots


def test_a_crewman_in_a_fight_does_not_serve_and_a_machine_can_be_smashed():
    axe = {"wound": 17, "length": 0.5}
    arena = battery(orc("O", 1.2, 0.9, weapon=axe), levels=(9, 9))
    assert (arena.doing("c0"), arena.opponent("c1")) == ("serves M", "O")
    found = arena.explain("O", "M")
    assert (found.reason, totals(found)[1]) == (None, 0)
    arena.roll(found.attack, 1, 11)
    assert arena.states("M") == ("wrecked",)


def test_only_a_lobbed_shot_passes_over_a_wall_and_it_has_a_least_range():
    walls = [wall((40, -9), (40, 9))]
    assert "solid cover" in battery(target(), walls=walls).explain("M", "O", "shoot").reason
    assert battery(target(), weapon=STONES, walls=walls).due() == {"M": "O"}
    near = battery(target(19), weapon=STONES)
    assert ("Too near" in near.explain("M", "O", "shoot").reason, near.due()) == (True, {})


def test_a_lobbed_miss_scatters_onto_whoever_stands_there():
    arena = battery(target(), target(50, 3, "P"), weapon=STONES)
    assert arena.roll(SPACE, 20, 3, 3, 7) == [20, 8, 6, 13]  # south, by 3 × 2% of 50 m
    assert (arena["O"].wounds, arena["P"].wounds) == (0, 7)
    arena.undo()
    arena.roll(SPACE, 20, 7, 3)
    assert arena.said() == ["M’s shot scatters 3 m to the north", "M misses O"]


def gate(**keys):
    walls = [
        wall((50, -9), (50, -1)),
        wall((50, -1), (50, 1), kind="door", **keys),
        wall((50, 1), (50, 9)),
    ]
    return battery(target(55), walls=walls)


def test_a_gate_loses_structure_points_until_the_map_changes():
    arena = gate(structure=25)
    found = arena.judge.assess(Batter(1, (50, 0.5)))
    assert (found.needed, totals(found)[2:]) == (12 + 3, (3 + 3 + 20, 7))
    arena.roll(found.attack, 1, 19)
    assert "6 of 25" in arena.said()[-1]
    for _ in range(3):
        arena.roll(SPACE)
    arena.roll(SPACE, 1, 6)
    assert (arena.game.board.doors, arena.game.dents, arena["M"].sheet.batters) == ([], (), None)
    assert arena.explain("M", "O", "shoot").facts["solid_cover"] == 0
    assert arena.drag("O", (45, 0)).paths[arena.id("O")][-1] == (45, 0)
    arena.undo()
    assert arena.explain("M", "O", "shoot").facts["solid_cover"] == 1


def test_a_ruling_can_put_a_broken_gate_back():
    arena = gate()
    before = arena.game.board
    arena.roll(Batter(1, (50, 0)), 1, 12)
    arena.submit(Revise((1, 0), 2))
    assert (arena.game.board, arena.game.dents[0].damage) == (before, 2)
    assert arena.submit(SwingDoor(2))


@pytest.mark.parametrize("cuts", [(-9, 9), (-9, -1, 0.3, 1, 9)])
def test_a_wall_is_breached_three_metres_wide_however_it_was_cut_up(cuts):
    walls = [wall((50, a), (50, b), structure=20) for a, b in pairwise(cuts)]
    arena = battery(walls=walls)
    for at, damage in (((50, 6), 3), ((50, 0), 14), ((50, 1.2), 6)):
        arena.roll(Batter(1, at, forced=True), 1, damage)
    left = sorted(sorted(y for _, y in each.points) for each in arena.game.board.walls)
    assert left == [[-9, pytest.approx(-1.5, abs=0.01)], [pytest.approx(1.5, abs=0.01), 9]]
    assert arena.judge.overview()[-1].text == "17 of 20"


@pytest.mark.parametrize(
    ("kind", "size", "legal"),
    [("door", "medium", True), ("wall", "large", False), ("wall", "huge", True)],
)
def test_anyone_can_hack_at_a_door_but_a_wall_takes_a_heavy_blow(kind, size, legal):
    arena = Arena(hero("H", 0, 0, size=size), walls=[wall((1.2, -1), (1.2, 1), kind=kind)])
    assert arena.judge.assess(Batter(1, (1.2, 0))).allowed == legal


def test_a_ram_strikes_what_it_can_reach_with_its_crews_skill():
    walls = [wall((2, -1), (2, 1), kind="door"), wall((9, -1), (9, 1), kind="door")]
    arena = battery(weapon="ram", walls=walls)
    found = arena.judge.assess(Batter(1, (2, 0)))
    assert (found.allowed, parts(found.scores["attack"])["crew’s skill"]) == (True, 3)
    assert "Out of reach" in arena.judge.assess(Batter(1, (9, 0))).reason


def test_a_direct_shot_cannot_reach_a_wall_behind_another():
    arena = battery(walls=[wall((30, -9), (30, 9)), wall((50, -9), (50, 9))])
    assert arena.judge.assess(Batter(1, (50, 0))).reason == "Another wall is in the way."


def test_a_stone_that_scatters_passes_under_a_flyer():
    arena = battery(target(), orc("P", 50, 3, wings="nimble", elevation=80), weapon=STONES)
    arena.roll(arena.attack("M", "O", "shoot"), 20, 3, 3)
    assert arena["P"].wounds == 0


def test_a_machine_that_is_dragged_off_alone_says_that_it_leaves_its_crew():
    arena = battery(target())
    assert arena.drag("M", (2.8, 0)).movement.text.endswith("leaves its crew behind")
    assert "crew" not in arena.drag("M", (0.2, 0)).movement.text
