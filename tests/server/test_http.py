import json
import logging
import select
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from scorekeeper.server.http import connection_limit
from scorekeeper.web.games import api
from scorekeeper.web.support import request_limits
from tests.helpers.calls import new_game
from tests.helpers.servers import Server, connection_to


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("server") / "instance", SCOREKEEPER_TRUSTED_PROXY="127.0.0.1"
    ) as server:
        yield server


@pytest.mark.own_app
def test_a_long_reply_needs_no_room_on_the_disk(app, monkeypatch, tmp_path):
    app.add_url_rule("/long", "long", lambda: bytes(5_000_000))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "nowhere"))
    with connection_to(app) as connection:
        connection.request("GET", "/long")
        assert len(connection.getresponse().read()) == 5_000_000


def test_stalled_phones_do_not_hold_up_a_save(server):
    half_an_upload = b"POST /api/v1/games HTTP/1.1\r\nHost: hall.test\r\nContent-Length: 999\r\n\r\n{"
    with ExitStack() as stack:
        for sent in [b"GET /hea", half_an_upload] * 75:
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(sent)
        assert server.save_total(server.new_game()["key"], 5, "a")[0] == 200


def test_a_silent_connection_is_closed_and_makes_room_for_the_next(app):
    settings = {"connection_limit": 3, "channel_timeout": 1, "cleanup_interval": 1}  # two are waitress's own
    with (
        connection_to(app, **settings) as waiting,
        socket.create_connection((waiting.host, waiting.port), timeout=30) as silent,
    ):
        waiting.request("GET", "/healthz")
        assert waiting.getresponse().status == 200
        silent.setblocking(False)
        assert silent.recv(1) == b""


def test_phones_that_come_and_go_are_each_answered(server):
    def visit(number):
        with socket.create_connection(("127.0.0.1", server.port)) as leaving:
            leaving.sendall(b"GET /healthz HTTP/1.1\r\nHost: hall.test\r\n\r\n"[: number % 50])
        return server.call("GET", "/healthz")[0]

    with ThreadPoolExecutor(8) as phones:
        assert set(phones.map(visit, range(400))) == {200}


def test_a_large_body_is_refused_in_json_and_a_huge_one_before_it_is_sent(server):
    refusal = 413, {"errors": [{"field": None, "message": request_limits.TOO_LARGE}], "warnings": []}
    assert server.call("POST", "/api/v1/games", " " * 5_000_000) == refusal
    assert server.call("POST", "/api/v1/games", headers={"Content-Length": str(10**10)})[0] == 413
    with server.connect() as connection:
        connection.request("POST", "/api/v1/games", iter([b" " * request_limits.MAX_BODY] * 2))
        response = connection.getresponse()
        assert (response.status, json.load(response)) == refusal


def test_a_trusted_proxys_headers_reach_the_app(server):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.example"}
    _, game = server.call("GET", f"/api/v1/games/{server.new_game()['key']}", headers=headers)
    assert game["url"].startswith("https://cards.example/games/")


@pytest.mark.parametrize(("past_flask", "logger"), [(False, "scorekeeper"), (True, "waitress")])
def test_a_fault_is_logged_without_the_key(app, client, monkeypatch, caplog, past_flask, logger):
    def fail(key):
        raise RuntimeError(f"No luck with {key}")

    key = new_game(client)["key"]
    monkeypatch.setattr(api, "find_game", fail)
    app.config["PROPAGATE_EXCEPTIONS"] = past_flask
    with connection_to(app) as connection:
        connection.request("GET", f"/api/v1/games/{key}")
        assert connection.getresponse().status == 500
    assert (logger, logging.ERROR) in [(record.name, record.levelno) for record in caplog.records]
    assert "/api/v1/games/KEY" in caplog.text and "No luck with KEY" in caplog.text
    assert key not in caplog.text


def test_without_poll_connections_fit_select(monkeypatch):
    monkeypatch.delattr(select, "poll", raising=False)
    assert connection_limit() < 512


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
@pytest.mark.parametrize(("hard", "expected"), [(256, "156 256"), (4096, "2000 4096")])
def test_connections_fit_the_limit_on_open_files(hard, expected):
    script = (
        f"from resource import *; setrlimit(RLIMIT_NOFILE, (256, {hard}))\n"
        "from scorekeeper.server.http import connection_limit\n"
        "print(connection_limit(), getrlimit(RLIMIT_NOFILE)[0])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == expected
