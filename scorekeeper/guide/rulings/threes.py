"""Rulings on red and black threes."""

from scorekeeper.guide.context import REMASTERED, RulingContext
from scorekeeper.guide.phrases import points_each, without_line
from scorekeeper.guide.ruling import Decision, Topic, says
from scorekeeper.text.numbers import format_number

RED_THREES = Topic("red_threes", "Red threes")
BLACK_THREES = Topic("black_threes", "Black threes")

_PLAYED = "red_threes_played"


def _held(context: RulingContext, key: str) -> str:
    cost = f"count {points_each(context, key)}" if key in context.lines else "cost nothing"
    return f"left in a hand or foot at the end of the round {cost}"


@RED_THREES.ruling("What do I do with a red three?")
def red_three(context: RulingContext) -> Decision:
    if _PLAYED in context.lines:
        return says(
            "Lay a red three down at once, however it reached you, and replace it with a card from the draw "
            "pile. It is never kept or discarded.",
            red_three_value(context).text,
            brief="Lay a red three down, and draw another card.",
        )
    return says(
        "A red three cannot be laid down or replaced: discard it, one a turn.",
        red_three_value(context).text,
        brief="A red three can only be discarded.",
    )


@RED_THREES.ruling("What is a red three worth?")
def red_three_value(context: RulingContext) -> Decision:
    held = _held(context, "red_threes_held")
    if "3" in context.cards_asked:
        laid = ""
        if _PLAYED in context.lines:
            laid = f"laid down score {points_each(context, _PLAYED)}, and those "
        return says(f"Red threes {laid}{held}. Black threes {_held(context, 'black_threes_held')}.")
    if _PLAYED in context.lines:
        return says(f"Red threes laid down score {points_each(context, _PLAYED)}. Those {held}.")
    return says(f"Red threes {held}. They never score for you.")


@RED_THREES.ruling("Do red threes score if we never opened?")
def red_three_unopened(context: RulingContext) -> Decision:
    if _PLAYED not in context.lines:
        return says(f"Whether or not {context.you} opened, red threes {_held(context, 'red_threes_held')}.")
    if without := context.lines[_PLAYED].without:
        return says(
            f"Red threes laid down count {format_number(without.points)} each "
            f"{without_line(context, without.line)}, whether or not {context.you} opened."
        )
    return says(
        f"Red threes laid down score {points_each(context, _PLAYED)}, even if {context.you} never opened or "
        "finished a book. You do not have to open to lay one down."
    )


@BLACK_THREES.ruling("What do I do with a black three?")
def black_three(context: RulingContext) -> Decision:
    first = ", before any other card" if context.follows(REMASTERED) else ""
    return says(
        f"A black three cannot be melded or replaced: discard it{first}. That keeps the next player from "
        "taking the pile.",
        black_three_value(context).text,
        brief="A black three can only be discarded.",
    )


@BLACK_THREES.ruling("What is a black three worth?")
def black_three_value(context: RulingContext) -> Decision:
    return says(f"Black threes {_held(context, 'black_threes_held')}. They never score for you.")
