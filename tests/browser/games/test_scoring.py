"""One phone at the table."""

from io import BytesIO
from random import Random

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from scorekeeper.text.numbers import format_number
from tests.browser.table import (
    FOURTEEN_LINES,
    SCROLLS,
    SIDEWAYS,
    SMALL_PHONE,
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
    start,
    stored,
    stored_totals,
    tab,
    tile,
    value,
    visit,
)
from tests.helpers.samples import THEM, US

# Counts taps, and notes any screen that could scroll or would raise the system's keyboard.
WATCH = f"""() => {{ window.taps = 0; window.faults = new Set()
  addEventListener('pointerdown', () => taps++)
  const look = () => {{
    const screen = document.body.dataset.screen
    if ({SCROLLS}) faults.add(`${{screen}} scrolls`)
    if (document.querySelector('#table input:not([type=hidden])')) faults.add(`${{screen}} types`)
    requestAnimationFrame(look)
  }}
  look() }}"""


def entries(api, game):
    return [side["rounds"][0]["entry"] for side in stored(api, game)["sides"]]


def test_a_full_round_takes_27_taps_and_no_scroll(api, page, game):
    page.evaluate(WATCH)
    press(page, "Count round 1", "Us", *"453", *"1135", "Next", *"60", "Next team", *"344")
    press(page, "Anything else?", "Black threes held", "1", *"890", "Next", *"215")
    expect(page.locator(".side-tabs .points")).to_have_text(["+5,775", "+4,275"])
    expect(page.locator("#forecast")).to_have_text("Us would lead by 1,500")
    press(page, "Save round 1")
    expect(page.locator("#message")).to_contain_text("Round 1 saved. Us 0 → 5,775 Them 0 → 4,275")
    assert stored_totals(api, game) == [5775, 4275]
    assert page.evaluate("[taps, [...faults]]") == [27, []]


def test_the_reference_round_takes_24_taps(api, page, game):
    page.evaluate(WATCH)
    press(page, "Perfect deal for Us", "Count round 1", "Us", *"232685", "Next", *"45", "Next team")
    press(page, *"121430", "Next", *"120", "Save round 1")
    expect_totals(page, "3,340", "1,710")
    expect_sent(page)
    assert entries(api, game) == [US, THEM]
    assert page.evaluate("[taps, [...faults]]") == [24, []]


@pytest.mark.parametrize(
    ("sides", "rules"),
    [(2, FOURTEEN_LINES), (3, "red-black"), (4, "knee"), (6, "remastered-singles"), (8, FOURTEEN_LINES)],
)
def test_a_whole_game_fits_a_small_phone(api, page, sides, rules):
    names = ["Grandma Ruth", "Grandpa Walt", "Jean", "Tom", "Alma", "Bert", "Wolfeschlegelstein", "Kay"]
    game = start(api, rules, names[:sides])
    page.set_viewport_size(SMALL_PHONE)
    visit(page, game).evaluate(WATCH)
    for number in range(1, 5):
        press(page, f"Count round {number}", "Nobody: the draw pile ran out")
        for side in range(sides):
            press(page, "2")
            while "Points melded?" not in page.locator("#prompt").inner_text():
                page.keyboard.press("Enter")
            page.keyboard.type(f"{4000 + 100 * side}\n5\n")
        expect(page.locator("#message")).to_contain_text(f"Round {number} saved")
    expect(page.locator("#winner")).to_contain_text(names[sides - 1])
    assert stored(api, game)["winners"] == [sides - 1]
    assert page.evaluate("[...faults]") == []


def test_from_the_home_page_to_the_printed_sheet(api, page):
    page.goto("/")
    assert page.evaluate("isSecureContext") is False
    tab(page, "New game")
    page.get_by_text("Or pick a named version").tap()
    page.get_by_role("radio", name="Remastered, teams").check()
    press(page, "Start game")
    expect(page.locator("#message")).to_have_text("5 decks. Hand of 11, foot of 11.")
    for number, minimum in enumerate((60, 90, 120, 150), 1):
        expect(page.locator("#minimum")).to_have_text(f"{minimum} to open")
        press(page, f"Count round {number}", "Nobody: the draw pile ran out")
        page.keyboard.type("000120+85+60\n\n0001250\n0")
        expect(page.locator("#forecast")).to_contain_text(
            "lose by 3,940" if number == 4 else "Us would trail"
        )
        finish(page)
    expect(page.locator("#winner")).to_have_text("Winner: Them")
    expect(page.locator(".finishers .figure")).to_have_text(["5,000", "1,060"])

    correct(page, 2, 5000)
    expect(page.locator("#message")).to_contain_text("The result has changed.")
    expect(page.locator("#margin")).to_have_text("Game over, won by 795")
    sheet = api.get(page.get_by_role("link", name="Score sheet").get_attribute("href"))
    assert "5,795" in PdfReader(BytesIO(sheet.body())).pages[0].extract_text()


def test_a_whole_game_without_javascript(api, new_phone):
    game = start(
        api, "classic", [{"name": "Us", "players": ["Ann", "Bo"]}, {"name": "Them", "players": ["Cy"]}]
    )
    page = new_phone(java_script_enabled=False)
    page.goto(f"/games/{game['key']}")

    def save_plainly(number, *melded):
        for side, points in enumerate(melded):
            page.get_by_label("Points melded").nth(side).fill(str(points))
        press(page, f"Save round {number}")

    save_plainly(1, "12o", 100)
    expect(page.get_by_role("alert")).to_contain_text("Us, Points melded")
    expect(page.get_by_label("Points melded").first).to_have_value("12o")
    save_plainly(1, 683)
    press(page, "Save anyway")
    expect(page.locator("main")).to_contain_text("Cy deals")
    save_plainly(2, 100)
    press(page, "Score Them as shown")
    save_plainly(3, "50+50", "1,000")
    save_plainly(4, 5, 5)
    expect(page.locator("h1")).to_have_text("Winner: Them")
    expect(page.get_by_role("row", name="Total")).to_have_text(["Total888", "Total1,105"])


def test_points_take_sums_and_hundreds_and_each_tap_can_be_taken_back(page, game):
    press(page, "Count round 1", "Us")
    tile(page, "melded_points").tap()
    press(page, *["+100"] * 6, *"85")
    expect(page.locator("#prompt")).to_contain_text("6 × 100 + 85 = 685")
    press(page, "+ Add", *"15", "Back")
    expect(value(page, "melded_points")).to_have_text("686")


def test_a_first_digit_replaces_a_number_and_back_brings_it_back(page, game):
    count(page, 1, 685)
    tile(page, "melded_points").tap()
    press(page, "7")
    expect(value(page, "melded_points")).to_have_text("7")
    press(page, "Back")
    expect(value(page, "melded_points")).to_have_text("685")
    press(page, "Back", "0")
    expect(value(page, "melded_points")).to_have_text("680")


def test_a_number_past_the_limit_is_refused_at_the_key(page, game):
    count(page, 1, 99999)
    expect(value(page, "melded_points")).to_have_text("9,999")
    expect(page.locator("#prompt")).to_contain_text("Enter points from 0 to 50,000")


def test_ten_or_more_a_minus_and_a_note(api, page, game):
    press(page, "Count round 1", "Nobody: the draw pile ran out", "10 or more", *"12")
    expect(tile(page, "clean_books")).to_contain_text("12 +8,400")
    expect(tile(page, "dirty_books")).to_have_attribute("aria-current", "true")
    press(page, "Anything else?", "Adjustment", *"25", "Plus or minus", "Anything else?", "Note")
    page.keyboard.type("Misdeal 2")
    press(page, "Done")
    count(page, 1, 600, 5)
    finish(page)
    expect_totals(page, "8,975", "5")
    assert stored(api, game)["sides"][0]["rounds"][0]["note"] == "Misdeal 2"


def test_a_hardware_keyboard_counts_a_round(api, page, game):
    page.get_by_role("button", name="Count round 1").press("Enter")
    page.keyboard.type("1232600+85\n45\n121430\n1200")
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect_totals(page, "3,240", "1,710")


def test_a_screen_reader_is_told_the_question_and_what_was_typed(page, game):
    press(page, "Count round 1")
    expect(page.locator("h1:focus")).to_contain_text("Counting round 1")
    press(page, "Us")
    expect(page.locator("#prompt:focus")).to_contain_text("Us: Clean books?")
    press(page, "2")
    expect(page.locator("[aria-live=polite]#prompt")).to_contain_text(
        "Us: Dirty books? Tap how many. 300 each"
    )
    expect(tile(page, "clean_books")).to_have_accessible_name("Clean 2 +1,400")
    expect(tile(page, "went_out")).to_have_accessible_name("Went out 3 more dirty")


def test_a_warning_links_to_its_rule_and_can_be_mended_or_overruled(api, page, game):
    save(page, 1, 683, 52)
    page.get_by_role("link", name="See the rule").first.click()
    expect(page.locator("#topic-card_values")).to_have_attribute("open", "")
    page.go_back()
    press(page, "Change it")
    save(page, 1, 685)
    expect(page.locator("#question")).not_to_contain_text("683")
    press(page, "Save anyway")
    expect(page.locator("#message")).to_contain_text("Round 1 saved")
    assert stored_totals(api, game) == [685, 52]


def test_an_untouched_side_is_not_saved_as_zero_unasked(api, page, game):
    count(page, 1, 100)
    finish(page)
    expect(page.locator("#prompt")).to_contain_text("No books or cards for Them")
    press(page, "Save Us only")
    expect(page.locator("#message")).to_contain_text("saved. Still to count: Them")
    assert stored(api, game)["sides"][1]["rounds"] == []


def test_a_note_is_stored_at_once_shows_its_count_and_can_be_taken_back(api, page, new_phone, game):
    press(page, "Perfect deal for Us", "Perfect deal for Us: 1", "Yes, make it 2", "Wrong meld for Them")
    expect(page.locator(".note.has")).to_contain_text(["2+200", "1−500"])
    press(page, "Undo: Perfect deal for Us", "Undo: Wrong meld for Them")
    expect_sent(page)
    assert (stored(api, game)["round"], stored_totals(api, game)) == (1, [0, 0])
    save(visit(new_phone(), game), 1, 50, 60)
    expect_totals(page, "150", "60")


def test_with_many_sides_a_note_asks_whose(api, page):
    game = start(api, "remastered-singles", ["Ann", "Bo", "Cy"])
    press(visit(page, game), "Perfect deal Tap to note one", "Perfect deal for Cy", "Done")
    save(page, 1, 5, 5, 5)
    expect_totals(page, "5", "5", "105")


def test_a_round_from_paper(api, page, game):
    press(
        page,
        "Count round 1",
        "Us",
        "1",
        "Anything else?",
        "Total from paper",
        "Plus or minus",
        *"560",
        "Next team",
        "0",
    )
    press(page, "Save round 1")
    expect(page.locator("#prompt")).to_contain_text("Us: a total from paper, or the counts?")
    press(page, "The paper total")
    expect_totals(page, "−560", "0")
    assert entries(api, game) == [{"total": -560}, {"total": 0}]


def test_the_tiles_follow_values_that_change_by_round_and_by_score(api, page):
    rules = {
        "based_on": "classic",
        "minimum_meld_by_score": [[0, 50], [1000, 90]],
        "lines": {"constructor": {"label": "<b>Runs", "kind": "book", "points": [100, 250]}},
    }
    game = start(api, rules)
    save_elsewhere(api, game, 1, {"total": 1000}, {})
    expect(visit(page, game).locator(".totals .needs")).to_have_text(["90 to open", "50 to open"])
    press(page, "Count round 2", "Them", "Anything else?", "<b>Runs", "1")
    expect(side_tab(page, 1)).to_contain_text("+350")


def test_the_sheet_is_drawn_offline_and_says_what_is_not_sent(page, game):
    page.context.set_offline(True)
    press(page, "Count round 1")
    enter(page, 0, clean_books=3)
    save(page, 1, 155, 5)
    tab(page, "Sheet")
    expect(page.get_by_role("row", name="Clean books")).to_contain_text("3 × 700 2,100")
    expect(page.get_by_role("heading", name="Round 1")).to_contain_text("not sent yet")


def test_looking_up_a_rule_keeps_the_count_and_works_offline(page, game):
    count(page, 1, 120)
    press(page, "Score")
    tab(page, "Rules")
    page.get_by_role("searchbox").fill("what do we need to go down")
    expect(page.locator(".lookup-answers")).to_contain_text("60")
    page.context.set_offline(True)
    page.get_by_role("searchbox").fill("discard pile")
    expect(page.locator(".lookup-answers")).to_contain_text("take the discard pile")
    tab(page, "Score")
    press(page, "Count round 1")
    expect(value(page, "melded_points")).to_have_text("120")


def test_the_first_load_is_at_most_40_kb_and_is_all_that_scoring_needs(api, page):
    game = start(api)
    for number in (1, 2, 3):
        save_elsewhere(api, game, number, US, THEM)
    page.route("**/api/**", lambda route: route.abort())  # the rules and sharing follow the first poll
    visit(page, game).wait_for_load_state("networkidle")
    sizes = page.evaluate("""performance.getEntries()
      .filter(it => it.transferSize && !it.name.includes('/api/')).map(it => it.transferSize)""")
    assert 10_000 < sum(sizes) <= 40_000
    page.context.set_offline(True)
    save(page, 4, 5, 5)
    expect(page.locator("#winner")).to_have_text("Winner: Us")
    for name, words in (("Sheet", "3 × 300"), ("Meld", "Tap your cards")):
        tab(page, name)
        expect(page.locator("#table")).to_contain_text(words)


def test_digits_after_any_hundred_start_a_new_number(page, game):
    press(page, "Count round 1", "Us", *"232", "+100", *"85", "+100", *"40")
    expect(value(page, "melded_points")).to_have_text("325")


def test_back_returns_to_who_went_out(page, game):
    press(page, "Count round 1", "Us")
    page.keyboard.type("0005\n\n230685\n")
    side_tab(page, 0).tap()
    expect(tile(page, "went_out")).to_have_attribute("aria-pressed", "true")
    tile(page, "clean_books").tap()
    press(page, "Back", "Back", "Them")
    expect(page.locator(".side-tabs .points")).to_have_text(["+5", "+3,085"])


def test_a_phone_on_its_side_shows_the_way_on(page, game):
    page.set_viewport_size(SIDEWAYS)
    expect(page.get_by_role("button", name="Count round 1")).to_be_in_viewport(ratio=1)
    assert not page.evaluate(SCROLLS)


def test_a_paper_total_has_the_bonus_for_going_out_in_it_already(api, page, game):
    press(page, "Count round 1", "Us")
    enter(page, 0, total=2500)
    enter(page, 1, total=2550)
    expect(page.locator("#forecast")).to_have_text("Us would trail by 50")
    finish(page)
    expect_totals(page, "2,500", "2,550")
    assert stored_totals(api, game) == [2500, 2550]


def test_a_paper_total_beside_counts_is_given_no_forecast(page, game):
    press(page, "Count round 1")
    enter(page, 0, melded_points=500, total=2500)
    enter(page, 1, total=2550)
    expect(page.locator("#forecast")).to_have_text("Paper total, or the counts?")
    expect(side_tab(page, 0)).to_contain_text("Two scores")


def test_whatever_is_typed_the_preview_is_what_saving_stores(api, page):
    random, game = Random(1), start(api, {"based_on": "classic", "rounds": 12})
    visit(page, game)
    lines = [{"total": 905}, {"total": 0}, {"melded_points": 350}, {"held_points": 45, "adjustment": 20}]
    for number in range(1, 13):
        page.get_by_role("button", name=f"Count round {number}").press("Enter")
        page.keyboard.press(random.choice("012"))  # who went out
        for side in (0, 1):
            enter(page, side, **random.choice(lines))
        previewed = page.locator(".side-tabs .new-total").all_text_contents()
        finish(page)
        anyway = page.get_by_role("button", name="Save anyway")
        saved = page.get_by_text(f"Round {number} saved")
        expect(anyway.or_(saved)).to_be_visible()
        if anyway.count():
            anyway.press("Enter")
        expect(saved).to_be_visible()
        assert previewed == [f"New total {format_number(total)}" for total in stored_totals(api, game)]
