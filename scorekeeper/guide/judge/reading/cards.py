"""Reads the cards that are named at one place in a question: “a pair of nines”, “K”, “the 3 of hearts”."""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class Mention:
    card: str
    count: int | None  # None for “kings”
    is_listed: bool = False  # one of “K K 2”
    place: int | None = None  # 4 for “a fourth king”

    @property
    def cards(self) -> list[str]:
        return [self.card] * (self.count or 0)

    @property
    def is_wild(self) -> bool:
        return self.card in (*WILDS, WILD)

    @property
    def is_card(self) -> bool:
        return self.card not in (NUMBER, ANY_CARD)


ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_SPELT = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBERS = {}
for number, word in enumerate(_SPELT[1:], 1):
    NUMBERS[word] = NUMBERS[str(number)] = number
_AMOUNTS = {"none": 0, "pair": 2, "couple": 2, "trio": 3, "trip": 3, "trips": 3, "triple": 3}

_SINGULARS = {"deuce": "2", "trey": THREE, "lady": "Q", WILD: WILD, "wildcard": WILD}
_PLURALS = {
    "deuces": "2",
    "treys": THREE,
    "ladies": "Q",
    "wilds": WILD,
    "wildcards": WILD,
    "naturals": NATURAL,
}
for card in (*CARDS, THREE):
    _SINGULARS[CARD_NAMES[card]] = card
    _PLURALS[plural_card(card)] = card
    if card != "A":  # “a” and “as” are words, which words.py tells from aces
        _SINGULARS[card.lower()] = card
        _PLURALS[f"{card.lower()}s"] = card

_COLORS = {"red": RED_THREE, "black": BLACK_THREE}
_SUITS = {"hearts": RED_THREE, "diamonds": RED_THREE, "spades": BLACK_THREE, "clubs": BLACK_THREE}
_ADJECTIVES = {"more", "other", "extra", "natural", "real", "plain", "regular", "matching", *_COLORS}
_DETERMINERS = {
    "a",
    "an",
    "the",
    "my",
    "our",
    "your",
    "his",
    "her",
    "their",
    "this",
    "that",
    "another",
    "last",
}
_BOOK_NOUNS = {"book", "books", "canasta", "canastas", "pile", "piles", "meld", "melds"}
_KINDS = {"clean", "dirty", "mixed", "red", "black", "natural", "books", "piles"}
_COUNTED = {*_KINDS, "card", "cards", "of", "point", "points", *_ADJECTIVES}
_ON_TOP = (["on", "top"], ["is", "on", "top"], ["on", "the", "pile"], ["on", "the", "discard"])

CARD_WORDS = {*_SINGULARS, *_PLURALS, *_SUITS, *NUMBERS, *_AMOUNTS, *ORDINALS}


class Unreadable(Exception):
    """The question cannot be read with certainty, so it gets no verdict."""


def read_mention(words: list[str], start: int) -> tuple[Mention, int] | None:
    """Returns the mention that starts at this word, if one does, and where it ends."""
    word = words[start]
    if word in ORDINALS or (word[:-2] in NUMBERS and word[-2:] in ("st", "nd", "rd", "th")):
        return _read_ordinal(words, start)
    if word == "both":
        rest = [word for word in words[start + 1 : start + 3] if word in ("of", "my", "our", "the")]
        noun = _read_noun(words, start + 1 + len(rest))
        return (Mention(noun[0], 2), noun[2]) if noun and noun[1] else None
    if word in _AMOUNTS or (word in NUMBERS and not _is_card(words, start)):
        return _read_counted(words, start)
    noun = _read_noun(words, start)
    if not noun:
        return None
    card, is_plural, end = noun
    if is_plural or (_at(words, end) in _BOOK_NOUNS and not _is_listed(words, start)):
        return Mention(card, None), end
    return Mention(card, 1, is_listed=_is_listed(words, start)), end


def _at(words: list[str], index: int) -> str:
    return words[index] if 0 <= index < len(words) else ""


def _read_noun(words: list[str], start: int) -> tuple[str, bool, int] | None:
    """Reads “red threes”, “wild cards” or “king of clubs”: the card, whether it is plural, and the end."""
    color = _COLORS.get(_at(words, start))
    index = start + 1 if color else start
    word = _at(words, index)
    card = _SINGULARS.get(word) or _PLURALS.get(word)
    if word == NATURAL and _at(words, index + 1) in ("card", "cards"):
        card = NATURAL
    is_plural = word in _PLURALS
    may_be_book = is_plural or _at(words, index + 1) in _BOOK_NOUNS or card == WILD
    if not card or (color and card != THREE and may_be_book):
        return None  # “red kings” may be a clean book
    if color and _is_count(words, index):
        return None  # “2 red 3 black”
    end = index + 1
    if card in (WILD, NATURAL) and _at(words, end) in ("card", "cards"):
        is_plural = words[end] == "cards"
        end += 1
    if _at(words, end) == "of" and _at(words, end + 1) in _SUITS:
        color = _SUITS[words[end + 1]]
        end += 2
    return (color if color and card == THREE else card), is_plural, end


def _read_counted(words: list[str], start: int) -> tuple[Mention, int]:
    count = NUMBERS.get(words[start]) or _AMOUNTS[words[start]]
    index = start + 1
    if _at(words, index) == "of":
        index += 1
    while _at(words, index) in _ADJECTIVES and not _read_noun(words, index):
        index += 1
    if _at(words, index) == "clean" and count > 2 and _at(words, index + 1) in _PLURALS:
        index += 1
    if _at(words, index) in ("card", "cards"):
        return Mention(ANY_CARD, count), index + 1
    noun = _read_noun(words, index)
    if not noun:
        return Mention(NUMBER, count), start + 1
    card, is_plural, end = noun
    counts_books = _at(words, end) in _BOOK_NOUNS and (count < 3 or not is_plural)
    if counts_books or _is_count(words, index):  # “two wild books”, “two red two black”
        return Mention(NUMBER, count), start + 1
    return Mention(card, count), end


def _read_ordinal(words: list[str], start: int) -> tuple[Mention, int]:
    word = words[start]
    place = ORDINALS.index(word) if word in ORDINALS else NUMBERS[word[:-2]]
    if _at(words, start + 1) == "card":
        return Mention(ANY_CARD, 1, place=place), start + 2
    if _at(words, start + 1) == "one":
        return Mention(NUMBER, 1, place=place), start + 2
    noun = _read_noun(words, start + 1)
    if not noun or noun[1]:
        raise Unreadable
    return Mention(noun[0], 1, place=place), noun[2]


def _is_count(words: list[str], index: int) -> bool:
    """Whether the word is a number, and the next is plainly what it counts."""
    after = _at(words, index + 1)
    if _at(words, index) not in NUMBERS or _at(words, index + 2) in _SUITS:
        return False
    return after in _PLURALS or after in _COUNTED or after in _BOOK_NOUNS


def _is_card(words: list[str], index: int) -> bool:
    """Whether a number is a card, as in “a 2” and “K K 2”, and not a count, as in “2 kings”."""
    word, before, after = words[index], _at(words, index - 1), _at(words, index + 1)
    if word not in _SINGULARS or after in _PLURALS:
        return False
    if _at(words, index + 2) in _SUITS:
        return True
    if after in ("card", "cards") or (after in _KINDS and before not in ("a", "an")):
        return False
    if before in ("a", "an", "lone", "single") or _is_listed(words, index):
        return True
    if (_at(words, index - 2), before) in (("a", "natural"), ("top", "card")):
        return True
    if after in _SINGULARS:
        if after != WILD and word.isdigit():
            raise Unreadable  # “3 K” is three kings, or a three and a king
        return False
    if after in _COUNTED or after in _BOOK_NOUNS:
        return False
    if (
        before in _DETERMINERS
        or words[index + 1 : index + 4] in _ON_TOP
        or words[index + 1 : index + 3] in _ON_TOP
    ):
        return True
    # Nobody discards five cards.
    return before in ("discard", "throw", "toss", "threw", "discarded") and NUMBERS[word] > 3


def _is_listed(words: list[str], index: int) -> bool:
    """Whether the word is in a list of single cards. Two different words that start with a number are not."""
    run = [*reversed(_cards_from(words, index, -1)), words[index], *_cards_from(words, index, 1)]
    if len(run) == 2 and run[0] in NUMBERS:
        return run[0] == run[1]
    return len(run) > 1


def _cards_from(words: list[str], index: int, step: int) -> list[str]:
    """Returns the single cards that follow or precede this word, with only commas between them."""
    cards = []
    while True:
        index += step
        if _at(words, index) == ",":
            index += step
        if _at(words, index) not in _SINGULARS or _is_count(words, index):
            return cards
        cards.append(words[index])
