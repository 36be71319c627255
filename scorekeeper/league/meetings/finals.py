"""Reports the state of a meeting's semi-finals and final."""

from collections.abc import Sequence

from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.results import Stage

SEMI_FINAL_TABLES = 2


def obstacle_to_final(tables: Sequence[Table]) -> str | None:
    """Returns why the semi-finals among these tables cannot fill a final, and what to do, or else None."""
    semi_finals = latest_tables_at_stage(tables, "semi_finals")
    for table in semi_finals:
        if table.in_standings and table.winners:
            continue
        if table.forfeited:
            advice = "Take the forfeit back, or lock the meeting to end without a final."
        elif table.has_result:
            advice = "Count it in the standings before the final."
        else:
            advice = "Enter its totals, or record a forfeit, before the final."
        return f"The semi-final at table {table.table_number} has no winner. {advice}"
    if lacks_a_semi_final(semi_finals):
        return "One semi-final has no table. Set up an extra table in that game before the final."
    return None


def lacks_a_semi_final(game: Sequence[Table]) -> bool:
    """Whether one of this game's semi-finals was taken away."""
    return 0 < len(latest_tables_at_stage(game, "semi_finals")) < SEMI_FINAL_TABLES


def semi_final_game(meeting: Meeting) -> int | None:
    """Returns the game number of the latest semi-finals, if there are any."""
    semi_finals = latest_tables_at_stage(meeting.tables, "semi_finals")
    return semi_finals[0].game_number if semi_finals else None


def decided_final(tables: Sequence[Table]) -> Table | None:
    """Returns the latest final, once it is in the standings. It has no winners if both sides forfeited."""
    for table in latest_tables_at_stage(tables, "final"):
        if table.in_standings:
            return table
    return None


def is_final_won(tables: Sequence[Table]) -> bool:
    """Whether one side alone has won the final. Any other final can be played again."""
    final = decided_final(tables)
    return final is not None and len(final.winners) == 1


def latest_tables_at_stage(tables: Sequence[Table], stage: Stage) -> list[Table]:
    """Returns the tables of the last game at that stage, which replaces any earlier one."""
    staged = [table for table in tables if table.stage == stage]
    return [table for table in staged if table.game_number == staged[-1].game_number]
