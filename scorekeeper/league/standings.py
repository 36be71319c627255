"""The league table: the one computation behind the screen, the PDF and the spreadsheet."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import lcm
from typing import NamedTuple

from scorekeeper.league.metrics import Exact, Metric, Tally, column_text, points, read_rank_by, wins
from scorekeeper.league.results import GameResult


class Figure(NamedTuple):
    value: Exact
    text: str


class Row(NamedTuple):
    rank: int | None  # None with no games, or too few
    name: str
    players: tuple[str, ...]
    games: int
    wins: Exact
    wins_text: str
    points: int
    figures: tuple[Figure, ...]  # one for each of the standings' metrics
    decided_by: Metric | None  # the last one needed to part it from its neighbours; None if tied or unranked


@dataclass(frozen=True)
class Standings:
    metrics: tuple[Metric, ...]
    rows: tuple[Row, ...]


def player_standings(
    games: Iterable[GameResult], roster: Iterable[str], rank_by: Sequence[str], minimum_games: int = 0
) -> Standings:
    """A row for everyone on the roster or in a game. Raises Invalid."""
    tallies = defaultdict(Tally, {name: Tally() for name in roster})
    for game in games:
        for side, margin in zip(game.sides, margins(game), strict=True):
            for name in side.players:
                tally = tallies[name]
                tally.scores.append(side.total)
                tally.margins.append(margin)
    return _ranked({(name,): tally for name, tally in tallies.items()}, rank_by, minimum_games)


def pair_standings(
    games: Iterable[GameResult],
    pairs: Iterable[Sequence[str]],
    rank_by: Sequence[str],
    minimum_games: int = 0,
) -> Standings:
    """A row for each listed pair, and for any other side that has played. Raises Invalid."""
    entries = {frozenset(pair): (tuple(pair), Tally()) for pair in pairs}
    for game in games:
        for side, margin in zip(game.sides, margins(game), strict=True):
            members = frozenset(side.players)
            if members not in entries:
                entries[members] = tuple(sorted(members)), Tally()
            _, tally = entries[members]
            tally.scores.append(side.total)
            tally.margins.append(margin)
    return _ranked(dict(entries.values()), rank_by, minimum_games)


def margins(game: GameResult) -> Sequence[int]:
    """Each side's total less the best other side's: above 0 for a win, 0 for a shared one."""
    if len(game.sides) == 2:  # nearly every game, so worth sparing the sort
        lead = game.sides[0].total - game.sides[1].total
        return lead, -lead
    first, second, *_ = sorted((side.total for side in game.sides), reverse=True)
    return [side.total - (second if side.total == first else first) for side in game.sides]


def _ranked(
    by_players: Mapping[tuple[str, ...], Tally], rank_by: Sequence[str], minimum_games: int
) -> Standings:
    metrics = read_rank_by(rank_by)
    players, tallies = list(by_players), list(by_players.values())
    names = [" & ".join(members) for members in players]
    played = [len(tally.scores) for tally in tallies]
    columns = [[metric.measure(tally) for tally in tallies] for metric in metrics]
    figures = list(zip(*map(_figures, metrics, columns), strict=True))
    keys = list(zip(*map(_best_first, columns), strict=True))
    won = [wins(tally) for tally in tallies]
    won_text = column_text(won)

    needed = max(minimum_games, 1)
    order = sorted(
        range(len(names)), key=lambda i: (played[i] < needed, not played[i], keys[i], names[i].casefold())
    )
    places = dict(zip(order, _places([keys[i] for i in order if played[i] >= needed], metrics), strict=False))
    rows = []
    for i in order:
        rank, decider = places.get(i, (None, None))
        total = points(tallies[i])
        rows.append(
            Row(rank, names[i], players[i], played[i], won[i], won_text[i], total, figures[i], decider)
        )
    return Standings(metrics, tuple(rows))


def _figures(metric: Metric, values: Sequence[Exact]) -> list[Figure]:
    return list(map(Figure, values, column_text(values, metric.places)))


def _best_first(values: Sequence[Exact]) -> list[int]:
    """Exact sort keys in whole numbers, which compare far faster than fractions."""
    scale = lcm(*{value.denominator for value in values})
    return [-value.numerator * (scale // value.denominator) for value in values]


def _places(keys: Sequence[tuple[int, ...]], metrics: Sequence[Metric]) -> list[tuple[int, Metric | None]]:
    """The rank and the deciding metric for each of the sorted keys."""
    deciders = [*metrics, None]
    agree = [0, *map(_figures_in_common, keys, keys[1:]), 0]
    places = []
    rank = 1
    for i in range(len(keys)):
        if agree[i] < len(metrics):
            rank = i + 1
        places.append((rank, deciders[max(agree[i], agree[i + 1])]))
    return places


def _figures_in_common(above: tuple[int, ...], below: tuple[int, ...]) -> int:
    same = 0
    while same < len(above) and above[same] == below[same]:
        same += 1
    return same
