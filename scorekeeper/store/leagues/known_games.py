"""Tells which games in a results file are stored already, so that none is counted twice."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from scorekeeper.league.results import GameResult
from scorekeeper.rules.names import name_key
from scorekeeper.store.leagues.access import League
from scorekeeper.store.leagues.tables import Table

_NUMBERED = re.compile(r"([1-9][0-9]{0,2}), table ([1-9][0-9]{0,2})")


def game_and_table(game: GameResult) -> tuple[int, int] | None:
    found = _NUMBERED.fullmatch(name_key(game.name))
    return (int(found[1]), int(found[2])) if found else None


def same_result(league: League, table: Table, game: GameResult) -> bool:
    held = zip(map(frozenset, map(league.names, table.seats)), table.totals, strict=True)
    return table.finished and set(held) == {(frozenset(side.players), side.total) for side in game.sides}


class KnownGames:
    def __init__(
        self, league: League, tables: Sequence[Table], moved: Mapping[date, date], file: Iterable[GameResult]
    ) -> None:
        self.league, self.moved = league, moved
        self.by_name = {(table.day, name_key(table.name)): table for table in tables}
        named = {(game.date, name_key(game.name)) for game in file}
        self.by_sides: dict[object, list[Table]] = defaultdict(list)  # those that the file does not name
        self.seats: dict[tuple[date, int, str], str] = {}
        for place, table in self.by_name.items():
            if table.game_number:
                sides = [league.names(side) for side in table.seats]
                self.seats |= {(table.day, table.game_number, n): table.name for side in sides for n in side}
                if table.finished and place not in named:
                    self.by_sides[table.day, frozenset(map(frozenset, sides))].append(table)

    def find(self, game: GameResult) -> Table | None:
        if table := self.by_name.get((game.date, name_key(game.name))):
            return table
        day = self.moved.get(game.date)
        table = self.by_name.get((day, name_key(game.name))) if day else None
        if table and same_result(self.league, table, game):
            return table
        return None if game_and_table(game) else self._under_another_name(game)

    def _under_another_name(self, game: GameResult) -> Table | None:
        """A club's own spreadsheet says “1” where the league says “1, table 3”."""
        tables = self.by_sides[game.date, frozenset(frozenset(side.players) for side in game.sides)]
        alike = [table for table in tables if same_result(self.league, table, game)]
        alike += [table for table in tables if str(table.game_number) == game.name]
        if alike:
            tables.remove(alike[0])
        return alike[0] if alike else None

    def seat(self, game: GameResult) -> str | None:
        """Notes a new game's players. Returns the fault if one is at another table in the same game."""
        if numbers := game_and_table(game):
            for name in (name for side in game.sides for name in side.players):
                if (other := self.seats.setdefault((game.date, numbers[0], name), game.name)) != game.name:
                    return f"has {name}, who is also in game “{other}”."
        return None
