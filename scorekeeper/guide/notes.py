"""Matches a table's own notes to the rulings that they are about."""

import re
from functools import lru_cache

from scorekeeper.guide.search.examples import NO_RULING
from scorekeeper.guide.search.own_words import is_own_word, keywords, shared_words
from scorekeeper.guide.search.ranking import rank
from scorekeeper.guide.search.reading import read
from scorekeeper.rules.ruleset import Rules

LISTS_ALL_NOTES = "variants"  # the ruling that lists every note
_PLAYS = ({"OPEN", "MINIMUM"}, {"DISCARD", "DISCARDS"}, {"GO_OUT"})  # each by its concepts
_SENTENCE_END = re.compile(r"[.!?;] ")
_CLAUSE_END = re.compile(r"[,:] | but | and ")

# The rulings in a group state one point between them, so a note about any of them shows with all.
SAME_POINT = (
    {"discard_wild", "discard_choice"},
    {"take_pile", "take_with_wild", "take_onto_meld"},
    {"freeze", "wild_on_top"},
    {"wild_to_book", "add_to_book"},
    {"wild_limit", "wild_to_clean"},
    {"wild_meld", "open_with_wilds"},
    {"must_discard", "last_card"},
    {"books_to_go_out", "book_substitute"},
    {"ask_partner", "out_without_asking"},
    {"look_at_foot", "foot_early"},
    {"red_three", "red_three_value", "red_three_unopened"},
    {"black_three", "black_three_value"},
    {"book_value", "own_books"},
)
# Each key's ruling repeats what its values' rulings say, so a note about one of those shows with it too.
REPEATS = {
    "aim": {"winning"},
    "turn": {"draw_count", "must_discard", "draw_and_take"},
    "draw_count": {"draw_and_take"},
    "discard_wild": {"wild_on_top"},
    "discard_choice": {"black_three", "red_three"},
    "take_pile": {"freeze", "wild_on_top", "take_to_open"},
    "take_to_open": {"meld_buried"},
    "meld_buried": {"take_count", "take_to_open"},
    "take_wrongly": {"take_pile"},
    "meld": {"meld_threes", "runs"},
    "meld_threes": {"black_three"},
    "wild_limit": {"wild_to_book", "which_wilds", "own_books"},
    "wild_to_clean": {"own_books"},
    "book": {"wild_meld"},
    "book_value": {"wild_meld"},
    "minimum": {"open_several", "open_partner"},
    "open_several": {"minimum"},
    "red_three": {"meld_threes"},
    "black_three": {"meld_threes", "freeze"},
    "foot": {"take_foot", "hand_size"},
    "look_at_foot": {"take_foot"},
    "foot_early": {"take_foot"},
    "books_to_go_out": {"last_card", "ask_partner", "partner_in_foot", "own_books"},
    "out_wrongly": {"books_to_go_out"},
    "out_from_foot": {"take_foot", "ask_partner", "partner_in_foot"},
    "last_draw_three": {"stock"},
    "card_value": {"red_three_value", "black_three_value"},
    "scoring": {"book_cards", "cards_left", "open_melds"},
    "bonuses": {"book_value", "out_bonus", "perfect_deal", "concealed", "red_three_value"},
    "penalties": {"open_short", "red_three_value", "black_three_value"},
}


def note_lines(rules: Rules) -> list[str]:
    return list(_rulings_by_note(rules.notes))


@lru_cache(maxsize=64)
def _rulings_by_note(notes: str) -> dict[str, list[str]]:
    """Returns each line of the notes, with the rulings that it may be about."""
    rulings_by_note: dict[str, list[str]] = {}
    for line in notes.splitlines():
        if note := line.strip():
            rulings_by_note[note] = []
            for sentence in _SENTENCE_END.split(note):
                rulings_by_note[note] += _rulings_of(sentence)
    return rulings_by_note


def _rulings_of(sentence: str) -> list[str]:
    """Errs toward too many, since a ruling that missed its note would contradict the table."""
    ranking = rank(read(sentence))
    rulings = ranking.rulings[:1] + ranking.rivals
    for clause in _CLAUSE_END.split(sentence):
        ranking = rank(read(clause))
        if ranking.is_sure and len(keywords(clause)) > 1:
            rulings.append(ranking.rulings[0])
    return [ruling for ruling in rulings if ruling not in NO_RULING]


def _points_of(ruling: str) -> set[str]:
    """Returns the ruling, and the others whose points it states."""
    points = {ruling, *REPEATS.get(ruling, ())}
    for group in SAME_POINT:
        if ruling in group:
            points |= group
    return points


def notes_about(rules: Rules, ruling: str) -> list[str]:
    """Returns the table notes to show with this ruling: those on any point that it states."""
    points = _points_of(ruling)
    notes = []
    for note, about in _rulings_by_note(rules.notes).items():
        if ruling == LISTS_ALL_NOTES or points.intersection(about):
            notes.append(f"Table note: {note}")
    return notes


def find_overruling_note(
    rules: Rules, question: str, rulings: list[str], cards: set[str]
) -> tuple[str, str] | None:
    """Returns a note on the question's play, or on these rulings or cards, and the ruling that it goes with.

    A verdict is worked out from the rules alone, so it cannot stand beside such a note.
    """
    for ruling in rulings:
        for note, about in _rulings_by_note(rules.notes).items():
            if _points_of(ruling).intersection(about):
                return note, ruling
    plays = [play for play in _PLAYS if play.intersection(read(question).concepts)]
    for note in note_lines(rules):
        reading = read(note)
        if cards.intersection(reading.cards) or any(play.intersection(reading.concepts) for play in plays):
            return note, rulings[0]
    return None


def find_note(rules: Rules, question: str, ranked: list[str]) -> tuple[str, str] | None:
    """Returns the table note that best answers the question, and the ruling that it belongs with.

    `ranked` holds the rulings that match the question, best first.
    """
    question_words = keywords(question)
    best, best_score = None, (False, 0)
    for note, about in _rulings_by_note(rules.notes).items():
        note_words = keywords(note)
        shared = shared_words(note_words, question_words)
        same_ruling = bool(ranked) and ranked[0] in about
        same_words = len(shared) >= max(2, 0.6 * len(question_words), 0.6 * len(note_words))
        if not (same_ruling or same_words or any(map(is_own_word, shared))):
            continue
        score = (same_ruling, len(shared))
        if score <= best_score:
            continue
        if same_ruling:
            ruling = ranked[0]
        elif about:
            ruling = about[0]
        else:
            ruling = LISTS_ALL_NOTES
        best, best_score = (note, ruling), score
    return best
