"""What reaches a guest's socket. Changing a secret must change none of it."""

import io

import pytest
import shapely
from msgspec import msgpack
from PIL import Image

from arena import SPACE, Arena, area, hero, orc, wall
from armies import battle, unit
from lanik_qt.engine import wishes as w
from lanik_qt.engine.bulletin import latest_rolls
from lanik_qt.engine.views import Onlooker
from lanik_qt.model import commands as c
from lanik_qt.model.events import Act
from lanik_qt.model.reports import Report
from lanik_qt.net import messages as m

# Two rooms of 10 m, with the party in the west one.
SHELL = wall((0, 0), (20, 0), (20, 10), (0, 10), (0, 0))
DOOR = [wall((10, 0), (10, 4)), wall((10, 4), (10, 6), kind="door"), wall((10, 6), (10, 10))]
SOLID = [wall((10, 0), (10, 10))]
SECRET_DOOR = [DOOR[0], DOOR[1] | {"secret": True}, DOOR[2]]


def rooms(*others, between=DOOR, more=(), guard=(), **keys):
    fighters = hero("H", 2, 5), orc("Guard", 8, 8, facing=180) | dict(guard), *others
    return Arena(*fighters, walls=[SHELL, *between, *more], size=[20, 10], **keys)


def received(table):
    """All that a player and a spectator get during a little play, step by step."""
    wires, steps = (table.seat("Ann", "H"), table.seat("Screen", spectator=True)), []
    for step in (
        lambda: None,
        lambda: table.ask(wires[0], w.Walk(1, ((2, 5), (4, 4)))),
        lambda: table.ask(wires[0], w.Swing(1, (10, 5), True)),
        lambda: table.act(c.Roll("d20")),
        lambda: table.act(SPACE),
    ):
        step()
        for wire in wires:
            told = wire.told
            steps.append(msgpack.encode((told.status, told.glimpse, told.lines)))
            steps.append([raw for raw in wire.bytes if msgpack.decode(raw)["type"] == "ground"])
    return steps


@pytest.mark.parametrize(
    ("plain", "secret"),
    [
        ({}, {"others": [orc("Spy", 8, 1, hidden=True)]}),
        ({}, {"others": [orc("Lurker", 15, 5, torch=3)]}),
        ({}, {"others": [orc("Latecomer", 5, 8, enters=9)]}),
        ({}, {"more": [wall((12, 2), (18, 3)), wall((10, 8), (14, 8))]}),
        ({}, {"floors": [area(10, 0, 20, 10, "water")]}),
        ({}, {"notes": [{"at": [5, 5], "text": "A pit"}]}),
        ({"light": "dark"}, {"light": "dark", "lights": [{"at": [13, 5], "radius": 9}]}),
        ({}, {"seed": 99}),
        ({}, {"top": {"title": "The traitor is the duke"}}),
        ({}, {"between": [DOOR[0], DOOR[1] | {"locked": True}, DOOR[2]]}),
        ({"between": SOLID}, {"between": SECRET_DOOR}),
        ({}, {"guard": {"skills": {"duel": 15}, "strength": 18, "health": 30}}),
        ({}, {"guard": {"modifiers": [{"name": "Doom", "attack": 4, "segments": 1}]}}),
    ],
    ids=[
        "hidden",
        "unseen",
        "late",
        "walls",
        "floor",
        "note",
        "lamp",
        "seed",
        "title",
        "lock",
        "secret door",
        "skill",
        "modifier",
    ],
)
def test_a_secret_changes_nothing_that_is_sent(hosted, plain, secret):
    one, other = (
        received(hosted(rooms(*keys.pop("others", ()), **keys)))
        for keys in (dict(plain), dict(secret))
    )
    assert one == other


def test_what_is_in_plain_sight_does_change_it(hosted):
    assert received(hosted(rooms())) != received(hosted(rooms(more=[wall((5, 1), (6, 1))])))


def test_he_does_not_turn_to_a_hidden_enemy_whom_he_walks_up_to(hosted):
    one, other = rooms(), rooms(orc("Spy", 4, 2.5, hidden=True))
    assert received(hosted(one))[:12] == received(hosted(other))[:12]


def test_an_opened_door_sends_what_lies_beyond_and_undo_takes_it_back(hosted):
    table = hosted(rooms(orc("Lurker", 15, 5)))
    ann = table.seat("Ann", "H")

    def knows():
        return "Lurker" in ann.names, shapely.intersects_xy(ann.told.atlas.known.shape, 15, 5)

    assert (knows(), b"Lurker" in b"".join(ann.bytes)) == ((False, False), False)
    table.act(c.SwingDoor(table.session.game.board.doors[0].id))
    assert knows() == (True, True)
    table.session.undo()
    table.host.publish()
    table.settle()
    assert knows() == (False, False)


def test_each_sees_by_his_own_fighters_eyes(hosted):
    table = hosted(rooms(hero("Scout", 15, 5), orc("Lurker", 18, 5)))
    ann, bob = table.seat("Ann", "H"), table.seat("Bob", "Scout")
    assert (ann.names, bob.names) == (["H", "Guard", "Scout"], ["H", "Scout", "Lurker"])
    ann.bytes.clear()
    table.act(c.Move({4: ((18, 5), (18, 7))}))
    assert (bob.game.fighters[4].at, ann.bytes) == ((18, 7), [])


def test_an_enemys_numbers_are_sent_only_if_the_gm_opens_them(hosted):
    table = hosted(rooms(guard={"skills": {"duel": 15}}))
    ann = table.seat("Ann", "H")
    assert ann.game.fighters[2].sheet.skills.duel != 15
    table.host.register.exact = True
    table.host.save()
    table.settle()
    assert ann.game.fighters[2].sheet.skills.duel == 15


def test_a_shot_from_the_dark_names_no_one(hosted):
    archer = orc("Sniper", 9, 1, weapon="shortbow", strength=20, dark_sight=True)
    table = hosted(rooms(archer, light="dark"))
    ann = table.seat("Ann", "H")
    table.act(table.session.attack("Sniper", "H", "shoot", forced=True))
    (strike,) = (report.strike for report in table.session.history.last.reports if report.strike)
    table.act(c.Revise(strike, 3))
    assert (ann.log, b"Sniper" in b"".join(ann.bytes)) == (["Someone unseen hits H for 3"], False)


def test_the_picture_is_black_wherever_they_have_not_been(hosted, tmp_path):
    picture = Image.new("RGB", (1280, 640), "lime")
    picture.paste("red", (653, 0, 1280, 640))  # from 0.2 m behind the wall
    picture.save(tmp_path / "map.png")
    table = hosted(rooms(picture=str(tmp_path / "map.png")))
    sent = Image.new("RGB", picture.size)
    for tile in table.seat("Ann", "H").of(m.Tile):
        sent.paste(Image.open(io.BytesIO(tile.jpeg)), tile.at)
    assert sent.getpixel((320, 320)) == pytest.approx((0, 255, 0), abs=3)
    assert sent.crop((672, 0, 1280, 640)).getbbox() is None
    assert sent.getchannel("R").getextrema()[1] < 100


def test_an_enemy_units_orders_and_morale_are_not_sent(hosted):
    def told(goal, **keys):
        arena = battle(unit("H", 100, 100), unit("foe", 400, 100, muster=200, **keys))
        ann = (table := hosted(arena)).seat("Ann", "H")
        table.act(c.Move({2: ((400, 100), goal)}))
        table.ask(ann, w.Walk(1, ((100, 100), (150, 100))))
        table.act(c.Turn({1: 90}))
        assert ann.game.fighters[1].order.facing == 90
        return msgpack.encode((ann.told.glimpse, ann.told.lines))

    assert told((300, 50)) == told((500, 300), men=170, morale=4, discipline=30, supplies=1)


def test_he_is_not_told_that_a_comrade_has_won_initiative_against_someone_unseen(hosted):
    table = hosted(rooms(hero("Scout", 15, 5), orc("Lich", 16.2, 5)))
    ann, bob = table.seat("Ann", "H"), table.seat("Bob", "Scout")
    table.session.roll(SPACE, 6, 1, 20)
    table.host.publish()
    table.settle()
    assert (ann.log, bob.log[0]) == ([], "Scout wins initiative")


@pytest.mark.parametrize(("side", "lines"), [("heroes", 2), ("others", 0)])
def test_both_losses_are_told_of_a_contact_that_the_party_fought(hosted, side, lines):
    ours, theirs = unit("A", 100, 100, side=side), unit("b", 106, 100)
    table = hosted(arena := battle(ours, theirs, unit("C", 900, 500)))
    ann = table.seat("Ann", "C")
    table.act(arena.attack("A", "b"))
    table.act(SPACE)
    table.act(c.OpenContact(1, 2))
    table.act(c.FoldBack())
    assert sum("held its own" in line for line in ann.log) == lines


def heard_of(hosted, arena, *commands):
    ann = (table := hosted(arena)).seat("Ann", "H")
    for command in commands:
        table.act(command(arena))
    return ann.log


def test_time_and_loads_tell_the_partys_numbers_but_no_enemys(hosted):
    arena = Arena(hero("H", 2, 5, wounds=2), orc("Ogre", 25, 5, health=23, wounds=5))
    log = heard_of(
        hosted,
        arena,
        lambda arena: arena.feat("time", "H Ogre", long=8, unit="days"),
        lambda arena: arena.feat("lift", "Ogre", weight=50),
        lambda arena: arena.feat("check", "Ogre", skill="perception"),
        lambda arena: arena.feat("check", "H", skill="perception", modifier=-5),
    )
    assert [line.split()[:3] for line in log] == [["Time", "passes:", "8"], ["H", "has", "health"]]


def test_a_sneak_sounds_the_same_with_a_hidden_watcher(hosted):
    def log(*others):
        arena = Arena(hero("H", 2, 5, skills={"stealth": 1}), *others)
        return heard_of(hosted, arena, lambda arena: arena.feat("sneak", "H", (5, 5)))

    assert log() == log(orc("Spy", 8, 5, hidden=True, facing=180)) == ["H sneaks 3 m"]


@pytest.mark.parametrize("game", ["andras", "talislanta"])
def test_initiative_sounds_the_same_with_a_hidden_enemy(hosted, game):
    def log(*others):
        fighters = {"name": "H", "side": "heroes", "at": [2, 5]}, *others
        arena = Arena(*fighters, top={"ruleset": game})
        return heard_of(hosted, arena, lambda _: c.Perform((1,), "initiative"))

    assert log() == log({"name": "Spy", "side": "orcs", "at": [25, 5], "hidden": True})


def test_an_old_line_does_not_name_one_who_was_hidden_and_has_gone(hosted):
    arena = Arena(hero("H", 2, 5), orc("Spy", 3.2, 5, hidden=True))
    line = Report("order", "H gropes for Spy", actor=1)
    arena.history.push(Act(label="", segment=1, events=(), reports=(line,)))
    arena.submit(c.Remove((2,)))
    assert hosted(arena).seat("Bob", "H").log == []


def test_he_is_told_who_fells_him_though_no_one_sees_that_one_afterwards(hosted):
    arena = rooms(hero("Scout", 15, 5), guard={"at": [3.2, 5]})
    ann = (table := hosted(arena)).seat("Ann", "H", "Scout")
    table.act(c.Edit((1,), "wounds", 10))
    seen = ann.names
    while not arena.survey.bodies[1].fallen:
        table.act(arena.attack("Guard", "H", forced=True))
    assert ("Guard" in seen, "Guard" in ann.names) == (True, False)
    assert not any("unseen" in line for line in ann.log)
    public = Onlooker().view(arena.game, arena.survey).game
    rolls = (latest_rolls(arena.history, public, before=seen) for seen in ({1, 2}, ()))
    assert [any(roll.actor == 2 for roll in each) for each in rolls] == [True, False]


def test_an_enemys_intentions_are_not_told(hosted):
    arena = Arena(hero("H", 2, 5), orc("O", 12, 5))
    hold = [lambda _, id=id: c.Perform((id,), "hold") for id in (1, 2)]
    assert heard_of(hosted, arena, *hold) == ["H holds his action"]


@pytest.mark.parametrize("how", ["hidden", "unnoticed"])
def test_one_who_lurks_beside_him_shows_neither_in_his_facing_nor_in_his_defense(hosted, how):
    def told(*others):
        arena = Arena(hero("H", 2, 5), orc("Bow", 25, 5, weapon="longbow"), *others)
        ann = (table := hosted(arena)).seat("Ann", "H")
        table.act(c.Move({1: ((2, 5), (5, 5))}))
        table.act(arena.attack("Bow", "H", "shoot"))
        return arena["H"].facing, [line.report.scores for line in ann.told.lines]

    assert told() == told(orc("Spy", 5, 6.2, **{how: True}))


def test_a_sneak_goes_as_far_past_a_guard_whom_he_cannot_see(hosted):
    guard = orc("Ear", 5, 6.5, knacks=[["perception", 20]])
    arena = Arena(hero("H", 2, 5), guard, walls=[wall((0, 5.7), (20, 5.7))])
    noisily = {"noise": "silent", "feet": "hard"}
    log = heard_of(hosted, arena, lambda arena: arena.feat("sneak", "H", (9, 5), **noisily))
    assert (log, arena["H"].unnoticed) == (["H sneaks 7 m"], False)


def test_he_hears_that_time_passes_and_of_his_own_blow_at_one_unseen(hosted):
    arena = Arena(hero("H", 2, 5), orc("Spy", 3.2, 5, hidden=True))
    log = heard_of(
        hosted,
        arena,
        lambda arena: arena.feat("time", "H", forced=True),
        lambda arena: arena.attack("H", "Spy", forced=True),
    )
    assert log == ["Time passes: 1 hour", "H hits no one in sight"]
