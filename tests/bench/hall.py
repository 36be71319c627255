"""A hall of phones polls its games while rounds are saved, with and without the organiser's slow work."""

import asyncio
import json
import os
import random
import shutil
from collections import defaultdict
from contextlib import ExitStack, closing
from itertools import cycle
from statistics import quantiles
from time import perf_counter
from urllib.parse import urlsplit

from scorekeeper.server.http import connection_limit
from tests.bench.club import Visitor, results_file, round_body
from tests.bench.figures import amount, medians, peak_megabytes, ratio, unmeasured
from tests.bench.pages import bare_route
from tests.helpers.databases import scratch_schema
from tests.helpers.proxy import FOR_GRANIAN, caddy
from tests.helpers.servers import GranianServer, Server, free_port

PHONES_AT_A_TABLE = 8
POLL_EVERY, SAVE_EVERY = 2, 0.2  # seconds
TURNS, QUIET_SECONDS = 3, 5
SEASON = 5_000  # games, in the export and in each import


class Connection:
    """Far lighter than http.client, because the phones share the cores with the server."""

    def __init__(self, port):
        self.port = port
        self.reader = self.writer = None

    async def request(self, method, path, header="", body=b""):
        """Returns the game's version, or None after an error. It reconnects if the server has hung up."""
        try:
            status, headers = await self._exchange(method, path, header, body)
        except (OSError, EOFError):
            self.close()
            return None
        if headers.get("connection") == "close":
            self.close()
        return int(headers["etag"].strip('"')) if status in ("200", "304") else None

    def close(self):
        if self.writer:
            self.writer.close()
        self.reader = self.writer = None

    async def _exchange(self, method, path, header, body):
        if not self.writer:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"{method} {path} HTTP/1.1\r\nHost: hall.test\r\nAccept-Encoding: gzip\r\n{header}"
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        status_line, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.lower().split(": ", 1) for line in lines)
        await self.reader.readexactly(int(headers.get("content-length", 0)))
        return status_line.split()[1], headers


class Evening:
    def __init__(self, ports, keys):
        self.ports, self.keys = ports, keys
        self.phase = "arriving"
        self.polls = defaultdict(list)  # seconds, by the phase in which each was sent
        self.saves = defaultdict(list)  # by game: (version, when it was sent)
        self.updates = []  # (game, the version that a phone had, the one it got, when)
        self.failed_polls = self.refused_saves = 0

    async def play(self, turns):
        """Each turn is some calls, which are all started at once after a quiet spell."""
        dice = random.Random(1)
        async with asyncio.TaskGroup() as hall:
            for key in self.keys * PHONES_AT_A_TABLE:
                hall.create_task(self._phone(dice.choice(self.ports), key, dice.uniform(0, POLL_EVERY)))
            await asyncio.sleep(2 * POLL_EVERY)
            hall.create_task(self._scorers())
            for calls in turns:
                self.phase = "quiet"
                await asyncio.sleep(QUIET_SECONDS)
                self.phase = "busy"
                await asyncio.gather(*map(asyncio.to_thread, calls))
            self.phase = "over"

    def poll_p95(self, phase):
        return quantiles(self.polls[phase], n=20)[-1]

    def slowest_update(self):
        """The longest time from a round being sent until a phone at its table had it."""
        delays = []
        for key, had, got, received in self.updates:
            for version, sent in self.saves[key]:
                if had < version <= got:
                    delays.append(received - sent)
        return max(delays)

    async def _phone(self, port, key, start):
        await asyncio.sleep(start)
        path, due, seen = f"/api/v1/games/{key}", perf_counter(), 0
        with closing(Connection(port)) as connection:
            while self.phase != "over":
                phase, asked = self.phase, perf_counter()
                version = await connection.request("GET", path, f'If-None-Match: "{seen}"\r\n')
                self.polls[phase].append(perf_counter() - asked)
                if version is None:
                    self.failed_polls += 1
                elif version != seen:
                    self.updates.append((key, seen, version, perf_counter()))
                    seen = version
                due += POLL_EVERY
                await asyncio.sleep(due - perf_counter())

    async def _scorers(self):
        dice = random.Random(2)
        async with asyncio.TaskGroup() as tables:
            for key in cycle(dice.sample(self.keys, len(self.keys))):
                if self.phase == "over":
                    break
                tables.create_task(self._save(dice.choice(self.ports), key))
                await asyncio.sleep(SAVE_EVERY)

    async def _save(self, port, key):
        body = json.dumps(round_body(len(self.saves[key]) + 1)).encode()
        sent = perf_counter()
        with closing(Connection(port)) as connection:
            version = await connection.request("PUT", f"/api/v1/games/{key}/rounds/3", body=body)
        if version is None:
            self.refused_saves += 1
        else:
            self.saves[key].append((version, sent))


def on_sqlite(folder):
    with Server(folder / "instance") as server:
        yield from _hall("800 phones, one process", 800, [server], [server.port])


def on_postgres(folder):
    title = "800 phones, PostgreSQL and two processes"
    if not (address := os.environ.get("TEST_POSTGRES_URL")):
        yield unmeasured(title, "set TEST_POSTGRES_URL to a scratch database")
        return
    with scratch_schema(address) as url, ExitStack() as running:
        servers = [Server(folder / "instance", SCOREKEEPER_DATABASE_URL=url) for _ in range(2)]
        ports = [running.enter_context(server).port for server in servers]
        yield from _hall(title, 800, servers, ports)


def behind_proxy(folder):
    title = "1,600 phones, granian behind Caddy"
    if not shutil.which("caddy"):
        yield unmeasured(title, "install Caddy")
        return
    port = free_port()
    server = GranianServer(folder / "instance", SCOREKEEPER_TRUSTED_PROXY="127.0.0.1")
    with server, caddy(FOR_GRANIAN.replace("/cards* ", ""), f"http://:{port}", server, folder):
        yield from _hall(title, 1_600, [server], [port], poll_target=50)


def _hall(title, phones, servers, ports, poll_target=None):
    connection_limit()  # the phones need as many open files as the server does
    with bare_route() as bare:
        (baseline,) = medians(bare)
    visitor = Visitor(ports[0])
    keys = [visitor.new_game(3)["key"] for _ in range(phones // PHONES_AT_A_TABLE)]
    evening, turns = Evening(ports, keys), _slow_work(visitor, ports)
    asyncio.run(asyncio.wait_for(evening.play(turns), 600))

    peaks = [peak_megabytes(pid) for server in servers for pid in server.web_processes()]
    yield amount(f"{title}: failed polls", evening.failed_polls, "requests", 0)
    yield amount(f"{title}: refused saves", evening.refused_saves, "requests", 0)
    yield amount(f"{title}: a web process's peak memory", peaks[0] and max(peaks), "MB", 200)
    yield ratio(f"{title}: poll p95", evening.poll_p95("quiet"), baseline, poll_target)
    yield ratio("The same during a packet, an export and an import", evening.poll_p95("busy"), baseline)
    yield amount(f"{title}: slowest update to reach a phone", evening.slowest_update(), "s")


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
