"""Lays out a sign-in sheet that fills its pages. Sizes follow static/css/league-print.css."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.printing.layout.page import HEIGHT, WIDTH, text_height, type_size

Column = list[str]  # names from the top down; an empty one is a line for a newcomer

_SPARE_LINES = 4
_TALLEST_LINE = 40
_PADDING = 7
_NAME_WIDTH = 215


class SignInSheet(NamedTuple):
    pages: list[list[Column]]
    large_names: bool


def sign_in_sheet(names: Sequence[str], title: str, large: bool) -> SignInSheet:
    """Lays out the names in pages, in large print whenever that takes no more of them."""
    heading = text_height(title, 28 if large else 24, WIDTH - 100) + 3 * type_size(large) + 20
    room = HEIGHT - heading
    large_pages = _pages(names, type_size(large=True), room)
    small_pages = _pages(names, type_size(large=False), room)
    if large or len(large_pages) == len(small_pages):
        return SignInSheet(large_pages, large_names=True)
    return SignInSheet(small_pages, large_names=False)


def _pages(names: Sequence[str], size: int, room: float) -> list[list[Column]]:
    """Fills pages of two columns, with lines as tall as they can be without taking another page."""
    lines = list(names) + [""] * _SPARE_LINES
    text_heights = [text_height(line, size, _NAME_WIDTH) + _PADDING for line in lines]

    fewest_pages = len(_fill(lines, text_heights, min(text_heights), room))
    height = _TALLEST_LINE
    while len(_fill(lines, text_heights, height, room)) > fewest_pages:
        height -= 1
    return _fill(lines, text_heights, height, room)


def _fill(
    lines: Sequence[str], text_heights: Sequence[float], height: float, room: float
) -> list[list[Column]]:
    """Fills pages with lines that are at least this high, and pads the last page with empty ones."""
    columns: list[Column] = [[]]
    used = 0.0
    for line, needed in zip(lines, text_heights, strict=True):
        if used + max(needed, height) > room:
            columns.append([])
            used = 0
        columns[-1].append(line)
        used += max(needed, height)
    blank_height = max(height, min(text_heights))
    columns[-1] += [""] * int((room - used) // blank_height)
    if len(columns) % 2:
        columns.append([""] * int(room // blank_height))
    return [columns[start : start + 2] for start in range(0, len(columns), 2)]
