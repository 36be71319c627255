"""Tells which sit-outs of a results file are new to the league."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.results import GameResult, Results, SatOut
from scorekeeper.league.roster import Roster


class SortedSitOuts(NamedTuple):
    new: dict[int, SatOut]  # by index in the file
    without_game: list[int]  # the indexes of those whose game has no table in the file or the league


def sort_sit_outs(
    roster: Roster, meetings: Sequence[Meeting], results: Results, new_games: Iterable[GameResult]
) -> SortedSitOuts:
    """Finds the new sit-outs, and those that have no game. The file's must use the roster's names."""
    games_in_file = _numbered_games(results.games)
    day_of = {}  # a game's date in the league, by its date in a file and its number
    seen = set()
    for meeting in meetings:
        for number in meeting.games:
            day_of[meeting.day, number] = meeting.day
            for former_day in meeting.former_days:
                day_of.setdefault((former_day, number), meeting.day)
            for name in roster.names(meeting.sitting_out(number)):
                seen.add(SatOut(meeting.day, number, name))
    for day, number in _numbered_games(new_games):
        day_of[day, number] = day

    new, without_game = {}, []
    for index, sit_out in enumerate(results.sit_outs):
        game = sit_out.date, sit_out.game_number
        if game in day_of:
            sit_out = sit_out._replace(date=day_of[game])
            if sit_out not in seen:
                seen.add(sit_out)
                new[index] = sit_out
        elif game not in games_in_file:  # if its tables are skipped or refused, it goes with them
            without_game.append(index)
    return SortedSitOuts(new, without_game)


def _numbered_games(games: Iterable[GameResult]) -> set[tuple[date, int]]:
    return {(game.date, game.position.game_number) for game in games if game.position}
