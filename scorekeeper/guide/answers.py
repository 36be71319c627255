"""Builds the answers that the guide shows: a ruling with its table notes, interpretation and pictures."""

from dataclasses import dataclass, field, replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.interpretations import find_interpretation
from scorekeeper.guide.judge.judgement import Judgement
from scorekeeper.guide.notes import LISTS_ALL_NOTES, notes_about
from scorekeeper.guide.pictures import Example, Stack, examples, stacks
from scorekeeper.guide.ruling import Decision, Ruling, Topic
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
    judgement: Judgement | None = None  # of the cards that the question named


def _decide(context: RulingContext, ruling: Ruling, notes: list[str]) -> Decision:
    """Words the ruling so that it cannot contradict a table note on its point."""
    decision = ruling.decide(context)
    if decision.silent or ruling.id == LISTS_ALL_NOTES or not notes:
        return decision
    return replace(decision, text=f"Unless the table note says otherwise: {decision.text}", verdict="")


def make_answer(context: RulingContext, ruling_id: str) -> Answer:
    ruling = RULINGS[ruling_id]
    notes = notes_about(context.rules, ruling.id)
    decision = _decide(context, ruling, notes)
    return Answer(
        ruling=ruling.id,
        question=ruling.question,
        topic=ruling.topic,
        decision=decision,
        notes=notes,
        interpretation=find_interpretation(context, ruling, decision),
        examples=[] if notes else examples(context.rules, ruling.id),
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
    first = answer.decision.text
    if answer.judgement and answer.decision.verdict:
        first = f"{answer.decision.verdict}. {first}"
    lines = [first, *answer.notes, *answer.decision.more]
    for ruling in answer.topic.rulings:
        notes = notes_about(context.rules, ruling.id)
        decision = _decide(context, ruling, notes)
        if not decision.silent:
            lines += [*notes, decision.text]
    if answer.interpretation:
        lines.append(answer.interpretation)
    return "\n".join(dict.fromkeys(lines))
