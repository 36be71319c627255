"""Matches a table's own notes to the rulings that they are about."""

import re
from functools import lru_cache

from scorekeeper.guide.search.own_words import alike, is_own_word, telling_words
from scorekeeper.guide.search.ranking import rank
from scorekeeper.guide.search.words import read
from scorekeeper.rules.ruleset import Rules

_LISTS_ALL_NOTES = "variants"  # the ruling that lists every note
# Each key's ruling repeats what its value's ruling says, so a note about the value overrules both.
_REPEATS = {"turn": "draw_count", "books_to_go_out": "last_card"}


def note_lines(rules: Rules) -> list[str]:
    return list(_rulings_by_note(rules.notes))


@lru_cache(maxsize=64)
def _rulings_by_note(notes: str) -> dict[str, list[str]]:
    """Returns each line of the notes, with the ruling that each of its sentences is about."""
    rulings_by_note: dict[str, list[str]] = {}
    for line in notes.splitlines():
        if note := line.strip():
            rulings_by_note[note] = []
            for sentence in re.split(r"[.!?;] ", note):
                rulings_by_note[note] += rank(read(sentence))[:1]
    return rulings_by_note


def notes_about(rules: Rules, ruling: str) -> list[str]:
    """Returns the table notes to show with this ruling."""
    notes = []
    for note, about in _rulings_by_note(rules.notes).items():
        if ruling in (*about, _LISTS_ALL_NOTES) or _REPEATS.get(ruling) in about:
            notes.append(f"Table note: {note}")
    return notes


def find_note(rules: Rules, question: str, ranked: list[str]) -> tuple[str, str] | None:
    """Returns the table note that best answers the question, and the ruling that it belongs with.

    `ranked` holds the rulings that match the question, best first.
    """
    question_words = telling_words(question)
    best, best_score = None, (False, 0)
    for note, about in _rulings_by_note(rules.notes).items():
        note_words = telling_words(note)
        shared = [word for word in note_words if any(alike(word, other) for other in question_words)]
        same_ruling = bool(ranked) and ranked[0] in about
        same_words = len(shared) >= max(2, 0.6 * len(question_words), 0.6 * len(note_words))
        nothing_else_fits = bool(shared) and not ranked and not about
        if not (same_ruling or same_words or nothing_else_fits or any(map(is_own_word, shared))):
            continue
        score = (same_ruling, len(shared))
        if score <= best_score:
            continue
        if same_ruling:
            ruling = ranked[0]
        elif about:
            ruling = about[0]
        else:
            ruling = _LISTS_ALL_NOTES
        best, best_score = (note, ruling), score
    return best
