"""Real server processes, many writers, and sudden death."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPException

import pytest

from tests.helpers.servers import Server

pytestmark = pytest.mark.slow

WRITERS = 50
SIDES = tuple("ABCDEFGH")


@pytest.fixture
def servers(instance, database_url):
    """Three processes, started together on an empty database and an empty folder."""
    with ExitStack() as stack:
        servers = [Server(instance, SCOREKEEPER_DATABASE_URL=database_url).launch() for _ in range(3)]
        for server in servers:
            stack.callback(server.kill)
        yield [server.wait() for server in servers]


def all_at_once(work, count):
    gate = threading.Barrier(count)

    def run(number):
        gate.wait(60)
        return work(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def first_round(server, key, side):
    """A side's score and revision."""
    status, game = server.call("GET", f"/api/v1/games/{key}")
    assert status == 200, game
    rounds = game["sides"][side]["rounds"]
    return (rounds[0]["score"], rounds[0]["revision"]) if rounds else (0, 0)


def test_fifty_writers_lose_no_update(servers):
    key = servers[0].new_game(SIDES)["key"]
    each = 4

    def add_fives(writer):
        server, side, statuses = servers[writer % len(servers)], writer % len(SIDES), []
        # A conflict means that another writer got through, so this many tries are enough.
        while statuses.count(200) < each and len(statuses) < WRITERS * each:
            score, revision = first_round(server, key, side)
            submission = f"{writer}-{len(statuses)}"
            statuses.append(server.save_total(key, score + 5, submission, side=side, revision=revision)[0])
        return statuses

    statuses = [status for some in all_at_once(add_fives, WRITERS) for status in some]
    assert set(statuses) == {200, 409}
    assert statuses.count(200) == WRITERS * each
    for side in range(len(SIDES)):
        saves = each * len(range(side, WRITERS, len(SIDES)))
        assert first_round(servers[0], key, side) == (5 * saves, saves)


def test_of_fifty_saves_of_one_entry_one_is_stored(servers):
    repeated, rival = (servers[0].new_game()["key"] for _ in range(2))
    answers = all_at_once(lambda n: servers[n % 3].save_total(repeated, 5, "the same")[0], WRITERS)
    assert answers == [200] * WRITERS
    assert first_round(servers[0], repeated, 0) == (5, 1)

    answers = all_at_once(lambda n: servers[n % 3].save_total(rival, n, f"phone {n}")[0], WRITERS)
    assert sorted(answers) == [200] + [409] * (WRITERS - 1)
    assert first_round(servers[0], rival, 0) == (answers.index(200), 1)


def test_twenty_kills_lose_no_acknowledged_save(instance, database_url):
    chance, acknowledged = random.Random(4), [0] * len(SIDES)

    def keep_saving(side, progress):
        """Save N is a total of N. As a phone does, it first repeats the one that got no answer."""
        for _ in range(10_000):
            number = acknowledged[side] + 1
            try:
                status, game = server.save_total(key, number, f"{side}-{number}", 1, side, number - 1)
            except (OSError, HTTPException):
                return
            assert status == 200, game
            acknowledged[side] = number
            progress.release()

    with Server(instance, SCOREKEEPER_DATABASE_URL=database_url) as server:
        key = server.new_game(SIDES)["key"]
        for _ in range(20):
            progress = threading.Semaphore(0)
            with ThreadPoolExecutor(len(SIDES)) as pool:
                writers = [pool.submit(keep_saving, side, progress) for side in range(len(SIDES))]
                under_load = all(progress.acquire(timeout=30) for _ in range(chance.randint(10, 40)))
                server.kill()
            for writer in writers:
                writer.result()
            assert under_load
            server.start()
            for side, saves in enumerate(acknowledged):
                # The save in flight may have been stored without an answer.
                assert first_round(server, key, side) in ((saves, saves), (saves + 1, saves + 1))
