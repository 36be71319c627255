"""A message reaches the next page, however long the names in it."""

from random import Random

import pytest
from flask import flash

from tests.helpers.leagues import Club, text_of

COOKIE_LIMIT = 4_093


def incompressible(count, letters):
    random = Random(1)
    return ["".join(chr(random.randrange(0x20000, 0x2A000)) for _ in range(letters)) for _ in range(count)]


def test_ten_long_names_leave_the_confirmation_whole(client):
    names = incompressible(10, 100)
    club = Club(client, names)
    answer = club.change("/players", names="\n".join([*names, "Ann"]))
    assert len(answer.headers["Set-Cookie"]) <= COOKIE_LIMIT
    page = text_of(club.get("/players"))
    assert "1 added to the roster." in page and "and 7 more. For someone else" in page


@pytest.mark.own_app
@pytest.mark.parametrize(("count", "letters"), [(2, 3_000), (200, 20)])
def test_no_messages_can_overflow_the_cookie(app, client, count, letters):
    @app.get("/talkative")
    def talkative():
        for message in ["Saved.", *incompressible(count, letters)]:
            flash(message)
        return ""

    assert len(client.get("/talkative").headers["Set-Cookie"]) <= COOKIE_LIMIT
    assert "Saved." in client.get("/").text
