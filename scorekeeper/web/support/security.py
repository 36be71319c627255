"""Limits the size and rate of requests, and adds security headers to responses."""

from flask import Flask, Response, current_app, request
from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

MAX_BODY = 256 * 1024
MAX_UPLOAD = 2 * 1024 * 1024 + MAX_BODY
TOO_LARGE = "A file may be 2 MB at most, and a form 256 KB."
CREATIONS = RateLimitItemPerHour(1_000)  # a whole club shares one address

_HEADERS = (
    (
        "Content-Security-Policy",
        # The picture of a result is drawn on the phone.
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Robots-Tag", "noindex"),
)


def install(app: Flask) -> None:
    app.config.update(MAX_FORM_MEMORY_SIZE=MAX_BODY, MAX_FORM_PARTS=5_000)
    app.extensions["creations"] = FixedWindowRateLimiter(MemoryStorage())
    app.before_request(_limit_body)
    app.after_request(_add_security_headers)


def limit_creation_rate() -> None:
    """Counts one new game, league or rule set against the caller's address. Raises TooManyRequests."""
    if not current_app.extensions["creations"].hit(CREATIONS, request.remote_addr or ""):
        message = f"This address has started {CREATIONS.amount:,} games in an hour. Try again later."
        raise TooManyRequests(f"{message} Games under way are not affected.", retry_after=600)


def _limit_body() -> None:
    if request.method != "GET":
        request.max_content_length = MAX_UPLOAD if request.mimetype == "multipart/form-data" else MAX_BODY


def _add_security_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response
