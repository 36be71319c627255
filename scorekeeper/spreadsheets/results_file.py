"""A file of results: read in any layout, and written with a row for each player in each game."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.results import GameResult
from scorekeeper.spreadsheets.dates import (
    AmbiguousDates,
    PossibleDays,
    possible_days,
    read_date,
    settle_order,
)
from scorekeeper.spreadsheets.faults import Faults, fault
from scorekeeper.spreadsheets.grid import FileRow, quoted
from scorekeeper.spreadsheets.layout import Layout, find_layouts
from scorekeeper.spreadsheets.left_out import mention_left_out
from scorekeeper.spreadsheets.results.columns import guess_header, guess_roles
from scorekeeper.spreadsheets.results.games import make_games
from scorekeeper.spreadsheets.results.rows import ResultRow, RowReader, rows_that_count
from scorekeeper.spreadsheets.results.shared_cells import find_shared_cells
from scorekeeper.spreadsheets.review import FileQuestion, Review
from scorekeeper.spreadsheets.roles import (
    DATE,
    FIRST_NAME,
    GAME,
    LAST_NAME,
    OPPONENT,
    OPPONENT_SCORE,
    PARTNER,
    PLAYER,
    PLAYERS_SCORE,
    ROUND,
    SCORE,
    STATUS,
    TABLE,
    TEAM,
    Role,
)
from scorekeeper.spreadsheets.scores import SPLIT_SCORES, is_two_scores
from scorekeeper.spreadsheets.spreadsheet import Cell
from scorekeeper.spreadsheets.upload import open_upload

_HEADER = ("date", "game", "team", "player", "score")
_NAMES = (PLAYER, FIRST_NAME, LAST_NAME, PLAYERS_SCORE)
_WHOLE_GAME = (OPPONENT_SCORE, PLAYERS_SCORE)
# What a worksheet of results says, and the roles that can say it.
_FACTS = (
    (DATE,),
    (GAME, TABLE, STATUS, *_WHOLE_GAME),
    (TEAM, PARTNER, OPPONENT, PLAYERS_SCORE),
    (SCORE, PLAYERS_SCORE),
)


def results_rows(games: Iterable[GameResult]) -> list[list[Cell]]:
    """The header, then each player's final score."""
    rows: list[list[Cell]] = [list(_HEADER)]
    for game in games:
        solo = all(len(side.players) == 1 for side in game.sides)
        # As a number, or Excel flags every cell.
        name = int(game.name) if re.fullmatch(r"[1-9][0-9]{0,8}", game.name) else game.name
        for index, side in enumerate(game.sides):
            team = None if solo else chr(ord("A") + index)
            rows += [[game.date, name, team, player, side.total] for player in side.players]
    return rows


def read_results(data: bytes, review: Review | None = None, roster: Collection[str] = ()) -> list[GameResult]:
    """The games in the file's order. `roster` has the name keys of the league's players.

    Raises Invalid, AmbiguousDates or TooLarge.
    """
    review = review or Review()
    review.layouts = find_layouts(open_upload(data, review), review.choices.header_lines, guess_header)
    layouts = _give_roles(review)
    for layout in layouts:
        _check_roles(layout)
    mention_left_out(review, figures_too=True)
    rows = _read_rows(layouts, roster, review)
    return make_games(_date_rows(rows, review), review)


def _give_roles(review: Review) -> list[Layout]:
    """The layouts to read, each with the roles that were chosen or guessed."""
    guesses = {}
    for layout in review.layouts:
        if layout.number in review.choices.roles:
            layout.choose(review.choices.roles[layout.number])
        else:
            # What is unsure about a worksheet matters only if it is read.
            guesses[layout.number] = Review(previewed=True)
            guess_roles(layout, guesses[layout.number])
    wanted = _worksheets_of_results(review.layouts)
    for layout in review.layouts:
        if layout.number in guesses and layout.number not in wanted:
            layout.roles = {}
        elif layout.number in guesses:
            review.warnings += guesses[layout.number].warnings
            for doubt in guesses[layout.number].doubts:
                review.doubt(doubt)
    if not review.layouts:
        raise fault("There are no results in this file.")
    return [layout for layout in review.layouts if layout.roles] or review.layouts[:1]


def _worksheets_of_results(layouts: list[Layout]) -> set[int]:
    """Their numbers. Others, such as standings or the same games in another form, are passed by."""

    def lacking(layout: Layout) -> int:
        return sum(not layout.having(*roles) for roles in _FACTS)

    named = [layout for layout in layouts if layout.having(*_NAMES)]
    if not named:
        return {layout.number for layout in layouts[:1]}
    best = min(named, key=lambda layout: (max(lacking(layout), 1), bool(layout.having(*_WHOLE_GAME))))
    wanted = set()
    for layout in named:
        same_form = bool(layout.having(*_WHOLE_GAME)) == bool(best.having(*_WHOLE_GAME))
        # One that lacks a single fact is results with a fault, and must not be dropped.
        if same_form and lacking(layout) <= max(lacking(best), 1):
            wanted.add(layout.number)
    return wanted


def _check_roles(layout: Layout) -> None:
    """Raises Invalid if the roles cannot make games."""
    problem = None
    if not layout.having(*_NAMES):
        problem = "No column is known to hold the players. Which one is “Player”?"
    elif layout.having(PLAYERS_SCORE):
        if others := layout.of_kind("player", "partner", "first", "last", "team", "score"):
            problem = f"With a column for each player, {quoted(others[0].name)} must be left out."
    elif not layout.having(SCORE):
        problem = "No column is known to hold the scores. Which one is “Score”?"
    for column in layout.of_kind("score"):
        side = layout.roles[column.index].side
        if side > 1 and not layout.having(Role("player", side)):
            problem = problem or f"No column names the players who scored {quoted(column.name)}."
    for role in (DATE, ROUND):
        if len(layout.having(role)) > 1:
            problem = problem or f"Only one column can be the {role.kind}."
    if problem:
        raise fault(f"{layout.location}: {_scores_in_one_cell(layout) or problem}")


def _scores_in_one_cell(layout: Layout) -> str | None:
    """A fault that no choice of roles can mend, so it is told before theirs."""
    if any(column.has_card_scores for column in layout.columns):
        return None
    for column in layout.columns:
        if not column.is_aside and column.mostly(is_two_scores):
            return f"{quoted(column.name)} has two scores in one cell. {SPLIT_SCORES}"
    return None


def _read_rows(layouts: list[Layout], roster: Collection[str], review: Review) -> list[ResultRow]:
    shared_cells = find_shared_cells(layouts, roster, review)
    faults = Faults()
    counted = [(layout, rows_that_count(layout, faults, review)) for layout in layouts]
    zero_is_absent = _ask_about_zeros(counted, review)
    rows = []
    for layout, sources in counted:
        reader = RowReader(layout, shared_cells, zero_is_absent)
        has_dates = bool(layout.having(DATE))
        for source in sources:
            with faults.at(source):
                row = reader.read(source)
                if row and has_dates and not row.date:
                    raise fault("The date is missing.")
                if row:
                    rows.append(row)
    faults.refuse_any()
    if not rows:
        raise fault("There are no results under the header.")
    return rows


def _ask_about_zeros(counted: list[tuple[Layout, list[FileRow]]], review: Review) -> bool:
    """Whether a 0 in a player's own column means that they did not play."""
    for layout, rows in counted:
        for column in layout.having(PLAYERS_SCORE):
            if not layout.having(ROUND) and any(row.cell(column.index) == "0" for row in rows):
                text = f"{quoted(column.name)} has a game with 0. What does that mean?"
                options = {"scored": "They played, and scored nothing", "absent": "They did not play"}
                return review.ask(FileQuestion("zeros", text, options, "scored")) == "absent"
    return False


def _date_rows(rows: list[ResultRow], review: Review) -> list[tuple[date, ResultRow]]:
    """Each row with its own date, or its worksheet's title if that is a date, or else the one given."""
    titles = {title for title in {row.source.worksheet for row in rows} if possible_days(title)}
    dates: dict[str, tuple[FileRow, PossibleDays]] = {}
    faults = Faults()
    for index, row in enumerate(rows):
        if not row.date and row.source.worksheet in titles:
            row = rows[index] = replace(row, date=row.source.worksheet)
        if row.date and row.date not in dates:
            with faults.at(row.source):
                dates[row.date] = row.source, read_date(row.date)
    faults.refuse_any()
    try:
        settle_order(dates, None)
    except AmbiguousDates as question:
        review.date_question = question  # even if answered, so that the answer can be changed
    order = settle_order(dates, review.choices.date_order)
    days = {text: possible[order] for text, (_, possible) in dates.items()}
    if undated := next((row for row in rows if not row.date), None):
        review.needs_day = True
        if not review.choices.day:
            what = f"Sheet {quoted(undated.source.worksheet)}" if undated.source.worksheet else "This file"
            raise Invalid(Problem("date", f"{what} has no dates. Give the date of its games."))
        days[""] = review.choices.day
    return [(days[row.date], row) for row in rows]
