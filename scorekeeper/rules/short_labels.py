"""Shortens the names of a game's sides to labels that still tell them apart."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest

_ZERO_WIDTH_JOINER = "\u200d"
_AND = ("&", "+", "and")
_FILLER_WORDS = ("the", "team")
_ATTACHING_CATEGORIES = ("Mn", "Mc", "Me", "Cf", "Sk")  # accents, joiners and skin tones


def short_labels(names: Sequence[str], width: int) -> list[str]:
    """Returns a different label for each name, of about `width` characters at most.

    A name that fits stays whole. A longer one keeps the part that sets it apart, and gets its side's number
    only when that is not enough. A wide character counts as two.
    """
    labels = []
    for name in names:
        others = [other for other in names if other != name]
        labels.append(name if _width(name) <= width else _shorten(name, others, width))
    return _number_duplicates(labels, width)


def _shorten(name: str, others: list[str], width: int) -> str:
    """Tries each way of shortening, the most readable first, until one gives an unambiguous label."""
    names = [name, *others]
    strategies: list[Callable[[str], str]] = [
        lambda text: _first_names(text, width),
        lambda text: _leading_words(text, width),
        lambda text: _leading_words(_distinct_words(text, names), width),
        lambda text: _truncate(_distinct_words(text, names), width),
    ]
    for shorten in strategies:
        label = shorten(name)
        if not label:
            continue
        is_ambiguous = any(_could_mean(label, other) or shorten(other) == label for other in others)
        if not is_ambiguous:
            return label
    return _shorten_at_difference(name, others, width)


def _could_mean(label: str, name: str) -> bool:
    """Whether a reader could take the label for the start of this name."""
    return name.casefold().startswith(label.removesuffix("…").casefold())


def _first_names(name: str, width: int) -> str:
    """Returns "Ann & Bo" for "Ann Lee & Bo Wu", or "" if that does not fit or the name lists no partners."""
    partners = name.split(" & ")
    label = " & ".join(partner.strip().partition(" ")[0] for partner in partners)
    return label if len(partners) > 1 and _width(label) <= width else ""


def _leading_words(name: str, width: int) -> str:
    """Returns as many whole words as fit, or "" if they would say too little, as "The" does."""
    words = name.split()
    while words and (_width(" ".join(words)) > width or words[-1] in _AND):
        words.pop()
    label = " ".join(words).rstrip(",")
    return "" if label.casefold() in _FILLER_WORDS else label


def _distinct_words(name: str, names: list[str]) -> str:
    """Returns the name without the opening words that it shares with another name."""
    words = name.split()
    shared = 0
    for other in names:
        if other != name:
            shared = max(shared, _common_prefix_length(words, other.split()))
    own = words[shared:] or words
    if len(own) > 1 and own[0].casefold() in (*_FILLER_WORDS, *_AND):
        own = own[1:]
    return " ".join(own)


def _shorten_at_difference(name: str, others: list[str], width: int) -> str:
    """Shortens the name around the letter where it first differs from the most similar name: “Chr…ine”."""
    letters = _letters(name)
    shared = max((_common_prefix_length(letters, _letters(other)) for other in others), default=0)
    rest = "".join(letters[shared:]).strip()
    if shared < 2 or not rest:
        return _truncate(name, width)
    if _width(letters[0] + rest) >= width:
        return _truncate("…" + rest, width)
    start = "".join(letters[:shared]) + "…"
    return _truncate(start, width - _width(rest)) + rest


def _number_duplicates(labels: list[str], width: int) -> list[str]:
    """Ends each repeated label with its side's number."""
    numbered = list(labels)
    while True:
        uses = Counter(label.casefold() for label in numbered)
        repeated = [side for side, label in enumerate(numbered) if uses[label.casefold()] > 1]
        if not repeated:
            return numbered
        for side in repeated:
            number = f" {side + 1}"
            numbered[side] = _truncate(labels[side], width - len(number)) + number


def _truncate(text: str, width: int) -> str:
    """Shortens the text to this width, with an ellipsis."""
    if _width(text) <= width:
        return text
    letters = _letters(text)
    while len(letters) > 1 and _width("".join(letters)) >= width:
        letters.pop()
    return "".join(letters).rstrip("… ") + "…"


def _common_prefix_length(first: list[str], second: list[str]) -> int:
    """Counts the items that both lists start with, ignoring case."""
    for index, (left, right) in enumerate(zip_longest(first, second, fillvalue="")):
        if left.casefold() != right.casefold():
            return index
    return len(first)


def _letters(text: str) -> list[str]:
    """Splits text into letters with their accents and whole emoji, so that no cut falls inside one."""
    letters: list[str] = []
    for character in text:
        attaches = unicodedata.category(character) in _ATTACHING_CATEGORIES
        if letters and (attaches or letters[-1].endswith(_ZERO_WIDTH_JOINER)):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _width(text: str) -> int:
    width = 0
    for letter in _letters(text):
        is_wide = unicodedata.east_asian_width(letter[0]) in ("W", "F")
        width += 2 if is_wide else 1
    return width
