"""Prints who sits where, with a legend that explains only what is on it."""

from collections.abc import Sequence

from scorekeeper.league.meetings.itineraries import Itinerary, Turn
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.printing.layout.name_list import room_for_rows
from scorekeeper.printing.layout.who_sits_where import seating_changes, who_sits_where
from scorekeeper.store.leagues.league import League
from scorekeeper.text.dates import format_date
from scorekeeper.web.leagues.pdfs.chunks import Chunk, chunk, split
from scorekeeper.web.printing import large_print

_PAGES_PER_CHUNK = 3  # each suit is a picture, which makes these pages slow
_EXAMPLE = "10 means table 10, diamonds."  # takes the room of the template's own


def seating_chunks(
    league: League,
    meeting: Meeting,
    players: Sequence[Itinerary],
    games: Sequence[int],
    changes_only: bool,
    slips: int,
) -> list[Chunk]:
    """Returns the chunks of who sits where. A list of changes may share its page with so many slips."""
    seats: list[Turn] = []
    for player in players:
        seats += [turn for turn in player.turns.values() if turn.table]
    day = f"{meeting.day:%A}, {format_date(meeting.day)}"
    suit_note = _suit_note(seats)
    notes = " ".join(_notes(meeting, players, games, changes_only))
    legend = [f"{_EXAMPLE} {suit_note}"]
    if notes:
        legend.append(notes)
    room = room_for_rows(f"{league.name} · {day}", legend, large_print())

    context = {
        "league": league,
        "meeting": meeting,
        "day": day,
        "changes_only": changes_only,
        "example": seats[0] if seats else None,
        "suit_note": suit_note,
        "notes": notes,
    }
    if changes_only:
        lists = seating_changes(players, games, room, large_print(), slips)
    else:
        lists = who_sits_where(players, games, room, large_print())
    chunks = []
    for seating in lists:
        for batch in split(seating.names.pages, _PAGES_PER_CHUNK):
            chunks.append(chunk("seating", seating=seating, pages=batch, **context))
    return chunks


def _suit_note(seats: Sequence[Turn]) -> str:
    partner_counts = {len(turn.partners) for turn in seats}
    most_partners = max(partner_counts, default=0)
    if not most_partners:
        return "The suit shows where your score goes."
    partners = "Your partner has" if most_partners == 1 else "Your teammates have"
    alone = " If nobody has, you play alone." if 0 in partner_counts else ""
    return f"{partners} the same number and suit.{alone}"


def _notes(
    meeting: Meeting, players: Sequence[Itinerary], games: Sequence[int], changes_only: bool
) -> list[str]:
    notes = []
    if changes_only:
        notes.append("Pin this beside “Who sits where.” If your name is here, follow this list.")
    if any(meeting.stage(number) for number in games):
        notes.append("Only those who qualified play in a semi-final or the final.")
    if any(len(player.turns) < len(games) for player in players):
        notes.append("A dash means not in that game.")
    return notes
