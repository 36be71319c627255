import json
import re
from html import unescape
from html.parser import HTMLParser
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rules.document import read_rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import MAX_LINES
from scorekeeper.store.games import find_game
from scorekeeper.store.house_rules import find_rules, save_house_rules
from tests.calls import new_game, play, post_form, put_round
from tests.rules.any_rules import any_rules
from tests.samples import THEM, US, cases

EDIT = "/rules/classic/edit"


class Page(HTMLParser):
    """What a browser would send from a page's first form, and which of its fields are marked or folded."""

    def __init__(self, html):
        super().__init__()
        self.sent, self.marked, self.folded = {}, [], set()
        self._folds, self._name, self._in_text = [], None, False
        self.feed(html[html.index("<form") : html.index("</form>")])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "details":
            self._folds.append("open" not in attrs)
        elif tag == "option" and ("selected" in attrs or self._name not in self.sent):
            self.sent[self._name] = attrs["value"]
        elif tag in ("input", "select", "textarea"):
            self._name, self._in_text = attrs["name"], tag == "textarea"
            if tag == "input" and (attrs["type"] not in ("radio", "checkbox") or "checked" in attrs):
                self.sent[self._name] = attrs.get("value", "")
            if "aria-invalid" in attrs:
                self.marked.append(self._name)
            if any(self._folds):
                self.folded.add(self._name)

    def handle_data(self, data):
        if self._in_text:
            self.sent[self._name] = re.sub(r"\r\n|\r|\n", "\r\n", data.removeprefix("\r\n"))

    def handle_endtag(self, tag):
        self._in_text = False
        if tag == "details":
            self._folds.pop()


def send(client, path, typed=None, page=None):
    return client.post(path, data=Page((page or client.get(path)).text).sent | (typed or {}))


def key_of(response):
    assert response.status_code == 303, re.findall('class="error".*', response.text)
    return response.location.split("/")[2]


def saved(client, response):
    with client.application.app_context():
        return find_rules(key_of(response))


def words(response):
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


def upload(client, data):
    return send(client, "/rules", {"file": (BytesIO(data), "rules.json")})


def game_of(client, key):
    with client.application.app_context():
        return find_game(key).game


@settings(max_examples=40)
@given(rules=any_rules())
def test_saving_unchanged_gives_the_same_rules(app, rules):
    client = app.test_client()
    with app.app_context():
        key = save_house_rules(rules)
    again = saved(client, send(client, f"/rules/{key}/edit"))
    assert again == rules
    assert list(again.lines) == list(rules.lines)
    assert saved(client, upload(app.test_client(), client.get(f"/rules/{key}/rules.json").data)) == rules


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_saved_unchanged_differs_in_name_alone(client, preset):
    rules = saved(client, send(client, f"/rules/{preset}/edit"))
    assert rules == read_rules({"based_on": preset, "name": "Our house rules"})


@pytest.mark.parametrize(
    ("typed", "patch"),
    [
        ({"lines-0-points-0": " 1,500 "}, {"lines": {"clean_books": {"points": 1500}}}),
        ({"lines-5-points-0": "300"}, {"lines": {"red_threes_held": {"points": -300}}}),
        ({"lines-3-points-2": "300"}, {"lines": {"went_out": {"points": [100, 100, 300]}}}),
        ({"lines-2-removed": "y", "lines-2-points-0": "?"}, {"lines": {"wild_books": None}}),
        ({"decks": "", "discards_taken": ""}, {"decks": None, "discards_taken": None}),
        (
            {"lines-4-without-line": "0", "lines-4-without-sign": "minus", "lines-4-without-points": "100"},
            {"lines": {"red_threes_played": {"without": {"line": "clean_books", "points": -100}}}},
        ),
        (
            {"minimum_by": "score", "lowest_minimum": "15", "steps-1-start": "0", "steps-1-minimum": "50"},
            {"minimum_meld_by_score": [[-1, 15], [0, 50]]},
        ),
    ],
)
def test_a_number_pad_is_enough(client, typed, patch):
    rules = saved(client, send(client, EDIT, typed | {"name": "Ours"}))
    assert rules == read_rules({"based_on": "classic", "name": "Ours"} | patch)


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"name": " "}, "name"),
        ({"rounds": ""}, "rounds"),
        ({"rounds": "31"}, "rounds"),
        ({"hand_size": "eleven"}, "hand_size"),
        ({"notes": "x" * 2001}, "notes"),
        ({"card_values-4": ""}, "card_values-4"),
        ({"minimum_meld-0": ""}, "minimum_meld-0"),
        ({"minimum_meld-0": "50,90"}, "minimum_meld-0"),
        ({"minimum_meld_step": "1.5"}, "minimum_meld_step"),
        ({"minimum_by": "score", "steps-0-start": "2500"}, "steps-0-minimum"),
        (
            {"minimum_by": "score"}
            | {f"steps-{n}-{box}": "90" for n in "01" for box in ("start", "minimum")},
            "steps-1-start",
        ),
        ({"lines-0-points-0": ""}, "lines-0-points-0"),
        ({"lines-0-title": ""}, "lines-0-title"),
        ({"lines-3-points-3": "lots"}, "lines-3-points-3"),
        ({"lines-5-points-0": "-100"}, "lines-5-points-0"),
        ({"lines-4-extras-0-count": "7"}, "lines-4-extras-0-points"),
        (
            {f"lines-4-extras-{n}-{box}": "7" for n in "01" for box in ("count", "points")},
            "lines-4-extras-1-count",
        ),
        ({"lines-4-without-points": "50"}, "lines-4-without-line"),
        (
            {"lines-4-without-line": "2", "lines-4-without-points": "0", "lines-2-removed": "y"},
            "lines-4-without-line",
        ),
        ({"wild_melds": "never"}, "lines-2-to_go_out-0"),
    ],
)
def test_an_error_is_by_its_field_in_view_and_keeps_what_was_typed(client, typed, field):
    response = send(client, EDIT, typed)
    page = Page(response.text)
    assert (response.status_code, page.marked) == (422, [field])
    assert field not in page.folded
    assert f'href="#{field}"' in response.text
    assert page.sent | typed == page.sent
    assert "Your house rules" not in client.get("/rules").text


@settings(max_examples=40)
@given(data=st.data())
def test_a_mangled_form_never_breaks_the_editor(app, data):
    client = app.test_client()
    sent = Page(client.get(EDIT).text).sent
    names = st.sampled_from([*sent, "add", "more", "lines-9-kind", "lines-0-points-99"][1:])
    values = st.sampled_from(["", "-1", "0", "7", "99999999", "book", "lines", "steps", "x\0", "²"])
    dropped = data.draw(st.sets(names, max_size=3))
    sent = {name: value for name, value in sent.items() if name not in dropped}
    sent |= data.draw(st.dictionaries(names, values, max_size=3))
    assert client.post(EDIT, data=sent).status_code in (200, 303, 400, 422)


def test_adding_boxes_and_lines_keeps_what_was_typed(client):
    page = send(client, EDIT, {"name": "Tuesday", "hand_size": "oops", "more": "minimum_meld"})
    page = send(client, EDIT, {"minimum_meld-4": "200", "more": "lines-3-points"}, page)
    assert "lines-3-points-4" in Page(page.text).sent.keys() - Page(page.text).folded
    page = send(client, EDIT, {"add": "penalty"}, page)
    assert "lines-7-title" not in Page(page.text).folded
    assert (page.status_code, Page(page.text).sent["hand_size"]) == (200, "oops")
    typed = {"hand_size": "15", "lines-7-title": "Total", "lines-7-points-0": "50", "add": "perfect_deals"}
    rules = saved(client, send(client, EDIT, page=send(client, EDIT, typed, page)))
    assert (rules.name, rules.hand_size, rules.minimum_meld) == ("Tuesday", 15, (50, 90, 120, 150, 200))
    assert [(key, line.points) for key, line in rules.lines.items()][7:] == [
        ("total_2", (-50,)),
        ("perfect_deals", (300,)),
    ]


def test_a_new_line_needs_a_name_of_its_own(client):
    page = send(client, EDIT, {"add": "book"})
    refused = send(client, EDIT, {"lines-7-title": "clean  BOOKS", "lines-7-points-0": "5"}, page)
    assert Page(refused.text).marked == ["lines-7-title"]
    rules = saved(client, send(client, EDIT, {"lines-7-title": "Семёрки"}, refused))
    assert list(rules.lines.values())[-1].label == "Семёрки"


def test_a_shared_link_is_remembered_until_forgotten(app, client):
    key = key_of(send(client, EDIT, {"name": "<b>Tuesday</b>", "lines-0-points-0": "600"}))
    friend = app.test_client()
    assert key not in friend.get("/rules").text
    assert "Clean books 500 600" in words(friend.get(f"/rules/{key}/about"))
    assert "&lt;b&gt;Tuesday" in friend.get("/rules").text
    assert friend.get(f"/rules/{key}/qr.svg").mimetype == "image/svg+xml"
    forgotten = post_form(friend, f"/rules/{key}/forget", follow_redirects=True)
    assert "Bring them back" in forgotten.text
    assert key not in friend.get("/rules").text
    assert key in client.get("/rules").text


def test_a_change_replaces_the_rules_here_unless_renamed_and_old_links_stand(client):
    first = key_of(send(client, EDIT, {"name": "Tuesday"}))
    assert key_of(send(client, EDIT, {"name": "Tuesday"})) == first
    second = key_of(send(client, f"/rules/{first}/edit", {"rounds": "3"}))
    client.get(f"/rules/{second}/about")
    third = key_of(send(client, f"/rules/{second}/edit", {"name": "Friday"}))
    assert re.findall(r"/rules/(\w+)/about", client.get("/rules").text) == [third, second]
    assert client.get(f"/rules/{first}/rules.json").json["rounds"] == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_opens_however_it_was_saved(client, encoding):
    document = cases("house_rules")[3]["rules"] | {"name": "Café José"}
    data = json.dumps(document, ensure_ascii=False).encode(encoding)
    assert saved(client, upload(client, data)) == read_rules(document)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a rules file"),
        (b"%PDF-1.7\n\xe2\xe3\x81\x00", "not a rules file"),
        (b'"classic"', "not a rules file"),
        (b"[" * 100_000, "not a rules file"),
        (b'{"based_on": "classic",\n"rounds": ', "damaged or cut short at line 2"),
        (b'{"based_on": "classic", "rounds": 31}', "At “rounds”: Enter 30 or less."),
        (b'{"based_on": "classic", "\\ud800": 1}', "is not a known key"),
        (b" " * 300_000, "256 KB at most"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_wrong_file_is_explained(client, data, message):
    response = upload(client, data)
    assert response.status_code == 422
    assert message in words(response)


@pytest.fixture
def game(client):
    game = new_game(client)
    assert put_round(client, game["key"], 1, US, THEM).status_code == 200
    return game


def confirm(client, key, review):
    return send(client, f"/games/{key}/rules/change", page=review)


def test_a_game_changes_only_after_its_new_totals_are_agreed(client, game):
    key = game["key"]
    review = send(client, f"/games/{key}/rules/edit", {"lines-0-points-0": "500"})
    assert "Us 3,340 2,940 Them 1,710 1,510" in words(review)
    assert "Clean books 700 500" in words(review)
    assert game_of(client, key).totals == (3340, 1710)
    back = send(client, f"/games/{key}/rules/edit", page=review)
    assert Page(back.text).sent["lines-0-points-0"] == "500"
    assert confirm(client, key, review).status_code == 303
    after = game_of(client, key)
    assert (after.totals, after.rules.name) == ((2940, 1510), "Remastered, teams, with house rules")


def test_a_game_saved_unchanged_has_nothing_to_confirm(client, game):
    assert "Nothing to change" in send(client, f"/games/{game['key']}/rules/edit").text


def test_a_counted_line_outlives_a_switch_and_scores_again_on_the_way_back(client, game):
    key = game["key"]
    review = client.get(f"/games/{key}/rules/change?rules=classic")
    assert "no “Perfect deals”, but some were counted" in words(review)
    confirm(client, key, review)
    assert game_of(client, key).totals == (2840, 1510)
    confirm(client, key, client.get(f"/games/{key}/rules/change?rules=remastered-teams"))
    assert game_of(client, key).totals == (3340, 1710)


def test_a_change_of_winner_is_announced(client, game):
    key = game["key"]
    review = send(client, f"/games/{key}/rules/edit", {"rounds": "1"})
    assert "This ends the game" in review.text
    confirm(client, key, review)
    typed = {
        "lines-0-extras-0-count": "2",
        "lines-0-extras-0-sign": "minus",
        "lines-0-extras-0-points": "2000",
    }
    text = words(send(client, f"/games/{key}/rules/edit", typed))
    assert (
        "The winner changes As it stands, the game is won by Us. With the new rules it is won by Them."
        in text
    )


def test_a_round_saved_meanwhile_shows_the_totals_again(client, game):
    key = game["key"]
    review = send(client, f"/games/{key}/rules/edit", {"lines-0-points-0": "500"})
    put_round(client, key, 2, {"total": 1000}, {"total": 0})
    again = confirm(client, key, review)
    assert (again.status_code, game_of(client, key).totals) == (409, (4340, 1710))
    assert "Us 4,340 3,940" in words(again)
    assert confirm(client, key, again).status_code == 303


def test_fewer_rounds_than_were_played_is_an_error_by_the_field(client):
    key = new_game(client)["key"]
    play(client, key, (1, 2), (3, 4))
    response = send(client, f"/games/{key}/rules/edit", {"rounds": "1", "hand_size": "15"})
    page = Page(response.text)
    assert (response.status_code, page.marked, page.sent["hand_size"]) == (422, ["rounds"], "15")


def test_only_a_scorer_may_keep_or_change_a_games_rules(client, game):
    base = f"/games/{game['watch_key']}/rules"
    for path in (f"{base}/edit", f"{base}/change?rules=classic"):
        assert (client.get(path).status_code, post_form(client, path).status_code) == (403, 403)
    assert post_form(client, f"{base}/keep").status_code == 403
    assert saved(client, post_form(client, f"/games/{game['key']}/rules/keep")) == read_rules(
        "remastered-teams"
    )


@pytest.mark.parametrize("page", ["edit", "about", "qr.svg", "rules.json"])
def test_unknown_rules_are_not_found(client, page):
    assert client.get(f"/rules/bridge/{page}").status_code == 404


def test_forty_lines_of_thirty_rounds_fit_the_form(client):
    line = {"kind": "book", "points": list(range(10_000, 10_030)), "to_go_out": list(range(30))}
    lines = {f"own{n}": line | {"label": f"Own {n}"} for n in range(MAX_LINES - 7)}
    document = {"based_on": "classic", "rounds": 30, "lines": lines}
    path = f"/rules/{key_of(upload(client, json.dumps(document).encode()))}/edit"
    page = client.get(path)
    assert 'name="add"' not in page.text
    assert saved(client, send(client, path, page=page)) == read_rules(document)
