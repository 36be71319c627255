"""Words that only one table uses: the labels of its own lines, and those of its notes."""

from rapidfuzz.distance import OSA

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.search.spelling import is_elsewhere, is_strange, plain, respell, split
from scorekeeper.guide.search.word_lists import ORDINARY
from scorekeeper.guide.search.words import read
from scorekeeper.rules.presets import PRESETS

_JOINING = {"a", "an", "the", "of", "for", "in", "my", "our", "your", "their"}
_FILLER = {*ORDINARY.split(), "card", "point"}


def _preset_labels() -> dict[str, list[str]]:
    labels: dict[str, list[str]] = {}
    for preset in PRESETS.values():
        for key, line in preset.rules.lines.items():
            labels.setdefault(key, []).append(line.label)
    return labels


PRESET_LABELS = _preset_labels()


def line_named(context: RulingContext, question: str) -> tuple[str, list[str]] | None:
    """The key of the line that the question names by the table's own label, and its other words."""
    asked = split(question)
    best, most = None, 0
    for key, line in context.lines.items():
        if line.label not in PRESET_LABELS.get(key, ()):
            naming = _naming(line.label, asked)
            if len(naming) > most:
                best, most = (key, [word for word in asked if word not in naming]), len(naming)
    return best


def _naming(label: str, asked: list[str]) -> list[str]:
    """The asked words that name this label: all of its words, or one that only this table uses."""
    words = [word for word in split(label) if word not in _JOINING]
    if len(words) == 1 and read(label).cards:  # “sevens” may be a book, but “a seven” is a card
        return [word for word in asked if word in words]
    shared = [word for word in words if any(alike(word, other) for other in asked)]
    if len(shared) < len(words) and not any(map(is_own_word, shared)):
        return []
    return [word for word in asked if any(alike(word, other) for other in shared)]


def telling_words(text: str) -> list[str]:
    words = dict.fromkeys(map(plain, split(text)))
    return [word for word in words if word not in _FILLER]


def is_own_word(word: str) -> bool:
    """Whether no ruling would know it."""
    return all(map(is_strange, respell([word]))) or is_elsewhere(word)


def alike(word: str, other: str) -> bool:
    if word.removesuffix("s") == other.removesuffix("s"):
        return True
    return min(len(word), len(other)) > 4 and OSA.distance(word, other) <= 1
