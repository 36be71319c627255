"""Places the lines of a game's running totals on a chart. Sizes are in points, from the top left."""

from dataclasses import dataclass
from math import ceil, floor, log10
from unicodedata import bidirectional

from scorekeeper.printing.layout.game_story import totals_after
from scorekeeper.printing.layout.page import WIDTH, text_width, type_size
from scorekeeper.rules.game import Game
from scorekeeper.text.numbers import format_number


@dataclass(frozen=True)
class RaceChart:
    width: int
    height: int
    left: int  # of the plot, as is `right`
    right: int
    levels: list[tuple[int, str]]  # each grid line's y and label
    rounds: list[tuple[int, str]]  # each label's x and text
    lines: list[list[tuple[int, int]]]  # by side, starting from a total of 0
    names: dict[int, float]  # the y of each side's name; empty if the marks must do alone


def race_chart(game: Game, height: int, large: bool) -> RaceChart:
    size = type_size(large)
    width = WIDTH if large else 335
    rounds = game.counted_rounds
    totals = [totals_after(game, number) for number in [0, *rounds]]
    lowest, highest = min(map(min, totals)), max(1, *map(max, totals))
    step = _round_step((highest - lowest) / 4)
    levels = range(ceil(lowest / step) * step, highest + 1, step)

    name_width = max(text_width(side.name, size) for side in game.sides)
    has_names = name_width < width / 4 and len(game.sides) * size * 1.2 < height - 3 * size
    # The PDF engine would draw a Hebrew or Arabic name backwards in a picture.
    if any(bidirectional(letter) in ("R", "AL") for side in game.sides for letter in side.name):
        has_names = False
    left = round(max(text_width(format_number(level), size) for level in levels)) + 6
    right = width - round(max(2 * size, name_width + 12 if has_names else 0))
    top, bottom = size, height - 2 * size
    gap = (right - left) / len(rounds)

    def x(index: int) -> int:
        return round(left + index * gap)

    def y(total: int) -> int:
        return round(bottom - (bottom - top) * (total - lowest) / (highest - lowest))

    lines = []
    for side in range(len(game.sides)):
        lines.append([(x(index), y(after[side])) for index, after in enumerate(totals)])
    labels = []
    every = ceil(1.8 * size / gap)
    for index in range(every, len(totals), every):
        number = rounds[index - 1]
        labels.append((x(index), f"Round {number}" if gap > 4 * size else str(number)))
    names = _spread_out([line[-1][1] for line in lines], 1.2 * size, bottom) if has_names else {}
    grid_lines = [(y(level), format_number(level)) for level in levels]
    return RaceChart(width, height, left, right, grid_lines, labels, lines, names)


def _round_step(least: float) -> int:
    """Returns the first round number, such as 200 or 5,000, that is at least this much."""
    power: int = 10 ** floor(log10(max(1, least)))
    return next(factor * power for factor in (1, 2, 4, 5, 10) if factor * power >= least)


def _spread_out(wanted: list[int], gap: float, bottom: int) -> dict[int, float]:
    """Moves labels apart from the heights that they want, so that none overprints another."""
    order = sorted(range(len(wanted)), key=lambda index: wanted[index])
    placed: dict[int, float] = {}
    above = -gap
    for rank, index in enumerate(order):
        lowest = bottom - gap * (len(order) - 1 - rank)
        above = placed[index] = min(max(wanted[index], above + gap), lowest)
    return placed
