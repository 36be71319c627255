"""Game over: showing the result round, and playing again."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.phone import enlarge_text
from tests.browser.table import count, expect_totals, press, save_elsewhere, start, stored, tab, visit

PAIRS = [{"name": "Us", "players": ["Ruth", "Walt"]}, {"name": "<i>Them", "players": ["Jean", "Tom"]}]


@pytest.fixture
def over(api):
    game = start(api, {"based_on": "classic", "rounds": 1}, PAIRS)
    save_elsewhere(api, game, 1, {"total": 12955}, {"total": 12840})
    return game


def test_the_result_is_shared_as_text_and_as_a_picture_on_plain_http(page, over):
    expect(visit(page, over).locator("#winner")).to_have_text("Ruth & Walt win")
    press(page, "Share result", "Copy the text")
    with page.expect_download() as saved:
        tab(page, "Save the picture")
    picture = Image.open(BytesIO(saved.value.path().read_bytes()))
    assert (picture.width, len(picture.getcolors(100_000)) > 50) == (1080, True)
    tab(page, "Rules")
    page.get_by_role("searchbox").press("ControlOrMeta+V")
    pasted = page.get_by_role("searchbox").input_value()
    assert "won by 115. Us (Ruth & Walt): 12,955 <i>Them (Jean & Tom): 12,840" in pasted


def test_a_rematch_takes_every_phone_and_watcher_along(api, new_phone, over):
    host, guest, watcher = visit(new_phone(), over), visit(new_phone(), over), new_phone()
    visit(watcher, over, "watch_key")
    press(host, "Rematch", "Same partners")
    for page in (host, guest, watcher):
        expect_totals(page, "0", "0")
    rematch = stored(api, {"key": stored(api, over)["rematch"]})
    assert [host.url[-26:], guest.url[-26:], watcher.url[-26:]] == [
        *[rematch["key"]] * 2,
        rematch["watch_key"],
    ]
    # The finished game can still be looked at.
    expect(visit(guest, over).get_by_role("link", name="To the rematch")).to_be_visible()


def test_a_phone_that_is_correcting_is_not_taken_away(new_phone, over):
    host, guest = visit(new_phone(), over), visit(new_phone(), over)
    tab(guest, "Sheet")
    press(guest, "Correct round 1")
    count(guest, 1, 5)
    with guest.expect_response(lambda response: "/api/" in response.url and response.status == 200):
        press(host, "Rematch", "Same partners")
    press(guest, "Score")
    expect(guest.get_by_role("link", name="To the rematch")).to_be_visible()
    expect(guest.locator("#reminder")).to_contain_text("Round 1 has typing that is not saved")


def test_ending_with_no_complete_round_is_no_result(api, page, game):
    save_elsewhere(api, game, 1, {"total": 500})
    api.post(f"/api/v1/games/{game['key']}/end")
    expect(page.locator("#winner")).to_have_text("No result")
    expect(page.get_by_role("button", name="Share result")).to_have_count(0)
    press(page, "Reopen")
    expect_totals(page, "500", "0")


@pytest.mark.parametrize("times", [1, 2])
def test_the_highest_lead_is_clear_of_the_charts_caption(api, page, game, times):
    save_elsewhere(api, game, 1, {"melded_points": 1135}, {"melded_points": 890})
    visit(page, game)
    enlarge_text(page, times)
    tab(page, "Sheet")
    expect(page.locator("#sheet .mark b")).to_have_text("245")
    gap = page.evaluate(
        """() => document.querySelector('#sheet .mark b').getBoundingClientRect().top
          - document.querySelector('#sheet figcaption').getBoundingClientRect().bottom"""
    )
    assert gap >= 0
