import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import Integer, NullPool, create_engine

from scorekeeper.errors import Invalid
from scorekeeper.store import migrate
from scorekeeper.store.backups.restore import restore
from scorekeeper.store.database.connection import db, reading, writing, writing_exclusively
from scorekeeper.store.database.formats import formats, read_format, upgrade
from scorekeeper.store.games.history import find_history
from scorekeeper.store.house_rules import find_rules
from tests.helpers.calls import new_game, play, put_round
from tests.helpers.databases import connect_to, dump
from tests.helpers.leagues import Club
from tests.helpers.servers import SCOREKEEPER, environment_for, run_command
from tests.store.make_format import FORMATS, answer
from tests.store.samples import install_sample, known_part

pytestmark = pytest.mark.own_app

FIRST = formats()[0]


@pytest.fixture
def install(instance, database_url):
    return lambda name: install_sample(FORMATS / f"{name}.db", name, instance, database_url)


def rows_of(path):
    with closing(sqlite3.connect(path)) as connection:
        names = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type='table'")]
        names = [name for name in names if not name.startswith("sqlite_")]
        return {name: set(connection.execute(f"SELECT * FROM {name}")) for name in names}


def assert_whole(app, name):
    client, tables = app.test_client(), dump(app)
    answers = json.loads((FORMATS / f"{name}.json").read_text(encoding="utf-8"))
    for address, then in answers.items():
        assert known_part(answer(client, address), then) == then
        assert client.get(address.removeprefix("/api/v1")).status_code == then["status"]
    for table, rows in rows_of(FORMATS / f"{name}.db").items():
        assert table == "alembic_version" or len(tables[table]) == len(rows)
    with app.app_context():
        assert all(find_rules(row["key"]).name for row in tables["house_rules"])
        under_way = tables["games"][0]["key"]
        assert len(find_history(under_way)[1]) == 4
    assert put_round(client, under_way, 2, {"total": 10}, revision=1).json["sides"][0]["total"] == 3350
    new_game(client)


def test_the_models_and_the_migrations_agree(app):
    with app.app_context(), reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []
        assert set(db.metadata.tables) >= {"games", "leagues"}


@pytest.mark.parametrize("name", formats())
def test_every_format_opens_whole_after_a_backup(make_app, install, instance, name):
    install(name)
    assert_whole(make_app(), name)
    kept = [rows_of(path) for path in instance.glob("backups/*")]
    assert kept == ([] if name == formats()[-1] else [rows_of(FORMATS / f"{name}.db")])


@pytest.mark.parametrize("name", formats())
def test_every_format_can_be_restored(app, instance, name):
    with app.app_context():
        restore(FORMATS / f"{name}.db", instance / "backups")
    assert_whole(app, name)


@pytest.mark.slow
def test_processes_that_start_together_migrate_once(make_app, install, instance, database_url):
    install(FIRST)
    environment = environment_for(instance, SCOREKEEPER_DATABASE_URL=database_url)
    processes = [
        subprocess.Popen([*SCOREKEEPER, "links"], env=environment, stdout=subprocess.DEVNULL)
        for _ in range(4)
    ]
    assert [process.wait(120) for process in processes] == [0] * 4
    assert len(list(instance.glob("backups/*"))) == 1
    assert_whole(make_app(), FIRST)


def test_a_migration_that_fails_leaves_the_old_format(make_app, install, instance, database_url, monkeypatch):
    def fail_at_the_end(connection, to_format):
        upgrade(connection, to_format)
        raise OSError("the power failed")

    install(FIRST)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="power"):
        patch.setattr(migrate, "upgrade", fail_at_the_end)
        make_app()
    sqlite = create_engine(f"sqlite:///{instance / 'scorekeeper.db'}", poolclass=NullPool)
    with connect_to(database_url) if database_url else sqlite.connect() as connection:
        assert read_format(connection, "it") == FIRST
    assert_whole(make_app(), FIRST)


def test_altering_the_games_table_keeps_their_rounds(app, client):
    play(client, new_game(client)["key"], (1, 2))
    before = dump(app)
    with app.app_context(), writing_exclusively() as connection:
        operations = Operations(MigrationContext.configure(connection))
        with operations.batch_alter_table("games") as games:
            games.alter_column("round", type_=Integer)
    assert dump(app) == before
    with app.app_context(), writing() as connection:
        connection.exec_driver_sql("DELETE FROM games")
    assert dump(app)["revisions"] == []


def test_a_newer_database_is_refused(app, client, make_app):
    new_game(client)
    with app.app_context(), writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    before = dump(app)
    with pytest.raises(Invalid, match="newer release"):
        make_app()
    assert dump(app) == before


@pytest.mark.only_on("sqlite")
@pytest.mark.slow
@pytest.mark.parametrize(("journal", "killed"), [("DELETE", False), ("WAL", False), ("WAL", True)])
def test_a_newer_file_is_untouched_by_any_command(instance, tmp_path, journal, killed):
    (newer := tmp_path / "newer").mkdir()
    shutil.copy(FORMATS / f"{FIRST}.db", newer / "scorekeeper.db")
    with closing(sqlite3.connect(newer / "scorekeeper.db")) as connection:
        connection.executescript(
            f"PRAGMA journal_mode={journal}; UPDATE alembic_version SET version_num = '9999'"
        )
        if killed:  # the change is still in the log
            shutil.copytree(newer, instance)
    if not killed:
        shutil.copytree(newer, instance)

    def files():
        return {path.name: path.read_bytes() for path in instance.glob("*.db*") if "shm" not in path.name}

    before = files()
    serve = ("serve", "--host", "127.0.0.1", "--port", "0")
    for command in (serve, ("backup", tmp_path / "copy.db"), ("restore", FORMATS / f"{FIRST}.db")):
        result = run_command(instance, *command)
        assert (result.returncode, "newer release" in result.stderr) == (1, True)
        assert files() == before


def test_an_id_that_was_given_up_before_the_upgrade_is_not_used_again(make_app, install):
    install("0007")
    app = make_app()
    club = Club(app.test_client())
    club.change("/players", names="Zed")
    first = club.ids["Zed"]
    club.change(f"/players/{first}/remove")
    club.change("/players", names="Zoe")
    assert club.ids["Zoe"] > first
    if not app.config["SETTINGS"].database_url:  # PostgreSQL never gave an id twice
        assert first > len(dump(app)["players"]) + 1_000


@pytest.mark.only_on("sqlite")
def test_every_table_with_an_id_never_reuses_one(app):
    with app.app_context(), reading() as connection:
        created = dict(connection.exec_driver_sql("SELECT name, sql FROM sqlite_master").all())
    with_ids = [name for name, table in db.metadata.tables.items() if "id" in table.columns]
    assert len(with_ids) >= 5 and all("AUTOINCREMENT" in created[name] for name in with_ids)


def test_a_player_whom_an_import_seated_loses_the_sit_out_in_that_game(app, instance, tmp_path):
    sample = shutil.copy(FORMATS / "0007.db", tmp_path / "club.db")
    real = len(rows_of(sample)["sit_outs"])
    with closing(sqlite3.connect(sample)) as connection:
        connection.executescript(
            "INSERT INTO sit_outs SELECT meeting_id, game_number, player_id, 9 "
            "FROM seats JOIN meeting_tables USING (game_id) WHERE game_number = 1"
        )
    assert len(rows_of(sample)["sit_outs"]) > real
    with app.app_context():
        restore(sample, instance / "backups")
    assert len(dump(app)["sit_outs"]) == real
