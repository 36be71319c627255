"""Compares the database with a backup. Either may be in any format."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, inspect, or_, select

from scorekeeper.store.database.formats import read_format
from scorekeeper.store.leagues.models import LeagueRow
from scorekeeper.store.models import GameRow, HouseRulesRow, RevisionRow
from scorekeeper.text.phrases import join_words, pluralise

_PRIME = 1_000_000_007  # versions are too large to be summed whole

_GAMES = select(GameRow.id, GameRow.created, GameRow.final_totals).where(~GameRow.deleted)
_SAVED_ENTRIES = (
    select(RevisionRow.game_id, RevisionRow.round, RevisionRow.version)
    .where(RevisionRow.entry.is_not(None), ~RevisionRow.partial)
    .distinct()
)


@dataclass(frozen=True)
class Losses:
    """What the database has and a backup lacks."""

    games: int = 0
    rounds: int = 0  # saved or corrected, in those games and in others
    final_totals: int = 0  # games with a result from paper
    leagues: int = 0  # including families' records

    def in_words(self) -> str:
        counts = {"newer game": self.games, "saved round": self.rounds, "typed result": self.final_totals}
        parts = [pluralise(count, thing) for thing, count in counts.items() if count]
        if self.leagues:
            leagues = "1 league or record" if self.leagues == 1 else f"{self.leagues:,} leagues or records"
            parts.insert(0, leagues)
        return f"{join_words(parts)} will be lost." if parts else "No game or round will be lost."


def count_losses(database: Connection, backup: Connection) -> Losses:
    """Counts what restoring the backup would remove from the database."""
    backup_games = {(game.id, game.created): game for game in backup.execute(_GAMES)}
    games = final_totals = 0
    for game in database.execute(_GAMES):
        in_backup = backup_games.get((game.id, game.created))
        if not in_backup:
            games += 1
        if game.final_totals and not (in_backup and in_backup.final_totals == game.final_totals):
            final_totals += 1
    newer_entries = set(database.execute(_SAVED_ENTRIES)) - set(backup.execute(_SAVED_ENTRIES))
    rounds = {(entry.game_id, entry.round) for entry in newer_entries}
    leagues = _count_lost_leagues(database, backup)
    return Losses(games=games, rounds=len(rounds), final_totals=final_totals, leagues=leagues)


def lacks_scored_games(later: Connection, earlier: Connection) -> bool:
    """Whether `earlier` has a game with a complete round or a result that is gone from `later`."""
    scored = select(GameRow.id).where(or_(GameRow.round.is_(None), GameRow.round > 1))
    return not set(earlier.scalars(scored)) <= set(later.scalars(select(GameRow.id)))


def fingerprint(connection: Connection) -> list[object]:
    """Returns a value that differs after any change to the database.

    Every change gives a game or a league a new version, or adds house rules.
    """
    parts: list[object] = [read_format(connection, "The database")]
    parts.append(connection.scalar(select(func.count(HouseRulesRow.key))))
    for model in (GameRow, LeagueRow):
        if inspect(connection).has_table(model.__tablename__):
            parts += connection.execute(select(func.count(), func.sum(model.version % _PRIME))).one()
    return parts


def _count_lost_leagues(database: Connection, backup: Connection) -> int:
    """Counts the leagues that the backup has neither by key, nor by id and name.

    A league may have been renamed or had its link replaced since, but seldom both.
    """
    if not inspect(database).has_table(LeagueRow.__tablename__):
        return 0
    leagues = select(LeagueRow.id, LeagueRow.name, LeagueRow.key)
    in_backup = backup.execute(leagues).all()
    keys = {league.key for league in in_backup}
    ids_and_names = {(league.id, league.name) for league in in_backup}
    lost = 0
    for league in database.execute(leagues):
        if league.key not in keys and (league.id, league.name) not in ids_and_names:
            lost += 1
    return lost
