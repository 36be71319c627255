"""The editor's folds, and the choice for red threes."""

import pytest
from playwright.sync_api import expect

from tests.browser.house_rules.editor import group, press, save_round, start_game, tap, type_in, unfold
from tests.browser.phone import assert_accessible, enlarge_text
from tests.browser.table import SMALL_PHONE

THREES = "Red and black threes"


def fold(page, title):
    page.get_by_role("heading", name=title, exact=True).click()


def score_of(api, page, entry):
    """Scores a round under the rules that were just saved."""
    document = api.get(f"/rules/{page.url.split('/')[-2]}/rules.json").json()
    game = start_game(api, document)
    keys = {key for key, line in document["lines"].items() if line}
    counts = {key: count for key, count in entry.items() if key in keys}
    return save_round(api, game["key"], 1, counts, {"total": 0})["sides"][0]["total"]


@pytest.mark.parametrize("scripts", [True, False])
def test_red_threes_only_hurt_and_then_score_again(new_phone, api, scripts):
    page = new_phone(java_script_enabled=scripts)
    entry = {"red_threes_played": 2, "red_threes_held": 1}
    page.goto("/rules/remastered-teams/edit")
    unfold(page, THREES)
    page.get_by_role("radio", name="They only hurt").check()
    type_in(group(page, "Red threes held"), "Points off", 300)
    press(page, "Save these rules")
    assert score_of(api, page, entry) == -300

    page.get_by_role("link", name="Change them").click()
    expect(page.locator("#values-threes")).to_contain_text("Red threes only hurt · Red threes held −300")
    unfold(page, THREES)
    expect(group(page, "Red threes played")).to_be_hidden()
    page.get_by_role("radio", name="They score when laid down").check()
    if not scripts:
        press(page, "Show the boxes for this choice")
    expect(group(page, "Red threes played").get_by_role("textbox")).to_have_value("100")
    press(page, "Save these rules")
    assert score_of(api, page, entry) == -100


def test_a_closed_fold_never_shows_an_old_value(page):
    page.goto("/rules/classic/edit")
    assert_accessible(page)
    values = page.locator("#values-books")
    for points, is_offline, shown in ((600, False, "Clean books 600"), (800, True, "Changed")):
        page.context.set_offline(is_offline)
        unfold(page, "Books")
        type_in(group(page, "Clean books"), "Points", points)
        fold(page, "Books")
        expect(values).to_contain_text(shown)
    page.context.set_offline(False)
    page.reload()
    expect(values).to_contain_text("Clean books 800")


@pytest.mark.parametrize(
    ("size", "text"), [(SMALL_PHONE, 1), (SMALL_PHONE, 2), ({"width": 667, "height": 331}, 2)]
)
def test_an_error_opens_its_fold_and_is_in_view(page, size, text):
    page.set_viewport_size(size)
    page.goto("/rules/classic/edit")
    enlarge_text(page, text)
    unfold(page, "Card values")
    type_in(page, "Joker", None)
    fold(page, "Card values")
    tap(page, "Save these rules")
    link = page.get_by_role("alert").get_by_role("link")
    expect(link).to_be_in_viewport()
    expect(page.get_by_label("Joker", exact=True)).to_be_visible()
    link.click()
    expect(page.get_by_label("Joker", exact=True)).to_be_in_viewport(ratio=1)


def test_a_link_to_the_notes_opens_them(page):
    page.goto("/rules/classic/edit#notes")
    expect(page.get_by_label("Table notes")).to_be_in_viewport()
