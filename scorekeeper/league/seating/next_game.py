"""Suggests how to seat a meeting's next game, following any plan that the organiser gave."""

from dataclasses import replace
from math import ceil, log2
from typing import NamedTuple

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.meetings.finals import decided_final, obstacle_to_final
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.seating.seating_input import MAX_GAMES

_MIN_GAMES_BEFORE_FINAL = 3


class Plan(NamedTuple):
    games: int  # before any semi-finals or final
    has_final: bool


USUAL_PLAN = Plan(_MIN_GAMES_BEFORE_FINAL, has_final=True)


def with_plan(meeting: Meeting, plan: Plan) -> Meeting:
    """Raises Invalid if the plan has too many games, or fewer than are seated."""
    if not 1 <= plan.games <= MAX_GAMES:
        raise Invalid(Problem("planned_games", f"Choose from 1 to {MAX_GAMES} games."))
    seated = _ordinary_games(meeting)
    if plan.games < seated:
        message = f"That is fewer than the {seated} games that are seated. Plan more, or seat fewer."
        raise Invalid(Problem("planned_games", message))
    return replace(meeting, planned_games=plan.games, has_final=plan.has_final)


def is_plan_seated(meeting: Meeting) -> bool:
    """Whether every planned game is seated, and no final is to follow."""
    if meeting.planned_games is None or meeting.has_final or meeting.stage(meeting.last_game_number):
        return False
    return _ordinary_games(meeting) >= meeting.planned_games


def next_seating_methods(meeting: Meeting) -> list[str]:
    """Returns the methods that could seat the next game, the likeliest first.

    There are none while a table plays, or after the final.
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
    ordinary.sort(key=lambda method: method != meeting.seating_method)
    return finals + ordinary if _is_final_due(meeting, sides) else ordinary + finals


def _is_final_due(meeting: Meeting, sides: int) -> bool:
    """Without a plan, it is due once there have been enough games to leave two sides unbeaten."""
    if meeting.planned_games is None:
        return meeting.last_game_number >= max(_MIN_GAMES_BEFORE_FINAL, ceil(log2(sides / 2)))
    return bool(meeting.has_final) and _ordinary_games(meeting) >= meeting.planned_games


def _ordinary_games(meeting: Meeting) -> int:
    return sum(not meeting.stage(number) for number in meeting.games)
