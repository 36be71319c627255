"""Makes one layout's entries into games, with the rows that are bad and the questions that come up."""

import re
from collections import Counter
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from scorekeeper.errors import Invalid
from scorekeeper.league.results import GameResult, SatOut, SideResult, TablePosition
from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES
from scorekeeper.rules.ruleset import MAX_POINTS, MAX_ROUNDS, MAX_TOTAL
from scorekeeper.spreadsheets import export
from scorekeeper.spreadsheets.cells import read_label
from scorekeeper.spreadsheets.choices import Question
from scorekeeper.spreadsheets.columns.layouts import Layout
from scorekeeper.spreadsheets.files.grid import Row, file_error
from scorekeeper.spreadsheets.results.drafts import BadGame, Draft, draft_game, pair_by_score
from scorekeeper.spreadsheets.results.entries import Entry
from scorekeeper.spreadsheets.results.figures import score_sides
from scorekeeper.spreadsheets.results.grouping import Group, group_entries, number_rounds
from scorekeeper.text.names import name_key

# How the league's own export writes a game and a table in one cell.
_GAME_AND_TABLE = re.compile(r"([1-9][0-9]{0,2}), table ([1-9][0-9]{0,2})")
_GAME_NUMBER = re.compile("[1-9][0-9]{0,2}")


class Games(NamedTuple):
    games: list[tuple[GameResult, list[Row]]]  # each with the rows that it came from
    sit_outs: list[tuple[SatOut, Row]]
    errors: list[tuple[Row, str]]
    questions: list[Question]


def make_games(layout: Layout, entries: list[Entry], byes: Collection[str]) -> Games:
    """Returns the games in order of date. Each entry has its players by now, and its date as YYYY-MM-DD."""
    played = [entry for entry in entries if entry.status != export.SAT_OUT]
    played, game_length = number_rounds(layout, played)
    groups, opponents = group_entries(layout, played)
    needs_opponents = not (opponents and opponents.answer == "none")
    drafts, errors = _draft_games(layout, groups, byes, needs_opponents)
    drafts, partners = pair_by_score(layout, drafts)
    scored, questions = score_sides(layout, drafts)

    games = []
    names = _names(drafts) if needs_opponents else [""] * len(drafts)
    for draft, sides, name in zip(drafts, scored, names, strict=True):
        rows = [entry.row for entry in draft.entries]
        try:
            _check_sides(sides, needs_opponents and draft.entries[0].status != export.NO_OPPONENT)
            if len(sides) > 1 and not layout.is_our_export and not any(side.total for side in sides):
                raise file_error("Every score is 0, as in a game that has not been played yet.")
            games += [(_game(draft, sides, name), rows)] if sides else []
        except Invalid as error:
            errors += [(row, str(error)) for row in rows]

    sit_outs = []
    for entry in entries:
        if entry.error:
            errors.append((entry.row, entry.error))
        elif entry.status == export.SAT_OUT and not _GAME_NUMBER.fullmatch(entry.game):
            errors.append((entry.row, "A sit-out needs the number of its game."))
        elif entry.status == export.SAT_OUT:
            day = date.fromisoformat(entry.date)
            sit_outs += [(SatOut(day, int(entry.game), name), entry.row) for name in entry.sides[0].names]
    return Games(games, sit_outs, errors, [*filter(None, (game_length, opponents, partners)), *questions])


def _draft_games(
    layout: Layout, groups: list[Group], byes: Collection[str], needs_opponents: bool
) -> tuple[list[Draft], list[tuple[Row, str]]]:
    """Drafts each game in order of date, but for byes, absences and those with a bad row already."""
    drafts, errors = [], []
    for group in sorted(groups, key=lambda group: group[0].date):
        sides = [side for entry in group for side in entry.sides]
        has_bye = byes and any(name in byes for side in sides for name in side.names)
        is_absence = not needs_opponents and not any(side.figures for side in sides)
        if not (has_bye or is_absence or any(entry.error for entry in group)):
            try:
                drafts.append(draft_game(group, has_rounds=layout.shape == "round"))
            except BadGame as bad:
                errors.append((bad.row, str(bad)))
    return drafts, errors


def _names(drafts: list[Draft]) -> list[str]:
    """Returns each game's label, with a number where several of one date have the same."""
    keys = [(draft.entries[0].date, name_key(draft.entries[0].label)) for draft in drafts]
    uses = Counter(keys)
    so_far: Counter[object] = Counter()
    names = []
    for draft, key in zip(drafts, keys, strict=True):
        so_far[key] += 1
        label = draft.entries[0].label
        if not label or uses[key] == 1:
            names.append(label)
        elif draft.entries[0].table:
            names.append(label if so_far[key] == 1 else f"{label} ({so_far[key]})")
        elif not any(map(str.isdecimal, label)):  # “Hand and Foot” on every row tells no game from another
            names.append("")
        else:
            names.append(f"{label}, table {so_far[key]}")
    return names


def _check_sides(sides: list[SideResult], needs_opponents: bool) -> None:
    if len(sides) == 1 and needs_opponents:
        raise file_error(f"{' & '.join(sides[0].players)} has no opponent in this game.")
    if len(sides) > MAX_SIDES:
        raise file_error(f"This game has {len(sides)} teams or players. It can have {MAX_SIDES} at most.")
    for side in sides:
        if len(side.players) > MAX_PLAYERS:
            raise file_error(f"This game has a team of more than {MAX_PLAYERS} players.")
        if len(side.rounds) > MAX_ROUNDS:
            raise file_error(f"This game has more than {MAX_ROUNDS} rounds.")
        if abs(side.total) > MAX_TOTAL or any(abs(score) > MAX_POINTS for score in side.rounds):
            raise file_error(f"A score is {MAX_POINTS:,} at most for a round, and {MAX_TOTAL:,} for a game.")


def _game(draft: Draft, sides: list[SideResult], name: str) -> GameResult:
    first = draft.entries[0]
    name = name and read_label(name, "game")
    numbers = _GAME_AND_TABLE.fullmatch(name.lower())
    return GameResult(
        date.fromisoformat(first.date),
        name,
        tuple(sides),
        position=TablePosition(int(numbers[1]), int(numbers[2])) if numbers else None,
        stage=export.STAGES.get(first.stage),
        forfeited=tuple(index for index, side in enumerate(draft.sides) if side.forfeited),
    )
