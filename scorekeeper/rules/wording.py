"""Wording that a round's checks, the sheets and the guide's rulings share, so that they never disagree."""

import re
from collections.abc import Mapping

from scorekeeper.rules.ruleset import Rules
from scorekeeper.text.phrases import join_words

ONE_PERFECT_DEAL = "Each player can earn one a round"
ONE_SIDE_OUT = "Only one player goes out in a round"


def books_in_words(rules: Rules, round_number: int) -> str:
    """Lists the books needed to go out in one round: “2 clean books and 3 dirty books”."""
    return list_books(rules, rules.books_to_go_out(round_number))


def list_books(rules: Rules, books: Mapping[str, int]) -> str:
    """Lists numbers of books, which are given by line key."""
    if not books:
        return "no books"
    return join_words(_count_of(count, rules.lines[key].label) for key, count in books.items())


def books_for_round_in_words(rules: Rules, round_number: int) -> str:
    """Lists the books needed to go out, and names the round if other rounds need other books."""
    books = books_in_words(rules, round_number)
    if all(books_in_words(rules, number) == books for number in range(1, rules.last_round + 1)):
        return books
    return f"{books} in round {round_number}"


def counting_hints(rules: Rules, players: int) -> dict[str, str]:
    """Says what goes on the two lines of card points, by their keys."""
    packets = join_words(rules.packets_for(players))
    return {
        "melded_points": "Include the cards in books.",
        "held_points": f"Count points, not cards, in the {packets}.",
    }


def _count_of(count: int, label: str) -> str:
    """Writes a number of books: “1 clean book”, “2 books of sevens”.

    A label that names no book gives “2 × Snowballs”.
    """
    plural = re.search(r"\b(book|pile|canasta)s\b", label, re.IGNORECASE)
    if not plural:
        return f"{count} × {label}"
    if count == 1:
        singular = plural[1]
        label = label.replace(plural[0], singular, 1)
    return f"{count} {label[0].lower()}{label[1:]}"
