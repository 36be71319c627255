"""A league's PDFs."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import Any, NamedTuple, TypeVar

from flask import Blueprint, Response, render_template, request

from scorekeeper.league.records import season_highs
from scorekeeper.rules.problems import Invalid, Problem
from scorekeeper.store.games import find_game
from scorekeeper.store.leagues.access import League, alphabetical, find_league
from scorekeeper.store.leagues.meetings import Meeting, find_meeting
from scorekeeper.store.leagues.season import Season, find_book, find_season
from scorekeeper.store.leagues.tables import Table, spell_date
from scorekeeper.web.addresses import public_url
from scorekeeper.web.leagues.forms import own_meeting
from scorekeeper.web.leagues.ranking import ranking
from scorekeeper.web.printing import large_print, long_pdf_response, pdf_response

pages = Blueprint("papers", __name__, url_prefix="/leagues/<key:key>")

T = TypeVar("T")
Chunk = Callable[[], str]

_STYLE = "css/league-print.css"
_SHEETS = 5  # to a chunk
_ROWS = 180  # likewise


class Turn(NamedTuple):
    """One player's place in one game. No table means sitting out."""

    table: int | None = None
    partners: Sequence[str] = ()


class Itinerary(NamedTuple):
    name: str
    turns: dict[int, Turn]  # by game number


@pages.get("/standings.pdf")
def standings(key: str) -> Response:
    season = find_season(key)
    return _print(f"{season.league.name} standings", _standings(season))


@pages.get("/sign-in.pdf")
def sign_in(key: str) -> Response:
    league = find_league(key)
    batches = _batches(league.active, 2 * _ROWS) or [[]]
    chunks = [_chunk("sign_in", league=league, players=batch, last=batch is batches[-1]) for batch in batches]
    return _print(f"{league.name} sign-in sheet", chunks)


@pages.get("/meetings/<day:day>/results.pdf")
def results(key: str, day: date) -> Response:
    league, meeting = find_meeting(key, day)
    batches = _batches(meeting.tables, _ROWS // 2)
    chunks = [_chunk("results", league=league, meeting=meeting, tables=batch) for batch in batches]
    return _print(f"{league.name} results, {spell_date(day)}", chunks)


@pages.get("/meetings/<day:day>/packet.pdf")
def packet(key: str, day: date) -> Response:
    league, meeting = own_meeting(key, day)
    first_game = request.args.get("first_game", "1")
    numbered = [number for number in meeting.games if number]
    if first_game not in map(str, range(1, meeting.last_game + 1)):
        raise Invalid(Problem("first_game", f"This meeting has no game {first_game[:9]} seated to print."))
    games = [number for number in numbered if number >= int(first_game)]
    players = _itineraries(league, meeting, games)
    context = {"league": league, "meeting": meeting}
    chunks = [
        _chunk("seating", players=batch, games=columns, **context)
        for columns in _batches(games, 2 if large_print() else 3)
        for batch in _batches(players, _ROWS)
    ]
    tables = [table for number in games for table in meeting.games[number]]
    chunks += [partial(_sheets, "table_sheets", league, batch) for batch in _batches(tables, _SHEETS)]
    # Whole pages of cards, whether two, four, six or eight fit on one.
    cards = _batches(players, 24 if len(games) <= 8 else 6)
    chunks += [_chunk("tally_cards", players=batch, games=games, **context) for batch in cards]
    return _print(f"{league.name} packet, {spell_date(day)}", chunks)


@pages.get("/season.pdf")
def season_book(key: str) -> Response:
    season, tables = find_book(key)
    chunks = _standings(season)
    chunks += [partial(_sheets, "season_games", season.league, batch) for batch in _book_batches(tables)]
    return _print(f"{season.league.name} season", chunks)


def _print(title: str, chunks: Sequence[Chunk]) -> Response:
    """Each chunk is drawn only when the printer is ready for it."""
    if len(chunks) == 1:
        return pdf_response(title, chunks[0](), _STYLE)
    return long_pdf_response(title, (chunk() for chunk in chunks), len(chunks), _STYLE)


def _chunk(template: str, **context: Any) -> Chunk:
    return partial(render_template, f"pdf/league/{template}.html", **context)


def _batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _book_batches(tables: Sequence[Table]) -> Iterator[list[Table]]:
    """About the same number of pages in each: a sheet of rounds takes one, and totals alone much less."""
    batch: list[Table] = []
    length = 0.0
    for table in tables:
        batch.append(table)
        length += 1 if table.has_rounds else 1 / 8
        if length >= _SHEETS:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def _standings(season: Season) -> list[Chunk]:
    table, highs = ranking(season.league, season.standings), season_highs(season.games)
    batches = _batches(table.lines, _ROWS) or [[]]
    return [
        _chunk(
            "standings",
            season=season,
            ranking=table,
            lines=batch,
            highs=highs if batch is batches[-1] else [],
        )
        for batch in batches
    ]


def _sheets(template: str, league: League, tables: Sequence[Table]) -> str:
    sheets = [(table, find_game(table.watch_key).game) for table in tables]
    return render_template(f"pdf/league/{template}.html", league=league, sheets=sheets, link=_scoring_link)


def _scoring_link(table: Table) -> str:
    return public_url("game.show", key=table.key)


def _itineraries(league: League, meeting: Meeting, games: Sequence[int]) -> list[Itinerary]:
    """Where each person goes, by name. A stand-in has one of their own."""
    turns: dict[str, dict[int, Turn]] = {}
    for number in games:
        for table in meeting.games[number]:
            for side in table.names(league):
                for name in side:
                    partners = [other for other in side if other != name]
                    turns.setdefault(name, {})[number] = Turn(table.table_number, partners)
        for name in meeting.names_out(league, number):
            turns.setdefault(name, {})[number] = Turn()
    return [Itinerary(name, turns[name]) for name in sorted(turns, key=alphabetical)]
