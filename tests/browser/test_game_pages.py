"""Every page of a game can be read and tapped."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import assert_accessible
from tests.browser.table import press, save, save_elsewhere, start, tab, visit
from tests.samples import THEM, US

LONG = [
    {"name": f"{n}{'Wolfeschlegelsteinhausen' * 4}", "players": [f"Zoë {'Müller-' * 12}{n}"]}
    for n in range(8)
]


@pytest.fixture(params=[("Us", "Them"), LONG], ids=["two sides", "eight long names"])
def game(api, request):
    game = start(api, {"based_on": "remastered-teams", "dealer": True}, request.param)
    save_elsewhere(api, game, 1, US, *[THEM] * (len(request.param) - 1))
    return game


def test_the_tabs(page, game):
    visit(page, game).get_by_label("Count cards: Cards left").first.tap()
    assert_accessible(page)
    tab(page, "Meld")
    for card in ("K", "K", "Joker", "2"):
        press(page, card)
    assert_accessible(page)
    for name in ("Sheet", "Rules", "More"):
        tab(page, name)
        expect(page.locator("#itemised table").first).to_be_attached()
        page.evaluate("document.querySelectorAll('details').forEach(it => { it.open = true })")
        assert_accessible(page)


def test_the_pages_around_a_game(page, game):
    assert_accessible(visit(page, game, "watch_key"))
    for path in ("history", "names", "end", "final-totals", "links", "delete"):
        assert page.goto(f"/games/{game['key']}/{path}").ok
        assert_accessible(page)
    page.goto("/")
    assert_accessible(page)


def test_starting_warnings_conflicts_the_result_and_errors(api, page):
    page.goto("/games/new")
    page.get_by_text("Add names").click()
    assert_accessible(page)
    game = start(api, {"based_on": "classic", "rounds": 1})
    save(visit(page, game), 1, Us=683, Them=5)
    expect(page.locator("#refusal")).to_be_visible()
    assert_accessible(page)
    save_elsewhere(api, game, 1, {"total": 9})
    press(page, "Save anyway")
    expect(page.locator("#refusal")).to_contain_text("Another phone")
    assert_accessible(page)
    press(page, "Keep this phone’s")
    expect(page.locator("#said")).to_be_visible()
    assert_accessible(page)
    page.goto("/games/nothing")
    assert_accessible(page)
