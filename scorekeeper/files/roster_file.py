"""The players named in a file or in pasted text."""

import re
from collections.abc import Iterator

from scorekeeper.files.delimited import read_delimited
from scorekeeper.files.grid import Faults, Row, Sheet, check_bytes, fault, quoted
from scorekeeper.files.headings import HEADER_ROWS, columns_in
from scorekeeper.files.table import (
    Record,
    Table,
    best_spellings,
    find_table,
    is_total,
    read_label,
    read_sheets,
    usable,
)
from scorekeeper.rules.names import name_key

_ROSTER_TITLE = re.compile(r"roster|players|members|names", re.IGNORECASE)
_TITLE = re.compile(r"\b(roster|club|league|season|players|members|hand (and|&) foot)\b", re.IGNORECASE)
_BULLET = re.compile(r"^(\d{1,3}[.)] *|[-*–] +|• *)(?=[^\W\d])")
_PARTNERS = (
    re.compile(r"(player|name)( name)? ?[1a]?|partner ?[1a]", re.IGNORECASE),
    re.compile(r"(player|name|partner) ?[2b]|partner(['’]?s? name)?|team ?mate", re.IGNORECASE),
)
_BETWEEN_NAMES = re.compile(r",(?! *(?:Jr|Sr|II|III|IV|MD|PhD|Esq)\b)", re.IGNORECASE)


def read_roster(data: bytes, pairs: bool = False) -> list[str]:
    """Each player once, in order; with `pairs`, partners as “Ann & Bo”. Raises Invalid or TooLarge."""
    return _players(read_sheets(data), pairs)


def read_pasted_roster(text: str, pairs: bool = False) -> list[str]:
    """As read_roster, for what was typed or pasted into a box."""
    check_bytes(len(text))
    sheets = read_delimited(text)
    # There is no preview here to show that names were taken for a title.
    if sheets and (table := find_table(sheets[0])) and len(table.header.cells) == 1:
        above = sheets[0][: sheets[0].index(table.header)]
        if not all(re.search(r"\d|:$", row.cells[0]) or _TITLE.search(row.cells[0]) for row in above):
            raise fault(f"{table.header.place}: {quoted(table.header.cells[0])} is a heading. Take it out.")
    return _players(sheets, pairs)


def _players(sheets: list[Sheet], pairs: bool) -> list[str]:
    sheets = [sheet for sheet in sheets if _ROSTER_TITLE.fullmatch(sheet[0].sheet)] or sheets
    faults = Faults()
    if headed := [entries for sheet in sheets if (entries := _headed(sheet, pairs, faults)) is not None]:
        found = [entry for entries in headed for entry in entries]
    elif len(sheets) > 1:
        raise fault("This workbook has several sheets. Put the heading “Name” above the players.")
    else:
        found = list(_without_header(sheets[0], pairs)) if sheets else []
    names = []
    for row, text in found:
        with faults.at(row):
            if row.delimited and len(row.cells) == 1 and re.search("[\t;]", text):
                raise fault(f"{quoted(text)} looks like several cells. Put one name on each line.")
            names.append(read_label(usable(text), "name"))
    faults.refuse_any()
    if not names:
        raise fault("There are no names here. Put one player on each line.")
    return list(best_spellings(names).values())


def _headed(sheet: Sheet, pairs: bool, faults: Faults) -> list[tuple[Row, str]] | None:
    """None if the sheet has no header."""
    if pairs and (partners := list(_pairs(sheet, faults))):
        return partners
    table = find_table(sheet)
    return list(_under_header(table, faults)) if table else None


def _pairs(sheet: Sheet, faults: Faults) -> Iterator[tuple[Row, str]]:
    """From a column for each partner, or from rows that share a team. Nothing if the sheet has neither."""
    for index, row in enumerate(sheet[:HEADER_ROWS]):
        first, second = ([i for i, cell in enumerate(row.cells) if it.fullmatch(cell)] for it in _PARTNERS)
        if first and second:
            for record in Table(row, {"one": first, "other": second}, sheet[index + 1 :]).records(faults):
                with faults.at(record.row):
                    yield record.row, " & ".join(filter(None, map(record.cell, ("one", "other"))))
            return
    if (table := find_table(sheet)) and "team" in table.columns:
        teams: dict[object, list[tuple[Row, str]]] = {}
        for row, name in _under_header(table, faults):
            with faults.at(row):
                team = name_key(Record(table.columns, row).cell("team"))
                teams.setdefault(team or row, []).append((row, name))
        for members in teams.values():
            yield from (
                [(members[0][0], f"{members[0][1]} & {members[1][1]}")] if len(members) == 2 else members
            )


def _under_header(table: Table, faults: Faults) -> Iterator[tuple[Row, str]]:
    table.check_headings("player", "first", "last")
    for record in table.records(faults):
        filled = [cell for cell in record.row.cells if cell]
        with faults.at(record.row):
            name = record.player()
            # A sign-up sheet's spare lines are numbered, and otherwise empty.
            spare = not name and len(filled) == 1 and re.fullmatch(r"\d{1,3}\.?", filled[0])
            if not spare and not (len(filled) == 1 and columns_in(filled)):
                yield record.row, name


def _without_header(sheet: Sheet, pairs: bool) -> Iterator[tuple[Row, str]]:
    rows = [row for row in sheet if not is_total([cell for cell in row.cells if cell])]
    if len(rows) > 1 and _is_title(rows[0], rows[1]):
        rows = rows[1:]
    if pairs and any(sum(map(_is_wordy, row.cells)) > 1 and "&" not in "".join(row.cells) for row in rows):
        raise fault(
            "Write each pair as Ann & Bo, or put the headings “Player” and “Partner” above two columns."
        )
    if len(rows) == 1:
        yield from ((rows[0], name) for name in _along_one_line(rows[0]))
    elif rows:
        columns = _name_columns(rows)
        for row in rows:
            name = " ".join(row.cells[index] for index in columns if index < len(row.cells))
            yield row, _BULLET.sub("", name.strip())


def _is_title(row: Row, below: Row) -> bool:
    """Only on good evidence: a title left in shows in the preview, but a player left out may not."""
    text = " ".join(row.cells).strip()
    set_apart = below.line > row.line + 1
    return text.startswith("# ") or text.endswith(":") or (set_apart and bool(_TITLE.search(text)))


def _along_one_line(row: Row) -> list[str]:
    cells = [cell for cell in row.cells if len(row.cells) == 1 or _is_wordy(cell)]
    if len(cells) == 1:
        names = [name.strip() for name in _BETWEEN_NAMES.split(cells[0]) if name.strip()]
    else:
        names = [name for name in _BETWEEN_NAMES.split(",".join(cells)) if name]
    # Two single words are one player: “Smith, Bob”, or first and last names side by side.
    if len(names) == 2 and not all(" " in name for name in names):
        return [" ".join(cells)]
    return [_BULLET.sub("", name) for name in names]


def _name_columns(rows: list[Row]) -> list[int]:
    """One column of names, or two of first and last names. Numbers, addresses and yes or no are passed by."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for index, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(index, []).append(cell)
    if len(columns) == 1:
        return list(columns)
    wordy = [
        index for index in sorted(columns) if len(set(filter(_is_wordy, columns[index]))) * 3 > len(rows)
    ]
    full = [index for index in wordy if sum(" " in cell for cell in columns[index]) * 2 > len(columns[index])]
    if len(wordy) == 1 or (len(wordy) == 2 and not full):
        return wordy
    if wordy and full == wordy[:1]:
        return full
    raise fault("Which column holds the players? Put “Name”, or “First name” and “Last name”, above it.")


def _is_wordy(cell: str) -> bool:
    if cell.casefold() in ("yes", "no", "true", "false", "paid", "unpaid") or "@" in cell:
        return False
    return sum(map(str.isalpha, cell)) > sum(map(str.isdigit, cell))
