"""A game's one rematch, which its phones and watchers can follow."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from sqlalchemy import Connection, select, update

from scorekeeper.errors import Invalid, NotFound
from scorekeeper.rules.game import Game, Side, validate_sides
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.games.game import StoredGame, insert_game, next_version, read_game, record_change
from scorekeeper.store.leagues.joined_games import join, lock_game_and_league
from scorekeeper.store.models import GameRow


def start_rematch(
    key: str, rules: Rules, sides: Sequence[Side], known_leagues: Collection[str] = ()
) -> StoredGame:
    """The game's rematch, by its scoring key. One that exists already stands, whatever its sides.

    It counts in a family's record if the game does, unless its players are not named. Once the record's
    links have been replaced, that takes the new one among `known_leagues`.
    """
    game = Game(rules, validate_sides(sides))
    with writing() as connection:
        league, stored = lock_game_and_league(connection, key)
        if started := _rematch_of(connection, stored):
            return started
        rematch = insert_game(connection, game, series_began=stored.series_began or stored.created)
        if league and league.family:
            is_shut_out = stored.predates(league.link_replaced) and league.key not in known_leagues
            if not is_shut_out:
                with suppress(Invalid):
                    rematch = join(connection, league, rematch)
        # A league shows its games' watch links to all, who must not be led to a game outside it.
        is_outside = (stored.in_league or stored.joined) and not rematch.joined
        watch_key = None if is_outside else rematch.watch_key
        columns = {"rematch_key": rematch.scoring_key, "rematch_watch_key": watch_key}
        record_change(connection, stored, stored.game, (), columns, after={"rematch": True})
        return rematch


def find_rematch(stored: StoredGame) -> StoredGame | None:
    with reading() as connection:
        return _rematch_of(connection, stored)


def _rematch_of(connection: Connection, stored: StoredGame) -> StoredGame | None:
    if stored.rematch:
        with suppress(NotFound):
            return read_game(connection, stored.rematch)
    return None


def unlink_rematch(connection: Connection, rematch: StoredGame, scorers_too: bool) -> None:
    """Keeps the game before this one from sending its watchers, and perhaps its scorers, here."""
    query = select(GameRow.id, GameRow.version).where(GameRow.rematch_key == rematch.scoring_key)
    earlier = connection.execute(query.with_for_update()).first()
    if earlier is None:
        return
    change = update(GameRow).where(GameRow.id == earlier.id)
    change = change.values(version=next_version(earlier.version), rematch_watch_key=None)
    if scorers_too:
        change = change.values(rematch_key=None)
    connection.execute(change)
