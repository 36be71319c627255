"""The players named in a file or in pasted text."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from scorekeeper.spreadsheets import roster_columns
from scorekeeper.spreadsheets.cells import (
    COMMA,
    JOINER,
    best_spellings,
    is_total,
    is_wordy,
    read_label,
    split_names,
    usable,
)
from scorekeeper.spreadsheets.delimited import read_delimited
from scorekeeper.spreadsheets.faults import Faults, fault, listed
from scorekeeper.spreadsheets.grid import FileRow, Worksheet, check_bytes, quoted
from scorekeeper.spreadsheets.headings import HEADER_ROWS, listed_kinds
from scorekeeper.spreadsheets.layout import HeaderGuess, Layout, find_layouts, known_header
from scorekeeper.spreadsheets.left_out import mention_left_out
from scorekeeper.spreadsheets.name_columns import NameColumns
from scorekeeper.spreadsheets.review import FileQuestion, RepeatedName, Review
from scorekeeper.spreadsheets.roles import TEAM
from scorekeeper.spreadsheets.upload import open_upload
from scorekeeper.text.names import name_key

_ROSTER_TITLE = re.compile(r"roster|players|members|names", re.IGNORECASE)
_BULLET = re.compile(r"^(\d{1,3}[.)] *|[-*–] +|• *)(?=[^\W\d])")
_MAX_REPEATS = 30  # that are named one by one


@dataclass
class _Listing:
    """A player, or partners, as one row lists them."""

    row: FileRow
    names: list[str]
    team: str = ""


def read_roster(data: bytes, pairs: bool = False, review: Review | None = None) -> list[str]:
    """Each player once, in order; with `pairs`, partners as “Ann & Bo”. Raises Invalid or TooLarge."""
    review = review or Review()
    worksheets = open_upload(data, review)
    titled = [worksheet for worksheet in worksheets if _ROSTER_TITLE.fullmatch(worksheet[0].worksheet)]
    if titled and (others := [it[0].worksheet for it in worksheets if it not in titled]):
        review.warn(f"Sheets left out: {listed(others)}.")
    return _read(titled or worksheets, pairs, review, roster_columns.guess_header)


def read_pasted_roster(text: str, pairs: bool = False, review: Review | None = None) -> list[str]:
    """As read_roster, for what was typed or pasted into a box."""
    check_bytes(len(text))
    worksheets = read_delimited(text)
    # There is no preview here to show that names were taken for a title or a heading.
    header = known_header(worksheets[0][:HEADER_ROWS]) if worksheets else None
    if header and len(header.cells) == 1:
        for row in worksheets[0][: worksheets[0].index(header)]:
            if not re.search(r"\d|:$", row.cells[0]) and not roster_columns.TITLE.search(row.cells[0]):
                raise fault(f"{header.location}: {quoted(header.cells[0])} is a heading. Take it out.")
    return _read(worksheets, pairs, review or Review(), known_header)


def _read(worksheets: list[Worksheet], pairs: bool, review: Review, guess_header: HeaderGuess) -> list[str]:
    worksheets = [_spread_one_line(worksheet, pairs) for worksheet in worksheets]
    review.layouts = find_layouts(worksheets, review.choices.header_lines, guess_header)
    _give_roles(pairs, review)
    mention_left_out(review, figures_too=False)
    faults = Faults()
    listings = []
    for layout in review.layouts:
        if layout.roles:
            listings += _listings(layout, faults)
    faults.refuse_any()
    if not listings:
        raise fault("There are no names here. Put one player on each line.")
    if not pairs:
        _ask_about_couples(listings, review)
    _tell_repeats_apart(listings, review)
    spellings = best_spellings(name for listing in listings for name in listing.names)
    if not pairs:
        return list(spellings.values())
    lines: dict[frozenset[str], str] = {}
    for names in _partners(listings):
        keys = [name_key(name) for name in names]
        lines.setdefault(frozenset(keys), " & ".join(spellings[key] for key in keys))
    return list(lines.values())


def _give_roles(pairs: bool, review: Review) -> None:
    for layout in review.layouts:
        if not layout.header:
            layout.body = roster_columns.without_title(layout.body)
        if layout.number in review.choices.roles:
            layout.choose(review.choices.roles[layout.number])
        else:
            layout.roles = roster_columns.guess_by_headings(layout, pairs, review)
    if not review.layouts or review.choices.roles or any(layout.roles for layout in review.layouts):
        return
    if len(review.layouts) > 1:
        review.doubt("This workbook has several sheets. Put the heading “Name” above the players.")
    layout = review.layouts[0]
    if layout.body:
        layout.roles = roster_columns.guess_by_cells(layout, pairs, review)
        roster_columns.mention_header(layout, review)


def _listings(layout: Layout, faults: Faults) -> list[_Listing]:
    columns, teams = NameColumns(layout), layout.having(TEAM)
    listings = []
    for row in layout.rows(faults):
        with faults.at(row):
            names = columns.read(row)
            if layout.header and _is_spare(row, names):
                continue
            if row.delimited and len(row.cells) == 1 and re.search("[\t;]", row.cells[0]):
                raise fault(f"{quoted(row.cells[0])} looks like several cells. Put one name on each line.")
            if not names:
                raise fault("The name is missing.")
            if not layout.header:
                names = [_BULLET.sub("", name) for name in names]
            team = name_key(usable(row.cell(teams[0].index))) if teams else ""
            listings.append(_Listing(row, [read_label(name, "name") for name in names], team))
    return listings


def _is_spare(row: FileRow, names: list[str]) -> bool:
    """A sign-up sheet's numbered empty line, or a lone heading."""
    if len(row.filled) > 1:
        return False
    return bool(listed_kinds(row.filled) or (not names and re.fullmatch(r"\d{1,3}\.?", row.filled[0])))


def _spread_one_line(worksheet: Worksheet, pairs: bool) -> Worksheet:
    """A list on a single line, as a row for each name."""
    rows = [row for row in roster_columns.without_title(worksheet[:4]) if not is_total(row.filled)]
    if len(rows) != 1 or len(worksheet) > 3 or known_header(worksheet):
        return worksheet
    (row,) = rows
    cells = [cell for cell in row.cells if len(row.cells) == 1 or is_wordy(cell)]
    if not cells or (pairs and len(cells) > 1 and "&" not in "".join(cells)):
        return worksheet
    names = [name.strip() for name in COMMA.split(",".join(cells)) if name.strip()]
    # Two single words are one player: “Smith, Bob”, or first and last names side by side.
    if len(names) == 2 and not all(" " in name for name in names):
        names = [" ".join(cells)]
    return [replace(row, cells=(name,)) for name in names] or worksheet


def _ask_about_couples(listings: list[_Listing], review: Review) -> None:
    """Where partners rotate, “Ann & Bo” may be two players, or a couple who play as one."""
    shared = [name for listing in listings for name in listing.names if len(split_names(name, JOINER)) > 1]
    if not shared:
        return
    text = f"What does a cell such as {quoted(shared[0])} hold?"
    if (
        review.ask(FileQuestion("joined", text, {"several": "Two players", "one": "One player"}, "one"))
        == "several"
    ):
        for listing in listings:
            listing.names = [part for name in listing.names for part in split_names(name, JOINER)]


def _tell_repeats_apart(listings: list[_Listing], review: Review) -> None:
    """A name on two rows is one player, unless the organiser has given the later one another name."""
    first_rows: dict[tuple[int, str], FileRow] = {}
    times: Counter[str] = Counter()
    for listing in listings:
        for position, name in enumerate(listing.names):
            key = name_key(name)
            # By position in the row, since “Bo, Ann” below “Ann, Bo” is only the same pair again.
            if (position, key) not in first_rows:
                first_rows[position, key] = listing.row
                continue
            times[key] += 1
            if len(review.repeats) < _MAX_REPEATS:
                repeat = RepeatedName(
                    f"repeat-{times[key]}-{key}", name, listing.row, first_rows[position, key]
                )
                review.repeats.append(repeat)
                listing.names[position] = read_label(review.choices.answers.get(repeat.key) or name, "name")
                if not review.previewed:
                    also = f"is also on line {repeat.first_row.line}, and is taken as the same player"
                    review.warn(f"{listing.row.location}: {name} {also}.")
    if times.total() > _MAX_REPEATS:
        review.warn(f"Names come again on {times.total() - _MAX_REPEATS:,} more rows. Each is one player.")


def _partners(listings: list[_Listing]) -> list[list[str]]:
    """Each row's names, but for two rows that share a team, which make a pair."""
    labels = [listing.team for listing in listings if listing.team]
    written_once = len(labels) == len(set(labels))
    teams: dict[object, list[_Listing]] = {}
    above = ""
    for position, listing in enumerate(listings):
        team = listing.team or (above if written_once else "")
        teams.setdefault(team or position, []).append(listing)
        above = listing.team
    partners = []
    for members in teams.values():
        names = [name for listing in members for name in listing.names]
        is_pair = len(members) == len(names) == 2 and not any(map(JOINER.search, names))
        partners += [names] if is_pair else [listing.names for listing in members]
    return partners
