"""The Caddyfiles in the docs, under a real Caddy on loopback."""

import json
import re
import shutil
import socket
import sqlite3
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from http.client import HTTPException, HTTPSConnection

import pytest

from tests.helpers.needs import skip_for_lack
from tests.helpers.papers import require_pango
from tests.helpers.proxy import FOR_COMPOSE, FOR_GRANIAN, IN_THE_MANUAL, caddy
from tests.helpers.servers import GranianServer, Server, free_port

pytestmark = pytest.mark.slow


@contextmanager
def behind_caddy(caddyfile, port, server, folder):
    """Yields a function that opens an HTTPS connection to Caddy."""
    if not shutil.which("caddy"):
        skip_for_lack("Caddy is not installed.")

    def connect():
        trust = ssl.create_default_context(cafile=next(folder.rglob("root.crt")))
        return closing(HTTPSConnection("localhost", port, context=trust, timeout=60))

    with caddy(caddyfile, f"localhost:{port}", server, folder):
        for _ in range(600):  # until it has made its certificate
            with suppress(OSError, StopIteration):
                get(connect, "/")
                break
            time.sleep(0.1)
        yield connect


def get(connect, path):
    with connect() as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response, response.read().decode(errors="replace")


@contextmanager
def dying_in_mid_answer(port):
    """In the app's place. Caddy logs this, as it does a phone that drops off the Wi-Fi in mid-answer."""

    def answer():
        connection, _ = listener.accept()
        with connection:
            connection.recv(65_536)
            connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\nHalf")

    with socket.create_server(("127.0.0.1", port)) as listener, ThreadPoolExecutor(1) as thread:
        listener.settimeout(60)
        thread.submit(answer)
        yield


@pytest.mark.parametrize(
    ("caddyfile", "prefix"), [(IN_THE_MANUAL, "/cards"), (FOR_COMPOSE, "")], ids=["manual", "compose"]
)
def test_caddy_serves_the_app_over_https_and_logs_no_key(instance, tmp_path, caddyfile, prefix):
    port = free_port()
    public = f"https://localhost:{port}{prefix}"
    server = Server(instance, SCOREKEEPER_PUBLIC_URL=public, SCOREKEEPER_TRUSTED_PROXY="127.0.0.1")
    with server, behind_caddy(caddyfile, port, server, tmp_path) as connect:
        ask = partial(get, connect)
        key = server.new_game()["key"]
        assert json.loads(ask(f"{prefix}/api/v1/games/{key}")[1])["url"] == f"{public}/games/{key}"
        response, page = ask(f"{prefix}/games/{key}")
        assert "; Secure" in response.getheader("Set-Cookie")
        assert {
            ask(asset)[0].status for asset in re.findall(r'(?:src|href)="([^"]*/static/[^"]+)"', page)
        } == {200}
        server.kill()
        assert ask(f"{prefix}/games/{key}")[0].status == 502
        with dying_in_mid_answer(server.port), pytest.raises((OSError, HTTPException)):
            ask(f"{prefix}/games/{key}")
    log = (tmp_path / "caddy.log").read_text()
    assert "aborting with incomplete response" in log and key not in log


def test_granian_behind_caddy_outlasts_stalled_uploads_and_backs_up_as_it_stops(instance, tmp_path):
    require_pango()
    port = free_port()
    public = f"https://localhost:{port}/cards"
    server = GranianServer(instance, SCOREKEEPER_PUBLIC_URL=public, SCOREKEEPER_TRUSTED_PROXY="127.0.0.1")
    with server, behind_caddy(FOR_GRANIAN, port, server, tmp_path) as connect, ExitStack() as stalled:
        for _ in range(100):  # more than all its workers have threads
            upload = stalled.enter_context(connect())
            upload.request("POST", "/cards/api/v1/games", b"{", {"Content-Length": "999"})
        key = server.new_game()["key"]
        assert server.save_total(key, 5, "a")[0] == 200
        assert json.loads(get(connect, f"/cards/api/v1/games/{key}")[1])["url"] == f"{public}/games/{key}"
        assert get(connect, f"/cards/games/{key}/sheet.pdf")[1].startswith("%PDF")
    (backup,) = (instance / "backups").glob("daily-*.db")
    with closing(sqlite3.connect(backup)) as database:
        assert database.execute("SELECT key FROM games").fetchall() == [(key,)]
