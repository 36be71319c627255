"""Compares a meeting before and after a change of seats, to say what differs and what to print again."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from scorekeeper.league.entrants import Entrant, Partners
from scorekeeper.league.meetings.itineraries import Turn
from scorekeeper.league.meetings.meeting import Meeting, Table, who_replaced_whom
from scorekeeper.league.roster import Roster


class TableChange(NamedTuple):
    game_number: int
    table_number: int
    old: Table | None  # None for a table that opens
    new: Table | None  # None for one that closes

    def replacements(self, partners: Partners) -> list[tuple[Entrant, Entrant]]:
        """Returns each entrant who takes a seat with whoever had it, if the teams keep their sizes."""
        if not self.old or not self.new or list(map(len, self.old.seats)) != list(map(len, self.new.seats)):
            return []
        if partners.fixed:
            sides = zip(self.new.seats, self.old.seats, strict=True)
            return [(new, old) for new, old in sides if set(new) != set(old)]
        replaced = who_replaced_whom(self.old.seats, self.new.seats)
        return [((comer,), (leaver,)) for comer, leaver in replaced.items()]


@dataclass(frozen=True)
class SeatChanges:
    before: Meeting
    after: Meeting
    roster: Roster
    games: range  # those that may differ

    @property
    def latecomers(self) -> list[int]:
        return self._only_in(self.after, self.before)

    @property
    def leavers(self) -> list[int]:
        return self._only_in(self.before, self.after)

    @cached_property
    def tables(self) -> list[TableChange]:
        """The tables whose slips differ, in the order of play."""
        changes = []
        for game in self.games:
            old_tables = {table.table_number: table for table in self.before.games.get(game, ())}
            new_tables = {table.table_number: table for table in self.after.games.get(game, ())}
            for number in sorted(old_tables | new_tables):
                old, new = old_tables.get(number), new_tables.get(number)
                old_names = self.before.names_at(self.roster, old) if old else None
                new_names = self.after.names_at(self.roster, new) if new else None
                if old_names != new_names:
                    changes.append(TableChange(game, number, old, new))
        return changes

    @cached_property
    def players(self) -> list[int]:
        """Those who are still here, and have another table, suit or partner in some game."""
        changed = set()
        for game in self.games:
            old_turns = self._turns(self.before, game)
            for player, turn in self._turns(self.after, game).items():
                if old_turns.get(player) != turn:
                    changed.add(player)
        return sorted(changed)

    @cached_property
    def moved(self) -> int:
        """How many times a player who is still here loses their table."""
        moved = 0
        for game, _, old, new in self.tables:
            if old:
                staying = set(old.players).intersection(self.after.present(game))
                moved += len(staying.difference(new.players if new else ()))
        return moved

    @property
    def never_seated(self) -> list[int]:
        """Those who sit out every one of these games."""
        games = [game for game in self.games if not self.after.stage(game)]
        idle = [set(self.after.idle(self.roster, game)) for game in games]
        return sorted(set.intersection(*idle)) if idle else []

    @property
    def moved_though_stationary(self) -> list[int]:
        """Those who must stay at one table, and are given another."""
        tables_of: dict[int, set[int]] = {}
        for table in self.after.tables:
            for player in table.players:
                if table.game_number and self.roster.players[player].stationary:
                    tables_of.setdefault(player, set()).add(table.table_number)
        return [player for player in self.players if len(tables_of.get(player, ())) > 1]

    @cached_property
    def fingerprint(self) -> str:
        """Identifies the outcome. It goes by names, since a newcomer's id changes on being stored."""
        games = []
        for game in self.games:
            for player, turn in self._turns(self.after, game).items():
                games.append(repr((game, self.roster.players[player].name, turn)))
        return sha256("".join(sorted(games)).encode()).hexdigest()[:16]

    def _only_in(self, meeting: Meeting, other: Meeting) -> list[int]:
        players: set[int] = set()
        for game in self.games:
            players.update(set(meeting.present(game)).difference(other.present(game)))
        return sorted(players)

    def _turns(self, meeting: Meeting, game: int) -> dict[int, Turn]:
        """Returns each player's turn. Its names include their own, which shows any stand-in."""
        turns = dict.fromkeys(meeting.sitting_out(game), Turn())
        for table in meeting.games.get(game, ()):
            for side, names in enumerate(meeting.names_at(self.roster, table)):
                turns |= dict.fromkeys(table.seats[side], Turn(table.table_number, sorted(names), side))
        return turns
