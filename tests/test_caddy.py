"""The Caddyfiles in the docs, under a real Caddy on loopback."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPSConnection
from pathlib import Path

import pytest

from tests.needs import skip_unless_ci
from tests.servers import Server

DOCS = Path(__file__).parent.parent / "docs"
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
        skip_unless_ci("Caddy is not installed.")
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
    assert key not in (tmp_path / "caddy.log").read_text()
