"""A request that makes something, and is sent twice, makes it once."""

from flask import current_app

from scorekeeper.store.keys import derive_key


def idempotency_key(request: str) -> str:
    """The key of what it makes. `request` must differ between requests that are not repeats."""
    return derive_key(current_app.config["SECRET_KEY"].encode(), request.encode())
