"""What this device has opened. It lives in the device's cookies, so nobody can list anyone else's."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal, get_args

from flask import Response, after_this_request, current_app, request

Kind = Literal["games", "leagues", "rules"]
KINDS: tuple[Kind, ...] = get_args(Kind)

MAX_REMEMBERED = 60  # keys; a cookie holds 4 KB


def remembered(kind: Kind) -> list[str]:
    """Keys, the latest first."""
    keys = request.cookies.get(f"scorekeeper_{kind}", "").split(".")
    return list(dict.fromkeys(key for key in keys if key.isascii() and key.isalnum()))[:MAX_REMEMBERED]


def remember(kind: Kind, key: str, instead_of: str = "") -> None:
    """A cookie lasts 400 days, and a family may open one league for years, so that list is always set."""
    keys = remembered(kind)
    if keys[:1] != [key] or instead_of or kind == "leagues":
        _keep(kind, [key, *(other for other in keys if other not in (key, instead_of))])


def forget(kind: Kind, key: str) -> None:
    _keep(kind, [other for other in remembered(kind) if other != key])


def merge_remembered(kind: Kind, own: Sequence[str], arriving: Sequence[str]) -> int:
    """Keeps the latest of both lists, by turns. Returns how many there was no room for."""
    by_turns = []
    for pair in zip_longest(arriving, own):
        by_turns += [key for key in pair if key]
    keys = list(dict.fromkeys(by_turns))
    _keep(kind, keys)
    return len(keys[MAX_REMEMBERED:])


def _keep(kind: Kind, keys: list[str]) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            f"scorekeeper_{kind}",
            ".".join(keys[:MAX_REMEMBERED]),
            max_age=current_app.permanent_session_lifetime,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response
