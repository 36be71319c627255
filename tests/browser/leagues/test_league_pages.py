"""An organiser's evening in a real browser."""

import re
from datetime import datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect

from tests.browser.phone import assert_accessible
from tests.helpers.leagues import DAY, people, results_csv
from tests.helpers.papers import Paper, require_pango

LONGEST = "Wolfeschlegelsteinhausen" * 4


def start_league(page, names):
    page.goto("/leagues/new")
    page.get_by_label("League name").fill("Tuesday club")
    page.get_by_label("Players", exact=True).fill("\n".join(names))
    press(page, "Start the league")


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()
    page.wait_for_load_state()  # so that the next page's script has run before anything is typed


def printed(page, api, button):
    """The PDF that the button leads to. It is fetched apart, because a headless browser shows none."""
    asked = []
    page.route("**/*.pdf*", lambda route: asked.append(route.request.url) or route.fulfill(status=204))
    with page.expect_response("**/*.pdf*"):
        press(page, button)
    page.unroute("**/*.pdf*")
    return Paper(api.get(asked[0][asked[0].index("/leagues") :]).body())


def test_an_evening_of_14_players_from_sign_in_to_the_standings_pdf(page, new_phone, api):
    require_pango()
    start_league(page, people(15))
    press(page, "New meeting")
    page.get_by_label("Date").fill(DAY)
    page.get_by_label("How many games").fill("2")
    press(page, "Everyone")
    page.get_by_label("Player 15").uncheck()
    expect(page.get_by_role("status")).to_have_text("14 here: 3 tables, 2 sitting out")
    page.get_by_label("table of six").check()
    press(page, "Seat them")
    expect(page.locator(".table")).to_have_count(6)
    packet = printed(page, api, "Print the packet")
    assert "Game 2, table 3" in packet.text and "Player 14" in packet.text and "Player 15" not in packet.text

    board = new_phone(viewport={"width": 1280, "height": 720})
    board.goto(page.get_by_role("link", name="Live board").get_attribute("href"))
    # One table scores on a phone, by the link that its sheet carries.
    press(page, "Game 1, Table 1")
    organiser_link = page.get_by_role("link", name="Open the game").get_attribute("href")
    press(page, "Meeting of")
    key = api.get(f"/api/v1{organiser_link}").json()["key"]
    for number in (1, 2, 3, 4):
        entries = [{"side": side, "revision": 0, "entry": {"total": 5000 - side}} for side in (0, 1)]
        api.put(f"/api/v1/games/{key}/rounds/{number}", data={"submission": str(number), "entries": entries})
    expect(board.locator(".table").first).to_contain_text(re.compile("20,000.*Finished", re.DOTALL))
    assert board.evaluate("document.documentElement.scrollHeight <= innerHeight")

    press(page, "Enter totals")
    expect(page.locator(".side input").first).to_have_value("20,000")
    page.locator(".side input").nth(2).focus()
    for total in range(12):
        page.keyboard.type(str(1000 + 100 * total))
        page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Every table is in")).to_be_visible()
    on_screen = page.locator(".standings tbody th").all_inner_texts()
    assert len(on_screen) == 15 and on_screen[-1] == "Player 15"

    page.wait_for_load_state()  # its script remembers the choice
    page.get_by_text("Paper and large print").click()
    page.get_by_label("A4").check()
    page.reload()
    standings = printed(page, api, "Print standings")
    assert re.findall(r"Player \d\d", standings.text)[:15] == on_screen and "After 6 games" in standings.text
    assert round(standings.reader.pages[0].mediabox.width) == 595


def test_an_evening_needs_no_script(new_phone):
    page = new_phone(java_script_enabled=False)
    start_league(page, people(4))
    press(page, "New meeting")
    for name in people(4):
        page.get_by_label(name).check()
    press(page, "Seat them")
    press(page, "Enter totals")
    page.locator(".side input").first.fill("7,250")
    page.locator(".side input").last.fill("-340")
    press(page, "Save totals")
    expect(page.locator(".standings tbody tr").last).to_contain_text("−340")


@pytest.mark.parametrize(("zone", "hours"), [("Pacific/Kiritimati", 14), ("Pacific/Pago_Pago", -11)])
def test_a_meeting_is_dated_by_the_organisers_own_day(new_phone, zone, hours):
    page, evening = new_phone(timezone_id=zone), datetime(2027, 1, 5, 19 if hours < 0 else 9)
    page.clock.set_fixed_time(evening.replace(tzinfo=timezone(timedelta(hours=hours))))
    start_league(page, people(4))
    press(page, "New meeting")
    press(page, "Everyone")
    press(page, "Seat them")
    expect(page.get_by_role("heading", level=1)).to_have_text("January 5, 2027")


@pytest.fixture(scope="module")
def league(playwright, server):
    api = playwright.request.new_context(base_url=server.url)
    key = api.post("/api/v1/leagues", data={"name": LONGEST, "rules": "classic"}).json()["key"]
    names = [LONGEST, *people(8)]
    games = [("2026-12-01", n, (names[:2], 123_455 * n), (names[n + 1 : n + 3], -500)) for n in (1, 2, 6)]
    file = {
        "name": "old.csv",
        "mimeType": "text/csv",
        "buffer": results_csv(*games, (DAY, 1, ([names[5]], 5), ([names[6]], 5))),
    }
    api.post(f"/api/v1/leagues/{key}/results", multipart={"file": file})
    assert api.post(f"/api/v1/leagues/{key}/meetings", data={"date": DAY, "present": names, "games": 2}).ok
    api.dispose()
    return f"/leagues/{key}"


@pytest.mark.parametrize(
    "path",
    [
        *("", "/highs", "/players", "/files", "/share", "/settings", "/meetings", "/meetings/new"),
        *(f"/meetings/{DAY}{page}" for page in ("", "/totals", "/board", "/games/1", "/games/1/tables/1")),
        *("/meetings/sheets", "/meetings/2026-12-01/sheets?cards"),
    ],
)
def test_each_page_is_accessible(page, league, path):
    page.goto(league + path)
    page.evaluate("for (const details of document.querySelectorAll('details')) details.open = true")
    assert_accessible(page)


def test_the_pages_along_the_way_are_accessible(page, league):
    page.goto("/leagues/new")
    press(page, "Start the league")
    assert_accessible(page)
    page.goto(league)
    page.locator(".standings").get_by_role("link", name=LONGEST).click()
    assert_accessible(page)
    press(page, "Edit this player")
    assert_accessible(page)
    page.get_by_text("On the roster twice?").click()
    page.get_by_label("The same person as").select_option(label="Player 05")
    press(page, "Merge the two")
    assert_accessible(page)
    page.goto(f"{league}/players")
    page.get_by_text("Add players").click()
    roster = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Name\nYves\nZed"}
    page.get_by_label("A CSV or Excel file").set_input_files(roster)
    press(page, "Read the file")
    assert_accessible(page)
    page.get_by_text("Leave out a row that is not a player").click()
    page.get_by_label("Zed").check()
    expect(page.locator(".names")).to_have_text("Yves")
    press(page, "Add to the roster")
    expect(page.get_by_role("status")).to_have_text("1 added to the roster.")
    page.goto(f"{league}/files")
    page.get_by_text("Import past results").click()
    data = results_csv(("1/5/2026", 1, ([LONGEST], 5), (["Newcomer"], 10)))
    page.get_by_label("A CSV or Excel file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": data}
    )
    press(page, "Read the file")
    page.get_by_label("May 1, 2026").check()
    expect(page.locator("#outcome")).to_contain_text("On May 1, 2026")
    assert_accessible(page)
    press(page, "Import 1 game")
    expect(page.locator(".standings")).to_contain_text("Newcomer")


def test_a_latecomer_and_a_stand_in(page):
    start_league(page, people(8))
    press(page, "New meeting")
    page.get_by_label("How many games").fill("3")
    press(page, "Everyone")
    press(page, "Seat them")
    press(page, "Someone came or left")
    page.get_by_label("From which game").select_option(label="Game 2")
    page.get_by_text("Someone new?").click()
    page.get_by_label("New players").fill("Late Larry")
    expect(page.get_by_role("status")).to_have_text("9 here")
    press(page, "Show the change")
    press(page, "Seat everyone again")
    expect(page.get_by_role("button", name="Print the packet from game 2")).to_be_visible()
    expect(page.get_by_text("Late Larry")).to_have_count(2)

    press(page, "Swap, stand-in or extra table in game 1")
    page.get_by_label("Who is away", exact=True).select_option(label="Late Larry")
    page.get_by_label("Who stands in").fill("Gus")
    press(page, "Seat the stand-in")
    expect(page.get_by_text("Gus (for Late Larry)")).to_have_count(2)
    press(page, "Swap, stand-in or extra table in game 3")
    press(page, "Late Larry is back")
    expect(page.get_by_text("Gus (for Late Larry)")).to_have_count(1)
