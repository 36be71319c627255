"""Helpers that play a family's games and keep its record, through Flask's test client."""

import html
import re

from tests.helpers.calls import new_game, play, post_form


def sides_of(line_up):
    """Returns the API's sides for a line-up such as "Ann Bo v Cy Di"."""
    return [{"name": " & ".join(side.split()), "players": side.split()} for side in line_up.split(" v ")]


def played(client, line_up, *totals, rules="remastered-teams"):
    """Plays a whole game, with all its points in the first round, and returns its key."""
    key = new_game(client, rules, sides_of(line_up))["key"]
    finish(client, key, *totals)
    return key


def finish(client, key, *totals):
    play(client, key, totals, *[[0] * len(totals)] * 3)


def key_in(response):
    assert response.status_code == 303, response.text
    return response.location.split("/")[2]


def tap_record(client, game, **form):
    """Taps the record's button on Game over. Returns the key of the record that opens."""
    response = post_form(client, f"/games/{game}/record", form)
    client.get(response.location)
    return key_in(response)


def wins(client, key):
    """Returns each player's wins and games."""
    rows = client.get(f"/api/v1/leagues/{key}").json["standings"]
    return {row["name"]: (row["wins"], row["games"]) for row in rows}


def words(response):
    """Returns the text that a reader sees on a page."""
    text = re.sub(r"</?(bdi|b|span)\b[^>]*>", "", response.text[response.text.index("<body") :])
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", text)).split())
