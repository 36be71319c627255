"""The games, leagues and rules that this device has opened. They are listed only in its own cookies."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import zip_longest
from typing import Literal, get_args

from flask import Response, after_this_request, current_app, request

Kind = Literal["games", "leagues", "rules"]
KINDS: tuple[Kind, ...] = get_args(Kind)

MAX_REMEMBERED = 60  # keys; a cookie holds 4 KB


def remembered(kind: Kind) -> list[str]:
    """Returns the keys of this kind that the device has opened, the latest first."""
    keys = request.cookies.get(f"scorekeeper_{kind}", "").split(".")
    well_formed = [key for key in keys if key.isascii() and key.isalnum()]
    return list(dict.fromkeys(well_formed))[:MAX_REMEMBERED]


def remember(kind: Kind, key: str, instead_of: str = "") -> None:
    """Puts the key first in the device's list, and drops the key that it replaces."""
    keys = remembered(kind)
    is_unchanged = keys[:1] == [key] and not instead_of
    # A cookie lasts 400 days, and a family may open one league for years, so that list is always renewed.
    if is_unchanged and kind != "leagues":
        return
    others = [other for other in keys if other not in (key, instead_of)]
    _save(kind, [key, *others])


def forget(kind: Kind, key: str) -> None:
    _save(kind, [other for other in remembered(kind) if other != key])


def merge_remembered(kind: Kind, own: Sequence[str], arriving: Sequence[str]) -> int:
    """Interleaves this device's keys with those arriving from an old phone. Returns how many did not fit."""
    interleaved = []
    for pair in zip_longest(arriving, own):
        interleaved += [key for key in pair if key]
    keys = list(dict.fromkeys(interleaved))
    _save(kind, keys)
    return max(len(keys) - MAX_REMEMBERED, 0)


def _save(kind: Kind, keys: list[str]) -> None:
    set_device_cookie(f"scorekeeper_{kind}", ".".join(keys[:MAX_REMEMBERED]))


def set_device_cookie(name: str, value: str, path: str = "", lifetime: timedelta | None = None) -> None:
    """Sets a cookie that scripts cannot read. By default it covers the app, and lasts as the session does."""

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            name,
            value,
            max_age=current_app.permanent_session_lifetime if lifetime is None else lifetime,
            path=path or request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response
