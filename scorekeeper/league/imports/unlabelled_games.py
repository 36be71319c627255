"""Names the games of a results file that has no column for the game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import count

from scorekeeper.league.imports.lookalikes import SideTotals, matchup, side_totals, stored_side_totals
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.results import GameResult
from scorekeeper.league.roster import Roster
from scorekeeper.text.names import name_key


def name_unlabelled(
    roster: Roster, meetings: Sequence[Meeting], games: Sequence[GameResult]
) -> tuple[list[GameResult], dict[tuple[date, str], str]]:
    """A game with a blank name takes that of the stored game that it is, or else its date's next free number.

    Also returns, by a new game's date and name, that of any stored game which it may be correcting.
    """
    by_day = {day: meeting for meeting in meetings for day in meeting.former_days}
    by_day |= {meeting.day: meeting for meeting in meetings}
    places: dict[date, list[int]] = defaultdict(list)
    taken: dict[date, set[str]] = defaultdict(set)
    for place, game in enumerate(games):
        taken[game.date].add(name_key(game.name))
        if not game.name:
            places[game.date].append(place)

    names: dict[int, str] = {}
    unclaimed: dict[date, dict[SideTotals, list[str]]] = {}
    for day, on_day in places.items():
        stored = unclaimed[day] = defaultdict(list)
        for table in by_day[day].tables if day in by_day else ():
            stored[stored_side_totals(roster, table)].append(table.name)
            taken[day].add(name_key(table.name))
        for place in on_day:
            if same := stored.get(side_totals(games[place])):
                names[place] = same.pop(0)

    is_imported_again = bool(names)
    corrections = {}
    for day, on_day in places.items():
        numbers = _free_numbers(taken[day])
        left = _by_likeness(unclaimed[day])
        for place in on_day:
            if place in names:
                continue
            players, totals = _likenesses(side_totals(games[place]))
            alike = left.pop(players, None) or left.pop(totals, None)
            if alike and is_imported_again and by_day[day].day == day:
                names[place] = alike  # so it is refused as differing, like any game with a label
            else:
                names[place] = next(numbers)
                if alike:
                    corrections[day, names[place]] = alike
    return [replace(game, name=names.get(place, game.name)) for place, game in enumerate(games)], corrections


def _free_numbers(taken: set[str]) -> Iterator[str]:
    for number in count(1):
        if str(number) not in taken:
            yield str(number)


def _likenesses(sides: SideTotals) -> tuple[object, object]:
    """A correction keeps a game's sides or its totals."""
    return matchup(sides), tuple(sorted(total for _, total in sides))


def _by_likeness(stored: dict[SideTotals, list[str]]) -> dict[object, str]:
    names: dict[object, str] = {}
    for sides, unclaimed in stored.items():
        if unclaimed:
            for likeness in _likenesses(sides):
                names.setdefault(likeness, unclaimed[0])
    return names
