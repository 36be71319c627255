import json
import logging
import select
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from scorekeeper.web import guards
from scorekeeper.web.games import game_api
from scorekeeper.web.server import connection_limit, listen, make_server
from tests.calls import new_game
from tests.servers import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("server") / "instance", SCOREKEEPER_TRUSTED_PROXY="127.0.0.1"
    ) as server:
        yield server


def test_unchanged_polls_share_one_connection(server):
    game = server.new_game()
    unchanged = {"If-None-Match": f'"{game["version"]}"'}
    with server.connect() as connection:
        for headers, closes in [(unchanged, False)] * 3 + [(unchanged | {"Connection": "close"}, True)]:
            connection.request("GET", f"/api/v1/games/{game['key']}", headers=headers)
            response = connection.getresponse()
            assert (response.status, response.read(), response.will_close) == (304, b"", closes)


def test_stalled_phones_do_not_hold_up_a_save(server):
    with ExitStack() as stack:
        for _ in range(150):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(b"GET /hea")
        assert server.save_total(server.new_game()["key"], 5, "a")[0] == 200


def test_a_body_of_any_size_is_refused_in_json(server):
    refusal = 413, {"errors": [{"field": None, "message": guards.TOO_LARGE}], "warnings": []}
    assert server.call("POST", "/api/v1/games", " " * 5_000_000) == refusal
    assert server.call("POST", "/api/v1/games", headers={"Content-Length": str(10**10)}) == refusal
    with server.connect() as connection:
        connection.request("POST", "/api/v1/games", iter([b" " * guards.MAX_BODY] * 2))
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
    monkeypatch.setattr(game_api.games, "find_game", fail)
    app.config["PROPAGATE_EXCEPTIONS"] = past_flask
    server = make_server(app, listen("127.0.0.1", 0))
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    with closing(HTTPConnection("127.0.0.1", server.effective_port, timeout=30)) as connection:
        connection.request("GET", f"/api/v1/games/{key}")
        assert connection.getresponse().status == 500
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(server.close)
    thread.join(30)
    assert (logger, logging.ERROR) in [(record.name, record.levelno) for record in caplog.records]
    assert "/api/v1/games/KEY" in caplog.text and "No luck with KEY" in caplog.text
    assert key not in caplog.text


def test_without_poll_connections_fit_select(monkeypatch):
    monkeypatch.delattr(select, "poll", raising=False)
    assert connection_limit() < 512


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
@pytest.mark.parametrize(("hard", "expected"), [(256, "156 256"), (2048, "1000 2048")])
def test_connections_fit_the_limit_on_open_files(hard, expected):
    script = (
        f"from resource import *; setrlimit(RLIMIT_NOFILE, (256, {hard}))\n"
        "from scorekeeper.web.server import connection_limit\n"
        "print(connection_limit(), getrlimit(RLIMIT_NOFILE)[0])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == expected
