"""A guest's connection, in a thread of its own. It comes back by itself for as long as it may."""

import asyncio
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import Literal, NamedTuple

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from lanik_qt.model.errors import BadInput
from lanik_qt.net import messages as m
from lanik_qt.net.addresses import Address
from lanik_qt.net.heartbeat import HEARTBEAT, ToHost
from lanik_qt.net.register import Ticket, Wallet, keep, read
from lanik_qt.net.replica import Replica, Told
from lanik_qt.net.server import QUIET
from lanik_qt.net.tls import fingerprint, guest_context

_RETRY, _LOOK, _DIAL = 0.5, 1.5, 4  # seconds
_MOST_TICKETS = 20


class State(NamedTuple):
    kind: Literal["knocking", "seated", "lost", "refused"]
    reason: str = ""


Tidings = State | Told | m.Tile | m.Ping


class Guest:
    """`tell` is called in its thread. One who is `passing` keeps no ticket, and does not return."""

    def __init__(
        self,
        addresses: Sequence[Address],
        hello: m.Hello,
        tell: Callable[[Tidings], object],
    ) -> None:
        self._addresses, self._hello, self._tell = list(addresses), hello, tell
        self._ticket: Ticket | None = None  # once he has had the seat
        self._knocked = False
        self._outbox: list[m.Ask] = []
        self._tiles: dict[tuple[int, int], m.Tile] = {}  # the latest at each place, oldest first
        self._serial = 0
        self._connection: ClientConnection | None = None  # while he is seated
        self._loop, self._sending = asyncio.new_event_loop(), asyncio.Lock()
        self._task = self._loop.create_task(self._stay())
        self._sends: set[asyncio.Task[None]] = set()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def ask(self, request: m.Request, segment: int) -> None:
        """It is sent again on each new connection, until the host has dealt with it."""

        def number() -> None:
            self._serial += 1
            self._outbox.append(ask := m.Ask(self._serial, segment, request))
            self._send(ask)

        self._soon(number)

    def mention(self, aside: m.Ping | m.Glass) -> None:
        self._soon(lambda: self._send(aside))

    def close(self) -> None:
        self._tell = bool
        self._soon(self._task.cancel)
        self._thread.join(1)

    def _soon(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # it has ended
            self._loop.call_soon_threadsafe(call)

    def _send(self, message: m.FromGuest) -> None:
        async def send(connection: ClientConnection) -> None:
            with suppress(WebSocketException):
                async with self._sending:
                    await connection.send(msgspec.msgpack.encode(message))

        if self._connection:
            self._sends.add(task := asyncio.create_task(send(self._connection)))
            task.add_done_callback(self._sends.remove)

    def _run(self) -> None:
        with suppress(asyncio.CancelledError), asyncio.Runner(loop_factory=lambda: self._loop):
            self._loop.run_until_complete(self._task)

    async def _stay(self) -> None:
        for tries in count(1):
            why = ""
            for address in list(self._addresses):
                try:
                    refusal = await self._visit(address)
                except (OSError, WebSocketException) as error:
                    refusal = m.Refusal(_silence(address, error), False)
                except (msgspec.DecodeError, UnicodeError, RecursionError, BadInput) as error:
                    refusal = m.Refusal(f"The table sent what makes no sense: {error}")
                self._connection, why = None, refusal.reason
                if refusal.final:
                    self._tell(State("refused", why))
                    return
            if not (self._ticket or self._knocked) or self._hello.passing:
                self._tell(State("refused", why))
                return
            self._tell(State("lost", why))
            if self._ticket and tries % 2 == 0 and not self._addresses[0].loopback:
                await self._look_for(self._ticket)
            await asyncio.sleep(_RETRY)

    async def _look_for(self, ticket: Ticket) -> None:
        """The GM's computer may have got another address."""
        from lanik_qt.net.beacon import Search

        search = Search()
        try:
            await asyncio.sleep(_LOOK)
        finally:
            search.close()
        his = (t for t in search.tables.values() if t.fingerprint == ticket.fingerprint)
        found = [address for table in his for address in table.addresses]
        self._addresses = list(dict.fromkeys([*found, *self._addresses]))[:4]

    async def _visit(self, address: Address) -> m.Refusal:
        async with connect(
            f"wss://{address}",
            ssl=guest_context(),
            proxy=None,
            compression=None,
            user_agent_header=None,
            open_timeout=_DIAL,
            ping_interval=HEARTBEAT,
            ping_timeout=None,
            create_connection=ToHost,
            close_timeout=0.3,
            max_size=m.LARGEST_NEWS,
            logger=QUIET,
        ) as connection:
            met = fingerprint(connection.transport.get_extra_info("ssl_object").getpeercert(True))
            if self._ticket and self._ticket.fingerprint != met:
                return m.Refusal(f"Another computer answers at {address}.", False)
            ticket = self._ticket or self._ticket_for(met)
            held = {tile.digest: tile for tile in self._tiles.values()}
            # Once he has a seat he keeps the code to himself.
            hello = msgspec.structs.replace(
                self._hello,
                token=ticket.token,
                code="" if self._ticket else self._hello.code,
                tiles=frozenset(held),
            )
            await connection.send(msgspec.msgpack.encode(hello))
            replica, decoder = Replica(), msgspec.msgpack.Decoder(m.FromHost)
            while True:
                match decoder.decode(await connection.recv(decode=False)):
                    case m.Refusal() as refusal:
                        if refusal in (m.NO_SEAT, m.TAKEN_BACK):
                            ticket.address = ""
                            self._pocket(ticket)
                        return refusal
                    case m.Knocked():
                        self._knocked = True
                        self._pocket(ticket)  # he may be let in while he is cut off
                        self._tell(State("knocking"))
                    case m.Tile() as tile:
                        self._lay(tile)
                    case m.Again(digest):
                        if digest not in held:
                            raise BadInput("it names a tile that was never sent")
                        self._lay(held[digest])
                    case m.Ping() as ping:
                        self._tell(ping)
                    case news:
                        told = replica.take(news)
                        if told.status:
                            self._settle(told.status, connection, ticket, address)
                            self._tell(told)

    def _lay(self, tile: m.Tile) -> None:
        self._tiles.pop(tile.at, None)
        self._tiles[tile.at] = tile
        if len(self._tiles) > m.MOST_TILES:
            del self._tiles[next(iter(self._tiles))]
        self._tell(tile)

    def _ticket_for(self, met: str) -> Ticket:
        """A token goes only to the computer that it was made for."""
        hello = self._hello
        his = (met, hello.name.casefold(), hello.spectator)
        tickets = () if hello.passing else read("wallet", Wallet).tickets
        kept = (t for t in tickets if (t.fingerprint, t.name.casefold(), t.spectator) == his)
        return next(kept, None) or Ticket(met, hello.name, hello.spectator, secrets.token_urlsafe())

    def _settle(
        self, status: m.Status, connection: ClientConnection, ticket: Ticket, address: Address
    ) -> None:
        self._serial = max(self._serial, status.serial)
        self._outbox = [ask for ask in self._outbox if ask.serial > status.serial]
        if self._connection:
            return
        self._connection, self._ticket = connection, ticket
        self._addresses = list(dict.fromkeys([address, *self._addresses]))
        for ask in self._outbox:
            self._send(ask)
        ticket.table, ticket.address = status.table, str(address)
        self._pocket(ticket)
        self._tell(State("seated"))

    def _pocket(self, ticket: Ticket) -> None:
        if not self._hello.passing:
            others = [t for t in read("wallet", Wallet).tickets if t.token != ticket.token]
            with suppress(BadInput):  # he has the seat for this evening all the same
                keep("wallet", Wallet(ticket.name, [ticket, *others][:_MOST_TICKETS]))


def _silence(address: Address, error: Exception) -> str:
    if isinstance(error, ConnectionRefusedError):
        return f"No table is open at {address}."
    if isinstance(error, TimeoutError):
        return f"Nothing answers at {address}. Is it on this network, and let through its firewall?"
    return f"No table could be reached at {address}."
