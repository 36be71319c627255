"""Knows the words of the examples and the vocabulary, and corrects a misspelling to the nearest."""

from collections import Counter
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scorekeeper.guide.search.examples import OFF_TOPIC, examples
from scorekeeper.guide.search.tokens import split, stem
from scorekeeper.guide.search.vocabulary import CONCEPTS

_SHORTEST = 3  # letters; a shorter word is one edit from too many others
_LONG = 7  # letters; from here, a word may have two mistakes


@cache
def _word_counts() -> Counter[str]:
    counts = Counter(split(" ".join(CONCEPTS.values())))
    for question, _ in examples():
        counts.update(split(question))
    return counts


def correct(word: str) -> str:
    counts = _word_counts()
    if word in counts or len(word) < _SHORTEST or not word.isalpha():
        return word
    most_edits = 2 if len(word) >= _LONG else 1
    matches = process.extract(word, list(counts), scorer=OSA.distance, score_cutoff=most_edits, limit=None)
    candidates = []
    for known, edits, _ in matches:
        if known[0] == word[0] or sorted(known) == sorted(word):  # the first letter is seldom wrong
            candidates.append((-edits, counts[known], known))
    if not candidates:
        return word
    _, _, nearest = max(candidates)
    return nearest


def is_unknown(word: str) -> bool:
    """Whether this stem is in no ruling's examples, nor in the vocabulary."""
    return word.isalpha() and word not in _known_stems()


@cache
def _known_stems() -> set[str]:
    words = split(" ".join(CONCEPTS.values()))
    for question, ruling in examples():
        if ruling != OFF_TOPIC:
            words += split(question)
    return set(map(stem, words))
