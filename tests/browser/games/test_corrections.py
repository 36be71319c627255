"""Second thoughts: whatever order things are changed in, nothing is lost and nothing gets stuck."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    correct,
    count,
    enter,
    expect_sent,
    expect_totals,
    finish,
    press,
    save,
    save_elsewhere,
    stored,
    stored_totals,
    tab,
    tile,
    value,
)

# Two clicks as an iPhone reports them: each is the first, and the second lands on whatever is there by then.
IPHONE_DOUBLE_TAP = """async (button) => {
  const { x, y, width, height } = button.getBoundingClientRect()
  const at = { clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true, cancelable: true }
  button.dispatchEvent(new MouseEvent('click', at))
  await Promise.resolve()
  const beneath = document.elementsFromPoint(at.clientX, at.clientY).find(it => it.id != 'shield')
  beneath.dispatchEvent(new MouseEvent('click', at)) }"""


@pytest.fixture(params=["iPhone", "mouse"])
def double_tap(request, page):
    def double_tap(name):
        button = page.get_by_role("button", name=name, exact=True)
        button.tap(trial=True)
        button.evaluate(IPHONE_DOUBLE_TAP) if request.param == "iPhone" else button.dblclick(delay=60)

    return double_tap


def test_a_double_tap_acts_once(api, page, game, double_tap):
    double_tap("Wrong meld for Them")
    double_tap("Count round 1")
    expect(page.locator("#prompt")).to_have_text("Who went out?")
    double_tap("Nobody: the draw pile ran out")
    page.keyboard.type("000100\n0\n000200\n0")
    double_tap("Save round 1")
    expect_totals(page, "100", "−300")
    double_tap("Undo")
    expect(page.locator("#message")).to_have_text("Round 1 is back as it was.")
    assert [[it["entry"] for it in side["rounds"]] for side in stored(api, game)["sides"]] == [
        [None],
        [{"wrong_melds": 1}],
    ]
    press(page, "Count round 1")
    expect(page.locator(".side-tabs .points")).to_have_text(["+100", "−300"])


def test_an_undo_is_listed_as_one(page, game):
    save(page, 1, 100, 200)
    press(page, "Undo")
    expect(page.locator("#message")).to_contain_text("back as it was")
    page.goto(f"/games/{game['key']}/history")
    expect(page.locator("main")).to_contain_text("Undo")
    expect(page.locator("main")).not_to_contain_text("orrect")


def test_an_undo_that_the_server_refuses_is_not_called_done(api, page, game):
    save(page, 1, 100, 200)
    count(page, 2, 10)
    finish(page)
    press(page, "Save Us only")
    expect(page.locator("#message")).to_contain_text("Round 2 saved")
    page.context.set_offline(True)
    api.post(f"/api/v1/games/{game['key']}/end")
    press(page, "Undo")
    expect(page.locator("#message")).to_have_text("The undo of round 2 is not sent yet.")
    page.context.set_offline(False)
    expect(page.locator("#question")).to_contain_text("Round 2 is not undoneLaterThis game was ended early.")
    with page.expect_navigation(url=f"**/{game['key']}", wait_until="commit"):
        press(page, "Leave it as it was")
    expect(page.locator("#winner")).to_have_text("Winner: Them")
    expect(page.locator("#reminder")).to_have_count(0)


def test_undo_is_withdrawn_once_another_phones_round_is_kept(api, page, game):
    page.context.set_offline(True)
    save(page, 1, 100, 200)
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    save_elsewhere(api, game, 1, {"total": 555}, {"total": 666})
    page.context.set_offline(False)
    press(page, "Keep the other’s")
    expect_totals(page, "555", "666")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)


def test_clearing_an_earlier_round_leaves_a_later_ones_typing_alone(api, page, game):
    for number in (1, 2, 3):
        save_elsewhere(api, game, number, {"total": 100}, {"total": 100})
    count(page, 4, 685)
    press(page, "Score")
    tab(page, "Sheet")
    press(page, "Correct round 2")
    press(page, "Anything else?", "Clear round", "Clear it", "Count round 2", "Score")
    expect(page.locator("#reminder")).to_contain_text("Round 4 has typing that is not saved.")
    press(page, "Show me")
    expect(value(page, "melded_points")).to_have_text("685")


def test_typing_is_thrown_away_only_after_a_question(page, game):
    count(page, 1, 685)
    press(page, "Anything else?", "Discard typing", "Go back", "Nothing else")
    expect(value(page, "melded_points")).to_have_text("685")
    press(page, "Anything else?", "Discard typing", "Throw it away", "Count round 1", "Us")
    expect(value(page, "melded_points")).to_have_text("–")


def test_a_questioned_correction_holds_nothing_back_and_can_be_withdrawn(api, page, game):
    save(page, 1, 100, 200)
    correct(page, 1, 683)
    press(page, "Later")
    expect_totals(page, "100", "200")
    save(page, 2, 10, 20)
    expect(page.locator("#message")).to_contain_text("Round 2 saved")
    press(page, "Show me", "Leave it as it was")
    expect_sent(page)
    assert stored_totals(api, game) == [110, 220]


def test_a_mistake_mended_offline_is_not_asked_about(api, page, game):
    page.context.set_offline(True)
    save(page, 1, 683, 5)
    press(page, "Undo")
    save(page, 1, 685)
    save(page, 2, 10, 10)
    page.context.set_offline(False)
    expect_sent(page)
    assert stored_totals(api, game) == [695, 15]


def test_the_wrong_side_marked_out_keeps_nothing_of_it(page, game):
    press(page, "Count round 1", "Us")
    page.reload()
    page.locator(".side-tabs button").last.tap()
    tile(page, "went_out").tap()
    save(page, 1, 5, 10)
    press(page, "Save anyway")
    expect_totals(page, "5", "110")


def test_a_count_whose_line_was_dropped_is_named_and_left_out_only_by_choice(api, page, new_phone, game):
    count(page, 1, 500, 5)
    enter(page, 0, wild_books=1)
    other = new_phone()
    other.goto(f"/games/{game['key']}/rules/change?rules=red-black")
    other.locator("button.primary").click()
    expect(tile(page, "clean_books")).to_contain_text("Red piles")
    finish(page)
    expect(page.locator("#question")).to_contain_text("The rules no longer have the line “Wild books”.")
    press(page, "Save without that line")
    expect_sent(page)
    assert stored_totals(api, game) == [500, 5]


def test_change_it_opens_the_figure_in_question(page, game):
    save(page, 1, 100, 433)
    press(page, "Change it")
    expect(page.locator("#prompt")).to_contain_text("no set of cards adds up to 433")
    press(page, *"430")
    finish(page)
    expect_totals(page, "100", "430")


def test_the_table_plays_on_past_a_question_that_is_put_off(api, page, game):
    save(page, 1, 503, 600)
    press(page, "Later", "Perfect deal for Us")
    expect(page.locator("#minimum")).to_have_text("90 to open")
    expect(page.locator("#reminder")).to_contain_text("Round 1 is not saved")
    save(page, 2, 700, 800)
    press(page, "Show me", "Save anyway")
    expect_sent(page)
    assert stored_totals(api, game) == [1303, 1400]


def test_a_round_refused_by_an_ended_game_shows_its_figures_and_goes_once_it_reopens(api, page, game):
    page.context.set_offline(True)
    save(page, 1, 685, 5)
    api.post(f"/api/v1/games/{game['key']}/end")
    page.context.set_offline(False)
    expect(page.locator("#question")).to_contain_text("Us 685. Points melded 685")
    expect(page.get_by_role("button", name="Change it")).to_have_count(0)
    api.post(f"/api/v1/games/{game['key']}/reopen")
    expect_totals(page, "685", "5")
    expect_sent(page)
