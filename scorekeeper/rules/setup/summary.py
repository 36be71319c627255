"""Lists everything that scores under a table's rules. It reads the rules, and not the answers."""

from dataclasses import dataclass

from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.scoring import WENT_OUT
from scorekeeper.rules.setup.questions import QUESTIONS
from scorekeeper.rules.sheet import books_needed, card_groups
from scorekeeper.text.numbers import format_number
from scorekeeper.text.phrases import capitalise

# What is said of threes that have no line, so that their answer can still be changed.
_WITHOUT_A_LINE = {
    "red_threes_played": ("Red threes", "Never laid down"),
    "red_threes_held": ("Red threes held", "Cost nothing"),
    "black_threes_held": ("Black threes held", "Cost nothing"),
}


@dataclass(frozen=True)
class SummaryLine:
    label: str
    value: str
    question: str  # the key of the question that changes it
    columns: tuple[tuple[str, str], ...] = ()  # several values, each under its own label


def summarise(rules: Rules) -> list[SummaryLine]:
    packets = [f"{packet} {size}" for packet, size in rules.packets_for(2 * rules.side_size).items()]
    minimums = [format_number(rules.minimum(number)) for number in range(1, rules.last_round + 1)]
    # No line ends between a count and its kind of book.
    books = ", ".join(part.replace(" ", "\xa0") for part in books_needed(rules, 1).split(", "))
    cards = tuple((names, format_number(value)) for value, names in card_groups(rules))
    return [
        SummaryLine("Deal", capitalise(", ".join(packets)), "deal"),
        SummaryLine("Rounds", str(rules.last_round), "rounds"),
        SummaryLine("Points to open", ", ".join(minimums), "minimums"),
        SummaryLine("Books to go out", capitalise(books), "to_go_out"),
        *_counted_lines(rules),
        SummaryLine("Cards add if melded, and subtract if left", "", "card_values", cards),
        SummaryLine("Nothing else scores", "Add an extra", "extras"),
    ]


def _counted_lines(rules: Rules) -> list[SummaryLine]:
    summary = []
    for key, line in rules.lines.items():
        (points,) = line.points
        value = f"{'+' if points > 0 else ''}{format_number(points)}{'' if key == WENT_OUT else ' each'}"
        summary.append(SummaryLine(line.label, value, key if key in QUESTIONS else "books"))
    for key, (label, value) in _WITHOUT_A_LINE.items():
        if key not in rules.lines:
            summary.append(SummaryLine(label, value, key))
    return sorted(summary, key=lambda line: list(QUESTIONS).index(line.question))
