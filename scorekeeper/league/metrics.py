"""The figures that a league can be ranked by. A new one is a function and its line in METRICS."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import count

from scorekeeper.rules.problems import Invalid, Problem

MAX_BEST = 9999

Exact = int | Fraction


@dataclass(slots=True)
class Tally:
    """What one player or pair has done, in whole numbers."""

    scores: list[int] = field(default_factory=list)
    margins: list[int] = field(default_factory=list)  # each score less the best other side's


@dataclass(frozen=True)
class Metric:
    key: str
    label: str
    measure: Callable[[Tally], Exact]  # more is better
    places: int = 0  # decimals shown even on a whole number


def points(tally: Tally) -> int:
    return sum(tally.scores)


def wins(tally: Tally) -> Exact:
    outright = len([margin for margin in tally.margins if margin > 0])
    shared = tally.margins.count(0)
    return Fraction(2 * outright + shared, 2) if shared else outright


def average(tally: Tally) -> Fraction:
    return Fraction(sum(tally.scores), len(tally.scores) or 1)


def spread(tally: Tally) -> int:
    return sum(tally.margins)


def best(games: int, tally: Tally) -> int:
    return sum(sorted(tally.scores, reverse=True)[:games])


METRICS = {
    metric.key: metric
    for metric in (
        Metric("points", "Points", points),
        Metric("wins", "Wins", wins),
        Metric("average", "Average", average, places=1),
        Metric("spread", "Spread", spread),
    )
}


def read_rank_by(keys: Sequence[str]) -> tuple[Metric, ...]:
    """The metrics with these keys, in order. Raises Invalid."""
    if not keys:
        raise Invalid(Problem("rank_by", "Choose at least one way to rank the players."))
    metrics: dict[str, Metric] = {}
    for key in keys:
        metric = _read_metric(key)
        if metric.key in metrics:
            raise Invalid(Problem("rank_by", f"{metric.label} is chosen twice. Choose it once."))
        metrics[metric.key] = metric
    return tuple(metrics.values())


def _read_metric(key: str) -> Metric:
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
    return Metric(f"best:{games}", f"Best {games}", partial(best, games))


def column_text(values: Sequence[Exact], places: int = 0) -> list[str]:
    """The values as text, with enough decimals that no two different ones look alike."""
    ratios = [value.as_integer_ratio() for value in values]
    distinct = set(ratios)
    shown = next(
        tried
        for tried in count(max(places, 1))
        if len({_rounded(*ratio, tried) for ratio in distinct}) == len(distinct)
    )
    return [
        f"{top:,}" if bottom == 1 and not places else _decimal(top, bottom, shown) for top, bottom in ratios
    ]


def _rounded(top: int, bottom: int, places: int) -> int:
    """The fraction in units of its last decimal, halves rounded away from zero."""
    size: int = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return -size if top < 0 else size


def _decimal(top: int, bottom: int, places: int) -> str:
    units = _rounded(top, bottom, places)
    whole, part = divmod(abs(units), 10**places)
    return f"{'-' if units < 0 else ''}{whole:,}.{part:0{places}}"
