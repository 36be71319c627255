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
    """The league's games. The file's must be spelt with the roster's names."""

    def __init__(self, roster: Roster, meetings: Sequence[Meeting], file: Iterable[GameResult]) -> None:
        self._roster = roster
        self._moved_to: dict[date, date] = {}
        self._by_name: dict[tuple[date, str], Table] = {}
        self._by_matchup: dict[tuple[date, Matchup], list[Table]] = defaultdict(list)
        named_in_file = {(game.date, name_key(game.name)) for game in file}
        for meeting in meetings:
            self._moved_to |= dict.fromkeys(meeting.former_days, meeting.day)
            for table in meeting.tables:
                self._note(meeting.day, table, named_in_file)

    def find(self, game: GameResult) -> Table | None:
        """The table that this game of the file is, though its scores may differ."""
        name = name_key(game.name)
        if table := self._by_name.get((game.date, name)):
            return table
        if game.date in self._moved_to:
            table = self._by_name.get((self._moved_to[game.date], name))
            if table and self.same_result(table, game):
                return table
        return None if game.position else self._under_another_name(game)

    def same_result(self, table: Table, game: GameResult) -> bool:
        return table.finished and stored_side_totals(self._roster, table) == side_totals(game)

    def _note(self, day: date, table: Table, named_in_file: set[tuple[date, str]]) -> None:
        day_and_name = day, name_key(table.name)
        self._by_name[day_and_name] = table
        if table.game_number is None:
            return
        if table.finished and day_and_name not in named_in_file:
            self._by_matchup[day, matchup(stored_side_totals(self._roster, table))].append(table)

    def _under_another_name(self, game: GameResult) -> Table | None:
        """A club's own spreadsheet says “1” where the league says “1, table 3”. A table answers only once."""
        tables = self._by_matchup[game.date, matchup(side_totals(game))]
        alike = [table for table in tables if self.same_result(table, game)]
        alike += [table for table in tables if str(table.game_number) == game.name]
        if not alike:
            return None
        tables.remove(alike[0])
        return alike[0]
