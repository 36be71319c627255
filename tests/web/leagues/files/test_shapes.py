"""The sheets that clubs and families keep, through the pages and through the API."""

import csv
import io
import json
import re
from datetime import date

import pytest

from tests.helpers.leagues import Club, text_of
from tests.helpers.sheets import CASES, SHAPES, ImportPage, figures

RESULTS = [case for case in CASES if "players" in case]
ROSTERS = [case for case in CASES if "roster" in case]

# What an organiser who knows the sheet says on each page, beyond taking what is suggested.
SAID = {
    "points-and-total.csv": {"shape": "player"},
    "rounds-split-score.csv": {"shape": "round"},
    "running-total-by-hand.csv": {"shape": "round", "answer-1-rounds": "running"},
    "extra-columns-named-for-a-player.csv": {"shape": "game"},
    "year-first-two-digits.csv": {"shape": "player", "answer-0-date_order": "year_first"},
    "compass-seats.csv": {
        "shape": "game",
        "roles-1": [
            "date",
            "player",
            "player_2",
            "player_3",
            "player_4",
            "score",
            "score_2",
            "score_3",
            "score_4",
        ],
    },
    "a-column-for-each-game.csv": {"answer-0-lookalikes": "keep"},
    "bye-has-own-rows.csv": {"answer-0-bye:bye": "bye"},
    "one-game-column-per-player.csv": {"shape": "round"},
    "couples-share-a-surname.csv": {"answer-0-surnames": "yes"},
    "a-tab-for-each-week.xlsx": {"answer-0-surnames": "yes", "answer-2-rounds": "rounds"},
}


def by_file(case):
    return case["file"]


def check_league(club, case):
    assert figures(club.json) == case["players"]
    for day in case.get("dates", ()):
        assert club.get(f"/meetings/{day}").status_code == 200


def _only(kind, said):
    return {name: value for name, value in said.items() if name.startswith(kind)}


def through_the_pages(club, data, said):
    page = ImportPage.upload(club, data)
    if page.step == "rows":
        page = page.press(None, _only("encoding", said))
        page = page.press("columns", dict.fromkeys(page.unanswered, said.get("shape", "player")))
        page = page.press(None, _only("roles", said))
        page = page.press("check", _only("answer", said))
    page = page.press(
        None, {"leave_out": page.values("leave_out") + page.values("bad_row")} | _only("answer", said)
    )
    assert not page.unanswered and club.json["players"] == []
    assert page.press("import").response.status_code == 303


@pytest.mark.parametrize("case", RESULTS, ids=by_file)
def test_each_sheet_reaches_its_standings_through_the_pages(client, case):
    club = Club(client)
    said = SAID.get(case["file"], {}) | ({"answer-0-date": case["date"]} if "date" in case else {})
    through_the_pages(club, (SHAPES / case["file"]).read_bytes(), said)
    check_league(club, case)


def check_api(client, case, data, **fields):
    """The API stores the right standings or, where it may ask, nothing."""
    club = Club(client)
    fields |= {"date": case["date"]} if "date" in case else {}
    answer = club.upload("results", data, **fields)
    if answer.status_code == 200:
        check_league(club, case)
        assert club.upload("results", data, **fields).json["import"] is None
    else:
        assert (answer.status_code, case.get("may_ask"), club.json["players"]) == (422, True, []), answer.json
    return answer


@pytest.mark.parametrize("case", RESULTS, ids=by_file)
def test_the_api_misreads_no_sheet_and_its_suggestion_can_be_sent_back(client, case):
    data = (SHAPES / case["file"]).read_bytes()
    answer = check_api(client, case, data)
    if answer.status_code == 422:
        choices = answer.json["choices"]
        said = SAID.get(case["file"], {})
        if "roles-1" in said:  # headings that suggest nothing
            choices["layouts"]["1"] = {"shape": said["shape"], "roles": said["roles-1"]}
        if "answer-0-date_order" in said:
            choices["answers"]["date_order"] = said["answer-0-date_order"]
        assert check_api(client, case, data, choices=json.dumps(choices)).status_code == 200


def saved_again(text, separator, encoding, date_form):
    """Returns a sample as another program or country saves it."""
    rows = list(csv.reader(io.StringIO(text), delimiter=";" if ";" in text.split("\n")[0] else ","))

    def rewritten(cell):
        if written := re.fullmatch(r"(\d\d?)/(\d\d?)/(\d{4})( [\d:]+)?", cell):
            return format(date(int(written[3]), int(written[1]), int(written[2])), date_form)
        return format(date.fromisoformat(cell), date_form) if re.fullmatch(r"\d{4}-\d\d-\d\d", cell) else cell

    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([map(rewritten, row) for row in rows])
    return file.getvalue().encode(encoding)


@pytest.mark.parametrize("case", [case for case in RESULTS if case["file"].endswith("csv")], ids=by_file)
@pytest.mark.parametrize(
    ("separator", "encoding", "date_form", "order"),
    [
        (";", "cp1252", "%d.%m.%Y", "day_first"),
        ("\t", "utf-16", "%d-%b-%y", ""),
        ("|", "mac_roman", "%B %d, %Y", ""),
    ],
)
def test_a_sheet_saved_in_another_way_gives_the_same(client, case, separator, encoding, date_form, order):
    text = (SHAPES / case["file"]).read_text("utf-8-sig")
    text = re.sub(r"\b(Ida|Ann)\b", r"\1 Peña", text) if "couples" not in case["file"] else text
    players = {re.sub("^(Ida|Ann)$", r"\1 Peña", name): row for name, row in case["players"].items()}
    said = (
        {"answer-0-date_order": order} | SAID.get(case["file"], {}) | {"answer-0-date": case.get("date", "")}
    )
    said["encoding"] = encoding
    club = Club(client)
    through_the_pages(club, saved_again(text, separator, encoding, date_form), said)
    check_league(club, case | {"players": players})


@pytest.mark.parametrize("case", ROSTERS, ids=by_file)
def test_each_roster_gives_its_players(client, case):
    club, data = Club(client), (SHAPES / case["file"]).read_bytes()
    answer = club.upload("roster", data)
    if case.get("may_ask"):
        answer = club.upload("roster", data, choices=json.dumps(answer.json["choices"]))
    assert answer.json["players"] == case["roster"]

    other = Club(client)
    page = ImportPage.upload(other, data, "/players/import")
    page.press(None, {"leave_out": page.values("bad_row")}).press("import")
    assert other.json["players"] == case["roster"]


@pytest.mark.parametrize("case", [case for case in CASES if "must_name" in case], ids=by_file)
def test_a_doubtful_name_is_pointed_out(client, case):
    club, data = Club(client), (SHAPES / case["file"]).read_bytes()
    if case["file"].startswith("roster"):
        page, told = (
            ImportPage.upload(club, data, "/players/import"),
            club.upload("roster", data).json["warnings"],
        )
    else:
        told = club.upload("results", data, date=case["date"]).json["errors"]
        page = ImportPage.upload(club, data).press("columns", {"shape-1": "player"})
    assert case["must_name"] in str(told) and case["must_name"] in text_of(page.response)
