"""The Caddyfiles in the docs, under a real Caddy on loopback."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException, HTTPSConnection
from pathlib import Path

import pytest

from tests.helpers.needs import skip_for_lack
from tests.helpers.servers import Server

pytestmark = pytest.mark.slow

DOCS = Path(__file__).parents[2] / "docs"
IN_THE_MANUAL = re.search(r"```\n(\{\n.*?)```", (DOCS / "hosting.md").read_text("utf-8"), re.DOTALL)[1]
FOR_COMPOSE = (DOCS / "docker" / "Caddyfile").read_text("utf-8")
# Caddy then listens on loopback alone, asks nobody for a certificate, and leaves this computer's trust alone.
CONFINED = (
    "{\nadmin off\ndefault_bind 127.0.0.1\nauto_https disable_redirects\nlocal_certs\nskip_install_trust\n"
)


@contextmanager
def caddy(caddyfile, port, server, folder):
    """Yields a function that asks it for a page."""
    if not shutil.which("caddy"):
        skip_for_lack("Caddy is not installed.")
    site, app = f"localhost:{port}", f"127.0.0.1:{server.port}"
    text = caddyfile.replace("{\n", CONFINED, 1).replace("example.org", site).replace("127.0.0.1:8000", app)
    (folder / "Caddyfile").write_text(text)
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DOMAIN": site, "APP": app}

    def ask(path):
        trust = ssl.create_default_context(cafile=next(folder.rglob("root.crt")))
        with closing(HTTPSConnection("localhost", port, context=trust, timeout=60)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response, response.read().decode(errors="replace")

    with (folder / "caddy.log").open("w") as log:
        process = subprocess.Popen(["caddy", "run"], cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        for _ in range(600):
            assert process.poll() is None, (folder / "caddy.log").read_text()
            with suppress(OSError, StopIteration):
                ask("/")
                break
            time.sleep(0.1)
        yield ask
    finally:
        process.terminate()
        process.wait()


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
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    public = f"https://localhost:{port}{prefix}"
    server = Server(instance, SCOREKEEPER_PUBLIC_URL=public, SCOREKEEPER_TRUSTED_PROXY="127.0.0.1")
    with server, caddy(caddyfile, port, server, tmp_path) as ask:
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
