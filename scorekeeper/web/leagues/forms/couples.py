"""Finds a pair such as “Ann & Bo” where one player's name was expected, and asks about it."""

from collections.abc import Collection, Mapping

from scorekeeper.errors import Problem
from scorekeeper.league.roster import Roster
from scorekeeper.spreadsheets.names import split_cells

_MAX_EXAMPLES = 3


def names_by_line(lines: Collection[str], roster: Roster) -> dict[str, list[str]]:
    """Returns the players that each line names. “Tom and Sue Jones” are Tom Jones and Sue Jones."""
    answers = {"joined": "several", "surnames": "yes", "commas": "one"}
    return split_cells(lines, roster, answers, "either").players


def ask_about_couples(couples: Mapping[str, list[str]], fixed_pairs_advice: str) -> Problem:
    """Returns one question for all the couples, with the names that they would be stored under."""
    # Those who were given a last name come first, since that is what most needs checking.
    lines = sorted(couples, key=lambda line: all(name in line for name in couples[line]))
    examples = [f"“{line}” as {' and '.join(couples[line])}" for line in lines[:_MAX_EXAMPLES]]
    if lines[_MAX_EXAMPLES:]:
        examples.append(f"and {len(lines) - _MAX_EXAMPLES:,} more like that")
    question = f"Fixed pairs, or separate players? {fixed_pairs_advice}"
    return Problem("names", f"{question} To add separate players, send this again: {'; '.join(examples)}.")
