import pytest
from playwright.sync_api import expect

from tests.browser.large_text import assert_holds_in_large_text
from tests.browser.phone import assert_accessible


def test_a_newcomer_goes_from_the_home_page_to_a_game_without_javascript(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/")
    page.get_by_role("link", name="Learn to play").click()
    page.get_by_role("link", name="Learn the Classic rules").click()
    expect(page.get_by_role("img", name="king, king, 2")).to_be_visible()
    expect(page.get_by_text("Round score")).to_contain_text("3,865")
    page.get_by_role("link", name="Start a game with these rules").click()
    page.wait_for_url("**/games/new?rules=classic")


def test_the_rules_tab_leads_to_the_lesson_and_back(page, game):
    page.goto(f"/games/{game['key']}?view=rules")
    page.get_by_role("link", name="Learn to play").click()
    expect(page.get_by_role("heading", name="One round, counted")).to_be_visible()
    page.get_by_role("main").get_by_role("link", name="Back to the game").click()
    expect(page.get_by_role("button", name="Count round 1")).to_be_visible()


@pytest.mark.parametrize("path", ["/learn", "/rules/knee/learn", "/rules/remastered-singles/learn"])
def test_the_lesson_is_accessible_and_holds_in_large_text(page, path):
    page.goto(path)
    assert_accessible(page)
    assert_holds_in_large_text(page)


def test_a_note_comes_first_in_its_step_and_a_huge_hand_fits(page, api):
    rules = {"based_on": "classic", "hand_size": 60, "notes": "We draw three cards"}
    key = api.post("/api/v1/games", data={"rules": rules, "sides": [{"name": "A"}, {"name": "B"}]}).json()[
        "key"
    ]
    page.goto(f"/games/{key}/rules/learn")
    expect(page.locator(".step2 h2 + *")).to_have_text("Table note: We draw three cards")
    assert_accessible(page)
