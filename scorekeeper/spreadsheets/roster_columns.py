"""Guesses the header of a roster and the role of each column, with or without known headings."""

import re

from scorekeeper.spreadsheets.cells import is_nothing, is_total, is_wordy, is_yes_or_no
from scorekeeper.spreadsheets.grid import FileRow, quoted
from scorekeeper.spreadsheets.layout import Layout, has_figures, known_header
from scorekeeper.spreadsheets.name_columns import best_column, guess_names, listed_columns
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.roles import FIRST_NAME, LAST_NAME, PARTNER, PLAYER, TEAM, Roles

TITLE = re.compile(r"\b(roster|club|league|season|players|members|hand (and|&) foot)\b", re.IGNORECASE)


def guess_header(top: list[FileRow]) -> FileRow | None:
    """The row with known headings, or else a first row that is plainly unlike the rest."""
    if header := known_header(top):
        return header
    rows = [row for row in without_title(top) if not is_total(row.filled)]
    if len(rows) < 3 or has_figures(rows[0]):
        return None
    first, *others = rows
    if is_full_name(first.filled[0]):
        return None
    for index, cell in enumerate(first.cells):
        below = [row.cell(index) for row in others]
        # “Telefon” above telephone numbers
        is_word = is_wordy(cell) and not is_nothing(cell)
        if is_word and all(text and not is_wordy(text) and not is_yes_or_no(text) for text in below):
            return first
        # “Imię i nazwisko” above “Anna Nowak”
        if " " in cell and cell[0].isupper() and cell.split()[-1].islower() and all(map(is_full_name, below)):
            return first if cell.split()[-1].isalpha() else None
    return None


def is_full_name(cell: str) -> bool:
    words = cell.split()
    return len(words) > 1 and not words[0][0].islower() and not words[-1][0].islower()


def without_title(rows: list[FileRow]) -> list[FileRow]:
    """Only on good evidence: a title left in shows in the preview, but a player left out may not."""
    if len(rows) < 2:
        return rows
    text = " ".join(rows[0].cells).strip()
    set_apart = rows[1].line > rows[0].line + 1
    is_title = text.startswith("# ") or text.endswith(":") or (set_apart and TITLE.search(text))
    return rows[1:] if is_title else rows


def guess_by_headings(layout: Layout, pairs: bool, review: Review) -> Roles:
    roles = guess_names(layout, review)
    needs_teams = roles and pairs and PARTNER not in roles.values()
    if needs_teams and (team := best_column(layout, listed_columns(layout, "team"), review)):
        roles[team.index] = TEAM
    return roles


def guess_by_cells(layout: Layout, pairs: bool, review: Review) -> Roles:
    """One column of names, or two of first and last names. Numbers, addresses and yes or no are passed by."""
    if len(layout.columns) == 1:
        return {layout.columns[0].index: PLAYER}
    rows = layout.first_rows
    wordy, full = [], []
    for column in layout.columns:
        different = {row.cell(column.index) for row in rows if is_wordy(row.cell(column.index))}
        if len(different) * 3 > len(rows):
            wordy.append(column.index)
            if column.mostly(lambda cell: " " in cell):
                full.append(column.index)
    if pairs and any(sum(map(is_wordy, row.cells)) > 1 and "&" not in "".join(row.cells) for row in rows):
        review.doubt(
            "Write each pair as Ann & Bo, or put the headings “Player” and “Partner” above two columns."
        )
        return dict(zip(wordy, (PLAYER, PARTNER), strict=False))
    if len(wordy) == 2 and not full:
        return {wordy[0]: FIRST_NAME, wordy[1]: LAST_NAME}
    if len(wordy) != 1 and (not wordy or full != wordy[:1]):
        review.doubt("Which column holds the players? Put “Name”, or “First name” and “Last name”, above it.")
    return dict.fromkeys(wordy[:1], PLAYER)


def mention_header(layout: Layout, review: Review) -> None:
    """Where no heading is known, says what became of the first row."""
    if layout.header:
        review.warn(f"{layout.location}: {quoted(' '.join(layout.header.filled))} is taken as a heading.")
        return
    first = layout.body[0]
    is_plainly_a_name = len(first.filled) == 1 and is_full_name(first.filled[0])
    if len(layout.body) > 1 and not is_plainly_a_name and not has_figures(first):
        text = quoted(" ".join(first.filled))
        review.warn(f"{first.location}: No heading is known here, so {text} is taken as a player.")
