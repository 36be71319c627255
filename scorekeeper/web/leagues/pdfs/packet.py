"""Serves a meeting's packet: who sits where, and what the tables and players write on."""

import re
from collections.abc import Sequence
from datetime import date

from flask import Blueprint, Response, request

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.meetings.itineraries import Itinerary, itineraries, itineraries_of
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.read import find_meeting_as_organiser
from scorekeeper.text.dates import format_date
from scorekeeper.text.numbers import parse_number
from scorekeeper.web.leagues.pdfs.chunks import (
    PAGES_PER_CHUNK,
    Chunk,
    chunk,
    chunked_pdf_response,
    join,
    split,
    table_chunks,
)
from scorekeeper.web.leagues.pdfs.seating import seating_chunks

pages = Blueprint("packet", __name__, url_prefix="/leagues/<key:key>")

_SLIPS_PER_CHUNK = 24  # whole pages, whether two, three or four fit on one
_PACKET_PARTS = ("seating", "sheets", "slips", "cards")


@pages.app_template_global()
def default_packet_parts() -> set[str]:
    return {"seating", "slips"}


@pages.get("/meetings/<day:day>/packet.pdf")
def pdf(key: str, day: date) -> Response:
    """Prints the requested parts of a meeting's packet, from `?first_game=` on.

    With `?only_tables=` or `?only_players=` it prints just those, as changes to a packet already printed.
    """
    league, meeting = find_meeting_as_organiser(key, day)
    games = _requested_games(meeting)
    parts = _requested_parts()
    tables, player_ids = _requested_tables(meeting), _requested_players(league, meeting)
    changes_only = bool(tables or player_ids)
    if changes_only:
        players = itineraries_of(meeting, league.roster, games, player_ids)
    else:
        players = itineraries(meeting, league.roster, games)
        for number in games:
            tables += meeting.games[number]

    meeting_tables = [(meeting, table) for table in tables]
    seating, sheets, slips, cards = [], [], [], []
    if "seating" in parts and players:
        slip_count = len(tables) if "slips" in parts else 0
        seating = seating_chunks(league, meeting, players, games, changes_only, slip_count)
    if "sheets" in parts:
        sheets = table_chunks("table_sheets", league, split(meeting_tables, PAGES_PER_CHUNK))
    if "slips" in parts:
        slips = table_chunks("table_slips", league, split(meeting_tables, _SLIPS_PER_CHUNK))
    if "cards" in parts:
        cards = _card_chunks(league, meeting, players, len(games))

    chunks = seating + sheets + slips + cards
    if not chunks:
        raise Invalid(
            Problem("parts", "Those parts of the packet have nothing for these tables and players.")
        )
    if changes_only and max(len(seating), len(slips), len(cards)) == 1:
        chunks = [join(seating + slips + cards), *sheets]
    name = "packet changes" if changes_only else "packet"
    return chunked_pdf_response(f"{league.name} {name}, {format_date(day)}", chunks)


def _card_chunks(league: League, meeting: Meeting, players: Sequence[Itinerary], games: int) -> list[Chunk]:
    playing = [player for player in players if player.turns]
    # Whole pages of cards, whether two, four, six or eight fit on one.
    batches = split(playing, 24 if games <= 8 else 6)
    return [chunk("tally_cards", league=league, meeting=meeting, players=batch) for batch in batches]


def _requested_games(meeting: Meeting) -> list[int]:
    """Returns the numbers of the meeting's games from `?first_game=` on. Raises Invalid."""
    first_game = parse_number(request.args.get("first_game", "1")) or 0
    if not 1 <= first_game <= meeting.last_game_number:
        message = f"Choose a first game that is seated. There are {meeting.last_game_number}."
        raise Invalid(Problem("first_game", message))
    return [number for number in meeting.games if number >= first_game]


def _requested_parts() -> set[str]:
    """Returns the packet's parts from `?parts=`. Raises Invalid."""
    if "parts" not in request.args:
        return default_packet_parts()
    parts = _listed("parts")
    if not parts:
        raise Invalid(Problem("parts", "Every part of the packet is left out. Choose at least one."))
    if not parts.issubset(_PACKET_PARTS):
        raise Invalid(Problem("parts", f"The packet's parts are {', '.join(_PACKET_PARTS)}."))
    return parts


def _requested_tables(meeting: Meeting) -> list[Table]:
    """Returns the tables of `?only_tables=2-10,3-10`, in the order of play. Raises Invalid."""
    positions = set()
    for text in sorted(_listed("only_tables")):
        match = re.fullmatch("([0-9]{1,9})-([0-9]{1,9})", text)
        if not match:
            raise Invalid(Problem("only_tables", "Give each table as its game and number, such as 2-10."))
        game_number, table_number = int(match[1]), int(match[2])
        if not meeting.table(game_number, table_number):
            message = f"This meeting has no table {table_number} in game {game_number}."
            raise Invalid(Problem("only_tables", message))
        positions.add((game_number, table_number))
    return [table for table in meeting.tables if table.position in positions]


def _requested_players(league: League, meeting: Meeting) -> set[int]:
    """Returns the players' ids in `?only_players=5,17`. Raises Invalid."""
    present: set[int] = set()
    for number in meeting.games:
        present.update(meeting.present(number), meeting.stand_in_ids(league.roster, number))
    player_ids = set()
    for text in sorted(_listed("only_players")):
        if not re.fullmatch("[0-9]{1,18}", text):
            raise Invalid(Problem("only_players", "Give each player's id as a number, such as 17."))
        player_id = int(text)
        if player_id not in present:
            player = league.roster.players.get(player_id)
            name = player.name if player else f"Player number {player_id}"
            raise Invalid(Problem("only_players", f"{name} is not in this meeting."))
        player_ids.add(player_id)
    return player_ids


def _listed(parameter: str) -> set[str]:
    """Returns the values of a query parameter that is given once with commas, or once for each."""
    text = " ".join(request.args.getlist(parameter))
    return set(text.replace(",", " ").lower().split())
