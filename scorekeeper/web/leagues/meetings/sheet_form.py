"""The form for one paper sheet or tally card: a box for each name, and one for each total."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import NamedTuple

from flask import request

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.meetings.meeting import MAX_GAME_NUMBER, Meeting, Table, guest_name
from scorekeeper.league.meetings.paper_totals import (
    parse_total,
    questions_about_totals,
    unreadable_total_message,
)
from scorekeeper.league.meetings.typed_sheets import (
    USUAL_GAMES,
    NameProblem,
    Sheet,
    describe_sheet,
    latest_version,
    plan_sheet,
    with_newcomers,
)
from scorekeeper.league.name_matching import players_matching
from scorekeeper.league.results import TablePosition
from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES, MIN_SIDES
from scorekeeper.store.leagues.league import League, require_open_season
from scorekeeper.text.names import name_key, parse_name
from scorekeeper.text.numbers import format_number
from scorekeeper.web.leagues.forms.base import LeagueForm
from scorekeeper.web.leagues.forms.couples import names_by_line
from scorekeeper.web.leagues.forms.fields import FORM_DAMAGED, NumbersField
from scorekeeper.web.leagues.forms.namesakes import TELL_APART
from scorekeeper.web.support.number_field import NumberField

MAX_CARD_SCORES = 99
MAX_TABLE_NUMBER = 999
_MAX_LISTED = 5  # of the players whom a name may mean
_MARKED_NEW = re.compile(r"(.*\S) ?\(new\)", re.IGNORECASE)  # static/js/league/sheets/names.js writes it


class Shape(NamedTuple):
    """How many boxes the form has. It travels as text, such as 2-2-2."""

    sides: int
    side_size: int
    totals: int

    def __str__(self) -> str:
        return "-".join(map(str, self))

    @property
    def is_card(self) -> bool:
        return self.sides == 1


def parse_shape(text: str) -> Shape:
    """Raises Invalid unless the text is the shape of a sheet or a card."""
    if re.fullmatch("[1-9]-[1-9]-[1-9][0-9]?", text):
        shape = Shape(*map(int, text.split("-")))
        has_its_totals = shape.is_card or shape.totals == shape.sides
        if has_its_totals and shape.sides <= MAX_SIDES and shape.side_size <= MAX_PLAYERS:
            return shape
    raise Invalid(FORM_DAMAGED)


@dataclass
class Box:
    id: str
    text: str
    error: str = ""
    is_new: bool = False  # said to be someone new, so not the start of another's name


class SheetForm(LeagueForm):
    game = NumberField("Game", (1, MAX_GAME_NUMBER), True, "Enter the game's number, such as 1.")
    table = NumberField("Table", (1, MAX_TABLE_NUMBER), True, "Enter the table's number, such as 1.")
    corrects = NumbersField()  # the ids of the tables that are being corrected
    version = NumbersField()  # of those tables, when the page was rendered

    sheet: Sheet  # once the form is validated

    def __init__(self, league: League, meeting: Meeting, shape: Shape) -> None:
        super().__init__()
        self.league, self.meeting, self.shape = league, meeting, shape
        self.plan_questions: Sequence[Problem] = ()
        self._name_questions: list[Problem] = []
        names = [request.form.getlist(f"name-{side}") for side in range(shape.sides)]
        self._fill_boxes(names, request.form.getlist("total"))

    def show_position(self, position: tuple[int | None, int]) -> None:
        self.game.process_data(position[0])
        self.table.process_data(position[1])

    def show_for_correcting(self, tables: Sequence[Table]) -> None:
        """Fills the form from a stored table, or from the scores of a card."""
        seats = tables[0].seats
        totals = [format_number(total) for table in tables for total in table.totals]
        box_count = min(max(len(totals), USUAL_GAMES), MAX_CARD_SCORES) if len(seats) == 1 else len(seats)
        self.shape = Shape(len(seats), max(map(len, seats)), box_count)
        self._fill_boxes([self.league.roster.names(side) for side in seats], totals)
        self.show_position(tables[0].position)
        self.corrects.data = [table.id or 0 for table in tables[:MAX_CARD_SCORES]]
        self.version.data = [latest_version(tables)]

    def validate(self, extra_validators: object = None) -> bool:
        if self.shape.is_card:
            del self.game, self.table
        with self.catch_errors():
            if not self.meeting.tables:
                require_open_season(self.league)
            self.sheet = self._read_sheet()
            roster = with_newcomers(self.league.roster, self.league.partners, self.sheet)
            self.plan_questions = plan_sheet(self.meeting, roster, self.sheet).questions
        return not self.problems and super().validate(extra_validators)

    def questions(self) -> Iterator[Problem]:
        yield from self._name_questions
        for boxes in self.names:
            yield from self._ask_about_side(boxes)
        for index, message in questions_about_totals(self.league.rules, [box.text for box in self.totals]):
            yield Problem(self.totals[index].id, message)
        position = self.sheet.position
        if position and position.game_number > max(self.meeting.last_game_number + 1, USUAL_GAMES):
            yield Problem("game", f"Was there a game {position.game_number}? If so, save again.")
        corrected = [table for table in self.meeting.tables if table.id in self.corrects.data]
        if corrected and [latest_version(corrected)] != self.version.data:
            now = describe_sheet(self.league.roster, corrected)
            yield Problem(None, f"This changed while you were typing, to {now}. To use yours, save again.")
        yield from self.plan_questions

    def add_problem(self, problem: Problem) -> None:
        """Adds a problem to the top of the page, and to its box if it has one."""
        for box in chain(*self.names, self.totals):
            if box.id == problem.field or (isinstance(problem, NameProblem) and box.text == problem.name):
                box.error = problem.message
                self.problems.append(Problem(box.id, problem.message))
                return
        super().add_problem(problem)

    def _fill_boxes(self, names: Sequence[Sequence[str]], totals: Sequence[str]) -> None:
        self.names = [_boxes(f"name-{side}", texts, self.shape.side_size) for side, texts in enumerate(names)]
        self.totals = _boxes("total", totals, self.shape.totals)

    def _read_sheet(self) -> Sheet:
        """Returns what was typed, and puts the full names in their boxes. Raises Invalid."""
        problems = []
        for field in (self.game, self.table, self.corrects):
            if field and not field.validate(self):
                problems.append(Problem(field.name, field.errors[0]))
                field.errors = []
        problems += self._complete_names()
        problems += self._check_totals()
        if problems:
            raise Invalid(*problems)
        sides = [self._as_written(names) for names in map(_texts, self.names) if names]
        totals = [parse_total(text) or 0 for text in _texts(self.totals)]
        if self.shape.is_card:
            return Sheet(sides, totals, None, self.corrects.data)
        position = TablePosition(self.game.number or 0, self.table.number or 0)
        return Sheet(sides, totals, position, self.corrects.data)

    def _as_written(self, names: list[str]) -> list[str]:
        """Puts a fixed pair in its own order, whichever of them was typed first."""
        roster = self.league.roster
        if not all(map(roster.named, names)):
            return names
        return roster.names(roster.as_written(roster.ids_of(names)))

    def _complete_names(self) -> Iterator[Problem]:
        seen = set()
        for boxes in self.names:
            for box in boxes:
                try:
                    box.text = box.text and self._full_name(box)
                except Invalid as error:
                    yield from error.errors
            self._bring_partner(boxes)
            for box in boxes:
                if box.text and name_key(box.text) in seen:
                    yield Problem(box.id, f"{box.text} is on this sheet twice.")
                seen.add(name_key(box.text))

    def _full_name(self, box: Box) -> str:
        """Returns the name that a box stands for, with a question unless it was typed in full."""
        roster, text = self.league.roster, parse_name(box.text, box.id)
        stand_ins = self.meeting.stand_ins.get(self.game.number or 0, {}) if self.game else {}
        for absentee, guest in stand_ins.items():
            if name_key(guest_name(roster, guest)) == name_key(text):
                return roster.player(absentee).name  # who gets the score
        if player := roster.named(text):
            return player.name
        if marked := _MARKED_NEW.fullmatch(text):
            return self._newcomer_name(box, marked[1])

        renamed = roster.once_named(text)
        names = [player.name for player in ([renamed] if renamed else players_matching(roster, text))]
        if_new = f"For a new player, type “{text} (new)”."
        if len(names) > 1:
            listed = " or ".join(names[:_MAX_LISTED]) + (" or others" if names[_MAX_LISTED:] else "")
            raise Invalid(Problem(box.id, f"“{text}” could be {listed}. {if_new}"))
        if names:
            message = f"“{text}” is taken as {names[0]}. If that is right, save again. {if_new}"
        else:
            self._require_one_name(box, text)
            message = f"{text} is not on the roster. Fix the name, or save again to add a new player."
        self._name_questions.append(Problem(box.id, message))
        return names[0] if names else text

    def _newcomer_name(self, box: Box, name: str) -> str:
        self._require_one_name(box, name)
        box.is_new = True
        player = self.league.roster.named(name)
        if not player:
            return name
        message = f"{player.name} is on the roster already. If this is someone else, {TELL_APART}."
        self._name_questions.append(Problem(box.id, f"{message} If it is the same person, save again."))
        return player.name

    def _require_one_name(self, box: Box, text: str) -> None:
        if len(names_by_line([text], self.league.roster)[text]) > 1:
            raise Invalid(Problem(box.id, f"“{text}” is more than one name. Give each a box of its own."))
        if parse_total(text) is not None:
            raise Invalid(Problem(box.id, f"“{text}” is a number. This box is for a name."))

    def _bring_partner(self, boxes: Sequence[Box]) -> None:
        player = self.league.roster.named(boxes[0].text)
        if player and player.partner_id and len(boxes) == 2 and not boxes[1].text:
            boxes[1].text = self.league.roster.player(player.partner_id).name

    def _check_totals(self) -> Iterator[Problem]:
        """Yields what is missing or unreadable. A card may skip a game, and a sheet a whole side."""
        for box in self.totals:
            if box.text and parse_total(box.text) is None:
                yield Problem(box.id, unreadable_total_message(box.text))
        if self.shape.is_card:
            if not _texts(self.names[0]):
                yield Problem(self.names[0][0].id, "Enter the name on the card.")
            if not _texts(self.totals):
                yield Problem(self.totals[0].id, "Enter a score for at least one game.")
            return
        missing = MIN_SIDES - len([boxes for boxes in self.names if _texts(boxes)])
        for boxes, total in zip(self.names, self.totals, strict=True):
            if _texts(boxes) and not total.text:
                yield Problem(total.id, f"Enter the total for {' & '.join(_texts(boxes))}.")
            elif not _texts(boxes) and (total.text or missing > 0):
                missing -= 1
                yield Problem(boxes[0].id, "Enter a name here.")

    def _ask_about_side(self, boxes: Sequence[Box]) -> Iterator[Problem]:
        roster, names = self.league.roster, _texts(boxes)
        empty = [box for box in boxes if not box.text]
        if names and empty:
            message = f"A name is missing beside {' & '.join(names)}. If nobody sat there, save again."
            yield Problem(empty[0].id, message)
            return
        for player in map(roster.named, names if len(names) > 1 else ()):
            if player and player.partner_id and roster.player(player.partner_id).name not in names:
                message = f"{' & '.join(names)} are not a fixed pair, and would be ranked as a new one."
                yield Problem(boxes[-1].id, f"{message} If that is right, save again.")
                return


def _boxes(prefix: str, texts: Sequence[str], count: int) -> list[Box]:
    padded = islice(chain(texts, repeat("")), count)
    return [Box(f"{prefix}-{index}", text.strip()) for index, text in enumerate(padded)]


def _texts(boxes: Sequence[Box]) -> list[str]:
    return [box.text for box in boxes if box.text]
