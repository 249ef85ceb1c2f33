"""Tables and guests on real loopback sockets."""

import json
import math
import os
import queue
import secrets
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from lanik_qt.net import messages as m
from lanik_qt.net.addresses import LOOPBACK, Address
from lanik_qt.net.guest import Guest, State
from lanik_qt.net.host import Host
from lanik_qt.net.register import Register, key_for
from lanik_qt.net.replica import Replica, Told
from lanik_qt.net.tls import guest_context

CODE = "ABC-234"


def until(holds, meanwhile=bool, patience=30):
    end = time.monotonic() + patience
    while meanwhile() or not (found := holds()):
        assert time.monotonic() < end, "it never came to that"
        time.sleep(0.002)
    return found


class Wire:
    """A guest who speaks the protocol by hand, and keeps every byte that he is sent."""

    def __init__(self, address, name="Ann", code=CODE, token="", version=m.VERSION, **keys):
        self.token, self.serial = token or secrets.token_urlsafe(), 0
        self.bytes, self.messages, self._replica = [], [], Replica()
        self.socket = guest_context().wrap_socket(socket.create_connection(address, 30))
        # With no thread of its own, so that he reads only when a test does.
        self._protocol = ClientProtocol(parse_uri(f"wss://{address}"), max_size=None)
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        while not self._protocol.events_received():
            self._protocol.receive_data(self.socket.recv(2**16))
        self.closed = False
        self.send(m.Hello(version, name, self.token, code, **keys))

    def _flush(self):
        self.socket.settimeout(30)
        with suppress(OSError):  # the host has hung up, which reading finds out
            self.socket.sendall(b"".join(self._protocol.data_to_send()))

    def send(self, message):
        raw = message if isinstance(message, bytes) else msgspec.msgpack.encode(message)
        self._protocol.send_binary(raw)
        self._flush()

    def ask(self, request, segment=None):
        self.serial += 1
        self.send(m.Ask(self.serial, segment or self.game.segment, request))

    def read(self):
        self.socket.setblocking(False)
        while not self.closed:
            try:
                data = self.socket.recv(2**20)
            except ssl.SSLWantReadError:
                break
            except OSError:
                data = b""
            if data:
                self._protocol.receive_data(data)
            self.closed = not data
        self._flush()
        for frame in self._protocol.events_received():
            if frame.opcode is Opcode.BINARY:
                self.bytes.append(raw := bytes(frame.data))
                self.messages.append(new := msgspec.msgpack.decode(raw, type=m.FromHost))
                if isinstance(new, m.News | m.Ground):
                    self._replica.take(new)

    def of(self, kind):
        self.read()
        return [message for message in self.messages if isinstance(message, kind)]

    @property
    def told(self):
        self.read()
        return self._replica.told

    @property
    def game(self):
        return self.told.glimpse.game

    @property
    def names(self):
        return [fighter.name for fighter in self.game.fighters.values()]

    @property
    def log(self):
        return [line.report.text for line in self.told.lines]

    @property
    def refusal(self):
        return until(lambda: self.of(m.Refusal))[0].reason


class Player:
    """The app's own guest, without its window."""

    def __init__(self, address, code, name="Ann"):
        self.told, self.states, self.tiles = Told(), [], []
        self.guest = Guest([address], m.Hello(m.VERSION, name, "", code), self._hear)

    def _hear(self, tidings):
        if isinstance(tidings, Told):
            self.told = tidings
        elif isinstance(tidings, State):
            self.states.append(tidings.kind)
        elif isinstance(tidings, m.Tile):
            self.tiles.append(tidings)


class Cable:
    """A way to a table that can be pulled, and may carry only so many bytes a second from it."""

    def __init__(self, to, speed=math.inf):
        self._to, self.speed, self._ends, self.plugged = to, speed, [], True
        self._socket, self.carried = socket.create_server((LOOPBACK, 0)), 0
        self.address = Address(*self._socket.getsockname())
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._socket.accept()[0]:
                self._ends += (near, far := socket.create_connection(self._to))
                for way in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, slowly):
        with suppress(OSError):
            while data := source.recv(4096):
                if self.plugged:
                    self.carried += slowly * len(data)
                    sink.sendall(data)
                time.sleep(slowly * len(data) / self.speed)
            if self.plugged:
                sink.shutdown(socket.SHUT_RDWR)

    def close(self):
        for end in (self._socket, *self._ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()


class Hosted:
    """An arena as a table, in this process. Nothing is dealt with until a test waits."""

    busy = False

    def __init__(self, arena, port=0, register=None, **settings):
        self.session, self._calls, self.wires = arena, queue.SimpleQueue(), []
        register = register or Register("Test", LOOPBACK, port, CODE, **settings)
        self.host = Host(register, "test", self, self._calls.put)
        self.host.open()
        (self.address,) = self.host.addresses

    def perform(self, command, receipt=""):
        self.session.submit(command)
        self.host.publish()

    def _serve(self):
        while not self._calls.empty():
            self._calls.get()()

    def until(self, holds):
        return until(holds, self._serve)

    def knock(self, *words, **keys):
        self.wires.append(wire := Wire(self.address, *words, **keys))
        return wire

    def seat(self, name="Ann", *fighters, **keys):
        wire = self.knock(name, **keys)
        self.host.admit(self.until(lambda: self.host.knocks)[0])
        for fighter in fighters:
            self.host.give(self.seat_of(name), fighter)
        self.settle()
        return wire

    def seat_of(self, name):
        return next(seat for seat in self.host.register.seats.values() if seat.name == name)

    def settle(self):
        """Until all who are seated have all that is due to them."""
        self.until(lambda: not self.host.crier.mapmaker.busy)
        for wire in self.wires:
            if link := self.host.links.get(key_for(wire.token)):
                self.until(lambda wire=wire, link=link: _has_all(wire, link))

    def act(self, command):
        self.perform(command)
        self.settle()

    def ask(self, wire, request, **keys):
        """Returns what he is told in answer, if anything."""
        number = wire.told.status.word[0]
        wire.ask(request, **keys)
        self.until(lambda: wire.told.status.serial == wire.serial)
        self.settle()
        return wire.told.status.word[1] * (wire.told.status.word[0] != number)

    def close(self):
        for wire in self.wires:
            wire.socket.close()
        self.host.close()


def _shown(glimpse):
    return glimpse and (msgspec.structs.replace(glimpse.game, next_id=0), glimpse.eyeful)


def _has_all(wire, link):
    told, offer, leaves, tiles = wire.told, link.offer, {}, {}
    for message in wire.messages:
        if isinstance(message, m.News) and message.new_map:
            leaves, tiles = {}, {}
        leaves |= dict(message.leaves) if isinstance(message, m.Ground) else {}
        tiles |= {message.at: message} if isinstance(message, m.Tile) else {}
    return (
        (told.status, told.lines, told.chat) == (offer.status, offer.lines, offer.chat)
        and _shown(told.glimpse) == _shown(offer.glimpse)
        and {cell: leaf for cell, leaf in leaves.items() if leaf} == link.sheaf.leaves
        and (not told.glimpse or told.atlas.charted)
        and all(tiles.get(tile.at) == tile for tile in link.sheaf.tiles.values())
    )


class App:
    """The real app in a process of its own. A call is a line of Python, with `gm` at hand."""

    def __init__(self, home, *words):
        script = Path(__file__).with_name("puppet.py")
        self.process = subprocess.Popen(
            [sys.executable, script, *map(str, words)],
            env=os.environ | {"LANIK_HOME": str(home), "QT_QPA_PLATFORM": "offscreen"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __call__(self, line):
        print(line, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def kill(self):
        self.process.kill()
        self.process.communicate()
