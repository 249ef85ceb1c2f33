"""Hosts and guests in processes of their own."""

import json
import signal
import subprocess
import sys

import pytest
import tomli_w
from msgspec import msgpack

from arena import hero, orc, wall
from lanik_qt.engine.wishes import Do, Face, Walk
from lanik_qt.net import messages as m
from lanik_qt.net.addresses import read_address
from seats import App, Player, Wire, until

HOST = "window.hosting.host"
SEED = 7_654_321_987_654


@pytest.fixture
def scenario(tmp_path):
    walls = [wall((10, 0), (10, 10)), wall((13.37, 2), (13.37, 8))]
    notes = [{"at": [5, 5], "text": "Trapdoor"}]
    fighters = [hero("H", 2, 5), orc("Guard", 8, 8), orc("Spy", 5, 2, hidden=True)]
    board = {"size": [20, 10], "walls": walls, "notes": notes}
    table = {"seed": SEED, "map": board, "fighters": [*fighters, orc("Lurker", 15, 5)]}
    (path := tmp_path / "crypt.toml").write_text(tomli_w.dumps(table))
    return path


@pytest.fixture
def apps(tmp_path):
    started = []

    def start(who, *words):
        started.append(App(tmp_path / who, *words))
        return started[-1]

    yield start
    for app in started:
        app.kill()


def lanik(*words):
    return [sys.executable, "-m", "lanik_qt", *map(str, words)]


def test_host_and_join_on_the_command_line(scenario):
    command = lanik("host", scenario, "--bind", "127.0.0.1:0", "--json")
    with subprocess.Popen(command, stdout=subprocess.PIPE) as host:
        try:
            address, code = json.loads(host.stdout.readline()).values()
            right, wrong = (
                subprocess.run(lanik("join", address, each, "--json"), capture_output=True)
                for each in (code, "AAA-AAA")
            )
            wire = Wire(read_address(address), code=code)
            until(lambda: wire.told.atlas and wire.told.atlas.charted)
        finally:
            host.kill()
    seen = json.loads(right.stdout)
    assert [(f["name"], "health" in f) for f in seen["fighters"]] == [("H", True), ("Guard", False)]
    assert (wrong.returncode, b"wrong code" in wrong.stderr) == (2, True)
    assert wire.told.status.spectator
    secrets = (b"Spy", b"Lurker", b"Trapdoor", b"Crypt", b"%d" % SEED, SEED.to_bytes(8))
    secrets += (b"13.37", msgpack.encode(13.37))
    assert [each for each in (b"Guard", *secrets) if each in b"".join(wire.bytes)] == [b"Guard"]


def hosting(gm):
    gm("gm.window.host()")
    return read_address(gm("str(window.hosting.host.addresses[0])")), gm(f"{HOST}.register.code")


def let_in(gm, fighter):
    until(lambda: gm("len(window.hosting.panel.requests)"))
    gm("window.hosting.panel.requests[0][0].click()")
    gm(f"{HOST}.give(list({HOST}.register.seats.values())[-1], {fighter!r})")


def test_no_request_is_lost_or_doubled_when_the_gms_app_is_killed(apps, scenario):
    gm = apps("gm", scenario)
    ann = Player(*hosting(gm))
    let_in(gm, "H")
    until(lambda: ann.told.status and ann.told.status.own)
    for round in range(2):
        for n in range(12):
            ann.guest.ask(Face(1, 100 + 12 * round + n), 1)
        until(lambda round=round: ann.told.status.serial > 12 * round + 2)
        gm.kill()
        gm = apps("gm")
    ann.guest.ask(Walk(1, ((2, 5), (3, 5))), 1)
    until(lambda: ann.told.glimpse and ann.told.glimpse.game.fighters[1].at == (3, 5))
    ann.guest.close()
    turns = gm("[(h := gm.desk.session.history).game_at(n).fighters[1].facing for n in range(25)]")
    assert (turns[1:], gm("gm.desk.session.history.cursor")) == ([*range(100, 124)], 25)


def test_a_kill_between_the_act_and_the_seats_record_does_not_double_it(apps, scenario):
    gm = apps("gm", scenario)
    ann = Player(*hosting(gm))
    let_in(gm, "H")
    until(lambda: "seated" in ann.states)
    gm("window.display().adjust('frozen', True)")
    gm(f"setattr({HOST}, 'keep', lambda: __import__('os')._exit(9))")
    ann.guest.ask(Do(1, "hold"), 1)  # twice would take it back
    gm.process.wait(30)
    gm = apps("gm")
    ann.guest.ask(m.Say("back"), 1)
    until(lambda: ann.told.chat)
    ann.guest.close()
    assert gm(f"gm.desk.session.history.cursor, {HOST}.framing.blackout") == [1, True]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no way to stop a process")
def test_a_laptop_that_has_slept_catches_up_by_itself(apps, scenario):
    gm = apps("gm", scenario)
    ann = apps("ann", "join", *hosting(gm), "--name", "Ann")
    let_in(gm, "H")
    page = "window.join().seat.page"
    until(lambda: ann(f"bool(window.join().seat and {page} and {page}.desk.own)"))
    ann.process.send_signal(signal.SIGSTOP)
    gm(f"{HOST}.close(), setattr(window.hosting, 'host', None), window.host(again=True)")
    gm("gm.drag('Guard', (7, 6)), gm.key('Space')")
    ann.process.send_signal(signal.SIGCONT)
    until(lambda: ann(f"{page}.desk.game.segment") == gm("gm.game.segment") == 2)
    assert ann(f"{page}.desk.game.fighters[2].at") == gm("gm['Guard'].at") != [8, 8]
