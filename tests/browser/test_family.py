"""A family of five, through four games and a change of phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import assert_accessible
from tests.browser.table import SMALL_PHONE, expect_sent, press, save, save_elsewhere, start, visit

FAMILY = ["Jean", "Maisie", "Ruth", "Tom", "Walt"]
_SCROLLS = """() => [document.documentElement, ...document.querySelectorAll('#result, #result *')]
  .filter(e => e.scrollHeight > e.clientHeight + 1
    && (e == document.documentElement || /auto|scroll/.test(getComputedStyle(e).overflowY)))
  .map(e => e.id || e.className)"""


def go(page, name):
    """Taps a link or a button that leads to another page."""
    link = page.get_by_role("link", name=name, exact=True)
    with page.expect_navigation():
        link.or_(page.get_by_role("button", name=name, exact=True)).tap()


def play_out(page, *melded):
    """Four rounds on the pad, each with these points."""
    for number in range(1, 5):
        save(page, number, *melded)
    expect(page.locator("#result")).to_be_visible()
    expect_sent(page)
    assert_speaks_to_a_family(page)


def assert_speaks_to_a_family(page):
    assert not re.search("meeting|seating|packet", page.locator("body").inner_text(), re.IGNORECASE)


def expect_ranks(page, *rows):
    expect(page.locator(".ranks li")).to_have_text(list(rows), use_inner_text=True)
    assert_speaks_to_a_family(page)


def finished(api, *sides):
    game = start(api, sides=[{"name": " & ".join(side)[:100], "players": side} for side in sides])
    for number in range(1, 5):
        save_elsewhere(api, game, number, *({"total": 3005 - 500 * side} for side in range(len(sides))))
    return game


def test_a_family_of_five_plays_four_games_and_changes_phone(new_phone):
    old = new_phone(viewport=SMALL_PHONE)
    old.goto("/games/new")
    for box, name in zip(
        old.locator(".seat input:visible").all(), ("Ruth", "Walt", "Jean", "Tom"), strict=True
    ):
        box.fill(name)
    old.get_by_text("Or pick a named version").tap()
    old.get_by_role("radio", name="Classic").check()
    go(old, "Start game")
    play_out(old, 500, 300)
    go(old, "Start a record")
    expect(old.locator("h1")).to_have_text("Ruth, Walt, Jean and Tom")
    go(old, "Names and settings")
    old.get_by_label("The record’s name").fill("The Olsens")
    go(old, "Save the name")

    # Three against two, with someone new.
    go(old, "New game")
    expect(old.locator("#rules-name")).to_contain_text("Classic")
    old.get_by_role("radio", name="Teams of 3").check()
    press(old, "Ruth", "Jean", "Tom", "Walt", "+ Someone new")
    old.keyboard.type("Maisie")
    expect(old.locator("#record :checked")).to_have_text("The Olsens")
    assert_accessible(old)
    assert_speaks_to_a_family(old)
    go(old, "Start game")
    play_out(old, 600, 200)
    press(old, "Rematch")
    go(old, "Same partners")
    play_out(old, 400, 350)
    go(old, "See the record")
    expect(old.locator("#runs")).to_contain_text("3 in a row Ruth")

    go(old, "Home")
    go(old, "Move to a new phone")
    assert_accessible(old)
    go(old, "Show the code")
    assert_accessible(old)
    assert old.locator(".share img").evaluate("image => image.decode().then(() => image.naturalWidth)")
    new = new_phone(viewport=SMALL_PHONE)
    new.goto("/")
    new.get_by_text("Open a link that you were sent").tap()
    new.get_by_label("Paste it here").fill(f"For the new phone: {old.locator('.share a').inner_text()}.")
    assert_accessible(new)
    go(new, "Open")
    assert_accessible(new)
    go(new, "Add them to this phone")
    expect(new.locator(".games li")).to_have_count(3)
    go(old, "Done: stop the code")

    # Three, each alone.
    go(new, "New game")
    expect(new.locator("[data-player]")).to_have_text(FAMILY)
    expect(new.locator("#rules-name")).to_contain_text("Classic")
    new.get_by_role("radio", name="Alone").check()
    press(new, "Maisie", "Ruth", "Tom")
    go(new, "Start game")
    play_out(new, 900, 100, 200)
    go(new, "See the record")
    old.get_by_role("link", name="The Olsens Wins").tap()
    for phone in (new, old):
        expect_ranks(
            phone,
            "1 Ruth Average 1,600 3 wins in 4 games",
            "2 Jean Average 1,733 2 wins in 3 games",
            "3 Tom Average 1,500 2 wins in 4 games",
            "4 Maisie Average 1,933 1 win in 3 games",
            "5 Walt Average 1,400 1 win in 3 games",
        )
    expect(new.locator(".high .feat")).to_have_text(["3,600", "900"])
    expect(new.locator("#partnerships li").first).to_contain_text("Jean, Ruth & Tom")
    expect(new.locator("#head-to-head details").first).to_contain_text("against Maisie won 2, lost 1")
    expect(new.locator(".games li")).to_have_count(4)
    assert_accessible(new)


def test_a_game_with_strangers_stays_out_of_the_record_unless_chosen(api, page):
    go(visit(page, finished(api, ["Ruth"], ["Walt"])), "Start a record")
    go(page, "New game")
    chosen = page.locator("#record :checked")
    for box, name in zip(page.locator(".seat input:visible").all(), ("Alma", "Bert"), strict=True):
        box.fill(name)
    expect(chosen).to_have_text("No record")
    page.get_by_label("Counts in").select_option(label="Ruth and Walt")
    page.locator(".seat input").first.fill("Carol")
    expect(chosen).to_have_text("Ruth and Walt")


def test_a_slow_answer_to_the_tap_is_not_cut_off_by_the_games_own_news(api, page):
    game = finished(api, ["Ruth"], ["Walt"])
    visit(page, game).evaluate(
        "addEventListener('submit', event => event.preventDefault()); window.stayed = true"
    )
    press(page, "Start a record")
    club = api.post("/api/v1/leagues", data={"name": "Club", "rules": "classic"}).json()
    assert api.post(f"/api/v1/leagues/{club['key']}/games", data={"game": game["key"]}).ok
    for _ in range(2):
        page.wait_for_event("response", lambda answer: "/api/" in answer.url)
    assert page.evaluate("window.stayed")


def test_the_records_pages_hold_the_longest_names(api, page):
    names = [[f"Zoë {'Müller-' * 12}{n}", f"{n}{'Wolfeschlegelsteinhausen' * 4}"] for n in range(2)]
    go(visit(page, finished(api, *names)), "Start a record")
    expect(page.locator(".games li")).to_have_count(1)
    go(visit(page, game := finished(api, *names)), "Add to record")
    expect(page.locator(".games li")).to_have_count(2)
    record = page.url
    for address in (record, f"{record}/share", f"{record}/settings", f"/games/{game['key']}/record"):
        page.goto(address)
        assert_accessible(page)


@pytest.mark.parametrize("sides", range(2, 9))
def test_game_over_offers_a_record_without_scrolling(api, new_phone, sides):
    page = visit(
        new_phone(viewport=SMALL_PHONE), finished(api, *([f"Ruth {n}", f"Walt {n}"] for n in range(sides)))
    )
    expect(page.get_by_role("button", name="Start a record")).to_be_in_viewport(ratio=1)
    assert page.evaluate(_SCROLLS) == []
