"""Several phones on one game."""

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
    stored_totals,
    tab,
    visit,
)


@pytest.fixture
def game(api):
    return start(api)


def test_each_side_enters_its_half_while_a_third_watches(api, new_phone, game):
    ours, theirs, board = visit(new_phone(), game), visit(new_phone(), game), new_phone()
    visit(board, game, "watch_key")
    ours.get_by_label("This phone enters").select_option(label="Only Us")
    field(theirs, "Cards melded", "Them").press_sequentially("12")
    save(ours, 1, Us=300)
    expect_totals(theirs, "300", "0")
    theirs.keyboard.type("5")
    press(theirs, "Save round 1")
    for page in (ours, theirs, board):
        expect_totals(page, "300", "125")
        expect(page.locator("#round")).to_have_text("Round 2 of 4")


@pytest.mark.parametrize(("choice", "total"), [("Keep this phone’s", 250), ("Keep the other’s", 100)])
def test_the_second_phone_sees_both_versions_and_chooses(api, new_phone, game, choice, total):
    first, second = visit(new_phone(), game), visit(new_phone(), game)
    melded(second, Us=250, Them=40)
    save(first, 1, Us=100, Them=40)
    expect_totals(second, "100", "40")
    expect(field(second, "Cards melded", "Us")).to_have_value("250")
    press(second, "Save round 1")
    expect(second.get_by_role("row", name="Cards melded")).to_have_text(["Cards melded250100"])
    press(second, choice)
    expect(second.locator("#save")).to_have_text("Save round 2")
    expect_totals(first, str(total), "40")
    assert stored_totals(api, game) == [total, 40]


def test_a_penalty_noted_on_another_phone_joins_what_is_being_typed(api, new_phone, game):
    counting, noting = visit(new_phone(), game), visit(new_phone(), game)
    melded(counting, Us=600, Them=40)
    noting.get_by_label("More: Wrong melds, Us").tap()
    expect(field(counting, "Wrong melds", "Us")).to_have_value("1")
    press(counting, "Save round 1")
    expect_totals(noting, "100", "40")


def test_queued_corrections_do_not_slip_past_a_conflict(api, page, game):
    visit(page, game).context.set_offline(True)
    save(page, 1, Us=100, Them=40)
    tab(page, "Round 1")
    save(page, 1, Us=200)
    save_elsewhere(api, game, 1, {"melded_points": 900})
    page.context.set_offline(False)
    with page.expect_response(lambda response: response.request.method == "PUT" and response.ok):
        press(page, "Keep the other’s")
    expect_totals(page, "900", "40")
    assert stored_totals(api, game) == [900, 40]


def test_unsent_rounds_outlive_a_replaced_link(api, new_phone, game):
    away, host = visit(new_phone(), game), visit(new_phone(), game)
    away.context.set_offline(True)
    save(away, 1, Us=100, Them=40)
    tab(host, "More")
    tab(host, "Replace a leaked link")
    press(host, "Replace both links")
    expect(host.get_by_text("Replaced.")).to_be_visible()
    away.context.set_offline(False)
    expect(away.locator("#status")).to_contain_text("replaced")
    away.goto(host.url)
    expect_totals(host, "100", "40")


def test_a_new_name_reaches_other_phones_and_keeps_their_typing(new_phone, game):
    typing, host = visit(new_phone(), game), visit(new_phone(), game)
    melded(typing, Us=120)
    tab(host, "More")
    tab(host, "Change names")
    host.get_by_label("Team name").first.fill("<i>Aces")
    press(host, "Save the names")
    expect(field(typing, "Cards melded", "<i>Aces")).to_have_value("120")
