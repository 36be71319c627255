"""Short labels that tell a game's sides apart."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest

_JOINER = "\u200d"
_AND = ("&", "+", "and")


def short_labels(names: Sequence[str], width: int) -> list[str]:
    """A different label for each name, of about `width` characters at most. A wide character counts as two.

    A name that fits stays whole. A longer one keeps the part that sets it apart, and is numbered by its
    place only when that is not enough.
    """
    labels = []
    for name in names:
        others = [other for other in names if other != name]
        labels.append(name if _width(name) <= width else _shortened(name, others, width))
    return _numbered(labels, width)


def _shortened(name: str, others: list[str], width: int) -> str:
    ways: list[Callable[[str], str]] = [
        lambda text: _first_names(text, width),
        lambda text: _leading_words(text, width),
        lambda text: _leading_words(_own_words(text, [name, *others]), width),
        lambda text: _cut(_own_words(text, [name, *others]), width),
    ]
    for way in ways:
        label = way(name)
        if label and not any(_could_mean(label, other) or way(other) == label for other in others):
            return label
    return _from_the_difference(name, others, width)


def _could_mean(label: str, name: str) -> bool:
    return name.casefold().startswith(label.removesuffix("…").casefold())


def _first_names(name: str, width: int) -> str:
    """Gives "Ann & Bo" for "Ann Lee & Bo Wu", and nothing if that does not fit."""
    partners = name.split(" & ")
    label = " & ".join(partner.strip().partition(" ")[0] for partner in partners)
    return label if len(partners) > 1 and _width(label) <= width else ""


def _leading_words(name: str, width: int) -> str:
    """As many whole words as fit. Nothing if they would say too little, as "The" does."""
    words = name.split()
    while words and (_width(" ".join(words)) > width or words[-1] in _AND):
        words.pop()
    label = " ".join(words).rstrip(",")
    return "" if label.casefold() in ("the", "team") else label


def _own_words(name: str, names: list[str]) -> str:
    """The name from its first word that no other name has in that place."""
    words = name.split()
    shared = max((_shared(words, other.split()) for other in names if other != name), default=0)
    own = words[shared:] or words
    if len(own) > 1 and own[0].casefold() in ("the", "team", *_AND):
        own = own[1:]
    return " ".join(own)


def _from_the_difference(name: str, others: list[str], width: int) -> str:
    """The name's first letter, then its letters from where it parts from the nearest other name."""
    letters = _letters(name)
    shared = max((_shared(letters, _letters(other)) for other in others), default=0)
    rest = "".join(letters[shared:]).strip()
    if shared < 2 or not rest:
        return _cut(name, width)
    if _width(letters[0] + rest) >= width:
        return _cut("…" + rest, width)
    return _cut("".join(letters[:shared]) + "…", width - _width(rest)) + rest


def _numbered(labels: list[str], width: int) -> list[str]:
    """Ends each repeated label with its side's number."""
    numbered = list(labels)
    while True:
        uses = Counter(label.casefold() for label in numbered)
        repeated = [side for side, label in enumerate(numbered) if uses[label.casefold()] > 1]
        if not repeated:
            return numbered
        for side in repeated:
            number = f" {side + 1}"
            numbered[side] = _cut(labels[side], width - len(number)) + number


def _cut(text: str, width: int) -> str:
    if _width(text) <= width:
        return text
    letters = _letters(text)
    while len(letters) > 1 and _width("".join(letters)) >= width:
        letters.pop()
    return "".join(letters).rstrip("… ") + "…"


def _shared(one: list[str], other: list[str]) -> int:
    """How many items both lists start with."""
    for index, (mine, theirs) in enumerate(zip_longest(one, other, fillvalue="")):
        if mine.casefold() != theirs.casefold():
            return index
    return len(one)


def _letters(text: str) -> list[str]:
    """Each letter with its accents, and each joined emoji whole, so that no cut falls inside one."""
    letters: list[str] = []
    for character in text:
        attaches = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf", "Sk")
        if letters and (attaches or letters[-1].endswith(_JOINER)):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter[0]) in "WF" else 1 for letter in _letters(text))
