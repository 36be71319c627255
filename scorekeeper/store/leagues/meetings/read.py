"""Reads a league's meetings. A league meets once on any date."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, exists, func, select
from sqlalchemy.orm import aliased

from scorekeeper.errors import Forbidden, NotFound
from scorekeeper.league.meetings.clock import Clock
from scorekeeper.league.meetings.meeting import Meeting, Person, Seats, Table
from scorekeeper.league.results import is_counted
from scorekeeper.store.database.connection import reading
from scorekeeper.store.games.game import StoredGame
from scorekeeper.store.leagues.league import League, reading_league, require_organiser
from scorekeeper.store.leagues.models import LeagueRow, MeetingRow, SeatRow, SitOutRow, StandInRow, TableRow
from scorekeeper.store.models import GameRow, RevisionRow
from scorekeeper.text.dates import format_date

Condition = ColumnElement[bool]  # on MeetingRow

MEETINGS_AND_GAMES = MeetingRow.__table__.join(TableRow.__table__).join(GameRow.__table__)
ORDER_OF_PLAY = (MeetingRow.day, TableRow.game_number.nulls_first(), TableRow.table_number)

_TABLES = (
    select(
        TableRow,
        *(GameRow.key, GameRow.organiser_key, GameRow.watch_key, GameRow.version),
        *(GameRow.round, GameRow.totals, GameRow.round_scores, GameRow.ended_early),
    )
    .select_from(MEETINGS_AND_GAMES)
    .order_by(*ORDER_OF_PLAY)
)
_SEATS = (
    select(SeatRow.game_id, SeatRow.side, SeatRow.player_id)
    .join(TableRow)
    .join(MeetingRow)
    .order_by(SeatRow.game_id, SeatRow.side, SeatRow.position)
)
_later = aliased(RevisionRow)
_ENTRIES_OF_UNFINISHED = (
    select(RevisionRow.game_id, RevisionRow.entry, RevisionRow.partial)
    .select_from(MEETINGS_AND_GAMES.join(RevisionRow))
    .where(GameRow.round.is_not(None), RevisionRow.entry.is_not(None))
    .where(
        ~exists().where(
            _later.game_id == RevisionRow.game_id,
            _later.round == RevisionRow.round,
            _later.side == RevisionRow.side,
            _later.revision > RevisionRow.revision,
        )
    )
)


class MeetingMoved(NotFound):
    """Raised for a date from which the meeting was moved. `day` is its date now."""

    def __init__(self, day: date) -> None:
        super().__init__(f"That meeting is now on {format_date(day)}.")
        self.day = day


class MeetingListing(NamedTuple):
    day: date
    locked: bool
    tables: int
    finished: int


def find_meeting(key: str, day: date) -> tuple[League, Meeting]:
    """Returns the league and its meeting on that day. Raises MeetingMoved or NotFound."""
    with reading_league(key) as (connection, league):
        return league, require_meeting(connection, league, day)


def find_meeting_as_organiser(key: str, day: date) -> tuple[League, Meeting]:
    """Does what `find_meeting` does, but raises Forbidden unless the key is the organiser's."""
    with reading_league(key) as (connection, league):
        return league, require_meeting(connection, require_organiser(league), day)


def find_last_seated(key: str) -> tuple[League, Meeting | None]:
    """Returns the league and its latest meeting that has numbered games. Only the organiser may ask."""
    with reading_league(key) as (connection, league):
        require_organiser(league)
        query = select(func.max(MeetingRow.day)).join(TableRow).where(TableRow.game_number.is_not(None))
        day = connection.scalar(query.where(MeetingRow.league_id == league.id))
        return league, read_meeting(connection, league, day) if day else None


def find_meeting_listings(key: str) -> tuple[League, list[MeetingListing]]:
    with reading_league(key) as (connection, league):
        return league, read_meeting_listings(connection, league)


def find_meetings(key: str) -> tuple[League, list[Meeting]]:
    """Returns the league and all its meetings with their tables, oldest first."""
    with reading_league(key) as (connection, league):
        return league, read_meetings(connection, league)


def find_meeting_of_game(stored: StoredGame, known: Collection[str]) -> tuple[str, date]:
    """Returns the key of a game's league, and the day of its meeting. Raises Forbidden or NotFound.

    It is the organiser's key if that is among the device's `known` keys, and otherwise the public key.
    """
    query = (
        select(LeagueRow.key, LeagueRow.watch_key, LeagueRow.link_replaced, MeetingRow.day)
        .join_from(TableRow, MeetingRow)
        .join(LeagueRow)
        .where(TableRow.game_id == stored.id)
    )
    with reading() as connection:
        row = connection.execute(query).first()
    if not row:
        raise NotFound("This game is not part of a league.")
    if row.key in known:
        return row.key, row.day
    if stored.predates(row.link_replaced) and row.watch_key not in known:
        raise Forbidden("The link to the standings has been replaced. Ask for the new one, and open it here.")
    return row.watch_key, row.day


def read_meeting_listings(
    connection: Connection, league: League, limit: int | None = None
) -> list[MeetingListing]:
    """Returns each meeting's day and counts of tables, the latest first."""
    seated_by_league = MeetingRow.league_id == league.id
    latest = select(MeetingRow.id).where(seated_by_league).order_by(MeetingRow.day.desc()).limit(limit)
    finished = func.count().filter(GameRow.round.is_(None) | TableRow.forfeited.is_not(None))
    query = (
        select(MeetingRow.day, MeetingRow.locked, func.count(), finished)
        .select_from(MEETINGS_AND_GAMES)
        .where(MeetingRow.id.in_(latest))
        .group_by(MeetingRow.id)
        .order_by(MeetingRow.day.desc())
    )
    return list(map(MeetingListing._make, connection.execute(query)))


def require_meeting(connection: Connection, league: League, day: date) -> Meeting:
    """Reads the meeting on that day. Raises MeetingMoved or NotFound if there is none."""
    meeting = read_meeting(connection, league, day)
    if meeting.tables:
        return meeting
    query = select(MeetingRow.day, MeetingRow.former_days).where(MeetingRow.league_id == league.id)
    for new_day, former_days in connection.execute(query).all():
        if day.isoformat() in former_days:
            raise MeetingMoved(new_day)
    raise NotFound("This league has no meeting on that date.")


def read_meeting(connection: Connection, league: League, day: date) -> Meeting:
    """Returns the meeting on that day.

    If there is none, returns an empty one, which is stored once it has tables.
    """
    meetings = read_meetings(connection, league, MeetingRow.day == day)
    return meetings[0] if meetings else Meeting(day)


def read_meetings(connection: Connection, league: League, *conditions: Condition) -> list[Meeting]:
    """Returns the meetings that match, oldest first.

    It takes the same number of queries for any number of them.
    """
    condition = and_(MeetingRow.league_id == league.id, *conditions)
    tables = _read_tables(connection, league, condition)
    sit_outs = read_sit_outs(connection, condition)
    stand_ins = _read_stand_ins(connection, condition)
    clocks = _read_clocks(connection, condition)
    pairs = _read_pairs_of_sitters(connection, condition) if league.partners.fixed and sit_outs else []
    meetings = []
    for row in connection.execute(select(MeetingRow).where(condition).order_by(MeetingRow.day)):
        sitting_out = {player for players in sit_outs[row.id].values() for player in players}
        meeting = Meeting(
            day=row.day,
            tables=tables[row.id],
            sit_outs=sit_outs[row.id],
            stand_ins=stand_ins[row.id],
            locked=row.locked,
            former_days=[date.fromisoformat(day) for day in row.former_days],
            id=row.id,
            clocks=clocks[row.id],
            pairs_sitting_out=[pair for pair in pairs if sitting_out.issuperset(pair)],
            planned_games=row.planned_games,
            has_final=row.has_final,
            seating_method=row.seating_method,
        )
        meetings.append(meeting)
    return meetings


def read_seats(connection: Connection, condition: Condition) -> dict[int, Seats]:
    """Returns the seats at every table of the meetings that match, by the table's id."""
    tables: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for table_id, side, player_id in connection.execute(_SEATS.where(condition)).all():
        tables[table_id].setdefault(side, []).append(player_id)
    return {table_id: tuple(map(tuple, sides.values())) for table_id, sides in tables.items()}


def read_sit_outs(connection: Connection, condition: Condition) -> dict[int, dict[int, list[int]]]:
    """Returns the ids of the players who sit out, by the meeting's id and then by game number."""
    sit_outs: dict[int, dict[int, list[int]]] = defaultdict(dict)
    query = select(SitOutRow).join(MeetingRow).order_by(SitOutRow.game_number, SitOutRow.position)
    for row in connection.execute(query.where(condition)):
        sit_outs[row.meeting_id].setdefault(row.game_number, []).append(row.player_id)
    return sit_outs


def _read_pairs_of_sitters(connection: Connection, condition: Condition) -> list[tuple[int, int]]:
    """Returns the pairs, seated on any date, whose first player sits out at one of these meetings."""
    sitters = select(SitOutRow.player_id).join(MeetingRow).where(condition)
    partner = aliased(SeatRow)
    beside = and_(partner.game_id == SeatRow.game_id, partner.side == SeatRow.side, partner.position == 1)
    query = select(SeatRow.player_id, partner.player_id).join(partner, beside).distinct()
    query = query.where(SeatRow.position == 0, SeatRow.player_id.in_(sitters))
    return sorted((first, second) for first, second in connection.execute(query))


def _read_stand_ins(connection: Connection, condition: Condition) -> dict[int, dict[int, dict[int, Person]]]:
    """Returns the guests by the meeting's id, then by game number, then by the absentee's id."""
    stand_ins: dict[int, dict[int, dict[int, Person]]] = defaultdict(dict)
    for row in connection.execute(select(StandInRow).join(MeetingRow).where(condition)):
        guests = stand_ins[row.meeting_id].setdefault(row.game_number, {})
        guests[row.absentee_id] = row.guest_id or row.guest_name
    return stand_ins


def _read_clocks(connection: Connection, condition: Condition) -> dict[int, dict[int, Clock]]:
    """Returns the clocks by the meeting's id and then by game number.

    Each table's game carries its clock, which is how it reaches the phones.
    """
    clocks: dict[int, dict[int, Clock]] = defaultdict(dict)
    query = select(MeetingRow.id, TableRow.game_number, GameRow.clock).select_from(MEETINGS_AND_GAMES)
    for row in connection.execute(query.where(condition, GameRow.clock.is_not(None))):
        clocks[row.id][row.game_number] = Clock(**row.clock)
    return clocks


def _read_tables(connection: Connection, league: League, condition: Condition) -> dict[int, list[Table]]:
    """Returns the tables in the order of play, by the meeting's id."""
    seats = read_seats(connection, condition)
    under_way = set()
    for game_id, entry, partial in connection.execute(_ENTRIES_OF_UNFINISHED.where(condition)):
        if not partial or any((entry or {}).values()):  # a stray + and − leaves a note with nothing in it
            under_way.add(game_id)
    tables: dict[int, list[Table]] = defaultdict(list)
    for row in connection.execute(_TABLES.where(condition)):
        table = _table_from_row(league, row, seats[row.game_id], under_way=row.game_id in under_way)
        tables[row.meeting_id].append(table)
    return tables


def _table_from_row(league: League, row: Any, seats: Seats, under_way: bool) -> Table:
    finished = row.round is None
    has_rounds = any(row.round_scores)
    forfeited = tuple(row.forfeited or ())
    counted = is_counted(row.counts, row.ended_early, has_rounds, league.count_ended_early)
    return Table(
        game_number=row.game_number,
        table_number=row.table_number,
        seats=seats,
        given_name=row.given_name,
        stage=row.stage,
        forfeited=forfeited,
        id=row.game_id,
        key=row.key if league.is_organiser else None,
        organiser_key=(row.organiser_key or row.key) if league.is_organiser else None,
        watch_key=row.watch_key,
        joined=row.organiser_key is None,
        version=row.version,
        round=row.round,
        totals=row.totals,
        started=finished or under_way or bool(forfeited),
        has_rounds=has_rounds,
        ended_early=row.ended_early,
        totals_in_standings=finished and counted and not forfeited,
    )
