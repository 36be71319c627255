"""Checks a table's answers, writes them as text and back, and says which question comes next."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.setup.questions import ALWAYS_ASKED, BOOKS, EXTRAS, QUESTIONS, Box, Figures, Question
from scorekeeper.text.numbers import format_number, parse_number

Answers = dict[str, Figures]  # by the question's key

_SEPARATOR = "_"


def question_for(key: str, answers: Answers) -> Question:
    """Returns the question as this table is asked it: a book that going out takes must be worth something."""
    question = QUESTIONS[key]
    if key not in _extras_needed(answers):
        return question
    options = tuple(option for option in question.options if any(option.figures))
    (box,) = question.boxes
    return Question(question.text, "You need one to go out.", options, (Box(box.label, least=1),))


def parse_figures(question: Question, texts: Sequence[str]) -> Figures:
    """Reads what was typed in the question's boxes. Raises Invalid, with each box's number as its field."""
    filled = {index: text for index, text in enumerate(texts) if text.strip()}
    last_filled = max(filled, default=-1)
    figures = []
    problems = []
    for index, box in enumerate(question.boxes):
        if box.if_empty == "end" and index > last_filled:
            break
        text = filled.get(index, "")
        number = 0 if box.if_empty == "zero" and not text else parse_number(text)
        if number is not None and box.least <= number <= box.most:
            figures.append(number)
        else:
            message = f"{box.label}: enter a whole number from {box.least} to {format_number(box.most)}."
            problems.append(Problem(str(index), message))
    if problems:
        raise Invalid(*problems)
    if question.most_in_all and sum(figures) > question.most_in_all:
        raise Invalid(f"Those add up to {sum(figures)}. The most is {question.most_in_all}.")
    return tuple(figures)


def with_typed_answer(answers: Answers, key: str, figures: Figures) -> Answers:
    """Adds an answer. Minimums are typed for the rounds that are played, so they also say how many."""
    if key == "minimums" and len(figures) > 1:
        answers = answers | {"rounds": (len(figures),)}
    return answers | {key: figures}


def write_answers(answers: Answers) -> dict[str, str]:
    return {key: _SEPARATOR.join(map(str, figures)) for key, figures in answers.items()}


def read_answers(texts: Mapping[str, str]) -> Answers:
    """Reads what `write_answers` wrote. An answer that does not hold is left out, to be asked again."""
    answers: Answers = {}
    for key in QUESTIONS:
        if key in texts:
            with suppress(Invalid):
                answers[key] = parse_figures(question_for(key, answers), texts[key].split(_SEPARATOR))
    return answers


def required_questions(answers: Answers) -> list[str]:
    """Returns the keys of the questions that this table must answer, in order."""
    *first, last = ALWAYS_ASKED
    return [*first, *_extras_needed(answers), last]


def next_question(answers: Answers) -> str | None:
    """Returns the key of the first question that still needs an answer, or None when there is none."""
    needed = _extras_needed(answers)
    for key in required_questions(answers):
        if key not in answers or (key in needed and not any(answers[key])):
            return key
    return None


def books_to_go_out(answers: Answers) -> dict[str, int]:
    return dict(zip(BOOKS, answers.get("to_go_out", ()), strict=False))


def _extras_needed(answers: Answers) -> list[str]:
    return [key for key, count in books_to_go_out(answers).items() if count and key in EXTRAS]
