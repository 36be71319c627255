"""A day of play without a database: seated by the league's own rules, with scores drawn by lot."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from scorekeeper.league.entrants import FIXED_PAIRS, ROTATING
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.roster import Player, Roster, pair_up
from scorekeeper.league.seating.keep_apart import KeepApart
from scorekeeper.league.seating.seat_games import (
    SEATING_METHODS,
    SeatingRequest,
    make_seating_input,
    seat_from,
)
from scorekeeper.league.standings.meeting_standings import summarise_meeting
from tests.league.by_letters import DAY


class Field:
    def __init__(self, entrants, fixed, seed=0, rank_by=("wins", "points"), sit_out="average", apart=()):
        self.partners = FIXED_PAIRS if fixed else ROTATING
        ids = range(1, entrants * self.partners.size + 1)
        self.roster = Roster(Player(number, f"P{number:03}") for number in ids)
        if fixed:
            self.roster = pair_up(self.roster, zip(ids[::2], ids[1::2], strict=True))
        self.present = list(ids)
        self.rank_by, self.sit_out, self.apart = rank_by, sit_out, apart
        self.meeting = Meeting(DAY + timedelta(days=seed))
        self.random = Random(seed)

    @property
    def day(self):
        return summarise_meeting(self.meeting, self.roster, self.partners, self.rank_by, self.sit_out)

    @property
    def order(self):
        """The entrants' ids, best first."""
        return [tuple(self.roster.ids_of(row.players)) for row in self.day.standings.rows]

    @property
    def tables(self):
        return self.meeting.games[self.meeting.last_game_number]

    @property
    def out(self):
        return self.meeting.sitting_out(self.meeting.last_game_number)

    def inputs(self, by, games=1):
        meeting, request = self.meeting, SeatingRequest(self.meeting.day, self.present, games, by=by)
        return make_seating_input(
            meeting, self.roster, self.partners, request, self.present, (), self.day.standings, self.apart
        )

    def seat(self, by, games=1):
        meeting, inputs = self.meeting, self.inputs(by, games)
        self.meeting = seat_from(
            meeting, self.roster, meeting.last_game_number + 1, SEATING_METHODS[by](inputs)
        )
        return [table.seats for table in self.tables]

    def forfeit(self, table_number, *sides):
        table = replace(
            self.tables[table_number - 1], forfeited=sides, totals_in_standings=False, started=True
        )
        self.meeting = self.meeting.with_tables([table])

    def keep_from_neighbours(self, rank, count):
        """Keeps a player of that rank from one player in each of the nearest entrants."""
        order = self.order
        nearest = sorted(range(len(order)), key=lambda other: abs(other - rank))[1 : count + 1]
        self.apart = [KeepApart(*sorted((order[rank][0], order[other][0])), True) for other in nearest]

    def play(self, *totals):
        """The last game's tables finish on these totals, or on any."""
        totals = totals or [self.random.sample(range(2_000, 15_000, 5), 2) for _ in self.tables]
        played = {"started": True, "round": None, "totals_in_standings": True}
        tables = [replace(table, totals=of, **played) for table, of in zip(self.tables, totals, strict=True)]
        self.meeting = self.meeting.with_tables(tables)
