"""From one season to the next, in a real browser."""

from playwright.sync_api import expect

from tests.browser.leagues.test_league_pages import press, printed, start_league
from tests.browser.phone import assert_accessible
from tests.helpers.leagues import people
from tests.helpers.papers import require_pango


def test_a_lighter_packet_the_season_book_and_the_next_season(page, api):
    require_pango()
    start_league(page, people(4))
    press(page, "New meeting")
    page.get_by_label("How many games").fill("1")
    press(page, "Everyone")
    press(page, "Seat them")
    page.wait_for_url("**/meetings/2*")  # and for its script, which leaving for a PDF would cut short
    packet = printed(page, api, "Print the packet")
    assert len(packet.pages) == 2 and "Who sits where" in packet.text and "Running total" not in packet.text
    page.get_by_text("Printing").click()
    page.get_by_text("What goes in the packet").click()
    page.get_by_label("A full score sheet").check()
    page.get_by_label("Who sits where").uncheck()
    page.reload()
    packet = printed(page, api, "Print the packet")
    assert len(packet.pages) == 1 and "Running total" in packet.text

    press(page, "Enter totals")
    page.locator(".side input").first.fill("7,250")
    page.locator(".side input").last.fill("6,100")
    press(page, "Save totals")
    page.get_by_role("link", name="Standings", exact=True).click()
    press(page, "Start next season")
    page.wait_for_url("**/next-season")
    assert "Co-champions" in printed(page, api, "Print its season book").pages[0]
    assert_accessible(page)
    press(page, "Start next season")
    expect(page.get_by_role("heading", level=1)).to_have_text("Tuesday club, season 2")
    press(page, "New meeting")
    expect(page.get_by_label("Player 04")).to_be_visible()
