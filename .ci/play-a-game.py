"""Plays a whole game under `make run`, and asks for its sheet as a browser does.

The argument says what must come: "pdf", or without Pango the "page" that the browser prints.
"""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, Request, build_opener

browser = build_opener(HTTPCookieProcessor())


def call(method: str, address: str, body: object) -> dict:
    request = Request(address, json.dumps(body).encode(), {"Content-Type": "application/json"}, method=method)
    return json.load(browser.open(request))


def play(url: str) -> str:
    sides = [{"name": "Us"}, {"name": "Them"}]
    game = call("POST", f"{url}/api/v1/games", {"rules": "classic", "sides": sides})
    entries = [{"side": side, "revision": 0, "entry": {"total": 1000 - 500 * side}} for side in (0, 1)]
    for number in range(1, 5):
        body = {"submission": str(number), "entries": entries}
        game = call("PUT", f"{url}/api/v1/games/{game['key']}/rounds/{number}", body)
    assert game["winners"] == [0]
    return game["key"]


def sheet(url: str, key: str) -> bytes:
    try:
        answer = browser.open(Request(f"{url}/games/{key}/sheet.pdf", headers={"Accept": "text/html"}))
    except HTTPError as without_pango:
        answer = without_pango
    assert key not in answer.url
    return answer.read()


command = ["make", "run", "ARGS=--host 127.0.0.1 --port 0"]
server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True)
try:
    url = next(line for line in server.stdout if "is at" in line).split()[-1]
    content = sheet(url, play(url))
    assert content.startswith(b"%PDF") if sys.argv[1] == "pdf" else b"4,000" in content
    assert Path("instance").stat().st_mode & 0o077 == 0
    print("Played a game, and got its", sys.argv[1])
finally:
    os.killpg(server.pid, signal.SIGTERM)
    server.communicate()
