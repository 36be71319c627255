"""What the house-rules pages say about this device, tested by what New game then offers. Scripts are on."""

from playwright.sync_api import expect

from tests.browser.house_rules.editor import tap, unfold
from tests.browser.table import start


def offered(page):
    """The names of the house rules on New game."""
    page.goto("/games/new")
    return page.locator(".variant:has-text('House rules, based on') b").all_text_contents()


def set_first_minimum(page, minimum):
    unfold(page, "Rounds and minimums")
    page.get_by_role("textbox", name="Round 1", exact=True).first.fill(str(minimum))


def edit_saved(page, key, minimum):
    """Returns the key that they are saved under."""
    page.goto(f"/rules/{key}/edit")
    set_first_minimum(page, minimum)
    page.keyboard.press("Enter")
    page.wait_for_url("**/about")
    return page.url.split("/")[-2]


def test_an_edit_replaces_the_saved_rules_and_forgetting_forgets_them(page):
    edit_saved(page, edit_saved(page, "classic", 55), 65)
    about = page.url
    assert offered(page) == ["Our house rules"]
    page.goto(about)
    tap(page, "Forget them on this device")
    expect(page.get_by_role("status")).to_contain_text("has forgotten")
    assert offered(page) == []


def test_rules_changed_in_a_game_are_saved_on_the_device_and_then_updated(page, api):
    game = start(api, "classic")
    for minimum in (55, 65):
        page.goto(f"/games/{game['key']}/rules/edit")
        set_first_minimum(page, minimum)
        page.keyboard.press("Enter")
        expect(page.locator("[name=keep_as]:checked + span")).to_contain_text(
            "Save" if minimum == 55 else "Update"
        )
        tap(page, "Change the rules")
        expect(page.locator("#message")).to_contain_text("saved on this device")
        (name,) = offered(page)
    page.get_by_text("Change", exact=True).click()
    page.get_by_role("radio", name=name).first.check()
    tap(page, "Start game")
    expect(page.locator("#minimum")).to_have_text("65 to open")
