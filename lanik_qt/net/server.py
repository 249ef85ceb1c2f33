"""The host's sockets, in a thread of their own. Nothing here touches the game."""

import asyncio
import logging
import socket
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from lanik_qt.model.errors import BadInput
from lanik_qt.net.addresses import Address
from lanik_qt.net.gate import Gate, Pace
from lanik_qt.net.heartbeat import HEARTBEAT, ToGuest
from lanik_qt.net.messages import (
    LARGEST_REQUEST,
    Again,
    FromGuest,
    Glass,
    Hello,
    Knocked,
    Ping,
    Refusal,
)
from lanik_qt.net.stream import Differences, Offer, Sheaf, Stream
from lanik_qt.net.tls import host_context

_TO_GREET, _TO_READ = 10, 60  # seconds
MOST_CONNECTIONS, MOST_STRANGERS_EACH = 100, 16  # the second from one address
_FLUSH = 0.01  # seconds
QUIET = logging.Logger("lanik.net", logging.CRITICAL)  # a stranger's noise is no news to the GM


class Link:
    """One guest's connection. The game's thread sets what he should have."""

    def __init__(self, hello: Hello, sender: str) -> None:
        self.hello, self.sender = hello, sender
        self.offer, self.sheaf = Offer(), Sheaf()
        self.asides: deque[Knocked | Ping] = deque(maxlen=8)
        self.glass: Glass | None = None
        self.refusal: Refusal | None = None
        self.stirred = asyncio.Event()


class Doorman(Protocol):
    """Each is called in the sockets' thread."""

    def came(self, link: Link) -> None: ...

    def heard(self, link: Link, message: FromGuest) -> None: ...

    def left(self, link: Link) -> None: ...


def listen(bind: Address, *, or_any_port: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in bind.host else socket.AF_INET
    try:
        return socket.create_server(bind, family=family)
    except OSError as error:
        if or_any_port and bind.port:
            return listen(Address(bind.host, 0), or_any_port=False)
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise BadInput(f"No table can be hosted at {bind}: {cause}.") from None


class Server:
    def __init__(self, bind: Address, gate: Gate, doorman: Doorman, *, or_any_port: bool) -> None:
        self._context, self.fingerprint = host_context()
        self._socket = listen(bind, or_any_port=or_any_port)
        self.address = Address(*self._socket.getsockname()[:2])
        self._gate, self._doorman = gate, doorman
        self._links: set[Link] = set()
        self._strangers: list[str] = []
        self._differences = Differences()
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stir(self, *, wait: bool = False) -> None:
        """To `wait` lets the news go out before the GM's own window takes the interpreter."""
        done = threading.Event()

        def stirring() -> None:
            for link in self._links:
                link.stirred.set()
            self._loop.call_soon(done.set)

        self._soon(stirring)
        if wait:
            done.wait(_FLUSH)

    def close(self) -> None:
        self._soon(self._closing.set)
        self._thread.join(2)

    def _soon(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # it has closed
            self._loop.call_soon_threadsafe(call)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            self._loop.set_exception_handler(lambda *_: None)  # failed handshakes
            runner.run(self._serve())

    async def _serve(self) -> None:
        server = await serve(
            self._attend,
            sock=self._socket,
            ssl=self._context,
            create_connection=ToGuest,
            origins=[None],  # so that no web page can knock
            compression=None,
            server_header=None,
            open_timeout=_TO_GREET,
            ping_interval=HEARTBEAT,
            ping_timeout=_TO_READ,
            close_timeout=1,
            max_size=LARGEST_REQUEST,
            max_queue=4,
            logger=QUIET,
        )
        await self._closing.wait()
        server.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 0.3)
        for connection in server.connections:
            connection.transport.abort()

    async def _attend(self, connection: ServerConnection) -> None:
        sender = connection.remote_address[0]
        full = len(self._links) + len(self._strangers) >= MOST_CONNECTIONS
        with suppress(
            ConnectionClosed, TimeoutError, msgspec.DecodeError, UnicodeError, RecursionError
        ):
            if full or self._strangers.count(sender) >= MOST_STRANGERS_EACH:
                await connection.send(msgspec.msgpack.encode(Refusal("The table is busy.", False)))
                return
            self._strangers.append(sender)
            try:
                first = await asyncio.wait_for(connection.recv(decode=False), _TO_GREET)
            finally:
                self._strangers.remove(sender)
            if isinstance(answer := self._gate.check(first, sender), Refusal):
                await connection.send(msgspec.msgpack.encode(answer))
            else:
                await self._converse(connection, Link(answer, sender))

    async def _converse(self, connection: ServerConnection, link: Link) -> None:
        pace, decoder = Pace(), msgspec.msgpack.Decoder(FromGuest)
        self._links.add(link)
        self._doorman.came(link)
        telling = asyncio.create_task(self._tell(connection, link))
        try:
            while not link.refusal:
                message = await connection.recv(decode=False)
                self._doorman.heard(link, decoder.decode(message))
                await asyncio.sleep(pace.delay(len(message)))
            await asyncio.wait([telling], timeout=1)
        finally:
            telling.cancel()
            self._links.remove(link)
            self._doorman.left(link)

    async def _tell(self, connection: ServerConnection, link: Link) -> None:
        """One who does not read holds up this task alone."""
        stream, on_its_way = Stream(self._differences), set[asyncio.Future[float]]()
        with suppress(ConnectionClosed):
            while not link.refusal:
                link.stirred.clear()
                if (
                    message := link.asides.popleft()
                    if link.asides
                    else stream.next(link.offer, link.sheaf)
                ):
                    await connection.send(msgspec.msgpack.encode(message))
                elif not on_its_way and (tile := stream.next_tile(link.offer, link.sheaf)):
                    # One at a time, or on a slow link an act would wait behind the whole picture.
                    held = link.hello.tiles and tile.digest in link.hello.tiles
                    await connection.send(
                        msgspec.msgpack.encode(Again(tile.digest) if held else tile)
                    )
                    on_its_way.add(receipt := asyncio.ensure_future(await connection.ping()))
                    receipt.add_done_callback(on_its_way.remove)
                    receipt.add_done_callback(lambda _: link.stirred.set())
                else:
                    await link.stirred.wait()
                await asyncio.sleep(0)
            await connection.send(msgspec.msgpack.encode(link.refusal))
            await connection.close()
