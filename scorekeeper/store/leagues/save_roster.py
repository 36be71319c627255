"""Saves a changed roster, by writing the players that differ from the roster as it was read."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, update

from scorekeeper.league.roster import Player, Roster
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.models import PlayerRow


def save_roster(
    connection: Connection, league: League, roster: Roster, import_id: int | None = None
) -> tuple[League, dict[int, int]]:
    """Inserts, updates and deletes players to match `roster`.

    Returns the league as it now is, and each new player's stored id by their provisional one.
    """
    before = league.roster.players
    stored_ids = _insert_players(connection, league, roster, import_id)
    players, changed = [], []
    for player in roster.players.values():
        partner_id = stored_ids.get(player.partner_id, player.partner_id) if player.partner_id else None
        stored = replace(player, id=stored_ids.get(player.id, player.id), partner_id=partner_id)
        players.append(stored)
        if stored != before.get(stored.id):
            changed.append(_player_columns(stored) | {"player": stored.id})
    this_player = PlayerRow.id == bindparam("player")
    if changed:
        connection.execute(update(PlayerRow).where(this_player), changed)
    removed = [{"player": player_id} for player_id in before if player_id not in roster.players]
    if removed:
        connection.execute(delete(PlayerRow).where(this_player), removed)
    return replace(league, roster=Roster(players)), stored_ids


def _insert_players(
    connection: Connection, league: League, roster: Roster, import_id: int | None
) -> dict[int, int]:
    """Inserts the players who are not stored yet. Returns their stored ids by their provisional ones."""
    rows = []
    for player in roster.players.values():
        if player.id not in league.roster.players:
            unpaired = replace(player, partner_id=None)  # the partner may have no id yet either
            rows.append(_player_columns(unpaired) | {"league_id": league.id, "import_id": import_id})
    if not rows:
        return {}
    inserted = connection.execute(insert(PlayerRow).returning(PlayerRow.id, PlayerRow.name), rows)
    return {roster.ids[row.name]: row.id for row in inserted}


def _player_columns(player: Player) -> dict[str, Any]:
    return {
        "name": player.name,
        "former_names": player.former_names,
        "retired": player.retired,
        "stationary": player.stationary,
        "partner_id": player.partner_id,
        "written_second": player.written_second,
    }
