"""Rule sets side by side, and how two of them differ, in plain words."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from scorekeeper.rules.house_rules.options import (
    BAN_ENDS,
    BANNED_RANKS,
    LAST_CARD,
    NEXT_PACKET,
    OPENING_BOOKS,
    RANKS,
    WILD_MELDS,
    decks_in_words,
    packet_in_words,
    wild_limit,
)
from scorekeeper.rules.house_rules.unused import as_played
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import CARDS, Line, Rules
from scorekeeper.rules.sheet import books_needed
from scorekeeper.text.numbers import format_number

T = TypeVar("T")


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str

    @property
    def differs(self) -> bool:
        return self.before != self.after


@dataclass(frozen=True)
class Comparison:
    """One rule, as each rule set has it."""

    label: str
    values: tuple[str, ...]


def differences(old: Rules, new: Rules) -> list[Difference]:
    return [rule for rule in compare_two(old, new) if rule.differs]


def compare_two(old: Rules, new: Rules) -> list[Difference]:
    """Every rule, those in which they agree too."""
    return [Difference(rule.label, *rule.values) for rule in compare_all((old, new))]


def from_preset(rules: Rules) -> list[Difference]:
    """What makes these house rules, their name aside."""
    return differences(PRESETS[rules.based_on].rules.model_copy(update={"name": rules.name}), rules)


def compare_all(rule_sets: Sequence[Rules]) -> list[Comparison]:
    """How they play, with their names, presets and notes. A value that is never used is left out."""
    rule_sets = [as_played(rules) for rules in rule_sets]
    return [
        *_facts(_IDENTITY, rule_sets),
        *_facts(_GOALS, rule_sets),
        *_lines(rule_sets),
        *_cards(rule_sets),
        *_facts(_PLAY, rule_sets),
    ]


def at_a_glance(rules: Rules) -> dict[str, str]:
    """Of a preset: what its players know by heart, and can recognise it by."""
    packets = [size for size in (rules.hand_size, rules.knee_size, rules.foot_size) if size]
    return {
        "Dealt": " + ".join(map(str, packets)),
        "Opens at": format_number(rules.minimum(1)),
        "Clean book": _by_round(rules.lines["clean_books"].points),
        "To go out": _going_out(rules),
    }


def _facts(facts: dict[str, Callable[[Rules], str]], rule_sets: Sequence[Rules]) -> Iterator[Comparison]:
    for label, describe in facts.items():
        yield Comparison(label, tuple(map(describe, rule_sets)))


def _lines(rule_sets: Sequence[Rules]) -> Iterator[Comparison]:
    for key in dict.fromkeys(key for rules in rule_sets for key in rules.lines):
        first = next(rules.lines[key] for rules in rule_sets if key in rules.lines)
        yield Comparison(first.label, tuple(_line(rules, key, first) for rules in rule_sets))


def _line(rules: Rules, key: str, first: Line) -> str:
    line = rules.lines.get(key)
    if not line:
        return "Not scored"
    text = _by_round(line.points)
    for count, points in sorted(line.extra_at.items()):
        text += f", {'plus' if points >= 0 else 'less'} {abs(points):,} on reaching {count}"
    if line.without:
        text += (
            f"; {format_number(line.without.points)} each without “{rules.lines[line.without.line].label}”"
        )
    if line.rank:
        text += f"; {RANKS[line.rank].lower()}, {'wilds allowed' if line.takes_wilds else 'no wilds'}"
    if line.kind != first.kind:
        text += f", as a {line.kind}"
    return text if line.label == first.label else f"{text}, called “{line.label}”"


def _cards(rule_sets: Sequence[Rules]) -> Iterator[Comparison]:
    alike = defaultdict(list)
    for card in reversed(CARDS):
        alike[tuple(format_number(rules.card_values[card]) for rules in rule_sets)].append(card)
    for values, cards in alike.items():
        yield Comparison(f"Value of {', '.join(cards)}", values)


def _without_repeats(values: Sequence[T]) -> Sequence[T]:
    """The last value repeats anyway, so 100 / 100 says no more than 100."""
    while len(values) > 1 and values[-1] == values[-2]:
        values = values[:-1]
    return values


def _by_round(values: Sequence[int]) -> str:
    # Not commas, which “1,500” has too.
    values = _without_repeats(values)
    return " / ".join(map(format_number, values)) + (" by round" if len(values) > 1 else "")


def _length(rules: Rules) -> str:
    rounds = f"{rules.rounds} round{'' if rules.rounds == 1 else 's'}"
    if not rules.target_score:
        return rounds
    return f"{rounds}, or to {rules.target_score:,}" if rules.rounds else f"To {rules.target_score:,} points"


def _minimums(rules: Rules) -> str:
    if rules.minimum_meld_by_score:
        (_, lowest), *steps = rules.minimum_meld_by_score
        higher = "".join(f"; {minimum:,} from {format_number(start)}" for start, minimum in steps)
        return f"By score: {lowest:,}{higher}"
    ladder = rules.minimum_meld or (0,)
    if rules.minimum_meld_step:
        return f"{' / '.join(map(format_number, ladder))}, then {rules.minimum_meld_step:,} more each round"
    return _by_round(ladder)


def _going_out(rules: Rules) -> str:
    longest = max((len(line.to_go_out) for line in rules.lines.values()), default=1)
    needs = _without_repeats([books_needed(rules, number) for number in range(1, longest + 1)])
    if len(needs) == 1:
        return needs[0]
    return " ".join(f"Round {number}: {need}." for number, need in enumerate(needs, 1))


def _discard_ban(rules: Rules) -> str:
    ban = rules.discard_ban
    return f"{BANNED_RANKS[ban.rank]}, {BAN_ENDS[ban.ends].lower()}" if ban else "None"


def _yes_or_no(value: bool) -> str:
    return "Yes" if value else "No"


_IDENTITY: dict[str, Callable[[Rules], str]] = {
    "Name": lambda rules: rules.name,
    "Based on": lambda rules: PRESETS[rules.based_on].rules.name,
}
_GOALS: dict[str, Callable[[Rules], str]] = {
    "Length of the game": _length,
    "Minimum to open": _minimums,
    "Books to go out": _going_out,
}
_PLAY: dict[str, Callable[[Rules], str]] = {
    "Most wilds in a meld": lambda rules: wild_limit(rules.max_wilds),
    "Melds of only wilds": lambda rules: WILD_MELDS[rules.wild_melds],
    "Most cards in a meld": lambda rules: str(rules.max_meld_size or "No limit"),
    "What a finished book adds to an opening": lambda rules: OPENING_BOOKS[rules.opening_books],
    "Players on a side": lambda rules: str(rules.side_size),
    "Cards in the hand": lambda rules: packet_in_words(rules, "hand"),
    "Cards in the knee": lambda rules: packet_in_words(rules, "knee"),
    "Cards in the foot": lambda rules: packet_in_words(rules, "foot"),
    "Decks": decks_in_words,
    "Dealer": lambda rules: _yes_or_no(rules.dealer),
    "The next packet is picked up": lambda rules: NEXT_PACKET[rules.next_packet],
    "Cards drawn each turn": lambda rules: _by_round(rules.draw_count),
    "Cards taken from the discard pile": lambda rules: str(rules.discards_taken or "The whole pile"),
    "A natural and a wild can take the pile": lambda rules: _yes_or_no(rules.take_with_wild),
    "A side must open before it takes the pile": lambda rules: _yes_or_no(rules.open_to_take_pile),
    "A wild on top blocks the pile": lambda rules: _yes_or_no(rules.wild_blocks_pile),
    "Cards that may not be discarded": _discard_ban,
    "Last card when going out": lambda rules: LAST_CARD[rules.last_card],
    "Table notes": lambda rules: rules.notes or "None",
}
