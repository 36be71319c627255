"""A game that was started by itself counts in a league, and stays its players' own."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.store.leagues import joined_games
from scorekeeper.store.leagues.league import find_league
from tests.helpers.calls import new_game, post_form, put_round
from tests.helpers.databases import dump
from tests.helpers.families import finish, key_in, played, sides_of, tap_record, wins, words
from tests.helpers.leagues import DAY, Club, people
from tests.web.games.forms import submit

pytestmark = pytest.mark.both_databases


@pytest.fixture
def club(client):
    return Club(client, people(4))


def add(club, game, day=DAY, league=None):
    return club.client.post(f"/api/v1/leagues/{league or club.key}/games", json={"game": game, "date": day})


def game_json(client, key):
    return client.get(f"/api/v1/games/{key}").json


def test_a_game_counts_once_and_new_names_join_the_roster(client, club):
    game = played(client, "Ann Bo Cy v Di v Ed Flo", 900, 500, 100)
    first = add(club, game)
    assert first.status_code == 200 and "Flo" in first.json["players"]
    assert add(club, game).json == add(club, game, "2027-02-02").json == first.json
    assert [wins(client, club.key)[name] for name in ("Cy", "Di")] == [(1, 1), (0, 1)]


def test_an_unfinished_game_keeps_its_links_and_counts_when_it_ends(client, club):
    game = new_game(client, sides=sides_of("Ann v Bo"))
    add(club, game["key"])
    assert wins(client, club.key)["Ann"] == (0, 0)
    club.change("/replace-organiser-link")
    club.key = client.get_cookie("scorekeeper_leagues").value.split(".")[0]
    assert game_json(client, game["watch_key"])["sides"] == game["sides"]
    finish(client, game["key"], 50, 10)
    assert wins(client, club.key)["Ann"] == (1, 1)
    assert client.get(f"/games/{game['key']}/names").status_code == 200


def test_a_side_of_one_may_go_by_its_own_name(client, club):
    alone = {"based_on": "classic", "side_size": 1}
    assert add(club, new_game(client, alone, ("Player 1", "Player 2"))["key"]).status_code == 422
    assert {"Ann", "Bo"} < set(add(club, new_game(client, alone, ("Ann", "Bo"))["key"]).json["players"])


def test_a_refusal_changes_nothing(app, client, club):
    game, taken = new_game(client, sides=sides_of("Ann v Bo")), played(client, "Ann v Bo", 5, 0)
    unnamed, twice = new_game(client), new_game(client, sides=sides_of("Ann Bo v ann Cy"))
    pairs = client.post(
        "/api/v1/leagues", json={"name": "Pairs", "rules": "classic", "fixed_pairs": True}
    ).json
    tap_record(client, taken)
    before = dump(app)
    answers = [
        add(club, game["watch_key"]),
        add(club, game["key"], league=club.watch_key),
        add(club, "nosuchgame"),
        add(club, taken),
        add(club, unnamed["key"]),
        add(club, twice["key"]),
        add(club, game["key"], league=pairs["key"]),
        add(club, game["key"], "2027-02-30"),
        add(club, game["key"], "1066-10-14"),
        add(club, "a\0b"),
    ]
    assert [answer.status_code for answer in answers] == [403, 403, 404, 409] + [422] * 6
    assert dump(app) == before


def test_a_locked_meeting_takes_no_game_and_locks_none_that_joined(client, club):
    game = new_game(client, sides=sides_of("Ann v Bo"))["key"]
    add(club, game)
    seated = club.seat()[0]["tables"][0]["key"]
    assert add(club, seated).status_code == 200
    club.change(f"/meetings/{DAY}/lock", locked="y")
    assert put_round(client, seated, 1, {"total": 5}).status_code == 409
    assert put_round(client, game, 1, {"total": 5}).status_code == 200
    assert add(club, played(client, "Cy v Di", 5, 0)).status_code == 409


def test_a_clubs_pages_show_a_game_that_joined_and_take_its_totals(client, club):
    add(club, played(client, "Ann Bo Cy v Di v Ed Flo", 900, 500, 100))
    game = new_game(client, sides=sides_of("Ann v Bo"))["key"]
    add(club, game)
    for path in ("", "/board", "/totals"):
        assert "Flo" in client.get(f"/leagues/{club.key}/meetings/{DAY}{path}", follow_redirects=True).text, (
            path
        )
    typed = {f"total-{club.meeting().tables[1].id}": ["9000", "8000"]}
    submit(client, f"/leagues/{club.key}/meetings/{DAY}/totals", typed)
    assert game_json(client, game)["final_totals"] == [9000, 8000]


def test_deleting_a_league_spares_the_games_that_joined_it(client, club):
    game = played(client, "Ann v Bo", 50, 10)
    add(club, game)
    seated = club.seat()[0]["tables"][0]["key"]
    club.change("/delete", name="Tuesday club", sure="y")
    assert client.get(f"/api/v1/games/{seated}").status_code == 404
    assert game_json(client, game)["winners"] == [0]
    assert wins(client, tap_record(client, game)) == {"Ann": (1, 1), "Bo": (0, 1)}


def test_a_club_gets_no_rematch_and_its_public_is_not_led_to_one(client, club):
    game = played(client, "Ann v Bo", 50, 10)
    add(club, game)
    finish(client, key_in(post_form(client, f"/games/{game}/rematch")), 50, 10)
    assert wins(client, club.key)["Ann"] == (1, 1)
    assert game_json(client, game_json(client, game)["watch_key"])["rematch"] is None


def test_the_record_follows_a_correction_a_new_name_and_its_undoing(client):
    game = played(client, "Ann Rtuh v Cy Di", 50, 10)
    record = tap_record(client, game)
    put_round(client, game, 1, {"total": 5}, revision=1)
    submit(client, f"/games/{game}/names", {"sides-0-players": ["Ann", "Ruth"]})
    assert wins(client, record) == {"Cy": (1, 1), "Di": (1, 1), "Ann": (0, 1), "Ruth": (0, 1)}
    version = game_json(client, game)["version"]
    post_form(client, f"/games/{game}/history/{version}/undo/{version}")
    assert set(wins(client, record)) == {"Ann", "Rtuh", "Cy", "Di"}


def test_names_that_the_record_cannot_take_are_refused_on_the_form(client):
    game = played(client, "Ann v Bo", 50, 10)
    record = tap_record(client, game)
    page = submit(client, f"/games/{game}/names", {"sides-0-players": [""]})
    assert (
        page.status_code == 422
        and "only if its players are named" in words(page)
        and "Save the names" in page.text
    )
    assert wins(client, record) == {"Ann": (1, 1), "Bo": (0, 1)}


def test_a_deleted_game_stops_counting_until_it_is_brought_back(client):
    first, second = played(client, "Ann v Bo", 50, 10), played(client, "Ann v Cy", 50, 10)
    record = tap_record(client, first)
    tap_record(client, second)
    for game in (first, first, second):
        post_form(client, f"/games/{game}/delete")
    assert wins(client, record) == {} and "No finished game yet" in client.get(f"/records/{record}").text
    for game in (second, second):
        post_form(client, f"/games/{game}/undelete")
    assert wins(client, record) == {"Ann": (1, 1), "Cy": (0, 1)}
    post_form(client, f"/records/{record}/delete")
    post_form(client, f"/games/{first}/undelete")
    assert [game_json(client, game)["winners"] for game in (first, second)] == [[0], [0]]


def test_a_game_can_be_taken_out_and_added_to_another_record(client):
    game = played(client, "Ann v Bo", 50, 10)
    record = tap_record(client, game)
    post_form(client, f"/games/{game}/record/leave")
    other = tap_record(client, game, record="new")
    assert (wins(client, record), wins(client, other)["Ann"]) == ({}, (1, 1))


def test_games_added_at_once_each_count_once(app, client, club):
    games = [played(client, "Ann v Bo", 50, 10) for _ in range(3)]

    def send(game):
        return app.test_client().post(f"/api/v1/leagues/{club.key}/games", json={"game": game}).status_code

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(send, games * 2)) == [200] * 6
    assert wins(client, club.key)["Ann"] == (3, 3)


def change_player(client, record, player, **form):
    with client.application.app_context():
        player_id = find_league(record).roster.ids[player]
    assert post_form(client, f"/records/{record}/players/{player_id}", {"name": player} | form).location


def retired(client, record):
    with client.application.app_context():
        return [player.name for player in find_league(record).roster.players.values() if player.retired]


@pytest.mark.parametrize("way", ["tap", "api", "correction"])
def test_a_name_that_someone_once_had_is_a_new_player(client, club, way):
    record = tap_record(client, played(client, "Ann v Bob", 50, 10))
    change_player(client, record, "Bob", name="Grandpa Bob")
    game = played(client, "Ann v Rob" if way == "correction" else "Ann v Bob", 10, 50)
    if way == "api":
        add(club, game, league=record)
    else:
        tap_record(client, game)
    if way == "correction":
        submit(client, f"/games/{game}/names", {"sides-1-players": ["Bob"]})
    assert wins(client, record) == {"Ann": (1, 2), "Bob": (1, 1), "Grandpa Bob": (0, 1)}


def test_who_no_longer_plays_stays_so_through_a_correction_and_a_deletion(client):
    game = played(client, "ann Rtuh v Cy Di", 50, 10)
    record = tap_record(client, game)
    change_player(client, record, "Di", retired="y")
    submit(client, f"/games/{game}/names", {"sides-0-players": ["Ann", "Ruth"]})
    assert set(wins(client, record)) == {"Ann", "Ruth", "Cy", "Di"} and retired(client, record) == ["Di"]
    post_form(client, f"/games/{game}/delete")
    post_form(client, f"/games/{game}/undelete")
    assert wins(client, record)["Di"] == (0, 1) and retired(client, record) == ["Di"]


def record_name(client, record):
    return client.get(f"/api/v1/leagues/{record}").json["name"]


@pytest.mark.parametrize("way", ["rename", "merge"])
def test_a_game_comes_back_to_the_player_who_played_it_whatever_they_are_called_now(client, way):
    record = tap_record(client, played(client, "Ann v Jon", 50, 10))
    game = played(client, "Ann v Jon", 10, 50)
    tap_record(client, game)
    post_form(client, f"/games/{game}/delete")
    if way == "merge":
        tap_record(client, played(client, "Ann v John", 50, 10))
    change_player(client, record, "Jon", name="John", same_person="y")
    tap_record(client, played(client, "Ann v Jon", 50, 10))  # someone else
    post_form(client, f"/games/{game}/undelete")
    assert (wins(client, record)["John"], wins(client, record)["Jon"]) == ((1, 2 + (way == "merge")), (0, 1))
    assert game_json(client, game)["sides"][1]["players"] == ["John"]


def test_a_game_whose_players_were_merged_comes_back_outside_the_record_and_says_so(client):
    record = tap_record(client, played(client, "Ann v Jon", 50, 10))
    for line_up in ("Ann v John", "Ann Jon v John"):
        tap_record(client, game := played(client, line_up, 50, 10), record=record)
    post_form(client, f"/games/{game}/delete")
    change_player(client, record, "Jon", name="John", same_person="y")
    page = post_form(client, f"/games/{game}/undelete", follow_redirects=True)
    assert "no longer counts in Ann and John" in page.text
    assert wins(client, record) == {"Ann": (2, 2), "John": (0, 2)}


@pytest.mark.only_on("postgres")
def test_bringing_a_game_back_while_it_leaves_its_record_asks_to_try_again(app, client, monkeypatch):
    game = played(client, "Ann v Bo", 50, 10)
    tap_record(client, game)
    post_form(client, f"/games/{game}/delete")

    def on_another_phone():
        for action in ("undelete", "record/leave", "delete"):
            assert post_form(app.test_client(), f"/games/{game}/{action}").status_code == 303

    def lock_too_late(connection, key):
        monkeypatch.undo()
        with ThreadPoolExecutor(1) as pool:
            pool.submit(on_another_phone).result()
        return joined_games.lock_league(connection, key)

    monkeypatch.setattr(joined_games, "lock_league", lock_too_late)
    assert [post_form(client, f"/games/{game}/undelete").status_code for _ in range(2)] == [409, 303]


def test_the_name_that_a_record_took_from_its_players_follows_their_corrections(client):
    game = played(client, "Ann Rtuh v Jon Di", 50, 10)
    record = tap_record(client, game)
    submit(client, f"/games/{game}/names", {"sides-0-players": ["Ruth", "Ann"]})
    assert record_name(client, record) == "Ann, Ruth, Jon and Di"
    change_player(client, record, "Jon", name="John")
    assert record_name(client, record) == "Ann, Ruth, John and Di"
    assert "Ann, Ruth, John and Di" in client.get(f"/games/{game}/record").text
    post_form(client, f"/records/{record}/settings", {"name": "Di and the rest"})
    change_player(client, record, "Di", name="Diane")
    assert record_name(client, record) == "Di and the rest"


def test_a_phone_that_was_shut_out_neither_gets_the_new_link_nor_adds_rematches(app, client):
    first, second = played(client, "Ann v Bo", 50, 10), played(client, "Ann v Bo", 50, 10)
    old = tap_record(client, first)
    tap_record(client, second)
    shut_out = app.test_client()
    shut_out.get(f"/records/{old}")
    record = key_in(post_form(client, f"/records/{old}/replace-links"))

    finish(shut_out, key_in(post_form(shut_out, f"/games/{first}/rematch")), 50, 10)
    assert wins(client, record)["Ann"] == (2, 2)
    finish(client, rematch := key_in(post_form(client, f"/games/{second}/rematch")), 50, 10)
    assert wins(client, record)["Ann"] == (3, 3)

    assert game_json(shut_out, second)["rematch"] == rematch
    for game in (first, second, rematch):
        answers = post_form(shut_out, f"/games/{game}/record"), shut_out.get(f"/games/{game}/meeting")
        assert [answer.status_code for answer in answers] == [403, 403]
        assert tap_record(client, game) == record


def test_a_game_comes_back_to_a_player_whose_name_was_corrected_in_their_only_other_game(client):
    first, second = played(client, "Ann v Jon", 50, 10), played(client, "Ann v Jon", 10, 50)
    record = tap_record(client, first)
    tap_record(client, second)
    post_form(client, f"/games/{second}/delete")
    submit(client, f"/games/{first}/names", {"sides-1-players": ["John"]})
    post_form(client, f"/games/{second}/undelete")
    assert wins(client, record) == {"Ann": (1, 2), "John": (1, 2)}


def test_a_records_name_takes_each_correction_from_the_same_seat(client):
    game = played(client, "Ann Bo v Cy Di", 50, 10)
    record = tap_record(client, game)
    tap_record(client, played(client, "Ann v Cy", 50, 10))
    submit(client, f"/games/{game}/names", {"sides-0-players": ["Anne", "Bob"]})
    assert record_name(client, record) == "Ann, Bob, Cy and Di"


def test_an_older_game_leads_no_stranger_to_a_replaced_link_but_does_to_another_records(app, client):
    game, other_phone = played(client, "Ann v Bo", 50, 10), app.test_client()
    old = tap_record(client, played(client, "Ann v Bo", 50, 10))
    tap_record(client, game, record=key_in(post_form(client, f"/records/{old}/replace-links")))
    assert post_form(other_phone, f"/games/{game}/record").status_code == 403
    post_form(client, f"/games/{game}/record/leave")
    tap_record(client, game, record="new")
    assert post_form(other_phone, f"/games/{game}/record").status_code == 303
