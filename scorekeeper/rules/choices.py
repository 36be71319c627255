"""The rules that are chosen from a list, with the words for each choice."""

from collections.abc import Sequence
from itertools import groupby

from scorekeeper.rules.ruleset import SMALLEST_MELD

WILD_MELDS = {"never": "Never", "after_opening": "After opening", "always": "Any time"}
OPENING_BOOKS = {"nothing": "Nothing", "cards": "Its cards", "cards_and_bonus": "Its cards and bonus"}
LAST_CARD = {"played": "Must be played", "discarded": "Must be discarded", "either": "Played or discarded"}
WILD_LIMITS: dict[tuple[int, ...], str] = {
    (1, 1, 2, 2, 3): "More naturals than wilds",
    (1, 1, 1, 2, 2): "Twice as many naturals as wilds",
    (1, 2, 2, 3, 3): "No more wilds than naturals",
    (1, 1, 2): "More naturals, and two wilds at most",
    (1, 2): "Two naturals, and two wilds at most",
    (1, 2, 3): "Two naturals, and three wilds at most",
    (1, 2, 3, 4, 5): "Two naturals, and the rest may be wild",
    (1,): "One wild at most",
}


def wild_limit(max_wilds: Sequence[int]) -> str:
    """“1 in 3 to 5 cards, 2 in 6 or more”."""
    runs = [list(run) for _, run in groupby(enumerate(max_wilds, SMALLEST_MELD), key=lambda pair: pair[1])]
    if len(runs) == 1:
        return f"{max_wilds[0] or 'None'} in any meld"
    parts = []
    for run in runs:
        (low, wilds), (high, _) = run[0], run[-1]
        sizes = f"{low} or more" if run is runs[-1] else f"{low} to {high}" if high > low else low
        parts.append(f"{wilds} in {sizes}{' cards' if run is runs[0] else ''}")
    return ", ".join(parts)


def decks_by_players(extra_decks: int) -> str:
    return "One per player" + (f", plus {extra_decks}" if extra_decks > 0 else ", less 1" * -extra_decks)
