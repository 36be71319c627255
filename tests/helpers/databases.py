"""Fixtures that give a test an empty database, of each kind if it asks for both."""

import os
from contextlib import contextmanager
from uuid import uuid4

import pytest
from sqlalchemy import NullPool, create_engine, make_url, select

from scorekeeper.store.database.connection import db, reading
from tests.helpers.needs import skip_for_lack


def pytest_generate_tests(metafunc):
    """Everything in tests/store/ runs on both, and so does any test marked `both_databases`."""
    test = metafunc.definition
    if "database_url" not in metafunc.fixturenames:
        return
    if only := test.get_closest_marker("only_on"):
        metafunc.parametrize("database_url", only.args, indirect=True)
    elif test.nodeid.startswith("tests/store/") or test.get_closest_marker("both_databases"):
        metafunc.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
def database_url(request):
    """None stands for SQLite."""
    return request.getfixturevalue("postgres_url") if getattr(request, "param", "") == "postgres" else None


@pytest.fixture
def postgres_url():
    """A schema of this test's own, dropped afterwards."""
    address = os.environ.get("TEST_POSTGRES_URL")
    if not address:
        skip_for_lack("Set TEST_POSTGRES_URL to a scratch database to run the PostgreSQL tests.")
    with scratch_schema(address) as url:
        yield url


@contextmanager
def scratch_schema(address):
    schema = f"test_{uuid4().hex}"
    url = make_url(address).update_query_dict({"options": f"-csearch_path={schema}"})
    with connect_to(address) as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        connection.commit()
        try:
            yield url.render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
            connection.commit()


def connect_to(postgres_url):
    url = make_url(postgres_url).set(drivername="postgresql+psycopg")
    return create_engine(url, poolclass=NullPool).connect()


def dump(app):
    """Every row of every table, to compare two databases by."""
    with app.app_context(), reading() as connection:
        return {
            name: [row._asdict() for row in connection.execute(select(table).order_by(*table.primary_key))]
            for name, table in db.metadata.tables.items()
        }
