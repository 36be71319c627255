"""400 phones polling 50 games while rounds are saved, with and without a packet being made."""

import asyncio
import json
import random
from dataclasses import dataclass, field
from statistics import quantiles
from time import perf_counter
from urllib.parse import urlsplit

from tests.bench.club import Visitor, round_body
from tests.bench.figures import amount, peak_megabytes, ratio
from tests.servers import Server

GAMES, PHONES, POLL_EVERY, SAVE_EVERY, SECONDS = 50, 400, 2, 0.2, 20


@dataclass
class Evening:
    port: int
    until: float
    polls: list = field(default_factory=list)
    delays: list = field(default_factory=list)
    saved: dict = field(default_factory=dict)  # by game: (version, when it was sent)
    errors: int = 0

    async def connect(self):
        return await asyncio.open_connection("127.0.0.1", self.port)

    async def ask(self, line, method, path, header="", body=b""):
        reader, writer = line
        head = f"{method} {path} HTTP/1.1\r\nHost: hall.test\r\n{header}Content-Length: {len(body)}\r\n\r\n"
        writer.write(head.encode() + body)
        status, *headers = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(header.lower().split(": ", 1) for header in headers)
        await reader.readexactly(int(headers.get("content-length", 0)))
        self.errors += status.split()[1] not in ("200", "304")
        return int(headers.get("etag", "0").strip('"'))


async def _phone(evening, key, start):
    await asyncio.sleep(start)
    line, path = await evening.connect(), f"/api/v1/games/{key}"
    seen = await evening.ask(line, "GET", path)
    due = perf_counter()
    while (due := due + POLL_EVERY) < evening.until:
        await asyncio.sleep(due - perf_counter())
        asked = perf_counter()
        version = await evening.ask(line, "GET", path, f'If-None-Match: "{seen}"\r\n')
        now = perf_counter()
        evening.polls.append(now - asked)
        evening.delays += [
            now - sent for saved, sent in evening.saved.get(key, ()) if seen < saved <= version
        ]
        if version != seen:  # as the page does
            await evening.ask(line, "GET", f"/games/{key}/itemised", "Accept-Encoding: gzip\r\n")
        seen = version
    line[1].close()


async def _scorers(evening, revisions):
    line, dice = await evening.connect(), random.Random(2)
    while (sent := perf_counter()) < evening.until:
        key = dice.choice(list(revisions))
        body = json.dumps(round_body(revisions[key])).encode()
        version = await evening.ask(line, "PUT", f"/api/v1/games/{key}/rounds/3", body=body)
        evening.saved.setdefault(key, []).append((version, sent))
        revisions[key] += 1
        await asyncio.sleep(SAVE_EVERY)
    line[1].close()


async def _organiser(evening, packet):
    line = await evening.connect()
    while packet and perf_counter() < evening.until:
        await evening.ask(line, "GET", packet)
    line[1].close()


async def _play(port, revisions, packet):
    evening, keys, dice = Evening(port, perf_counter() + SECONDS), list(revisions), random.Random(1)
    phones = [_phone(evening, keys[index % GAMES], dice.uniform(0, POLL_EVERY)) for index in range(PHONES)]
    work = asyncio.gather(*phones, _scorers(evening, revisions), _organiser(evening, packet))
    await asyncio.wait_for(work, SECONDS + 120)
    return evening


def measure(folder):
    with Server(folder / "instance") as server:
        visitor = Visitor(server.port)
        revisions = {visitor.new_game(3)["key"]: 1 for _ in range(GAMES)}
        packet = urlsplit(visitor.new_meeting(visitor.new_league(0), 3)["packet_url"]).path
        quiet, printing = (asyncio.run(_play(server.port, revisions, it)) for it in (None, packet))
        with_packet, without = (quantiles(it.polls, n=20)[-1] for it in (printing, quiet))
        yield ratio("Full hall: poll p95 with a packet being made, against without", with_packet, without, 2)
        yield amount("Full hall: errors", quiet.errors + printing.errors, "requests", 0)
        yield amount(
            "Full hall: slowest update to reach a phone", max(quiet.delays + printing.delays), "s", 2.5
        )
        yield amount(
            "Full hall: the web process's peak memory", peak_megabytes(server.process.pid), "MB", 120
        )
