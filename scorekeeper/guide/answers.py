"""Rulings written out for one table, with its notes, our readings and their pictures."""

from dataclasses import dataclass, field

from scorekeeper.guide.interpretations import unclear
from scorekeeper.guide.notes import notes_on
from scorekeeper.guide.pictures import Example, Stack, examples, stacks
from scorekeeper.guide.ruling import Decision, Topic
from scorekeeper.guide.rulings import RULINGS, TOPICS
from scorekeeper.guide.table import RulingContext

COMMON = ("take_pile", "wild_limit", "books_to_go_out", "red_three", "minimum", "add_to_book")


@dataclass(frozen=True)
class Answer:
    ruling: str | None  # None for a table's own note
    question: str
    topic: Topic
    decision: Decision
    notes: list[str] = field(default_factory=list)  # the table's own, which come before the decision
    unclear: str = ""
    examples: list[Example] = field(default_factory=list)
    stacks: list[Stack] = field(default_factory=list)


def make_answer(table: RulingContext, ruling_id: str) -> Answer:
    ruling = RULINGS[ruling_id]
    decision = ruling.decide(table)
    return Answer(
        ruling.id,
        ruling.question,
        ruling.topic,
        decision,
        notes_on(table.rules, ruling.id),
        unclear(table, ruling, decision),
        examples(table.rules, ruling.id),
        stacks(table) if ruling.id == "layout" else [],
    )


def make_topics(table: RulingContext) -> dict[Topic, list[Answer]]:
    topics = {}
    for topic in TOPICS:
        topics[topic] = [make_answer(table, ruling.id) for ruling in topic.rulings]
    return topics


def plain_text(table: RulingContext, answer: Answer) -> str:
    """One statement to a line: the ruling, its details, then the rest of its topic."""
    lines = [answer.decision.text, *answer.notes, *answer.decision.more]
    for ruling in answer.topic.rulings:
        decision = ruling.decide(table)
        if not decision.silent:
            lines += [*notes_on(table.rules, ruling.id), decision.text]
    if answer.unclear:
        lines.append(answer.unclear)
    return "\n".join(dict.fromkeys(lines))
