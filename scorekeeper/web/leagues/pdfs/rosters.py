"""Serves the sign-in and attendance sheets."""

from collections import Counter
from datetime import date

from flask import Blueprint, Response

from scorekeeper.league.meetings.attendance import attendance
from scorekeeper.printing.layout.page import batches as even_batches
from scorekeeper.printing.layout.sign_in_sheet import sign_in_sheet
from scorekeeper.store.leagues.league import find_league
from scorekeeper.store.leagues.meetings.read import find_meetings
from scorekeeper.web.leagues.pdfs.chunks import (
    PAGES_PER_CHUNK,
    ROWS_PER_CHUNK,
    chunk,
    chunked_pdf_response,
    split,
)
from scorekeeper.web.printing import large_print

pages = Blueprint("roster_pdfs", __name__, url_prefix="/leagues/<key:key>")


@pages.get("/sign-in.pdf")
def sign_in(key: str) -> Response:
    league = find_league(key)
    sheet = sign_in_sheet([player.name for player in league.roster.active], league.name, large_print())
    chunks = []
    for batch in split(sheet.pages, PAGES_PER_CHUNK):
        chunks.append(chunk("sign_in", league=league, pages=batch, large_names=sheet.large_names))
    return chunked_pdf_response(f"{league.name} sign-in sheet", chunks)


@pages.get("/attendance.pdf")
def attendance_sheet(key: str) -> Response:
    """Prints who came on each date. A long season goes on over further pages, each with the names again."""
    league, meetings = find_meetings(key)
    rows = attendance(league.roster, meetings)
    head_counts: Counter[date] = Counter()
    for row in rows:
        head_counts.update(row.days)
    days_per_page = 7 if large_print() else 13
    day_batches = even_batches([meeting.day for meeting in meetings], days_per_page) or [[]]
    row_batches = split(rows, ROWS_PER_CHUNK) or [[]]
    context = {"league": league, "head_counts": head_counts}
    chunks = []
    for days in day_batches:
        for batch in row_batches:
            is_last = batch is row_batches[-1]
            chunks.append(chunk("attendance", days=days, rows=batch, is_last=is_last, **context))
    return chunked_pdf_response(f"{league.name} attendance", chunks)
