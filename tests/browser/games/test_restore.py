"""The host restores a backup while phones hold newer rounds."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.phone import assert_accessible
from tests.browser.table import SMALL_PHONE, correct, expect_sent, expect_totals, press, save, visit
from tests.helpers.servers import Server, run_command


@pytest.fixture
def club(instance):
    with Server(instance) as server:
        yield server


@pytest.fixture
def host(instance, tmp_path):
    """Runs `backup` or `restore`."""
    return lambda command: run_command(instance, command, tmp_path / "club.db").check_returncode()


@pytest.fixture
def open_phone(new_phone, club):
    return lambda: new_phone(base_url=f"http://table.test:{club.port}", viewport=SMALL_PHONE)


def totals(club, game):
    return [side["total"] for side in club.call("GET", f"/api/v1/games/{game['key']}")[1]["sides"]]


def play(phone, number, *melded):
    save(phone, number, *melded)
    expect(phone.locator("#message")).to_contain_text(f"Round {number} saved")


@pytest.mark.parametrize("is_open", [True, False])
def test_the_phone_is_told_and_sends_its_rounds_again(club, host, open_phone, is_open):
    game = club.new_game()
    phone, watcher = visit(open_phone(), game), visit(open_phone(), game, "watch_key")
    play(phone, 1, 100, 5)
    host("backup")
    play(phone, 2, 200, 10)
    play(phone, 3, 300, 15)
    if not is_open:
        phone.goto("/healthz")
    host("restore")
    if not is_open:
        visit(phone, game)
    expect(phone.locator("#question")).to_contain_text("no longer has rounds 2, 3")
    expect_totals(watcher, "100", "5")
    phone.reload()
    assert_accessible(phone)
    assert totals(club, game) == [100, 5]
    press(phone, "Send again")
    expect_sent(phone)
    assert totals(club, game) == [600, 30]
    expect_totals(watcher, "600", "30")


def test_the_rounds_can_be_left_out_as_the_host_meant(club, host, open_phone):
    game = club.new_game()
    host("backup")
    play(phone := visit(open_phone(), game), 1, 100, 5)
    host("restore")
    press(phone, "Throw it away")
    phone.get_by_role("button", name="Yes, lose it").press("Enter")
    expect_totals(phone, "0", "0")
    expect_sent(phone)
    assert totals(club, game) == [0, 0]


def test_a_count_that_the_server_has_is_not_replaced_unseen(club, host, open_phone):
    game = club.new_game()
    play(phone := visit(open_phone(), game), 1, 100, 5)
    host("backup")
    correct(phone, 1, 150)
    expect_sent(phone)
    phone.goto("/healthz")
    host("restore")
    assert club.save_total(game["key"], 999, "another phone", revision=1)[0] == 200
    press(visit(phone, game), "Send again")
    expect(phone.get_by_role("row", name="Score")).to_have_text("Score150999")
    phone.get_by_role("button", name="Keep this phone’s").press("Enter")
    expect_sent(phone)
    assert totals(club, game) == [150, 5]


@pytest.mark.parametrize("database_was_lost", [False, True])
def test_a_game_newer_than_the_backup_is_made_again_from_the_phone(
    club, host, open_phone, instance, database_was_lost
):
    club.new_game()
    host("backup")
    rules = {"based_on": "classic", "minimum_meld": [50, 95]}
    game = club.call("POST", "/api/v1/games", {"rules": rules, "sides": [{"name": "A"}, {"name": "B"}]})[1]
    play(phone := visit(open_phone(), game), 1, 100, 5)
    phone.wait_for_function("() => Object.keys(localStorage).some((it) => it.endsWith('spare-copy'))")
    if database_was_lost:
        club.kill()
        shutil.rmtree(instance)
    host("restore")
    if database_was_lost:
        club.start()
    expect(phone.get_by_text("This phone still has its rounds")).to_be_visible()
    assert_accessible(phone)
    phone.goto("/")
    phone.get_by_text("Games that the server no longer has").tap()
    phone.get_by_role("link", name="A vs B").tap()
    press(phone, "Make the game again", "Send again")
    expect(phone.locator("#minimum")).to_have_text("95 to open")
    expect_sent(phone)
    assert totals(club, {"key": phone.url.split("/")[-1]}) == [100, 5]


def test_the_home_page_and_every_tab_tell_of_it_until_the_restore_is_undone(club, host, open_phone, instance):
    game = club.new_game()
    host("backup")
    play(phone := visit(open_phone(), game), 1, 100, 5)
    phone.goto("/healthz")
    host("restore")
    phone.goto("/")
    expect(phone.locator("#waiting li")).to_contain_text("A backup was restored")
    phone.goto(f"/games/{game['key']}?view=sheet")
    expect(phone.locator("#question")).to_contain_text("no longer has round 1")
    run_command(instance, "restore", *instance.glob("backups/before-restore-*")).check_returncode()
    expect(phone.locator("#running")).to_contain_text("100")
