"""Compares rule sets, and describes each rule's value in plain words."""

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
from scorekeeper.text.phrases import pluralise

T = TypeVar("T")
_Describers = dict[str, Callable[[Rules], str]]  # by a rule's label, the function that words its value


@dataclass(frozen=True)
class Difference:
    """One rule's value in two rule sets. The two may be equal."""

    label: str
    before: str
    after: str

    @property
    def differs(self) -> bool:
        return self.before != self.after


@dataclass(frozen=True)
class Comparison:
    """One rule's value in each of several rule sets."""

    label: str
    values: tuple[str, ...]


def differences(old: Rules, new: Rules) -> list[Difference]:
    """Returns the rules in which the two rule sets differ."""
    return [rule for rule in compare_two(old, new) if rule.differs]


def compare_two(old: Rules, new: Rules) -> list[Difference]:
    """Compares every rule of two rule sets, including those in which they agree."""
    return [Difference(rule.label, *rule.values) for rule in compare_all((old, new))]


def differences_from_preset(rules: Rules) -> list[Difference]:
    """Returns how house rules differ from their preset, apart from their name."""
    preset = PRESETS[rules.based_on].rules
    return differences(preset.model_copy(update={"name": rules.name}), rules)


def compare_all(rule_sets: Sequence[Rules]) -> list[Comparison]:
    """Compares every rule, and the names, presets and notes too. A value that no game uses is left out."""
    rule_sets = [as_played(rules) for rules in rule_sets]
    return [
        *_compare(_IDENTITY, rule_sets),
        *_compare(_GOALS, rule_sets),
        *_compare_lines(rule_sets),
        *_compare_cards(rule_sets),
        *_compare(_PLAY, rule_sets),
    ]


def at_a_glance(rules: Rules) -> dict[str, str]:
    """Returns the few figures by which players can recognise a preset, by label."""
    packets = [size for size in (rules.hand_size, rules.knee_size, rules.foot_size) if size]
    return {
        "Cards dealt": " + ".join(map(str, packets)),
        "To open": format_number(rules.minimum(1)),
        "Clean book": _by_round(rules.lines["clean_books"].points),
        "To go out": _going_out(rules),
    }


def _compare(describers: _Describers, rule_sets: Sequence[Rules]) -> Iterator[Comparison]:
    for label, describe in describers.items():
        yield Comparison(label, tuple(map(describe, rule_sets)))


def _compare_lines(rule_sets: Sequence[Rules]) -> Iterator[Comparison]:
    """Compares every line that any rule set has, under its label in the first one that has it."""
    first_lines: dict[str, Line] = {}
    for rules in rule_sets:
        for key, line in rules.lines.items():
            first_lines.setdefault(key, line)
    for key, first in first_lines.items():
        yield Comparison(first.label, tuple(_describe_line(rules, key, first) for rules in rule_sets))


def _describe_line(rules: Rules, key: str, first: Line) -> str:
    """Describes what a line scores, and how its kind and label differ from those of `first`."""
    line = rules.lines.get(key)
    if not line:
        return "Not scored"
    text = _by_round(line.points)
    for count, points in sorted(line.extra_at.items()):
        sign = "plus" if points >= 0 else "minus"
        text += f", {sign} {abs(points):,} for having {count}"
    if line.without:
        required = rules.lines[line.without.line]
        text += f"; {format_number(line.without.points)} each without “{required.label}”"
    if line.rank:
        wilds = "wilds allowed" if line.takes_wilds else "no wilds"
        text += f"; {RANKS[line.rank].lower()}, {wilds}"
    if line.kind != first.kind:
        text += f", as a {line.kind}"
    if line.label != first.label:
        text += f", called “{line.label}”"
    return text


def _compare_cards(rule_sets: Sequence[Rules]) -> Iterator[Comparison]:
    """Compares the card values, in one row for each group of cards that are always worth the same."""
    cards_by_values = defaultdict(list)
    for card in reversed(CARDS):
        values = tuple(format_number(rules.card_values[card]) for rules in rule_sets)
        cards_by_values[values].append(card)
    for values, cards in cards_by_values.items():
        yield Comparison(f"Value of {', '.join(cards)}", values)


def _without_repeats(values: Sequence[T]) -> Sequence[T]:
    """Drops repeats from the end. The last value repeats anyway, so 100 / 100 says no more than 100."""
    while len(values) > 1 and values[-1] == values[-2]:
        values = values[:-1]
    return values


def _by_round(values: Sequence[int]) -> str:
    values = _without_repeats(values)
    text = " / ".join(map(format_number, values))  # not commas, which “1,500” has too
    return f"{text} by round" if len(values) > 1 else text


def _game_length(rules: Rules) -> str:
    if not rules.rounds:
        return f"To {rules.target_score:,} points"
    rounds = pluralise(rules.rounds, "round")
    if rules.target_score:
        return f"{rounds}, or to {rules.target_score:,}"
    return rounds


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
    return f"{BANNED_RANKS[ban.rank]}, {BAN_ENDS[ban.ends].lower()}" if ban else "Any card may be discarded"


_IDENTITY: _Describers = {
    "Name": lambda rules: rules.name,
    "Based on": lambda rules: PRESETS[rules.based_on].rules.name,
}
_GOALS: _Describers = {
    "Length of the game": _game_length,
    "Minimum to open": _minimums,
    "Books to go out": _going_out,
}
_PLAY: _Describers = {
    "Most wilds in a meld": lambda rules: wild_limit(rules.max_wilds),
    "Melds of only wilds": lambda rules: WILD_MELDS[rules.wild_melds],
    "Most cards in a meld": lambda rules: str(rules.max_meld_size or "No limit"),
    "A finished book in an opening": lambda rules: OPENING_BOOKS[rules.opening_books],
    "Players on a team": lambda rules: str(rules.side_size),
    "Cards in the hand": lambda rules: packet_in_words(rules, "hand"),
    "Cards in the knee": lambda rules: packet_in_words(rules, "knee"),
    "Cards in the foot": lambda rules: packet_in_words(rules, "foot"),
    "Decks": decks_in_words,
    "Dealer": lambda rules: "There is a dealer" if rules.dealer else "There is no dealer",
    "Picking up the foot (or knee)": lambda rules: NEXT_PACKET[rules.next_packet],
    "Cards drawn each turn": lambda rules: _by_round(rules.draw_count),
    "Cards taken from the discard pile": lambda rules: str(rules.discards_taken or "The whole pile"),
    "The pair that takes the pile": lambda rules: (
        "One of the two may be wild" if rules.take_with_wild else "Both must be naturals"
    ),
    "Taking the pile before opening": lambda rules: (
        "A team must open first" if rules.open_to_take_pile else "It is allowed"
    ),
    "A wild on top of the pile": lambda rules: (
        "It blocks the pile" if rules.wild_blocks_pile else "It does not block the pile"
    ),
    "Cards that may not be discarded": _discard_ban,
    "Last card when going out": lambda rules: LAST_CARD[rules.last_card],
    "Table notes": lambda rules: rules.notes or "No notes",
}
