"""Questions about typed names that may mean two people, or one person twice."""

from collections.abc import Iterator, Sequence

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.entrants import Partners
from scorekeeper.league.roster import Roster

TELL_APART = "add an initial or a last name to tell them apart"


def names_of(lines: Sequence[str], partners: Partners) -> list[str]:
    """Returns every name on the lines. An unreadable line is skipped, since storing it will be refused."""
    names = []
    for line in lines:
        try:
            names += partners.names_in(line)
        except Invalid:
            continue
    return names


def ask_about_repeats(names: Sequence[str]) -> Iterator[Problem]:
    """Yields a question for each of these names, which were typed more than once."""
    for name in names:
        message = f"{name} is listed twice. If they are two people, {TELL_APART}."
        yield Problem("names", f"{message} If they are one, send this again.")


def ask_about_former_names(roster: Roster, names: Sequence[str]) -> Iterator[Problem]:
    """Yields a question for each name that a player on the roster used to have."""
    for name in names:
        player = roster.once_named(name)
        if player and not roster.named(name):
            message = f"{name} is an old name of {player.name}, who is on the roster. If that is who you mean"
            yield Problem("names", f"{message}, take the name out. If this is someone else, send this again.")


def ask_about_existing_names(roster: Roster, names: Sequence[str], newest_seen: int) -> Iterator[Problem]:
    """Yields a question for each name that was on the roster when the page was rendered.

    `newest_seen` was the highest player id then. A player with a higher id was added by a double tap.
    """
    for name in names:
        player = roster.named(name)
        if player and player.id <= newest_seen:
            message = f"{player.name} is on the roster already. If this is someone else, {TELL_APART}."
            yield Problem("names", f"{message} If it is the same person, send this again.")
