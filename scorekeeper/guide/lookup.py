"""Answers a question: with a table note, with a verdict on the cards that it names, or with rulings."""

from dataclasses import dataclass, replace

from scorekeeper.guide.answers import Answer, make_answer
from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import NO, Judgement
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
    judgement = judge_question(context, question)
    reading = read(question)
    line, ranking = _rank_in_own_words(context, question)
    number = _round_asked(context, reading)
    too_late = number is not None and number > context.rules.last_round
    context = replace(
        context,
        round=None if too_late else number,
        cards_asked=reading.cards,
        players_asked=reading.players,
        line_asked=line,
    )

    rulings = _deciding_first(judgement, ranking.rulings) if judgement else ranking.rulings
    answers = [_matched_answer(context, ruling) for ruling in rulings[:MAX_ANSWERS]]
    if answers and too_late:
        answers[0] = _past_the_last_round(context, answers[0])

    note = find_note(context.rules, question, rulings)
    if judgement and not note:
        note = find_overruling_note(context.rules, judgement.rulings, judgement.cards)
    if note:
        answers.insert(0, _note_answer(*note))
    elif judgement:
        answers[0] = _judged_answer(answers[0], judgement)
    only_the_note_fits = note is not None and not rulings
    is_sure = ranking.is_sure or judgement is not None or only_the_note_fits
    return Found(context, answers[:MAX_ANSWERS], is_sure)


def _deciding_first(judgement: Judgement, ranked: list[str]) -> list[str]:
    """Keeps the rulings that the judgement rests on, with the deciding one first.

    One ruling decides a no. Any other answer rests on several, so the search may choose among them.
    """
    deciding = judgement.reason.ruling
    if judgement.reason.verdict != NO and ranked and ranked[0] in judgement.consulted:
        deciding = ranked[0]
    return [deciding, *(ruling for ruling in ranked if ruling != deciding and ruling in judgement.rulings)]


def _matched_answer(context: RulingContext, ruling: str) -> Answer:
    """Leaves out the ruling's Yes or No, which is to its own question and not to the one that was typed."""
    answer = make_answer(context, ruling)
    return replace(answer, decision=replace(answer.decision, verdict=""))


def _judged_answer(deciding: Answer, judgement: Judgement) -> Answer:
    """Puts the verdict on the cards in place of the deciding ruling, whose words become a detail."""
    reason = judgement.reason
    details = [text for text in (reason.detail, deciding.decision.text) if text not in reason.text]
    return Answer(
        ruling=deciding.ruling,
        question=judgement.question,
        topic=deciding.topic,
        decision=Decision(reason.text, reason.verdict, more=tuple(details)),
        interpretation=deciding.interpretation,
        judgement=judgement,
    )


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
