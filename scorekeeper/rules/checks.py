"""What cannot be saved (errors), and what is unlikely but may be saved anyway (warnings)."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from scorekeeper.errors import Problem
from scorekeeper.rules.game import Game
from scorekeeper.rules.ruleset import BOOK_SIZE, MAX_POINTS, NATURALS, WILDS, Rules
from scorekeeper.rules.scoring import TOTAL, WENT_OUT, Entry
from scorekeeper.rules.sheet import NOT_BOTH, rows_by_key
from scorekeeper.rules.wording import ONE_PERFECT_DEAL, ONE_SIDE_OUT, books_for_round_in_words
from scorekeeper.text.numbers import format_number

_THREES = {"red": ("red_threes_played", "red_threes_held"), "black": ("black_threes_held",)}
_HELD = ("held_points", "red_threes_held", "black_threes_held")


def entry_errors(rules: Rules, side: int, entry: Entry) -> Iterator[Problem]:
    """Checks the values' types too, because entries come straight from JSON."""
    rows = rows_by_key(rules)
    for key, value in entry.items():
        row = rows.get(key)
        if not row:
            yield Problem(key, f"These rules have no line “{key}”.", side)
        elif type(value) is not int or not row.least <= value <= row.most:
            yield Problem(key, f"{row.label}: {row.hint}", side)
    if TOTAL in entry and len(entry) > 1:
        yield Problem(TOTAL, NOT_BOTH, side)


def order_errors(game: Game, round_number: int, undoing: bool = False) -> Iterator[Problem]:
    """Whether a round can be saved at all. One that holds an entry can always be corrected."""
    if not 1 <= round_number <= game.rules.last_round:
        yield Problem("round", f"This game has rounds 1 to {game.rules.last_round}.")
    elif not undoing and round_number not in game.entered_rounds:
        if game.finished:
            yield Problem("round", "The game is over, so it takes no more rounds.", topic="winning")
        elif skipped := set(range(1, round_number)).difference(game.entered_rounds):
            yield Problem("round", f"Enter round {min(skipped)} first.")


def round_errors(game: Game, round_number: int) -> Iterator[Problem]:
    out = [
        side.name for index, side in enumerate(game.sides) if _entry(game, round_number, index).get(WENT_OUT)
    ]
    if len(out) > 1:
        message = f"{ONE_SIDE_OUT}, but {' and '.join(out)} are marked."
        yield Problem(WENT_OUT, message, topic="going_out")


def round_warnings(game: Game, round_number: int, sides: Collection[int]) -> Iterator[Problem]:
    """Warnings about the entries of `sides`, in the game as it would be once they are saved."""
    for side in sides:
        name = game.sides[side].name
        for field, message, topic in _side_warnings(game, round_number, side):
            yield Problem(field, f"{name}: {message}", side, topic)
    entries = [_entry(game, round_number, side) for side in range(len(game.sides))]
    for colour, keys in _THREES.items():
        seen = sum(entry.get(key, 0) for entry in entries for key in keys)
        mine = [(key, side) for side in sides for key in keys if entries[side].get(key)]
        # A table that is too large for its rules has added decks of its own.
        if mine and seen > 2 * game.decks and game.rules.has_cards_for(game.player_count):
            message = f"That makes {seen} {colour} threes, but {game.decks} decks hold {2 * game.decks}."
            yield Problem(mine[0][0], message, mine[0][1], f"{colour}_threes")


def _entry(game: Game, round_number: int, side: int) -> Entry:
    return game.record(round_number, side).entry or {}


def _side_warnings(game: Game, round_number: int, side: int) -> Iterator[tuple[str, str, str]]:
    rules, entry, players = game.rules, _entry(game, round_number, side), game.side_size(side)
    if (deals := entry.get("perfect_deals", 0)) > players:
        yield "perfect_deals", f"{deals} perfect deals. {ONE_PERFECT_DEAL}.", "perfect_deal"
    makeable = _makeable(frozenset(rules.card_values.values()))
    for key in ("melded_points", "held_points"):
        if not makeable >> entry.get(key, 0) & 1:
            yield key, f"no set of cards adds up to {format_number(entry[key])}.", "card_values"
    if game.record(round_number, side).partial:
        return
    least = sum(count * _least_in_book(rules, key) for key, count in entry.items())
    if (melded := entry.get("melded_points", 0)) < least:
        message = (
            f"the cards in those books come to {format_number(least)} or more, but cards melded is {melded}."
        )
        yield "melded_points", message, "scoring"
    if entry.get(WENT_OUT):
        if any(entry.get(key, 0) < count for key, count in rules.books_to_go_out(round_number).items()):
            needed = books_for_round_in_words(rules, round_number)
            yield WENT_OUT, f"too few books. Going out takes {needed}.", "going_out"
        if players == 1 and (held := [key for key in _HELD if entry.get(key)]):
            yield held[0], "a lone player who goes out has no cards left.", "going_out"


def _least_in_book(rules: Rules, key: str) -> int:
    """The fewest card points that one book of this kind can hold."""
    if key not in rules.lines or rules.lines[key].kind != "book":
        return 0
    natural = min(rules.card_values[card] for card in NATURALS)
    wild = min(rules.card_values[card] for card in WILDS)
    wild_counts = {
        "clean_books": (0,),
        "dirty_books": (1, rules.wilds_allowed(BOOK_SIZE) or 1),
        "wild_books": (BOOK_SIZE,),
    }.get(key, (0, BOOK_SIZE))
    return min(wilds * wild + (BOOK_SIZE - wilds) * natural for wilds in wild_counts)


@lru_cache(maxsize=64)
def _makeable(values: frozenset[int]) -> int:
    """Bit N is set when some cards add up to N."""
    sums, mask = 1, (1 << MAX_POINTS + 1) - 1
    for value in values:
        while 0 < value <= MAX_POINTS:
            sums = (sums | sums << value) & mask
            value *= 2
    return sums
