"""The real server, in a process of its own, on loopback."""

import os
import socket
import subprocess
import sys
import time
import urllib.request


class Server:
    def __init__(self, instance, **environment):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("SCOREKEEPER_")}
        self.environment = inherited | {"SCOREKEEPER_INSTANCE": str(instance)} | environment
        instance.mkdir(parents=True, exist_ok=True)
        self.log = instance.parent / f"server-{self.port}.log"

    def start(self):
        command = [
            sys.executable,
            "-m",
            "scorekeeper",
            "serve",
            "--host",
            "127.0.0.1",
            "--port",
            str(self.port),
        ]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        for _ in range(1200):
            assert self.process.poll() is None, self.log.read_text(encoding="utf-8")
            try:
                urllib.request.urlopen(f"{self.url}/healthz", timeout=5).close()
                return self
            except OSError:
                time.sleep(0.05)
        self.kill()
        raise AssertionError("The server did not start.")

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
