"""Rows and columns that only add up others, and so must not be counted again."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from scorekeeper.errors import Invalid
from scorekeeper.spreadsheets.faults import listed
from scorekeeper.spreadsheets.grid import FileRow, quoted
from scorekeeper.spreadsheets.headings import PARTS
from scorekeeper.spreadsheets.layout import Column, Layout
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.roles import (
    DATE,
    FIRST_NAME,
    GAME,
    LAST_NAME,
    PLAYER,
    PLAYERS_SCORE,
    ROUND,
    TABLE,
)
from scorekeeper.spreadsheets.scores import read_score
from scorekeeper.text.names import name_key

_SUMMARY = re.compile(
    r"((grand|season|overall|running|final|game|day|week|month|year)(ly)? |sub-?)?"
    r"(totals?|sums?|averages?|avg|mean)( (scores?|points|games|wins|\d+))?|"
    r"wins|losses|games (won|lost|played)|"
    r"max|min|(high|low|best)(est)? (score|game)|rank|place|difference",
    re.IGNORECASE,
)
_MOST_COLUMNS = 8  # of one side, that are compared with each other


def figure(row: FileRow, column: Column) -> int:
    """0 for a cell that holds no score."""
    with suppress(Invalid):
        return read_score(row.cell(column.index))
    return 0


def without_summaries(layout: Layout, rows: list[FileRow], review: Review) -> list[FileRow]:
    """Leaves out rows such as “Season total” and “Average”, and sums that have no label."""
    labels = layout.having(DATE, GAME, TABLE, ROUND)
    labels += [column for column in layout.columns[:1] if not column.heading.text]
    summaries = list(_labelled_summaries(rows, labels, has_names=not layout.having(PLAYERS_SCORE)))
    if len(summaries) == len(rows):  # they are then all that the file has to say
        return rows
    summaries += _unlabelled_sums(layout, rows, set(summaries))
    if not summaries:
        return rows
    more = f" More rows like it: {len(summaries) - 1:,}." if len(summaries) > 1 else ""
    review.warn(f"{summaries[0].location}: This sums up other rows, and is left out.{more}")
    left_out = set(summaries)
    return [row for row in rows if row not in left_out]


def _labelled_summaries(rows: list[FileRow], labels: list[Column], has_names: bool) -> Iterator[FileRow]:
    """Where rows name their players, one label may stand for several rows, as a merged cell does."""
    for _, on_worksheet in groupby(rows, key=lambda row: row.worksheet):
        sums_up = False
        for row in on_worksheet:
            written = [label for column in labels if (label := row.cell(column.index))]
            sums_up = any(map(is_summary, written)) if written else sums_up and has_names
            if sums_up:
                yield row


def is_summary(label: str) -> bool:
    return bool(_SUMMARY.fullmatch(label[:100].rstrip(" :.")))


def _unlabelled_sums(layout: Layout, rows: list[FileRow], summaries: set[FileRow]) -> Iterator[FileRow]:
    """Rows in which each player's figure is the sum of all above it, or of those since the last sum."""
    players, labels = layout.having(PLAYERS_SCORE), layout.having(GAME, ROUND)
    if len(players) < 2:
        return
    for _, on_worksheet in groupby(rows, key=lambda row: row.worksheet):
        overall = lately = zeros = [0] * len(players)
        added = 0
        for row in on_worksheet:
            figures = [figure(row, column) for column in players]
            is_labelled = any(row.cell(column.index) for column in labels)
            if row in summaries:
                lately = zeros
            elif added > 1 and not is_labelled and any(figures) and figures in (overall, lately):
                yield row
                lately = zeros
            else:
                overall = [so_far + points for so_far, points in zip(overall, figures, strict=True)]
                lately = [so_far + points for so_far, points in zip(lately, figures, strict=True)]
                added += 1


def behind_running_total(
    layout: Layout, totals: list[Column], columns: list[Column], review: Review
) -> list[Column]:
    """Those of a side's `columns` that one of the `totals` carries on from row to row, if any does."""
    nearly = []
    for total in totals[:_MOST_COLUMNS]:
        for parts in _possible_parts([it for it in columns[:_MOST_COLUMNS] if it is not total]):
            carried = _carries_on(layout, total, parts)
            if carried and all(carried):
                return parts
            if sum(carried) * 2 > len(carried):
                nearly.append((total, parts))
    if not nearly:
        return []
    total, parts = nearly[0]
    if len(parts) > 1:  # a slip in the adding, or a part that is in some other column
        review.doubt(
            f"{layout.location}: {quoted(total.name)} is a running total that does not always add up. "
            f"Is the score made of {listed(column.name for column in parts)}?"
        )
    return parts


def _possible_parts(columns: list[Column]) -> list[list[Column]]:
    possible = [[column] for column in columns]
    for parts in (
        [column for column in columns if column.heading.round],
        [column for column in columns if PARTS & set(column.heading.qualifier.split())],
        columns,
    ):
        if parts not in possible:
            possible.append(parts)
    return [parts for parts in possible if any(column.has_card_scores for column in parts)]


def _carries_on(layout: Layout, total: Column, parts: list[Column]) -> list[bool]:
    """For each row on which the total does not start afresh, whether it is the last one plus the parts."""
    before: dict[str, int] = {}
    carried = []
    for row in layout.first_rows:
        if so_far := figure(row, total):
            player, points = whose_row(layout, row), sum(figure(row, part) for part in parts)
            if player in before and points and so_far != points:
                carried.append(so_far == before[player] + points)
            before[player] = so_far
    return carried


def whose_row(layout: Layout, row: FileRow) -> str:
    """The same for every row where the rows name nobody."""
    names = layout.having(PLAYER, FIRST_NAME, LAST_NAME)
    return name_key(" ".join(row.cell(column.index)[:100] for column in names))
