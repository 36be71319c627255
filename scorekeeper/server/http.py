"""The web server: waitress, set up for a hall full of phones."""

import errno
import gc
import json
import logging
import select
import socket
import sys
from contextlib import suppress

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask, WSGITask

from scorekeeper.errors import Unavailable
from scorekeeper.server.connections import HallServer
from scorekeeper.web.support.concurrency import THREADS_HELD
from scorekeeper.web.support.security import TOO_LARGE

THREADS = THREADS_HELD + 4  # so that slow work always leaves four for scoring
CONNECTIONS = 2_000  # a phone opens several for its first page
_SELECT_CONNECTIONS = 500  # without poll(), as on Windows, select() takes 512 sockets
_OTHER_FILES = 100  # the database, the workers' pipes, templates
# Up to here a body is read, so that a browser stays to hear the app refuse it. Past here it is not.
_MAX_READ = 64 * 1024 * 1024


class _JsonError(ErrorTask):
    def execute(self) -> None:
        if self.request.error.code != 413:  # type: ignore[attr-defined]
            return super().execute()
        body = json.dumps({"errors": [{"field": None, "message": TOO_LARGE}], "warnings": []}).encode()
        self.status = "413 Request Entity Too Large"
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.content_length = len(body)
        return self.write(body)


class _KeptAlive(WSGITask):
    def set_close_on_finish(self) -> None:
        # Waitress hangs up after any reply without a length, which would cost every poll a new connection.
        asked = self.request.headers.get("CONNECTION", "").lower()  # type: ignore[attr-defined]
        if not self.status.startswith("304") or self.version != "1.1" or "close" in asked:
            super().set_close_on_finish()


class _Channel(HTTPChannel):
    task_class = _KeptAlive
    error_task_class = _JsonError


def listen(host: str, port: int) -> socket.socket:
    """Raises Unavailable."""
    try:
        found = socket.getaddrinfo(host.strip("[]") or "0.0.0.0", port, type=socket.SOCK_STREAM)
        family, *_, address = min(found)  # IPv4 where the name has both
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        message = {
            errno.EADDRINUSE: f"Port {port} is in use, perhaps by Scorekeeper. Choose another with --port.",
            errno.EACCES: f"This user may not use port {port}. Choose another with --port.",
        }.get(getattr(error, "errno", 0), f"Cannot listen on {host}. Give one of this computer's addresses.")
        raise Unavailable(message) from error


def make_server(app: Flask, listener: socket.socket) -> HallServer:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal
    server = HallServer(
        app,
        listener,
        threads=THREADS,
        connection_limit=connection_limit(),
        channel_timeout=30,  # a browser keeps spare connections that it may never use again
        max_request_body_size=_MAX_READ,
        outbuf_overflow=_MAX_READ,  # past this a reply is copied to the disk, which may be full
        clear_untrusted_proxy_headers=False,  # proxy.py decides
    )
    server.channel_class = _Channel
    # A long season is many objects at once, which would set off sweep after sweep of the whole app.
    gc.freeze()
    gc.set_threshold(10_000)
    # A poll lets go of Python's lock a dozen times, and waits this long for it behind any long request.
    sys.setswitchinterval(0.0005)
    return server


def connection_limit() -> int:
    """As many as this system can hold, after asking it for more open files (macOS starts with 256)."""
    limit = CONNECTIONS if hasattr(select, "poll") else _SELECT_CONNECTIONS
    if sys.platform == "win32":
        return limit
    import resource

    wanted = 4 * CONNECTIONS  # a large body or reply takes a temporary file too
    soft, hard = (wanted if n < 0 else n for n in resource.getrlimit(resource.RLIMIT_NOFILE))
    if soft < wanted:
        with suppress(ValueError, OSError):
            ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard), ceiling))
            soft = min(wanted, hard)
    return min(limit, max(soft - _OTHER_FILES, soft // 2))
