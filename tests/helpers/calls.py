"""Short ways to use the app through Flask's test client."""

import re
from uuid import uuid4


def new_game(client, rules="remastered-teams", sides=("Us", "Them")):
    sides = [side if isinstance(side, dict) else {"name": side} for side in sides]
    response = client.post("/api/v1/games", json={"rules": rules, "sides": sides})
    assert response.status_code == 201, response.json
    return response.json


def put_round(client, key, number, *entries, revision=0, first_side=0, partial=False, **body):
    """Sends one entry per side, in order."""
    items = [
        {"side": side, "revision": revision, "entry": entry, "partial": partial}
        for side, entry in enumerate(entries, first_side)
    ]
    body = {"submission": uuid4().hex, "entries": items} | body
    return client.put(f"/api/v1/games/{key}/rounds/{number}", json=body)


def play(client, key, *rounds):
    """Saves each round's totals, from round 1, and returns the game."""
    for number, totals in enumerate(rounds, 1):
        response = put_round(client, key, number, *({"total": total} for total in totals))
        assert response.status_code == 200, response.json
    return response.json


def post_form(client, path, data=None, **options):
    """Posts as a page's form does, with this client's CSRF token."""
    token = re.search(r'name="csrf_token" value="([^"]+)"', client.get("/games/new").text)[1]
    return client.post(path, data={"csrf_token": token} | (data or {}), **options)
