"""Finds a league by one of its links, to read it or to change it."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Row, Text, bindparam, or_, select, update

from scorekeeper.rules.names import name_key
from scorekeeper.rules.problems import Forbidden, Invalid, Missing, Problem
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.database import reading, writing
from scorekeeper.store.games import now
from scorekeeper.store.house_rules import unpack_rules
from scorekeeper.store.leagues.models import LeagueRow, PlayerRow

Plan = TypeVar("Plan")
Outcome = TypeVar("Outcome")


class Player(NamedTuple):
    id: int
    name: str
    retired: bool
    stationary: bool
    partner_id: int | None


@dataclass(frozen=True)
class League:
    """A league as seen through one link."""

    id: int
    link: str  # the key that it was found by
    key: str | None  # the organiser's; never loaded for the public link, so no page can leak it
    watch_key: str
    version: int
    name: str
    packed_rules: str
    fixed_pairs: bool
    rank_by: Sequence[str]
    minimum_games: int
    count_ended_early: bool
    players: Mapping[int, Player]  # by id, in the order of their names

    @property
    def rules(self) -> Rules:
        return unpack_rules(self.packed_rules)

    @cached_property
    def active(self) -> list[Player]:
        return [player for player in self.players.values() if not player.retired]

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The fixed pairs in which neither has retired."""
        place = {player.id: index for index, player in enumerate(self.active)}
        return [
            (player.id, player.partner_id)
            for player in self.active
            if player.partner_id and place.get(player.partner_id, -1) > place[player.id]
        ]

    @cached_property
    def ids(self) -> dict[str, int]:
        """Players' ids by the `name_key` of their names."""
        return {name_key(player.name): player.id for player in self.players.values()}

    @property
    def ids_by_name(self) -> dict[str, int]:
        return {player.name: player.id for player in self.players.values()}

    def player(self, player_id: int, field: str | None = None) -> Player:
        """Raises Invalid."""
        if player_id not in self.players:
            raise Invalid(Problem(field, "That player is no longer on the roster. Choose again."))
        return self.players[player_id]

    def names(self, player_ids: Iterable[int]) -> list[str]:
        return [self.players[player_id].name for player_id in player_ids]


class LeagueListing(NamedTuple):
    link: str
    name: str
    is_organiser: bool


_KEY = bindparam("link", type_=Text)
BY_LINK = or_(LeagueRow.key == _KEY, LeagueRow.watch_key == _KEY)
_LEAGUE = select(LeagueRow).where(BY_LINK)
_PLAYERS = select(*(getattr(PlayerRow, field) for field in Player._fields)).where(
    PlayerRow.league_id == bindparam("league")
)


def find_league(link: str) -> League:
    """Raises Missing."""
    with viewing(link) as (_, league):
        return league


def require_organiser(league: League) -> League:
    if not league.key:
        raise Forbidden(Problem(None, "This is the league's public link. Only the organiser's can do that."))
    return league


@contextmanager
def viewing(link: str) -> Iterator[tuple[Connection, League]]:
    """Every statement sees the same moment, so each seat's player is on the roster. Raises Missing."""
    with reading() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection, read_league(connection, link)


@contextmanager
def changing(link: str) -> Iterator[tuple[Connection, League]]:
    """One transaction that holds the league and gives it a new version. Raises Missing or Forbidden."""
    with writing() as connection:
        row = connection.execute(_LEAGUE.with_for_update(), {"link": link}).first()
        league = require_organiser(_load(connection, row, link))
        update_league(connection, league, version=max(now(), league.version + 1))
        yield connection, league


def change_as_planned(
    link: str,
    make_plan: Callable[[Connection, League], Plan],
    carry_out: Callable[[Connection, League, Plan], Outcome],
) -> Outcome:
    """For slow work, which is done before the write begins so that no table's save waits for it."""
    with viewing(link) as (connection, seen):
        plan = make_plan(connection, require_organiser(seen))
    with changing(link) as (connection, league):
        if league.version != seen.version:
            plan = make_plan(connection, league)
        return carry_out(connection, league, plan)


def read_league(connection: Connection, link: str) -> League:
    return _load(connection, connection.execute(_LEAGUE, {"link": link}).first(), link)


def update_league(connection: Connection, league: League, **values: Any) -> None:
    connection.execute(update(LeagueRow).where(LeagueRow.id == league.id).values(values))


def list_leagues(links: Sequence[str]) -> list[LeagueListing]:
    """The leagues that these keys open, in order and once each, by the organiser's key if it is there."""
    with reading() as connection:
        query = select(LeagueRow).where(or_(LeagueRow.key.in_(links), LeagueRow.watch_key.in_(links)))
        by_link = {row.key if row.key in links else row.watch_key: row for row in connection.execute(query)}
    return [LeagueListing(link, row.name, link == row.key) for link in links if (row := by_link.get(link))]


def list_all_leagues() -> list[LeagueListing]:
    """With their organisers' keys, oldest first: for the server's owner, never for a page."""
    with reading() as connection:
        rows = connection.execute(select(LeagueRow.key, LeagueRow.name).order_by(LeagueRow.id))
        return [LeagueListing(row.key, row.name, True) for row in rows]


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> str:
    """A sort key that puts Åsa among the As."""
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))


def _load(connection: Connection, row: Row[Any] | None, link: str) -> League:
    if row is None:
        raise Missing(Problem(None, "There is no league at this link. It may have been replaced."))
    players = map(Player._make, connection.execute(_PLAYERS, {"league": row.id}))
    in_order = sorted(players, key=lambda player: (alphabetical(player.name), player.id))
    return League(
        id=row.id,
        link=link,
        key=row.key if link == row.key else None,
        watch_key=row.watch_key,
        version=row.version,
        name=row.name,
        packed_rules=row.rules,
        fixed_pairs=row.fixed_pairs,
        rank_by=row.rank_by,
        minimum_games=row.minimum_games,
        count_ended_early=row.count_ended_early,
        players={player.id: player for player in in_order},
    )
