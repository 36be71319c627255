"""A one-day tournament in a real browser."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.leagues.test_league_pages import press, printed
from tests.browser.phone import assert_accessible
from tests.helpers.leagues import DAY
from tests.helpers.papers import require_pango

FIRST = "Alma Bert Carol Dale Edith Frank Gloria Hank Irene José Kay Lou Marge Ned Opal Pete"
PAIRS = [f"{name} Olsen & {name} Whitaker" for name in FIRST.split()]
WALL = {"width": 1280, "height": 720}
# Waits for a frame, since the board is laid out just before it is painted.
FITS = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))
  return document.documentElement.scrollHeight <= innerHeight }"""


def sign_in(page, pairs):
    page.goto("/leagues/new")
    press(page, "One-day tournament")
    page.get_by_label("League name").fill("Spring Open")
    page.get_by_label("Players", exact=True).fill("\n".join(pairs))
    press(page, "Start the tournament")
    press(page, "Sign in the players")
    page.get_by_label("Date").fill(DAY)
    press(page, "Everyone")
    press(page, "Seat them")
    expect(page.get_by_text("Clock for game 1")).to_be_visible()


def enter_totals(page, totals):
    press(page, "Enter totals")
    expect(page.locator("[data-minus]").first).to_be_visible()  # once the page's script has run
    expect(page.locator(".side input:focus")).to_have_value("")
    for total in totals:
        page.keyboard.type(str(total))
        page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Every table is in")).to_be_visible()


def on_the_board(board, heading):
    expect(board.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    assert board.evaluate(FITS)
    sides = [" ".join(text.split()) for text in board.locator(".seat").all_text_contents()]
    return list(zip(sides[::2], sides[1::2], strict=True))


def test_16_pairs_from_sign_in_through_three_swiss_games_and_a_final_to_the_printed_result(
    page, new_phone, api
):
    require_pango()
    sign_in(page, PAIRS)
    assert_accessible(page)
    board = new_phone(viewport=WALL)
    board.goto(page.get_by_role("link", name="Live board").get_attribute("href"))
    wins, met = Counter(), set()
    for number in (1, 2, 3):
        if number > 1:
            press(page, f"Seat game {number} of 3 by standings")
        tables = on_the_board(board, f"Game {number}")
        assert sorted(pair for table in tables for pair in table) == sorted(PAIRS)
        assert all(wins[one] == wins[other] for one, other in tables)
        assert met.isdisjoint(map(frozenset, tables))
        met.update(map(frozenset, tables))
        wins.update(one for one, _ in tables)
        enter_totals(
            page, [total for table in range(8) for total in (15_000 - 900 * table, 7_000 + 5 * table)]
        )

    press(page, "Seat the final")
    [(favourite, outsider)] = on_the_board(board, "Final")
    assert wins[favourite] == wins[outsider] == 3
    packet = printed(page, api, "Print the packet from game 4").text
    assert "Final" in packet and "Game 3" not in packet
    enter_totals(page, [9_000, 9_005])
    for screen in (page, board):
        expect(screen.locator(".champions .who")).to_have_text(outsider)
        assert_accessible(screen)
    assert board.evaluate(FITS)

    expect(page.get_by_role("link", name="Send the results")).to_be_visible()
    page.get_by_text("Printing", exact=True).click()
    result = " ".join(printed(page, api, "Print results").text.split())
    assert f"{outsider} beat {favourite} in the final, 9,005 to 9,000." in result
    assert re.search(f"1 {outsider} .* 9,005 4 .*2 {favourite} .* 9,000 3 ", result)


def test_the_clock_reaches_a_phone_whose_own_time_is_wrong(page, new_phone):
    sign_in(page, PAIRS[:2])
    phone, board = new_phone(viewport={"width": 375, "height": 553}), new_phone(viewport=WALL)
    phone.add_init_script("const trueNow = Date.now; Date.now = () => trueNow() + 3_600_000")
    phone.goto(page.get_by_role("link", name="Game 1, Table 1").get_attribute("href"))
    press(phone, "Open the game")
    board.goto(page.get_by_role("link", name="Live board").get_attribute("href"))

    def all_show(words):
        for screen in (page, board, phone):
            expect(screen.get_by_role("timer")).to_have_text(re.compile(words))

    page.get_by_label("Minutes").fill("9")
    press(page, "Start the clock")
    all_show(r"^Time is almost up: [78]:\d\d left")
    assert phone.evaluate(FITS) and board.evaluate(FITS)
    assert_accessible(page)
    press(page, "Add 5 minutes")
    all_show(r"^1[123]:\d\d left")
    press(page, "Pause")
    all_show("^Paused")
    assert phone.get_by_role("timer").inner_text() == board.get_by_role("timer").inner_text()
    press(phone, "Count round 1")
    expect(phone.locator("#count")).to_be_visible()
    assert phone.evaluate(FITS)
    phone.go_back()
    press(page, "Remove the clock")
    for screen in (page, board, phone):
        expect(screen.get_by_role("timer")).to_have_count(0)
