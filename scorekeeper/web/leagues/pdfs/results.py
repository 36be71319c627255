"""Serves the season's standings and a meeting's results."""

from datetime import date

from flask import Blueprint, Response

from scorekeeper.league.standings.highs import season_highs
from scorekeeper.store.leagues.meetings.read import find_meeting
from scorekeeper.store.leagues.season import Season, find_season
from scorekeeper.text.dates import format_date
from scorekeeper.web.leagues.meetings.winners import winners_of
from scorekeeper.web.leagues.pdfs.chunks import ROWS_PER_CHUNK, Chunk, chunk, chunked_pdf_response, split
from scorekeeper.web.leagues.standings_layout import standings_table

pages = Blueprint("result_pdfs", __name__, url_prefix="/leagues/<key:key>")


@pages.get("/standings.pdf")
def standings(key: str) -> Response:
    season = find_season(key)
    return chunked_pdf_response(f"{season.league.name} standings", standings_chunks(season))


@pages.get("/meetings/<day:day>/results.pdf")
def results(key: str, day: date) -> Response:
    league, meeting = find_meeting(key, day)
    tables = [table for table in meeting.tables if not table.unopposed]
    batches = split(tables, ROWS_PER_CHUNK // 2) or [[]]
    context = {"league": league, "meeting": meeting}
    chunks = []
    for batch in batches:
        winners = winners_of(league, meeting) if batch is batches[0] else None
        is_last = batch is batches[-1]
        chunks.append(chunk("results", tables=batch, winners=winners, is_last=is_last, **context))
    return chunked_pdf_response(f"{league.name} results, {format_date(day)}", chunks)


def standings_chunks(season: Season) -> list[Chunk]:
    """Returns the season's standings, with the season's highs after the last row."""
    standings = standings_table(season.league, season.standings)
    batches = split(standings.rows, ROWS_PER_CHUNK) or [[]]
    chunks = []
    for batch in batches:
        highs = season_highs(season.games) if batch is batches[-1] else []
        chunks.append(chunk("standings", season=season, standings=standings, rows=batch, highs=highs))
    return chunks
