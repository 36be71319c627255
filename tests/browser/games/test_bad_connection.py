"""Bad Wi-Fi, reloads and closed browsers."""

import random
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.phone import CHROMIUM_FLAGS, PHONE
from tests.browser.table import (
    count,
    expect_sent,
    expect_totals,
    press,
    save,
    start,
    stored,
    stored_totals,
    tab,
    value,
    visit,
)
from tests.helpers.leagues import DAY, people
from tests.helpers.servers import Server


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
        count(page, 1, "120+")
        page.reload()
        page.goto("/")
        page.go_back()
        page.set_viewport_size({"width": 667, "height": 375})
        press(page, "8")
        expect(value(page, "melded_points")).to_have_text("128")
    with open_browser() as browser:
        page = visit(browser.new_page(), game)
        press(page, "Count round 1")
        expect(value(page, "melded_points")).to_have_text("128")


def test_a_game_goes_on_offline_and_a_refused_round_waits_to_be_mended(api, page, game):
    page.context.set_offline(True)
    for number, points in enumerate((100, 203, 300, 400), 1):
        save(page, number, points, 5)
        expect(page.locator("#message")).to_contain_text(f"Round {number} is on this phone, not sent yet.")
    expect(page.locator("#winner")).to_have_text("Winner: Us")
    expect(page.locator("#status")).to_contain_text("Not sent: round 1, 2, 3, 4")
    expect(page.locator("#status")).to_contain_text("within 7 days, or Safari erases them")
    tab(page, "Score sheet")
    expect(page.get_by_text("That needs a connection")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#question")).to_contain_text("203")
    page.reload()
    press(page, "Change it")
    save(page, 2, 200)
    expect_sent(page)
    assert stored_totals(api, game) == [1000, 20]


def test_a_full_disk_is_explained_and_the_round_is_kept(api, page, game):
    full = {"errors": [{"field": None, "message": "The server's disk is full."}]}
    page.route("**/rounds/1", lambda route: route.fulfill(status=503, json=full))
    save(page, 1, 100, 5)
    expect(page.locator("#status")).to_contain_text("disk is full. Not sent: round 1")
    page.unroute("**/rounds/1")
    expect(page.locator("#message")).to_contain_text("Round 1 saved")
    assert stored_totals(api, game) == [100, 5]


def test_scoring_goes_on_when_the_browser_will_store_nothing(api, page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    visit(page, start(api)).context.set_offline(True)
    save(page, 1, 100, 5)
    expect(page.locator("#status")).to_contain_text("Keep this page open")
    page.context.set_offline(False)
    expect(page.locator("#message")).to_contain_text("Round 1 saved")


def test_25_queued_rounds_arrive_once_through_a_restart_and_lost_replies(api, server, open_browser):
    game = start(api, {"based_on": "classic", "rounds": 25})
    with ExitStack() as afterwards, open_browser() as browser:
        page = visit(browser.new_page(), game)
        # A real outage: Chromium lifts a simulated one as it closes, and a round can slip out.
        server.kill()
        afterwards.callback(server.start)
        for number in range(1, 26):
            page.get_by_role("button", name=f"Count round {number}").press("Enter")
            page.keyboard.type(f"00000{5 * number}\n\n00001000\n\n")
        expect(page.locator(".finishers .figure")).to_have_text(["25,000", "1,625"])
    assert stored_totals(api, game) == [0, 0]

    dice, dropped = random.Random(4), []

    def lose_some_replies(route):
        response = route.fetch(url=route.request.url.replace("table.test", "127.0.0.1"))
        dropped.append(dice.random() < 0.3)
        route.abort() if dropped[-1] else route.fulfill(response=response)

    with open_browser() as browser:
        browser.route("**/rounds/*", lose_some_replies)
        expect_sent(visit(browser.new_page(), game))
    assert sum(dropped) >= 8
    for side in stored(api, game)["sides"]:
        assert [it["revision"] for it in side["rounds"]] == [1] * 25
    assert stored_totals(api, game) == [1625, 25000]


def test_on_localhost_the_app_installs_stays_awake_and_reopens_with_no_server(new_phone, tmp_path):
    with Server(tmp_path / "instance") as server:
        page = new_phone(base_url=f"http://localhost:{server.port}")
        page.add_init_script("navigator.wakeLock.request = async (kind) => { window.awake = kind }")
        page.goto("/games/new?rules=remastered-teams")
        press(page, "Start game")
        save(page, 1, 100, 5)
        expect(page.locator("#message")).to_contain_text("Round 1 saved")
        assert page.evaluate("window.awake") == "screen"
        page.locator("html[data-cached]").wait_for()
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        devtools = page.context.new_cdp_session(page)
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    again = page.context.new_page()
    page.close()
    again.goto("/")
    again.get_by_role("link", name="Them").click()
    save(again, 2, 50, 5)
    expect_totals(again, "150", "10")
    with server:
        expect(again.locator("#message")).to_contain_text("Round 2 saved")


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
    save(page, 1, 500, 500)
    expect_totals(page, "500", "500")
    newcomer = seat(people(8)[4:])["sides"][0][0]
    page.context.set_offline(False)
    expect(page.locator("#question")).to_contain_text("but the organizer now has")
    expect(page).to_have_title(re.compile(newcomer))
    assert stored_totals(api, table) == [0, 0]
    press(page, "Save for these players")
    expect_sent(page)
    assert stored_totals(api, table) == [500, 500]


@pytest.mark.parametrize("then_opens", ["home", "another game"])
def test_unsent_rounds_go_though_their_game_is_never_opened_again(api, page, game, then_opens):
    page.route("**/rounds/*", lambda route: route.abort())
    save(page, 1, 100, 5)
    page.goto("/")
    expect(page.locator("#waiting li")).to_have_text("Us vs ThemRound 1")
    page.goto("/healthz")
    page.unroute("**/rounds/*")
    page.goto("/") if then_opens == "home" else visit(page, start(api))
    expect_sent(page)
    assert stored_totals(api, game) == [100, 5]


def test_a_number_broken_off_by_a_reload_goes_on_in_its_tile(page, game):
    press(page, "Count round 1", "Us", *"232", *"11")
    page.reload()
    press(page, *"35")
    expect(value(page, "melded_points")).to_have_text("1,135")
