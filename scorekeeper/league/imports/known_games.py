"""Tells which games of a results file are in the league already, so that none is counted twice."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from scorekeeper.league.imports.lookalikes import Matchup, matchup, side_totals, stored_side_totals
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.results import GameResult
from scorekeeper.league.roster import Roster
from scorekeeper.text.names import name_key


class KnownGames:
    """An index of the league's games, for looking up a file's. The file's must use the roster's names."""

    def __init__(self, roster: Roster, meetings: Sequence[Meeting], file_games: Iterable[GameResult]) -> None:
        self._roster = roster
        self._moved_to: dict[date, date] = {}
        self._by_name: dict[tuple[date, str], Table] = {}
        self._by_matchup: dict[date, dict[Matchup, list[Table]]] = defaultdict(dict)
        named_in_file = {(game.date, name_key(game.name)) for game in file_games}
        for meeting in meetings:
            self._moved_to |= dict.fromkeys(meeting.former_days, meeting.day)
            for table in meeting.tables:
                self._index_table(meeting.day, table, named_in_file)

    def find(self, game: GameResult) -> Table | None:
        """Returns the stored table that this game of the file is, though its scores may differ."""
        name = name_key(game.name)
        if table := self._by_name.get((game.date, name)):
            return table
        if game.date in self._moved_to:
            table = self._by_name.get((self._moved_to[game.date], name))
            if table and self.same_result(table, game):
                return table
        if game.position or game.date not in self._by_matchup:
            return None
        return self._claim_under_another_name(game)

    def same_result(self, table: Table, game: GameResult) -> bool:
        if not table.finished or stored_side_totals(self._roster, table) != side_totals(game):
            return False
        gave_up = {frozenset(self._roster.names(table.seats[side])) for side in table.forfeited}
        return gave_up == {frozenset(game.sides[side].players) for side in game.forfeited}

    def _index_table(self, day: date, table: Table, named_in_file: set[tuple[date, str]]) -> None:
        day_and_name = day, name_key(table.name)
        self._by_name[day_and_name] = table
        if table.game_number is None:
            return
        if table.finished and day_and_name not in named_in_file:
            sides = matchup(stored_side_totals(self._roster, table))
            self._by_matchup[day].setdefault(sides, []).append(table)

    def _claim_under_another_name(self, game: GameResult) -> Table | None:
        """Finds a table by its date and sides, and takes it out of the index so that it matches only once.

        A club's own spreadsheet says “1” where the league says “1, table 3”.
        """
        tables = self._by_matchup[game.date].get(matchup(side_totals(game)), [])
        matches = [table for table in tables if self.same_result(table, game)]
        matches += [table for table in tables if str(table.game_number) == game.name]
        if not matches:
            return None
        tables.remove(matches[0])
        return matches[0]
