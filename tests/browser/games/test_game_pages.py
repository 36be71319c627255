"""Every screen of the game page can be read and tapped."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import assert_accessible, enlarge_text
from tests.browser.table import SMALL_PHONE, count, finish, press, save_elsewhere, start, tab, tile, visit
from tests.helpers.samples import THEM, US

LONG = [
    {"name": f"{'Wolfeschlegelsteinhausen' * 4}{n}", "players": [f"Zoë {'Müller-' * 12}{n}"]}
    for n in range(8)
]

# Figures that reach outside the screen or the box that holds them.
CUT_FIGURES = """() => [...document.querySelectorAll('.figure:not(th), .value b, .points, .makes')]
  .filter(e => !e.querySelector('.figure') && /\\d/.test(e.textContent))
  .filter(e => { const range = document.createRange(); range.selectNodeContents(e)
    const text = range.getBoundingClientRect(), box = e.closest('li, button, td').getBoundingClientRect()
    return text.left < Math.max(0, box.left) - 1 || text.right > Math.min(innerWidth, box.right) + 1 })
  .map(e => e.textContent)"""


@pytest.fixture(params=[("Us", "Them"), LONG], ids=["two sides", "eight long names"])
def game(api, request):
    game = start(api, {"based_on": "remastered-teams", "dealer": True, "rounds": 2}, request.param)
    save_elsewhere(api, game, 1, US | {"adjustment": -45_000}, *[THEM] * (len(request.param) - 1))
    return game


def every_screen(api, page, game):
    """Yields once on each."""
    visit(page, game)
    yield
    press(page, "Count round 2")
    yield
    count(page, 2, 12683, *[5] * (len(game["sides"]) - 1))
    page.locator(".side-tabs button").first.tap()
    press(page, "By card")
    yield
    press(page, "More…", "Note")
    yield
    press(page, "Done", "Books")
    finish(page)
    expect(page.locator("#question")).to_contain_text("12,683")
    yield
    save_elsewhere(api, game, 2, {"total": 9})
    expect(page.locator("#question")).to_contain_text("Another phone")
    yield
    press(page, "Keep this phone’s", "Save anyway")
    expect(page.locator("#result")).to_be_visible()
    yield
    press(page, "Share result")
    yield
    tab(page, "Meld")
    press(page, "Judge a lay-down", "K", "K", "Joker", "2")
    yield
    for name in ("Sheet", "More", "Rules"):
        tab(page, name)
        yield


def test_each_is_accessible(api, page, game):
    for _ in every_screen(api, page, game):
        assert_accessible(page)


def test_no_figure_is_cut_at_twice_the_size_of_text(api, page, game):
    page.set_viewport_size(SMALL_PHONE)
    for _ in every_screen(api, page, game):
        enlarge_text(page, 2)
        assert page.evaluate(CUT_FIGURES) == []


def test_at_large_text_the_pad_stays_put_and_the_tile_being_typed_shows(page, game):
    page.set_viewport_size(SMALL_PHONE)
    enlarge_text(visit(page, game), 2)
    press(page, "Count round 2")
    page.keyboard.type("0232685\n")
    held, pad = tile(page, "held_points").bounding_box(), page.locator(".pad").bounding_box()
    assert 0 <= held["y"] < held["y"] + held["height"] <= pad["y"]
    assert pad["y"] + pad["height"] == pytest.approx(SMALL_PHONE["height"], abs=1)


def test_long_names_that_start_alike_can_be_told_apart(api, page):
    visit(page, start(api, sides=LONG))
    assert len(set(page.locator(".totals h2").all_inner_texts())) == 8
    press(page, "Count round 1")
    assert len(set(page.locator(".side-tabs .who").all_inner_texts())) == 8


def test_the_watch_page_the_plain_page_and_an_error(page, game):
    assert_accessible(visit(page, game, "watch_key"))
    for path in (f"{game['key']}/plain", "nothing"):
        page.goto(f"/games/{path}")
        assert_accessible(page)
