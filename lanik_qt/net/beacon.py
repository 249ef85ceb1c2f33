"""Announcing a table on the local network, and finding one, by multicast DNS."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import NamedTuple

from zeroconf import Error, IPVersion, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from lanik_qt.net import addresses
from lanik_qt.net.addresses import Address, likeliest_first
from lanik_qt.net.messages import plain

_SERVICE = "_lanik._tcp.local."
_MOST = 50
_LOOK_AGAIN = 2  # seconds
Hosts = Callable[[], Sequence[str]]
# A table can do without: its address can be typed.
_FAILURES = OSError, RuntimeError, Error


class Found(NamedTuple):
    name: str
    addresses: tuple[Address, ...]
    fingerprint: str  # as it claims


def _roam(
    hosts: Hosts,
    moved: Callable[[Sequence[str]], object],
    work: Callable[[Zeroconf, Sequence[str]], AbstractContextManager[object]],
) -> threading.Event:
    """Begins the work afresh whenever this computer's addresses change, until that is set."""
    done = threading.Event()

    def follow() -> None:
        while not done.is_set():
            moved(now := hosts())
            with suppress(*_FAILURES), ExitStack() as stack:
                with suppress(*_FAILURES):
                    if now:
                        zeroconf = Zeroconf(list(now), ip_version=IPVersion.V4Only)
                        stack.enter_context(work(stack.enter_context(zeroconf), now))
                while not done.wait(_LOOK_AGAIN) and hosts() == now:
                    pass

    threading.Thread(target=follow, daemon=True).start()
    return done


class Beacon:
    """It tells the table's name and where it is, and never the code."""

    def __init__(
        self,
        name: str,
        hosts: Hosts,
        port: int,
        fingerprint: str,
        moved: Callable[[Sequence[str]], object] = bool,
    ) -> None:
        """`moved` is called from another thread."""
        self._name, self._port, self._fingerprint = name, port, fingerprint
        self.close = _roam(hosts, moved, self._shining).set

    @contextmanager
    def _shining(self, zeroconf: Zeroconf, hosts: Sequence[str]) -> Iterator[None]:
        label = f"lanik-{self._fingerprint[:12]}-{self._port}"
        info = ServiceInfo(
            _SERVICE,
            f"{label}.{_SERVICE}",
            self._port,
            properties={"name": self._name, "id": self._fingerprint},
            server=f"{label}.local.",
            parsed_addresses=list(hosts),
        )
        # After a crash, others still have this very name in mind.
        zeroconf.register_service(info, cooperating_responders=True)
        yield


class Search:
    """`changed` is called from another thread."""

    def __init__(self, changed: Callable[[], object] = bool) -> None:
        self.tables: dict[str, Found] = {}
        self._changed = changed
        self._done = _roam(addresses.own_hosts, self._forget, self._browsing)

    def _forget(self, _hosts: object) -> None:
        self.tables = {}
        self._changed()

    def _browsing(self, zeroconf: Zeroconf, _hosts: object) -> ServiceBrowser:
        return ServiceBrowser(zeroconf, _SERVICE, [self._heard])

    def _heard(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        tables, info = {n: table for n, table in self.tables.items() if n != name}, None
        if state_change is not ServiceStateChange.Removed and len(tables) < _MOST:
            with suppress(Error):
                info = zeroconf.get_service_info(service_type, name, 1500)
        if info and info.port and (hosts := info.parsed_addresses(IPVersion.V4Only)):
            told = info.decoded_properties
            places = (Address(host, info.port) for host in likeliest_first(hosts)[:8])
            title = plain(told.get("name") or "")[:60] or "A table"
            tables[name] = Found(title, tuple(places), told.get("id") or "")
        self.tables = tables
        self._changed()

    def close(self) -> None:
        self._changed = bool
        self._done.set()
