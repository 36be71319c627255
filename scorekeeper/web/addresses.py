"""Addresses that another phone can open, and their QR codes."""

import ipaddress
import re
from functools import lru_cache
from time import monotonic
from typing import Any

import ifaddr
import segno
from flask import Response, current_app, request, url_for

ALL_INTERFACES = ("0.0.0.0", "::")
_THIS_COMPUTER = re.compile(r"(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])(:\d+)?", re.IGNORECASE)
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "tun",
    "utun",
    "hyper-v",
    "virtualbox",
    "vmware",
)


def lan_address() -> str:
    """This computer's likeliest address on the Wi-Fi, from its interfaces, without connecting anywhere."""
    candidates = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (address := ipaddress.ip_address(ip.ip)).is_loopback:
                virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                candidates.append((address.is_link_local, virtual, not ip.ip.startswith("192.168."), ip.ip))
    return min(candidates)[-1] if candidates else "localhost"


@lru_cache(maxsize=1)
def _recent_lan_address(_minute: int) -> str:
    return lan_address()


def server_url(host: str, port: int) -> str:
    """Where to find a server that listens there."""
    host = lan_address() if host in ALL_INTERFACES else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def public_url(endpoint: str, **values: Any) -> str:
    """A full address for sharing. Browsing localhost still gives one that phones can reach."""
    path = url_for(endpoint, **values)
    if configured := current_app.config["SETTINGS"].public_url:
        return f"{configured}{path.removeprefix(request.script_root)}"
    host = request.host
    # A server that listens on loopback alone has no better address.
    if (local := _THIS_COMPUTER.fullmatch(host)) and current_app.config.get("ON_ALL_INTERFACES", True):
        host = _recent_lan_address(int(monotonic() // 60)) + (local[1] or "")
    return f"{request.scheme}://{host}{path}"


def qr_response(url: str) -> Response:
    svg = segno.make(url, error="m").svg_inline(light="#fff", omitsize=True)
    return Response(
        svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), mimetype="image/svg+xml"
    )
