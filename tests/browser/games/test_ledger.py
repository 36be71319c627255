"""What a phone holds: nothing is replaced unseen, lost unasked, or called saved too soon."""

import json
from collections import Counter
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.table import expect_sent, press, start, stored, stored_totals, tab, value, visit

HERE = Path(__file__).parent


def test_three_phones_at_random(api, page):
    script = (HERE / "three_phones.js").read_text(encoding="utf-8").rstrip(";\n")
    page.goto("/healthz")
    events = Counter()
    for seed in range(30):
        run = {"api": f"/api/v1/games/{start(api)['key']}", "seed": seed, "steps": 250}
        outcome = page.evaluate(script, run)
        assert outcome["errors"] == [], f"seed {seed}"
        events.update(outcome["eventCounts"])
    # Or the runs would prove nothing.
    for event in ("counts replaced", "kept mine", "kept theirs", "kept both", "undos", "anyway", "withdraw"):
        assert events[event] >= 10, events


def left_by_version_1(api, page, name):
    """Opens a game whose server and phone are as version 1.0 left them."""
    sample = json.loads((HERE / "version_1_phones.json").read_text(encoding="utf-8"))[name]
    game = start(api)
    for number, body in sample["server"]:
        assert api.put(f"/api/v1/games/{game['key']}/rounds/{number}", data=body).ok
    visit(page, game)
    prefix = page.evaluate("`scorekeeper.${JSON.parse(document.getElementById('page').text).id}.`")
    page.goto("/healthz")
    page.evaluate(
        """([prefix, values]) => { localStorage.clear()
          for (const [name, text] of Object.entries(values)) localStorage[prefix + name] = text }""",
        [prefix, sample["phone"]],
    )
    visit(page, game)
    return game


def test_unsent_rounds_and_typing_left_by_version_1_are_delivered(api, page):
    game = left_by_version_1(api, page, "offline")
    expect_sent(page)
    assert stored_totals(api, game) == [100 + 300 + 100 + 50, 200 + 400 + 60]
    # The first had arrived, and only its answer was lost.
    assert stored(api, game)["sides"][1]["rounds"][1]["revision"] == 1
    press(page, "Count round 4", "5")
    expect(value(page, "melded_points")).to_have_text("125")
    names = page.evaluate("Object.keys(localStorage).map(key => key.split('.').pop())")
    assert set(names) - {"spare-copy"} == {"cursor-4", "ledger"}  # that one comes with the first poll


def test_a_questioned_round_left_by_version_1_is_still_asked_about(api, page):
    game = left_by_version_1(api, page, "questioned")
    expect(page.locator("#question")).to_contain_text("683")
    press(page, "Save anyway")
    expect_sent(page)
    assert stored_totals(api, game) == [683, 5]


def test_a_count_left_by_version_1_does_not_replace_one_that_it_never_saw(api, page):
    game = left_by_version_1(api, page, "overtaken")
    expect(page.get_by_role("row", name="Score")).to_have_text("Score1,1003,100")
    tab(page, "Sheet")
    assert stored_totals(api, game) == [3100, 0]
