"""A real Caddy on loopback, set up by the Caddyfiles in the docs."""

import os
import re
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from tests.helpers.servers import DOCS, HOSTING

IN_THE_MANUAL = re.search(r"```\n(\{\n.*?)```", HOSTING, re.DOTALL)[1]
FOR_COMPOSE = (DOCS / "docker" / "Caddyfile").read_text("utf-8")
# The manual's, with the site block that its section on a large host gives.
_BUFFERING_SITE = re.search(r"```\n(example.org \{\n.*?request_buffers.*?)```", HOSTING, re.DOTALL)[1]
FOR_GRANIAN = IN_THE_MANUAL[: IN_THE_MANUAL.index("example.org")] + _BUFFERING_SITE

# Caddy then listens on loopback alone, asks nobody for a certificate, and leaves this computer's trust alone.
_CONFINED = (
    "{\nadmin off\ndefault_bind 127.0.0.1\nauto_https disable_redirects\nlocal_certs\nskip_install_trust\n"
)


@contextmanager
def caddy(caddyfile, site, server, folder):
    """Runs Caddy in front of the server. `site` is an address that ends in a port."""
    app = f"127.0.0.1:{server.port}"
    text = caddyfile.replace("{\n", _CONFINED, 1).replace("example.org", site).replace("127.0.0.1:8000", app)
    (folder / "Caddyfile").write_text(text)
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DOMAIN": site, "APP": app}
    with (folder / "caddy.log").open("w") as log:
        process = subprocess.Popen(["caddy", "run"], cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        for _ in range(600):
            assert process.poll() is None, (folder / "caddy.log").read_text()
            with suppress(OSError), socket.create_connection(("127.0.0.1", int(site.rpartition(":")[2]))):
                break
            time.sleep(0.1)
        yield
    finally:
        process.terminate()
        process.wait()
