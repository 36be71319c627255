"""Whether a column headed “Round” counts the hands of a game, or the games of an evening."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from scorekeeper.spreadsheets.cells import JOINER, is_nothing
from scorekeeper.spreadsheets.grid import FileRow, quoted
from scorekeeper.spreadsheets.layout import Column, Layout, texts_in
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.roles import (
    DATE,
    FIRST_NAME,
    GAME,
    LAST_NAME,
    OPPONENT,
    PLAYER,
    PLAYERS_SCORE,
    ROUND,
    TABLE,
    TEAM,
)
from scorekeeper.text.names import name_key

_GAME_SIZED = 5_000  # one hand seldom scores as much


def tell_round_from_game(layout: Layout, review: Review) -> None:
    """Changes the roles where the round is a game."""
    for rounds in layout.having(ROUND):
        if not rounds.sample or rounds.name.casefold().startswith(("hand", "deal")):
            return
        games = layout.having(GAME)
        if not games:
            if _is_game(layout, rounds, review):
                layout.roles[rounds.index] = GAME
        elif len(set(rounds.sample)) > 1 and _one_round_in_each_game(layout):
            del layout.roles[rounds.index]
        elif len(games) == 1 and not layout.having(TABLE) and _company_changes(layout, rounds):
            layout.roles |= {rounds.index: GAME, games[0].index: TABLE}


def _is_game(layout: Layout, rounds: Column, review: Review) -> bool:
    has_hands = any(column.heading.round for column in layout.columns)
    if has_hands or _company_changes(layout, rounds):
        return True
    has_tables = bool(layout.having(TABLE))
    if len(set(rounds.sample)) == 1:
        return not has_tables
    if not has_tables and _fills_a_room(layout):
        return True
    called = quoted(rounds.heading.text or "Round")
    scores = []
    for column in layout.of_kind("score", "players_score"):
        scores += column.numbers
    is_game_sized = bool(scores) and median(scores) >= _GAME_SIZED
    # With a row for each player, a table is the game's label, and programs rely on the API taking it so.
    if is_game_sized and (not has_tables or layout.having(OPPONENT, PLAYERS_SCORE)):
        review.doubt(f"{layout.location}: Is each {called} a whole game, or one hand of a game?")
        return True
    if is_game_sized or not has_tables:
        review.warn(f"Each {called} is taken as one hand, and a game as the sum of its hands.")
    return False


def _one_round_in_each_game(layout: Layout) -> bool:
    game, game_and_round = layout.having(DATE, GAME, TABLE), layout.having(DATE, GAME, TABLE, ROUND)
    # Less the worksheet, since each round may have its own.
    games = {texts_in(row, game)[1:] for row in layout.first_rows}
    return len(games) == len({texts_in(row, game_and_round)[1:] for row in layout.first_rows})


def _fills_a_room(layout: Layout) -> bool:
    """Whether one round has more players than a table seats, with nothing to say who met whom."""
    if layout.having(OPPONENT, PLAYERS_SCORE):
        return False
    labels = layout.having(DATE, ROUND)
    seats = set()
    for row in layout.first_rows:
        for player in _sides_in(layout, row)[1]:
            seats.add((texts_in(row, labels), player))
    return max(Counter(label for label, _ in seats).values(), default=0) > 6


def _company_changes(layout: Layout, rounds: Column) -> bool:
    """Whether players often have another partner, opponent, team or table in their next round."""
    game, places = layout.having(DATE, GAME), layout.having(TABLE, TEAM)
    if _at_two_tables_in_a_round(layout):  # each table is then a game of its own
        game += layout.having(TABLE)
    history: dict[object, list[tuple[int, object]]] = {}
    for row in layout.first_rows:
        if number := re.search(r"\d{1,9}", row.cell(rounds.index)):
            sides = _sides_in(layout, row)
            company = set(sides.values()), texts_in(row, places)
            for player in sides[1]:
                history.setdefault((texts_in(row, game), player), []).append((int(number[0]), company))
    steps = changes = 0
    for played in history.values():
        for (earlier, company_then), (later, company_now) in pairwise(played):
            if later > earlier:
                steps += 1
                changes += company_now != company_then
    return steps > 0 and changes * 3 >= steps


def _at_two_tables_in_a_round(layout: Layout) -> bool:
    """Whether anybody is. Without dates, they could be so in different weeks."""
    if not layout.having(DATE):
        return False
    when, tables = layout.having(DATE, GAME, ROUND), layout.having(TABLE)
    sat_at: dict[object, set[tuple[str, ...]]] = {}
    for row in layout.first_rows:
        for player in _sides_in(layout, row)[1]:
            sat_at.setdefault((texts_in(row, when), player), set()).add(texts_in(row, tables))
    return any(len(places) > 1 for places in sat_at.values())


def _sides_in(layout: Layout, row: FileRow) -> dict[int, frozenset[str]]:
    """Roughly who a row names on each side: enough to see a change."""
    names: dict[int, list[str]] = {1: []}
    for column in layout.of_kind("player", "partner"):
        names.setdefault(layout.roles[column.index].side, []).extend(JOINER.split(row.cell(column.index)))
    for column in layout.having(PLAYERS_SCORE):
        if not is_nothing(row.cell(column.index)):
            names[1].append(column.name)
    if layout.having(FIRST_NAME, LAST_NAME):
        parts = layout.having(FIRST_NAME, PLAYER, LAST_NAME)
        names[1] = [" ".join(row.cell(column.index) for column in parts)]
    return {side: frozenset(name_key(name[:200]) for name in found if name) for side, found in names.items()}
