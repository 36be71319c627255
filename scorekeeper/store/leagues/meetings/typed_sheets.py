"""Stores the paper sheets and tally cards that the organiser types in."""

from collections.abc import Collection, Sequence
from datetime import date

from scorekeeper.errors import Conflict, Problem
from scorekeeper.league.meetings import typed_sheets
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.meetings.typed_sheets import Sheet, plan_sheet, with_newcomers
from scorekeeper.store.games.amendments import amend, with_final_totals
from scorekeeper.store.games.game import lock_game
from scorekeeper.store.leagues.league import League, reading_league, require_organiser, writing_league
from scorekeeper.store.leagues.meetings.read import read_meeting
from scorekeeper.store.leagues.meetings.save import lock_games, save_meeting
from scorekeeper.store.leagues.save_roster import save_roster
from scorekeeper.text.dates import check_date


def find_meeting_or_empty(key: str, day: date) -> tuple[League, Meeting]:
    """Returns the league and that day's meeting, which may have no tables. Only the organiser may ask."""
    with reading_league(key) as (connection, league):
        return league, read_meeting(connection, require_organiser(league), check_date(day))


def save_sheet(key: str, day: date, sheet: Sheet, confirmed: Collection[Problem]) -> bool:
    """Stores a sheet, with its newcomers and its meeting. Returns False if it was in already.

    Raises Invalid, or Conflict, as it does if there are questions besides those `confirmed`.
    """
    with writing_league(key) as (connection, league):
        lock_games(connection, league, check_date(day))
        meeting = read_meeting(connection, league, day)
        league, _ = save_roster(connection, league, with_newcomers(league.roster, league.partners, sheet))
        plan = plan_sheet(meeting, league.roster, sheet)
        if any(question not in confirmed for question in plan.questions):
            raise Conflict("The meeting changed just now, so this was not saved. Save it again.")
        save_meeting(connection, league, meeting, plan.meeting)
        totals = {table.position: table.totals for table in plan.tables}
        for table in read_meeting(connection, league, day).tables:
            if table.position in totals:
                stored = lock_game(connection, table.organiser_key or "")
                amend(connection, stored, with_final_totals(stored.game, totals[table.position]))
        return bool(plan.tables)


def remove_sheet(key: str, day: date, table_ids: Sequence[int]) -> None:
    """Removes a sheet's tables, and the meeting with its last one. Raises Conflict."""
    with writing_league(key) as (connection, league):
        lock_games(connection, league, day)
        meeting = read_meeting(connection, league, day)
        save_meeting(connection, league, meeting, typed_sheets.remove_sheet(meeting, table_ids))
