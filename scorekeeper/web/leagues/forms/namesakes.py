"""Questions about typed names that may mean two people, or one person twice."""

from collections.abc import Iterator, Sequence

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.entrants import Partners
from scorekeeper.league.roster import Roster

TELL_APART = "add an initial or a surname to tell them apart"


def names_of(lines: Sequence[str], partners: Partners) -> list[str]:
    """Every name on the lines. One that cannot be read is passed by, since storing it will be refused."""
    names = []
    for line in lines:
        try:
            names += partners.names_in(line)
        except Invalid:
            continue
    return names


def listed_twice(names: Sequence[str]) -> Iterator[Problem]:
    for name in names:
        message = f"{name} is listed twice. If they are two people, {TELL_APART}."
        yield Problem("names", f"{message} If they are one, send this again.")


def former_names(roster: Roster, names: Sequence[str]) -> Iterator[Problem]:
    for name in names:
        player = roster.once_named(name)
        if player and not roster.named(name):
            message = f"{name} is an old name of {player.name}, who is on the roster. If that is who you mean"
            yield Problem("names", f"{message}, take the name out. If this is someone else, send this again.")


def on_roster(roster: Roster, names: Sequence[str], newest_seen: int | None) -> Iterator[Problem]:
    """`newest_seen` is the highest id when the page was drawn. A later one was added by a double tap."""
    for name in names:
        player = roster.named(name)
        if player and (newest_seen is None or player.id <= newest_seen):
            message = f"{player.name} is on the roster already. If this is someone else, {TELL_APART}."
            yield Problem("names", f"{message} If it is the same person, send this again.")
