"""A request that makes something, and is sent twice, makes it once."""

from flask import current_app

from scorekeeper.store.keys import repeatable_key


def key_for_request(request: str) -> str:
    """The key of what it makes. `request` must differ between requests that are not repeats."""
    return repeatable_key(current_app.config["SECRET_KEY"].encode(), request.encode())
