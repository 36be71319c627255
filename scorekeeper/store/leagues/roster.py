"""Stores changes to a league's roster."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from scorekeeper.league.meetings.double_booking import new_double_bookings, refuse_double_bookings
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.meetings.stand_ins import with_guests_by_id
from scorekeeper.league.merge_players import check_one_person, merge_duplicate, remove_unseated_player
from scorekeeper.league.roster import Player, Roster, change_player, enrol
from scorekeeper.league.seating.keep_apart import keep_apart_after_merge
from scorekeeper.store.leagues.joined_games import hand_over_withdrawals
from scorekeeper.store.leagues.keep_apart import read_apart, save_apart
from scorekeeper.store.leagues.league import League, reading_league, require_organiser, writing_league
from scorekeeper.store.leagues.meetings.read import read_meetings
from scorekeeper.store.leagues.meetings.save import save_meeting
from scorekeeper.store.leagues.meetings.table_games import sync_games_with_meeting
from scorekeeper.store.leagues.record_name import follow_renames
from scorekeeper.store.leagues.save_roster import save_roster


def add_players(key: str, lines: Sequence[str]) -> int:
    """Returns how many were new. In fixed pairs, a line such as “Ann & Bo” is a pair."""
    with writing_league(key) as (connection, league):
        return add_lines(connection, league, lines)


def add_lines(connection: Connection, league: League, lines: Sequence[str]) -> int:
    roster = enrol(league.roster, [league.partners.names_in(line) for line in lines])
    _, stored_ids = save_roster(connection, league, roster)
    return len(stored_ids)


def edit_player(key: str, changed: Player) -> None:
    """A new name reaches every game too. Raises Invalid."""
    with writing_league(key) as (connection, before):
        league, _ = save_roster(connection, before, change_player(before.roster, changed))
        old_name, new_name = before.roster.players[changed.id].name, league.roster.players[changed.id].name
        if new_name == old_name:
            return
        for stored in read_meetings(connection, league):
            meeting = with_guests_by_id(stored, before.roster)
            # The new name may be that of a guest who stood in at another table.
            bookings = new_double_bookings(meeting, meeting, league.roster, before.roster)
            refuse_double_bookings(bookings, league.roster, "name", "An initial will tell two people apart.")
            sync_games_with_meeting(connection, league, meeting, "names")
            save_meeting(connection, league, stored, meeting)
        follow_renames(connection, league, {old_name: new_name})


def check_merge(key: str, duplicate_id: int, kept_id: int) -> None:
    """Raises Invalid, as the merge would."""
    with reading_league(key) as (connection, league):
        meetings = read_meetings(connection, require_organiser(league))
    check_one_person(league.roster, meetings, duplicate_id, kept_id)


def merge_players(key: str, duplicate_id: int, kept_id: int) -> None:
    """Raises Invalid."""
    with writing_league(key) as (connection, league):
        before = read_meetings(connection, league)
        roster, after = merge_duplicate(league.roster, before, duplicate_id, kept_id)
        save_apart(
            connection, league, keep_apart_after_merge(read_apart(connection, league), duplicate_id, kept_id)
        )
        _save_without_player(connection, league, roster, before, after)
        hand_over_withdrawals(connection, league, duplicate_id, kept_id)
        duplicate, kept = league.roster.names((duplicate_id, kept_id))
        follow_renames(connection, replace(league, roster=roster), {duplicate: kept})


def remove_player(key: str, player_id: int) -> None:
    """Raises Conflict."""
    with writing_league(key) as (connection, league):
        if player_id in league.roster.players:
            before = read_meetings(connection, league)
            roster, after = remove_unseated_player(league.roster, before, player_id)
            _save_without_player(connection, league, roster, before, after)


def _save_without_player(
    connection: Connection,
    league: League,
    roster: Roster,
    before: Sequence[Meeting],
    after: Sequence[Meeting],
) -> None:
    """The meetings come first, because a player cannot be deleted while one of them has the player's id."""
    for old, new in zip(before, after, strict=True):
        save_meeting(connection, replace(league, roster=roster), old, new)
    save_roster(connection, league, roster)
