"""Someone plays in another's place."""

from scorekeeper.league.meeting import Meeting, guest_name
from scorekeeper.league.roster import Roster
from scorekeeper.refusals import Invalid, Problem
from scorekeeper.rules.names import name_key


def stand_in(
    meeting: Meeting, roster: Roster, first_game: int, absentee: int, name: str, guest_scores: bool
) -> tuple[Meeting, list[int]]:
    """Seats a guest in the absentee's games that have not started, until the guest has a seat of their own.

    A guest who gets the score must be on the roster. The absentee's own name ends the stand-in.
    Returns the meeting and the numbers of the games. Raises Invalid.
    """
    player = roster.named(name)
    guest = player.id if player else name
    games = _games_to_fill(meeting, roster, first_game, absentee, name)
    for number in games:
        guests = meeting.guests(number)
        guests.pop(absentee, None)
        if guest_scores and player:
            meeting = _give_seat(meeting, number, absentee, player.id)
        elif guest != absentee:
            # The absentee keeps the place and the score, so a guest who sits out keeps that and its credit.
            guests[absentee] = guest
        meeting = meeting.with_guests(number, guests)
    return meeting, games


def _games_to_fill(meeting: Meeting, roster: Roster, first_game: int, absentee: int, name: str) -> list[int]:
    away = roster.player(absentee, "absentee").name
    games: list[int] = []
    for number in meeting.games:
        if number < first_game or absentee not in meeting.yet_to_start(number):
            continue
        if _is_free(meeting, roster, number, absentee, name):
            games.append(number)
        elif games:
            break
        else:
            raise Invalid(Problem("guest", f"{name} already has a seat in game {number}."))
    if not games:
        raise Invalid(Problem("absentee", f"{away} has no game left to start from game {first_game} on."))
    return games


def _is_free(meeting: Meeting, roster: Roster, game_number: int, absentee: int, name: str) -> bool:
    """Whether the guest is neither seated, away, nor standing in for someone else."""
    taken = roster.names(player for player in meeting.seated(game_number) if player != absentee)
    for away, guest in meeting.guests(game_number).items():
        if away != absentee:
            taken += [roster.players[away].name, guest_name(roster, guest)]
    return name_key(name) not in map(name_key, taken)


def _give_seat(meeting: Meeting, game_number: int, absentee: int, guest: int) -> Meeting:
    """The guest takes the absentee's place, and so the score."""
    instead = {absentee: guest}
    tables = [table.with_players(instead) for table in meeting.games[game_number]]
    sitting_out = [instead.get(player, player) for player in meeting.sitting_out(game_number)]
    return meeting.with_tables(tables).with_sitting_out(game_number, sitting_out)
