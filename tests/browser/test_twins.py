"""The phone's arithmetic agrees with the server's, on seeded random cases."""

import json
from dataclasses import asdict

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from scorekeeper.rules.game import Game, Record, Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.melds import check_opening
from scorekeeper.rules.opening import find_opening
from scorekeeper.rules.phone_sheet import phone_sheet
from scorekeeper.rules.ruleset import CARDS
from scorekeeper.text.numbers import format_number, parse_number
from tests.browser.table import (
    enter,
    expect_totals,
    finish,
    press,
    show_lines,
    side_tab,
    start,
    stored,
    visit,
)
from tests.helpers.openings import assert_best, seeded_hands
from tests.helpers.samples import cases, entries, rules_documents


@pytest.fixture
def script(page):
    """Returns a function that calls JavaScript source with JSON data. `js` has the twins' exports."""
    page.goto("/healthz")
    page.evaluate("""async () => { window.js = {}
      for (const name of ['numbers', 'scoring', 'game', 'melds', 'opening'])
        Object.assign(js, await import(`/static/any/js/rules/${name}.js`)) }""")
    return lambda source, *data: page.evaluate(f"data => ({source})(...JSON.parse(data))", json.dumps(data))


def test_typed_numbers(script):
    pieces = st.sampled_from([*"0159,+-−– .e\n\t\u00a0٣", "000", "250", ",250", "123456789"])

    @settings(max_examples=600)
    @given(st.lists(pieces, max_size=7).map("".join))
    @example("1,250")
    @example("1+" * 100 + "1")
    def agree(text):
        number = parse_number(text)
        assert script("js.parseNumber", text) == number
        if number is not None:
            assert script("js.formatNumber", number) == format_number(number)

    agree()


def test_totals_rounds_and_winners(script):
    tally = """(sheet, game, records) => {
      const { complete, totalsAfter, ...rest } =
        js.tally(sheet, game, (round, side) => records[`${round}.${side}`] ?? {})
      return rest }"""

    @settings(max_examples=200)
    @given(rules_documents(), st.integers(1, 3), st.data())
    def agree(document, sides, data):
        rules = parse_rules(document)
        played = data.draw(st.integers(0, min(rules.last_round, 5)))
        keys = [(number, side) for number in range(1, played + 1) for side in range(sides)]
        records = {key: Record(1, data.draw(entries(rules))) for key in keys}
        uncounted = data.draw(st.lists(st.sampled_from(keys), max_size=2)) if keys else []
        for key in uncounted:
            records[key] = data.draw(st.sampled_from([Record(2), Record(2, {"clean_books": 1}, True)]))
        end = data.draw(st.sampled_from([{}, {}, {}, {"ended_early": True}, {"final_totals": (7,) * sides}]))
        game = Game(rules, (Side("A"),) * sides, records, **end)
        as_json = {f"{number}.{side}": asdict(record) for (number, side), record in records.items()}
        assert script(tally, phone_sheet(rules), {"sides": [0] * sides} | end, as_json) == {
            "round": game.round,
            "totals": list(game.totals),
            "leaders": game.leaders,
            "winners": game.winners,
            "counted": game.counted_rounds,
            "minimums": game.round and [game.minimum(game.round, side) for side in range(sides)],
        }

    agree()


def assert_same_verdict(script, rules, number, total, melds):
    check = """(sheet, round, total, melds) =>
      js.checkOpening(sheet, round, js.minimumFor(sheet, round, total), melds)"""
    verdict = check_opening(rules, number, total, melds)
    assert script(check, phone_sheet(rules), number, total, melds) == {
        "points": verdict.points,
        "problems": [{"meld": meld} | asdict(remark) for meld, remark in verdict.problems],
        "notes": [{"meld": meld} | asdict(remark) for meld, remark in verdict.notes],
    }


def test_meld_verdicts(script):
    likely = st.builds(
        lambda rank, naturals, wilds: [rank] * naturals + wilds,
        st.sampled_from(["4", "K", "A"]),
        st.integers(0, 8) | st.integers(9, 25),
        st.lists(st.sampled_from(["2", "joker"]), max_size=3) | st.integers(4, 15).map(lambda n: ["2"] * n),
    )
    anything = st.lists(st.sampled_from([*CARDS, "3"]), max_size=5)

    @settings(max_examples=400)
    @given(
        rules_documents(), st.integers(1, 7), st.integers(-500, 4000), st.lists(likely | anything, max_size=4)
    )
    def agree(document, number, total, melds):
        rules = parse_rules(document)
        assert_same_verdict(script, rules, min(number, rules.last_round), total, melds)

    agree()
    for case in cases("melds"):
        assert_same_verdict(script, parse_rules(case["rules"]), case["round"], 0, case["melds"])


def test_the_page_finds_the_same_opening_as_the_server_and_an_exhaustive_search(script):
    find = "(sheet, round, hand) => js.findOpening(sheet, round, js.minimumFor(sheet, round, 0), hand)"
    for rules, number, hand in seeded_hands(400):
        melds = script(find, phone_sheet(rules), number, hand)
        assert_best(rules, number, hand, melds)
        assert melds == find_opening(rules, number, 0, hand)


def test_the_tiles_the_stored_score_and_the_lookup_agree_under_any_rules(api, page):
    @settings(max_examples=12)
    @given(rules_documents(), st.data())
    def agree(document, data):
        entry = data.draw(entries(parse_rules(document)).filter(lambda drawn: drawn and "total" not in drawn))
        game = start(api, document)
        visit(page, game)
        minimum = page.locator("#minimum b").inner_text()
        answers = api.get(f"/api/v1/games/{game['key']}/lookup?q=how many points to open").json()["answers"]
        assert minimum == str(game["sides"][0]["minimum_meld"])
        assert minimum in answers[0]["text"].split("\n")[0]
        press(page, "Count round 1")
        counts = {"held_points": 0} | entry
        if counts.pop("went_out", 0):
            press(page, "Us")
        enter(page, 1, melded_points=0)
        enter(page, 0, **counts)
        show_lines(page)
        points = side_tab(page, 0).locator(".points").inner_text().removeprefix("+")
        with page.expect_response("**/rounds/1") as answer:
            finish(page)
        if not answer.value.ok:
            with page.expect_response("**/rounds/1"):
                press(page, "Save anyway")
        assert format_number(stored(api, game)["sides"][0]["rounds"][0]["score"]) == points
        if not stored(api, game)["finished"]:
            expect_totals(page, points, "0")

    agree()
