"""Who gets in, and what one who misbehaves can do to the others."""

import random
import socket
import threading

import pytest
from msgspec import msgpack
from msgspec.structs import replace
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from arena import Arena, hero, orc
from lanik_qt.engine.history import History
from lanik_qt.engine.session import Session
from lanik_qt.model.commands import Turn
from lanik_qt.model.errors import BadInput
from lanik_qt.net import messages as m
from lanik_qt.net.addresses import LOOPBACK, Address, read_address
from lanik_qt.net.beacon import Beacon, Search
from lanik_qt.net.gate import Gate, Pace
from lanik_qt.net.register import Register, path_of
from lanik_qt.net.tls import guest_context
from seats import CODE, Hosted, Player, until


@pytest.fixture
def table(hosted):
    return hosted(Arena(hero("H", 2, 2), orc("O", 8, 2)))


def test_one_who_knocks_is_told_nothing_until_the_gm_lets_him_in(table):
    wire = table.knock(code=" abc 234")
    table.until(lambda: wire.of(m.Knocked))
    wire.send(m.Ask(1, 1, m.Say("let me in")))
    table.act(Turn({1: 10}))
    table.host.turn_away(table.host.knocks[0])
    assert wire.refusal == "The GM did not let you in."
    assert ([type(each) for each in wire.messages], table.host.register.chat) == (
        [m.Knocked, m.Refusal],
        (),
    )


def test_the_connection_is_encrypted_and_closed_to_web_pages(table):
    assert table.knock().socket.version() == "TLSv1.3"
    with socket.create_connection(table.address) as plain:
        plain.sendall(b"GET / HTTP/1.1\r\n\r\n")
        assert b"HTTP" not in plain.recv(100)
    with guest_context().wrap_socket(socket.create_connection(table.address)) as browser:
        page = ClientProtocol(parse_uri(f"wss://{table.address}"), origin="https://a.test")
        browser.sendall(page.connect().serialize())
        assert browser.recv(100).startswith(b"HTTP/1.1 403")


def test_five_wrong_codes_shut_out_even_the_right_one_but_not_a_seated_player(table):
    ann = table.seat()
    assert [table.knock(code="ZZZ-999").refusal for _ in range(5)] == [
        "That is the wrong code."
    ] * 5
    assert table.knock().refusal.startswith("Too many wrong codes")
    again = table.knock(code="", token=ann.token)
    assert table.until(lambda: again.told.status).name == "Ann"
    assert ann.refusal == "Your seat has been taken up in another window."


def test_the_penalty_lasts_a_minute_and_many_addresses_share_a_limit():
    now = [0.0]
    gate = Gate(Register(code=CODE), lambda: now[0])

    def passes(code, sender):
        hello = msgpack.encode(m.Hello(m.VERSION, "Ann", "t" * 30, code))
        return isinstance(gate.check(hello, sender), m.Hello)

    assert not any(passes("WRONG", "a") for _ in range(5))
    assert (passes(CODE, "a"), passes(CODE, "b")) == (False, True)
    assert not any(passes("WRONG", str(n)) for n in range(45))
    assert not passes(CODE, "b")
    now[0] = 61
    assert passes(CODE, "a")


def test_another_version_is_told_both(table):
    wire = table.knock(version="9.9")
    assert f"The GM has Lanik {m.VERSION}, and you have 9.9." in wire.refusal


def test_a_revoked_seat_comes_back_neither_by_its_token_nor_by_the_old_code(table):
    ann = table.seat("Ann", "H")
    table.host.revoke(table.seat_of("Ann"))
    assert ann.refusal == "The GM has taken back your seat."
    assert table.knock(code="", token=ann.token).refusal.startswith("You have no seat")
    assert table.knock(token=ann.token).refusal == "That is the wrong code."


def test_the_host_keeps_no_token_and_its_files_are_private(table):
    ann = table.seat()
    assert ann.token not in path_of("test").read_text()
    assert {path.stat().st_mode & 0o077 for path in path_of("test").parent.iterdir()} == {0}


@pytest.mark.parametrize(
    "noise",
    [
        b"\xc1",
        b"\x91" * 100_000,
        b"x" * (m.LARGEST_REQUEST + 1),
        msgpack.encode(m.Ask(1, 1, m.Say("x" * 501))),
        msgpack.encode(m.Ping((float("nan"), 1e300))),
    ],
    ids=["nonsense", "nested", "huge", "long", "nowhere"],
)
def test_a_bad_message_ends_his_connection_and_no_other(table, noise):
    ann, bob = table.seat("Ann"), table.seat("Bob")
    ann.send(noise)
    table.until(lambda: ann.read() or (ann.closed and len(table.host.links) == 1))
    table.act(Turn({1: 10}))
    assert (bob.game.fighters[1].facing, bob.told.chat, bob.of(m.Ping)) == (10, (), [])


def test_after_a_burst_of_30_he_is_read_at_10_a_second_and_by_size():
    pace = Pace(lambda: 100.0)
    delays = [pace.delay(50) for _ in range(40)]
    assert (max(delays[:30]), delays[-1]) == (pytest.approx(0), pytest.approx(1))
    assert pace.delay(990_000) == pytest.approx(1 + 5)


def test_names_and_chat_are_plain_and_no_one_passes_for_another(table):
    table.seat("Ann")
    names = []
    for name in ("ANN", "gm", "A\u202ennn\n<b>x</b>"):
        wire = table.seat(name)
        names.append(wire.told.status.name)
    table.ask(wire, m.Say("one\nGM: two\x00"))
    assert names == ["ANN 2", "gm 2", "A nnn <b>x</b>"]
    assert table.wires[0].told.chat[0].text == "one GM: two"


def test_one_who_stops_reading_holds_up_no_one_and_skips_to_the_latest(hosted):
    portrait = random.Random(1).randbytes(150_000)
    table = hosted(Arena(hero("H", 2, 2), fog="off"))
    stalled, bob = table.seat("Ann"), table.seat("Bob")
    for n in range(200):  # 40 MB, which is far more than the sockets hold
        painted = replace(table.session.game.fighters[1], portrait=portrait + bytes([n]))
        table.session = Session(History(replace(table.session.game, fighters={1: painted})))
        table.host.publish()
        until(lambda n=n: bob.game.fighters[1].portrait[-1:] == bytes([n]))
    table.settle()
    assert stalled.game == bob.game
    assert len(stalled.messages) < len(bob.messages) - 50


def test_a_guest_keeps_his_token_from_another_computer_at_the_same_address(
    table, monkeypatch, home
):
    player = Player(table.address, CODE)
    table.host.admit(table.until(lambda: table.host.knocks)[0])
    table.until(lambda: "seated" in player.states)
    table.host.close()
    monkeypatch.setenv("LANIK_HOME", str(home / "other"))
    heard, check = [], Gate.check
    monkeypatch.setattr(Gate, "check", lambda *words: heard.append(words) or check(*words))
    other = Hosted(table.session, port=table.address.port)
    assert other.address == table.address
    lost = player.states.count("lost")
    until(lambda: player.states.count("lost") > lost + 1)
    player.guest.close()
    other.close()
    assert heard == []


def test_a_table_is_found_by_name_and_goes_when_it_closes():
    changed = threading.Event()
    beacon, search = (
        Beacon("The <i>attic</i>", lambda: [LOOPBACK], 4321, "f" * 64),
        Search(changed.set),
    )

    def ours():
        return [table for table in search.tables.values() if table.fingerprint == "f" * 64]

    assert until(ours)[0][:2] == ("The <i>attic</i>", (Address(LOOPBACK, 4321),))
    beacon.close()
    until(lambda: not ours())
    search.close()


def test_on_loopback_nothing_is_announced(hosted, monkeypatch):
    made = []
    monkeypatch.setattr("lanik_qt.net.beacon.Beacon", lambda *words: made.append(words))
    assert (hosted(Arena()).address.host, made) == (LOOPBACK, [])


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" 192.168.1.20 ", "192.168.1.20:7463"),
        ("192.168.1.20 : 80", "192.168.1.20:80"),
        ("wss://Attic.local:9/", "attic.local:9"),
        ("::1", "[::1]:7463"),
    ],
)
def test_addresses_as_people_type_them(typed, address):
    assert str(read_address(typed)) == address


@pytest.mark.parametrize("typed", ["", "a:b", "a:70000", "a/b", "me@a", "a..b"])
def test_what_is_no_address(typed):
    with pytest.raises(BadInput, match="is not an address"):
        read_address(typed)
