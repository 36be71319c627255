"""Serves on loopback, prints the game that an earlier run left or else a new one, and stops."""

import json
import os
import re
import subprocess
from urllib.request import Request, urlopen

GAME = json.dumps({"rules": "classic", "sides": [{"name": "Us"}, {"name": "Them"}]}).encode()

serve = ["scorekeeper", "serve", "--host", "127.0.0.1", "--port", "0"]
server = subprocess.Popen(serve, stdout=subprocess.PIPE, text=True)
try:
    url = next(line for line in server.stdout if "is at" in line).split()[-1]
    kept = re.findall(r"/games/(\w+)", subprocess.check_output(["scorekeeper", "links"], text=True))
    start = Request(f"{url}/api/v1/games", GAME, {"Content-Type": "application/json"})
    key = kept[0] if kept else json.load(urlopen(start))["key"]
    assert urlopen(f"{url}/healthz").status == 200
    assert urlopen(f"{url}/games/{key}/sheet.pdf").read().startswith(b"%PDF")
    print("User", os.getuid(), "printed", "the kept game" if kept else "a new game")
finally:
    server.terminate()
    assert server.wait() == 0
