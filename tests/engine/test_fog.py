"""What the party sees and remembers, and what the table is told."""

import math
import random
from contextlib import suppress

import pytest
import shapely

from arena import SPACE, A, Arena, B, hero, orc, wall
from armies import battle, single, unit
from lanik_qt.engine.bulletin import bulletin, latest_rolls
from lanik_qt.engine.fog import patches_of
from lanik_qt.engine.glimpse import Lookout
from lanik_qt.engine.secret_doors import public_board
from lanik_qt.engine.session import Session
from lanik_qt.engine.surveyor import Surveyor
from lanik_qt.engine.views import Onlooker
from lanik_qt.files.saves import read_game, save_game
from lanik_qt.geometry.openings import with_opening
from lanik_qt.geometry.vision import room_at, united
from lanik_qt.model import commands as c
from lanik_qt.model.board import Board, Wall
from lanik_qt.model.errors import BadInput
from lanik_qt.model.state import Modifier

# Two rooms of 10 × 10 m, with a door between them.
BETWEEN = [wall((10, 0), (10, 4)), wall((10, 4), (10, 6), kind="door"), wall((10, 6), (10, 10))]
ROOMS = [wall((0, 0), (20, 0), (20, 10), (0, 10), (0, 0)), *BETWEEN]
DOOR = 3


def rooms(*fighters, walls=ROOMS, **keys):
    return Arena(*fighters, walls=walls, size=[20, 10], **keys)


def view(arena, eyes=None):
    return Onlooker().view(arena.game, arena.survey, eyes)


def names(arena, eyes=None):
    return [one.name for one in view(arena, eyes).game.fighters.values()]


def test_a_door_shows_a_wedge_of_the_next_room_and_undo_takes_it_back():
    arena = rooms(hero("H", 5, 5), orc("Ahead", 15, 5), orc("Aside", 12, 1))
    assert (united(view(arena).seen).area, names(arena)) == (pytest.approx(100), ["H"])
    arena.submit(c.SwingDoor(DOOR))
    # The wedge is 2 m wide at the door, 5 m off, and so 6 m wide at the far wall.
    assert (united(view(arena).seen).area, names(arena)) == (pytest.approx(140), ["H", "Ahead"])
    arena.submit(c.SwingDoor(DOOR))
    assert (view(arena).remembered.shape.area, names(arena)) == (pytest.approx(140, abs=2), ["H"])
    arena.undo()
    arena.undo()
    assert view(arena).remembered.shape.is_empty


def test_what_he_sees_on_the_way_is_remembered_and_saved_but_not_when_he_is_carried(tmp_path):
    arena = rooms(hero("H", 9, 1), walls=[*ROOMS[:2], ROOMS[3]])
    arena.submit(c.Move({1: ((9, 1), (9, 9))}, lifted=True))
    assert view(arena).remembered.shape.is_empty
    arena.submit(c.Move({1: ((9, 9), (9, 1))}))
    ahead = shapely.Point(19, 5)
    assert (united(view(arena).seen).covers(ahead), view(arena).remembered.shape.covers(ahead)) == (
        False,
        True,
    )
    save_game(arena.history, tmp_path / "g.lanik")
    assert read_game(tmp_path / "g.lanik").history.game == arena.game


@pytest.mark.parametrize(
    ("barrier", "viewer", "other", "seen"),
    [
        ({"kind": "window"}, {}, {}, True),
        ({"height": 1.2}, {}, {}, True),
        ({"height": 1.2}, {"posture": "lying"}, {"posture": "lying"}, False),
        ({"kind": "hedge", "height": 2}, {}, {}, False),
        ({"kind": "hedge", "height": 2}, {}, {"size": "giant"}, True),
        ({"kind": "hedge", "height": 2}, {"elevation": 2}, {}, True),
        ({"kind": "slit"}, {}, {}, False),
        ({"kind": "slit"}, {}, {"at": [10.6, 5]}, True),
        ({"kind": "slit"}, {"at": [9.4, 5]}, {}, True),
        ({}, {"at": [9.5, 5]}, {"at": [10.5, 5]}, False),
    ],
)
def test_what_hides_a_man(barrier, viewer, other, seen):
    walls = [ROOMS[0], wall((10, 0), (10, 10), **barrier)]
    arena = rooms(hero("H", 5, 5, **viewer), orc("O", 15, 5, **other), walls=walls)
    assert ("O" in names(arena)) == seen


def test_one_pair_of_eyes_or_all():
    arena = rooms(hero("West", 5, 5), hero("East", 15, 5), orc("O", 18, 2))
    assert (len(names(arena)), names(arena, eyes=1)) == (3, ["West", "East"])


def test_in_the_dark_he_sees_by_lamp_torch_or_his_own_gift():
    def seen(own=None, other=None, **keys):
        pair = hero("H", 2, 5, **own or {}), orc("O", 8, 5, **other or {})
        return "O" in names(rooms(*pair, light="dark", **keys))

    assert (seen(), seen({"torch": 4}), seen({"torch": 7, "blind": True})) == (False,) * 3
    assert seen({"torch": 7}) and seen({"dark_sight": True}) and seen(other={"torch": 2})
    alone = rooms(hero("H", 5, 5, torch=4), light="dark")
    assert united(view(alone).seen).area == pytest.approx(math.pi * 16, rel=0.01)


def test_a_torch_lifts_the_darkness_from_whom_it_lights_but_not_through_a_wall():
    def dark(*others):
        arena = rooms(hero("H", 8, 2), orc("O", 9.2, 2), *others, light="dark")
        return any(part.name == "dark" for part in arena.explain("H", "O").scores["attack"].parts)

    assert not dark(hero("T", 6, 4, torch=5))
    assert dark() and dark(hero("T", 11, 2, torch=5)) and dark(orc("T", 6, 4, torch=5, hidden=True))


def test_by_hand_a_room_is_revealed_and_covered_whoever_stands_where():
    arena = rooms(hero("H", 5, 5), orc("O", 15, 5), fog="by hand")
    room = room_at(arena.survey.walls, (12, 2))
    arena.submit(c.Reveal(patches_of(room)))
    assert (united(view(arena).seen).bounds, names(arena)) == ((10, 0, 20, 10), ["H", "O"])
    arena.submit(c.Reveal(patches_of(shapely.box(13, 0, 20, 10), shown=False)))
    assert (united(view(arena).seen).area, names(arena)) == (30, ["H"])


def told(arena):
    public = view(arena).game
    return bulletin(latest_rolls(arena.history, public), public, Surveyor(public).read(public)[1])


def test_the_table_hears_a_roll_and_the_partys_own_score_but_no_curse_and_no_enemys_number():
    arena = Arena(A, B)
    arena.submit(c.Modify((1,), Modifier("Curse", attack=-1)))
    arena.roll(SPACE, 6, 1, 20)
    news = told(arena)
    own = Arena(A, B).explain("A", "B").scores["attack"].total
    assert news.rolls == ("Rolled 20: A misses B",)
    assert news.explanation.startswith(f"A’s attack {own}: ")
    assert "Curse" not in news.explanation and "defense" not in news.explanation


def test_a_hidden_fighter_is_in_neither_the_order_nor_the_rolls():
    arena = Arena(A, B)
    arena.roll(SPACE, 6, 1, 20)
    arena.submit(c.Edit((2,), "hidden", True))
    news = told(arena)
    assert ([turn.name for turn in news.turns], news.rolls, news.explanation) == (["A"], (), "")


def test_an_enemy_who_comes_into_sight_does_not_own_up_to_an_earlier_blow():
    arena = Arena(A, B)
    arena.roll(SPACE, 1, 6, 20)
    shown = latest_rolls(arena.history, view(arena).game)
    arena.submit(c.Turn({1: 10}))
    again = (latest_rolls(arena.history, view(arena).game, each) for each in (shown, ()))
    assert [[roll.text for roll in rolls] for rolls in again] == [["B misses A"], []]


def test_a_fight_behind_a_door_is_not_told_when_the_door_opens():
    arena = rooms(hero("H", 5, 5), orc("O", 14, 5), hero("K", 15.2, 5, side="watch"))
    arena.roll(SPACE, 6, 1, 20)
    arena.submit(c.SwingDoor(DOOR))
    assert (len(told(arena).turns), told(arena).rolls) == (3, ())


def test_a_curtain_hides_a_man_who_stands_right_behind_it():
    walls = [ROOMS[0], wall((7, 0), (7, 10), kind="curtain")]
    arena = rooms(hero("H", 2, 5), orc("Behind", 7.2, 2), orc("Before", 6.8, 8), walls=walls)
    assert names(arena) == ["H", "Before"]


def test_what_a_scout_saw_is_remembered_when_he_falls():
    arena = rooms(hero("H", 5, 5), hero("Scout", 15, 5, health=1), orc("O", 16.2, 5))
    arena.roll(SPACE, 1, 6, 20)
    arena.submit(c.Revise((3, 0), 30))
    assert view(arena).remembered.shape.covers(shapely.box(11, 1, 19, 9))


@pytest.mark.parametrize("seed", range(4))
def test_sight_kept_from_door_to_door_equals_a_fresh_look(seed):
    dice = random.Random(seed)

    def place():
        return [round(dice.uniform(1, 19), 2), round(dice.uniform(1, 19), 2)]

    arena = Arena(
        *(hero(f"H{n}", *place(), torch=4 * (n == 0)) for n in range(3)),
        *(orc(f"O{n}", *place()) for n in range(30)),
        walls=[wall(place(), place(), kind="door") for _ in range(6)],
        lights=[{"at": place(), "radius": 6} for _ in range(5)],
        light="dark",
        size=[20, 20],
    )
    for _ in range(12):
        before = united(view(arena).seen)
        with suppress(BadInput):  # someone stands in the doorway
            arena.submit(c.SwingDoor(dice.choice(arena.game.board.doors).id))
        kept, fresh = view(arena), Session(arena.history)
        assert (united(kept.seen) ^ united(view(fresh).seen)).area < 1e-6
        assert (before & shapely.box(0, 0, 20, 20)).difference(kept.known).area < 0.1
        assert arena.survey.contacts == fresh.survey.contacts


def test_fog_by_hand_keeps_the_explored_ground_but_shows_no_one_on_it():
    arena = rooms(hero("H", 5, 5), orc("Ahead", 15, 5))
    for command in (c.SwingDoor(DOOR), c.SwingDoor(DOOR), c.SetFog("by hand")):
        arena.submit(command)
    assert (view(arena).remembered.shape.area, names(arena)) == (pytest.approx(140, abs=2), ["H"])
    (lookout := Lookout()).read(arena, exact=False)
    assert lookout.glimpse(()).eyeful.seen == ()  # so a joined player has it dimmed too
    arena.submit(c.Reveal(patches_of(shapely.box(10, 0, 20, 10))))
    assert names(arena) == ["H", "Ahead"]


def test_a_secret_door_in_a_curtain_is_curtain():
    drapes = [wall((10, a), (10, b), kind="curtain") for a, b in ((0, 4), (6, 10))]
    arena = rooms(
        hero("H", 5, 5), walls=[*drapes, wall((10, 4), (10, 6), kind="door", secret=True)]
    )
    assert {each.kind for each in view(arena).game.board.walls} == {"curtain"}


def test_a_party_that_is_exploring_keeps_what_it_sees_when_the_fog_is_changed():
    arena = rooms(hero("H", 8, 5))
    arena.submit(c.SetFog("by hand"))
    assert not arena.game.patches  # the GM may only be setting up
    arena.undo()
    for command in (c.SwingDoor(DOOR), c.Move({1: ((8, 5), (11, 5))})):
        arena.submit(command)
    arena.submit(c.Move({1: ((11, 5), (15, 5))}, lifted=True))
    before = view(arena).known
    arena.submit(c.SetFog("by hand"))
    assert (before & shapely.box(0, 0, 20, 10)).difference(view(arena).known).area < 0.1


def test_a_secret_door_is_not_taken_for_a_curtain_that_hangs_behind_it():
    stone = [wall((10, a), (10, b)) for a, b in ((0, 4), (6, 10))]
    door, drape = (
        wall((10, 4), (10, 6), kind="door", secret=True),
        wall((10, 4), (13, 4), kind="curtain"),
    )
    shown = view(rooms(hero("H", 5, 5), walls=[*stone, door, drape])).game.board
    assert [each.kind for each in shown.walls] == ["wall", "wall", "wall", "curtain"]


def test_a_pillar_with_a_secret_door_is_a_pillar():
    pillar = Wall(1, ((2, 2), (5, 2), (5, 5), (2, 5), (2, 2)), look="pillar")
    board = with_opening(
        Board((9, 9), (pillar,)), pillar, (5, 3.5), 1, Wall(0, (), "door", secret=True)
    )
    (shown,) = public_board(board, frozenset()).walls
    assert (shown.prop, shown.look, set(shown.points)) == (True, "pillar", set(pillar.points))


def test_a_unit_that_mans_a_wall_is_seen_and_one_farther_back_is_not():
    garrison = unit("wall", 205, 300, files=50), unit("reserve", 240, 300)
    arena = battle(
        unit("A", 150, 300), *garrison, walls=[wall((200, 0), (200, 600), height=6)], fog="sight"
    )
    assert names(arena) == ["A", "wall"]


def test_a_unit_in_a_barn_is_not_seen():
    barn = wall((200, 250), (215, 250), (215, 350), (200, 350), (200, 250))
    arena = battle(unit("A", 150, 300), unit("b", 204.5, 300), walls=[barn], fog="sight")
    assert names(arena) == ["A"]


@pytest.mark.parametrize("how", ["hidden", "unnoticed"])
def test_neither_his_torch_nor_the_sword_that_he_drops_gives_away_one_who_lurks(how):
    arena = rooms(hero("H", 2, 5, torch=7), orc("O", 8, 5, torch=3, **{how: True}), light="dark")
    arena.do("O", "drop")
    assert (len(arena.game.dropped), view(arena).game.dropped) == (1, ())
    assert [glow.points for glow in view(arena).glows] == [((2, 5),)]
    arena.submit(c.Edit((2,), how, False))
    assert (len(view(arena).game.dropped), len(view(arena).glows)) == (1, 2)
    arena.submit(c.Edit((2,), how, True))
    assert len(view(arena).game.dropped) == 1  # they have seen it


def test_one_of_the_party_who_sneaks_still_has_his_torch():
    arena = rooms(hero("H", 2, 5, torch=7, unnoticed=True), orc("O", 8, 5), light="dark")
    assert names(arena) == ["H", "O"]


def test_a_label_shows_once_its_middle_is_known():
    labels = [{"at": [x, 5], "text": f"At {x}", "secret": False} for x in (3, 10.5)]
    arena = rooms(hero("H", 5, 5), notes=labels)
    assert [label.text for label in view(arena).labels] == ["At 3"]
    arena.submit(c.SwingDoor(DOOR))
    assert len(view(arena).labels) == 2


@pytest.mark.parametrize("how", ["hidden", "unnoticed"])
def test_a_unit_that_fights_back_is_seen(how):
    arena = battle(unit("A", 100, 100), unit("b", 130, 100, **{how: True}))
    arena.submit(c.Move({1: ((100, 100), (200, 100))}))
    while not any(report.blow for report in arena.history.acts[-1].reports):
        assert arena.game.segment < 6
        arena.submit(SPACE)
    assert names(arena) == ["A", "b"]


def test_a_leader_arrives_with_his_unit():
    leader = single("c", 400, 100, rank="leader", unit="b")
    arena = battle(unit("A", 100, 100), unit("b", 400, 100, enters=2), leader)
    assert names(arena) == ["A"]
    arena.submit(SPACE)
    assert sorted(names(arena)) == ["A", "b", "c"]


def test_a_torchs_glow_ends_at_the_edge_of_the_map():
    (glow,) = view(Arena(hero("H", 1, 1, torch=5), size=[20, 10], light="dark")).glows
    assert min(n for ring in glow.rings for point in ring for n in point) == 0


def test_a_wound_from_the_dark_is_told_without_a_name():
    arena = Arena(A, B | {"hidden": True})
    arena.roll(c.Attack(2, 1, "attack", True), 1, 2)
    assert (told(arena).rolls, told(arena).explanation) == (("Someone unseen hits A for 2",), "")


def test_in_the_dark_a_unit_knows_whom_it_fights_and_no_one_else():
    units = unit("A", 100, 100), unit("near", 106, 130), unit("far", 130, 100)
    arena = battle(*units, light="dark", fog="sight")
    assert names(arena) == ["A", "near"]


def test_a_blow_that_they_saw_is_not_told_again_as_unseen():
    arena = Arena(hero("H", 5, 5, health=500), orc("O", 6.2, 5, skills={"duel": 20}))
    while not arena["H"].wounds:
        arena.submit(SPACE)
    arena.submit(c.Remove((2,)))
    assert not any("unseen" in line for line in told(arena).rolls)
