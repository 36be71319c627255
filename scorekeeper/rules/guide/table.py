"""Whom the guide speaks to, and the phrases that several topics share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.rules.game import Game
from scorekeeper.rules.numbers import show_number
from scorekeeper.rules.ruleset import Rules, nth
from scorekeeper.rules.scoring import WENT_OUT


@dataclass(frozen=True)
class Table:
    """A rule set, with the game and the round if there are any."""

    rules: Rules
    game: Game | None = None
    round: int | None = None

    @property
    def partners(self) -> bool:
        return self.game.player_count > len(self.game.sides) if self.game else self.rules.side_size > 1


def table_of(game: Game) -> Table:
    return Table(game.rules, game, game.round)


def listed(items: Iterable[str], word: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {word} {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def by_round(rules: Rules, values: Sequence[int]) -> str:
    """“50, 90, then 120”: the values of the rounds that can be played."""
    shown = [show_number(value) for value in values[: rules.last_round]]
    if len(shown) < rules.last_round:
        return ", ".join([*shown[:-1], f"then {shown[-1]}"])
    return ", ".join(shown)


def worth(table: Table, key: str, meaning: str = "") -> str:
    """All that a line of the score sheet is worth, under its own label."""
    rules, line = table.rules, table.rules.lines[key]
    each = "" if key == WENT_OUT else " each"
    if len(set(line.points[: rules.last_round])) == 1:
        value = f"{show_number(line.points[0])}{each}."
    elif table.round:
        now = show_number(nth(line.points, table.round))
        value = f"{now}{each} in round {table.round}. By round: {by_round(rules, line.points)}."
    else:
        value = f"by round, {by_round(rules, line.points)}{each}."
    parts = [f"{line.label}{f' ({meaning})' if meaning else ''}: {value}"]
    for count, points in sorted(line.extra_at.items()):
        parts.append(f"Reaching {count} adds {show_number(points)}, once.")
    if line.without:
        other = rules.lines[line.without.line].label
        when = "If your side did not go out" if line.without.line == WENT_OUT else f"With no “{other}”"
        extra = ", with no extra" if line.extra_at else ""
        parts.append(f"{when}, each counts {show_number(line.without.points)} instead{extra}.")
    return " ".join(parts)


def worths(table: Table, *kinds: str) -> Iterator[str]:
    return (worth(table, key) for key, line in table.rules.lines.items() if line.kind in kinds)


def worth_or(table: Table, key: str, otherwise: str) -> str:
    return worth(table, key) if key in table.rules.lines else otherwise
