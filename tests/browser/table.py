"""What a scorekeeper does on the game page."""

from uuid import uuid4

from playwright.sync_api import expect


def start(api, rules="remastered-teams", sides=("Us", "Them")):
    sides = [side if isinstance(side, dict) else {"name": side} for side in sides]
    return api.post("/api/v1/games", data={"rules": rules, "sides": sides}).json()


def stored(api, game):
    return api.get(f"/api/v1/games/{game['key']}").json()


def stored_totals(api, game):
    return [side["total"] for side in stored(api, game)["sides"]]


def save_elsewhere(api, game, number, *entries, revision=0, first_side=0):
    items = [{"side": side, "revision": revision, "entry": it} for side, it in enumerate(entries, first_side)]
    body = {"submission": uuid4().hex, "entries": items, "accept_warnings": True}
    assert api.put(f"/api/v1/games/{game['key']}/rounds/{number}", data=body).ok


def visit(page, game, key="key"):
    page.goto(f"/games/{game[key]}")
    expect(page.locator("body.scripted")).to_be_visible()
    return page


def field(page, label, side):
    return page.get_by_label(f"{label}, {side}", exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tab(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def melded(page, **points):
    for side, text in points.items():
        field(page, "Cards melded", side).fill(str(text))


def save(page, number, **points):
    melded(page, **points)
    press(page, f"Save round {number}")


def expect_totals(page, *totals):
    expect(page.locator(".totals b")).to_have_text(list(totals))
