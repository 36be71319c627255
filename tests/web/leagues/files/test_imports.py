"""Files in many layouts through the API and the preview, and taken back again."""

import io
import json
import re

import pytest

from scorekeeper.store.leagues.season import find_season_version
from tests.helpers.calls import new_game, play, put_round
from tests.helpers.databases import dump
from tests.helpers.leagues import DAY, FILES, Club, hidden_fields, people, problems, results_csv

CASES = json.loads((FILES / "shapes" / "expected.json").read_text("utf-8"))["cases"]
GAME = (DAY, 1, (["Ann", "Bo"], 900), (["Cy", "Di"], 100))


def figures(league):
    return {row["name"]: [row["games"], row["wins"], row["points"]] for row in league["standings"]}


def warnings_text(response):
    return " ".join(problem["message"] for problem in response.json["warnings"])


def undo(club, import_id):
    return club.client.delete(f"/api/v1/leagues/{club.key}/imports/{import_id}")


def preview(club, data, path="/import/preview", name="old.csv"):
    return club.post(path, file=(io.BytesIO(data), name))


def as_shown(response, **changes):
    """The preview's hidden fields and its lists' choices. In `changes`, _ stands for a dash."""
    fields = hidden_fields(response)
    for name, options in re.findall(r'<select id="[^"]+" name="([^"]+)">(.*?)</select>', response.text, re.S):
        chosen = re.search(r'value="([^"]*)" selected', options) or re.search(r'value="([^"]*)"', options)
        fields[name] = chosen[1]
    return fields | {name.replace("_", "-"): value for name, value in changes.items()}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_the_samples(client, case):
    club, data = Club(client), (FILES / "shapes" / case["file"]).read_bytes()
    if "players" in case:
        fields = {"date": case["date"]} if "date" in case else {}
        if fields:
            assert club.upload("results", data).json["errors"][0]["field"] == "date"
        assert figures(club.upload("results", data, **fields).json) == case["players"]
        again = club.upload("results", data, **fields).json
        assert figures(again) == case["players"] and again["import"] is None
    elif "roster" in case:
        assert club.upload("roster", data).json["players"] == case["roster"]
    else:
        assert case["must_name"] in warnings_text(club.upload("roster", data))


def test_games_exported_one_by_one_all_count(client):
    club = Club(client)
    solo = new_game(client, "remastered-singles", ["Ann", "Bo", "Cy", "Di"])["key"]
    play(client, solo, (100, 100, 30, 30), (5, 5, 0, 0))
    put_round(client, solo, 3, {"total": 9000})
    pairs = new_game(client, sides=[{"name": "Us", "players": ["Ann", "Bo, Jr."]}, "Cy & Di"])["key"]
    play(client, pairs, (1, 2))
    client.put(f"/api/v1/games/{pairs}/final-totals", json={"totals": [700, 800]})
    for key in (solo, pairs, solo):
        answer = club.upload("results", client.get(f"/games/{key}/export.csv").data, date=DAY)
        assert answer.status_code == 200, answer.json
    points = {name: row["points"] for name, row in club.standings.items()}
    assert points == {"Ann": 805, "Bo": 105, "Bo, Jr.": 700, "Cy": 830, "Di": 830}


def test_a_file_without_game_labels_can_grow_but_not_change(client):
    club, rows = Club(client), f"Date,Ann,Bo\n{DAY},700,600\n{DAY},500,400\n"
    club.upload("results", rows.encode())
    grown = club.upload("results", f"{rows}{DAY},300,200".encode())
    assert figures(grown.json)["Ann"] == [3, 3, 1500] and grown.json["warnings"] == []
    changed = club.upload("results", rows.replace("500", "550").encode())
    assert changed.status_code == 422 and "Ann 500" in changed.json["errors"][0]["message"]
    another = club.upload("results", f"Date,Ann,Bo\n{DAY},100,150".encode())
    assert figures(another.json)["Ann"][0] == 4 and "Is it counted twice?" in warnings_text(another)


def test_the_encoding_assumed_is_named_and_another_can_be(client):
    data = "Name\nMałgorzata Żak".encode("cp1250")
    (warning,) = Club(client).upload("roster", data).json["warnings"]
    assert warning["field"] == "encoding" and "It is read as" in warning["message"]
    assert Club(client).upload("roster", data, encoding="Windows-1250").json["players"] == ["Małgorzata Żak"]
    for wrong in ("klingon", "zip", "a\0"):
        assert Club(client).upload("roster", data, encoding=wrong).json["errors"][0]["field"] == "encoding"


@pytest.mark.both_databases
@pytest.mark.parametrize("path", ["/import/preview", "/players/preview"])
def test_a_preview_changes_nothing(app, client, path):
    club = Club(client, people(4))
    with app.app_context():
        before = find_season_version(club.key), club.json
        first = preview(club, results_csv(GAME), path, name="old/\0a\u202e.csv")
        assert hidden_fields(first)["file_name"] == ["a.csv"]
        assert "Ann" in club.post(path, as_shown(first)).text
        assert (find_season_version(club.key), club.json) == before


def test_an_unclear_date_is_asked_about_then_previewed_then_stored(client):
    club, data = Club(client), results_csv(("1/5/2027", *GAME[1:]))
    assert club.upload("results", data).json["errors"][0]["field"] == "date_order"
    question = preview(club, data)
    assert "January 5, 2027" in question.text and "May 1, 2027" in question.text
    shown = club.post("/import/preview", as_shown(question), date_order="day_first")
    assert "On May 1, 2027" in shown.text and club.json["players"] == []
    club.change("/import", as_shown(shown), date_order="day_first")
    assert "imported already" in problems(club.post("/import", as_shown(shown)))
    assert len(club.meeting("2027-05-01").tables) == 1
    again = club.upload("results", data, date_order="month_first")
    assert again.json["standings"][0]["games"] == 2 and "game “1” on May 1, 2027" in warnings_text(again)


def test_roles_that_were_not_shown_are_shown_before_they_are_stored(client):
    club = Club(client)
    first = preview(club, f"Date,Game,Player,Score,Other\n{DAY},1,Ann,1,700\n{DAY},1,Bo,5,600".encode())
    second = club.post("/import", as_shown(first, role_0_3="", role_0_4="score"))
    assert second.status_code == 200 and club.json["players"] == []
    club.change("/import", as_shown(second))
    assert club.standings["Ann"]["points"] == 700


def test_nothing_is_stored_by_a_form_that_does_not_say_what_was_shown(client):
    club = Club(client)
    fields = as_shown(preview(club, f"Date,Ann,Bo\n{DAY},700,600\n".encode()))
    without_mark = {name: value for name, value in fields.items() if name != "shown"}
    assert (club.post("/import", without_mark).status_code, club.standings) == (200, {})
    assert club.post("/import", fields).status_code == 303


def test_a_wrong_encoding_does_not_lose_the_roles(client):
    club = Club(client)
    first = preview(club, "Kto;Ile\nŁucja;700\nBo;600".encode("cp1250"))
    failed = club.post(
        "/import/preview", as_shown(first, role_0_0="player", role_0_1="score", encoding="cp932")
    )
    mended = club.post("/import/preview", as_shown(failed, encoding="cp1250"), date=DAY)
    assert "Import 1 game" in mended.text and "Łucja" in mended.text


@pytest.mark.parametrize(("answer", "games"), [("skip", 2), ("keep", 3)])
def test_a_game_stored_under_another_date_waits_for_an_answer(client, answer, games):
    club = Club(client)
    club.upload("results", results_csv(GAME))
    shown = preview(club, results_csv(("2027-01-06", *GAME[1:]), (DAY, 2, (["Ann"], 5), (["Bo"], 0))))
    assert "Answer the question" in club.post("/import", as_shown(shown)).text
    club.change("/import", as_shown(shown, answer_lookalikes=answer))
    assert club.standings["Ann"]["games"] == games


def test_a_roster_is_stored_as_ticked_and_told_apart(client):
    club = Club(client)
    shown = preview(club, b"Name,Phone\nMary,1\nTea,\nMary,2", "/players/preview")
    assert "is on lines 2 and 4" in shown.text
    club.change("/players/import", as_shown(shown, answer_repeat_1_mary="Mary B", name="Mary"))
    assert club.json["players"] == ["Mary", "Mary B"]


def test_a_file_that_does_not_open_is_refused_where_it_was_chosen(client):
    for path in ("/import/preview", "/players/preview"):
        response = preview(Club(client), b"%PDF-1.7", path)
        assert response.status_code == 422 and "a PDF" in problems(response)
        assert "Read the file" in response.text


@pytest.mark.both_databases
class TestUndo:
    @pytest.mark.parametrize("fixed_pairs", [False, True])
    def test_the_league_is_as_it_was(self, app, client, fixed_pairs):
        club = Club(client, ["Ann", "Ed"], fixed_pairs=fixed_pairs)
        club.upload("results", results_csv((DAY, 9, (["Ann"], 5), (["Ed"], 0))))
        before = club.json
        later = ("2027-02-02", '"1, table 1"', (["Ann", "Bo"], 5), (["Gus", "Hal"], 0))
        import_id = club.upload("results", results_csv(GAME, later)).json["import"]
        club.change(f"/meetings/{DAY}/lock", locked="yes")
        assert undo(club, import_id).json == before
        assert club.get("/meetings/2027-02-02").status_code == 404 and "Gus" not in str(dump(app))
        assert undo(club, import_id).status_code == 404
        assert club.upload("results", results_csv(GAME)).json["import"] > import_id

    def test_players_who_are_needed_since_stay(self, client):
        club = Club(client, people(4))
        first = club.upload("results", results_csv(GAME, (DAY, 2, (["Ed"], 1), (["Flo"], 2)))).json["import"]
        second = club.upload("results", results_csv((DAY, 3, (["Ann"], 1), (["Gus"], 2)))).json["import"]
        club.seat([*people(4), "Bo"], day="2027-01-12")
        club.upload("roster", b"Name\nCy")
        club.change(f"/players/{club.ids['Di']}/edit", name="Diana")
        assert undo(club, first).json["players"] == ["Ann", "Bo", "Cy", "Diana", "Gus", *people(4)]
        assert undo(club, second).json["players"] == ["Bo", "Cy", "Diana", *people(4)]

    def test_a_roster_can_be_undone_after_being_sent_twice(self, client):
        club = Club(client, ["Ann"])
        import_id = club.upload("roster", b"Name\nAnn\nBo").json["import"]
        assert club.upload("roster", b"Name\nAnn\nBo").json["import"] is None
        assert undo(club, import_id).json["players"] == ["Ann"]

    def test_only_its_own_organiser_can(self, client):
        club, other = Club(client), Club(client)
        import_id = club.upload("results", results_csv(GAME)).json["import"]
        assert undo(other, import_id).status_code == undo(club, 10**30).status_code == 404
        assert client.delete(f"/api/v1/leagues/{club.watch_key}/imports/{import_id}").status_code == 403
        assert "Imported so far" not in client.get(f"/leagues/{club.watch_key}/files").text
        assert len(club.json["players"]) == 4
