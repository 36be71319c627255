"""Keeps HTML once it is drawn: a table's phones all ask for the same thing after each save."""

from collections.abc import Callable, Hashable
from threading import Lock

from cachetools import LRUCache
from markupsafe import Markup

_kept: LRUCache[Hashable, Markup] = LRUCache(3_000_000, getsizeof=len)  # characters
_lock = Lock()


def drawn(key: Hashable, draw: Callable[[], str]) -> Markup:
    """`key` must hold everything that the HTML depends on, since nothing is ever marked stale."""
    with _lock:
        html = _kept.get(key)
    if html is None:
        html = Markup(draw())
        if len(html) <= _kept.maxsize:
            with _lock:
                _kept[key] = html
    return html
