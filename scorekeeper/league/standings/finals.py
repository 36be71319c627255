"""How far each player got in the semi-finals and the final, which outranks every other figure."""

from collections.abc import Mapping

from scorekeeper.league.meetings.finals import decided_final, latest_tables_at_stage
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.roster import Roster
from scorekeeper.league.standings.ranking import Standings
from scorekeeper.rules.game import MAX_SIDES

_LOST_SEMI_FINAL, _IN_SEMI_FINAL, _IN_FINAL = 1, 2, 3


def stages_reached(meeting: Meeting, roster: Roster, seeding: Standings | None) -> dict[str, int]:
    """By name, once a semi-final or final has a result. A higher number is a better place.

    `seeding` is the standings from before any semi-finals.
    """
    reached: dict[int, int] = {}
    semis = latest_tables_at_stage(meeting.tables, "semi_finals")
    if seeding and any(table.in_standings for table in semis):
        ranks = {roster.ids[name]: row.rank for row in seeding.rows if row.rank for name in row.players}
        for table in semis:
            for side, players in enumerate(table.seats):
                reached |= dict.fromkeys(players, _after_semi_final(table, side, ranks))
    for table in meeting.tables:
        if table.stage == "final" and table.in_standings:
            reached |= dict.fromkeys(table.players, _IN_FINAL)
    if (last := decided_final(meeting.tables)) and last.winners:
        scores = last.scores
        for players, score in zip(last.seats, scores, strict=True):
            sides_ahead = len([other for other in scores if other > score])
            reached |= dict.fromkeys(players, _IN_FINAL + MAX_SIDES - sides_ahead)
    return {roster.players[player].name: level for player, level in reached.items()}


def _after_semi_final(table: Table, side: int, ranks: Mapping[int, int]) -> int:
    """The better half of the sides go on."""
    if not table.in_standings:
        return _IN_SEMI_FINAL
    goes_on = side in table.best_first(ranks)[: len(table.seats) // 2] and side not in table.forfeited
    return _IN_FINAL if goes_on else _LOST_SEMI_FINAL
