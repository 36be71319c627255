import csv
import io
import re
from itertools import cycle

import pytest
from flask import render_template_string

from scorekeeper.printing.layout import played_sheet
from scorekeeper.rules.game import Game, Record, Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.sheet import rows
from scorekeeper.store.database.connection import writing
from scorekeeper.store.games.game import insert_game
from tests.helpers.calls import new_game, play, put_round
from tests.helpers.papers import get_paper, require_font, require_pango

LONG = [
    f"{letter} Zoë Dvořák-Ñúñez и Александра Größe {'Wolfeschlegelstein ' * 4}"[:100] for letter in "ABCDEFGH"
]
FIRST = ("Christopher", "Christine", "Bartholomew", "Wilhelmina")
LAST = ("Montgomery", "MacAllister", "Vanderhoeven", "Abernathy")
PLAYERS = [f"{first} {last}" for last in LAST for first in FIRST]
PAIRS = list(zip(PLAYERS[::2], PLAYERS[1::2], strict=True))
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
        "Ann & Bo lead by 4,830 points, with round 3 in play",
        "Us Ann & Bo 4,040",
        "<i>Them</i>",
        "Clean books 2 × 700 1,400 – – –",
        "Red threes held – 2 × −100 −200",
        "Points left in hand −45 –",
        "Perfect deals – – – – 100",
        "Wild books – – – –",
        "Total from paper – – 1,000 −560",
        "Round score 3,040 −230 1,000 −560 so far Running total 3,040 −230 4,040 −790",
        "Round 1, Misdeal",
        "Round 3, Not fully scored",
        "Rules: Remastered, teams",
    ):
        assert squeezed(expected) in squeezed(text)


def test_a_finished_game_is_one_page_with_its_news_chart_and_highlights(client, read):
    key = new_game(client, sides=({"name": "Us", "players": ["Ruth", "Walt"]}, "Them"))["key"]
    for number, books in enumerate([(1, 2), (2, 4), (3, 3), (6, 1)], 1):
        save(client, key, number, *({"clean_books": count} for count in books))
    (page,) = read(key).pages
    for expected in (
        "Ruth & Walt win by 1,400 points, taking the lead in the last round",
        "Running total 700 1,400 2,100 4,200 4,200 6,300 8,400 7,000",
        "The race, by running total",
        "Best round 4,200 by Us, in round 4",
        "Biggest lead 2,100 by Them, first after round 2",
        "Most books 12 by Us, against 10",
    ):
        assert squeezed(expected) in squeezed(page)
    assert "Wild books" not in page
    assert len(read(key, "sheet.pdf?large=1").pages) == 2


def test_the_side_ahead_is_marked_only_after_a_complete_round(app):
    scores = {(1, 0): 100, (1, 1): 300, (2, 0): 200, (2, 1): 0, (3, 0): 900}
    records = {column: Record(1, {"total": score}) for column, score in scores.items()}
    game = Game(PRESETS["classic"].rules, (Side("Us"), Side("Them")), records)
    template = '{% from "pdf/sheets.html" import played %}{{ played(game, "Table 3", "January 5") }}'
    with app.test_request_context():
        html = render_template_string(template, game=game)
    assert re.findall('class="ahead">([0-9,]+)', html) == ["300"] and "Table 3 · January 5" in html


def test_a_game_ended_early_leaves_out_its_unfinished_round(client, read):
    key = new_game(client)["key"]
    play(client, key, (100, 300), (900,))
    client.post(f"/api/v1/games/{key}/end")
    text = read(key).text
    assert "A win for Them" in text and "by 200 points, in a game that ended early" in text
    assert "Round 2, Us: Not completed" in text and "1,000" not in text


def test_final_totals_alone(client, read):
    key = new_game(client)["key"]
    client.put(f"/api/v1/games/{key}/final-totals", json={"totals": [12340, 9870]})
    text = read(key).text
    assert "Us12,340" in squeezed(text) and "Them9,870" in squeezed(text) and "Round 1" not in text


def test_final_totals_replace_the_rounds(client, read):
    key = new_game(client)["key"]
    play(client, key, (100, 300), (100, 300))
    client.put(f"/api/v1/games/{key}/final-totals", json={"totals": [12340, 9870]})
    text = read(key).text
    assert "by 2,470 points" in text and "They replace the rounds above" in text
    assert "Round score 100 300 100 300 Running total – – – –" in text and "The race" not in text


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


@pytest.mark.parametrize(("preset", "paper"), list(zip(PRESETS, cycle(["letter", "a4"]))))
def test_every_line_in_use_still_takes_one_page_and_so_does_each_presets_blank(client, read, preset, paper):
    rules = {"based_on": preset, "rounds": 4, "target_score": None}
    key = new_game(client, rules, [" & ".join(pair) for pair in PAIRS[:2]])["key"]
    entry = dict.fromkeys(PRESETS[preset].rules.lines, 2) | ROUND | {"adjustment": -20}
    for number in (1, 2, 3, 4):
        save(client, key, number, entry, entry | {"went_out": 0})
    (page,) = read(key, f"sheet.pdf?paper={paper}").pages
    assert "Worth remembering" in page
    assert len(get_paper(client, f"/rules/{preset}/blank.pdf?paper={paper}").pages) == 1


@pytest.mark.parametrize("query", ["?paper=letter", "?paper=a4&large=1"])
@pytest.mark.parametrize("count", [3, 8])
def test_no_name_is_cut_or_broken_inside_a_word(client, read, count, query):
    sides = [{"name": " & ".join(pair), "players": pair} for pair in PAIRS[:count]]
    key = new_game(client, sides=sides)["key"]
    play(client, key, range(count))
    for name in ("sheet.pdf", "blank.pdf"):
        paper = read(key, name + query)
        assert all(side["name"] in paper.text for side in sides)
        for word in FIRST + LAST:
            assert set(re.findall(" ?".join(word), paper.text)) <= {word}
    assert all(set(page.split()) & set(FIRST) for page in paper.pages if "Went out" in page)


@pytest.mark.parametrize(("query", "size"), [("", 11), ("?large=1&paper=a4", 18)])
def test_eight_long_names_and_six_digit_totals_fit_and_no_table_is_cut(client, read, query, size):
    require_pango()
    key = new_game(client, sides=LONG)["key"]
    for number in (1, 2, 3, 4):
        save(client, key, number, *[{"wild_books": 2, "adjustment": -50_000}] * 8)
    played, blank = read(key, f"sheet.pdf{query}"), read(key, f"blank.pdf{query}")
    totals = " ".join(re.findall("Running total((?: −[0-9,]+)+)", played.text)).split()
    assert totals == [total for total in ("−47,000", "−94,000", "−141,000", "−188,000") for _ in LONG]
    for paper in (played, blank):
        assert min(paper.sizes) == size
        assert all(squeezed(name) in squeezed(paper.text) for name in LONG)
    assert all(page.count("Wild books") == page.count("Running total") for page in played.pages)


@pytest.mark.parametrize("query", ["", "?large=1&paper=a4"])
@pytest.mark.parametrize(("rules", "sides"), [("pennies", 2), ("knee", 3), (FOURTEEN_LINES, 6)])
@pytest.mark.parametrize(
    "name", ["山田さんと佐藤さんのチーム", "Команда-Шишкиных-и-Жуковых"], ids=["Japanese", "Russian"]
)
def test_each_further_table_of_a_blank_sheet_is_whole_on_its_page(client, read, rules, sides, query, name):
    require_font(name)
    names = [name, *(f"Grandma Ruth & Grandpa {letter}" for letter in "BCDEF")]
    paper = read(new_game(client, rules, names[:sides])["key"], f"blank.pdf{query}")
    tables = re.findall("continued.*?Running total", "\n".join(paper.pages))
    assert len(tables) == paper.text.count("Went out") - 1
    assert names[0] in squeezed(paper.pages[0]) and "To go out" in paper.text
    assert paper.pages[-1].count("Initials") == sides


def test_a_blank_sheets_columns_tell_the_sides_apart(client, read):
    text = read(new_game(client, sides=("Team Smith", "Team Jones"))["key"], "blank.pdf").text
    assert text.count("Team Smith Team Jones") == 1 + 4
    text = read(new_game(client, sides=("Featherstonehaughs", "Us"))["key"], "blank.pdf").text
    assert text.count("Featherstonehaughs") == 2  # beside its mark, and in the footer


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


@pytest.mark.parametrize(("teams", "rounds"), [("ABC", 4), ("AB", 12)])
def test_the_chart_gives_way_to_keep_several_short_tables_on_one_page(client, read, teams, rounds):
    key = new_game(client, {"based_on": "classic", "rounds": rounds}, teams)["key"]
    play(client, key, *[(1500, 1250, 1000)[: len(teams)]] * rounds)
    (page,) = read(key).pages
    assert page.count("Running total") > 1 and "The race" in page


def test_five_rounds_go_across_and_each_count_shows_its_worth(client, read):
    key = new_game(client, {"based_on": "pennies", "rounds": 5, "target_score": None})["key"]
    for number in range(1, 6):
        save(client, key, number, {"sevens_books": 1, "red_threes_played": 8}, {"red_threes_played": number})
    (page,) = map(squeezed, read(key).pages)
    assert "8×100+2001,0001×−100−1008×100+2001,0002×−100−200" in page and page.count("8×100+200") == 5
    assert page.count("Runningtotal") == 1 and "Wildbooks" not in page


def test_a_game_ended_with_no_complete_round_has_no_result(client, read):
    key = new_game(client)["key"]
    play(client, key, (900,))
    client.post(f"/api/v1/games/{key}/end")
    text = read(key).text
    assert "No result" in text and "win" not in text.lower()
    assert [(row["Status"], row["Running total"]) for row in export(client, key)] == [("not counted", "")]


def test_a_direction_mark_in_a_stored_name_or_note_turns_nothing_round(app, client, read):
    with app.app_context(), writing() as connection:
        sides = (Side("Ann\u202e Lee"), Side("Them"))
        key = insert_game(connection, Game(parse_rules({"based_on": "classic", "rounds": 1}), sides)).key
    save(client, key, 1, {"total": 1250}, {"total": 40}, note="\u202eMisdeal")
    text = read(key).text
    assert "A win for Ann Lee" in text and "Round 1, Ann Lee: Misdeal" in text


def test_a_blank_sheet_for_rules(client, read):
    text = get_paper(client, "/rules/classic/blank.pdf?sides=3").text
    for expected in (
        "Round 1 50 to open Round 2 90 to open",
        "Round 3 120 to open Round 4 150 to open",
        "Clean books 500",
        "___×500",
    ):
        assert expected in text
    assert "2 clean, 2 dirty, 1 wild" in text and "Joker = 50" in text
    assert text.count("Name") == 6 and text.count("Initials") == 3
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
    assert "100 / 200 / 300 / 400" in first and "Went out 400" in second and "Round 8" in second
    for expected in ("Play to: 10,000", "50 to start; 90 from 2,500", "1 clean, 2 dirty, 1 wild in round 1"):
        assert expected in first


@pytest.mark.parametrize("name", ["sheet.pdf?large=1", "blank.pdf"])
def test_forty_lines_start_on_the_first_page_and_run_on_under_their_heading(client, read, name):
    paper = read(new_game(client, SPRAWLING)["key"], name)
    assert "Went out" in paper.pages[0] and "Own bonus 32." in paper.text
    assert all(re.search(r"Round \d", page) for page in paper.pages if "Own bonus" in page)


def test_thirty_rounds(client, read):
    key = new_game(client, {"based_on": "classic", "rounds": 30})["key"]
    play(client, key, *[(10_000, 5)] * 30)
    text = read(key).text
    assert "Round 26 Round 27 Round 28 Round 29 Round 30" in text and "290,000 145 300,000 150" in text


def test_a_long_sheet_is_set_in_parts_and_reads_as_one(client, read, monkeypatch):
    key = new_game(client, {"based_on": "classic", "rounds": 30})["key"]
    play(client, key, *[(10_000, 5)] * 30)
    whole = read(key)
    monkeypatch.setattr(played_sheet, "_CELLS_IN_A_PART", 10)
    in_parts = read(key)
    count = len(in_parts.pages)
    assert count > len(whole.pages) and f"{count} of {count}" in in_parts.pages[-1]
    lines = r"A win for Us|The race|Running total(?: [0-9,]+){10}|Rules: Classic"
    assert re.findall(lines, in_parts.text) == re.findall(lines, whole.text)
    assert len(re.findall(lines, in_parts.text)) == 3 + 6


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
