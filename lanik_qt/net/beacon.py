"""Announcing a table on the local network, and finding one, by multicast DNS."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from zeroconf import Error, IPVersion, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from lanik_qt.net import addresses
from lanik_qt.net.addresses import Address
from lanik_qt.net.messages import plain

_SERVICE = "_lanik._tcp.local."
_MOST = 50


class Found(NamedTuple):
    name: str
    addresses: tuple[Address, ...]
    fingerprint: str  # as it claims


def _open(hosts: Sequence[str]) -> Zeroconf | None:
    """A table can do without: its address can be typed."""
    with suppress(OSError, RuntimeError, Error):
        return Zeroconf(list(hosts), ip_version=IPVersion.V4Only) if hosts else None
    return None


class Beacon:
    """It tells the table's name and where it is, and never the code."""

    def __init__(self, name: str, hosts: Sequence[str], port: int, fingerprint: str) -> None:
        label = f"lanik-{fingerprint[:12]}-{port}"
        info = ServiceInfo(
            _SERVICE,
            f"{label}.{_SERVICE}",
            port,
            properties={"name": name, "id": fingerprint},
            server=f"{label}.local.",
            parsed_addresses=list(hosts),
        )
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._shine, args=(hosts, info), daemon=True)
        self._thread.start()

    def _shine(self, hosts: Sequence[str], info: ServiceInfo) -> None:
        if zeroconf := _open(hosts):
            with suppress(OSError, Error), zeroconf:
                # After a crash, others still have this very name in mind.
                zeroconf.register_service(info, cooperating_responders=True)
                self._done.wait()

    def close(self) -> None:
        self._done.set()


class Search:
    """`changed` is called from another thread."""

    def __init__(self, changed: Callable[[], object] = bool) -> None:
        self.tables: dict[str, Found] = {}
        self._changed, self._zeroconf = changed, _open(addresses.own_hosts())
        self._browser = self._zeroconf and ServiceBrowser(self._zeroconf, _SERVICE, [self._heard])

    def _heard(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        tables, info = {n: table for n, table in self.tables.items() if n != name}, None
        if state_change is not ServiceStateChange.Removed and len(tables) < _MOST:
            with suppress(Error):
                info = zeroconf.get_service_info(service_type, name, 1500)
        if info and info.port and (hosts := info.parsed_addresses(IPVersion.V4Only)):
            told, places = info.decoded_properties, (Address(host, info.port) for host in hosts[:8])
            title = plain(told.get("name") or "")[:60] or "A table"
            tables[name] = Found(title, tuple(places), told.get("id") or "")
        self.tables = tables
        self._changed()

    def close(self) -> None:
        self._changed = bool
        threading.Thread(target=self._shut, daemon=True).start()

    def _shut(self) -> None:
        if self._browser and self._zeroconf:
            self._browser.cancel()
            self._zeroconf.close()
