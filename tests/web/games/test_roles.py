"""Every route of a game, tried as scorer, watcher and stranger."""

from io import BytesIO

import pytest
import segno
from pypdf import PdfReader

from tests.helpers.calls import new_game, play, post_form

# Refused to a watcher even to read, because they hold the scoring link or only lead to a change.
FOR_SCORERS = (
    "score.svg",
    "/end",
    "/final-totals",
    "/names",
    "/new-partners",
    "/links",
    "/delete",
    "/rules/edit",
    "/rules/change",
    "/meeting",
    "/record",
)
BODY = {"submission": "s", "entries": [{"side": 0, "revision": 0, "entry": {}}]}


@pytest.fixture
def game(client):
    return play(client, new_game(client)["key"], (100, 200))


def routes(app, game, key):
    adapter = app.url_map.bind("localhost")
    values = {"key": key, "number": 2, "version": game["version"], "seen": game["version"]}
    found = [
        (
            method,
            adapter.build(rule.endpoint, {name: (values | {"link": link})[name] for name in rule.arguments}),
        )
        for rule in app.url_map.iter_rules()
        if "/games/<key:key>" in rule.rule
        for method in rule.methods - {"HEAD", "OPTIONS"}
        for link in ("score", "watch")
    ]
    assert len(set(found)) > 25
    return sorted(set(found))


def call(client, method, path):
    if method == "POST" and not path.startswith("/api/"):
        return post_form(client, path, {"s0-_revision": "0", "s1-_revision": "0", "rules": "classic"})
    if method == "PUT":
        return client.put(path, json={"totals": [1, 2]} if path.endswith("totals") else BODY)
    return client.open(path, method=method, query_string={"q": "wilds", "rules": "classic"})


def contents(response):
    if response.mimetype != "application/pdf":
        return f"{response.headers}{response.text}"
    pages = PdfReader(BytesIO(response.data)).pages
    return str(
        [(page.extract_text(), [note.get_object() for note in page.annotations or ()]) for page in pages]
    )


def test_a_scorer_is_let_in_everywhere(app, client, game):
    for index in range(len(routes(app, game, "k"))):
        fresh = play(client, new_game(client)["key"], (100, 200))
        method, path = routes(app, fresh, fresh["key"])[index]
        response = call(client, method, path)
        if path.endswith("/meeting"):
            assert response.status_code == 404 and "not part of a league" in response.text
            continue
        # 400 or 422 is a form left empty; 503 is a PDF without Pango.
        assert response.status_code in ((200, 503) if method == "GET" else (200, 303, 400, 422)), (
            method,
            path,
        )


def test_a_watcher_changes_nothing_and_never_sees_the_scoring_key(app, game):
    watcher = app.test_client()
    for method, path in routes(app, game, game["watch_key"]):
        response = call(watcher, method, path)
        refused = method != "GET" or path.endswith(FOR_SCORERS)
        assert response.status_code in ((403,) if refused else (200, 503)), (method, path)
        assert game["key"] not in contents(response), path
    assert game["key"] not in watcher.get("/").text
    assert watcher.get(f"/api/v1/games/{game['key']}").json == game


def test_each_qr_code_holds_its_own_link(client, game):
    for link, url in (("score", game["url"]), ("watch", game["watch_url"])):
        drawing = segno.make(url, error="m").svg_inline().split(' d="')[-1]
        assert drawing in client.get(f"/games/{game['key']}/{link}.svg").text


def test_a_stranger_finds_nothing(app, client, game):
    for method, path in routes(app, game, "a" * 26):
        assert call(client, method, path).status_code == 404, (method, path)


def test_no_form_is_taken_without_its_token(app, client, game):
    for method, path in routes(app, game, game["key"]):
        if method == "POST" and not path.startswith("/api/"):
            assert client.post(path).status_code == 400, path
    assert client.post("/games/new", data={"rules": "classic"}).status_code == 400
