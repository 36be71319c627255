"""Works out the players whom the entries' cells name."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.errors import Invalid
from scorekeeper.league.roster import Roster
from scorekeeper.spreadsheets.cells import read_label
from scorekeeper.spreadsheets.choices import Certainty, Question
from scorekeeper.spreadsheets.columns.layouts import Layout
from scorekeeper.spreadsheets.files.grid import quoted
from scorekeeper.spreadsheets.names import CellsHold, settle_spellings, split_cells
from scorekeeper.spreadsheets.results.entries import Entry
from scorekeeper.spreadsheets.roles import NAMES
from scorekeeper.text.names import name_key

_BYE = re.compile(r"\bbye\b", re.IGNORECASE)


class Players(NamedTuple):
    by_cell: dict[str, tuple[str, ...]]
    errors: dict[str, str]  # by cell
    byes: set[str]  # names that stand for no opponent
    questions: list[Question]


def read_players(
    entries: Sequence[Entry], layouts: Sequence[Layout], roster: Roster, answers: Mapping[str, str]
) -> Players:
    cells: dict[str, set[object]] = defaultdict(set)  # the games that each is in
    for entry in entries:
        if not entry.team and not any(side.figures for side in entry.sides):
            continue  # a note or an absence, about which nothing need be asked
        game = entry.row if len(entry.sides) > 1 else (entry.row.tab, entry.date, entry.label, entry.round)
        for side in entry.sides:
            for cell in side.names:
                cells[cell].add(game)
    is_ours = all(layout.is_our_export for layout in layouts)
    if is_ours and layouts[0].shape == "round":  # a game's export lists partners with commas
        answers = {"commas": "several", **answers}
    split = split_cells(cells, roster, answers, "players" if is_ours else _cells_hold(layouts))

    teams, errors = {}, {}
    seen_in: dict[str, set[object]] = defaultdict(set)
    for cell, written in split.players.items():
        try:
            teams[cell] = [read_label(name, "player") for name in written]
        except Invalid as error:
            errors[cell] = str(error)
        for name in teams.get(cell, ()):
            seen_in[name] |= cells[cell]
    spellings, lookalikes = settle_spellings(seen_in, roster, answers, insist=not is_ours)
    new_names = [name for name in dict.fromkeys(spellings.values()) if not roster.once_named(name)]
    suspects = [] if is_ours else list(filter(_BYE.search, new_names))
    byes = {name: _ask_about_bye(name).answered_from(answers) for name in suspects}
    return Players(
        by_cell={cell: tuple(spellings[name] for name in team) for cell, team in teams.items()},
        errors=errors,
        byes={name for name, question in byes.items() if question.answer == "bye"},
        questions=[*split.questions, *byes.values(), *lookalikes],
    )


def _cells_hold(layouts: Sequence[Layout]) -> CellsHold:
    for layout in layouts:
        for column in layout.having(*NAMES):
            if column.heading.kind == "team" or column.heading.text.lower().endswith(("players", "winners")):
                return "teams"
    return "either"


def _ask_about_bye(name: str) -> Question:
    options = {"bye": "A bye: leave out its games", "player": "A player"}
    certainty: Certainty = "likely" if name_key(name) == "bye" else "unsure"
    return Question(f"bye:{name_key(name)}", f"Who is {quoted(name)}?", options, "bye", certainty)
