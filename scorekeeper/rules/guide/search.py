"""Answers a question with the topics that fit it."""

from dataclasses import replace

from scorekeeper.rules.guide.notes import own_line, own_note
from scorekeeper.rules.guide.ranking import rank
from scorekeeper.rules.guide.table import Table, counted
from scorekeeper.rules.guide.topics import Topic, write_topic
from scorekeeper.rules.guide.vocabulary import DETAILS
from scorekeeper.rules.guide.words import Reading, read
from scorekeeper.rules.names import read_text

MAX_QUESTION = 1_000
MAX_ANSWERS = 3


def look_up(table: Table, question: str) -> list[Topic]:
    """Best first; empty when nothing fits. Raises Invalid."""
    question = read_text(question, "q", MAX_QUESTION)
    reading = read(question)
    topics = rank(reading)
    own = own_note(table.rules, question, topics) or own_line(table.rules, question)
    if own:
        topics = list(dict.fromkeys([own[0], *topics]))
    number = _round_asked(table, reading.round)
    beyond = number is not None and number > table.rules.last_round
    table = replace(table, round=None if beyond else number)
    answers = [write_topic(table, topic) for topic in topics[:MAX_ANSWERS]]
    if answers and beyond:
        answers[0] = _lead(answers[0], f"These rules stop after {counted(table.rules.last_round, 'round')}.")
    elif own:
        answers[0] = _lead(answers[0], next(line for line in answers[0].lines if own[1] in line))
    elif answers and not reading.round:
        answers[0] = _lead(answers[0], _most_direct(answers[0], reading))
    return answers


def _most_direct(topic: Topic, reading: Reading) -> str:
    """The line with most of the details asked about; the topic's first unless another has more."""
    asked = (reading.terms & DETAILS) - read(topic.title).terms
    if not asked or reading.terms & {"HOW_MANY", "HOW_MUCH", "LIMIT"}:  # the figures are in the first
        return topic.lines[0]
    return max(topic.lines, key=lambda line: len(asked & read(line).terms))


def _round_asked(table: Table, named: int | str | None) -> int | None:
    if named == "next":
        return table.round and table.round + 1
    if named == "last":
        return table.rules.rounds or table.round
    return named if isinstance(named, int) else table.round


def _lead(topic: Topic, first: str) -> Topic:
    return replace(topic, lines=(first, *(line for line in topic.lines if line != first)))
