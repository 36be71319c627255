"""A table's own words: its notes, and the labels of its own lines."""

from functools import lru_cache

from rapidfuzz.distance import OSA

from scorekeeper.rules.guide.ranking import rank, weigh
from scorekeeper.rules.guide.vocabulary import ORDINARY
from scorekeeper.rules.guide.words import read, split
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules

NOTE = "Table note: "
NOTES_TOPIC = "variants"

_ANOTHER_SUBJECT = 6  # on the scale of clues.py
_JOINING = {"a", "an", "the", "of", "for", "in", "my", "our", "your", "their"}
_FILLER = {*ORDINARY.split(), *_JOINING, "card", "point"}
_TOPIC_OF_KIND = {"book": "books", "bonus": "scoring", "penalty": "penalties"}
_TOPIC_OF_LINE = {
    "went_out": "going_out",
    "perfect_deals": "perfect_deal",
    "red_threes_played": "red_threes",
    "red_threes_held": "red_threes",
    "black_threes_held": "black_threes",
}
_USUAL_LABELS = {(key, line.label) for preset in PRESETS.values() for key, line in preset.rules.lines.items()}


@lru_cache(maxsize=64)
def sorted_notes(notes: str) -> list[tuple[str, str]]:
    """Each line of the notes, with the topic that it speaks of."""
    lines = filter(None, map(str.strip, notes.splitlines()))
    return [(line, next(iter(rank(read(line))), NOTES_TOPIC)) for line in lines]


def notes_on(rules: Rules, topic: str) -> list[str]:
    """A note may overrule a topic, so it shows there as well as with the house rules."""
    return [NOTE + note for note, about in sorted_notes(rules.notes) if topic in (about, NOTES_TOPIC)]


def own_line(rules: Rules, question: str) -> tuple[str, str] | None:
    """The topic and label of the table's own line that the question is about."""
    asked = split(question)
    found = []
    for key, line in rules.lines.items():
        if (key, line.label) not in _USUAL_LABELS and (naming := _naming(line.label, asked)):
            # “Books of sevens to go out” names the line, but asks about going out.
            rest = weigh(read(" ".join(word for word in asked if word not in naming)))
            topic = _TOPIC_OF_LINE.get(key, _TOPIC_OF_KIND[line.kind])
            if all(score < _ANOTHER_SUBJECT for other, score in rest.items() if other != topic):
                found.append((len(naming), -len(line.label), topic, line.label))
    return max(found)[2:] if found else None


def _naming(label: str, asked: list[str]) -> list[str]:
    """The asked words that name this label: all of its words, or one that only this table uses."""
    words = [word for word in split(label) if word not in _JOINING]
    shared = [word for word in words if _among(word, asked)]
    if len(shared) == len(words) or _has_strange(shared):
        # “Sevens” may be a book, but “a seven” is a card.
        exact = len(words) == 1 and "RANK" in read(label).terms
        return [word for word in asked if (word in shared if exact else _among(word, shared))]
    return []


def own_note(rules: Rules, question: str, topics: list[str]) -> tuple[str, str] | None:
    """The topic and text of the table note that the question is about, given the topics that it fits."""
    asked = _telling(question)
    found = []
    for note, topic in sorted_notes(rules.notes):
        shared = [word for word in _telling(note) if _among(word, asked)]
        if shared and (not topics or _has_strange(shared) or (len(shared) > 1 and topic in topics)):
            found.append((len(shared), topic, NOTE + note))
    return max(found)[1:] if found else None


def _telling(text: str) -> list[str]:
    return [word for word in dict.fromkeys(split(text)) if _FILLER.isdisjoint((word, word.removesuffix("s")))]


def _has_strange(words: list[str]) -> bool:
    """Whether any of them is the table's own word, which no topic would know."""
    return any(read(word).strange or read(word).elsewhere for word in words)


def _among(word: str, others: list[str]) -> bool:
    return any(_alike(word, other) for other in others)


def _alike(word: str, other: str) -> bool:
    if word.removesuffix("s") == other.removesuffix("s"):
        return True
    return min(len(word), len(other)) > 4 and OSA.distance(word, other) <= 1
