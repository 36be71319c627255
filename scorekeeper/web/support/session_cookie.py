"""The session cookie, which holds the forms' token and the messages for the next page."""

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from markupsafe import Markup

_MAX_COOKIE_BYTES = 3_800  # a browser drops a cookie of over 4 KB whole, with every message in it
_MIN_MESSAGE_LENGTH = 80  # letters


class SessionInterface(SecureCookieSessionInterface):
    """Sets the cookie's path and Secure flag for each request: a phone on plain HTTP drops a Secure one."""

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
        while session.get("_flashes") and self._size(app, session) > _MAX_COOKIE_BYTES:
            session["_flashes"] = _shortened(session["_flashes"])
        super().save_session(app, session, response)

    def _size(self, app: Flask, session: SessionMixin) -> int:
        serializer = self.get_signing_serializer(app)
        return len(serializer.dumps(dict(session))) if serializer else 0


def _shortened(flashes: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Halves the longest message or, once all are short, leaves out the last."""
    longest = max(flashes, key=lambda flash: len(flash[1]))
    category, message = longest
    if len(message) <= _MIN_MESSAGE_LENGTH:
        return flashes[:-1]
    text = message.striptags() if isinstance(message, Markup) else message
    halved = category, f"{text[: len(text) // 2]}…"
    return [halved if flash is longest else flash for flash in flashes]
