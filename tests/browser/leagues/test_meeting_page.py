"""A meeting's page: its tables' cards, and what follows the live updates."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import assert_accessible
from tests.helpers.leagues import DAY, Club, people, results_csv
from tests.helpers.servers import connection_to
from tests.web.leagues.meetings.test_tournament_pages import tournament


@pytest.fixture
def club(client):
    return Club(client, people(10))


@pytest.fixture
def visit(app, page):
    """Opens the meeting by a key, served from this process so that the test client can change the league."""
    with connection_to(app) as connection:
        yield lambda key: page.goto(f"http://table.test:{connection.port}/leagues/{key}/meetings/{DAY}")
        page.goto("about:blank")


def test_a_card_leads_the_organiser_to_everything_about_its_table(page, club, visit):
    table = club.seat(people(8), games=2)[1]["tables"][1]
    visit(club.key)
    expect(page.locator(".tables").get_by_role("link")).to_have_count(4)
    card = page.get_by_role("link", name=f"Game 2, Table 2 Not started {table['sides'][0][0]}")
    assert_accessible(page)
    card.get_by_text(table["sides"][1][1]).tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Game 2, table 2")
    for action in ("Record a forfeit", "Save the table", "Remove this table"):
        expect(page.get_by_text(action)).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Open the game").click()
    page.wait_for_url(f"**/games/{club.meeting().table(2, 2).organiser_key}")


def test_a_public_card_keeps_the_focus_through_an_update_and_opens_its_game_to_watch(page, club, visit):
    table = club.seat(people(8))[0]["tables"][1]
    visit(club.watch_key)
    card = page.get_by_role("link", name="Game 1, Table 2")
    card.focus()
    club.finish(table, 7_250, 6_100)
    expect(card).to_contain_text("7,250")
    expect(card).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/games/{table['watch_key']}")


def test_find_your_table_follows_who_is_there_without_disturbing_a_choice(page, club, visit):
    club.upload("results", results_csv((DAY, "early", (["Player 01"], 500), (["Player 02"], 400))))
    visit(club.watch_key)
    names = page.get_by_label("Find your table")
    expect(names).to_be_hidden()
    club.seat(people(8))
    names.select_option("Player 08")

    club.seat([*people(7), "Player 09"], first_game=1)
    expect(names).to_contain_text("Player 09")
    expect(names).to_have_value("Player 08")

    names.focus()
    club.seat(people(10), first_game=1)
    expect(page.get_by_text("Sitting out:")).to_be_visible()
    expect(names).not_to_contain_text("Player 10")  # the list may be open
    expect(names).to_be_focused()
    names.tap()
    names.select_option("Player 10")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("list", name="Your tables")).to_contain_text("Game 1:")


def test_the_packet_follows_a_tournament_to_its_next_game_and_keeps_the_choice_of_paper(page, client, visit):
    club = tournament(client, ["Ann & Bo", "Cy & Di"])
    first, _ = club.seat(games=2)
    visit(club.key)
    page.get_by_text("Printing").click()
    page.get_by_text("Paper and large print").click()
    page.get_by_label("Large print").check()
    page.get_by_text("Paper and large print").click()
    club.finish(first["tables"][0], 500, 500)
    buttons = page.get_by_role("button", name="Print the packet from game 2")
    expect(buttons).to_have_count(2)
    expect(page.locator("#game-1").get_by_text(", tied")).to_have_count(2)
    page.route("**/*.pdf*", lambda route: route.fulfill(status=204))
    with page.expect_request("**/packet.pdf*") as printing:
        buttons.first.click()
    assert "first_game=2" in printing.value.url and "large=1" in printing.value.url
