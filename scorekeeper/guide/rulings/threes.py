"""Red and black threes."""

from scorekeeper.guide.phrases import lacking, worth
from scorekeeper.guide.ruling import Decision, Topic, says
from scorekeeper.guide.table import REMASTERED, RulingContext
from scorekeeper.text.numbers import format_number

RED_THREES = Topic("red_threes", "Red threes")
BLACK_THREES = Topic("black_threes", "Black threes")

_PLAYED = "red_threes_played"


def _held(table: RulingContext, key: str) -> str:
    cost = f"count {worth(table, key)}" if key in table.lines else "cost nothing"
    return f"left in a hand or foot at the end of the round {cost}"


@RED_THREES.ruling("What do I do with a red three?")
def red_three(table: RulingContext) -> Decision:
    if _PLAYED in table.lines:
        return says(
            "Lay a red three down at once, however it reached you, and draw a card from the stock to replace "
            "it. It is never kept or discarded.",
            red_three_value(table).text,
            brief="lay down, and draw another",
        )
    return says(
        "A red three cannot be laid down or replaced: discard it, one a turn.",
        red_three_value(table).text,
        brief="discard it",
    )


@RED_THREES.ruling("What is a red three worth?")
def red_three_value(table: RulingContext) -> Decision:
    held = _held(table, "red_threes_held")
    if "3" in table.cards_asked:
        laid = f"laid down score {worth(table, _PLAYED)}, and those " if _PLAYED in table.lines else ""
        return says(f"Red threes {laid}{held}. Black threes {_held(table, 'black_threes_held')}.")
    if _PLAYED in table.lines:
        return says(f"Red threes laid down score {worth(table, _PLAYED)}. Those {held}.")
    return says(f"Red threes {held}. They never score for you.")


@RED_THREES.ruling("Do red threes score if we never opened?")
def red_three_unopened(table: RulingContext) -> Decision:
    if _PLAYED not in table.lines:
        return says(f"Whether or not your side opened, red threes {_held(table, 'red_threes_held')}.")
    if without := table.lines[_PLAYED].without:
        return says(
            f"Red threes laid down count {format_number(without.points)} each "
            f"{lacking(table.rules, without.line)}, whether or not it opened."
        )
    return says(
        f"Red threes laid down score {worth(table, _PLAYED)}, even if your side never opened or finished a "
        "book. You need not open to lay one down."
    )


@BLACK_THREES.ruling("What do I do with a black three?")
def black_three(table: RulingContext) -> Decision:
    first = ", before any other card" if table.follows(REMASTERED) else ""
    return says(
        f"A black three cannot be melded or replaced: discard it{first}. That keeps the next player from "
        "taking the pile.",
        black_three_value(table).text,
        brief="discard it first" if first else "discard it",
    )


@BLACK_THREES.ruling("What is a black three worth?")
def black_three_value(table: RulingContext) -> Decision:
    return says(f"Black threes {_held(table, 'black_threes_held')}. They never score for you.")
