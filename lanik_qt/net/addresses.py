"""Where a table is."""

from collections.abc import Iterable
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from lanik_qt.model.errors import BadInput

PORT, EVERYWHERE, LOOPBACK = 7463, "0.0.0.0", "127.0.0.1"


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


def read_address(typed: str, port: int = PORT) -> Address:
    """`port` is for an address that has none."""
    words = "".join(typed.split()).rpartition("//")[2].rstrip("/")
    try:
        parts = urlsplit(
            f"//[{words}]" if words.count(":") > 1 and "[" not in words else f"//{words}"
        )
        if parts.hostname and parts.hostname.encode("idna") and not (parts.path or parts.username):
            return Address(parts.hostname, port if parts.port is None else parts.port)
    except ValueError:
        pass
    raise BadInput(f"“{typed[:80]}” is not an address. One looks like 192.168.1.20:{PORT}.")


def own_hosts() -> list[str]:
    """This computer's on its networks, the likeliest first."""
    found = {ip.ip: 0 for a in ifaddr.get_adapters() for ip in a.ips if isinstance(ip.ip, str)}
    return likeliest_first(host for host in found if not ip_address(host).is_loopback)


def likeliest_first(hosts: Iterable[str]) -> list[str]:
    """A computer is number 1 on its virtual networks, which tend to take 172. Homes take 192."""

    def doubt(host: str) -> tuple[bool, bool, int]:
        ip = ip_address(host)
        return ip.is_link_local, ip.packed[-1] == 1, {192: 0, 172: 2}.get(ip.packed[0], 1)

    return sorted(hosts, key=doubt)
