import re

import pytest

from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.store.games.game import find_game
from tests.helpers.calls import new_game, play, post_form, put_round
from tests.helpers.samples import THEM, US
from tests.web.house_rules.editor import Page, key_of, saved, send, visible_text


def game_of(client, key):
    with client.application.app_context():
        return find_game(key).game


@pytest.fixture
def game(client):
    game = new_game(client)
    assert put_round(client, game["key"], 1, US, THEM).status_code == 200
    return game


def confirm(client, key, review):
    return send(client, f"/games/{key}/rules/change", page=review)


def test_a_game_changes_only_after_its_new_totals_are_agreed(client, game):
    key = game["key"]
    review = send(client, f"/games/{key}/rules/edit", {"lines-0-points-0": "500"})
    assert "Us 3,340 2,940 Them 1,710 1,510" in visible_text(review)
    assert "Clean books 700 500" in visible_text(review)
    assert game_of(client, key).totals == (3340, 1710)
    back = send(client, f"/games/{key}/rules/edit", page=review)
    assert Page(back.text).sent["lines-0-points-0"] == "500"
    assert confirm(client, key, review).status_code == 303
    after = game_of(client, key)
    assert (after.totals, after.rules.name) == ((2940, 1510), "Remastered, teams, with house rules")


def test_a_game_saved_unchanged_has_nothing_to_confirm(client, game):
    assert "Nothing to change" in send(client, f"/games/{game['key']}/rules/edit").text


def test_a_counted_line_outlives_a_switch_and_scores_again_on_the_way_back(client, game):
    key = game["key"]
    review = client.get(f"/games/{key}/rules/change?rules=classic")
    assert "no “Perfect deals”, but some were counted" in visible_text(review)
    confirm(client, key, review)
    assert game_of(client, key).totals == (2840, 1510)
    confirm(client, key, client.get(f"/games/{key}/rules/change?rules=remastered-teams"))
    assert game_of(client, key).totals == (3340, 1710)


def test_red_threes_stop_scoring_keep_their_counts_and_score_again(client):
    key = new_game(client, "classic")["key"]
    put_round(client, key, 1, {"red_threes_played": 2, "red_threes_held": 1}, {"total": 0})
    edit = f"/games/{key}/rules/edit"
    review = correct(client, key, {"lines-4-removed": "y", "lines-5-points-0": "300"})
    assert "count them as held" in visible_text(review)
    assert game_of(client, key).totals == (-300, 0)
    assert "Red threes only hurt · Red threes held −300" in visible_text(client.get(edit))
    assert "Nothing to change" in send(client, edit).text
    (choice,) = [name for name in Page(client.get(edit).text).sent if name.endswith("-removed")]
    correct(client, key, {choice: ""})
    assert game_of(client, key).totals == (-100, 0)


def test_a_change_of_winner_is_announced(client, game):
    key = game["key"]
    review = send(client, f"/games/{key}/rules/edit", {"ending": "both", "target_score": "1000"})
    assert "This ends the game" in review.text
    confirm(client, key, review)
    typed = {
        "lines-0-extras-0-count": "2",
        "lines-0-extras-0-sign": "minus",
        "lines-0-extras-0-points": "2000",
    }
    text = visible_text(send(client, f"/games/{key}/rules/edit", typed))
    assert (
        "The winner changes Right now, the game is won by Us. With the new rules it is won by Them." in text
    )


def test_a_round_saved_meanwhile_shows_the_totals_again(client, game):
    key = game["key"]
    review = send(client, f"/games/{key}/rules/edit", {"lines-0-points-0": "500"})
    put_round(client, key, 2, {"total": 1000}, {"total": 0})
    again = confirm(client, key, review)
    assert (again.status_code, game_of(client, key).totals) == (409, (4340, 1710))
    assert "Us 4,340 3,940" in visible_text(again)
    assert confirm(client, key, again).status_code == 303


def test_fewer_rounds_than_were_played_is_an_error_by_the_field(client):
    key = new_game(client)["key"]
    play(client, key, (1, 2), (3, 4))
    path, page = f"/games/{key}/rules/edit", None
    for _ in range(3):
        page = send(client, path, {"fewer": ""}, page)
    response = send(client, path, {"hand_size": "15"}, page)
    assert (response.status_code, Page(response.text).sent["hand_size"]) == (422, "15")
    assert 'id="rounds-error">Round 2 is already entered' in response.text


def test_only_a_scorer_may_keep_or_change_a_games_rules(client, game):
    base = f"/games/{game['watch_key']}/rules"
    for path in (f"{base}/edit", f"{base}/change?rules=classic"):
        assert (client.get(path).status_code, post_form(client, path).status_code) == (403, 403)
    assert post_form(client, f"{base}/keep").status_code == 403
    assert saved(client, post_form(client, f"/games/{game['key']}/rules/keep")) == parse_rules(
        "remastered-teams"
    )


def on_device(client):
    """The saved rules' documents, the latest first."""
    keys = re.findall(r"/rules/(\w+)/about", client.get("/rules").text)
    return [client.get(f"/rules/{key}/rules.json").json for key in keys]


def correct(client, key, typed, **choice):
    review = send(client, f"/games/{key}/rules/edit", typed)
    assert send(client, f"/games/{key}/rules/change", choice, review).status_code == 303
    return review


@pytest.mark.parametrize(
    ("typed", "choice", "kept"),
    [
        ({}, {}, [("Tuesday", 15)]),
        ({}, {"keep_as": "new"}, [("Tuesday", 15), ("Tuesday", 12)]),
        ({}, {"keep_as": ""}, [("Tuesday", 12)]),
        ({"name": "Friday"}, {}, [("Friday", 15), ("Tuesday", 12)]),
    ],
)
def test_correcting_a_game_offers_to_update_the_saved_rules(client, typed, choice, kept):
    link = key_of(send(client, "/rules/classic/edit", {"name": "Tuesday", "hand_size": "12"}))
    key = new_game(client, client.get(f"/rules/{link}/rules.json").json)["key"]
    review = correct(client, key, {"hand_size": "15"} | typed, **choice)
    assert "Update “Tuesday” too" in visible_text(review)
    assert [(rules["name"], rules["hand_size"]) for rules in on_device(client)] == kept
    assert client.get(f"/rules/{link}/rules.json").json["hand_size"] == 12


def test_saved_rules_are_known_by_name_once_the_game_has_strayed_from_them(client):
    send(client, "/rules/classic/edit", {"name": "Tuesday"})
    key = new_game(client, {"based_on": "classic", "name": "Tuesday", "decks": 6})["key"]
    correct(client, key, {"hand_size": "15"})
    assert [(rules["decks"], rules["hand_size"]) for rules in on_device(client)] == [(6, 15)]


def test_a_corrected_preset_is_saved_once_and_chosen_for_the_next_game(client, game):
    client.get(f"/games/{game['key']}")
    correct(client, game["key"], {"hand_size": "15"})
    correct(client, game["key"], {"foot_size": "9"})
    (rules,) = on_device(client)
    assert parse_rules(rules) == game_of(client, game["key"]).rules
    assert (rules["name"], rules["foot_size"]) == ("Remastered, teams, with house rules", 9)
    chosen = re.search(r'name="rules"[^>]* value="(\w+)" checked', client.get("/games/new").text)[1]
    assert client.get(f"/rules/{chosen}/rules.json").json == rules


def test_going_back_to_the_preset_takes_its_name_and_saves_nothing(client, game):
    correct(client, game["key"], {"hand_size": "15"}, keep_as="")
    assert "For new games" not in correct(client, game["key"], {"hand_size": "11"}).text
    assert (game_of(client, game["key"]).rules, on_device(client)) == (parse_rules("remastered-teams"), [])


def test_saving_for_new_games_takes_what_was_typed_and_leaves_it_there(client, game):
    page = send(client, f"/games/{game['key']}/rules/edit", {"hand_size": "15", "keep": ""})
    assert Page(page.text).sent["hand_size"] == "15"
    assert [rules["hand_size"] for rules in on_device(client)] == [15]
    assert game_of(client, game["key"]).rules.hand_size == 11


@pytest.mark.parametrize("stage", ["editing", "adding a box", "reviewing", "back from reviewing"])
def test_a_second_phone_keeps_the_first_ones_change_and_is_told(app, client, game, stage):
    key, second = game["key"], app.test_client()
    edit, typed = f"/games/{key}/rules/edit", {"hand_size": "15"}
    page = second.get(edit)
    if "reviewing" in stage:
        page = send(second, edit, typed, page)
    correct(client, key, {"lines-0-points-0": "500"})
    if stage == "adding a box":
        page = send(second, edit, {"more": "steps"}, page)
    if stage == "back from reviewing":
        page = send(second, edit, page=page)
    review = confirm(second, key, page) if stage == "reviewing" else send(second, edit, typed, page)
    assert "Clean books: was 700, now 500. That change stays." in visible_text(review)
    assert confirm(second, key, review).status_code == 303
    rules = game_of(client, key).rules
    assert (rules.lines["clean_books"].points, rules.hand_size) == ((500,), 15)


def test_a_second_phone_is_warned_before_it_replaces_the_same_value(app, client, game):
    key, second = game["key"], app.test_client()
    page = second.get(f"/games/{key}/rules/edit")
    correct(client, key, {"lines-0-points-0": "500"})
    review = send(second, f"/games/{key}/rules/edit", {"lines-0-points-0": "600"}, page)
    assert "Yours would replace that change to: Clean books." in visible_text(review)
    assert "Nothing to change" in send(second, f"/games/{key}/rules/edit", page=page).text
