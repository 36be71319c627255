"""From one season to the next, in a real browser."""

from playwright.sync_api import expect

from tests.browser.leagues.test_league_pages import press, printed, start_league
from tests.browser.phone import assert_accessible
from tests.helpers.leagues import DAY, people, results_csv
from tests.helpers.papers import require_pango


def test_choosing_what_goes_in_the_packet(page, api):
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


def test_ending_a_season_and_starting_the_next(page, api):
    require_pango()
    key = api.post("/api/v1/leagues", data={"name": "Tuesday club", "rules": "classic"}).json()["key"]
    results = results_csv((DAY, 1, (people(4)[:2], 7250), (people(4)[2:], 6100)))
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": results}
    assert api.post(f"/api/v1/leagues/{key}/results", multipart={"file": file}).ok
    page.goto(f"/leagues/{key}/end-season")
    expect(page.get_by_role("heading", name="Would be co-champions")).to_be_visible()
    assert_accessible(page)
    with page.expect_navigation():
        press(page, "End the season")
    certificates = printed(page, api, "Print the certificates")
    assert len(certificates.pages) == 2 and "shared first place" in certificates.text
    assert_accessible(page)
    press(page, "Start next season")
    page.wait_for_url("**/next-season")
    old_page = page.url
    assert_accessible(page)
    press(page, "Start next season")
    expect(page.get_by_role("heading", level=1)).to_have_text("Tuesday club, season 2")

    page.goto(old_page)
    expect(page.get_by_role("button", name="Start another season")).to_be_hidden()
    assert_accessible(page)
    page.get_by_role("link", name="Next season: Tuesday club, season 2").click()
    page.get_by_role("link", name="Players", exact=True).click()
    expect(page.get_by_text("Player 04")).to_be_visible()
