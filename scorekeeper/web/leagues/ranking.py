"""The standings laid out in columns, once for the screen, the PDF and the spreadsheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from scorekeeper.files.spreadsheet import Cell
from scorekeeper.league.standings import Row, Standings
from scorekeeper.store.leagues.access import League
from scorekeeper.store.leagues.season import Season

_ALWAYS_SHOWN = ("Games", "Wins", "Points")


class Line(NamedTuple):
    row: Row
    figures: list[str]
    decisive: int | None  # which of the figures settled the place


@dataclass(frozen=True)
class Ranking:
    entrant: str
    headings: list[str]
    lines: list[Line]
    order: str  # in words
    explanation: str


def ranking(league: League, standings: Standings) -> Ranking:
    """The ranking's figures come first, in their order."""
    labels = [metric.label for metric in standings.metrics]
    others = [index for index, label in enumerate(_ALWAYS_SHOWN) if label not in labels]
    lines = []
    for row in standings.rows:
        always = (f"{row.games:,}", row.wins_text, f"{row.points:,}")
        texts = [figure.text for figure in row.figures] + [always[index] for index in others]
        decisive = labels.index(row.decided_by.label) if row.decided_by else None
        lines.append(Line(row, [text.replace("-", "−") for text in texts], decisive))
    explanation = "The figure in bold decided the place. A shared win is half a win."
    if league.minimum_games > 1:
        explanation += f" A place takes {league.minimum_games:,} games."
    return Ranking(
        "Pair" if league.fixed_pairs else "Player",
        labels + [_ALWAYS_SHOWN[index] for index in others],
        lines,
        f"Ranked by {', then '.join(labels).lower()}",
        explanation,
    )


def standings_rows(season: Season) -> Iterator[list[Cell]]:
    table = ranking(season.league, season.standings)
    yield ["Rank", "Name", *table.headings, "Decided by"]
    for row, figures, _ in table.lines:
        numbers = [Decimal(text.replace(",", "").replace("−", "-")) for text in figures]
        yield [row.rank, row.name, *numbers, row.decided_by.label if row.decided_by else None]
