"""Keeps the name that a family's record took from its players in step with theirs."""

from collections.abc import Mapping

from sqlalchemy import Connection, select, update

from scorekeeper.league.record_name import renamed_record
from scorekeeper.store.leagues.league import League, update_league
from scorekeeper.store.leagues.models import MeetingRow, TableRow
from scorekeeper.store.models import GameRow


def follow_renames(
    connection: Connection, league: League, new_names: Mapping[str, str], changed_game: int | None = None
) -> None:
    """`new_names` is by old name. `changed_game` is the id of a game that has its new version already."""
    if not league.family:
        return
    name = renamed_record(league.name, league.roster.ids, new_names)
    if name == league.name:
        return
    update_league(connection, league, name=name)
    in_record = select(TableRow.game_id).join(MeetingRow).where(MeetingRow.league_id == league.id)
    games = update(GameRow).where(GameRow.id.in_(in_record), GameRow.title == league.name)
    connection.execute(games.where(GameRow.id != changed_game).values(version=GameRow.version + 1))
    connection.execute(games.values(title=name))
