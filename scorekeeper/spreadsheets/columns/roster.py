"""Suggests which columns of a roster hold its names, and names whatever leaves that in doubt."""

import re
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.spreadsheets.columns.headings import NAME_KINDS
from scorekeeper.spreadsheets.columns.layouts import Column, Layout
from scorekeeper.spreadsheets.columns.suggestions import suggest_names
from scorekeeper.spreadsheets.files.grid import Row, quoted
from scorekeeper.spreadsheets.roles import LEFT_OUT, OWN_NAMES, ROSTER_ROLES

_ROSTER_TAB = re.compile("roster|players|members|names", re.IGNORECASE)
_LIST_TITLE = re.compile(r"# .*|.*:|.*\b(roster|club|league|season|hand (and|&) foot)\b[^)]*", re.IGNORECASE)


def with_roster_roles(layouts: list[Layout], pairs: bool) -> list[Layout]:
    """Returns the layouts with the roles that were chosen, or else with suggestions and doubts."""
    visible = [layout for layout in layouts if not layout.hidden]
    wanted = [layout for layout in visible if _ROSTER_TAB.fullmatch(layout.title)]
    wanted = wanted or [layout for layout in visible if layout.headed(*NAME_KINDS)] or visible[:1]
    with_roles = []
    for layout in layouts:
        if layout.choices.roles is not None:
            roles = layout.chosen_roles(ROSTER_ROLES)
            with_roles.append(replace(layout, shape="player" if any(roles) else "nothing", roles=roles))
        elif any(layout is other for other in wanted):
            layout = replace(layout, shape="player", roles=layout.as_roles(_suggest_roles(layout)))
            with_roles.append(replace(layout, doubts=tuple(_doubts_about(layout, pairs))))
        else:
            with_roles.append(replace(layout, roles=layout.as_roles({})))
    return with_roles


def is_list_title(row: Row) -> bool:
    """Whether a row above a plain list seems to be its title, such as “Coming tonight:”."""
    return bool(_LIST_TITLE.fullmatch(" ".join(row.filled)[:200]))


def _suggest_roles(layout: Layout) -> dict[Column, str]:
    names = []
    for column in layout.headed(*NAME_KINDS):
        is_a_count = column.figures and column.heading.kind != "team"  # “Players: 16”
        is_a_flag = column.heading.kind == "partner" and not column.holds_words  # “Partner: yes”
        if not is_a_count and not is_a_flag:
            names.append(column)
    if names:
        return suggest_names(names)
    wordy = [column for column in layout.columns if _may_be_names(layout, column)]
    if len(wordy) == 2 and " " not in "".join(wordy[0].values):
        return dict(zip(wordy, ("first_name", "last_name"), strict=True))
    return dict.fromkeys(wordy[:1] or layout.columns[:1], "player")


def _doubts_about(layout: Layout, pairs: bool) -> Iterator[str]:
    names = layout.having(*OWN_NAMES)
    for column in layout.having(LEFT_OUT):
        if not column.heading.kind and _may_be_names(layout, column):
            yield f"Does {quoted(column.name)} hold players too?"
    if len({column.name for column in names}) < len(names):
        yield f"Two columns are headed {quoted(names[0].name)}. Do both hold players?"
    first_names = {cell for column in layout.having("first_name") for cell in column.values}
    if any(first_names.intersection(column.values) for column in layout.having("partner")):
        yield "Partners seem to be given by first name only. Should that column be left out?"
    if pairs and not layout.heading_row and len(names) > 1:
        yield "Are these columns first and last names, or partners? Write a pair as Ann & Bo."
    if layout.heading_row and not all(column.heading.kind for column in names):
        yield f"Does {quoted(names[0].name)} hold the players?"
    if not layout.heading_row and len(layout.rows) > 2 and not is_list_title(layout.rows[0]):
        first, *others = names[0].values or [""]
        if not _is_full_name(first) and all(map(_is_full_name, others)):
            yield f"Is {quoted(first)} a player, or a heading?"
    for row in layout.titles if len(layout.columns) == 1 else ():
        if row.cells[0].istitle() and len(row.cells[0].split()) <= 2 and not is_list_title(row):
            yield f"Is {quoted(row.cells[0])}, above the heading, a player?"


def _may_be_names(layout: Layout, column: Column) -> bool:
    """Whether the column has words that seldom come twice, unlike a town or “Member”."""
    filled = [row for row in layout.rows if row.cell(column.index)]
    return column.holds_words and 2 * len(column.values) > len(filled)


def _is_full_name(cell: str) -> bool:
    words = cell.split()
    return len(words) > 1 and not words[-1].islower()
