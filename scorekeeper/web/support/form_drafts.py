"""Keeps what was typed in a form while its owner is away on other pages.

It is kept in a cookie that the browser sends only to the form's own address.
"""

from datetime import timedelta

from flask import current_app, request
from itsdangerous import BadData, URLSafeSerializer
from werkzeug.datastructures import MultiDict

from scorekeeper.errors import TooLarge
from scorekeeper.web.support.device_cookies import set_device_cookie

_COOKIE = "scorekeeper_draft"
_LIFETIME = timedelta(hours=3)
_MAX_BYTES = 3_900  # a browser drops a cookie of over 4 KB


def save_draft(form_url: str, fields: MultiDict[str, str]) -> None:
    """Keeps the fields for the form at this address. Raises TooLarge if they do not fit."""
    text = _serializer().dumps([pair for pair in fields.items(multi=True) if pair[0] != "csrf_token"])
    if len(text) > _MAX_BYTES:
        raise TooLarge(
            "That is too many names to keep meanwhile. Set up the rules first, then add the names."
        )
    set_device_cookie(_COOKIE, text, form_url, _LIFETIME)


def find_draft() -> MultiDict[str, str] | None:
    """Returns what was kept for the form being opened, with any rules in its address chosen."""
    if request.method != "GET":
        return None
    try:
        draft = MultiDict[str, str](_serializer().loads(request.cookies.get(_COOKIE, "")))
    except BadData:
        return None
    if request.args.get("rules"):
        draft["rules"] = request.args["rules"]
    return draft


def delete_draft() -> None:
    """Deletes what was kept for the form being sent."""
    if _COOKIE in request.cookies:
        set_device_cookie(_COOKIE, "", request.script_root + request.path, timedelta())


def _serializer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=_COOKIE)  # it also compresses
