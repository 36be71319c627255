"""Estimates the room on a page, and how much of it text takes.

Sizes are in points, and follow static/css/print.css.
"""

import unicodedata
from collections.abc import Sequence
from math import ceil
from typing import TypeVar

T = TypeVar("T")

# Between the margins of the narrower paper and of the shorter one.
WIDTH = 523
HEIGHT = 704
LINE_SPACING = 1.2


def type_size(large: bool) -> int:
    return 18 if large else 11


def text_width(text: str, size: float) -> float:
    """Estimates the text's width in Arial.

    Another font may be wider, so a layout that uses this must also cope with overflow.
    """
    ems = 0.0
    for letter in text:
        if unicodedata.east_asian_width(letter) in ("W", "F"):
            ems += 1
        elif letter in " ,.:;/()fijlrtI":
            ems += 0.29
        elif letter in "mwMW":
            ems += 0.86
        else:
            ems += 0.7 if letter.isupper() else 0.56
    return ems * size


def text_height(text: str, size: float, width: float) -> float:
    """Estimates the text's height once it is wrapped to this width."""
    lines, used = 1, 0.0
    for word in text.split():
        needed = text_width(word, size)
        if used and used + needed > width:
            lines, used = lines + 1, 0
        extra_lines, rest = divmod(used + needed, width)
        lines += int(extra_lines)
        used = rest + text_width(" ", size)
    return lines * size * LINE_SPACING


def batches(items: Sequence[T], max_size: int) -> list[Sequence[T]]:
    """Splits the items into as few batches of at most `max_size` as possible, of about equal size."""
    if not items:
        return []
    count = ceil(len(items) / max_size)
    size = ceil(len(items) / count)
    return [items[start : start + size] for start in range(0, len(items), size)]
