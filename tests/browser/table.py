"""What a scorekeeper does on the game page."""

from uuid import uuid4

from playwright.sync_api import expect

SMALL_PHONE = {"width": 375, "height": 553}  # what Safari leaves of an iPhone SE's screen
SIDEWAYS = {"width": 667, "height": 331}

# Whether the page, or any part of it, is too tall to be seen whole.
SCROLLS = "[...document.querySelectorAll('html, main, .scrolls')].some(e => e.scrollHeight > e.clientHeight)"

# Seven books, four bonuses and three penalties.
FOURTEEN_LINES = {
    "based_on": "remastered-teams",
    "lines": {
        "sevens_books": {"label": "Books of sevens", "kind": "book", "points": 3000, "to_go_out": 1},
        "fives_books": {"label": "Books of fives", "kind": "book", "points": 2000},
        "aces": {"label": "Books of aces", "kind": "book", "points": 1000},
        "runs": {"label": "Runs", "kind": "book", "points": 2500},
        "concealed": {"label": "Went out concealed", "kind": "bonus", "points": 200},
    },
}


def start(api, rules="remastered-teams", sides=("Us", "Them")):
    sides = [side if isinstance(side, dict) else {"name": side} for side in sides]
    return api.post("/api/v1/games", data={"rules": rules, "sides": sides}).json()


def stored(api, game):
    return api.get(f"/api/v1/games/{game['key']}").json()


def stored_totals(api, game):
    return [side["total"] for side in stored(api, game)["sides"]]


def save_elsewhere(api, game, number, *entries, revision=0, first_side=0, partial=False):
    items = [
        {"side": side, "revision": revision, "entry": entry, "partial": partial}
        for side, entry in enumerate(entries, first_side)
    ]
    body = {"submission": uuid4().hex, "entries": items, "accept_warnings": True}
    assert api.put(f"/api/v1/games/{game['key']}/rounds/{number}", data=body).ok


def visit(page, game, key="key"):
    page.goto(f"/games/{game[key]}")
    expect(page.locator("#table .screen")).to_be_visible()
    return page


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).tap()


def tab(page, name):
    page.get_by_role("link", name=name, exact=True).tap()


def tile(page, key):
    return page.locator(f"#tile-{key}")


def value(page, key):
    return tile(page, key).locator(".value b")


def side_tab(page, side):
    return page.locator(f".tab.side{side}")


def show_lines(page):
    """Where the screen shows one question at a time, turns to the list of sides and lines."""
    if page.locator("#count.split").count():
        page.get_by_role("button", name="All lines").dispatch_event("click")


def enter(page, side, **texts):
    """Types on one side's tiles, with a hardware keyboard."""
    page.locator("#count.screen").wait_for()
    if page.locator("#who").count():
        page.locator("#who > button").dispatch_event("click")  # nobody went out
    show_lines(page)
    side_tab(page, side).dispatch_event("click")
    for key, text in texts.items():
        show_lines(page)
        if not tile(page, key).count():
            tile(page, "else").dispatch_event("click")
        tile(page, key).dispatch_event("click")
        page.keyboard.type(str(text))


def count(page, number, *melded):
    """Starts counting the round, and types each side's melded points. None leaves a side alone."""
    if not page.locator("#count.screen").count():
        press(page, f"Count round {number}")
    for side, points in enumerate(melded):
        if points is not None:
            enter(page, side, melded_points=points)


def finish(page):
    """Goes on through the pad until it has been asked to save."""
    for _ in range(100):
        if not page.locator("#go").count():
            page.get_by_role("button", name="Keep counting").dispatch_event("click")
        is_last = page.locator("#go").inner_text().startswith("Save")
        page.locator("#go").dispatch_event("click")
        if is_last:
            return
    raise AssertionError("The pad never offers to save.")


def save(page, number, *melded):
    count(page, number, *melded)
    finish(page)
    expect(page.locator("#count.screen")).to_have_count(0)


def correct(page, number, *melded):
    tab(page, "Sheet")
    press(page, f"Correct round {number}")
    save(page, number, *melded)


def expect_totals(page, *totals):
    expect(page.locator(".totals .figure")).to_have_text(list(totals))


def expect_sent(page):
    outboxes = "Object.keys(localStorage).filter(it => it.endsWith('.ledger')).map(it => localStorage[it])"
    page.wait_for_function(f"() => {outboxes}.every(it => !JSON.parse(it).outbox.length)")
