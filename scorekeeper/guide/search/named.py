"""What a question names: the game, a round, a number of players, cards. It reads words from spelling.py."""

import re
from itertools import pairwise

from scorekeeper.guide.phrases import CARD_NAMES
from scorekeeper.guide.search.spelling import NUMBERS, ORDINALS, plain, plural
from scorekeeper.rules.ruleset import MAX_AT_TABLE

_IN = r"(?:(?:when|while|if) (?:you are |youre |we are |were )?playing|playing|in|for|of|about)"
_GAME = r"(?:(?:the|a|this) )?(?:card )?game (?:of |called )?"
_TITLE = r"(?:hand (?:and |n )?foot|handandfoot|h and f)"
_RELATIVE = r"(?:hand knee (?:and |n )?foot|pennies from heaven)"  # unless it is what is asked about
_TAIL = r"(?: (?:the )?card game| game| cards$)?(?: rules? questions?| questions?| rules)?"
_NOT_CARDS = "".join(
    rf"(?<!\b{word} )" for word in ("my", "your", "his", "her", "their", "whole", "the", "a")
)
_OF_A_BOOK = "of|with|bonus|worth|value|points|size|vs|versus|and|or|meaning|to|needed|required"
# “My hand and foot” are cards. A canasta is a book, unless it is played or stands apart like a heading.
_NAMES_OF_THE_GAME = (
    rf"(?:in|for|playing) (?:{_TITLE} )?remastered(?: teams| singles)?",
    rf"(?:{_IN} )?(?:{_GAME})?{_NOT_CARDS}{_TITLE}(?: canasta)?{_TAIL}",
    rf"(?:{_IN} )?(?:the|a) {_TITLE}(?: canasta)?(?: card)? game",
    rf"(?:(?:when |while )?playing|in|for) (?:(?:classic|regular|standard|american) )?canasta{_TAIL}",
    rf"(?:in|for|playing) (?:{_GAME})?{_RELATIVE}{_TAIL}|^{_RELATIVE}(?= \w+ )",
    rf"(?:{_IN} )?{_GAME}canasta",
    rf"(?:{_IN} )?(?:(?:the|a) )?canasta (?:(?:card )?game|rules? questions?|questions?|rules(?! apply))",
    rf"^canasta(?= (?!(?:{_OF_A_BOOK})\b))",
    r"(?:(?<=play )|(?<=score )|(?<=win )|(?<=rules of ))canasta",
)
_NAMES = re.compile(rf"\b(?:{'|'.join(_NAMES_OF_THE_GAME)})\b")
# After any other word, a last “canasta” was tacked on, as for a search engine.
_BEFORE_A_BOOK = set(
    """a the my our your their his her this that one any no each per another same first second last full clean
    dirty natural unnatural mixed pure red black wild card sevens fives closed complete completed finished
    concealed regular classic ordinary american special of from as like vs versus than to on with and or is
    just real called know make close finish define""".split()  # noqa: SIM905
)
_ROUND_WORDS = ("round", "rnd", "rd")
_PEOPLE = ("player", "people", "person", "handed", "adults", "friends", "ladies", "folks")
# After these, “a 3” is a count and not a card.
_COUNTED = ("card", "deck", "point", "way", "round", "of", *_PEOPLE)


def without_game(words: list[str]) -> list[str]:
    """“In hand and foot” says nothing of which ruling is wanted, and its words would mislead."""
    kept = _NAMES.sub(" ", " ".join(words)).split()
    if len(kept) > 1 and kept[-1] == "canasta" and kept[-2] not in _BEFORE_A_BOOK:
        kept.pop()
    return kept


def take_round(words: list[str]) -> tuple[int | str | None, list[str]]:
    """The round that is named (a number, "next", "last" or "every"), and the words with "round" for it."""
    for index in range(len(words) - 1):
        first, second = words[index : index + 2]
        at_end = index + 2 == len(words)
        named: int | str | None = None
        if first in (*_ROUND_WORDS, "r") or (first == "hand" and at_end):
            named = _number(second)
        elif second in _ROUND_WORDS or (second == "hand" and first != "second"):
            named = _ordinal(first)
        if second in (*_ROUND_WORDS, "rounds") and first in ("each", "every", "per", "by", "all", "which"):
            return "every", words
        if named:
            return named, [*words[:index], "round", *words[index + 2 :]]
    return None, words


def _number(word: str) -> int | None:
    if word in NUMBERS:
        return NUMBERS.index(word)
    return int(word) if re.fullmatch("[0-9]{1,2}", word) else None


def _ordinal(word: str) -> int | str | None:
    if word in ORDINALS:
        return ORDINALS.index(word)
    if figure := re.fullmatch("([0-9]{1,2})(?:st|nd|rd|th)", word):
        return int(figure[1])
    return {"next": "next", "last": "last", "final": "last"}.get(word)


def players(words: list[str]) -> int | None:
    """“Six players”, “five of us”, “3 couples”, “decks for 4”, “can 2 play”."""
    padded = ["", *words, "", ""]
    for index, word in enumerate(words, 1):
        number = _number(word)
        if not number or not 2 <= number <= MAX_AT_TABLE:
            continue
        before, after, then = padded[index - 1], plain(padded[index + 1]), padded[index + 2]
        if after == "couple":
            return 2 * number
        if after in _PEOPLE or (after, then) == ("of", "us") or after == "play":
            return number
        if before in ("for", "with", "are") and after in ("", "tonight", "today", "playing"):
            return number
    return None


def name_cards(words: list[str]) -> list[str]:
    """“A 3” becomes “threes”, so that a card is told from a count."""
    padded = ["", *words, ""]
    named = []
    for index, word in enumerate(words, 1):
        is_card = padded[index - 1] in ("a", "an") and plain(padded[index + 1]) not in _COUNTED
        if word in NUMBERS[2:11] and (is_card or padded[index + 1] == "worth"):
            word = plural(word)
        named.append(word)
    return named


def cards(words: list[str]) -> tuple[str, ...]:
    """The cards that are named, in words that have been through `name_cards`."""
    found = []
    for before, word in pairwise(["", *words]):
        if before in ("red", "black"):  # a three of one colour has rulings of its own
            continue
        if plain(word) in ("wild", "wildcard"):
            found += ["joker", "2"]
        elif plain(word) == "deuce":
            found.append("2")
        for card, name in CARD_NAMES.items():
            if card != "wild" and (word == plural(name) or (word == name and name not in NUMBERS)):
                found.append(card)
    return tuple(dict.fromkeys(found))
