"""The keys in links. Whoever holds one may do what it allows."""

import base64
import secrets


def new_key() -> str:
    """128 random bits as 26 letters and digits, which no messaging app trims or breaks."""
    return base64.b32encode(secrets.token_bytes(16)).decode().rstrip("=").lower()
