"""What a player does in the rules editor."""

import re


def unfold(page, title):
    """Opens the section with this heading, unless it is open."""
    summary = page.locator("summary").filter(has_text=re.compile(f"^{title}"))
    if summary.locator("..").get_attribute("open") is None:
        summary.click()


def press(scope, name):
    page = getattr(scope, "page", scope)
    with page.expect_navigation():
        scope.get_by_role("button", name=name, exact=True).click()


def tap(page, name):
    """With scripts, where a form is answered in place."""
    page.get_by_role("button", name=name, exact=True).click()


def type_in(scope, label, number):
    text = "" if number is None else str(abs(number))  # digits alone, as on a number pad
    scope.get_by_role("textbox", name=label, exact=True).last.fill(text)


def group(scope, name):
    return scope.get_by_role("group", name=name, exact=True)


def save_round(api, key, number, *entries):
    entries = [{"side": side, "revision": 0, "entry": entry} for side, entry in enumerate(entries)]
    response = api.put(
        f"/api/v1/games/{key}/rounds/{number}", data={"submission": f"{number}", "entries": entries}
    )
    assert response.ok, response.text()
    return response.json()


def start_game(api, rules):
    return api.post(
        "/api/v1/games", data={"rules": rules, "sides": [{"name": "Us"}, {"name": "Them"}]}
    ).json()
