"""Shares a list of names among columns and pages, in rows as tall as there is room for.

Sizes are in points, and follow static/css/paper/name-list.css. No page has a fixed height, so a wrong
estimate costs a page and hides nothing.
"""

import unicodedata
from collections.abc import Sequence
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from scorekeeper.printing.layout.page import HEIGHT, WIDTH, fits, line_count, text_height

T = TypeVar("T")

ROW_HEIGHTS = (14, 16, 18, 20, 22, 24, 25, 27, 29, 30, 31, 32, 34, 37, 41, 46, 52, 60, 70)
HALF_WIDTH = (WIDTH - 16) / 2  # of one column in two
WHOLE_NAME_WIDTH = 0.34 * WIDTH  # for the names, in a list of one column
_CELL_PADDING = 4
_SNUG = 0.9
_NARROWNESS = 0.94  # of the paper's type, half of it bold, against the Arial that is estimated


class Font(NamedTuple):
    size: float
    small_size: float  # for remarks, and for a name too long for one line

    def shrinks(self, name: str, width: float) -> bool:
        return not fits(name, self.size * _NARROWNESS, width - _CELL_PADDING, most_lines=1)

    def is_snug(self, name: str, width: float) -> bool:
        """Whether a name that shrinks need only do so a little."""
        snug = self._replace(size=self.size * _SNUG)
        return snug.size > self.small_size and not snug.shrinks(name, width)

    def small_height(self, text: str, width: float) -> float:
        return line_count(text, self.small_size * _NARROWNESS, width - _CELL_PADDING) * self.small_size

    def name_height(self, name: str, width: float) -> float:
        if self.shrinks(name, width):
            return max(self.size, self.small_height(name, width))
        return self.size


class NameList(NamedTuple, Generic[T]):
    pages: list[list[Sequence[T]]]  # each page's columns
    font: Font
    name_width: float
    row_height: int


def split_first_word(name: str) -> tuple[str, str]:
    """Returns a name's first word, and the rest with its space.

    One that reads from the right stays whole, since the PDF engine would put its parts in the wrong order.
    """
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return name, ""
    first, space, rest = name.partition(" ")
    return first, space + rest


def fonts(large: bool) -> list[Font]:
    """Returns the fonts to try, largest first."""
    if large:
        return [Font(22, 18), Font(18, 18)]
    return [Font(22, 15), Font(16, 12.5), Font(14, 11), Font(12, 11)]


def room_for_rows(subtitle: str, legend: Sequence[str], large: bool, beside: int = 0) -> float:
    """Returns the height of a page below its masthead and the paragraphs of its legend.

    `beside` is the width of whatever the masthead has in place of its fan of cards.
    """
    fan = 0 if large else 80
    room = HEIGHT - 53 - text_height(subtitle, 18 if large else 15, WIDTH - (beside or fan))
    for paragraph in legend:
        room -= text_height(paragraph, 18 if large else 13, WIDTH) + 2
    return room


def fill_pages(
    items: Sequence[T], heights: Sequence[float], columns: int, room: float, tallest: int
) -> tuple[list[list[Sequence[T]]], int]:
    """Returns the pages' columns, and the greatest row height up to `tallest` that takes no extra page.

    `heights` has the least that each item needs.
    """
    pages = paginate(items, heights, columns, room)
    best_height = ROW_HEIGHTS[0]
    for row_height in ROW_HEIGHTS:
        taller_pages = paginate(items, [max(height, row_height) for height in heights], columns, room)
        if row_height > tallest or len(taller_pages) > len(pages):
            break
        pages, best_height = taller_pages, row_height
    return pages, best_height


def paginate(
    items: Sequence[T], heights: Sequence[float], columns: int, room: float
) -> list[list[Sequence[T]]]:
    """Returns each page's columns. Items run down a column, and those side by side share a row."""
    most_rows = max(1, int(room // ROW_HEIGHTS[0]))
    pages = []
    start = 0
    while start < len(items):
        rows = min(ceil((len(items) - start) / columns), most_rows)
        while rows > 1 and _table_height(heights[start : start + rows * columns], rows) > room:
            rows -= 1
        end = start + rows * columns
        pages.append([items[top : top + rows] for top in range(start, end, rows)])
        start = end
    return pages


def _table_height(heights: Sequence[float], rows: int) -> float:
    return sum(max(heights[row::rows]) for row in range(rows))
