"""Single requests against a bare Flask route, one at a time on a kept connection."""

import gzip
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from itertools import count, product
from urllib.parse import quote

from tests.bench.club import Visitor, round_body
from tests.bench.figures import amount, medians, ratio
from tests.helpers.servers import Server


@contextmanager
def bare_route():
    with subprocess.Popen([sys.executable, "-m", "tests.bench.bare"], stdout=subprocess.PIPE) as process:
        try:
            visitor = Visitor(int(process.stdout.readline()))
            yield lambda: visitor.ask("GET", "/")
        finally:
            process.kill()


def measure(folder):
    with Server(folder / "instance") as server, bare_route() as bare:
        yield from _game(Visitor(server.port), bare, "")
        yield from _lookup(Visitor(server.port), bare)
        yield _first_load(Visitor(server.port))
        _store_more_games(folder / "instance" / "scorekeeper.db", 50_000)
        yield from _game(Visitor(server.port), bare, ", 50,000 games stored")


def measure_standings(folder):
    with Server(folder / "instance") as server, bare_route() as bare:
        yield from _standings(Visitor(server.port), bare)


def _game(visitor, bare, when):
    still, busy = visitor.new_game(3), visitor.new_game(3)
    revisions = count(1)

    def save():
        body = json.dumps(round_body(next(revisions))).encode()
        visitor.ask("PUT", f"/api/v1/games/{busy['key']}/rounds/3", body)

    base, page, poll, saved = medians(
        bare,
        lambda: visitor.ask("GET", f"/games/{still['key']}"),
        lambda: visitor.ask(
            "GET", f"/api/v1/games/{still['key']}", expect=304, If_None_Match=f'"{still["version"]}"'
        ),
        save,
    )
    yield ratio(f"Game page, three rounds in{when}", page, base, 8)
    yield ratio(f"Unchanged poll{when}", poll, base, 2.5)
    yield ratio(f"Saving a round{when}", saved, base)


def _lookup(visitor, bare):
    key = visitor.new_game(3)["key"]

    def answer(question):
        # The server remembers how it read a question, so each one ends differently.
        endings = map("".join, product(".?!", repeat=6))
        return lambda: visitor.ask("GET", f"/games/{key}/rules/answers?q={quote(question + next(endings))}")

    base, ruling, verdict = medians(
        bare,
        answer("what happens when the draw pile runs out"),
        answer("can I open with a pair of kings and a deuce plus three 9s"),
    )
    yield ratio("A ruling from the lookup", ruling, base, 30)
    yield ratio("A verdict on named cards", verdict, base, 30)


def _first_load(visitor):
    """The page and every file that it names, as they travel. The browser tests count the headers too."""
    page = visitor.ask("GET", f"/games/{visitor.new_game(3)['key']}")
    files = set(re.findall(r'(?:src|href)="(/static/[^"]+\.(?:js|css|svg))"', gzip.decompress(page).decode()))
    size = len(page) + sum(len(visitor.ask("GET", file)) for file in files)
    return amount("The game's first load", size / 1000, "KB", 40)


def _standings(visitor, bare):
    def view_after_a_result(games):
        league = visitor.new_league(games)
        table = visitor.new_meeting(league, 1)["games"][0]["tables"][0]["key"]
        points = count(5, 5)
        return (
            lambda: visitor.api("PUT", f"/games/{table}/final-totals", {"totals": [next(points), 0]}),
            lambda: visitor.ask("GET", f"/leagues/{league['key']}"),
        )

    fresh = view_after_a_result(500), view_after_a_result(5_000)
    base, *times = medians(bare, *(view for _, view in fresh), *fresh, each=10)
    for when, (small, large) in (("", times[:2]), (", first view after a result", times[2:])):
        yield ratio(f"Standings, 60 players and 500 games{when}", small, base)
        yield ratio("The same with 5,000 games, against 500", large, small)


def _store_more_games(path, games):
    """Copies of the first game with its rounds. The app would not let one address start so many."""
    fresh = {"id": "n + 1000000", "game_id": "n + 1000000", "key": "hex(randomblob(13))"}
    fresh["watch_key"] = fresh["key"]
    numbers = f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {games})"
    with closing(sqlite3.connect(path)) as database, database:
        for table, first in (("games", "id"), ("changes", "game_id"), ("revisions", "game_id")):
            columns = [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(fresh.get(name, f'"{name}"') for name in columns)
            database.execute(
                f"{numbers} INSERT INTO {table} SELECT {values} FROM {table}, copies WHERE {first} = 1"
            )
