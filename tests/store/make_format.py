"""Makes the current format's sample database: python -m tests.store.make_format

Run it once a new migration is final. A released format's sample must never be made again.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path

from scorekeeper.rules.game import Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.settings import Settings
from scorekeeper.store.database.connection import db
from scorekeeper.store.games import amendments, history
from scorekeeper.store.games.game import find_game
from scorekeeper.store.games.rematches import start_rematch
from scorekeeper.store.house_rules import save_house_rules
from scorekeeper.store.leagues.meetings.changes import bring_stand_in, move_meeting
from scorekeeper.store.leagues.meetings.read import find_meeting
from scorekeeper.web.app import build_app
from tests.helpers.calls import new_game, play, put_round
from tests.helpers.samples import CASES, THEM, US, cases

FORMATS = Path(__file__).parent / "formats"
_MAY_CHANGE = ("url", "watch_url", "setup")


def add_games(client):
    """One in each state that a game can be in. Returns their addresses in the API."""
    sides = ({"name": "Zoë & Женя", "players": ["Zoë", "Женя"]}, "Them")
    under_way, won, ended, paper, deleted = (new_game(client, sides=sides)["key"] for _ in range(5))
    for revision, entries in enumerate([(US, THEM), ({"total": -560},)]):
        assert put_round(client, under_way, 1, *entries, revision=revision).status_code == 200
    version = client.get(f"/api/v1/games/{under_way}").json["version"]
    history.undo(under_way, version, version)
    assert put_round(client, under_way, 2, {"perfect_deals": 1}, partial=True).status_code == 200
    play(client, won, (10, 0), (0, 10), (5, 5), (5, 5))
    amendments.rename_sides(won, [Side("North"), Side("South")])
    amendments.replace_links(won, scoring=False)
    play(client, ended, (100, 200), (500,))
    amendments.end_game(ended)
    amendments.set_final_totals(paper, [9000, -40])
    amendments.set_deleted(deleted, True)
    rematch = start_rematch(won, find_game(won).game.rules, [Side("South"), Side("North")]).key
    keys = [under_way, won, ended, paper, deleted, rematch]
    for case in cases("house_rules")[:4]:
        save_house_rules(parse_rules(case["rules"]))
        keys.append(new_game(client, case["rules"])["key"])
        assert put_round(client, keys[-1], 1, case["entry"], {}, accept_warnings=True).status_code == 200
    return [f"/api/v1/games/{key}" for key in keys]


def add_league(client):
    league = client.post("/api/v1/leagues", json={"name": "Tuesday club", "rules": "classic"}).json
    address = f"/api/v1/leagues/{league['key']}"
    with (CASES / "files" / "results.csv").open("rb") as file:
        players = client.post(f"{address}/results", data={"file": file}).json["players"]
    body = {"date": "2027-06-01", "present": players, "games": 2, "spare": "sit_out"}
    games = client.post(f"{address}/meetings", json=body).json["games"]
    keys = [table["key"] for game in games for table in game["tables"]]
    play(client, keys[0], *[(1000, 500)] * 4)
    day, key = date(2027, 6, 1), league["key"]
    bring_stand_in(key, day, 2, find_meeting(key, day)[1].present(2)[0], "Gus", guest_scores=False)
    move_meeting(key, day, date(2027, 6, 2))
    return [address, *(f"/api/v1/games/{key}" for key in keys)]


def answer(client, address):
    response = client.get(address)
    body = {name: value for name, value in response.json.items() if name not in _MAY_CHANGE}
    return {"status": response.status_code, "body": body if response.status_code == 200 else {}}


def main():
    with tempfile.TemporaryDirectory() as folder:
        app = build_app(Settings(Path(folder)))
        client = app.test_client()
        with app.app_context():
            addresses = add_games(client) + add_league(client)
            answers = {address: answer(client, address) for address in addresses}
            db.engine.dispose()
        with closing(sqlite3.connect(Path(folder) / "scorekeeper.db")) as connection:
            [name] = connection.execute("SELECT version_num FROM alembic_version").fetchone()
            connection.executescript("PRAGMA journal_mode=DELETE; PRAGMA page_size=1024; VACUUM")
        (FORMATS / f"{name}.db").write_bytes((Path(folder) / "scorekeeper.db").read_bytes())
    lines = ",\n".join(f"{json.dumps(address)}: {json.dumps(said)}" for address, said in answers.items())
    (FORMATS / f"{name}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
    print(f"Wrote {name}.db and {name}.json in {FORMATS}")


if __name__ == "__main__":
    main()
