"""One phone at the table."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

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
from tests.samples import THEM, US


@pytest.fixture
def game(api, page):
    game = start(api)
    visit(page, game)
    return game


def test_the_reference_round_takes_24_taps_and_keys_on_two_screens(api, page, game):
    page.evaluate("""() => { window.presses = 0
      for (const name of ['pointerdown', 'keydown']) addEventListener(name, () => presses++) }""")
    assert page.locator("#entry").bounding_box()["height"] <= 2 * 667
    field(page, "Went out", "Us").tap()
    taps = ["Red threes played, Us"] * 2 + ["Perfect deals, Us", "Clean books, Them"]
    for what in [*taps, "Dirty books, Them", "Dirty books, Them", "Red threes played, Them"]:
        page.get_by_label(f"More: {what}").tap()
    for side, entry in (("Us", US), ("Them", THEM)):
        for label, key in (("Cards melded", "melded_points"), ("Cards left", "held_points")):
            field(page, label, side).tap()
            page.keyboard.type(str(entry[key]))
    expect(page.locator("output")).to_have_text(["3,340", "1,710"])
    page.get_by_role("button", name="Save round 1").tap()
    expect(page.locator("#said")).to_contain_text("Round 1 saved.Us: 0 → 3,340")
    assert [side["rounds"][0]["entry"] for side in stored(api, game)["sides"]] == [US, THEM]
    assert page.evaluate("presses") == 24


def test_a_whole_game_from_the_home_page_to_the_sheet(api, page):
    page.goto("/")
    assert page.evaluate("isSecureContext") is False
    tab(page, "New game")
    press(page, "Start game")
    expect(page.locator("#deal")).to_contain_text("5 decks")
    for number, minimum in enumerate((60, 90, 120, 150), 1):
        expect(page.locator("#minimum")).to_have_text(f"Meld {minimum}")
        save(page, number, Us="120+85+60", Them="1,250")
    expect(page.locator("#winner")).to_have_text("Winner: Them")
    expect_totals(page, "1,060", "5,000")

    tab(page, "Sheet")
    tab(page, "Correct round 2")
    save(page, 2, Us=5000)
    expect(page.locator("#said")).to_contain_text("The result has changed. Winner: Us.")
    sheet = api.get(page.get_by_role("link", name="Score sheet (PDF)").get_attribute("href"))
    assert "5,795" in PdfReader(BytesIO(sheet.body())).pages[0].extract_text()

    press(page, "Rematch")
    expect_totals(page, "0", "0")
    page.goto("/")
    expect(page.get_by_role("link", name="Them")).to_have_count(2)


def test_a_whole_game_without_javascript(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/games/new?rules=classic")
    page.get_by_text("Add names").click()
    page.get_by_label("Players").first.fill("Ann, Bo")
    page.get_by_label("Players").nth(1).fill("Cy & Di")
    page.get_by_label("Team name").first.fill("Us")
    page.get_by_label("Team name").nth(1).fill("Them")
    press(page, "Start game")
    save(page, 1, Us="12o", Them=100)
    expect(page.get_by_role("alert")).to_contain_text("Us, Cards melded")
    expect(field(page, "Cards melded", "Us")).to_have_value("12o")
    save(page, 1, Us=683)
    press(page, "Save anyway")
    expect(page.locator("#dealer")).to_have_text("Dealer: Cy")
    save(page, 2, Us=100)
    press(page, "Score Them as shown")
    save(page, 3, Us="50+50", Them="1,000")
    save(page, 4, Us=5, Them=5)
    expect(page.locator("#winner")).to_have_text("Winner: Them")
    tab(page, "Sheet")
    expect(page.get_by_role("row", name="Total")).to_contain_text("8881,105")


def test_bad_input_is_named_and_kept(api, page, game):
    save(page, 1, Us="1.250", Them=50)
    expect(field(page, "Cards melded", "Us")).to_have_value("1.250")
    expect(field(page, "Cards melded", "Us")).to_have_accessible_description(
        "Enter points from 0 to 50,000, such as 685 or 120+85."
    )
    expect(field(page, "Cards melded", "Us")).to_be_focused()
    assert stored_totals(api, game) == [0, 0]


def test_a_warning_links_to_its_rule_and_can_be_mended_or_overruled(api, page, game):
    save(page, 1, Us=683, Them=52)
    page.get_by_role("link", name="See the rule").first.click()
    expect(page.locator("#topic-card_values")).to_have_attribute("open", "")
    page.go_back()
    press(page, "Change it")
    save(page, 1, Us=685)
    expect(page.locator("#refusal")).not_to_contain_text("683")
    press(page, "Save anyway")
    expect(page.locator("#said")).to_contain_text("Round 1 saved")
    assert stored_totals(api, game) == [685, 52]


def test_an_untouched_side_is_not_saved_as_zero_unasked(api, page, game):
    save(page, 1, Us=100)
    press(page, "Save Us only")
    expect(page.locator("#said")).to_contain_text("saved. Still to count: Them")
    assert stored(api, game)["sides"][1]["rounds"] == []


def test_a_perfect_deal_is_stored_at_once_and_leaves_the_round_open(api, page, new_phone, game):
    with page.expect_response("**/rounds/1"):
        page.get_by_label("More: Perfect deals, Us").tap()
    assert (stored(api, game)["round"], stored_totals(api, game)) == (1, [0, 0])
    other = visit(new_phone(), game)
    expect(field(other, "Perfect deals", "Us")).to_have_value("1")
    save(other, 1, Us=50, Them=60)
    expect_totals(page, "150", "60")
    expect(page.locator("#save")).to_have_text("Save round 2")


def test_going_out_moves_with_its_books(page, game):
    field(page, "Went out", "Us").check()
    page.get_by_label("More: Clean books, Us").tap()
    field(page, "Went out", "Them").check()
    expect(field(page, "Went out", "Us")).not_to_be_checked()
    expect(page.locator("output")).to_have_text(["2,100", "2,400"])


def test_cards_can_be_counted_by_value_and_signs_tapped(page, game):
    melded(page, Us=100)
    page.get_by_label("Count cards: Cards melded, Us").tap()
    page.get_by_label("More: Joker").tap()
    page.locator("#pile-10").fill("12")
    press(page, "Done: 100 + 170 points")
    page.get_by_label("Plus sign: Cards melded, Us").tap()
    page.keyboard.type("5")
    page.get_by_label("Minus sign: Adjustment, Us").tap()
    page.keyboard.type("25")
    expect(page.locator("output").first).to_have_text("250")
    expect(field(page, "Note", "Us")).to_be_visible()


def test_a_round_from_paper_a_double_tap_and_undo(api, page, game):
    page.get_by_text("Scored on paper?").tap()
    field(page, "Total from paper", "Us").fill("-560")
    field(page, "Total from paper", "Them").fill("0")
    page.locator("#save").dblclick(delay=60)
    expect(page.locator("#said")).to_contain_text("Round 1 saved")
    assert [[it["revision"] for it in side["rounds"]] for side in stored(api, game)["sides"]] == [[1], [1]]
    with page.expect_response("**/rounds/1"):
        press(page, "Undo")
    expect(field(page, "Total from paper", "Us")).to_have_value("-560")
    assert (stored(api, game)["round"], stored_totals(api, game)) == (1, [0, 0])


def test_the_meld_checker_works_offline_and_records_the_penalty(api, page, game):
    page.context.set_offline(True)
    tab(page, "Meld")
    for card in ("4", "4", "4", "K", "K", "K"):
        press(page, card)
    expect(page.locator("#verdict")).to_have_text("45 points 15 short of the 60 needed.")
    press(page, "2")
    expect(page.locator("#verdict")).to_contain_text("65 points Enough")
    press(page, "Joker")
    press(page, "Joker")
    expect(page.locator("#melds")).to_contain_text("Too many wilds")
    press(page, "Penalty for Them")
    with page.expect_response("**/rounds/1"):
        page.context.set_offline(False)
    noted = stored(api, game)["sides"][1]["rounds"][0]
    assert (noted["entry"], noted["partial"]) == ({"wrong_melds": 1}, True)


def test_looking_up_a_rule_keeps_the_round_and_works_offline(page, game):
    melded(page, Us=120)
    tab(page, "Rules")
    page.get_by_role("searchbox").fill("what do we need to go down")
    expect(page.locator("#answers details").first).to_contain_text("you need 60")
    page.context.set_offline(True)
    page.locator("#topic-discard_pile summary").click()
    expect(page.locator("#topic-discard_pile p").first).to_be_visible()
    tab(page, "Score")
    expect(field(page, "Cards melded", "Us")).to_have_value("120")


def test_the_form_follows_values_that_change_by_round_and_by_score(api, page):
    rules = {
        "based_on": "classic",
        "minimum_meld_by_score": [[0, 50], [1000, 90]],
        "lines": {"constructor": {"label": "<b>Runs", "kind": "book", "points": [100, 250]}},
    }
    game = start(api, rules)
    visit(page, game)
    save_elsewhere(api, game, 1, {"total": 1000}, {})
    expect(page.locator("#minimum")).to_have_text("Meld 90 / 50")
    page.get_by_label("More: <b>Runs, Them").tap()
    expect(page.locator("output")).to_have_text(["0", "250"])


def test_the_first_load_is_at_most_35_kb(api, page):
    game = start(api)
    for number in (1, 2, 3):
        save_elsewhere(api, game, number, US, THEM)
    visit(page, game)
    page.locator("#topic-wilds").wait_for(state="attached")
    page.locator("#itemised table").first.wait_for(state="attached")
    sizes = page.evaluate("performance.getEntries().filter(it => it.transferSize).map(it => it.transferSize)")
    assert 10_000 < sum(sizes) <= 35_000
