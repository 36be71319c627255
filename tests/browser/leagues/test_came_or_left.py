"""Signing in and a latecomer, in a real browser."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.leagues.test_league_pages import press, start_league
from tests.browser.phone import assert_accessible
from tests.helpers.leagues import people


def test_the_head_count_decides_the_offers_and_a_latecomer_prints_one_table(page):
    start_league(page, people(12))
    press(page, "New meeting")
    page.get_by_label("How many games").fill("2")
    press(page, "Everyone")
    three, six = page.get_by_label("table of three"), page.get_by_label("table of six")
    expect(three).to_be_hidden()
    expect(six).to_be_hidden()
    page.get_by_label("Player 12").uncheck()
    three.check()
    expect(page.get_by_role("status")).to_have_text("11 here: 3 tables, one of three")
    six.check()
    expect(page.get_by_role("status")).to_have_text("11 here: 2 tables, one of six, 1 sitting out")
    six.uncheck()
    press(page, "Seat them")

    press(page, "Someone came or left")
    page.get_by_label("From which game").select_option(label="Game 1")
    page.get_by_label("Player 12").check()
    press(page, "Show the change")
    expect(page.get_by_text("Open table 3 for these four")).to_have_count(2)
    assert_accessible(page)
    press(page, "Change who, or which game")
    expect(page.get_by_label("Player 12")).to_be_checked()
    press(page, "Show the change")
    press(page, "Open table 3")
    assert_accessible(page)
    page.route("**/*.pdf*", lambda route: route.fulfill(status=204))
    with page.expect_request("**/packet.pdf*") as printing:
        press(page, "Print what changed")
    query = parse_qs(urlsplit(printing.value.url).query)
    assert query["only_tables"] == ["1-3,2-3"] and sorted(query["parts"]) == ["seating", "slips"]
