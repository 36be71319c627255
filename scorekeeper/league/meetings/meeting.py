"""Defines a meeting, which is one date's play, and its tables. Each change returns a new meeting."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import chain
from math import inf

from scorekeeper.errors import Conflict, NotFound
from scorekeeper.league.meetings.clock import Clock
from scorekeeper.league.results import Stage
from scorekeeper.league.roster import Roster
from scorekeeper.text.names import name_sort_key

MAX_GAME_NUMBER = 999
SEATING_CHANGED = "The seating has changed since this page was opened. Check it, and try again."

Seats = tuple[tuple[int, ...], ...]  # players' ids, by side
Person = int | str  # a player's id, or the name of a stand-in who is not on the roster


@dataclass(frozen=True, slots=True)
class Table:
    """One table in one game of a meeting: who sits there, and how their game stands."""

    game_number: int | None  # None for a game that nobody numbered, played at any time of the day
    table_number: int  # without a game number, its position among the meeting's other such games
    seats: Seats
    given_name: str | None = None  # what a results file called a game that has no number
    stage: Stage | None = None
    forfeited: tuple[int, ...] = ()  # the sides that gave the game up, which sets any scores aside

    # The rest is read from the table's game. A table that is not stored yet has none.
    id: int | None = None
    key: str | None = None  # these two are never loaded for the public link
    organiser_key: str | None = None
    watch_key: str = ""
    joined: bool = False  # the game was created outside the league, and stays its players' own
    version: int = 0
    round: int | None = 1  # None once finished
    totals: Sequence[int] = ()
    started: bool = False
    has_rounds: bool = False  # complete ones, as against totals alone
    ended_early: bool = False
    totals_in_standings: bool = False

    @property
    def name(self) -> str:
        return game_name(self.game_number, self.table_number, self.given_name)

    @property
    def label(self) -> str:
        if self.stage == "final":
            return "Final"
        if self.stage == "semi_finals":
            return f"Semi-final, table {self.table_number}"
        return game_label(self.name, len(self.seats))

    @property
    def unopposed(self) -> bool:
        """Whether this is a score with no opponent, from a tally card or a results file."""
        return len(self.seats) == 1

    @property
    def position(self) -> tuple[int | None, int]:
        return self.game_number, self.table_number

    @property
    def players(self) -> list[int]:
        return list(chain(*self.seats))

    @property
    def finished(self) -> bool:
        return self.round is None or bool(self.forfeited)

    @property
    def has_result(self) -> bool:
        """Whether the game finished with scores.

        A game that was ended before any round was complete has none, and nor has a forfeit.
        """
        return self.finished and not self.forfeited and (self.has_rounds or not self.ended_early)

    @property
    def in_standings(self) -> bool:
        """Whether the game counts in the standings, by its totals or as a forfeit."""
        return self.totals_in_standings or bool(self.forfeited)

    @property
    def winners(self) -> list[int]:
        """The sides with the best total. Several share a tie, and a score with no opponent wins nothing."""
        if self.forfeited:
            return [side for side in range(len(self.seats)) if side not in self.forfeited]
        if self.unopposed or not self.has_result:
            return []
        return [side for side, total in enumerate(self.totals) if total == max(self.totals)]

    @property
    def scores(self) -> Sequence[int]:
        """A number to compare each side by: its total or, without a result, 1 if forfeited to and else 0."""
        if self.has_result:
            return self.totals
        return [int(side in self.winners) for side in range(len(self.seats))]

    def ranked_sides(self, ranks: Mapping[int, int]) -> list[int]:
        """Returns the sides' indexes, best score first.

        A tie goes to the side with the best-ranked player, and then to the first listed.
        """

        def sort_key(side: int) -> tuple[int, float]:
            best_rank = min(ranks.get(player, inf) for player in self.seats[side])
            return -self.scores[side], best_rank

        return sorted(range(len(self.seats)), key=sort_key)

    def with_players(self, replacements: Mapping[int, int]) -> "Table":
        """Returns the table with players replaced. `replacements` maps an old id to a new one."""
        sides = []
        for side in self.seats:
            sides.append(tuple(replacements.get(player, player) for player in side))
        return replace(self, seats=tuple(sides))


@dataclass(frozen=True)
class Meeting:
    """One date's play: its tables, who sits out, and who stands in."""

    day: date
    tables: Sequence[Table] = ()  # those without a game number, then the rest in the order of play
    sit_outs: Mapping[int, Sequence[int]] = field(default_factory=dict)  # players' ids, by game number
    stand_ins: Mapping[int, Mapping[int, Person]] = field(default_factory=dict)  # by game, then absentee
    locked: bool = False
    former_days: Sequence[date] = ()  # before it was moved, so that an old page or file still finds it
    id: int | None = None  # None until it is stored
    clocks: Mapping[int, Clock] = field(default_factory=dict)  # by game number
    # Those among the sit-outs who have played as a fixed pair, at this meeting or any other.
    pairs_sitting_out: Sequence[tuple[int, int]] = ()
    # A tournament's plan. Both are None where the organiser was not asked.
    planned_games: int | None = None  # before any semi-finals or final
    has_final: bool | None = None
    # Of the latest game that was not a semi-final or final. Mixing the opening games is no choice of method.
    seating_method: str | None = None

    @cached_property
    def tables_by_game(self) -> dict[int | None, list[Table]]:
        """Every table, by game number."""
        groups: dict[int | None, list[Table]] = {}
        for table in self.tables:
            groups.setdefault(table.game_number, []).append(table)
        return groups

    @cached_property
    def opposed_by_game(self) -> dict[int | None, list[Table]]:
        """The tables that have opponents, by game number."""
        return replace(self, tables=[table for table in self.tables if not table.unopposed]).tables_by_game

    @property
    def unnumbered_tables(self) -> list[Table]:
        return self.tables_by_game.get(None, [])

    @cached_property
    def games(self) -> dict[int, list[Table]]:
        """The tables of the numbered games, in order."""
        return {number: tables for number, tables in self.tables_by_game.items() if number is not None}

    @property
    def last_game_number(self) -> int:
        """The highest game number, or 0 while there is none."""
        return max(self.games, default=0)

    @property
    def first_open_game_number(self) -> int:
        """The number of the first game from which on no table has started."""
        for number, tables in reversed(self.games.items()):
            if any(table.started for table in tables):
                return number + 1
        return 1

    @property
    def unfinished_game_numbers(self) -> list[int]:
        return [
            number for number, tables in self.games.items() if not all(table.finished for table in tables)
        ]

    @property
    def current_game_number(self) -> int | None:
        """The number of the game being played.

        It is the first with a table unfinished, unless most of the room, or the clock, has gone on.
        """
        reached = 1
        for number, tables in self.games.items():
            scoring = [table for table in tables if table.has_rounds or table.finished]
            if 2 * len(scoring) > len(tables) or number in self.clocks:
                reached = number
        for number, tables in self.games.items():
            if number >= reached and not all(table.finished for table in tables):
                return number
        return self.last_game_number or None

    @property
    def unfinished(self) -> list[Table]:
        return [table for table in self.tables if not table.finished]

    @property
    def sides(self) -> list[tuple[int, ...]]:
        """Every side that has been seated, the latest game's first."""
        sides: list[tuple[int, ...]] = []
        for table in reversed(self.tables):
            sides += table.seats
        return sides

    def table(self, game_number: int | None, table_number: int) -> Table | None:
        for table in self.tables_by_game.get(game_number, ()):
            if table.table_number == table_number:
                return table
        return None

    def require_table(self, game_number: int | None, table_number: int, seen: Seats) -> Table:
        """Returns the table, if it still has the seats `seen` on the organiser's screen.

        Another table may have that number by now. Raises NotFound or Conflict.
        """
        table = self.table(game_number, table_number)
        if not table:
            raise NotFound("This meeting has no such table.")
        if table.seats != seen:
            raise Conflict(SEATING_CHANGED)
        return table

    def require_game(self, game_number: int) -> None:
        if game_number not in self.games:
            raise NotFound("This meeting has no such game.")

    def require_unlocked(self) -> None:
        if self.locked:
            raise Conflict("This meeting is locked. Unlock it before you seat more tables.")

    def stage(self, game_number: int | None) -> Stage | None:
        """Returns the game's stage, if any table has one. A final may have other tables, set up by hand."""
        for table in self.tables_by_game.get(game_number, ()):
            if table.stage:
                return table.stage
        return None

    def seated(self, game_number: int) -> list[int]:
        players = []
        for table in self.games.get(game_number, ()):
            players += table.players
        return players

    def sitting_out(self, game_number: int | None) -> list[int]:
        return list(self.sit_outs.get(game_number, ())) if game_number else []

    def present(self, game_number: int) -> list[int]:
        return self.seated(game_number) + self.sitting_out(game_number)

    def yet_to_start(self, game_number: int) -> list[int]:
        """Returns the players at the game's unstarted tables and, while there is one, those sitting out."""
        players = []
        for table in self.games.get(game_number, ()):
            if not table.started:
                players += table.players
        if not players:
            return []
        return players + self.sitting_out(game_number)

    def stand_ins_in(self, game_number: int | None) -> dict[int, Person]:
        """Returns who stands in, by absentee. A game not yet seated goes on as the last one did."""
        if game_number is None:
            return {}
        return dict(self.stand_ins.get(min(game_number, self.last_game_number), {}))

    def stand_in_ids(self, roster: Roster, game_number: int | None) -> set[int]:
        """Returns the ids of the game's guests who are on the roster."""
        ids = [guest_id(roster, guest) for guest in self.stand_ins_in(game_number).values()]
        return {player for player in ids if player}

    def idle(self, roster: Roster, game_number: int | None) -> list[int]:
        """Returns those sitting out, less any who play another's cards meanwhile."""
        busy = self.stand_in_ids(roster, game_number)
        return [player for player in self.sitting_out(game_number) if player not in busy]

    def shown_names(self, roster: Roster, game_number: int | None, players: Iterable[int]) -> list[str]:
        """Returns the players' names as shown in that game, where a stand-in is “Gus (for Ann)”."""
        guests = self.stand_ins_in(game_number)
        names = []
        for player in map(roster.player, players):
            if player.id in guests:
                names.append(f"{guest_name(roster, guests[player.id])} (for {player.name})")
            else:
                names.append(player.name)
        return names

    def names_at(self, roster: Roster, table: Table) -> list[list[str]]:
        """Returns the table's shown names, by side."""
        return [self.shown_names(roster, table.game_number, roster.as_written(side)) for side in table.seats]

    def unopposed_scores(self, roster: Roster) -> list[tuple[tuple[str, ...], list[Table]]]:
        """Returns the names of each player or team that has scores with no opponent, with those scores.

        They are in name order, and a team is the same whichever way round it was written.
        """
        by_names: dict[tuple[str, ...], list[Table]] = {}
        for table in self.tables:
            if table.unopposed:
                by_name = roster.ids_of(sorted(roster.names(table.players), key=name_sort_key))
                names = tuple(roster.side_names(by_name))
                by_names.setdefault(names, []).append(table)
        return sorted(by_names.items(), key=lambda item: name_sort_key(" ".join(item[0])))

    def with_tables(self, tables: Iterable[Table]) -> "Meeting":
        """Adds the tables, each replacing any that has its game and table number."""
        by_position = {table.position: table for table in (*self.tables, *tables)}
        return replace(self, tables=sorted(by_position.values(), key=_order_of_play))

    def without_tables(self, tables: Collection[Table]) -> "Meeting":
        """Removes the tables. A game that loses its last one loses its sit-outs, stand-ins and clock too."""
        positions = {table.position for table in tables}
        remaining = [table for table in self.tables if table.position not in positions]
        numbers = {table.game_number for table in remaining}
        sit_outs = {number: players for number, players in self.sit_outs.items() if number in numbers}
        stand_ins = {number: guests for number, guests in self.stand_ins.items() if number in numbers}
        clocks = {number: clock for number, clock in self.clocks.items() if number in numbers}
        return replace(self, tables=remaining, sit_outs=sit_outs, stand_ins=stand_ins, clocks=clocks)

    def before(self, game_number: int) -> "Meeting":
        """Returns the meeting without this game and those after it."""
        later = [table for table in self.tables if table.game_number and table.game_number >= game_number]
        return self.without_tables(later)

    def with_sitting_out(self, game_number: int, players: Iterable[int]) -> "Meeting":
        """Sets who sits out a game, leaving out anyone with a seat. So set the game's tables first."""
        seated = set(self.seated(game_number))
        unseated = [player for player in dict.fromkeys(players) if player not in seated]
        sit_outs = {**self.sit_outs, game_number: unseated}
        if not unseated:
            del sit_outs[game_number]
        return replace(self, sit_outs=sit_outs)

    def with_stand_ins(self, game_number: int, guests: Mapping[int, Person]) -> "Meeting":
        """Sets a game's stand-ins, leaving out any whose absentee is not in it. So set its players first."""
        present = set(self.present(game_number))
        needed = {absentee: guest for absentee, guest in guests.items() if absentee in present}
        stand_ins = {**self.stand_ins, game_number: needed}
        if not needed:
            del stand_ins[game_number]
        return replace(self, stand_ins=stand_ins)

    def with_players(self, replacements: Mapping[int, int]) -> "Meeting":
        """Replaces players in every seat and sit-out. `replacements` maps an old id to a new one."""
        sit_outs = {}
        for number, players in self.sit_outs.items():
            sit_outs[number] = [replacements.get(player, player) for player in players]
        tables = [table.with_players(replacements) for table in self.tables]
        return replace(self, tables=tables, sit_outs=sit_outs)

    def with_clock(self, game_number: int, clock: Clock | None) -> "Meeting":
        clocks = {number: other for number, other in self.clocks.items() if number != game_number}
        if clock:
            clocks[game_number] = clock
        return replace(self, clocks=clocks)

    def moved_to(self, day: date) -> "Meeting":
        return replace(self, day=day, former_days=sorted({*self.former_days, self.day} - {day}))


def game_name(game_number: int | None, table_number: int, given_name: str | None) -> str:
    """Returns what tells a table's game from the others of its date, after the word “Game”."""
    if game_number is None:
        return given_name or str(table_number)
    return f"{game_number}, table {table_number}"


def game_label(name: str, side_count: int) -> str:
    """Returns what people call a game. The name of a score with no opponent would mean nothing to them."""
    return "A score with no opponent" if side_count == 1 else f"Game {name}"


def who_replaced_whom(old: Seats, new: Seats) -> dict[int, int]:
    """Maps each newcomer to a table to the player who had that seat, or else to another who now has none."""
    old_players, new_players = list(chain(*old)), list(chain(*new))
    leaving = [player for player in old_players if player not in new_players]
    coming = [player for player in new_players if player not in old_players]
    replaced = {}
    for old_side, new_side in zip(old, new, strict=False):
        for old_player, new_player in zip(old_side, new_side, strict=False):
            if old_player in leaving and new_player in coming:
                replaced[new_player] = old_player
                leaving.remove(old_player)
                coming.remove(new_player)
    return replaced | dict(zip(coming, leaving, strict=False))


def guest_name(roster: Roster, guest: Person) -> str:
    return guest if isinstance(guest, str) else roster.players[guest].name


def guest_id(roster: Roster, guest: Person) -> int | None:
    """Returns the guest's id on the roster, which they may have joined since they first stood in."""
    if isinstance(guest, int):
        return guest
    player = roster.named(guest)
    return player.id if player else None


def _order_of_play(table: Table) -> tuple[int, int]:
    return table.game_number or 0, table.table_number
