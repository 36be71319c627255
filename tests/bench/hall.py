"""800 phones poll 100 games while rounds are saved, with and without the organiser's slow work."""

import asyncio
import json
import os
import random
from collections import defaultdict
from contextlib import ExitStack
from itertools import cycle
from statistics import quantiles
from time import perf_counter
from urllib.parse import urlsplit

from scorekeeper.server.http import connection_limit
from tests.bench.club import Visitor, results_file, round_body
from tests.bench.figures import amount, peak_megabytes, ratio, unmeasured
from tests.helpers.databases import scratch_schema
from tests.helpers.servers import Server

GAMES, PHONES = 100, 800
POLL_EVERY, SAVE_EVERY = 2, 0.2  # seconds
TURNS, QUIET_SECONDS = 3, 5
SEASON = 5_000  # games, in the export and in each import


class Line:
    """One kept connection, far lighter than http.client: the phones share the cores with the server."""

    def __init__(self, evening, port):
        self.evening, self.port = evening, port

    async def __aenter__(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self.writer.close()

    async def ask(self, method, path, header="", body=b""):
        """The game's version, or None after an error."""
        head = f"{method} {path} HTTP/1.1\r\nHost: hall.test\r\nAccept-Encoding: gzip\r\n{header}"
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        status, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.lower().split(": ", 1) for line in lines)
        await self.reader.readexactly(int(headers.get("content-length", 0)))
        if status.split()[1] not in ("200", "304"):
            self.evening.errors += 1
            return None
        return int(headers["etag"].strip('"'))


class Evening:
    def __init__(self, servers, keys):
        self.servers, self.keys = servers, keys
        self.ports = [server.port for server in servers]
        self.peaks = []  # of memory, at the end of each phase
        self.phase = "arriving"
        self.polls = defaultdict(list)  # seconds, by the phase in which each was sent
        self.saves = defaultdict(list)  # by game: (version, when it was sent, in which phase)
        self.news = []  # (game, the version that a phone had, the one it got, when)
        self.errors = 0

    async def play(self, turns):
        """Each turn is some calls, which are all started at once after a quiet spell."""
        dice = random.Random(1)
        async with asyncio.TaskGroup() as hall:
            for number in range(PHONES):
                port, key = dice.choice(self.ports), self.keys[number % GAMES]
                hall.create_task(self._phone(port, key, dice.uniform(0, POLL_EVERY)))
            await asyncio.sleep(2 * POLL_EVERY)
            hall.create_task(self._scorers())
            for works in turns:
                self.phase = "quiet"
                await asyncio.sleep(QUIET_SECONDS)
                self._note_peak()
                self.phase = "busy"
                await asyncio.gather(*map(asyncio.to_thread, works))
                self._note_peak()
            self.phase = "over"

    def _note_peak(self):
        peaks = [peak_megabytes(server.process.pid) for server in self.servers]
        self.peaks.append(peaks[0] and max(peaks))

    async def _phone(self, port, key, start):
        await asyncio.sleep(start)
        path, due = f"/api/v1/games/{key}", perf_counter()
        async with Line(self, port) as line:
            seen = await line.ask("GET", path)
            while self.phase != "over":
                due += POLL_EVERY
                await asyncio.sleep(due - perf_counter())
                phase, asked = self.phase, perf_counter()
                version = await line.ask("GET", path, f'If-None-Match: "{seen}"\r\n') or seen
                self.polls[phase].append(perf_counter() - asked)
                if version != seen:
                    self.news.append((key, seen, version, perf_counter()))
                seen = version

    async def _scorers(self):
        dice = random.Random(2)
        async with asyncio.TaskGroup() as tables:
            for key in cycle(dice.sample(self.keys, GAMES)):
                if self.phase == "over":
                    break
                tables.create_task(self._save(dice.choice(self.ports), key))
                await asyncio.sleep(SAVE_EVERY)

    async def _save(self, port, key):
        body = json.dumps(round_body(len(self.saves[key]) + 1)).encode()
        phase, sent = self.phase, perf_counter()
        async with Line(self, port) as line:
            if version := await line.ask("PUT", f"/api/v1/games/{key}/rounds/3", body=body):
                self.saves[key].append((version, sent, phase))

    def slowest_update(self, phase):
        """From the moment a round is sent to the moment that the last phone has it."""
        delays = []
        for key, had, got, when in self.news:
            for version, sent, during in self.saves[key]:
                if had < version <= got and during == phase:
                    delays.append(when - sent)
        return max(delays)


def on_sqlite(folder):
    with Server(folder / "instance") as server:
        yield from _hall([server], "Hall of 800")


def on_postgres(folder):
    title = "Hall of 800, PostgreSQL and two processes"
    if not (address := os.environ.get("TEST_POSTGRES_URL")):
        yield unmeasured(title, "set TEST_POSTGRES_URL to a scratch database")
        return
    with scratch_schema(address) as url, ExitStack() as running:
        servers = [Server(folder / "instance", SCOREKEEPER_DATABASE_URL=url) for _ in range(2)]
        yield from _hall([running.enter_context(server) for server in servers], title)


def _hall(servers, title):
    connection_limit()  # the phones need as many open files as the server does
    ports = [server.port for server in servers]
    visitor = Visitor(ports[0])
    keys = [visitor.new_game(3)["key"] for _ in range(GAMES)]
    evening, turns = Evening(servers, keys), _slow_work(visitor, ports)
    asyncio.run(asyncio.wait_for(evening.play(turns), 600))

    busy, quiet = (quantiles(evening.polls[phase], n=20)[-1] for phase in ("busy", "quiet"))
    yield ratio(f"{title}: poll p95 during a packet, an export and an import", busy, quiet, 1.5)
    yield amount(f"{title}: errors", evening.errors, "requests", 0)
    yield amount(f"{title}: slowest update to reach a phone", evening.slowest_update("quiet"), "s", 2.5)
    yield amount(f"{title}: the same during that work", evening.slowest_update("busy"), "s", 2.5)
    yield amount(f"{title}: a web process's peak memory, holding the phones", evening.peaks[0], "MB", 150)
    yield amount(f"{title}: the same after that work", evening.peaks[-1], "MB", 150)


def _slow_work(visitor, ports):
    packet = urlsplit(visitor.new_meeting(visitor.new_league(0), 3)["packet_url"]).path
    export = f"/leagues/{visitor.new_league(SEASON)['watch_key']}/season.xlsx"
    file = results_file(SEASON, rounds=1)

    def turn(league):
        return [
            lambda: Visitor(ports[0]).ask("GET", packet),
            lambda: Visitor(ports[-1]).ask("GET", export),
            lambda: Visitor(ports[0]).upload(league, "results", file),
        ]

    return [turn(visitor.new_league(0)) for _ in range(TURNS)]
