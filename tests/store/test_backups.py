import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path, PureWindowsPath

import pytest

from scorekeeper.errors import Invalid, Refused
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.backups import daily
from scorekeeper.store.backups.copy import file_uri
from scorekeeper.store.backups.create import back_up
from scorekeeper.store.backups.daily import back_up_for_day
from scorekeeper.store.backups.restore import restore
from scorekeeper.store.database.connection import db, writing
from scorekeeper.store.house_rules import save_house_rules
from tests.helpers.calls import new_game, play, put_round
from tests.helpers.databases import dump
from tests.helpers.leagues import Club, people
from tests.helpers.servers import SCOREKEEPER, Server, environment_for, run_command

pytestmark = pytest.mark.own_app


@pytest.fixture
def key(client):
    key = new_game(client, sides=("Zoë", "Женя"))["key"]
    play(client, key, (100, 200))
    return key


@pytest.fixture
def backup(app, key, tmp_path):
    path = tmp_path / "50% of club #1.db"
    with app.app_context():
        back_up(path)
    return path


@pytest.fixture
def served(make_app, tmp_path):
    """An app on a copy of a backup file, to see what the file holds."""

    def served(path):
        (folder := tmp_path / f"from-{path.stem}").mkdir()
        shutil.copy(path, folder / "scorekeeper.db")
        return make_app(instance=folder, database_url=None)

    return served


def restore_to(app, path):
    with app.app_context():
        return restore(path, app.config["SETTINGS"].backups)


def change(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)


def corrupt(path, start, length):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * length)


def test_restore_brings_back_every_row_and_keeps_what_it_replaces(app, client, key, backup, served):
    then, untouched = dump(app), backup.read_bytes()
    put_round(client, key, 2, {"total": 5})
    new_game(client)
    since = dump(app)
    seen = {"If-None-Match": client.get(f"/api/v1/games/{key}").headers["ETag"]}

    kept = restore_to(app, backup)
    assert dump(app) == then != since
    assert dump(served(kept)) == since
    assert backup.read_bytes() == untouched
    assert client.get(f"/api/v1/games/{key}", headers=seen).status_code == 200
    assert put_round(client, key, 2, {"total": 7}).json["sides"][0]["total"] == 107


def test_a_club_moves_to_an_empty_database_and_goes_on(app, make_app, tmp_path):
    laptop = make_app(instance=tmp_path / "laptop", database_url=None)
    for _ in range(3):
        play(laptop.test_client(), new_game(laptop.test_client())["key"], (1, 2))
    with laptop.app_context():
        back_up(tmp_path / "move.db")
    restore_to(app, tmp_path / "move.db")
    assert dump(app) == dump(laptop)
    new_game(app.test_client())
    assert len(dump(app)["games"]) == 4


SPOILERS = {
    "text": (lambda path: path.write_text("date,game\n"), "not made by Scorekeeper"),
    "empty": (lambda path: path.write_bytes(b""), "not made by Scorekeeper"),
    "foreign": (lambda path: change(path, "DROP TABLE revisions"), "not made by Scorekeeper"),
    "newer": (lambda path: change(path, "UPDATE alembic_version SET version_num = '9999'"), "newer release"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
    "overwritten": (lambda path: corrupt(path, 3 * 4096, 8192), "damaged"),
    "orphans": (lambda path: change(path, "DELETE FROM games"), "damaged"),
    "no table": (lambda path: change(path, "DROP TABLE house_rules"), "damaged"),
    "no column": (lambda path: change(path, "ALTER TABLE games DROP COLUMN title"), "damaged"),
    "bad JSON": (lambda path: change(path, "UPDATE games SET sides = '[{'"), "damaged"),
}


@pytest.mark.parametrize(("spoiler", "reason"), SPOILERS.values(), ids=SPOILERS)
def test_restore_refuses_a_wrong_file(app, backup, spoiler, reason):
    spoiler(backup)
    before, untouched = dump(app), backup.read_bytes()
    with pytest.raises(Invalid, match=reason):
        restore_to(app, backup)
    assert (dump(app), backup.read_bytes()) == (before, untouched)


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("start", [0, 3 * 4096], ids=["header", "rows"])
def test_restore_replaces_a_damaged_database_and_keeps_it(app, backup, instance, start):
    then = dump(app)
    with app.app_context():
        db.engine.dispose()
        corrupt(instance / "scorekeeper.db", start, 8192)
        with pytest.raises(Refused, match="damaged"):
            back_up(backup)
    kept = restore_to(app, backup)
    assert dump(app) == then
    assert kept.read_bytes()[start : start + 8192] == b"\xff" * 8192


@pytest.mark.only_on("sqlite")
def test_a_damaged_database_is_not_moved_from_under_a_server(app, backup, instance):
    with app.app_context():
        db.engine.dispose()
    corrupt(instance / "scorekeeper.db", 3 * 4096, 8192)
    with closing(sqlite3.connect(instance / "scorekeeper.db")) as server:
        server.execute("SELECT * FROM alembic_version").fetchall()
        with pytest.raises(Invalid, match="Stop the server"):
            restore_to(app, backup)


def test_backup_replaces_an_earlier_backup_and_nothing_else(app, client, backup, served, tmp_path):
    new_game(client)
    (minutes := tmp_path / "minutes.txt").write_text("Present: everyone")
    with app.app_context():
        back_up(backup)
        with pytest.raises(Invalid, match="left alone"):
            back_up(minutes)
        with pytest.raises(Invalid, match="no folder"):
            back_up(tmp_path / "unplugged" / "club.db")
    assert dump(served(backup)) == dump(app)
    assert minutes.read_text() == "Present: everyone"


@pytest.mark.only_on("sqlite")
def test_the_database_is_not_its_own_backup(app, instance):
    with app.app_context(), pytest.raises(Invalid, match="itself"):
        back_up(instance / "scorekeeper.db")


def test_the_last_seven_days_are_kept(app, client, instance, served):
    days = [date(2026, 12, 28) + timedelta(n) for n in range(9)]
    for day in days:
        new_game(client)
        with app.app_context():
            back_up_for_day(instance / "backups", day)
    files = sorted((instance / "backups").iterdir())
    assert [file.name for file in files] == [f"daily-{day}.db" for day in days[2:]]
    assert dump(served(files[-1])) == dump(app)


def test_a_server_left_running_backs_up_each_day_even_after_a_failure(app, instance, monkeypatch):
    days = iter([date(2027, 1, 1), date(2027, 1, 1), OSError("unplugged"), date(2027, 1, 2)])
    finished = threading.Event()

    class Calendar:
        def today():
            if isinstance(day := next(days, None), OSError):
                raise day
            if day is None:
                finished.set()
                threading.Event().wait()
            return day

    monkeypatch.setattr(daily, "date", Calendar)
    monkeypatch.setattr(daily, "_CHECK_SECONDS", 0)
    daily.start_daily_backups(app, instance / "backups")
    assert finished.wait(60)
    names = sorted(file.name for file in (instance / "backups").iterdir())
    assert names == ["daily-2027-01-01.db", "daily-2027-01-02.db"]


@pytest.mark.slow
def test_backup_and_restore_while_a_server_is_saving(instance, database_url, served, tmp_path):
    path, stop = tmp_path / "copy.db", threading.Event()

    def keep_adding_games():
        keys = []
        while not stop.wait(0.02) and len(keys) < 900:
            keys.append(server.new_game()["key"])
            # A restore between the two calls takes the new game away.
            assert server.save_total(keys[-1], 5, "a")[0] in (200, 404)
        return keys

    with Server(instance, SCOREKEEPER_DATABASE_URL=database_url) as server, ThreadPoolExecutor() as pool:
        old = server.new_game()["key"]
        writer = pool.submit(keep_adding_games)
        try:
            backed_up = run_command(instance, "backup", path, SCOREKEEPER_DATABASE_URL=database_url)
            server.save_total(old, 5, "a")
            restored = run_command(instance, "restore", path, SCOREKEEPER_DATABASE_URL=database_url)
        finally:
            stop.set()
        assert (backed_up.stderr, restored.stderr) == ("", "")
        assert server.call("GET", f"/api/v1/games/{old}")[1]["sides"][0]["total"] == 0
        gone = {key for key in writer.result() if server.call("GET", f"/api/v1/games/{key}")[0] == 404}

    [kept] = (instance / "backups").glob("before-restore-*.db")
    assert str(kept) in restored.stdout
    assert gone and gone <= {game["key"] for game in dump(served(kept))["games"]}
    copy = dump(served(path))
    assert sum(game["totals"][0] for game in copy["games"]) == 5 * len(copy["revisions"])


GARBLES = {
    "bad JSON": "UPDATE games SET sides = '[{'",
    "no column": "ALTER TABLE games DROP COLUMN title",
    "no table": "DROP TABLE house_rules",
    "bad text": "UPDATE games SET title = CAST(x'ff' AS TEXT)",
}


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("garble", GARBLES.values(), ids=GARBLES)
def test_no_backup_is_made_that_restore_would_refuse(app, backup, instance, garble):
    untouched = backup.read_bytes()
    change(instance / "scorekeeper.db", garble)
    with app.app_context():
        with pytest.raises(Refused, match="damaged, so no backup"):
            back_up(backup)
        with pytest.raises(Refused, match="damaged, so no backup"):
            back_up_for_day(instance / "backups", date.today())
    assert (backup.read_bytes(), list((instance / "backups").iterdir())) == (untouched, [])


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("garble", GARBLES.values(), ids=GARBLES)
def test_a_garbled_database_can_still_be_replaced(app, backup, instance, garble):
    then = dump(app)
    change(instance / "scorekeeper.db", garble)
    assert restore_to(app, backup).name.startswith("damaged-")
    assert dump(app) == then


@pytest.mark.only_on("postgres")
def test_postgres_without_a_table_is_neither_backed_up_nor_half_restored(app, backup):
    with app.app_context():
        with writing() as connection:
            connection.exec_driver_sql("DROP TABLE house_rules")
        with pytest.raises(Refused, match="damaged, so no backup"):
            back_up(backup)
    with pytest.raises(Refused, match="Restore into an empty one"):
        restore_to(app, backup)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\club\50% #1?.db", "file:////nas/club/50%25%20%231%3F.db"),
        (r"E:\Zoë\club.db", "file:///E:/Zo%C3%AB/club.db"),
    ],
)
def test_a_windows_path_makes_a_uri_without_a_host(path, uri):
    assert file_uri(PureWindowsPath(path)) == uri


@pytest.mark.only_on("sqlite")
@pytest.mark.skipif(sys.platform == "win32", reason="Elsewhere a local path can pass for a network drive's.")
def test_sqlite_opens_a_network_drives_uri(backup):
    on_network = PureWindowsPath(f"/{backup}")
    with pytest.raises(sqlite3.OperationalError, match="authority"):
        sqlite3.connect(on_network.as_uri(), uri=True)
    with closing(sqlite3.connect(f"{file_uri(on_network)}?mode=ro", uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (1,)


def back_up_for_days(app, first, count):
    with app.app_context():
        for number in range(first, first + count):
            back_up_for_day(app.config["SETTINGS"].backups, date(2027, 1, number))


def test_the_last_backup_that_holds_data_outlasts_any_number_of_empty_ones(app, key, instance, served):
    then = dump(app)
    back_up_for_days(app, 1, 2)
    with app.app_context(), writing() as connection:
        connection.exec_driver_sql("DELETE FROM games")
    back_up_for_days(app, 3, 8)
    files = sorted((instance / "backups").iterdir())
    assert [int(file.stem[-2:]) for file in files] == [2, 4, 5, 6, 7, 8, 9, 10]
    assert dump(served(files[0])) == then


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize(
    "lose", [Path.unlink, lambda path: path.write_bytes(b"")], ids=["deleted", "emptied"]
)
def test_a_lost_database_is_noticed_at_start_and_its_backup_outlasts_new_games(
    app, make_app, key, instance, caplog, lose
):
    then = dump(app)
    back_up_for_days(app, 1, 2)
    restarted = make_app()
    assert (restarted.config["RESCUED_BACKUP"], caplog.text) == (None, "")
    for stopping in (app, restarted):
        with stopping.app_context():
            db.engine.dispose()
    lose(instance / "scorekeeper.db")

    fresh = make_app()
    rescued = instance / "backups" / "rescued-daily-2027-01-02.db"
    assert "The database is empty" in caplog.text and f'scorekeeper restore "{rescued}"' in caplog.text
    new_game(fresh.test_client())
    back_up_for_days(fresh, 3, 8)
    restore_to(fresh, rescued)
    assert dump(fresh) == then


def test_a_new_club_is_not_warned(app, make_app, caplog):
    back_up_for_days(app, 1, 1)
    assert (make_app().config["RESCUED_BACKUP"], caplog.text) == (None, "")


def test_the_days_backup_follows_every_kind_of_change_and_is_otherwise_left_alone(
    app, client, key, instance, served
):
    path, club = instance / "backups" / "daily-2027-01-01.db", Club(client)
    changes = [
        lambda: put_round(client, key, 2, {"total": 5}),
        lambda: new_game(client),
        lambda: club.change("/players", names="Ann"),
        lambda: save_house_rules(PRESETS["classic"].rules),
    ]
    back_up_for_days(app, 1, 1)
    for change_something in changes:
        written = path.read_bytes(), path.stat().st_mtime_ns
        back_up_for_days(app, 1, 1)
        assert (path.read_bytes(), path.stat().st_mtime_ns) == written
        with app.app_context():
            change_something()
        back_up_for_days(app, 1, 1)
        assert path.read_bytes() != written[0]
    assert dump(served(path)) == dump(app)
    assert list(path.parent.iterdir()) == [path]


def test_renewing_the_days_backup_keeps_a_copy_of_a_league_deleted_by_mistake(app, client, instance, served):
    club = Club(client, people(4))
    club.finish(club.seat()[0]["tables"][0], 500, 100)
    then = dump(app)
    back_up_for_days(app, 1, 1)
    club.change("/delete", name="Tuesday club", sure="y")
    back_up_for_days(app, 1, 1)
    (kept,) = (instance / "backups").glob("before-deletion-*")
    assert dump(served(kept)) == then


@pytest.mark.only_on("sqlite")
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_the_evening_is_backed_up_when_the_server_stops(instance, served, stop):
    with Server(instance) as server:
        for _ in range(1200):  # until the day's first backup, which is made at the start
            if not list(instance.glob("backups/daily-*")):
                time.sleep(0.05)
        key = server.new_game()["key"]
        server.save_total(key, 5, "a")
        server.process.send_signal(getattr(signal, stop))
        assert server.process.wait(60) == 0
    latest = max(instance.glob("backups/daily-*"))
    assert served(latest).test_client().get(f"/api/v1/games/{key}").json["sides"][0]["total"] == 5


@pytest.mark.parametrize("was_restored_before", [False, True])
def test_no_id_from_a_lost_database_is_used_again(app, make_app, tmp_path, was_restored_before):
    lost = make_app(instance=tmp_path / "lost", database_url=None)
    club = Club(lost.test_client(), ["Ann"])
    with lost.app_context():
        back_up(tmp_path / "club.db")
    if was_restored_before:
        restore_to(lost, tmp_path / "club.db")
    club.change("/players", names="Bo")
    used = set(club.ids.values())
    restore_to(app, tmp_path / "club.db")
    club.client = app.test_client()
    club.change("/players", names="Zed")
    assert club.ids["Zed"] not in used


@pytest.mark.only_on("sqlite")
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such terminals.")
def test_at_a_terminal_the_command_says_what_will_go_and_asks(app, client, backup, instance):
    new_game(client)
    before = dump(app)
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"n\n")
    command = [*SCOREKEEPER, "restore", backup]
    asked = subprocess.run(
        command, env=environment_for(instance), stdin=terminal, capture_output=True, text=True
    )
    os.close(keyboard)
    os.close(terminal)
    assert "1 newer game will be lost." in asked.stdout and dump(app) == before
