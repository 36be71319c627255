"""Helpers that make a league, and use it through its API and its forms."""

import io
import re
from datetime import date, timedelta
from html import unescape
from itertools import zip_longest
from pathlib import Path
from random import Random

from scorekeeper.league.standings.metrics import METRICS
from scorekeeper.store.leagues.league import find_league
from scorekeeper.store.leagues.meetings.read import find_meeting
from tests.helpers.calls import post_form

FILES = Path(__file__).parents[1] / "cases" / "files"
DAY = "2027-01-05"


def people(count):
    return [f"Player {number:02}" for number in range(1, count + 1)]


def results_csv(*games):
    """Returns a results file. Each game is (date, name, (players, score), (players, score)...)."""
    rows = [
        f"{day},{name},{team},{player},{score}"
        for day, name, *sides in games
        for team, (players, score) in enumerate(sides)
        for player in players
    ]
    return "\n".join(["date,game,team,player,score", *rows]).encode()


def season_csv(players, games):
    """Returns a results file of seeded random games, 15 to a week."""
    random = Random(1)

    def game(number):
        four = random.sample(players, 4)
        day = date(2020, 1, 7) + timedelta(weeks=number // 15)
        return day, number % 15 + 1, *((side, 5 * random.randint(800, 3000)) for side in (four[:2], four[2:]))

    return results_csv(*map(game, range(games)))


class Club:
    def __init__(self, client, roster=(), **settings):
        self.client = client
        response = client.post(
            "/api/v1/leagues", json={"name": "Tuesday club", "rules": "classic"} | settings
        )
        assert response.status_code == 201, response.json
        self.key, self.watch_key = response.json["key"], response.json["watch_key"]
        if roster:
            assert self.upload("roster", "\n".join(["Name", *roster]).encode()).status_code == 200

    def upload(self, what, data, **fields):
        file = {"file": (io.BytesIO(data), "upload")}
        return self.client.post(f"/api/v1/leagues/{self.key}/{what}", data=file | fields)

    def try_seating(self, present=None, games=1, day=DAY, **more):
        body = {"date": day, "present": present or self.json["players"], "games": games} | more
        return self.client.post(f"/api/v1/leagues/{self.key}/meetings", json=body)

    def seat(self, *arguments, **more):
        response = self.try_seating(*arguments, **more)
        assert response.status_code == 201, response.json
        return response.json["games"]

    def finish(self, table, *totals):
        response = self.client.put(f"/api/v1/games/{table['key']}/final-totals", json={"totals": totals})
        assert response.status_code == 200, response.json

    def game(self, table):
        return self.client.get(f"/api/v1/games/{table['key']}").json

    def get(self, path=""):
        return self.client.get(f"/leagues/{self.key}{path}")

    def post(self, path, data=None, **fields):
        """Posts a form. A sign-in form defaults to the `newest_seen` of a page that was just opened."""
        form = (data or {}) | fields
        if path.endswith(("/meetings/new", "/seat")):
            form.setdefault("newest_seen", max(self.ids.values(), default=0))
        return post_form(self.client, f"/leagues/{self.key}{path}", form)

    def change(self, path, data=None, **fields):
        """Posts a form that must be accepted."""
        response = self.post(path, data, **fields)
        assert response.status_code == 303, problems(response)
        return response

    def seated(self, game, table, day=DAY):
        """Returns the hidden fields in which a button on that table's page says who is there."""
        seats = self.meeting(day).table(game, table).seats
        return {f"seated-{side}": " ".join(map(str, players)) for side, players in enumerate(seats)}

    @property
    def json(self):
        return self.client.get(f"/api/v1/leagues/{self.key}").json

    @property
    def standings(self):
        return {row["name"]: row for row in self.json["standings"]}

    @property
    def ids(self):
        with self.client.application.app_context():
            return find_league(self.key).roster.ids

    def meeting(self, day=DAY):
        with self.client.application.app_context():
            return find_meeting(self.key, date.fromisoformat(day))[1]


def rank_fields(*metrics):
    """Returns every ranking field of the settings form, with these metrics first and the rest empty."""
    names = ["rank_by", *(f"rank_{position}" for position in range(2, len(METRICS) + 2))]
    return dict(zip_longest(names, metrics, fillvalue=""))


def problems(response):
    """Returns the text of a page's error summary."""
    match = re.search(r'role="alert">(.*?)</div>', response.text, re.DOTALL)
    return " ".join(unescape(re.sub("<[^>]+>", " ", match[1] if match else response.text)).split())


def hidden_fields(response):
    """Returns a page's hidden fields, as a browser would send them back."""
    fields = {}
    for name, value in re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', response.text):
        fields.setdefault(name, []).append(unescape(value))
    return fields


def seated(game):
    return [name for table in game["tables"] for side in table["sides"] for name in side]


def text_of(response):
    """Returns a page's text, with one space wherever it has tags."""
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())
