"""Reads the cards that are named at one place in a question: “a pair of nines”, “K”, “the 3 of hearts”."""

from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.guide.phrases import CARD_NAMES, plural_card
from scorekeeper.rules.melds import THREE
from scorekeeper.rules.ruleset import CARDS, WILDS

# Besides the ranks, a mention may be of these.
WILD = "wild"
NATURAL = "natural"
ANY_CARD = "card"
RED_THREE = "red 3"
BLACK_THREE = "black 3"
NUMBER = "number"  # with no noun: “I have two”, “two clean”

THREES = (THREE, RED_THREE, BLACK_THREE)
ANY_WILD = (*WILDS, WILD)


class Unreadable(Exception):
    """The question cannot be read with certainty, so it gets no verdict."""


@dataclass(frozen=True)
class Mention:
    card: str
    count: int | None  # None for “kings”
    is_listed: bool = False  # one of “K K 2”
    ordinal: int | None = None  # 4 for “a fourth king”

    @property
    def cards(self) -> list[str]:
        return [self.card] * (self.count or 0)

    @property
    def is_wild(self) -> bool:
        return self.card in ANY_WILD

    @property
    def is_card(self) -> bool:
        return self.card not in (NUMBER, ANY_CARD)


class _Noun(NamedTuple):
    card: str
    is_plural: bool
    end: int


_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_SPELT = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBERS = {}
for number, word in enumerate(_SPELT, 1):
    NUMBERS[word] = NUMBERS[str(number)] = number
_AMOUNTS = {"none": 0, "pair": 2, "couple": 2, "trio": 3, "trip": 3, "trips": 3, "triple": 3}

_SINGULARS = {"deuce": "2", "trey": THREE, "lady": "Q", "wild": WILD, "wildcard": WILD}
_PLURALS = {"deuces": "2", "treys": THREE, "ladies": "Q", "wilds": WILD, "wildcards": WILD}
_PLURALS["naturals"] = NATURAL
for card in (*CARDS, THREE):
    _SINGULARS[CARD_NAMES[card]] = card
    _PLURALS[plural_card(card)] = card
    if card != "A":  # “a” and “as” are words too, which words.py tells from aces
        _SINGULARS[card.lower()] = card
        _PLURALS[f"{card.lower()}s"] = card

_COLORS = {"red": RED_THREE, "black": BLACK_THREE}
_SUITS = {"hearts": RED_THREE, "diamonds": RED_THREE, "spades": BLACK_THREE, "clubs": BLACK_THREE}
_CARD_NOUNS = ("card", "cards")
_BOOK_NOUNS = {"book", "books", "canasta", "canastas", "pile", "piles", "meld", "melds"}
_ADJECTIVES = {"more", "other", "extra", "natural", "real", "plain", "regular", "matching", *_COLORS}
_DETERMINERS = {"the", "my", "our", "your", "his", "her", "their", "this", "that", "another", "last"}
_BEFORE_A_CARD = (("a", "natural"), ("an", "extra"), ("top", "card"))
_DISCARDING = {"discard", "throw", "toss", "threw", "discarded"}
_ON_TOP = ("on top", "is on top", "on the pile", "on the discard")
# A number before one of the first is always a count, and before one of the second it is unless it is listed.
_ALWAYS_COUNTED = {*_PLURALS, *_CARD_NOUNS, *_COLORS, "clean", "dirty", "mixed", "natural", "books", "piles"}
_COUNTED = {*_ALWAYS_COUNTED, *_BOOK_NOUNS, *_ADJECTIVES, "of", "point", "points"}

CARD_WORDS = {*_SINGULARS, *_PLURALS, *_SUITS, *NUMBERS, *_AMOUNTS, *_ORDINALS}


def ordinal_value(word: str) -> int | None:
    """Returns 4 for “fourth” or “4th”."""
    if word in _ORDINALS:
        return _ORDINALS.index(word) + 1
    return NUMBERS.get(word[:-2]) if word.endswith(("st", "nd", "rd", "th")) else None


def read_mention(words: list[str], start: int) -> tuple[Mention, int] | None:
    """Returns the mention that starts at this word, if one does, and where it ends. Raises Unreadable."""
    word = words[start]
    if ordinal := ordinal_value(word):
        return _read_ordinal(words, start + 1, ordinal)
    if word == "both":
        return _read_both(words, start + 1)
    if word in _AMOUNTS:
        return _read_counted(words, start + 1, _AMOUNTS[word])
    if word in NUMBERS and not _is_card(words, start):
        return _read_counted(words, start + 1, NUMBERS[word])
    noun = _read_noun(words, start)
    if not noun:
        return None
    is_listed = _is_listed(words, start)
    names_a_book = _at(words, noun.end) in _BOOK_NOUNS and not is_listed  # “a wild book”
    if noun.is_plural or names_a_book:
        return Mention(noun.card, None), noun.end
    return Mention(noun.card, 1, is_listed), noun.end


def _at(words: list[str], index: int) -> str:
    return words[index] if 0 <= index < len(words) else ""


def _read_noun(words: list[str], start: int) -> _Noun | None:
    """Reads “kings”, “red threes”, “wild cards” or “king of clubs”."""
    color = _COLORS.get(_at(words, start))
    index = start + 1 if color else start
    word, after = _at(words, index), _at(words, index + 1)
    if word in (WILD, NATURAL) and after in _CARD_NOUNS and not color:
        return _Noun(word, after == "cards", index + 2)
    card = _SINGULARS.get(word) or _PLURALS.get(word)
    if not card:
        return None
    may_be_book = card != THREE and (word in _PLURALS or after in _BOOK_NOUNS or card == WILD)
    if color and (may_be_book or _is_count(words, index)):
        return None  # “red kings” is a clean book, and “2 red 3 black” has no threes
    end = index + 1
    if after == "of" and _at(words, end + 1) in _SUITS:
        color = _SUITS[words[end + 1]]
        end += 2
    return _Noun(color if color and card == THREE else card, word in _PLURALS, end)


def _read_counted(words: list[str], start: int, count: int) -> tuple[Mention, int]:
    """Reads what follows a count."""
    index = start + 1 if _at(words, start) == "of" else start
    while _at(words, index) in _ADJECTIVES and not _read_noun(words, index):
        index += 1
    if _at(words, index) == "clean" and count > 2 and _at(words, index + 1) in _PLURALS:
        index += 1  # “seven clean kings” are cards, though “two clean” are books
    if _at(words, index) in _CARD_NOUNS:
        return Mention(ANY_CARD, count), index + 1
    noun = _read_noun(words, index)
    if not noun or _is_count(words, index):
        return Mention(NUMBER, count), start
    if _at(words, noun.end) in _BOOK_NOUNS and (count < 3 or not noun.is_plural):
        return Mention(NUMBER, count), start  # “two wild books”
    return Mention(noun.card, count), noun.end


def _read_both(words: list[str], start: int) -> tuple[Mention, int] | None:
    while _at(words, start) in ("of", "my", "our", "the"):
        start += 1
    noun = _read_noun(words, start)
    return (Mention(noun.card, 2), noun.end) if noun and noun.is_plural else None


def _read_ordinal(words: list[str], start: int, ordinal: int) -> tuple[Mention, int]:
    if _at(words, start) == "card":
        return Mention(ANY_CARD, 1, ordinal=ordinal), start + 1
    if _at(words, start) == "one":
        return Mention(NUMBER, 1, ordinal=ordinal), start + 1
    noun = _read_noun(words, start)
    if not noun or noun.is_plural:
        raise Unreadable
    return Mention(noun.card, 1, ordinal=ordinal), noun.end


def _is_count(words: list[str], index: int) -> bool:
    """Whether the word is a number, and the next is what it counts."""
    has_suit = _at(words, index + 2) in _SUITS
    return _at(words, index) in NUMBERS and _at(words, index + 1) in _COUNTED and not has_suit


def _is_card(words: list[str], index: int) -> bool:
    """Whether a number is a card, as in “a 2” and “K K 2”, and not a count, as in “2 kings”."""
    word, before, after = words[index], _at(words, index - 1), _at(words, index + 1)
    if word not in _SINGULARS or after in _PLURALS or after in _CARD_NOUNS:
        return False
    if _at(words, index + 2) in _SUITS or before in ("a", "an", "lone", "single"):
        return True
    if after in _ALWAYS_COUNTED:
        return False
    if _is_listed(words, index) or (_at(words, index - 2), before) in _BEFORE_A_CARD:
        return True
    if after in _SINGULARS and after != WILD and word.isdigit():
        raise Unreadable  # “3 K” is three kings, or a three and a king
    if after in _SINGULARS or after in _COUNTED:
        return False
    if before in _DISCARDING:
        return NUMBERS[word] > 3  # nobody discards five cards
    return before in _DETERMINERS or " ".join(words[index + 1 : index + 4]).startswith(_ON_TOP)


def _is_listed(words: list[str], index: int) -> bool:
    """Whether the word is in a list of single cards. “Three 9” is not one, though “9 9” is."""
    cards = [*reversed(_cards_from(words, index, -1)), words[index], *_cards_from(words, index, 1)]
    if len(cards) == 2 and cards[0] in NUMBERS:
        return cards[0] == cards[1]
    return len(cards) > 1


def _cards_from(words: list[str], index: int, step: int) -> list[str]:
    """Returns the single cards that follow or precede this word, with only commas between them."""
    cards: list[str] = []
    while True:
        index += step
        if _at(words, index) == ",":
            index += step
        if _at(words, index) not in _SINGULARS or _is_count(words, index):
            return cards
        cards.append(words[index])
