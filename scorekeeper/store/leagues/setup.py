"""Creates and deletes a league, and changes its settings and links."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.entrants import ROTATING, Partners
from scorekeeper.league.standings.credits import SitOut
from scorekeeper.league.standings.metrics import parse_rank_by
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.database.connection import writing
from scorekeeper.store.games.game import now_microseconds
from scorekeeper.store.house_rules import dump_rules
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.league import League, list_leagues, read_league, update_league, writing_league
from scorekeeper.store.leagues.meetings.read import MEETINGS_AND_GAMES, read_meetings
from scorekeeper.store.leagues.meetings.table_games import drop_games, sync_games_with_meeting
from scorekeeper.store.leagues.models import LeagueRow, MeetingRow
from scorekeeper.store.leagues.roster import add_roster_lines
from scorekeeper.store.models import GameRow
from scorekeeper.text.names import parse_name

MAX_MINIMUM_GAMES = 9_999
# The average rather than points, of which a win by forfeit brings none.
TOURNAMENT_RANKING = ("wins", "average", "head_to_head")

_GAME_IDS = select(GameRow.id).select_from(MEETINGS_AND_GAMES)


@dataclass(frozen=True)
class Setup:
    """The settings that a league's organiser chooses."""

    name: str
    rules: Rules
    rank_by: Sequence[str] = ("points", "wins")
    minimum_games: int = 0
    count_ended_early: bool = True
    sit_out: SitOut = "nothing"
    tournament: bool = False
    players_draw_seats: bool = False


def setup_of(league: League) -> Setup:
    return Setup(
        name=league.name,
        rules=league.rules,
        rank_by=league.rank_by,
        minimum_games=league.minimum_games,
        count_ended_early=league.count_ended_early,
        sit_out=league.sit_out,
        tournament=league.tournament,
        players_draw_seats=league.players_draw_seats,
    )


def create_league(
    setup: Setup,
    partners: Partners = ROTATING,
    roster: Sequence[str] = (),
    key: str | None = None,
    family: bool = False,
) -> str:
    """Creates a league, and returns its organiser's key.

    If a league has `key` already, it creates no other. Raises Invalid.
    """
    key = key or new_key()
    try:
        with writing() as connection:
            league = insert_league(connection, key, setup, partners, family=family)
            add_roster_lines(connection, league, roster)
    except IntegrityError:
        if not list_leagues([key]):
            raise
    return key


def insert_league(
    connection: Connection, key: str, setup: Setup, partners: Partners = ROTATING, family: bool = False
) -> League:
    values = {
        "key": key,
        "watch_key": new_key(),
        "version": now_microseconds(),
        "fixed_pairs": partners.fixed,
        "family": family,
    }
    connection.execute(insert(LeagueRow), values | _setup_columns(setup))
    return read_league(connection, key)


def delete_league(key: str) -> None:
    """Deletes a league for good, with its players, meetings and games.

    Games that only joined it are left to their players.
    """
    with writing_league(key) as (connection, league):
        seated_by_league = MeetingRow.league_id == league.id
        # In this order, because no player can go while a seat, sit-out or stand-in has their id.
        drop_games(connection, connection.scalars(_GAME_IDS.where(seated_by_league)).all())
        connection.execute(delete(MeetingRow).where(seated_by_league))
        connection.execute(delete(LeagueRow).where(LeagueRow.id == league.id))


def change_setup(key: str, setup: Setup) -> None:
    """Stores a league's new settings. Games already seated keep their own rules."""
    with writing_league(key) as (connection, league):
        update_league(connection, league, **_setup_columns(setup))
        renamed = read_league(connection, key)
        if renamed.name != league.name:
            for meeting in read_meetings(connection, renamed):
                sync_games_with_meeting(connection, renamed, meeting, "names")


def replace_public_link(key: str) -> None:
    with writing_league(key) as (connection, league):
        _replace_public_link(connection, league)


def replace_organiser_link(key: str) -> str:
    """Replaces the organiser's key, and returns the new one."""
    with writing_league(key) as (connection, league):
        return _replace_organiser_link(connection, league)


def replace_family_links(key: str) -> str:
    """Replaces both of a family's keys in one transaction, and returns the new private one."""
    with writing_league(key) as (connection, league):
        _replace_public_link(connection, league)
        return _replace_organiser_link(connection, league)


def _replace_public_link(connection: Connection, league: League) -> None:
    update_league(connection, league, watch_key=new_key(), link_replaced=now_microseconds())


def _replace_organiser_link(connection: Connection, league: League) -> str:
    """Replaces the organiser's key and each game's too, since the old link showed a link to correct each."""
    key = new_key()
    update_league(connection, league, key=key)
    seated = _GAME_IDS.where(MeetingRow.league_id == league.id, GameRow.organiser_key.is_not(None))
    games = [{"game": game_id, "organiser_key": new_key()} for game_id in connection.scalars(seated)]
    if games:
        connection.execute(update(GameRow).where(GameRow.id == bindparam("game")), games)
    return key


def _setup_columns(setup: Setup) -> dict[str, Any]:
    """Checks the settings, and returns them as column values. Raises Invalid."""
    if not 0 <= setup.minimum_games <= MAX_MINIMUM_GAMES:
        raise Invalid(Problem("minimum_games", f"Enter a number of games from 0 to {MAX_MINIMUM_GAMES:,}."))
    return {
        "name": parse_name(setup.name),
        "rules": dump_rules(setup.rules),
        "rank_by": [metric.key for metric in parse_rank_by(setup.rank_by)],
        "minimum_games": setup.minimum_games,
        "count_ended_early": setup.count_ended_early,
        "sit_out": setup.sit_out,
        "tournament": setup.tournament,
        "players_draw_seats": setup.players_draw_seats,
    }
