"""A league's PDFs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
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

_STYLE = "css/league-print.css"
_SHEETS = 5  # to a chunk
_ROWS = 180  # likewise
_SLIPS = 24  # likewise, and whole pages whether two, three or four fit on one
_PARTS = ("seating", "sheets", "slips", "cards")
DEFAULT_PARTS = {"seating", "slips"}
pages.add_app_template_global(DEFAULT_PARTS, "default_packet_parts")  # type: ignore[arg-type]


@pages.get("/standings.pdf")
def standings(key: str) -> Response:
    season = find_season(key)
    return _print(f"{season.league.name} standings", _standings(season))


@pages.get("/sign-in.pdf")
def sign_in(key: str) -> Response:
    league = find_league(key)
    sheet = sign_in_sheet([player.name for player in league.roster.active], league.name, large_print())
    context = {"league": league, "large_names": sheet.large_names}
    chunks = [_chunk("sign_in", pages=batch, **context) for batch in _batches(sheet.pages, _SHEETS)]
    return _print(f"{league.name} sign-in sheet", chunks)


@pages.get("/attendance.pdf")
def attendance_sheet(key: str) -> Response:
    """A long season goes on over further pages, each with the names again."""
    league, meetings = find_meetings(key)
    rows = attendance(league.roster, meetings)
    head_counts = Counter(day for row in rows for day in row.days)
    context = {"league": league, "head_counts": head_counts}
    groups = _batches(rows, _ROWS) or [[]]
    chunks = []
    for days in even_batches([meeting.day for meeting in meetings], 7 if large_print() else 13) or [[]]:
        for group in groups:
            chunks.append(_chunk("attendance", days=days, rows=group, last=group is groups[-1], **context))
    return _print(f"{league.name} attendance", chunks)


@pages.get("/meetings/<day:day>/results.pdf")
def results(key: str, day: date) -> Response:
    league, meeting = find_meeting(key, day)
    batches = _batches(meeting.tables, _ROWS // 2)
    chunks = []
    for batch in batches:
        winners = winners_of(league, meeting) if batch is batches[0] else None
        chunks.append(_chunk("results", league=league, meeting=meeting, tables=batch, winners=winners))
    return _print(f"{league.name} results, {format_date(day)}", chunks)


@pages.get("/meetings/<day:day>/packet.pdf")
def packet(key: str, day: date) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    first_game = parse_number(request.args.get("first_game", "1")) or 0
    if not 1 <= first_game <= meeting.last_game:
        raise Invalid(
            Problem("first_game", f"Choose a first game that is seated. There are {meeting.last_game}.")
        )
    games = [number for number in meeting.games if number >= first_game]
    players = itineraries(meeting, league.roster, games)
    context = {"league": league, "meeting": meeting}
    tables = [(meeting, table) for number in games for table in meeting.games[number]]
    parts, chunks = _parts_asked(), []
    if "seating" in parts:
        for columns in _batches(games, 2 if large_print() else 3):
            for batch in _batches(players, _ROWS):
                chunks.append(_chunk("seating", players=batch, games=columns, **context))
    if "sheets" in parts:
        chunks += [partial(_sheets, "table_sheets", league, batch) for batch in _batches(tables, _SHEETS)]
    if "slips" in parts:
        chunks += [partial(_sheets, "table_slips", league, batch) for batch in _batches(tables, _SLIPS)]
    if "cards" in parts:
        # Whole pages of cards, whether two, four, six or eight fit on one.
        cards = _batches(players, 24 if len(games) <= 8 else 6)
        chunks += [_chunk("tally_cards", players=batch, games=games, **context) for batch in cards]
    return _print(f"{league.name} packet, {format_date(day)}", chunks)


@pages.get("/season.pdf")
def season_book(key: str) -> Response:
    season, meetings = find_season_and_meetings(key)
    tables = [(meeting, table) for meeting in meetings for table in meeting.tables if table.has_result]
    chunks = [_cover(season, meetings)] if season.result_days else []
    chunks += _standings(season)
    chunks += [partial(_sheets, "season_games", season.league, batch) for batch in _book_batches(tables)]
    return _print(f"{season.league.name} season", chunks)


def _parts_asked() -> set[str]:
    """From `?parts=`, given once with commas or once for each part. Raises Invalid."""
    if "parts" not in request.args:
        return DEFAULT_PARTS
    parts = set(" ".join(request.args.getlist("parts")).replace(",", " ").lower().split())
    if not parts:
        raise Invalid(Problem("parts", "Every part of the packet is left out. Choose at least one."))
    if not parts.issubset(_PARTS):
        raise Invalid(Problem("parts", f"The packet's parts are {', '.join(_PARTS)}."))
    return parts


def _print(title: str, chunks: Sequence[Chunk]) -> Response:
    """Each chunk is drawn only when the printer is ready for it."""
    if len(chunks) == 1:
        return pdf_response(title, chunks[0](), _STYLE)
    return long_pdf_response(title, (chunk() for chunk in chunks), len(chunks), _STYLE)


def _chunk(template: str, **context: Any) -> Chunk:
    return partial(render_template, f"pdf/league/{template}.html", **context)


def _batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _book_batches(tables: Sequence[MeetingTable]) -> Iterator[list[MeetingTable]]:
    """About the same number of pages in each: a sheet of rounds takes one, and totals alone much less."""
    batch: list[MeetingTable] = []
    length = 0.0
    for meeting, table in tables:
        batch.append((meeting, table))
        length += 1 if table.has_rounds else 1 / 8
        if length >= _SHEETS:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def _cover(season: Season, meetings: Sequence[Meeting]) -> Chunk:
    """Nobody is called champion until the latest meeting is over, and any tournament's final has made one."""
    standings = standings_table(season.league, season.standings)
    under_way = bool(meetings[-1].unfinished) and not meetings[-1].locked
    under_way |= season.league.tournament and lacks_champion(meetings[-1])
    return _chunk("cover", season=season, standings=standings, under_way=under_way)


def _standings(season: Season) -> list[Chunk]:
    standings, highs = standings_table(season.league, season.standings), season_highs(season.games)
    batches = _batches(standings.rows, _ROWS) or [[]]
    return [
        _chunk(
            "standings",
            season=season,
            standings=standings,
            rows=batch,
            highs=highs if batch is batches[-1] else [],
        )
        for batch in batches
    ]


def _sheets(template: str, league: League, tables: Sequence[MeetingTable]) -> str:
    sheets = [(meeting, table, find_game(table.watch_key).game) for meeting, table in tables]
    return render_template(f"pdf/league/{template}.html", league=league, sheets=sheets, link=_scoring_link)


def _scoring_link(table: Table) -> str:
    return public_url("game.show", key=table.key)
