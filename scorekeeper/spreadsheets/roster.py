"""Reads a grid or pasted text as a roster. It changes nothing, and returns its preview."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.errors import Invalid
from scorekeeper.league.roster import Roster
from scorekeeper.spreadsheets.cells import read_label
from scorekeeper.spreadsheets.choices import Choices, Question
from scorekeeper.spreadsheets.columns.headings import HEADING_ROWS, read_heading
from scorekeeper.spreadsheets.columns.layouts import Layout, find_layouts
from scorekeeper.spreadsheets.columns.roster import is_list_title, with_roster_roles
from scorekeeper.spreadsheets.files.delimited import NO_SEPARATOR, read_delimited
from scorekeeper.spreadsheets.files.grid import Grid, Row, check_bytes
from scorekeeper.spreadsheets.files.upload import open_upload
from scorekeeper.spreadsheets.names import COMMA, settle_spellings, split_cells
from scorekeeper.spreadsheets.preview import Preview, RowNote, start_preview
from scorekeeper.spreadsheets.roles import OWN_NAMES
from scorekeeper.spreadsheets.rows import NameColumns, select_rows
from scorekeeper.text.names import name_key

_BULLET = re.compile(r"^(\d{1,3}[.)] *|[-*–] +|• *)(?=[^\W\d])")
# A comma before a space and a word may be part of a name: “Smith, Bob” or “Bob Smith, Jr.”
_BETWEEN_CELLS = re.compile(r"[\t;|]|,(?! +[^\W\d])|, +[^\s,]+@")
_MAX_REPEATS = 30  # that are asked about one by one


class _Listing(NamedTuple):
    """A player, or partners, as one row lists them."""

    row: Row
    names: list[str]
    team: str


class FileRoster(NamedTuple):
    preview: Preview
    lines: list[str]  # each player once, in order; in fixed pairs, partners as “Ann & Bo”
    repeats: list[str]  # names that come on a second row


def open_roster(data: bytes, encoding: str | None = None, separator: str | None = None) -> Grid:
    return open_upload(data, encoding, separator, split=_read_list_or_table)


def read_pasted_roster(text: str, pairs: bool) -> FileRoster:
    """Reads what was typed into a box. It has no preview to ask in, so it raises Invalid or TooLarge."""
    check_bytes(len(text))
    grid = _read_list_or_table(text)
    answers = {"joined": "several" if pairs else "one", "surnames": "no"}
    found = read_roster(grid, Choices(answers=answers), Roster(), pairs)
    if obstacles := found.preview.obstacles():
        raise Invalid(*obstacles)
    return found


def read_roster(grid: Grid, choices: Choices, roster: Roster, pairs: bool) -> FileRoster:
    """Returns the players that the grid lists, with all that is still to be asked or fixed."""
    layouts = with_roster_roles(find_layouts(grid, choices), pairs)
    listings, bad_rows, skipped_rows = [], [], []
    for layout in layouts:
        if layout.having(*OWN_NAMES):
            rows, skipped, bad = select_rows(layout, choices.left_out)
            if (
                rows[1:]
                and not layout.heading_row
                and is_list_title(rows[0])
                and rows[0].key not in choices.left_out
            ):
                skipped.append(RowNote(rows.pop(0), "This seems to be a title, and is left out."))
            found, unreadable = _listings(layout, rows)
            listings += found
            bad_rows += bad + unreadable
            skipped_rows += skipped

    cells = dict.fromkeys(cell for listing in listings for cell in listing.names)
    split = split_cells(cells, roster, {"commas": "one", **choices.answers}, "teams" if pairs else "either")
    for index, listing in enumerate(listings):
        players = [name for cell in listing.names for name in split.players[cell]]
        listings[index] = listing._replace(names=players)
    listings, repeats = _tell_repeats_apart(listings, choices.answers)
    # Two names in one list are two people, so only the league's own can be lookalikes.
    seen_in: dict[str, set[object]] = {name: {"list"} for listing in listings for name in listing.names}
    spellings, lookalikes = settle_spellings(seen_in, roster, choices.answers, insist=False)

    lines: dict[frozenset[str], str] = {}
    for names in _partners(listings) if pairs else [[name] for name in spellings]:
        current = [roster.current_name(spellings[name]) for name in names]
        lines.setdefault(frozenset(current), " & ".join(current))
    preview = start_preview(grid, choices, layouts)._replace(
        questions=[*split.questions, *repeats, *lookalikes],
        errors=[] if listings or bad_rows else ["There are no names here. Put one player on each line."],
        bad_rows=sorted(bad_rows),
        skipped_rows=skipped_rows,
    )
    return FileRoster(preview, list(lines.values()), [question.suggested for question in repeats])


def _read_list_or_table(text: str, separator: str | None = None) -> Grid:
    """Splits text as `read_delimited` does, but keeps the commas in a plain list of names like “Lee, Ann”."""
    if separator:
        return read_delimited(text, separator)
    if len(text.strip().splitlines()) == 1:  # the whole list may be on one line
        names = [name.strip() for name in COMMA.split(re.sub("[;\t]", ",", text)) if name.strip()]
        if len(names) > 2 or all(" " in name for name in names):  # unlike “Smith, Bob”
            text = "\n".join(names)
    lines = read_delimited(text, NO_SEPARATOR)
    for row in lines.tabs[0].rows[:HEADING_ROWS] if lines.tabs else ():
        headings = [read_heading(cell.strip()).kind for cell in row.cells[0].split(",")]
        if _BETWEEN_CELLS.search(row.cells[0]) or (len(headings) > 1 and all(headings)):
            return read_delimited(text)
    return lines


def _listings(layout: Layout, rows: list[Row]) -> tuple[list[_Listing], list[RowNote]]:
    name_columns, teams = NameColumns(layout), layout.having("team")
    listings, bad_rows = [], []
    for row in rows:
        if re.fullmatch(r"\d{1,3}\.?", " ".join(row.filled)) and len(layout.columns) > 1:
            continue  # a sign-up sheet's numbered empty line
        try:
            names = [read_label(_BULLET.sub("", name), "name") for name in name_columns.read(row) or [""]]
            listings.append(_Listing(row, names, name_key(row.cells[teams[0].index]) if teams else ""))
        except Invalid as error:
            bad_rows.append(RowNote(row, str(error), is_unsure=len(row.filled) == 1))
    return listings, bad_rows


def _tell_repeats_apart(
    listings: list[_Listing], answers: Mapping[str, str]
) -> tuple[list[_Listing], list[Question]]:
    """Asks about each name on a second row. It is one player, unless the organiser gives it another name."""
    first_rows: dict[tuple[int, str], Row] = {}
    renamed = []
    questions: list[Question] = []
    for listing in listings:
        names = list(listing.names)
        for position, name in enumerate(listing.names):
            # By position in the row, since “Bo, Ann” below “Ann, Bo” is only the same pair again.
            first_row = first_rows.setdefault((position, name_key(name)), listing.row)
            if first_row != listing.row and len(questions) < _MAX_REPEATS:
                text = f"{listing.row.location}: {name} is also on line {first_row.line}."
                text += " If this is someone else, add an initial or a last name."
                key = f"repeat:{listing.row.key}:{position + 1}"
                questions.append(Question(key, text, {}, name, "likely").answered_from(answers))
                names[position] = read_label(questions[-1].answer, "name")
        renamed.append(listing._replace(names=names))
    return renamed, questions


def _partners(listings: list[_Listing]) -> list[list[str]]:
    """Returns each row's names, but for two rows that share a team, which make a pair."""
    teams: dict[object, list[_Listing]] = {}
    for listing in listings:
        teams.setdefault(listing.team or listing.row, []).append(listing)
    partners = []
    for members in teams.values():
        if len(members) > 1 and all(len(listing.names) == 1 for listing in members):
            partners.append(members[0].names + members[1].names)
            members = members[2:]
        partners += [listing.names for listing in members]
    return partners
