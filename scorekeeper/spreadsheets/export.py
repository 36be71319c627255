"""Lays out a league's results as rows, one for each player in each game, and knows our own exports again."""

import re
from collections.abc import Iterator, Sequence

from scorekeeper.league.results import GameResult, Results, Stage
from scorekeeper.spreadsheets.files.writing import Cell
from scorekeeper.spreadsheets.roles import LEFT_OUT, Shape

# What a status can say. The first four are a league's, and the others a single game's.
NO_OPPONENT, SAT_OUT, FORFEITED, WON_BY_FORFEIT = "no opponent", "sat out", "forfeited", "won by forfeit"
COUNTED, FINAL_TOTAL, PARTIAL, NOT_COUNTED = "counted", "final total", "partial", "not counted"
STAGES: dict[str, Stage] = {"semi-final": "semi_finals", "final": "final"}

TEMPLATE = ["Date", "Game", "Table", "Team 1", "Score 1", "Team 2", "Score 2"]

_HEADINGS = ["date", "game", "team", "player", "score"]
_MORE_HEADINGS = ["status", "stage"]  # only in a season that needs them
_GAME_EXPORT = {"round": "round", "side": "team", "players": "player", "score": "score", "status": "status"}
_STAGE_LABELS = {stage: label for label, stage in STAGES.items()}


def export_roles(headings: Sequence[str]) -> tuple[Shape, tuple[str, ...]] | None:
    """Returns the shape and roles of a league's export or a game's, or None for any other headings."""
    keys = tuple(heading.lower() for heading in headings)
    if sorted(keys) in (sorted(_HEADINGS), sorted(_HEADINGS + _MORE_HEADINGS)):
        return "player", keys
    if {*_GAME_EXPORT, "running total"} <= set(keys):
        return "round", tuple(_GAME_EXPORT.get(key, LEFT_OUT) for key in keys)
    return None


def results_rows(results: Results) -> list[list[Cell]]:
    """Returns the headings, then a row for each player in each game, then one for each sit-out."""
    rows = [row for game in results.games for row in _game_rows(game)]
    for day, game_number, player in results.sit_outs:
        rows.append([day, game_number, None, player, None, SAT_OUT, None])
    headings: list[Cell] = list(_HEADINGS)
    if any(any(row[len(_HEADINGS) :]) for row in rows):
        headings += _MORE_HEADINGS
    return [headings, *(row[: len(headings)] for row in rows)]


def _game_rows(game: GameResult) -> Iterator[list[Cell]]:
    has_teams = any(len(side.players) > 1 for side in game.sides)
    # As a number, or Excel flags every cell.
    name = int(game.name) if re.fullmatch(r"[1-9][0-9]{0,8}", game.name) else game.name
    stage = _STAGE_LABELS[game.stage] if game.stage else None
    for index, side in enumerate(game.sides):
        team = chr(ord("A") + index) if has_teams else None
        score: int | None = side.total
        status = NO_OPPONENT if len(game.sides) == 1 else None
        if game.forfeited:
            score, status = None, FORFEITED if index in game.forfeited else WON_BY_FORFEIT
        for player in side.players:
            yield [game.date, name, team, player, score, status, stage]
