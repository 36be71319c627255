"""Bad Wi-Fi, reloads and closed browsers."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.phone import CHROMIUM_FLAGS, PHONE
from tests.browser.table import (
    expect_totals,
    field,
    melded,
    press,
    save,
    start,
    stored,
    stored_totals,
    tab,
    visit,
)
from tests.leagues import DAY, people
from tests.servers import Server


@pytest.fixture
def open_browser(playwright, chromium_path, server, tmp_path):
    """The same phone's browser, started again."""
    return lambda: playwright.chromium.launch_persistent_context(
        tmp_path / "profile",
        executable_path=chromium_path,
        args=CHROMIUM_FLAGS,
        base_url=f"http://table.test:{server.port}",
        **PHONE,
    )


def test_typing_survives_reload_back_rotation_and_a_closed_browser(api, open_browser):
    game = start(api)
    with open_browser() as browser:
        page = visit(browser.new_page(), game)
        melded(page, Us="120+8")
        page.reload()
        page.goto("/")
        page.go_back()
        page.set_viewport_size({"width": 667, "height": 375})
        expect(field(page, "Cards melded", "Us")).to_have_value("120+8")
    with open_browser() as browser:
        expect(field(visit(browser.new_page(), game), "Cards melded", "Us")).to_have_value("120+8")


def test_a_game_goes_on_offline_and_a_refused_round_waits_to_be_mended(api, page):
    game = start(api)
    visit(page, game).context.set_offline(True)
    for number, points in enumerate((100, 203, 300, 400), 1):
        save(page, number, Us=points, Them=5)
    expect(page.locator("#winner")).to_have_text("Winner: Us")
    expect(page.locator("#status")).to_contain_text("Not yet sent: round 1, 2, 3, 4")
    tab(page, "Home page")
    expect(page.locator("#status")).to_contain_text("needs a connection")
    page.context.set_offline(False)
    expect(page.locator("#refusal")).to_contain_text("203")
    page.reload()
    press(page, "Change it")
    with page.expect_response("**/rounds/4"):
        save(page, 2, Us=200)
    assert stored_totals(api, game) == [1000, 20]


def test_a_full_disk_is_explained_and_the_round_is_kept(api, page):
    game = start(api)
    full = {"errors": [{"field": None, "message": "The server's disk is full."}]}
    visit(page, game).route("**/rounds/1", lambda route: route.fulfill(status=503, json=full))
    save(page, 1, Us=100, Them=5)
    expect(page.locator("#status")).to_contain_text("disk is full. Not yet sent: round 1")
    page.unroute("**/rounds/1")
    expect(page.locator("#said")).to_contain_text("Round 1 saved")
    assert stored_totals(api, game) == [100, 5]


def test_scoring_goes_on_when_the_browser_will_store_nothing(api, page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    visit(page, start(api)).context.set_offline(True)
    save(page, 1, Us=100, Them=5)
    expect(page.locator("#status")).to_contain_text("Keep this page open")
    page.context.set_offline(False)
    expect(page.locator("#said")).to_contain_text("Round 1 saved")


# Through the form, but without a finger's pauses: each round is entered, then corrected three times.
QUEUE_100 = """async () => {
  const $ = (id) => document.getElementById(id);
  for (let count = 1; count <= 100; count++) {
    const round = Math.ceil(count / 4);
    document.querySelector(`#rounds [data-round="${round}"]`).click();
    for (const side of [0, 1]) {
      $(`s${side}-melded_points`).value = 5 * count + 1000 * side;
      $(`s${side}-melded_points`).dispatchEvent(new Event("input", { bubbles: true }));
    }
    $("score").classList.remove("busy");
    $("save").click();
  }
}"""


def test_100_queued_entries_arrive_once_through_a_restart_and_lost_replies(api, server, open_browser):
    game = start(api, {"based_on": "classic", "rounds": 25})
    with open_browser() as browser:
        page = visit(browser.new_page(), game)
        browser.set_offline(True)
        page.evaluate(QUEUE_100)
        expect_totals(page, "6,500", "31,500")
    assert stored_totals(api, game) == [0, 0]

    dice, dropped = random.Random(4), []

    def lose_some_replies(route):
        response = route.fetch(url=route.request.url.replace("table.test", "127.0.0.1"))
        dropped.append(dice.random() < 0.3)
        route.abort() if dropped[-1] else route.fulfill(response=response)

    with open_browser() as browser:
        browser.route("**/rounds/*", lose_some_replies)
        page = visit(browser.new_page(), game)
        expect(page.locator("#unsent")).to_be_empty(timeout=120_000)
    assert sum(dropped) >= 30
    for side in stored(api, game)["sides"]:
        assert [it["revision"] for it in side["rounds"]] == [4] * 25
    assert stored_totals(api, game) == [6500, 31500]


def test_on_localhost_the_app_installs_stays_awake_and_reopens_with_no_server(new_phone, tmp_path):
    with Server(tmp_path / "instance") as server:
        page = new_phone(base_url=f"http://localhost:{server.port}")
        page.add_init_script("navigator.wakeLock.request = async (kind) => { window.awake = kind }")
        page.goto("/games/new")
        press(page, "Start game")
        save(page, 1, Us=100, Them=5)
        expect(page.locator("#said")).to_contain_text("Round 1 saved")
        assert page.evaluate("window.awake") == "screen"
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        devtools = page.context.new_cdp_session(page)
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    again = page.context.new_page()
    page.close()
    again.goto("/")
    again.get_by_role("link", name="Them").click()
    save(again, 2, Us=50, Them=5)
    expect_totals(again, "150", "10")
    with server:
        expect(again.locator("#said")).to_contain_text("Round 2 saved")


def test_a_round_held_offline_is_not_credited_to_a_tables_new_players_unasked(api, page):
    key = api.post("/api/v1/leagues", data={"name": "Club", "rules": "classic"}).json()["key"]
    league = f"/api/v1/leagues/{key}"
    roster = {"name": "a.csv", "mimeType": "text/csv", "buffer": "\n".join(people(8)).encode()}
    api.post(f"{league}/roster", multipart={"file": roster})

    def seat(names):
        meeting = api.post(f"{league}/meetings", data={"date": DAY, "present": names, "first_game": 1})
        return meeting.json()["games"][0]["tables"][0]

    table = seat(people(4))
    visit(page, table).context.set_offline(True)
    save(page, 1, **{" & ".join(side): 500 for side in table["sides"]})
    expect_totals(page, "500", "500")
    newcomer = seat(people(8)[4:])["sides"][0][0]
    page.context.set_offline(False)
    expect(page.locator(".totals")).to_contain_text(newcomer)
    expect(page.locator("#refusal")).to_contain_text("but the organiser now has")
    assert stored_totals(api, table) == [0, 0]
    press(page, "A round is not saved. Show me")
    expect(page.locator("#refusal")).to_be_in_viewport()
    expect(page.locator("#attention")).to_be_hidden()
    press(page, "Save for these players")
    expect(page.locator("#refusal")).to_be_hidden()
    expect(page.locator("#status")).to_be_empty()
    assert stored_totals(api, table) == [500, 500]
