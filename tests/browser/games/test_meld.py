"""The Meld tab."""

from playwright.sync_api import expect

from tests.browser.table import expect_sent, press, save, save_elsewhere, stored, tab


def tap_cards(page, cards):
    for card in cards.split():
        page.locator(".ranks").get_by_role("button", name=card).first.tap()


def test_a_hand_in_any_order_shows_the_opening_to_lay_offline(api, page, game):
    for number in (1, 2, 3):
        save_elsewhere(api, game, number, {}, {})
    expect(page.locator("#minimum")).to_have_text("150 to open")
    page.context.set_offline(True)
    tab(page, "Meld")
    tap_cards(page, "9 K A Joker K 9 A")
    expect(page.locator("#verdict")).to_contain_text("60 short")
    press(page, "2")
    page.locator(".ranks button").nth(11).tap()
    expect(page.locator("#verdict h1")).to_have_text("Opens with 170")
    expect(page.locator("#melds li div")).to_have_text(["A A Joker", "K K 2", "9 9 2"])


def test_a_lay_down_is_judged_with_the_reason_first(page, game):
    tab(page, "Meld")
    press(page, "Check my melds", *"444KKK")
    expect(page.locator("#verdict h1")).to_have_text("15 short")
    press(page, "2")
    expect(page.locator("#verdict h1")).to_have_text("Opens with 65")
    press(page, "Joker", "Joker")
    expect(page.locator("#verdict")).to_contain_text("Not an openingToo many wilds")


def test_the_cards_are_gone_in_the_next_round(page, game):
    tab(page, "Meld")
    tap_cards(page, "A A A")
    expect(page.locator("#verdict h1")).to_have_text("Opens with 60")
    tab(page, "Score")
    save(page, 1, 5, 5)
    tab(page, "Meld")
    expect(page.locator("#verdict h1")).to_have_text("You need 90")


def test_the_penalty_is_charged_once_to_the_round_that_the_side_is_playing(api, page, game):
    save_elsewhere(api, game, 1, {"melded_points": 100})
    page.reload()
    tab(page, "Meld")
    press(page, "Check my melds", *"444")
    page.get_by_role("button", name="Penalty for Us").dblclick(delay=80)
    expect(page.locator("#message")).to_have_text("Us: wrong meld noted.")
    expect_sent(page)
    rounds = [[it["entry"] for it in side["rounds"]] for side in stored(api, game)["sides"]]
    assert rounds == [[{"melded_points": 100}, {"wrong_melds": 1}], []]
