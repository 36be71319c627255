"""Defines the metrics that a league can be ranked by. A new one is a function and its line in METRICS."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from operator import attrgetter

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.results import Exact

MAX_BEST = 9999


@dataclass(slots=True)
class Tally:
    """One entrant's results, from which each metric is measured."""

    scores: list[int] = field(default_factory=list)
    margins: list[int] = field(default_factory=list)  # each score less the best other side's, if any
    unscored: list[Exact] = field(default_factory=list)  # the wins from each game that gave no score
    head_to_head: Exact = 0  # wins over those tied with it, which the standings fill in
    reached: int = 0  # how far it got in semi-finals and a final

    @property
    def games(self) -> int:
        return len(self.scores) + len(self.unscored)

    def credit(self, won: Exact, score: int | None) -> None:
        """Counts a game that was not played. With a score, it counts as a tie at that score."""
        if score is None:
            self.unscored.append(won)
        else:
            self.add(score, 0)

    def add(self, score: int, margin: int | None) -> None:
        self.scores.append(score)
        if margin is not None:
            self.margins.append(margin)


@dataclass(frozen=True)
class Metric:
    key: str
    label: str
    measure: Callable[[Tally], Exact]  # more is better
    decimals: int = 0  # decimals shown even on a whole number
    best_games: int | None = None  # for “Best N”, the N
    needs_opponent: bool = False  # a score with no opponent adds nothing to it


def points(tally: Tally) -> int:
    return sum(tally.scores)


def wins(tally: Tally) -> Exact:
    """Returns the games won. A shared win counts as a half."""
    outright = len([margin for margin in tally.margins if margin > 0])
    shared = tally.margins.count(0)
    scored = Fraction(2 * outright + shared, 2) if shared else outright
    return sum(tally.unscored, scored)


def average(tally: Tally) -> Fraction:
    return Fraction(sum(tally.scores), len(tally.scores) or 1)


def spread(tally: Tally) -> int:
    return sum(tally.margins)


def best(games: int, tally: Tally) -> int:
    """Returns the sum of the entrant's best scores, over that many games."""
    return sum(sorted(tally.scores, reverse=True)[:games])


HEAD_TO_HEAD = Metric("head_to_head", "Head to head", attrgetter("head_to_head"), needs_opponent=True)
FINALS = Metric("final", "Final", attrgetter("reached"))  # comes before those that a league chooses
METRICS = {
    metric.key: metric
    for metric in (
        Metric("points", "Points", points),
        Metric("wins", "Wins", wins, needs_opponent=True),
        Metric("average", "Average", average, decimals=1),
        Metric("spread", "Point difference", spread, needs_opponent=True),
        HEAD_TO_HEAD,
    )
}


def parse_rank_by(keys: Sequence[str]) -> tuple[Metric, ...]:
    """Returns the metrics with these keys, in order. Raises Invalid."""
    if not keys:
        raise Invalid(Problem("rank_by", "Choose at least one way to rank the players."))
    metrics: dict[str, Metric] = {}
    for key in keys:
        metric = _parse_metric(key)
        if metric.key in metrics:
            raise Invalid(Problem("rank_by", f"{metric.label} is chosen twice. Choose it once."))
        metrics[metric.key] = metric
    return tuple(metrics.values())


def _parse_metric(key: str) -> Metric:
    if key in METRICS:
        return METRICS[key]
    name, _, number = key.partition(":")
    if name != "best":
        message = f"There is no ranking called {key[:40]!r}. Choose from {', '.join(METRICS)} and best:N."
        raise Invalid(Problem("rank_by", message))
    if not re.fullmatch("[0-9]{1,9}", number) or not 1 <= int(number) <= MAX_BEST:
        message = f"Say how many best games count, from 1 to {MAX_BEST:,}. For five, that is best:5."
        raise Invalid(Problem("rank_by", message))
    games = int(number)
    return Metric(f"best:{games}", f"Best {games}", partial(best, games), best_games=games)
