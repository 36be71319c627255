"""A fixed pair is shown as it was written, however a later game orders it."""

from sqlalchemy import update

from scorekeeper.store.database.connection import writing
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.league import find_league
from scorekeeper.store.leagues.models import PlayerRow
from scorekeeper.store.leagues.next_season import start_next_season
from scorekeeper.store.leagues.roster import merge_players
from tests.helpers.leagues import DAY, Club, results_csv
from tests.web.leagues.meetings.test_tournament_pages import MEETING, text

TOM, ZOE = ["Tom", "Sue Jones"], ["Zoe", "Al"]
PAIRS = ["Tom & Sue Jones", "Zoe & Al"]


def paired(client, *lines):
    club = Club(client, fixed_pairs=True)
    for line in lines:
        club.change("/players", names=line)
    return club


def test_a_pair_keeps_its_order_everywhere(client):
    club = paired(client, *PAIRS)
    [table] = club.seat()[0]["tables"]
    club.finish(table, 10, 5)
    turned = results_csv(("2027-01-12", "1", (TOM[::-1], 30), (ZOE[::-1], 20)))
    assert club.upload("results", turned).status_code == 200
    assert club.json["pairs"] == sorted(table["sides"]) == [TOM, ZOE]
    assert {name: row["games"] for name, row in club.standings.items()} == dict.fromkeys(PAIRS, 2)
    assert sorted(side["name"] for side in club.game(table)["sides"]) == PAIRS
    for path in ("", "/meetings/new", MEETING, "/meetings/2027-01-12", "/standings.csv"):
        shown = " ".join(text(club.get(path)).split())
        assert "Tom & Sue Jones" in shown and "Jones & Tom" not in shown, path
    exported = club.get("/results.csv").text
    assert exported.rindex("Tom") < exported.rindex("Sue Jones")
    with client.application.app_context():
        start_next_season(club.key, "Next", key := new_key())
    assert client.get(f"/api/v1/leagues/{key}").json["pairs"] == [TOM, ZOE]


def test_partners_who_were_on_the_roster_already_take_the_order_in_which_they_are_paired(client):
    club = paired(client, "Al", "Sue Jones", "Tom", "Zoe", PAIRS[0], "Sue Jones & Tom")
    club.change(f"/players/{club.ids['Zoe']}/edit", name="Zoe", partner=club.ids["Al"])
    club.change(f"/players/{club.ids['Al']}/edit", name="Al", partner=club.ids["Zoe"], stationary="y")
    assert club.json["pairs"] == [TOM, ZOE]


def test_a_results_file_makes_pairs_in_the_order_of_their_first_game(client):
    club = paired(client)
    games = [(DAY, "1", (TOM, 3), (ZOE, 2)), (DAY, "2", (TOM[::-1], 3), (ZOE[::-1], 2))]
    assert club.upload("results", results_csv(*games)).status_code == 200
    assert club.json["pairs"] == [TOM, ZOE] and list(club.standings) == PAIRS


def test_a_merged_player_takes_the_duplicates_place_in_the_pair(client):
    club = paired(client, "Zoe & Alan", "Al")
    with client.application.app_context():
        merge_players(club.key, club.ids["Alan"], club.ids["Al"])
    assert club.json["pairs"] == [ZOE]


def test_a_pair_stored_without_an_order_is_in_name_order_until_it_is_written_again(client):
    club = paired(client, PAIRS[0])
    tom, sue = (club.ids[name] for name in TOM)
    with client.application.app_context():
        with writing() as connection:
            connection.execute(update(PlayerRow).where(PlayerRow.id == sue).values(written_second=False))
        assert find_league(club.key).roster.pairs == [(sue, tom)]
    club.change("/players", names=PAIRS[0])
    assert club.json["pairs"] == [TOM]
