"""Creates a league, and changes its settings and links."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, insert, update

from scorekeeper.league.metrics import read_rank_by
from scorekeeper.rules.names import read_name
from scorekeeper.rules.problems import Invalid, Problem
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.database import writing
from scorekeeper.store.games import now
from scorekeeper.store.house_rules import pack_rules
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.access import changing, read_league, update_league
from scorekeeper.store.leagues.models import LeagueRow
from scorekeeper.store.leagues.roster import enrol
from scorekeeper.store.leagues.tables import read_tables, write_tables
from scorekeeper.store.models import GameRow

MAX_MINIMUM_GAMES = 9_999


@dataclass(frozen=True)
class Setup:
    name: str
    rules: Rules
    rank_by: Sequence[str] = ("points", "wins")
    minimum_games: int = 0
    count_ended_early: bool = True


def create_league(setup: Setup, fixed_pairs: bool = False, roster: Sequence[str] = ()) -> str:
    """Returns the organiser's key. Raises Invalid."""
    key = new_key()
    values = {"key": key, "watch_key": new_key(), "version": now(), "fixed_pairs": fixed_pairs}
    with writing() as connection:
        connection.execute(insert(LeagueRow), values | _columns(setup))
        enrol(connection, read_league(connection, key), roster)
    return key


def change_setup(link: str, setup: Setup) -> None:
    """Games already seated keep their own rules."""
    with changing(link) as (connection, league):
        update_league(connection, league, **_columns(setup))
        renamed = read_league(connection, link)
        if renamed.name != league.name:
            write_tables(connection, renamed, read_tables(connection, renamed))


def replace_public_link(link: str) -> None:
    with changing(link) as (connection, league):
        update_league(connection, league, watch_key=new_key())


def replace_organiser_link(link: str) -> str:
    """Returns the new key. The old one showed a link to correct each game, so those go too."""
    key = new_key()
    with changing(link) as (connection, league):
        update_league(connection, league, key=key)
        if games := [
            {"game": table.id, "organiser_key": new_key()} for table in read_tables(connection, league)
        ]:
            connection.execute(update(GameRow).where(GameRow.id == bindparam("game")), games)
    return key


def _columns(setup: Setup) -> dict[str, Any]:
    if not 0 <= setup.minimum_games <= MAX_MINIMUM_GAMES:
        raise Invalid(Problem("minimum_games", f"Enter a number of games from 0 to {MAX_MINIMUM_GAMES:,}."))
    return {
        "name": read_name(setup.name),
        "rules": pack_rules(setup.rules),
        "rank_by": [metric.key for metric in read_rank_by(setup.rank_by)],
        "minimum_games": setup.minimum_games,
        "count_ended_early": setup.count_ended_early,
    }
