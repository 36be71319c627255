import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import segno

from scorekeeper.errors import NotFound, Unavailable
from scorekeeper.printing.pdf import jobs
from scorekeeper.printing.pdf.worker import PdfWorker, worker
from tests.helpers.papers import Paper, require_pango

ENDLESS = "<p>word " * 200_000


@pytest.fixture(autouse=True, scope="module")
def pango():
    require_pango()


def test_a_worker_that_died_is_replaced():
    worker.render("", "")
    worker.process.kill()
    assert Paper(worker.render("<p>Again", "")).text == "Again"


def test_a_job_past_the_time_limit_is_stopped_and_the_next_is_served():
    hasty = PdfWorker()
    hasty.seconds = 0.3
    assert hasty.process is None
    with pytest.raises(Unavailable, match="too long"):
        hasty.render(ENDLESS, "")
    hasty.seconds = 90
    assert Paper(hasty.render("<p>Next", "")).text == "Next"
    hasty.stop()


def test_a_job_that_fails_leaves_the_worker_running(tmp_path):
    worker.render("", "")
    process = worker.process
    with pytest.raises(Unavailable, match="could not be made"):
        worker.render_chunk("", "", tmp_path / "no such folder" / "0.chunk")
    assert Paper(worker.render("<p>Next", "")).text == "Next"
    assert worker.process is process


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no nice values")
def test_the_worker_has_a_lower_priority_than_the_server():
    worker.render("", "")
    ours = os.getpriority(os.PRIO_PROCESS, 0)
    assert os.getpriority(os.PRIO_PROCESS, worker.process.pid) == min(ours + 10, 19)


def test_it_serves_a_script_without_a_main_guard_and_dies_with_it_in_mid_job(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import threading\n"
        "from scorekeeper.printing.pdf.worker import worker\n"
        "pdf = worker.render('<p>Hello', '')\n"
        "threading.Timer(0.3, lambda: print(pdf[:4].decode(), flush=True)).start()\n"
        "worker.render('<p>word ' * 200_000, '')\n"
    )
    parent = subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert parent.stdout.readline().strip() == b"%PDF"
    parent.kill()
    # The worker shares the script's stderr, which therefore ends only when both are gone.
    assert parent.communicate(timeout=20) == (b"", b"")


def test_nothing_is_fetched(tmp_path):
    segno.make("picture").save(tmp_path / "picture.png")
    (tmp_path / "style.css").write_text("p::after { content: 'fetched' }")
    picture, style = (tmp_path / "picture.png").as_uri(), (tmp_path / "style.css").as_uri()
    html = f'<link rel="stylesheet" href="{style}"><link rel="attachment" href="{style}">'
    html += f'<p>Hi<img src="{picture}">'
    paper = Paper(worker.render(html, f"@import url({style});"))
    assert paper.text == "Hi"
    assert not paper.reader.attachments and not list(paper.reader.pages[0].images)


def test_a_letter_that_no_font_has_is_logged(caplog):
    worker.render("<p>\U0010fffd", "")
    assert ".notdef" in caplog.text


def test_a_sheet_is_served_while_a_long_document_is_under_way(tmp_path):
    job = jobs.new_job(tmp_path, "Book", 2, "/")
    done_by_then = []

    def chunks():
        yield "<p>One"
        with ThreadPoolExecutor() as other:
            assert Paper(other.submit(worker.render, "<p>Sheet", "").result(60)).text == "Sheet"
        done_by_then.append(job.chunks_done)
        yield "<p>Two"

    job.run(chunks(), "", "")
    assert done_by_then == [1]
    assert Paper(job.pdf.read_bytes()).pages == ["One", "Two"]


def age(job, seconds):
    os.utime(job.folder, (time.time() - seconds,) * 2)


@pytest.mark.parametrize("seconds", [15, -600], ids=["just now", "the clock was set back"])
def test_a_job_whose_server_is_gone_counts_as_failed(tmp_path, seconds):
    job = jobs.new_job(tmp_path, "Book", 2, "/")
    assert job.failure is None
    age(job, seconds)
    assert "restarted" in job.failure


def test_a_job_that_only_waits_its_turn_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "_HEARTBEAT_INTERVAL", 0.01)
    job = jobs.new_job(tmp_path, "Book", 1, "/")

    def chunks():
        age(job, 600)
        for _ in range(1200):
            if job.failure:
                time.sleep(0.05)
        assert job.failure is None
        yield "<p>One"

    job.run(chunks(), "", "")
    assert Paper(job.pdf.read_bytes()).pages == ["One"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a device that is always full.")
@pytest.mark.parametrize("file", ["0.chunk", "document.tmp"])
def test_a_job_that_fills_the_disk_says_so_and_frees_the_room(tmp_path, file):
    job = jobs.new_job(tmp_path, "Book", 1, "/")
    (job.folder / file).symlink_to("/dev/full")
    with pytest.raises(Unavailable, match="disk is full"):
        job.run(["<p>One"], "", "")
    assert "Try again once there is room" in job.failure
    assert {path.name for path in job.folder.iterdir()} == {"job.json", "failure.txt"}


def test_old_output_is_removed(tmp_path):
    old = jobs.new_job(tmp_path, "Old", 1, "/")
    recent = jobs.new_job(tmp_path, "Recent", 1, "/")
    age(old, jobs.MAX_AGE + 1)
    with pytest.raises(NotFound):
        jobs.find_job(tmp_path, old.folder.name)
    new = jobs.new_job(tmp_path, "New", 1, "/")
    assert set(tmp_path.iterdir()) == {recent.folder, new.folder}
