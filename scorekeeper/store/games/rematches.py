"""Starts and finds a game's one rematch, which its phones and watchers can follow."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from sqlalchemy import Connection, select, update

from scorekeeper.errors import Invalid, NotFound
from scorekeeper.rules.game import Game, Side, validate_sides
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.games.game import StoredGame, insert_game, next_version, read_game, record_change
from scorekeeper.store.leagues.joined_games import add_game_to_league, lock_game_and_league
from scorekeeper.store.models import GameRow


def start_rematch(
    key: str, rules: Rules, sides: Sequence[Side], known_leagues: Collection[str] = ()
) -> StoredGame:
    """Starts the game's rematch and returns it. If it has one already, returns that, whatever its sides.

    It counts in a family's record if the game does, unless its players are not named. If the record's links
    have been replaced since, it counts only when the new key is among `known_leagues`.
    """
    game = Game(rules, validate_sides(sides))
    with writing() as connection:
        league, stored = lock_game_and_league(connection, key)
        if existing := _read_rematch(connection, stored):
            return existing
        rematch = insert_game(connection, game, series_began=stored.series_began or stored.created)
        if league and league.family:
            lacks_new_link = stored.predates(league.link_replaced) and league.key not in known_leagues
            if not lacks_new_link:
                with suppress(Invalid):
                    rematch = add_game_to_league(connection, league, rematch)
        # A league shows its games' watch links to all, who must not be led to a game outside it.
        is_outside_league = (stored.seated_by_league or stored.joined) and not rematch.joined
        watch_key = None if is_outside_league else rematch.watch_key
        columns = {"rematch_key": rematch.scoring_key, "rematch_watch_key": watch_key}
        record_change(connection, stored, stored.game, columns=columns, after={"rematch": True})
        return rematch


def find_rematch(stored: StoredGame) -> StoredGame | None:
    with reading() as connection:
        return _read_rematch(connection, stored)


def unlink_rematch(connection: Connection, rematch: StoredGame, *, scorers_too: bool) -> None:
    """Stops the previous game from leading its watchers here, and with `scorers_too` its scorers."""
    query = select(GameRow.id, GameRow.version).where(GameRow.rematch_key == rematch.scoring_key)
    previous = connection.execute(query.with_for_update()).first()
    if previous is None:
        return
    statement = update(GameRow).where(GameRow.id == previous.id)
    statement = statement.values(version=next_version(previous.version), rematch_watch_key=None)
    if scorers_too:
        statement = statement.values(rematch_key=None)
    connection.execute(statement)


def _read_rematch(connection: Connection, stored: StoredGame) -> StoredGame | None:
    if stored.rematch:
        with suppress(NotFound):
            return read_game(connection, stored.rematch)
    return None
