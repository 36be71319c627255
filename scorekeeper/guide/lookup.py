"""Answers a question: with a table note, with a verdict on the cards that it names, or with rulings."""

from dataclasses import dataclass, replace

from scorekeeper.guide.answers import Answer, make_answer
from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import Judgement
from scorekeeper.guide.judge.question import judge_question
from scorekeeper.guide.notes import find_note, find_overruling_note
from scorekeeper.guide.ruling import Decision, says
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.guide.search.own_words import PRESET_LABELS, line_named
from scorekeeper.guide.search.ranking import Ranking, rank
from scorekeeper.guide.search.reading import Reading, read
from scorekeeper.text.names import parse_text
from scorekeeper.text.phrases import pluralise

MAX_QUESTION = 1_000
MAX_ANSWERS = 3

_LISTS_OWN_LINES = {"book": "own_books", "bonus": "bonuses", "penalty": "penalties"}


@dataclass(frozen=True)
class Found:
    context: RulingContext  # with the round, cards and players that were asked about
    answers: list[Answer]  # best first; empty when nothing fits
    is_sure: bool  # False when the answers only may help: no ruling clearly decides the question


def look_up(context: RulingContext, question: str) -> Found:
    """Raises Invalid."""
    question = parse_text(question, "q", MAX_QUESTION)
    reading = read(question)
    number = _round_asked(context, reading)
    too_late = number is not None and number > context.rules.last_round
    asked = replace(
        context,
        round=None if too_late else number,
        cards_asked=reading.cards,
        players_asked=reading.players,
    )
    if judgement := judge_question(context, question):
        asked = replace(asked, round=judgement.round)  # the search may have read a card as the round
        return Found(asked, _judged_answers(asked, question, judgement), is_sure=True)

    line, ranking = _rank_in_own_words(context, question)
    asked = replace(asked, line_asked=line)
    answers = _ruling_answers(asked, ranking.rulings)
    if answers and too_late:
        answers[0] = _past_the_last_round(asked, answers[0])
    note = find_note(context.rules, question, ranking.rulings)
    if note:
        answers.insert(0, _note_answer(*note))
    only_the_note_fits = note is not None and not ranking.rulings
    return Found(asked, answers[:MAX_ANSWERS], is_sure=ranking.is_sure or only_the_note_fits)


def _ruling_answers(context: RulingContext, rulings: list[str]) -> list[Answer]:
    """Leaves out each ruling's Yes or No, which is to its own question and not to the one that was typed."""
    answers = []
    for ruling in rulings[:MAX_ANSWERS]:
        answer = make_answer(context, ruling)
        answers.append(replace(answer, decision=replace(answer.decision, verdict="")))
    return answers


def _judged_answers(context: RulingContext, question: str, judgement: Judgement) -> list[Answer]:
    """Puts the verdict in place of the deciding ruling, unless a table note may overrule it."""
    rules, reason = context.rules, judgement.reason
    deciding, *others = _ruling_answers(context, judgement.rulings)
    note = find_note(rules, question, judgement.rulings)
    if note := note or find_overruling_note(rules, question, judgement.rulings, judgement.cards):
        return [_note_answer(*note), deciding, *others][:MAX_ANSWERS]

    details = [text for text in (reason.detail, deciding.decision.text) if text not in reason.text]
    decision = Decision(reason.text, reason.verdict, more=tuple(details))
    return [replace(deciding, question=judgement.question, decision=decision, judgement=judgement), *others]


def _rank_in_own_words(context: RulingContext, question: str) -> tuple[str | None, Ranking]:
    """The table's own line that the question names, if any, and the rulings that fit."""
    named = line_named(context, question)
    if not named:
        return None, rank(read(question))
    key, other_words = named
    if key in PRESET_LABELS:  # a usual line under another name
        usual = PRESET_LABELS[key][0].removesuffix(" played").removesuffix(" held")
        return key, rank(read(" ".join([*other_words, usual])))
    kind = context.lines[key].kind
    first = _LISTS_OWN_LINES[kind]
    if kind == "book" and "GO_OUT" in read(" ".join(other_words)).concepts:
        first = "books_to_go_out"
    others = [ruling for ruling in rank(read(question)).rulings if ruling != first]
    return key, Ranking([first, *others], rivals=[])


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
