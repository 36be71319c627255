"""Middleware for running behind a reverse proxy: its forwarded headers, and a path prefix."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.settings import Settings


def install(app: Flask, settings: Settings) -> None:
    wsgi: WSGIApplication = app.wsgi_app
    if settings.prefix:
        wsgi = _under_prefix(wsgi, settings.prefix)
    if settings.trusted_proxies:
        wsgi = _trusting_proxies(wsgi, settings)
    app.wsgi_app = wsgi  # type: ignore[method-assign, assignment]


def _under_prefix(wsgi: WSGIApplication, prefix: str) -> WSGIApplication:
    """Mounts the app at the prefix, whether the proxy passes that on or cuts it off."""

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("SCRIPT_NAME", "") + environ.get("PATH_INFO", "")
        if path == prefix or path.startswith(f"{prefix}/"):
            path = path.removeprefix(prefix)
        environ.update(SCRIPT_NAME=prefix, PATH_INFO=path or "/")
        return wsgi(environ, start_response)

    return mounted


def _trusting_proxies(wsgi: WSGIApplication, settings: Settings) -> WSGIApplication:
    """Believes X-Forwarded-* headers only on a request that comes from a trusted address."""
    forwarded = ProxyFix(wsgi, x_for=1, x_proto=1, x_host=1)

    @lru_cache(maxsize=64)
    def is_trusted(peer: str) -> bool:
        try:
            address = ip_address(peer.removeprefix("::ffff:"))
        except ValueError:
            return False
        return any(address in network for network in settings.trusted_proxies)

    def trusting(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_trusted(environ.get("REMOTE_ADDR", "")):
            return forwarded(environ, start_response)
        return wsgi(environ, start_response)

    return trusting
