"""Takes a name off the roster, by merging it into another player or by removing it."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.league.meetings.meeting import Meeting, Person, guest_id
from scorekeeper.league.roster import Player, Roster, drop_player, put_player, set_partner
from scorekeeper.text.dates import format_date


def merge_duplicate(
    roster: Roster, meetings: Sequence[Meeting], duplicate_id: int, kept_id: int
) -> tuple[Roster, list[Meeting]]:
    """Gives every game of the duplicate to the player who is kept. Raises Invalid."""
    check_can_merge(roster, meetings, duplicate_id, kept_id)
    duplicate, kept = roster.player(duplicate_id), roster.player(kept_id)
    former_names = {*kept.former_names, duplicate.name, *duplicate.former_names}
    merged = drop_player(roster, duplicate.id)
    merged = put_player(merged, replace(kept, former_names=tuple(sorted(former_names))))
    if kept.partner_id in (None, duplicate.id):
        partner_id = None if duplicate.partner_id == kept.id else duplicate.partner_id
        if partner_id and duplicate.written_second:
            merged = set_partner(merged, partner_id, kept.id)
        else:
            merged = set_partner(merged, kept.id, partner_id)
    return merged, [_reassign_games(meeting, roster, duplicate.id, kept.id) for meeting in meetings]


def remove_unseated_player(
    roster: Roster, meetings: Sequence[Meeting], player_id: int
) -> tuple[Roster, list[Meeting]]:
    """Removes a player from the roster.

    Raises Conflict if they were ever seated, so that no result is lost.
    """
    player = roster.player(player_id)
    changed = []
    for meeting in meetings:
        if any(player.id in table.players for table in meeting.tables):
            raise Conflict(f"{player.name} has been seated in a game. Check “No longer plays” instead.")
        changed.append(_without_player(meeting, player))
    return drop_player(roster, player.id), changed


def check_can_merge(roster: Roster, meetings: Sequence[Meeting], duplicate_id: int, kept_id: int) -> None:
    """Raises Invalid unless the two could be one person, which they cannot if both are in the same game."""
    duplicate, kept = roster.player(duplicate_id), roster.player(kept_id, "kept")
    if duplicate == kept:
        raise Invalid(Problem("kept", "Choose another player."))
    played: list[str] = []
    unplayed: list[str] = []
    for meeting in meetings:
        for game, started in _games_with_both(meeting, roster, {duplicate.id, kept.id}):
            where = f"{game} on {format_date(meeting.day)}"
            (played if started else unplayed).append(where)
    both = f"{duplicate.name} and {kept.name}"
    if played:
        raise Invalid(Problem("kept", f"{both} were both in {played[0]}, so they are two people."))
    if unplayed:
        message = (
            f"{both} are both in {unplayed[0]}. If they are one person, open that meeting, "
            f"choose “Someone came or left” and uncheck {duplicate.name}. Then merge them."
        )
        raise Invalid(Problem("kept", message))


def _games_with_both(meeting: Meeting, roster: Roster, both: set[int]) -> list[tuple[str, bool]]:
    """Returns what to call each game that has both players, and whether it has started."""
    games = []
    for table in meeting.unnumbered_tables:
        if both.issubset(table.players):
            games.append(("one team's score" if table.unopposed else f"game {table.name}", True))
    for number, tables in meeting.games.items():
        guests = meeting.stand_in_ids(roster, number)
        either_is_guest = not both.isdisjoint(guests)
        both_are_there = both.issubset(guests.union(meeting.present(number)))
        if (either_is_guest and both_are_there) or both.issubset(meeting.seated(number)):
            games.append((f"game {number}", any(table.started for table in tables)))
    return games


def _reassign_games(meeting: Meeting, roster: Roster, duplicate: int, kept: int) -> Meeting:
    """Gives the duplicate's seats, sit-outs and stand-ins to the player who is kept."""
    replacements = {duplicate: kept}
    changed = meeting.with_tables(table.with_players(replacements) for table in meeting.tables)
    for number in meeting.games:
        sitting_out = [replacements.get(player, player) for player in meeting.sitting_out(number)]
        guests: dict[int, Person] = {}
        for absentee, guest in meeting.stand_ins_in(number).items():
            guests[replacements.get(absentee, absentee)] = (
                kept if guest_id(roster, guest) == duplicate else guest
            )
        changed = changed.with_sitting_out(number, sitting_out).with_stand_ins(number, guests)
    return changed


def _without_player(meeting: Meeting, player: Player) -> Meeting:
    """Removes the player's sit-outs. Where they stood in, their name stays as any guest's does."""
    for number in meeting.games:
        sitting_out = [other for other in meeting.sitting_out(number) if other != player.id]
        guests: dict[int, Person] = {}
        for absentee, guest in meeting.stand_ins_in(number).items():
            guests[absentee] = player.name if guest == player.id else guest
        meeting = meeting.with_sitting_out(number, sitting_out).with_stand_ins(number, guests)
    return meeting
