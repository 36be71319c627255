import pytest

from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.house_rules import save_house_rules
from tests.helpers.calls import post_form
from tests.helpers.leagues import DAY, Club, people, problems, rank_fields, results_csv

pytestmark = pytest.mark.both_databases

SEASON = results_csv(
    (DAY, 1, (["Ann", "Bo"], 900), (["Cy", "Di"], 100)), (DAY, 2, (["Annie", "Cy"], 50), (["Bo", "Di"], 70))
)
SETTINGS = {"name": "Tuesday club", "rules": "keep", "minimum_games": "0"} | rank_fields("points")


@pytest.fixture
def club(client):
    club = Club(client)
    club.upload("results", SEASON)
    return club


def game_pages(club):
    club.get()  # uses up the message about the change
    return "".join(club.client.get(f"/games/{table.watch_key}").text for table in club.meeting().tables)


def test_a_league_starts_from_house_rules_with_its_players(app, client):
    with app.app_context():
        rules = save_house_rules(PRESETS["classic"].rules.model_copy(update={"name": "Our way"}))
    assert f'<option selected value="{rules}">Our way' in client.get(f"/leagues/new?rules={rules}").text
    form = SETTINGS | {
        "rules": rules,
        "rank_by": "best",
        "best": "3",
        "rank_2": "wins",
        "names": "Ann\nBo",
    }
    page = post_form(client, "/leagues/new", form, follow_redirects=True)
    league = client.get(f"/api/v1{page.request.path}").json
    assert (league["players"], league["rank_by"]) == (["Ann", "Bo"], ["best:3", "wins"])
    assert "Our way" in page.text and "Tuesday club" in client.get("/").text


def test_new_rules_are_for_future_games_and_a_new_name_is_for_all(client):
    club = Club(client, people(4))
    old = club.seat()[0]["tables"][0]
    club.change("/settings", SETTINGS, rules="remastered-teams", name="Friday club")
    new = club.seat()[0]["tables"][0]
    assert [club.game(table)["sides"][0]["minimum_meld"] for table in (old, new)] == [50, 60]
    assert "Friday club" in client.get(f"/games/{old['key']}").text
    assert "twice" in problems(club.post("/settings", SETTINGS, rank_2="wins", rank_3="wins"))


def test_settings_that_lack_a_ranking_field_are_refused(client):
    club = Club(client, rank_by=["wins", "spread"])
    form = {name: value for name, value in SETTINGS.items() if name != "rank_2"}
    assert "Reload the page" in problems(club.post("/settings", form))
    assert club.json["rank_by"] == ["wins", "spread"]


def test_a_retired_players_results_stay(club):
    before = club.standings
    club.change(f"/players/{club.ids['Bo']}/edit", name="Bo", retired="y")
    assert club.standings == before
    assert ">Bo<" not in club.get("/meetings/new").text and ">Cy<" in club.get("/meetings/new").text
    assert "Check “No longer plays” instead" in problems(club.post(f"/players/{club.ids['Bo']}/remove"))


def test_a_rename_reaches_the_games_and_the_old_file_still_adds_nothing(club):
    assert "merge" in problems(club.post(f"/players/{club.ids['Bo']}/edit", name="CY"))
    club.change(f"/players/{club.ids['Bo']}/edit", name="Robert <b>")
    assert "Robert &lt;b&gt;" in game_pages(club) and "Robert <b>" not in club.get().text
    before = club.json
    assert club.upload("results", SEASON).status_code == 200 and club.json == before


def test_a_merge_asks_first_and_loses_no_result(club):
    path, kept = f"/players/{club.ids['Annie']}/merge", club.ids["Ann"]
    assert club.post(path, kept=kept).status_code == 200 and "Annie" in club.ids
    club.change(path, kept=kept, sure="yes")
    assert (club.standings["Ann"]["games"], club.standings["Ann"]["points"]) == (2, 950)
    assert "Annie" not in club.ids and "Annie" not in game_pages(club)
    before = club.json
    assert club.upload("results", SEASON).status_code == 200 and club.json == before


def test_two_who_shared_a_table_cannot_be_merged(club):
    response = club.post(f"/players/{club.ids['Bo']}/merge", kept=club.ids["Cy"], sure="yes")
    assert "two people" in problems(response)


def test_removing_someone_who_only_sat_out_leaves_the_meeting_whole(client):
    club = Club(client, people(5))
    (name,) = club.seat()[0]["sitting_out"]
    club.change(f"/players/{club.ids[name]}/remove")
    assert name not in club.get(f"/meetings/{DAY}").text and club.meeting().sitting_out(1) == []


def test_a_new_partner_frees_the_old_ones(client):
    club = Club(client, ["Ann & Bo", "Cy and Di"], fixed_pairs=True)
    assert "Ann is in another pair" in problems(club.post("/players", names="Ann & Ed"))
    club.change(f"/players/{club.ids['Ann']}/edit", name="Ann", partner=club.ids["Cy"])
    club.change("/players", names="Bo & Ed")
    assert club.json["pairs"] == [["Ann", "Cy"], ["Bo", "Ed"]]


def test_a_players_page_and_the_highs(club):
    page = " ".join(club.get(f"/players/{club.ids['Bo']}").text.split())
    assert "with <bdi>Ann" in page and "with <bdi>Di" in page and "from 70 up to 900" in page
    highs = club.get("/highs").text
    assert "Best game: 900" in highs and "Best round:" not in highs


def test_names_in_a_passing_message_are_isolated_and_stay_text(client):
    club = Club(client, ["<i>Ann", "שרה"])
    club.change("/players", names="<i>Ann\nשרה")
    assert "On the roster already: <bdi>&lt;i&gt;Ann</bdi>; <bdi>שרה</bdi>." in club.get("/players").text
