"""Limits the size and rate of requests."""

from flask import Flask, current_app, request
from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

MAX_BODY = 256 * 1024
MAX_UPLOAD = 2 * 1024 * 1024 + MAX_BODY
TOO_LARGE = "A file may be 2 MB at most, and a form 256 KB."
CREATIONS = RateLimitItemPerHour(1_000)  # a whole club shares one address


def install(app: Flask) -> None:
    app.config.update(MAX_FORM_MEMORY_SIZE=MAX_BODY, MAX_FORM_PARTS=5_000)
    app.extensions["creations"] = FixedWindowRateLimiter(MemoryStorage())
    app.before_request(_limit_body)


def limit_creation_rate() -> None:
    """Counts a request that creates something against the caller's address. Raises TooManyRequests."""
    if not current_app.extensions["creations"].hit(CREATIONS, request.remote_addr or ""):
        reason = f"This address has made {CREATIONS.amount:,} games, leagues or rule sets in an hour."
        raise TooManyRequests(
            f"{reason} Try again later. Games in progress are not affected.", retry_after=600
        )


def _limit_body() -> None:
    if request.method != "GET":
        request.max_content_length = MAX_UPLOAD if request.mimetype == "multipart/form-data" else MAX_BODY
