import errno
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from threading import Event
from urllib.parse import unquote

import pytest
from flask import request, url_for

from scorekeeper.printing.pdf.worker import worker
from scorekeeper.settings import Settings
from scorekeeper.web.app import build_app
from scorekeeper.web.printing import long_pdf_response
from scorekeeper.web.support.concurrency import LONG_PDFS, PDFS
from scorekeeper.web.support.downloads import download
from tests.helpers.calls import new_game, play
from tests.helpers.families import played, tap_record
from tests.helpers.leagues import DAY, Club, people
from tests.helpers.papers import Paper, get_paper, require_pango, without_pango

pytestmark = pytest.mark.own_app

BROWSER = {"Accept": "text/html,*/*;q=0.8"}
BLANK = "/rules/classic/blank.pdf"


@pytest.fixture
def pango():
    require_pango()


@pytest.fixture
def no_pango(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(without_pango(tmp_path / "broken"))
    worker.stop()
    yield
    worker.stop()


@pytest.fixture
def gate(app):
    """Adds /book.pdf, with two pages to a chunk. Every chunk after the first waits for this event."""
    gate = Event()

    def chunk(number):
        assert number == 1 or gate.wait(60)
        if number == request.args.get("broken", type=int):
            raise RuntimeError
        return f'<h1>Part {number}</h1><p class="page">See {url_for("home.show")}</p>'

    @app.get("/book.pdf")
    def book():
        count = request.args.get("chunks", 3, type=int)
        return long_pdf_response("Zoë’s book", map(chunk, range(1, count + 1)), count)

    yield gate
    gate.set()


def await_text(client, address, text):
    for _ in range(1200):
        if text in (response := client.get(address)).text:
            return response
        time.sleep(0.05)
    raise AssertionError(response.text)


@pytest.mark.parametrize(
    ("query", "size"), [("", (612, 792)), ("paper=letter&large=0", (612, 792)), ("paper=A4", (595, 842))]
)
def test_paper(pango, client, query, size):
    page = get_paper(client, f"{BLANK}?{query}").reader.pages[0]
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size


@pytest.mark.parametrize(
    "query", ["paper=a3", "paper=", "large=yes", "large=2", "sides=1", "sides=9", "sides=x"]
)
def test_a_bad_choice_is_refused_by_name(client, query):
    response = client.get(f"{BLANK}?{query}", headers={"Accept": "application/json"})
    assert response.status_code == 422
    assert response.json["errors"][0]["field"] == query.split("=")[0]


def test_a_program_gets_a_long_document_numbered_throughout(pango, app, client, gate, tmp_path):
    gate.set()
    paper = get_paper(client, "/book.pdf?paper=a4&large=1")
    assert len(paper.pages) == 6
    for number, page in enumerate(paper.pages, 1):
        assert ("Scorekeeper" if number == 1 else f"Page {number} of 6") in page
        assert page.count("Page") + page.count("Scorekeeper") == page.count("Zoë’s book") == 1
    assert [item.title for item in paper.reader.outline] == ["Part 1", "Part 2", "Part 3"]
    assert paper.reader.metadata.title == "Zoë’s book"
    assert min(paper.sizes) == 18
    assert list((tmp_path / "instance" / "printing").iterdir()) == []


def test_a_long_document_with_nothing_in_it_is_one_page(pango, client, gate):
    assert len(get_paper(client, "/book.pdf?chunks=0").pages) == 1


def test_a_person_sees_progress_from_any_server_and_then_the_pdf(pango, client, gate, tmp_path):
    other = build_app(Settings(tmp_path / "instance")).test_client()
    address = client.get("/book.pdf", headers=BROWSER).location
    assert await_text(other, address, "25% done").headers["Refresh"] == "1"
    assert "25% done" in other.get(f"{address}.pdf").text
    gate.set()
    assert await_text(other, address, "is ready").headers["Refresh"] == f"0; url={address}.pdf"
    assert "Page 6 of 6" in get_paper(other, f"{address}.pdf").text
    assert other.get("/printing/unknown").status_code == 404


def test_a_person_is_told_when_a_long_document_fails(pango, client, gate):
    gate.set()
    address = client.get("/book.pdf?broken=2", headers=BROWSER).location
    response = await_text(client, address, "could not be made")
    assert "book.pdf" not in client.application.test_client().get(address).text  # it may hold a key
    assert response.status_code == 503 and "Refresh" not in response.headers
    assert 'href="/book.pdf?broken=2"' in response.text


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "writable")])
def test_a_long_document_with_nowhere_to_go_names_the_cause(pango, client, gate, monkeypatch, code, cause):
    def refuse(*_, **__):
        raise OSError(code, "No")

    monkeypatch.setattr(Path, "mkdir", refuse)
    for headers in [BROWSER, {}] * LONG_PDFS.count:
        response = client.get("/book.pdf", headers=headers)
        assert (response.status_code, cause in response.text) == (503, True)


def test_long_documents_leave_room_for_a_sheet(pango, client, gate):
    addresses = [client.get("/book.pdf", headers=BROWSER).location for _ in range(LONG_PDFS.count)]
    refused = client.get("/book.pdf", headers=BROWSER)
    assert (refused.status_code, refused.headers["Refresh"]) == (503, "2")
    assert "Classic" in get_paper(client, BLANK).text
    gate.set()
    for address in addresses:
        await_text(client, address, "is ready")


def test_a_full_queue_refuses_at_once_and_serves_those_in_it(pango, app, monkeypatch):
    go, render = Event(), worker.render
    monkeypatch.setattr(worker, "render", lambda *job: go.wait(60) and render(*job))
    with ThreadPoolExecutor(PDFS.count + 2) as people:
        answers = as_completed([people.submit(app.test_client().get, BLANK) for _ in range(PDFS.count + 2)])
        refused = [next(answers).result() for _ in range(2)]
        go.set()
        served = [answer.result() for answer in answers]
    assert [(answer.status_code, answer.headers["Retry-After"]) for answer in refused] == [(503, "2")] * 2
    assert ["Classic" in Paper(answer.data).text for answer in served] == [True] * PDFS.count


def test_without_pango_the_sheet_is_a_page_that_says_how_to_install_it(no_pango, client):
    key = new_game(client, sides=("<b>Us</b>", "Them"))["key"]
    play(client, key, (1230, 450))
    response = client.get(f"/games/{key}/sheet.pdf")
    assert response.status_code == 503
    for text in (
        "apt install",
        "brew install pango",
        "ucrt-x86_64-pango",
        "1,230",
        "&lt;b&gt;Us",
        "css/paper/bundle.css",
    ):
        assert text in response.text
    as_json = client.get(f"/games/{key}/sheet.pdf", headers={"Accept": "application/json"})
    assert as_json.status_code == 503 and "Pango" in as_json.json["errors"][0]["message"]


def test_without_pango_a_long_document_is_one_page_too(no_pango, client, gate):
    gate.set()
    response = client.get("/book.pdf", headers=BROWSER, follow_redirects=True)
    assert response.status_code == 503
    assert all(f"Part {number}" in response.text for number in (1, 2, 3))


def private_papers(client):
    """The address of every PDF that there is, at the most powerful key that opens it."""
    club = Club(client, people(4))
    (table,) = club.seat()[0]["tables"]
    club.finish(table, 500, 100)
    record = tap_record(client, played(client, "Ann v Bo", 50, 10))
    keys = {"games": table["key"], "leagues": club.key, "records": record}
    for rule in client.application.url_map.iter_rules():
        if rule.rule.endswith(".pdf") and (key := keys.get(rule.rule.split("/")[1])):
            yield rule.rule.replace("<key:key>", key).replace("<day:day>", DAY), key


def opened_in_a_browser(client, address):
    for _ in range(1200):
        response = client.get(address, headers=BROWSER, follow_redirects=True)
        if "Refresh" not in response.headers:
            return response
        address = response.headers["Refresh"].partition("url=")[2] or response.request.path
        time.sleep(0.05)
    raise AssertionError(response.text)


def test_a_browser_is_shown_no_pdf_at_a_private_key(pango, app, client):
    papers = list(private_papers(client))
    assert len(papers) >= 10
    for address, key in papers:
        shown = opened_in_a_browser(client, address)
        assert key not in shown.request.url, address
        passed_on = get_paper(app.test_client(), shown.request.path)
        assert passed_on.text == get_paper(client, address).text


def test_without_pango_the_address_on_the_paper_gives_its_reader_nothing(no_pango, app, client):
    for address, key in private_papers(client):
        shown = opened_in_a_browser(client, address)
        assert "Print this page" in shown.text and key not in shown.request.url, address
        for path in (shown.request.path, f"{shown.request.path}.pdf"):
            assert app.test_client().get(path, headers=BROWSER).status_code == 403


@pytest.mark.parametrize(
    ("title", "header"),
    [
        ("Us v Them", "filename=Us-v-Them.pdf"),
        ('../a"; b=\\\r\nc', "filename=a-b-c.pdf"),
        ("Zoë", "filename=Zoe.pdf; filename*=UTF-8''Zoë.pdf"),
        ("Мы", "filename=.pdf; filename*=UTF-8''Мы.pdf"),
        ("\u202e🂡", "filename=scorekeeper.pdf"),
        ("x" * 300, f"filename={'x' * 60}.pdf"),
    ],
)
def test_download_names(app, title, header):
    with app.test_request_context():
        headers = download(b"", title, "pdf").headers
    sent = headers["Content-Disposition"]
    assert sent.isascii() and unquote(sent) == f"inline; {header}"
    assert "private" in headers["Cache-Control"]
