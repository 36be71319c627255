"""Builds the answers that the guide shows: a ruling with its table notes, interpretation and pictures."""

from dataclasses import dataclass, field

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.interpretations import find_interpretation
from scorekeeper.guide.notes import notes_about
from scorekeeper.guide.pictures import Example, Stack, examples, stacks
from scorekeeper.guide.ruling import Decision, Topic
from scorekeeper.guide.rulings import RULINGS, TOPICS

# The rulings that are listed as common questions.
COMMON_RULINGS = ("take_pile", "wild_limit", "books_to_go_out", "red_three", "minimum", "add_to_book")


@dataclass(frozen=True)
class Answer:
    ruling: str | None  # None for a table's own note
    question: str
    topic: Topic
    decision: Decision
    notes: list[str] = field(default_factory=list)  # the table's own, which come before the decision
    interpretation: str = ""  # how we read the rule sheet, where it is unclear
    examples: list[Example] = field(default_factory=list)
    stacks: list[Stack] = field(default_factory=list)


def make_answer(context: RulingContext, ruling_id: str) -> Answer:
    ruling = RULINGS[ruling_id]
    decision = ruling.decide(context)
    return Answer(
        ruling=ruling.id,
        question=ruling.question,
        topic=ruling.topic,
        decision=decision,
        notes=notes_about(context.rules, ruling.id),
        interpretation=find_interpretation(context, ruling, decision),
        examples=examples(context.rules, ruling.id),
        stacks=stacks(context) if ruling.id == "layout" else [],
    )


def make_topics(context: RulingContext) -> dict[Topic, list[Answer]]:
    """Returns the answer to every ruling, by topic."""
    topics = {}
    for topic in TOPICS:
        topics[topic] = [make_answer(context, ruling.id) for ruling in topic.rulings]
    return topics


def plain_text(context: RulingContext, answer: Answer) -> str:
    """Writes the answer as text, one statement to a line: the ruling, its details, then the rest of its
    topic.
    """
    lines = [answer.decision.text, *answer.notes, *answer.decision.more]
    for ruling in answer.topic.rulings:
        decision = ruling.decide(context)
        if not decision.silent:
            lines += [*notes_about(context.rules, ruling.id), decision.text]
    if answer.interpretation:
        lines.append(answer.interpretation)
    return "\n".join(dict.fromkeys(lines))
