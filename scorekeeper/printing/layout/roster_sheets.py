"""Lays out the sign-in and attendance sheets. Sizes follow static/css/paper/rosters.css."""

from collections.abc import Sequence

from scorekeeper.league.meetings.attendance import Attendance
from scorekeeper.printing.layout.name_list import (
    HALF_WIDTH,
    WHOLE_NAME_WIDTH,
    NameList,
    fill_pages,
    fonts,
    paginate,
)

_SPARE_LINES = 4
_LINE_TO_WRITE_ON = 27
_SIGN_IN_NAME_WIDTH = HALF_WIDTH - 28


def sign_in_sheet(names: Sequence[str], room: float, large: bool) -> NameList[str]:
    """Lays out two columns that fill their pages. An empty name is a line for a newcomer."""
    lines = [*names, *[""] * _SPARE_LINES]
    heights = {}
    for font in fonts(large)[:2]:
        heights[font] = [font.name_height(name, _SIGN_IN_NAME_WIDTH) + 3 for name in names]
        heights[font] += [_LINE_TO_WRITE_ON] * _SPARE_LINES
    font = min(heights, key=lambda font: len(paginate(lines, heights[font], 2, room)))
    pages, row_height = fill_pages(lines, heights[font], 2, room, tallest=41)

    padded_heights = [max(height, row_height) for height in heights[font]]
    while True:
        lines.append("")
        padded_heights.append(padded_heights[-1])
        fuller_pages = paginate(lines, padded_heights, 2, room)
        if len(fuller_pages) > len(pages):
            return NameList(pages, font, _SIGN_IN_NAME_WIDTH, row_height)
        pages = fuller_pages


def attendance_sheet(rows: Sequence[Attendance], room: float, large: bool) -> NameList[Attendance]:
    """Lays out one column, in the largest type that takes no extra page."""
    room -= 68 if large else 44  # the dates above, and the head counts below
    heights = {}
    for font in fonts(large)[1:]:
        heights[font] = [font.name_height(row.label, WHOLE_NAME_WIDTH) + 2 for row in rows]
    font = min(heights, key=lambda font: len(paginate(rows, heights[font], 1, room)))
    pages, row_height = fill_pages(rows, heights[font], 1, room, tallest=41)
    return NameList(pages or [[[]]], font, WHOLE_NAME_WIDTH, row_height)
