"""A hosted table: its seats, and who sits in them. All of it runs in the game's thread."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count

from lanik_qt.engine.wishes import Wish
from lanik_qt.model.errors import BadInput
from lanik_qt.model.plane import Point
from lanik_qt.model.progress import Relay
from lanik_qt.model.state import Game, among
from lanik_qt.net import addresses
from lanik_qt.net import messages as m
from lanik_qt.net.addresses import EVERYWHERE, LOOPBACK, Address
from lanik_qt.net.clerk import Clerk, Stage, Waiting
from lanik_qt.net.crier import Crier
from lanik_qt.net.gate import Gate
from lanik_qt.net.register import Register, Seat, keep, key_for, new_code
from lanik_qt.net.server import Link, Server
from lanik_qt.net.stream import Sheaf

MOST_SEATS, MOST_KNOCKS, _MOST_QUEUED = 40, 12, 100


class Host:
    """`post` hands a call to the game's thread. The register is kept under `kept_as`."""

    def __init__(
        self,
        register: Register,
        kept_as: str,
        stage: Stage,
        post: Relay,
        *,
        unattended: bool = False,
    ) -> None:
        self.register, self._kept_as, self._post, self._unattended = (
            register,
            kept_as,
            post,
            unattended,
        )
        self.changed: Callable[[], object] = bool
        self.warned: Callable[[str], object] = print
        self.pinged: Callable[[m.Ping], object] = bool
        self.addresses: list[Address] = []  # the likeliest first
        self.knocks: list[Link] = []
        self.links: dict[str, Link] = {}
        self.waiting: list[Waiting] = []
        self.framing, self.frozen = m.Framing(), False  # of the table screen
        self.eyes: int | None = None  # the only fighter by whose sight it goes
        self._queue: list[tuple[Link, m.Ask]] = []
        self._own: dict[str, tuple[int, ...]] = {}  # as they last saw it
        self._able: dict[str, bool] = {}  # whether one of them can act
        self._sheaf = self._on_screen = Sheaf()
        self._handing, self._game = threading.Lock(), stage.session.game
        self._server: Server | None = None
        self._unannounce: Callable[[], object] = bool
        self.crier = Crier(self._charted, post)
        self.clerk = Clerk(register, stage, self.crier)

    def open(self, *, or_any_port: bool = True) -> None:
        register = self.register
        register.seats = {key: seat for key, seat in register.seats.items() if not seat.passing}
        bind = Address(register.bind, register.port)
        try:
            server = self._server = Server(bind, Gate(register), self, or_any_port=or_any_port)
        except BadInput:
            self.close()
            raise
        register.port, everywhere = server.address.port, server.address.host in (EVERYWHERE, "::")
        hosts = addresses.own_hosts if everywhere else lambda: [server.address.host]
        self._reach_at(hosts())
        if not server.address.loopback:
            from lanik_qt.net.beacon import Beacon

            def moved(now: Sequence[str]) -> None:
                self._post(partial(self._reach_at, now))

            self._unannounce = Beacon(
                register.name, hosts, register.port, server.fingerprint, moved
            ).close
        self.save()

    def _reach_at(self, hosts: Sequence[str]) -> None:
        self.addresses = [Address(host, self.register.port) for host in hosts or [LOOPBACK]]
        self.changed()

    def close(self) -> None:
        server, self._server = self._server, None
        self.crier.close()
        self._unannounce()
        if server:
            server.close()
            self.keep()  # with their logs

    def came(self, link: Link) -> None:
        self._post(partial(self._came, link))

    def heard(self, link: Link, message: m.FromGuest) -> None:
        self._post(partial(self._heard, link, message))

    def left(self, link: Link) -> None:
        self._post(partial(self._left, link))

    def _charted(self, sheaf: Sheaf) -> None:
        """In the mapmaker's thread."""
        self._sheaf = sheaf
        self._hand_out_ground()
        if server := self._server:
            server.stir()

    def _hand_out_ground(self) -> None:
        with self._handing:
            self._on_screen = self._on_screen if self.frozen else self._sheaf
            for key, link in list(self.links.items()):
                seat = self.register.seats.get(key)
                link.sheaf = self._sheaf if seat and not seat.spectator else self._on_screen

    def _came(self, link: Link) -> None:
        if self._server is None:
            return
        key, register = key_for(link.hello.token), self.register
        if seat := register.seats.get(key):
            self._seat(link, seat)
        elif len(register.seats) >= MOST_SEATS or len(self.knocks) >= MOST_KNOCKS:
            link.refusal = m.Refusal("The table is full.")
        elif self._unattended:
            self.admit(link)
        else:
            self.knocks = [*(k for k in self.knocks if k.hello.token != link.hello.token), link]
            link.asides.append(m.Knocked())
        self.publish()

    def admit(self, link: Link) -> None:
        hello, seats = link.hello, self.register.seats
        taken = {"gm", *(seat.name.casefold() for seat in seats.values())}
        stem = m.plain(hello.name)[: m.LONGEST_NAME] or "Guest"
        names = (f"{stem} {n}" if n > 1 else stem for n in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        seat = Seat(key_for(hello.token), name, hello.spectator or self._unattended, hello.passing)
        with self.changing():
            self.knocks = [other for other in self.knocks if other is not link]
            self._seat(link, seats.setdefault(seat.key, seat))
            self.keep()  # before he is told that he has it

    def _seat(self, link: Link, seat: Seat) -> None:
        if earlier := self.links.get(seat.key):
            earlier.refusal = m.Refusal("Your seat has been taken up in another window.")
        self.links[seat.key] = link

    def turn_away(self, link: Link) -> None:
        link.refusal = m.Refusal("The GM did not let you in.")
        self._left(link)

    def revoke(self, seat: Seat) -> None:
        """He knows the code, so there is a new one."""
        with self.changing():
            self.register.code = new_code()
            self._vacate(seat.key)

    def _vacate(self, key: str) -> None:
        self.register.seats.pop(key, None)
        self.crier.forget(key)
        if link := self.links.pop(key, None):
            link.refusal = m.TAKEN_BACK

    def give(self, seat: Seat | None, name: str) -> None:
        """A fighter has one player, or none."""
        with self.changing():
            for each in self.register.seats.values():
                kept = tuple(n for n in each.fighters if n.casefold() != name.casefold())
                if (his := (*kept, name) if each is seat else kept) != each.fighters:
                    each.fighters, each.ready = his, 0
                    if each is not seat:
                        each.tell(f"You no longer play {name}.")

    def _left(self, link: Link) -> None:
        self.knocks = [other for other in self.knocks if other is not link]
        if self.links.get(key := key_for(link.hello.token)) is link:
            del self.links[key]
            if link.hello.passing:
                self._vacate(key)
        self.publish()

    def _heard(self, link: Link, message: m.FromGuest) -> None:
        key = key_for(link.hello.token)
        if self.links.get(key) is not link or not self._server:
            return
        seat = self.register.seats[key]
        if isinstance(message, m.Glass):
            link.glass = message if seat.spectator else None
            self.changed()
        elif isinstance(message, m.Ping):
            if not (seat.spectator or self.clerk.held):
                self.pinged(ping := m.Ping(message.at, seat.name))
                self.ping(ping.at, ping.by)
        elif sum(other is link for other, _ in self._queue) >= _MOST_QUEUED:
            link.refusal = m.Refusal("The GM is busy.", final=False)
            self._left(link)
        else:
            self._queue.append((link, message))
            self.work()

    def ping(self, at: Point, by: str = "GM") -> None:
        for key, link in self.links.items() if not self.clerk.held else ():
            if not (self.frozen and self.register.seats[key].spectator):
                link.asides.append(m.Ping(at, by))
        if self._server:
            self._server.stir()

    @property
    def backlog(self) -> bool:
        return bool(self._queue)

    def work(self) -> None:
        """Each seat's requests in their order. One whose link is gone is sent again."""
        queue, self._queue = self._queue, []
        for link, ask in queue:
            seat = self.register.seats.get(key_for(link.hello.token))
            if not seat or self.links.get(seat.key) is not link or ask.serial <= seat.serial:
                continue
            acts = isinstance(ask.request, Wish) and self.clerk.stage.busy
            if acts or any(other is link for other, _ in self._queue):
                self._queue.append((link, ask))
                continue
            with self.changing():
                self.clerk.deal_with(seat, ask)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Around any change to the register."""
        yield
        self.save()

    def save(self) -> None:
        self.keep()
        self.publish()

    def keep(self) -> None:
        self.register.used = time.time()
        try:
            keep(self._kept_as, self.register)
        except BadInput as error:
            self.warned(f"The seats could not be kept, so a restart would lose them. {error}")

    def publish(self, *, at_once: bool = False) -> None:
        """After any change to the game. `at_once` leaves the GM's own panel for later."""
        if not (server := self._server):
            return
        register, session, held = self.register, self.clerk.stage.session, self.clerk.held
        self._follow(session.game)
        seated = [(register.seats[key], link) for key, link in self.links.items()]
        # One who has dropped out still witnesses what his fighters do.
        present = [
            s for key, s in register.seats.items() if key in self.links or self.crier.knows(key)
        ]
        if present and not held:
            self.crier.read(session, exact=register.exact)
        own, bodies = self._own, session.survey.bodies
        for seat in present:
            if not held:
                own[seat.key] = self.clerk.fighters_of(seat)
                self._able[seat.key] = any(
                    session.judge.can_act(id) for id in own[seat.key] if not bodies[id].fallen
                )
            if held or (seat.spectator and self.frozen):
                self.crier.pass_over(seat.key)
            elif seat.spectator:
                self.crier.tell(seat, [id for id in self.crier.lookout.party if id == self.eyes])
            else:
                self.crier.tell(seat, own[seat.key])
        if not at_once:
            self.waiting = list(self.clerk.waiting(self.waiting))
        company = tuple(
            m.Fellow(seat.name, self.plays(seat), self.is_ready(seat))
            for seat in register.seats.values()
            if not seat.spectator
        )
        for seat, link in seated:
            status = m.Status(
                register.name,
                seat.name,
                seat.spectator,
                seat.serial,
                own.get(seat.key, ()),
                register.exact,
                held,
                tuple(a.request if isinstance(a.request, Wish) else None for a in seat.waiting),
                seat.word,
                company,
                self.framing if seat.spectator else None,
                bool(seat.fighters),
            )
            chat = () if seat.spectator else register.chat
            link.offer = self.crier.last(seat.key)._replace(status=status, chat=chat)
        self._hand_out_ground()
        server.stir(wait=at_once)
        self.crier.chart()
        if not at_once:
            self.changed()

    def plays(self, seat: Seat) -> bool:
        """So that the table waits for him."""
        return seat.key in self.links and self._able.get(seat.key, False)

    def is_ready(self, seat: Seat) -> bool:
        return seat.ready == self.clerk.stage.session.game.segment and not seat.waiting

    def _follow(self, game: Game) -> None:
        """A seat keeps a fighter who is renamed, and is ready for one segment only."""
        before, self._game = self._game, game
        if (before.site, before.segment) != (game.site, game.segment):
            for seat in self.register.seats.values():
                seat.ready = 0
            self.waiting = []  # or a pause would keep them as they were there and then
        if before is game or before.seed != game.seed:
            return
        # One who is sent to another map gets a number if his name is taken there.
        was, are = before.on_all_maps, game.on_all_maps
        now = {
            old.name: new.name
            for id, old in was.items()
            if (new := are.get(id)) and new.name != old.name and among(old.side, game.player_sides)
        }
        for seat in self.register.seats.values() if now else ():
            seat.fighters = tuple(now.get(name, name) for name in seat.fighters)
        if now:
            self.keep()
