"""The editor keeps its typing until it is saved or canceled."""

import pytest
from playwright.sync_api import expect

from tests.browser.house_rules.editor import group, press, start_game, tap, type_in, unfold
from tests.browser.phone import assert_accessible

EDIT = "/rules/classic/edit"
KEPT = "Your changes are still here"


def hand(page):
    return page.locator("#hand_size")


def type_hand(page, address, cards):
    page.goto(address)
    unfold(page, "The deal")
    type_in(page, "Hand", cards)


def test_values_rows_lines_and_folds_outlast_a_reload_and_are_saved(page):
    type_hand(page, EDIT, 15)
    page.get_by_label("How many decks?").select_option("7")
    page.get_by_label("There is a dealer").uncheck()
    for title in ("Rounds and minimums", "Books", "Red and black threes", "Notes"):
        unfold(page, title)
    tap(page, "Add a round")
    type_in(group(page, "Minimums by round"), "Round 5", 190)
    tap(page, "Add your own book")
    group(page, "New book").get_by_label("Name").fill("<b>Aces</b>")
    type_in(group(page, "New book"), "Points", 900)
    unfold(page, "More, or remove Wild books")
    group(page, "Wild books").get_by_label("We do not score this").check()
    page.get_by_role("radio", name="They only hurt").check()
    page.get_by_label("Table notes").fill("No table talk")

    page.reload()
    with page.expect_navigation():  # Back fails now and then while a page is still arriving
        page.get_by_role("link", name="All rules").click()
    page.go_back()
    expect(page.get_by_text(KEPT)).to_be_visible()
    expect(group(page, "Minimums by round").get_by_label("Round 5")).to_have_value("190")
    expect(page.locator(".subject[open]")).to_have_count(5)
    assert_accessible(page)
    press(page, "Save these rules")
    rows = ("13 15", "5 7", "4 rounds 5 rounds", "Not scored 900", "1,500 Not scored", "100 Not scored")
    for row in (*rows, "There is no dealer", "No table talk", "<b>Aces</b>"):
        expect(page.get_by_role("row", name=row)).to_be_visible()

    page.go_back()
    expect(hand(page)).to_have_value("13")
    expect(page.get_by_text(KEPT)).to_be_hidden()


def test_typing_belongs_to_its_address_and_open_folds_are_no_change(page):
    type_hand(page, EDIT, 9)
    page.goto("/rules/knee/edit")
    expect(hand(page)).to_have_value("15")
    unfold(page, "Books")
    page.wait_for_function("() => sessionStorage.length == 2")
    page.reload()
    expect(group(page, "Clean books")).to_be_visible()
    expect(page.get_by_text(KEPT)).to_be_hidden()
    page.goto(EDIT)
    expect(hand(page)).to_have_value("9")


@pytest.mark.parametrize(
    "way", ["Cancel my changes", "Undo my changes", "Leave them as they are", "Save these for new games only"]
)
def test_typing_does_not_come_back_once_it_is_dealt_with(page, api, way):
    edit = f"/games/{start_game(api, 'classic')['key']}/rules/edit"
    type_hand(page, edit, 15)
    page.reload()
    expect(hand(page)).to_have_value("15")
    if way.startswith("Leave"):
        tap(page, "See the new totals")
    if way.startswith("Save"):
        tap(page, way)
        expect(page.get_by_role("status")).to_contain_text("is saved")
    else:
        with page.expect_navigation(url=lambda url: way == "Undo my changes" or not url.endswith("/edit")):
            page.get_by_role("link", name=way).click()
    page.goto(edit)
    expect(hand(page)).to_have_value("13")
    expect(page.get_by_text(KEPT)).to_be_hidden()


def test_a_page_from_the_back_cache_drops_typing_that_was_saved_on_a_later_page(page):
    type_hand(page, EDIT, 15)
    # Playwright turns that cache off, so the later page's save and the return are acted out.
    with page.expect_navigation():
        page.evaluate(
            "sessionStorage.clear(); dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
        )
    expect(hand(page)).to_have_value("13")


def test_typing_over_rules_that_have_since_changed_is_only_offered(page, new_phone, api):
    edit = f"/games/{start_game(api, 'classic')['key']}/rules/edit"
    type_hand(page, edit, 15)
    other = new_phone()
    other.goto(edit)
    unfold(other, "The deal")
    type_in(other, "Foot", 9)
    tap(other, "See the new totals")
    press(other, "Change the rules")

    page.reload()
    unfold(page, "Books")
    page.reload()
    expect(page.locator("#values-deal")).to_contain_text("13 cards in the hand and 9 in the foot")
    assert_accessible(page)
    tap(page, "Bring back my typing")
    expect(hand(page)).to_have_value("15")
    tap(page, "See the new totals")
    expect(page.get_by_text("was 13, now 9")).to_be_visible()
    press(page, "Change the rules")
    page.goto(edit)
    expect(page.locator("#values-deal")).to_contain_text("15 cards in the hand and 9 in the foot")


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'sessionStorage', { get() { throw new Error('forbidden') } })",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
        f"if (location.host) sessionStorage.setItem('scorekeeper.editor.{EDIT}', '{{cut short')",
    ],
    ids=["forbidden", "full", "damaged"],
)
def test_the_editor_works_when_storage_does_not(page, script):
    page.add_init_script(script)
    type_hand(page, EDIT, 15)
    unfold(page, "Rounds and minimums")
    tap(page, "Add a round")
    expect(group(page, "Minimums by round").get_by_label("Round 5")).to_be_focused()
    press(page, "Save these rules")
    expect(page.get_by_role("row", name="13 15")).to_be_visible()
