"""Prints a long PDF in chunks of a few pages. Each chunk is a function that renders their HTML."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from flask import Response, render_template

from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.store.games.game import find_game
from scorekeeper.store.leagues.league import League
from scorekeeper.web.printing import long_pdf_response, pdf_response
from scorekeeper.web.support.urls import public_url

T = TypeVar("T")
Chunk = Callable[[], str]
MeetingTable = tuple[Meeting, Table]

PAGES_PER_CHUNK = 5
ROWS_PER_CHUNK = 180


def chunked_pdf_response(title: str, chunks: Sequence[Chunk]) -> Response:
    """Prints the chunks as one PDF. Each is rendered only when the printer is ready for it."""
    if len(chunks) == 1:
        return pdf_response(title, chunks[0]())
    return long_pdf_response(title, (chunk() for chunk in chunks), len(chunks))


def chunk(template: str, **context: Any) -> Chunk:
    return partial(render_template, f"pdf/league/{template}.html", **context)


def table_chunks(template: str, league: League, batches: Iterable[Sequence[MeetingTable]]) -> list[Chunk]:
    """Returns a chunk for each batch of tables. It loads their games only when it is rendered."""
    return [partial(_render_tables, template, league, batch) for batch in batches]


def join(chunks: Sequence[Chunk]) -> Chunk:
    """Returns several chunks as one, so that they can share a page."""
    return lambda: "".join(chunk() for chunk in chunks)


def split(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """Splits the items into batches of exactly this size, but for the last.

    Each chunk starts a new page, so batches of even size would leave pages part empty in the middle of a PDF.
    """
    return [items[start : start + size] for start in range(0, len(items), size)]


def _render_tables(template: str, league: League, tables: Sequence[MeetingTable]) -> str:
    sheets = [(meeting, table, find_game(table.watch_key).game) for meeting, table in tables]
    return render_template(
        f"pdf/league/{template}.html", league=league, sheets=sheets, scoring_url=_scoring_url
    )


def _scoring_url(table: Table) -> str:
    return public_url("game.show", key=table.key)
