"""Serves a meeting's packet: who sits where, and what the tables and players write on."""

from datetime import date

from flask import Blueprint, Response, request

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.meetings.itineraries import itineraries
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.store.leagues.meetings.read import find_meeting_as_organiser
from scorekeeper.text.dates import format_date
from scorekeeper.text.numbers import parse_number
from scorekeeper.web.leagues.pdfs.chunks import (
    PAGES_PER_CHUNK,
    ROWS_PER_CHUNK,
    MeetingTable,
    chunk,
    chunked_pdf_response,
    split,
    table_chunks,
)
from scorekeeper.web.printing import large_print

pages = Blueprint("packet", __name__, url_prefix="/leagues/<key:key>")

_SLIPS_PER_CHUNK = 24  # whole pages, whether two, three or four fit on one
_PACKET_PARTS = ("seating", "sheets", "slips", "cards")


@pages.app_template_global()
def default_packet_parts() -> set[str]:
    return {"seating", "slips"}


@pages.get("/meetings/<day:day>/packet.pdf")
def pdf(key: str, day: date) -> Response:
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
        for page_games in split(games, games_per_page):
            for batch in split(players, ROWS_PER_CHUNK):
                chunks.append(chunk("seating", players=batch, games=page_games, **context))
    if "sheets" in parts:
        chunks += table_chunks("table_sheets", league, split(tables, PAGES_PER_CHUNK))
    if "slips" in parts:
        chunks += table_chunks("table_slips", league, split(tables, _SLIPS_PER_CHUNK))
    if "cards" in parts:
        # Whole pages of cards, whether two, four, six or eight fit on one.
        cards_per_chunk = 24 if len(games) <= 8 else 6
        for batch in split(players, cards_per_chunk):
            chunks.append(chunk("tally_cards", players=batch, games=games, **context))
    return chunked_pdf_response(f"{league.name} packet, {format_date(day)}", chunks)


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
