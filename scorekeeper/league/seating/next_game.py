"""How a tournament can go on once a game's results are in."""

from math import ceil, log2

from scorekeeper.league.meetings.finals import decided_final, obstacle_to_final
from scorekeeper.league.meetings.meeting import Meeting

_FEWEST_GAMES = 3


def next_seating_methods(meeting: Meeting) -> list[str]:
    """Ways of seating the next game, the likeliest first. None while a table plays, or after the final.

    The final is suggested once there have been enough games to leave two sides unbeaten.
    """
    last = meeting.last_game
    if not last or meeting.locked or not all(table.finished for table in meeting.games[last]):
        return []
    if decided_final(meeting.tables):
        return []
    if meeting.stage(last):  # semi-finals, or a final that does not count
        return [] if obstacle_to_final(meeting.tables) else ["final"]
    sides = max(len(meeting.present(last)) // 2, 2)
    finals = ["final", "semi_finals"] if sides >= 4 else ["final"]
    ways = ["standings", "winners_up", "mix"]
    return finals + ways if last >= max(_FEWEST_GAMES, ceil(log2(sides / 2))) else ways + finals
