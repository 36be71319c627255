"""Games that were started by themselves, and count in a league.

Such a game has no organiser's key. It stays its players' own, and its table follows what they do to it.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection, delete, exists, insert, select, update

from scorekeeper.errors import Conflict, Forbidden, Invalid, NotFound, Problem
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
from scorekeeper.store.leagues.league import League, lock_league, read_league, writing_league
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
from scorekeeper.store.leagues.record_name import follow_renames
from scorekeeper.store.leagues.save_roster import save_roster
from scorekeeper.store.models import GameRow
from scorekeeper.text.dates import check_date
from scorekeeper.text.names import name_key


def join_league(league_key: str, game_key: str, day: date | None = None) -> None:
    """On the day that the game began, unless another is given. Twice adds nothing. Raises Refused."""
    with writing_league(league_key) as (connection, league):
        join(connection, league, lock_game(connection, game_key), day)


def join(connection: Connection, league: League, stored: StoredGame, day: date | None = None) -> StoredGame:
    """The caller holds the league, and then the game."""
    day = check_date(day or date_of(stored.created))
    counted_in = league_key_of(connection, stored.id)
    if counted_in == league.key:
        return stored
    if counted_in:
        raise Conflict(Problem("game", "This game counts in another record or league already."))
    if read_meeting(connection, league, day).locked:
        raise Conflict(Problem("date", "That date's meeting is locked. Unlock it before you add a game."))
    return _seat(connection, league, stored, day, line_up(stored.game.rules, stored.game.sides))


def leave_league(game_key: str) -> None:
    """The game stays as it is, and counts nowhere. Raises Forbidden or NotFound."""
    with writing() as connection:
        league, stored = lock_game_and_league(connection, game_key)
        if stored.in_league:
            raise Forbidden("This game belongs to a league. Its organiser can leave it out of the standings.")
        if league:
            _unseat(connection, league, stored)


def league_key_of(connection: Connection, game_id: int) -> str | None:
    """The organiser's key of the league where the game has a table."""
    query = select(LeagueRow.key).join(MeetingRow).join(TableRow).where(TableRow.game_id == game_id)
    return connection.scalar(query)


def withdrawn_from(game_key: str) -> str | None:
    """The name of the league where a deleted game counted."""
    query = select(LeagueRow.name).join(WithdrawalRow).join(GameRow).where(GameRow.key == game_key)
    with reading() as connection:
        return connection.scalar(query)


def lock_game_and_league(
    connection: Connection, key: str, even_deleted: bool = False
) -> tuple[League | None, StoredGame]:
    """As `lock_game`, after any league that it has joined: every writer takes the two in that order."""
    league = None
    if league_key := _joined_league_key(connection, key):
        with suppress(NotFound):  # its link was replaced, or it was deleted, while this waited
            league = lock_league(connection, league_key)
    stored = lock_game(connection, key, even_deleted)
    # Asked again, because nothing was held the first time.
    if _joined_league_key(connection, key) != (league.key if league else None):
        raise Conflict("This game was added to a record or taken out of one just now. Try again.")
    return league, stored


def _joined_league_key(connection: Connection, game_key: str) -> str | None:
    """The organiser's key of the league that the game has joined, or will come back to once undeleted."""
    game = select(GameRow.id).where(GameRow.key == game_key, GameRow.organiser_key.is_(None))
    counts_in = select(MeetingRow.league_id).join(TableRow).where(TableRow.game_id.in_(game))
    counted_in = select(WithdrawalRow.league_id).where(WithdrawalRow.game_id.in_(game))
    return connection.scalar(select(LeagueRow.key).where(LeagueRow.id.in_(counts_in.union(counted_in))))


def sync_league_with_game(
    connection: Connection, league: League | None, before: StoredGame, after: StoredGame
) -> StoredGame:
    """Brings the league into step with a game that was renamed, deleted or brought back. Raises Invalid."""
    if not league:
        return after
    if after.deleted and not before.deleted:
        return _withdraw(connection, league, after)
    if before.deleted and not after.deleted:
        return _bring_back(connection, league, after)
    if after.game.sides != before.game.sides:
        _reseat(connection, league, after)
    return after


def hand_over_withdrawals(connection: Connection, league: League, old_id: int, new_id: int) -> None:
    """After a merge or a new spelling: the old player's deleted games will come back as the new one's."""
    query = select(WithdrawalRow).where(
        WithdrawalRow.league_id == league.id, WithdrawalRow.seats.is_not(None)
    )
    for row in connection.execute(query).all():
        seats = [[new_id if player == old_id else player for player in side] for side in row.seats]
        if seats != row.seats:
            connection.execute(
                update(WithdrawalRow).where(WithdrawalRow.game_id == row.game_id).values(seats=seats)
            )


def _reseat(connection: Connection, before: League, stored: StoredGame) -> None:
    """Seats whoever the game names now. A name that leaves the roster by this was a misspelling."""
    old_seats = read_seats(connection, TableRow.game_id == stored.id)[stored.id]
    names = line_up(stored.game.rules, stored.game.sides)
    league, seats = _enrol(connection, _empty_seats(connection, before, stored.id, names), names)
    replace_seats(connection, {stored.id: seats})
    new_ids = {player: player for side in old_seats for player in side if player in league.roster.players}
    for newcomer, replaced in who_replaced_whom(old_seats, seats).items():
        if replaced not in league.roster.players:
            new_ids[replaced] = newcomer
            if newcomer not in before.roster.players:  # so it is one person, spelt anew
                hand_over_withdrawals(connection, league, replaced, newcomer)
    new_names = dict(zip(before.roster.names(new_ids), league.roster.names(new_ids.values()), strict=True))
    follow_renames(connection, league, new_names, stored.id)


def _withdraw(connection: Connection, league: League, stored: StoredGame) -> StoredGame:
    place = select(MeetingRow.day, TableRow.counts).join(TableRow).where(TableRow.game_id == stored.id)
    day, counts = connection.execute(place).one()
    seats = read_seats(connection, TableRow.game_id == stored.id)[stored.id]
    row = {"game_id": stored.id, "league_id": league.id, "day": day, "counts": counts, "seats": seats}
    connection.execute(insert(WithdrawalRow), row)
    return _unseat(connection, league, stored)


def _bring_back(connection: Connection, league: League, stored: StoredGame) -> StoredGame:
    """If the league cannot take the game any more, the game comes back without it."""
    withdrawal = delete(WithdrawalRow).where(WithdrawalRow.game_id == stored.id)
    columns = WithdrawalRow.day, WithdrawalRow.counts, WithdrawalRow.seats
    day, counts, seats = connection.execute(withdrawal.returning(*columns)).one()
    try:
        old_names = line_up(stored.game.rules, stored.game.sides)
        names = current_line_up(league.roster, old_names, seats)
        _seat(connection, league, stored, day, names)
    except Invalid:
        return stored
    connection.execute(update(TableRow).where(TableRow.game_id == stored.id).values(counts=counts))
    if names != [list(side) for side in old_names]:
        league = read_league(connection, league.key)
        sync_games_with_meeting(connection, league, read_meeting(connection, league, day), "names")
    return read_game(connection, stored.key)


def _seat(connection: Connection, league: League, stored: StoredGame, day: date, names: LineUp) -> StoredGame:
    league, seats = _enrol(connection, league, names)
    meeting = read_meeting(connection, league, day)
    table = replace(next_table(meeting, seats), id=stored.id)
    insert_tables(connection, [(save_meeting_row(connection, league, meeting), table)])
    return _entitle(connection, stored, league.name)


def _unseat(connection: Connection, league: League, stored: StoredGame) -> StoredGame:
    _empty_seats(connection, league, stored.id)
    table = delete(TableRow).where(TableRow.game_id == stored.id)
    meeting_id = connection.scalar(table.returning(TableRow.meeting_id))
    has_tables = exists().where(TableRow.meeting_id == meeting_id)
    connection.execute(delete(MeetingRow).where(MeetingRow.id == meeting_id, ~has_tables))
    return _entitle(connection, stored, "")


def _enrol(connection: Connection, league: League, names: LineUp) -> tuple[League, Seats]:
    league, _ = save_roster(connection, league, roster_with(league.roster, league.partners, names))
    return league, seats_of(league.roster, names)


def _empty_seats(connection: Connection, league: League, game_id: int, staying: LineUp = ()) -> League:
    """A family's roster is whoever has played, so a mistyped name goes with its only game.

    One who is `staying` in that game takes its spelling, and one marked as no longer playing keeps the mark.
    """
    seats = delete(SeatRow).where(SeatRow.game_id == game_id)
    players = connection.scalars(seats.returning(SeatRow.player_id)).all()
    if not league.family:
        return league
    roster = league.roster
    spellings = {name_key(name): name for side in staying for name in side}
    for player in map(league.roster.player, _never_placed(connection, players)):
        if name := spellings.get(name_key(player.name)):
            roster = put_player(roster, replace(player, name=name))
        elif not player.retired:
            roster = drop_player(roster, player.id)
    return save_roster(connection, league, roster)[0]


def _never_placed(connection: Connection, players: Iterable[int]) -> list[int]:
    query = select(PlayerRow.id).where(PlayerRow.id.in_(players))
    for column in (SeatRow.player_id, SitOutRow.player_id, StandInRow.absentee_id, StandInRow.guest_id):
        query = query.where(~exists().where(column == PlayerRow.id))
    return list(connection.scalars(query))


def _entitle(connection: Connection, stored: StoredGame, title: str) -> StoredGame:
    """The new version makes the game's phones fetch it again."""
    version = next_version(stored.version)
    connection.execute(update(GameRow).where(GameRow.id == stored.id).values(title=title, version=version))
    return replace(stored, title=title, version=version)
