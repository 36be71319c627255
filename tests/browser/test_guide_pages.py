import pytest
from playwright.sync_api import expect

from tests.browser.phone import assert_accessible


def test_asking_needs_no_javascript(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/rules/classic")
    page.get_by_label("Search the rules").fill("minimum to open in round 3")
    page.get_by_role("button", name="Look up").click()
    expect(page.get_by_text("Round 3: you need 120")).to_be_visible()
    page.goto("/rules/classic?q=what+time+is+lunch#topic-foot")
    expect(page.get_by_text("Nothing in these rules matches")).to_be_visible()
    expect(page.get_by_text("Pick up your foot when")).to_be_visible()


def test_the_best_match_shows_under_its_own_question_as_you_type(page):
    page.goto("/rules/remastered-teams")
    answers, common = page.locator(".lookup-answers"), page.get_by_text("Common questions")
    expect(common).to_be_visible()
    page.get_by_label("Search the rules").press_sequentially("wild on a finished book")
    expect(answers.get_by_role("heading")).to_have_text("Can I add a wild to a finished book?")
    expect(
        answers.get_by_text("A wild may not be added to a finished book, clean or dirty.", exact=True)
    ).to_be_in_viewport()
    expect(answers.locator("> details")).to_have_count(2)
    expect(common).to_be_hidden()
    page.get_by_role("button", name="Clear").click()
    expect(answers).to_be_empty()
    expect(common).to_be_visible()


@pytest.mark.parametrize("address", ["/games/{}?view=rules", "/games/{}/rules"])
def test_a_verdict_shows_its_cards_and_takes_them_to_the_meld_tab(page, api, address):
    body = {"rules": "classic", "sides": [{"name": "Us"}, {"name": "Them"}]}
    page.goto(address.format(api.post("/api/v1/games", data=body).json()["key"]))
    page.get_by_label("Search the rules").fill("can I open with a pair of 4s and a deuce plus three 5s")
    answers = page.locator(".lookup-answers")
    expect(answers.get_by_text("No. That is 45 points, and round 1 needs 50.")).to_be_in_viewport()
    expect(answers.get_by_role("img", name="4, 4, 2")).to_be_visible()
    expect(answers.get_by_role("img", name="5, 5, 5")).to_be_visible()
    answers.get_by_role("link", name="Try them in the Meld tab").click()
    expect(page.get_by_role("heading", name="5 short")).to_be_visible()
    expect(page.locator("#melds li")).to_have_count(2)
    page.get_by_role("button", name="5", exact=True).click()
    expect(page.get_by_role("heading", name="Opens with 50")).to_be_visible()


def test_offline_the_questions_are_filtered_by_word(page):
    page.goto("/rules/classic")
    page.context.set_offline(True)
    answers = page.locator(".lookup-answers")
    page.get_by_label("Search the rules").fill("what is a black 3 worth")
    expect(answers).to_contain_text("No connection.")
    answers.locator("summary").first.click()
    expect(answers.get_by_text("count −5 each").first).to_be_visible()
    page.get_by_label("Search the rules").fill("can I meld a run")
    expect(answers).to_contain_text("A run is not a meld")
    expect(answers).not_to_contain_text("No. ")
    page.get_by_label("Search the rules").fill("doughnuts")
    expect(answers).to_have_text("No connection. No question has your words.")


def test_what_was_typed_outlives_a_fresh_copy_of_the_tab(page, api):
    body = {"rules": "classic", "sides": [{"name": "Us"}, {"name": "Them"}]}
    key = api.post("/api/v1/games", data=body).json()["key"]
    page.goto(f"/games/{key}/rules")
    page.get_by_label("Search the rules").fill("how many decks")
    page.evaluate(
        """async (tab) => {
          const { startLookup } = await import(new URL("../guide/lookup.js", document.scripts[0].src));
          const main = document.querySelector("main");
          main.innerHTML = tab;
          startLookup(main);
        }""",
        api.get(f"/games/{key}/rules-tab").text(),
    )
    expect(page.get_by_label("Search the rules")).to_have_value("how many decks")
    expect(page.locator(".lookup-answers")).to_contain_text("Use 5 decks for 4 players")


def test_a_link_opens_its_topic_and_it_can_be_closed(page):
    page.goto("/rules/classic#topic-foot")
    answer = page.get_by_text("Pick up your foot when")
    expect(answer).to_be_in_viewport()
    page.get_by_text("The foot", exact=True).click()
    expect(answer).to_be_hidden()


def test_the_guide_and_the_card_are_accessible(page):
    for path in (
        "/rules/remastered-teams?q=how many wilds in a meld",
        "/rules/knee?q=can I add a 2 to K K K",
        "/rules/knee/card",
    ):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach(topic => { topic.open = true })")
        assert_accessible(page)
