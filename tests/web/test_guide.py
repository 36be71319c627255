import gzip
import re

import pytest

from scorekeeper.guide.rulings import RULINGS, TOPICS
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.settings import STATIC
from scorekeeper.store.house_rules import save_house_rules
from tests.helpers.calls import new_game, play
from tests.helpers.papers import get_paper, require_pango
from tests.helpers.samples import cases

READABLE = ("rules", "rules-tab", "rules/answers?q=which cards are wild")


def lookup(client, key, question):
    return client.get(f"/api/v1/games/{key}/lookup", query_string={"q": question})


def test_the_lookup_follows_the_round(client):
    key = new_game(client)["key"]
    assert "Round 1: you need 60" in client.get(f"/games/{key}/rules-tab").text
    play(client, key, (100, 200), (100, 200))
    assert "Round 3: you need 120" in client.get(f"/games/{key}/rules-tab").text
    answers = lookup(client, key, "what do we need to go down").json["answers"]
    text = answers[0].pop("text")
    assert answers[0] == {
        "ruling": "minimum",
        "question": "How many points do I need to open?",
        "topic": "minimum_meld",
        "title": "Minimum to open",
        "verdict": None,
    }
    assert text.startswith("Round 3: you need 120 to open.\n")
    assert "60, 90, 120, 150" in text
    assert "\nRed threes never count" in text
    assert len({answer["ruling"] for answer in answers}) == 3


def test_a_tables_note_comes_before_the_ruling_that_it_overrules(client):
    key = new_game(client, {"based_on": "classic", "notes": "We draw three cards"})["key"]
    note, ruling, _ = lookup(client, key, "how many cards do I draw").json["answers"]
    assert (note["ruling"], note["topic"]) == (None, "turn")
    assert note["text"].startswith("Table note: We draw three cards\n")
    assert ruling["ruling"] == "draw_count"
    page = client.get(f"/games/{key}/rules-tab").text
    assert page.index("We draw three cards") < page.index("Draw 2 cards")


@pytest.mark.parametrize("question", ["", "   ", "what time is lunch"])
def test_no_answer_is_claimed_when_nothing_fits(client, question):
    assert lookup(client, new_game(client)["key"], question).json == {"answers": []}


def test_a_bad_question_or_link_is_refused(client):
    response = lookup(client, new_game(client)["key"], "meld " * 300)
    assert (response.status_code, response.json["errors"][0]["field"]) == (422, "q")
    assert lookup(client, "nobody", "meld").status_code == 404
    assert client.get("/rules/nothing").status_code == 404


def test_a_watcher_reads_everything_but_the_scoring_key(client):
    game = new_game(client)
    for path in READABLE:
        client.get(f"/games/{game['key']}/{path}")
        page = client.get(f"/games/{game['watch_key']}/{path}").text
        assert "Twos and jokers are wild" in page
        assert game["key"] not in page
    assert game["key"] not in client.get(f"/games/{game['watch_key']}/rules/card").text


def test_silent_rules_offer_a_table_note_to_whoever_can_add_one(client):
    game = new_game(client)
    asked = "rules/answers?q=what if someone plays out of turn"
    address, *_ = re.findall(
        'href="(.*?)">Add a table note', client.get(f"/games/{game['key']}/{asked}").text
    )
    assert 'id="notes"' in client.get(address).text
    assert "href" not in client.get(f"/games/{game['watch_key']}/{asked}").text


@pytest.mark.parametrize("preset", PRESETS)
def test_the_tab_holds_every_ruling_within_its_budget(client, preset):
    tab = client.get(f"/games/{new_game(client, preset)['key']}/rules-tab")
    assert re.findall(r'<details id="topic-(\w+)"', tab.text) == [topic.id for topic in TOPICS]
    assert re.findall("<h3>(.*?)</h3>", tab.text) == [ruling.question for ruling in RULINGS.values()]
    parts = (tab.data, (STATIC / "css/guide.css").read_bytes(), (STATIC / "js/guide/lookup.js").read_bytes())
    assert sum(len(gzip.compress(part, 6)) for part in parts) <= 12_000


def test_saved_house_rules_have_pages_where_their_words_stay_text(app, client):
    with app.app_context():
        key = save_house_rules(parse_rules({"based_on": "classic", "name": "<b>Ours", "notes": "<b>Be kind"}))
    for path in ("", "/answers", "/card"):
        page = client.get(f"/rules/{key}{path}", query_string={"q": '"><b>house rules'}).text
        assert "&lt;b&gt;Be kind" in page
        assert not re.search("<b>(Ours|Be|house)", page)
    assert f"/games/new?rules={key}" in client.get(f"/rules/{key}").text


@pytest.mark.parametrize(("preset", "paper"), [(preset, "letter") for preset in PRESETS] + [("knee", "a4")])
def test_a_presets_rules_card_is_one_readable_page(client, preset, paper):
    require_pango()
    card = get_paper(client, f"/rules/{preset}/rules.pdf?paper={paper}")
    assert len(card.pages) == 1 and min(card.sizes) >= 11
    assert all(line.label in card.text for line in PRESETS[preset].rules.lines.values())


def test_a_games_rules_card_is_in_its_house_rules(client):
    require_pango()
    key = new_game(client, cases("house_rules")[1]["rules"] | {"notes": "Losers wash up."})["watch_key"]
    card = get_paper(client, f"/games/{key}/rules.pdf")
    assert len(card.pages) == 1
    for words in ("Round 4 180", "round 4, 4 red piles and 4 black", "100, 200, 300, 400", "Losers wash up."):
        assert words in card.text
    assert min(get_paper(client, f"/games/{key}/rules.pdf?large=1").sizes) >= 18


def test_only_cards_that_were_judged_get_a_verdict(client):
    key = new_game(client, "classic")["key"]
    judged, *others = lookup(client, key, "can I open with 4 4 2").json["answers"]
    assert (judged["verdict"], judged["ruling"]) == ("no", "minimum")
    assert judged["text"].startswith("No. That is 30 points, and round 1 needs 50.\n")
    assert {answer["verdict"] for answer in others} == {None}
    assert lookup(client, key, "can I open with A A A").json["answers"][0]["verdict"] == "yes"
    play(client, key, (100, 200))
    assert lookup(client, key, "can I open with A A A").json["answers"][0]["verdict"] == "no"

    for question in ("can I add a wild to a finished book", "how many wilds can a meld have"):
        assert {answer["verdict"] for answer in lookup(client, key, question).json["answers"]} == {None}
        page = client.get(f"/games/{key}/rules/answers", query_string={"q": question}).text
        assert not re.search(r"\b(Yes|No)\.", page)
    assert "<b>No.</b> A wild may not be added" in client.get(f"/games/{key}/rules-tab").text


def test_the_meld_tab_is_offered_where_it_would_agree(client):
    key = new_game(client, "classic")["key"]

    def is_offered(address, question):
        return "Meld tab" in client.get(address, query_string={"q": question}).text

    assert is_offered(f"/games/{key}/rules", "can I open with 4 4 2")
    assert not is_offered(f"/games/{key}/rules", "can I open with 4 4 2 in round 3")
    assert not is_offered(f"/games/{key}/rules", "can I open with two fours and a wild")
    assert not is_offered("/rules/classic", "can I open with 4 4 2")


def test_a_question_that_no_ruling_decides_gets_some_that_may_help(client):
    key = new_game(client)["key"]
    question = "is there a time limit on my turn"
    assert lookup(client, key, question).json["unsure"] is True
    page = client.get(f"/games/{key}/rules/answers", query_string={"q": question}).text
    assert "These may help" in page
    assert "<h3>" not in page
    assert "unsure" not in lookup(client, key, "how many decks").json


def test_asking_to_teach_a_beginner_leads_to_the_lesson(client):
    assert 'href="/rules/knee/learn"' in client.get("/rules/knee/answers?q=teach a beginner").text
