"""An organiser's own spreadsheet, mapped by hand in a real browser."""

from playwright.sync_api import expect

from tests.browser.phone import assert_accessible, enlarge_text
from tests.helpers.sheets import SHAPES

POLISH = """Liga wtorkowa

Partia;Gracz;Wspólnik;Wynik;Miejscowość
1;Małgorzata Żak;Łukasz Wójcik;7 250;Łódź
1;Paweł Dąbrowski;Józef Kość;6 100;Łódź
2;Małgorzata Żak;Paweł Dąbrowski;4 800;Łódź
2;Łukasz Wójcik;Józef Kość;8 020;Łódź
""".encode("cp1250")
ROLES = {"Partia": "Game", "Gracz": "Player or pair", "Wspólnik": "Partner", "Wynik": "Score"}


def new_league(api):
    return api.post("/api/v1/leagues", data={"name": "Liga", "rules": "classic"}).json()["key"]


def choose_file(page, address, name, data):
    page.goto(address)
    page.get_by_label("A CSV or Excel file").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": data}
    )
    page.get_by_role("button", name="Read the file").click()


def describe_the_rows(page, key):
    choose_file(page, f"/leagues/{key}/files?import", "wyniki.csv", POLISH)
    page.get_by_label("Encoding").select_option(label="Central European (Windows-1250)")
    expect(page.locator(".sheet")).to_contain_text("Miejscowość")
    assert_accessible(page)
    page.get_by_label("A player in a game").check()
    page.get_by_role("button", name="Next: the columns").click()
    page.wait_for_load_state()


def map_the_polish_file(page, key):
    describe_the_rows(page, key)
    for heading, role in ROLES.items():
        page.get_by_label(heading, exact=True).select_option(label=role)
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.get_by_label("On what date").fill("2027-03-14")
    assert_accessible(page)
    page.get_by_role("button", name="Next: check the games").click()
    expect(page.locator(".standings tbody tr").first).to_contain_text("Łukasz Wójcik")
    expect(page.locator("#outcome")).to_contain_text("Columns left out: “Miejscowość”")


def test_a_choice_made_before_the_script_arrives_is_followed(page, api):
    held = []
    page.route("**/import-preview.js*", lambda route: held.append(route))
    page.goto(f"/leagues/{new_league(api)}/files?import")
    page.get_by_label("A CSV or Excel file").set_input_files(
        {"name": "wyniki.csv", "mimeType": "text/csv", "buffer": POLISH}
    )
    page.get_by_role("button", name="Read the file").click(no_wait_after=True)
    page.get_by_label("Encoding").select_option(label="Central European (Windows-1250)")
    held[0].continue_()
    expect(page.locator(".sheet")).to_contain_text("Miejscowość")


def test_quick_choices_wait_their_turn_and_the_last_one_is_shown(page, api):
    describe_the_rows(page, new_league(api))
    held, sent = [], []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    page.route("**/leagues/**", lambda route: route.continue_() if held else held.append(route))
    for heading, role in (ROLES | {"Wynik": "Leave out"}).items():
        page.get_by_label(heading, exact=True).select_option(label=role)
    held[0].continue_()
    expect(page.get_by_role("alert")).to_contain_text("Which column holds the scores?")
    assert len(sent) == 2


def test_polish_headings_in_windows_1250_are_mapped_imported_undone_and_imported_again(page, api):
    key = new_league(api)

    def points():
        standings = api.get(f"/api/v1/leagues/{key}").json()["standings"]
        return {row["name"]: row["points"] for row in standings}

    season = {"Łukasz Wójcik": 15270, "Józef Kość": 14120, "Małgorzata Żak": 12050, "Paweł Dąbrowski": 10900}
    map_the_polish_file(page, key)
    assert_accessible(page)
    assert points() == {}
    page.get_by_role("button", name="Import 2 games").click()
    expect(page.get_by_text("Imported 2 results and 4 new players.")).to_be_visible()
    assert points() == season

    page.get_by_role("link", name="Print and export").click()
    expect(page.get_by_role("heading", name="wyniki.csv")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Undo wyniki.csv").click()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("That import has been undone.")).to_be_visible()
    assert points() == {}

    choose_file(page, f"/leagues/{key}/files?import", "wyniki.csv", POLISH)
    expect(page.get_by_text("same headings as an earlier file")).to_be_visible()
    page.get_by_label("On what date").fill("2027-03-14")
    page.get_by_role("button", name="Show the games").click()
    page.get_by_role("button", name="Import 2 games").click()
    expect(page.get_by_text("Imported 2 results")).to_be_visible()
    assert points() == season


def test_a_note_is_left_out_once_the_network_is_back(page, api):
    data = (SHAPES / "notes-among-the-rows.csv").read_bytes()
    choose_file(page, f"/leagues/{new_league(api)}/files?import", "night.csv", data)
    for _ in range(2):
        page.get_by_role("button", name="Next").click()
        page.wait_for_load_state()
    enlarge_text(page, 2)
    assert_accessible(page)
    page.context.set_offline(True)
    page.get_by_label("NO CARDS").check()
    expect(page.get_by_role("status")).to_contain_text("out of date")
    page.context.set_offline(False)
    page.get_by_role("button", name="Show the result").click()
    expect(page.get_by_role("button", name="Import 2 games")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_text("Leave out a row, column or tab").click()
    page.get_by_label("Line 2").check()
    expect(page.get_by_role("button", name="Import 1 game")).to_be_visible()
    expect(page.get_by_label("Line 4")).to_be_visible()


def test_a_roster_tells_two_of_one_name_apart(page, api):
    key = new_league(api)
    choose_file(page, f"/leagues/{key}/players", "members.csv", b"Name,Phone\nMary,1\nMary,2\nTea,")
    assert_accessible(page)
    page.get_by_text("Leave out a row that is not a player").click()
    page.get_by_label("Tea").check()
    expect(page.locator(".names")).not_to_contain_text("Tea")
    page.get_by_label("Mary is also on line 2").fill("Mary B")
    page.get_by_role("button", name="Add to the roster").click()
    expect(page.get_by_text("2 added to the roster.")).to_be_visible()
    assert api.get(f"/api/v1/leagues/{key}").json()["players"] == ["Mary", "Mary B"]
