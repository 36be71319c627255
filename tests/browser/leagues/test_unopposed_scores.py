"""Correcting scores that have no opponent, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import assert_accessible
from tests.browser.table import enter, finish, press
from tests.helpers.leagues import DAY, Club
from tests.helpers.servers import connection_to
from tests.helpers.unopposed import add_scores


@pytest.fixture
def meeting(app, client, page):
    """The meeting's page, served from this process so that the store can be given the scores."""
    club = Club(client)
    add_scores(app, club.key, ("Ann", 7000), ("Ann", 6000), ("Ann", 12500), ("Bo", [1000, 2000]))
    with connection_to(app) as connection:
        page.goto(f"http://table.test:{connection.port}/leagues/{club.key}/meetings/{DAY}")
        yield page
        page.goto("about:blank")


def test_a_score_leads_to_its_box(meeting):
    assert_accessible(meeting)
    meeting.get_by_role("link", name="Ann, score 2").click()
    assert_accessible(meeting)
    meeting.get_by_role("link", name="Correct the score").click()
    expect(meeting.get_by_label("Ann, score 2")).to_be_focused()
    assert_accessible(meeting)
    meeting.get_by_label("Ann, score 2").fill("6,500")
    press(meeting, "Save totals")
    expect(meeting.locator(".standings")).to_contain_text("26,000")


def test_a_round_is_corrected_and_nobody_wins(meeting):
    meeting.get_by_role("link", name="Bo, score 1").click()
    meeting.get_by_role("link", name="Correct a round").click()
    press(meeting, "Correct round 2")
    enter(meeting, 0, total=2500)
    expect(meeting.locator("#forecast")).to_have_text("New total 3,500")
    finish(meeting)
    expect(meeting.locator("#winner")).to_have_text("No opponent")
    expect(meeting.locator("#margin")).to_have_text("Game over")
    expect(meeting.locator(".finishers .figure")).to_have_text("3,500")
    expect(meeting.get_by_role("button", name="Rematch")).to_have_count(0)
    assert_accessible(meeting)
