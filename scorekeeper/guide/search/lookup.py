"""Answers a question with the rulings that decide it."""

from dataclasses import dataclass, replace

from scorekeeper.guide.answers import Answer, make_answer
from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.notes import find_note
from scorekeeper.guide.ruling import says
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.guide.search.own_words import PRESET_LABELS, line_named
from scorekeeper.guide.search.ranking import rank
from scorekeeper.guide.search.words import Reading, read
from scorekeeper.text.names import parse_text
from scorekeeper.text.phrases import pluralise

MAX_QUESTION = 1_000
MAX_ANSWERS = 3

_LISTS_OWN_LINES = {"book": "own_books", "bonus": "bonuses", "penalty": "penalties"}


@dataclass(frozen=True)
class Found:
    context: RulingContext  # with the round, cards and players that were asked about
    answers: list[Answer]  # best first; empty when nothing fits


def look_up(context: RulingContext, question: str) -> Found:
    """Raises Invalid."""
    question = parse_text(question, "q", MAX_QUESTION)
    reading = read(question)
    line, ranked = _rank_in_own_words(context, question)
    number = _round_asked(context, reading)
    too_late = number is not None and number > context.rules.last_round
    context = replace(
        context,
        round=None if too_late else number,
        cards_asked=reading.cards,
        players_asked=reading.players,
        line_asked=line,
    )

    answers = [make_answer(context, ruling) for ruling in ranked[:MAX_ANSWERS]]
    if answers and too_late:
        answers[0] = _past_the_last_round(context, answers[0])
    if note := find_note(context.rules, question, ranked):
        answers.insert(0, _note_answer(*note))
    return Found(context, answers[:MAX_ANSWERS])


def _rank_in_own_words(context: RulingContext, question: str) -> tuple[str | None, list[str]]:
    """The table's own line that the question names, if any, and the rulings that fit."""
    named = line_named(context, question)
    if not named:
        return None, rank(read(question))
    key, other_words = named
    if key in PRESET_LABELS:  # a usual line under another name
        usual = PRESET_LABELS[key][0].removesuffix(" played").removesuffix(" held")
        return key, rank(read(" ".join([*other_words, usual])))
    ranked = rank(read(question))
    kind = context.lines[key].kind
    if kind == "book" and "GO_OUT" in read(" ".join(other_words)).concepts:
        return key, list(dict.fromkeys(["books_to_go_out", *ranked]))
    return key, list(dict.fromkeys([_LISTS_OWN_LINES[kind], *ranked]))


def _round_asked(context: RulingContext, reading: Reading) -> int | None:
    if isinstance(reading.round, int):
        return reading.round
    if reading.round == "every":
        return None
    if reading.round == "next":
        return context.round and context.round + 1
    if reading.round == "last":
        return context.rules.rounds or context.round
    return context.round


def _past_the_last_round(context: RulingContext, answer: Answer) -> Answer:
    text = f"These rules stop after {pluralise(context.rules.last_round, 'round')}. {answer.decision.text}"
    return replace(answer, decision=replace(answer.decision, text=text))


def _note_answer(note: str, about: str) -> Answer:
    topic = RULINGS[about].topic
    return Answer(None, "What is this table’s own rule?", topic, says(f"Table note: {note}"))
