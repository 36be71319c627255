"""Reads a question: its words, spelt right, and the concepts that they name."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scorekeeper.rules.guide.clues import CLUES
from scorekeeper.rules.guide.vocabulary import CONCEPTS, ELSEWHERE, FORMS, ORDINARY

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_FIGURES = {str(number): word for number, word in enumerate(_NUMBERS)} | {
    "15": "fifteen",
    "20": "twenty",
    "22": "twentytwo",
    "26": "twentysix",
    "50": "fifty",
    "60": "sixty",
    "90": "ninety",
    "120": "onetwenty",
    "150": "onefifty",
}
_SKIPPED = {"a", "an", "the", "my", "our", "your", "his", "her", "their"}
_RANKS = _NUMBERS[2:11]
# After these, “a 3” is a count and not a card.
_COUNTED = {"card", "player", "person", "handed", "deck", "point", "way", "round", "of", "people"}
_SHORT = 5  # letters; up to here, changing one usually makes another real word


def _phrases() -> dict[tuple[str, ...], set[str]]:
    phrases: dict[tuple[str, ...], set[str]] = {}
    for concept, text in CONCEPTS.items():
        for pattern in text.split(","):
            for phrase in product(*(choice.split("|") for choice in pattern.split())):
                phrases.setdefault(phrase, set()).add(concept)
    return phrases


def _endings(word: str) -> Iterator[str]:
    stem = word.removesuffix("e")
    yield from (
        f"{word}s",
        f"{stem}es",
        f"{stem}ed",
        f"{stem}ing",
        f"{word}{word[-1]}ed",
        f"{word}{word[-1]}ing",
    )


_PHRASES = _phrases()
_LONGEST = max(map(len, _PHRASES))
_CARD_WORDS = {word for phrase in _PHRASES for word in phrase}.difference(ORDINARY.split())
_ELSEWHERE = set(ELSEWHERE.split())
_CLUE_WORDS = {
    word for by_weight in CLUES.values() for text in by_weight.values() for word in re.findall("[a-z]+", text)
}
# In this order, so that of two equally near spellings the card table's word wins.
_KNOWN = [
    *sorted(_CARD_WORDS),
    *sorted(_CLUE_WORDS),
    *ORDINARY.split(),
    *_ORDINALS,
    *_FIGURES.values(),
    *_SKIPPED,
]
_PLAIN = {
    form: word
    for word in (*_ELSEWHERE, *reversed(_KNOWN))
    if len(word) > 2 or word == "go"
    for form in _endings(word)
} | {form: word for word, forms in FORMS.items() for form in forms.split()}
_SPELLINGS = list(
    dict.fromkeys([*_KNOWN, *sorted(form for form, word in _PLAIN.items() if word not in _ELSEWHERE)])
)
_SPELT_RIGHT = {*_SPELLINGS, *_ELSEWHERE, *_PLAIN}


@dataclass(frozen=True)
class Reading:
    terms: frozenset[str]  # concepts, and the words themselves
    strange: int  # words that we do not know
    elsewhere: int  # words from another subject
    round: int | str | None  # a number, "next" or "last"


def split(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes; small numbers are spelt out."""
    text = re.sub("['’`\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text)
    text = re.sub(r"twenty[ -]two", "22", text.replace("&", " and "))
    return [_spelt_out(word) for word in re.findall(r"[0-9]+(?:(?:st|nd|rd|th|s)\b)?|[^\W\d_]+|#", text)]


def _spelt_out(word: str) -> str:
    figure = word.rstrip("stndrh")
    if figure not in _FIGURES:
        return word
    if word[len(figure) :] in ("", "s"):
        return _FIGURES[figure] if word == figure else _plural(_FIGURES[figure])
    return _ORDINALS[int(figure)] if int(figure) < len(_ORDINALS) else word


def _plural(number: str) -> str:
    return number + ("es" if number.endswith("x") else "s")


@lru_cache(maxsize=2_048)
def read(text: str) -> Reading:
    typed = split(text)
    # A lone word is typed to find something, so it gets the benefit of the doubt too.
    in_context = len(typed) == 1 or any(
        word in _CARD_WORDS or _PLAIN.get(word) in _CARD_WORDS for word in typed
    )
    words = [right for word in typed for right in _respell(word, in_context)]
    strange = sum(word not in _SPELT_RIGHT and not word[0].isdigit() for word in words)
    elsewhere = sum(_PLAIN.get(word, word) in _ELSEWHERE for word in words)
    number, words = _take_round(words)
    terms = _terms(_without_articles(_name_cards(words)))
    return Reading(frozenset(terms | ({"NTH_ROUND"} if number else set())), strange, elsewhere, number)


def _respell(word: str, in_context: bool) -> list[str]:
    if word in _SPELT_RIGHT or len(word) < 3 or word[0].isdigit():
        return [word]
    near = process.extract(
        word, _SPELLINGS, scorer=OSA.distance, score_cutoff=1 if len(word) < 7 else 2, limit=None
    )
    likely = [
        (edits, not _slip(word, right), right)
        for right, edits, _ in near
        if _believable(word, right, edits, in_context)
    ]
    best = min(likely, key=lambda found: found[:2], default=None)
    if best and best[0] == 1:
        return [best[2]]
    for cut in range(2, len(word) - 1):  # a missed space
        halves = [word[:cut], word[cut:]]
        if _SPELT_RIGHT.issuperset(halves) and tuple(_PLAIN.get(half, half) for half in halves) in _PHRASES:
            return halves
    return [best[2] if best else word]


def _slip(word: str, right: str) -> bool:
    """A letter dropped, doubled or swapped: a typing slip rather than another word."""
    return len(word) < len(right) or set(word) == set(right)


def _believable(word: str, right: str, edits: int, in_context: bool) -> bool:
    if edits > 1:
        return word[0] == right[0] and (in_context or len(word) > 7)
    if len(word) > _SHORT:
        return True
    return (_slip(word, right) or (in_context and len(word) > 3)) and (
        word[0] == right[0] or sorted(word) == sorted(right)
    )


def _take_round(words: list[str]) -> tuple[int | str | None, list[str]]:
    """The round that the question names, and its other words."""
    for index, (first, second) in enumerate(pairwise(words)):
        number: int | str | None = None
        if first in ("round", "rnd", "rd", "r") or (first == "hand" and index + 2 == len(words)):
            number = _NUMBERS.index(second) if second in _NUMBERS else _figure(second)
        elif second in ("round", "rnd", "rd") or (second == "hand" and first != "second"):
            named = {"next": "next", "last": "last", "final": "last"}.get(first)
            number = (
                _ORDINALS.index(first) if first in _ORDINALS else named or _figure(first.rstrip("stndrh"))
            )
        if number:
            return number, words[:index] + words[index + 2 :]
    return None, words


def _figure(word: str) -> int | None:
    word = {"fifteen": "15", "twenty": "20", "twentytwo": "22", "twentysix": "26"}.get(word, word)
    return int(word) if word.isascii() and word.isdigit() and len(word) <= 2 else None


def _name_cards(words: list[str]) -> list[str]:
    """“A 3” becomes “threes”, so that a card is told from a count."""
    return [
        _plural(word)
        if word in _RANKS and before in ("a", "an") and _PLAIN.get(after, after) not in _COUNTED
        else word
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
    ]


def _without_articles(words: list[str]) -> list[str]:
    """“My hand” stays whole, because “the hand” is often the round."""
    return [
        word
        for word, after in zip(words, [*words[1:], ""], strict=False)
        if word not in _SKIPPED or (after == "hand" and word not in ("a", "the"))
    ]


def _terms(words: list[str]) -> set[str]:
    """A phrase inside a longer one is dropped: a “red pile” is not the pile."""
    forms = [{word, _PLAIN.get(word, word)} for word in words]
    terms = set().union(*forms)
    reached = 0
    for start in range(len(words)):
        for end in range(min(start + _LONGEST, len(words)), max(start, reached), -1):
            if found := [_PHRASES[phrase] for phrase in product(*forms[start:end]) if phrase in _PHRASES]:
                # A word as typed outranks its plain form: “discards” are not “to discard”.
                terms.update(
                    *(
                        [_PHRASES[(words[start],)]]
                        if end == start + 1 and (words[start],) in _PHRASES
                        else found
                    )
                )
                reached = end
                break
    return terms
