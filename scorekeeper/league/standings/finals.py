"""Works out how far each player got in the semi-finals and the final, which outranks every other figure."""

from collections.abc import Mapping

from scorekeeper.league.meetings.finals import decided_final, latest_tables_at_stage
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.roster import Roster
from scorekeeper.league.standings.ranking import Standings
from scorekeeper.rules.game import MAX_SIDES

_FORFEITED_SEMI_FINAL, _LOST_SEMI_FINAL, _IN_SEMI_FINAL, _WON_SEMI_FINAL = 1, 2, 3, 4
_FORFEITED_FINAL, _IN_FINAL = 5, 6
_WON_FINAL = _IN_FINAL + MAX_SIDES  # leaves a step for every other side of the final


def stages_reached(meeting: Meeting, roster: Roster, seeding: Standings | None) -> dict[str, int]:
    """Returns how far each player got, by name, once a semi-final or final has a result. Higher is better.

    `seeding` is the standings from before any semi-finals.
    """
    reached: dict[int, int] = {}
    semi_finals = latest_tables_at_stage(meeting.tables, "semi_finals")
    if seeding and any(table.in_standings for table in semi_finals):
        ranks = _ranks_by_player(seeding, roster)
        for table in semi_finals:
            for side, players in enumerate(table.seats):
                reached |= dict.fromkeys(players, _after_semi_final(table, side, ranks))
    for table in meeting.tables:
        if table.stage == "final" and table.in_standings:
            for side, players in enumerate(table.seats):
                reached |= dict.fromkeys(players, _FORFEITED_FINAL if side in table.forfeited else _IN_FINAL)
    final = decided_final(meeting.tables)
    if final and final.winners:
        scores = final.scores
        for side, players in enumerate(final.seats):
            if side not in final.forfeited:
                sides_ahead = len([other for other in scores if other > scores[side]])
                reached |= dict.fromkeys(players, _WON_FINAL - sides_ahead)
    return {roster.players[player].name: stage for player, stage in reached.items()}


def _ranks_by_player(standings: Standings, roster: Roster) -> dict[int, int]:
    ranks = {}
    for row in standings.rows:
        if row.rank:
            for name in row.players:
                ranks[roster.ids[name]] = row.rank
    return ranks


def _after_semi_final(table: Table, side: int, ranks: Mapping[int, int]) -> int:
    """Returns the stage that a side of a semi-final has reached. The better half of the sides go on."""
    if not table.in_standings:
        return _IN_SEMI_FINAL
    if side in table.forfeited:
        return _FORFEITED_SEMI_FINAL
    better_half = table.ranked_sides(ranks)[: len(table.seats) // 2]
    return _WON_SEMI_FINAL if side in better_half else _LOST_SEMI_FINAL
