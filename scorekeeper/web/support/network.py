"""Finds this computer's addresses on the local network, from its adapters and its table of routes."""

import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import NamedTuple

import ifaddr

# A VPN often takes the default route, but no phone in the room is on it.
_VPN_PREFIXES = ("tun", "utun", "tap", "wg", "ppp", "ipsec", "zt", "gpd", "cscotun", "nordlynx", "proton")
_VPN_WORDS = ("vpn", "tunnel", "wintun", "tailscale", "zerotier", "anyconnect", "pangp", "fortinet")
_VIRTUAL_PREFIXES = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vm", "hyper-v", "virtualbox")
# On an IPv6-only network a system gives itself one of these (RFC 7335). No other device can reach it.
_SELF_TRANSLATED = ip_network("192.0.0.0/29")


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


@dataclass(frozen=True)
class Route:
    through: str  # an adapter's name or, on Windows, its address
    to_router: bool  # a default route with a gateway. A tunnel's usually has none
    metric: int = 0


class _Drawbacks(NamedTuple):
    """What counts against an address, the gravest first."""

    is_link_local: bool
    is_vpn: bool
    default_route_metric: float
    is_virtual: bool
    is_unplugged: bool
    is_outside_home_range: bool


def lan_addresses() -> list[Address]:
    """Returns the addresses that a phone might reach, the likeliest first."""
    return [address for address in _all_addresses() if ip_address(address.ip) not in _SELF_TRANSLATED]


def is_on_ipv6_only() -> bool:
    """Whether the network that phones are likeliest to be on gives this computer no address for them."""
    addresses = _all_addresses()
    return bool(addresses) and ip_address(addresses[0].ip) in _SELF_TRANSLATED


def _all_addresses() -> list[Address]:
    addresses = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not ip_address(ip.ip).is_loopback:
                addresses.append(Address(ip.ip, adapter.nice_name))
    return ranked(addresses, read_routes())


def ranked(addresses: list[Address], routes: list[Route]) -> list[Address]:
    """Sorts the addresses by their drawbacks, the likeliest to reach a phone first."""
    return sorted(addresses, key=lambda address: (_drawbacks(address, routes), address.ip))


def _drawbacks(address: Address, routes: list[Route]) -> _Drawbacks:
    name = address.adapter.lower()
    own_routes = [route for route in routes if route.through in (address.adapter, address.ip)]
    metrics = [route.metric for route in own_routes if route.to_router]
    return _Drawbacks(
        is_link_local=ip_address(address.ip).is_link_local,
        is_vpn=name.startswith(_VPN_PREFIXES) or any(word in name for word in _VPN_WORDS),
        default_route_metric=min(metrics, default=float("inf")),
        is_virtual=name.startswith(_VIRTUAL_PREFIXES),
        is_unplugged=not own_routes,
        is_outside_home_range=not address.ip.startswith("192.168."),
    )


def read_routes() -> list[Route]:
    """Returns the system's routes, or none if they cannot be read."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            routes = linux_routes(Path("/proc/net/route").read_text())
            return [route for route in routes if not _is_unplugged(route.through)]
        if sys.platform == "win32":
            return windows_routes(_output("route", "print", "-4"))
        return mac_routes(_output("/usr/sbin/netstat", "-rn", "-f", "inet"))
    return []


def linux_routes(table: str) -> list[Route]:
    routes = []
    for line in table.splitlines()[1:]:
        adapter, _destination, gateway, _flags, _references, _use, metric, mask, *_ = line.split()
        is_default, has_gateway = int(mask, 16) == 0, int(gateway, 16) != 0
        routes.append(Route(adapter, to_router=is_default and has_gateway, metric=int(metric)))
    return routes


def mac_routes(table: str) -> list[Route]:
    """Parses netstat's table. It has no metrics: the preferred route stands first."""
    routes: list[Route] = []
    column = None
    for cells in map(str.split, table.splitlines()):
        if "Netif" in cells:
            column = cells.index("Netif")
        elif column and len(cells) > column:
            destination, gateway = cells[:2]
            to_router = destination == "default" and _is_ip(gateway)
            routes.append(Route(cells[column], to_router, metric=len(routes)))
    return routes


def windows_routes(table: str) -> list[Route]:
    """Parses `route print` by each row's shape, since its words are in the system's language."""
    routes = []
    for cells in map(str.split, table.splitlines()):
        if len(cells) < 5:
            continue
        destination, mask, gateway, *_, interface, metric = cells
        if _is_ip(destination) and _is_ip(interface) and metric.isdecimal():
            routes.append(
                Route(interface, to_router=mask == "0.0.0.0" and _is_ip(gateway), metric=int(metric))
            )
    return routes


def _is_unplugged(adapter: str) -> bool:
    """Whether the adapter is down. Linux keeps the routes of one whose cable is out."""
    state = Path("/sys/class/net", adapter, "operstate")
    return state.exists() and state.read_text().strip() in ("down", "lowerlayerdown", "dormant")


def _is_ip(text: str) -> bool:
    with suppress(ValueError):
        return ip_address(text).version == 4
    return False


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, timeout=5).stdout.decode("ascii", "replace")
