"""Builds the lesson. Its sentences are the rulings' own, so that it cannot disagree with the lookup."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.lesson import figures
from scorekeeper.guide.lesson.cards import Figure
from scorekeeper.guide.notes import LISTS_ALL_NOTES, notes_about
from scorekeeper.guide.phrases import points_for_one
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.sheet import card_groups


@dataclass(frozen=True)
class _Outline:
    title: str
    draw: Callable[[RulingContext], list[Figure]]
    rulings: tuple[str, ...]


_OUTLINES = (
    _Outline(
        "Deal the cards", figures.deal, ("decks", "hand_size", "foot", "knee", "take_foot", "who_starts")
    ),
    _Outline("Take your turn", figures.turn, ("turn", "discard_choice")),
    _Outline("Make melds", figures.melds, ("meld", "runs", "which_wilds", "wild_limit")),
    _Outline("Open with enough points", figures.opening, ("minimum", "open_several", "card_value")),
    _Outline("Build books", figures.books, ("book", "book_value", "add_to_book")),
    _Outline("Take the discard pile", figures.pile, ("take_pile", "take_count", "freeze")),
    _Outline(
        "Know your threes",
        figures.threes,
        ("red_three", "red_three_value", "black_three", "black_three_value"),
    ),
    _Outline(
        "Go out to end the round",
        figures.going_out,
        ("books_to_go_out", "partner_in_foot", "ask_partner", "last_card"),
    ),
    _Outline("Count up", lambda _: [], ("scoring", "winning")),
)
# The full text of `books_to_go_out` says these too, and its brief does not.
_PAPER_ONLY = ("partner_in_foot", "ask_partner", "last_card")


@dataclass(frozen=True)
class Step:
    title: str
    figures: list[Figure]
    notes: list[str]  # the table's own, which come first
    sentences: list[str]


@dataclass(frozen=True)
class Lesson:
    aim: str
    notes: list[str]  # those that concern no step
    steps: list[Step]
    counting: Step
    card_values: list[tuple[int, str]]
    line_values: list[tuple[str, str]]  # each line's label, and what it scores


def make_lesson(context: RulingContext, on_paper: bool) -> Lesson:
    context = replace(context, round=None)  # one lesson serves the whole game
    rules = context.rules
    steps = []
    shown_under: dict[str, str] = {}  # by note, the title of the step that has it in full
    for outline in _OUTLINES:
        notes = []
        for note in _notes(rules, outline):
            title = shown_under.setdefault(note, outline.title)
            notes.append(note if title == outline.title else f"See the table note under “{title}”.")
        sentences = _sentences(context, outline, on_paper)
        steps.append(Step(outline.title, outline.draw(context), list(dict.fromkeys(notes)), sentences))
    return Lesson(
        aim=RULINGS["aim"].decide(context).text,
        notes=[note for note in notes_about(rules, LISTS_ALL_NOTES) if note not in shown_under],
        steps=steps[:-1],
        counting=steps[-1],
        card_values=card_groups(rules),
        line_values=[(line.label, points_for_one(context, key)) for key, line in context.lines.items()],
    )


def _notes(rules: Rules, outline: _Outline) -> list[str]:
    """Returns the table notes on any ruling in the step's topics."""
    notes = []
    for ruling_id in outline.rulings:
        for ruling in RULINGS[ruling_id].topic.rulings:
            notes += notes_about(rules, ruling.id)
    return notes


def _sentences(context: RulingContext, outline: _Outline, on_paper: bool) -> list[str]:
    """Returns the step's rulings in full, or for paper the briefs of those that have one."""
    sentences = []
    for ruling_id in outline.rulings:
        decision = RULINGS[ruling_id].decide(context)
        if decision.silent or (ruling_id == "knee" and "knee" not in context.packets):
            continue
        if on_paper or ruling_id == "minimum":  # only its brief says what opening is
            sentences.append(decision.brief)
        elif ruling_id not in _PAPER_ONLY:
            sentences.append(decision.text)
    return [sentence for sentence in sentences if sentence]
