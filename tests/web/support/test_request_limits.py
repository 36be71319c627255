import io
from ipaddress import ip_network

from limits import RateLimitItemPerHour

from scorekeeper.web.support import request_limits
from tests.helpers.calls import new_game, play, post_form


def test_a_large_body_or_file_is_refused(client):
    refused = client.post("/api/v1/games", data=b" " * (request_limits.MAX_BODY + 1))
    assert (refused.status_code, refused.json["errors"][0]["message"]) == (413, request_limits.TOO_LARGE)
    assert client.post("/api/v1/games", data=b" " * request_limits.MAX_BODY).status_code == 400
    file = io.BytesIO(b" " * request_limits.MAX_UPLOAD), "big.csv"
    assert post_form(client, "/games/new", {"file": file}).status_code == 413


def test_creations_are_limited_by_address_and_scoring_is_not(make_app, monkeypatch):
    monkeypatch.setattr(request_limits, "CREATIONS", RateLimitItemPerHour(2))
    client = make_app(trusted_proxies=(ip_network("127.0.0.1"),)).test_client()
    key, _ = (new_game(client)["key"] for _ in range(2))
    body = {"rules": "classic", "sides": [{"name": "Us"}, {"name": "Them"}]}
    assert client.post("/api/v1/games", json=body).status_code == 429
    assert (
        client.post("/api/v1/games", json=body, headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 201
    )
    assert play(client, key, (1, 2))["round"] == 2
