"""Finds a league by one of its keys, to read it or to change it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Row, Text, bindparam, or_, select, update

from scorekeeper.errors import Conflict, Forbidden, NotFound, Unavailable
from scorekeeper.league.entrants import FIXED_PAIRS, ROTATING, Partners
from scorekeeper.league.roster import Player, Roster
from scorekeeper.league.standings.credits import SitOut
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.games.game import next_version
from scorekeeper.store.house_rules import load_rules
from scorekeeper.store.leagues.models import LeagueRow, PlayerRow

Plan = TypeVar("Plan")
Outcome = TypeVar("Outcome")

REPLANNING_SECONDS = 20


class _PlanOutdated(Exception):
    """The league has changed since the plan was made."""


@dataclass(frozen=True)
class League:
    """A league as seen through one key."""

    id: int
    key: str  # the one that it was found by; the organiser's is never loaded for the public link
    watch_key: str
    version: int
    name: str
    rules_json: str
    partners: Partners
    rank_by: Sequence[str]
    minimum_games: int
    count_ended_early: bool
    sit_out: SitOut
    tournament: bool
    players_draw_seats: bool  # so the app seats nobody, and results come in on paper
    ended_on: date | None  # when the organiser ended the season
    roster: Roster
    family: bool  # a family's record, which has pages of its own
    next_watch_key: str | None  # of the season that was started from this one
    link_replaced: int | None  # when the public link was last replaced

    @property
    def is_organiser(self) -> bool:
        return self.key != self.watch_key

    @property
    def rules(self) -> Rules:
        return load_rules(self.rules_json)

    @property
    def plays_alone(self) -> bool:
        """Whether its rules make each player a side of their own."""
        return self.rules.side_size == self.partners.size == 1


class LeagueListing(NamedTuple):
    key: str
    name: str
    is_organiser: bool
    family: bool


_KEY = bindparam("link_key", type_=Text)
LEAGUE_BY_KEY = or_(LeagueRow.key == _KEY, LeagueRow.watch_key == _KEY)
_LEAGUE = select(LeagueRow).where(LEAGUE_BY_KEY)
_PLAYERS = select(PlayerRow).where(PlayerRow.league_id == bindparam("league"))


def find_league(key: str) -> League:
    """Returns the league that either of its keys opens. Raises NotFound."""
    with reading_league(key) as (_, league):
        return league


def find_league_as_organiser(key: str) -> League:
    """Returns the league, if this is its organiser's key. Raises NotFound or Forbidden."""
    return require_organiser(find_league(key))


def require_organiser(league: League) -> League:
    if not league.is_organiser:
        raise Forbidden("This is the league's public link. Only the organizer's can do that.")
    return league


def require_open_season(league: League) -> None:
    """Raises Conflict if the season has ended. Call it before storing a new meeting."""
    if league.ended_on:
        raise Conflict(
            "This season has ended, so it takes no new meeting. Reopen it, or use the next season."
        )


@contextmanager
def reading_league(key: str) -> Iterator[tuple[Connection, League]]:
    """Yields a connection and the league, for reading. Raises NotFound.

    Every statement sees the same snapshot, so each seat's player is on the roster.
    """
    with reading() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection, read_league(connection, key)


@contextmanager
def writing_league(key: str) -> Iterator[tuple[Connection, League]]:
    """Yields a connection and the league, in a transaction that has called `lock_league`."""
    with writing() as connection:
        yield connection, lock_league(connection, key)


def lock_league(connection: Connection, key: str) -> League:
    """Reads the league, locks its row and gives it a new version. Raises NotFound or Forbidden."""
    row = connection.execute(_LEAGUE.with_for_update(), {"link_key": key}).first()
    league = require_organiser(_load_league(connection, row, key))
    update_league(connection, league, version=next_version(league.version))
    return league


def plan_then_write(
    key: str,
    make_plan: Callable[[Connection, League], Plan],
    write_plan: Callable[[Connection, League, Plan], Outcome],
) -> Outcome:
    """Calls `make_plan` without a lock, and then `write_plan` with the league locked.

    Slow work goes in the plan, so that no table's save waits for it. If the league changes in between, the
    write is rolled back and the plan is made again. Raises Unavailable if that goes on too long.
    """
    deadline = monotonic() + REPLANNING_SECONDS
    while True:
        with reading_league(key) as (connection, seen):
            plan = make_plan(connection, require_organiser(seen))
        with suppress(_PlanOutdated), writing_league(key) as (connection, league):
            if league.version != seen.version:
                raise _PlanOutdated  # rolls back the new version too, which would outdate others' plans
            return write_plan(connection, league, plan)
        if monotonic() >= deadline:
            raise Unavailable("Someone else keeps changing this league, so nothing was done. Try again.")


def read_league(connection: Connection, key: str) -> League:
    row = connection.execute(_LEAGUE, {"link_key": key}).first()
    return _load_league(connection, row, key)


def update_league(connection: Connection, league: League, **values: Any) -> None:
    connection.execute(update(LeagueRow).where(LeagueRow.id == league.id).values(values))


def list_leagues(keys: Sequence[str]) -> list[LeagueListing]:
    """Returns the leagues that these keys open, in their order.

    A league is listed once, under its organiser's key if that is among them.
    """
    query = select(LeagueRow).where(or_(LeagueRow.key.in_(keys), LeagueRow.watch_key.in_(keys)))
    listings = {}
    with reading() as connection:
        for row in connection.execute(query):
            is_organiser = row.key in keys
            key = row.key if is_organiser else row.watch_key
            listings[key] = LeagueListing(key, row.name, is_organiser, row.family)
    return [listings[key] for key in keys if key in listings]


def _load_league(connection: Connection, row: Row[Any] | None, key: str) -> League:
    if row is None:
        raise NotFound("There is no league at this link. It may have been replaced or deleted.")
    return League(
        id=row.id,
        key=key,
        watch_key=row.watch_key,
        version=row.version,
        name=row.name,
        rules_json=row.rules,
        partners=FIXED_PAIRS if row.fixed_pairs else ROTATING,
        rank_by=row.rank_by,
        minimum_games=row.minimum_games,
        count_ended_early=row.count_ended_early,
        sit_out=row.sit_out,
        tournament=row.tournament,
        players_draw_seats=row.players_draw_seats,
        ended_on=row.ended_on,
        roster=Roster(map(_player_from_row, connection.execute(_PLAYERS, {"league": row.id}))),
        family=row.family,
        next_watch_key=row.next_watch_key,
        link_replaced=row.link_replaced,
    )


def _player_from_row(row: Row[Any]) -> Player:
    return Player(
        id=row.id,
        name=row.name,
        retired=row.retired,
        stationary=row.stationary,
        partner_id=row.partner_id,
        former_names=tuple(row.former_names),
        written_second=row.written_second,
    )
