"""Several phones on one game."""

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
    side_tab,
    stored_totals,
    tab,
    value,
    visit,
)


def test_each_side_counts_on_its_own_phone_while_a_third_watches(page, new_phone, game):
    theirs, board = visit(new_phone(), game), visit(new_phone(), game, "watch_key")
    count(theirs, 1, None, 12)
    press(
        page, "Count round 1", "Nobody: the draw pile ran out", "Anything else?", "Count only this team here"
    )
    save(page, 1, 300)
    expect(side_tab(theirs, 0)).to_contain_text("+300")
    theirs.keyboard.type("5")
    finish(theirs)
    for phone in (page, theirs, board):
        expect_totals(phone, "300", "125")
        expect(phone.locator("#round")).to_have_text("Round 2 of 4")
    expect(board.locator("#table button")).to_have_count(0)


def test_who_went_out_reaches_the_other_sides_phone(api, page, new_phone, game):
    press(page, "Count round 1", "Them")
    side_tab(page, 0).tap()
    page.keyboard.type("000100\n0")
    press(page, "Next team", "Save Us only")
    expect_sent(page)
    theirs = visit(new_phone(), game)
    press(theirs, "Count round 1", *"230685", "Next", "Save round 1")
    expect_totals(page, "100", "3,085")


@pytest.mark.parametrize(("choice", "total"), [("Keep this phone’s", 250), ("Keep the other’s", 100)])
def test_the_second_phone_sees_both_versions_and_chooses(api, page, new_phone, game, choice, total):
    second = visit(new_phone(), game)
    count(second, 1, 250, 40)
    side_tab(second, 0).tap()
    save(page, 1, 100, 40)
    expect(second.locator("#count h1")).to_contain_text("Another phone counted this team")
    expect(value(second, "melded_points")).to_have_text("250")
    finish(second)
    expect(second.get_by_role("row", name="Points melded")).to_have_text(["Points melded250100"])
    press(second, choice)
    expect_totals(page, str(total), "40")
    expect_sent(second)
    assert stored_totals(api, game) == [total, 40]


def test_a_note_and_a_count_made_offline_do_not_replace_an_unseen_count(api, page, game):
    page.context.set_offline(True)
    press(page, "Perfect deal for Us", "Count round 1")
    enter(page, 0, clean_books=1, melded_points=300)
    finish(page)
    press(page, "Save Us only")
    save_elsewhere(api, game, 1, {"perfect_deals": 1, "clean_books": 3, "melded_points": 900})
    page.context.set_offline(False)
    expect(page.get_by_role("row", name="Score")).to_have_text("Score1,1003,100")
    assert stored_totals(api, game) == [3100, 0]


def test_a_late_note_can_join_the_other_phones_count(api, page, game):
    page.context.set_offline(True)
    press(page, "Perfect deal for Us")
    save_elsewhere(api, game, 1, {"melded_points": 500}, {"total": 5})
    page.context.set_offline(False)
    press(page, "Keep both")
    expect_sent(page)
    assert stored_totals(api, game) == [600, 5]


def test_a_penalty_noted_on_another_phone_joins_what_is_being_typed(page, new_phone, game):
    noting = visit(new_phone(), game)
    count(page, 1, 600, 40)
    press(noting, "Wrong meld for Us")
    expect(side_tab(page, 0)).to_contain_text("+100")
    finish(page)
    expect_totals(noting, "100", "40")


def test_a_phone_with_nothing_typed_follows_a_round_finished_elsewhere(api, page, game):
    count(page, 1, "60+40")
    save_elsewhere(api, game, 1, {"melded_points": 100}, {"total": 7})
    expect(page.locator("#message")).to_have_text("Round 1 was finished on another phone.")


def test_queued_corrections_do_not_slip_past_a_conflict(api, page, game):
    page.context.set_offline(True)
    save(page, 1, 100, 40)
    correct(page, 1, 200)
    save_elsewhere(api, game, 1, {"melded_points": 900})
    page.context.set_offline(False)
    press(page, "Keep the other’s")
    expect_sent(page)
    assert stored_totals(api, game) == [900, 40]


def test_unsent_rounds_outlive_a_replaced_link(page, new_phone, game):
    host = visit(new_phone(), game)
    page.context.set_offline(True)
    save(page, 1, 100, 40)
    tab(host, "More")
    tab(host, "Replace a link shared by mistake")
    press(host, "Replace both links")
    expect(host.get_by_text("Replaced.")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("It may have been replaced")).to_be_visible()
    page.goto(host.url.split("?")[0])
    tab(host, "Score")
    expect_totals(host, "100", "40")


def test_a_new_name_reaches_other_phones_and_keeps_their_typing(page, new_phone, game):
    host = visit(new_phone(), game)
    count(page, 1, 120)
    tab(host, "More")
    tab(host, "Change names")
    host.get_by_label("Team 1, name").first.fill("<i>Aces")
    press(host, "Save the names")
    expect(side_tab(page, 0)).to_contain_text("<i>Aces +120")


def test_a_count_that_arrives_under_the_cursor_is_not_typed_over_unasked(api, page, game):
    press(page, "Count round 1", "Nobody: the draw pile ran out")
    save_elsewhere(api, game, 1, {"clean_books": 1, "melded_points": 430})
    expect(page.locator("#count h1")).to_contain_text("Another phone counted this team")
    press(page, *"200430")
    save(page, 1, None, 5)
    expect(page.get_by_role("row", name="Score")).to_have_text("Score1,8301,130")


def test_nobody_is_ahead_in_a_half_counted_round(api, page, game):
    save_elsewhere(api, game, 1, {"total": 3340})
    expect(page.locator(".totals .gap")).to_have_text(["Counted", "Not counted yet"])


def test_choosing_one_side_strands_no_typing_for_another(api, page, game):
    count(page, 1, 100, 50)
    press(page, "Anything else?", "Count only this team here")
    finish(page)
    expect_totals(page, "100", "50")
