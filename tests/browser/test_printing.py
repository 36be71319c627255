from playwright.sync_api import expect

from scorekeeper.printing.pdf.jobs import new_job
from tests.browser.phone import assert_accessible
from tests.helpers.papers import Paper, without_pango
from tests.helpers.samples import THEM, US
from tests.helpers.servers import Server


def test_without_pango_the_browser_prints_the_sheet(page, tmp_path):
    with Server(tmp_path / "instance", PYTHONPATH=without_pango(tmp_path / "broken")) as server:
        page.goto(f"{server.url}/rules/remastered-teams/blank.pdf?paper=a4")
        expect(page.get_by_text("brew install pango")).to_be_visible()
        assert "/printing/" in page.url
        assert_accessible(page)
        # Chromium ignores a break before the first page, but Firefox prints an empty page for each.
        page.emulate_media(media="print")
        breaks = page.locator(".page").evaluate_all("all => all.map(it => getComputedStyle(it).breakBefore)")
        assert set(breaks) == {"auto"}
        paper = Paper(page.pdf(prefer_css_page_size=True))
    assert len(paper.pages) == 1 and round(paper.reader.pages[0].mediabox.width) == 595
    assert "Clean books" in paper.text and "Pango" not in paper.text


def test_without_pango_a_played_sheet_and_each_tables_sheet_take_one_page(page, tmp_path):
    with Server(tmp_path / "instance", PYTHONPATH=without_pango(tmp_path / "broken")) as server:
        api = f"{server.url}/api/v1"
        sides = [{"name": "Ruth & Walt"}, {"name": "Jean & Tom"}]
        game = page.request.post(f"{api}/games", data={"rules": "remastered-teams", "sides": sides}).json()
        entries = [{"side": side, "revision": 0, "entry": entry} for side, entry in enumerate((US, THEM))]
        for number in (1, 2, 3, 4):
            body = {"submission": str(number), "entries": entries}
            assert page.request.put(f"{api}/games/{game['key']}/rounds/{number}", data=body).ok
        page.goto(f"{server.url}/games/{game['key']}/sheet.pdf")
        (played,) = Paper(page.pdf(prefer_css_page_size=True)).pages

        league = page.request.post(
            f"{api}/leagues", data={"name": "Club", "rules": "remastered-teams"}
        ).json()
        page.goto(f"{server.url}/leagues/{league['key']}/table-sheets.pdf?tables=3")
        expect(page.locator(".table-number")).to_have_text(["1", "2", "3"])
        sheets = Paper(page.pdf(prefer_css_page_size=True)).pages
    assert "Worth remembering" in played
    assert ["Final totals" in sheet for sheet in sheets] == [True] * 3


def test_paper_follows_the_region_until_it_is_chosen(new_phone, api):
    key = api.post("/api/v1/leagues", data={"name": "Club", "rules": "classic"}).json()["key"]
    page = new_phone(locale="en-GB")
    page.goto(f"/leagues/{key}/files")
    page.get_by_text("Paper and large print").click()
    expect(page.get_by_label("A4")).to_be_checked()
    page.get_by_label("Large print").check()
    page.reload()
    expect(page.get_by_label("Large print")).to_be_checked()
    expect(page.get_by_label("A4")).to_be_checked()
    assert page.evaluate("localStorage['scorekeeper.paper']") == "1"

    page.get_by_text("Paper and large print").click()
    page.get_by_label("Letter").check()
    with page.expect_response("**/printing/*"):
        page.get_by_role("button", name="Sign-in sheet").click()
    guide = page.context.new_page()
    guide.goto("/rules/classic")
    expect(guide.get_by_label("Paper")).to_have_value("letter")


def test_progress_moves_on_to_the_pdf_without_javascript(new_phone, server):
    # The job is this process's, so the server knows of it only through the instance folder.
    job = new_job(server.log.parent / "instance" / "printing", "Season book", 3, "/")
    page = new_phone(java_script_enabled=False)
    page.goto(f"/printing/{job.folder.name}")
    expect(page.get_by_text("0% done")).to_be_visible()
    (job.folder / "0.chunk").touch()
    expect(page.get_by_text("25% done")).to_be_visible()
    with page.expect_response("**/*.pdf") as answer:
        job.pdf.write_bytes(b"%PDF-1.7")
    assert answer.value.headers["content-type"] == "application/pdf"
