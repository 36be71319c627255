import re
from datetime import UTC, datetime, timedelta
from ipaddress import ip_network

import pytest

from scorekeeper.web.support import urls
from tests.helpers.calls import new_game

FORWARDED = {
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "cards.example",
    "X-Forwarded-For": "192.0.2.7",
}
PROXY = (ip_network("127.0.0.1"),)


def link_seen(app, **request):
    client = app.test_client()
    key = new_game(client)["key"]
    return client.get(f"/api/v1/games/{key}", **request).json["url"].removesuffix(f"/games/{key}")


@pytest.mark.parametrize(
    ("trusted", "peer", "link"),
    [
        ((), "127.0.0.1", "http://inner:8000"),
        (PROXY, "192.0.2.9", "http://inner:8000"),
        (PROXY, "127.0.0.1", "https://cards.example"),
        (PROXY, "::ffff:127.0.0.1", "https://cards.example"),
    ],
)
def test_only_a_trusted_proxy_is_believed(make_app, trusted, peer, link):
    request = {"base_url": "http://inner:8000", "headers": FORWARDED, "environ_base": {"REMOTE_ADDR": peer}}
    assert link_seen(make_app(trusted_proxies=trusted), **request) == link


@pytest.mark.parametrize(
    ("everywhere", "host", "link"),
    [
        (True, "localhost:8000", "http://192.168.1.20:8000"),
        (True, "[::1]:8000", "http://192.168.1.20:8000"),
        (True, "127.0.1.1", "http://192.168.1.20"),
        (True, "localhost.example", "http://localhost.example"),
        (False, "127.0.0.1:8000", "http://127.0.0.1:8000"),
    ],
)
def test_links_made_on_the_laptop_suit_phones(app, monkeypatch, everywhere, host, link):
    monkeypatch.setattr(urls, "lan_address", lambda: "192.168.1.20")
    app.config["ON_ALL_INTERFACES"] = everywhere
    assert link_seen(app, headers={"Host": host}) == link


@pytest.mark.parametrize("passed_on", ["/club/cards", ""], ids=["prefix passed on", "prefix cut off"])
def test_every_link_stays_under_the_prefix(make_app, passed_on):
    client = make_app(public_url="https://example.org/club/cards").test_client()
    game = new_game(client)
    assert game["url"] == f"https://example.org/club/cards/games/{game['key']}"
    for path in ("", "/games/new", f"/games/{game['key']}", "/rules", "/rules/classic", "/leagues/new"):
        page = client.get(f"{passed_on}{path}" or "/")
        found = re.findall(r'="(/[^"]*)"', page.text)
        assert page.status_code == 200 and found
        assert [link for link in found if not link.startswith("/club/cards/")] == []


@pytest.mark.parametrize("secure", [False, True])
def test_cookies_keep_to_the_prefix_and_are_secure_on_https_alone(make_app, secure):
    client = make_app(public_url="https://example.org/cards", trusted_proxies=PROXY).test_client()
    headers = {"X-Forwarded-Proto": "https"} if secure else {}
    paths = ("/cards/games/new", f"/cards/games/{new_game(client)['key']}")
    cookies = [
        line for path in paths for line in client.get(path, headers=headers).headers.getlist("Set-Cookie")
    ]
    assert {cookie.split("=")[0] for cookie in cookies} >= {"scorekeeper", "scorekeeper_games"}
    for cookie in cookies:
        parts = cookie.split("; ")
        assert ("Path=/cards" in parts, "HttpOnly" in parts, "Secure" in parts) == (True, True, secure)


@pytest.mark.parametrize("undated", [False, True], ids=["new phone", "cookie from an earlier release"])
def test_a_form_can_be_sent_after_the_browser_restarts(app, client, undated):
    if undated:
        cookie = app.session_interface.get_signing_serializer(app).dumps({"csrf_token": "0" * 40})
        client.set_cookie("scorekeeper", cookie)
    key = new_game(client)["key"]
    token = re.search(r'name="csrf_token" value="([^"]+)"', client.get(f"/games/{key}/delete").text)[1]
    cookie = client.get_cookie("scorekeeper")
    assert cookie.expires > datetime.now(UTC) + timedelta(days=365)

    restarted = app.test_client()
    assert restarted.post(f"/games/{key}/delete", data={"csrf_token": token}).status_code == 400
    restarted.set_cookie("scorekeeper", cookie.value)
    assert restarted.post(f"/games/{key}/delete", data={"csrf_token": token}).status_code in (302, 303)
