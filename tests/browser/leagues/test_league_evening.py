"""The pages that stay open through an evening: the board, a member's page, and Enter totals."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import assert_accessible
from tests.helpers.leagues import DAY, results_csv

WALL = {"viewport": {"width": 1280, "height": 720}}
FIRST = ["Margaret", "Christopher", "Bo", "Ruth Ann", "Wilhelmina", "José", "Kay"]
LAST = ["Featherstonehaugh", "Van der Westhuizen", "Li", "Kowalczyk"]
NAMES = [f"{first} {last}" for first in FIRST for last in LAST]
# What iOS 15.0 lacks.
OLD_IPHONE = "delete AbortSignal.timeout; delete Array.prototype.at; delete window.structuredClone"
BROKEN_NAMES = """() => [...document.querySelectorAll('bdi')]
  .filter(name => name.getClientRects().length > 1).map(name => name.textContent)"""


class Evening:
    def __init__(self, api):
        self.api = api
        body = {"name": "Tuesday club", "rules": "classic", "rank_by": ["wins", "spread"]}
        league = api.post("/api/v1/leagues", data=body).json()
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": "\n".join(["Name", *NAMES]).encode()}
        api.post(f"/api/v1/leagues/{league['key']}/roster", multipart={"file": file})
        body = {"date": DAY, "present": NAMES, "games": 3}
        self.games = api.post(f"/api/v1/leagues/{league['key']}/meetings", data=body).json()["games"]
        self.own, self.public = (f"/leagues/{league[key]}/meetings/{DAY}" for key in ("key", "watch_key"))

    def finish(self, table, *totals):
        key = self.games[0]["tables"][table]["key"]
        assert self.api.put(f"/api/v1/games/{key}/final-totals", data={"totals": totals}).ok


@pytest.fixture
def evening(api):
    return Evening(api)


def test_the_board_updates_on_an_old_iphone_and_follows_a_new_date(new_phone, page, evening):
    board = new_phone(**WALL)
    board.add_init_script(OLD_IPHONE)
    board.goto(f"{evening.public}/board")
    evening.finish(0, 7250, 6100)
    expect(board.locator(".table").first).to_contain_text("7,250")
    page.goto(evening.own)
    page.get_by_text("Change the date, or cancel").click()
    page.get_by_label("Date").fill("2027-01-06")
    page.get_by_role("button", name="Change the date").click()
    board.wait_for_url("**/2027-01-06/board")
    evening.finish(1, 8125, 6100)
    expect(board.locator(".table").nth(1)).to_contain_text("8,125")


def test_the_board_breaks_no_name(new_phone, evening):
    for table in range(6):
        evening.finish(table, 12_000 + 500 * table, 6100)
    board = new_phone(**WALL)
    board.goto(f"{evening.public}/board")
    expect(board.locator("#standings tbody")).to_have_count(24)
    assert board.evaluate(BROKEN_NAMES) == []


def test_a_member_sees_their_table_at_once_and_it_stays_fresh(page, evening):
    name = evening.games[0]["tables"][6]["sides"][0][0]
    page.add_init_script(OLD_IPHONE)
    page.goto(evening.public)
    page.get_by_label("Find your table").select_option(name)
    page.get_by_role("button", name="Show").click()
    page.goto(evening.public)  # the phone remembers whose it is
    expect(page.get_by_text("Game 1: table 7")).to_be_in_viewport()
    evening.finish(0, 7250, 6100)
    expect(page.get_by_text("1 of 21 results in")).to_be_visible()
    assert_accessible(page)
    page.context.set_offline(True)
    expect(page.get_by_text("No connection")).to_be_visible()


def test_typed_totals_outlast_the_network_and_a_reload(page, evening):
    page.goto(f"{evening.own}/totals")
    boxes = page.locator(".side input")
    boxes.nth(0).fill("7250")
    boxes.nth(1).fill("340")
    minus = page.get_by_role("button", name="Minus").nth(1)
    # Level with its box, so that no keyboard can cover one and not the other.
    assert abs(minus.bounding_box()["y"] - boxes.nth(1).bounding_box()["y"]) < 5
    minus.tap()
    page.context.set_offline(True)
    page.get_by_role("button", name="Save totals").click()
    expect(page.get_by_text("No connection")).to_be_visible()
    page.context.set_offline(False)
    page.reload()
    expect(page.get_by_text("not saved yet")).to_be_visible()
    expect(boxes.nth(1)).to_have_value("-340")
    page.get_by_role("button", name="Save totals").click()
    expect(page.locator(".table").first).to_contain_text("−340")

    evening.finish(0, 7255, -340)  # old typing must not come back over a later result
    page.goto(f"{evening.own}/totals")
    expect(boxes.nth(0)).to_have_value("7,255")
    expect(page.get_by_text("not saved yet")).to_be_hidden()


def test_the_questions_before_cancelling_and_deleting_are_accessible(page, evening):
    page.goto(evening.own)
    page.get_by_text("Change the date, or cancel").click()
    page.get_by_role("button", name="Cancel these games").click()
    assert_accessible(page)
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Delete this league").click()
    assert_accessible(page)
    page.get_by_label("Type the league's name").fill("Tuesday club")
    page.get_by_role("button", name="Delete it for good").click()
    expect(page.get_by_text("Tuesday club is deleted.")).to_be_visible()


def test_names_written_right_to_left_keep_their_order(page, api):
    key = api.post("/api/v1/leagues", data={"name": "Club", "rules": "classic"}).json()["key"]
    data = results_csv((DAY, 1, (["שרה", "דוד"], 500), (["Ann", "Bo"], 400)))
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": data}
    assert api.post(f"/api/v1/leagues/{key}/results", multipart={"file": file}).ok
    page.goto(f"/leagues/{key}/highs")
    first, second = (page.get_by_text(name, exact=True).bounding_box() for name in ("שרה", "דוד"))
    assert first["x"] < second["x"]
