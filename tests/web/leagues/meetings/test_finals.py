"""Semi-finals and finals that do not go to plan: unplayed, forfeited, tied or corrected."""

import re

import pytest

from scorekeeper.rules.presets import PRESETS
from tests.helpers.calls import post_form
from tests.helpers.leagues import Club, hidden_fields, people, problems, seated
from tests.helpers.papers import Paper, require_pango
from tests.web.leagues.meetings.test_tournament_pages import MEETING, PAIRS, forfeit, names, text, tournament


@pytest.fixture
def club(client):
    """Five pairs, after one game."""
    club = tournament(client, PAIRS)
    one, two = club.seat()[0]["tables"]
    club.finish(one, 900, 700)
    club.finish(two, 800, 600)
    return club


def seat(club, by, **more):
    return club.seat(by=by, **more)[0]["tables"]


def table_path(game, table=1):
    return f"{MEETING}/games/{game}/tables/{table}"


def ranked_names(club):
    return [row["name"] for row in club.client.get(f"/api/v1/leagues/{club.key}{MEETING}").json["standings"]]


def leave_out(club, game, table=1):
    club.change(f"{table_path(game, table)}/count", club.seated(game, table), counts="")


def sides_form(club, sides):
    return {f"side-{index}": [club.ids[name] for name in side] for index, side in enumerate(sides)}


def test_the_sides_of_an_undecided_semi_final_stand_above_the_beaten(club):
    one, two = seat(club, "semi_finals")
    club.finish(one, 9000, 8000)
    winner, loser = names(one)
    assert ranked_names(club)[:4] == list(club.standings)[:4] == [winner, *names(two), loser]


@pytest.mark.parametrize("fate", ["ended", "left out", "forfeited"])
def test_the_final_waits_for_a_winner_of_each_semi_final(client, club, fate):
    one, two = seat(club, "semi_finals")
    club.finish(one, 9000, 8000)
    if fate == "ended":
        assert post_form(client, f"/games/{club.meeting().table(2, 2).organiser_key}/end").status_code == 303
    elif fate == "left out":
        club.finish(two, 5, 10)
        leave_out(club, 2, 2)
    else:
        forfeit(club, "0 1", table_path(2, 2))
    refused, page = club.try_seating(by="final"), text(club.get(MEETING))
    assert refused.status_code == 409 and "semi-final at table 2 has no winner" in refused.text
    assert "semi-final at table 2 has no winner" in page and "Seat the final" not in page


def test_a_semi_final_that_was_taken_away_must_be_set_up_again(club):
    one, two = seat(club, "semi_finals")
    club.change(f"{table_path(2, 1)}/remove", club.seated(2, 1))
    club.finish(two, 9000, 8000)
    refused = club.post(f"{MEETING}/next", by="final", first_game=3)
    assert refused.status_code == 409 and "One semi-final has no table" in problems(refused)
    club.change(table_path(2, 3), sides_form(club, one["sides"]))
    club.finish({"key": club.meeting().table(2, 3).key}, 5, 10)
    assert set(names(*seat(club, "final"))) == {names(two)[0], names(one)[1]}


def test_semi_finals_that_are_both_left_out_can_be_seated_again(club):
    for number, table in enumerate(seat(club, "semi_finals"), 1):
        club.finish(table, 10, 5)
        leave_out(club, 2, number)
    again = seat(club, "semi_finals")
    for table in again:
        club.finish(table, 5, 10)
    assert set(names(*seat(club, "final"))) == {names(table)[1] for table in again}


def test_a_corrected_semi_final_is_pointed_out_until_the_final_is_seated_again(client, club):
    one, two = seat(club, "semi_finals")
    club.finish(one, 10, 5)
    club.finish(two, 10, 5)
    [final] = seat(club, "final")
    assert "no longer follow" not in text(club.get(MEETING))
    club.finish(one, 5, 10)
    warning = f"no longer follow the results: {names(one)[1]} ranked higher than {names(one)[0]}."
    assert warning in text(club.get(MEETING))
    assert warning not in text(client.get(f"/leagues/{club.watch_key}{MEETING}"))
    club.finish(final, 10, 5)
    assert warning in text(club.get(MEETING)) and club.try_seating(by="final").status_code == 409
    leave_out(club, 3)
    assert 'primary">Seat the final' in club.get(MEETING).text
    assert set(names(*seat(club, "final"))) == {names(one)[1], names(two)[0]}
    assert "no longer follow" not in text(club.get(MEETING))


def test_a_corrected_game_is_pointed_out_before_a_final_with_no_semi_finals(club):
    seat(club, "final")
    club.finish({"key": club.meeting().table(1, 2).key}, 600, 800)
    assert "no longer follow" in text(club.get(MEETING))
    seat(club, "final", first_game=2)
    assert "no longer follow" not in text(club.get(MEETING))


def test_a_final_forfeited_by_both_has_no_champion(client, club):
    require_pango()
    seat(club, "final")
    forfeit(club, "0 1", table_path(2))
    club.change(f"{MEETING}/lock", locked="y")
    shown = [text(club.get(MEETING)), text(client.get(f"/leagues/{club.watch_key}{MEETING}/board"))]
    shown.append(" ".join(Paper(club.get(f"{MEETING}/results.pdf").data).text.split()))
    squeezed = [page.lower().replace(" ", "") for page in shown]  # paper has spaced capitals
    assert all("nochampion" in page and "champions" not in page for page in squeezed)
    assert "champion" not in Paper(club.get("/season.pdf").data).text.lower()


@pytest.mark.parametrize("tied", [False, True])
def test_only_the_latest_final_names_the_champions(club, tied):
    [first] = seat(club, "final")
    if tied:
        club.finish(first, 9000, 9000)
    else:
        forfeit(club, "0 1", table_path(2))
    staying = [name for name in club.json["players"] if name not in seated({"tables": [first]})]
    [second] = seat(club, "final", present=staying)
    club.finish(second, 5, 10)
    assert ranked_names(club)[:4] == [*reversed(names(second)), *names(first)]


def test_playing_alone_a_tied_semi_final_goes_to_those_who_stood_higher(client):
    rules = next(key for key, preset in PRESETS.items() if preset.rules.side_size == 1)
    club = Club(client, people(8), rules=rules)
    for number, table in enumerate(club.seat()[0]["tables"]):
        club.finish(table, *(1000 * number + 100 * side for side in range(4)))
    before = ranked_names(club)
    for table in seat(club, "semi_finals"):
        club.finish(table, 50, 50, 50, 50)
    assert set(names(*seat(club, "final"))) == set(before[:4])


def test_a_tied_semi_final_goes_to_the_higher_pair_after_a_swap_too(club):
    first, second, third, fourth, _ = ranked_names(club)
    seat(club, "semi_finals")
    swap = {"one": club.ids[second[:2]], "other": club.ids[third[:2]]}
    club.change(f"{MEETING}/games/2/swap", hidden_fields(club.get(f"{MEETING}/games/2")) | swap)
    for table in club.meeting().games[2]:
        club.finish({"key": table.key}, 50, 50)
    assert ranked_names(club)[:4] == [first, second, third, fourth]


def suggested_method(club, query=""):
    if query:
        page = club.get(f"{MEETING}/seat{query}")
    else:
        page = club.post(
            f"{MEETING}/seat/offer", present=club.meeting().present(2), first_game=2, newest_seen=0
        )
    options = re.search(r'<select[^>]* name="by"[^>]*>(.*?)</select>', page.text)
    return re.search(r'selected value="([^"]*)"', options[1])[1]


def test_another_game_after_a_tied_final_is_the_final_again(club):
    club.finish(*seat(club, "final"), 50, 50)
    assert suggested_method(club, "?more=1") == "final"


@pytest.mark.parametrize("by", ["winners_up", "standings", "mix", "semi_finals", "final"])
def test_a_game_is_seated_again_the_way_that_it_was_seated(club, by):
    club.change(f"{MEETING}/next", by=by, first_game=2)
    assert suggested_method(club) == by


def test_the_way_is_remembered_for_a_game_that_was_seated_elsewhere(club):
    seat(club, "winners_up")
    assert suggested_method(club) == "winners_up"
    refused = club.post(f"{MEETING}/seat", present=club.meeting().present(2), first_game=2, by="")
    assert refused.status_code == 422 and "Choose a way" in problems(refused)
