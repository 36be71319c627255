"""Reads a grid as results, under the organiser's choices. It changes nothing, and returns its preview."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.league.results import Results
from scorekeeper.league.roster import Roster
from scorekeeper.spreadsheets.choices import Choices, Question
from scorekeeper.spreadsheets.columns.layouts import Layout, find_layouts
from scorekeeper.spreadsheets.columns.suggestions import with_roles
from scorekeeper.spreadsheets.files.grid import MAX_ROWS, Grid, Row, quoted, too_large
from scorekeeper.spreadsheets.preview import Preview, RowNote, start_preview
from scorekeeper.spreadsheets.results.days import UNKNOWN_DAY, Days, read_days
from scorekeeper.spreadsheets.results.entries import Entry, EntryReader, Side, ask_about_zeros
from scorekeeper.spreadsheets.results.games import make_games
from scorekeeper.spreadsheets.results.players import Players, read_players
from scorekeeper.spreadsheets.roles import LABELS, NAMED_SCORE, NAMES, OWN_NAMES, SCORES, SIDES, of_side
from scorekeeper.spreadsheets.rows import ask_about_blanks, select_rows

_NO_DATE = "The date is missing."
_NO_RESULTS = "There are no results in this file."


class FileResults(NamedTuple):
    preview: Preview
    results: Results | None = None  # None while a role or a date is missing
    game_rows: Sequence[list[Row]] = ()  # where each game came from
    sit_out_rows: Sequence[Row] = ()


def read_results(grid: Grid, choices: Choices, roster: Roster) -> FileResults:
    """Returns the games that the grid holds, with all that is still to be asked or fixed."""
    layouts = _choose_layouts([with_roles(layout) for layout in find_layouts(grid, choices)])
    preview = start_preview(grid, choices, layouts)
    layouts = [layout for layout in layouts if layout.shape != "nothing" and layout.rows]
    errors = [f"{layout.location}: {error}" for layout in layouts if (error := _roles_error(layout))]
    if errors or not layouts:
        return FileResults(preview._replace(errors=errors or [_NO_RESULTS]))

    questions: list[Question] = []
    bad_rows, skipped_rows, entries = [], [], []
    for layout in layouts:
        _check_size(layout)
        blanks, zeros = ask_about_blanks(layout), ask_about_zeros(layout)
        merged = [column for column, question in blanks.items() if question.answer == "above"]
        selection = select_rows(layout, choices.left_out, merged)
        reader = EntryReader(layout, zero_is_absent=bool(zeros and zeros.answer == "absent"))
        entries.append([entry for row in selection.rows for entry in reader.read(row)])
        questions += [*blanks.values(), zeros] if zeros else blanks.values()
        bad_rows += selection.bad
        skipped_rows += selection.skipped
    every_entry = [entry for in_layout in entries for entry in in_layout]
    days = read_days(every_entry, layouts, choices.answers)
    players = read_players(every_entry, layouts, roster, choices.answers)

    games, sit_outs = [], []
    for layout, in_layout in zip(layouts, entries, strict=True):
        made = make_games(layout, [_resolved(entry, days, players) for entry in in_layout], players.byes)
        games += made.games
        sit_outs += made.sit_outs
        questions += made.questions
        bad_rows += _notes(layout, made.errors)
    preview = preview._replace(
        questions=[*questions, *days.questions, *players.questions],
        errors=[] if games or sit_outs or bad_rows else [_NO_RESULTS],
        bad_rows=sorted(bad_rows),
        skipped_rows=skipped_rows,
    )
    if not games or any(str(game.date) == UNKNOWN_DAY for game, _ in games):
        return FileResults(preview)
    results = Results([game for game, _ in games], [sit_out for sit_out, _ in sit_outs])
    return FileResults(preview, results, [rows for _, rows in games], [row for _, row in sit_outs])


def _choose_layouts(layouts: list[Layout]) -> list[Layout]:
    """Suggests which layouts of a workbook to read. Others may hold standings, or the same games again."""
    if len(layouts) == 1:
        return layouts
    visible = [layout for layout in layouts if not layout.hidden and layout.shape != "nothing"]
    results = list(filter(_may_hold_results, visible)) or visible[:1]
    is_ours = any(layout.is_our_export for layout in results)
    # Tabs with different dates across cannot hold the same games.
    may_overlap = len(results) > 1 and not all(layout.headed("one_date") for layout in results)
    chosen = []
    for layout in layouts:
        is_results = any(layout is other for other in results)
        if not layout.choices.shape and (may_overlap or not is_results):
            is_harmless = layout.hidden or (is_ours and layout.title in ("Standings", "Roster"))
            is_harmless = is_harmless or not any(column.figures for column in layout.columns)
            if not is_results:
                layout = replace(layout, shape="nothing", roles=layout.as_roles({}), doubts=())
            if not is_harmless:
                layout = replace(layout, doubts=("Does this tab hold results of its own?", *layout.doubts))
        chosen.append(layout)
    return chosen


def _may_hold_results(layout: Layout) -> bool:
    """Whether the layout has names and scores, and tells games apart as standings do not."""
    return not _roles_error(layout) and (layout.shape != "player" or bool(layout.having(*LABELS)))


def _check_size(layout: Layout) -> None:
    """Raises TooLarge if a sheet with many scores in each row has more than the longest sheet could."""
    if layout.shape == "across" or layout.having(NAMED_SCORE):
        indexes = [column.index for column in layout.having("score", NAMED_SCORE)]
        if sum(bool(row.cell(index)) for row in layout.rows for index in indexes) > MAX_ROWS:
            raise too_large(f"more than {MAX_ROWS:,} scores")


def _roles_error(layout: Layout) -> str | None:
    """Returns why these roles cannot make games, or None if they can."""
    if layout.having(NAMED_SCORE):
        if others := layout.having(*NAMES, *SCORES):
            return f"With a column for each person's score, {quoted(others[0].name)} must be left out."
    elif not layout.having(*OWN_NAMES):
        return "Which column holds the players?"
    elif not layout.having("score"):
        return "Which column holds the scores?"
    for side in SIDES[1:]:
        names, scores = layout.having(of_side("player", side)), layout.having(of_side("score", side))
        if scores and not names:
            return f"Which column names those who scored {quoted(scores[0].name)}?"
    for role in ("date", "round"):
        if len(layout.having(role)) > 1:
            return f"Only one column can be the {role}."
    return None


def _resolved(entry: Entry, days: Days, players: Players) -> Entry:
    """Returns the entry with its date as YYYY-MM-DD and its players' names, or with the error in either."""
    error = entry.error
    day = days.by_text.get(entry.date) if entry.date else days.by_tab.get(entry.row.tab)
    if not day and not error:
        error = f"{quoted(entry.date)} is not a date, or not in that order." if entry.date else _NO_DATE
    sides = []
    for side in entry.sides:
        names: tuple[str, ...] = ()
        for cell in side.names:
            names += players.by_cell.get(cell, (cell,))
            error = error or players.errors.get(cell, "")
        sides.append(Side(names, side.figures))
    return entry._replace(date=day or entry.date, sides=tuple(sides), error=error)


def _notes(layout: Layout, errors: list[tuple[Row, str]]) -> list[RowNote]:
    """Returns a note for each bad row, with its first error."""
    scores = layout.having(NAMED_SCORE, *SCORES)
    notes: dict[Row, RowNote] = {}
    for row, message in errors:
        has_figures = any(char.isdecimal() for column in scores for char in row.cells[column.index])
        notes.setdefault(row, RowNote(row, message, is_unsure=not has_figures))
    return list(notes.values())
