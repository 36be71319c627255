"""The standings laid out in columns, once for the screen, the PDF and the spreadsheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.league.standings.figures import Figure
from scorekeeper.league.standings.metrics import HEAD_TO_HEAD
from scorekeeper.league.standings.ranking import Standing, Standings
from scorekeeper.spreadsheets.spreadsheet import Cell
from scorekeeper.store.leagues.league import League


class StandingsRow(NamedTuple):
    standing: Standing
    figures: list[Figure]  # one under each heading
    decisive: int | None  # which of the figures settled the place


@dataclass(frozen=True)
class StandingsTable:
    entrant: str  # the heading above the names
    headings: list[str]
    rows: list[StandingsRow]
    order: str  # in words
    explanation: str
    deciding: int  # how many of the first figures it took to settle every place
    by_finals: bool  # whether semi-finals or a final settled some places first

    @property
    def podium(self) -> dict[int, list[StandingsRow]]:
        """The first three places, by rank. A tie shares one, and leaves the next empty."""
        places: dict[int, list[StandingsRow]] = {}
        for row in self.rows:
            if row.standing.rank and row.standing.rank <= 3:
                places.setdefault(row.standing.rank, []).append(row)
        return places


def standings_table(league: League, standings: Standings, one_day: bool = False) -> StandingsTable:
    """The figures that the league ranks by come first, in their order. Games, wins and points always show."""
    labels = [metric.label for metric in standings.metrics]
    others = [label for label in ("Games", "Wins", "Points") if label not in labels]
    rows = []
    for standing in standings.rows:
        usual = {"Games": _whole(standing.games), "Wins": standing.wins, "Points": _whole(standing.points)}
        figures = [*standing.figures, *(usual[label] for label in others)]
        decisive = (
            standings.metrics.index(standing.decided_by) if standing.decided_by in standings.metrics else None
        )
        rows.append(StandingsRow(standing, figures, decisive))
    explanation = "The figure in bold decided the place. A shared win is half a win."
    if HEAD_TO_HEAD in standings.metrics:
        explanation += " Head to head is wins over those who are level until then."
    if league.sit_out == "average":
        explanation += " Sitting out counts as a shared win, at that game's average score."
    if league.minimum_games > 1 and not one_day:
        explanation += f" A place takes {league.minimum_games:,} games."
    order = f"Ranked by {'the finals, then ' if standings.by_finals else ''}{', then '.join(labels).lower()}"
    return StandingsTable(
        league.partners.noun.capitalize(),
        labels + others,
        rows,
        order,
        explanation,
        _figures_needed(standings),
        standings.by_finals,
    )


def standings_rows(league: League, standings: Standings) -> Iterator[list[Cell]]:
    """For a spreadsheet, with its header."""
    shown = standings_table(league, standings)
    yield ["Rank", "Name", *shown.headings, "Decided by"]
    for standing, figures, _ in shown.rows:
        decided_by = standing.decided_by.label if standing.decided_by else None
        yield [standing.rank, standing.name, *(figure.shown for figure in figures), decided_by]


def _figures_needed(standings: Standings) -> int:
    """Not from `decided_by`, which partners who are level with each other do not have."""
    needed = 1
    ranked = [standing for standing in standings.rows if standing.rank]
    for above, below in pairwise(ranked):
        for count, (one, other) in enumerate(zip(above.figures, below.figures, strict=True), 1):
            if one.value != other.value:
                needed = max(needed, count)
                break
    return needed


def _whole(number: int) -> Figure:
    return Figure(number, Decimal(number))
