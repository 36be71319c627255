"""A club with no phones, from printing its table sheets to sending the bulletin."""

from random import Random
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import expect

from tests.browser.leagues.test_league_pages import press, printed
from tests.browser.leagues.test_typed_sheets import LAPTOP, ROSTER, type_name
from tests.helpers.leagues import DAY
from tests.helpers.papers import Paper, require_pango


def type_pile(page, game, random):
    """Types one game's sheets, for seats drawn by lot. Returns each player's score."""
    drawn, scores = random.sample(ROSTER, len(ROSTER)), {}
    totals = iter(random.sample(range(9_000, 19_000, 5), len(ROSTER) // 2))
    for table in range(len(ROSTER) // 4):
        four = drawn[4 * table : 4 * table + 4]
        for name in four:
            type_name(page, name)
        for team in (four[:2], four[2:]):
            total = next(totals)
            page.keyboard.type(f"{total}\n")
            scores |= dict.fromkeys(team, total)
        expect(page.get_by_text(f"Game {game}, table {table + 1} is saved.")).to_be_visible()
    return scores


def test_a_paper_only_afternoon_of_forty_players(new_phone, api):
    require_pango()
    page, random = new_phone(**LAPTOP), Random(7)
    page.goto("/leagues/new")
    page.get_by_label("League name").fill("Palm Grove")
    page.get_by_label("Players", exact=True).fill("\n".join(ROSTER))
    page.get_by_label("They draw cards").check()
    with page.expect_navigation():
        press(page, "Start the league")

    sheets = printed(page, api, "Print table sheets")
    assert len(sheets.pages) == 10 and "Palm Grove" in sheets.pages[9]
    assert not any(name in sheets.text for name in ROSTER)

    with page.expect_navigation():
        press(page, "Type in the sheets")
    page.get_by_label("When were these games played?").fill(DAY)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("#name-0-0[role=combobox]")).to_be_focused()
    first = type_pile(page, 1, random)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("2\n\n")
    second = type_pile(page, 2, random)
    points = {name: first[name] + second[name] for name in ROSTER}
    winner = max(points, key=points.get)

    with page.expect_navigation():
        press(page, "Finished: see the results")
    with page.expect_navigation(timeout=60_000):
        press(page, "Send the results")
    page.get_by_label("Your note").fill("Thank you for the lemon bars.")
    page.get_by_text("The kitty", exact=True).click()
    page.get_by_label("Each player pays").fill("$2")
    page.get_by_label("Each place's share").fill("50, 30, 20")
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("button", name="Save as a picture").click()
    assert Image.open(download.value.path()).size == (1224, 1584)
    with page.expect_response("**/printing/*.pdf", timeout=60_000) as response:
        page.get_by_role("button", name="Save as PDF").click()
    bulletin = Paper(api.get(urlsplit(response.value.url).path).body())
    assert len(bulletin.pages) == 1 and "champion" not in bulletin.text.lower()
    assert "lemon bars" in bulletin.text and "$80.00" in bulletin.text and "$40.00" in bulletin.text
    assert bulletin.text.index(winner) == min(map(bulletin.text.index, ROSTER))
    for name, total in points.items():
        assert f"{name} {total:,}" in bulletin.text
