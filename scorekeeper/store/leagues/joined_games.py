"""Adds a game that players created themselves to a league or a family's record, and keeps the two in step.

Such a game has no organiser's key. It stays its players' own, and its table follows what they do to it.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection, delete, exists, insert, select, update

from scorekeeper.errors import Conflict, Forbidden, Invalid, NotFound, Problem
from scorekeeper.league.family_name import family_name_after_renames
from scorekeeper.league.joined_games import (
    LineUp,
    current_line_up,
    line_up,
    next_table,
    roster_with,
    seats_of,
)
from scorekeeper.league.meetings.meeting import Seats, who_replaced_whom
from scorekeeper.league.roster import drop_player, put_player
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.games.game import StoredGame, date_of, lock_game, next_version, read_game
from scorekeeper.store.leagues.league import League, lock_league, read_league, update_league, writing_league
from scorekeeper.store.leagues.meetings.read import read_meeting, read_seats
from scorekeeper.store.leagues.meetings.save import insert_tables, replace_seats, save_meeting_row
from scorekeeper.store.leagues.meetings.table_games import sync_games_with_meeting
from scorekeeper.store.leagues.models import (
    LeagueRow,
    MeetingRow,
    PlayerRow,
    SeatRow,
    SitOutRow,
    StandInRow,
    TableRow,
    WithdrawalRow,
)
from scorekeeper.store.leagues.save_roster import save_roster
from scorekeeper.store.models import GameRow
from scorekeeper.text.dates import check_date
from scorekeeper.text.names import name_key


def join_league(league_key: str, game_key: str, day: date | None = None) -> None:
    """Adds a game to a league, on `day` or else the day that it began.

    Adding it twice changes nothing. Raises Refused.
    """
    with writing_league(league_key) as (connection, league):
        add_game_to_league(connection, league, lock_game(connection, game_key), day)


def add_game_to_league(
    connection: Connection, league: League, stored: StoredGame, day: date | None = None
) -> StoredGame:
    """Does the work of `join_league`. The caller has locked the league, and then the game."""
    day = check_date(day or date_of(stored.created))
    counted_in = _read_league_key(connection, stored.id)
    if counted_in == league.key:
        return stored
    if counted_in:
        raise Conflict(Problem("game", "This game counts in another record or league already."))
    if read_meeting(connection, league, day).locked:
        raise Conflict(Problem("date", "That date's meeting is locked. Unlock it before you add a game."))
    return _add_table(connection, league, stored, day, line_up(stored.game.rules, stored.game.sides))


def leave_league(game_key: str) -> None:
    """Takes a game out of the league that it joined, and leaves its scores. Raises Forbidden or NotFound."""
    with writing() as connection:
        league, stored = lock_game_and_league(connection, game_key)
        if stored.seated_by_league:
            raise Forbidden("This game belongs to a league. Its organizer can leave it out of the standings.")
        if league:
            _remove_table(connection, league, stored)


def find_former_league_name(game_key: str) -> str | None:
    """Returns the name of the league where a deleted game counted."""
    query = select(LeagueRow.name).join(WithdrawalRow).join(GameRow).where(GameRow.key == game_key)
    with reading() as connection:
        return connection.scalar(query)


def lock_game_and_league(
    connection: Connection, key: str, *, allow_deleted: bool = False
) -> tuple[League | None, StoredGame]:
    """Locks any league that the game has joined, and then the game. Every writer locks them in that order."""
    league = None
    if league_key := _read_joined_league_key(connection, key):
        with suppress(NotFound):  # its link was replaced, or it was deleted, while this waited
            league = lock_league(connection, league_key)
    stored = lock_game(connection, key, allow_deleted=allow_deleted)
    # Read again, because nothing was locked the first time.
    if _read_joined_league_key(connection, key) != (league.key if league else None):
        raise Conflict("This game was added to a record or taken out of one just now. Try again.")
    return league, stored


def sync_league_with_game(
    connection: Connection, league: League | None, before: StoredGame, after: StoredGame
) -> StoredGame:
    """Brings the league into step with a game that was renamed, deleted or brought back. Raises Invalid."""
    if not league:
        return after
    if after.deleted and not before.deleted:
        return _withdraw(connection, league, after)
    if before.deleted and not after.deleted:
        return _rejoin(connection, league, after)
    if after.game.sides != before.game.sides:
        _reseat(connection, league, after)
    return after


def reassign_withdrawals(connection: Connection, league: League, old_id: int, new_id: int) -> None:
    """Gives one player's seats in deleted games to another, after a merge or a corrected spelling."""
    query = select(WithdrawalRow).where(
        WithdrawalRow.league_id == league.id, WithdrawalRow.seats.is_not(None)
    )
    for row in connection.execute(query).all():
        seats = []
        for side in row.seats:
            seats.append([new_id if player == old_id else player for player in side])
        if seats != row.seats:
            connection.execute(
                update(WithdrawalRow).where(WithdrawalRow.game_id == row.game_id).values(seats=seats)
            )


def update_family_name(
    connection: Connection, league: League, new_names: Mapping[str, str], changed_game: int | None = None
) -> None:
    """Renames a family's record, and retitles its games, if it is named after players who were renamed.

    `new_names` is by old name. `changed_game` is the id of a game that has its new version already.
    """
    if not league.family:
        return
    name = family_name_after_renames(league.name, league.roster.ids, new_names)
    if name == league.name:
        return
    update_league(connection, league, name=name)
    in_record = select(TableRow.game_id).join(MeetingRow).where(MeetingRow.league_id == league.id)
    games = update(GameRow).where(GameRow.id.in_(in_record), GameRow.title == league.name)
    connection.execute(games.where(GameRow.id != changed_game).values(version=GameRow.version + 1))
    connection.execute(games.values(title=name))


def _read_league_key(connection: Connection, game_id: int) -> str | None:
    """Returns the organiser's key of the league where the game has a table."""
    query = select(LeagueRow.key).join(MeetingRow).join(TableRow).where(TableRow.game_id == game_id)
    return connection.scalar(query)


def _read_joined_league_key(connection: Connection, game_key: str) -> str | None:
    """Returns the organiser's key of the league that the game has joined, or will rejoin if undeleted."""
    game = select(GameRow.id).where(GameRow.key == game_key, GameRow.organiser_key.is_(None))
    joined = select(MeetingRow.league_id).join(TableRow).where(TableRow.game_id.in_(game))
    withdrawn = select(WithdrawalRow.league_id).where(WithdrawalRow.game_id.in_(game))
    return connection.scalar(select(LeagueRow.key).where(LeagueRow.id.in_(joined.union(withdrawn))))


def _reseat(connection: Connection, before: League, stored: StoredGame) -> None:
    """Seats whoever the game names now. A name that leaves the roster by this was a misspelling."""
    old_seats = read_seats(connection, TableRow.game_id == stored.id)[stored.id]
    names = line_up(stored.game.rules, stored.game.sides)
    league = _delete_seats(connection, before, stored.id, staying=names)
    league, seats = _enrol(connection, league, names)
    replace_seats(connection, {stored.id: seats})
    old_players = [player for side in old_seats for player in side]
    new_ids = {player: player for player in old_players if player in league.roster.players}  # by old id
    for newcomer, replaced in who_replaced_whom(old_seats, seats).items():
        if replaced not in league.roster.players:
            new_ids[replaced] = newcomer
            if newcomer not in before.roster.players:  # so it is the same person, with a new spelling
                reassign_withdrawals(connection, league, replaced, newcomer)
    new_names = dict(zip(before.roster.names(new_ids), league.roster.names(new_ids.values()), strict=True))
    update_family_name(connection, league, new_names, changed_game=stored.id)


def _withdraw(connection: Connection, league: League, stored: StoredGame) -> StoredGame:
    """Takes a deleted game out of the league, and records its date and seats in case it is undeleted."""
    query = select(MeetingRow.day, TableRow.counts).join(TableRow).where(TableRow.game_id == stored.id)
    day, counts = connection.execute(query).one()
    seats = read_seats(connection, TableRow.game_id == stored.id)[stored.id]
    row = {"game_id": stored.id, "league_id": league.id, "day": day, "counts": counts, "seats": seats}
    connection.execute(insert(WithdrawalRow), row)
    return _remove_table(connection, league, stored)


def _rejoin(connection: Connection, league: League, stored: StoredGame) -> StoredGame:
    """Puts an undeleted game back in the league. If the league refuses it, the game comes back alone."""
    withdrawal = delete(WithdrawalRow).where(WithdrawalRow.game_id == stored.id)
    columns = WithdrawalRow.day, WithdrawalRow.counts, WithdrawalRow.seats
    day, counts, seats = connection.execute(withdrawal.returning(*columns)).one()
    if league.ended_on:
        return stored
    try:
        old_names = line_up(stored.game.rules, stored.game.sides)
        names = current_line_up(league.roster, old_names, seats)
        _add_table(connection, league, stored, day, names)
    except Invalid:
        return stored
    connection.execute(update(TableRow).where(TableRow.game_id == stored.id).values(counts=counts))
    if names != [list(side) for side in old_names]:
        league = read_league(connection, league.key)
        sync_games_with_meeting(connection, league, read_meeting(connection, league, day), "names")
    return read_game(connection, stored.key)


def _add_table(
    connection: Connection, league: League, stored: StoredGame, day: date, names: LineUp
) -> StoredGame:
    """Gives the game a table in that day's meeting, and the league's name as its title."""
    league, seats = _enrol(connection, league, names)
    meeting = read_meeting(connection, league, day)
    table = replace(next_table(meeting, seats), id=stored.id)
    meeting_id = save_meeting_row(connection, league, meeting)
    insert_tables(connection, [(meeting_id, table)])
    return _set_title(connection, stored, league.name)


def _remove_table(connection: Connection, league: League, stored: StoredGame) -> StoredGame:
    """Deletes the game's table and title, and the meeting too if it has no other table."""
    _delete_seats(connection, league, stored.id)
    table = delete(TableRow).where(TableRow.game_id == stored.id)
    meeting_id = connection.scalar(table.returning(TableRow.meeting_id))
    has_tables = exists().where(TableRow.meeting_id == meeting_id)
    connection.execute(delete(MeetingRow).where(MeetingRow.id == meeting_id, ~has_tables))
    return _set_title(connection, stored, "")


def _enrol(connection: Connection, league: League, names: LineUp) -> tuple[League, Seats]:
    """Adds any new names to the roster. Returns the league as it now is, and the players' seats."""
    league, _ = save_roster(connection, league, roster_with(league.roster, league.partners, names))
    return league, seats_of(league.roster, names)


def _delete_seats(connection: Connection, league: League, game_id: int, staying: LineUp = ()) -> League:
    """Deletes a game's seats, and returns the league as it then is.

    A family's roster is whoever has played, so a player with no other game is removed, as a mistyped name
    should be. But one who is `staying` in this game takes its spelling, and a retired one stays retired.
    """
    seats = delete(SeatRow).where(SeatRow.game_id == game_id)
    players = connection.scalars(seats.returning(SeatRow.player_id)).all()
    if not league.family:
        return league
    roster = league.roster
    spellings = {name_key(name): name for side in staying for name in side}
    for player in map(league.roster.player, _read_unreferenced_players(connection, players)):
        if name := spellings.get(name_key(player.name)):
            roster = put_player(roster, replace(player, name=name))
        elif not player.retired:
            roster = drop_player(roster, player.id)
    league, _ = save_roster(connection, league, roster)
    return league


def _read_unreferenced_players(connection: Connection, players: Iterable[int]) -> list[int]:
    """Returns those of these players to whom no seat, sit-out or stand-in refers."""
    query = select(PlayerRow.id).where(PlayerRow.id.in_(players))
    for column in (SeatRow.player_id, SitOutRow.player_id, StandInRow.absentee_id, StandInRow.guest_id):
        query = query.where(~exists().where(column == PlayerRow.id))
    return list(connection.scalars(query))


def _set_title(connection: Connection, stored: StoredGame, title: str) -> StoredGame:
    """Sets the game's title, with a new version so that its phones fetch it again."""
    version = next_version(stored.version)
    connection.execute(update(GameRow).where(GameRow.id == stored.id).values(title=title, version=version))
    return replace(stored, title=title, version=version)
