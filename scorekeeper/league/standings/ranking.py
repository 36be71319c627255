"""The standings: the one computation behind the screen, the PDF and the spreadsheet."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import lcm
from typing import NamedTuple

from scorekeeper.league.entrants import ROTATING, Partners
from scorekeeper.league.results import Credit, Exact, GameResult
from scorekeeper.league.standings.figures import Figure, figures_of
from scorekeeper.league.standings.head_to_head import head_to_head_wins
from scorekeeper.league.standings.metrics import (
    FINALS,
    HEAD_TO_HEAD,
    Metric,
    Tally,
    parse_rank_by,
    points,
    wins,
)
from scorekeeper.text.names import name_sort_key


class Standing(NamedTuple):
    """Where one entrant stands."""

    rank: int | None  # None with no games, or too few
    name: str
    players: tuple[str, ...]
    games: int
    wins: Figure
    points: int
    figures: tuple[Figure, ...]  # one for each of the standings' metrics
    decided_by: Metric | None  # the last one needed to part it from its neighbours; None if tied or unranked


@dataclass(frozen=True)
class Standings:
    metrics: tuple[Metric, ...]
    rows: tuple[Standing, ...]
    by_finals: bool = False  # whether semi-finals or a final came before the metrics


def compute_standings(
    games: Sequence[GameResult],
    entrants: Iterable[Sequence[str]],
    rank_by: Sequence[str],
    minimum_games: int = 0,
    partners: Partners = ROTATING,
    credits: Sequence[Credit] = (),
    reached: Mapping[str, int] | None = None,
) -> Standings:
    """Ranks the listed entrants, given as their players' names, and any other that played. Raises Invalid.

    `reached` is how far players got in semi-finals and a final, which comes before every figure.
    """
    metrics = parse_rank_by(rank_by)
    by_entrant = tally_games(games, entrants, partners, credits)
    players, tallies = list(by_entrant), list(by_entrant.values())
    names = [" & ".join(entrant) for entrant in players]
    if reached:
        for entrant, tally in by_entrant.items():
            tally.reached = min(reached.get(player, 0) for player in entrant)

    figure_columns, key_columns = [], [_best_first([tally.reached for tally in tallies])]
    for metric in metrics:
        if metric is HEAD_TO_HEAD:
            has_place = [tally.games >= minimum_games for tally in tallies]
            levels = dict(zip(players, zip(has_place, *key_columns, strict=True), strict=True))
            for entrant, won_over_level in head_to_head_wins(games, credits, partners, levels).items():
                by_entrant[entrant].head_to_head = won_over_level
        values = [metric.measure(tally) for tally in tallies]
        figure_columns.append(figures_of(values, metric.decimals))
        key_columns.append(_best_first(values))
    figures = list(zip(*figure_columns, strict=True))
    keys = list(zip(*key_columns, strict=True))
    won = figures_of([wins(tally) for tally in tallies])

    ranked, unranked, unplayed = [], [], []
    for index in sorted(range(len(names)), key=lambda index: (keys[index], name_sort_key(names[index]))):
        if not tallies[index].games:
            unplayed.append(index)
        elif tallies[index].games < minimum_games:
            unranked.append(index)
        else:
            ranked.append(index)
    ranks = dict(zip(ranked, _ranks([keys[index] for index in ranked], (FINALS, *metrics)), strict=True))

    rows = []
    for index in ranked + unranked + unplayed:
        rank, decided_by = ranks.get(index, (None, None))
        tally = tallies[index]
        rows.append(
            Standing(
                rank=rank,
                name=names[index],
                players=players[index],
                games=tally.games,
                wins=won[index],
                points=points(tally),
                figures=figures[index],
                decided_by=decided_by,
            )
        )
    return Standings(metrics, tuple(rows), bool(reached))


def tally_games(
    games: Iterable[GameResult],
    entrants: Iterable[Sequence[str]],
    partners: Partners,
    credits: Iterable[Credit] = (),
) -> dict[tuple[str, ...], Tally]:
    """Each entrant's tally, by its players' names. A pair is the same whichever way round it sat."""
    listed = {tuple(sorted(entrant)): tuple(entrant) for entrant in entrants}
    tallies = {entrant: Tally() for entrant in listed}
    for game in games:
        for side, margin in zip(game.sides, margins(game), strict=True):
            for entrant in partners.in_side(sorted(side.players)):
                if entrant not in tallies:
                    tallies[entrant] = Tally()
                tallies[entrant].add(side.total, margin)
    for credit in credits:
        for entrant in partners.in_side(sorted(credit.players)):
            tallies.setdefault(entrant, Tally()).credit(credit.won, credit.score)
    return {listed.get(entrant, entrant): tally for entrant, tally in tallies.items()}


def margins(game: GameResult) -> Sequence[int]:
    """Each side's total less the best other side's: above 0 for a win, 0 for a shared one."""
    if len(game.sides) == 2:  # nearly every game, so worth sparing the sort
        lead = game.sides[0].total - game.sides[1].total
        return lead, -lead
    first, second, *_ = sorted((side.total for side in game.sides), reverse=True)
    return [side.total - (second if side.total == first else first) for side in game.sides]


def _best_first(values: Sequence[Exact]) -> list[int]:
    """Exact sort keys in whole numbers, which compare far faster than fractions."""
    scale = lcm(*{value.denominator for value in values})
    return [-value.numerator * (scale // value.denominator) for value in values]


def _ranks(keys: Sequence[tuple[int, ...]], metrics: Sequence[Metric]) -> list[tuple[int, Metric | None]]:
    """The rank and the deciding metric for each of the sorted keys."""
    ranks = []
    rank = 1
    for index, key in enumerate(keys):
        level_with_above = _figures_in_common(keys[index - 1], key) if index else 0
        level_with_below = _figures_in_common(key, keys[index + 1]) if index + 1 < len(keys) else 0
        if level_with_above < len(metrics):
            rank = index + 1
        level = max(level_with_above, level_with_below)
        ranks.append((rank, metrics[level] if level < len(metrics) else None))
    return ranks


def _figures_in_common(above: tuple[int, ...], below: tuple[int, ...]) -> int:
    same = 0
    while same < len(above) and above[same] == below[same]:
        same += 1
    return same
