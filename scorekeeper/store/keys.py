"""Makes the secret keys in links. Whoever has one may do what it allows."""

import base64
import hmac
import secrets


def new_key() -> str:
    """Returns 128 random bits as 26 letters and digits, which no messaging app trims or breaks."""
    return _encode(secrets.token_bytes(16))


def derive_key(secret: bytes, request: bytes) -> str:
    """Returns the same key for the same request. Without the secret it is as hard to guess as any."""
    return _encode(hmac.digest(secret, b"key for " + request, "sha256")[:16])


def _encode(bits: bytes) -> str:
    return base64.b32encode(bits).decode().rstrip("=").lower()
