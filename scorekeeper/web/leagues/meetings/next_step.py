"""Decides what the organiser does next, which is the gold button on a meeting's page."""

from typing import Literal, NamedTuple

from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.seating.next_game import is_plan_seated, next_seating_methods
from scorekeeper.store.leagues.league import League
from scorekeeper.web.leagues.meetings.reprint import Reprint

Action = Literal["seat", "print_changes", "print_packet", "enter_results", "send_results"]


class NextStep(NamedTuple):
    action: Action
    packet_first_game: int
    seating_methods: list[str]  # the ways to seat the next game at one tap, the likeliest first


def next_step(
    league: League, meeting: Meeting, has_results: bool, just_seated: int | None, reprint: Reprint | None
) -> NextStep:
    """`just_seated` is the first game of a change that the organiser has just made."""
    playing = game_in_play(meeting)
    first_game = just_seated or (playing if league.tournament else None) or 1
    methods = next_seating_methods(meeting) if league.tournament else []
    app_seats = not league.players_draw_seats

    action: Action = "enter_results"
    if app_seats and methods and not is_plan_seated(meeting):
        action = "seat"
    elif playing is None and has_results:
        action = "send_results"
    elif playing and reprint:
        action = "print_changes" if _is_unprinted(reprint) else "enter_results"
    elif app_seats and playing and _is_packet_due(league, meeting, playing, first_game):
        action = "print_packet"
    return NextStep(action, first_game, methods)


def game_in_play(meeting: Meeting) -> int | None:
    number = meeting.current_game_number
    return number if number in meeting.unfinished_game_numbers and not meeting.locked else None


def _is_unprinted(reprint: Reprint) -> bool:
    return bool(reprint.tables or reprint.players) and not any(table.started for table in reprint.tables)


def _is_packet_due(league: League, meeting: Meeting, playing: int, first_game: int) -> bool:
    if playing in meeting.clocks or any(table.started for table in meeting.games[first_game]):
        return False
    return league.tournament or first_game > 1 or not any(table.started for table in meeting.tables)
