"""Typing in paper sheets and tally cards, as the plain form sends them."""

import pytest

from tests.helpers.databases import dump
from tests.helpers.leagues import DAY, Club, hidden_fields, people, problems, results_csv, text_of

pytestmark = pytest.mark.both_databases

MEETING = f"/meetings/{DAY}"
SHEETS = f"{MEETING}/sheets"
ROSTER = ["Ann Lee", "Bo Wu", "Cy Ott", "Di Fox", "Mary King", "Mary Stone", "Zoë Østby", "Hal O'Neil"]
FIRST = (["Ann Lee", "Bo Wu"], ["Cy Ott", "Di Fox"])
SECOND = (["Mary King", "Mary Stone"], ["Zoë Østby", "Hal O'Neil"])


@pytest.fixture
def club(client):
    return Club(client, ROSTER)


def sheet(sides=FIRST, totals=("12,345", "-340"), game=1, table=1):
    form = {"shape": f"{len(sides)}-{len(sides[0])}-{len(totals)}", "total": list(totals)}
    return form | {"game": game, "table": table} | {f"name-{side}": names for side, names in enumerate(sides)}


def card(names, *scores):
    return sheet([names], scores)


def confirm(club, form, question):
    """Sends a form that must be asked about before anything is stored, and then sends it again."""
    before = dump(club.client.application)
    asked = club.post(SHEETS, form)
    assert question in problems(asked) and dump(club.client.application) == before
    club.change(SHEETS, form, asked=hidden_fields(asked)["asked"])


def refusal(club, form):
    """Returns why a form is refused, having checked that sending it again stores nothing either."""
    before = dump(club.client.application)
    refused = club.post(SHEETS, form)
    again = club.post(SHEETS, form, asked=hidden_fields(refused).get("asked", []))
    assert again.status_code in (409, 422) and dump(club.client.application) == before
    return problems(again)


def correcting(club, game, table):
    fields = hidden_fields(club.get(f"{SHEETS}?correct={club.meeting().table(game, table).id}"))
    return {name: fields[name] for name in ("corrects", "version")}


def points(club):
    return {name: row["points"] for name, row in club.standings.items() if row["games"]}


def test_a_pile_in_any_order_makes_the_meeting_and_counts_like_any_games(club):
    assert club.change("/meetings/sheets", date=DAY).location.endswith(SHEETS)
    assert club.get(SHEETS).status_code == 200 and club.get(MEETING).status_code == 404
    following = club.change(SHEETS, sheet(game=3, table=7)).location
    page = club.client.get(following).text
    assert 'name="game" type="text" value="3"' in page and 'name="table" type="text" value="8"' in page
    assert club.get(MEETING).status_code == 200
    club.change(SHEETS, sheet(totals=(100, 200)))
    club.change(SHEETS, sheet(totals=(100, 200)))
    assert "It counts once" in club.get(SHEETS).text
    assert points(club) == {"Ann Lee": 12_445, "Bo Wu": 12_445, "Cy Ott": -140, "Di Fox": -140}
    assert club.standings["Ann Lee"]["wins"] == 1
    listed = text_of(club.get(SHEETS)).partition("In so far")[2]
    assert listed.index("Game 1, table 1") < listed.index("Game 3, table 7")

    club.change(SHEETS, card(["Mary King"], "500", "", "700"))
    other = Club(club.client)
    exported = club.get("/results.csv").data
    other.upload("results", exported)
    assert points(other) == points(club)
    assert club.upload("results", exported).status_code == 200 and points(other) == points(club)


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        (sheet((["Mary King", "Bo Wu"], SECOND[1]), table=2), "at table 1, and at table 2"),
        (sheet((["Mary King", "mary king"], SECOND[1]), table=2), "Mary King is on this sheet twice"),
        (sheet(FIRST, (1, 2), table=2), "Everyone on this sheet is in game 1 already"),
        (sheet((["Al & Jo (new)", "Stone"], SECOND[1]), table=2), "more than one name"),
        (sheet((["Al (new)", "Al (new)"], SECOND[1]), table=2), "Al is on this sheet twice"),
        (sheet(SECOND), "Game 1, table 1 is in already: Ann Lee & Bo Wu 12,345"),
        (sheet((["mary", "Stone"], SECOND[1]), table=2), "could be Mary King or Mary Stone"),
        (sheet((["Al & Jo", "Stone"], SECOND[1]), table=2), "more than one name"),
        (sheet((["9500", "Stone"], SECOND[1]), table=2), "is a number"),
        (sheet((["x" * 101, "Stone"], SECOND[1]), table=2), "100 characters at most"),
        (sheet(SECOND, ("12.5", "7"), table=2), "is not a total"),
        (sheet(SECOND, ("", "7"), table=2), "Enter the total for Mary King & Mary Stone"),
        (sheet((SECOND[0], ["", ""]), ("7", ""), table=2), "Enter a name"),
        (sheet(SECOND, game="", table=2), "Enter the game's number"),
        (sheet(SECOND, table="12345"), "Enter the table's number"),
        (sheet(SECOND, table=2) | {"shape": "9-9-9"}, "damaged"),
        (card(["Mary King"], "", ""), "at least one game"),
    ],
)
def test_a_faulty_sheet_is_refused(club, form, reason):
    club.change(SHEETS, sheet())
    assert reason in refusal(club, form)


@pytest.mark.parametrize(
    ("form", "question", "name", "total"),
    [
        (sheet((["New Ned", "Mary King"], SECOND[1]), table=2), "not on the roster", "New Ned", 12_345),
        (
            sheet((["mary king (new)", "Mary Stone"], SECOND[1]), table=2),
            "roster already",
            "Mary King",
            12_345,
        ),
        (sheet((SECOND[0], ["OST", "oneil"]), table=2), "taken as Zoë Østby", "Hal O'Neil", -340),
        (sheet(SECOND, ("123450", "9000"), table=2), "unusually large", "Mary King", 123_450),
        (sheet((SECOND[0], ["Zoë Østby", ""]), table=2), "name is missing", "Zoë Østby", -340),
        (sheet(SECOND, game=11), "game 11", "Mary King", 12_345),
        (sheet(game=2), "Game 1, table 1 has the same players and totals", "Ann Lee", 24_690),
        (sheet(FIRST[::-1], ("5", "10")), "To use your totals instead", "Ann Lee", 10),
        (card(["Ann Lee"], "5"), "No game should count twice", "Ann Lee", 12_350),
    ],
)
def test_an_unlikely_sheet_is_asked_about(club, form, question, name, total):
    club.change(SHEETS, sheet())
    confirm(club, form, question)
    assert points(club)[name] == total


def test_a_name_marked_new_is_not_taken_for_the_start_of_another(club):
    form = sheet((["Mar King (new)", "Mary(NEW)"], FIRST[1]))
    refused = club.post(SHEETS, form, game="")
    assert 'value="Mar King (new)"' in refused.text and 'value="Mary (new)"' in refused.text
    club.change(SHEETS, form)
    assert points(club).keys() == {"Mar King", "Mary", "Cy Ott", "Di Fox"}


def test_tables_of_three_and_six_and_a_change_of_boxes_that_keeps_the_typing(client):
    club = Club(client, people(9), rules="classic")
    names = people(9)
    redrawn = club.post(SHEETS, sheet(([names[0], ""], ["Pla", ""])), redraw="3-2-3")
    assert 'id="name-2-1"' in redrawn.text and 'value="Pla"' in redrawn.text
    club.change(SHEETS, sheet((names[:3], names[3:6]), (10, 20)))
    club.change(SHEETS, sheet(([names[6]], [""], [names[7]], [names[8]]), (1, "", 2, 3), table=2))
    assert [points(club)[name] for name in names] == [10, 10, 10, 20, 20, 20, 1, 2, 3]


def test_in_fixed_pairs_one_name_brings_its_partner(client):
    club = Club(client, ["Ann & Bo", "Cy & Di"], fixed_pairs=True)
    club.change(SHEETS, sheet((["Bo", ""], ["Cy", ""]), (10, 20)))
    assert "Ann & Bo 10" in text_of(club.get(SHEETS))
    confirm(club, sheet((["Ann", ""], ["Ed", "Flo"]), (1, 2), game=2), "Ed is not on the roster")
    assert points(club) == {"Ann & Bo": 11, "Cy & Di": 20, "Ed & Flo": 2}
    assert ["Ed", "Flo"] in club.json["pairs"]
    confirm(club, sheet((["Ann", "Cy"], ["Ed", ""]), game=3), "not a fixed pair")


def test_a_sheet_is_corrected_renumbered_and_removed(club):
    club.change(SHEETS, sheet())
    club.change(SHEETS, sheet(SECOND, (1, 2), table=2))
    stale = correcting(club, 1, 1)
    traded = sheet((["Ann Lee", "Mary King"], FIRST[1]), (30, 40)) | stale
    confirm(club, traded, "Mary King is at table 2 in game 1")
    assert (points(club)["Mary King"], points(club)["Bo Wu"]) == (30, 1)
    confirm(club, traded | {"total": [31, 41]}, "changed while you were typing")

    moved = traded | {"game": 2, "table": 5} | correcting(club, 1, 1)
    for _ in range(2):
        club.change(SHEETS, moved)
    assert [table.position for table in club.meeting().tables] == [(1, 2), (2, 5)]
    for position in ((2, 5), (1, 2)):
        removal = sheet() | correcting(club, *position)
        for _ in range(2):
            club.change(SHEETS, removal, remove="yes")
    assert points(club) == {} and club.get(MEETING).status_code == 404


def test_removing_the_last_sheet_asks_before_the_bulletin_goes_with_it(club):
    club.change(SHEETS, sheet())
    details = dict.fromkeys(["next_day", "time_and_place", "contact", "fee", "shares"], "")
    club.change(f"{MEETING}/bulletin", details, note="Thanks, Lois")
    confirm(club, sheet() | correcting(club, 1, 1) | {"remove": "yes"}, "bulletin")
    assert club.get(MEETING).status_code == 404


def test_an_ended_season_refuses_a_new_date_before_anything_is_typed(club):
    club.change("/meetings/2026-12-29/sheets", sheet())
    club.change("/end-season", hidden_fields(club.get("/end-season")))
    assert "/meetings/sheets" not in club.get("/meetings").text and "/new" not in club.get("/meetings").text
    assert "season has ended" in problems(club.post("/meetings/sheets", date=DAY))
    assert "season has ended" in problems(club.post(SHEETS, sheet((["New Ned", "Bo Wu"], FIRST[1]))))
    club.change("/meetings/sheets", date="2026-12-29")


def test_a_tally_card_counts_once_and_can_be_corrected(club):
    for _ in range(2):
        club.change(SHEETS, card(["Ann Lee"], "500", "500", "-20"))
    assert (club.standings["Ann Lee"]["games"], club.standings["Ann Lee"]["wins"]) == (3, 0)
    assert "That card is in already" in refusal(club, card(["Ann Lee"], "500", "501", "-20"))
    club.change(SHEETS, card(["Bo Wu"], "7", "", "8") | correcting(club, None, 1))
    club.change(SHEETS, card(["Bo Wu"], "7", "8", "9", "10") | correcting(club, None, 1))
    assert points(club) == {"Bo Wu": 34}
    confirm(club, sheet(), "A tally card is in already: Bo Wu with 7")


def test_a_locked_meeting_takes_corrections_only(club):
    club.change(SHEETS, sheet())
    club.change(f"{MEETING}/lock", locked="yes")
    for form in (
        sheet(SECOND, table=2),
        card(["Mary King"], 5),
        sheet() | correcting(club, 1, 1) | {"remove": 1},
    ):
        assert "locked" in refusal(club, form)
    club.change(SHEETS, sheet(totals=(1, 2)) | correcting(club, 1, 1))
    assert points(club)["Cy Ott"] == 2 and club.meeting().locked


def test_a_date_that_the_app_seated(client):
    club = Club(client, people(9))
    first, second = club.seat(games=2)
    table = first["tables"][0]
    club.change(f"{MEETING}/games/1/stand-in", absentee=club.ids[table["sides"][0][0]], guest="Gus")
    club.change(SHEETS, sheet((table["sides"][1][::-1], ["Gus", table["sides"][0][1]]), (10, 20)))
    assert [side["total"] for side in club.game(table)["sides"]] == [20, 10]

    (one, two), (three, _) = second["tables"][1]["sides"]
    drawn = sheet(([one, three], [two, *second["sitting_out"]]), (1, 2), game=2)
    confirm(club, drawn, "Game 2, table 2 was seated as")
    meeting = club.meeting()
    assert [table.totals for table in meeting.games[2]] == [[1, 2]] and meeting.sitting_out(2) == []


def test_a_game_that_a_file_brought_is_asked_about(club):
    club.upload("results", results_csv((DAY, "A", (FIRST[1], -340), (FIRST[0], 12_345))))
    assert "Game A has the same players and totals" in problems(club.post(SHEETS, sheet()))
    club.change(SHEETS, sheet(SECOND))


def test_an_open_page_follows_its_meeting_to_a_new_date_and_the_old_date_stays_free(club):
    club.change(SHEETS, sheet())
    opened = hidden_fields(club.get(SHEETS))
    club.change(f"{MEETING}/move", date="2026-12-29")
    assert club.post(SHEETS, opened | sheet(SECOND, table=2)).location.endswith("/2026-12-29/sheets")
    club.change(SHEETS, hidden_fields(club.get(SHEETS)) | sheet())
    assert len(club.meeting().tables) == 1
    assert club.get("/meetings/1900-01-01/sheets").status_code in (404, 422)
