"""Counting explains itself to someone who has read nothing, and forgives an unsteady finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import enlarge_text
from tests.browser.table import (
    SIDEWAYS,
    SMALL_PHONE,
    correct,
    enter,
    expect_sent,
    expect_totals,
    finish,
    press,
    save,
    save_elsewhere,
    start,
    stored,
    tab,
    tile,
    value,
    visit,
)

NOBODY = "Nobody: the draw pile ran out"
KEY_BOXES = "keys => keys.map(key => key.getBoundingClientRect().toJSON())"


def tap_twice(page, name, pause, across=0.5):
    """Taps the same spot again, whatever is there by then."""
    button = page.get_by_role("button", name=name, exact=True)
    button.tap(trial=True)
    box = button.bounding_box()
    spot = {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] / 2}
    if pause:
        page.touchscreen.tap(**spot)
        page.wait_for_timeout(pause)
        page.touchscreen.tap(**spot)
    else:
        page.mouse.dblclick(**spot)


def questions_asked(page):
    """Taps Next through one side, and returns each question."""
    questions = [page.locator("#prompt .asked").inner_text()]
    while page.locator("#go").inner_text().strip() == "Next":
        page.keyboard.press("Enter")
        questions.append(page.locator("#prompt .asked").inner_text())
    return [question.removeprefix("Us: ").strip("? ") for question in questions]


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("remastered-teams", ["Clean books", "Dirty books", "Red threes played"]),
        ("red-black", ["Red piles", "Black piles", "Red threes held"]),
        ("classic", ["Clean books", "Dirty books", "Wild books", "Red threes played"]),
        (
            {
                "based_on": "pennies",
                "lines": {"wild_books": {"to_go_out": 0}, "sevens_books": {"to_go_out": 0}},
            },
            ["Clean books", "Dirty books", "Books of sevens", "Red threes played"],
        ),
    ],
)
def test_the_lines_that_the_rules_make_common_are_asked_and_the_rest_are_folded(api, page, rules, lines):
    press(visit(page, start(api, rules)), "Count round 1", "Us")
    expect(tile(page, "black_threes_held")).to_have_count(0)
    assert questions_asked(page) == [*lines, "Points melded", "Points left in hand"]


def test_a_common_line_that_was_jumped_over_is_asked_before_leaving_the_side(api, page):
    press(visit(page, start(api, "red-black")), "Count round 1", "Us", "2", "2")
    enter(page, 0, melded_points=600, held_points=45)
    assert questions_asked(page) == ["Points left in hand", "Red threes held"]


def test_a_line_that_the_table_has_used_gets_a_tile(api, page, game):
    save_elsewhere(api, game, 1, {}, {"black_threes_held": 1})
    press(page, "Count round 2", "Us")
    expect(tile(page, "black_threes_held")).to_be_visible()
    expect(tile(page, "red_threes_held")).to_have_count(0)


@pytest.mark.parametrize(
    ("rules", "packets"), [("classic", "hand and foot"), ("knee", "hand, knee and foot")]
)
def test_the_points_say_what_to_add_up(api, page, rules, packets):
    press(visit(page, start(api, rules)), "Count round 1", "Us")
    enter(page, 0, melded_points=5)
    expect(page.locator("#prompt")).to_contain_text("Include the cards in books")
    press(page, "Next")
    expect(page.locator("#prompt")).to_contain_text(f"points, not cards, in the {packets}")


@pytest.mark.parametrize("times", [1, 2])
def test_by_card_asks_how_many_of_each_value(api, page, game, times):
    enlarge_text(page, times)
    press(page, "Count round 1", NOBODY, "1", "Next", "Next", "+100", "By card", "Add cards to it")
    press(page, *"12", "Next")
    expect(page.locator("#prompt")).to_contain_text("How many 8s to Kings?")
    press(page, *"34", "Back", "0", "Next", "Next", "Back", "4", "Next", "2", "Done", "Next", "By card")
    tap_twice(page, "3", pause=0)
    expect(page.locator("#cards-5, #answer")).to_contain_text("3 −15")
    page.reload()
    press(page, "Next", "Next", "Next", "1", "Done")
    expect(page.get_by_role("button", name="Anything else?")).to_be_visible()
    press(page, "Next team", "Save Us only")
    expect_sent(page)
    entry = {"clean_books": 1, "melded_points": 100 + 12 * 5 + 30 * 10 + 4 * 20 + 2 * 50, "held_points": 65}
    assert stored(api, game)["sides"][0]["rounds"][0]["entry"] == entry


def test_a_recount_by_card_replaces_the_old_figure_if_asked_to(page, game):
    save(page, 1, 100, 200)
    tab(page, "Sheet")
    press(page, "Correct round 1", "Points melded 100", "By card", "Count them all again")
    press(page, "5", "Next", "8", "Next", "Next", "Done", "Save round 1")
    expect_totals(page, "105", "200")


def test_books_are_retyped_in_the_order_of_their_tiles(page, game):
    press(page, "Count round 1", NOBODY, *"230", "Clean 2 +1,400", *"32")
    expect(page.locator(".tile .value b")).to_have_text(["3", "2", "0", "–", "–"])


def test_a_count_goes_on_from_the_single_cursor_that_phones_once_stored(page, game):
    press(page, "Count round 1", NOBODY, "2", "Next", "Next", *"68")
    page.evaluate("""() => { const key = Object.keys(localStorage).find(it => it.endsWith('.cursor-1'))
      const { round, side, start, taps, resume, asked } = JSON.parse(localStorage[key])
      localStorage.removeItem(key)
      localStorage[key.slice(0, -2)] = JSON.stringify(
        { round, side, start, taps, resume, asked, key: 'melded_points', passed: [], byCard: false }) }""")
    page.reload()
    press(page, "5")
    expect(value(page, "melded_points")).to_have_text("685")


def test_nobody_would_lead_until_every_side_is_counted(page, game):
    press(page, "Count round 1", NOBODY)
    for keys in ("100500\n45", "\n1", "00300\n"):
        page.keyboard.type(keys)
        expect(page.locator("#forecast")).to_have_text("Counting round 1")
    page.keyboard.type("5")
    expect(page.locator("#forecast")).to_have_text("Us would lead by 160")


def test_who_went_out_shows_both_partners(api, page):
    sides = [
        {"name": "Us", "players": ["Ruth", "Walt"]},
        {"name": "Josephine Baxter & Bartholomew Lee", "players": ["Josephine Baxter", "Bartholomew Lee"]},
    ]
    press(visit(page, start(api, sides=sides)), "Count round 1")
    expect(page.locator("#who .answers button")).to_have_text(
        ["Us Ruth & Walt", "Josephine B. & Bartholomew L."]
    )


@pytest.mark.parametrize(("line", "key"), [("Wrong meld", "wrong_melds"), ("Perfect deal", "perfect_deals")])
@pytest.mark.parametrize("across", [0.5, 0.9], ids=["in the middle", "where Undo appears"])
def test_a_slow_second_tap_asks_before_noting_another(api, page, game, line, key, across):
    def noted():
        expect_sent(page)
        return stored(api, game)["sides"][0]["rounds"][0]["entry"]

    tap_twice(page, f"{line} for Us", pause=600, across=across)
    press(page, "No, keep 1")
    assert noted() == {key: 1}
    press(page, f"{line} for Us: 1", "Yes, make it 2")
    assert noted() == {key: 2}


def test_the_meld_tab_asks_before_a_second_penalty_too(page, game):
    press(page, "Wrong meld for Us")
    tab(page, "Meld")
    press(page, "Check my melds", *"444", "Penalty for Us", "No, keep 1")
    expect(page.locator(".note.has")).to_contain_text("1−500")


def test_a_bounce_does_not_spill_into_the_next_tile(page, game):
    press(page, "Count round 1", NOBODY)
    for name in ("2", "Next", "1"):
        tap_twice(page, name, pause=0)
    press(page, "3")
    tap_twice(page, "0", pause=0)  # in points, a digit may be meant twice
    expect(page.locator(".tile .value b")).to_have_text(["2", "–", "1", "300", "–"])


def test_after_fixing_another_round_the_same_tile_goes_on(page, game):
    save(page, 1, 100, 200)
    press(page, "Count round 2", NOBODY)
    page.keyboard.type("000500\n5\n00068")
    press(page, "Score")
    correct(page, 1, 150)
    press(page, "Count round 2", "5")
    expect(value(page, "melded_points")).to_have_text("685")
    finish(page)
    expect_totals(page, "645", "885")


@pytest.mark.parametrize("ending", ["counted", "ended early"])
def test_a_phone_that_only_said_who_went_out_comes_to_the_rematch(api, new_phone, ending):
    game = start(api, {"based_on": "classic", "rounds": 2})
    save_elsewhere(api, game, 1, {"total": 5}, {"total": 10})
    host, guest = visit(new_phone(), game), visit(new_phone(), game)
    press(guest, "Count round 2", "Them")
    if ending == "counted":
        save_elsewhere(api, game, 2, {"total": 5}, {"total": 10})
    else:
        api.post(f"/api/v1/games/{game['key']}/end")
    expect(guest.locator("#result")).to_be_visible()
    press(host, "Rematch", "Same partners")
    expect_totals(guest, "0", "0")


@pytest.mark.parametrize("rules", ["classic", {"based_on": "red-black", "minimum_meld": 180}])
def test_the_empty_meld_tab_shows_an_example_that_opens(api, page, rules):
    tab(visit(page, start(api, rules)), "Meld")
    example = page.locator("#melds .face").all_inner_texts()
    points = page.locator("#example").inner_text().strip(":").split()[-1]
    press(page, "Check my melds", *(card.strip() for card in example))
    expect(page.locator("#verdict h1")).to_have_text(f"Opens with {points}")


@pytest.mark.parametrize("window", [SMALL_PHONE, SIDEWAYS])
@pytest.mark.parametrize("times", [1, 1.5, 2])
def test_keys_never_move(page, game, window, times):
    page.set_viewport_size(window)
    enlarge_text(page, times)
    tab(page, "Meld")
    keys = page.locator(".ranks button")
    boxes = keys.evaluate_all(KEY_BOXES)
    page.context.set_offline(True)
    expect(page.locator("#status")).to_be_visible()
    for index in [9] * 3 + [12] * 2 + [6] * 10:
        keys.nth(index).tap()
        assert keys.evaluate_all(KEY_BOXES) == boxes

    tab(page, "Score")
    press(page, "Count round 1", "Us")
    keys = page.locator(".keys > *")
    boxes = keys.evaluate_all(KEY_BOXES)
    for key in "23299999+5\n45\n1":
        page.keyboard.type(key)
        assert keys.evaluate_all(KEY_BOXES) == boxes


def test_at_large_text_a_correction_starts_from_the_list_of_lines(api, page, game):
    save_elsewhere(api, game, 1, {"melded_points": 100}, {"melded_points": 200})
    expect_totals(page, "100", "200")
    enlarge_text(page, 2)
    tab(page, "Sheet")
    press(page, "Correct round 1", "Them +200 New total 200", "Points melded 200", *"250", "Save round 1")
    expect_totals(page, "100", "250")
