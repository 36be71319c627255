"""Every screen of a game holds up at any size of text, either way up, and with long names."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.phone import enlarge_text
from tests.browser.table import (
    SIDEWAYS,
    SMALL_PHONE,
    press,
    save_elsewhere,
    show_lines,
    start,
    stored_totals,
    tab,
    visit,
)

LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text(encoding="utf-8")
# Warnings, the question being asked, and the ways on.
MUST_SHOW = """#notices p, #message, #reminder, .warns, .asked, #answer, .keys button, .choosing > button,
  #start-count, .ranks button, #verdict h1, #question h1, #question .notice:first-child,
  #second-note button, #tabs a"""

PEOPLE = [
    "Christopher Montgomery",
    "Christine MacAllister",
    "Wilhelmina Vanderhoeven",
    "Bartholomew Featherstone",
    "Marguerite Montgomery",
    "Maximilian Abernathy",
    "Josephine Castellanos",
    "Konstantin Papadopoulos",
]
WINDOWS = {"upright": SMALL_PHONE, "sideways": SIDEWAYS}
RULES = {"based_on": "remastered-teams", "dealer": True, "rounds": 3}


def long_names(count):
    """Pairs, or eight who play alone."""
    size = 1 if count == 8 else 2
    teams = [PEOPLE[side * size : (side + 1) * size] for side in range(count)]
    return [{"name": " & ".join(players), "players": players} for players in teams]


def click(page, selector):
    """Skips the wait that guards against double taps, which other tests cover."""
    page.locator(selector).first.dispatch_event("click")


def choose(page, name):
    page.get_by_role("button", name=name).first.dispatch_event("click")


def play_screens(page):
    yield "play"
    if page.get_by_text("Tap to note one").count():
        choose(page, "Wrong meld")
        yield "whose note"
    choose(page, "Wrong meld for")
    yield "noted"
    choose(page, "Wrong meld for")
    yield "second note"
    choose(page, "No, keep 1")
    tab(page, "Meld")
    yield "meld example"
    for card in ("K", "K", "K", "Joker", "A", "A", "10", "10", "10"):
        page.locator(".ranks").get_by_role("button", name=card).first.dispatch_event("click")
    yield "meld found"
    press(page, "Check my melds", *"444")
    yield "meld short"
    tab(page, "Score")


def count_screens(page, sides):
    choose(page, "Count round 2")
    yield "who went out"
    click(page, "#who .answers button")
    yield "books"
    page.keyboard.type("2321283")
    yield "points melded"
    page.keyboard.type("99")
    yield "too many points"
    page.keyboard.press("Backspace")
    choose(page, "By card")
    yield "add or count again"
    choose(page, "Go back")
    click(page, "#go")
    choose(page, "By card")
    page.keyboard.type("12")
    yield "by card"
    choose(page, "Type points")
    yield "points left"
    choose(page, "Anything else?")
    yield "anything else"
    choose(page, "Note")
    yield "written note"
    choose(page, "Done")
    show_lines(page)
    yield "all lines"
    choose(page, "Anything else?")
    choose(page, "Discard typing")
    yield "discard"
    choose(page, "Go back")
    choose(page, "Nothing else")
    for _ in range(1, sides):
        click(page, "#go")
        page.keyboard.type("121600+685\n120")
    yield "last line"
    show_lines(page)
    yield "all counted"
    click(page, "#go")


def saving_screens(api, page, game):
    expect(page.locator("#question")).to_contain_text("1,283")
    yield "questioned"
    choose(page, "Later")
    page.context.set_offline(True)
    expect(page.locator("#status")).to_contain_text("No connection")
    expect(page.locator("#reminder")).to_contain_text("Round 2 is not saved")
    yield "offline, not saved"
    choose(page, "Count round 3")
    choose(page, "Nobody")
    for _ in game["sides"]:
        page.keyboard.type("000500\n0\n")
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    yield "offline, over, with Undo"
    choose(page, "Undo")
    expect(page.locator("#message")).to_contain_text("The undo of round 3")
    yield "offline, undone"
    save_elsewhere(api, game, 2, {"total": 9}, revision=1)
    page.context.set_offline(False)
    expect(page.locator("#status")).to_be_hidden()
    choose(page, "Show me")
    expect(page.locator("#question")).to_contain_text("Another phone")
    yield "conflict"
    choose(page, "Keep this phone’s")
    choose(page, "Save anyway")
    expect(page.locator("#message")).to_be_attached()
    yield "saved"


def ending_screens(page):
    choose(page, "Count round 3")
    click(page, "#go")
    expect(page.locator("#message")).to_contain_text("Round 3 saved")
    yield "game over"
    choose(page, "Share result")
    expect(page.locator("#sharing img")).to_be_visible()
    yield "sharing"
    choose(page, "Done")
    choose(page, "Rematch")
    yield "rematch"
    for name in ("Sheet", "More", "Rules"):
        tab(page, name)
        yield name


def every_screen(api, page, game):
    yield from play_screens(page)
    yield from count_screens(page, len(game["sides"]))
    yield from saving_screens(api, page, game)
    yield from ending_screens(page)


@pytest.mark.parametrize("sides", [2, 3, 8])
@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("times", [1, 1.5, 2])
def test_nothing_is_covered_cut_broken_or_out_of_view(api, page, times, window, sides):
    game = start(api, RULES, long_names(sides))
    save_elsewhere(api, game, 1, {"total": -12_345}, *[{"total": 11_285}] * (sides - 1))
    page.set_viewport_size(WINDOWS[window])
    enlarge_text(visit(page, game), times)
    faults = {}
    for screen in every_screen(api, page, game):
        if found := page.evaluate(LAYOUT_FAULTS, MUST_SHOW):
            faults[screen] = found
    assert faults == {}
    assert stored_totals(api, game)[:2] == [-12_345 + 3_323 + 500, 11_285 + 2_565 + 500]
