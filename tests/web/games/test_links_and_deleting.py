"""Who can reach a game: replaced links, deletion, and the home page's list."""

import re

from tests.helpers.calls import new_game, play, post_form, put_round


def test_a_deleted_game_closes_and_comes_back_whole(client):
    game = play(client, new_game(client)["key"], (100, 200))
    page = f"/games/{game['key']}"
    client.get(page)
    post_form(client, f"{page}/delete")
    assert put_round(client, game["key"], 2, {}).status_code == 404
    assert "bring it back" not in client.get(f"/games/{game['watch_key']}").text
    assert "bring it back" in client.get(page).text and "Deleted games" in client.get("/").text
    post_form(client, f"{page}/undelete")
    assert client.get(f"/api/v1{page}").json["sides"] == game["sides"]


def test_replaced_links_stop_working(client):
    game = new_game(client)
    page = f"/games/{game['key']}"
    post_form(client, f"{page}/links", {"which": "watch"})
    assert client.get(f"/games/{game['watch_key']}").status_code == 404
    location = post_form(client, f"{page}/links", {"which": "both"}).location
    assert [client.get(path).status_code for path in (page, location)] == [404, 200]


def test_the_home_page_lists_once_each_game_that_this_device_opened(app, client):
    mine = new_game(client, sides=("Ours", "Yours"))
    new_game(client, sides=("Secret", "Hidden"))
    for key in (mine["key"], mine["watch_key"]):
        client.get(f"/games/{key}")
    assert re.findall("Ours|Secret|Watching", client.get("/").text) == ["Ours"]
    assert "Ours" not in app.test_client().get("/").text
