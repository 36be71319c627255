"""The words for the values that a rule can have."""

from collections.abc import Sequence
from itertools import groupby

from scorekeeper.rules.ruleset import NATURALS, SMALLEST_MELD, Rules

WILD_MELDS = {"never": "Never", "after_opening": "After opening", "always": "Any time"}
OPENING_BOOKS = {"nothing": "Nothing", "cards": "Its cards", "cards_and_bonus": "Its cards and bonus"}
LAST_CARD = {"played": "Must be played", "discarded": "Must be discarded", "either": "Played or discarded"}
NEXT_PACKET = {
    "empty_hand": "When the hand is empty",
    "side_book": "After the side's first book",
    "own_book": "After the player's own first book",
}
_COURT_CARDS = {"J": "Jacks", "Q": "Queens", "K": "Kings", "A": "Aces"}
RANKS = {card: _COURT_CARDS.get(card, f"{card}s") for card in reversed(NATURALS)}
BANNED_RANKS = RANKS | {"wild": "Wilds"}
BAN_ENDS = {
    "never": "For the whole round",
    "with_books": "Until every side has a book of them",
    "with_books_except_last_card": "Until every side has a book of them, and never to go out",
}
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


def decks_to_shuffle(rules: Rules, players: int) -> str:
    """“5 decks”, or that the rules give too few. How many more to add is the table's choice."""
    decks = rules.decks_for(players)
    these = "1 deck" if decks == 1 else f"{decks} decks"
    if rules.has_cards_for(players):
        return these
    return f"more than {these}: these rules do not cover {players} players"


def decks_in_words(rules: Rules) -> str:
    """“5; 6 from 6 players”, or “One per player, plus 1”."""
    return f"{rules.decks or decks_by_players(rules.extra_decks)}{_with_more_players(rules, 'decks')}"


def packet_in_words(rules: Rules, packet: str) -> str:
    """The cards in the "hand", "knee" or "foot": “13; 11 from 6 players”."""
    name = f"{packet}_size"
    return f"{getattr(rules, name) or f'No {packet}'}{_with_more_players(rules, name)}"


def _with_more_players(rules: Rules, name: str) -> str:
    words = ""
    for players, deal in sorted(rules.deal_by_players.items()):
        if getattr(deal, name):
            words += f"; {getattr(deal, name)} from {players} players"
    return words
