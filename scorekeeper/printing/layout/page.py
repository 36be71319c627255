"""Estimates the room on a page, and how much of it text takes.

Sizes are in points, and follow static/css/paper.css.
"""

import re
import unicodedata
from collections.abc import Sequence
from math import ceil
from typing import TypeVar

T = TypeVar("T")

# Between the margins of the narrower paper and of the shorter one.
WIDTH = 523
HEIGHT = 718
LINE_SPACING = 1.2
BOLD_FACTOR = 1.08  # how much wider bold type is
_FOOTER_WIDTH = 0.68 * WIDTH
_DATE_AT_END = re.compile(r", \w+ \d+, \d{4}$")


def type_size(large: bool) -> int:
    return 18 if large else 11


def text_width(text: str, size: float) -> float:
    """Estimates the text's width in Arial, which a browser prints with when there is no Pango.

    The PDFs' own Source Sans is about a tenth narrower, and a layout that is tight scales the size to suit.
    Other scripts come from any font, so a layout that uses this must also cope with overflow.
    """
    ems = 0.0
    for letter in text:
        if unicodedata.east_asian_width(letter) in ("W", "F"):
            ems += 1
        elif letter in " ,.:;/()fijlrtI":
            ems += 0.29
        elif letter in "ЖФШЩЫЮЉЊÆŒ":
            ems += 0.95
        elif letter in "mwMWМжмфшщыюљњæœω":
            ems += 0.86
        else:
            ems += 0.7 if letter.isupper() else 0.56
    return ems * size


def text_height(text: str, size: float, width: float) -> float:
    """Estimates the text's height once it is wrapped to this width."""
    return line_count(text, size, width) * size * LINE_SPACING


def line_count(text: str, size: float, width: float) -> int:
    lines, used = 1, 0.0
    for word in text.split():
        needed = text_width(word, size)
        if used and used + needed > width:
            lines, used = lines + 1, 0
        extra_lines, rest = divmod(used + needed, width)
        lines += int(extra_lines)
        used = rest + text_width(" ", size)
    return lines


def fits(text: str, size: float, width: float, most_lines: int) -> bool:
    """Whether the text wraps to this width in so many lines, without breaking a word."""
    has_wide_word = any(text_width(word, size) > width for word in text.split())
    return not has_wide_word and line_count(text, size, width) <= most_lines


def page_footer(title: str, large: bool) -> str:
    """Returns as much of the title as fits the foot of a page. A name is left out there rather than cut."""
    for text in (title, _DATE_AT_END.sub("", title), title.partition(": ")[0]):
        if fits(text, type_size(large), _FOOTER_WIDTH, most_lines=1):
            return text
    return "Hand and Foot"


def batches(items: Sequence[T], max_size: int) -> list[Sequence[T]]:
    """Splits the items into as few batches of at most `max_size` as possible, of about equal size."""
    if not items:
        return []
    count = ceil(len(items) / max_size)
    size = ceil(len(items) / count)
    return [items[start : start + size] for start in range(0, len(items), size)]
