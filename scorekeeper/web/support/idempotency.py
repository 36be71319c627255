"""Makes a request that creates something safe to send twice, as a double tap does."""

from flask import current_app

from scorekeeper.store.keys import derive_key


def key_for_request(request_id: str) -> str:
    """Returns the key for what the request creates. A repeat has the same id, and so gets the same key."""
    return derive_key(current_app.config["SECRET_KEY"].encode(), request_id.encode())
