import csv
import io
import re

import pytest
from flask import render_template_string

from scorekeeper.printing.layout import played_sheet
from scorekeeper.rules.game import Game, Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.sheet import rows
from scorekeeper.store.database.connection import writing
from scorekeeper.store.games.game import insert_game
from scorekeeper.web.printing import pdf_response
from tests.helpers.calls import new_game, play, put_round
from tests.helpers.papers import Paper, get_paper, require_font, require_pango

LONG = [
    f"{letter} Zoë Dvořák-Ñúñez и Александра Größe {'Wolfeschlegelstein ' * 4}"[:100] for letter in "ABCDEFGH"
]
ROUND = {"went_out": 1, "clean_books": 2, "dirty_books": 3, "melded_points": 685, "held_points": 45}
FOURTEEN_LINES = {
    "based_on": "remastered-teams",
    "lines": {f"own{n}": {"label": f"Own bonus {n}", "kind": "bonus", "points": 250} for n in range(5)},
}
SPRAWLING = {
    "based_on": "classic",
    "rounds": 5,
    "lines": {f"own{n}": {"label": f"Own bonus {n}.", "kind": "bonus", "points": 10 * n} for n in range(33)},
}


@pytest.fixture
def read(client, caplog):
    """Reads a game's PDF. Any remark from WeasyPrint, such as a missing glyph, fails the test."""
    require_pango()

    def read(key, name="sheet.pdf"):
        paper = get_paper(client, f"/games/{key}/{name}")
        assert [record.message for record in caplog.records if "worker" in record.name] == []
        return paper

    return read


def save(client, key, number, *entries, note="", **options):
    items = [
        {"side": side, "revision": 0, "entry": entry, "note": note} | options
        for side, entry in enumerate(entries)
    ]
    response = put_round(client, key, number, entries=items, accept_warnings=True)
    assert response.status_code == 200, response.json


def squeezed(text):
    return "".join(text.split())


def test_the_sheet_itemises_each_round(client, read):
    key = new_game(client, sides=({"name": "Us", "players": ["Ann", "Bo"]}, "<i>Them</i>"))["key"]
    save(client, key, 1, ROUND, {"red_threes_held": 2, "adjustment": -30}, note="Misdeal")
    save(client, key, 2, {"total": 1000}, {"total": -560})
    save(client, key, 3, {"perfect_deals": 1}, partial=True)
    text = read(key).text
    for expected in (
        "Round 3 in play. In the lead: Us, with 4,040, by 4,830",
        "Us (Ann, Bo)",
        "<i>Them</i>",
        "Clean books 2 × 700",
        "Red threes held 2 × −100",
        "Points left in hand −45",
        "Perfect deals 1 × 100",
        "Total from paper −560",
        "Round score 3,040 1,000 so far Running total 3,040 4,040",
        "Running total −230 −790",
        "Round 1: Misdeal",
        "Round 3 is not fully scored",
    ):
        assert squeezed(expected) in squeezed(text)


def test_a_shared_win(client, read):
    key = new_game(client, sides=("Us", "Them", "Others"))["key"]
    play(client, key, *[(100, 50, 100)] * 4)
    assert "Shared win: Us and Others, with 400" in read(key).text


def test_a_game_ended_early_leaves_out_its_unfinished_round(client, read):
    key = new_game(client)["key"]
    play(client, key, (100, 300), (900,))
    client.post(f"/api/v1/games/{key}/end")
    text = read(key).text
    assert "Ended early. Winner: Them, with 300, by 200" in text
    assert "Round 2 was not completed" in text and "1,000" not in text


def test_final_totals_alone(client, read):
    key = new_game(client)["key"]
    client.put(f"/api/v1/games/{key}/final-totals", json={"totals": [12340, 9870]})
    text = read(key).text
    assert "Us 12,340 Them 9,870" in text and "Round 1" not in text


@pytest.mark.parametrize("preset", PRESETS)
def test_two_sides_take_one_page_with_the_forms_lines_in_order(client, read, preset):
    rules = {"based_on": preset, "rounds": 4, "target_score": None}
    key = new_game(client, rules, [{"name": name, "players": ["Ann", "Bo"]} for name in LONG[:2]])["key"]
    for number in (1, 2, 3, 4):
        save(client, key, number, ROUND | {"adjustment": 40_000}, {"total": 5}, note="Misdeal")
    for name in ("sheet.pdf", "blank.pdf"):
        paper = read(key, name)
        assert len(paper.pages) == 1 and min(paper.sizes) == 11
        shown = [row for row in rows(PRESETS[preset].rules) if name == "blank.pdf" or row.key in ROUND]
        places = [paper.text.index(row.label) for row in shown]
        assert places == sorted(places)
        assert all(squeezed(name) in squeezed(paper.text) for name in LONG[:2])


@pytest.mark.parametrize(("query", "size"), [("", 11), ("?large=1&paper=a4", 18)])
def test_eight_long_names_and_six_digit_totals_fit_and_no_table_is_cut(client, read, query, size):
    require_pango()
    key = new_game(client, sides=LONG)["key"]
    for number in (1, 2, 3, 4):
        save(client, key, number, *[{"wild_books": 2, "adjustment": -50_000}] * 8)
    played, blank = read(key, f"sheet.pdf{query}"), read(key, f"blank.pdf{query}")
    assert played.text.count("Running total −47,000 −94,000") == played.text.count("−141,000 −188,000") == 8
    for paper in (played, blank):
        assert min(paper.sizes) == size
        assert all(squeezed(name) in squeezed(paper.text) for name in LONG)
    assert all(page.count("Wild books") == page.count("Running total") > 0 for page in played.pages[1:])
    assert "Went out" in blank.pages[0]


@pytest.mark.parametrize("query", ["", "?paper=a4", "?large=1", "?large=1&paper=a4"])
@pytest.mark.parametrize(("rules", "sides"), [("pennies", 2), ("knee", 3), (FOURTEEN_LINES, 6)])
@pytest.mark.parametrize(
    "name", ["山田さんと佐藤さんのチーム", "Команда-Шишкиных-и-Жуковых"], ids=["Japanese", "Russian"]
)
def test_each_page_of_a_blank_sheet_is_one_whole_table(client, read, rules, sides, query, name):
    require_font(name)
    names = [name, *(f"Grandma Ruth & Grandpa {letter}" for letter in "BCDEF")]
    paper = read(new_game(client, rules, names[:sides])["key"], f"blank.pdf{query}")
    assert all(page.count("Went out") == page.count("Initials") == 1 for page in paper.pages)
    assert names[0] in squeezed(paper.pages[0]) and "To go out" in paper.pages[-1]


def test_a_blank_sheets_columns_tell_the_sides_apart(client, read):
    text = read(new_game(client, sides=("Team Smith", "Team Jones"))["key"], "blank.pdf").text
    assert text.count("Team Smith Team Jones") == 4
    text = read(new_game(client, sides=("Featherstonehaughs", "Us"))["key"], "blank.pdf").text
    assert "A: Featherstonehaughs · B: Us" in text and text.count("B Us") == 4


@pytest.mark.parametrize(("rules", "held"), [("classic", "hand and foot"), ("knee", "hand, knee and foot")])
def test_the_plain_page_and_the_blank_sheet_say_how_to_count_cards(client, read, rules, held):
    require_pango()
    key = new_game(client, rules)["key"]
    for text in (client.get(f"/games/{key}/plain").text, read(key, "blank.pdf").text):
        assert "Include the cards in books." in text and f"Count points, not cards, in the {held}." in text


def test_a_blank_sheet_gives_the_deal_and_leaves_out_a_line_worth_nothing(client, read):
    rules = {
        "based_on": "knee",
        "draw_count": [2, 3],
        "deal_by_players": {"6": {"decks": 8, "knee_size": 9}},
        "lines": {"black_threes_held": {"points": 0}},
    }
    text = read(new_game(client, rules, "ABC")["key"], "blank.pdf").text
    assert "Deal for 6: 8 decks; hand 15, knee 9, foot 11." in text
    assert "Draw: 2 in round 1; 3 in rounds 2 to 4." in text
    assert "Books of fives 3,000" in text and "Black threes" not in text


@pytest.mark.parametrize("query", ["", "?large=1&paper=a4"])
def test_five_rounds_go_across_and_each_count_shows_its_worth(client, read, query):
    key = new_game(client, {"based_on": "pennies", "rounds": 5, "target_score": None})["key"]
    for number in range(1, 6):
        save(client, key, number, {"sevens_books": 1, "red_threes_played": 8}, {"red_threes_played": number})
    (page,) = map(squeezed, read(key, f"sheet.pdf{query}").pages)
    assert "8×100+200" * 5 in page and "1×−1002×−1003×−1004×−1005×−100" in page
    assert page.count("Runningtotal") == 2 and "Wildbooks" not in page


def test_tall_tables_fill_each_page_and_run_on_under_their_sides_name(client, read):
    game = new_game(client, FOURTEEN_LINES | {"rounds": 1}, ["Aces", "Kings", "Queens", "Jacks"])
    every_line = dict.fromkeys(parse_rules(FOURTEEN_LINES).lines.keys() - {"went_out"}, 1)
    save(client, game["key"], 1, *[every_line] * 4)
    paper = read(game["key"], "sheet.pdf?large=1")
    assert len(paper.pages) == 3 and all(page.count("×") > 10 for page in paper.pages)
    assert all(page.startswith(("Aces", "Kings", "Queens", "Jacks")) for page in paper.pages[1:])


def test_a_game_ended_with_no_complete_round_has_no_result(client, read):
    key = new_game(client)["key"]
    play(client, key, (900,))
    client.post(f"/api/v1/games/{key}/end")
    text = read(key).text
    assert "Ended early. No result" in text and "win" not in text.lower()
    assert [(row["Status"], row["Running total"]) for row in export(client, key)] == [("not counted", "")]


def test_a_direction_mark_in_a_stored_name_or_note_turns_nothing_round(app, client, read):
    with app.app_context(), writing() as connection:
        sides = (Side("Ann\u202e Lee"), Side("Them"))
        key = insert_game(connection, Game(parse_rules({"based_on": "classic", "rounds": 1}), sides)).key
    save(client, key, 1, {"total": 1250}, {"total": 40}, note="\u202eMisdeal")
    text = read(key).text
    assert "Winner: Ann Lee, with 1,250, by 1,210" in text.replace(" ,", ",") and "Round 1: Misdeal" in text


def test_a_blank_sheet_for_rules(client, read):
    text = get_paper(client, "/rules/classic/blank.pdf?sides=3").text
    for expected in (
        "Minimum meld 50 90",
        "Minimum meld 120 150",
        "A B C A B C",
        "Clean books 500",
        "Initials",
    ):
        assert expected in text
    assert "2 clean, 2 dirty, 1 wild" in text and "Joker = 50" in text
    assert client.get("/rules/unknown/blank.pdf").status_code == 404


def test_a_blank_sheet_follows_house_rules(client, read):
    rules = {
        "based_on": "classic",
        "rounds": None,
        "target_score": 10_000,
        "minimum_meld_by_score": [[0, 50], [2500, 90]],
        "lines": {"went_out": {"points": [100, 200, 300, 400]}, "clean_books": {"to_go_out": [1, 2]}},
    }
    first, second = read(new_game(client, rules)["key"], "blank.pdf").pages
    assert "100 / 200 / 300 / 400" in first and "Went out 400" in second
    for expected in ("Play to: 10,000", "50 to start; 90 from 2,500", "1 clean, 2 dirty, 1 wild in round 1"):
        assert expected in first


@pytest.mark.parametrize("name", ["sheet.pdf?large=1", "blank.pdf"])
def test_forty_lines_start_on_the_first_page_and_run_on_under_their_heading(client, read, name):
    paper = read(new_game(client, SPRAWLING)["key"], name)
    assert "Went out" in paper.pages[0] and "Own bonus 32." in paper.text
    assert all("Round 1" in page or "Round 4" in page for page in paper.pages)


def test_thirty_rounds(client, read):
    key = new_game(client, {"based_on": "classic", "rounds": 30})["key"]
    play(client, key, *[(10_000, 5)] * 30)
    text = read(key).text
    assert "Round 26 Round 27 Round 28 Round 29 Round 30" in text and "290,000 300,000" in text


def test_a_long_sheet_is_set_in_parts_and_reads_as_one(client, read, monkeypatch):
    key = new_game(client, {"based_on": "classic", "rounds": 30})["key"]
    play(client, key, *[(10_000, 5)] * 30)
    whole = read(key)
    monkeypatch.setattr(played_sheet, "_PAGES_IN_A_PART", 0.2)
    in_parts = read(key)
    count = len(in_parts.pages)
    assert count > len(whole.pages) and f"{count} of {count}" in in_parts.pages[-1]
    lines = r"Winner: Us|Running total(?: [0-9,]+){5}"
    assert re.findall(lines, in_parts.text) == re.findall(lines, whole.text)
    assert len(re.findall(lines, in_parts.text)) == 1 + 12


def test_a_sheet_with_a_qr_code_is_still_one_page(app, read):
    game = Game(PRESETS["remastered-teams"].rules, (Side(LONG[0]), Side(LONG[1])))
    template = """{% from "pdf/sheets.html" import blank %}
        {{ blank(game, "Table 3", "January 5", "http://table.test/games/abc", "Scan to keep score") }}"""
    with app.test_request_context():
        paper = Paper(pdf_response("Packet", render_template_string(template, game=game)).data)
    assert len(paper.pages) == 1 and "Scan to keep score" in paper.text


def test_a_watcher_gets_everything_but_the_scoring_key(client, read):
    game = new_game(client)
    play(client, game["key"], (100, 200))
    for name in ("sheet.pdf", "blank.pdf"):
        paper = read(game["watch_key"], name)
        assert paper.text == read(game["key"], name).text
        assert game["key"] not in squeezed(paper.text) + str(paper.reader.metadata)
        assert not paper.reader.pages[0].annotations
    export = client.get(f"/games/{game['watch_key']}/export.csv")
    assert game["key"] not in export.text + str(export.headers)


def export(client, key):
    response = client.get(f"/games/{key}/export.csv")
    assert response.data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def test_the_export_keeps_numbers_as_numbers_and_names_as_text(client):
    key = new_game(client, sides=("=1+1", "Мы"))["key"]
    save(client, key, 1, ROUND, {"total": -560}, note="@home")
    save(client, key, 2, {"perfect_deals": 1}, partial=True)
    columns = ("Round", "Side", "Clean books", "Score", "Running total", "Status", "Note")
    assert [tuple(row[column] for column in columns) for row in export(client, key)] == [
        ("1", "'=1+1", "2", "3040", "3040", "counted", "'@home"),
        ("1", "Мы", "", "-560", "-560", "counted", "'@home"),
        ("2", "'=1+1", "", "", "", "partial", ""),
    ]


def test_the_export_of_final_totals(client):
    key = new_game(client)["key"]
    client.put(f"/api/v1/games/{key}/final-totals", json={"totals": [12340, -5]})
    assert [(row["Side"], row["Score"], row["Status"]) for row in export(client, key)] == [
        ("Us", "12340", "final total"),
        ("Them", "-5", "final total"),
    ]
