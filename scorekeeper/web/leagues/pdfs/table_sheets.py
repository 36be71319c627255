"""Serves numbered sheets for a league's tables, to print before anyone is seated."""

from functools import partial
from math import ceil

from flask import Blueprint, Response, render_template, request

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.game import Game, Side
from scorekeeper.store.house_rules import shareable_rules_key
from scorekeeper.store.leagues.league import League, find_league
from scorekeeper.text.numbers import parse_number
from scorekeeper.web.printing import copies_response
from scorekeeper.web.support.urls import public_url

pages = Blueprint("table_sheets", __name__, url_prefix="/leagues/<key:key>")

MAX_TABLES = 100


@pages.app_template_global()
def default_table_count(league: League) -> int:
    """Returns enough tables for everyone who still plays."""
    count = ceil(len(league.roster.active) / _unnamed_game(league).player_count)
    return max(1, min(count, MAX_TABLES))


@pages.get("/table-sheets.pdf")
def pdf(key: str) -> Response:
    league = find_league(key)
    numbers = range(1, _requested_count(league) + 1)
    # The sheets lie about on the tables, so their code leads to the rules alone, and never to the league.
    new_game_url = public_url("new_game.form", rules=shareable_rules_key(league.rules))
    render = partial(
        render_template,
        "pdf/league/numbered_sheet.html",
        league=league,
        game=_unnamed_game(league),
        new_game_url=new_game_url,
    )
    stamps = [render(number=number, is_stamp=True) for number in numbers]
    whole_copies = (render(number=number) for number in numbers)
    return copies_response(f"Table sheets: {league.name}", render(number=""), stamps, whole_copies)


def _requested_count(league: League) -> int:
    if "tables" not in request.args:
        return default_table_count(league)
    count = parse_number(request.args["tables"]) or 0
    if not 1 <= count <= MAX_TABLES:
        raise Invalid(Problem("tables", f"Enter a number of tables from 1 to {MAX_TABLES}."))
    return count


def _unnamed_game(league: League) -> Game:
    if league.plays_alone:
        return Game(league.rules, (Side(""),) * 4)
    side_size = league.partners.size if league.partners.fixed else league.rules.side_size
    return Game(league.rules.model_copy(update={"side_size": side_size}), (Side(""),) * 2)
