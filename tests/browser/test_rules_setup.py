"""“Set up our rules”, on a small phone that has never kept score."""

import pytest
from playwright.sync_api import expect

from tests.browser.large_text import assert_holds_in_large_text, wait_for_shield
from tests.browser.phone import assert_accessible
from tests.browser.table import SMALL_PHONE, save_elsewhere, stored, stored_totals
from tests.helpers.servers import Server

ANSWERS = (
    "11 cards",
    "50, 90, 120, 150",
    "Clean 500, dirty 300",
    "They only hurt",
    "300 each",
    "5 each",
    "2 clean, 2 dirty",
    "No, that’s all",
)
NAMES = ["Ruth", "Walt", "Jean", "Tom", "Alma", "Bert"]


@pytest.fixture
def page(new_phone):
    return new_phone(viewport=SMALL_PHONE)


def control(page, text):
    return (
        page.get_by_text(text, exact=True).locator("xpath=ancestor-or-self::*[self::a or self::button]").last
    )


def go(page, *texts):
    for text in texts:
        with page.expect_navigation():
            control(page, text).tap()


def go_back_and_wait_for_draft(page):
    """The draft is sent as the page closes, so this watches its cookie."""

    def drafts():
        return [cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "scorekeeper_draft"]

    before = drafts()
    page.go_back()
    for _ in range(150):
        if drafts() != before:
            return
        page.wait_for_timeout(100)


def open_game(page):
    return {"key": page.url.rpartition("/")[2]}


def test_a_table_starts_under_its_own_rules_in_twelve_taps_with_no_scrolling(api, page):
    taps = []
    page.expose_function("countTap", lambda: taps.append(1))
    page.add_init_script("addEventListener('click', () => countTap(), true)")
    page.goto("/")
    for text in ("New game", "Set up our rules", *ANSWERS, "Use these rules", "Start game"):
        wait_for_shield(page)
        box = control(page, text).bounding_box()
        assert page.evaluate("scrollY") == 0 and 0 <= box["y"] <= 553 - box["height"], text
        if text != "New game":  # the home page goes on to other things
            assert page.evaluate("document.documentElement.scrollHeight") == 553, text
        with page.expect_navigation():
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#minimum")).to_have_text("50 to open")
    assert len(taps) <= 12

    game = open_game(page)
    save_elsewhere(api, game, 1, {"red_threes_held": 1}, {"clean_books": 1, "dirty_books": 2})
    assert stored_totals(api, game) == [-300, 1100]

    page.goto("/")
    go(page, "New game", "Start game")
    game = open_game(page)
    save_elsewhere(api, game, 1, {"red_threes_held": 2}, {"black_threes_held": 1})
    assert stored_totals(api, game) == [-600, -5]

    page.goto("/games/new")
    page.get_by_text("Change", exact=True).tap()
    go(page, "Set up our rules")
    expect(control(page, ANSWERS[0])).to_be_visible()


def test_a_bounced_tap_does_not_answer_the_next_question(page):
    page.goto("/our-rules/deal")
    wait_for_shield(page)
    # Time stands still on the next page, so the second tap comes at once however slow this machine is.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    box = control(page, "11 cards").bounding_box()
    spot = (100, box["y"] + box["height"] - 5)
    with page.expect_navigation():
        page.touchscreen.tap(*spot)
    page.evaluate("addEventListener('click', it => { it.preventDefault(); window.hit = it.target.tagName })")
    page.touchscreen.tap(*spot)
    assert page.wait_for_function("() => window.hit").json_value() == "MAIN"
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    wait_for_shield(page)
    assert page.evaluate("([x, y]) => Boolean(document.elementFromPoint(x, y).closest('a'))", spot)


def test_every_kind_of_screen_is_accessible_and_holds_in_large_text(page):
    page.goto("/games/new")
    steps = ("Set up our rules", *ANSWERS[:6], "2 clean, 2 dirty, 1 wild", "1,500 each", "Perfect deals")
    for text in (*steps, "100 each", ANSWERS[-1], "Points to open", "Something else"):
        assert_holds_in_large_text(page)
        if text in ("Set up our rules", ANSWERS[0], ANSWERS[-1], "Points to open", "Something else"):
            assert_accessible(page)
        go(page, text)
    page.get_by_label("Round 2").fill("ninety")
    go(page, "Next")
    expect(page.get_by_role("alert")).to_contain_text("Round 2")
    assert_holds_in_large_text(page)
    assert_accessible(page)


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_names_and_answers_survive_back_a_reload_and_the_full_editor(api, new_phone, scripts):
    page = new_phone(java_script_enabled=scripts)
    page.goto("/games/new")
    page.get_by_role("radio", name="Alone").check()
    page.get_by_text("Add a player" if scripts else "Names for more teams").click()
    for number, name in enumerate(NAMES[:3], 1):
        page.get_by_label(f"Team {number}, player 1").fill(name)
    go(page, "Set up our rules")
    page.go_back()
    expect(page.get_by_label("Team 3, player 1")).to_have_value("Jean")

    go(page, "Set up our rules", *ANSWERS[:2], "Back")
    page.reload()
    expect(page.locator("[aria-current]")).to_contain_text(ANSWERS[1])
    go(page, *ANSWERS[1:], "Went out", "200 points", "See all rules", "Save these rules", "Start a game")
    expect(page.get_by_role("radio", name="Alone")).to_be_checked()
    go(page, "Start game")
    game = open_game(page)
    assert [side["players"] for side in stored(api, game)["sides"]] == [[name] for name in NAMES[:3]]
    save_elsewhere(api, game, 1, {"went_out": 1}, {"red_threes_held": 1}, {"clean_books": 1})
    assert stored_totals(api, game) == [200, -300, 500]


@pytest.mark.parametrize("form", ["game", "league", "settings"])
def test_typing_survives_going_back_to_the_summary(page, form):
    page.goto("/games/new" if form == "game" else "/leagues/new")
    box = page.get_by_label("Team 1, player 1" if form == "game" else "League name")
    if form == "settings":
        box.fill("Tuesdays")
        with page.expect_navigation():
            box.press("Enter")
        go(page, "Settings")
    if form != "game":
        page.get_by_text("Rules of play").tap()
    go(page, "Set up our rules", *ANSWERS, "Use these rules")
    box.fill("Ruth")
    go_back_and_wait_for_draft(page)
    go(page, "Use these rules")
    expect(box).to_have_value("Ruth")


def test_a_game_that_was_started_leaves_no_names_in_the_next_form(page):
    page.goto("/games/new")
    page.get_by_label("Team 1, player 1").fill("Ruth")
    go(page, "Set up our rules", *ANSWERS, "Use these rules", "Start game")
    expect(page.locator("#minimum")).to_have_text("50 to open")
    page.goto("/games/new")
    expect(page.get_by_label("Team 1, player 1")).to_have_value("")


def test_names_survive_we_play_it_differently(api, page):
    page.goto("/games/new")
    page.get_by_role("radio", name="Teams of 3").check()
    for box, name in zip(page.locator(".seat input:visible").all(), NAMES, strict=True):
        box.fill(name)
    page.get_by_text("Or pick a named version").tap()
    page.get_by_role("radio", name="Classic").check()
    with page.expect_navigation():
        page.get_by_role("button", name="We play it differently").tap()
    go(page, "Save these rules", "Start a game")
    expect(page.locator("#rules-name")).to_have_text("Our house rules")
    go(page, "Start game")
    assert [side["players"] for side in stored(api, open_game(page))["sides"]] == [NAMES[:3], NAMES[3:]]


def test_rules_just_set_up_start_a_game_when_the_connection_then_drops(new_phone, tmp_path):
    with Server(tmp_path / "instance") as club:
        page = new_phone(base_url=f"http://localhost:{club.port}")
        page.goto("/")
        page.wait_for_function(
            "() => document.documentElement.dataset.cached && navigator.serviceWorker.controller"
        )
        go(page, "New game", "Set up our rules", *ANSWERS, "Use these rules")
        page.locator("html[data-cached]").wait_for()
    go(page, "Start game")
    expect(page.locator("#minimum")).to_have_text("50 to open")


def test_a_league_is_asked_the_same_and_keeps_its_typing(page):
    page.goto("/leagues/new?kind=tournament")
    page.get_by_label("League name").fill("Spring Cup")
    page.get_by_label("Players", exact=True).fill("Ruth & Walt\nJean & Tom")
    page.get_by_text("Rules of play").tap()
    go(page, "Set up our rules", *ANSWERS, "Use these rules")
    expect(page.locator("#rules :checked")).to_have_text("Our rules")
    expect(page.get_by_label("Players", exact=True)).to_have_value("Ruth & Walt\nJean & Tom")
    expect(control(page, "Start the tournament")).to_be_visible()
    with page.expect_navigation():
        page.get_by_label("League name").press("Enter")
    go(page, "Settings")
    expect(page.get_by_label("League name")).to_have_value("Spring Cup")
    expect(page.locator("#rules :checked")).to_have_text("Our rules (as now)")
