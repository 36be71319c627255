"""Serves the season book."""

from collections.abc import Iterator, Sequence

from flask import Blueprint, Response

from scorekeeper.league.meetings.finals import lacks_champion
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.store.leagues.season import Season, find_season_and_meetings
from scorekeeper.web.leagues.pdfs.chunks import (
    PAGES_PER_CHUNK,
    Chunk,
    MeetingTable,
    chunk,
    chunked_pdf_response,
    split,
    table_chunks,
)
from scorekeeper.web.leagues.pdfs.results import standings_chunks
from scorekeeper.web.leagues.standings_layout import standings_table

pages = Blueprint("season_book", __name__, url_prefix="/leagues/<key:key>")


@pages.get("/season.pdf")
def pdf(key: str) -> Response:
    season, meetings = find_season_and_meetings(key)
    tables: list[MeetingTable] = []
    for meeting in meetings:
        tables += [(meeting, table) for table in meeting.tables if table.has_result and not table.unopposed]
    chunks = [_cover_chunk(season, meetings)] if season.result_days else []
    chunks += standings_chunks(season)
    chunks += table_chunks("season_games", season.league, _split_by_pages(tables))
    with_unopposed = [meeting for meeting in meetings if any(table.unopposed for table in meeting.tables)]
    for batch in split(with_unopposed, PAGES_PER_CHUNK):  # a large club's date takes a page
        chunks.append(chunk("season_scores", league=season.league, meetings=batch))
    return chunked_pdf_response(f"{season.league.name} season", chunks)


def _cover_chunk(season: Season, meetings: Sequence[Meeting]) -> Chunk:
    """Returns the season book's cover.

    Nobody is called champion until the latest meeting is over, and any tournament's final has made one.
    """
    latest = meetings[-1]
    still_playing = bool(latest.unfinished) and not latest.locked
    awaiting_final = season.league.tournament and lacks_champion(latest)
    standings = standings_table(season.league, season.standings)
    return chunk("cover", season=season, standings=standings, under_way=still_playing or awaiting_final)


def _split_by_pages(tables: Sequence[MeetingTable]) -> Iterator[list[MeetingTable]]:
    """Splits the season book's games into batches of about the same number of pages."""
    batch: list[MeetingTable] = []
    page_count = 0.0
    for meeting, table in tables:
        batch.append((meeting, table))
        page_count += 1 if table.has_rounds else 1 / 8  # totals alone take much less than a sheet of rounds
        if page_count >= PAGES_PER_CHUNK:
            yield batch
            batch, page_count = [], 0
    if batch:
        yield batch
