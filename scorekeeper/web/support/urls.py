"""Builds addresses that another phone can open, and their QR codes."""

import re
from typing import Any

import segno
from cachetools.func import ttl_cache
from flask import Response, current_app, request, url_for

from scorekeeper.web.support.network import lan_addresses

ALL_INTERFACES = ("0.0.0.0", "::")
_THIS_COMPUTER = re.compile(
    r"(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])(?P<port>:\d+)?", re.IGNORECASE
)


def is_this_computer(host_and_port: str) -> bool:
    """Whether the host is a loopback address, which no phone can reach."""
    return bool(_THIS_COMPUTER.fullmatch(host_and_port))


def lan_address() -> str:
    """Returns this computer's likeliest address on the Wi-Fi."""
    addresses = lan_addresses()
    return addresses[0].ip if addresses else "localhost"


@ttl_cache(ttl=60)  # reading the table of routes is too slow for every page
def _recent_lan_address() -> str:
    return lan_address()


def server_url(host: str, port: int) -> str:
    """Returns the address at which phones reach a server that listens on this host and port."""
    host = lan_address() if host in ALL_INTERFACES else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def public_url(endpoint: str, **values: Any) -> str:
    """Returns a full address for sharing. Browsing localhost still gives one that phones can reach."""
    path = url_for(endpoint, **values)
    configured = current_app.config["SETTINGS"].public_url
    if configured:
        return f"{configured}{path.removeprefix(request.script_root)}"
    host = request.host
    loopback = _THIS_COMPUTER.fullmatch(host)
    # A server that listens on loopback alone has no better address.
    if loopback and current_app.config.get("ON_ALL_INTERFACES", True):
        host = _recent_lan_address() + (loopback["port"] or "")
    return f"{request.scheme}://{host}{path}"


def qr_response(url: str) -> Response:
    svg = segno.make(url, error="m").svg_inline(light="#fff", omitsize=True)
    return Response(
        svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), mimetype="image/svg+xml"
    )
