"""Keeps HTML once it is rendered: a table's phones all ask for the same thing."""

from collections.abc import Callable, Hashable
from threading import Lock

from cachetools import LRUCache
from markupsafe import Markup

_kept: LRUCache[Hashable, Markup] = LRUCache(3_000_000, getsizeof=len)  # characters
_lock = Lock()


def cached_html(key: Hashable, render: Callable[[], str]) -> Markup:
    """`key` must hold everything that the HTML depends on, since nothing is ever marked stale."""
    with _lock:
        html = _kept.get(key)
    if html is None:
        html = Markup(render())
        if len(html) <= _kept.maxsize:
            with _lock:
                _kept[key] = html
    return html
