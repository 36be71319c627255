"""The topics on points. Each yields its lines, the direct answer first."""

from collections.abc import Iterator

from scorekeeper.rules.guide.table import Table, counted, worth, worth_or, worths
from scorekeeper.rules.numbers import show_number
from scorekeeper.rules.ruleset import MAX_ROUNDS, Rules
from scorekeeper.rules.sheet import card_groups

BLACK_THREE_PLAY = "A black three cannot be melded: discard it."


def red_three_play(rules: Rules) -> str:
    if "red_threes_played" in rules.lines:
        return "Lay a red three down at once and draw a card to replace it."
    return "A red three cannot be played: discard it."


def red_threes(table: Table) -> Iterator[str]:
    held = worth_or(table, "red_threes_held", "One left in your hand or foot costs nothing.")
    played = [worth(table, "red_threes_played")] if "red_threes_played" in table.rules.lines else []
    yield " ".join([red_three_play(table.rules), *played, held])
    if "red_threes_held" in table.rules.lines:
        yield "A red three is held if it is still in a hand or foot when the round ends."
    yield "Red threes are never melded, and never count toward opening."


def black_threes(table: Table) -> Iterator[str]:
    held = worth_or(table, "black_threes_held", "One left in your hand or foot costs nothing.")
    yield f"{BLACK_THREE_PLAY} {held}"
    yield "A black three on top freezes the pile, for the next player only."


def card_values(table: Table) -> Iterator[str]:
    yield " ".join(f"{names}: {show_number(value)}." for value, names in card_groups(table.rules))
    yield "Melded cards count for you. Cards left in a hand or foot count against you."
    yield "Threes are not counted with the other cards."
    for key in ("red_threes_played", "red_threes_held", "black_threes_held"):
        if key in table.rules.lines:
            yield worth(table, key)


def scoring(table: Table) -> Iterator[str]:
    yield "Add your books, bonuses and melded cards. Take off penalties and the cards left in hands and feet."
    yield "The cards in a book score too, on top of its bonus."
    if table.partners:
        yield "Cards left count against you even if your partner went out."
    yield from worths(table, "book", "bonus", "penalty")
    yield "A score can be below zero."


def penalties(table: Table) -> Iterator[str]:
    if "wrong_melds" in table.rules.lines:
        yield f"If you open short, take the cards back. {worth(table, 'wrong_melds')}"
    else:
        yield "If you open short, take the cards back. These rules set no penalty for it."
    for key, line in table.rules.lines.items():
        if line.kind == "penalty" and key != "wrong_melds":
            yield worth(table, key)
    yield "Cards left in a hand or foot count against you."
    yield "For any other slip, agree at the table and enter it as an adjustment."


def winning(table: Table) -> Iterator[str]:
    rules = table.rules
    if not rules.target_score:
        yield f"The highest total after {counted(rules.last_round, 'round')} wins."
    else:
        target = f"a round that leaves a side at {show_number(rules.target_score)} or more"
        limit = f", or after {counted(rules.rounds, 'round')} if that comes first" if rules.rounds else ""
        yield f"The game ends after {target}{limit}. The highest total wins."
        if not rules.rounds:
            yield f"No game runs past {MAX_ROUNDS} rounds."
    yield "In a tie, the sides share the win."
