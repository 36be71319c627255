"""Reads what a meeting's bulletin is made from, and saves what the organiser adds to it."""

from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from pydantic import ValidationError
from sqlalchemy import Connection, select, update

from scorekeeper.league.bulletin.details import Details, likely_next_day, suggest_details
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.store.leagues.league import League, reading_league, writing_league
from scorekeeper.store.leagues.meetings.read import require_meeting
from scorekeeper.store.leagues.models import MeetingRow
from scorekeeper.store.leagues.season import Season, read_season


class StoredBulletin(NamedTuple):
    season: Season  # the whole of it, with any later meetings
    meeting: Meeting
    details: Details
    suggested: Details  # never printed until the organiser saves them


def find_bulletin(key: str, day: date) -> StoredBulletin:
    """Raises MeetingMoved or NotFound."""
    with reading_league(key) as (connection, league):
        meeting = require_meeting(connection, league, day)
        documents = _read_documents(connection, league)
        season = read_season(connection, league)
    earlier_days = [other for other, document in documents.items() if other < day and document]
    previous = _load_details(documents[max(earlier_days)]) if earlier_days else Details()
    has_next = not league.tournament and not league.ended_on
    next_day = likely_next_day(day, list(documents)) if has_next else None
    details = _load_details(documents[day])
    if details.next_day and details.next_day <= day:  # the meeting has been moved since
        details = details.model_copy(update={"next_day": None})
    return StoredBulletin(season, meeting, details, suggest_details(previous, next_day))


def save_details(key: str, day: date, details: Details) -> None:
    """Saves them even in a locked meeting. Raises Forbidden, MeetingMoved or NotFound."""
    document = None if details.is_empty else details.model_dump(mode="json")
    with writing_league(key) as (connection, league):
        meeting = require_meeting(connection, league, day)
        connection.execute(update(MeetingRow).where(MeetingRow.id == meeting.id).values(bulletin=document))


def season_through(season: Season, day: date) -> Season:
    """Returns a club's season as it stood at the end of that day."""
    return replace(
        season,
        games=[game for game in season.games if game.date <= day],
        credits=[credit for credit in season.credits if credit.date <= day],
        forfeit_days=[other for other in season.forfeit_days if other <= day],
    )


def _read_documents(connection: Connection, league: League) -> dict[date, Any]:
    query = select(MeetingRow.day, MeetingRow.bulletin).where(MeetingRow.league_id == league.id)
    return {row.day: row.bulletin for row in connection.execute(query)}


def _load_details(document: Any) -> Details:
    """Leaves out any part that is damaged, so that the results still print and the rest is kept."""
    if not isinstance(document, dict):
        return Details()
    try:
        return Details.model_validate(document)
    except ValidationError as error:
        damaged = {detail["loc"][0] for detail in error.errors()}
        return Details.model_validate({name: document[name] for name in document.keys() - damaged})
