"""Links that are slow, pulled or moved, and tables that are hosted again."""

import random
import time

import pytest
from PIL import Image

from arena import Arena, hero, orc, wall
from lanik_qt.engine.session import Session
from lanik_qt.files.saves import read_game, save_game
from lanik_qt.model import commands as c
from lanik_qt.model.board import Board
from lanik_qt.model.state import Site
from lanik_qt.net import addresses, beacon, guest, heartbeat, server
from lanik_qt.net.addresses import LOOPBACK, likeliest_first
from lanik_qt.net.beacon import Beacon, Search
from lanik_qt.net.messages import Remark
from lanik_qt.net.register import Register, read
from seats import CODE, Cable, Player, until


@pytest.fixture
def by_cable(monkeypatch):
    """A player at its end. Here a link is dead after a second of silence."""
    monkeypatch.setattr(heartbeat, "SILENCE", 1)
    for module in (guest, server):
        monkeypatch.setattr(module, "HEARTBEAT", 0.1)
    monkeypatch.setattr(guest, "_DIAL", 1)
    made = []

    def knock(table, **keys):
        player = Player((cable := Cable(table.address, **keys)).address, CODE)
        made.extend((player.guest, cable))
        table.until(lambda: table.host.knocks)
        return player, cable

    yield knock
    for each in made:
        each.close()


def painted(tmp_path, width, *walls):
    """Noise, which no JPEG makes small, on a map of 4 tiles."""
    size = 4 * width, width
    Image.frombytes("L", size, random.Random(1).randbytes(4 * width**2)).save(tmp_path / "m.png")
    return Arena(
        hero("H", 30, 2), walls=walls, size=[32, 8], fog="off", picture=str(tmp_path / "m.png")
    )


def test_a_tile_that_takes_longer_than_a_silence_drops_no_one(hosted, by_cable, tmp_path):
    table = hosted(painted(tmp_path, 800))
    ann, _ = by_cable(table, speed=200_000)
    table.host.admit(table.host.knocks[0])
    table.until(lambda: ann.tiles)
    assert len(ann.tiles[0].jpeg) > 1.5 * 200_000
    assert ann.states == ["knocking", "seated"]


def test_an_act_overtakes_the_picture_which_begins_where_he_stands(hosted, by_cable, tmp_path):
    table = hosted(painted(tmp_path, 400))
    table.seat("Bob")  # so that all tiles are made
    ann, _ = by_cable(table, speed=100_000)
    with table.host.changing():
        table.host.register.paused = True
    table.host.admit(table.host.knocks[0])
    table.host.give(table.seat_of("Ann"), "H")
    with table.host.changing():
        table.host.register.paused = False
    table.until(lambda: ann.tiles)
    table.perform(c.Turn({1: 123}))
    table.until(lambda: ann.told.glimpse.game.fighters[1].facing == 123)
    assert [tile.at[0] // 400 for tile in ann.tiles[:3]] in ([3], [3, 2])


def cut_off(table, player, cable):
    cable.plugged = False
    table.until(lambda: player.states[-1] == "lost" and not table.host.links)
    player.tiles.clear()
    cable.carried = 0


def test_the_picture_that_he_holds_is_not_sent_again(hosted, by_cable, tmp_path):
    table = hosted(painted(tmp_path, 400))
    ann, cable = by_cable(table)
    table.host.admit(table.host.knocks[0])
    table.until(lambda: len(ann.tiles) == 4)
    had = set(ann.tiles)
    for _ in range(2):
        cut_off(table, ann, cable)
        cable.plugged = True
        table.until(lambda: set(ann.tiles) == had)
        assert cable.carried < min(len(tile.jpeg) for tile in had) / 4


def test_what_was_covered_while_he_was_away_is_not_laid_again(hosted, by_cable, tmp_path):
    table = hosted(painted(tmp_path, 400, wall((20, 0), (20, 8))))
    ann, cable = by_cable(table)
    table.host.admit(table.host.knocks[0])
    table.until(lambda: len(ann.tiles) == 4)
    had = set(ann.tiles)
    cut_off(table, ann, cable)
    table.act(c.SetFog("sight"))
    cable.plugged = True
    table.until(lambda: len(ann.tiles) == 2)
    (link,) = table.host.links.values()
    assert set(ann.tiles) == set(link.sheaf.tiles.values())
    assert len(had & set(ann.tiles)) == 1


def test_one_who_is_let_in_while_he_is_cut_off_gets_that_seat(hosted, by_cable):
    table = hosted(Arena(hero("H", 2, 2)))
    ann, cable = by_cable(table)
    until(lambda: ann.states)
    cable.plugged = False
    table.host.admit(table.host.knocks[0])
    table.until(lambda: "lost" in ann.states and not table.host.links)
    cable.plugged = True
    table.until(lambda: "seated" in ann.states)
    assert [seat.name for seat in table.host.register.seats.values()] == ["Ann"]


def two_rooms():
    sniper = orc("Sniper", 18, 8, weapon="shortbow")
    fighters = hero("H", 2, 5), orc("Guard", 8, 8), hero("Scout", 15, 2, health=99), sniper
    return Arena(*fighters, walls=[wall((10, 0), (10, 10))], size=[20, 10])


def test_one_who_has_dropped_out_still_witnesses(hosted):
    table = hosted(two_rooms())
    ann, bob = table.seat("Ann", "H"), table.seat("Bob")
    ann.socket.close()
    table.until(lambda: len(table.host.links) == 1)
    for y in (7, 6):
        table.act(c.Move({2: ((8, y + 1), (8, y))}))
    table.wires.remove(ann)
    ann = table.knock(token=ann.token)
    table.until(lambda: ann.told.glimpse)
    assert ann.log == bob.log == ["Guard moves 1 m"] * 2


def hosted_again(hosted, table, arena, token):
    table.close()
    wire = (table := hosted(arena, register=read("test", Register))).knock(token=token)
    table.until(lambda: wire.told.glimpse)
    return wire


def test_hosting_again_neither_loses_a_line_nor_adds_one(hosted):
    table = hosted(arena := two_rooms())
    ann = table.seat("Ann", "H")
    table.act(c.Move({2: ((8, 8), (8, 7))}))
    table.act(arena.attack("Sniper", "Scout", "shoot", forced=True))
    table.act(c.Move({4: ((18, 8), (5, 2))}, lifted=True))
    assert ("Sniper" in ann.names, (log := ann.log)[0]) == (True, "Guard moves 1 m")
    assert hosted_again(hosted, table, arena, ann.token).log == log


def test_one_who_comes_late_is_not_told_what_an_enemy_did_out_of_sight(hosted):
    table = hosted(arena := two_rooms())
    table.act(arena.attack("Sniper", "Scout", "shoot", forced=True))
    (strike,) = (report.strike for report in arena.history.last.reports if report.strike)
    table.act(c.Revise(strike, 3))
    table.act(c.Move({4: ((18, 8), (5, 2))}, lifted=True))
    assert table.seat("Ann", "H").log == ["Someone hits Scout for 3"]


def test_a_blow_stays_in_his_log_when_its_victim_has_gone(hosted):
    table = hosted(arena := two_rooms())
    ann = table.seat("Ann", "H")
    table.act(arena.attack("Sniper", "Scout", "shoot", forced=True))
    table.act(c.Revise((4, 0), 3))
    table.act(c.Remove((3,)))
    assert hosted_again(hosted, table, arena, ann.token).log == [
        "Someone unseen hits a comrade for 3"
    ]


def test_his_log_of_one_game_opens_no_line_of_another(hosted):
    table, other = hosted(two_rooms()), two_rooms()
    ann = table.seat("Ann", "H")
    table.act(c.Move({2: ((8, 8), (8, 7))}))
    other.submit(c.Move({4: ((18, 8), (18, 7))}))
    assert hosted_again(hosted, table, other, ann.token).log == []


@pytest.mark.parametrize(("hours", "kept"), [(1, True), (7, False)])
def test_a_pause_and_the_chat_last_the_evening(hours, kept):
    said = (Remark(0, "Ann", "hello"),)
    register = Register(code=CODE, paused=True, chat=said, used=time.time() - hours * 3600)
    register.begin()
    assert (register.paused, bool(register.chat), register.code == CODE) == (kept, kept, False)


def test_a_table_is_found_once_both_computers_have_a_network(monkeypatch):
    hosts, moves = [], []
    monkeypatch.setattr(beacon, "_LOOK_AGAIN", 0.05)
    monkeypatch.setattr(addresses, "own_hosts", hosts.copy)
    table, search = Beacon("Attic", hosts.copy, 4321, "e" * 64, moves.append), Search()
    until(lambda: moves)
    hosts.append(LOOPBACK)
    until(lambda: "e" * 64 in [found.fingerprint for found in search.tables.values()])
    table.close()
    search.close()
    assert moves == [[], [LOOPBACK]]


def test_the_address_on_a_real_network_comes_first():
    hosts = ["169.254.3.4", "172.17.0.1", "192.168.122.1", "10.0.0.30", "192.168.1.20"]
    assert likeliest_first(hosts) == hosts[::-1]


def test_a_single_act_in_a_pause_is_not_witnessed(hosted):
    table = hosted(two_rooms())
    ann = table.seat("Ann", "H")
    for paused in (True, False):
        table.host.register.paused = paused
        table.host.publish()
        if paused:
            table.act(c.Move({2: ((8, 8), (8, 7))}))
    table.act(c.Move({2: ((8, 7), (8, 5))}))
    assert ann.log == ["Guard moves 2 m"]


def test_a_kept_line_is_not_told_in_another_game_with_the_same_words(hosted):
    seen, unseen = (Arena(hero("H", 2, 5), orc("Spy", 15, 5, hidden=h)) for h in (False, True))
    ann = (table := hosted(seen)).seat("Ann", "H")
    table.act(move := c.Move({2: ((15, 5), (15, 8))}))
    unseen.submit(move)
    assert (ann.log, hosted_again(hosted, table, unseen, ann.token).log) == (["Spy moves 3 m"], [])


def test_his_log_is_whole_when_the_gm_opens_the_same_game_again(hosted, tmp_path):
    table = hosted(arena := two_rooms())
    ann = table.seat("Ann", "H")
    table.act(c.Move({2: ((8, 8), (8, 7))}))
    save_game(arena.history, tmp_path / "same.lanik")
    table.session = Session(read_game(tmp_path / "same.lanik").history)
    table.host.publish()
    table.act(c.Move({2: ((8, 7), (8, 5))}))
    assert ann.log == ["Guard moves 1 m", "Guard moves 2 m"]


def test_his_log_is_whole_when_the_gm_goes_back_to_an_earlier_game(hosted):
    table = hosted(first := two_rooms())
    ann = table.seat("Ann", "H")
    table.act(c.Move({2: ((8, 8), (8, 7))}))
    table.session = Arena(hero("H", 2, 2))
    table.host.publish()
    table.act(c.Move({1: ((2, 2), (4, 2))}))
    assert ann.log == ["H moves 2 m"]
    assert hosted_again(hosted, table, first, ann.token).log == ["Guard moves 1 m"]


def test_his_log_marks_a_change_of_map_but_no_look_at_another(hosted):
    table = hosted(arena := Arena(hero("H", 2, 2)))
    ann = table.seat("Ann", "H")
    table.act(c.Move({1: ((2, 2), (4, 2))}))
    table.act(c.Found(Site(Board((20, 20), name="The dragon’s lair"))))
    table.act(c.Visit(1))
    table.act(c.Move({1: ((4, 2), (5, 2))}))
    table.host.register.paused = True
    table.act(c.Visit(2, (1,), at=(5, 5)))
    table.act(c.Move({1: ((5, 5), (5, 8))}))
    table.act(c.Visit(1))
    table.host.register.paused = False
    table.act(c.Visit(2))
    assert ann.log == ["H moves 2 m", "H moves 1 m", "H moves 3 m"]
    for lines in (ann.told.lines, hosted_again(hosted, table, arena, ann.token).told.lines):
        assert [line.elsewhere for line in lines] == [False, False, True]


def test_no_one_waits_for_a_player_whose_fighter_can_do_nothing(hosted):
    table = hosted(Arena(hero("H", 2, 2), hero("G", 2, 6, stunned=1), orc("O", 15, 2)))
    ann, _ = table.seat("Ann", "H"), table.seat("Bob", "G")
    assert [fellow.plays for fellow in ann.told.status.company] == [True, False]
    table.act(c.ResolveSegment())
    assert [fellow.plays for fellow in ann.told.status.company] == [True, True]
