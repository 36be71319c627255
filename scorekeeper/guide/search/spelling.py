"""Splits a question into words, mends their spelling, and takes off their endings."""

import re
import unicodedata
from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scorekeeper.guide.search.examples import OFF_TOPIC, examples
from scorekeeper.guide.search.vocabulary import PHRASES
from scorekeeper.guide.search.word_lists import ELSEWHERE, FORMS, ORDINARY, OTHER_GAMES

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_SPELT_OUT = {str(number): word for number, word in enumerate(NUMBERS)}
_SHORT = 5  # letters; up to here, changing one usually makes another real word


def split(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes; small numbers are spelt out."""
    text = re.sub("['’`\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text)
    text = re.sub(
        r"twenty[ -]two", "22", text.replace("&", " and ").replace("#", " number ").replace("b4", "before")
    )
    return [_spelt_out(word) for word in re.findall(r"[0-9]+(?:(?:st|nd|rd|th|s)\b)?|[^\W\d_]+", text)]


def _spelt_out(word: str) -> str:
    figure = word.rstrip("stndrh")
    if figure not in _SPELT_OUT:
        return word
    if word == figure:
        return _SPELT_OUT[figure]
    if word == f"{figure}s":
        return plural(_SPELT_OUT[figure])
    return ORDINALS[int(figure)] if int(figure) < len(ORDINALS) else word


def plural(number: str) -> str:
    return number + ("es" if number.endswith("x") else "s")


def _with_endings(word: str) -> Iterator[str]:
    stem = word.removesuffix("e")
    yield f"{word}s"
    for ending in ("es", "ed", "ing"):
        yield stem + ending
    for ending in ("ed", "ing"):
        yield word + word[-1] + ending


def _card_words() -> set[str]:
    words: set[str] = set()
    for phrase in PHRASES:
        words.update(phrase)
    return words.difference(ORDINARY.split())


def _example_words() -> list[str]:
    words = set()
    for question, ruling in examples():
        if ruling != OFF_TOPIC:
            words.update(split(question))
    return sorted(words)


def _plain_forms() -> dict[str, str]:
    plain = {}
    for word in (*_ELSEWHERE, *reversed(_KNOWN)):
        if len(word) > 2 or word == "go":
            plain.update(dict.fromkeys(_with_endings(word), word))
    for word, forms in FORMS.items():
        plain.update(dict.fromkeys(forms.split(), word))
    return plain


_CARD_WORDS = _card_words()
_EXAMPLE_WORDS = _example_words()
_ELSEWHERE = set(ELSEWHERE.split()).difference(_EXAMPLE_WORDS)
# In this order, so that of two equally near spellings the card table's word wins.
_KNOWN = [*sorted(_CARD_WORDS), *ORDINARY.split(), *NUMBERS, *ORDINALS]
_PLAIN = _plain_forms()
_OUR_FORMS = sorted(form for form, word in _PLAIN.items() if word not in _ELSEWHERE)
_SPELLINGS = list(dict.fromkeys([*_KNOWN, *_EXAMPLE_WORDS, *_OUR_FORMS]))
_PLAIN_EXAMPLE_WORDS = {_PLAIN.get(word, word) for word in _EXAMPLE_WORDS} | _CARD_WORDS
_SPELT_RIGHT = {*_SPELLINGS, *_ELSEWHERE, *OTHER_GAMES, *_PLAIN}


def plain(word: str) -> str:
    """“Melding” is “meld”, and “threw” is “throw”."""
    return _PLAIN.get(word, word)


def is_in_examples(word: str) -> bool:
    return word in _PLAIN_EXAMPLE_WORDS


def is_strange(word: str) -> bool:
    return word not in _SPELT_RIGHT and not word[0].isdigit()


def is_elsewhere(word: str) -> bool:
    return plain(word) in _ELSEWHERE


def respell(typed: list[str]) -> list[str]:
    # A word gets the benefit of the doubt when typed alone, or among enough of our own words.
    ours = [word for word in typed if word in _CARD_WORDS or plain(word) in _CARD_WORDS]
    strange = sum(map(is_strange, typed))
    in_context = len(typed) == 1 or len(ours) >= min(2, strange)
    words = []
    for word in typed:
        words += _respell(word, in_context) if is_strange(word) and len(word) > 2 else [word]
    return words


def _respell(word: str, in_context: bool) -> list[str]:
    most_edits = 1 if len(word) < 7 else 2
    near = process.extract(word, _SPELLINGS, scorer=OSA.distance, score_cutoff=most_edits, limit=None)
    likely = []
    for right, edits, _ in near:
        if _believable(word, right, edits, in_context):
            likely.append((edits, not _slip(word, right), right))
    best = min(likely, key=lambda found: found[:2], default=None)
    if best and best[0] == 1:
        return [best[2]]
    for cut in range(2, len(word) - 1):  # a missed space
        halves = [word[:cut], word[cut:]]
        if _SPELT_RIGHT.issuperset(halves) and tuple(map(plain, halves)) in PHRASES:
            return halves
    return [best[2] if best else word]


def _slip(word: str, right: str) -> bool:
    """A letter dropped, doubled or swapped: a typing slip rather than another word."""
    return len(word) < len(right) or set(word) == set(right)


def _believable(word: str, right: str, edits: int, in_context: bool) -> bool:
    if edits > 1:
        return word[0] == right[0] and in_context
    if len(word) > _SHORT:
        return True
    if word[0] != right[0] and sorted(word) != sorted(right):
        return False
    return _slip(word, right) or (in_context and len(word) > 3)
