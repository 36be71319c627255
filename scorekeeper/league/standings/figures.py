"""Rounds exact values for display."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from scorekeeper.league.results import Exact


class Figure(NamedTuple):
    """An exact value, and the rounded number that is shown for it."""

    value: Exact
    shown: Decimal

    @property
    def text(self) -> str:
        return f"{self.shown:,f}".replace("-", "−")


def figures_of(values: Sequence[Exact], decimals: int = 0) -> list[Figure]:
    """Rounds a column of values, to enough decimals that no two different ones look alike.

    `decimals` are shown even on a whole number.
    """
    ratios = {value.as_integer_ratio() for value in values}
    needed = max(decimals, 1)
    while len({_rounded(ratio, needed) for ratio in ratios}) < len(ratios):
        needed += 1
    figures = []
    for value in values:
        if value.denominator == 1 and not decimals:
            shown = Decimal(value.numerator)
        else:
            shown = Decimal(_rounded(value.as_integer_ratio(), needed)).scaleb(-needed)
        figures.append(Figure(value, shown))
    return figures


def figure_of(value: Exact, decimals: int = 0) -> Figure:
    return figures_of([value], decimals)[0]


def _rounded(ratio: tuple[int, int], decimals: int) -> int:
    """Returns the fraction in units of its last decimal, halves rounded away from zero."""
    numerator, denominator = ratio
    magnitude: int = (2 * abs(numerator) * 10**decimals + denominator) // (2 * denominator)
    return -magnitude if numerator < 0 else magnitude
