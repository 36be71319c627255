"""Lays out a bulletin for paper. Heights are in points."""

import re

from scorekeeper.league.bulletin.movement import Move
from scorekeeper.printing.layout.page import WIDTH, text_height
from scorekeeper.web.leagues.bulletin.content import Bulletin
from scorekeeper.web.leagues.pdfs.chunks import Chunk, chunk
from scorekeeper.web.leagues.pdfs.rank_table import (
    HEADLINE,
    RankedList,
    Row,
    has_room_for_headline,
    lay_out,
    ranked_list,
)

_ROOM = 470  # for rows, between the day's winners and the foot of the page
_BAND_LINE = 18
_NEXT_TIME = 95
_SHORT_FIGURE = 4  # characters, as in a count of wins
_PHONE_NUMBER = re.compile(r"([+(]?[0-9][0-9() .-]{5,16}[0-9])")


def bulletin_chunks(bulletin: Bulletin) -> list[Chunk]:
    ranked = _season_list(bulletin) if bulletin.previous_day else ranked_list(bulletin.standings)
    winners = bulletin.winners
    foot = _foot_height(bulletin)
    bands = [
        bulletin.champions,
        bulletin.details.name_lowest,
        bulletin.meeting.unfinished,
        winners and winners.final_result,
    ]
    room = _ROOM - foot - _BAND_LINE * sum(map(bool, bands))
    has_headline = bool(winners) and has_room_for_headline(ranked, room)
    tables = lay_out(ranked, room - HEADLINE if has_headline else room, foot)
    contact_pieces = _PHONE_NUMBER.split(bulletin.details.contact)  # every second one is a phone number
    context = {"bulletin": bulletin, "has_headline": has_headline, "contact_pieces": contact_pieces}
    chunks = []
    for table in tables:
        position = {"first": table is tables[0], "last": table is tables[-1]}
        chunks.append(chunk("bulletin", table=table, **position, **context))
    return chunks


def _season_list(bulletin: Bulletin) -> RankedList:
    standings, todays_figures = bulletin.standings, bulletin.todays_figures
    headings = ["Move", "Today", "Season"]
    # A short figure is often tied, and leaves room for the one that breaks the ties.
    is_short = all(len(row.figures[0].text) <= _SHORT_FIGURE for row in bulletin.rows)
    if is_short and standings.deciding_figures > 1:
        headings.append(standings.headings[1])
    rows = []
    for standing, figures, _ in bulletin.rows:
        players = frozenset(standing.players)
        today = todays_figures.get(players)
        cells = [_move_mark(bulletin.moves.get(players)), today.text if today else ""]
        cells += [figure.text for figure in figures]
        rows.append(Row(standing.rank, standing.players, cells, bold_index=2))
    return RankedList(standings.name_heading, headings, rows, essential=3)


def _move_mark(move: Move | None) -> str:
    if isinstance(move, int):
        return f"▲ {move}" if move > 0 else f"▽ {-move}" if move else "–"
    return move or ""


def _foot_height(bulletin: Bulletin) -> float:
    """Estimates the height of the kitty, and of the note beside the next date."""
    details = bulletin.details
    has_next_time = bool(details.next_day or details.time_and_place or details.contact)
    height = 0.0
    if details.note:
        width = WIDTH * (0.66 if has_next_time else 1.08)
        height = 30 + sum(text_height(line, 12, width) for line in details.note.splitlines())
    if has_next_time:
        height = max(height, _NEXT_TIME)
    if details.kitty:
        names = " ".join(
            " ".join([*payout.players, payout.place, payout.amount]) for payout in bulletin.payouts
        )
        height += 38 + text_height(names, 12, WIDTH)
    return height
