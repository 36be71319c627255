"""Starting a game."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import FieldList, FormField, RadioField, SelectChoice, SelectField, SelectMultipleField

from scorekeeper.rules.document import read_rules
from scorekeeper.rules.game import MAX_SIDES, MIN_SIDES
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.problems import Problem
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.games import create_game, find_game, list_games, require_scorer
from scorekeeper.store.house_rules import find_rules, list_house_rules
from scorekeeper.web.device import remembered
from scorekeeper.web.games.side_forms import NamesForm, SideForm
from scorekeeper.web.guards import count_creation

pages = Blueprint("new_game", __name__)

_COUNTS = [SelectChoice(str(count)) for count in range(MIN_SIDES, MAX_SIDES + 1)]


class NewGameForm(NamesForm):
    rules = RadioField("Rules")
    readings = SelectMultipleField(choices=list(map(SelectChoice, PRESETS)))  # whose other reading is ticked
    count = SelectField("Sides", coerce=int, choices=_COUNTS, default=MIN_SIDES)
    sides = FieldList(FormField(SideForm), min_entries=MAX_SIDES, max_entries=MAX_SIDES)


@pages.route("/games/new", methods=["GET", "POST"])
def form() -> ResponseReturnValue:
    offered = list_house_rules(remembered("rules")) | {key: preset.rules for key, preset in PRESETS.items()}
    if (asked := request.values.get("rules")) and asked not in offered:
        offered = {asked: find_rules(asked)} | offered
    new = NewGameForm(request.form, rules=asked or _usual(offered))
    new.rules.choices = list(map(SelectChoice, offered))
    if request.method == "POST" and new.validate():
        rules = offered[new.rules.data]
        if new.rules.data in (new.readings.data or ()) and (reading := PRESETS[new.rules.data].reading):
            rules = read_rules({"based_on": rules.based_on} | reading.patch)
        count_creation()
        stored = create_game(rules, new.read(new.count.data, rules))
        return redirect(url_for("game.show", key=stored.key), 303)
    problems = new.problems() + [
        Problem(None, f"{field.label.text}: choose one of those offered.")
        for field in (new.rules, new.readings, new.count)
        if field.errors
    ]
    page = render_template("game/new.html", form=new, offered=offered, presets=PRESETS, problems=problems)
    return page, 422 if problems else 200


@pages.post("/games/<key:key>/rematch")
def rematch(key: str) -> ResponseReturnValue:
    game = require_scorer(find_game(key)).game
    count_creation()
    return redirect(url_for("game.show", key=create_game(game.rules, game.sides).key), 303)


def _usual(offered: dict[str, Rules]) -> str:
    """The rules of this device's last game, since a table seldom changes them."""
    for last in list_games(remembered("games")[:1]):
        return next((key for key, rules in offered.items() if rules == last.rules), last.rules.based_on)
    return next(iter(PRESETS))
