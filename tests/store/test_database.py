"""A database that is locked, full or out of reach."""

import socket
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event

from scorekeeper.rules.problems import Invalid
from scorekeeper.store import database
from scorekeeper.store.database import db, writing
from tests.calls import new_game, put_round
from tests.databases import connect_to, dump
from tests.servers import Server, run_command


@contextmanager
def locked(instance, database_url):
    if database_url:
        with connect_to(database_url) as other:
            other.exec_driver_sql("LOCK TABLE games IN EXCLUSIVE MODE")
            yield
    else:
        with closing(sqlite3.connect(instance / "scorekeeper.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            yield


def test_a_locked_database_can_be_read_and_takes_the_save_later(
    make_app, instance, database_url, monkeypatch
):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.2)
    client = make_app().test_client()
    key = new_game(client)["key"]
    with locked(instance, database_url):
        refused = put_round(client, key, 1, {"total": 5}, submission="a")
        assert (refused.status_code, "busy" in refused.json["errors"][0]["message"]) == (503, True)
        assert make_app().test_client().get(f"/api/v1/games/{key}").json["sides"][0]["rounds"] == []
    assert put_round(client, key, 1, {"total": 5}, submission="a").json["sides"][0]["total"] == 5


@pytest.mark.only_on("sqlite")
def test_a_full_database_says_so_and_changes_nothing(app, client):
    key = new_game(client)["key"]
    with app.app_context():
        db.engine.dispose()
        event.listen(
            db.engine, "connect", lambda connection, _: connection.execute("PRAGMA max_page_count=1")
        )
    for revision in range(200):
        before = dump(app)
        response = put_round(client, key, 1, {"total": revision}, revision=revision)
        if response.status_code != 200:
            break
    assert (response.status_code, "disk is full" in response.json["errors"][0]["message"]) == (503, True)
    assert dump(app) == before


@pytest.mark.only_on("postgres")
def test_postgres_out_of_room_says_so(app, client):
    key = new_game(client)["key"]
    with app.app_context(), writing() as connection:
        connection.exec_driver_sql(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_room BEFORE INSERT ON revisions EXECUTE FUNCTION no_room()"
        )
    before = dump(app)
    response = put_round(client, key, 1, {"total": 5})
    assert (response.status_code, "disk is full" in response.json["errors"][0]["message"]) == (503, True)
    assert dump(app) == before


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process's files.")
def test_a_server_whose_writes_fail_takes_the_save_once_there_is_room(instance):
    import resource

    with Server(instance) as server:
        key = server.new_game()["key"]
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
        status, answer = server.save_total(key, 5, "a")
        assert (status, "full" in answer["errors"][0]["message"]) == (503, True)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert server.save_total(key, 5, "a")[1]["sides"][0]["total"] == 5


@pytest.mark.only_on("postgres")
def test_the_app_carries_on_after_postgres_drops_its_connections(app, client, database_url):
    key = new_game(client)["key"]
    with app.app_context(), writing() as connection:
        backend = connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()
    with connect_to(database_url) as other:
        assert other.exec_driver_sql(f"SELECT pg_terminate_backend({backend}, 5000)").scalar()
    assert [client.get(f"/api/v1/games/{key}").status_code for _ in range(3)] == [200] * 3


def test_an_unreachable_postgres_is_explained_without_its_password(instance):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"postgres://club:hunter2@127.0.0.1:{unanswered.getsockname()[1]}/club"
        result = run_command(instance, "links", SCOREKEEPER_DATABASE_URL=url)
    assert result.returncode == 1
    assert "cannot use its database" in result.stderr
    assert "127.0.0.1" in result.stderr
    assert "hunter2" not in result.stderr and "Traceback" not in result.stderr


@pytest.mark.only_on("sqlite")
def test_missing_psycopg_is_explained(make_app, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(Invalid, match=r"pip install .*\[postgres\]"):
        make_app(database_url="postgresql:///club")


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("url", ["club", "mysql:///club", "postgresql://host:port/club"])
def test_other_database_addresses_are_refused(make_app, url):
    with pytest.raises(Invalid, match="SCOREKEEPER_DATABASE_URL"):
        make_app(database_url=url)
