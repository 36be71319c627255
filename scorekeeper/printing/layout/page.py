"""The room on a page, and how much of it text takes. Sizes are in points, and follow static/css/print.css."""

import unicodedata
from collections.abc import Sequence
from math import ceil
from typing import TypeVar

T = TypeVar("T")

# Between the margins of the narrower paper and of the shorter one.
WIDTH = 523
HEIGHT = 704


def type_size(large: bool) -> int:
    return 18 if large else 11


def text_width(text: str, size: float) -> float:
    """An estimate for Arial. Another font may be wider, so a layout that trusts this must also give way."""
    ems = 0.0
    for letter in text:
        if unicodedata.east_asian_width(letter) in "WF":
            ems += 1
        elif letter in " ,.:;/()fijlrtI":
            ems += 0.29
        elif letter in "mwMW":
            ems += 0.86
        else:
            ems += 0.7 if letter.isupper() else 0.56
    return ems * size


def text_height(text: str, size: float, width: float) -> float:
    """Once it is wrapped to this width."""
    lines, used = 1, 0.0
    for word in text.split():
        needed = text_width(word, size)
        if used and used + needed > width:
            lines, used = lines + 1, 0
        broken, rest = divmod(used + needed, width)
        lines += int(broken)
        used = rest + text_width(" ", size)
    return lines * size * 1.2


def batches(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few as can be, and as even as can be."""
    if not items:
        return []
    count = ceil(len(items) / most)
    size = ceil(len(items) / count)
    return [items[start : start + size] for start in range(0, len(items), size)]
