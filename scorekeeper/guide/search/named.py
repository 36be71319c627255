"""Finds what a question names: a round, a number of players, cards."""

from itertools import groupby

from scorekeeper.guide.phrases import CARD_NAMES, plural_card
from scorekeeper.guide.search.vocabulary import (
    AFTER_A_COUNT,
    BEFORE_A_BOOK,
    BEFORE_A_CARD,
    NUMBERS,
    ORDINALS,
    PEOPLE,
    QUESTION_WORDS,
)
from scorekeeper.rules.ruleset import MAX_AT_TABLE

_RELATIVE_ROUNDS = {"next": "next", "last": "last", "final": "last"}
_EVERY = ("each", "every", "per", "by", "all", "which")
_CARDS = {name: card for card, name in CARD_NAMES.items()}
_PLURAL_CARDS = {plural_card(card): card for card in CARD_NAMES}
_WILDS = ("2", "joker", "wild")


def without_canasta(words: list[str]) -> list[str]:
    """Drops a first or last “canasta” that names the game, as for a search engine, and not a book."""
    if len(words) < 3:
        return words
    if words[0] == "canasta" and words[1] in QUESTION_WORDS:
        return words[1:]
    if words[-1] == "canasta" and words[-2] not in BEFORE_A_BOOK:
        return words[:-1]
    return words


def take_round(words: list[str]) -> tuple[int | str | None, list[str]]:
    """Returns the round (a number, "next", "last" or "every"), and the words with "round" in its place."""
    for index in range(len(words) - 1):
        first, second = words[index : index + 2]
        if first in _EVERY and second in ("round", "rounds"):
            return "every", words
        at_end = index + 2 == len(words)
        named: int | str | None = None
        if first in ("round", "r") or (first == "hand" and at_end):
            named = _number(second)
        elif second == "round" or (second == "hand" and first != "second"):  # a second hand is the foot
            named = _ordinal(first)
        if named:
            return named, [*words[:index], "round", *words[index + 2 :]]
    return None, words


def _number(word: str) -> int | None:
    if word in NUMBERS:
        return NUMBERS.index(word)
    return int(word) if word.isdecimal() and len(word) <= 2 else None


def _ordinal(word: str) -> int | str | None:
    if word in ORDINALS:
        return ORDINALS.index(word)
    if word.endswith(("st", "nd", "rd", "th")) and word[0].isdecimal():
        return _number(word[:-2])
    return _RELATIVE_ROUNDS.get(word)


def players(words: list[str]) -> int | None:
    """“Six players”, “five of us”, “3 couples”, “decks for 4”, “can 2 play”."""
    padded = ["", *words, "", ""]
    for index, word in enumerate(words):
        number = _number(word)
        if not number or not 2 <= number <= MAX_AT_TABLE:
            continue
        before, _, after, then = padded[index : index + 4]
        if after == "couples":
            return 2 * number
        if after in PEOPLE or (after, then) == ("of", "us") or after in ("play", "playing"):
            return number
        if before in ("for", "with", "are") and after in ("", "tonight", "today"):
            return number
    return None


def take_cards(words: list[str]) -> tuple[tuple[str, ...], list[str]]:
    """Returns the cards that are named, and the words with "king" for any natural and "wild" for any wild.

    The rules treat the ranks alike, so an example about kings then serves for nines too.
    """
    cards: list[str] = []
    general = []
    padded = ["", *_count_repeats(words), ""]
    for index in range(len(padded) - 2):
        before, word, after = padded[index : index + 3]
        card = _card(before, word, after)
        if card is None:
            general.append(word)
        elif card in _WILDS:
            cards += ["joker", "2"] if card == "wild" else [card]
            general.append("wild")
        elif card == "3":
            if before not in ("red", "black"):  # a three of one color has rulings of its own
                cards.append(card)
            general.append("threes")
        else:
            cards.append(card)
            general.append("kings" if word in _PLURAL_CARDS else "king")
    return tuple(dict.fromkeys(cards)), general


def _count_repeats(words: list[str]) -> list[str]:
    """“Q Q Q Q” becomes “four queens”."""
    counted = []
    for word, repeats in groupby(words):
        count = len(list(repeats))
        card = "A" if word == "a" else _CARDS.get(word)
        if card and 1 < count < len(NUMBERS):
            counted += [NUMBERS[count], plural_card(card)]
        else:
            counted.append(word)
    return counted


def _card(before: str, word: str, after: str) -> str | None:
    if word in _PLURAL_CARDS:
        return _PLURAL_CARDS[word]
    if word not in NUMBERS:
        return _CARDS.get(word)
    # A number is a count, except in “a 9”, “one 9”, “9 on top” and “K K 2”.
    if after in AFTER_A_COUNT or after in PEOPLE or after in _PLURAL_CARDS:
        return None
    if before in BEFORE_A_CARD or before in _PLURAL_CARDS or after in ("worth", "on"):
        return _CARDS.get(word)
    return None
