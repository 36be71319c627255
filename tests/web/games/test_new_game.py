"""Starting a game and naming its sides, as a browser without scripts does."""

import html
import re

import pytest

from scorekeeper.rules.game import Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.games import amendments
from scorekeeper.store.games.game import find_game
from scorekeeper.store.house_rules import save_house_rules
from tests.helpers.calls import new_game, play, post_form
from tests.web.games.forms import fields, submit

NEW = "/games/new"


@pytest.fixture(autouse=True)
def _store(app):
    with app.app_context():
        yield


def opened(client, answer):
    assert answer.status_code == 303, answer.text
    client.get(answer.location)
    return find_game(answer.location.rpartition("/")[2])


def start(client, **typed):
    return opened(client, submit(client, NEW, {name.replace("__", "-"): it for name, it in typed.items()}))


def names(stored):
    return [side.name for side in stored.game.sides]


def offered_players(client):
    return [html.unescape(name) for name in re.findall('data-player="([^"]*)"', client.get(NEW).text)]


def test_sides_are_named_by_their_players_or_their_place(client):
    assert names(start(client, rules="classic")) == ["Us", "Them"]
    assert names(start(client, count=3)) == ["Team 1", "Team 2", "Team 3"]
    assert names(start(client, rules="remastered-singles", count=2)) == ["Player 1", "Player 2"]
    named = start(client, rules="classic", sides__0__players=["Ann and Bo", " Cy "], sides__1__team="Aces")
    assert names(named) == ["Ann & Bo & Cy", "Aces"]


def test_a_first_game_guesses_no_rules(client):
    answer = submit(client, NEW, {"sides-0-players": "Ann"})
    assert answer.status_code == 422 and "Set up your rules, or pick a named version." in answer.text
    assert fields(answer.text)["sides-0-players"][0] == "Ann"


def test_a_name_beyond_the_sides_asked_for_is_not_dropped(client):
    stored = start(client, rules="classic", count=2, sides__2__players="Ann")
    assert names(stored) == ["Team 1", "Team 2", "Ann"]


@pytest.mark.parametrize("preset", PRESETS)
def test_three_can_play_alone_in_every_variant_and_it_is_remembered(client, preset):
    game = start(client, rules=preset, count=3, side_size=1).game
    assert (game.player_count, game.sides[2].name) == (3, "Player 3")
    assert game.decks == {"red-black": 3, "classic": 5, "knee": 6, "pennies": 4}.get(preset, 4)
    assert fields(client.get(NEW).text)["rules"] == [preset]
    assert start(client).game.player_count == 3


def test_named_players_leave_the_rules_as_they_are(client):
    game = start(client, rules="red-black", side_size=1, sides__0__players="Ann", sides__1__players="Bo").game
    assert (game.rules, game.decks) == (PRESETS["red-black"].rules, 2)


def test_a_reading_applies_to_its_own_preset_and_is_remembered(client):
    def red_three(stored):
        return stored.game.rules.lines["red_threes_held"].points

    assert red_three(start(client, rules="red-black", readings="remastered-teams")) == (-500,)
    assert red_three(start(client, rules="red-black", readings="red-black", side_size=1)) == (-300,)
    shown = fields(client.get(NEW).text)
    assert (shown["rules"], shown["readings"]) == (["red-black"], ["red-black"])
    assert red_three(start(client, readings=[])) == (-500,)


def test_rules_corrected_in_the_last_game_are_offered_and_told_from_their_preset(client):
    last = start(client, rules="classic")
    corrected = parse_rules({"based_on": "classic", "lines": {"clean_books": {"points": 700}}})
    amendments.change_rules(last.key, corrected, last.version)
    page = client.get(NEW).text
    assert re.search(r"Classic \(Clean books[^)]*700", page)
    start(client, rules="knee")  # in another tab
    assert opened(client, submit(client, NEW, page=page)).game.rules == corrected


def test_rules_that_have_gone_are_asked_for_again_and_the_names_kept(client):
    answer = submit(client, NEW, {"rules": "game-gone", "sides-0-players": "Ann"})
    assert answer.status_code == 422 and "Rules: choose one" in answer.text
    assert fields(answer.text)["sides-0-players"][0] == "Ann"


def test_house_rules_in_the_address_are_chosen(client):
    rules = parse_rules({"based_on": "classic", "name": "Ours", "rounds": 2})
    start(client, rules="knee")
    assert opened(client, submit(client, f"{NEW}?rules={save_house_rules(rules)}")).game.rules == rules


def test_recent_players_are_this_devices_own_and_stay_whole(app, client):
    sides = [{"name": "A", "players": ["Bob Smith, Jr.", "ann"]}, {"name": "B", "players": ["Di"]}]
    client.get(f"/games/{new_game(client, sides=sides)['key']}")
    watched = new_game(client, sides=[{"name": "A", "players": ["Stranger"]}, "B"])
    client.get(f"/games/{watched['watch_key']}")
    game = start(client, sides__0__players="Ann", sides__1__players="Bob Smith, Jr.").game
    assert game.sides[1].players == ("Bob Smith, Jr.",)
    assert offered_players(client) == ["Ann", "Bob Smith, Jr.", "Di"]
    assert offered_players(app.test_client()) == []


def test_one_name_on_two_sides_is_pointed_out_once(client):
    asked = submit(
        client, NEW, {"rules": "classic", "sides-0-players": "Ann, Bo", "sides-1-players": "ann\u200e"}
    )
    assert asked.status_code == 422 and "“Ann” is on two teams." in asked.text
    another = submit(client, NEW, {"sides-1-players": "Bo"}, asked.text)
    assert another.status_code == 422 and "“Bo” is on two teams." in another.text
    assert names(opened(client, submit(client, NEW, page=asked.text))) == ["Ann & Bo", "ann"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"sides-1-team": "x" * 101}, 'href="#sides-1-team"'),
        ({"sides-7-players": "a,b,c,d,e,f,g,h,i"}, "8 players at most"),
        ({"count": "9"}, "Teams: choose one"),
        ({"side_size": "many"}, "Players on a team: choose one"),
        ({"side_size": "999999999"}, "Players on a team: choose one"),
    ],
)
def test_a_fault_is_named_and_the_typing_kept(client, typed, said):
    answer = submit(client, NEW, {"sides-0-team": "Aces"} | typed)
    assert answer.status_code == 422 and said in answer.text
    assert fields(answer.text)["sides-0-team"] == ["Aces"]


def test_the_form_of_an_earlier_release_still_starts_a_game(client):
    answer = post_form(client, NEW, {"rules": "classic", "count": 2, "sides-0-players": "Ann, Bo"})
    assert opened(client, answer).game.sides == (Side("Ann & Bo", ("Ann", "Bo")), Side("Them"))


def test_correcting_a_player_corrects_a_generated_name_and_leaves_a_chosen_one(client):
    key = start(
        client,
        rules="classic",
        sides__0__players="Ann, Bbo",
        sides__1__players="Cy, Dii",
        sides__1__team="Aces",
    ).key
    typed = {"sides-0-players": ["Ann", "Bob"], "sides-1-players": ["Cy", "Di"]}
    renamed = opened(client, submit(client, f"/games/{key}/names", typed))
    assert renamed.game.sides == (Side("Ann & Bob", ("Ann", "Bob")), Side("Aces", ("Cy", "Di")))


@pytest.mark.parametrize(
    "sides",
    [
        [{"name": "Us", "players": ["Bob Smith, Jr.", "Ann"]}, {"name": "Ann", "players": ["Ann"]}],
        ["Player 1", "Player 2"],
        ["Us", "Them"],
    ],
)
@pytest.mark.parametrize("preset", ["classic", "remastered-singles"])
def test_saving_the_names_untouched_changes_nothing(client, preset, sides):
    game = new_game(client, preset, sides)
    assert opened(client, submit(client, f"/games/{game['key']}/names")).version == game["version"]


def test_the_home_page_says_how_each_game_stands(client):
    for totals, ended in (([], True), ([(5, 5)], True), ([(5, 9)], True), ([(5, 9)], False)):
        key = start(client, rules="classic").key
        if totals:
            play(client, key, *totals)
        if ended:
            amendments.end_game(key)
    states = re.findall(r'class="state">(.*?)</span>', client.get("/").text, re.S)
    assert [" ".join(re.sub("<.*?>", "", state).split()) for state in states] == [
        "Round 2 of 4",
        "Winner: Them",
        "Shared win: Us and Them",
        "Ended with no result",
    ]
