"""Seating 400 players by standings against seating 40, in the game from 2 to 7 where the ratio is worst."""

import re
from itertools import product
from random import Random
from statistics import median
from time import process_time
from urllib.parse import urlencode

from scorekeeper.league.seating.swiss import seat_swiss
from tests.bench.club import Visitor
from tests.bench.figures import ratio, timed
from tests.helpers.servers import Server
from tests.league.seating.tournaments import Field

GAMES = 7
REPEATS = 3
TARGET = 15


def measure(folder):
    with Server(folder / "instance") as server:
        visitor = Visitor(server.port)
        for fixed, kept_from in product((False, True), (0, 100)):
            work = f"400 by standings against 40, {'fixed pairs' if fixed else 'rotating partners'}"
            if kept_from:
                work += f", one kept from {kept_from}"
            yield _worst(f"{work}: matching", _matchings(400, fixed, kept_from), _matchings(40, fixed, 0))
            large, small = _requests(visitor, 400, fixed, kept_from), _requests(visitor, 40, fixed, 0)
            yield _worst(f"{work}: API request", large, small)


def _worst(work, large, small):
    """Takes the two fields' games in turn, so that a busy moment falls on both alike."""
    _, *games = zip(large, small, strict=True)  # the first game is drawn by lot, and warms up
    seconds, baseline = max(games, key=lambda game: game[0] / game[1])
    return ratio(work, seconds, baseline, TARGET)


def _matchings(players, fixed, kept_from):
    """Yields each game's seconds. One player is kept from those nearest in the standings."""
    entrants = players // 2 if fixed else players
    field = Field(entrants, fixed)
    for game in range(GAMES):
        if game and kept_from:
            field.keep_from_neighbours(entrants // 2, kept_from)
        inputs, seconds = field.inputs("standings"), []
        for _ in range(REPEATS):
            began = process_time()
            seat_swiss(inputs)
            seconds.append(process_time() - began)
        yield median(seconds)
        field.seat("standings")
        field.play()


def _requests(visitor, players, fixed, kept_from):
    """Yields each game's seconds. Each is seated once, as seating it again would reuse its tables' games."""
    names = [f"Player {number:03}" for number in range(players)]
    settings = {"name": "Open", "rules": "classic", "fixed_pairs": fixed, "rank_by": ["wins", "points"]}
    league = visitor.api("POST", "/leagues", settings, 201)
    lines = map(" & ".join, zip(names[::2], names[1::2], strict=True)) if fixed else names
    visitor.upload(league, "roster", "\n".join(["name", *lines]))
    _keep_apart(visitor, league, kept_from)
    request, dice, answers = {"date": "2040-01-03", "present": names, "by": "standings"}, Random(1), []
    path = f"/leagues/{league['key']}/meetings"
    for _ in range(GAMES):
        yield timed(lambda: answers.append(visitor.api("POST", path, request, 201)))
        for table in answers.pop()["games"][-1]["tables"]:
            totals = dice.sample(range(2_000, 15_000, 5), 2)
            visitor.api("PUT", f"/games/{table['key']}/final-totals", {"totals": totals})


def _keep_apart(visitor, league, count):
    """Keeps the first player from one player in each of that many pairs."""
    path = f"/leagues/{league['key']}/apart"
    page = visitor.ask("GET", path, Accept_Encoding="identity").decode()
    token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
    first, *others = re.findall(r'<option value="(\d+)"', page)[::2]
    for other in others[:count]:
        form = urlencode({"csrf_token": token, "one": first, "other": other, "whole_table": "yes"})
        visitor.ask("POST", path, form, 303, Content_Type="application/x-www-form-urlencoded")
