import pytest

from scorekeeper.store.games.history import find_history
from tests.helpers.calls import new_game, play, put_round
from tests.helpers.samples import THEM, US, cases

pytestmark = pytest.mark.both_databases


@pytest.fixture
def key(client):
    return new_game(client)["key"]


def totals(game):
    return [side["total"] for side in game["sides"]]


def fields(response, kind="errors"):
    return response.status_code, [problem["field"] for problem in response.json[kind]]


def test_the_reference_round(client, key):
    game = put_round(client, key, 1, US, THEM).json
    assert (totals(game), game["round"], game["sides"][0]["minimum_meld"]) == ([3340, 1710], 2, 90)
    assert game["sides"][0]["rounds"][0].items() >= {"score": 3340, "revision": 1, "entry": US}.items()


def test_equal_totals_share_the_win(client, key):
    game = play(client, key, (10, 0), (0, 10), (5, 5), (5, 5))
    assert (game["finished"], game["winners"], game["round"]) == (True, [0, 1], None)
    assert game["sides"][0]["minimum_meld"] is None
    assert put_round(client, key, 2, {"total": 5}, revision=1).json["winners"] == [0]
    assert fields(put_round(client, key, 5, {})) == (422, ["round"])


@pytest.mark.parametrize("case", cases("house_rules"), ids=lambda case: case["rules"]["name"])
def test_house_rules(client, case):
    game = new_game(client, case["rules"])
    if case["earlier"]:
        game = play(client, game["key"], *((total, 0) for total in case["earlier"]))
    assert game["sides"][0]["minimum_meld"] == case["minimum"]
    game = put_round(client, game["key"], game["round"], case["entry"], {}).json
    assert (game["sides"][0]["rounds"][-1]["score"], game["finished"]) == (case["score"], case["finished"])


@pytest.mark.parametrize(
    ("entry", "field"),
    [
        ({"sevens": 1}, "sevens"),
        ({"clean_books": -1}, "clean_books"),
        ({"clean_books": 100}, "clean_books"),
        ({"clean_books": 1.5}, "clean_books"),
        ({"clean_books": "2"}, "clean_books"),
        ({"clean_books": True}, "clean_books"),
        ({"clean_books": None}, "clean_books"),
        ({"held_points": -5}, "held_points"),
        ({"adjustment": -50_001}, "adjustment"),
        ({"went_out": 2}, "went_out"),
        ({"total": 5, "clean_books": 1}, "total"),
    ],
)
def test_a_wrong_entry_saves_neither_side(client, key, entry, field):
    assert fields(put_round(client, key, 1, THEM, entry, accept_warnings=True)) == (422, [field])
    assert client.get(f"/api/v1/games/{key}").json["sides"][0]["rounds"] == []


def test_two_sides_cannot_go_out_even_from_two_phones(client, key):
    put_round(client, key, 1, US)
    assert fields(put_round(client, key, 1, US, first_side=1)) == (422, ["went_out"])


def test_a_warning_needs_accepting_and_the_submission_can_be_sent_again(client, key):
    odd = {"melded_points": 683}
    assert fields(put_round(client, key, 1, odd, submission="a"), "warnings") == (422, ["melded_points"])
    assert totals(put_round(client, key, 1, odd, submission="a", accept_warnings=True).json) == [683, 0]


def test_a_stored_submission_changes_nothing(client, key):
    first = put_round(client, key, 1, US, submission="a").json
    assert put_round(client, key, 1, THEM, submission="a").json == first


def test_a_stale_revision_is_a_conflict(client, key):
    put_round(client, key, 1, US)
    assert fields(put_round(client, key, 1, THEM, THEM)) == (409, ["revision"])


def test_a_partial_entry_is_kept_but_neither_counts_nor_completes(client, key):
    put_round(client, key, 1, {"perfect_deals": 1}, partial=True)
    game = put_round(client, key, 1, THEM, first_side=1).json
    assert (totals(game), game["round"]) == ([0, 1710], 1)
    assert game["sides"][0]["rounds"][0]["entry"] == {"perfect_deals": 1}


def test_rounds_go_in_order_and_clearing_one_keeps_the_later(client, key):
    assert fields(put_round(client, key, 2, {})) == (422, ["round"])
    play(client, key, (1, 2), (10, 20))
    game = put_round(client, key, 1, None, None, revision=1).json
    assert (totals(game), game["round"], game["sides"][0]["rounds"][0]["revision"]) == ([10, 20], 1, 2)


def test_a_correction_can_reopen_or_finish_a_game_to_a_target(client):
    key = new_game(client, {"based_on": "classic", "rounds": None, "target_score": 1000})["key"]
    assert play(client, key, (600, 0), (400, 0))["winners"] == [0]
    assert fields(put_round(client, key, 3, {})) == (422, ["round"])
    assert put_round(client, key, 1, {"total": 595}, revision=1).json["round"] == 3
    assert put_round(client, key, 1, {"total": 1000}, first_side=1, revision=1).json["winners"] == [1]


def test_a_game_ended_early_counts_complete_rounds_only(client, key):
    play(client, key, (100, 200), (500,))
    game = client.post(f"/api/v1/games/{key}/end").json
    assert (totals(game), game["winners"]) == ([100, 200], [1])
    assert put_round(client, key, 2, {}, first_side=1).status_code == 409
    assert put_round(client, key, 1, {"total": 300}, revision=1).json["winners"] == [0]
    game = client.post(f"/api/v1/games/{key}/reopen").json
    assert (totals(game), game["round"]) == ([800, 200], 2)


def test_final_totals_finish_a_game_and_keep_its_rounds(client, key):
    play(client, key, (100, 200))
    assert client.put(f"/api/v1/games/{key}/final-totals", json={"totals": [1]}).status_code == 422
    game = client.put(f"/api/v1/games/{key}/final-totals", json={"totals": [9000, -40]}).json
    assert (totals(game), game["winners"]) == ([9000, -40], [0])
    assert put_round(client, key, 2, {}).status_code == 409
    assert totals(client.post(f"/api/v1/games/{key}/reopen").json) == [100, 200]


def test_polling_answers_304_until_something_changes(client, key):
    seen = {"If-None-Match": client.get(f"/api/v1/games/{key}").headers["ETag"]}
    assert client.get(f"/api/v1/games/{key}", headers=seen).status_code == 304
    put_round(client, key, 1, US)
    assert client.get(f"/api/v1/games/{key}", headers=seen).status_code == 200


@pytest.mark.parametrize("sides", [["A"], list("ABCDEFGHI"), ["A", " "], ["A", "x" * 101], ["A", "\x00"]])
def test_wrong_sides_are_refused(client, sides):
    body = {"rules": "classic", "sides": [{"name": name} for name in sides]}
    assert client.post("/api/v1/games", json=body).status_code == 422


def test_meld_check(client):
    body = {"rules": "classic", "round": 1, "melds": [["K", "K", "2"], ["4", "4", "4"]]}
    answer = client.post("/api/v1/meld-check", json=body).json
    assert answer.items() >= {"ok": True, "points": 55, "minimum": 50, "problems": []}.items()
    answer = client.post("/api/v1/meld-check", json=body | {"melds": [["K", "K"]]}).json
    assert [problem["meld"] for problem in answer["problems"]] == [0, None]
    assert client.post("/api/v1/meld-check", json=body | {"melds": [["X"]]}).status_code == 422


def test_half_a_round_does_not_decide_a_game_to_a_target(client):
    key = new_game(client, {"based_on": "classic", "rounds": None, "target_score": 1000})["key"]
    play(client, key, (900, 800))
    put_round(client, key, 2, {"total": 500}, first_side=1)
    game = put_round(client, key, 1, {"total": 1100}, revision=1).json
    assert (totals(game), game["winners"]) == ([1100, 800], [0])
    assert game["sides"][1]["rounds"][1]["entry"] == {"total": 500}


def test_a_cleared_round_waits_its_turn_again(client, key):
    play(client, key, (1,), (2,))
    for number in (2, 1):
        put_round(client, key, number, None, revision=1)
    assert fields(put_round(client, key, 2, {}, revision=2)) == (422, ["round"])


def test_a_game_ended_before_any_round_is_complete_has_no_winner(client, key):
    put_round(client, key, 1, US)
    game = client.post(f"/api/v1/games/{key}/end").json
    assert (game["finished"], game["winners"]) == (True, [])


def test_a_save_marked_as_an_undo_names_the_change_that_it_takes_back(app, client, key):
    put_round(client, key, 1, US)
    put_round(client, key, 1, THEM, first_side=1)
    put_round(client, key, 1, None, revision=1, undo=True)
    with app.app_context():
        _, changes = find_history(key)
    assert [change.undoes for change in changes] == [None, None, changes[0].version]
