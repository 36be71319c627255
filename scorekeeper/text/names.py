"""Cleans, compares and sorts the names and notes that people type."""

import re
import unicodedata
from functools import cache, lru_cache

from pyuca import Collator

from scorekeeper.errors import Invalid, Problem

MAX_NAME = 100

# Control characters and lone surrogates, which databases, XML or UTF-8 refuse.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Direction marks, zero-width spaces, soft hyphens and blank fillers, which come along with pasting.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u3164\ufeff\uffa0\ufff9-\ufffb]"
)
# Joiners and selectors shape emoji, Persian and Indic letters. Elsewhere they only hide.
_STRAY_JOINERS = re.compile(r"(?:^|(?<=[\sA-Za-z.\xc0-\u052f]))[\u200c\u200d\ufe00-\ufe0f]+")


def strip_invisible(text: str) -> str:
    """Removes the marks that cannot be seen."""
    return _STRAY_JOINERS.sub("", _INVISIBLE.sub("", text))


def parse_text(text: str, field: str, limit: int) -> str:
    """Returns the text without its outer spaces. Raises Invalid if it is too long or cannot be printed."""
    text = text.strip()
    if _UNPRINTABLE.search(text):
        raise Invalid(Problem(field, "This has a character that cannot be printed. Type it again."))
    if len(text) > limit:
        raise Invalid(Problem(field, f"Use {limit:,} characters at most. This has {len(text):,}."))
    return text


def parse_name(text: str, field: str = "name") -> str:
    """Returns the name on one line, with single spaces and no invisible marks.

    Raises Invalid if it is empty, too long or cannot be printed.
    """
    name = parse_text(" ".join(strip_invisible(text).split()), field, MAX_NAME)
    if not name:
        raise Invalid(Problem(field, "Enter a name."))
    return name


def first_name_and_initial(name: str) -> str:
    """Returns “Christopher M.” for “Christopher Montgomery”. A name of one word stays whole."""
    first, *others = name.split()
    return f"{first} {others[-1][0]}." if others else first


@lru_cache(maxsize=4096)  # an import asks about the same few names on every row
def name_key(name: str) -> str:
    """Returns a key for comparing names.

    It ignores case, spacing, invisible marks and the shape of an apostrophe.
    """
    letters = unicodedata.normalize("NFKC", strip_invisible(name))
    return " ".join(letters.replace("’", "'").casefold().split())


@lru_cache(maxsize=4096)
def name_sort_key(name: str) -> tuple[int, ...]:
    """Returns a key for Unicode's alphabetical order: Øyvind among the Os, and Łukasz among the Ls."""
    return tuple(_collator().sort_key(name))


@cache
def _collator() -> Collator:
    # Made on first use, because it reads a large table.
    return Collator()
