"""Guesses the role of each column in a file of results, from its heading and its first cells."""

import re

from scorekeeper.spreadsheets.cells import COMMA, JOINER
from scorekeeper.spreadsheets.grid import FileRow, quoted
from scorekeeper.spreadsheets.headings import PARTS
from scorekeeper.spreadsheets.layout import Column, Layout, has_figures, known_header, texts_in
from scorekeeper.spreadsheets.name_columns import best_column, guess_names, listed_columns
from scorekeeper.spreadsheets.results.player_columns import guess_column_per_player
from scorekeeper.spreadsheets.results.round_column import tell_round_from_game
from scorekeeper.spreadsheets.results.score_columns import choose_score
from scorekeeper.spreadsheets.results.side_columns import guess_sides
from scorekeeper.spreadsheets.review import Review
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
)

_GAME_EXPORT = {"round": ROUND, "side": TEAM, "players": PLAYER, "score": SCORE, "status": STATUS}
_STANDINGS = {"rank", "games", "wins", "games played", "average"}
_OF_PLAY = re.compile(r"game|play|match|meeting|event", re.IGNORECASE)


def guess_header(top: list[FileRow]) -> FileRow | None:
    """The row with known headings, or else the widest that has only words."""
    wordy = [row for row in top if len(row.filled) > 1 and not has_figures(row)]
    return known_header(top) or max(wordy, key=lambda row: len(row.filled), default=None)


def guess_roles(layout: Layout, review: Review) -> None:
    """Fills in the layout's roles, and tells the review of any doubt."""
    headings = {column.name.casefold(): column.index for column in layout.columns}
    if headings.keys() >= {*_GAME_EXPORT, "running total"} and not headings.keys() & {"date", "game"}:
        layout.roles = {headings[heading]: role for heading, role in _GAME_EXPORT.items()}
        return
    _guess_labels(layout, review)
    layout.roles |= guess_sides(layout, review)
    if not layout.having(PLAYER):
        _guess_own_side(layout, review)
    if not layout.having(PLAYER, FIRST_NAME, LAST_NAME):
        _try_column_per_player(layout, review)
    _leave_out_name_of_card_game(layout)
    tell_round_from_game(layout, review)
    ranks = any(heading in _STANDINGS or re.match(r"game ?\d", heading) for heading in headings)
    if ranks and not layout.having(GAME, TABLE, ROUND, OPPONENT, PLAYERS_SCORE):
        review.doubt(f"{layout.location}: These look like standings. They do not say who played whom.")


def _try_column_per_player(layout: Layout, review: Review) -> None:
    if players := guess_column_per_player(layout, review):
        labels = {index: role for index, role in layout.roles.items() if role in (DATE, GAME, TABLE, ROUND)}
        layout.roles = labels | players


def _guess_labels(layout: Layout, review: Review) -> None:
    """The date, game, table and round."""
    if column := best_column(layout, _date_columns(layout), review):
        layout.roles[column.index] = DATE
    for role in (GAME, TABLE, ROUND):
        columns = [column for column in listed_columns(layout, role.kind) if column.index not in layout.roles]
        if column := best_column(layout, columns or _numbered_as(layout, role.kind)[:1], review):
            layout.roles[column.index] = role
    if not layout.having(DATE):  # game 1 then comes again each week
        for column in layout.columns:
            if column.heading.qualifier in ("week", "session", "night", "meeting") and layout.having(GAME):
                layout.roles[column.index] = GAME


def _date_columns(layout: Layout) -> list[Column]:
    """The likeliest. A form's “Timestamp” only says when it was filled in."""
    dated = [column for column in layout.columns if column.holds_dates]
    headed = listed_columns(layout, "date")
    listed = [column for column in headed if column in dated]
    unstamped = [column for column in listed if "timestamp" not in column.name.casefold()]
    of_play = [column for column in dated if _OF_PLAY.search(column.name)]
    return unstamped or of_play[:1] or listed or dated[:1] or headed


def _numbered_as(layout: Layout, word: str) -> list[Column]:
    """Columns that need no heading, since their cells read “Round 1”, “Round 2”."""
    label = re.compile(rf"{word} *\d+", re.IGNORECASE)
    return [column for column in layout.columns if not column.heading.text and column.mostly(label.fullmatch)]


def _guess_own_side(layout: Layout, review: Review) -> None:
    """A row for one player or one side, which may name its opponents."""
    layout.roles |= guess_names(layout, review)
    team = best_column(layout, listed_columns(layout, "team"), review)
    if team and layout.having(PLAYER, FIRST_NAME, LAST_NAME):
        layout.roles[team.index] = TEAM
        if _teams_span_rows(layout):  # the partners are known already, and better spelt
            for column in layout.having(PARTNER):
                del layout.roles[column.index]
    elif team and team.is_wordy:
        layout.roles[team.index] = PLAYER
        if not team.mostly(lambda cell: JOINER.search(cell) or COMMA.search(cell)):
            review.doubt(
                f"{layout.location}: No column is headed “Player”. Is {quoted(team.name)} the players?"
            )
    _guess_scores_and_opponents(layout, review)


def _guess_scores_and_opponents(layout: Layout, review: Review) -> None:
    own: list[Column] = []
    against: list[Column] = []
    for column in layout.columns:
        heading = column.heading
        if heading.kind == "score" or (heading.qualifier in PARTS and not heading.kind):
            (against if "opponent" in heading.qualifier else own).append(column)
        elif heading.qualifier == "opponent" and column.has_card_scores:
            against.append(column)
        elif heading.qualifier == "opponent" and column.sample and (column.is_wordy or layout.having(TEAM)):
            layout.roles[column.index] = OPPONENT
    if not layout.having(PLAYER, FIRST_NAME, LAST_NAME) and not listed_columns(layout, "score"):
        return  # “Ida score” is for a column per player
    for column in choose_score(layout, own, review):
        layout.roles[column.index] = SCORE
    # Where there are teams, or each opponent has a score, the opponents have rows of their own.
    if layout.having(OPPONENT) and not layout.having(TEAM) and not any(it.heading.number for it in against):
        for column in choose_score(layout, against, review, "opponent"):
            layout.roles[column.index] = OPPONENT_SCORE
    if _opponents_have_rows(layout):  # a third side may then have one too
        for column in layout.having(OPPONENT_SCORE):
            del layout.roles[column.index]
    _doubt_match_points(layout, review)


def _opponents_have_rows(layout: Layout) -> bool:
    """Whether every opponent's score stands again as somebody's own, in the same game."""
    if not layout.having(GAME, TABLE):
        return False
    labels = layout.having(DATE, GAME, TABLE, ROUND)
    own = [*labels, *layout.having(PLAYER)[:1], *layout.having(SCORE)]
    other = [*labels, *layout.having(OPPONENT)[:1], *layout.having(OPPONENT_SCORE)]
    rows = layout.first_rows
    writers = {texts_in(row, own[: len(labels) + 1]) for row in rows}
    scores = {texts_in(row, own) for row in layout.body[: len(rows) * 2]}
    return len(writers) == len(rows) and all(texts_in(row, other) in scores for row in rows)


def _doubt_match_points(layout: Layout, review: Review) -> None:
    scores = layout.having(SCORE)
    if len(scores) != 1 or not all(0 <= number <= 3 for number in scores[0].numbers):
        return
    for column in layout.columns:
        spare = column.index not in layout.roles and not column.is_aside
        if spare and column.has_card_scores and all(number % 5 == 0 for number in column.numbers):
            names = f"{quoted(scores[0].name)} or {quoted(column.name)}"
            review.doubt(f"{layout.location}: Which is the score, {names}?")


def _teams_span_rows(layout: Layout) -> bool:
    columns = layout.having(DATE, GAME, TABLE, ROUND, TEAM)
    rows = layout.first_rows
    return bool(layout.having(GAME, TABLE)) and len({texts_in(row, columns) for row in rows}) < len(rows)


def _leave_out_name_of_card_game(layout: Layout) -> None:
    """“Hand and Foot” on row after row tells no game from another."""
    if layout.having(OPPONENT_SCORE, PLAYERS_SCORE):
        for column in layout.having(GAME):
            if len(set(column.sample)) < len(column.sample) and not re.search(r"\d", "".join(column.sample)):
                del layout.roles[column.index]
