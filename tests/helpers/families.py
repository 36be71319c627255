"""A family that keeps a record, through Flask's test client."""

import html
import re

from tests.helpers.calls import new_game, play, post_form


def sides_of(line_up):
    """Sides from "Ann Bo v Cy Di"."""
    return [{"name": " & ".join(side.split()), "players": side.split()} for side in line_up.split(" v ")]


def played(client, line_up, *totals, rules="remastered-teams"):
    """The key of a finished game, whose points all came in its first round."""
    key = new_game(client, rules, sides_of(line_up))["key"]
    finish(client, key, *totals)
    return key


def finish(client, key, *totals):
    play(client, key, totals, *[[0] * len(totals)] * 3)


def key_in(response):
    assert response.status_code == 303, response.text
    return response.location.split("/")[2]


def tap_record(client, game, **form):
    """The one tap on Game over. Returns the key of the record that opens."""
    response = post_form(client, f"/games/{game}/record", form)
    client.get(response.location)
    return key_in(response)


def wins(client, key):
    """Each player's wins and games."""
    rows = client.get(f"/api/v1/leagues/{key}").json["standings"]
    return {row["name"]: (row["wins"], row["games"]) for row in rows}


def words(response):
    """What a reader sees of a page."""
    text = re.sub(r"</?(bdi|b|span)\b[^>]*>", "", response.text[response.text.index("<body") :])
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", text)).split())
