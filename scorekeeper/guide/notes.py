"""A table's own notes, and the rulings that they speak of."""

import re
from functools import lru_cache

from scorekeeper.guide.search.own_words import alike, is_own_word, telling_words
from scorekeeper.guide.search.ranking import rank
from scorekeeper.guide.search.words import read
from scorekeeper.rules.ruleset import Rules

_ALL_NOTES = "variants"  # the ruling that lists every note
_REPEATS = {"turn": "draw_count", "books_to_go_out": "last_card"}  # so a note on the second overrules both


def note_lines(rules: Rules) -> list[str]:
    return list(_sorted_notes(rules.notes))


@lru_cache(maxsize=64)
def _sorted_notes(notes: str) -> dict[str, list[str]]:
    """Each line of the notes, with the ruling that each of its sentences is about."""
    sorted_notes: dict[str, list[str]] = {}
    for line in notes.splitlines():
        if note := line.strip():
            sorted_notes[note] = []
            for sentence in re.split(r"[.!?;] ", note):
                sorted_notes[note] += rank(read(sentence))[:1]
    return sorted_notes


def notes_on(rules: Rules, ruling: str) -> list[str]:
    notes = []
    for note, about in _sorted_notes(rules.notes).items():
        if ruling in (*about, _ALL_NOTES) or _REPEATS.get(ruling) in about:
            notes.append(f"Table note: {note}")
    return notes


def note_asked(rules: Rules, question: str, ranked: list[str]) -> tuple[str, str] | None:
    """The note that is on the point of the question, and the ruling that it belongs with."""
    asked = telling_words(question)
    best, best_fit = None, (False, 0)
    for note, about in _sorted_notes(rules.notes).items():
        words = telling_words(note)
        shared = [word for word in words if any(alike(word, other) for other in asked)]
        same_ruling = bool(ranked) and ranked[0] in about
        same_words = len(shared) >= max(2, 0.6 * len(asked), 0.6 * len(words))
        nothing_else_fits = bool(shared) and not ranked and not about
        if same_ruling or same_words or nothing_else_fits or any(map(is_own_word, shared)):
            fit = (same_ruling, len(shared))
            if fit > best_fit:
                ruling = ranked[0] if same_ruling else [*about, _ALL_NOTES][0]
                best, best_fit = (note, ruling), fit
    return best
