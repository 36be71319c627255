"""“Set up our rules”, page by page, as a browser without scripts sees it."""

import re
from html import unescape
from urllib.parse import parse_qs, urlencode, urlsplit
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.rules_card import make_rules_card
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.rules.house_rules.document import parse_rules, rules_document
from scorekeeper.rules.house_rules.unused import unused_values
from scorekeeper.rules.ruleset import CARDS, MAX_AT_TABLE
from scorekeeper.rules.scoring import score
from scorekeeper.rules.setup.questions import QUESTIONS
from scorekeeper.store.house_rules import find_rules
from scorekeeper.store.leagues.league import find_league
from tests.helpers.calls import post_form
from tests.web.games.forms import fields, submit

ANSWERED = {
    "deal": "11_11",
    "minimums": "50_90_120_150",
    "books": "500_300",
    "red_threes_played": "0",
    "red_threes_held": "300",
    "black_threes_held": "5",
    "to_go_out": "2_2_0_0_0",
    "extras": "",
}
COSTS = ("red_threes_held", "black_threes_held", "wrong_melds")


@pytest.fixture(autouse=True)
def _store(app):
    with app.app_context():
        yield


def address(path="", **changes):
    return f"/our-rules{path}?{urlencode(ANSWERED | changes)}"


def text_of(html):
    return " ".join(unescape(re.sub("<.*?>", " ", html)).split())


def links(page):
    """The address of each link, by its text."""
    return {
        text_of(text): unescape(url) for url, text in re.findall('<a href="(.*?)".*?>(.*?)</a>', page, re.S)
    }


def summary_of(page):
    """Each line's value, by its label."""
    lines = re.findall("<li class=.*?<span>(.*?)</span>(.*?)</a>", page, re.S)
    return {label: text_of(value) for label, value in lines}


def numbers(text):
    return [int(it.replace(",", "").replace("−", "-")) for it in re.findall(r"−?\d+(?:,\d{3})*", text)]


def use(client, url):
    return find_rules(parse_qs(urlsplit(post_form(client, url).location).query)["rules"][0])


def answer(client, data, url, given):
    """Taps or types any answer to the question at `url`, notes it, and returns the next address."""
    key = urlsplit(url).path.rpartition("/")[2]
    question = QUESTIONS[key]
    offered = links(client.get(url).text)

    def link(label):
        return next((url for text, url in offered.items() if text.startswith(label)), None)

    if not question.boxes or data.draw(st.booleans()):
        option = data.draw(st.sampled_from([it for it in question.options if link(it.label)]))
        given[key] = option.figures
        return link(option.label)
    required = sum(box.if_empty != "end" for box in question.boxes)
    boxes = question.boxes[: data.draw(st.integers(required, len(question.boxes)))]
    given[key] = tuple(data.draw(st.integers(box.least, box.most)) for box in boxes)
    typed = urlencode({"figure": [f"{figure:,}" for figure in given[key]]}, doseq=True)
    sent = client.get(f"{link('Something else')}&{typed}")
    if sent.status_code == 422:  # too many cards, or nothing for a book that going out takes
        assert (key == "deal" and sum(given[key]) > 50) or (key.endswith("_books") and given[key] == (0,))
        return answer(client, data, url, given)
    return sent.location


def cards_in(names):
    if " to " not in names:
        return names.replace("Joker", "joker").split(", ")
    low, high = names.split(" to ")
    return CARDS[CARDS.index(high) : CARDS.index(low) + 1]


@settings(max_examples=80)
@given(data=st.data())
def test_any_answers_give_rules_that_score_as_the_summary_says(client, data):
    given = {}
    url = "/our-rules/deal"
    for change in [None, *data.draw(st.lists(st.sampled_from(list(QUESTIONS)), max_size=4))]:
        if change:
            url = url.replace("?", f"/{change}?")
        while urlsplit(url).path != "/our-rules":
            url = answer(client, data, url, given)
    page = client.get(url).text
    shown = summary_of(page)
    rules = use(client, url)

    assert parse_rules(rules_document(rules)) == rules and unused_values(rules) == []
    assert all(rules.has_cards_for(players) for players in range(2, MAX_AT_TABLE + 1))
    assert (rules.wild_melds != "never") == ("Wild books" in shown)

    # The summary says what was answered, and scores nothing that was not.
    worth = {label: numbers(value)[0] for label, value in shown.items() if re.fullmatch(r"\S+ each", value)}
    worth["Went out"] = numbers(shown["Went out"])[0]
    asked_for = dict(zip(("clean_books", "dirty_books"), given["books"], strict=True))
    asked_for["went_out"] = given.get("went_out", [100])[0]
    for key in (*COSTS, "red_threes_played", "wild_books", "sevens_books", "fives_books", "perfect_deals"):
        if any(given.get(key, ())):
            asked_for[key] = -given[key][0] if key in COSTS else given[key][0]
    assert {key: worth[line.label] for key, line in rules.lines.items()} == asked_for
    assert len(worth) == len(rules.lines)
    assert sorted(numbers(shown["Deal"])) == sorted(given["deal"]) == sorted(rules.packets_for(4).values())

    minimums = numbers(shown["Points to open"])
    assert numbers(shown["Rounds"]) == [len(minimums)] == [rules.rounds]
    assert minimums == [rules.minimum(number + 1) for number in range(rules.rounds)]
    assert all(first == second for first, second in zip(minimums, given["minimums"], strict=False))
    needed = [count for count in given["to_go_out"] if count]
    assert numbers(shown["Books to go out"]) == needed == list(rules.books_to_go_out(1).values())
    groups = re.findall("<span>([^<]*) <b>(.*?)</b>", page)
    assert {
        card: numbers(value)[0] for names, value in groups for card in cards_in(names)
    } == rules.card_values

    counts = {key: data.draw(st.integers(0, 1 if key == "went_out" else 99)) for key in rules.lines}
    melded, left = data.draw(st.tuples(st.integers(0, 5000), st.integers(0, 5000)))
    expected = sum(count * worth[rules.lines[key].label] for key, count in counts.items()) + melded - left
    entry = counts | {"melded_points": melded, "held_points": left}
    assert score(rules, data.draw(st.integers(1, rules.rounds)), entry) == expected


def test_each_line_of_the_summary_opens_one_question_and_comes_back(client):
    summary = links(client.get(address()).text)
    del summary["Back"]
    assert len(summary) == 12
    for url in summary.values():
        offered = links(client.get(url).text)
        back, first_answer, *_ = offered.values()
        assert urlsplit(back).path == urlsplit(first_answer).path == "/our-rules"


def test_back_leads_from_the_summary_through_every_question_to_the_form(client):
    url, visited = address(), []
    while urlsplit(url).path != "/games/new" and len(visited) < 20:
        url = links(client.get(url).text)["Back"]
        visited.append(urlsplit(url).path.rpartition("/")[2])
    assert visited == [*reversed(ANSWERED), "new"]


@pytest.mark.parametrize(
    ("key", "typed", "said"),
    [
        ("books", ["<b>500", "300"], "Clean book: enter a whole number from 1 to 50,000."),
        ("books", ["500", ""], "Dirty book: enter"),
        ("red_threes_held", ["-300"], "from 0 to 50,000"),
        ("minimums", ["50", "", "120"], "Round 2: enter"),
        ("deal", ["30", "30", ""], "Those add up to 60. The most is 50."),
        ("rounds", ["31"], "from 1 to 30"),
    ],
)
def test_a_bad_figure_is_named_and_the_typing_kept(client, key, typed, said):
    sent = client.get(f"{address(f'/{key}/figures')}&{urlencode({'figure': typed}, doseq=True)}")
    assert sent.status_code == 422 and said in sent.text
    kept = fields(sent.text)
    assert kept["figure"][: len(typed)] == typed and kept["to_go_out"] == [ANSWERED["to_go_out"]]


@pytest.mark.parametrize(
    ("changes", "asked"),
    [({"books": "500_lots"}, "books"), ({"to_go_out": "2_2_1", "wild_books": "0"}, "wild_books")],
)
def test_an_answer_that_does_not_hold_is_asked_again(client, changes, asked):
    assert urlsplit(post_form(client, address(**changes)).location).path == f"/our-rules/{asked}"


def test_the_lookup_and_the_card_speak_of_nothing_that_the_table_lacks(client):
    context = RulingContext(use(client, address()))
    card = str(make_rules_card(context))
    assert not re.search("(?i)(red|black) piles|wild book|perfect deal|wrong meld|threes played", card)
    assert (
        "−300" in RULINGS["red_three"].decide(context).text + RULINGS["red_three_value"].decide(context).text
    )
    assert RULINGS["wild_meld"].decide(context).verdict.lower() == "no"


def test_a_started_game_leaves_no_names_in_the_next_form(client):
    post_form(client, "/games/new/rules", {"sides-0-players": "Ann"})
    assert fields(client.get("/games/new").text)["sides-0-players"][0] == "Ann"
    assert submit(client, "/games/new", {"rules": "classic"}).status_code == 303
    assert fields(client.get("/games/new").text)["sides-0-players"][0] == ""


def test_a_league_changes_its_rules_and_keeps_its_unsaved_settings(client):
    key = submit(client, "/leagues/new", {"name": "Old"}).location.rpartition("/")[2]
    left = submit(client, f"/leagues/{key}/settings", {"name": "New", "set_up_rules": ""})
    assert left.location == f"/our-rules/deal?form={key}"
    back = post_form(client, address(form=key)).location
    assert "Not saved yet" in client.get(back).text and find_league(key).name == "Old"
    assert submit(client, back).status_code == 303
    league = find_league(key)
    assert (league.name, league.rules.lines["red_threes_held"].points) == ("New", (-300,))
    assert "Not saved yet" not in client.get(f"/leagues/{key}/settings").text


def test_settings_that_were_abandoned_among_the_questions_do_not_come_back(client):
    key = submit(client, "/leagues/new", {"name": "Old"}).location.rpartition("/")[2]
    left = submit(client, f"/leagues/{key}/settings", {"name": "Abandoned", "set_up_rules": ""})
    assert "Abandoned" in client.get(links(client.get(left.location).text)["Back"]).text
    assert "Abandoned" not in client.get(f"/leagues/{key}/settings").text


def test_a_minimum_typed_for_a_fifth_round_adds_that_round(client):
    typed = urlencode([("figure", figure) for figure in (50, 90, 120, 150, 180)])
    rules = use(client, client.get(f"{address('/minimums/figures', rounds='4')}&{typed}").location)
    assert (rules.rounds, rules.minimum(5)) == (5, 180)


def test_a_roster_too_long_to_keep_stays_on_its_form(client):
    names = [uuid4().hex for _ in range(400)]
    sent = submit(client, "/leagues/new", {"names": "\n".join(names), "set_up_rules": ""})
    assert sent.status_code == 413 and "too many names" in sent.text and names[-1] in sent.text
