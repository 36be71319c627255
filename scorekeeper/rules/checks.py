"""Checks a round before it is saved. An error prevents the save, and a warning only asks for another look."""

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
    """Yields the errors in one side's entry.

    Types are checked too, because entries come straight from JSON.
    """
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
    """Yields the reason why this round cannot be saved now, if any.

    A round with an entry can always be corrected.
    """
    if not 1 <= round_number <= game.rules.last_round:
        yield Problem("round", f"This game has rounds 1 to {game.rules.last_round}.")
        return
    if undoing or round_number in game.entered_rounds:
        return
    skipped = set(range(1, round_number)).difference(game.entered_rounds)
    if game.finished:
        yield Problem("round", "The game is over, so no more rounds can be added.", topic="winning")
    elif skipped:
        yield Problem("round", f"Enter round {min(skipped)} first.")


def round_errors(game: Game, round_number: int) -> Iterator[Problem]:
    """Yields an error if more than one side is marked as having gone out."""
    went_out = []
    for index, side in enumerate(game.sides):
        if _entry(game, round_number, index).get(WENT_OUT):
            went_out.append(side.name)
    if len(went_out) > 1:
        message = f"{ONE_SIDE_OUT}, but {' and '.join(went_out)} are marked."
        yield Problem(WENT_OUT, message, topic="going_out")


def round_warnings(game: Game, round_number: int, sides: Collection[int]) -> Iterator[Problem]:
    """Yields warnings about the entries of `sides`, in the game as it would be once they are saved."""
    for side in sides:
        name = game.sides[side].name
        for field, message, topic in _side_warnings(game, round_number, side):
            yield Problem(field, f"{name}: {message}", side, topic)
    for colour in _THREES:
        if warning := _too_many_threes(game, round_number, sides, colour):
            yield warning


def _too_many_threes(game: Game, round_number: int, sides: Collection[int], colour: str) -> Problem | None:
    """Warns if the round has more threes than the decks hold, on the first line where `sides` count any."""
    keys = _THREES[colour]
    entries = [_entry(game, round_number, side) for side in range(len(game.sides))]
    counted = 0
    for entry in entries:
        counted += sum(entry.get(key, 0) for key in keys)
    if not counted or counted <= 2 * game.decks:
        return None
    if not game.rules.has_cards_for(game.player_count):
        return None  # a table that is too large for its rules has added decks of its own
    if game.unopposed:
        return None  # nobody knows how many were at the table
    message = f"That makes {counted} {colour} threes, but {game.decks} decks hold {2 * game.decks}."
    for side in sides:
        for key in keys:
            if entries[side].get(key):
                return Problem(key, message, side, f"{colour}_threes")
    return None


def _entry(game: Game, round_number: int, side: int) -> Entry:
    return game.record(round_number, side).entry or {}


def _side_warnings(game: Game, round_number: int, side: int) -> Iterator[tuple[str, str, str]]:
    """Yields the field, the message and the guide's topic of each warning about one side's entry."""
    rules = game.rules
    entry = _entry(game, round_number, side)
    players = game.side_size(side)
    deals = entry.get("perfect_deals", 0)
    if deals > players:
        yield "perfect_deals", f"{deals} perfect deals. {ONE_PERFECT_DEAL}.", "perfect_deal"
    for key in ("melded_points", "held_points"):
        if not _cards_can_total(rules, entry.get(key, 0)):
            yield key, f"no set of cards adds up to {format_number(entry[key])}.", "card_values"
    if game.record(round_number, side).partial:
        return

    least = sum(count * _least_in_book(rules, key) for key, count in entry.items())
    melded = entry.get("melded_points", 0)
    if melded < least:
        message = (
            f"the cards in those books come to {format_number(least)} or more, but points melded is "
            f"{format_number(melded)}. Count the cards in books too."
        )
        yield "melded_points", message, "scoring"
    if not entry.get(WENT_OUT):
        return

    if rules.books_missing(round_number, entry):
        needed = books_for_round_in_words(rules, round_number)
        yield WENT_OUT, f"not enough books. Going out takes {needed}.", "going_out"
    held = [key for key in _HELD if entry.get(key)]
    if players == 1 and held:
        yield held[0], "a player who goes out has nothing left in hand.", "going_out"


def _least_in_book(rules: Rules, key: str) -> int:
    """Returns the fewest card points that one book of this kind can hold, or 0 if the line is not a book."""
    if key not in rules.lines or rules.lines[key].kind != "book":
        return 0
    natural = min(rules.card_values[card] for card in NATURALS)
    wild = min(rules.card_values[card] for card in WILDS)
    # The cheapest book has either the fewest wilds that its kind allows, or the most.
    extremes_by_book = {
        "clean_books": (0,),
        "dirty_books": (1, rules.wilds_allowed(BOOK_SIZE) or 1),
        "wild_books": (BOOK_SIZE,),
    }
    wild_counts = extremes_by_book.get(key, (0, BOOK_SIZE))
    return min(wilds * wild + (BOOK_SIZE - wilds) * natural for wilds in wild_counts)


def _cards_can_total(rules: Rules, points: int) -> bool:
    """Whether any set of cards adds up to exactly these points."""
    bitset = _possible_totals(frozenset(rules.card_values.values()))
    return bool((bitset >> points) & 1)


@lru_cache(maxsize=64)
def _possible_totals(card_values: frozenset[int]) -> int:
    """Returns a bitset in which bit N is set if some cards add up to N, for N up to MAX_POINTS."""
    mask = (1 << (MAX_POINTS + 1)) - 1
    totals = 1  # no cards add up to 0
    for value in card_values:
        # A shift adds points to every total so far. Adding 1, 2, 4... cards in turn gives any number of them.
        points = value
        while 0 < points <= MAX_POINTS:
            totals |= (totals << points) & mask
            points *= 2
    return totals
