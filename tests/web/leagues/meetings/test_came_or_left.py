"""A latecomer or a leaver, a table of three, and a stray tap, through the API and the pages."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.helpers.calls import play, post_form, put_round
from tests.helpers.databases import dump
from tests.helpers.leagues import DAY, Club, hidden_fields, people, problems, seated, text_of

MEETING = f"/meetings/{DAY}"


def keep(club, present, **more):
    body = {"date": DAY, "present": present, "keep_seats": True} | more
    return club.client.post(f"/api/v1/leagues/{club.key}/meetings", json=body)


def offer(club, present, first_game=1, **more):
    ids = club.ids
    form = {"present": [ids[name] for name in present], "newest_seen": max(ids.values())}
    return club.post(f"{MEETING}/seat/offer", form, first_game=first_game, **more)


def press(club, page, label):
    """Sends the first form that has this button."""
    form = next(form for form in page.text.split("<form")[1:] if f">{label}" in form.split("</form>")[0])
    fields = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', form.split("</form>")[0])
    action = unescape(re.search('action="([^"]*)"', form)[1])
    return post_form(club.client, action, {name: unescape(value) for name, value in fields})


@pytest.mark.both_databases
def test_the_40th_opens_table_10_in_a_game_that_has_begun_and_moves_nobody(client):
    club = Club(client, people(40))
    before = club.seat(people(39), 3)
    play(client, before[0]["tables"][0]["key"], (5, 5))
    play(client, before[2]["tables"][6]["key"], (5, 5))
    response = keep(club, people(40), first_game=1)
    assert response.status_code == 201
    for old, new in zip(before, response.json["games"], strict=True):
        assert new["tables"][:9] == old["tables"] and new["sitting_out"] == []
        assert sorted(seated(new)[36:]) == sorted([*old["sitting_out"], "Player 40"])
    assert keep(club, people(40), first_game=1).json == response.json


@pytest.mark.both_databases
def test_a_leavers_table_keeps_its_code_or_closes_while_the_others_keep_their_numbers(client):
    club = Club(client, people(13))
    (before,) = club.seat()
    first, second, *_ = seated(before)
    (game,) = keep(club, [name for name in people(13) if name != first], first_game=1).json["games"]
    assert [table["key"] for table in game["tables"]] == [table["key"] for table in before["tables"]]
    assert club.game(before["tables"][0])["sides"][0]["players"] == [*before["sitting_out"], second]
    staying = [name for name in people(13) if name not in (first, second)]
    (game,) = keep(club, staying, first_game=1).json["games"]
    assert game["tables"] == before["tables"][1:] and [table["table"] for table in game["tables"]] == [2, 3]
    (game,) = keep(club, staying, first_game=1, spare="three").json["games"]
    assert [len(table["sides"]) for table in game["tables"]] == [3, 2, 2]


def test_keeping_seats_cancels_no_game_and_mixes_any_more(client):
    club = Club(client, people(8))
    before = club.seat(people(7), 3)
    assert [game["game"] for game in keep(club, people(8), first_game=2, games=1).json["games"]] == [2]
    assert [len(tables) for tables in club.meeting().games.values()] == [1, 2, 1]
    more = keep(club, people(8), first_game=3, games=3).json
    assert [game["game"] for game in more["games"]] == [3, 4, 5]
    assert more["games"][0]["tables"][0] == before[2]["tables"][0]
    assert keep(club, people(8), first_game=3, games=3).json == more
    assert [game["game"] for game in keep(club, people(8), first_game=6).json["games"]] == [6]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "first_game"),
        ({"first_game": 3}, "first_game"),
        ({"first_game": 1, "games": 0}, "games"),
        ({"first_game": 1, "games": 10**30}, "games"),
        ({"first_game": 1, "by": "lot"}, "by"),
        ({"first_game": 1, "present": people(3)}, "present"),
    ],
)
def test_a_bad_request_to_keep_seats_is_refused_by_field(app, client, body, field):
    club = Club(client, people(5))
    club.seat(people(4))
    before = dump(app)
    response = keep(club, **{"present": people(5)} | body)
    assert (response.status_code, response.json["errors"][0]["field"]) == (422, field) and dump(app) == before


def test_the_offer_stores_nothing_and_a_double_tap_makes_it_once(app, client):
    club = Club(client, people(7))
    games = club.seat(games=2)
    before = dump(app)
    page = offer(club, people(7), names="<b>Zed")
    assert (
        "Open table 2 for these four" in text_of(page) and "<b>Zed" not in page.text and dump(app) == before
    )
    assert page.text.index("The smallest change") < page.text.index("Seat everyone again")
    first, second = (press(club, page, "Open table 2").location for _ in range(2))
    assert first == second and len(club.meeting().tables) == 4

    shown = client.get(first)
    assert 'form="print-changes">Print what changed' in shown.text and "Keep every slip" in shown.text
    fields = hidden_fields(shown)
    moved = {club.ids[name] for name in ("<b>Zed", *games[0]["sitting_out"], *games[1]["sitting_out"])}
    assert (
        fields["only_tables"] == ["1-2,2-2"] and set(map(int, fields["only_players"][0].split(","))) == moved
    )
    assert "print-changes" not in client.get(first.replace(club.key, club.watch_key)).text


def test_a_leaver_is_offered_a_table_of_three_and_told_which_slip_is_old(client):
    club = Club(client, people(9))
    (game,) = club.seat(people(8))
    leaver = seated(game)[4]
    staying = [name for name in people(8) if name != leaver]
    assert f"Player 09 takes {leaver} 's seat at table 2" in text_of(offer(club, [*staying, "Player 09"]))
    page = offer(club, staying)
    assert f"Left: {leaver}" in text_of(page) and "Came:" not in page.text
    assert re.search("Table 2 plays as three.*Or let extra players sit out.*Table 2 closes", text_of(page))
    address = press(club, page, "Make this change").location
    assert parse_qs(urlsplit(address).query)["only_tables"] == ["1-2"]
    assert "Throw away the old slip for game 1, table 2." in text_of(client.get(address))


def test_an_offer_that_is_out_of_date_is_shown_afresh(client):
    club = Club(client, people(8))
    club.seat(people(7))
    page = offer(club, people(8))
    club.seat(people(8)[1:], first_game=1)
    before = club.meeting()
    again = press(club, page, "Open table 2")
    assert again.status_code == 409 and "has changed" in problems(again) and club.meeting() == before
    assert press(club, again, "Open table 2").status_code == 303


def test_a_latecomer_with_no_seat_is_pointed_out_and_a_bad_list_goes_back_to_the_names(client):
    club = Club(client, people(5))
    club.seat(people(4), 2)
    assert "Player 05 would sit out all these games" in text_of(offer(club, people(5)))
    assert "Nobody came or left" in offer(club, people(4)).text
    refused = offer(club, people(3))
    assert "4 to 400" in problems(refused) and refused.text.count(" checked") == 3


@pytest.mark.parametrize("tap", ["note", "round", "totals", "ended"])
def test_a_stray_tap_is_named_and_undoing_it_clears_the_way(client, tap):
    club = Club(client, people(9), rules="remastered-teams")
    table = club.seat(people(8), 3)[2]["tables"][1]
    if tap == "note":
        for count in (1, 2):
            put_round(client, table["key"], 1, {"red_threes_played": count}, revision=count - 1, partial=True)
    elif tap == "round":
        play(client, table["key"], (5, 5))
    elif tap == "totals":
        club.finish(table, 5, 10)
    else:
        post_form(client, f"/games/{table['key']}/end")

    named = "Game 3, table 2 has a score"
    staying = [name for name in people(8) if name != table["sides"][0][0]]
    for refused in (club.try_seating(first_game=2), keep(club, staying, first_game=2)):
        assert refused.status_code == 409 and named in refused.json["errors"][0]["message"]
    assert named in problems(club.post(f"{MEETING}/cancel", first_game=2))
    assert 'value="2">Game 2 and any after it' in club.get(MEETING).text
    pages = (club.get(MEETING), club.get(f"{MEETING}/seat?more=1"), offer(club, people(9), first_game=2))
    (history,) = {re.search(f'href="([^"]*)">{named}', page.text)[1] for page in pages}

    for number in range(client.get(history).text.count(">Undo change"), 0, -1):
        assert press(club, client.get(history), f"Undo change {number}<").status_code == 303
    assert club.try_seating(first_game=2).status_code == 201


@pytest.mark.parametrize("by", ["mix", "standings"])
def test_a_player_who_must_stay_keeps_their_number_after_a_lower_table_closes(client, by):
    club = Club(client, people(16))
    (game,) = club.seat()
    names = seated(game)
    club.change(f"/players/{club.ids[names[8]]}/edit", name=names[8], stationary="y")
    for table in keep(club, names[4:], first_game=1).json["games"][0]["tables"]:
        club.finish(table, 10, 5)
    assert names[8] in seated(club.seat(names[4:], by=by)[0])[8:]


@pytest.mark.parametrize("by", ["mix", "winners_up", "standings"])
def test_a_table_of_three_goes_in_turn_from_game_to_game(client, by):
    club = Club(client, people(11))
    club.change("/meetings/new", date=DAY, present=list(club.ids.values()), games=1, three="y", six="y")
    at_three = []
    for game in (1, 2, 3):
        if game > 1:
            club.change(f"{MEETING}/next", by=by, first_game=game)
        tables = club.meeting().games[game]
        assert [len(table.seats) for table in tables] == [2, 2, 3] and not club.meeting().sit_outs
        at_three += tables[2].players
        for table in tables:
            club.finish({"key": table.key}, *range(100, 100 * len(table.seats) + 1, 100))
    assert len(set(at_three)) == 9


def test_a_table_of_three_counts_like_one_set_up_by_hand(client):
    seated_three, by_hand = (Club(client, people(7), sit_out="average") for _ in range(2))
    (game,) = seated_three.seat(spare="three")
    by_hand.seat()
    sides = {f"side-{index}": by_hand.ids[name] for index, name in enumerate(seated(game)[4:])}
    by_hand.change(f"{MEETING}/games/1/tables/2", sides)
    games = []
    for club in (seated_three, by_hand):
        table = {"key": club.meeting().tables[1].key}
        club.finish(table, 10, 30, 20)
        games.append(club.game(table)["sides"])
    assert games[0] == games[1] and seated_three.standings == by_hand.standings
    pairs = Club(client, ["Ann & Bo", "Cy & Di"], fixed_pairs=True)
    assert pairs.try_seating(spare="three").json["errors"][0]["field"] == "spare"
    assert "table of three" not in pairs.get("/meetings/new").text


def test_the_offer_names_a_fixed_pair_as_one_and_as_it_was_written(client):
    club = Club(client, fixed_pairs=True)
    club.change("/players", names="Tom & Sue Jones\nZed & Amy\nWalt & Bea")
    club.seat(["Zed", "Amy", "Walt", "Bea"])
    swapped = text_of(offer(club, ["Sue Jones", "Tom", "Walt", "Bea"]))
    assert "Came: Tom & Sue Jones . Left: Zed & Amy ." in swapped
    assert "Tom & Sue Jones take Zed & Amy 's seats at table 1" in swapped
    assert "Sitting out: Yan & Eve ." in text_of(
        offer(club, ["Zed", "Amy", "Walt", "Bea"], names="Yan & Eve")
    )


def test_a_player_whose_suit_changes_is_printed_again(client):
    club = Club(client, people(6))
    (game,) = club.seat(spare="six")
    staying = seated(game)[2:]
    address = press(club, offer(club, staying), "Make this change").location
    (printed,) = parse_qs(urlsplit(address).query)["only_players"]
    assert set(map(int, printed.split(","))) == {club.ids[name] for name in staying}


def test_a_finished_game_is_refused_without_talk_of_a_stray_tap(client):
    club = Club(client, people(5))
    club.finish(club.seat(people(4))[0]["tables"][0], 10, 5)
    refused = keep(club, people(5), first_game=1)
    assert refused.status_code == 409
    assert refused.json["errors"] == [
        {"field": "first_game", "message": "Game 1 is over, so choose a later one."}
    ]
