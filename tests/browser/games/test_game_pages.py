"""Every screen of the game page can be read and tapped."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import assert_accessible, enlarge_text
from tests.browser.table import SMALL_PHONE, count, enter, finish, press, save_elsewhere, start, tab, visit
from tests.helpers.samples import THEM, US

LONG = [
    {"name": f"{'Wolfeschlegelsteinhausen' * 4}{n}", "players": [f"Zoë {'Müller-' * 12}{n}"]}
    for n in range(8)
]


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
    enter(page, 0, held_points="")
    press(page, "By card")
    yield
    press(page, "Type points", "Anything else?")
    yield
    press(page, "Note")
    yield
    press(page, "Done")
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
    press(page, "Check my melds", "K", "K", "Joker", "2")
    yield
    for name in ("Sheet", "More", "Rules"):
        tab(page, name)
        yield


def test_each_is_accessible(api, page, game):
    for _ in every_screen(api, page, game):
        assert_accessible(page)


def test_one_question_at_a_time_is_accessible(page, game):
    page.set_viewport_size(SMALL_PHONE)
    visit(page, game)
    press(page, "Count round 2", "Nobody: the draw pile ran out")
    enlarge_text(page, 2)
    expect(page.locator("#answer")).to_be_visible()
    assert_accessible(page)


def test_long_names_that_start_alike_can_be_told_apart(api, page):
    visit(page, start(api, sides=LONG))
    assert len(set(page.locator(".totals h2").all_inner_texts())) == 8
    press(page, "Count round 1")
    assert len(set(page.locator("#who .answers button").all_inner_texts())) == 8


def test_the_watch_page_the_plain_page_and_an_error(page, game):
    assert_accessible(visit(page, game, "watch_key"))
    for path in (f"{game['key']}/plain", "nothing"):
        page.goto(f"/games/{path}")
        assert_accessible(page)
