"""The chart of the running totals, as coordinates."""

from dataclasses import dataclass

from scorekeeper.rules.game import Game

WIDTH, HEIGHT = 340, 180
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, WIDTH - 12, 12, HEIGHT - 28
_MOST_LABELS = 8


@dataclass(frozen=True)
class Race:
    traces: list[str]  # by side, as an SVG polyline's points
    levels: list[tuple[int, int]]  # a total and its y
    rounds: list[tuple[int, int]]  # a round and its x
    width: int = WIDTH
    height: int = HEIGHT
    left: int = _LEFT


def race(game: Game) -> Race | None:
    """None until a round is complete."""
    numbers = [number for number in game.counted_rounds if game.is_complete(number)]
    if not numbers:
        return None
    totals = [[game.total_after(number, side) for number in (0, *numbers)] for side in range(len(game.sides))]
    low, high = min(map(min, totals)), max(map(max, totals))
    last = game.rules.rounds or numbers[-1]

    def x(number: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * number // last

    def y(total: int) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * (total - low) // (high - low or 1)

    traces = [
        " ".join(f"{x(number)},{y(total)}" for number, total in zip((0, *numbers), side, strict=True))
        for side in totals
    ]
    step = next(n * 10**e for e in range(1, 12) for n in (1, 2, 5) if n * 10**e * 4 >= high - low)
    levels = [(total, y(total)) for total in range(-(-low // step) * step, high + 1, step)]
    every = -(-last // _MOST_LABELS)
    return Race(traces, levels, [(number, x(number)) for number in range(every, last + 1, every)])
