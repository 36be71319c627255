"""Words that only one table uses: the labels of its own lines, and those of its notes."""

from rapidfuzz.distance import OSA

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.search.reading import read
from scorekeeper.guide.search.tokens import split, stem
from scorekeeper.guide.search.typos import correct, is_unknown
from scorekeeper.guide.search.vocabulary import STOP_WORDS
from scorekeeper.rules.presets import PRESETS


def _preset_labels() -> dict[str, list[str]]:
    labels: dict[str, list[str]] = {}
    for preset in PRESETS.values():
        for key, line in preset.rules.lines.items():
            labels.setdefault(key, []).append(line.label)
    return labels


PRESET_LABELS = _preset_labels()


def line_named(context: RulingContext, question: str) -> tuple[str, list[str]] | None:
    """Returns the key of the line that the question names by the table's own label, and its other words."""
    asked = split(question)
    best, most = None, 0
    for key, line in context.lines.items():
        if line.label in PRESET_LABELS.get(key, ()):
            continue
        naming = _words_naming(line.label, asked)
        if len(naming) > most:
            best, most = (key, [word for word in asked if word not in naming]), len(naming)
    return best


def _words_naming(label: str, asked: list[str]) -> list[str]:
    """Returns the asked words that name this label: all of its words, or one that only this table uses."""
    words = keywords(label)
    if len(words) == 1 and read(label).cards:  # “sevens” may be a book, but “a seven” is a card
        return [word for word in asked if word in words]
    shared = shared_words(words, asked)
    if len(shared) == len(words) or any(map(is_own_word, shared)):
        return shared_words(asked, shared)
    return []


def keywords(text: str) -> list[str]:
    return [word for word in dict.fromkeys(split(text)) if word not in STOP_WORDS]


def shared_words(words: list[str], others: list[str]) -> list[str]:
    """Returns those of the words that are among the others, give or take an ending or a typing slip."""
    shared = []
    for word in words:
        if any(_alike(word, other) for other in others):
            shared.append(word)
    return shared


def is_own_word(word: str) -> bool:
    """Whether no ruling would know it."""
    return is_unknown(stem(correct(word)))


def _alike(word: str, other: str) -> bool:
    if stem(word) == stem(other):
        return True
    return min(len(word), len(other)) > 4 and OSA.distance(word, other) <= 1
