"""What this device has opened. It lives in the device's cookies, so nobody can list anyone else's."""

from typing import Literal

from flask import Response, after_this_request, current_app, request

Kind = Literal["games", "leagues", "rules"]

_KEPT = 60  # keys; a cookie holds 4 KB


def remembered(kind: Kind) -> list[str]:
    """Keys, the latest first."""
    keys = request.cookies.get(f"scorekeeper_{kind}", "").split(".")
    return list(dict.fromkeys(key for key in keys if key.isascii() and key.isalnum()))[:_KEPT]


def remember(kind: Kind, key: str) -> None:
    keys = remembered(kind)
    if keys[:1] != [key]:
        _keep(kind, [key, *(other for other in keys if other != key)])


def forget(kind: Kind, key: str) -> None:
    _keep(kind, [other for other in remembered(kind) if other != key])


def _keep(kind: Kind, keys: list[str]) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            f"scorekeeper_{kind}",
            ".".join(keys[:_KEPT]),
            max_age=current_app.permanent_session_lifetime,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response
