from playwright.sync_api import expect

from tests.browser.phone import assert_accessible


def test_asking_needs_no_javascript(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/rules/classic")
    page.get_by_label("Ask about the rules").fill("open in round 3")
    page.get_by_role("button", name="Look up").click()
    expect(page.get_by_text("Round 3: you need 120")).to_be_visible()
    page.goto("/rules/classic?q=what+time+is+lunch#topic-foot")
    expect(page.get_by_text("Nothing in these rules fits")).to_be_visible()
    expect(page.get_by_text("Pick up your foot when")).to_be_visible()


def test_a_link_opens_its_topic_and_it_can_be_closed(page):
    page.goto("/rules/classic#topic-foot")
    answer = page.get_by_text("Pick up your foot when")
    expect(answer).to_be_in_viewport()
    page.get_by_text("The foot", exact=True).click()
    expect(answer).to_be_hidden()


def test_every_topic_is_accessible(page, api):
    body = {"rules": "remastered-teams", "sides": [{"name": "Us"}, {"name": "Them"}]}
    key = api.post("/api/v1/games", data=body).json()["key"]
    for path in ("/rules/classic?q=threes", f"/games/{key}/rules?q=wilds"):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach(topic => { topic.open = true })")
        assert_accessible(page)
