"""Serves a league's PDFs: standings, sign-in and attendance sheets, results, packets and the season book.

A long PDF is printed in chunks of a few pages. Each chunk is a function that renders their HTML.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import Any, TypeVar

from flask import Blueprint, Response, render_template, request

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.meetings.attendance import attendance
from scorekeeper.league.meetings.finals import lacks_champion
from scorekeeper.league.meetings.itineraries import itineraries
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.standings.highs import season_highs
from scorekeeper.printing.layout.page import batches as even_batches
from scorekeeper.printing.layout.sign_in_sheet import sign_in_sheet
from scorekeeper.store.games.game import find_game
from scorekeeper.store.leagues.league import League, find_league
from scorekeeper.store.leagues.meetings.read import find_meeting, find_meeting_as_organiser, find_meetings
from scorekeeper.store.leagues.season import Season, find_season, find_season_and_meetings
from scorekeeper.text.dates import format_date
from scorekeeper.text.numbers import parse_number
from scorekeeper.web.leagues.meetings.winners import winners_of
from scorekeeper.web.leagues.standings_layout import standings_table
from scorekeeper.web.printing import large_print, long_pdf_response, pdf_response
from scorekeeper.web.support.urls import public_url

pages = Blueprint("league_pdfs", __name__, url_prefix="/leagues/<key:key>")

T = TypeVar("T")
Chunk = Callable[[], str]
MeetingTable = tuple[Meeting, Table]

_STYLESHEET = "css/league-print.css"
_PAGES_PER_CHUNK = 5
_ROWS_PER_CHUNK = 180
_SLIPS_PER_CHUNK = 24  # whole pages, whether two, three or four fit on one
_PACKET_PARTS = ("seating", "sheets", "slips", "cards")


@pages.app_template_global()
def default_packet_parts() -> set[str]:
    return {"seating", "slips"}


@pages.get("/standings.pdf")
def standings(key: str) -> Response:
    season = find_season(key)
    return _pdf(f"{season.league.name} standings", _standings_chunks(season))


@pages.get("/sign-in.pdf")
def sign_in(key: str) -> Response:
    league = find_league(key)
    sheet = sign_in_sheet([player.name for player in league.roster.active], league.name, large_print())
    chunks = []
    for batch in _split(sheet.pages, _PAGES_PER_CHUNK):
        chunks.append(_chunk("sign_in", league=league, pages=batch, large_names=sheet.large_names))
    return _pdf(f"{league.name} sign-in sheet", chunks)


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
    row_batches = _split(rows, _ROWS_PER_CHUNK) or [[]]
    context = {"league": league, "head_counts": head_counts}
    chunks = []
    for days in day_batches:
        for batch in row_batches:
            is_last = batch is row_batches[-1]
            chunks.append(_chunk("attendance", days=days, rows=batch, is_last=is_last, **context))
    return _pdf(f"{league.name} attendance", chunks)


@pages.get("/meetings/<day:day>/results.pdf")
def results(key: str, day: date) -> Response:
    league, meeting = find_meeting(key, day)
    tables = [table for table in meeting.tables if not table.unopposed]
    batches = _split(tables, _ROWS_PER_CHUNK // 2) or [[]]
    context = {"league": league, "meeting": meeting}
    chunks = []
    for batch in batches:
        winners = winners_of(league, meeting) if batch is batches[0] else None
        is_last = batch is batches[-1]
        chunks.append(_chunk("results", tables=batch, winners=winners, is_last=is_last, **context))
    return _pdf(f"{league.name} results, {format_date(day)}", chunks)


@pages.get("/meetings/<day:day>/packet.pdf")
def packet(key: str, day: date) -> Response:
    """Prints the requested parts of a meeting's packet, from `?first_game=` on."""
    league, meeting = find_meeting_as_organiser(key, day)
    games = _requested_games(meeting)
    parts = _requested_parts()
    players = itineraries(meeting, league.roster, games)
    tables: list[MeetingTable] = []
    for number in games:
        tables += [(meeting, table) for table in meeting.games[number]]

    context = {"league": league, "meeting": meeting}
    chunks = []
    if "seating" in parts:
        games_per_page = 2 if large_print() else 3
        for page_games in _split(games, games_per_page):
            for batch in _split(players, _ROWS_PER_CHUNK):
                chunks.append(_chunk("seating", players=batch, games=page_games, **context))
    if "sheets" in parts:
        chunks += _table_chunks("table_sheets", league, _split(tables, _PAGES_PER_CHUNK))
    if "slips" in parts:
        chunks += _table_chunks("table_slips", league, _split(tables, _SLIPS_PER_CHUNK))
    if "cards" in parts:
        # Whole pages of cards, whether two, four, six or eight fit on one.
        cards_per_chunk = 24 if len(games) <= 8 else 6
        for batch in _split(players, cards_per_chunk):
            chunks.append(_chunk("tally_cards", players=batch, games=games, **context))
    return _pdf(f"{league.name} packet, {format_date(day)}", chunks)


@pages.get("/season.pdf")
def season_book(key: str) -> Response:
    season, meetings = find_season_and_meetings(key)
    tables: list[MeetingTable] = []
    for meeting in meetings:
        tables += [(meeting, table) for table in meeting.tables if table.has_result and not table.unopposed]
    chunks = [_cover_chunk(season, meetings)] if season.result_days else []
    chunks += _standings_chunks(season)
    chunks += _table_chunks("season_games", season.league, _split_by_pages(tables))
    with_unopposed = [meeting for meeting in meetings if any(table.unopposed for table in meeting.tables)]
    for batch in _split(with_unopposed, _PAGES_PER_CHUNK):  # a large club's date takes a page
        chunks.append(_chunk("season_scores", league=season.league, meetings=batch))
    return _pdf(f"{season.league.name} season", chunks)


def _requested_games(meeting: Meeting) -> list[int]:
    """Returns the numbers of the meeting's games from `?first_game=` on. Raises Invalid."""
    first_game = parse_number(request.args.get("first_game", "1")) or 0
    if not 1 <= first_game <= meeting.last_game_number:
        message = f"Choose a first game that is seated. There are {meeting.last_game_number}."
        raise Invalid(Problem("first_game", message))
    return [number for number in meeting.games if number >= first_game]


def _requested_parts() -> set[str]:
    """Returns the packet's parts from `?parts=`, given once with commas or once for each. Raises Invalid."""
    if "parts" not in request.args:
        return default_packet_parts()
    text = " ".join(request.args.getlist("parts"))
    parts = set(text.replace(",", " ").lower().split())
    if not parts:
        raise Invalid(Problem("parts", "Every part of the packet is left out. Choose at least one."))
    if not parts.issubset(_PACKET_PARTS):
        raise Invalid(Problem("parts", f"The packet's parts are {', '.join(_PACKET_PARTS)}."))
    return parts


def _pdf(title: str, chunks: Sequence[Chunk]) -> Response:
    """Prints the chunks as one PDF. Each is rendered only when the printer is ready for it."""
    if len(chunks) == 1:
        return pdf_response(title, chunks[0](), _STYLESHEET)
    return long_pdf_response(title, (chunk() for chunk in chunks), len(chunks), _STYLESHEET)


def _chunk(template: str, **context: Any) -> Chunk:
    return partial(render_template, f"pdf/league/{template}.html", **context)


def _cover_chunk(season: Season, meetings: Sequence[Meeting]) -> Chunk:
    """Returns the season book's cover.

    Nobody is called champion until the latest meeting is over, and any tournament's final has made one.
    """
    latest = meetings[-1]
    still_playing = bool(latest.unfinished) and not latest.locked
    awaiting_final = season.league.tournament and lacks_champion(latest)
    standings = standings_table(season.league, season.standings)
    return _chunk("cover", season=season, standings=standings, under_way=still_playing or awaiting_final)


def _standings_chunks(season: Season) -> list[Chunk]:
    """Returns the season's standings, with the season's highs after the last row."""
    standings = standings_table(season.league, season.standings)
    batches = _split(standings.rows, _ROWS_PER_CHUNK) or [[]]
    chunks = []
    for batch in batches:
        highs = season_highs(season.games) if batch is batches[-1] else []
        chunks.append(_chunk("standings", season=season, standings=standings, rows=batch, highs=highs))
    return chunks


def _table_chunks(template: str, league: League, batches: Iterable[Sequence[MeetingTable]]) -> list[Chunk]:
    """Returns a chunk for each batch of tables. It loads their games only when it is rendered."""
    return [partial(_render_tables, template, league, batch) for batch in batches]


def _render_tables(template: str, league: League, tables: Sequence[MeetingTable]) -> str:
    sheets = [(meeting, table, find_game(table.watch_key).game) for meeting, table in tables]
    return render_template(
        f"pdf/league/{template}.html", league=league, sheets=sheets, scoring_url=_scoring_url
    )


def _scoring_url(table: Table) -> str:
    return public_url("game.show", key=table.key)


def _split(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """Splits the items into batches of exactly this size, but for the last.

    Each chunk starts a new page, so `even_batches` would leave pages part empty in the middle of a PDF.
    """
    return [items[start : start + size] for start in range(0, len(items), size)]


def _split_by_pages(tables: Sequence[MeetingTable]) -> Iterator[list[MeetingTable]]:
    """Splits the season book's games into batches of about the same number of pages."""
    batch: list[MeetingTable] = []
    page_count = 0.0
    for meeting, table in tables:
        batch.append((meeting, table))
        page_count += 1 if table.has_rounds else 1 / 8  # totals alone take much less than a sheet of rounds
        if page_count >= _PAGES_PER_CHUNK:
            yield batch
            batch, page_count = [], 0
    if batch:
        yield batch
