"""Reads sheets as the import does, and describes them on the import pages as an organiser would."""

import io
import json
import os
from html.parser import HTMLParser

from scorekeeper.errors import Invalid
from scorekeeper.league.roster import Roster, add_names
from scorekeeper.spreadsheets.choices import Choices
from scorekeeper.spreadsheets.files.upload import open_upload
from scorekeeper.spreadsheets.results.read import read_results
from scorekeeper.spreadsheets.roster import open_roster, read_roster
from tests.helpers.leagues import FILES

SHAPES = FILES / "shapes"
CASES = json.loads((SHAPES / "expected.json").read_text("utf-8"))["cases"]
SHEET_DAY = "2027-03-14"


def read_sheet(sheet, shape=None, roles=None, roster=(), left_out=None, day=SHEET_DAY, **answers):
    """Reads bytes, or a text in which a bar ends each line. `roles` has a comma after each column's."""
    data = sheet.replace("|", "\n").encode() if isinstance(sheet, str) else sheet
    layout = {"shape": shape, "roles": roles and roles.split(","), "answers": answers}
    choices = Choices(layouts={1: layout}, left_out=left_out or {}, answers={"date": day or ""} | answers)
    return read_results(open_upload(data), choices, add_names(Roster(), roster))


def stored_games(sheet, *arguments, **choices):
    """Returns the games that the API would store, or raises Invalid as it would."""
    found = read_sheet(sheet, *arguments, **choices)
    if obstacles := found.preview.obstacles():
        raise Invalid(*obstacles)
    return found.results.games


def read_list(sheet, pairs=False, roster=(), **choices):
    data = sheet.replace("|", "\n").encode() if isinstance(sheet, str) else sheet
    grid = open_roster(data, choices.get("encoding"), choices.get("separator"))
    return read_roster(grid, Choices(**choices), add_names(Roster(), roster), pairs)


def stored_roster(sheet, *arguments, **choices):
    """Returns the lines that the API would store, or raises Invalid as it would."""
    found = read_list(sheet, *arguments, **choices)
    if obstacles := found.preview.obstacles():
        raise Invalid(*obstacles)
    return found.lines


def warnings_of(found):
    return " ".join(problem.message for problem in found.preview.assumptions())


def in_words(games):
    """Returns each game as “Ann+Bo 700, Cy+Di 600”."""
    return [
        ", ".join(sorted(f"{'+'.join(sorted(it.players))} {it.total}" for it in game.sides)) for game in games
    ]


def figures(league):
    return {row["name"]: [row["games"], row["wins"], row["points"]] for row in league["standings"]}


def run_and_die(call, marker):
    """Runs in the worker, which dies once the call has committed, unless it has died before."""
    outcome = call()
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return outcome


class ImportPage(HTMLParser):
    """One page of an import, whose form can be filled in and sent as a browser without scripts would."""

    def __init__(self, club, response, path):
        super().__init__()
        self.club, self.response, self.path = club, response, path
        self.fields = []  # each is [name, value]
        self.radios = {}  # each name's values
        self.buttons = []
        self.feed(response.text)

    @classmethod
    def upload(cls, club, data, path="/import", name="old.csv"):
        return cls(club, club.post(path, file=(io.BytesIO(data), name)), path)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value", "")
        if tag == "select":
            self.fields.append([name, None])
        elif tag == "option" and (self.fields[-1][1] is None or "selected" in given):
            self.fields[-1][1] = value
        elif tag == "button" and name:
            self.buttons.append(value or name)
        elif tag == "input":
            if given.get("type") == "radio":
                self.radios.setdefault(name, []).append(value)
            if given.get("type") not in ("radio", "checkbox") or "checked" in given:
                self.fields.append([name, value])

    def values(self, name):
        return [value for field, value in self.fields if field == name]

    @property
    def step(self):
        return "".join(self.values("step"))

    @property
    def unanswered(self):
        return [name for name in self.radios if not self.values(name)]

    def press(self, button=None, changes=None):
        """Presses a button, named by its value or else its name, after changing some fields."""
        assert button is None or button in self.buttons, self.buttons
        form = {name: self.values(name) for name, _ in self.fields} | (changes or {})
        if button:
            form |= {"go": button} if button in ("rows", "columns", "check") else {button: ""}
        return ImportPage(self.club, self.club.post(self.path, form), self.path)
