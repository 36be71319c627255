"""Names the games of a results file that has no column for the game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import count
from typing import NamedTuple

from scorekeeper.league.imports.lookalikes import (
    Matchup,
    SideTotals,
    matchup,
    side_totals,
    stored_side_totals,
)
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.results import GameResult
from scorekeeper.league.roster import Roster
from scorekeeper.text.names import name_key


class NamedGames(NamedTuple):
    games: list[GameResult]
    # By a new game's date and name, the name of a stored game that it may be correcting.
    corrections: dict[tuple[date, str], str]


def assign_missing_names(
    roster: Roster, meetings: Sequence[Meeting], games: Sequence[GameResult]
) -> NamedGames:
    """Names each game whose name is blank: as the stored game that it is, or by its date's next number."""
    meeting_on = _meetings_by_day(meetings)
    unlabelled: dict[date, list[int]] = defaultdict(list)  # indexes into `games`
    taken_names: dict[date, set[str]] = defaultdict(set)
    for index, game in enumerate(games):
        taken_names[game.date].add(name_key(game.name))
        if not game.name:
            unlabelled[game.date].append(index)

    # First, a game with the same players and totals as a stored game claims its name.
    names: dict[int, str] = {}  # by index
    unclaimed: dict[date, dict[SideTotals, list[str]]] = {}  # the names of stored games
    for day, indexes in unlabelled.items():
        unclaimed[day] = defaultdict(list)
        stored_tables = meeting_on[day].tables if day in meeting_on else ()
        for table in stored_tables:
            unclaimed[day][stored_side_totals(roster, table)].append(table.name)
            taken_names[day].add(name_key(table.name))
        for index in indexes:
            identical = unclaimed[day].get(side_totals(games[index]))
            if identical:
                names[index] = identical.pop(0)
    is_reimport = bool(names)

    # Each of the others is new, or corrects a stored game that nothing has claimed.
    corrections = {}
    for day, indexes in unlabelled.items():
        free_numbers = _free_numbers(taken_names[day])
        similar_games = _SimilarGames(unclaimed[day])
        for index in indexes:
            if index in names:
                continue
            similar_name = similar_games.pop(side_totals(games[index]))
            if similar_name and is_reimport and meeting_on[day].day == day:
                names[index] = similar_name  # so it is refused as differing, like any game with a label
                continue
            names[index] = next(free_numbers)
            if similar_name:
                corrections[day, names[index]] = similar_name

    named = [replace(game, name=names.get(index, game.name)) for index, game in enumerate(games)]
    return NamedGames(named, corrections)


def _meetings_by_day(meetings: Sequence[Meeting]) -> dict[date, Meeting]:
    """Indexes the meetings by date, and by any former date that no meeting has now."""
    by_day = {}
    for meeting in meetings:
        for former_day in meeting.former_days:
            by_day[former_day] = meeting
    for meeting in meetings:
        by_day[meeting.day] = meeting
    return by_day


def _free_numbers(taken: set[str]) -> Iterator[str]:
    for number in count(1):
        if str(number) not in taken:
            yield str(number)


class _SimilarGames:
    """Finds the stored game that a new one may be correcting. A correction keeps its sides or its totals."""

    def __init__(self, stored_names: Mapping[SideTotals, list[str]]) -> None:
        self._by_matchup: dict[Matchup, str] = {}
        self._by_totals: dict[tuple[int, ...], str] = {}
        for sides, names in stored_names.items():
            if names:
                self._by_matchup.setdefault(matchup(sides), names[0])
                self._by_totals.setdefault(_sorted_totals(sides), names[0])

    def pop(self, sides: SideTotals) -> str | None:
        """Returns the name of a game with these sides, or else these totals. Each entry is used only once."""
        return self._by_matchup.pop(matchup(sides), None) or self._by_totals.pop(_sorted_totals(sides), None)


def _sorted_totals(sides: SideTotals) -> tuple[int, ...]:
    return tuple(sorted(total for _, total in sides))
