"""Second thoughts: whatever order things are changed in, nothing is lost and nothing gets stuck."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    expect_totals,
    field,
    melded,
    press,
    save,
    save_elsewhere,
    start,
    stored,
    stored_totals,
    tab,
    visit,
)


@pytest.fixture
def game(api, page):
    game = start(api)
    visit(page, game)
    return game


def expect_sent(page):
    expect(page.locator("#unsent")).to_be_empty()


def test_undo_is_withdrawn_once_another_phones_round_is_kept(api, page, game):
    page.context.set_offline(True)
    save(page, 1, Us=100, Them=200)
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    save_elsewhere(api, game, 1, {"total": 555}, {"total": 666})
    page.context.set_offline(False)
    press(page, "Keep the other’s")
    expect_totals(page, "555", "666")
    expect(page.locator("#said")).to_be_hidden()


def test_an_earlier_round_goes_ahead_of_one_refused_for_lack_of_it(api, page, game):
    save(page, 1, Us=100, Them=200)
    melded(page, Us=10, Them=20)
    page.context.set_offline(True)
    press(page, "Undo")
    expect(page.locator("#save")).to_have_text("Save round 1")
    page.evaluate("document.querySelector('#rounds [data-round=\"2\"]').click()")
    press(page, "Save round 2")
    page.context.set_offline(False)
    expect(page.locator("#refusal")).to_contain_text("Enter round 1 first")
    press(page, "Save round 1")
    expect_sent(page)
    assert stored_totals(api, game) == [110, 220]


def test_a_mistake_mended_offline_is_not_asked_about(api, page, game):
    page.context.set_offline(True)
    save(page, 1, Us=683, Them=5)
    press(page, "Undo")
    save(page, 1, Us=685)
    save(page, 2, Us=10, Them=10)
    page.context.set_offline(False)
    expect_sent(page)
    assert stored_totals(api, game) == [695, 15]


def test_correcting_who_went_out_keeps_saved_books(api, page, game):
    field(page, "Went out", "Us").check()
    save(page, 1, Us=900, Them=500)
    tab(page, "Round 1")
    expect(page.locator("#elsewhere")).to_have_text("Correcting round 1")
    field(page, "Went out", "Them").check()
    expect(page.locator("output").first).to_have_text("3,200")


def test_save_anyway_gives_way_once_the_number_is_changed(api, page, game):
    save(page, 1, Us=683, Them=5)
    press(page, "Change it")
    melded(page, Us=863)
    expect(page.get_by_role("button", name="Save anyway")).to_have_count(0)
    press(page, "Save round 1")
    expect(page.locator("#refusal")).to_contain_text("863")
    press(page, "Save anyway")
    expect(page.locator("#save")).to_have_text("Save round 2")
    expect_totals(page, "863", "5")


def test_typing_that_is_hidden_or_already_saved_does_not_hold_the_form(api, page, game):
    melded(page, Us="60+40", Them=5)
    page.get_by_label("This phone enters").select_option(label="Only Us")
    save_elsewhere(api, game, 1, {"melded_points": 100}, {"total": 7})
    expect(page.locator("#status")).to_have_text("Round 1 was finished on another phone.")
    expect(page.locator("#save")).to_have_text("Save round 2")


def test_a_count_whose_line_was_dropped_is_left_out_only_by_choice(api, page, new_phone, game):
    page.get_by_label("More: Wild books, Us").tap()
    melded(page, Us=500, Them=5)
    other = new_phone()
    other.goto(f"/games/{game['key']}/rules/change?rules=red-black")
    other.locator("button.primary").click()
    expect(field(page, "Red piles", "Us")).to_be_visible()
    press(page, "Save round 1")
    expect(page.locator("#refusal")).to_contain_text("wild_books")
    press(page, "Save without that line")
    expect_sent(page)
    assert stored_totals(api, game) == [500, 5]


def test_a_late_note_joins_the_other_phones_count(api, page, game):
    page.context.set_offline(True)
    page.get_by_label("More: Perfect deals, Us").tap()
    expect(page.locator("#status")).to_contain_text("Noted for Us")
    save_elsewhere(api, game, 1, {"melded_points": 500}, {"total": 5})
    page.context.set_offline(False)
    press(page, "Add this note to the other’s")
    expect_sent(page)
    assert stored_totals(api, game) == [600, 5]


def test_the_penalty_goes_to_the_round_that_the_side_is_playing(api, page, game):
    save(page, 1, Us=100)
    press(page, "Save Us only")
    expect(page.locator("#said")).to_contain_text("Round 1 saved")
    tab(page, "Meld")
    press(page, "Penalty for Us")
    expect(page.locator("#status")).to_contain_text("Noted for Us: Wrong melds 1")
    expect_sent(page)
    assert [it["entry"] for it in stored(api, game)["sides"][0]["rounds"]] == [
        {"melded_points": 100},
        {"wrong_melds": 1},
    ]


def test_cards_can_be_counted_afresh(page, game):
    melded(page, Us=100)
    page.get_by_label("Count cards: Cards melded, Us").tap()
    page.locator("#pile-10").fill("11")
    press(page, "Leave out the 100 already there")
    expect(field(page, "Cards melded", "Us")).to_have_value("110")
