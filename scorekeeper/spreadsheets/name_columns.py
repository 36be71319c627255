"""The columns that name a row's own players, in a roster or in results."""

from scorekeeper.spreadsheets.cells import is_nothing, usable
from scorekeeper.spreadsheets.grid import FileRow, quoted
from scorekeeper.spreadsheets.layout import Column, Layout
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.roles import FIRST_NAME, LAST_NAME, PARTNER, PLAYER, Roles
from scorekeeper.text.names import name_key


def best_column(layout: Layout, columns: list[Column], review: Review) -> Column | None:
    """The one with the best heading. Two alike are a doubt."""
    if not columns:
        return None
    best, *others = sorted(columns, key=lambda column: column.heading.rank)
    if others and others[0].heading.rank == best.heading.rank:
        review.doubt(f"{layout.location}: Two columns are headed {quoted(best.name)}. Which is meant?")
    return best


def listed_columns(layout: Layout, kind: str) -> list[Column]:
    return [column for column in layout.columns if column.heading.kind == kind and column.heading.is_listed]


def guess_names(layout: Layout, review: Review) -> Roles:
    """Player, first name, last name and partner, as far as the headings tell."""
    roles: Roles = {}
    named = {role: listed_columns(layout, role.kind) for role in (PLAYER, FIRST_NAME, LAST_NAME)}
    any_wordy = any(column.is_wordy for columns in named.values() for column in columns)
    for role, columns in named.items():
        if any_wordy:  # beside real names, a column of figures headed “Players” is a count
            columns = [column for column in columns if not column.numbers]
        if best := best_column(layout, columns, review):
            roles[best.index] = role
    for column in layout.columns:
        heading = column.heading
        if heading.is_listed or not column.is_wordy or heading.kind not in ("player", "partner"):
            continue
        if heading.qualifier in ("first", "last"):  # “Partner first name”
            roles[column.index] = FIRST_NAME if heading.qualifier == "first" else LAST_NAME
        elif len(heading.qualifier) < 2:  # “Partner”, “Player 2”, “Player B”
            roles[column.index] = PARTNER if roles else PLAYER
    return roles


class NameColumns:
    """Reads the names of a row's own side."""

    def __init__(self, layout: Layout) -> None:
        self._players = [column.index for column in layout.having(PLAYER)]
        self._firsts = [column.index for column in layout.having(FIRST_NAME)]
        self._lasts = [column.index for column in layout.having(LAST_NAME)]
        self._partners = [column.index for column in layout.having(PARTNER)]
        parts = layout.having(FIRST_NAME, LAST_NAME)
        # Beside “Name”, “Surname” is that player's own, and “Partner last name” is not.
        self._has_own_parts = bool(parts) and not _is_somebody_elses(parts[0])

    def read(self, row: FileRow) -> list[str]:
        """Raises Invalid for a cell that cannot be used."""
        names = [usable(row.cell(index)) for index in self._players]
        firsts = [usable(row.cell(index)) for index in self._firsts]
        lasts = [usable(row.cell(index)) for index in self._lasts]
        if names and self._has_own_parts:
            both = bool(firsts and lasts)
            names[0] = _whole_name(names[0], _take(firsts), _take(lasts), both)
        while firsts or lasts:
            names.append(f"{_take(firsts)} {_take(lasts)}".strip())
        for index in self._partners:
            if not is_nothing(row.cell(index)):
                names.append(usable(row.cell(index)))
        return [name for name in names if name]


def _is_somebody_elses(column: Column) -> bool:
    return column.heading.kind == "partner" or column.heading.number not in ("", "1")


def _take(parts: list[str]) -> str:
    return parts.pop(0) if parts else ""


def _whole_name(name: str, first: str, last: str, has_both_parts: bool) -> str:
    """Beside “Surname” alone, “Name” is the first name, unless it has the surname in it."""
    if name and (has_both_parts or (" " in name and name_key(first or last) in name_key(name))):
        return name
    return " ".join(filter(None, (first, name, last)))
