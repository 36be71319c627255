"""Whatever is asked of a league's files and seating, the tables can go on saving."""

import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from threading import Event

import openpyxl
import pytest

from scorekeeper.spreadsheets.files.writing import write_xlsx
from scorekeeper.spreadsheets.worker import worker
from scorekeeper.web.support.concurrency import EXPORTS, IMPORTS, SEATINGS
from tests.helpers.calls import new_game
from tests.helpers.leagues import Club, people, problems, season_csv
from tests.helpers.servers import connection_to

BROWSER = {"Accept": "text/html,*/*;q=0.8"}


def workbook_with(*changes):
    """A roster of one, with some of its XML replaced."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(write_xlsx({"A": [["Name"], ["Ann"]]}))) as plain,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as changed,
    ):
        for name in plain.namelist():
            content = plain.read(name)
            for old, new in changes:
                content = content.replace(old, new)
            changed.writestr(name, content)
    return file.getvalue()


def test_a_small_workbook_with_three_million_styles_is_refused(client):
    styles = (b"<xf/>" * 100_000 + b"<!-- row> -->") * 30
    data = workbook_with((b"</cellXfs>", styles + b"</cellXfs>"))
    assert len(data) < 30_000
    club = Club(client)
    response = club.upload("roster", data)
    assert response.status_code == 413
    assert response.json["errors"][0]["message"].startswith("Reading this takes more than 400 MB of memory")
    assert club.upload("roster", workbook_with()).json["players"] == ["Ann"]


def test_text_that_swells_in_the_reading_stays_out_of_the_server(client):
    entity = b'<!DOCTYPE x [<!ENTITY a "' + b"a" * 1_000_000 + b'">]>'
    roots = [(root, entity + root) for root in (b"<worksheet", b"<sst")]
    response = Club(client).upload("roster", workbook_with(*roots, (b">Ann<", b">" + b"&a;" * 22 + b"<")))
    assert response.status_code == 413


def test_work_past_the_time_limit_is_refused_with_advice(client, monkeypatch):
    club = Club(client)
    worker.stop()  # no process loads its libraries as quickly as this
    monkeypatch.setattr(worker, "seconds", 0)
    preview = club.post("/import", file=(io.BytesIO(workbook_with()), "slow.xlsx"))
    assert preview.status_code == 413 and "save a workbook as CSV" in problems(preview)
    export = club.get("/season.xlsx")
    assert export.status_code == 413 and "as CSV instead" in export.text


def test_eight_exports_on_the_public_link_do_not_hold_up_a_save(app, client, monkeypatch):
    club, game = Club(client), new_game(client)
    club.upload("results", season_csv(people(8), 20))
    go, run = Event(), worker.run
    monkeypatch.setattr(worker, "run", lambda *call: go.wait(60) and run(*call))

    with connection_to(app) as table, ThreadPoolExecutor(8) as watchers:

        def download():
            with closing(HTTPConnection(table.host, table.port, timeout=60)) as connection:
                connection.request("GET", f"/leagues/{club.watch_key}/season.xlsx", headers=BROWSER)
                response = connection.getresponse()
                return response.status, response.getheader("Refresh"), response.read()

        answers = as_completed([watchers.submit(download) for _ in range(8)])
        refused = [next(answers).result() for _ in range(8 - EXPORTS.count)]
        entries = [{"side": 0, "revision": 0, "entry": {"total": 500}}]
        body = json.dumps({"submission": "a", "entries": entries})
        table.request("PUT", f"/api/v1/games/{game['key']}/rounds/1", body)
        saved = table.getresponse().status
        go.set()
        served = [answer.result() for answer in answers]

    assert saved == 200
    assert {(status, refresh) for status, refresh, _ in refused} == {(503, "2")}
    rows = [len(list(openpyxl.load_workbook(io.BytesIO(data))["Results"].rows)) for *_, data in served]
    assert rows == [1 + 20 * 4] * EXPORTS.count


@pytest.mark.parametrize("places", [IMPORTS, SEATINGS], ids=["imports", "seatings"])
def test_with_no_place_left_nothing_is_changed(client, places):
    club = Club(client, people(4))

    def ask():
        return club.try_seating() if places is SEATINGS else club.upload("results", season_csv(people(4), 1))

    with ExitStack() as others:
        for _ in range(places.count):
            others.enter_context(places.acquire())
        refused = ask()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
    assert club.get("/meetings/2027-01-05").status_code == 404 and not club.standings["Player 01"]["games"]
    assert ask().status_code in (200, 201)


def test_a_form_with_no_place_is_not_asked_for_again_as_a_page(client):
    club = Club(client)
    client.environ_base["HTTP_ACCEPT"] = BROWSER["Accept"]
    with ExitStack() as others:
        for _ in range(IMPORTS.count):
            others.enter_context(IMPORTS.acquire())
        refused = club.post("/import", file=(io.BytesIO(workbook_with()), "roster.xlsx"))
    assert refused.status_code == 503 and "Refresh" not in refused.headers and "Go back" in refused.text
