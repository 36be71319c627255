"""Suggests how to seat a tournament's next game, once the last game's results are in."""

from math import ceil, log2

from scorekeeper.league.meetings.finals import decided_final, obstacle_to_final
from scorekeeper.league.meetings.meeting import Meeting

_MIN_GAMES_BEFORE_FINAL = 3


def next_seating_methods(meeting: Meeting) -> list[str]:
    """Returns the methods that could seat the next game, the likeliest first.

    There are none while a table plays, or after the final. The final is suggested once there have been enough
    games to leave two sides unbeaten.
    """
    last_game_number = meeting.last_game_number
    if not last_game_number or meeting.locked:
        return []
    if not all(table.finished for table in meeting.games[last_game_number]):
        return []
    if decided_final(meeting.tables):
        return []
    if meeting.stage(last_game_number):  # semi-finals, or a final that does not count
        return [] if obstacle_to_final(meeting.tables) else ["final"]
    sides = max(len(meeting.present(last_game_number)) // 2, 2)
    finals = ["final", "semi_finals"] if sides >= 4 else ["final"]
    ordinary = ["standings", "winners_up", "mix"]
    games_before_final = max(_MIN_GAMES_BEFORE_FINAL, ceil(log2(sides / 2)))
    return finals + ordinary if last_game_number >= games_before_final else ordinary + finals
