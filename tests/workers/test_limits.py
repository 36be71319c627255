import os
import tempfile
import time

import pytest

from scorekeeper.workers.worker import OutOfMemory, OutOfTime, Unfinished, Worker


@pytest.fixture
def worker():
    worker = Worker("test", seconds=60, megabytes=100, low_priority=False)
    yield worker
    worker.stop()


def test_a_call_past_the_time_limit_is_stopped_and_the_next_is_served(worker):
    worker.seconds = 0.2
    with pytest.raises(OutOfTime):
        worker.run(time.sleep, 600)
    worker.seconds = 60
    assert worker.run(sum, [1, 2]) == 3


def test_a_call_past_the_memory_limit_is_stopped_and_the_next_is_served(worker):
    with pytest.raises(OutOfMemory, match="100 MB"):
        worker.run(exec, "import time; held = b'x' * 150_000_000; time.sleep(600)", {})
    assert worker.run(sum, [1, 2]) == 3


def test_a_worker_that_stays_large_is_replaced(worker):
    first = worker.run(os.getpid)
    assert worker.run(os.getpid) == first
    worker.run(exec, "import sys; sys.held = b'x' * 55_000_000", {})
    assert worker.run(os.getpid) != first


def test_a_stopped_worker_leaves_no_temporary_files(worker):
    folder = worker.run(tempfile.mkdtemp)
    assert os.path.exists(folder)
    worker.stop()
    assert not os.path.exists(folder)


def test_a_call_that_always_ends_the_process_is_given_up(worker, caplog):
    with pytest.raises(Unfinished):
        worker.run(os._exit, 1)
    assert "stopped twice" in caplog.text


def test_a_call_that_cannot_be_sent_leaves_nothing_in_the_pipe(worker):
    with pytest.raises(TypeError):
        worker.run(len, [bytes(200_000), (number for number in ())])
    assert worker.run(sum, [1, 2]) == 3
