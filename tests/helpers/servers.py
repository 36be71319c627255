"""The real server and commands, on loopback."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import psutil

from scorekeeper.server.http import listen, make_server

SCOREKEEPER = [sys.executable, "-m", "scorekeeper"]
DOCS = Path(__file__).parents[2] / "docs"
HOSTING = (DOCS / "hosting.md").read_text("utf-8")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment_for(instance, **variables):
    """This process's environment, less any real installation's settings. A None is left out."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SCOREKEEPER_")}
    given = {name: value for name, value in variables.items() if value is not None}
    return inherited | {"SCOREKEEPER_INSTANCE": str(instance), "SCOREKEEPER_HOST_PAGE": "off"} | given


def run_command(instance, *arguments, **variables):
    return subprocess.run(
        [*SCOREKEEPER, *map(str, arguments)],
        env=environment_for(instance, **variables),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )


@contextmanager
def connection_to(app, **settings):
    """Serves the app from this process, where a test can change it."""
    server = make_server(app, listen("127.0.0.1", 0))
    vars(server.adj).update(settings)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    with closing(http.client.HTTPConnection("127.0.0.1", server.effective_port, timeout=30)) as connection:
        yield connection
    server.task_dispatcher.shutdown()
    pulled = threading.Event()

    def stop():
        pulled.wait()  # an earlier pull may wake the server while this one still has to write to the trigger
        server.asyncore.close_all(server._map)  # a browser's idle connections would keep it running

    server.trigger.pull_trigger(stop)
    pulled.set()
    thread.join(30)


class Server:
    def __init__(self, instance, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = environment_for(instance, **environment)
        instance.mkdir(parents=True, exist_ok=True)
        self.log = instance.parent / f"server-{self.port}.log"

    def start(self):
        return self.launch().wait()

    def command(self):
        return [*SCOREKEEPER, "serve", "--host", "127.0.0.1", "--port", str(self.port)]

    def web_processes(self):
        return [self.process.pid]

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command(), env=self.environment, cwd=self.log.parent, stdout=log, stderr=log
            )
        return self

    def wait(self):
        for _ in range(1200):
            assert self.process.poll() is None, self.log.read_text(encoding="utf-8")
            try:
                self.call("GET", "/healthz")
                return self
            except OSError:
                time.sleep(0.05)
        self.kill()
        raise AssertionError("The server did not start.")

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60))

    def call(self, method, path, body=None, headers=None):
        """The status and the body, decoded if it is JSON."""
        with self.connect() as connection:
            connection.request(method, path, body and json.dumps(body), headers or {})
            response = connection.getresponse()
            is_json = response.getheader("Content-Type") == "application/json"
            return response.status, json.load(response) if is_json else response.read()

    def new_game(self, sides=("Us", "Them")):
        body = {"rules": "classic", "sides": [{"name": name} for name in sides]}
        status, game = self.call("POST", "/api/v1/games", body)
        assert status == 201, game
        return game

    def save_total(self, key, total, submission, number=1, side=0, revision=0):
        entries = [{"side": side, "revision": revision, "entry": {"total": total}}]
        body = {"submission": submission, "entries": entries}
        return self.call("PUT", f"/api/v1/games/{key}/rounds/{number}", body)

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


class GranianServer(Server):
    """Runs the command that the manual gives for a large host."""

    def command(self):
        documented = re.search(r"^granian .*", HOSTING, re.MULTILINE)[0]
        return [sys.executable, "-m", *documented.split(), "--port", str(self.port)]

    def web_processes(self):
        return [worker.pid for worker in psutil.Process(self.process.pid).children()]

    def kill(self):
        self.process.terminate()  # killing it would leave its workers running
        self.process.wait()
