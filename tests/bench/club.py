"""A browser's connection to the server, and the games and leagues that the benchmark uses."""

import json
import random
from datetime import date, timedelta
from http.client import HTTPConnection
from uuid import uuid4

from tests.helpers.samples import THEM, US

PLAYERS = [f"Player {number} of the Tuesday club" for number in range(60)]


class Visitor:
    """Keeps its connection and cookies, and accepts gzip."""

    def __init__(self, port):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=600)
        self.cookies = {}

    def ask(self, method, path, body=None, expect=200, **headers):
        headers = {"Accept-Encoding": "gzip", "Cookie": "; ".join(self.cookies.values())} | {
            name.replace("_", "-"): value for name, value in headers.items()
        }
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        assert response.status == expect, (path, response.status, content[:300])
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies[cookie.split("=")[0]] = cookie.split(";")[0]
        return content

    def api(self, method, path, data=None, expect=200):
        body = data and json.dumps(data).encode()
        return json.loads(self.ask(method, f"/api/v1{path}", body, expect, Accept_Encoding="identity"))

    def new_game(self, rounds):
        sides = [{"name": "Us", "players": ["Ann", "Bo"]}, {"name": "Them", "players": ["Cy", "Di"]}]
        game = self.api("POST", "/games", {"rules": "remastered-teams", "sides": sides}, 201)
        for number in range(1, rounds + 1):
            game = self.api("PUT", f"/games/{game['key']}/rounds/{number}", round_body(0))
        return game

    def new_league(self, games, rounds=1):
        league = self.api(
            "POST", "/leagues", {"name": "Club", "rules": "classic", "rank_by": ["average", "wins"]}, 201
        )
        self.upload(league, "roster", "\n".join(["name", *PLAYERS]))
        if games:
            self.upload(league, "results", results_file(games, rounds))
        return league

    def upload(self, league, kind, text):
        body = (
            f'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n{text}\r\n--x--\r\n'
        )
        path = f"/api/v1/leagues/{league['key']}/{kind}"
        self.ask("POST", path, body.encode(), Content_Type="multipart/form-data; boundary=x")

    def new_meeting(self, league, games, present=PLAYERS):
        meeting = {"date": "2040-01-03", "present": present, "games": games, "spare": "sit_out"}
        return self.api("POST", f"/leagues/{league['key']}/meetings", meeting, 201)


def round_body(revision):
    entries = [{"side": side, "revision": revision, "entry": entry} for side, entry in enumerate((US, THEM))]
    return {"submission": uuid4().hex, "entries": entries}


def results_file(games, rounds):
    dice = random.Random(1)
    lines = ["date,game,round,team,player,score"]
    for game in range(games):
        day, four = date(2027, 1, 5) + timedelta(weeks=game // 45), dice.sample(PLAYERS, 4)
        for number in range(1, rounds + 1):
            for team, pair in (("A", four[:2]), ("B", four[2:])):
                score = 5 * dice.randrange(-100, 900)
                lines += [f"{day},{game % 45},{number},{team},{player},{score}" for player in pair]
    return "\n".join(lines)
