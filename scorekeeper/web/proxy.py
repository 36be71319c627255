"""Life behind a reverse proxy: whose headers to believe, the path prefix, and cookies to match."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.settings import Settings


class Sessions(SecureCookieSessionInterface):
    """Follows each request, because phones on plain HTTP drop a Secure cookie."""

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        # The API has no use for a session, and checking a signature would slow every poll.
        return None if request.path.startswith("/api/") else super().open_session(app, request)

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # Safari reopens its tabs after a restart, but drops an undated cookie, and their forms need it.
        if session.accessed and session and not session.permanent:
            session.permanent = True
        super().save_session(app, session, response)


def install(app: Flask, settings: Settings) -> None:
    app.session_interface = Sessions()
    wsgi: WSGIApplication = app.wsgi_app
    if settings.prefix:
        wsgi = _under_prefix(wsgi, settings.prefix)
    if settings.trusted_proxies:
        wsgi = _trusting_proxies(wsgi, settings)
    app.wsgi_app = wsgi  # type: ignore[method-assign, assignment]


def _under_prefix(wsgi: WSGIApplication, prefix: str) -> WSGIApplication:
    """Some proxies pass the prefix on and some cut it off. Both work."""

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("SCRIPT_NAME", "") + environ.get("PATH_INFO", "")
        if path == prefix or path.startswith(f"{prefix}/"):
            path = path.removeprefix(prefix)
        environ.update(SCRIPT_NAME=prefix, PATH_INFO=path or "/")
        return wsgi(environ, start_response)

    return mounted


def _trusting_proxies(wsgi: WSGIApplication, settings: Settings) -> WSGIApplication:
    forwarded = ProxyFix(wsgi, x_for=1, x_proto=1, x_host=1)

    @lru_cache(maxsize=64)
    def is_trusted(peer: str) -> bool:
        try:
            address = ip_address(peer.removeprefix("::ffff:"))
        except ValueError:
            return False
        return any(address in network for network in settings.trusted_proxies)

    def trusting(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (forwarded if is_trusted(environ.get("REMOTE_ADDR", "")) else wsgi)(environ, start_response)

    return trusting
