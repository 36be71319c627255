import gzip
import re

import pytest

from scorekeeper.rules.document import read_rules
from scorekeeper.rules.guide.topics import TOPICS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.settings import STATIC
from scorekeeper.store.house_rules import save_house_rules
from tests.calls import new_game, play
from tests.papers import get_paper, require_pango
from tests.samples import cases


def lookup(client, key, question):
    return client.get(f"/api/v1/games/{key}/lookup", query_string={"q": question})


def test_the_lookup_follows_the_round(client):
    key = new_game(client)["key"]
    play(client, key, (100, 200), (100, 200))
    answer = lookup(client, key, "what do we need to go down").json["answers"][0]
    assert (answer["topic"], answer["title"]) == ("minimum_meld", "Minimum to open")
    assert answer["text"].startswith("Round 3: you need 120 to open.\n")
    assert "60, 90, 120, 150" in answer["text"]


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
    for path in ("/games/{}/rules?q=wilds", "/games/{}/rules/topics", "/api/v1/games/{}/lookup?q=wilds"):
        page = client.get(path.format(game["watch_key"])).text
        assert "Twos and jokers are wild" in page
        assert game["key"] not in page


@pytest.mark.parametrize("preset", PRESETS)
def test_the_fragment_holds_every_topic_within_its_budget(client, preset):
    fragment = client.get(f"/games/{new_game(client, preset)['key']}/rules/topics")
    assert re.findall(r'<details id="topic-(\w+)" class="topic"><summary>', fragment.text) == list(TOPICS)
    parts = (fragment.data, (STATIC / "css/guide.css").read_bytes())
    assert sum(len(gzip.compress(part, 6)) for part in parts) <= 5_000


def test_saved_house_rules_have_a_page_where_their_words_stay_text(app, client):
    with app.app_context():
        key = save_house_rules(read_rules({"based_on": "classic", "name": "<b>Ours", "notes": "<b>Be kind"}))
    page = client.get(f"/rules/{key}", query_string={"q": '"><b>house rules'}).text
    assert "Table note: &lt;b&gt;Be kind" in page
    assert not re.search("<b>(Ours|Be|house)", page)
    assert f"/games/new?rules={key}" in page


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_presets_rules_card_is_one_readable_page(client, preset, paper):
    require_pango()
    card = get_paper(client, f"/rules/{preset}/rules.pdf?paper={paper}")
    assert (len(card.pages), min(card.sizes)) == (1, 11)
    assert all(line.label in card.text for line in PRESETS[preset].rules.lines.values())


def test_a_games_rules_card_is_in_its_house_rules(client):
    require_pango()
    key = new_game(client, cases("house_rules")[1]["rules"] | {"notes": "Losers wash up."})["watch_key"]
    card = get_paper(client, f"/games/{key}/rules.pdf")
    assert len(card.pages) == 1
    for words in ("Round 4 180", "round 4: 4 red, 4 black", "100, 200, 300, 400", "Losers wash up."):
        assert words in card.text
    assert min(get_paper(client, f"/games/{key}/rules.pdf?large=1").sizes) >= 18
