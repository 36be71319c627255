import re
from html import unescape

import pytest

from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import MAX_NOTES
from scorekeeper.store.house_rules import save_house_rules
from tests.helpers.calls import new_game, play
from tests.helpers.papers import get_paper, require_pango

LONG = "The Greater Vanderhoeven County Tuesday Evening Card Club and Friends of the Old Library Annex"
NOTES = (
    "We draw three cards when the pile is frozen, and nobody may complain about it afterwards.",
    "A red three found in the foot is laid down at once, and its owner brings the cookies next week.",
    "You may look through the discard pile only on your own turn, and only with clean hands.",
    "Whoever goes out shuffles for the next round, with help from the player on the left.",
)


def own_book(label, **values):
    return {"label": label, "kind": "book", "points": 1500, "to_go_out": 1} | values


ODD_RULES = {
    "long names": {"name": LONG, "lines": {key: {"label": LONG} for key in ("clean_books", "went_out")}},
    "unbroken names": {"name": "W" * 100, "lines": {"dirty_books": {"label": "W" * 100}}},
    "own books": {"based_on": "knee", "lines": {"runs": own_book("Runs"), "a": own_book("Aces", rank="A")}},
    "many steps": {"minimum_meld_by_score": [[2500 * step, 50 + 20 * step] for step in range(10)]},
    "alone with a knee": {"side_size": 1, "knee_size": 20, "hand_size": 30, "draw_count": 6},
    "no wilds or red threes": {
        "max_wilds": [0],
        "wild_melds": "never",
        "lines": {"dirty_books": None, "wild_books": None, "red_threes_played": None},
    },
    "many rounds": {
        "rounds": 30,
        "minimum_meld": list(range(50, 350, 10)),
        "lines": {"clean_books": {"to_go_out": [1, 2, 3, 4]}, "went_out": {"points": [100, 200, 300]}},
    },
    "no minimum": {"minimum_meld": [0]},
    "high minimum": {"minimum_meld": [600]},
    "minimum out of reach": {"minimum_meld": [50_000]},
    "many books": {"lines": {"clean_books": {"to_go_out": 20}, "dirty_books": {"to_go_out": 5}}},
    "a few notes": {"notes": "\n".join(NOTES)},
    "long notes": {"notes": "\n".join(f"{n}: {NOTES[n % 4]}" for n in range(30))[:MAX_NOTES]},
    "many short notes": {"notes": "\n".join(f"Rule {n} is to be kind." for n in range(70))},
    "one long note": {"based_on": "knee", "notes": " ".join(NOTES * 6)[:MAX_NOTES]},
}


def save(app, patch):
    with app.app_context():
        return save_house_rules(parse_rules({"based_on": "classic"} | patch))


def link(page, words):
    return unescape(re.search(f'(?:href|formaction)="([^"]+)">{words}', page)[1])


def test_the_home_page_asks_which_rules_to_teach(app, client):
    key = save(app, {"name": "Tuesday rules"})
    client.set_cookie("scorekeeper_rules", key)
    choice = client.get(link(client.get("/").text, "Learn to play")).text
    assert link(choice, "Tuesday rules") == f"/rules/{key}/learn"
    for preset_id, preset in PRESETS.items():
        assert link(choice, preset.rules.name) == f"/rules/{preset_id}/learn"


def test_a_lesson_ends_with_its_card_and_a_game_in_its_rules(client):
    page = client.get(link(client.get("/rules/knee").text, "Learn to play")).text
    assert link(page, "Print the lesson card") == "/rules/knee/learn.pdf"
    assert link(page, "Start a game") == "/games/new?rules=knee"
    assert client.get("/rules/nothing/learn").status_code == 404


def test_a_watcher_gets_the_games_own_lesson_for_every_round(client):
    game = new_game(client, {"based_on": "classic", "hand_size": 9})
    play(client, game["key"], (100, 200))
    page = client.get(link(client.get(f"/games/{game['watch_key']}/rules-tab").text, "Learn to play")).text
    assert "9 cards in the hand" in page and "50, 90, 120, 150" in page
    assert game["key"] not in page
    require_pango()
    assert "a hand of 9" in get_paper(client, link(page, "Print the lesson card")).text


def test_a_tables_words_stay_text(app, client):
    words = '"><i>Ours'
    key = save(app, {"name": words, "notes": words, "lines": {"clean_books": {"label": words}}})
    page = client.get(f"/rules/{key}/learn").text
    assert "&lt;i&gt;Ours" in page and "<i>" not in page
    require_pango()
    assert f"Table note: {words}" in get_paper(client, f"/rules/{key}/learn.pdf").text


def read_card(client, key, query):
    require_pango()
    return get_paper(client, f"/rules/{key}/learn.pdf?{query}")


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_presets_card_is_one_page_with_every_picture(client, preset, paper):
    card = read_card(client, preset, f"paper={paper}")
    assert (len(card.pages), min(card.sizes)) == (1, 11)
    for caption in ("Hand: ", "Yes, with a wild", "Your pair", "Black threes"):
        assert caption in card.text
    assert all(line.label in card.text for line in PRESETS[preset].rules.lines.values())


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("name", ODD_RULES)
def test_odd_rules_keep_their_card_to_one_page(app, client, name, paper):
    card = read_card(client, save(app, ODD_RULES[name]), f"paper={paper}")
    assert (len(card.pages), min(card.sizes)) == (1, 11)
    assert "The highest total" in card.text
    for note in ODD_RULES[name].get("notes", "").splitlines():
        assert note.strip() in card.text


@pytest.mark.parametrize("preset", ["classic", "knee", "pennies"])
def test_large_print_takes_two_pages(client, preset):
    card = read_card(client, preset, "large=1")
    assert (len(card.pages), min(card.sizes)) == (2, 18)
    assert "Your pair" in card.text


def test_the_card_uses_only_fonts_that_are_installed_with_the_app(client):
    (page,) = read_card(client, "pennies", "").reader.pages
    fonts = [font.get_object()["/BaseFont"] for font in page["/Resources"]["/Font"].values()]
    assert fonts and all("Paper-S" in font for font in fonts), fonts
