"""Names each column of a results file that its suggested role does not account for beyond doubt."""

from collections.abc import Iterator

from scorekeeper.spreadsheets.cells import is_check_mark, is_nothing, parse_figure
from scorekeeper.spreadsheets.columns.layouts import Column, Layout
from scorekeeper.spreadsheets.files.grid import quoted
from scorekeeper.spreadsheets.roles import LEFT_OUT, NAMED_SCORE, NAMES, SCORES
from scorekeeper.text.names import name_key

_NOBODY = ("us", "them", "we", "they", "me", "you")
_FAR_SMALLER = 20  # times, as a count or a fee is beside a score


def doubts_about(layout: Layout) -> Iterator[str]:
    for column, role in zip(layout.columns, layout.roles, strict=True):
        if role == NAMED_SCORE:
            is_clear = _is_a_player(layout, column)
        elif role == LEFT_OUT:
            is_clear = _adds_nothing(layout, column)
        elif column.heading.kind == "part":  # a bonus may be in the score already, or come off it
            is_clear = column.heading.text.lower().endswith(("base", "count"))
        else:
            is_corner = layout.shape == "across" and column.index == 0 and not column.heading.text
            is_clear = bool(column.heading.kind) or role == "date" or is_corner
        if not is_clear:
            yield f"What is under {quoted(column.name)}?"
    if _sides_are_headed_alike(layout):
        yield "Did those in one row play each other? If these are lists side by side, import one at a time."
    if len(layout.tabs) > 1 and (layout.having("date") or layout.shape == "across"):
        first_tabs = {row.cells: row.tab for row in reversed(layout.rows)}
        if any(first_tabs[row.cells] != row.tab and len(row.filled) > 1 for row in layout.rows):
            yield "Two of these tabs have a row in common. Is one a copy, to be left out?"
    for row in layout.titles:
        if len(row.filled) > 2 and any(parse_figure(cell) is not None for cell in row.filled):
            yield f"Is line {row.line}, above the headings, a result?"


def adds_up(layout: Layout, parts: list[Column], total: Column) -> bool:
    """Whether the total, wherever it is given, is the sum of the parts in its row."""
    for row in layout.rows:
        given = parse_figure(row.cell(total.index))
        if given is not None and given != sum(parse_figure(row.cell(part.index)) or 0 for part in parts):
            return False
    return True


def _sides_are_headed_alike(layout: Layout) -> bool:
    """Whether the headings begin again, as in “Name, Score, Name, Score”."""
    first, second = layout.having("player"), layout.having("player_2")
    return bool(first and second) and first[0].heading.text == second[0].heading.text


def _is_a_player(layout: Layout, column: Column) -> bool:
    """Whether a column of figures can be taken for the scores of whoever its heading names."""
    players, name = layout.having(NAMED_SCORE), column.heading.name
    is_phrase = not name.islower() and any(word.islower() and word != "and" for word in name.split()[1:])
    is_a_name = name[:1].isalpha() and name.lower() not in _NOBODY and not is_phrase
    # “Max score” is a player beside “Ann score”, but not beside “Ann”.
    is_odd_one_out = name != column.name and any(other.heading.name == other.name for other in players)
    usual_score = max(other.typical_figure for other in players)
    is_tiny = 0 < _FAR_SMALLER * max(map(abs, column.figures)) < usual_score
    return is_a_name and not is_odd_one_out and not is_tiny


def _adds_nothing(layout: Layout, column: Column) -> bool:
    """Whether a column that is not read is an aside, or only adds up or repeats what is read."""
    if column.heading.kind in ("aside", "statistic", "timestamp") or all(map(is_check_mark, column.values)):
        return True
    if column.figures:
        sides = [layout.having(score) for score in SCORES] + [layout.having(NAMED_SCORE)]
        is_a_sum = any(adds_up(layout, parts, column) for parts in sides)
        return is_a_sum and column.heading.kind in ("total", "score")
    if column.heading.kind == "team":  # its own name, beside its players
        return True
    # “Went out” and “Who dealt?” name someone in their own row, or in the headings.
    names = layout.having(*NAMES)
    for row in layout.rows:
        cell = row.cell(column.index)
        named = layout.heading_keys.union(name_key(row.cell(other.index)) for other in names)
        if not (is_nothing(cell) or is_check_mark(cell) or name_key(cell) in named):
            return False
    return True
