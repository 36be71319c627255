"""Finds the page that a pasted link means.

Only its key is read. So a link with the server's old address still opens, and none leads off the site.
"""

import re
from contextlib import suppress
from urllib.parse import unquote

from flask import url_for

from scorekeeper.errors import Invalid, NotFound, Problem
from scorekeeper.store.games.game import find_game_version
from scorekeeper.store.house_rules import list_house_rules
from scorekeeper.store.leagues.league import list_leagues
from scorekeeper.store.phone_moves import find_move
from scorekeeper.text.names import strip_invisible

_KEY = re.compile(r"(?<![a-z0-9])[a-z2-7]{26}(?![a-z0-9])")  # as store/keys.py makes them
_WRAPPED_KEY = re.compile(r"(?<=/)(?:[a-z2-7]\s*){26}")  # broken over lines by a mail program
_MAX_KEYS_TRIED = 5


def url_for_pasted_link(pasted: str) -> str:
    """Returns the address of the page whose key is in the pasted text, or raises Invalid.

    The text may be a whole message, a link inside a redirecting link, or a key alone.
    """
    text = strip_invisible(unquote(pasted)).lower()
    keys = _KEY.findall(text) + ["".join(key.split()) for key in _WRAPPED_KEY.findall(text)]
    for key in keys[:_MAX_KEYS_TRIED]:
        if address := _url_for_key(key):
            return address
    if keys:
        message = (
            "Nothing here has that link. It may have expired, been replaced, or belong to another server."
        )
    else:
        message = "That is not a whole link to a game, a record, a league or house rules. Copy it again."
    raise Invalid(Problem("link", message))


def _url_for_key(key: str) -> str | None:
    if find_game_version(key):
        return url_for("game.show", key=key)
    if leagues := list_leagues([key]):
        return url_for("record.show" if leagues[0].family else "league.show", key=key)
    if list_house_rules([key]):
        return url_for("house_rules.about", key=key)
    with suppress(NotFound):
        find_move(key)
        return url_for("new_phone.receive", key=key)
    return None
