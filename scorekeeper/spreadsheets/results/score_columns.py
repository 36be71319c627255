"""Which of a side's columns of figures make its score."""

import re

from scorekeeper.spreadsheets.faults import listed
from scorekeeper.spreadsheets.headings import PARTS
from scorekeeper.spreadsheets.layout import Column, Layout
from scorekeeper.spreadsheets.name_columns import best_column
from scorekeeper.spreadsheets.results.totals import behind_running_total, figure, whose_row
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.roles import ROUND

_HIGHEST_MINIMUM = 250  # to open with; what a side melds in a round is soon above it


def choose_score(layout: Layout, columns: list[Column], review: Review, mark: str = "") -> list[Column]:
    """One whole score, or else its rounds or its parts. Every heading may carry the side's `mark`."""
    wholes, rounds, others = [], [], []
    for column in columns:
        if column.heading.round:
            rounds.append(column)
        elif column.heading.mark == mark:
            wholes.append(column)
        elif column.numbers and not _is_minimum_meld(column):
            others.append(column)
    if any(column.has_card_scores for column in columns):
        # Beside scores in the thousands, “Points” of 2 and 0 are for winning.
        cards = [column for column in wholes if column.has_card_scores]
        wholes = cards or [column for column in wholes if not _are_match_points(column)]
        others = [column for column in others if column.has_card_scores or column.heading.qualifier in PARTS]
    totals = wholes or [column for column in others if column.heading.kind == "score"]
    if parts := behind_running_total(layout, totals, [*wholes, *rounds, *others], review):
        return parts
    if wholes:
        return [_whole_score(layout, wholes, review)]
    if rounds:
        return rounds
    spare = [it for it in layout.columns if it.index not in layout.roles and it not in columns]
    more_figures = not mark and any(it.has_card_scores and not it.is_aside for it in spare)
    if others and (more_figures or not all(column.heading.qualifier in PARTS for column in others)):
        names = listed(column.name for column in others)
        review.doubt(f"{layout.location}: No column is headed “Score”. Is the score made of {names}?")
    return others


def _is_minimum_meld(column: Column) -> bool:
    is_low = all(0 < number <= _HIGHEST_MINIMUM for number in column.numbers)
    return column.heading.qualifier == "meld" and is_low


def _are_match_points(column: Column) -> bool:
    return all(0 <= number <= 10 for number in column.numbers)


def _whole_score(layout: Layout, wholes: list[Column], review: Review) -> Column:
    best = best_column(layout, wholes, review)
    assert best
    for other in wholes[:5]:
        if other.sample == best.sample or not re.search("total|final", other.name.casefold()):
            continue
        if _runs_on(layout, other, best):
            continue
        if _adds_up(layout, other, best):
            return other
        if "score" not in best.name.casefold() and not layout.having(ROUND):
            review.doubt(
                f"{layout.location}: Which is the score, {listed([best.name])} or {listed([other.name])}?"
            )
    return best


def _runs_on(layout: Layout, total: Column, score: Column) -> bool:
    """Whether the total is each player's running total of the score, or their last one."""
    before: dict[str, int] = {}
    for row in layout.first_rows:
        player = whose_row(layout, row)
        so_far, points = figure(row, total), figure(row, score)
        if player in before and so_far not in (0, points, before[player], before[player] + points):
            return False
        before[player] = so_far
    return len(before) < len(layout.first_rows)


def _adds_up(layout: Layout, total: Column, score: Column) -> bool:
    """Whether the total is the score with a bonus or the like, or less a penalty."""
    parts = [score]
    for column in layout.columns:
        if column.heading.qualifier in PARTS or score.index < column.index < total.index:
            parts.append(column)
    penalties = [part for part in parts if re.search("penalt|minus|deduct", part.name.casefold())]
    for row in layout.first_rows:
        points = sum(-abs(figure(row, it)) if it in penalties else figure(row, it) for it in parts)
        if points != figure(row, total):
            return False
    return True
